"""Sets of cells: what they hold, how they combine, and how they lie on a finite board."""

from collections.abc import Callable, Sequence

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.geometry import Array, Rect, enclosing
from liferender.life.analysis.index import ABSENT, among, places_on
from liferender.life.analysis.objects import across_the_seam
from liferender.life.cells import Cells
from liferender.life.topology import Topology
from liferender.scene import selectors as sel
from liferender.scene.selectors import FixedCells, Listed, Selector
from liferender.scene.worlds.world import World

NOTHING = Listed(Cells.at([]))
_TILE = 16  # cells


def holds(region: FixedCells, cells: Cells) -> Array:
    """Which of the cells lie in the region."""
    match region:
        case sel.Inside(rect):
            return cells.inside(rect)
        case sel.Outside(inner):
            return ~holds(inner or NOTHING, cells)
        case sel.Overlap(first, second):
            return holds(first, cells) & holds(second, cells)
        case sel.Joined(regions):
            return np.any([holds(each, cells) for each in regions], axis=0)
    assert isinstance(region, Listed)
    return region.index.find(cells.xs, cells.ys) != ABSENT


def entries(region: FixedCells, rect: Rect, shrink: int) -> Array:
    """The region's places in a flattened array that holds `rect`. Some may come twice."""
    rows, columns = rect.shape(shrink)
    match region:
        case sel.Inside(inner):
            if not (shared := inner.overlap(rect)):
                return np.empty(0, np.int64)
            down, across = (
                np.arange(s.start // shrink, -(-s.stop // shrink)) for s in shared.slices_in(rect)
            )
            return np.add.outer(down * columns, across).ravel()
        case sel.Outside(left_out):
            return np.delete(np.arange(rows * columns), entries(left_out or NOTHING, rect, shrink))
        case sel.Overlap(first, second):
            return np.intersect1d(entries(first, rect, shrink), entries(second, rect, shrink))
        case sel.Joined(regions):
            return np.concatenate([entries(each, rect, shrink) for each in regions])
    assert isinstance(region, Listed)
    cells = region.cells.select(region.cells.inside(rect))
    return (cells.ys - rect.y) // shrink * columns + (cells.xs - rect.x) // shrink


def as_mask(places: Array, shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape, bool)
    mask.reshape(-1)[places] = True
    return mask


def bounds_of(region: FixedCells) -> Rect | None:
    """None if it is empty, or has no end."""
    match region:
        case Listed() | sel.Inside():
            return region.bounds
        case sel.Overlap(first, second):
            one, other = bounds_of(first), bounds_of(second)
            return one.overlap(other) if one and other else one or other
        case sel.Joined(regions) if all(boxes := [bounds_of(each) for each in regions]):
            return enclosing(boxes)
    return None


def listed(region: FixedCells) -> Cells:
    if isinstance(region, Listed):
        return region.cells
    if isinstance(region, sel.Joined):
        return Cells.union(map(listed, region.regions))
    if not (box := bounds_of(region)):
        raise InputError("these cells have no end", "Give a rectangle as `within`.")
    limits.check_live_cells(box.width * box.height)
    return Cells.from_array(as_mask(entries(region, box, 1), box.shape()), *box.corner)


def combined(selector: Selector, pick: Callable[[Selector], FixedCells]) -> FixedCells:
    """Does the selector's set arithmetic, on what `pick` makes of its other parts."""
    match selector:
        case FixedCells():
            return selector
        case sel.Within(source, kept):
            return overlap(combined(source, pick), combined(kept, pick))
        case sel.AllBut(source):
            return sel.Outside(combined(source, pick))
        case sel.AnyOf(choices):
            return _joined([combined(each, pick) for each in choices])
    return pick(selector)


def overlap(first: FixedCells, second: FixedCells) -> FixedCells:
    for one, other in ((first, second), (second, first)):
        if isinstance(one, Listed):
            return Listed(one.cells.select(holds(other, one.cells)))
        if isinstance(one, sel.Joined):
            return _joined([overlap(each, other) for each in one.regions])
    if (box := bounds_of(first)) and (other_box := bounds_of(second)) and not box.overlap(other_box):
        return NOTHING
    both = sel.Overlap(first, second)
    is_rect = isinstance(first, sel.Inside) and isinstance(second, sel.Inside)
    return sel.Inside(shared) if is_rect and (shared := bounds_of(both)) else both


def _joined(regions: Sequence[FixedCells]) -> FixedCells:
    lists = Listed(Cells.union(each.cells for each in regions if isinstance(each, Listed)))
    others = [each for each in regions if not isinstance(each, Listed)]
    return sel.Joined((*others, lists) if lists.bounds else tuple(others)) if others else lists


def nearest(cells: Cells, parts: Sequence[Cells], world: World) -> Array:
    """For each cell, the number of the part that has the nearest cell; in a tie, the first."""
    sites = np.concatenate([np.column_stack([part.xs, part.ys]) for part in parts])
    owners = np.repeat(np.arange(len(parts)), [part.population for part in parts])
    sides = np.array(world.board.rect.size if world.board and world.board.surface == "T" else (0, 0))
    slant = world.rule.neighborhood.is_hexagonal

    def distances(points: Array, others: Array) -> Array:
        apart = points[:, None] - others
        apart = np.where(sides, (apart + sides // 2) % np.maximum(sides, 1) - sides // 2, apart).astype(float)
        return np.sqrt((apart**2).sum(axis=2) - slant * apart.prod(axis=2))

    points, numbers = np.column_stack([cells.xs, cells.ys]), np.zeros(cells.population, int)
    tiles = np.unique(points // _TILE, axis=0, return_inverse=True)[1].ravel()
    for tile in np.split(tiles.argsort(), np.bincount(tiles).cumsum())[:-1]:
        # The cells of one tile lie close together, so only the sites that are near one of them count.
        reach = distances(points[tile[:1]], sites)[0]
        near = np.flatnonzero(reach <= reach.min() + 4 * _TILE)
        numbers[tile] = owners[near[distances(points[tile], sites[near]).argmin(axis=1)]]
    return numbers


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


def from_each_side(cells: Cells, board: Topology | None) -> list[Cells]:
    """The whole object, once for each of the pieces that joined edges cut it into."""
    wholes, is_left = list[Cells](), np.ones(cells.population, bool)
    while board and is_left.any():
        wholes.append(in_one_piece(cells.select(np.argsort(~is_left)), board))
        is_left &= ~among(wholes[-1])(cells)
    return wholes or [cells]


def on_board(cells: Cells, board: Topology | None) -> Cells:
    """What lies beyond a joined edge is brought round, and what lies beyond a dead one is left out."""
    return places_on(board, cells.xs, cells.ys) if board else cells
