"""Patterns as quadtrees, whose nodes are in a `Forest`."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from liferender import limits
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells, are_firsts
from liferender.life.forest import LEAF, LEAF_LEVEL, Branches, Forest, from_quarters, quads

_FOUR = quads(3)


class Tree:
    """A pattern: one node, with its top-left corner at (x, y). Never changed in place."""

    def __init__(self, forest: Forest, level: int, root: int, x: int, y: int) -> None:
        self.forest, self.level, self.root, self.x, self.y = forest, level, root, x, y

    @staticmethod
    def from_cells(cells: Cells) -> "Tree":
        forest, box = Forest(), cells.bounds or Rect(0, 0, 1, 1)
        top = max(LEAF_LEVEL, (max(box.width, box.height) - 1).bit_length())
        root = np.zeros(1, np.int32)
        for chunk in cells.chunks():
            root = forest.merged(top, root, _planted(forest, top, chunk.moved(-box.x, -box.y)))
        return Tree(forest, top, int(root[0]), box.x, box.y)

    def moved(self, dx: int, dy: int) -> "Tree":
        return Tree(self.forest, self.level, self.root, self.x + dx, self.y + dy)

    def expanded(self) -> "Tree":
        """The same cells in the middle of a square twice as wide."""
        inner = self.forest[self.level].content(np.array([self.root]))[0]
        side, half = len(inner), 2 ** (self.level - 1)
        padded = np.zeros((2 * side, 2 * side), inner.dtype)
        padded[side // 2 : -side // 2, side // 2 : -side // 2] = inner
        children = self.forest[self.level].intern(padded.reshape(2, side, 2, side).swapaxes(1, 2))
        root = int(self.forest[self.level + 1].intern(children))
        return Tree(self.forest, self.level + 1, root, self.x - half, self.y - half)

    def with_middle(self, root: int) -> "Tree":
        """Only that node, in the place of this square's middle half."""
        quarter = 2 ** (self.level - 2)
        return Tree(self.forest, self.level - 1, root, self.x + quarter, self.y + quarter)

    def trimmed(self) -> "Tree":
        """The same cells without an empty outer ring."""
        tree = self
        while tree.level > LEAF_LEVEL + 1:
            square = tree.forest.opened(tree.level, np.array([tree.root]))[0]
            if np.count_nonzero(square) != np.count_nonzero(square[1:3, 1:3]):
                break
            tree = tree.with_middle(int(tree.forest[tree.level - 1].intern(square[1:3, 1:3])))
        return tree

    def replanted(self, forest: Forest) -> "Tree":
        """The same cells in another forest."""
        renamed = None
        for level, nodes, below in reversed(list(self.levels())):
            content = self.forest[level].content(nodes)
            renamed = forest[level].intern(content if renamed is None else renamed[below])
        assert renamed is not None
        return Tree(forest, self.level, int(renamed[0]), self.x, self.y)

    def regridded(self, x: int, y: int) -> "Tree":
        """The same cells in a new forest, in squares that would meet at (x, y), however far off that is.

        Each new square is cut from 2 x 2 old ones, always at the same place, so only distinct
        fours need cutting.
        """
        side = 2**self.level
        dx, dy = (x - self.x) % side, (y - self.y) % side
        fours, steps = np.pad([[self.root]], 1).take(_FOUR), []
        for level in range(self.level, LEAF_LEVEL - 1, -1):
            distinct = Branches(level + 1, self.forest[level])
            steps.append((level + 1, distinct.intern(fours)))
            quarters = distinct.content(np.arange(distinct.table.count))
            squares = from_quarters(self.forest[level].content(quarters))
            if level > LEAF_LEVEL:
                left, top = dx >> (level - 1) & 1, dy >> (level - 1) & 1
                fours = squares[:, top : top + 3, left : left + 3].reshape(-1, 9).take(_FOUR, 1)
        forest = Forest(self.forest.has_bits)
        nodes = forest[LEAF_LEVEL].intern(squares[:, dy % LEAF :, dx % LEAF :][:, :LEAF, :LEAF])
        for level, children in reversed(steps):
            nodes = forest[level].intern(nodes[children])
        return Tree(forest, self.level + 1, int(nodes), self.x + dx - side, self.y + dy - side)

    def levels(self) -> Iterator[tuple[int, Array, Array]]:
        return self.forest.descent(self.level, np.array([self.root]))

    @property
    def square(self) -> Rect:
        return Rect(self.x, self.y, 2**self.level, 2**self.level)

    @property
    def top_state(self) -> int:
        return int(self.forest[self.level].top_states(np.array([self.root]))[0])

    @property
    def population(self) -> int:
        return int(self.forest[self.level].populations(np.array([self.root]))[0])

    @cached_property
    def bounds(self) -> Rect | None:
        if not self.root:
            return None
        left, top, right, bottom = (self._edge(axis, end) for end in (0, -1) for axis in (1, 0))
        return Rect.between(left, top, right + 1, bottom + 1).moved(self.x, self.y)

    def _edge(self, axis: int, end: int) -> int:
        """The first or last row (axis 0) or column (axis 1) that holds a live cell."""
        nodes, position = np.array([self.root]), 0
        for level in range(self.level, LEAF_LEVEL - 1, -1):
            content = self.forest[level].content(nodes)
            line = int(np.flatnonzero(content.any(axis=(0, 2 - axis)))[end])
            position = position * content.shape[1] + line
            nodes = np.array(list(set(content.take(line, axis + 1).ravel().tolist()) - {0}))
        return position

    def children(self, level: int, nodes: Array, xs: Array, ys: Array) -> tuple[Array, Array, Array]:
        """The non-empty children of placed nodes, or the live cells of placed leaves."""
        content = self.forest[level].content(nodes)
        parent, row, column = np.nonzero(content)
        side = 2**level // content.shape[1]
        return (
            content[parent, row, column],
            xs[parent] + column.astype(xs.dtype) * side,
            ys[parent] + row.astype(ys.dtype) * side,
        )

    def placed_root(self, x: int, y: int) -> tuple[Array, Array, Array]:
        kind = object if max(abs(x), abs(y), 2**self.level) > 2**60 else np.int64
        return np.array([self.root]), np.array([x], kind), np.array([y], kind)

    def cells(self) -> Cells:
        limits.check_live_cells(self.population)
        nodes, xs, ys = self.placed_root(self.x, self.y)
        for level in range(self.level, LEAF_LEVEL - 1, -1):
            nodes, xs, ys = self.children(level, nodes, xs, ys)
        return Cells(xs, ys, nodes)


def _planted(forest: Forest, top: int, cells: Cells) -> Array:
    """The node of that level whose top-left corner is (0, 0)."""
    # Unsigned, since a pattern can span all of 2^63.
    xs, ys, values = cells.xs.view(np.uint64), cells.ys.view(np.uint64), cells.states
    for level in range(LEAF_LEVEL, top + 1):
        side = LEAF if level == LEAF_LEVEL else 2
        order = np.lexsort((xs // side, ys // side))
        xs, ys, values = xs[order], ys[order], values[order]
        first = are_firsts(xs // side) | are_firsts(ys // side)
        content = np.zeros((first.sum(), side, side), values.dtype)
        content[first.cumsum() - 1, ys & (side - 1), xs & (side - 1)] = values
        xs, ys, values = xs[first] // side, ys[first] // side, forest[level].intern(content)
    return values
