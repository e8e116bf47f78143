"""Compresses a GIF's images: those of long runs at once, and the rest on another core.

An image may come in bands of rows, which are joined with clear codes. A band that may come again has
a key, and is compressed only once.
"""

import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageFile

from liferender.cache import Cache
from liferender.geometry import Array
from liferender.output.encoders.gif_codes import in_blocks, joined, of_long_runs, out_of_blocks

_MOST_REMEMBERED, _OVERHEAD = 2**21, 1000  # bytes: in all, and to keep one band
_WORTH_A_THREAD = 2**15  # pixels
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
        self._pool = ThreadPoolExecutor(1)
        # Pillow's encoder lets other threads run only when it is given a real file.
        self._scratch = tempfile.TemporaryFile(buffering=0, dir=folder)  # noqa: SIM115
        self._known: Cache[tuple[bytes, int], Pending] = Cache(_MOST_REMEMBERED)

    def start(self, image: GifImage) -> Pending:
        header, bands, bits = image
        parts = [self._band(band, bits) for band in bands]
        if len(parts) == 1:
            return lambda: header + parts[0]() + b"\0"
        return lambda: header + in_blocks(joined([out_of_blocks(each()) for each in parts], bits)) + b"\0"

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._scratch.close()

    def _band(self, band: Band, bits: int) -> Pending:
        """Its codes, in blocks."""
        if band.size < _WORTH_A_THREAD:
            blocks = Image.fromarray(band.indices()).tobytes("gif", "L", bits, 0)
            return lambda: blocks
        if known := self._known.get(key := (band.key, bits)):
            return known
        started = self._started(band.indices(), bits)
        if not band.key:
            return started

        def finished() -> bytes:
            blocks = started()
            return self._known.put(key, lambda: blocks, len(band.key) + len(blocks) + _OVERHEAD)()

        return self._known.put(key, finished, _OVERHEAD)

    def _started(self, indices: Array, bits: int) -> Pending:
        if codes := of_long_runs(indices, bits):
            return lambda: in_blocks(codes)
        return self._pool.submit(self._blocks, indices, bits).result

    def _blocks(self, indices: Array, bits: int) -> bytes:
        """Codes, in blocks that each start with their length."""
        # The entry point for Pillow's plugins. Its GIF plugin would take 8 bits a pixel, where fewer
        # compress better.
        tile = ImageFile._Tile("gif", (0, 0, indices.shape[1], indices.shape[0]), 0, ("L", bits, 0))
        self._scratch.seek(0)
        ImageFile._save(Image.fromarray(indices), self._scratch, [tile])
        length = self._scratch.tell()
        self._scratch.seek(0)
        return self._scratch.read(length)
