"""Turns the first guess at a loop into one without a seam, once its view is known."""

from collections.abc import Sequence
from math import gcd, lcm

from liferender import limits
from liferender.errors import Place, located
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.life.analysis.budget import THOROUGH, Budget, OutOfBudget
from liferender.life.analysis.loops import Loop, loop_in_view
from liferender.life.analysis.outcome import Outcome
from liferender.plan.time.selection import Selection, Timeline, no_period, one_cycle
from liferender.plan.view.camera import Camera
from liferender.plan.view.puffers import steady_from
from liferender.record.run import Run


def close_loop(selection: Selection, camera: Camera, shrink: int) -> Timeline | None:
    """One seamless loop of what is in view; None if a default loop was not found."""
    panel, run, timeline = selection
    outcome = timeline.outcome
    assert outcome
    if outcome.growth and camera.is_moving:
        outcome = outcome._replace(since=steady_from(run, outcome, camera, panel.start))
        selection = selection._replace(timeline=Timeline([outcome.since], outcome))
    # In a rectangle, what a puffer or a rake leaves behind may loop.
    elif (
        any(outcome.shift) and not camera.is_moving and not (outcome.growth and isinstance(panel.view, Rect))
    ):
        if panel.layout == "single":
            note(
                f"a {outcome.kind if outcome.growth else 'spaceship'} loops without a seam "
                "only with `view: follow`"
            )
        return timeline
    try:
        loop = _earliest_loop(selection, outcome, camera, shrink)
    except OutOfBudget:
        if panel.generations == "period":
            raise no_period() from None
        return None
    loop = _warmed_up(loop, selection, outcome, camera, shrink)
    if panel.marks:
        from liferender.plan.view.marks import with_owners_settled

        loop = with_owners_settled(loop, selection, camera)
    if loop.start > panel.start:
        note(f"the loop starts at generation {loop.start}, from which the picture repeats")
    return Timeline(one_cycle(loop, panel.step), outcome)


def _earliest_loop(selection: Selection, outcome: Outcome, camera: Camera, shrink: int) -> Loop:
    panel, run, timeline = selection
    if camera.is_moving:
        major = panel.style.grid_major if panel.style.grid is not False else 0
        # Major grid lines must come round too.
        return Loop(
            timeline.generations[0], outcome.cycle * (major // gcd(major, *outcome.shift) if major else 1)
        )
    # Labels and `fate` colours depend on the cells just outside the view.
    looks_out = panel.all_labels or panel.style.fate
    view = (camera.shown or camera.rect).grown(run.world.rule.radius if looks_out else 0)
    return loop_in_view(run.at(panel.start), outcome, view, shrink, Budget(THOROUGH))


def _warmed_up(loop: Loop, selection: Selection, outcome: Outcome, camera: Camera, shrink: int) -> Loop:
    """The same loop, late enough for its trails and ages to repeat too."""
    palette = selection.panel.palette
    warm_up = palette.memory
    if palette.keeps_trail:
        warm_up = max(warm_up, loop.period) + camera.crossing_time
    if not warm_up or _was_looping(selection.run, outcome, loop.start - warm_up, camera, shrink):
        return loop
    return loop._replace(start=loop.start + -(-warm_up // loop.period) * loop.period)


def _was_looping(run: Run, outcome: Outcome, earlier: int, camera: Camera, shrink: int) -> bool:
    if earlier < 0 or camera.is_moving:
        return earlier >= outcome.since
    try:
        return (
            loop_in_view(
                run.at(earlier), outcome, camera.shown or camera.rect, shrink, Budget(THOROUGH)
            ).start
            == earlier
        )
    except OutOfBudget:
        return False


def in_step(selections: Sequence[Selection], place: Place | None) -> list[Selection]:
    """Loops that play side by side, each repeated until all come round together."""
    playing = [each.timeline for each in selections if each.panel.layout == "single"]
    together = lcm(*(len(timeline.generations) for timeline in playing if timeline.loops))
    frames = max([together, *(len(timeline.generations) for timeline in playing)])
    with located(place):
        limits.check_frames(frames)

    def repeated(selection: Selection) -> Selection:
        first, step = selection.timeline.generations[0], selection.panel.step
        generations = range(first, first + frames * step, step)
        return selection._replace(timeline=selection.timeline._replace(generations=generations))

    return [
        repeated(each) if each.timeline.loops and each.panel.layout == "single" else each
        for each in selections
    ]
