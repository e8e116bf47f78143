"""The spaceships that go into a circuit and come out of it, and when the circuit is stable."""

from functools import cached_property, lru_cache

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.geometry import Rect
from liferender.life.analysis.budget import THOROUGH
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.lineage import among
from liferender.life.analysis.ships import Ship
from liferender.life.analysis.trajectories import Trajectories
from liferender.life.cells import Cells
from liferender.life.rules.base import Ability
from liferender.record.survey import Survey

_STRETCH = 64  # generations


class Signals:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._inputs: dict[int, list[Ship]] = {}
        self._escaping = lru_cache(32)(self._escaping_in)

    def inputs(self, start: int, generation: int) -> list[Cells]:
        """Those that are free at `start` or placed later, and will meet something; each until it does."""
        if start not in self._inputs:
            ships = self._survey.ships(start)
            for when, placed in self._survey.world.arrivals.items():
                if when > start:
                    ships = [
                        *ships,
                        *(s for s in self._survey.ships(when) if among(placed)(s.at(when)).all()),
                    ]
            self._inputs[start] = ships
        return [
            ship.at(generation)
            for ship in self._inputs[start]
            if ship.touches_at is not None
            and generation < ship.touches_at
            and self._is_there(ship, start, generation)
        ]

    def _is_there(self, ship: Ship, start: int, generation: int) -> bool:
        """Before `start`, one that is free then may not have been made or placed yet."""
        if generation >= ship.generation:
            return True
        return ship.generation == start and bool(
            among(self._survey.cells(generation))(ship.at(generation)).all()
        )

    def outputs(self, generation: int) -> list[Ship]:
        """Those that are free, and will meet nothing more."""
        return [ship for ship, first in self._escaping(generation // _STRETCH) if first <= generation]

    def _escaping_in(self, stretch: int) -> list[tuple[Ship, int]]:
        """The ships that escape at the end of a stretch, and from when in it each has been free.

        To trace them back is much less work than to find the objects of every generation.
        """
        generations = range(stretch * _STRETCH, (stretch + 1) * _STRETCH)
        ships = [ship for ship in self._survey.ships(generations[-1]) if ship.touches_at is None]
        if not ships:
            return []
        origins, firsts = np.array([ship.origin for ship in ships]), np.full(len(ships), generations[0])
        paths = Trajectories([ship.cycle for ship in ships], origins, generations[-1])
        cells_at, board = self._survey.playhead(), self._survey.world.board
        for now in generations:
            firsts[~paths.are_free(CellIndex(cells_at(now), board), now)] = now + 1
        return list(zip(ships, firsts.tolist(), strict=True))

    @cached_property
    def stable(self) -> range:
        """The first period in which all but the escaping ships repeats."""
        self._survey.world.rule.require(Ability.PERIOD, "`stable`")
        outcome = self._survey.outcome(THOROUGH)
        if not outcome.cycle or outcome.growth:
            reason = (
                f"this one is a {outcome.kind}"
                if outcome.cycle
                else "none was found within the search's budget"
            )
            raise InputError(
                f"this mark needs a time from which all but the escaping ships repeats, but {reason}",
                "Give `ghost` or `over` a number.",
            )
        return range(outcome.since, outcome.since + outcome.cycle)


def lane(ship: Ship, generation: int, near: Rect) -> Cells:
    """The ground that a ship covers from that generation on, as far as it lies in the rectangle."""
    lap = Cells.union(ship.at(generation + time) for time in range(ship.cycle.period))
    box, first, last = lap.bounds, 0, None
    assert box
    for low, size, edge, side, step in zip(
        box.corner, box.size, near.corner, near.size, ship.cycle.shift, strict=True
    ):
        if step:
            enters, leaves = sorted(((edge - low - size) // step, (edge + side - low) // step))
            first, last = max(first, enters), leaves if last is None else min(last, leaves)
    assert last is not None
    limits.check_live_cells((last - first) * lap.population)
    dx, dy = np.outer(ship.cycle.shift, np.arange(first, last + 1))[:, :, None]
    cells = Cells((lap.xs + dx).ravel(), (lap.ys + dy).ravel())
    return cells.select(cells.inside(near))
