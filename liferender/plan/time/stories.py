"""What `generations: auto` shows of a pattern: a loop, its way to settling, or a fair stretch.

It never fails. Where analysis or simulation runs out, it shows less.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import prod

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Rect, enclosing
from liferender.life.analysis.budget import Budget, OutOfBudget
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.rules.derived import History
from liferender.limits import FRAMES, THOROUGH
from liferender.plan import policy
from liferender.plan.time.spans import DEFAULT_GENERATIONS, Span
from liferender.plan.time.timeline import Glance, Story, Track
from liferender.record.run import Run


def story_of(span: Span) -> Span:
    span = _chosen(span)
    if span.panel.layout != "single" or span.length <= policy.FIRST_GLANCE:
        return span
    if not _flashes(span.run.at(span.start + policy.FIRST_GLANCE // 2)):
        return span
    length = span.length * (1 + span.story.only_churns)
    return span._replace(length=length, story=span.story._replace(flashes=True))


def _flashes(universe: Universe) -> bool:
    """Whether much of the picture changes in each generation, only to change back in the next."""
    box = universe.bounds
    if not box or not policy.LEAST_FLASH < box.width * box.height <= policy.MOST_GLANCED_CELLS * 10:
        return False
    with suppress(InputError):
        first, start = universe.numbers(box).copy(), universe.generation
        once, twice = (np.mean(universe.advance_to(start + gone).numbers(box) != first) for gone in (1, 2))
        return bool(once > policy.FLASH and once > 2 * twice)
    return False


def _chosen(span: Span) -> Span:
    panel, run, start = span.panel, span.run, span.start
    if run.world.length and not start and (story := _of_model(span, run.world.length)):
        return story
    if panel.layout == "spacetime":
        return span._replace(length=_rows(start, _outcome(run, policy.DIAGRAM_SEARCH)))
    first = run.at(start)
    outcome = _outcome(run, policy.STORY_SEARCH if first.rule.states == 2 else policy.SLOW_STORY_SEARCH)
    prelude = (outcome.grows_from or 0) - start
    repeats = (prelude < policy.LONG_PRELUDE or panel.view == "follow") and is_looping(span, outcome)
    if outcome.kind is Kind.GUN and _uses_things_up(span, outcome):
        length = outcome.since - start + max(policy.USUAL_MOTIONS, policy.ENDING_PERIODS * outcome.cycle)
        return _up_to(span, list(_while_legible(span, outcome, length, policy.STRETCH_WORK)))
    if repeats or _only_sheds_sparks(start, outcome):
        longest = max(policy.LONGEST_LOOP, policy.LOOP_CROSSINGS * _side(first.bounds))
        if outcome.cycle <= min(longest, FRAMES):
            return span.looping(outcome)
    elif outcome.stable_at is not None and outcome.stable_at > start:
        action = outcome.stable_at - start
        length = action + _afterwards(action, outcome)
        glances = list(_while_legible(span, outcome, length, None))
        if glances[-1].generation == start + length:
            is_vast = _stays_vast(span, glances)
            settled = Story(glances, has_settled=True, ends_at_rest=length == action, is_vast=is_vast)
            return span._replace(length=length, story=settled)
        return _up_to(span, glances)
    if first.rule.holds_numbers and not panel.style.colormap_range and (faded := _fades_by(first)):
        return span._replace(length=faded)
    glances = _fair_stretch(span, first, outcome, prelude)
    if _stays_vast(span, glances):
        length = min(glances[-1].generation - start, policy.CHURNING_FRAMES)
        return span._replace(length=length, story=Story(ends_at_rest=False, only_churns=True, is_vast=True))
    if _only_churns(glances):
        return span._replace(length=_watchable(glances), story=Story(ends_at_rest=False, only_churns=True))
    return _up_to(span, _until_boiling(glances))


def _of_model(span: Span, asked: int | str) -> Span | None:
    """A model says how long its own pattern takes."""
    length = asked if isinstance(asked, int) else _outcome(span.run, THOROUGH).stable_at
    if not length:
        return None
    last = span.run.at(length)
    box = last.bounds or Rect(0, 0, 1, 1)
    changes = last.numbers(box) != last.advance_to(length + 1).numbers(box)
    is_calm = bool(changes.mean() < policy.CALM_SHARE) or span.panel.layout == "spacetime"
    return span._replace(length=length, story=Story(ends_at_rest=is_calm or length < DEFAULT_GENERATIONS))


def _up_to(span: Span, glances: Sequence[Glance]) -> Span:
    return span._replace(length=glances[-1].generation - span.start, story=Story(glances, ends_at_rest=False))


def _outcome(run: Run, work: int) -> Outcome:
    with suppress(InputError):  # The search may meet a limit that a short story never does.
        return run.outcome(work)
    return Outcome(Kind.UNKNOWN)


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


def _only_sheds_sparks(start: int, outcome: Outcome) -> bool:
    """A file of an oscillator may hold a few cells that are gone early in its first period."""
    if outcome.stable_at is None or any(outcome.shift) or outcome.escaping:
        return False
    return policy.SPARKS_SHARE * (outcome.stable_at - start) <= outcome.cycle


def _uses_things_up(span: Span, outcome: Outcome) -> bool:
    """Whether a gun is built, or clears things out of its way, which its loop would not show."""
    if (prelude := outcome.since - span.start) <= 0 or not (box := (first := span.run.at(span.start)).bounds):
        return False
    later = span.run.at(span.start + -(-prelude // outcome.cycle) * outcome.cycle)
    is_kept = np.isin(_places(first.cells(), box), _places(later.cells(), box))
    return bool(1 - is_kept.mean() > policy.USED_UP)


def _places(cells: Cells, box: Rect) -> Array:
    inside = cells.select(cells.inside(box))
    return (inside.ys - box.y) * box.width + inside.xs - box.x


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
        return max(policy.SHIPS_ENDING, motions)
    return 0 if outcome.cycle <= 1 else max(policy.SHORTEST_ENDING, motions)


def _fair_stretch(span: Span, first: Universe, outcome: Outcome, prelude: int) -> list[Glance]:
    """Time for signals to cross the pattern. A seed goes on while it can, and a machine while it builds."""
    crossing = min(
        max(policy.CROSSINGS * _side(first.bounds), policy.SHORTEST_STRETCH), policy.LONGEST_STRETCH
    )
    length, population = max(crossing, prelude + prelude // policy.GROWTH_SHARE), first.population
    is_seed = population <= policy.LARGEST_SEED and not (
        span.run.world.board or outcome.grows_from is not None
    )
    glances = []
    for glance in _while_legible(span, outcome, max(length, policy.LONGEST_STRETCH), policy.STRETCH_WORK):
        glances.append(glance)
        is_building = policy.BUILDING * population < glance.population < policy.COPIES * population
        is_open = is_seed and outcome.kind is Kind.UNKNOWN
        is_small = _side(glance.box) < policy.ANTS_GROUND
        goes_on = is_building or (is_open and is_small) if first.rule.states > 2 else is_open
        if glance.generation >= span.start + length and not goes_on:
            break
    return glances


def _fades_by(first: Universe) -> int | None:
    """Fractions that spread out never come to rest, but the eye soon loses them against their first peak."""
    later, peak = first.copy(), _peak(first)
    with suppress(InputError):
        for gone in range(4, DEFAULT_GENERATIONS, 4):
            if _peak(later.advance_to(first.generation + gone)) < policy.FADED * peak:
                return gone
    return None


def _peak(universe: Universe) -> float:
    return float(np.abs(universe.cells().states).max(initial=0))


def _only_churns(glances: Sequence[Glance]) -> bool:
    """Whether its end looks like its beginning, so that hurrying would only make it strobe."""
    measures = np.array([(_side(each.box), each.population, each.activity) for each in glances])
    early, late = (np.median(part, axis=0) for part in (measures[:5], measures[-5:]))
    return len(glances) >= 10 and bool(
        np.all(np.maximum(early, late) <= policy.STEADY * np.minimum(early, late))
    )


def _stays_vast(span: Span, glances: Sequence[Glance]) -> bool:
    """Whether it is so large that from afar it hardly changes."""
    first, last = glances[0], glances[-1]
    if span.panel.view is not None or span.panel.marks or last.population > policy.MOST_DIVED_CELLS:
        return False
    side = _side(first.box) if span.run.world.rule.dimensions == 2 else 0
    if not first.box or side <= policy.VAST or _side(last.box) >= policy.LARGE_SPREAD * side:
        return False
    shrink = 2 ** (side // policy.FAR_GRID).bit_length()
    before, after = (span.run.at(each.generation).window(first.box, shrink) != 0 for each in (first, last))
    return int(np.count_nonzero(before != after)) < policy.SEEN_FROM_AFAR


def _until_boiling(glances: Sequence[Glance]) -> Sequence[Glance]:
    """What has filled its board and boils there has told its story, and hurrying on would only strobe."""
    _, _, box, activity = glances[-1]
    if not box or activity < policy.BOILING * prod(box.size):
        return glances
    steady = (count for count in range(len(glances)) if _only_churns(glances[count:]))
    return glances[: next(steady, len(glances)) + policy.BOILING_GLANCES]


def _watchable(glances: Sequence[Glance]) -> int:
    """A crowd goes a generation at a time. In a large machine, signals may go several cells a frame."""
    _, _, box, activity = last = glances[-1]
    is_crowd = not box or activity > policy.CROWD * box.width * box.height
    step = 1 if is_crowd else max(1, _side(box) // policy.CELLS_FOR_A_STEP)
    return min(last.generation - glances[0].generation, step * policy.CHURNING_FRAMES)


def _stops(universe: Universe, length: int, work: int | None) -> Iterator[Universe]:
    """Ever further apart, through that many generations, unless the work runs out first."""
    start, budget = universe.generation, Budget(work or 2**62)
    yield universe.advance_to(start + min(length, policy.FIRST_GLANCE))  # However slow, it gets some way.
    with suppress(OutOfBudget):
        while (gone := universe.generation - start) < length:
            leg = min(max(policy.FIRST_GLANCE, gone // policy.GLANCE_SHARE), length - gone)
            yield budget.advance(universe, leg)


def _glance(universe: Universe, outcome: Outcome) -> Glance:
    generation, population, box = universe.generation, universe.population, universe.bounds
    if not box or population > policy.MOST_GLANCED_CELLS:
        return Glance(generation, population, box, population)
    if outcome.loses_ships:
        box = outcome.without_escaping(universe.cells(), generation).bounds
    elif outcome.kind is Kind.UNKNOWN and not universe.rule.fills_empty_space:
        box = _bulk(universe.cells())
    if not box or box.width * box.height > policy.MOST_GLANCED_CELLS * 10:
        return Glance(generation, population, box, population)
    later = universe.copy().advance_to(generation + policy.ASH_PERIOD)
    changes = np.count_nonzero(universe.window(box) != later.window(box))
    return Glance(generation, population, box, int(changes))


def _bulk(cells: Cells) -> Rect | None:
    """Where it is not known which are escaping ships: the bounds less the few cells that lie far out."""
    if not (box := cells.bounds):
        return None
    (left, right), (top, bottom) = (
        np.percentile(each, [10, 90]).astype(int).tolist() for each in (cells.xs, cells.ys)
    )
    middle = Rect.between(left, top, right + 1, bottom + 1)
    return middle.grown(middle.width // 2, middle.height // 2).overlap(box)


def _while_legible(span: Span, outcome: Outcome, length: int, work: int | None) -> Iterator[Glance]:
    """Until the subject has spread so far that its cells would be lost to the eye."""
    start = span.run.at(span.start)
    yield (first := _glance(start, outcome))
    is_fixed = isinstance(span.panel.view, Rect) or span.panel.view == "first" or span.run.world.board
    side = _side(first.box)
    try:
        for universe in _stops(start, length, work):
            span.run.keep(universe)  # The view is chosen from the last.
            yield (glance := _glance(universe, outcome))
            if _side(glance.box) > _widest(glance, side) and not is_fixed:
                return
    except InputError as error:
        # A limit has no place. A written rule that fails so soon leaves nothing to show.
        if error.problems[0].place and start.generation <= span.start + policy.FIRST_GLANCE:
            raise


def _widest(glance: Glance, first_side: int) -> float:
    least = policy.LARGE_SPREAD * first_side
    if glance.box and glance.population > policy.CROWDED * prod(glance.box.size):
        return max(least, policy.WIDEST_CROWD, min(2 * first_side, policy.WIDEST_SUBJECT))
    return max(least, policy.WIDEST_SUBJECT, min(policy.MACHINE_SPREAD * first_side, policy.WIDEST_MACHINE))


def _side(box: Rect | None) -> int:
    return max(box.size) if box else 0


def needs_tracking(track: Track, is_timed: bool) -> bool:
    """Whether one fixed view would leave the subject small for much of the story, or as a film opens."""
    world, boxes = track.run.world, [glance.box for glance in track.story.glances if glance.box]
    if track.panel.layout != "single" or world.board or world.pattern.is_board:
        return False
    whole, is_seed = _side(enclosing(boxes)), grows_from_a_seed(track)
    glances = track.story.glances
    dwarfed = sum(
        b.generation - a.generation for a, b in pairwise(glances) if _side(b.box) * policy.DWARFED < whole
    )
    if whole <= policy.SMALL_VIEW:
        return is_seed and is_timed
    return is_seed or dwarfed > policy.DWARFED_SHARE * (track.generations[-1] - track.generations[0])


def grows_from_a_seed(track: Track) -> bool:
    if track.run.world.board or not (glances := track.story.glances):
        return False
    seed = glances[0]
    return 0 < seed.population <= policy.LARGEST_SEED and any(
        _side(grown.box) >= policy.SEED_SPREAD * _side(seed.box)
        and grown.population >= policy.SEED_INCREASE * seed.population
        for grown in glances
    )
