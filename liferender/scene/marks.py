"""Labels and marks, as they were asked for. `mark_reader.py` makes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from liferender.color import Color
from liferender.errors import Place
from liferender.geometry import Point, Rect
from liferender.life.cells import Cells
from liferender.scene.prose import Prose
from liferender.scene.selectors import Drawn, Followed, Lasting, Selector, unfiltered
from liferender.scene.syntax.scalars import Length

Spot = tuple[Fraction, Fraction]
Fade = tuple[Fraction, Fraction]  # the seconds at which it begins and ends
_FADE = Fraction(1, 4)  # seconds


@dataclass(frozen=True, eq=False)
class Target:
    """In place of a spot: the mark goes with each copy or object among these cells."""

    cells: Selector
    follow_from: int | None  # the generation whose cells are followed, if any are


class LabelsBy(Enum):
    NEIGHBORS = auto()
    CASE = auto()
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


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    fill: Color | None = None
    color: Color | None = None
    labels: Labels | None = None
    generations: tuple[int, int] | None = None
    seconds: tuple[Fraction, Fraction] | None = None
    line_width: Length | None = None
    legend: Prose | None = None
    place: Place | None = None

    @property
    def spots(self) -> tuple[Spot | Target, ...]:
        """Where it is, if it is not given by cells."""
        return ()

    @property
    def targets(self) -> list[Target]:
        return [spot for spot in self.spots if isinstance(spot, Target)]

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


@dataclass(frozen=True, eq=False)
class OfCells(Mark):
    cells: Selector


@dataclass(frozen=True, eq=False, kw_only=True)
class Paint(OfCells):
    """Changes how the cells look."""

    is_ghost: bool = False  # Its colour is only for the cells that it draws.
    is_hollow: bool = False

    @property
    def is_drawn(self) -> bool:
        """Whether it shows dead cells as if alive."""
        return self.is_ghost or isinstance(unfiltered(self.cells), Drawn)

    @property
    def cuts_holes(self) -> bool:
        return bool(self.color and not self.color.alpha)


class Halo(Paint):
    """Paints the dead cells next to the live ones."""


class OutlineMark(OfCells):
    pass


@dataclass(frozen=True, eq=False)
class Names(OfCells):
    """Of the objects that have any of the cells."""

    font_size: Length | None = None


@dataclass(frozen=True, eq=False)
class BoxMark(Mark):
    rect: Rect


@dataclass(frozen=True, eq=False)
class Ring(Mark):
    centre: Spot | Target
    radius: Fraction | None  # with None, as large as holds its target

    @property
    def spots(self) -> tuple[Spot | Target, ...]:
        return (self.centre,)


@dataclass(frozen=True, eq=False)
class LineMark(Mark):
    path: tuple[Spot | Target, ...]  # only its ends can be targets

    @property
    def spots(self) -> tuple[Spot | Target, ...]:
        return self.path


class ArrowMark(LineMark):
    pass


@dataclass(frozen=True, eq=False)
class CellArrows(Mark):
    """A small arrow in each of these cells."""

    cells: Cells
    direction: Point


@dataclass(frozen=True, eq=False)
class TextMark(Mark):
    text: Prose
    font_size: Length | None


@dataclass(frozen=True, eq=False)
class PlacedText(TextMark):
    centre: Spot | Target

    @property
    def spots(self) -> tuple[Spot | Target, ...]:
        return (self.centre,)


@dataclass(frozen=True, eq=False)
class PinnedText(TextMark):
    pin: tuple[float, float]  # how far across and down the board's frame


def owners_in(marks: Sequence[Mark]) -> tuple[Followed, ...]:
    """In the order that breaks ties."""
    selectors = (mark.cells for mark in marks if isinstance(mark, OfCells))
    sources = (unfiltered(each.source if isinstance(each, Lasting) else each) for each in selectors)
    return tuple(dict.fromkeys(each for each in sources if isinstance(each, Followed)))
