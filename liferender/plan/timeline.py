"""Which generations a panel shows."""

from collections.abc import Sequence
from math import gcd, lcm
from typing import NamedTuple

from liferender import limits
from liferender.errors import InputError
from liferender.feedback import note
from liferender.life.analysis.budget import QUICK, THOROUGH, Budget, OutOfBudget
from liferender.life.analysis.fate import Fate, Kind
from liferender.life.analysis.loops import Loop, loop_in_view
from liferender.plan.camera import Camera
from liferender.plan.run import Run
from liferender.scene.spec import Panel

DEFAULT_GENERATIONS = 100


class Timeline(NamedTuple):
    generations: Sequence[int]
    fate: Fate | None = None  # set if the generations are one loop

    @property
    def loops(self) -> bool:
        return self.fate is not None


def select(panel: Panel, run: Run, is_animated: bool) -> Timeline:
    """For a loop this is a first guess, enough to choose a view; `close_loop` then makes it exact."""
    asked = panel.generations
    if isinstance(asked, list):
        limits.check_frames(len(asked))
        return Timeline(asked)
    if isinstance(asked, int):
        return counted(panel, asked)
    if asked == "stable":
        return counted(panel, max(0, _stable_at(run) - panel.start))
    if asked is None and (not is_animated or panel.layout == "strip"):
        if panel.layout != "single" and not panel.all_labels:
            note(f"a {panel.layout} layout shows one generation unless `generations` is given")
        return counted(panel, 0)
    fate = run.fate(THOROUGH if asked else QUICK)
    flies_apart = fate.census and fate.census.moving.any() and not any(fate.shift)
    repeats = fate.period or (
        fate.stable_at is not None and panel.start >= fate.stable_at and not flies_apart
    )
    if not asked and (not repeats or (any(fate.shift) and panel.view not in (None, "follow"))):
        return counted(panel, DEFAULT_GENERATIONS)
    if fate.kind is Kind.UNKNOWN and not (isinstance(panel.view, tuple) or run.world.board):
        raise _no_period()
    start = panel.start if fate.kind is Kind.GUN else max(panel.start, fate.since)
    return Timeline(_cycle(Loop(start, fate.cycle or 1), panel.step), fate)


def counted(panel: Panel, count: int) -> Timeline:
    limits.check_frames(-(-count // panel.step) + 1)
    return Timeline([*range(panel.start, panel.start + count, panel.step), panel.start + count])


def close_loop(panel: Panel, run: Run, timeline: Timeline, camera: Camera, shrink: int) -> Timeline | None:
    """One seamless loop of what is in view; None if a default loop was not found."""
    fate = timeline.fate
    assert fate
    if any(fate.shift) and not camera.is_moving:
        if panel.layout == "single":
            note("a spaceship loops without a seam only with `view: follow`")
        return timeline
    if camera.is_moving:
        major = panel.style.grid_major if panel.style.grid is not False else 0
        # Major grid lines must come round too.
        loop = Loop(timeline.generations[0], fate.cycle * (major // gcd(major, *fate.shift) if major else 1))
    else:
        # Labels and `fate` colours depend on the cells just outside the view.
        looks_out = panel.all_labels or panel.style.fate
        view = camera.rect.grown(run.world.rule.radius if looks_out else 0)
        try:
            loop = loop_in_view(run.at(panel.start), fate, view, shrink, Budget(THOROUGH))
        except OutOfBudget:
            if panel.generations:
                raise _no_period() from None
            return None
    if warm_up := panel.palette.memory:
        if panel.palette.keeps_trail:
            warm_up = max(warm_up, loop.period) + camera.crossing_time
        if not _was_looping(run, fate, loop.start - warm_up, camera, shrink):
            loop = loop._replace(start=loop.start + -(-warm_up // loop.period) * loop.period)
    if loop.start > panel.start:
        note(f"the loop starts at generation {loop.start}, from which the picture repeats")
    return Timeline(_cycle(loop, panel.step), fate)


def _was_looping(run: Run, fate: Fate, earlier: int, camera: Camera, shrink: int) -> bool:
    """Whether the loop was already running at an earlier generation, so that trails and ages repeat too."""
    if earlier < 0 or camera.is_moving:
        return earlier >= fate.since
    try:
        return loop_in_view(run.at(earlier), fate, camera.rect, shrink, Budget(THOROUGH)).start == earlier
    except OutOfBudget:
        return False


def _cycle(loop: Loop, step: int) -> range:
    length = lcm(step, loop.period)
    limits.check_frames(length // step)
    return range(loop.start, loop.start + length, step)


def _stable_at(run: Run) -> int:
    fate = run.fate(THOROUGH)
    if fate.stable_at is None:
        reason = (
            "a gun is never stable"
            if fate.kind is Kind.GUN
            else "the pattern did not settle within the search's budget"
        )
        raise InputError(reason, "Give a number of `generations`" + (", or period." if fate.period else "."))
    return fate.stable_at


def _no_period() -> InputError:
    return InputError(
        "no period was found within the search's budget",
        "Give a number of `generations`, or a small rectangle as `view` in which the picture repeats.",
    )
