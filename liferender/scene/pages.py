"""The paper that a scene's rows flow over."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from liferender.errors import InputError
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.scalars import Length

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


def read_page(fields: Fields, dpi: float) -> Page | None:
    if (asked := fields.get("page")) is None:
        return None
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
