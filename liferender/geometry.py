"""Rectangles of cells, and areas of pictures. x grows to the right and y downward."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]
Point = tuple[int, int]
Position = tuple[float, float]  # in a picture
Outline = tuple[tuple[str, tuple[float, ...]], ...]  # M, L, C and Z with their coordinates, y downward


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @staticmethod
    def between(left: int, top: int, right: int, bottom: int) -> "Rect":
        return Rect(left, top, right - left, bottom - top)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def corner(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def __str__(self) -> str:
        return f"({self.x}, {self.y}) to ({self.right - 1}, {self.bottom - 1})"

    def grown(self, dx: int, dy: int | None = None) -> "Rect":
        dy = dx if dy is None else dy
        return Rect(self.x - dx, self.y - dy, self.width + 2 * dx, self.height + 2 * dy)

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def overlap(self, other: "Rect") -> "Rect | None":
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect.between(left, top, right, bottom) if left < right and top < bottom else None

    def contains(self, other: "Rect") -> bool:
        return self.overlap(other) == other

    def slices_in(self, outer: "Rect") -> tuple[slice, slice]:
        """Where this rectangle lies in an array that holds `outer`."""
        return slice(self.y - outer.y, self.bottom - outer.y), slice(self.x - outer.x, self.right - outer.x)

    def shape(self, shrink: int = 1) -> tuple[int, int]:
        """Rows and columns, at `shrink` x `shrink` cells to an entry."""
        return -(-self.height // shrink), -(-self.width // shrink)


class Area(NamedTuple):
    """A rectangle of a picture, in pixels."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def moved(self, dx: float, dy: float) -> "Area":
        return Area(self.x + dx, self.y + dy, self.width, self.height)


def enclosing(rects: Iterable[Rect | None]) -> Rect | None:
    """The smallest rectangle around all of them, or None if there are none."""
    others = filter(None, rects)
    if not (box := next(others, None)):
        return None
    for rect in others:
        box = Rect.between(
            min(box.x, rect.x), min(box.y, rect.y), max(box.right, rect.right), max(box.bottom, rect.bottom)
        )
    return box


def reframed(values: Array, held: Rect, wanted: Rect, outside: int = 0) -> Array:
    """The `wanted` part of an array that holds the cells of `held`, as a new array."""
    result = np.full(wanted.shape(), outside, values.dtype)
    if shared := held.overlap(wanted):
        result[shared.slices_in(wanted)] = values[shared.slices_in(held)]
    return result


def extent(mask: Array) -> Rect | None:
    """The smallest rectangle around the true entries."""
    rows = np.flatnonzero(mask.any(axis=1))
    if not len(rows):
        return None
    columns = np.flatnonzero(mask[rows[0] : rows[-1] + 1].any(axis=0))
    return Rect.between(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
