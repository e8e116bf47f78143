"""Numbers for colours. Pictures are painted in these, so every writer gets an exact palette."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from liferender.color import CLEAR, Color
from liferender.geometry import Array, Rect

LEVELS = 15  # steps of antialiasing: smooth to the eye, and few enough for a GIF
_MOST_EXACT_MIXES = 1024
_FADE_STEP = 4  # of 255
_MOST_TABLES = 64
_BAND = 2**16
_LARGEST_TABLE = 2**20


class Inks:
    """Number 0 is always the clear colour. Colours are only ever added."""

    def __init__(self) -> None:
        self.colors = [CLEAR]
        self.flat: dict[int, None] = {}  # those that fill areas, rather than soften edges, in order of use
        self._numbers = {CLEAR: 0}
        self._blends = lru_cache(_MOST_TABLES)(_unknown_blends)

    @property
    def dtype(self) -> np.dtype[np.unsignedinteger]:
        return np.min_scalar_type(len(self.colors) - 1)

    def number(self, color: Color, is_flat: bool = True) -> int:
        number = self._numbers.setdefault(color, len(self.colors))
        if number == len(self.colors):
            self.colors.append(color)
        if is_flat:
            self.flat[number] = None
        return number

    def blend(self, under: Array, color: Color, levels: Array, cuts_out: bool = False) -> Array:
        """The inks that result from laying `color` over others, as thickly as `levels` says.

        With `cuts_out`, the colour replaces what is under it.
        """
        codes = under.astype(np.intp) * (LEVELS + 1) + levels
        table = self._blends(color, cuts_out, 2 ** len(self.colors).bit_length())
        inks = table.take(codes)
        if inks.min(initial=0) < 0:
            for code in np.flatnonzero(np.bincount(codes[inks < 0])).tolist():
                ink, level = divmod(code, LEVELS + 1)
                below, share = self.colors[ink], level / LEVELS
                blended = below.mixed(color, share) if cuts_out else color.over(below, share)
                table[code] = self.number(blended, level == LEVELS) if level else ink
            inks = table.take(codes)
        return inks.astype(self.dtype)

    def faded(self, under: Array, over: Array, opacity: float) -> Array:
        """The inks that result from laying each of `over` on its ink of `under`, with that opacity."""
        count = len(self.colors)
        codes = under.astype(np.min_scalar_type(count**2)) * count + over
        pairs = np.unique(codes)
        below, above = (
            np.array([self.colors[n] for n in each.tolist()], float) for each in divmod(pairs, count)
        )
        weight = above[:, 3:] * opacity
        alpha = weight + below[:, 3:] * (1 - weight / 255)
        mixed = below[:, :3] + (above - below)[:, :3] * weight / np.maximum(alpha, 1e-9)
        # Every step of a fade makes new colours. If they are many they are rounded, so that they come again.
        step = 1 if len(pairs) <= _MOST_EXACT_MIXES else _FADE_STEP
        ends = np.sort([below[:, :3], above[:, :3]], axis=0)
        coarse = (np.rint(mixed / step) * step).clip(*ends)
        colors, places = np.unique(
            np.hstack([coarse, np.rint(alpha)]).astype(int), axis=0, return_inverse=True
        )
        numbers = [self.number(Color(*color) if color[3] else CLEAR, False) for color in colors.tolist()]
        return np.array(numbers, self.dtype)[places.ravel()].take(np.searchsorted(pairs, codes))


def _unknown_blends(color: Color, cuts_out: bool, inks: int) -> Array:
    """A table for what the colour makes of each ink at each level, with -1 where that has not come up."""
    return np.full(inks * (LEVELS + 1), -1, np.int32)


class Raster(NamedTuple):
    pixels: Array  # ink numbers
    inks: Inks
    changed: Rect | None = None  # outside it, the picture painted before is known to be the same
    changed_overlays: Sequence[Rect] = ()  # if that is known: where text and marks have come or gone

    def table(self) -> Array:
        """Red, green, blue and alpha for each ink."""
        return np.array(self.inks.colors, np.uint8)


def present(pixels: Array) -> Array:
    """The distinct values, in order."""
    if pixels.dtype == np.uint8:
        return np.flatnonzero(Image.fromarray(pixels).histogram())
    length, rows = int(pixels.max()) + 1, max(1, _BAND // pixels.shape[1])
    bands = (pixels[top : top + rows].ravel() for top in range(0, len(pixels), rows))
    return np.flatnonzero(sum(np.bincount(band, minlength=length) for band in bands))


def mapped(pixels: Array, table: Array) -> Array:
    """`table[pixels]`, without the eight bytes a pixel that numpy would make of the indices."""
    if pixels.dtype == table.dtype == np.uint8 and table.ndim == 1 and pixels.size > _BAND:
        return np.asarray(Image.fromarray(pixels).point(list(table[:256].tobytes().ljust(256))))
    result = np.empty(pixels.shape + table.shape[1:], table.dtype)
    rows = max(1, _BAND // pixels.shape[1])
    for top in range(0, len(pixels), rows):
        table.take(pixels[top : top + rows], axis=0, out=result[top : top + rows], mode="clip")
    return result


def translated(codes: Array, translate: Callable[[int], int]) -> Array:
    """With each code replaced by a number, which is asked for once however often the code occurs."""
    if codes.max(initial=0) < _LARGEST_TABLE:
        places = found = np.flatnonzero(np.bincount(codes.ravel()))
    else:
        found, codes = np.unique(codes, return_inverse=True)
        places = np.arange(len(found))
    numbers = list(map(translate, found.tolist()))
    table = np.zeros(places.max(initial=0) + 1, np.min_scalar_type(max(numbers, default=0)))
    table[places] = numbers
    return table.take(codes)
