"""The line of one series, with no more points than can be seen. Measures are in pixels."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import isnan

import numpy as np

from liferender.color import Color
from liferender.geometry import Array, Position, circle, dashes, polyline
from liferender.paint.picture import Path

_PIECE = 48  # points; a painter draws a finished piece only once, however many frames have it
_DOT = 1.9  # the radius of the dot at the growing end, in widths of the line
Dash = tuple[float, float] | None  # from one to the next, in widths of the line; and its share of that


class Curve:
    """`xs` never decrease. The line has a gap where a y is NaN, and starts at the first x that is not."""

    def __init__(
        self, generations: Array, xs: Array, ys: Array, color: Color, stroke: float, dash: Dash
    ) -> None:
        placed = ~np.isnan(xs)
        self._generations, self._xs, self._ys = generations[placed], xs[placed], ys[placed]
        self.color, self.stroke, self._dash = color, stroke, dash
        self._kept = _visible(self._xs, self._ys) if placed.any() else np.zeros(0, int)
        starts = range(0, len(self._kept), _PIECE)
        self._pieces = [self._path(self._kept[start : start + _PIECE + 1]) for start in starts]
        # Where generations are skipped, dots show which were counted.
        has_gaps = len(xs) == 1 or generations[-1] - generations[0] >= len(generations)
        self._is_dotted = has_gaps and bool((np.diff(self._xs) >= 3 * _DOT * stroke).all())

    def whole(self) -> list[Path]:
        return [self._path(self._kept), *self._dots(range(len(self._xs)) if self._is_dotted else [])]

    def up_to(self, generation: int) -> list[Path]:
        """The last point that it reaches gets a dot."""
        if (index := bisect_right(self._generations, generation) - 1) < 0:
            return []
        before = int(np.searchsorted(self._kept, index))
        finished = max(0, before - 1) // _PIECE
        last = self._path(np.append(self._kept[finished * _PIECE : before], index))
        return [*self._pieces[:finished], last, *self._dots(range(index + 1) if self._is_dotted else [index])]

    def _dots(self, indices: Sequence[int]) -> list[Path]:
        points = ((float(self._xs[index]), float(self._ys[index])) for index in indices)
        return [Path(circle(x, y, _DOT * self.stroke), self.color) for x, y in points if not np.isnan(y)]

    def _path(self, indices: Array) -> Path:
        points = zip(self._xs[indices].tolist(), self._ys[indices].tolist(), strict=True)
        runs = [list(run) for is_gap, run in groupby(points, lambda point: isnan(point[1])) if not is_gap]
        return stroke_through(runs, self.color, self.stroke, self._dash)


def stroke_through(runs: Sequence[list[Position]], color: Color, stroke: float, dash: Dash) -> Path:
    """A run of one point is a line of no length, which its round caps make a dot."""
    if dash:
        runs = [each for run in runs for each in dashes(run, dash[0] * stroke, dash[1])]
    return Path(tuple(step for run in runs for step in polyline(run if run[1:] else run * 2)), color, stroke)


def _visible(xs: Array, ys: Array) -> Array:
    """The indices of the ends, and of the highest and the lowest point in each column of pixels."""
    edges = np.flatnonzero(np.diff(np.floor(xs), prepend=-np.inf, append=np.inf)).tolist()
    kept = {0, len(xs) - 1}
    for first, end in pairwise(edges):
        column = ys[first:end]
        extremes = (0,) if np.isnan(column).all() else (np.nanargmin(column), np.nanargmax(column))
        kept.update(first + int(index) for index in extremes)
    return np.array(sorted(kept))
