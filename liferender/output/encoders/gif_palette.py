"""A GIF's palette, which grows as inks come. A picture whose inks came too late gets one of its own."""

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
_BATCH = 256  # colours that are compared with the palette at once


class GifPalette:
    """Index 0 is transparent, which also stands for "unchanged"."""

    def __init__(self, inks: Inks, backdrop: Color) -> None:
        self._inks, self._backdrop = inks, backdrop
        self.colors: Array = np.zeros((1, 3), np.int32)
        self._indices: Array = np.zeros(1, np.uint8)  # for each ink
        self._errors: Array = np.zeros(1, np.int64)
        self._opaque: Array = np.zeros((0, 4), np.int32)  # each ink's colour over the backdrop, and its alpha
        self._is_direct = True  # Each ink's number is its index.

    def indexed(self, patch: Array) -> tuple["GifPalette", Array]:
        """A palette for those inks, and their indices in it. It is this one, unless they came too late."""
        self.grow()
        if self._is_direct:
            return self, patch.astype(np.uint8, copy=False)
        if self.is_exact or self._serves(used := present(patch)):
            return self, mapped(patch, self._indices)
        own = GifPalette(self._inks, self._backdrop)
        own._opaque = self._opaque
        own._add(used)
        return own, mapped(patch, own._indices)

    def grow(self) -> None:
        if len(self._indices) < len(self._inks.colors):
            new = self._inks.colors[len(self._opaque) :]
            opaque = [(*(c if c.alpha == 255 else c.over(self._backdrop))[:3], c.alpha) for c in new]
            self._opaque = np.vstack([self._opaque, np.array(opaque, np.int32)])
            self._add(np.arange(len(self._indices), len(self._opaque)))

    @property
    def is_exact(self) -> bool:
        return not self._errors.any()

    @property
    def table(self) -> bytes:
        return self.colors.astype(np.uint8).tobytes()

    def _serves(self, inks: Array) -> bool:
        """Inks are rounded only if no palette could hold them all; and then, those of edges first."""
        errors, is_flat = self._errors[inks], np.isin(inks, list(self._inks.flat))
        if len(inks) <= GIF_COLORS:
            return not errors.any()
        return errors.max() <= _NEAR and (is_flat.sum() > _MOST_FLAT or not errors[is_flat].any())

    def _add(self, inks: Array) -> None:
        spare = (0, len(self._inks.colors) - len(self._indices))
        self._indices, self._errors = np.pad(self._indices, spare), np.pad(self._errors, spare)
        shown = inks[self._opaque[inks, 3] >= _FAINTEST]
        colors = self._opaque[shown, :3]
        if len(self.colors) + len(shown) <= GIF_COLORS:
            self._indices[shown] = np.arange(len(shown)) + len(self.colors)
            self.colors = np.vstack([self.colors, colors])
        else:
            is_flat = np.isin(shown, list(self._inks.flat))
            self._indices[shown], self._errors[shown] = self._filled(colors, is_flat)
        self._is_direct = np.array_equal(self._indices, np.arange(len(self._indices)))

    def _filled(self, colors: Array, is_flat: Array) -> tuple[Array, Array]:
        """Adds the worst served colour again and again, flat ones first. Gives each its index and error."""
        rows, columns = _factors(colors)
        room_for_flat = _MOST_FLAT + 1 if is_flat.sum() > _MOST_FLAT else GIF_COLORS
        for is_wanted, room in ((is_flat, room_for_flat), (True, GIF_COLORS)):
            errors, picks = _nearest(colors, self.colors[1:])[1] * is_wanted, list[np.intp]()
            while len(self.colors) + len(picks) < room and errors[pick := errors.argmax()]:
                picks.append(pick)
                np.minimum(errors, rows[pick].dot(columns), out=errors)
            self.colors = np.vstack([self.colors, colors[picks]])
        indices, errors = _nearest(colors, self.colors[1:])
        return indices + 1, errors


def _factors(colors: Array) -> tuple[Array, Array]:
    """A row and a column for each colour, whose products are their distances. float32 holds those exactly."""
    weighted = colors * _WEIGHTS
    norms, ones = (colors * weighted).sum(axis=1), np.ones(len(colors))
    rows, columns = np.column_stack([colors, ones, norms]), np.vstack([-2 * weighted.T, norms, ones])
    return rows.astype(np.float32), columns.astype(np.float32, order="C")


def _nearest(colors: Array, palette: Array) -> tuple[Array, Array]:
    """For each colour, the first of the nearest in the palette, and how far that is."""
    indices, errors = np.zeros(len(colors), np.int64), np.full(len(colors), _FAR, np.float32)
    rows, columns = _factors(colors)[0], _factors(palette)[1]
    for first in range(0, len(colors) if len(palette) else 0, _BATCH):
        some = slice(first, first + _BATCH)
        distances = rows[some] @ columns
        indices[some] = distances.argmin(axis=1)
        errors[some] = distances[np.arange(len(distances)), indices[some]]
    return indices, errors
