"""Turns `generations: auto` and `duration` into the steps, rates and holds that they stand for.

Steps are chosen first, since views and loops depend on them. The rate is chosen last, when the number
of frames is known.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import ceil, floor, isqrt

from liferender import limits
from liferender.errors import InputError, located
from liferender.plan import policy
from liferender.plan.time.selection import Selection, extent_of
from liferender.plan.time.stories import Story, grows_from_a_seed, needs_tracking, opening, story_of
from liferender.record.run import Run
from liferender.scene.spec import Panel, SceneSpec
from liferender.scene.timing import Hold, Pace, Timing

_AUTO_SECONDS = 30
_BRISK_SECONDS = 15  # what `auto` aims at for a long story, when the rate is its own to choose
_AUTO_RATES = 2, 3, 4, 5, 8, 10, 12, 15, 20, 25
_AUTO_HOLD = Hold(Fraction(1), Fraction(2))
_DURATION_RATE = 30
_GIF_RATE = 50  # pictures a second
_STRIP_STEPS = 7


def with_steps(scene: SceneSpec, runs: Sequence[Run], is_animated: bool) -> tuple[list[Panel], Pace]:
    """The boards' panels and then the plots', as in `runs`. `auto` stays only where it is a loop."""
    panels, timing, pace = scene.timed_panels, scene.timing, scene.timing.plain_pace
    with located(scene.place("duration")):
        _check_duration(timing, panels)
    moves = [is_animated] * len(scene.panels) + [True] * len(scene.plots)
    stories = list(map(_story, panels, runs, moves))
    paced = [story for panel, story in zip(panels, stories, strict=True) if _leaves_step(timing, panel)]
    if timing.hold is None and not timing.duration and not all(story.loops for story in stories):
        pace = pace._replace(hold=_AUTO_HOLD)
    step = _step(timing, pace.hold, paced)
    stepped = [panel._replace(step=step) if _leaves_step(timing, panel) else panel for panel in panels]
    return list(map(partial(_spelled_out, timing), stepped, runs, stories)), pace


def _leaves_step(timing: Timing, panel: Panel) -> bool:
    is_paced = panel.is_auto or timing.duration is not None
    return is_paced and panel.layout == "single" and not _fixes_frames(panel)


def _fixes_frames(panel: Panel) -> bool:
    return panel.has_step or isinstance(panel.generations, list)


def _check_duration(timing: Timing, panels: Sequence[Panel]) -> None:
    if not timing.duration:
        return
    if any(panel.keyframes for panel in panels):
        raise InputError("`keyframes` already give the duration", "Change the last keyframe's `time`.")
    if timing.fps and panels and all(map(_fixes_frames, panels)):
        frames = "`step`" if panels[0].has_step else "a list of `generations`"
        raise InputError(f"`fps` and {frames} already give the duration", "Leave out one of the three.")
    if timing.duration <= sum(timing.hold or ()):
        raise InputError("`duration` includes `hold`, so it must be longer", "Raise it, or hold less.")


def _story(panel: Panel, run: Run, is_animated: bool) -> Story:
    with located(panel.place("generations" if panel.generations else "start")):
        return story_of(panel, run) if panel.is_auto else Story(*extent_of(panel, run, is_animated))


def _spelled_out(timing: Timing, panel: Panel, run: Run, story: Story) -> Panel:
    if not panel.is_auto:
        return panel
    if panel.layout == "strip" and not panel.has_step:
        panel = panel._replace(step=_smallest_step(story, _STRIP_STEPS + 1))
        story = story._replace(loops=story.loops and story.length % panel.step == 0)
        panel = panel if story.loops else panel._replace(step=max(1, -(-story.length // _STRIP_STEPS)))
    if panel.view is None and needs_tracking(panel, run, story, is_film=bool(timing.duration)):
        # Grid lines that move change every pixel of every frame, which makes a GIF many times larger.
        panel = panel._replace(view="track", style=panel.style._replace(grid=panel.style.grid or False))
    return panel if story.loops else panel._replace(generations=story.length)


def _step(timing: Timing, hold: Hold, stories: Sequence[Story]) -> int:
    """One for all panels, so that they keep time."""
    longest = max(stories, key=lambda story: (not story.loops, story.length), default=Story(0))
    most = _most_frames(timing, hold)
    if timing.duration:
        return _smallest_step(longest, most)
    is_brisk = not longest.loops and not timing.fps
    step = _smallest_step(
        longest, min(most, floor(_BRISK_SECONDS * _top_rate(timing))) if is_brisk else most - 1
    )
    # At speed, an even step keeps the commonest oscillators from flickering.
    return step + step % 2 if step > 1 and not longest.loops else step


def _smallest_step(story: Story, frames: int) -> int:
    if not story.loops:
        return max(1, -(-story.length // max(1, frames - 1)))
    least = -(-story.length // max(1, frames))
    # Only a divisor shortens a loop. Without one, frames are picked from it later.
    return next((step for step in range(least, 4 * least) if story.length % step == 0), 1)


def _playing_seconds(timing: Timing, hold: Hold) -> Fraction:
    """Without the holds."""
    seconds = (timing.duration or Fraction(_AUTO_SECONDS)) - sum(hold)
    return seconds if seconds > 0 else Fraction(1)


def _top_rate(timing: Timing) -> Fraction:
    if timing.film_fps and not timing.fps:
        return timing.film_fps / timing.tween
    usual = _DURATION_RATE if timing.duration else _AUTO_RATES[-1]
    return timing.fps or min(Fraction(usual), Fraction(_GIF_RATE, timing.tween))


def _most_frames(timing: Timing, hold: Hold) -> int:
    return max(1, floor(_playing_seconds(timing, hold) * _top_rate(timing)))


def with_rate(scene: SceneSpec, selections: Sequence[Selection], pace: Pace) -> tuple[list[Selection], Pace]:
    """The selections get more or fewer frames where no whole step would do."""
    timing, playing = scene.timing, [each for each in selections if each.panel.layout != "strip"]
    if not playing or not (timing.duration or any(each.panel.is_auto for each in playing)):
        return list(selections), pace
    longest = max(playing, key=lambda each: len(each.timeline.generations))
    frames = wanted = len(longest.timeline.generations)
    seconds = _playing_seconds(timing, pace.hold)
    if _leaves_step(timing, longest.panel):
        if timing.duration and timing.fps:
            wanted = max(1, round(seconds * timing.fps))
        else:
            wanted = min(frames, _most_frames(timing, pace.hold))
    with located(scene.place("duration")):
        limits.check_frames(wanted)
    if wanted != frames:
        selections = [_fitted(scene, each, frames, wanted) for each in selections]
    if not timing.fps or (timing.duration and longest.panel.layout == "spacetime"):
        pace = pace._replace(fps=_rate(timing, wanted, seconds, longest.timeline.loops))
    if wanted > 2 and _opens_slowly(timing, longest, playing):
        if not timing.duration and longest.panel.step == 1:
            wanted = min(
                wanted + ceil(policy.OPENING_COST * pace.fps), max(wanted, floor(seconds * pace.fps))
            )
        if timing.film_fps and not timing.fps:  # At any other rate than its film's, the camera would judder.
            wanted, pace = (
                max(2, round(wanted / pace.fps * _top_rate(timing))),
                pace._replace(fps=_top_rate(timing)),
            )
        first, *_, last = longest.timeline.generations
        gone = opening(last - first, wanted, float(pace.fps))
        selections = [
            each if each.panel.layout == "strip" else _at_those_times(each, gone) for each in selections
        ]
    return list(selections), pace


def _opens_slowly(timing: Timing, longest: Selection, playing: Sequence[Selection]) -> bool:
    """All panels keep time, so all must leave their frames open."""
    panel, run, timeline = longest
    return (
        all(_leaves_step(timing, each.panel) and not each.timeline.loops for each in playing)
        and panel.is_auto
        and panel.view in (None, "track")
        and grows_from_a_seed(run, timeline.generations[0], timeline.generations[-1])
    )


def _at_those_times(selection: Selection, gone: Sequence[int]) -> Selection:
    """With frames that many generations after its first, up to its own last."""
    first, last = selection.timeline.generations[0], selection.timeline.generations[-1]
    generations = [*(first + each for each in gone if first + each < last), last]
    return selection._replace(timeline=selection.timeline._replace(generations=generations))


def _fitted(scene: SceneSpec, selection: Selection, frames: int, wanted: int) -> Selection:
    """With its share of `wanted` frames, at steps as even as whole generations allow."""
    panel, _, timeline = selection
    old = timeline.generations
    if panel.layout != "single" or _fixes_frames(panel):
        return selection
    if not timeline.loops:
        count = max(1, round(len(old) * wanted / frames))
        span = old[-1] - old[0]
        if count > span:  # Each generation then lasts as long as any other.
            new = [old[0] + (span + 1) * frame // count for frame in range(count)]
        else:
            new = [old[-1] - span * left // max(1, count - 1) for left in reversed(range(count))]
    elif not scene.timing.duration and len(scene.panels) > 1:
        new = list(old[:wanted])  # Loops that come round together only after ages are cut short.
    else:
        length = len(old) * panel.step * max(1, round(wanted / frames))
        new = [old[0] + length * frame // wanted for frame in range(wanted)]
    return selection._replace(timeline=timeline._replace(generations=new))


def _rate(timing: Timing, frames: int, seconds: Fraction, loops: bool) -> Fraction:
    needed = frames / seconds
    if timing.duration:
        return needed
    # The fewer the frames, the longer each shows: a blinker does not flash, and a collision can be followed.
    fitting = isqrt((3 if loops else 2) * frames)
    easy = min(Fraction(max(rate for rate in _AUTO_RATES if rate <= max(fitting, 2))), _top_rate(timing))
    return min(max(easy, needed), Fraction(_GIF_RATE, timing.tween))
