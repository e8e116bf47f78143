"""How one square tile is stored and stepped: a byte to a cell, or a bit for rules that count neighbours.

Tiles are stepped many at once, as a *batch*: an array with the tile as its last axis, in which each
tile has a halo of its neighbours' cells. Every generation uses up one ring of the halo.
"""

from collections.abc import Callable

import numpy as np

from liferender.geometry import Array
from liferender.life.engines.bit_rule import bit_rule, counts_in_bits
from liferender.life.rules import Rule


class ByteKernel:
    """Any rule. A tile is a `size` x `size` array of states."""

    def __init__(self, rule: Rule) -> None:
        self.stride = 4 if rule.radius == 1 else 1  # generations between looks at the neighbouring tiles
        self.halo = self.stride * rule.radius
        self.size = max(32, 4 * rule.radius)
        self.batch = max(1, 2**17 // self.size**2)  # tiles stepped at once: what the processor's cache holds
        self.cost = (self.size + 2 * self.halo) ** 2 // 300  # microseconds a tile and a generation
        self.step: Callable[[Array, int], Array] = rule.step

    def pack(self, states: Array) -> Array:
        return states

    def unpack(self, tiles: Array) -> Array:
        return tiles

    def populations(self, tiles: Array) -> Array:
        return np.add.reduce(tiles != 0, axis=(1, 2), dtype=np.int32)

    def gather(self, tiles: Array, around: Array) -> Array:
        """A batch of the middle tiles of `around`, which holds 3 x 3 tile numbers a row."""
        size, halo = self.size, self.halo
        batch = np.empty((size + 2 * halo, size + 2 * halo, len(around)), np.uint8)
        sources = slice(-halo, None), slice(None), slice(halo)
        targets = slice(halo), slice(halo, -halo), slice(-halo, None)
        for place in range(9):
            row, column = divmod(place, 3)
            part = tiles[around[:, place], sources[row], sources[column]]
            batch[targets[row], targets[column]] = part.transpose(1, 2, 0)
        return batch

    def middles(self, batch: Array) -> Array:
        """The tiles of a batch, without what is left of their halos."""
        inner = slice((len(batch) - self.size) // 2, (len(batch) + self.size) // 2)
        return batch[inner, inner].transpose(2, 0, 1)

    def reaches(self, tiles: Array) -> Array:
        """For each tile, which of the 3 x 3 tiles around it have one of its cells in their halo."""
        parts = slice(self.halo), slice(None), slice(-self.halo, None)
        bands = np.stack([tiles[:, part].max(axis=1) for part in parts], axis=1)
        return np.stack([bands[:, :, part].any(axis=2) for part in parts], axis=2).reshape(-1, 9)


class BitKernel(ByteKernel):
    """A row is the middle 48 bits of a word; the rest is halo."""

    _COLUMNS = np.array([0xFF << 8, (2**48 - 1) << 8, 0xFF << 48], np.uint64)
    _MIDDLE = np.array(_COLUMNS[1])
    _SIZE = np.array(48, np.uint64)
    # A tile is six bands of eight rows. With its halo it is eight bands from each of three columns of tiles.
    _TILE_OF_BAND = np.array([0, 3, 3, 3, 3, 3, 3, 6]) + np.arange(3)[:, None]
    _BAND = np.array([5, 0, 1, 2, 3, 4, 5, 0])

    def __init__(self, rule: Rule) -> None:
        self.stride, self.halo, self.size, self.batch, self.cost = 8, 8, 48, 192, 1
        self.step = bit_rule(rule).step_rows

    def pack(self, states: Array) -> Array:
        words = np.zeros((len(states), self.size, 8), np.uint8)
        words[:, :, 1:7] = np.packbits(states, bitorder="little").reshape(-1, self.size, 6)
        return words.view("<u8")[:, :, 0]

    def unpack(self, tiles: Array) -> Array:
        bits = np.unpackbits(np.ascontiguousarray(tiles, "<u8").view(np.uint8), bitorder="little")
        return bits.reshape(-1, self.size, 64)[:, :, 8:56]

    def populations(self, tiles: Array) -> Array:
        return np.add.reduce(np.bitwise_count(tiles), axis=1, dtype=np.uint16)

    def gather(self, tiles: Array, around: Array) -> Array:
        bands = around.take(self._TILE_OF_BAND, 1).swapaxes(0, 1) * 6 + self._BAND
        west, rows, east = tiles.reshape(-1, 8).take(bands, 0).reshape(3, -1, 64)
        west >>= self._SIZE
        east <<= self._SIZE
        rows |= west
        rows |= east
        return rows.T.copy()

    def middles(self, batch: Array) -> Array:
        spare = (len(batch) - self.size) // 2
        return (batch[spare : spare + self.size] & self._MIDDLE).T

    def reaches(self, tiles: Array) -> Array:
        bands = np.bitwise_or.reduceat(tiles, (0, self.halo, self.size - self.halo), axis=1)
        bands[:, 1] |= bands[:, 0] | bands[:, 2]
        return (bands[:, :, None] & self._COLUMNS).astype(bool).reshape(-1, 9)


def kernel_for(rule: Rule) -> ByteKernel:
    return BitKernel(rule) if counts_in_bits(rule) else ByteKernel(rule)
