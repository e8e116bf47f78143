"""What becomes of the spaceships that are free in a generation: whole, and touched by no other live cell.

The idea. A ship's course is known for all time, so one look at a late generation tells whether it is still
on it. If not, the run is followed until the ship is first touched. If so, only the next few generations
are, since a ship that has just been made may yet brush a spark and come to no harm.

That a ship is touched, and when, is exact. That it escapes is observed: it is on course as far as the search
for a period has looked, and after it has had the time to cross the pattern. A later touch that does it no
harm is not seen.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from liferender.feedback import generation_progress
from liferender.geometry import Point
from liferender.life.analysis.cycles import Cycle
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.objects import Objects
from liferender.life.analysis.outcome import Outcome
from liferender.life.analysis.playhead import Playhead
from liferender.life.analysis.trajectories import Trajectories
from liferender.life.cells import Cells
from liferender.life.engines.base import Universe
from liferender.life.topology import Topology

_ROUND = 64  # generations. Looks ahead end at multiples of it, so that successive frames share them.
_CROSSING = 8  # generations for each cell across a pattern: a glider goes there and back


class Ship(NamedTuple):
    cycle: Cycle
    origin: Point  # of the cycle's first phase, which it has at `generation`
    generation: int
    touches_at: int | None = None  # the first generation at which it is not free; None if it escapes

    def at(self, generation: int) -> Cells:
        """Where it is at any generation, or would be."""
        return self.cycle.at(generation - self.generation).moved(*self.origin)

    @property
    def course(self) -> tuple[int, Point, Point]:
        """The same for one ship, in whichever generation it was found."""
        cells = self.at(0)
        shape = self.cycle.shapes[-self.generation % self.cycle.period]
        return shape, self.cycle.shift, (int(cells.xs.min()), int(cells.ys.min()))


class ShipFollower:
    """It is quick while generations rise. What it keeps changes no answer."""

    def __init__(self, at: Callable[[int], Universe], board: Topology | None, outcome: Outcome) -> None:
        self._near, self._far, self._board, self._outcome = Playhead(at), Playhead(at), board, outcome
        box = at(0).bounds
        waited = outcome.searched_to - outcome.since if outcome.cycle else 0
        self._flight = max(_CROSSING * max(box.size if box else (0,)), waited)
        self._known: dict[object, tuple[range, int | None]] = {}  # by course, with when the answer holds

    def ships(self, objects: Objects) -> list[Ship]:
        now, paths = objects.generation, objects.trajectories
        paths = paths.select(paths.is_moving)
        if not paths:
            return []
        paths = paths.select(paths.are_free(CellIndex(objects.cells, self._board), now))
        ships = [
            Ship(cycle, (x, y), now)
            for cycle, (x, y) in zip(paths.cycles, paths.origins.tolist(), strict=True)
        ]
        courses = [ship.course for ship in ships]
        new = [each not in self._known or now not in self._known[each][0] for each in courses]
        if any(new):
            end = (now // _ROUND + 1) * _ROUND
            touches = self._touches(paths.select(np.array(new)), end)
            for number, touch in zip(np.flatnonzero(new).tolist(), touches, strict=True):
                self._known[courses[number]] = range(now, touch or end), touch
        return [
            ship._replace(touches_at=self._known[each][1]) for ship, each in zip(ships, courses, strict=True)
        ]

    def _touches(self, paths: Trajectories, end: int) -> list[int | None]:
        late = max(self._outcome.searched_to, end + _ROUND + self._flight)
        survives = paths.are_whole(CellIndex(self._far.cells(late), self._board), late)
        touches, generation = np.zeros(len(paths), np.int64), paths.generation
        with generation_progress("following ships", late - generation) as report:
            while ((touches == 0) & ~(survives & (generation >= end + _ROUND))).any():
                generation += 1
                is_free = paths.are_free(CellIndex(self._near.cells(generation), self._board), generation)
                touches[(touches == 0) & ~is_free & ~(survives & (generation > end + _ROUND))] = generation
                report(1)
        return [touch or None for touch in touches.tolist()]
