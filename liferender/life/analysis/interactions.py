"""Splits some generations of a run into the smallest groups of cells that would each do the same alone.

The idea. In each generation, cells that touch form a *part*. Two parts belong to one *group* if one
descends from the other, or if together they keep a cell from being born that one group alone would
bring to life. Merely sharing a neighbour is not enough, so a bi-block is two blocks. Generations are
kept apart, so the gliders of the densest stream are separate although they cover the same ground.

What is proved. A live cell sees only its own part, and a newborn only its own group. Any other cell
stays dead both in the run and under each group alone. So for as many generations as were watched,
each group does alone just what it does in the run. Nothing is claimed of later generations.

Under a rule of longer range, looking at each neighbour would cost too much. The split is then *rough*: cells
count as touching if they lie in the same or in adjacent squares of twice the range, which takes in all that
can share a neighbour. The groups are still independent, but no longer the smallest. A view asks for a rough
split too, since to the eye a ship has left only when there is a gap behind it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.analysis.index import ABSENT, CellIndex, as_bits, places_on, spread
from liferender.life.analysis.symmetry import vicinity
from liferender.life.cells import Cells, distinct, scramble
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import MOORE
from liferender.life.topology import Topology

_BATCH = 16_000  # cells worked on at once: enough to hide numpy's overhead, and few enough for the cache
_SPOTS = 2**21  # in one batch, if a generation has fewer


def connected(index: CellIndex, offsets: Sequence[Point]) -> Array:
    """A number for each cell, the same for those that a chain of such offsets joins."""
    return _joined(index.around(index.cells, offsets))


def _joined(neighbors: Array) -> Array:
    count = neighbors.shape[1]
    links = np.flatnonzero((neighbors >= 0) & (neighbors < np.arange(count)))
    return _components(count, links % max(count, 1), neighbors.ravel()[links])


class Interactions:
    """Of the generations from `first` to `last`, whose cells are the `history`.

    Cells, parts and all the rest come in the order of time.
    """

    def __init__(
        self, history: Sequence[Cells], first: int, rule: Rule, board: Topology | None, is_rough: bool
    ) -> None:
        self.first, self.last, self._rule = first, first + len(history) - 1, rule
        self._cell_starts = starts = np.cumsum([0, *(cells.population for cells in history)])
        self._cells = places = Cells.joined(history)
        times = np.repeat(np.arange(len(history)), np.diff(starts))
        if is_rough := is_rough or rule.radius > 1:
            (x, y), side = box.corner if (box := history[0].bounds) else (0, 0), 2 * rule.radius
            places = Cells((places.xs - x) // side, (places.ys - y) // side)
        ground = _Ground(places, times, MOORE.offsets(centre=True) if is_rough else vicinity(rule), board)

        self._parts = parts = np.zeros(len(times), np.int64)  # for each cell
        looks, count, descents, contests = self._cells.states.astype(np.int64), 0, [], []
        for some, spots in ground.batches(starts):
            neighbors = ground.cell_at.take(spots)
            parts[some] = count + _joined(neighbors - some.start)
            count = int(parts[some].max(initial=count - 1)) + 1
            descents.append(_descents(ground.cell_at.take(spots - ground.size), parts, parts[some]))
            if not is_rough:
                looks[some] += as_bits(neighbors == ABSENT) * 256
                contests.append(ground.contested(spots, parts[some]))

        self._fingerprints = np.zeros(count, np.uint64)  # for each part, a hash of its shape
        np.add.at(self._fingerprints, parts, scramble(looks))
        self._descents, contested = np.hstack(descents), np.hstack(contests or [neighbors[:, :0]])
        self._part_starts = np.append(parts, count)[starts]
        self._part_times = np.repeat(np.arange(len(history)), np.diff(self._part_starts))
        self._contest_times = times[contested.max(axis=0)]
        self._contested_parts = np.where(contested == ABSENT, ABSENT, parts[contested])
        self._contested_states = self._cells.states[contested]

    def groups(self, generation: int, steps: int) -> "Groups":
        """Of that generation and the next `steps`."""
        start, end = generation - self.first, generation - self.first + steps
        low, high = self._part_starts[start], self._part_starts[end + 1]
        links = slice(*self._descents[0].searchsorted(self._part_starts[[start, end]]))
        groups = _components(high - low, *(self._descents[:, links] - low))
        due = np.arange(*self._contest_times.searchsorted([start, end]))
        # Groups that are joined may give a birth which neither gave, so go on until none is left.
        while len(due):
            parts = self._contested_parts[:, due]
            around = np.where(parts == ABSENT, ABSENT, groups.take(parts - low, mode="clip"))
            is_shared = ((around != around.max(axis=0)) & (around != ABSENT)).any(axis=0)
            around, due = around[:, is_shared], due[is_shared]
            rows, columns = np.nonzero((around != ABSENT) & self._births(around, due))
            if not len(rows):
                break
            joins = around[rows, columns], around.max(axis=0)[columns]
            groups = _components(groups.max() + 1, *joins)[groups]
        fingerprints = np.zeros((groups.max(initial=-1) + 1) * (steps + 1), np.uint64)
        slots = groups * (steps + 1) + self._part_times[low:high] - start
        np.add.at(fingerprints, slots, self._fingerprints[low:high])
        return Groups(self, generation, steps, groups, fingerprints.reshape(-1, steps + 1))

    def _births(self, around: Array, due: Array) -> Array:
        """For each contested cell, whether one of the groups around it would alone bring it to life."""
        rule, births = self._rule, np.zeros(len(due), bool)
        xs, ys = 1 + np.array(vicinity(rule)).T
        for first in range(0, len(due), _BATCH):
            some = slice(first, first + _BATCH)
            groups, phases = around[:, some], (self.first + self._contest_times[due[some]]) % rule.phases
            patches = np.zeros((3, 3, *groups.shape), np.uint8)
            patches[ys, xs] = (groups[:, None] == groups) * self._contested_states[:, None, due[some]]
            for phase in range(rule.phases):
                born = rule.step(patches.reshape(3, 3, -1), phase).reshape(groups.shape) != 0
                births[some] |= (born & (groups != ABSENT)).any(axis=0) & (phases == phase)
        return births

    def cells_and_parts(self, generation: int, first: int, last: int) -> tuple[Cells, Array]:
        """From `first` to `last` steps after a generation, with parts numbered from that generation's."""
        time = generation - self.first
        chosen = slice(self._cell_starts[time + first], self._cell_starts[time + last + 1])
        return self._cells.select(chosen), self._parts[chosen] - self._part_starts[time]


