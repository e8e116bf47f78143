"""The course of a search: it runs a pattern until that is known to repeat, to settle or to grow steadily.

The idea. It keeps the populations, and looks out for an earlier generation to come back. At checkpoints, each
half as far again as the last, it asks the populations whether a closer look may pay. If they are level
it takes the pattern apart (`objects.py`); if they rise evenly it looks for an engine (`growth.py`).
If all is objects, and some will meet much later, they are moved there by arithmetic, and it starts afresh.
The generation from which the answer holds is then found by bisection.

What is proved.
- If a generation comes back, moved or not, the pattern repeats for ever. That is all that is tried on a
  board, and under a rule that fills empty space.
- If every cell is in an object, and no two objects can ever meet, the pattern has settled.

What is only observed.
- Guns, puffers and rakes; and a machine that loses ships and then repeats, but is too large to watch whole.
- Bisection takes it that what has begun to hold goes on holding. For objects, each generation in which two
  were near each other is checked as well. For an engine, a disturbance that leaves no trace may be missed.

Giving up claims nothing. It happens when the pattern has grown too large to take apart, is a costly
machine, or has grown evenly without an engine for longer than a slow ship needs to cross it.
"""

from bisect import bisect_right, insort
from collections.abc import Callable
from functools import partial
from math import inf, isqrt, lcm

from liferender import limits
from liferender.geometry import Point
from liferender.life.analysis.budget import STEP, Steps, advancing, listing
from liferender.life.analysis.growth import Engine, find_engine, goes_on, growth_of, last_danger, watch_for
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.objects import Objects, finding, watch_for_period, work_of_finding
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.analysis.populations import Populations, Trend
from liferender.life.analysis.trajectories import Trajectories
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.engines.plane import create_universe
from liferender.life.topology import Topology

# Generations are counted from the start of the search.
_FIRST_CHECKPOINT = 199
_LONGEST_STRETCH = 6000  # between two checkpoints on the plane, where running past the end costs most
_STRIDE = 8  # It takes half the work of single steps, but hides odd periods until they have run 8 times.
_GROWN_STRIDE_FROM, _ALL_STRIDE_FROM = 900, 5000  # the first, once a pattern has grown threefold
_SNAPSHOTS = 32  # each time that the run doubles in length
_MOST_CELLS = 60_000  # in a pattern that has grown, and
_MOST_CELLS_LATE, _LATE = 10_000, 12_000  # after that many generations: no methuselah has as many
_WORTH_A_SECOND_LOOK = 5000  # cells
_MOST_WATCHED = 1_500_000  # cells, over all the generations of a watch
_LONG_WATCH = 60_000  # the same, in a watch for periods that nothing suggests
_TO_GET_CLEAR = 64  # generations for a new ship
_WORTH_COASTING = 256  # generations
_SLOWEST_SHIP = 16  # generations a cell

_Test = Callable[[Universe], Steps[bool]]
_Comparison = Callable[[Universe, Universe], Steps[bool]]


