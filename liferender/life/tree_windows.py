"""A view of a tree, with one entry for each block of cells.

Where the blocks are a power of two wide, each distinct node is drawn once and copied into place.
Otherwise nodes are split until each lies within one block, or is a crowd that can be shared out.
"""

import numpy as np

from liferender.geometry import Array, Rect
from liferender.life.cells import Measure
from liferender.life.forest import LEAF_LEVEL, Level, from_quarters
from liferender.life.quadtree import Tree

_STAMP_LEVELS = 5  # a node is copied into place as 32 x 32 entries
_CHUNK = 4096
_VAST_BLOCK, _CROWD = 256, 256  # cells across a block, and live cells in a node, for `_share_out`


def measured(tree: Tree, rect: Rect, measure: Measure) -> Array:
    shrink = measure.shrink
    result = np.zeros(rect.shape(shrink), measure.kind)
    if not rect.overlap(tree.square):
        return result
    rows, columns = rect.height // shrink, rect.width // shrink
    if shrink.bit_count() > 1 or shrink > 2**tree.level or not rows * columns:
        _split(result, tree, rect, measure)
        return result
    whole = Rect(rect.x, rect.y, columns * shrink, rows * shrink)
    is_aligned = (rect.x - tree.x) % shrink == (rect.y - tree.y) % shrink == 0
    _stamp(result, tree if is_aligned else tree.regridded(rect.x, rect.y), whole, measure)
    for edge in (
        Rect.between(whole.right, rect.y, rect.right, whole.bottom),
        Rect.between(rect.x, whole.bottom, rect.right, rect.bottom),
    ):
        if edge.overlap(tree.square):
            _split(result[(edge.y - rect.y) // shrink :, (edge.x - rect.x) // shrink :], tree, edge, measure)
    return result


def _of_nodes(measure: Measure, level: Level, nodes: Array) -> Array:
    return level.populations(nodes).astype(measure.kind) if measure.counts else level.top_states(nodes)


def _stamp(result: Array, tree: Tree, rect: Rect, measure: Measure) -> None:
    """Draw a rectangle of whole blocks, each of which is a node or lies within a leaf."""
    if not (seen := rect.overlap(tree.square)):
        return
    shrink, block_level = measure.shrink, measure.shrink.bit_length() - 1
    level = min(tree.level, block_level + _STAMP_LEVELS)
    grid, covered = _grid(tree, seen, level)
    nodes, grid = np.unique(grid, return_inverse=True)
    stamps = _stamps(tree, level, nodes, measure)
    side = stamps.shape[1]
    lines = grid.reshape(len(grid), 1, -1) * side + np.arange(side)[:, None]
    drawn = stamps.reshape(-1, side).take(lines, 0).reshape(covered.shape(shrink))
    target, source = (
        tuple(slice(span.start // shrink, span.stop // shrink) for span in seen.slices_in(outer))
        for outer in (rect, covered)
    )
    result[target] = drawn[source]


def _grid(tree: Tree, rect: Rect, bottom: int) -> tuple[Array, Rect]:
    """The nodes of that level which meet `rect`, in their places, and the cells that they cover."""
    grid, x, y = np.array([[tree.root]]), tree.x, tree.y
    for level in range(tree.level, bottom, -1):
        side = 2 ** (level - 1)
        grid = tree.forest[level].content(grid).swapaxes(1, 2).reshape(2 * len(grid), -1)
        left, top = (rect.x - x) // side, (rect.y - y) // side
        grid = grid[top : -((y - rect.bottom) // side), left : -((x - rect.right) // side)]
        x, y = x + left * side, y + top * side
    return grid, Rect(x, y, grid.shape[1] << bottom, grid.shape[0] << bottom)


def _stamps(tree: Tree, level: int, nodes: Array, measure: Measure) -> Array:
    """Each node as a square of entries."""
    block_level = measure.shrink.bit_length() - 1
    *upper, (bottom, smallest, _) = tree.forest.descent(level, nodes, max(block_level, LEAF_LEVEL))
    if bottom == block_level:
        stamps = _of_nodes(measure, tree.forest[bottom], smallest).reshape(-1, 1, 1)
    else:
        stamps = measure.of_each(tree.forest[bottom].content(smallest)).astype(measure.kind, copy=False)
        for _ in range(block_level):
            stamps = measure.combine(stamps[:, :, ::2], stamps[:, :, 1::2])
            stamps = measure.combine(stamps[:, ::2], stamps[:, 1::2])
    for _, _, children in reversed(upper):
        stamps = from_quarters(stamps.take(children, 0))
    return stamps


def _split(result: Array, tree: Tree, rect: Rect, measure: Measure) -> None:
    drawn = np.zeros(rect.shape(measure.shrink), measure.kind)
    pending = [(tree.level, *tree.placed_root(tree.x - rect.x, tree.y - rect.y))]
    while pending:
        level, *placed = pending.pop()
        nodes, xs, ys = tree.children(level, *placed)
        is_cell = level == LEAF_LEVEL
        side = 1 if is_cell else 2 ** (level - 1)
        seen = (xs > -side) & (xs < rect.width) & (ys > -side) & (ys < rect.height)
        nodes, xs, ys = nodes[seen], xs[seen], ys[seen]
        if side <= measure.shrink:
            values = measure.of_each(nodes) if is_cell else _of_nodes(measure, tree.forest[level - 1], nodes)
            undecided = _draw_small(drawn, rect, measure, values.astype(measure.kind), xs, ys, side)
            nodes, xs, ys = nodes[undecided], xs[undecided], ys[undecided]
        for first in range(0, len(nodes), _CHUNK):
            part = slice(first, first + _CHUNK)
            pending.append((level - 1, nodes[part], xs[part], ys[part]))
    result[: drawn.shape[0], : drawn.shape[1]] = drawn


def _draw_small(
    result: Array, rect: Rect, measure: Measure, values: Array, xs: Array, ys: Array, side: int
) -> Array:
    """Draw the squares that lie within one entry. Return which of the others could still change one."""
    is_inside = (xs >= 0) & (xs + side <= rect.width) & (ys >= 0) & (ys + side <= rect.height)
    left, right = (np.clip(at, 0, rect.width - 1) // measure.shrink for at in (xs, xs + (side - 1)))
    top, bottom = (np.clip(at, 0, rect.height - 1) // measure.shrink for at in (ys, ys + (side - 1)))
    whole = is_inside & (left == right) & (top == bottom)
    corners = [
        (row * result.shape[1] + column).astype(np.int64) for row in (top, bottom) for column in (left, right)
    ]
    measure.combine.at(result.reshape(-1), corners[0][whole], values[whole])
    if measure.counts and measure.shrink >= max(_VAST_BLOCK, 4 * side):
        # What lies beyond the view's edge is counted too, so there the nodes must be far smaller.
        crowds = ~whole & (values >= _CROWD) & (is_inside | (measure.shrink >= 64 * side))
        shares = (((first + 1) * measure.shrink - at)[crowds] / side for first, at in ((left, xs), (top, ys)))
        _share_out(result, [each[crowds] for each in corners], values[crowds], *shares)
        whole |= crowds
    return ~whole & (measure.counts or np.minimum.reduce([result.take(each) for each in corners]) < values)


def _share_out(result: Array, corners: list[Array], counts: Array, left: Array, top: Array) -> None:
    """By area, among the four entries that a node lies on. Following their edges could take hours."""

    def parted(whole: Array, share: Array) -> tuple[Array, Array]:
        sixteenths = np.minimum(16 * share + 0.5, 16).astype(int).astype(whole.dtype)
        first = whole // 16 * sixteenths + whole % 16 * sixteenths // 16
        return first, whole - first

    parts = (part for row in parted(counts, top) for part in parted(row, left))
    for corner, part in zip(corners, parts, strict=True):
        np.add.at(result.reshape(-1), corner, part)
