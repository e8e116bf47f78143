"""The view of a machine that reads a long tape, beside the whole of which it would be a speck on a hair."""

from math import prod

import numpy as np

from liferender.geometry import Array, Rect, enclosing, extent
from liferender.life.engines import Universe
from liferender.plan import policy
from liferender.plan.time.timeline import Track


def machine_on_tape(track: Track) -> Rect | None:
    """With the start of its tape, which then runs off the edge. None for any other pattern."""
    first = _machine(track.run.at(track.generations[0]))
    return first and enclosing([first, _machine(track.run.at(track.generations[-1]))])


def _machine(universe: Universe) -> Rect | None:
    whole = universe.bounds
    if not whole or min(whole.size) > policy.THICKEST_MACHINE:
        return None
    is_upright, (thickness, length) = whole.height > whole.width, sorted(whole.size)
    reach = min(max(policy.MACHINE_REACH, policy.MACHINE_SHAPE * thickness), length // 4)

    def stretch(start: int, cells: int) -> Rect:
        if is_upright:
            return Rect(whole.x, whole.y + start, thickness, cells)
        return Rect(whole.x + start, whole.y, cells, thickness)

    def live_in(start: int) -> Array:
        """A stretch, turned so that its rows run along the tape."""
        cells = universe.window(stretch(start, reach)) != 0
        return cells.T if is_upright else cells

    samples = np.array([live_in(int(at)).any(axis=1) for at in np.linspace(reach, length - 2 * reach, 6)])
    tape_rows = samples.any(axis=0)
    if not samples.any(axis=1).all() or tape_rows.mean() > 1 / 2:
        return None
    start, end = (extent(live_in(at)[~tape_rows]) for at in (0, length - reach))
    if not (larger := max(filter(None, (start, end)), key=lambda rect: prod(rect.size), default=None)):
        return None
    cells = larger.right if larger is start else reach - larger.x
    cells = max(cells + cells // policy.TAPE_SHARE, thickness, policy.LEAST_TAPE)
    return stretch(0 if larger is start else length - cells, cells)
