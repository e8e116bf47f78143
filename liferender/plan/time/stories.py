"""What `generations: auto` shows of a pattern: a loop, its way to settling, or a fair stretch."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from liferender.geometry import Rect, enclosing
from liferender.life.analysis.budget import QUICK, Budget, OutOfBudget
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.engines.base import Universe
from liferender.life.rules.base import Ability
from liferender.plan import policy
from liferender.plan.time.selection import DEFAULT_GENERATIONS, is_looping
from liferender.record.run import Run
from liferender.scene.spec import Panel

_LEG = 64  # generations between two looks at the size


class Story(NamedTuple):
    length: int  # in generations
    loops: bool = False


def story_of(panel: Panel, run: Run) -> Story:
    if not run.world.rule.can(Ability.STEPS):
        # A recording comes with its length; a Python function has none.
        return Story(panel.generations if isinstance(panel.generations, int) else DEFAULT_GENERATIONS)
    if panel.layout == "spacetime":
        return Story(_rows(panel, run.outcome(policy.DIAGRAM_SEARCH)))
    outcome = _outcome(run)
    prelude = (outcome.grows_from or 0) - panel.start
    if (prelude < policy.LONG_PRELUDE or panel.view == "follow") and is_looping(panel, run, outcome):
        return Story(outcome.cycle or 1, loops=True)
    if _only_sheds_sparks(panel, outcome):
        return Story(outcome.cycle or 1, loops=True)
    if outcome.stable_at is not None and outcome.stable_at > panel.start:
        action = outcome.stable_at - panel.start
        return Story(action + _afterwards(action, outcome))
    return Story(max(prelude + prelude // policy.GROWTH_SHARE, _fair_stretch(panel, run)))


def _outcome(run: Run) -> Outcome:
    world = run.world
    is_seed = run.at(0).population <= policy.LARGEST_SEED and world.rule.dimensions == 2
    return run.outcome(policy.SEED_SEARCH if is_seed and not world.board else policy.STORY_SEARCH)


def _only_sheds_sparks(panel: Panel, outcome: Outcome) -> bool:
    """A file of an oscillator may hold a few cells that are gone early in its first period."""
    if outcome.stable_at is None or any(outcome.shift) or outcome.escaping:
        return False
    return policy.SPARKS_SHARE * (outcome.stable_at - panel.start) <= outcome.cycle


def _rows(panel: Panel, outcome: Outcome) -> int:
    """Enough to see it repeat, if it soon does."""
    if outcome.stable_at is None:
        return DEFAULT_GENERATIONS
    repeats = max(policy.DIAGRAM_PERIODS * outcome.cycle, policy.FEWEST_ROWS)
    return min(max(0, outcome.since - panel.start) + repeats, policy.DIAGRAM_PERIODS * DEFAULT_GENERATIONS)


def _afterwards(action: int, outcome: Outcome) -> int:
    """Long enough to see what is left go through its motions, and ships get clear."""
    allowed = max(action, policy.USUAL_MOTIONS, min(outcome.cycle, policy.LONGEST_MOTIONS))
    motions = min(policy.ENDING_PERIODS * outcome.cycle, allowed)
    if outcome.escaping or any(outcome.shift):
        return max(action // policy.SHIPS_ENDING_SHARE, policy.SHORTEST_SHIPS_ENDING, motions)
    return 0 if outcome.cycle <= 1 else max(action // policy.ENDING_SHARE, policy.SHORTEST_ENDING, motions)


def _fair_stretch(panel: Panel, run: Run) -> int:
    """Time for signals to cross the pattern, unless that is slow to simulate or it spreads too far."""
    universe, budget = run.at(panel.start), Budget(QUICK)
    side = _longer_side(universe)
    end = panel.start + min(max(policy.CROSSINGS * side, policy.SHORTEST_STRETCH), policy.LONGEST_STRETCH)
    with suppress(OutOfBudget):
        while universe.generation < end and _longer_side(universe) <= max(2 * side, policy.WIDE_SPREAD):
            budget.advance(universe, min(_LEG, end - universe.generation))
    return max(DEFAULT_GENERATIONS, universe.generation - panel.start)


def _longer_side(universe: Universe) -> int:
    box = universe.bounds
    return max(box.size) if box else 0


def needs_tracking(panel: Panel, run: Run, story: Story, is_film: bool) -> bool:
    """Whether one fixed view would leave the subject small for much of the story, or as a film opens."""
    world = run.world
    if story.loops or panel.layout != "single" or world.board or world.pattern.is_board:
        return False
    if is_film and grows_from_a_seed(run, panel.start, panel.start + story.length):
        return True
    moments = sorted({panel.start + story.length * look // policy.LOOKS for look in range(policy.LOOKS + 1)})
    outcome = _outcome(run) if world.rule.can(Ability.PERIOD) else Outcome(Kind.UNKNOWN)
    boxes: list[Rect] = []
    for each in run.through(moments):
        box = (
            outcome.without_escaping(each.cells(), each.generation).bounds
            if outcome.loses_ships
            else each.bounds
        )
        boxes += [box] if box else []
        whole = max((enclosing(boxes) or Rect(0, 0, 1, 1)).size)
        is_dwarfed = any(max(box.size) * policy.DWARFED < whole for box in boxes)
        if whole > (policy.SMALL_VIEW if is_dwarfed else policy.VAST_VIEW):
            return True
    return False


def grows_from_a_seed(run: Run, first: int, last: int) -> bool:
    seed = run.at(first)
    if run.world.board or not 0 < seed.population <= policy.LARGEST_SEED:
        return False
    grown = run.at(last)
    return (
        _longer_side(grown) >= policy.SEED_SPREAD * _longer_side(seed)
        and grown.population >= policy.SEED_INCREASE * seed.population
    )


def opening(length: int, frames: int, fps: float) -> list[int]:
    """For each frame, the generations gone by: slowly at first, then ever faster up to an even pace."""
    seconds = (frames - 1) / fps
    slow = min(policy.OPENING_SECONDS, seconds / policy.OPENING_SHARE)
    doublings = (np.arange(frames - 1) / fps - slow).clip(min=0) / seconds * policy.DOUBLINGS
    ramp = policy.OPENING_PACE / fps * 2**doublings
    # With each frame's pace as the top one, how far the story would get.
    reached = np.cumsum(ramp) + ramp * np.arange(frames - 1)[::-1]
    paces = np.minimum(ramp, np.interp(length, [0, *reached], [0, *ramp]))
    gone = np.cumsum(paces) * length / paces.sum()
    # At speed, even generations keep the commonest oscillators from flickering.
    return [0, *np.where(paces >= 2, gone // 2 * 2, gone + 1e-6).astype(int).tolist()[:-1], length]
