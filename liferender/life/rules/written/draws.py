"""Chance, as a hash of the seed, the generation, the cell and the draw's number.

The manual states this hash, and scenes rely on it never changing. Each column and each row gets 32 bits
from SplitMix64, so only a few cheap operations are left to do for each cell.
"""

import numpy as np

from liferender.geometry import Array, Rect
from liferender.life.cells import scramble

DRAWS = 2**32  # A draw is a whole number below this.
_CHUNK = 2**16  # cells. A second whole array would cost as much again, in fresh pages of memory.
_STEP = 0x9E3779B97F4A7C15


def draws(seed: int, generation: int, number: int, rect: Rect) -> Array:
    key = 0
    for part in (seed, generation, number):
        key = _mixed(key + part)
    # Columns take the even places in one stream of numbers, and rows the odd ones.
    places = np.concatenate([2 * np.arange(rect.x, rect.right), 2 * np.arange(rect.y, rect.bottom) + 1])
    bits = (scramble(places.view(np.uint64) * np.uint64(_STEP) + np.uint64(key)) >> 32).astype(np.uint32)
    hashed = bits[rect.width :, None] ^ bits[: rect.width]
    for first in range(0, hashed.size, _CHUNK):
        chunk = hashed.reshape(-1)[first : first + _CHUNK]
        chunk *= np.uint32(0x7FEB352D)
        chunk ^= chunk >> 15
        chunk *= np.uint32(0x846CA68B)
    return hashed


def _mixed(number: int) -> int:
    """The first number of SplitMix64 from that seed. For one number, numpy is ten times slower."""
    number = (number + _STEP) % 2**64
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    number = (number ^ number >> 27) * 0x94D049BB133111EB % 2**64
    return number ^ number >> 31
