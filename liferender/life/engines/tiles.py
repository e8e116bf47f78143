"""The infinite plane as square tiles, of which only those near a change are stepped.

A tile is stepped with a halo of its neighbours' cells, wide enough for a *stride* of several
generations. Each tile is stored twice, for the latest even and the latest odd generation.

If a tile and its halo are as they were two generations ago, then all through the next stride the
tile repeats what it did two generations before. Its two stored copies are then already right, and
it sleeps. So still lifes and blinkers cost nothing, and empty space needs no tiles at all. At the
end of a stride, every tile whose halo holds a cell that differs from two generations ago is awake
for the next.

Strides keep their length however the caller steps: one that is under way is kept, halos and all,
and taken up again. So a generation at a time costs little more than a long run.

All tiles sit in one array, sorted by a key that packs their position, with one empty tile at the
end to stand for every missing one. Every tile that is awake is in it.
"""

from collections.abc import Iterator
from typing import Self

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells, Measure, distinct
from liferender.life.engines import Universe
from liferender.life.engines.kernels import kernel_for
from liferender.life.rules import Rule

MAX_SPAN = 2**34  # cells across that the keys can address, with room to grow
_MAX_BYTES = 2**29
_ROW = 2**32
_END = np.array([2**63 - 1])
_AROUND = np.array([dy * _ROW + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)])
_CHUNK = 2**20
_FEW_TILES = 2000
_UNKNOWN = -1
_CELLS_A_LISTED_ONE = 64  # listing a live cell costs as much as drawing this many


