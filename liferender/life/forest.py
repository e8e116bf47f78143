"""The nodes of quadtrees, in which equal squares are stored once.

A node of level k is a square 2^k cells wide, and is a number within its level; 0 is the empty
square. A leaf holds 16 x 16 states, and any other node its four children in reading order. Every
operation takes a whole array of nodes, so that numpy does the work.
"""

from collections.abc import Callable, Iterator

import numpy as np

from liferender.geometry import Array
from liferender.life.numbering import Numbering

LEAF_LEVEL = 4
LEAF = 2**LEAF_LEVEL


class _Summary:
    """A value for each node of a level, worked out only once somebody asks."""

    def __init__(self, kind: type) -> None:
        self._values: Array = np.zeros(1, kind)
        self._done = 1

    def of(self, nodes: Array, table: Numbering, summarise: Callable[[Array], Array]) -> Array:
        if table.count > len(self._values):
            self._values = lengthened(self._values, len(table.rows))
        for first in range(self._done, table.count, 2**16):
            self._done = min(first + 2**16, table.count)
            self._values[first : self._done] = summarise(np.arange(first, self._done))
        return self._values.take(nodes)


class Level:
    """The distinct nodes of one size, each stored in `width` bytes. Here they are squares of states."""

    _side = LEAF
    _kind: type = np.uint8

    def __init__(self, width: int, count_type: type = np.int64) -> None:
        self.table = Numbering(width)
        self._known_populations, self._known_top_states = _Summary(count_type), _Summary(np.uint8)

    def populations(self, nodes: Array) -> Array:
        return self._known_populations.of(nodes, self.table, self._populations)

    def top_states(self, nodes: Array) -> Array:
        return self._known_top_states.of(nodes, self.table, self._top_states)

    def content(self, nodes: Array) -> Array:
        """Each node's square, as two more axes."""
        return self.table.rows.take(nodes, 0).view(self._kind).reshape(*nodes.shape, self._side, self._side)

    def intern(self, content: Array) -> Array:
        """The nodes with that content, whose last two axes are one node's."""
        return self.table.numbers(np.ascontiguousarray(content, self._kind)).reshape(content.shape[:-2])

    def _populations(self, nodes: Array) -> Array:
        return np.count_nonzero(self.content(nodes), axis=(1, 2))

    def _top_states(self, nodes: Array) -> Array:
        return self.content(nodes).max(axis=(1, 2))


class BitLeaves(Level):
    """For two states. A row of cells is 16 bits, of which the lowest is the leftmost."""

    def content(self, nodes: Array) -> Array:
        bits = np.unpackbits(self.table.rows.take(nodes, 0).view(np.uint8), bitorder="little")
        return bits.reshape(*nodes.shape, LEAF, LEAF)

    def intern(self, content: Array) -> Array:
        return self.table.numbers(np.packbits(content, bitorder="little")).reshape(content.shape[:-2])

    def _populations(self, nodes: Array) -> Array:
        return np.bitwise_count(self.table.rows.take(nodes, 0)).sum(axis=1)


class Branches(Level):
    """The entries are nodes of the level below."""

    _side, _kind = 2, np.int32

    def __init__(self, level: int, below: Level) -> None:
        super().__init__(16, np.int64 if level < 32 else object)
        self._below, self._ones = below, np.ones(4, np.int64 if level < 32 else object)

    def _populations(self, nodes: Array) -> Array:
        return self._below.populations(self.content(nodes).reshape(-1, 4)).dot(self._ones)

    def _top_states(self, nodes: Array) -> Array:
        return np.maximum.reduce(self._below.top_states(self.content(nodes).reshape(-1, 4).T))


class Forest(dict[int, Level]):
    """The nodes of all levels, which any number of trees can share."""

    def __init__(self, has_bits: bool = False) -> None:
        self.has_bits = has_bits
        self[LEAF_LEVEL] = BitLeaves(LEAF * LEAF // 8) if has_bits else Level(LEAF * LEAF)

    def __missing__(self, level: int) -> Level:
        self[level] = Branches(level, self[level - 1])
        return self[level]

    def opened(self, level: int, nodes: Array) -> Array:
        """The content of each node's children as one square: 4 x 4 grandchildren, or cells."""
        return from_quarters(self[level - 1].content(self[level].content(nodes)))

    def merged(self, level: int, ones: Array, others: Array) -> Array:
        """The cells of both, pair by pair. No cell may be alive in both."""
        result = ones + others
        if (both := (ones != 0) & (others != 0)).any():
            one, other = self[level].content(ones[both]), self[level].content(others[both])
            content = one + other if level == LEAF_LEVEL else self.merged(level - 1, one, other)
            result[both] = self[level].intern(content)
        return result

    def descent(self, top: int, nodes: Array, bottom: int = LEAF_LEVEL) -> Iterator[tuple[int, Array, Array]]:
        """From `nodes` down: a level, its distinct nodes, and their children as indices into the next."""
        for level in range(top, bottom, -1):
            children, index = np.unique(self[level].content(nodes), return_inverse=True)
            yield level, nodes, index.reshape(-1, 2, 2)
            nodes = children
        yield bottom, nodes, nodes


def from_quarters(quarters: Array) -> Array:
    """Join n x 2 x 2 squares into n squares of twice the side."""
    side = 2 * quarters.shape[-1]
    return quarters.transpose(0, 1, 3, 2, 4).reshape(-1, side, side)


def quads(side: int) -> Array:
    """For a flat square of that side, the indices of every 2 x 2 part of it."""
    return np.lib.stride_tricks.sliding_window_view(np.arange(side * side).reshape(side, side), (2, 2)).copy()


def lengthened(values: Array, length: int) -> Array:
    """With zeros added, which take no memory until they are written."""
    result = np.zeros(length, values.dtype)
    result[: len(values)] = values
    return result