class Groups(NamedTuple):
    """Cells that have no effect on each other for `steps` generations from `generation`."""

    interactions: Interactions
    generation: int
    steps: int
    of_parts: Array
    fingerprints: Array  # for each group and step, a hash of its parts; 0 if it has none

    def cells(self, first: int, last: int | None = None) -> tuple[Cells, Array]:
        """The cells after `first` steps, or after each number up to `last`; and the group of each."""
        cells, parts = self.interactions.cells_and_parts(self.generation, first, last or first)
        return cells, self.of_parts[parts]


class _Ground:
    """The places that cells visit or lie next to, numbered once for all generations.

    A *spot* is a place in one generation of a batch. Finding the cell there then takes no search.
    """

    def __init__(self, cells: Cells, times: Array, offsets: list[Point], board: Topology | None) -> None:
        visited = places_on(None, cells.xs, cells.ys)
        index = CellIndex(places_on(board, *spread(visited, offsets)), board)
        self.size = index.cells.population + 1  # The last place stands for all others, and stays empty.
        self._steps = index.around(index.cells, offsets) - np.arange(self.size - 1)
        self._places, self._times = index.find(cells.xs, cells.ys), times

    def batches(self, starts: Array) -> Iterator[tuple[slice, Array]]:
        """The cells of some generations, and the spots around each. `starts` are the first cells of all.

        Meanwhile `cell_at` holds those cells, and the generation before them.
        """
        generations = len(starts) - 1
        length = min(generations, 1 + min(_BATCH * generations // (starts[-1] + 1), _SPOTS // self.size))
        self.cell_at, self._part_at = np.full((2, (length + 1) * self.size), ABSENT, np.int32)
        for time in range(0, generations, length):
            before, first, end = starts.take([time - 1, time, time + length], mode="clip")
            spots = (self._times[before:end] - time + 1) * self.size + self._places[before:end]
            self.cell_at[spots[::-1]] = np.arange(before, end)[::-1]  # Of several, the first stays.
            yield slice(first, end), self._around(spots[first - before :])
            self.cell_at[spots] = ABSENT

    def _around(self, spots: Array) -> Array:
        return spots + self._steps.take(spots % self.size, 1)

    def contested(self, spots: Array, parts: Array) -> Array:
        """For each dead cell next to several parts, a column of the cells around it."""
        self._part_at[spots] = parts
        shared = distinct(np.extract(self._part_at.take(spots) != parts, spots))
        return self.cell_at.take(self._around(shared[shared % self.size < self.size - 1]))


def _descents(parents: Array, all_parts: Array, parts: Array) -> Array:
    """Two rows: parts, and those of the next generation that they lead to. Each cell has a column."""
    # All that a survivor descends from touches its earlier self, so only newborns need the others.
    selves = parents[len(parents) // 2]
    found = np.flatnonzero((parents != ABSENT) & ((selves == ABSENT) | (parents == selves)))
    links = distinct(all_parts.take(parents.take(found)) << 32 | parts.take(found % max(1, len(parts))))
    return np.stack([links >> 32, links & 2**32 - 1])


def _components(count: int, starts: Array, ends: Array) -> Array:
    """For each of `count` things a number from 0, the same for those that links join."""
    parent = np.arange(count)
    while len(starts):  # Union-find, over all links at once.
        np.minimum.at(parent, np.maximum(starts, ends), np.minimum(starts, ends))
        while ((grandparent := parent.take(parent)) != parent).any():
            parent = grandparent
        starts, ends = parent[starts], parent[ends]
        apart = starts != ends
        starts, ends = starts[apart], ends[apart]
    return (np.cumsum(parent == np.arange(count)) - 1)[parent]
