"""What all marks have, and the table of their kinds. Each kind is one file in `liferender/marks/`."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from liferender.color import Color
from liferender.errors import Place
from liferender.geometry import Point, Position, Rect
from liferender.scene.looks.style import Style
from liferender.scene.prose import Prose
from liferender.scene.selectors import Followed, Inside, Listed, Selector, parts_of
from liferender.scene.syntax.scalars import Length
from liferender.scene.timing import Generation

# The key that says what a mark draws, and the module that has its `KEYS` and its `read`.
# If a mark has several of these keys, the first counts: a line can have `text`, and cells `labels`.
KINDS = {
    "cells": "cells",
    "neighbors_of": "neighbors",
    "halo": "halo",
    "outline": "outline",
    "box": "box",
    "ring": "ring",
    "line": "line",
    "arrow": "arrow",
    "map": "map",
    "text": "text",
    "labels": "cells",
}

Spot = tuple[Fraction, Fraction]
Fade = tuple[Fraction, Fraction]  # the seconds at which it begins and ends
Sketch = dict[str, Any]  # a piece of a mark, for `painter.js`; "in" names the list that it goes in
_FADE = Fraction(1, 4)  # seconds


@dataclass(frozen=True, eq=False)
class Target:
    """In place of a spot: the mark goes with each copy or object among these cells."""

    cells: Selector
    follow_from: int | None  # the generation whose cells are followed, if any are


class Unnumbered(NamedTuple):
    """Stands for a generation that only a run can tell, until `plan/time/marks.py` gives it its number."""

    asked: Generation
    place: Place | None = None
    counted_from: "int | Unnumbered" = 0


START: Any = Unnumbered("start")  # the panel's


class Anchor(NamedTuple):
    """Where one of a target's copies or objects is. Measures are in cell widths."""

    cell: Point
    dx: float  # from the middle of that cell to its own
    dy: float
    half_width: float
    half_height: float
    radius: float
    is_echo: bool = False  # Joined edges cut its object, and another piece lies further in.


class LabelsBy(Enum):
    NEIGHBORS = auto()
    CASE = auto()
    WRITTEN_CASE = auto()
    STATE = auto()
    NOTHING = auto()  # one text for all


class Labels(NamedTuple):
    """What is written in cells: a text for each neighbour count, case or state."""

    texts: tuple[str, ...]
    by: LabelsBy
    place: Place | None

    @property
    def are_cases(self) -> bool:
        return self.by is LabelsBy.CASE


def number_label(number: float) -> str:
    """A fraction is rounded to what a cell has room for."""
    rounded = (
        round(number, 2 if abs(number) < 10 else 1 if abs(number) < 100 else 0) if number % 1 else number
    )
    return str(rounded if rounded % 1 else int(rounded)).replace("-", "−")


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    """A kind builds on one of the two that can draw, `Overlay` or `CellMark`, in `figure/marks/`."""

    fill: Color | None = None
    color: Color | None = None
    labels: Labels | None = None
    generations: tuple[int, int] | None = None
    seconds: tuple[Fraction, Fraction] | None = None
    line_width: Length | None = None
    is_dashed: bool = False
    font_size: Length | None = None
    legend: Prose | None = None
    place: Place | None = None
    # Where it is: on some cells, or at some positions.
    cells: Selector | None = None
    spots: tuple[Spot | Target, ...] = ()
    least_cell = 1  # pixels, where the scene leaves the size open

    @property
    def targets(self) -> list[Target]:
        return [spot for spot in self.spots if isinstance(spot, Target)]

    @property
    def positions(self) -> list[Spot]:
        return [spot for spot in self.spots if isinstance(spot, tuple)]

    @property
    def middles(self) -> list[Position]:
        """Its positions as a playground has them, where the middle of a cell is at a half."""
        return [(float(x) + 0.5, float(y) + 0.5) for x, y in self.positions]

    @property
    def extents(self) -> list[Rect]:
        """The places that the scene gives it by their coordinates."""
        rects = [Rect(floor(x), floor(y), 1, 1) for x, y in self.positions]
        box = self.cells.bounds if isinstance(self.cells, Listed | Inside) else None
        return [*rects, box] if box else rects

    def shows_at(self, generation: int) -> bool:
        return not self.generations or self.generations[0] <= generation <= self.generations[1]

    def fades(self, end: Fraction | float) -> tuple[Fade | None, Fade | None]:
        """In and out, in an animation that ends at that second. There is none at either end of that."""
        if not self.seconds:
            return None, None
        comes, goes = self.seconds
        return (comes, comes + _FADE) if comes else None, (goes - _FADE, goes) if goes < end else None

    def opacity(self, seconds: Fraction, end: Fraction | float) -> float:
        fade_in, fade_out = self.fades(end)
        since, left = seconds - fade_in[0] if fade_in else _FADE, fade_out[1] - seconds if fade_out else _FADE
        return float(max(Fraction(), min(since, left, _FADE)) / _FADE)

    @property
    def cuts_holes(self) -> bool:
        return False

    def margin(self, subject: Rect, style: Style, anchors: Iterable[Anchor]) -> float:
        """The cells that it needs around the subject of an automatic view."""
        return 0

    def em(self, subject: Rect, style: Style) -> float:
        """About how many cells its text will be high. The view is chosen before any size is."""
        side, font_size = max(subject.size), self.font_size or style.font_size
        cell = style.cell_size.pixels(96) if style.cell_size else min(32, 650 / side)
        usual = 12 if style.cell_size and style.cell_size.is_physical else max(16, cell * side / 40)
        return (font_size.pixels(96) if font_size else usual) / cell

    def in_playground(self) -> list[Sketch] | None:
        """None if a browser cannot draw it."""
        return None

    def swatch_width(self, style: Style) -> float:
        """In ems; or 0, if its swatch in a legend is a single cell."""
        return 1.25

    def in_swatch(self, view: Rect) -> "Mark":
        """A copy that just fills that view."""
        return replace(self, spots=(middle_of(view),), font_size=None)

    @property
    def look(self) -> Hashable:
        """All but where and when it is. Equal looks with equal legends share a swatch."""
        texts = self.labels and self.labels.texts
        return type(self).__name__, self.fill, self.color, self.line_width, self.is_dashed, texts


def middle_of(view: Rect) -> Spot:
    return Fraction(view.width - 1, 2), Fraction(view.height - 1, 2)


def owners_in(marks: Iterable[Mark]) -> tuple[Followed, ...]:
    """In the order that breaks ties."""
    parts = (part for mark in marks if mark.cells for part in parts_of(mark.cells))
    return tuple(dict.fromkeys(part for part in parts if isinstance(part, Followed)))
