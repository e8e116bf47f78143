"""Looks up many cells at once in a sparse set, across a board's joined edges too."""

from collections.abc import Callable, Sequence

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.cells import Cells, are_firsts
from liferender.life.topology import Topology

ABSENT = -1
# Two places share a key with a chance of 2^-64.
_ROW = np.uint64(0x9E3779B97F4A7C15).astype(np.int64)


def _keys_of(xs: Array, ys: Array) -> Array:
    return xs + ys * _ROW


class CellIndex:
    """`cells` holds the same cells in the order that lookups refer to."""

    def __init__(self, cells: Cells, board: Topology | None = None) -> None:
        keys = _keys_of(cells.xs, cells.ys)
        self.order = keys.argsort()
        self.cells, self._keys, self.board = cells.select(self.order), keys[self.order], board

    def find(self, xs: Array, ys: Array) -> Array:
        """The number of the cell at each place, or ABSENT."""
        keys = _keys_of(*brought_round(xs, ys, self.board))
        if not len(self._keys):
            return np.full(keys.shape, ABSENT)
        found = self._keys.searchsorted(keys)
        return np.where(self._keys.take(found, mode="clip") == keys, found, ABSENT)

    def states_at(self, xs: Array, ys: Array) -> Array:
        return np.append(self.cells.states, 0)[self.find(xs, ys)]

    def holds(self, cells: Cells) -> Array:
        """Which of those cells it has, in the same state."""
        return self.states_at(cells.xs, cells.ys) == cells.states

    def around(self, cells: Cells, offsets: Sequence[Point]) -> Array:
        """`find`, with a row for each offset and a column for each of those cells."""
        return self.find(*spread(cells, offsets))


def brought_round(xs: Array, ys: Array, board: Topology | None) -> tuple[Array, Array]:
    """Places beyond a joined edge, moved to the cells that they stand for."""
    if not board or board.surface == "P":
        return xs, ys
    left, top, width, height = board.rect
    # An unbounded side is never crossed: it is taken as one that holds every coordinate.
    columns, rows = (xs - left if width else 0 * xs).ravel(), (ys - top if height else 0 * ys).ravel()
    beyond = (columns < 0) | (rows < 0) | (columns >= (width or 1)) | (rows >= (height or 1))
    _, columns[beyond], rows[beyond] = board.joined(columns[beyond], rows[beyond], width or 1, height or 1)
    xs = columns.reshape(xs.shape) + left if width else xs
    return xs, rows.reshape(ys.shape) + top if height else ys


def places_on(board: Topology | None, xs: Array, ys: Array) -> Cells:
    """Each place once. Those beyond a joined edge are brought round, and those beyond a dead one left out."""
    xs, ys = brought_round(xs.ravel(), ys.ravel(), board)
    keys = _keys_of(xs, ys)
    order = keys.argsort()
    places = Cells(xs, ys).select(order[are_firsts(keys[order])])
    return places.select(places.inside(board.span(places.bounds or board.rect))) if board else places


def among(cells: Cells) -> Callable[[Cells], Array]:
    """A test of which other cells lie where one of these does."""
    index = CellIndex(cells)
    return lambda others: index.find(others.xs, others.ys) != ABSENT


def spread(cells: Cells, offsets: Sequence[Point]) -> tuple[Array, Array]:
    """The places at those offsets from the cells: a row for each offset."""
    dx, dy = np.array(offsets).T[:, :, None]
    return cells.xs + dx, cells.ys + dy


def as_bits(flags: Array) -> Array:
    """The rows as binary digits, the first row lowest."""
    return (1 << np.arange(len(flags))) @ flags
