"""The form of `vary`: keys with their lists, ranges and wildcards."""

import re
from typing import Any, NamedTuple

from liferender.errors import InputError, Place, Problems, quoted
from liferender.library import looks_like_path
from liferender.scene.expand.overrides import path_of
from liferender.scene.syntax.forms import INVALID, Form, Schema
from liferender.scene.syntax.nodes import Node, normalised
from liferender.scene.worlds.wildcards import has_wildcard

_RANGE = re.compile(
    r"([+-]?[0-9]{1,19}) *\.\. *([+-]?[0-9]{1,19})(?: +by +([+-]?[0-9]{1,19}))?", re.IGNORECASE
)
_VALUES = "a list of values, a range such as 0..255 or 0..100 by 10, or a wildcard such as ships/*.rle"
_LONGEST_PATH = 20


class Varied(NamedTuple):
    """One key of `vary`."""

    path: tuple[str, ...]  # ("pattern", "seed") for pattern.seed
    values: list[Node] | range | str  # text is a wildcard, or for `variant` a file of names
    node: Node  # where the values are written
    place: Place | None  # where the key is
    is_settled: bool = False  # the output's path has chosen its one value

    @property
    def name(self) -> str:
        return ".".join(self.path)


class _Vary(Form):
    expected = "keys with their values, such as {rule: 0..255}"

    def convert(self, node: Node, problems: Problems) -> Any:
        if not node.pairs:
            raise self.mismatch(node) if node.pairs is None else InputError(f"expected {self.expected}")
        varied: dict[tuple[str, ...], Varied] = {}
        for key, value in node.pairs:
            with problems.catching(place := key.place or value.place):
                path = path_of(key.text.split("."))
                if not all(path) or len(path) > _LONGEST_PATH:
                    raise InputError(
                        f"{quoted(key.text)} is not a key", "Write it as for --set: pattern.seed"
                    )
                if path in varied:
                    raise InputError(f"{quoted(key.text)} is given twice", "Keep one of them.")
                varied[path] = Varied(path, _values(key.text, value), value, place)
        return list(varied.values()) if len(varied) == len(node.pairs) else INVALID

    def schema(self) -> Schema:
        values = {"anyOf": [{"type": "array", "minItems": 1}, {"type": "string"}]}
        return {"type": "object", "minProperties": 1, "additionalProperties": values}


def _values(key: str, node: Node) -> list[Node] | range | str:
    if node.items:
        return node.items
    if ends := _RANGE.fullmatch(node.text.strip()):
        first, last, step = int(ends[1]), int(ends[2]), int(ends[3] or 1)
        if step < 1:
            raise InputError("a range's step must be 1 or more", "To count down, write 9..0.", node.place)
        return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    if has_wildcard(node.text) or (normalised(key) == "variant" and looks_like_path(node.text)):
        return node.text
    if node.pairs:
        found, fix = "a mapping", f"Join keys with dots, as in {key}.{node.pairs[0][0].text}: [...]."
    else:
        found = node.misfit or (quoted(node.text) if node.text else "nothing")
        fix = "A list goes in square brackets, as in [0.1, 0.2]. A range has whole numbers only."
    raise InputError(f"expected {_VALUES}, not {found}", fix, node.place)


VARY = _Vary()
