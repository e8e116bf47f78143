"""A world's cells at any generation, and what is known of them. Here: where, and how far back, to look."""

from collections.abc import Callable
from typing import NamedTuple

from liferender.errors import Place
from liferender.geometry import Rect

NEVER = 65535  # for how long a cell is unchanged, if it has never lived


class Lookback(NamedTuple):
    """How far back trails and ages look."""

    generations: int
    is_lasting: bool  # a cell that once lived stays marked for ever
    place: Place | None = None  # what to blame if that takes too long
    lead_in: int | None = 0  # generations before 0 whose trail shows; None for one period, if it has one
    spans_run: bool = False  # a dead cell's `generations` are spread over the whole run so far


class Window(NamedTuple):
    rect_at: Callable[[int], Rect]  # for a generation; it moves by whole entries
    shrink: int = 1  # cells across one entry
    crossing_time: int = 0  # generations after which it has left all its cells behind; 0 if it stays

    @staticmethod
    def fixed(rect: Rect, shrink: int) -> "Window":
        return Window(lambda generation: rect, shrink)


def aligned(rect: Rect, shrink: int) -> Rect:
    """Grown until its edges lie on multiples of `shrink`."""
    right, bottom = (-(-edge // shrink) * shrink for edge in (rect.right, rect.bottom))
    return Rect.between(rect.x // shrink * shrink, rect.y // shrink * shrink, right, bottom)


def in_entries(rect: Rect, shrink: int) -> Rect:
    return Rect(rect.x // shrink, rect.y // shrink, *rect.shape(shrink)[::-1])
