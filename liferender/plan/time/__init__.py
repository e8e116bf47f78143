"""Which generations a panel shows, and when. `span_of` turns all that a panel says of them into numbers."""

from fractions import Fraction
from itertools import pairwise
from math import floor

from liferender import limits
from liferender.errors import InputError, located
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.life.rules import Ability
from liferender.limits import QUICK, THOROUGH
from liferender.plan import Purpose, policy
from liferender.plan.time.spans import DEFAULT_GENERATIONS, Span, no_period, shows_only_start
from liferender.plan.time.timeline import Story, Track, generation_of
from liferender.record.run import Run
from liferender.scene.spec import Panel
from liferender.scene.timing import When


def span_of(
    panel: Panel, run: Run, purpose: Purpose, previous: Track | None, fps: Fraction, tweens: bool
) -> Span:
    """`previous` is the last board of the shots before. Keyframes have `fps` frames a second."""
    with located(panel.place("start")):
        before = previous if panel.start == "previous" else None
        start = (
            before.generation_in(len(before.generations)) if before else generation_of(panel.start or 0, run)
        )
    if panel.marks:
        from liferender.plan.time.marks import numbered

        panel = panel._replace(marks=numbered(panel.marks, run, start))
    asked, is_animated = panel.generations, purpose.is_animated
    is_auto = asked == "auto" or (purpose.may_skip and not shows_only_start(panel, is_animated))
    span = Span(panel, run, start, is_auto=is_auto)
    if before and before.is_diagram:
        span = span._replace(earlier_rows=[row for row in before.rows if row < start])
    with located(panel.place("keyframes", "generations", "start")):
        if panel.keyframes:
            from liferender.plan.keyframes import generations_of

            exact = generations_of(panel, run, fps)
            span = span._replace(exact_generations=exact if tweens else ()).listing(list(map(floor, exact)))
        elif isinstance(asked, list):
            span = span.listing([generation_of(each, run, start) for each in asked])
            if any(later <= earlier for earlier, later in pairwise(span.listed)):
                are_named = not all(isinstance(each, int) for each in asked)
                numbers = f", but these are {', '.join(map(str, span.listed))}" if are_named else ""
                raise InputError(f"a list of generations must increase{numbers}", "Sort it, with no repeats.")
        elif isinstance(asked, When):
            span = span._replace(length=generation_of(asked, run, start) - start)
        elif isinstance(asked, int):
            span = span._replace(length=asked)
        elif asked is None and panel.is_stack and not panel.is_recorded:
            return span._replace(length=(policy.STACK_LAYERS - 1) * (panel.step or 1), is_auto=False)
        elif purpose.is_drawn and (rows := _usual_rows(span, purpose)):
            return rows
        elif run.world.rule.can(Ability.STEPS):
            return _found_by_analysis(span, is_animated)
        if not run.world.rule.can(Ability.STEPS):
            from liferender.plan.time.recorded import within_recording

            return within_recording(span, is_animated)
        return span


def _usual_rows(span: Span, purpose: Purpose) -> Span | None:
    """For a diagram that leaves its length open. A `view` with a height gives its rows, or scrolls."""
    panel, step = span.panel, span.panel.step or 1
    view = panel.view if isinstance(panel.view, Rect) and panel.view.height > 1 else None
    is_diagram = panel.layout == "spacetime" and panel.world.rule.dimensions == 1
    is_open = panel.generations is None or (view and panel.generations == "auto")
    if (
        not (is_diagram and is_open)
        or span.earlier_rows
        or panel.is_recorded
        or panel.expect
        or panel.place.has("reveal")
    ):
        return None
    above, count = (
        (max(0, -((span.start - view.y) // step)), view.height) if view else (0, policy.DIAGRAM_ROWS)
    )
    if view and span.is_auto:
        count = max(policy.SCROLLED_PAGES * count, policy.FEWEST_SCROLLED)
        span = span._replace(story=Story(ends_at_rest=False))
    if not (purpose.is_animated or span.is_auto):  # It stands still, even in a film.
        above, count = above + count - 1, 1
    limits.check_frames(above + count)
    first = span.start + above * step
    return span._replace(start=first, length=(count - 1) * step, earlier_rows=range(span.start, first, step))


def _found_by_analysis(span: Span, is_animated: bool) -> Span:
    panel, run = span.panel, span.run
    if shows_only_start(panel, is_animated):
        if panel.layout != "single" and not (panel.all_labels or span.earlier_rows):
            note(f"a {panel.layout} layout shows one generation unless `generations` is given")
        return span
    if panel.generations == "stable":
        return span._replace(length=max(0, _stable_at(run) - span.start))
    if panel.generations == "period":
        run.world.rule.require(Ability.PERIOD, "`generations: period`")
        outcome = run.outcome(THOROUGH)
        if outcome.kind == "unknown" and not (isinstance(panel.view, Rect) or run.world.board):
            raise no_period()
        return span.looping(outcome)
    from liferender.plan.time.stories import is_looping, story_of

    if span.is_auto:
        return story_of(span)
    outcome = run.outcome(QUICK)
    loops = not outcome.growth and is_looping(span, outcome)
    return span.looping(outcome) if loops else span._replace(length=DEFAULT_GENERATIONS)


def _stable_at(run: Run) -> int:
    outcome = run.outcome(THOROUGH)
    if outcome.stable_at is None:
        reason = (
            f"a {outcome.kind} is never stable"
            if outcome.period
            else "the pattern did not settle within the search's budget"
        )
        raise InputError(
            reason, "Give a number of `generations`" + (", or period." if outcome.period else ".")
        )
    return outcome.stable_at
