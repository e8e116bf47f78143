"""What the picked cells hold, and how they lie on a finite board."""

import numpy as np

from liferender.geometry import Array, Rect
from liferender.life.analysis.index import ABSENT, CellIndex
from liferender.life.analysis.objects import across_the_seam
from liferender.life.cells import Cells
from liferender.life.topology import Topology
from liferender.scene.selectors import FixedCells, Inside, Listed, Outside, Overlap


def holds(region: FixedCells, cells: Cells) -> Array:
    """Which of the cells lie in the region."""
    match region:
        case Inside(rect):
            return cells.inside(rect)
        case Outside(rect):
            return ~cells.inside(rect) if rect else np.ones(cells.population, bool)
        case Overlap(first, second):
            return np.asarray(holds(first, cells) & holds(second, cells))
    return np.asarray(region.index.find(cells.xs, cells.ys) != ABSENT)


def bounds_of(region: FixedCells) -> Rect | None:
    """None if it is empty, or has no end."""
    match region:
        case Listed(cells):
            return cells.bounds
        case Inside(rect):
            return rect
        case Overlap(first, second):
            one, other = bounds_of(first), bounds_of(second)
            return one.overlap(other) if one and other else one or other
    return None


def overlap(first: FixedCells, second: FixedCells) -> FixedCells:
    for listed, other in ((first, second), (second, first)):
        if isinstance(listed, Listed):
            return Listed(listed.cells.select(holds(other, listed.cells)))
    if isinstance(first, Inside) and isinstance(second, Inside):
        return Inside(shared) if (shared := first.rect.overlap(second.rect)) else Listed(Cells.at([]))
    return Overlap(first, second)


def split_by(cells: Cells, numbers: Array) -> list[Cells]:
    order = numbers.argsort(kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1)
    return [cells.select(part) for part in parts if len(part)]


def in_one_piece(cells: Cells, board: Topology | None) -> Cells:
    """An object that lies across joined edges is made whole, and so reaches beyond them."""
    box = cells.bounds
    if board and box and board.surface != "P":
        is_cut = any(0 < side < 2 * own for side, own in zip(board.rect.size, box.size, strict=True))
        return across_the_seam(cells, board) if is_cut else cells
    return cells


def on_board(cells: Cells, board: Topology | None) -> Cells:
    """What lies beyond a joined edge is brought round, and what lies beyond a dead one is left out."""
    if not board:
        return cells
    cells = Cells.union([Cells(*CellIndex(cells, board).on_board(cells.xs, cells.ys))])
    return cells.select(cells.inside(board.span(cells.bounds or board.rect)))
