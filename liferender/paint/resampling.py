"""Spreads cells over pixels, each by the exact area that it covers.

So no light is gained or lost as cells move and shrink, and cells on whole pixels stay sharp.
Arrays are rows, columns and channels of bytes.
"""

from math import ceil

import numpy as np
from numpy.lib.stride_tricks import as_strided
from PIL import Image

from liferender.geometry import Array
from liferender.lattice import HEXAGONAL, Lattice

_ONE = 256
_BAND = 2**17  # bytes that stay in the processor's cache while they are worked on
_ZIGZAG = 2.0, 4.0  # Between these sizes, rows of bricks turn into rows of hexagons.


def spread(
    values: Array, lattice: Lattice, x: float, y: float, size: float, shape: tuple[int, int], outside: Array
) -> Array:
    """The pixels of entries whose first has its corner at (x, y)."""
    if lattice is HEXAGONAL:
        return _honeycomb(values, x, y, size, shape, outside)
    values = _bordered(values, outside, 1)
    if size < 1:  # Whole rows are quick to add, so that is done where the array is largest.
        return _across(_down(values, y - size, size, shape[0]), x - size, size, shape[1])
    return _down(_across(values, x - size, size, shape[1]), y - size, size, shape[0])


def mixed(under: Array, over: Array, shares: Array | float) -> Array:
    """`shares` is one number up to 1, or a byte for each pixel."""
    size = under.shape[1::-1]
    mask = Image.new("L", size, round(shares * 255)) if isinstance(shares, float) else Image.fromarray(shares)
    return np.asarray(Image.composite(_image(over), _image(under), mask)).reshape(under.shape)


def _image(values: Array) -> Image.Image:
    mode = "L" if values.shape[2] == 1 else "CMYK"
    return Image.frombuffer(mode, values.shape[1::-1], np.ascontiguousarray(values))


def _bordered(values: Array, outside: Array, columns: int) -> Array:
    result = filled((len(values) + 2, values.shape[1] + 2 * columns), outside)
    result[1:-1, columns:-columns] = values
    return result


def filled(shape: tuple[int, int], value: Array) -> Array:
    whole = value.view(f"u{len(value)}")
    return np.full((*shape, 1), whole[0], whole.dtype).view(np.uint8)


def _taps(start: float, size: float, length: int, count: int) -> tuple[Array, Array]:
    """For each pixel: the entries under it, and their weights."""
    edges = (np.arange(length) - start) / size
    entries = np.floor(edges) + np.arange(ceil(1 / size - 1e-9) + 1)[:, None]
    covered = np.rint(((entries + 1 - edges) * size).clip(0, 1) * _ONE)
    weights = np.diff(covered, axis=0, prepend=0).astype(np.uint16)
    used = weights.any(axis=1)
    return entries.clip(0, count - 1).astype(np.intp)[used], weights[used]


def _down(values: Array, start: float, size: float, length: int) -> Array:
    entries, weights = _taps(start, size, length, len(values))
    result = values.take(entries[0], axis=0)
    shared = np.flatnonzero(weights[0] < _ONE)
    step = max(1, _BAND // values[0].size)
    for rows in (shared[first : first + step] for first in range(0, len(shared), step)):
        total = values[entries[0, rows]] * weights[0, rows, None, None] + _ONE // 2
        for entry, weight in zip(entries[1:], weights[1:], strict=True):
            total += values[entry[rows]] * weight[rows, None, None]
        result[rows] = total >> 8
    return result


def _across(values: Array, start: float, size: float, length: int) -> Array:
    return _transposed(_down(_transposed(values), start, size, length))


def _transposed(values: Array) -> Array:
    height, width, channels = values.shape
    return np.asarray(_image(values).transpose(Image.Transpose.TRANSPOSE)).reshape(width, height, channels)


def _honeycomb(
    values: Array, x: float, y: float, size: float, shape: tuple[int, int], outside: Array
) -> Array:
    """Each row is spread sideways on its own. Two rows then meet along a zigzag."""
    row_height, spare = size * HEXAGONAL.row_height, len(values) // 2 + 2
    values, x, y = _bordered(values, outside, spare), x + size / 2 - spare * size, y - row_height
    rows = np.empty((len(values), shape[1], values.shape[2]), np.uint8)
    for parity in (0, 1):
        # Every other row starts one entry further in, which stands the rows upright.
        alternate, (down, across, channel) = values[parity::2], values.strides
        width = values.shape[1] - len(alternate) + 1
        upright = as_strided(
            alternate, (len(alternate), width, values.shape[2]), (2 * down + across, across, channel)
        )
        rows[parity::2] = _across(upright, x - parity * size / 2, size, shape[1])
    if size <= _ZIGZAG[0]:
        return _down(rows, y, row_height, shape[0])
    upper, below = np.divmod((np.arange(shape[0]) + 0.5 - y) / row_height - 0.5, 1)
    upper, depth = upper.astype(np.intp), float(np.interp(size, _ZIGZAG, (0, 1)))
    aside = np.abs(((np.arange(shape[1]) + 0.5 - x) / size + np.array([[0], [0.5]])) % 1 - 0.5)
    zigzag = ((0.5 + depth * (1 / 6 - aside * 2 / 3)) * row_height * 255).astype(np.float32)
    beyond = (below * row_height * 255 + 128).astype(np.float32)[:, None] - zigzag[upper % 2]
    above, under = (rows.take(upper + step, axis=0, mode="clip") for step in (0, 1))
    return mixed(above, under, beyond.clip(0, 255).astype(np.uint8))
