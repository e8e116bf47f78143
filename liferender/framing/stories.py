"""What `generations: auto` shows of a pattern: a loop, its way to settling, or a fair stretch."""

from contextlib import suppress
from typing import NamedTuple

from liferender.framing import policy
from liferender.framing.timeline import DEFAULT_GENERATIONS, is_looping
from liferender.geometry import Rect, enclosing
from liferender.life.analysis.budget import QUICK, Budget, OutOfBudget
from liferender.life.analysis.outcome import Outcome
from liferender.life.engines.base import Universe
from liferender.record.recording import Recording
from liferender.scene.spec import Panel

_LEG = 64  # generations between two looks at the size


class Story(NamedTuple):
    length: int  # in generations
    loops: bool = False


def story_of(panel: Panel, recording: Recording) -> Story:
    if not recording.world.rule.is_known:
        # A recording comes with its length; a Python function has none.
        return Story(panel.generations if isinstance(panel.generations, int) else DEFAULT_GENERATIONS)
    if panel.layout == "spacetime":
        return Story(_rows(panel, recording.outcome(policy.DIAGRAM_SEARCH)))
    outcome = _outcome(recording)
    prelude = (outcome.grows_from or 0) - panel.start
    if (prelude < policy.LONG_PRELUDE or panel.view == "follow") and is_looping(panel, recording, outcome):
        return Story(outcome.cycle or 1, loops=True)
    if _only_sheds_sparks(panel, outcome):
        return Story(outcome.cycle or 1, loops=True)
    if outcome.stable_at is not None and outcome.stable_at > panel.start:
        action = outcome.stable_at - panel.start
        return Story(action + _afterwards(action, outcome))
    return Story(max(prelude + prelude // policy.GROWTH_SHARE, _fair_stretch(panel, recording)))


def _outcome(recording: Recording) -> Outcome:
    world = recording.world
    is_seed = recording.at(0).population <= policy.LARGEST_SEED and world.rule.dimensions == 2
    return recording.outcome(policy.SEED_SEARCH if is_seed and not world.board else policy.STORY_SEARCH)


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


def _fair_stretch(panel: Panel, recording: Recording) -> int:
    """Time for signals to cross the pattern, unless that is slow to simulate or it spreads too far."""
    universe, budget = recording.at(panel.start), Budget(QUICK)
    side = _longer_side(universe)
    end = panel.start + min(max(policy.CROSSINGS * side, policy.SHORTEST_STRETCH), policy.LONGEST_STRETCH)
    with suppress(OutOfBudget):
        while universe.generation < end and _longer_side(universe) <= max(2 * side, policy.WIDE_SPREAD):
            budget.advance(universe, min(_LEG, end - universe.generation))
    return max(DEFAULT_GENERATIONS, universe.generation - panel.start)


def _longer_side(universe: Universe) -> int:
    box = universe.bounds
    return max(box.size) if box else 0


def needs_tracking(panel: Panel, recording: Recording, story: Story) -> bool:
    """Whether one fixed view would leave the subject small for much of the story."""
    world = recording.world
    if story.loops or panel.layout != "single" or world.board or world.pattern.is_board:
        return False
    moments = sorted({panel.start + story.length * look // policy.LOOKS for look in range(policy.LOOKS + 1)})
    outcome = _outcome(recording) if world.rule.is_known else None
    cores = (
        outcome.without_escaping(each.cells(), each.generation).bounds
        if outcome and outcome.loses_ships
        else each.bounds
        for each in recording.through(moments)
    )
    boxes = [box for box in cores if box]
    whole = enclosing(boxes) or Rect(0, 0, 1, 1)
    is_dwarfed = any(max(box.size) * policy.DWARFED < max(whole.size) for box in boxes)
    return max(whole.size) > (policy.SMALL_VIEW if is_dwarfed else policy.VAST_VIEW)
