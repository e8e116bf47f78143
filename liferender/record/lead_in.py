"""Where the cells of generation 0 were before it, for their trails.

A pattern that repeats as a whole is turned back along its cycle. Otherwise each object is, and a ship stops
where it would have touched something: another object, or the rest of the pattern. The rest is turned back too
if it repeats, as a gun does. If not, its past is unknown, and it is taken to have been as it is.
"""

from collections.abc import Iterator

import numpy as np

from liferender.life.analysis.index import CellIndex, brought_round
from liferender.life.analysis.objects import Objects
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.analysis.phases import one_period
from liferender.life.analysis.search import Search
from liferender.life.cells import Cells
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Ability
from liferender.limits import QUICK
from liferender.record.survey import Survey
from liferender.scene.worlds.world import World

_GLANCE = QUICK // 5  # the work that a default is worth: a soup must not wait for it


def lead_in_of(survey: Survey, asked: int | None) -> int:
    """Unless a length is asked for, one period of a pattern that repeats from the start."""
    world = survey.world
    if asked is not None or world.arrivals or not world.rule.can(Ability.PERIOD):
        return asked or 0
    outcome = survey.outcome(_GLANCE)
    is_gun = outcome.kind is Kind.GUN and not outcome.since and world.rule.can(Ability.OBJECTS)
    return outcome.cycle if is_gun or _comes_back(outcome) else 0


def _comes_back(outcome: Outcome) -> bool:
    return outcome.kind in (Kind.OSCILLATOR, Kind.SPACESHIP) and not outcome.since


def earlier_cells(survey: Survey, generations: int) -> Iterator[Cells]:
    """Generation -1, then -2, and so on. A cell may come twice."""
    if not generations:
        return
    if survey.world.rule.can(Ability.PERIOD) and _comes_back(outcome := survey.outcome(_GLANCE)):
        first, (dx, dy) = max(0, outcome.cycle - generations), outcome.shift
        last_phases = [survey.cells(generation) for generation in range(first, outcome.cycle)]
        for generation in range(-1, -generations - 1, -1):
            laps, phase = divmod(generation, outcome.cycle)
            yield last_phases[phase - first].moved(laps * dx, laps * dy)
    else:
        yield from _objects_turned_back(survey, generations)


def _objects_turned_back(survey: Survey, generations: int) -> Iterator[Cells]:
    world, board = survey.world, survey.world.board
    world.rule.require(Ability.OBJECTS, "a trail's `lead_in`", "Leave it out.")
    objects = survey.objects(0)
    paths, phases = objects.trajectories, _past_of_the_rest(objects, world)
    has_trail, is_there = paths.is_moving | (paths.periods > 1), np.ones(len(paths), bool)
    for generation in range(-1, -generations - 1, -1):
        cells, owners = paths.cells(generation)
        cells = Cells(*brought_round(cells.xs, cells.ys, board))
        rest = phases[generation % len(phases)]
        if paths.is_moving.any():
            everything = Cells.union([rest, cells.select(is_there[owners])])
            is_there &= ~paths.is_moving | paths.are_free(CellIndex(everything, board), generation)
        cells = cells.select((has_trail & is_there)[owners])
        cells = Cells.joined([rest, cells]) if len(phases) > 1 else cells
        yield cells.select(cells.inside(board.span(cells.bounds))) if board and cells.bounds else cells


def _past_of_the_rest(objects: Objects, world: World) -> list[Cells]:
    """The phases, from generation 0, of what is not a ship. Unless it repeats, the cells of no object."""
    if not objects.rest.population:
        return [objects.rest]
    staying = Cells.joined([objects.rest, objects.cells_of([not each.is_moving for each in objects.cycles])])
    universe = create_universe(world.rule, staying, world.board)
    outcome = Search(universe, world.board).outcome(
        QUICK if objects.trajectories.is_moving.any() else _GLANCE
    )
    if not outcome.cycle or any(outcome.shift):
        return [objects.rest]
    phases = list(one_period(universe.advance_to(outcome.since), outcome))
    phases = phases[-outcome.since % outcome.cycle :] + phases[: -outcome.since % outcome.cycle]
    return phases if CellIndex(phases[0]).holds(objects.rest).all() else [objects.rest]
