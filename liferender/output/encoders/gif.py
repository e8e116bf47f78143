"""Streams a GIF: one palette, and for each picture only the pixels that changed.

The palette grows as inks come, and so is written last.
"""

import struct
from collections import deque
from functools import partial
from itertools import pairwise
from math import prod
from pathlib import Path

import numpy as np

from liferender.geometry import Array, Rect, enclosing, extent
from liferender.output.encoders.animation import Animation, Writer, changed_rect, patch_of, split
from liferender.output.encoders.gif_compressor import Band, Compressor, GifImage, Pending
from liferender.output.encoders.gif_palette import GIF_COLORS, GifPalette
from liferender.paint.inks import Inks, Raster
from liferender.paint.picture import CellGrid, Picture

_KEEP, _CLEAR_AFTERWARDS = 1, 2  # disposal methods
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_HAS_OWN_PALETTE = 0x80
_PALETTE_AT = 13  # in the file
_LONGEST_DELAY = 65535
_MOST_WAITING, _PIXELS_WAITING = 16, 2**22
_BUFFER = 2**17  # bytes; most pictures are about a thousand


class _Repeats:
    """Knows a change of the boards that has come before, from their cells and so without comparing pixels.

    The rows of the boards depend only on their cells for as long as nothing else in those rows changes.
    """

    def __init__(self) -> None:
        self.rows = range(0)
        self._other_changes = 0
        self._cells: list[Array] = []
        self._change: list[bytes] = []  # for each board: where cells have just changed, from what and to what

    def follow(self, picture: Picture, raster: Raster) -> None:
        boards = [item for item in picture.items if isinstance(item, CellGrid)]
        around = enclosing(Rect(*map(int, board.area)) for board in boards)
        self.rows = rows = range(around.y, around.bottom) if around else range(0)
        is_covered = any(rect.y < rows.stop and rect.bottom > rows.start for rect in raster.changed_overlays)
        before, self._cells, self._change = self._cells, [board.layers[0].cells for board in boards], []
        if not raster.changed or is_covered:
            self._other_changes += 1
        elif 8 * sum(cells.size for cells in self._cells) <= raster.pixels.size:  # else it spares too little
            for old, new in zip(before, self._cells, strict=True):
                places = (old != new).ravel().nonzero()[0].astype(np.uint32)
                self._change += [each.tobytes() for each in (places, old.take(places), new.take(places))]

    def key(self, part: Rect) -> bytes:
        """For the latest change within that part of the picture. It is empty unless only cells made that."""
        if not self._change or part.y not in self.rows:
            return b""
        sizes = map(len, self._change)
        return b"".join([repr((self._other_changes, *part, *sizes)).encode(), b";", *self._change])


class GifWriter(Writer):
    format_name, longest_side, fastest_rate = "GIF", 65535, 50

    def __init__(self, path: Path, animation: Animation, inks: Inks) -> None:
        self._palette, self._is_opaque = GifPalette(inks, animation.backdrop), animation.is_opaque
        self._delays, self._canvas = iter(animation.ticks(100)), Rect(0, 0, animation.width, animation.height)
        self._shown: Array | None = None
        self._repeats = _Repeats()
        self._waiting: deque[tuple[bytes, Pending]] = deque()
        self._most_waiting = min(_MOST_WAITING, _PIXELS_WAITING // (animation.width * animation.height) + 1)
        self._file, self._compressor = path.open("wb", buffering=_BUFFER), Compressor(path.parent)
        self._file.write(b"GIF89a" + struct.pack("<HHBxx", animation.width, animation.height, 0xF7))
        self._file.write(bytes(3 * GIF_COLORS))
        self._file.write(_LOOP_FOR_EVER if animation.loops else b"")

    def take(self, picture: Picture, raster: Raster | None) -> None:
        assert raster
        disposal = _KEEP if self._is_opaque else _CLEAR_AFTERWARDS
        for delay in split(next(self._delays), _LONGEST_DELAY):
            self._repeats.follow(picture, raster)
            has_clear_index = not self._is_opaque or self._shown is not None
            control = struct.pack("<3sBHxx", b"!\xf9\x04", disposal << 2 | has_clear_index, delay)
            self._waiting.append((control, self._compressor.start(self._image(raster))))
            if len(self._waiting) > self._most_waiting:
                self._write_next()
            self._shown = raster.pixels

    def _image(self, raster: Raster) -> GifImage:
        pixels, shown = raster.pixels, self._shown
        if shown is None:
            return self._of_patch(self._canvas, pixels)
        if not self._is_opaque:
            # A pixel can turn clear only by clearing the picture before, so then all of it is drawn anew.
            inked = extent(pixels) or Rect(0, 0, 1, 1)
            return self._of_patch(inked, pixels[inked.slices_in(self._canvas)].copy())
        self._palette.grow()
        if not (rect := raster.changed) or not self._palette.is_exact:
            rect = changed_rect(raster, shown)
            return self._of_patch(rect, patch_of(pixels, shown, rect))

        def indices(part: Rect) -> Array:
            return self._palette.indexed(patch_of(pixels, shown, part))[1]

        # The rows of the boards are a band apart, which comes again even while a caption counts.
        rows = self._repeats.rows
        seams = (y for y in dict.fromkeys((rows.start, rows.stop)) if rect.y < y < rect.bottom)
        edges = pairwise((rect.y, *seams, rect.bottom))
        parts = (Rect.between(rect.x, top, rect.right, bottom) for top, bottom in edges)
        bands = [Band(prod(part.size), partial(indices, part), self._repeats.key(part)) for part in parts]
        return self._of_bands(rect, bands, self._palette)

    def _of_patch(self, rect: Rect, patch: Array) -> GifImage:
        palette, indices = self._palette.indexed(patch)
        return self._of_bands(rect, [Band(indices.size, lambda: indices)], palette)

    def _of_bands(self, rect: Rect, bands: list[Band], palette: GifPalette) -> GifImage:
        bits = max(2, (len(palette.colors) - 1).bit_length())
        flags, table = 0, b""
        if palette is not self._palette:
            flags, table = _HAS_OWN_PALETTE | bits - 1, palette.table.ljust(3 << bits, b"\0")
        return GifImage(struct.pack("<c4HB", b",", *rect, flags) + table + bytes([bits]), bands, bits)

    def _write_next(self) -> None:
        control, image = self._waiting.popleft()
        self._file.write(control + image())

    @property
    def size(self) -> int:
        return self._file.tell()

    def finish(self) -> None:
        while self._waiting:
            self._write_next()
        self._file.write(b";")
        self._file.seek(_PALETTE_AT)
        self._file.write(self._palette.table)
        self._file.flush()

    def close(self) -> None:
        self._compressor.close()
        self._file.close()
