"""The generations to show of boards that were computed elsewhere: a `recording`, or a rule function."""

from bisect import bisect_right
from collections.abc import Sequence

from liferender.errors import InputError
from liferender.life.replay import check_reaches
from liferender.life.rules import Ability
from liferender.plan.time.spans import DEFAULT_GENERATIONS, Span, shows_only_start
from liferender.scene.timing import When
from liferender.scene.worlds.recordings import Replayed


def within_recording(span: Span, is_animated: bool) -> Span:
    """Checked against what there is. A recording is shown to its end unless the scene says otherwise."""
    panel, world, asked = span.panel, span.run.world, span.panel.generations
    assert isinstance(world, Replayed)
    if asked in ("period", "stable"):
        world.rule.require(Ability.PERIOD, f"`generations: {asked}`")
    saved = world.tape.generations
    if saved and panel.start is None and not span.listed:
        span = span._replace(start=saved[0])
    check_reaches(world.tape, span.start + span.length)
    if saved and panel.keyframes:  # In a gap, the board before it stays.
        return span.listing([saved[max(0, bisect_right(saved, each) - 1)] for each in span.listed])
    if saved:
        return span.listing(_among(saved, span))._replace(is_auto=False)
    if span.listed or isinstance(asked, int | When):
        return span
    if world.tape.is_complete:
        return span._replace(length=len(world.tape) - 1 - span.start)
    return span if shows_only_start(panel, is_animated) else span._replace(length=DEFAULT_GENERATIONS)


def _among(saved: Sequence[int], span: Span) -> Sequence[int]:
    """For a recording that has gaps."""
    end = saved[-1] if span.panel.generations in (None, "auto") else span.start + span.length
    chosen = [each for each in saved if span.start <= each <= end]
    if missing := sorted(set(span.listed) - set(saved)) or ([] if chosen else [span.start]):
        nearest = min(saved, key=lambda each: abs(each - missing[0]))
        raise InputError(f"the recording has no generation {missing[0]:,}", f"The nearest is {nearest:,}.")
    step = span.panel.step or 1
    return span.listed or [each for each in chosen if (each - chosen[0]) % step == 0 or each == chosen[-1]]
