"""Generations that were computed elsewhere: each is asked for once, and then kept."""

import tempfile
import weakref
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from liferender.errors import InputError
from liferender.feedback import generation_progress
from liferender.geometry import Array, Point, Rect, enclosing

LONGEST = 1_000_000  # generations
_HELD_IN_MEMORY = 8 * 2**20  # bytes, compressed; more go to a temporary file


class Snapshot(NamedTuple):
    """One generation. All cells beyond its array are dead."""

    states: Array  # flat for a 1-D board; uint8, or floats if some of its numbers are no states
    corner: Point = (0, 0)
    is_on_plane: bool = False  # the array is only the cells' bounds, and so of any shape

    @property
    def rows(self) -> Array:
        return np.atleast_2d(self.states)

    @property
    def rect(self) -> Rect:
        height, width = self.rows.shape
        return Rect(*self.corner, width, height)


class _Entry(NamedTuple):
    offset: int
    length: int
    shape: tuple[int, ...]
    corner: Point
    is_on_plane: bool
    dtype: np.dtype[Any]
    lowest: float  # of its finite numbers
    highest: float
    has_nan: bool


class Tape:
    """The boards are those of generations 0, 1, 2 and so on, unless `generations` gives others."""

    def __init__(self, boards: Iterable[Snapshot] = (), generations: Sequence[int] | None = None) -> None:
        self._coming, self.generations = iter(boards), generations
        self._entries: list[_Entry] = []
        self._failure: BaseException | None = None
        self._file = tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY)  # noqa: SIM115 - closed with the tape
        weakref.finalize(self, self._file.close)
        self.is_complete = False
        self.extent: Rect | None = None  # around all generations so far

    def __len__(self) -> int:
        """The generations so far."""
        return len(self._entries)

    def __getitem__(self, generation: int) -> Snapshot:
        offset, length, shape, corner, is_on_plane, dtype, *_ = self._entries[generation]
        self._file.seek(offset)
        states = np.frombuffer(zlib.decompress(self._file.read(length)), dtype)
        return Snapshot(states.reshape(shape), corner, is_on_plane)

    @property
    def last_generation(self) -> int:
        """So far."""
        return self.generations[len(self) - 1] if self.generations else len(self) - 1

    def at(self, generation: int) -> Snapshot:
        """In a gap, and past the end, the board before it stays."""
        self.fill_to(generation)
        index = bisect_right(self.generations, generation) - 1 if self.generations else generation
        return self[max(0, min(index, len(self) - 1))]

    def summary(self, count: int) -> tuple[float, float, int | None, bool]:
        """Of the first so many boards: lowest, highest, the first with floats, and whether any has NaN."""
        entries = self._entries[:count]
        lowest, highest = min(each.lowest for each in entries), max(each.highest for each in entries)
        with_floats = (index for index, each in enumerate(entries) if each.dtype != np.uint8)
        lowest, highest = (lowest, highest) if lowest <= highest else (0, 0)
        return lowest, highest, next(with_floats, None), any(each.has_nan for each in entries)

    def fill_to(self, generation: int) -> None:
        """Take generations up to that one, or to the end if it comes first."""
        with generation_progress("recording", generation + 1 - len(self)) as report:
            while len(self) <= generation and not self.is_complete:
                if self._failure:  # To try again would skip a board, or draw other random numbers.
                    raise self._failure
                try:
                    if board := next(self._coming, None):
                        self.append(board)
                    self.is_complete = not board
                except BaseException as error:
                    self._failure = error
                    raise
                report(1)

    def append(self, snapshot: Snapshot) -> None:
        self._check_shape(snapshot)
        states, packed = snapshot.states, zlib.compress(snapshot.states.tobytes(), 1)
        finite = states if states.dtype == np.uint8 else states[np.isfinite(states)]
        lowest, highest = (float(finite.min()), float(finite.max())) if finite.size else (np.inf, -np.inf)
        has_nan = finite.size < states.size and bool(np.isnan(states).any())
        place = self._file.seek(0, 2), len(packed), states.shape, *snapshot[1:]
        self._entries.append(
            _Entry(*place, states.dtype, 0 if snapshot.is_on_plane else lowest, highest, has_nan)
        )
        self._file.write(packed)
        self.extent = enclosing([self.extent, snapshot.rect if snapshot.states.size else None])

    def _check_shape(self, snapshot: Snapshot) -> None:
        if not self._entries:
            return
        first, shape = self._entries[0], snapshot.states.shape
        if shape != first.shape and not (first.is_on_plane and snapshot.is_on_plane):
            start, now = (self.generations[each] if self.generations else each for each in (0, len(self)))
            raise InputError(
                f"generation {now} has {_size(shape)}, but generation {start} has {_size(first.shape)}",
                "Give every board the same size, with dead cells round the smaller ones.",
            )


def _size(shape: tuple[int, ...]) -> str:
    rows = "a flat row" if len(shape) == 1 else f"{shape[0]} row{'s' * (shape[0] != 1)}"
    return f"{rows} of {shape[-1]} cell{'s' * (shape[-1] != 1)}"
