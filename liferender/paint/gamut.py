"""Colours as bytes that can be averaged, and averages as inks."""

from collections.abc import Sequence

import numpy as np

from liferender.color import CLEAR, Color
from liferender.geometry import Array
from liferender.paint.inks import Inks, mapped

_RAMP_STEPS = 63  # smooth to the eye, and leaves a GIF room for text
_OFF_LINE = 1.5  # as far as rounding takes a mixture from the line between its colours


class LineGamut:
    """Colours that lie on one line take one byte, which is four times as quick."""

    def __init__(self, palette: Sequence[Color], end: Color, inks: Inks) -> None:
        self._start, last = _premultiplied([palette[0], end])
        self._span = last - self._start
        steps = [inks.number(palette[0].mixed(end, n / _RAMP_STEPS), False) for n in range(_RAMP_STEPS + 1)]
        table = np.array(steps)[np.rint(np.arange(256) * _RAMP_STEPS / 255).astype(int)]
        table[self.values(palette[::-1])[:, 0]] = [inks.number(color) for color in palette[::-1]]
        self._table = table.astype(inks.dtype)

    def values(self, colors: Sequence[Color]) -> Array:
        shares = (_premultiplied(colors) - self._start) @ self._span / max(self._span @ self._span, 1)
        return np.rint(shares.clip(0, 1) * 255).astype(np.uint8)[:, None]

    def inks(self, pixels: Array) -> Array:
        return mapped(pixels[..., 0], self._table)


class CubeGamut:
    """Any colours, rounded to six bits a channel. Those of the palette stand for their neighbours."""

    def __init__(self, palette: Sequence[Color], inks: Inks) -> None:
        self._inks = inks
        self._table = np.zeros(2**24, np.uint32)  # One more than the ink. Untouched pages take no memory.
        self._table[_codes(self.values(palette[::-1]))] = [inks.number(color) + 1 for color in palette[::-1]]

    def values(self, colors: Sequence[Color]) -> Array:
        return np.rint(_premultiplied(colors)).astype(np.uint8)

    def inks(self, pixels: Array) -> Array:
        result, rows = np.empty(pixels.shape[:2], np.uint32), max(1, 2**16 // max(1, pixels.shape[1]))
        for top in range(0, len(pixels), rows):
            codes = _codes(pixels[top : top + rows])
            found = self._table.take(codes)
            if not found.all():
                for code in np.unique(codes[found == 0]).tolist():
                    self._table[code] = self._inks.number(_color(code), False) + 1
                found = self._table.take(codes)
            np.subtract(found, 1, out=result[top : top + rows])
        return result.astype(self._inks.dtype)


Gamut = LineGamut | CubeGamut


def gamut_for(palette: Sequence[Color], inks: Inks) -> Gamut:
    offsets = _premultiplied(palette) - _premultiplied(palette[:1])
    farthest = int((offsets**2).sum(axis=1).argmax())
    span = offsets[farthest]
    nearest = (offsets @ span / max(span @ span, 1)).clip(0, 1)[:, None] * span
    is_line = np.abs(offsets - nearest).max() <= _OFF_LINE
    return LineGamut(palette, palette[farthest], inks) if is_line else CubeGamut(palette, inks)


def _premultiplied(colors: Sequence[Color]) -> Array:
    values = np.array(colors, float).reshape(-1, 4)
    values[:, :3] *= values[:, 3:] / 255
    return values


def _codes(values: Array) -> Array:
    words = np.ascontiguousarray(values).view("<u4")[..., 0]
    pairs = (words >> 2 & 0x003F003F) | (words >> 4 & 0x0FC00FC0)
    return np.asarray((pairs & 0xFFF) | (pairs >> 4 & 0xFFF000))


def _color(code: int) -> Color:
    red, green, blue, alpha = (round((code >> shift & 63) * 255 / 63) for shift in (0, 6, 12, 18))
    if not alpha:
        return CLEAR
    red, green, blue = (min(255, round(channel * 255 / alpha)) for channel in (red, green, blue))
    return Color(red, green, blue, alpha)
