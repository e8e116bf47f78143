"""Has Pillow compress a GIF's images, on other cores, and with as few pixels as can be.

An image may come in bands of rows, which are joined with clear codes. A band that may come again has
a key, and is compressed only once.
"""

import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import accumulate
from operator import itemgetter
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NamedTuple

from cachetools import LRUCache
from PIL import Image, ImageFile

from liferender.geometry import Array

_MOST_REMEMBERED, _OVERHEAD = 2**21, 1000  # bytes: in all, and to keep one band
_WORTH_A_THREAD = 2**15  # pixels
_THREADS = 2
_CODES = 4096  # in LZW's table, when it is full and is cleared
_BLOCK = 255  # bytes
Pending = Callable[[], bytes]  # waits, if need be


class Band(NamedTuple):
    """Some rows of an image."""

    size: int  # in pixels
    indices: Callable[[], Array]  # not called if the band is remembered
    key: bytes = b""  # equal only for equal bands


class GifImage(NamedTuple):
    header: bytes
    bands: list[Band]
    bits: int


class Compressor:
    def __init__(self, folder: Path) -> None:
        self._pool, self._scratch = ThreadPoolExecutor(_THREADS), SimpleQueue[IO[bytes]]()
        for _ in range(_THREADS):
            self._scratch.put(tempfile.TemporaryFile(buffering=0, dir=folder))  # noqa: SIM115
        self._known = LRUCache[tuple[bytes, int], tuple[Pending, int]](_MOST_REMEMBERED, itemgetter(1))

    def start(self, image: GifImage) -> Pending:
        header, bands, bits = image
        parts = [self._band(band, bits) for band in bands]
        if len(parts) == 1:
            return lambda: header + parts[0]() + b"\0"
        return lambda: header + _in_blocks(_joined([_out_of_blocks(each()) for each in parts], bits)) + b"\0"

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        while not self._scratch.empty():
            self._scratch.get().close()

    def _band(self, band: Band, bits: int) -> Pending:
        """Its codes, in blocks."""
        if band.size < _WORTH_A_THREAD:
            blocks = Image.fromarray(band.indices()).tobytes("gif", "L", bits, 0)
            return lambda: blocks
        if known := self._known.get(key := (band.key, bits)):
            return known[0]
        started = self._pool.submit(self._blocks, band.indices(), bits).result
        if not band.key:
            return started

        def finished() -> bytes:
            blocks = started()
            if (size := len(band.key) + len(blocks) + _OVERHEAD) <= _MOST_REMEMBERED:
                self._known[key] = (lambda: blocks), size
            return blocks

        self._known[key] = finished, _OVERHEAD
        return finished

    def _blocks(self, indices: Array, bits: int) -> bytes:
        # The entry point for Pillow's plugins. Its GIF plugin would take 8 bits a pixel, where fewer
        # compress better. It lets other threads run only when it is given a real file.
        tile = ImageFile._Tile("gif", (0, 0, indices.shape[1], indices.shape[0]), 0, ("L", bits, 0))
        scratch = self._scratch.get()
        try:
            scratch.seek(0)
            ImageFile._save(Image.fromarray(indices), scratch, [tile])
            length = scratch.tell()
            scratch.seek(0)
            return scratch.read(length)
        finally:
            self._scratch.put(scratch)


@cache
def _code_widths(bits: int) -> dict[int, int]:
    """From one clear code to the next: the bit at which each code starts, and its width."""
    widths = [min(12, entries.bit_length()) for entries in range((1 << bits) + 1, _CODES + 1)]
    return dict(zip(accumulate(widths, initial=0), widths, strict=False))


def _joined(bands: list[bytes], bits: int) -> bytes:
    """Each band's end code, and the clear code that starts the next, become one clear code."""
    clear, widths = 1 << bits, _code_widths(bits)
    cycle = sum(next(reversed(widths.items())))
    whole, length = clear, bits + 1
    for number, band in enumerate(bands, 1):
        codes = int.from_bytes(band, "little") >> bits + 1
        end = codes.bit_length() - bits - 1  # where the end code, clear + 1, starts
        whole |= (codes if number == len(bands) else codes ^ 1 << end) << length
        length += end + widths[end % cycle]
    return whole.to_bytes(-(-length // 8), "little")


def _in_blocks(codes: bytes) -> bytes:
    """Each block starts with its length."""
    blocks = (codes[first : first + _BLOCK] for first in range(0, len(codes), _BLOCK))
    return b"".join(bytes([len(block)]) + block for block in blocks)


def _out_of_blocks(blocks: bytes) -> bytes:
    parts, at = [], 0
    while at < len(blocks):
        parts.append(blocks[at + 1 : at + 1 + blocks[at]])
        at += 1 + blocks[at]
    return b"".join(parts)
