"""What becomes of the spaceships that are free in a generation: whole, and touched by no other live cell.

The idea. A ship's course is known for all time, so one look at a late generation tells whether it is still
on it. If not, the run is followed until the ship is first touched. If so, it may still brush something and
come to no harm, so it is followed until the pattern is calm, and it has left all else behind. Generations in
which nothing could reach a ship, even at the speed of light, are skipped.

That a ship is touched, and when, is exact. That it escapes is as sure as the pattern's outcome. If that is
unknown, it is on course as far as the search has looked, and after it has had the time to cross the pattern.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from liferender.feedback import generation_progress
from liferender.geometry import Array, Point
from liferender.life.analysis.cycles import Cycle
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.objects import Objects
from liferender.life.analysis.outcome import Outcome
from liferender.life.analysis.playhead import Playhead
from liferender.life.analysis.trajectories import Trajectories
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.topology import Topology

_ROUND = 64  # generations. Looks ahead end at multiples of it, so that successive frames share them.
_CROSSING = 8  # generations for each cell across a pattern: a glider goes there and back
_WORTH_A_SKIP = 16  # generations between two looks for a chance to skip some
_STRETCH = 128  # generations
_FOR_EVER = 2**62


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
    """It is quick while generations rise. `arrivals` are the generations at which cells are added."""

    def __init__(
        self, at: Callable[[int], Universe], board: Topology | None, outcome: Outcome, arrivals: Sequence[int]
    ) -> None:
        self._near, self._far, self._board, self._outcome = Playhead(at), Playhead(at), board, outcome
        self._arrivals, box = arrivals, at(0).bounds
        waited = outcome.searched_to - outcome.since if outcome.cycle else 0
        self._flight = min(max(_CROSSING * max(box.size if box else (0,)), waited), _FOR_EVER // 4)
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
            sure_until = _FOR_EVER if self._outcome.objects else end
            touches = self._touches(paths.select(np.array(new)), end)
            for number, touch in zip(np.flatnonzero(new).tolist(), touches, strict=True):
                self._known[courses[number]] = range(now, touch or sure_until), touch
        return [
            ship._replace(touches_at=self._known[each][1]) for ship, each in zip(ships, courses, strict=True)
        ]

    def free_since(self, ships: Sequence[Ship], first: int) -> list[int]:
        """For ships of one generation, since when each has been free. None is traced to before `first`."""
        if not ships:
            return []
        last = ships[0].generation
        paths = Trajectories([ship.cycle for ship in ships], [ship.origin for ship in ships], last)
        since = np.full(len(ships), first)
        # Going back stretch by stretch, only the ships that have been made by then need watching.
        for end in range(last, first - 1, -_STRETCH):
            ends = np.where(since == first, end, first - 1)
            for generation, is_free in self._watch(paths, max(first, end - _STRETCH + 1), ends):
                since[~is_free] = generation + 1
        return list(since.tolist())

    def _touches(self, paths: Trajectories, end: int) -> list[int | None]:
        late = max(self._outcome.searched_to, end + _ROUND + self._flight)
        clear = np.minimum(self._clear_by(paths, end), late)
        survives = paths.are_whole(CellIndex(self._far.cells(late), self._board), late)
        ends, touches = np.where(survives, clear, late), np.zeros(len(paths), np.int64)
        for generation, is_free in self._watch(paths, paths.generation, ends):
            touches[~is_free] = ends[~is_free] = generation
        return [touch or None for touch in touches.tolist()]

    def _clear_by(self, paths: Trajectories, end: int) -> Array:
        """For each ship that stays on course, a generation after which it passes nothing more."""
        outcome = self._outcome
        if self._board:  # Once the whole board repeats, so does each ship's freedom.
            return np.full(len(paths), max(end, outcome.since + outcome.cycle) + _ROUND)
        calm = max(end, 0 if outcome.growth else outcome.since, *self._arrivals)
        if final := outcome.objects:
            last_near = final.generation + final.last_meetings.max(initial=-np.inf)
            return np.full(len(paths), int(max(calm, last_near)) + _ROUND)
        clear = np.maximum(calm, paths.generation + paths.last_meetings(2))
        rest = paths.removed_from(outcome.without_escaping(self._far.cells(calm), calm), calm)
        for number, departure in paths.departures(rest.bounds) if rest.bounds else ():
            clear[number] = max(clear[number], departure)
        return clear.astype(np.int64) + _ROUND

    def _watch(self, paths: Trajectories, first: int, ends: Array) -> Iterator[tuple[int, Array]]:
        """Which are free, in each generation in which that may change. Past its end, one counts as free.

        The caller may bring `ends` forward meanwhile.
        """
        now, look_at, is_watched, watched = first, first, np.ones(len(paths), bool), paths
        with generation_progress("following ships", max(0, int(ends.max()) - first)) as report:
            while (ends >= now).any():
                if ((ends >= now) != is_watched).any():
                    watched = paths.select(is_watched := ends >= now)
                cells, is_free, skip = self._near.cells(now), ~is_watched, 0
                is_free[is_watched] = watched.are_free(CellIndex(cells, self._board), now)
                yield now, is_free
                if now >= look_at and not self._board:
                    skip = watched.clearance(cells, now, is_free[is_watched])
                    # Both an arrival and the generation before it are seen: a ship may be missing till then.
                    skip = min([skip, *(max(0, each - now - 2) for each in self._arrivals if each > now)])
                    look_at = now if skip > 2 else now + _WORTH_A_SKIP
                step = min(1 + skip, int(ends.max()) + 1 - now)
                now += step
                report(step)
