"""Plays a board backwards. Life cannot be run backwards, so its pictures are made forwards first.

They wait in a temporary file, so memory does not grow with their number. Whatever a board can show,
such as trails and followed cells, is then just as it is in the forward film.
"""

import pickle
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any

from liferender.errors import OutputError
from liferender.feedback import progress
from liferender.lattice import Lattice
from liferender.paint.picture import Item
from liferender.plan.time.timeline import Moment
from liferender.text.font import Font


def backwards(
    draw: Callable[[Iterable[Moment]], Iterator[list[Item]]], moments: Sequence[Moment]
) -> Iterator[list[Item]]:
    """What `draw` gives for those moments, though it is asked for the last one first."""
    shared: dict[int, object] = {}
    try:
        with tempfile.TemporaryFile() as file:
            sizes = []
            with progress("running forwards", len(moments), "frames") as report:
                for items in draw(moments[::-1]):
                    _Packer(buffer := BytesIO(), shared).dump(items)
                    sizes.append(file.write(zlib.compress(buffer.getbuffer(), 1)))
                    report(1)
            position = file.tell()
            for size in reversed(sizes):
                position = file.seek(position - size)
                yield _Unpacker(BytesIO(zlib.decompress(file.read(size))), shared).load()
    except OSError as error:
        raise OutputError(
            f"`reverse` cannot keep its pictures in {tempfile.gettempdir()}: {error.strerror}\n"
            "  Make room there, or set TMPDIR to another folder."
        ) from error


class _Packer(pickle.Pickler):
    """Lattices and fonts stay in `shared`: all pictures use them, and painters know them by identity."""

    def __init__(self, file: BytesIO, shared: dict[int, object]) -> None:
        super().__init__(file, protocol=4)
        self._shared = shared

    def persistent_id(self, value: Any) -> int | None:
        if not isinstance(value, Lattice | Font):
            return None
        self._shared[id(value)] = value
        return id(value)


class _Unpacker(pickle.Unpickler):
    def __init__(self, file: BytesIO, shared: dict[int, object]) -> None:
        super().__init__(file)
        self._shared = shared

    def persistent_load(self, key: int) -> object:
        return self._shared[key]
