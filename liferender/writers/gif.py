"""Streams a GIF: one palette, and for each picture only the pixels that changed."""

import struct
from pathlib import Path

import numpy as np
from PIL import Image

from liferender.geometry import Array, Rect
from liferender.paint.inks import Inks, Raster, mapped
from liferender.writers.animation import AnimationWriter, Clip, extent, split
from liferender.writers.gif_palette import gif_palette

_KEEP, _CLEAR_AFTERWARDS = 1, 2  # disposal methods
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_LONGEST_DELAY = 65535


class GifWriter(AnimationWriter):
    format_name, longest_side, fastest_rate, needs_all_inks = "GIF", 65535, 50, True

    def __init__(self, path: Path, clip: Clip, inks: Inks) -> None:
        self._palette = gif_palette(inks, clip.backdrop)
        self._is_direct = np.array_equal(self._palette.indices, np.arange(len(inks.colors)))
        self._bits = max(2, (len(self._palette.colors) - 1).bit_length())
        self._delays, self._canvas = iter(clip.ticks(100)), Rect(0, 0, clip.width, clip.height)
        self._shown: Array | None = None
        self._file = path.open("wb")
        self._file.write(b"GIF89a" + struct.pack("<HHBxx", clip.width, clip.height, 0xF0 | self._bits - 1))
        self._file.write(self._palette.colors.tobytes().ljust(3 << self._bits, b"\0"))
        self._file.write(_LOOP_FOR_EVER if clip.loops else b"")

    def add(self, raster: Raster) -> None:
        pixels = raster.pixels if self._is_direct else mapped(raster.pixels, self._palette.indices)
        for delay in split(next(self._delays), _LONGEST_DELAY):
            rect, patch = self._patch(pixels)
            disposal = _CLEAR_AFTERWARDS if self._palette.has_clear_pixels else _KEEP
            has_clear_index = self._palette.has_clear_pixels or self._shown is not None
            self._file.write(struct.pack("<3sBHxx", b"!\xf9\x04", disposal << 2 | has_clear_index, delay))
            self._file.write(struct.pack("<c4HxB", b",", *rect, self._bits))
            # Pillow's own GIF writer always takes 8 bits a pixel; fewer compress better.
            self._file.write(Image.fromarray(patch).tobytes("gif", "L", self._bits, 0) + b"\0")
            self._shown = pixels

    def _patch(self, pixels: Array) -> tuple[Rect, Array]:
        if self._shown is None:
            return self._canvas, pixels
        # A pixel can turn clear only by clearing the picture before, so then all of it is drawn anew.
        needed = pixels != (0 if self._palette.has_clear_pixels else self._shown)
        rect = extent(needed)
        part = rect.slices_in(self._canvas)
        return rect, pixels[part] * needed[part].view(np.uint8)

    def finish(self) -> None:
        self._file.write(b";")
        self._file.flush()

    def close(self) -> None:
        self._file.close()
