"""A camera that dives into a vast machine, in which nothing can be seen to move from afar."""

from fractions import Fraction

import numpy as np

from liferender.geometry import Rect
from liferender.life.analysis.index import CellIndex
from liferender.life.cells import Cells
from liferender.plan import policy
from liferender.plan.keyframes import Stop
from liferender.plan.time.timeline import Track
from liferender.plan.view import Camera, lattice_of
from liferender.plan.view.zooms import KeyframeCamera


def diving(track: Track, whole: Camera, fps: Fraction) -> Camera:
    """From that view to its busiest place, unless it is close enough already."""
    first, last = (track.run.at(track.generations[end]).cells() for end in (0, -1))
    changed = _changed(first, last)
    changed = changed.select(changed.inside(whole.rect))
    if not changed.population or max(np.divide(whole.rect.size, policy.CLOSE_UP)) < policy.DWARFED:
        return whole
    close, seconds = _busiest(changed), track.frames / fps
    start, stop = (seconds * share for share in policy.DIVE)
    views = [
        Stop(time, lattice_of(track.panel).around(rect), False, None)
        for time, rect in [(Fraction(), whole.rect), (start, whole.rect), (stop, close)]
    ]
    return KeyframeCamera(close, avoids_grid=True, views=views, fps=fps, frames=track.frames)


def _changed(first: Cells, last: Cells) -> Cells:
    gone, new = first.select(~CellIndex(last).holds(first)), last.select(~CellIndex(first).holds(last))
    return Cells.joined([gone, new])


def _busiest(changed: Cells) -> Rect:
    """The close-up that is centred on the changes in the square that has the most."""
    width, height = policy.CLOSE_UP
    points = np.column_stack([changed.xs, changed.ys])
    _, squares = np.unique(points // height, axis=0, return_inverse=True)
    crowd = points[squares.ravel() == np.bincount(squares.ravel()).argmax()]
    x, y = np.median(crowd, axis=0).astype(int).tolist()
    return Rect(x - width // 2, y - height // 2, width, height)
