"""Rectangles of cells; and areas, lines and outlines in pictures. x grows to the right and y downward."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import dist, hypot
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]
Point = tuple[int, int]
Position = tuple[float, float]  # in a picture
Segment = tuple[Position, Position]
Outline = tuple[tuple[str, tuple[float, ...]], ...]  # M, L, C and Z with their coordinates, y downward
KAPPA = 0.5522847498  # how far a Bézier handle reaches along a quarter circle
_Length = TypeVar("_Length", int, float, Fraction | int)
_Kind = TypeVar("_Kind", bound="BaseRect[Any]")


class BaseRect(NamedTuple, Generic[_Length]):
    x: _Length
    y: _Length
    width: _Length
    height: _Length

    @classmethod
    def between(cls: type[_Kind], left: _Length, top: _Length, right: _Length, bottom: _Length) -> _Kind:
        return cls(left, top, right - left, bottom - top)

    @property
    def right(self) -> _Length:
        return self.x + self.width

    @property
    def bottom(self) -> _Length:
        return self.y + self.height

    @property
    def loop(self) -> list[tuple[_Length, _Length]]:
        """Its corners, clockwise from the top-left and back to it."""
        left, top, right, bottom = self.x, self.y, self.right, self.bottom
        return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]

    def moved(self: _Kind, dx: _Length, dy: _Length) -> _Kind:
        return type(self)(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self: _Kind, dx: _Length, dy: _Length | None = None) -> _Kind:
        dy = dx if dy is None else dy
        return type(self)(self.x - dx, self.y - dy, self.width + 2 * dx, self.height + 2 * dy)

    def overlap(self: _Kind, other: _Kind) -> _Kind | None:
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return type(self)(x, y, width, height) if width > 0 and height > 0 else None


class Rect(BaseRect[int]):
    """A rectangle of cells."""

    __slots__ = ()

    @property
    def corner(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def __str__(self) -> str:
        return f"({self.x}, {self.y}) to ({self.right - 1}, {self.bottom - 1})"

    def contains(self, other: "Rect") -> bool:
        return self.overlap(other) == other

    def slices_in(self, outer: "Rect") -> tuple[slice, slice]:
        """Where this rectangle lies in an array that holds `outer`."""
        return slice(self.y - outer.y, self.bottom - outer.y), slice(self.x - outer.x, self.right - outer.x)

    def shape(self, shrink: int = 1) -> tuple[int, int]:
        """Rows and columns, at `shrink` x `shrink` cells to an entry."""
        return -(-self.height // shrink), -(-self.width // shrink)


class Area(BaseRect[float]):
    """A rectangle of a picture, in pixels."""

    __slots__ = ()

    def holds(self, x: Any, y: Any) -> Any:
        """For one point, or for arrays of them."""
        return (self.x <= x) & (x <= self.right) & (self.y <= y) & (y <= self.bottom)

    def contains(self, other: "Area") -> bool:
        return self.holds(other.x, other.y) and self.holds(other.right, other.bottom)

    @property
    def centre(self) -> Position:
        return self.x + self.width / 2, self.y + self.height / 2

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Area":
        return Area(x - width / 2, y - height / 2, width, height)

    def sides(self, line: float) -> list["Area"]:
        """The four bars of a frame of that thickness, just inside it."""
        x, y, width, height = self
        across = [Area(x, top, width, line) for top in (y, self.bottom - line)]
        down = [Area(left, y + line, line, max(0, height - 2 * line)) for left in (x, self.right - line)]
        return across + down

    def crossing(self, tail: Position, tip: Position) -> tuple[float, float] | None:
        """The shares of the way at which that line enters it and leaves it."""
        enters, leaves = 0.0, 1.0
        for start, end, low, size in zip(tail, tip, self[:2], self[2:], strict=True):
            if start != end:
                first, last = sorted((edge - start) / (end - start) for edge in (low, low + size))
                enters, leaves = max(enters, first), min(leaves, last)
            elif not low <= start <= low + size:
                return None
        return (enters, leaves) if enters < leaves else None


def enclosing(rects: Iterable[_Kind | None]) -> _Kind | None:
    """The smallest rectangle around all of them, or None if there are none."""
    others = filter(None, rects)
    if not (box := next(others, None)):
        return None
    for rect in others:
        box = box.between(
            min(box.x, rect.x), min(box.y, rect.y), max(box.right, rect.right), max(box.bottom, rect.bottom)
        )
    return box


def enclosing_so_far(rects: Iterable[Rect | None]) -> Iterator[Rect | None]:
    return accumulate(rects, lambda before, rect: enclosing([before, rect]))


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


def runs_in(mask: Array) -> Array:
    """For each run of true entries along a row: its x, its y and its length."""
    ys, xs = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return np.column_stack([xs[::2], ys[::2], xs[1::2] - xs[::2]])


def merged(mask: Array) -> Array:
    """Rectangles that tile a mask: runs along each row, joined with equal runs below."""
    runs = runs_in(mask)
    runs = runs[np.lexsort((runs[:, 1], runs[:, 2], runs[:, 0]))]
    firsts = np.flatnonzero((np.diff(runs, axis=0, prepend=[[-1, -1, -1]]) != (0, 1, 0)).any(axis=1))
    return np.column_stack([runs[firsts], np.diff(firsts, append=len(runs))])


def part_way(tail: Position, tip: Position, share: float) -> Position:
    return tail[0] + share * (tip[0] - tail[0]), tail[1] + share * (tip[1] - tail[1])


def polyline(points: Iterable[Position]) -> Outline:
    return tuple(("L" if index else "M", (x, y)) for index, (x, y) in enumerate(points))


def dashes(path: Sequence[Position], period: float, share: float) -> Iterator[list[Position]]:
    """Evenly spaced, with half a dash at each end, so that corners and closed lines are whole."""
    xs, ys = np.array(path).T
    along = np.cumsum([0, *(dist(*pair) for pair in pairwise(path))])
    count = max(1, round(along[-1] / period))
    for middle in np.linspace(0, along[-1], count + 1):
        first, last = (middle + side * share / 2 * along[-1] / count for side in (-1, 1))
        stops = [first, *along[np.searchsorted(along, first) : np.searchsorted(along, last)], last]
        yield [(float(np.interp(stop, along, xs)), float(np.interp(stop, along, ys))) for stop in stops]


def polygon(points: Iterable[Position]) -> Outline:
    return (*polyline(points), ("Z", ()))


def rectangle(x: float, y: float, width: float, height: float) -> Outline:
    return polygon(Area(x, y, width, height).loop[:-1])


def circle(x: float, y: float, radius: float) -> Outline:
    quarters = (
        (ux - KAPPA * uy, uy + KAPPA * ux, KAPPA * ux - uy, KAPPA * uy + ux, -uy, ux)
        for ux, uy in ((1, 0), (0, 1), (-1, 0), (0, -1))
    )
    return placed((("M", (1, 0)), *(("C", quarter) for quarter in quarters), ("Z", ())), x, y, radius)


def bent(outline: Outline, move: Callable[[float, float], Position]) -> Outline:
    """With each of its points moved."""
    return tuple((step, sum(map(move, xys[::2], xys[1::2]), ())) for step, xys in outline)


def placed(outline: Outline, x: float, y: float, scale: float = 1) -> Outline:
    """Scaled about its origin, which then moves to (x, y)."""
    return bent(outline, lambda across, down: (across * scale + x, down * scale + y))


def arrow(tail: Position, tip: Position, thickness: float) -> Outline:
    length = hypot(tip[0] - tail[0], tip[1] - tail[1])
    ux, uy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    head = min(5.2 * thickness, 0.6 * length)
    half = [(length, thickness / 2), (0.8 * head, thickness / 2), (head, max(0.42 * head, thickness))]
    outline = [*half, (0, 0), *((back, -side) for back, side in reversed(half))]
    return polygon((tip[0] - back * ux - side * uy, tip[1] - back * uy + side * ux) for back, side in outline)


def rectangles(boxes: Iterable[Iterable[float]]) -> Outline:
    return tuple(step for box in boxes for step in rectangle(*box))
