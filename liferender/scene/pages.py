"""The paper that a scene's rows flow over."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from liferender.errors import InputError, Problems
from liferender.scene.syntax.forms import Either, Fields, Key, ListOf, Record, Scalar, normalised
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import SIDE, Length, length

_A_SIDES = 1189, 841, 594, 420, 297, 210, 148, 105  # millimetres; each size's width is the next one's height
_INCHES = {"letter": ("8.5", "11"), "legal": ("8.5", "14"), "tabloid": ("11", "17"), "slide": ("40/3", "7.5")}


class Paper(NamedTuple):
    width: Length
    height: Length
    is_poster: bool = False  # all should go on one sheet

    def landscape(self) -> "Paper":
        return self._replace(width=max(self[:2]), height=min(self[:2]))


PAPERS = {
    f"a{n}": Paper(Length(Fraction(width), "mm"), Length(Fraction(height), "mm"), is_poster=n <= 2)
    for n, (height, width) in enumerate(pairwise(_A_SIDES))
} | {
    name: Paper(Length(Fraction(width), "in"), Length(Fraction(height), "in"))
    for name, (width, height) in _INCHES.items()
}
USUAL_MARGIN = Length(Fraction(18), "mm")


class Page(NamedTuple):
    width: Length
    height: Length
    margin: Length
    is_poster: bool


def _margin(node: Node) -> Length:
    is_zero = re.fullmatch(r"0+\s*(px|mm|cm|in|pt)?", node.text.strip())
    return Length(Fraction()) if is_zero else _ANY_LENGTH.convert(node, Problems())


def _paper(node: Node) -> Paper | list[Length] | None:
    """A name, or two lengths with an x between. In 210x297mm the unit is both sides'."""
    name, _, turn = normalised(node.text).partition("_")
    if name in PAPERS and turn in ("", "landscape"):
        return PAPERS[name].landscape() if turn else PAPERS[name]
    sides = re.fullmatch(r"([\d.]+)\s*([a-z]{2})?\s*[x×]\s*([\d.]+)\s*([a-z]{2})?", node.text.strip().lower())
    if not sides:
        return None
    texts = sides[1] + (sides[2] or sides[4] or ""), sides[3] + (sides[4] or "")
    return [SIDE.convert(Node(node.place, node.folder, text), Problems()) for text in texts]


_ANY_LENGTH = length("a length such as 18mm", whole_pixels=False)
_PAPERS = "A0 to A6, letter, legal, tabloid or slide (each may add landscape), or two lengths: [297mm, 210mm]"
_PAPER, _SIDES = Scalar(_PAPERS, _paper, {"type": "string"}), ListOf(_PAPERS, SIDE, length=2)
PAGE_KEYS = {
    "size": Key(
        Either(_PAPERS, _PAPER, _SIDES),
        "`A0` to `A6`, `letter`, `legal`, `tabloid` or `slide` (16:9), each also with `landscape` after it; "
        "or a width and a height.",
        "A4",
    ),
    "margin": Key(
        Scalar(_ANY_LENGTH.expected, _margin, {"type": ["string", "number"]}),
        "The empty border on all four sides.",
        "18mm",
    ),
}
PAGE = Either("{size, margin}", _PAPER, _SIDES, Record("{size, margin}", PAGE_KEYS))


def read_page(fields: Fields, dpi: float) -> Page:
    asked = fields["page"]
    if side := next((key for key in ("width", "height") if key in fields), None):
        raise InputError(
            f"both `page` and `{side}` give the size", "Keep one of them.", fields.place_of(side)
        )
    settings = asked if isinstance(asked, Fields) else {"size": asked}
    width, height, is_poster = Paper(*settings.get("size", PAPERS["a4"]))
    margin = settings.get("margin", USUAL_MARGIN)
    if 2 * margin.pixels(dpi) >= min(width.pixels(dpi), height.pixels(dpi)):
        raise InputError(
            "the margins leave no room on the page", "Use a smaller `margin`, or a larger `size`."
        )
    return Page(width, height, margin, is_poster)
