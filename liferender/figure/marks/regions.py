"""Which entries of a board's arrays a selector covers."""

from collections.abc import Sequence

import numpy as np

from liferender.figure.board.spec import BoardSpec
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells
from liferender.record.picking import Picker
from liferender.scene.marks import owners_in
from liferender.scene.selectors import FixedCells, Inside, Listed, Outside, Overlap, Selector


def picker_of(spec: BoardSpec) -> Picker:
    return spec.run.picker(owners_in(spec.panel.marks))


def is_spacetime(spec: BoardSpec) -> bool:
    return spec.panel.layout == "spacetime"


def entries(region: FixedCells, rect: Rect, shrink: int) -> Array:
    """Their places in the flattened array that holds `rect`. Some may come twice."""
    rows, columns = rect.shape(shrink)
    match region:
        case Inside(inner):
            if not (shared := inner.overlap(rect)):
                return np.empty(0, np.int64)
            down, across = (
                np.arange(s.start // shrink, -(-s.stop // shrink)) for s in shared.slices_in(rect)
            )
            return np.add.outer(down * columns, across).ravel()
        case Outside(inner):
            return np.delete(np.arange(rows * columns), entries(Inside(inner), rect, shrink) if inner else [])
        case Overlap(first, second):
            return np.intersect1d(entries(first, rect, shrink), entries(second, rect, shrink))
    cells = region.cells.select(region.cells.inside(rect))
    return (cells.ys - rect.y) // shrink * columns + (cells.xs - rect.x) // shrink


def as_mask(places: Array, shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape, bool)
    mask.reshape(-1)[places] = True
    return mask


def region_shown(
    spec: BoardSpec, picker: Picker, selector: Selector, generations: Sequence[int], near: Rect, shrink: int
) -> FixedCells:
    """In a space-time diagram each of `generations` is an entry's row, and picks its own cells."""
    if isinstance(selector, FixedCells) or not is_spacetime(spec):
        return picker.pick(selector, generations[-1], near)
    strip = near._replace(y=0, height=1)
    rows = [entries(picker.pick(selector, generation, strip), strip, 1) for generation in generations]
    ys = np.repeat(np.arange(len(rows)) * shrink, [len(row) for row in rows])
    return Listed(Cells(np.concatenate(rows) + near.x, ys))
