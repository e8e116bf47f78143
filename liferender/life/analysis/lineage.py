"""Owners that pass from cells to their descendants, on the whole plane.

A survivor keeps its owner. A newborn takes the commonest owner among its live neighbours, where
having none counts as one owner. A tie goes to the lowest number, and to no owner last.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError
from liferender.feedback import generation_progress
from liferender.geometry import Array
from liferender.life.analysis.index import ABSENT, CellIndex, among
from liferender.life.analysis.playhead import CellsAt
from liferender.life.cells import Cells
from liferender.life.rules import Rule
from liferender.life.topology import Topology

LONGEST_GAP = 200_000  # generations between two that are asked for
_MOST_WORK = 2_000_000_000  # cells times generations, in one such gap


class Claim(NamedTuple):
    """At that generation an owner takes some of the live cells, also from other owners."""

    generation: int
    owner: int
    takes: Callable[[Cells], Array]  # says which of them


class Owned(NamedTuple):
    generation: int
    live: CellIndex
    owners: Array  # for each cell its owner, or a number higher than any

    def cells_of(self, owner: int) -> Cells:
        return self.live.cells.select(self.owners == owner)


class Lineage:
    """It is quick while generations rise. `arrivals` are the cells that are added, by generation."""

    def __init__(
        self,
        cells_at: CellsAt,
        claims: Sequence[Claim],
        rule: Rule,
        board: Topology | None,
        arrivals: Mapping[int, Cells] | None = None,
    ) -> None:
        self._arrivals = arrivals or {}
        self._cells_at, self._claims, self._rule, self._board = cells_at, claims, rule, board
        self._offsets, self._nobody = rule.neighborhood.offsets(), max(claim.owner for claim in claims) + 1
        self._latest: Owned | None = None

    def at(self, generation: int) -> Owned:
        now = self._latest
        if now is None or now.generation > generation:
            now = self._unowned(min(generation, *(claim.generation for claim in self._claims)))
        _check_gap(generation - now.generation, now.live.cells.population)
        with generation_progress("following", generation - now.generation) as report:
            while (before := now.generation) < generation:
                if (now.owners == self._nobody).all():
                    later = (claim.generation for claim in self._claims if claim.generation > before)
                    now = self._unowned(min([generation, *later]))
                else:
                    now = self._next(now)
                report(now.generation - before)
        self._latest = now
        return now

    def _live(self, generation: int) -> CellIndex:
        return CellIndex(alive(self._cells_at(generation), self._rule), self._board)

    def _unowned(self, generation: int) -> Owned:
        index = self._live(generation)
        return self._claimed(Owned(generation, index, np.full(index.cells.population, self._nobody)))

    def _next(self, before: Owned) -> Owned:
        index = self._live(before.generation + 1)
        same = before.live.find(index.cells.xs, index.cells.ys)
        owners, born = before.owners[same], np.flatnonzero(same == ABSENT)
        parents = before.live.around(index.cells.select(born), self._offsets)
        owners[born] = _commonest(before.owners[parents], parents != ABSENT, self._nobody)
        if added := self._arrivals.get(before.generation + 1):  # These were not born of their neighbours.
            owners[born[among(added)(index.cells.select(born))]] = self._nobody
        return self._claimed(Owned(before.generation + 1, index, owners))

    def _claimed(self, owned: Owned) -> Owned:
        for claim in self._claims:
            if claim.generation == owned.generation:
                owned.owners[claim.takes(owned.live.cells)] = claim.owner
        return owned


def _commonest(owners: Array, has_vote: Array, nobody: int) -> Array:
    """In each column, the owner with the most votes; of several, the lowest."""
    owners, votes = np.where(has_vote, owners, nobody), np.zeros(owners.shape, np.int64)
    for row, counts in zip(owners, has_vote, strict=True):
        votes += (owners == row) & counts
    return np.where(votes == votes.max(axis=0), owners, nobody).min(axis=0)


def _check_gap(generations: int, population: int) -> None:
    if generations > LONGEST_GAP or generations * population > _MOST_WORK:
        raise InputError(
            f"following cells means watching every generation, and {generations:,} generations of "
            f"{population:,} cells is past the limit of {LONGEST_GAP:,}, or of 2 billion cells in all",
            "Begin to follow later, with `generations` on the mark; or use `{find: ...}`.",
        )


def alive(cells: Cells, rule: Rule) -> Cells:
    """Without those whose state does not count as alive, such as dying ones."""
    return cells if rule.states == 2 else cells.select(rule.counted(cells.states) != 0)