class Course:
    """`note` is told what is known on the way."""

    def __init__(self, board: Topology | None, note: Callable[[Outcome], None]) -> None:
        self._board, self._note = board, note
        self._snapshots: list[Universe] = []
        self._coasts: list[tuple[Trajectories, float]] = []  # all that there is, and until when
        self._most_cells = inf
        self._no_engine_in: Trend | None = None
        self._not_before = 0  # An engine was seen to come to grief by then.

    def steps(self, start: Universe) -> Steps[Outcome]:
        self._universe = start
        while not (outcome := (yield from self._stretch())):
            paths, until = self._coasts[-1]
            self._universe = self._coasted(paths, int(until))
        return outcome

    def latest(self, generation: int) -> Universe | None:
        after = bisect_right(self._snapshots, generation, key=lambda each: each.generation)
        for paths, until in reversed(self._coasts):
            last = int(min(generation, until))
            if last > max(paths.generation, self._snapshots[after - 1].generation) + _WORTH_COASTING:
                return self._coasted(paths, last)
        return self._snapshots[after - 1] if after else None

    def _coasted(self, paths: Trajectories, generation: int) -> Universe:
        limits.check_bounds(paths.rect_of_all(generation))
        return create_universe(self._universe.rule, paths.cells(generation)[0], None, generation)

    def _stretch(self) -> Steps[Outcome | None]:
        """None if all is objects, which can be moved on by arithmetic until two of them meet."""
        universe, coasts = self._universe, len(self._coasts)
        self._snapshots.append(start := universe.copy())
        populations, landmarks = Populations(start.generation, start.population), [start]
        is_open = not (self._board or start.rule.fills_empty_space or start.rule.is_placed)
        if is_open:
            self._most_cells = max(_MOST_CELLS, 2 * start.population)
        elapsed = _FIRST_CHECKPOINT
        while True:
            if landmark := (yield from self._run_to(start.generation + elapsed, populations, landmarks)):
                return (yield from self._cycle_from(landmark))
            landmarks = [start, *landmarks[max(1, len(landmarks) - 1) :], universe.copy()]
            unknown = Outcome(Kind.UNKNOWN, searched_to=universe.generation)
            self._note(unknown)
            if is_open:
                if universe.generation < start.generation + elapsed:  # It has outgrown the search.
                    return unknown
                if (outcome := (yield from self._look(populations, elapsed))) or len(self._coasts) > coasts:
                    return outcome
                if elapsed > _LATE and max(populations.counts) > max(_MOST_CELLS_LATE, 2 * start.population):
                    return unknown
                has_grown = universe.population > 3 * start.population
                if elapsed > (_GROWN_STRIDE_FROM if has_grown else _ALL_STRIDE_FROM):
                    populations.thin_out(_STRIDE)
            elapsed += 64 + (min(elapsed // 2, _LONGEST_STRETCH) if is_open else elapsed // 2)

    def _run_to(
        self, end: int, populations: Populations, landmarks: list[Universe]
    ) -> Steps[Universe | None]:
        """Stops at the first landmark that comes back."""
        universe, snapshots, work = self._universe, self._snapshots, 0
        wanted = [(landmark.population, landmark) for landmark in landmarks]
        gap = max(_SNAPSHOTS, (end - populations.first) // _SNAPSHOTS)
        while universe.generation < end and populations.counts[-1] <= self._most_cells:
            before = universe.work
            universe.advance(populations.stride)
            populations.counts.append(population := universe.population)
            for landmark in (each for count, each in wanted if count == population):
                yield 100 + population // 8
                if self._shift(landmark, universe):
                    return landmark
            if universe.generation >= snapshots[-1].generation + gap:
                snapshots.append(universe.copy())
            if (work := work + 5 + universe.work - before) > STEP:
                yield work
                work = 0
        yield work
        return None

    def _shift(self, earlier: Universe, later: Universe) -> Point | None:
        """How far the pattern has moved, if `later` is the same pattern."""
        if (later.generation - earlier.generation) % later.rule.phases:
            return None
        shift, board = earlier.shift_to(later), self._board
        if shift and board and ((shift[0] and board.rect.width) or (shift[1] and board.rect.height)):
            return None  # It cannot move for ever along a bounded side.
        return shift

    def _cycle_from(self, landmark: Universe) -> Steps[Outcome]:
        """The landmark has come back, though perhaps not for the first time."""
        now = self._universe

        def is_same(earlier: Universe, later: Universe) -> Steps[bool]:
            yield 100 + earlier.population // 8
            return bool(self._shift(earlier, later))

        since, cycle = yield from self._first_cycle(is_same, landmark.generation, now.generation)
        laps = (now.generation - landmark.generation) // cycle
        dx, dy = self._shift(landmark, now) or (0, 0)
        is_empty = cycle <= now.rule.phases and not (now.population or now.background)
        return self._ending(since, cycle, (dx // laps, dy // laps), is_empty)

    def _ending(
        self, since: int, cycle: int, shift: Point, is_empty: bool, ships: Trajectories | None = None
    ) -> Outcome:
        outcome = Outcome(Kind.SETTLES, since, cycle, shift, ships, searched_to=self._universe.generation)
        if is_empty:
            return outcome._replace(kind=Kind.DIES_OUT)
        if since > self._snapshots[0].generation or outcome.loses_ships:
            return outcome
        kind = Kind.SPACESHIP if any(shift) else Kind.OSCILLATOR if cycle > 1 else Kind.STILL_LIFE
        return outcome._replace(kind=kind)

    def _look(self, populations: Populations, elapsed: int) -> Steps[Outcome | None]:
        """At a checkpoint, whatever the populations make worth a try."""
        if self._universe.generation < self._not_before:
            return None
        stretch = 43 + elapsed // 3  # back to the last checkpoint, or further
        longest, phases = 2 * max(stretch, elapsed - 1500) // 5, self._universe.rule.phases
        trend = populations.trend(min(stretch, 400), longest, phases)
        if trend and trend.rise > 0:
            return (yield from self._try_growth(trend))
        trend = trend or populations.trend(100, longest, phases)
        if trend and not trend.rise:
            return (yield from self._try_settling(elapsed, trend))
        # Chaos too may look level, so such a look must not cost more than the run has.
        is_cheap = work_of_finding(self._universe, self._long_watch(elapsed)) < self._universe.work + STEP
        return (yield from self._try_settling(elapsed, None)) if is_cheap and populations.is_level else None

    def _long_watch(self, elapsed: int) -> int:
        """Longer as time goes by, to catch longer periods, unless there are many cells."""
        return min(elapsed // 2, max(64, _LONG_WATCH // max(1, self._universe.population)))

    def _try_settling(self, elapsed: int, trend: Trend | None) -> Steps[Outcome | None]:
        universe, watched, objects = self._universe, 0, None
        affordable = _MOST_WATCHED // max(1, universe.population)
        suggested = watch_for_period(trend.period) if trend else 0
        for watch in (suggested, self._long_watch(elapsed)):
            if watched < (watch := watch if watch <= affordable else min(64, affordable)):
                objects, watched = (yield from finding(universe, watch)), watch
                if objects.is_settled:
                    return (yield from self._settled(objects))
                if not objects.rest.population and objects.last_meetings.max() < inf:
                    # Ships are on their way to something.
                    paths = objects.trajectories
                    yield len(paths) ** 2 // 50
                    wait = paths.first_meeting(2 * universe.rule.radius, watch // 2) - 2
                    if wait > _WORTH_COASTING:
                        self._coasts.append((paths, universe.generation + wait))
                    return None
        if not (trend and objects and objects.escaping):
            return None
        engine = yield from find_engine(universe, trend.period, objects)
        return (yield from self._confirmed(engine, trend)) if engine and not any(engine.shift) else None

    def _settled(self, objects: Objects) -> Steps[Outcome]:
        """Turn the objects back, and find the generation from which the run agrees with them."""
        paths = objects.trajectories
        if paths.is_moving.any():
            self._coasts.append((paths, inf))

        def agrees(universe: Universe) -> Steps[bool]:
            yield 100 + universe.population // 8
            expected = paths.cells(universe.generation)[0]
            return expected.population == universe.population and expected.same_as(universe.cells())

        since = yield from self._earliest(agrees, objects.generation)
        # Bisection misses a passing disturbance that leaves no trace. One needs two objects close together.
        last_near = objects.generation + objects.last_meetings.max(initial=-inf) + 2
        universe = yield from self._at(since)
        while universe.generation < last_near:
            if not (yield from agrees((yield from advancing(universe, 1)))):
                since = universe.generation + 1
        velocities = {cycle.velocity for cycle in objects.cycles}
        vx, vy = velocities.pop() if len(velocities) == 1 else (0, 0)
        cycle = lcm(*(each.period for each in objects.cycles if each.velocity == (vx, vy)))
        ships = paths.select(paths.is_moving)
        outcome = self._ending(since, cycle, (int(vx * cycle), int(vy * cycle)), not objects.cycles, ships)
        return outcome._replace(objects=objects)

    def _try_growth(self, trend: Trend) -> Steps[Outcome | None]:
        universe = self._universe
        is_new = not self._no_engine_in or self._no_engine_in.since + _STRIDE < trend.since
        if is_new or universe.population <= _WORTH_A_SECOND_LOOK:
            objects = yield from finding(universe, watch_for(universe.population))
            if engine := (yield from find_engine(universe, trend.period, objects)):
                return (yield from self._confirmed(engine, trend))
        self._no_engine_in = trend
        unknown = Outcome(Kind.UNKNOWN, searched_to=universe.generation, grows_from=trend.since)
        self._note(unknown)
        box = (yield from self._at(trend.since)).bounds
        has_been_crossed = box and universe.generation - trend.since > 100 + _SLOWEST_SHIP * max(box.size)
        return unknown if has_been_crossed else None

    def _confirmed(self, engine: Engine, trend: Trend) -> Steps[Outcome | None]:
        rise = trend.rise * engine.period // trend.period
        span = lcm(engine.period, engine.escort_period)
        yield len(engine.after.cycles) ** 2 // 50
        holds, late = yield from goes_on(engine, rise, last_danger(engine) + span + _TO_GET_CLEAR)
        if not holds:
            self._not_before = late.generation
            return None
        if not any(engine.shift):
            return (yield from self._resting(engine, span, late))
        growth = yield from growth_of(engine)
        since = growth.since + -growth.since % growth.period  # so that a loop begins in the phase of the file
        kind = Kind.PUFFER if growth.leaves_ash else Kind.RAKE
        outcome = Outcome(kind, since, growth.period, growth.shift, growth=growth, emits=growth.ships)
        return outcome._replace(searched_to=late.generation, grows_from=trend.since)

    def _resting(self, engine: Engine, span: int, late: Universe) -> Steps[Outcome | None]:
        """An engine that stays in place. The ships that it had after `span` escape if `late` has them too."""
        paths = (yield from finding(late, watch_for(late.population))).trajectories
        ships = yield from self._whole_at(paths.select(paths.is_moving), engine.start.generation + span)

        def is_same(earlier: Universe, later: Universe) -> Steps[bool]:
            staying: list[Cells] = []
            for each in (earlier, later):
                staying.append(ships.removed_from((yield from listing(each)), each.generation))
            return staying[0].same_as(staying[1])

        first = engine.start.generation
        if not (yield from is_same(engine.start, (yield from self._at(first + span)))):
            return None
        since, cycle = yield from self._first_cycle(is_same, first, first + span)
        early = yield from self._whole_at(ships, since)
        ships = yield from self._whole_at(ships, since + cycle)
        outcome = self._ending(since, cycle, (0, 0), False, ships)._replace(searched_to=late.generation)
        if len(ships) == len(early):
            return outcome
        emits = tuple(each for each in engine.made(cycle) if each.is_moving)
        return outcome._replace(kind=Kind.GUN, emits=emits)

    def _whole_at(self, ships: Trajectories, generation: int) -> Steps[Trajectories]:
        cells = yield from listing((yield from self._at(generation)))
        return ships.select(ships.are_whole(CellIndex(cells), generation))

    def _at(self, generation: int) -> Steps[Universe]:
        """A universe of the caller's own."""
        earlier = self.latest(generation)
        assert earlier
        universe = yield from advancing(earlier.copy(), generation - earlier.generation)
        insort(self._snapshots, universe, key=lambda each: each.generation)
        return universe.copy()

    def _earliest(self, holds: _Test, known: int) -> Steps[int]:
        """The first generation that passes a test, which generation `known` does."""
        probe = self._snapshots[0].generation  # Most patterns that repeat do so from the start.
        fails = probe - 1
        while known - fails > 1:
            passes = yield from holds((yield from self._at(probe)))
            fails, known = (fails, probe) if passes else (probe, known)
            probe = (fails + known) // 2
        return known

    def _first_cycle(self, is_same: _Comparison, first: int, last: int) -> Steps[tuple[int, int]]:
        """The first generation and the shortest period of what is the same in those two generations."""

        def is_back(period: int, earlier: Universe) -> Steps[bool]:
            return (yield from is_same(earlier, (yield from self._at(earlier.generation + period))))

        cycle, start = last - first, (yield from self._at(first))
        small = [each for each in range(1, isqrt(cycle) + 1) if cycle % each == 0]
        for divisor in sorted({*small, *(cycle // each for each in small)} - {cycle}):
            if divisor % start.rule.phases == 0 and (yield from is_back(divisor, start)):
                cycle = divisor
                break
        return (yield from self._earliest(partial(is_back, cycle), first)), cycle
