"""A sparse set of live cells."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from liferender import limits
from liferender.geometry import Array, Point, Rect


class Cells:
    """Coordinates and non-zero states, each cell once, in no particular order. Never changed in place.

    States are uint8; or floats, for a rule that holds any numbers, if some of them are no states.
    """

    def __init__(self, xs: Array, ys: Array, states: Array | None = None) -> None:
        self.xs = xs.astype(np.int64, copy=False)
        self.ys = ys.astype(np.int64, copy=False)
        states = np.ones(len(xs), np.uint8) if states is None else states
        self.states = states.astype(np.uint8, copy=False) if _are_states(states) else states

    @staticmethod
    def at(points: Sequence[Point]) -> "Cells":
        xs, ys = np.array(points, np.int64).reshape(-1, 2).T
        return Cells.union([Cells(xs, ys)])

    @staticmethod
    def from_array(states: Array, x: int = 0, y: int = 0) -> "Cells":
        limits.check_live_cells(np.count_nonzero(states))
        ys, xs = np.divmod(np.flatnonzero(states != 0), max(1, states.shape[1]))  # quicker than `nonzero`
        return Cells(xs, ys, states[ys, xs]).moved(x, y)

    @staticmethod
    def joined(parts: Iterable["Cells"]) -> "Cells":
        """The cells of parts that do not overlap."""
        every = list(parts) or [Cells(np.empty(0), np.empty(0))]
        limits.check_live_cells(sum(part.population for part in every))
        if len(every) == 1:
            return every[0]
        columns = [(part.xs, part.ys, part.states) for part in every]
        return Cells(*(np.concatenate(column) for column in zip(*columns, strict=True)))

    @staticmethod
    def union(parts: Iterable["Cells"]) -> "Cells":
        """The cells of all parts; where they overlap, the last wins."""
        cells = Cells.joined(parts).sorted()
        return cells.select(np.roll(are_firsts(cells.xs) | are_firsts(cells.ys), -1))

    @property
    def population(self) -> int:
        return len(self.xs)

    @property
    def top_state(self) -> int:
        return int(self.states.max(initial=0))

    @cached_property
    def bounds(self) -> Rect | None:
        if not self.population:
            return None
        left, top, right, bottom = self.xs.min(), self.ys.min(), self.xs.max(), self.ys.max()
        return Rect.between(int(left), int(top), int(right) + 1, int(bottom) + 1)

    def cells(self) -> "Cells":
        return self

    def select(self, which: Array | slice) -> "Cells":
        return Cells(self.xs[which], self.ys[which], self.states[which])

    def sorted(self) -> "Cells":
        """In reading order."""
        return self.select(np.lexsort((self.xs, self.ys)))

    def same_as(self, other: "Cells") -> bool:
        if self.population != other.population:
            return False
        a, b = self.sorted(), other.sorted()
        return bool(((a.xs == b.xs) & (a.ys == b.ys) & (a.states == b.states)).all())

    def moved(self, dx: int, dy: int) -> "Cells":
        return Cells(self.xs + dx if dx else self.xs, self.ys + dy if dy else self.ys, self.states)

    def placed(self, x: int, y: int) -> "Cells":
        """Moved so that the top-left corner of the bounds is at (x, y)."""
        box = self.bounds
        if box is None:
            return self
        limits.check_bounds(Rect(x, y, box.width, box.height))
        return self.moved(-box.x, -box.y).moved(x, y)

    def flipped(self, axes: str) -> "Cells":
        return Cells(-self.xs if "x" in axes else self.xs, -self.ys if "y" in axes else self.ys, self.states)

    def rotated(self, degrees: int) -> "Cells":
        """Turned clockwise about the origin."""
        xs, ys = self.xs, self.ys
        for _ in range(degrees // 90 % 4):
            xs, ys = -ys, xs
        return Cells(xs, ys, self.states)

    def inside(self, rect: Rect) -> Array:
        return (self.xs >= rect.x) & (self.xs < rect.right) & (self.ys >= rect.y) & (self.ys < rect.bottom)

    def window(self, rect: Rect, shrink: int = 1) -> Array:
        """The states in `rect`. Each entry is the highest of `shrink` x `shrink` cells."""
        return Measure(shrink).of_cells(self.chunks(), rect)

    def numbers(self, rect: Rect) -> Array:
        """What the cells in `rect` hold, even if those are no states."""
        result = np.zeros(rect.shape(), self.states.dtype)
        for part in self.chunks():
            if (seen := part.select(part.inside(rect))).population:
                result[seen.ys - rect.y, seen.xs - rect.x] = seen.states
        return result

    def chunks(self) -> list["Cells"]:
        """Parts small enough that working on one takes little memory."""
        return [self.select(slice(first, first + 2**20)) for first in range(0, self.population, 2**20)]


class Measure(NamedTuple):
    """What an entry says of its `shrink` x `shrink` cells: their highest state, or how many live."""

    shrink: int
    counts: bool = False

    @property
    def combine(self) -> np.ufunc:
        return np.add if self.counts else np.maximum

    @property
    def kind(self) -> np.dtype[Any]:
        return count_type(self.shrink) if self.counts else np.dtype(np.uint8)

    def of_each(self, states: Array) -> Array:
        return (states != 0).view(np.uint8) if self.counts else as_states(states)

    def of_cells(self, parts: Iterable[Cells], rect: Rect) -> Array:
        result = np.zeros(rect.shape(self.shrink), self.kind)
        for part in parts:
            if (seen := part.select(part.inside(rect))).population:
                rows, columns = (seen.ys - rect.y) // self.shrink, (seen.xs - rect.x) // self.shrink
                values = self.of_each(seen.states).astype(self.kind)
                self.combine.at(result.reshape(-1), rows * result.shape[1] + columns, values)
        return result

    def of_array(self, states: Array, held: Rect, rect: Rect) -> Array:
        """`states` covers `held`, and all other cells are dead."""
        result = np.zeros(rect.shape(self.shrink), self.kind)
        if shared := held.overlap(rect):
            top, left = shared.y - rect.y, shared.x - rect.x
            bands = self._in_bands(self.of_each(states[shared.slices_in(held)]), top)
            blocks = self._in_bands(bands.T.copy(), left).T  # numpy is slow along a short last axis.
            result[top // self.shrink :, left // self.shrink :][: len(blocks), : blocks.shape[1]] = blocks
        return result

    def _in_bands(self, rows: Array, first: int) -> Array:
        """The rows, numbered from `first`, combined between multiples of `shrink`."""
        head = min(len(rows), -first % self.shrink)
        count, width = (len(rows) - head) // self.shrink, rows.shape[1]
        tail = head + count * self.shrink
        bands = rows[None, :head], rows[head:tail].reshape(count or 1, -1, width), rows[None, tail:]
        return np.concatenate([self.combine.reduce(each, 1, self.kind) for each in bands if each.size])


def _are_states(numbers: Array) -> bool:
    return numbers.dtype.kind != "f" or np.array_equal(numbers, as_states(numbers))


def as_states(numbers: Array) -> Array:
    """Whole numbers up to 255 are themselves. Of all others, only 0 becomes state 0."""
    if numbers.dtype == np.uint8:
        return numbers
    sizes = np.ceil(abs(np.nan_to_num(numbers, nan=1))) if numbers.dtype.kind == "f" else abs(numbers)
    return sizes.clip(0, 255).astype(np.uint8)


def count_type(shrink: int) -> np.dtype[Any]:
    """The smallest unsigned type that can count `shrink` x `shrink` cells; past 64 bits, floats."""
    return np.min_scalar_type(shrink**2) if shrink < 2**32 else np.dtype(np.float64)


def are_firsts(values: Array) -> Array:
    """Which differ from the one before them."""
    firsts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=firsts[1:])
    return firsts


def distinct(values: Array) -> Array:
    """np.unique, without its overhead."""
    values = np.sort(values)
    return values[are_firsts(values)]


def scramble(values: Array) -> Array:
    """SplitMix64's output function: well-mixed 64-bit numbers, the same on every machine."""
    mixed = values.astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return mixed ^ (mixed >> np.uint64(31))


