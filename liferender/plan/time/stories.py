"""What `generations: auto` shows of a pattern: a loop, its way to settling, or a fair stretch."""

from contextlib import suppress

import numpy as np

from liferender.geometry import Rect, enclosing
from liferender.life.analysis.budget import QUICK, Budget, OutOfBudget
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.cells import Cells
from liferender.life.engines.base import Universe
from liferender.life.rules.base import Ability
from liferender.life.rules.derived import History
from liferender.plan import policy
from liferender.plan.time.spans import DEFAULT_GENERATIONS, Span
from liferender.plan.time.timeline import Track
from liferender.record.run import Run

_LEG = 64  # generations between two looks at the size


def story_of(span: Span) -> Span:
    panel, run, start = span.panel, span.run, span.start
    if panel.layout == "spacetime":
        return span._replace(length=_rows(start, run.outcome(policy.DIAGRAM_SEARCH)))
    outcome = _outcome(run)
    prelude = (outcome.grows_from or 0) - start
    if (prelude < policy.LONG_PRELUDE or panel.view == "follow") and is_looping(span, outcome):
        return span.looping(outcome)
    if _only_sheds_sparks(start, outcome):
        return span.looping(outcome)
    if outcome.stable_at is not None and outcome.stable_at > start:
        action = outcome.stable_at - start
        return span._replace(length=action + _afterwards(action, outcome))
    return span._replace(length=max(prelude + prelude // policy.GROWTH_SHARE, _fair_stretch(start, run)))


def is_looping(span: Span, outcome: Outcome) -> bool:
    """Whether a loop tells all that there is to see from `start` on."""
    if any(outcome.shift) and span.panel.view not in (None, "follow"):
        return False
    if outcome.period or outcome.stable_at is None or outcome.loses_ships:
        # Placements that come later make `since` later, and a loop from there would skip their arrival.
        return bool(outcome.period) and (
            outcome.kind is Kind.GUN or bool(outcome.growth) or span.start >= outcome.since
        )
    return span.start >= outcome.stable_at or _only_history_changes(span, outcome)


def _only_history_changes(span: Span, outcome: Outcome) -> bool:
    """An oscillator under a History rule settles only once it has marked all the ground that it covers."""
    if not isinstance(rule := span.run.world.rule, History) or not outcome.cycle:
        return False
    now, later = (span.run.at(span.start + time).cells() for time in (0, outcome.cycle))
    return _living(now, rule).same_as(_living(later, rule))


def _living(cells: Cells, rule: History) -> Cells:
    alive = cells.select(rule.counted(cells.states) != 0)
    return Cells(alive.xs, alive.ys)


def _outcome(run: Run) -> Outcome:
    world = run.world
    is_seed = run.at(0).population <= policy.LARGEST_SEED and world.rule.dimensions == 2
    return run.outcome(policy.SEED_SEARCH if is_seed and not world.board else policy.STORY_SEARCH)


def _only_sheds_sparks(start: int, outcome: Outcome) -> bool:
    """A file of an oscillator may hold a few cells that are gone early in its first period."""
    if outcome.stable_at is None or any(outcome.shift) or outcome.escaping:
        return False
    return policy.SPARKS_SHARE * (outcome.stable_at - start) <= outcome.cycle


def _rows(start: int, outcome: Outcome) -> int:
    """Enough to see it repeat, if it soon does."""
    if outcome.stable_at is None:
        return DEFAULT_GENERATIONS
    repeats = max(policy.DIAGRAM_PERIODS * outcome.cycle, policy.FEWEST_ROWS)
    return min(max(0, outcome.since - start) + repeats, policy.DIAGRAM_PERIODS * DEFAULT_GENERATIONS)


def _afterwards(action: int, outcome: Outcome) -> int:
    """Long enough to see what is left go through its motions, and ships get clear."""
    allowed = max(action, policy.USUAL_MOTIONS, min(outcome.cycle, policy.LONGEST_MOTIONS))
    motions = min(policy.ENDING_PERIODS * outcome.cycle, allowed)
    if outcome.escaping or any(outcome.shift):
        return max(action // policy.SHIPS_ENDING_SHARE, policy.SHORTEST_SHIPS_ENDING, motions)
    return 0 if outcome.cycle <= 1 else max(action // policy.ENDING_SHARE, policy.SHORTEST_ENDING, motions)


def _fair_stretch(start: int, run: Run) -> int:
    """Time for signals to cross the pattern, unless that is slow to simulate or it spreads too far."""
    universe, budget = run.at(start), Budget(QUICK)
    side = _longer_side(universe)
    end = start + min(max(policy.CROSSINGS * side, policy.SHORTEST_STRETCH), policy.LONGEST_STRETCH)
    with suppress(OutOfBudget):
        while universe.generation < end and _longer_side(universe) <= max(2 * side, policy.WIDE_SPREAD):
            budget.advance(universe, min(_LEG, end - universe.generation))
    return max(DEFAULT_GENERATIONS, universe.generation - start)


def _longer_side(universe: Universe) -> int:
    box = universe.bounds
    return max(box.size) if box else 0


def needs_tracking(track: Track, is_timed: bool) -> bool:
    """Whether one fixed view would leave the subject small for much of the story, or as a film opens."""
    run, world, first, last = track.run, track.run.world, track.generations[0], track.generations[-1]
    if track.panel.layout != "single" or world.board or world.pattern.is_board:
        return False
    if is_timed and grows_from_a_seed(run, first, last):
        return True
    moments = sorted({first + (last - first) * look // policy.LOOKS for look in range(policy.LOOKS + 1)})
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
