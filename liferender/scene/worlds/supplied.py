"""Boards and rule functions that a Python program supplies, as tapes."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Set, Sized
from itertools import count
from typing import Any

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.formats.array import as_stored
from liferender.formats.coordinates import read_set
from liferender.geometry import Array, Point
from liferender.life.cells import Cells
from liferender.life.replay import check_are_states
from liferender.life.tape import Snapshot, Tape


class SuppliedBoards:
    """An iterable of boards. It is gone through once, however many scenes and outputs show it."""

    def __init__(self, boards: Iterable[Any]) -> None:
        self.tape = Tape(_snapshot_of(board, f"generation {now}") for now, board in enumerate(boards))
        self.is_finite = isinstance(boards, Sized)
        self.array = boards if isinstance(boards, np.ndarray) else None  # whose axes may be in any order


class RuleFunction:
    """A function from a board to the next. It is run once from each first board."""

    def __init__(self, function: Callable[[Array], Any]) -> None:
        self._function = function
        self._tapes: dict[tuple[object, ...], Tape] = {}
        self.name = f"the function {getattr(function, '__name__', type(function).__name__)}"

    def tape_from(self, first: Array, corner: Point, keeps_floats: bool) -> Tape:
        """Boards of True and False are passed as such, and others as integers too wide to overflow.

        With `keeps_floats`, floats stay floats even while they are whole.
        """
        key = corner, first.shape, first.dtype, first.tobytes(), keeps_floats
        if key not in self._tapes:
            self._tapes[key] = Tape(Snapshot(each, corner) for each in self._boards(first, keeps_floats))
        return self._tapes[key]

    def _boards(self, board: Array, keeps_floats: bool) -> Iterator[Array]:
        is_boolean = board.dtype == bool
        for generation in count():
            states = as_stored(board)
            if not keeps_floats:
                check_are_states(states, generation)
            yield states
            whole = bool if is_boolean and board.max() < 2 else np.int64
            is_float = keeps_floats and board.dtype.kind == "f"
            board = self._after(board.astype(board.dtype if is_float else whole), generation + 1)

    def _after(self, board: Array, generation: int) -> Array:
        try:
            result = self._function(board)
        except Exception as error:
            error.add_note(f"liferender called {self.name} to make generation {generation}.")
            raise
        subject = f"generation {generation}, from {self.name},"
        if result is None:
            raise InputError(f"{subject} is None", "End the function with `return` and the new board.")
        return _numbers_of(result, subject).copy()


def supplied(key: str, value: Any) -> SuppliedBoards | RuleFunction | None:
    """None for a value that a scene file could hold too, or that does not belong under that key."""
    if key == "rule" and callable(value):
        return RuleFunction(value)
    if key == "recording" and np.iterable(value) and not (isinstance(value, Set) or _is_written(value)):
        return SuppliedBoards(value)
    return None


def _is_written(value: Any) -> bool:
    """Whether it is made of names, paths, rows of text or keys, rather than of numbers."""
    for _ in range(2):
        value = value[0] if isinstance(value, list | tuple) and value else value
    return isinstance(value, str | bytes | os.PathLike | Mapping)


def _snapshot_of(board: Any, subject: str) -> Snapshot:
    """Rows of states, or a set of (x, y)."""
    if not isinstance(board, Set):
        return Snapshot(as_stored(_numbers_of(board, subject)))
    cells = read_set(board, f"{subject} is a set, but not of (x, y) in whole numbers").cells
    return placed_snapshot(cells.cells())


def placed_snapshot(cells: Cells) -> Snapshot:
    box = cells.bounds
    if box is None:
        return Snapshot(np.zeros((0, 0), np.uint8), is_on_plane=True)
    limits.check_board(box.width * box.height)
    return Snapshot(cells.numbers(box), (box.x, box.y), is_on_plane=True)


def _numbers_of(board: Any, subject: str) -> Array:
    try:
        array = np.asarray(board)
    except ValueError:
        raise InputError(f"{subject} has rows of different lengths", "Fill them up with 0.") from None
    if array.ndim not in (1, 2) or not array.size:
        found = f"has the shape {array.shape}" if array.ndim else f"is one {type(board).__name__}"
        raise InputError(f"{subject} {found}, but a board is rows of cells")
    if array.dtype.kind not in "biuf":
        raise InputError(f"{subject} holds something other than numbers", "Use states from 0 to 255.")
    limits.check_board(array.size)
    return array
