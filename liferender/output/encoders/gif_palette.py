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


class GifPalette:
    """Index 0 is transparent, which also stands for "unchanged"."""

    def __init__(self, inks: Inks, backdrop: Color) -> None:
        self._inks, self._backdrop = inks, backdrop
        self.colors: Array = np.zeros((1, 3), np.int32)
        self._indices: Array = np.zeros(1, np.uint8)  # for each ink
        self._errors: Array = np.zeros(1, np.int64)
        self._is_direct = True  # Each ink's number is its index.

    def indexed(self, patch: Array) -> tuple["GifPalette", Array]:
        """A palette for those inks, and their indices in it. It is this one, unless they came too late."""
        self.grow()
        if self._is_direct:
            return self, patch.astype(np.uint8, copy=False)
        if self.is_exact or self._serves(used := present(patch).tolist()):
            return self, mapped(patch, self._indices)
        own = GifPalette(self._inks, self._backdrop)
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
        colors = np.array([self._opaque(ink) for ink in shown], np.int32).reshape(-1, 3)
        if len(self.colors) + len(shown) <= GIF_COLORS:
            self._indices[shown] = np.arange(len(shown)) + len(self.colors)
            self.colors = np.vstack([self.colors, colors])
        else:
            is_flat = np.array([ink in self._inks.flat for ink in shown])
            self._indices[shown], self._errors[shown] = self._filled(colors, is_flat)
        self._is_direct = np.array_equal(self._indices, np.arange(len(self._indices)))

    def _opaque(self, ink: int) -> tuple[int, int, int]:
        color = self._inks.colors[ink]
        return (color if color.alpha == 255 else color.over(self._backdrop))[:3]

    def _filled(self, colors: Array, is_flat: Array) -> tuple[Array, Array]:
        """Adds the worst served colour again and again, flat ones first. Gives each its index and error."""
        indices, errors = np.zeros(len(colors), np.uint8), np.full(len(colors), _FAR)
        for index in range(1, GIF_COLORS):
            if index == len(self.colors):
                if not errors.any():
                    break
                urgent = errors * is_flat * (index <= _MOST_FLAT or is_flat.sum() <= _MOST_FLAT)
                self.colors = np.vstack([self.colors, colors[(urgent if urgent.any() else errors).argmax()]])
            distances = (colors - self.colors[index]) ** 2 @ _WEIGHTS
            indices[distances < errors] = index
            errors = np.minimum(errors, distances)
        return indices, errors
