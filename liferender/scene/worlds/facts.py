"""What a pattern is and what it does, as `info` tells it."""

from typing import Any

from liferender.life.analysis.budget import THOROUGH
from liferender.life.analysis.objects import MOST_CELLS, ObjectFinder, Objects
from liferender.life.analysis.outcome import Outcome
from liferender.life.analysis.playhead import playhead_from
from liferender.life.analysis.search import Search
from liferender.life.engines.base import Universe
from liferender.life.rules.base import Ability
from liferender.scene.worlds.object_names import ObjectNames
from liferender.scene.worlds.world import World


def facts_of(world: World) -> dict[str, Any]:
    """Plain values that JSON can hold. None stands for what does not apply, or was not found."""
    start = world.create()
    outcome, box = Search(start, world.board).outcome(THOROUGH), start.bounds
    return {
        "name": world.pattern.name or None,
        "rule": world.rule.name + (world.board.suffix() if world.board else ""),
        "population": start.population,
        "width": box.width if box else 0,
        "height": box.height if box else 0,
        "kind": outcome.kind.value,
        "period": outcome.period,
        "displacement": outcome.displacement and list(outcome.displacement),
        "stable_at": outcome.stable_at,
        **_objects(world, start, outcome),
    }


def _objects(world: World, start: Universe, outcome: Outcome) -> dict[str, dict[str, int] | None]:
    if not world.rule.can(Ability.OBJECTS):
        return {"census": None, "emits": None}
    names, final = ObjectNames(), _final_objects(world, start, outcome)
    return {
        "census": names.census(final.cycles) if final and not final.rest.population else None,
        "emits": names.census(outcome.emits) or None,
    }


def _final_objects(world: World, start: Universe, outcome: Outcome) -> Objects | None:
    """None if it does not settle, or is too large to take apart."""
    if outcome.objects or outcome.stable_at is None:
        return outcome.objects
    settled = start.copy().advance_to(outcome.stable_at)
    if settled.population > MOST_CELLS:
        return None
    finder = ObjectFinder(playhead_from(settled), world.rule, world.board, lambda: outcome.longest_period)
    return finder.at(outcome.stable_at)
