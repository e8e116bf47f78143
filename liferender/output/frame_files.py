"""Writes numbered stills, PNGs on other cores while the next picture is drawn."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from liferender.output.animation import SMALL_PICTURE
from liferender.output.staging import Staging, writing
from liferender.output.stills import Still
from liferender.output_formats import Consumes, Format

_THREADS = 2


class FrameFiles:
    """Few pictures may wait, so memory stays flat. Errors reach the caller."""

    def __init__(self, staging: Staging) -> None:
        self._staging, self._pool = staging, ThreadPoolExecutor(_THREADS)
        self._waiting: deque[Future[None]] = deque()

    def add(self, path: Path, kind: Format, still: Still) -> None:
        temporary, encode = self._staging.reserve(path), kind.load()

        def write() -> None:
            with writing(path):
                temporary.write_bytes(encode(still))

        if kind.consumes is Consumes.RASTERS and still.raster:
            while len(self._waiting) >= _THREADS + 2 * (still.raster.pixels.size <= SMALL_PICTURE):
                self._waiting.popleft().result()
            self._waiting.append(self._pool.submit(write))
        else:
            write()

    def finish(self) -> None:
        while self._waiting:
            self._waiting.popleft().result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
