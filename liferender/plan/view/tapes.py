"""The view of a machine that reads a long tape, beside the whole of which it would be a speck on a hair."""

from math import prod

import numpy as np

from liferender.geometry import Rect, enclosing, extent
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
    reach = max(policy.MACHINE_REACH, policy.MACHINE_SHAPE * thickness)

    def stretch(start: int, cells: int) -> Rect:
        if is_upright:
            return Rect(whole.x, whole.y + start, thickness, cells)
        return Rect(whole.x + start, whole.y, cells, thickness)

    def thick_at(start: int, least: int) -> Rect | None:
        """Within a stretch, along and across: where the pattern is thicker than that."""
        cells = universe.window(stretch(start, reach)) != 0
        cells = cells.T if is_upright else cells
        spans = thickness - cells.argmax(axis=0) - cells[::-1].argmax(axis=0)
        return extent(cells & (spans > least))

    tapes = [thick_at(int(at), 0) for at in np.linspace(0, length, 8)[1:-1]]
    if not all(tapes):
        return None
    least = 2 * max(tape.height for tape in tapes if tape)
    start, end = thick_at(0, least), thick_at(length - reach, least)
    if not (larger := max(filter(None, (start, end)), key=lambda rect: prod(rect.size), default=None)):
        return None
    cells = larger.right if larger is start else reach - larger.x
    cells = max(cells + cells // policy.TAPE_SHARE, thickness)
    return stretch(0 if larger is start else length - cells, cells)
