"""Where the spaceships and oscillators of generation 0 were before it, for their trails.

Each object is turned back along its own cycle. A ship stops where it would have touched something: another
object, or the rest of the pattern. The rest is turned back too if it repeats, as a gun does. If not, its
past is unknown, and it is taken to have been as it is.
"""

from collections.abc import Iterator

import numpy as np

from liferender.geometry import Array, Rect
from liferender.life.analysis.budget import QUICK
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.objects import Objects
from liferender.life.analysis.phases import one_period
from liferender.life.analysis.search import Search
from liferender.life.cells import Cells
from liferender.life.engines.plane import create_universe
from liferender.life.rules.base import Ability
from liferender.record.run import Run
from liferender.scene.worlds.world import World


def earlier_cells(run: Run, generations: int) -> Iterator[Cells]:
    """Generation -1, then -2, and so on. A cell may come twice."""
    if not generations:
        return
    world, board = run.world, run.world.board
    world.rule.require(Ability.OBJECTS, "a trail's `lead_in`")
    objects = run.survey.objects(0)
    paths = objects.trajectories
    phases = _past_of_the_rest(objects, world) if paths.is_moving.any() else []
    has_trail, is_there = paths.is_moving | (paths.periods > 1), np.ones(len(paths), bool)
    for generation in range(-1, -generations - 1, -1):
        cells, owners = paths.cells(generation)
        cells = Cells(*CellIndex(cells, board).on_board(cells.xs, cells.ys))
        if phases:
            everything = Cells.union([phases[generation % len(phases)], cells.select(is_there[owners])])
            is_there &= ~paths.is_moving | paths.are_free(CellIndex(everything, board), generation)
        cells = cells.select((has_trail & is_there)[owners])
        yield cells.select(cells.inside(board.span(cells.bounds))) if board and cells.bounds else cells


def _past_of_the_rest(objects: Objects, world: World) -> list[Cells]:
    """The phases, from generation 0, of what is not a ship. Unless it repeats, the cells of no object."""
    if not objects.rest.population:
        return [objects.rest]
    staying = Cells.joined([objects.rest, objects.cells_of([not each.is_moving for each in objects.cycles])])
    universe = create_universe(world.rule, staying, world.board)
    outcome = Search(universe, world.board).outcome(QUICK)
    if not outcome.cycle or any(outcome.shift):
        return [objects.rest]
    phases = list(one_period(universe.advance_to(outcome.since), outcome))
    phases = phases[-outcome.since % outcome.cycle :] + phases[: -outcome.since % outcome.cycle]
    return phases if CellIndex(phases[0]).holds(objects.rest).all() else [objects.rest]


def with_lead_in(
    unchanged_for: Array, run: Run, generations: int, rect: Rect, shrink: int, longest: int
) -> Array:
    """For how long each cell of generation 0 has been as it is, up to `longest`, after that lead-in."""
    for dead_for, cells in enumerate(earlier_cells(run, generations)):
        recent = np.minimum(unchanged_for, min(dead_for, longest))
        unchanged_for = np.where(cells.window(rect, shrink), recent, unchanged_for)
    return unchanged_for
