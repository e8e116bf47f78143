"""Numbers, lengths, colours and text, read from what was typed."""

import re
import unicodedata
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from liferender import limits
from liferender.color import Color, parse_color
from liferender.errors import InputError, quoted
from liferender.geometry import Rect
from liferender.scene.looks.named_colors import ColorName
from liferender.scene.syntax.forms import Scalar
from liferender.scene.syntax.nodes import Node, normalised

_NUMBER = r"[+-]?(?:\d[\d_]{0,40}(?:\.\d{0,40})?|\.\d{1,40})(?:e[+-]?\d{1,2})?(?:\s*/\s*0*[1-9]\d{0,20})?"
_PER_INCH = {"in": Fraction(1), "cm": Fraction("2.54"), "mm": Fraction("25.4"), "pt": Fraction(72)}
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "none": False}
_NUMERIC_TEXT = {"type": "string", "pattern": r"^[+-]?[0-9.][0-9._eE+/ %-]*$"}


class Length(NamedTuple):
    amount: Fraction
    unit: str = "px"

    @property
    def is_physical(self) -> bool:
        return self.unit != "px"

    def pixels(self, dpi: float) -> float:
        return float(self.amount / _PER_INCH[self.unit]) * dpi if self.is_physical else float(self.amount)


def _number(text: str) -> Fraction | None:
    text = text.strip().lower().replace("−", "-")
    if text.endswith("%"):
        text = text[:-1] + "/100"
    if not re.fullmatch(_NUMBER, text):
        return None
    numerator, _, denominator = text.replace("_", "").partition("/")
    return Fraction(numerator) / int(denominator or 1)


def whole(least: int, most: int = limits.COORDINATE) -> Scalar:
    def parse(node: Node) -> int | None:
        value = _number(node.text)
        if value is not None and abs(value) > limits.COORDINATE:
            raise InputError(f"{node.text} is past the limit of ±2^62", "Use a smaller number.")
        return int(value) if value is not None and value.denominator == 1 and least <= value <= most else None

    low = f" from {least}" if least > -limits.COORDINATE else ""
    high = f" to {most:,}" if most < limits.COORDINATE else " up" if low else ""
    bounds = ({"minimum": least} if low else {}) | ({"maximum": most} if most < limits.COORDINATE else {})
    return Scalar(
        f"a whole number{low}{high}", parse, {"anyOf": [{"type": "integer", **bounds}, _NUMERIC_TEXT]}
    )


def number(least: float, most: float, kind: str = "a number") -> Scalar:
    def parse(node: Node) -> Fraction | None:
        value = _number(node.text)
        return value if value is not None and least <= float(value) <= most else None

    schema = {"anyOf": [{"type": "number", "minimum": least, "maximum": most}, _NUMERIC_TEXT]}
    return Scalar(f"{kind} from {least:g} to {most:,g}", parse, schema)


def seconds(least: float = 0) -> Scalar:
    return number(least, 86_400, "a number of seconds")


def choice(*words: str, expected: str = "") -> Scalar:
    expected = expected or " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
    return Scalar(expected, lambda node: None, {}, words)


def length(expected: str, whole_pixels: bool = True, may_shrink: bool = False) -> Scalar:
    def parse(node: Node) -> Length | None:
        amount, unit = re.findall(r"(?s)\A(.*?)\s*(px|mm|cm|in|pt|)\Z", node.text.strip().lower()[:100])[0]
        value, unit = _number(amount), unit or "px"
        if value is None or value <= 0 or "%" in amount:
            return None
        is_whole = value.denominator == 1 or (may_shrink and value.numerator == 1)
        return Length(value, unit) if is_whole or unit != "px" or not whole_pixels else None

    text = {"type": "string", "pattern": r"^[0-9.][0-9._/ ]*(px|mm|cm|in|pt)?$"}
    return Scalar(expected, parse, {"anyOf": [{"type": "number", "exclusiveMinimum": 0}, text]})


def _size(node: Node, usual_height: int) -> Rect | None:
    sides = [_number(side) for side in re.split("[x×*]", node.text.lower())]
    if len(sides) > 2 or not all(side and side.denominator == 1 and side > 0 for side in sides):
        return None
    width, height, *_ = (*(int(side or 0) for side in sides), usual_height)
    limits.check_coordinates(width, height)
    return Rect(0, 0, width, height)


def _text(node: Node) -> str:
    if re.match(r"\s+#\S", node.rest_of_line):
        raise InputError(
            f"YAML takes # for a comment, so the text would end at {quoted(node.text)}",
            "Put the whole text in quotes. For a comment, put a space after the #.",
        )
    return unicodedata.normalize("NFC", node.text.strip("\n")).replace("\t", " ")


def _name(node: Node) -> str | None:
    return normalised(node.text) if re.fullmatch(r"[^\W\d][\w -]*", node.text.strip()) else None


def _color(node: Node) -> Color | ColorName:
    return ColorName(node.text, node.place) if _name(node) else parse_color(node.text)


SIDE = length("whole pixels, or a length such as 80mm")
COORDINATE = whole(-limits.COORDINATE)
BOOLEAN = Scalar("true or false", lambda node: _TRUTH.get(normalised(node.text)), {"type": "boolean"})
COLOR = Scalar("a colour", _color, {"type": ["string", "integer"]})
COLOR_NAME = Scalar("a name for a colour, such as input", _name, {"type": "string"})
TEXT = Scalar("text", _text, {"type": ["string", "number", "boolean"]})
# A name, path or notation, kept as a node because resolving it needs its folder and its place.
SOURCE = Scalar(
    "a name or a path", lambda node: node if node.text.strip() else None, {"type": ["string", "integer"]}
)
_SIZE_TEXT = {"type": "string", "pattern": r"^[0-9_]+ *[x×] *[0-9_]+$"}
_SIZE_SCHEMA = {"anyOf": [_SIZE_TEXT, {"type": "integer", "minimum": 1}]}
SIZE = Scalar("a size such as 60x40", partial(_size, usual_height=1), _SIZE_SCHEMA)
# Its height is 0 if left out.
OPEN_SIZE = Scalar(SIZE.expected, partial(_size, usual_height=0), _SIZE_SCHEMA)
