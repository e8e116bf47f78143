"""Labels and marks, as they were asked for. `mark_reader.py` makes them."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from liferender.color import Color
from liferender.errors import Place
from liferender.geometry import Rect
from liferender.scene.prose import Prose
from liferender.scene.scalars import Length
from liferender.scene.selectors import Followed, Selector, Swept

Spot = tuple[Fraction, Fraction]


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
    place: Place | None = None

    def shows_at(self, generation: int) -> bool:
        return not self.generations or self.generations[0] <= generation <= self.generations[1]

    @property
    def cuts_holes(self) -> bool:
        return False


@dataclass(frozen=True, eq=False)
class OfCells(Mark):
    cells: Selector


class Paint(OfCells):
    """Changes how the cells look."""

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
    centre: Spot
    radius: Fraction


@dataclass(frozen=True, eq=False)
class LineMark(Mark):
    spots: tuple[Spot, ...]


class ArrowMark(LineMark):
    pass


@dataclass(frozen=True, eq=False)
class TextMark(Mark):
    text: Prose
    font_size: Length | None


@dataclass(frozen=True, eq=False)
class PlacedText(TextMark):
    centre: Spot


@dataclass(frozen=True, eq=False)
class PinnedText(TextMark):
    pin: tuple[float, float]  # how far across and down the board's frame


def owners_in(marks: list[Mark]) -> tuple[Followed, ...]:
    """In the order that breaks ties."""
    selectors = (mark.cells for mark in marks if isinstance(mark, OfCells))
    sources = (each.source if isinstance(each, Swept) else each for each in selectors)
    return tuple(dict.fromkeys(each for each in sources if isinstance(each, Followed)))