def soup(chances: float | Mapping[int, Fraction], width: int, height: int, seed: int) -> Cells:
    """Random cells, from a chance for state 1 or for each live state.

    Cell number n draws the n-th number of SplitMix64. The lowest state takes the lowest draws, and so on up.
    Scenes rely on this never changing, which numpy does not promise of its own generators.
    """
    shares: Sequence[tuple[int, Fraction | float]]
    shares = sorted(chances.items()) if isinstance(chances, Mapping) else [(1, chances)]
    states = np.array([*(state for state, _ in shares), 0], np.uint8)
    totals = [float(total) for total in accumulate(share for _, share in shares)]
    ends = np.array([round(total * 2**53) for total in totals], np.uint64)
    limits.check_board(width * height)
    limits.check_live_cells(max(totals, default=0) * width * height)
    board = np.empty(width * height, np.uint8)
    for first in range(0, board.size, 2**16):
        numbers = np.arange(first + 1, min(first + 2**16, board.size) + 1, dtype=np.uint64)
        drawn = scramble(numbers * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed % 2**64)) >> np.uint64(11)
        # With one state, a comparison is several times as quick as a search.
        index = (drawn >= ends[0]).view(np.uint8) if len(ends) == 1 else ends.searchsorted(drawn, "right")
        board[first : first + 2**16] = states.take(index)
    return Cells.from_array(board.reshape(height, width))