class Tiles(Universe):
    def __init__(self, rule: Rule, cells: Cells, generation: int = 0) -> None:
        super().__init__(rule, generation)
        self._kernel = kernel_for(rule)
        self._origin = (cells.bounds or Rect(0, 0, 0, 0)).corner
        self._first_generation, self._into_stride = generation, 0
        self._batches: list[Array] = []
        self._is_shared = False  # with a copy, so that the tiles must be copied before they are changed
        self._load(cells.moved(-self._origin[0], -self._origin[1]))

    def _load(self, cells: Cells) -> None:
        kernel, size = self._kernel, self._kernel.size
        self._keys = keys = _keys(cells, size)
        empty = kernel.pack(np.zeros((1, size, size), np.uint8))
        _check_room(len(keys), empty.nbytes)
        self._pairs = np.zeros((2, len(keys), *empty.shape[1:]), empty.dtype)
        self._counts = np.full((2, len(keys)), _UNKNOWN)
        for chunk in cells.chunks():
            slots = keys.searchsorted(chunk.ys // size * _ROW + chunk.xs // size)
            used = distinct(slots)
            group = max(1, 16 * _CHUNK // size**2)
            for first in range(0, len(used), group):
                batch = used[first : first + group]
                mine = (slots >= batch[0]) & (slots <= batch[-1])
                states = np.zeros((len(batch), size, size), np.uint8)
                own = chunk.select(mine)
                states[batch.searchsorted(slots[mine]), own.ys % size, own.xs % size] = own.states
                self._tiles[batch] |= kernel.pack(states)
        self._awake = np.arange(len(keys) - 1)

    @property
    def _tiles(self) -> Array:
        """Those of the present generation."""
        return self._pairs[self.generation % 2]

    def copy(self) -> Self:
        self._is_shared = True
        return super().copy()

    @property
    def cost(self) -> int:
        """The work of one generation, at the present activity."""
        return 30 + len(self._awake) * self._kernel.cost

    @property
    def is_quiet(self) -> bool:
        """Whether every tile sleeps, so that any number of generations is free."""
        return not len(self._awake)

    def advance(self, generations: int) -> None:
        end, kernel = self.generation + generations, self._kernel
        if generations and self.generation == self._first_generation:
            self._wake(kernel.reaches(self._tiles[:-1]))
        while self.generation < end and not self.is_quiet:
            count = min(kernel.stride - self._into_stride, end - self.generation)
            self.work += 15 + count * self.cost
            self._run(count)
        self.generation = end
        if max(map(abs, self._origin)) > limits.COORDINATE // 2:
            limits.check_bounds(self.bounds)

    def finish_stride(self) -> None:
        self.advance(-self._into_stride % self._kernel.stride)

    def occupied(self) -> tuple[Array, Array, Array]:
        """Of each tile with live cells: the coordinates of its sides, its population, and if it is awake."""
        slots, lefts, tops = self._occupied()
        corners, is_awake = np.array([lefts, tops]).T + self._origin, np.zeros(len(self._keys), bool)
        is_awake[self._awake] = True
        squares = np.hstack([corners, corners + self._kernel.size])
        return squares, self._populations(self.generation)[slots], is_awake[slots]

    def clear(self, numbers: Array) -> None:
        """Between two strides, empty those of the `occupied` tiles. All around them must be empty."""
        slots = self._occupied()[0][numbers]
        self._own()
        self._tiles[slots], self._counts[self.generation % 2, slots] = 0, 0
        if self.generation > self._first_generation:  # They may hold some of the generation before.
            around = self._around[slots].ravel()
            self._awake = distinct(np.concatenate([self._awake, around[around < len(self._keys) - 1]]))

    def _own(self) -> None:
        if self._is_shared:
            self._pairs, self._counts, self._is_shared = self._pairs.copy(), self._counts.copy(), False

    def _run(self, count: int) -> None:
        """Step the tiles that are awake, at most to the end of the stride."""
        kernel, first, last = self._kernel, self.generation, self.generation + count
        groups = [self._awake[at : at + kernel.batch] for at in range(0, len(self._awake), kernel.batch)]
        self._own()
        if self._into_stride:
            batches = self._batches.copy()
        else:
            batches = [kernel.gather(self._tiles, self._around[slots]) for slots in groups]
        into_stride, reaches = (self._into_stride + count) % kernel.stride, []
        for number, slots in enumerate(groups):
            batch = batches[number]
            for generation in range(first + 1, last + 1):
                batch = kernel.step(batch, generation - 1)
                if generation == last and not into_stride:
                    reaches.append(self._finish(slots, kernel.middles(batch), generation))
                elif generation >= last - (1 if into_stride else 2):
                    self._pairs[generation % 2, slots] = kernel.middles(batch)
            batches[number] = batch if into_stride else batch[:0].copy()
        self._counts[:, self._awake] = _UNKNOWN
        self.generation, self._into_stride, self._batches = last, into_stride, batches
        if not into_stride:
            self._wake(np.concatenate(reaches))

    def _finish(self, slots: Array, tiles: Array, generation: int) -> Array:
        """Store the last generation of a stride, and tell which neighbours its changes reach."""
        stored = self._pairs[generation % 2]
        changes = stored.take(slots, 0) ^ tiles
        if generation == self._first_generation + 1:
            # There is no generation two before it, so only what was and is empty may sleep.
            changes |= self._pairs[self._first_generation % 2, slots]
        stored[slots] = tiles
        return self._kernel.reaches(changes)

    def _wake(self, reaches: Array) -> None:
        """`reaches` has 3 x 3 flags for each tile that is awake. The tiles flagged are awake from now on."""
        if self.generation > self._first_generation:
            is_awake = np.zeros(len(self._keys), bool)
            is_awake[self._around.take(self._awake, 0)[reaches]] = True
            if not is_awake[-1]:
                self._awake = is_awake.nonzero()[0]
                return
        self._rebuild(distinct((self._keys[self._awake, None] + _AROUND)[reaches]))

    def _rebuild(self, awake: Array) -> None:
        """Make room for the tiles with those keys, and drop the others that are empty."""
        kept = (self._populations(0) + self._populations(1)).nonzero()[0]
        # A ring of spare tiles puts off the next rebuilding, where memory is of no concern.
        wanted = (awake[:, None] + _AROUND).ravel() if len(awake) < _FEW_TILES else awake
        keys = distinct(np.concatenate([self._keys[kept], wanted, _END]))
        if len(keys) * self._kernel.size**2 > limits.LIVE_CELLS:
            limits.check_live_cells(self.population)
            _check_room(len(kept), self._tiles[0].nbytes)
        sources = np.full(len(keys), len(self._keys) - 1)
        sources[keys.searchsorted(self._keys[kept])] = kept
        self._pairs, self._counts = self._pairs.take(sources, 1), self._counts.take(sources, 1)
        self._keys, self._awake, self._is_shared = keys, keys.searchsorted(awake), False
        neighbors = keys[:-1] + _AROUND[:, None]
        around = keys.searchsorted(neighbors)
        around[keys.take(around) != neighbors] = len(keys) - 1
        self._around = around.T.copy()  # for each tile, the numbers of the 3 x 3 tiles around it
        self.work += 100 + len(keys) // 2

    def _populations(self, generation: int) -> Array:
        """Of each tile. They are counted only when asked for, and kept while a tile sleeps."""
        counts, tiles = self._counts[generation % 2], self._pairs[generation % 2]
        unknown = (counts == _UNKNOWN).nonzero()[0]
        group = max(1, 16 * _CHUNK // self._kernel.size**2)
        for first in range(0, len(unknown), group):
            slots = unknown[first : first + group]
            counts[slots] = self._kernel.populations(tiles.take(slots, 0))
        return counts

    def _occupied(self) -> tuple[Array, Array, Array]:
        """The tiles with live cells, and the top-left cell of each, measured from the origin."""
        slots = self._populations(self.generation).nonzero()[0]
        keys = self._keys[slots]
        rows = (keys + _ROW // 2) >> 32
        return slots, (keys - rows * _ROW) * self._kernel.size, rows * self._kernel.size

    def _cells_of(self, slots: Array, lefts: Array, tops: Array) -> Iterator[Cells]:
        size = self._kernel.size
        group = max(1, _CHUNK // size**2)
        for first in range(0, len(slots), group):
            states = self._kernel.unpack(self._tiles.take(slots[first : first + group], 0))
            tile, ys, xs = live = np.unravel_index(np.flatnonzero(states != 0), states.shape)
            yield Cells(lefts[first:][tile] + xs, tops[first:][tile] + ys, states[live]).moved(*self._origin)

    def cells(self) -> Cells:
        slots, lefts, tops = self._occupied()
        self.work += 50 + 2 * len(slots)
        return Cells.joined(self._cells_of(slots, lefts, tops))

    @property
    def population(self) -> int:
        return int(self._populations(self.generation).sum())

    @property
    def bounds(self) -> Rect | None:
        slots, lefts, tops = self._occupied()
        if not len(slots):
            return None
        left, right, top, bottom = int(lefts.min()), int(lefts.max()), int(tops[0]), int(tops[-1])
        # The outermost tiles of each side, laid over each other.
        sides = lefts == left, lefts == right, tops == top, tops == bottom
        merged = np.array([np.bitwise_or.reduce(self._tiles.take(slots[side], 0)) for side in sides])
        west, east, north, south = self._kernel.unpack(merged)
        return Rect.between(
            left + int(west.any(axis=0).argmax()),
            top + int(north.any(axis=1).argmax()),
            right + self._kernel.size - int(east.any(axis=0)[::-1].argmax()),
            bottom + self._kernel.size - int(south.any(axis=1)[::-1].argmax()),
        ).moved(*self._origin)

    def measured(self, rect: Rect, measure: Measure) -> Array:
        size, view = self._kernel.size, rect.moved(-self._origin[0], -self._origin[1])
        slots, lefts, tops = self._occupied()
        seen = (lefts > view.x - size) & (lefts < view.right) & (tops > view.y - size) & (tops < view.bottom)
        slots, lefts, tops = slots[seen], lefts[seen], tops[seen]
        population = int(self._populations(self.generation)[slots].sum())
        is_sparse = rect.width * rect.height > min(_CELLS_A_LISTED_ONE * population, limits.BOARD_CELLS)
        if not population or (is_sparse and measure.shrink > 1):
            return measure.of_cells(self._cells_of(slots, lefts, tops), rect)
        left, top = view.x // size * size, view.y // size * size
        rows, columns = Rect.between(left, top, view.right, view.bottom).shape(size)
        grid = np.zeros((rows, size, columns, size), np.uint8)
        grid[(tops - top) // size, :, (lefts - left) // size] = self._kernel.unpack(self._tiles[slots])
        held = Rect(left, top, columns * size, rows * size)
        if measure.shrink == 1:
            return measure.of_each(grid.reshape(held.shape())[view.slices_in(held)])
        return measure.of_array(grid.reshape(held.shape()), held, view)


def _check_room(tile_count: int, tile_bytes: int) -> None:
    if tile_count * tile_bytes > _MAX_BYTES:
        raise InputError(
            "the pattern is spread past the limit of 512 MB for cells held one by one",
            "Use fewer generations, or a finite `board`.",
        )


def is_strung_out(cells: Cells) -> bool:
    """Whether these are millions of cells, and so thinly spread that their tiles would fill memory."""
    if cells.population <= limits.LIVE_CELLS // 10:
        return False
    return len(_keys(cells, 48)) * 48**2 > 4 * limits.BOARD_CELLS


def _keys(cells: Cells, size: int) -> Array:
    each = (distinct(chunk.ys // size * _ROW + chunk.xs // size) for chunk in cells.chunks())
    return distinct(np.concatenate([_END, *each]))
