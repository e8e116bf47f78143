"""Plays a board backwards. Life cannot be run backwards, so its pictures are made forwards first.

They wait in a temporary file, so memory does not grow with their number. Whatever a board can show,
such as trails and followed cells, is then just as it is in the forward film.
"""

import pickle
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from io import BytesIO
from typing import Any

import numpy as np

from liferender.errors import OutputError
from liferender.feedback import progress
from liferender.framing.clock import Moment
from liferender.paint.picture import Item

_COPIED = (
    tuple,
    list,
    dict,
    str,
    bytes,
    int,
    float,
    range,
    Fraction,
    np.ndarray,
    np.generic,
    np.dtype,
    type(None),
)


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
                    sizes.append(file.write(_packed(items, shared)))
                    report(1)
            position = file.tell()
            for size in reversed(sizes):
                position = file.seek(position - size)
                yield _unpacked(file.read(size), shared)
    except OSError as error:
        raise OutputError(
            f"`reverse` cannot keep its pictures in {tempfile.gettempdir()}: {error.strerror}\n"
            "  Make room there, or set TMPDIR to another folder."
        ) from error


def _packed(items: list[Item], shared: dict[int, object]) -> bytes:
    class Packer(pickle.Pickler):
        def persistent_id(self, value: Any) -> int | None:
            """Skins and typefaces serve all the pictures, and painters know them by their identity."""
            if isinstance(value, _COPIED) or callable(value):
                return None
            shared[id(value)] = value
            return id(value)

    Packer(buffer := BytesIO(), protocol=4).dump(items)
    return zlib.compress(buffer.getvalue(), 1)


def _unpacked(data: bytes, shared: dict[int, object]) -> list[Item]:
    class Unpacker(pickle.Unpickler):
        def persistent_load(self, key: int) -> object:
            return shared[key]

    return Unpacker(BytesIO(zlib.decompress(data))).load()
