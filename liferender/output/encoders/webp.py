"""Streams a lossless WebP. Pillow packs each changed part; its animation writer would hold them all."""

import hashlib
import io
import struct
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from liferender.geometry import Array, Rect
from liferender.output.encoders.animation import Animation, Writer, changed_rect, split
from liferender.paint.inks import Inks, Raster, mapped
from liferender.paint.picture import Picture

_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_FLAGS_AT = 20  # in the file
_ALPHA_IS_USED = 12, 0x10  # the byte and the bit, in a VP8L chunk
_BLEND, _REPLACE = b"\0", b"\2"
_LONGEST_DELAY = 2**24 - 1
_QUICK, _THOROUGH = 24, 40  # libwebp's efforts. The second takes twice as long, and saves 0 to 30%.
_WORTH_THE_WAIT, _PATCHES_PER_TRIAL = 1.15, 32
_THREADS, _MOST_WAITING, _MOST_PIXELS_WAITING = 4, 6, 2**23
_MOST_REMEMBERED, _MOST_PIXELS_REMEMBERED = 2000, 2**27


def _chunk(tag: bytes, content: bytes) -> bytes:
    return tag + struct.pack("<I", len(content)) + content + b"\0" * (len(content) % 2)


def _numbers(*values: int) -> bytes:
    return b"".join(value.to_bytes(3, "little") for value in values)


def _patch(raster: Raster, shown: Array | None, table: Array) -> tuple[Rect, Array, bytes]:
    """What turns the picture that is shown into this one: where, which pixels, and by which method."""
    canvas = Rect(0, 0, *raster.pixels.shape[::-1])
    if shown is None:
        return canvas, raster.pixels.copy(), _REPLACE
    rect = changed_rect(raster, shown)
    rect = Rect.between(rect.x & ~1, rect.y & ~1, rect.right, rect.bottom)  # Offsets must be even.
    pixels = raster.pixels[rect.slices_in(canvas)]
    differs = pixels != shown[rect.slices_in(canvas)]
    if (table[:, 3] < 255)[pixels[differs]].any():  # Blended, it would let the old pixel show through.
        return rect, pixels.copy(), _REPLACE
    return rect, pixels * differs.view(np.uint8), _BLEND  # Clear pixels pack far better.


def _packed(pixels: Array, table: Array, effort: int) -> bytes:
    """A VP8L chunk."""
    still = io.BytesIO()
    image = Image.fromarray(mapped(pixels, table))
    image.save(still, "WEBP", lossless=True, exact=True, quality=effort, method=1)
    return still.getvalue()[12:]


class _Packer:
    """Packs patches on other threads, each only once: a run that repeats makes the same ones again."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS)
        self._remembered: dict[bytes, Future[bytes]] = {}
        self._effort, self._patches, self._pixels = _THOROUGH, 0, 0

    def pack(self, pixels: Array, table: Array) -> Future[bytes]:
        digest = hashlib.sha256(pixels.data).digest() + _numbers(*pixels.shape)
        if digest in self._remembered:
            return self._remembered[digest]
        self._patches += 1
        self._pixels += pixels.size
        is_trial = self._patches % _PATCHES_PER_TRIAL == 2  # The first is a whole picture, unlike the rest.
        image = self._pool.submit(_packed, pixels, table, _THOROUGH if is_trial else self._effort)
        if is_trial:
            gain = len(_packed(pixels, table, _QUICK)) / len(image.result())
            self._effort = _THOROUGH if gain > _WORTH_THE_WAIT else _QUICK
        if self._patches <= _MOST_REMEMBERED and self._pixels <= _MOST_PIXELS_REMEMBERED:
            self._remembered[digest] = image
        return image

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class WebpWriter(Writer):
    format_name, longest_side, fastest_rate = "WebP", 16383, 90

    def __init__(self, path: Path, animation: Animation, inks: Inks) -> None:
        self._delays = iter(animation.ticks(1000))
        self._shown: Array | None = None
        self._flags = _ANIMATED
        self._packer = _Packer()
        self._waiting: deque[tuple[bytes, Future[bytes]]] = deque()
        self._most_waiting = min(_MOST_WAITING, _MOST_PIXELS_WAITING // (animation.width * animation.height))
        red, green, blue, alpha = animation.background
        self._file = path.open("wb")
        self._file.write(b"RIFF\0\0\0\0WEBP")
        self._file.write(_chunk(b"VP8X", bytes(4) + _numbers(animation.width - 1, animation.height - 1)))
        self._file.write(
            _chunk(b"ANIM", struct.pack("<4BH", blue, green, red, alpha, 0 if animation.loops else 1))
        )

    def take(self, picture: Picture, raster: Raster | None) -> None:
        assert raster
        table = raster.table()
        for delay in split(next(self._delays), _LONGEST_DELAY):
            rect, pixels, method = _patch(raster, self._shown, table)
            header = _numbers(rect.x // 2, rect.y // 2, rect.width - 1, rect.height - 1, delay) + method
            self._waiting.append((header, self._packer.pack(pixels, table)))
            self._shown = raster.pixels
            while len(self._waiting) > self._most_waiting:
                self._write(*self._waiting.popleft())

    def _write(self, header: bytes, packed: Future[bytes]) -> None:
        image = packed.result()
        self._file.write(_chunk(b"ANMF", header + image))
        # The file must own up to any alpha in its frames, even if it only lets older pixels through.
        byte, bit = _ALPHA_IS_USED
        self._flags |= _HAS_ALPHA if image[byte] & bit else 0

    @property
    def size(self) -> int:
        return self._file.tell()

    def finish(self) -> None:
        while self._waiting:
            self._write(*self._waiting.popleft())
        size = self._file.tell() - 8
        if size >= 2**32:
            raise OSError("a WebP file cannot be larger than 4 GB")
        self._file.seek(4)
        self._file.write(struct.pack("<I", size))
        self._file.seek(_FLAGS_AT)
        self._file.write(bytes([self._flags]))
        self._file.flush()

    def close(self) -> None:
        self._packer.close()
        self._file.close()
