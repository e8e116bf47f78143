"""The line of one series, with no more points than can be seen. Measures are in pixels."""

from itertools import pairwise

import numpy as np

from liferender.color import Color
from liferender.geometry import Array, Outline
from liferender.paint.outlines import circle
from liferender.paint.picture import Path

_PIECE = 48  # points; a painter draws a finished piece only once, however many frames have it
_DOT = 1.9  # the radius of the dot at the growing end, in widths of the line


class Curve:
    """`xs` never decrease. The line has a gap where a y is NaN."""

    def __init__(self, xs: Array, ys: Array, color: Color, stroke: float) -> None:
        self._xs, self._ys, self.color, self.stroke = xs, ys, color, stroke
        self._kept = _visible(xs, ys)
        starts = range(0, len(self._kept), _PIECE)
        self._pieces = [self._path(self._kept[start : start + _PIECE + 1]) for start in starts]

    def whole(self) -> list[Path]:
        return [self._path(self._kept)] if len(self._kept) > 1 else self.up_to(0)

    def up_to(self, index: int) -> list[Path]:
        """As far as that point, which gets a dot."""
        before = int(np.searchsorted(self._kept, index))
        finished = max(0, before - 1) // _PIECE
        paths = [
            *self._pieces[:finished],
            self._path(np.append(self._kept[finished * _PIECE : before], index)),
        ]
        if not np.isnan(y := float(self._ys[index])):
            paths.append(Path(circle(float(self._xs[index]), y, _DOT * self.stroke), self.color))
        return paths

    def _path(self, indices: Array) -> Path:
        return Path(_broken_line(self._xs[indices], self._ys[indices]), self.color, self.stroke)


def _broken_line(xs: Array, ys: Array) -> Outline:
    """A point between two gaps is a line of no length, which its round caps make a dot."""
    is_gap = np.pad(np.isnan(ys), 1, constant_values=True).tolist()
    steps = []
    for index, point in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
        before, here, after = is_gap[index : index + 3]
        steps += [(step, point) for step in ("" if here else "L" if not before else "ML" if after else "M")]
    return tuple(steps)


def _visible(xs: Array, ys: Array) -> Array:
    """The indices of the ends, and of the highest and the lowest point in each column of pixels."""
    edges = np.flatnonzero(np.diff(np.floor(xs), prepend=-np.inf, append=np.inf)).tolist()
    kept = {0, len(xs) - 1}
    for first, end in pairwise(edges):
        column = ys[first:end]
        extremes = (0,) if np.isnan(column).all() else (np.nanargmin(column), np.nanargmax(column))
        kept.update(first + int(index) for index in extremes)
    return np.array(sorted(kept))
