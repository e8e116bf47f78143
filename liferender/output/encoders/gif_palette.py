"""A GIF's palette, which grows as inks come. A picture whose inks came too late gets one of its own."""

from collections.abc import Sequence

import numpy as np

from liferender.color import Color
from liferender.geometry import Array
from liferender.paint.inks import Inks, mapped, present

GIF_COLORS = 256
_FAINTEST = 32  # A GIF pixel is opaque or clear; any fainter alpha is clear.
_MOST_FLAT = 190  # of the colours, where there are too many; the rest soften edges
_WEIGHTS = 3, 5, 2  # of red, green and blue, in the distance between two colours
_NEAR = sum(_WEIGHTS) * 8**2  # The eye misses such an error in the pixels of an edge.
_FAR = 2**30
_BATCH = 1024  # colours that are compared with the palette at once


class GifPalette:
    """Index 0 is transparent, which also stands for "unchanged"."""

    def __init__(self, inks: Inks, backdrop: Color) -> None:
        self._inks, self._backdrop = inks, backdrop
        self.colors: Array = np.zeros((1, 3), np.int32)
        self._indices: Array = np.zeros(1, np.uint8)  # for each ink
        self._errors: Array = np.zeros(1, np.int64)
        self._opaque: Array = np.zeros((0, 3), np.int32)  # each ink's colour over the backdrop
        self._is_direct = True  # Each ink's number is its index.

    def indexed(self, patch: Array) -> tuple["GifPalette", Array]:
        """A palette for those inks, and their indices in it. It is this one, unless they came too late."""
        self.grow()
        if self._is_direct:
            return self, patch.astype(np.uint8, copy=False)
        if self.is_exact or self._serves(used := present(patch).tolist()):
            return self, mapped(patch, self._indices)
        own = GifPalette(self._inks, self._backdrop)
        own._opaque = self._opaque
        own._add([ink for ink in used if ink])
        return own, mapped(patch, own._indices)

    def grow(self) -> None:
        if len(self._indices) < len(self._inks.colors):
            self._add(range(len(self._indices), len(self._inks.colors)))

    @property
    def is_exact(self) -> bool:
        return not self._errors.any()

    @property
    def table(self) -> bytes:
        return self.colors.astype(np.uint8).tobytes()

    def _serves(self, inks: list[int]) -> bool:
        """Inks are rounded only if no palette could hold them all; and then, those of edges first."""
        errors, is_flat = self._errors[inks], [ink in self._inks.flat for ink in inks]
        if len(inks) <= GIF_COLORS:
            return not errors.any()
        return errors.max() <= _NEAR and (sum(is_flat) > _MOST_FLAT or not errors[is_flat].any())

    def _add(self, inks: Sequence[int]) -> None:
        spare = (0, len(self._inks.colors) - len(self._indices))
        self._indices, self._errors = np.pad(self._indices, spare), np.pad(self._errors, spare)
        shown = [ink for ink in inks if self._inks.colors[ink].alpha >= _FAINTEST]
        new = [
            (c if c.alpha == 255 else c.over(self._backdrop))[:3]
            for c in self._inks.colors[len(self._opaque) :]
        ]
        self._opaque = np.vstack([self._opaque, np.array(new, np.int32).reshape(-1, 3)])
        colors = self._opaque[shown]
        if len(self.colors) + len(shown) <= GIF_COLORS:
            self._indices[shown] = np.arange(len(shown)) + len(self.colors)
            self.colors = np.vstack([self.colors, colors])
        else:
            is_flat = np.array([ink in self._inks.flat for ink in shown])
            self._indices[shown], self._errors[shown] = self._filled(colors, is_flat)
        self._is_direct = np.array_equal(self._indices, np.arange(len(self._indices)))

    def _filled(self, colors: Array, is_flat: Array) -> tuple[Array, Array]:
        """Adds the worst served colour again and again, flat ones first. Gives each its index and error."""
        points, picks = colors.astype(float), []
        weighted, errors = points * _WEIGHTS, _nearest(points, self.colors[1:])[1]
        norms, are_flat_few = (points * weighted).sum(axis=1), is_flat.sum() <= _MOST_FLAT
        for index in range(len(self.colors), GIF_COLORS):
            pick = (errors * is_flat).argmax()
            if not (errors[pick] and is_flat[pick] and (index <= _MOST_FLAT or are_flat_few)):
                pick = errors.argmax()
            if not errors[pick]:
                break
            picks.append(pick)
            np.minimum(errors, norms + norms[pick] - 2 * weighted.dot(points[pick]), out=errors)
        self.colors = np.vstack([self.colors, colors[picks]])
        indices, errors = _nearest(points, self.colors[1:])
        return indices + 1, errors


def _nearest(colors: Array, palette: Array) -> tuple[Array, Array]:
    """For each colour, the first of the nearest in the palette, and how far that is."""
    indices, errors = np.zeros(len(colors), np.int64), np.full(len(colors), float(_FAR))
    weighted = palette * np.array(_WEIGHTS, float)
    for first in range(0, len(colors) if len(palette) else 0, _BATCH):
        some = slice(first, first + _BATCH)
        distances = (palette * weighted).sum(axis=1) - 2 * colors[some] @ weighted.T
        indices[some] = distances.argmin(axis=1)
        errors[some] = distances[np.arange(len(distances)), indices[some]]
        errors[some] += (colors[some] ** 2 * _WEIGHTS).sum(axis=1)
    return indices, errors
