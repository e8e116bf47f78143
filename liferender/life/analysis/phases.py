"""The shapes that a pattern goes through in one period, and which of its cells change meanwhile."""

from collections.abc import Iterable, Iterator

import numpy as np

from liferender.errors import InputError
from liferender.geometry import enclosing
from liferender.life.analysis.cycles import Cycle, cycle_alone
from liferender.life.analysis.index import CellIndex, among
from liferender.life.analysis.interactions import connected
from liferender.life.analysis.objects import MOST_CELLS, ObjectFinder, undisturbed, watch_for_period
from liferender.life.analysis.outcome import Growth, Outcome
from liferender.life.analysis.playhead import playhead_from
from liferender.life.analysis.search import Search
from liferender.life.analysis.symmetry import touching
from liferender.life.analysis.trajectories import Trajectories
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Ability, Rule
from liferender.limits import QUICK, THOROUGH

_MOST_CELLS = 200_000  # over all the phases of a pattern to find
_LARGEST_PART, _LARGEST_SIGNAL = 3000, 40  # cells
_LONGEST_REACTION = 1000  # generations in which a part must recover
_YOUTH = 256  # generations in which the exhaust just behind an engine becomes regular
_WATCH = 32  # generations
_WIDEST_ASH = 64  # cells across an object that an engine leaves


def phases_of(cells: Cells, rule: Rule) -> list[Cells]:
    """The shapes by which a pattern is known: each phase if it repeats, and of a part only what stays."""
    _check_size(cells.population)
    if rule.fills_empty_space or not rule.can(Ability.PERIOD):
        return [cells]
    universe = create_universe(rule, cells)
    outcome = Search(universe, None).outcome(THOROUGH)
    if not outcome.period and (part := _part_among(cells, rule)):
        _check_size(sum(phase.population for phase in part.phases))
        return part.phases
    if outcome.growth:
        return _phases_of_engine(universe, outcome.growth)
    if not outcome.period:
        return [cells]
    _check_size(cells.population * outcome.cycle)
    later = one_period(universe.advance_to(outcome.since), outcome)
    return [cells, *(phase for phase in later if phase.population)]


def _part_among(cells: Cells, rule: Rule) -> Cycle | None:
    """A part's file may show its input too: its spaceships, or else those and whatever changes."""
    if not rule.can(Ability.OBJECTS) or cells.population > _LARGEST_PART:
        return None
    objects = ObjectFinder(playhead_from(create_universe(rule, cells)), rule, None).at(0)
    ships, rest = objects.cells_of([each.is_moving for each in objects.cycles]), CellIndex(objects.rest)
    numbers = connected(rest, touching(rule.neighborhood))
    islands = (rest.cells.select(numbers == number) for number in np.unique(numbers))
    changing = (island for island in islands if not cycle_alone(island, rule, 2))
    for signal in (ships, Cells.joined([ships, *changing])):
        part = cells.select(~among(signal)(cells))
        is_small = 0 < signal.population <= _LARGEST_SIGNAL
        cycle = cycle_alone(part, rule, _LONGEST_REACTION) if is_small else None
        if cycle and not cycle.is_moving and _recovers(cycle, part, signal):
            return cycle
    return None


def _recovers(cycle: Cycle, part: Cells, signal: Cells) -> bool:
    """Whether the signal meets the part, which is then whole again."""
    path = Trajectories([cycle], [(part.xs.min(), part.ys.min())], 0)
    both, alone = (create_universe(cycle.rule, each) for each in (Cells.joined([part, signal]), signal))
    has_met = False
    for generation in range(1, _LONGEST_REACTION):
        cells = both.advance_to(generation).cells()
        apart = Cells.joined([path.cells(generation)[0], alone.advance_to(generation).cells()])
        has_met = has_met or not cells.same_as(apart)
        if has_met and path.are_free(CellIndex(cells), generation).all():
            return True
    return False


def _phases_of_engine(universe: Universe, growth: Growth) -> list[Cells]:
    """Of a puffer or a rake, in its first periods and once it is steady, less what it has left behind."""
    first, period, (dx, dy) = universe.cells(), growth.period, growth.shift
    early = range(min(growth.since, max(2 * period, _YOUTH)))
    generations = [*early, *range(growth.since, growth.since + period)]
    if first.population * len(generations) > _MOST_CELLS:
        return [first]
    late = undisturbed(universe.copy().advance_to(growth.since + 2 * period), _WATCH).trajectories
    made = late.select((late.shifts * period != np.outer(late.periods, growth.shift)).any(axis=1))
    phases, room, offsets = [], None, touching(universe.rule.neighborhood)
    for generation in generations:
        cells = universe.advance_to(generation).cells()
        back = -dx * generation // period, -dy * generation // period
        if room and generation >= period:
            cells = cells.select(cells.moved(*back).inside(room.grown(_WIDEST_ASH, _WIDEST_ASH)))
        index = CellIndex(cells)
        cells = index.cells.moved(*back)
        is_kept = np.ones(cells.population, bool)
        if made and (whole := made.select(made.are_whole(index, generation))):
            left_behind = whole.select(whole.are_free(index, generation)).cells(generation)[0]
            is_kept = ~among(left_behind)(index.cells)
        if generation < period:  # The engine is what lies on the ground of its first period, moving along.
            room = enclosing([room, cells.select(is_kept).bounds])
        assert room
        parts = connected(index, offsets)
        phases.append(cells.select(is_kept & ~np.isin(parts, parts[~cells.inside(room)])))
    return [first, *(phase for phase in phases if phase.population)]


def _check_size(cells: int) -> None:
    if cells > _MOST_CELLS:
        raise InputError(
            f"a pattern to find with {cells:,} cells in all its phases is past the limit of {_MOST_CELLS:,}",
            "Find a part of it, or give its placement a `color`.",
        )


def sole_object(cells: Cells, rule: Rule) -> Cycle | None:
    """If the cells are exactly one object."""
    universe = create_universe(rule, cells)
    outcome = Search(universe, None).outcome(QUICK)
    if outcome.stable_at != 0 or not outcome.period or cells.population * outcome.period > MOST_CELLS:
        return None
    objects = undisturbed(universe, watch_for_period(outcome.period))
    return objects.cycles[0] if len(objects.cycles) == 1 and not objects.rest.population else None


def one_period(universe: Universe, outcome: Outcome) -> Iterator[Cells]:
    """Each generation from the universe's own, less the ships that fly off from what repeats."""
    for generation in range(universe.generation, universe.generation + outcome.cycle):
        yield outcome.without_escaping(universe.advance_to(generation).cells(), generation)


def rotor_and_stator(phases: Iterable[Cells]) -> tuple[Cells, Cells]:
    """Those that live in some phases, and those that are the same in all."""
    ever = always = None
    for phase in phases:
        ever, always = Cells.union([ever or phase, phase]), always or phase
        always = always.select(CellIndex(phase).holds(always))
    assert ever and always
    return ever.select(~among(always)(ever)), always
