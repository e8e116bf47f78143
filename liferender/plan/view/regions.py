"""The upright regions of the plane that a camera must hold, on any lattice."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from liferender.geometry import Rect
from liferender.lattice import Lattice, Region
from liferender.life.engines import Universe
from liferender.record.run import Run

_MOST_ENTRIES = 1024  # along a side of what is looked through


def regions_of(
    run: Run, generations: Sequence[int], rects: Sequence[Rect | None], lattice: Lattice
) -> list[Region | None]:
    """For each generation, the region of the live cells in its rectangle."""
    if not lattice.shear:
        return [rect and lattice.around(rect) for rect in rects]
    pairs = zip(run.through(generations), rects, strict=True)
    return [rect and _occupied(universe, rect, lattice) for universe, rect in pairs]


def _occupied(universe: Universe, rect: Rect, lattice: Lattice) -> Region | None:
    """A slanted rectangle has empty corners, which are left out."""
    shrink = 1 << (max(rect.size) // _MOST_ENTRIES).bit_length()
    live = universe.window(rect, shrink) != 0
    rows = np.flatnonzero(live.any(axis=1))
    if not len(rows):
        return None
    slant = rows * float(lattice.shear)
    first = Fraction((live[rows].argmax(axis=1) - slant).min())
    last = Fraction((live.shape[1] - 1 - live[rows, ::-1].argmax(axis=1) - slant).max())
    block = lattice.around(Rect(rect.x, rect.y, shrink, shrink))
    return Region(
        block.x + first * shrink,
        block.y + int(rows[0]) * shrink,
        block.width + (last - first) * shrink,
        block.height + int(rows[-1] - rows[0]) * shrink,
    )
