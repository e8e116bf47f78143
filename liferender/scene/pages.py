"""The paper that a scene's rows flow over."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from liferender.errors import InputError
from liferender.scene.syntax.forms import Abridged, Either, Fields, Key, ListOf, Scalar
from liferender.scene.syntax.nodes import Node, normalised
from liferender.scene.syntax.scalars import SIDE, Length, length

_A_SIDES = 1189, 841, 594, 420, 297, 210, 148, 105  # millimetres; each size's width is the next one's height
_INCHES = {"letter": ("8.5", "11"), "legal": ("8.5", "14"), "tabloid": ("11", "17"), "slide": ("40/3", "7.5")}


class Page(NamedTuple):
    width: Length
    height: Length
    is_poster: bool = False  # all should go on one sheet
    margin: Length = Length(Fraction(18), "mm")


_NAMED = {
    f"a{n}": Page(Length(Fraction(width), "mm"), Length(Fraction(height), "mm"), is_poster=n <= 2)
    for n, (height, width) in enumerate(pairwise(_A_SIDES))
} | {
    name: Page(Length(Fraction(width), "in"), Length(Fraction(height), "in"))
    for name, (width, height) in _INCHES.items()
}


def _margin(node: Node) -> Length:
    is_zero = re.fullmatch(r"0+\s*(px|mm|cm|in|pt)?", node.text.strip())
    return Length(Fraction()) if is_zero else _ANY_LENGTH.value_of(node)


def _paper(node: Node) -> Page | None:
    """A name, or two lengths with an x between. In 210x297mm the unit is both sides'."""
    name, _, turn = normalised(node.text).partition("_")
    if (page := _NAMED.get(name)) and turn in ("", "landscape"):
        return page._replace(width=max(page[:2]), height=min(page[:2])) if turn else page
    sides = re.fullmatch(r"([\d.]+)\s*([a-z]{2})?\s*[x×]\s*([\d.]+)\s*([a-z]{2})?", node.text.strip().lower())
    if not sides:
        return None
    texts = sides[1] + (sides[2] or sides[4] or ""), sides[3] + (sides[4] or "")
    return Page(*(SIDE.value_of(node.saying(text)) for text in texts))


def _page(fields: Fields) -> Page:
    page: Page = fields.get("size", _NAMED["a4"])
    return page._replace(margin=fields.get("margin", page.margin))


_ANY_LENGTH = length("a length such as 18mm", whole_pixels=False)
_PAPERS = "A0 to A6, letter, legal, tabloid or slide (each may add landscape), or two lengths: [297mm, 210mm]"
_SIDES = ListOf(_PAPERS, SIDE, length=2).then(lambda sides: Page(*sides))
PAGE_KEYS = {
    "size": Key(
        Either(_PAPERS, Scalar(_PAPERS, _paper, {"type": "string"}), _SIDES),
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
PAGE = Abridged("{size, margin}", PAGE_KEYS).then(_page)


def check_page(fields: Fields, dpi: float) -> None:
    for side in filter(fields.__contains__, ("width", "height")):
        raise InputError(
            f"both `page` and `{side}` give the size", "Keep one of them.", fields.place_of(side)
        )
    width, height, _, margin = fields["page"]
    if 2 * margin.pixels(dpi) >= min(width.pixels(dpi), height.pixels(dpi)):
        raise InputError(
            "the margins leave no room on the page", "Use a smaller `margin`, or a larger `size`."
        )
