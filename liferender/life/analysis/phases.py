"""The shapes that a pattern goes through in one period, and which of its cells change meanwhile."""

from collections.abc import Iterable, Iterator

from liferender.errors import InputError
from liferender.life.analysis.budget import QUICK
from liferender.life.analysis.cycles import Cycle
from liferender.life.analysis.index import ABSENT, CellIndex
from liferender.life.analysis.objects import MOST_CELLS, undisturbed, watch_for_period
from liferender.life.analysis.outcome import Outcome
from liferender.life.analysis.search import Search
from liferender.life.cells import Cells
from liferender.life.engines.base import Universe
from liferender.life.engines.plane import create_universe
from liferender.life.rules.base import Rule

_MOST_CELLS = 200_000  # over all the phases of a pattern to find


def phases_of(cells: Cells, rule: Rule) -> list[Cells]:
    """Just the cells themselves, unless they are periodic, or a gun."""
    _check_size(cells.population)
    if rule.fills_empty_space:
        return [cells]
    universe = create_universe(rule, cells)
    outcome = Search(universe, None).outcome(QUICK)
    if not outcome.period or outcome.growth:
        return [cells]
    _check_size(cells.population * outcome.cycle)
    later = one_period(universe.advance_to(outcome.since), outcome)
    return [cells, *(phase for phase in later if phase.population)]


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
    return ever.select(CellIndex(always).find(ever.xs, ever.ys) == ABSENT), always
