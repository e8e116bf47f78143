"""Views of what stays, while spaceships escape from it."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Rect, enclosing
from liferender.life.engines import Universe
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Ability
from liferender.limits import QUICK, THOROUGH
from liferender.plan import policy
from liferender.plan.time.timeline import Track
from liferender.record.run import Run

if TYPE_CHECKING:
    from liferender.life.analysis.outcome import Outcome
    from liferender.life.analysis.trajectories import Trajectories


class _Core(NamedTuple):
    rects: Sequence[Rect | None]  # for each generation; a gun's are those of one cycle
    ships: "Trajectories"
    gun: "Outcome | None" = None
    is_all_ships: bool = False  # Nothing stays in the end.

    @property
    def rect(self) -> Rect | None:
        return enclosing(self.rects)


def cores(track: Track) -> Sequence[Rect | None]:
    """For each generation. Where escaping ships cannot be told, or are all there is, that is everything."""
    run, generations = track.run, track.generations
    core = _find_core(track, THOROUGH)
    if not core or not core.rect:
        return run.bounds(generations)
    if core.gun:
        early = run.bounds([generation for generation in generations if generation < core.gun.since])
        return [*early, *[core.rect] * (len(generations) - len(early))]
    return core.rects


def core_view(track: Track) -> Rect | None:
    run = track.run
    if not run.world.rule.can(Ability.PERIOD):  # Nothing tells what escapes.
        return enclosing(run.bounds(track.generations))
    if core := _find_core(track, THOROUGH):
        return core.rect
    raise InputError(
        "escaping spaceships could not be found within the search's budget",
        "Use `view: all`, or a rectangle.",
    )


def without_escaped_ships(track: Track) -> Rect | None:
    """What stays, with room to see the ships leave it. None if no ship gets that far."""
    run, generations = track.run, track.generations
    is_looping_gun = track.outcome and track.outcome.kind == "gun"
    core = _find_core(track, QUICK, seeks_gun=_may_be_a_gun(run, generations[-1]))
    if not core or not core.rect or core.is_all_ships:
        return None
    staying = enclosing([core.rect, run.at(0).bounds if generations[0] == 0 else None]) or core.rect
    least, share = (
        (policy.GUN_ROOM, policy.GUN_ROOM_SHARE) if core.gun else (policy.LEAST_ROOM, policy.ROOM_SHARE)
    )
    room = staying.grown(max(least, max(staying.size) // share))
    ends = enclosing(run.at(generations[end]).bounds for end in (0, -1))
    if ends and room.contains(ends) and not is_looping_gun:
        return None
    return enclosing([staying, *_exits(core, room, generations)])


def _may_be_a_gun(run: Run, last: int) -> bool:
    """A quick test that spares a methuselah the search."""
    return run.at(0).population >= policy.SMALLEST_GUN and run.at(last).population > run.at(0).population


def _exits(core: _Core, room: Rect, generations: Sequence[int]) -> list[Rect | None]:
    """Where each ship is last seen within the room."""
    return [
        core.ships.rect(ship, gone - 1 if core.gun else min(gone - 1, generations[-1])).overlap(room)
        for ship, gone in core.ships.departures(room.grown(-2))
        if core.gun or gone > generations[0]
    ]


def _find_core(track: Track, work: int, seeks_gun: bool = False) -> _Core | None:
    run = track.run
    if not run.world.rule.can(Ability.PERIOD):  # Nothing tells what escapes.
        return None
    generations, outcome = track.generations, track.outcome
    if not (outcome and outcome.kind == "gun"):
        is_large = run.at(generations[-1]).population > policy.MOST_WATCHED_CELLS
        outcome = run.outcome(work) if is_large or seeks_gun else None
    if not (outcome and outcome.kind == "gun" and outcome.escaping):
        return _as_it_ends(run, generations, work)
    # A gun's core is the same in every cycle, so an early one stands for any other.
    first = outcome.since + ceil(policy.GUN_WARM_UP / outcome.cycle) * outcome.cycle
    core = _as_it_ends(run, range(first, first + outcome.cycle), work)
    if core and core.ships:
        return _Core(core.rects, outcome.escaping, outcome)
    # The ships of a dense stream have no gaps between them.
    cycle = run.through(range(outcome.since, outcome.since + outcome.cycle))
    phases = (outcome.without_escaping(each.cells(), each.generation) for each in cycle)
    return _Core([cells.bounds for cells in phases], outcome.escaping, outcome)


def _as_it_ends(run: Run, generations: Sequence[int], work: int) -> _Core | None:
    """Less the ships that are on course to meet nothing, just after the last frame."""
    from liferender.life.analysis.objects import undisturbed

    last = run.at(generations[-1])
    if last.population > policy.MOST_WATCHED_CELLS:
        if last.population > 4 * work:  # A tree may hold more cells than could be listed.
            return None
        last = _outskirts(last)
    objects = undisturbed(
        last.advance_to(last.generation + policy.LOOK_AHEAD), policy.ESCAPE_WATCH, is_rough=True
    )
    ships, end = objects.escaping, objects.groups.cells(policy.ESCAPE_WATCH)[0]
    is_all_ships = ships.cells(objects.generation + policy.ESCAPE_WATCH)[0].population == end.population
    if not ships:
        return _Core(run.bounds(generations), ships, None, is_all_ships)
    staying = (ships.removed_from(each.cells(), each.generation) for each in run.through(generations))
    return _Core([cells.bounds for cells in staying], ships, None, is_all_ships)


def _outskirts(universe: Universe) -> Universe:
    """Of a pattern too large to take apart, the cells farthest from its middle."""
    cells = universe.cells()
    distances = np.maximum(*(np.abs(along - np.median(along)) for along in (cells.xs, cells.ys)))
    outer = cells.select(np.argsort(distances, kind="stable")[-policy.OUTSKIRTS :])
    return create_universe(universe.rule, outer, generation=universe.generation)
