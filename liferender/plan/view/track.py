"""A steady camera that keeps a changing subject whole and large.

The camera knows the future. Its path is the subject's own, averaged over some seconds; it then
stands back as far as any nearby moment needs, and that is averaged too. An average of such maxima is
never less than what the moment itself needs, so nothing is ever cut off.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from liferender.geometry import Array
from liferender.lattice import Region
from liferender.plan.view import Pose, Screen

_PAN_SECONDS = 1.5  # before and after a moment
_ZOOM_SECONDS = 0.8
_LULL_SECONDS = 2.5  # The camera does not close in for less than twice this.


def tracking(subjects: Sequence[Region], screen: Screen, fps: float) -> list[Pose]:
    """A pose for each frame's subject."""
    x, y = subjects[0].centre
    edges = np.array([(s.x - x, s.y - y, s.right - x, s.bottom - y) for s in subjects], float)
    low, high = edges[:, :2], edges[:, 2:]
    pan, zoom, lull = (
        min(max(1, round(seconds * fps)), len(subjects) - 1)
        for seconds in (_PAN_SECONDS, _ZOOM_SECONDS, _LULL_SECONDS)
    )
    centres = np.column_stack([_path(low[:, axis], high[:, axis], pan, lull) for axis in (0, 1)])
    reach = np.maximum(high - centres, centres - low)
    distances = np.log(
        (2 * reach * (1 / screen.width, screen.lattice.row_height / screen.height)).max(axis=1)
    )
    distances = _averaged(np.pad(_most(_without_lulls(distances, lull), zoom), zoom, "edge"), zoom)
    return [
        Pose(x + Fraction(dx), y + Fraction(dy), cell)
        for (dx, dy), cell in zip(centres.tolist(), np.exp(-distances).tolist(), strict=True)
    ]


def _path(low: Array, high: Array, reach: int, lull: int) -> Array:
    """The middle between two edges, smoothed so that steady travel stays as it is."""
    middles = (_without_lulls(high, lull) - _without_lulls(-low, lull)) / 2
    return _averaged(_continued(middles, reach), reach)


def _continued(values: Array, reach: int) -> Array:
    """With more values at each end, along the line that fits that end best."""
    if not reach:
        return values
    before, after = (
        np.polyval(np.polyfit(np.arange(len(end)), end, 1), np.arange(-reach, 0))
        for end in (values[: reach + 1], values[::-1][: reach + 1])
    )
    return np.concatenate([before, values, after[::-1]])


def _without_lulls(values: Array, reach: int) -> Array:
    """With short dips filled in. A steady rise or fall is left alone."""
    peaks = _most(np.pad(values, reach, "edge"), reach)
    return -_most(-peaks, reach)[reach : reach + len(values)]


def _most(values: Array, reach: int) -> Array:
    return np.asarray(sliding_window_view(np.pad(values, reach, "edge"), 2 * reach + 1).max(axis=1))


def _averaged(padded: Array, reach: int) -> Array:
    weights = np.hanning(2 * reach + 3)[1:-1]
    return np.convolve(padded, weights / weights.sum(), "valid")
