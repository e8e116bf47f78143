"""Recognises guns, puffers and rakes: an engine that comes round, moved or not, with more objects about it.

The idea. The populations suggest a period. The engine is what is left when the undisturbed objects are
taken away, and it must be the same one period later. It will then go on as long as nothing disturbs it or
what it makes. So we work out when the last thing that could meet another has done so: objects, the engine,
and the ships that it has not yet fired, which lie along a line. The run is followed until then, and must
still be as predicted.

This is observed, not proved. The engine is seen in one phase, with a margin for the others, and of the
long run only the populations and the engine at the end are checked.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, lcm
from typing import NamedTuple

import numpy as np

from liferender.geometry import Array, Point, Rect
from liferender.life.analysis.budget import Steps, advancing, listing
from liferender.life.analysis.cycles import Cycle, Velocity
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.objects import Objects, finding
from liferender.life.analysis.outcome import Growth
from liferender.life.analysis.trajectories import Trajectories, last_overlaps
from liferender.life.cells import Cells
from liferender.life.engines import Universe

_WATCHES = 64, 32, 16  # generations: the longest that `_CELLS_WATCHED` allows, or else the last
_CELLS_WATCHED = 100_000
_MARGIN = 16  # cells by which an engine's other phases may reach past the one seen


class Engine(NamedTuple):
    """After `period` generations it is back, moved by `shift`. A shorter period may do too."""

    start: Universe
    period: int
    shift: Point
    before: Objects
    after: Objects

    @property
    def velocity(self) -> Velocity:
        return Fraction(self.shift[0], self.period), Fraction(self.shift[1], self.period)

    @property
    def escorts(self) -> list[bool]:
        """Which of the objects `before` keep pace with it."""
        return [cycle.velocity == self.velocity for cycle in self.before.cycles]

    @property
    def escort_period(self) -> int:
        return lcm(*(cycle.period for cycle in self.before.cycles if cycle.velocity == self.velocity))

    def made(self, generations: int) -> list[Cycle]:
        """The objects that it adds in that many generations."""

        def kind(cycle: Cycle) -> tuple[Point, frozenset[int]]:
            return cycle.shift, frozenset(cycle.shapes)

        examples = {kind(cycle): cycle for cycle in self.after.cycles}
        more = Counter(map(kind, self.after.cycles)) - Counter(map(kind, self.before.cycles))
        return [examples[key] for key, n in more.items() for _ in range(ceil(n * generations / self.period))]


def watch_for(population: int) -> int:
    return next((watch for watch in _WATCHES if watch * population <= _CELLS_WATCHED), _WATCHES[-1])


def find_engine(start: Universe, period: int, before: Objects) -> Steps[Engine | None]:
    """`period` is that of the populations, and `before` are the objects of `start`."""
    later = start.copy()
    # A mirror image has the same population, so the engine may take longer than the population does.
    for span in (period, 2 * period, 4 * period):
        yield from advancing(later, start.generation + span - later.generation)
        if (yield from _may_hold(later, before.rest, span)):
            after = yield from finding(later, before.groups.steps)
            if (shift := _shift_between(before.rest, after.rest)) is not None:
                return Engine(start.copy(), span, shift, before, after)
            if after.rest.population - before.rest.population == later.population - start.population > 0:
                break  # All the growth is the engine's own, as in a wick that is being stretched.
    return None


def _may_hold(later: Universe, engine: Cells, generations: int) -> Steps[bool]:
    """Whether those cells are in it, moved no faster than light. It is much cheaper than finding objects."""
    if not engine.population:
        return True
    index = CellIndex((yield from listing(later)))
    dx, dy = index.cells.xs - engine.xs[0], index.cells.ys - engine.ys[0]
    is_left = np.maximum(np.abs(dx), np.abs(dy)) <= generations * later.rule.radius
    for x, y in zip(engine.xs[:64].tolist(), engine.ys[:64].tolist(), strict=True):
        dx, dy = dx[is_left], dy[is_left]
        is_left = index.find(x + dx, y + dy) >= 0
    return bool(is_left.any())


def _shift_between(before: Cells, after: Cells) -> Point | None:
    # At some moments a gun of glider loops is nothing but undisturbed objects.
    first, second = (cells.bounds or Rect(0, 0, 0, 0) for cells in (before, after))
    shift = second.x - first.x, second.y - first.y
    return shift if before.moved(*shift).same_as(after) else None


def last_danger(engine: Engine) -> int:
    """A generation by which all that could ever disturb the engine, or what it makes, has had its chance."""
    after, reach = engine.after, 2 * engine.start.rule.radius
    paths, velocity = after.trajectories, np.array(engine.velocity, float)
    times = [paths.last_meetings(reach)]
    own = [paths.box_of(rect.grown(_MARGIN))] if (rect := after.rest.bounds) else []
    times += [last_overlaps(paths.boxes, box, paths.velocities - velocity) for box in own]
    for made in {cycle.velocity for cycle in engine.made(engine.period)} - {engine.velocity}:
        is_sent = np.array([cycle.velocity == made for cycle in after.cycles])
        is_traced = is_sent if any(made) or not own else np.zeros(len(paths), bool)
        sources = np.concatenate([np.reshape(own, (-1, 2, 2)), paths.boxes[is_traced]])
        times.append(_crossings(paths, sources, made, engine.velocity, reach))
    every = np.concatenate(times)
    return after.generation + ceil(every[np.isfinite(every)].max(initial=0))


def _crossings(paths: Trajectories, sources: Array, made: Velocity, engine: Velocity, reach: int) -> Array:
    """When each object has crossed the line of a stream, which holds all its ships, fired or not.

    `sources` are boxes that the stream passes through. Only the direction across it matters.
    """
    across = np.array([engine[1] - made[1], made[0] - engine[0]], float)
    across /= np.abs(across).max()

    def seen_along(boxes: Array) -> Array:
        return np.sort(boxes * across, axis=1).sum(axis=2, keepdims=True)

    ends = seen_along(sources)
    stream = np.array([[ends.min() - 2 * reach], [ends.max() + 2 * reach]])
    speeds = ((paths.velocities - np.array(made, float)) @ across).round(9)
    return last_overlaps(seen_along(paths.boxes), stream, speeds[:, None])


def goes_on(engine: Engine, rise: int, end: int) -> Steps[tuple[bool, Universe]]:
    """Whether it does so until `end`, with that rise in each period. Also the run, as far as it agreed."""
    start, universe, laps = engine.start, engine.start.copy(), 0
    while universe.generation < end:
        laps += ceil(_WATCHES[0] / engine.period)
        yield from advancing(universe, start.generation + laps * engine.period - universe.generation)
        if universe.population != start.population + laps * rise:
            return False, universe
    expected = engine.before.rest.moved(laps * engine.shift[0], laps * engine.shift[1])
    return bool(CellIndex((yield from listing(universe))).holds(expected).all()), universe


def growth_of(engine: Engine) -> Steps[Growth]:
    """Of an engine that moves, with its shortest period."""
    rect = Cells.joined([engine.before.rest, engine.before.cells_of(engine.escorts)]).bounds
    assert rect
    period = engine.period
    for shorter, shift in _divisions(engine):
        if (yield from _returns(engine, rect, shorter, shift)):
            period = shorter
            break
    period = lcm(period, engine.escort_period)
    dx, dy = (int(speed * period) for speed in engine.velocity)
    made = engine.made(period)
    ships = tuple(cycle for cycle in made if cycle.is_moving)
    return Growth(engine.start.generation, period, (dx, dy), rect, ships, len(ships) < len(made))


def _divisions(engine: Engine) -> Iterator[tuple[int, Point]]:
    """Each shorter period that divides its period and its shift evenly, shortest first."""
    period, (dx, dy) = engine.period, engine.shift
    for parts in range(period, 1, -1):
        if not (period % (parts * engine.start.rule.phases) or dx % parts or dy % parts):
            yield period // parts, (dx // parts, dy // parts)


def _returns(engine: Engine, rect: Rect, period: int, shift: Point) -> Steps[bool]:
    universe, first = engine.start.copy(), engine.before.cells.select(engine.before.cells.inside(rect))
    for laps in range(1, engine.period // period + 1):
        cells = yield from listing((yield from advancing(universe, period)))
        cells = cells.moved(-laps * shift[0], -laps * shift[1])
        if not first.same_as(cells.select(cells.inside(rect))):
            return False
    return True
