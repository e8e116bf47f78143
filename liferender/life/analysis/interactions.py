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

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.analysis.index import ABSENT, CellIndex, as_bits
from liferender.life.analysis.symmetry import vicinity
from liferender.life.cells import Cells, distinct, scramble
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import MOORE
from liferender.life.topology import Topology

_BATCH = 16_000  # cells worked on at once: enough to hide numpy's overhead, and few enough for the cache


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
        cells = places = Cells.joined(history)
        times = np.repeat(np.arange(len(history)), np.diff(starts))
        if is_rough := is_rough or rule.radius > 1:
            (x, y), side = box.corner if (box := history[0].bounds) else (0, 0), 2 * rule.radius
            places = Cells((cells.xs - x) // side, (cells.ys - y) // side)
        offsets = MOORE.offsets(centre=True) if is_rough else vicinity(rule)
        index = CellIndex(places, board, times)
        self._cells = cells.select(index.order)

        self._parts = parts = np.zeros(len(times), np.int64)  # for each cell
        looks, count, descents, contests = self._cells.states.astype(np.int64), 0, [], []
        cuts = distinct(starts[starts.searchsorted(np.arange(_BATCH, len(times), _BATCH))])
        for start, end in pairwise([0, *cuts, len(times)]):  # Whole generations.
            some = slice(start, end)
            neighbors = index.around(index.cells.select(some), offsets, times[some])
            parts[some], is_dead = count + _joined(neighbors - start), neighbors == ABSENT
            count = int(parts[some].max(initial=count - 1)) + 1
            descents.append(_descents(index, some, times[some], parts, offsets))
            if not is_rough:
                looks[some] += as_bits(is_dead) * 256
                contests.append(_contested(index, some, times[some], parts[some], is_dead, offsets))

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


def _descents(index: CellIndex, some: slice, times: Array, parts: Array, offsets: list[Point]) -> Array:
    """Two rows: parts, and the parts of the next generation, among `some` cells, that they lead to."""
    places = index.cells.select(some)
    # All that a survivor descends from touches its earlier self, so only newborns must look around.
    selves = index.find(places.xs, places.ys, times - 1)
    survivors, born = np.flatnonzero(selves != ABSENT), np.flatnonzero((selves == ABSENT) & (times > 0))
    parents = index.around(places.select(born), offsets, times[born] - 1)
    rows, columns = np.nonzero(parents != ABSENT)
    earlier, later = np.append(selves[survivors], parents[rows, columns]), np.append(survivors, born[columns])
    links = distinct(parts[earlier] << 32 | parts[some][later])
    return np.stack([links >> 32, links & 2**32 - 1])


def _contested(
    index: CellIndex, some: slice, times: Array, parts: Array, is_dead: Array, offsets: list[Point]
) -> Array:
    """For each dead cell next to several parts, a column of the cells around it."""
    cells, dead = index.cells.select(some), np.flatnonzero(is_dead)
    keys = index.keys_around(cells, offsets, times).ravel()[dead]
    order = keys.argsort(kind="stable")  # Each offset's keys are in order already, and this sort merges them.
    rows, beside = np.divmod(dead[order], max(1, len(parts)))
    keys, owners = keys[order], parts[beside]
    shared = np.flatnonzero((keys[1:] == keys[:-1]) & (owners[1:] != owners[:-1]))
    shared = shared[np.diff(keys[shared], prepend=-1) != 0]
    beside, (dx, dy) = beside[shared], np.array(offsets)[rows[shared]].T
    places = Cells(*index.on_board(cells.xs[beside] + dx, cells.ys[beside] + dy))
    if index.board and (box := places.bounds):
        is_inside = places.inside(index.board.span(box))
        places, beside = places.select(is_inside), beside[is_inside]
    return index.around(places, offsets, times[beside])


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
