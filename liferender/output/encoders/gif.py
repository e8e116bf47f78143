"""Streams a GIF: one palette, and for each picture only the pixels that changed.

If the inks are not all known at the start, the palette is written last. Each ink's number is its index.
"""

import struct
from collections import deque
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from liferender.geometry import Array, Rect, enclosing
from liferender.output.encoders.animation import SMALL_PICTURE, Animation, Writer, changes, patch_of, split
from liferender.output.encoders.gif_compressor import Band, Compressor, GifImage, Pending
from liferender.output.encoders.gif_palette import GIF_COLORS, gif_palette, opaque_colors, own_palette
from liferender.paint.inks import Inks, Raster, mapped
from liferender.paint.picture import CellGrid, Picture

_KEEP, _CLEAR_AFTERWARDS = 1, 2  # disposal methods
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_HAS_OWN_PALETTE = 0x80
_PALETTE_AT = 13  # in the file
_LONGEST_DELAY = 65535
_MOST_WAITING = 4
_BUFFER = 2**17  # bytes; most pictures are about a thousand


def _bits(colors: int) -> int:
    return max(2, (colors - 1).bit_length())


def _whole(indices: Array) -> Band:
    return Band(indices.size, lambda: indices.astype(np.uint8, copy=False))


def _indices(pixels: Array, before: Array, rect: Rect) -> Array:
    return patch_of(pixels, before, rect).astype(np.uint8, copy=False)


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
        before, self._cells, self._change = self._cells, [board.cells for board in boards], []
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
    format_name, longest_side, fastest_rate, needs_all_inks = "GIF", 65535, 50, True

    def __init__(self, path: Path, animation: Animation, inks: Inks) -> None:
        self._palette = gif_palette(inks, animation.backdrop)
        self._is_direct = np.array_equal(self._palette.indices, np.arange(len(inks.colors)))
        self._inks, self._backdrop = inks, animation.backdrop
        bits = _bits(len(self._palette.colors) if inks.are_all_known else GIF_COLORS)
        self._delays, self._canvas = iter(animation.ticks(100)), Rect(0, 0, animation.width, animation.height)
        self._shown: Array | None = None
        self._repeats = _Repeats()
        self._waiting: deque[tuple[bytes, Pending]] = deque()
        self._file, self._compressor = path.open("wb", buffering=_BUFFER), Compressor(path.parent)
        self._file.write(
            b"GIF89a" + struct.pack("<HHBxx", animation.width, animation.height, 0xF0 | bits - 1)
        )
        self._file.write(self._palette.colors.tobytes().ljust(3 << bits, b"\0"))
        self._file.write(_LOOP_FOR_EVER if animation.loops else b"")

    def take(self, picture: Picture, raster: Raster | None) -> None:
        assert raster
        pixels = raster.pixels if self._is_direct else mapped(raster.pixels, self._palette.indices)
        disposal = _CLEAR_AFTERWARDS if self._palette.has_clear_pixels else _KEEP
        for delay in split(next(self._delays), _LONGEST_DELAY):
            self._repeats.follow(picture, raster)
            has_clear_index = self._palette.has_clear_pixels or self._shown is not None
            control = struct.pack("<3sBHxx", b"!\xf9\x04", disposal << 2 | has_clear_index, delay)
            self._waiting.append((control, self._compressor.start(self._image(pixels, raster))))
            if len(self._waiting) > (_MOST_WAITING if pixels.size <= SMALL_PICTURE else 1):
                self._write_next()
            self._shown = pixels

    def _image(self, pixels: Array, raster: Raster) -> GifImage:
        if self._shown is None:
            return self._of_patch(self._canvas, pixels)
        if self._palette.has_clear_pixels:
            # A pixel can turn clear only by clearing the picture before, so then all of it is drawn anew.
            return self._of_patch(*changes(pixels, np.zeros_like(pixels), None))
        if not (rect := raster.changed) or self._color_count > GIF_COLORS:
            return self._of_patch(*changes(pixels, self._shown, rect))
        # The rows of the boards are a band apart, which comes again even while a caption counts.
        rows, bands = self._repeats.rows, []
        seams = (y for y in dict.fromkeys((rows.start, rows.stop)) if rect.y < y < rect.bottom)
        for top, bottom in pairwise((rect.y, *seams, rect.bottom)):
            part = Rect.between(rect.x, top, rect.right, bottom)
            indices = partial(_indices, pixels, self._shown, part)
            bands.append(Band(part.width * part.height, indices, self._repeats.key(part)))
        return self._of_bands(rect, bands)

    @property
    def _color_count(self) -> int:
        return len(self._palette.colors if self._inks.are_all_known else self._inks.colors)

    def _of_bands(self, rect: Rect, bands: list[Band]) -> GifImage:
        bits = _bits(min(self._color_count, GIF_COLORS))
        return GifImage(struct.pack("<c4HxB", b",", *rect, bits), bands, bits)

    def _of_patch(self, rect: Rect, patch: Array) -> GifImage:
        if self._color_count <= GIF_COLORS or patch.max() < GIF_COLORS:
            return self._of_bands(rect, [_whole(patch)])
        colors, indices = own_palette(patch, self._inks, self._backdrop)
        bits = _bits(len(colors))
        descriptor = struct.pack("<c4HB", b",", *rect, _HAS_OWN_PALETTE | bits - 1)
        header = descriptor + colors.tobytes().ljust(3 << bits, b"\0") + bytes([bits])
        return GifImage(header, [_whole(indices)], bits)

    def _write_next(self) -> None:
        control, image = self._waiting.popleft()
        self._file.write(control + image())

    def finish(self) -> None:
        while self._waiting:
            self._write_next()
        self._file.write(b";")
        if not self._inks.are_all_known:
            self._file.seek(_PALETTE_AT)
            self._file.write(
                opaque_colors(self._inks, self._backdrop)[:GIF_COLORS].astype(np.uint8).tobytes()
            )
        self._file.flush()

    def close(self) -> None:
        self._compressor.close()
        self._file.close()
