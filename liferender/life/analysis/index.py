"""Looks up many cells at once in a sparse set, across a board's joined edges too."""

from collections.abc import Callable, Sequence

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.cells import Cells
from liferender.life.topology import Topology

ABSENT = -1
# Two places share a key with a chance of 2^-64; with layers, which take the top bits, about 2^-55.
_ROW = np.uint64(0x9E3779B97F4A7C15).astype(np.int64)


def _keys_of(xs: Array, ys: Array) -> Array:
    return xs + ys * _ROW


class CellIndex:
    """`cells` holds the same cells in the order that lookups refer to.

    With `layers` it holds several generations, and sorts them by layer. Each lookup then names its layer.
    """

    def __init__(self, cells: Cells, board: Topology | None = None, layers: Array | None = None) -> None:
        self._layer = 0 if layers is None else 2**62 >> int(layers.max(initial=0)).bit_length()
        keys = self._layered(_keys_of(cells.xs, cells.ys), layers)
        self.order = keys.argsort()
        self.cells, self._keys, self.board = cells.select(self.order), keys[self.order], board

    def find(self, xs: Array, ys: Array, layers: Array | None = None) -> Array:
        """The number of the cell at each place, or ABSENT."""
        return self._found(self._layered(_keys_of(*self.on_board(xs, ys)), layers))

    def _layered(self, keys: Array, layers: Array | None) -> Array:
        if layers is not None:
            keys &= self._layer - 1
            keys += layers * self._layer
        return keys

    def _found(self, keys: Array) -> Array:
        if not len(self._keys) or not keys.size:
            return np.full(keys.shape, ABSENT)
        if self._layer:  # Only a few layers are asked about at a time.
            low, high = self._keys.searchsorted([keys.min(), keys.max()])
            found = self._keys[low:high].searchsorted(keys) + low
        else:
            found = self._keys.searchsorted(keys)
        return np.where(self._keys.take(found, mode="clip") == keys, found, ABSENT)

    def states_at(self, xs: Array, ys: Array) -> Array:
        return np.append(self.cells.states, 0)[self.find(xs, ys)]

    def holds(self, cells: Cells) -> Array:
        """Which of those cells it has, in the same state."""
        return self.states_at(cells.xs, cells.ys) == cells.states

    def around(self, cells: Cells, offsets: Sequence[Point], layers: Array | None = None) -> Array:
        """`find`, with a row for each offset and a column for each of those cells."""
        return self._found(self.keys_around(cells, offsets, layers))

    def keys_around(self, cells: Cells, offsets: Sequence[Point], layers: Array | None = None) -> Array:
        """In the same form, a number for each place: equal for one place, and rising with the layer."""
        if self.board:
            return self._layered(_keys_of(*self.on_board(*spread(cells, offsets))), layers)
        return self._layered(_keys_of(cells.xs, cells.ys) + _keys_of(*np.array(offsets).T)[:, None], layers)

    def on_board(self, xs: Array, ys: Array) -> tuple[Array, Array]:
        """Places beyond a joined edge, moved to the cells that they stand for."""
        if not self.board or self.board.surface == "P":
            return xs, ys
        left, top, width, height = self.board.rect
        # An unbounded side is never crossed: it is taken as one that holds every coordinate.
        columns, rows = (xs - left if width else 0 * xs).ravel(), (ys - top if height else 0 * ys).ravel()
        beyond = (columns < 0) | (rows < 0) | (columns >= (width or 1)) | (rows >= (height or 1))
        _, columns[beyond], rows[beyond] = self.board.joined(
            columns[beyond], rows[beyond], width or 1, height or 1
        )
        xs = columns.reshape(xs.shape) + left if width else xs
        return xs, rows.reshape(ys.shape) + top if height else ys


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
