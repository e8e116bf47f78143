"""Turns `generations: auto` and `duration` into the steps, rates and holds that they stand for.

Steps are chosen first, since views and loops depend on them. The rate is chosen last, when the number
of frames is known.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, isqrt

from liferender import limits
from liferender.errors import InputError, located
from liferender.plan import policy
from liferender.plan.time.spans import Span
from liferender.plan.time.stories import grows_from_a_seed
from liferender.plan.time.tempo import generations_gone
from liferender.plan.time.timeline import Pace, Track
from liferender.scene.timing import Hold, Timing

_AUTO_SECONDS = 30
_BRISK_SECONDS = 15  # what `auto` aims at for a long story, when the rate is its own to choose
_AUTO_RATES = 2, 3, 4, 5, 8, 10, 12, 15, 20, 25
_FIRST_HOLD, _LAST_HOLD = Fraction(1), Fraction(2)
_DURATION_RATE = 30
_GIF_RATE = 50  # pictures a second
_STRIP_STEPS = 7


class Pacer:
    def __init__(
        self, timing: Timing, film_fps: Fraction | None, spans: Sequence[Span], share: float
    ) -> None:
        """It keeps that share of the frames that it would otherwise choose."""
        if all(span.story.only_churns for span in spans):
            spans, share = [span._replace(length=ceil(span.length * share)) for span in spans], 1
        self._timing, self._film_fps, self._spans, self._share = timing, film_fps, spans, share
        with located(timing.place("duration")):
            _check_duration(timing, spans)
        playing = [span for span in spans if span.panel.layout != "strip"]
        stories = [] if timing.duration else [span.story for span in playing if not span.loops]
        # What still moves at the end would look frozen.
        last = _LAST_HOLD * all(story.ends_at_rest for story in stories)
        self._hold = timing.hold or (Hold(_FIRST_HOLD, last) if stories else Hold())
        # A diagram keeps all its rows, so the others must keep all their generations to stay in step with it.
        self._diagram = next(
            (span for span in spans if span.panel.layout == "spacetime" and span.length), None
        )
        self._open = {span.panel.number for span in spans if self._leaves_step(span)}
        self._flashes = not self._diagram and any(span.story.flashes for span in spans)

    def _leaves_step(self, span: Span) -> bool:
        is_paced = span.is_auto or self._timing.duration is not None or self._share < 1
        return is_paced and span.panel.layout == "single" and not _fixes_frames(span)

    def tracks(self) -> list[Track]:
        """All that leave their step open get the same one, so that they keep time."""
        step = (self._diagram.panel.step or 1) if self._diagram else self._common_step()
        return [
            span.track(step) if span.panel.number in self._open else _at_own_step(span)
            for span in self._spans
        ]

    def _common_step(self) -> int:
        spans = (span for span in self._spans if span.panel.number in self._open)
        if not (longest := max(spans, key=lambda span: (not span.loops, span.length), default=None)):
            return 1
        most = self._most_frames
        if self._timing.duration:
            return _smallest_step(longest, most)
        if not longest.is_auto:
            return _smallest_step(longest, floor((longest.length + 1) * self._share))
        is_brisk = not longest.loops and not self._timing.fps
        step = _smallest_step(longest, self._brisk_frames if is_brisk else most - 1)
        # At speed, an even step keeps the commonest oscillators from flickering.
        return step + step % 2 if (step > 1 or self._flashes) and not longest.loops else step

    @property
    def _seconds(self) -> Fraction:
        """Without the holds."""
        seconds = (self._timing.duration or Fraction(_AUTO_SECONDS)) - sum(self._hold)
        return seconds if seconds > 0 else Fraction(1)

    @property
    def _top_rate(self) -> Fraction:
        timing = self._timing
        if self._film_fps and not timing.fps:
            return self._film_fps / timing.tween
        usual = _DURATION_RATE if timing.duration else _AUTO_RATES[-1]
        return timing.fps or min(Fraction(usual), Fraction(_GIF_RATE, timing.tween))

    @property
    def _most_frames(self) -> int:
        most = self._seconds * self._top_rate
        if self._share < 1:
            most = min(most, Fraction(1 + max(span.length for span in self._spans)))
        return max(1, floor(most * self._share))

    @property
    def _brisk_frames(self) -> int:
        return min(self._most_frames, floor(_BRISK_SECONDS * self._top_rate * self._share))

    def with_rate(self, tracks: list[Track], pace: Pace) -> tuple[list[Track], Pace]:
        """The tracks get more or fewer frames where no whole step would do."""
        tracks, pace = self._with_rate(tracks, pace)
        if self._flashes:
            are_ours = {each.panel.number for each in tracks if each.is_auto} & self._open
            tracks = [_in_phase(each) if each.panel.number in are_ours else each for each in tracks]
        return tracks, pace

    def _with_rate(self, tracks: list[Track], pace: Pace) -> tuple[list[Track], Pace]:
        timing, playing = self._timing, [each for each in tracks if each.panel.layout != "strip"]
        if not playing or not (timing.duration or any(each.is_auto for each in playing)):
            return tracks, pace
        pace, longest = pace._replace(hold=self._hold), max(playing, key=lambda each: each.frames)
        if self._diagram:
            return tracks, self._with_every_row(longest, pace)
        frames = wanted = longest.frames
        if longest.panel.number in self._open:
            is_exact = timing.duration and timing.fps
            wanted = max(1, round(self._seconds * pace.fps)) if is_exact else min(frames, self._most_frames)
            if longest.story.is_vast and not timing.fps:
                wanted = max(wanted, min(policy.FEWEST_DIVING_FRAMES, self._most_frames))
        with located(timing.place("duration")):
            limits.check_frames(wanted)
        if wanted != frames:
            tracks = [self._fitted(each, frames, wanted) for each in tracks]
        if not timing.fps:
            pace = pace._replace(fps=self._rate(wanted, longest.loops))
        # All panels keep time, so all must leave their frames open.
        if (
            wanted > 2
            and longest.is_auto
            and all(each.panel.number in self._open and not each.loops for each in playing)
        ):
            return self._with_tempo(tracks, pace, longest, wanted)
        return tracks, pace

    def _with_every_row(self, longest: Track, pace: Pace) -> Pace:
        """If rows come faster than a GIF can play, each picture gains several."""
        timing, frames = self._timing, longest.frames
        if timing.fps and not timing.duration:
            return pace
        if frames / self._seconds <= Fraction(_GIF_RATE, timing.tween):
            return pace._replace(fps=self._rate(frames, longest.loops))
        count = self._most_frames
        shown = [(frames - 1) * (picture + (count == 1)) // max(1, count - 1) for picture in range(count)]
        return pace._replace(fps=count / self._seconds, shown=shown)

    def _rate(self, frames: int, loops: bool) -> Fraction:
        needed = frames / self._seconds
        if self._timing.duration:
            return needed
        # The fewer the frames, the longer each shows, so a blinker does not flash.
        fitting = isqrt((3 if loops else 2) * frames)
        easy = min(Fraction(max(rate for rate in _AUTO_RATES if rate <= max(fitting, 2))), self._top_rate)
        return min(max(easy, needed), Fraction(_GIF_RATE, self._timing.tween))

    def _fitted(self, track: Track, frames: int, wanted: int) -> Track:
        """With its share of `wanted` frames, at steps as even as whole generations allow."""
        old = track.generations
        if track.panel.number not in self._open:
            return track
        if not track.loops:
            count, span = max(1, round(len(old) * wanted / frames)), old[-1] - old[0]
            if count > span:  # Each generation then lasts as long as any other.
                new = [old[0] + (span + 1) * frame // count for frame in range(count)]
            else:
                new = [old[-1] - span * left // max(1, count - 1) for left in reversed(range(count))]
        elif not self._timing.duration and len(self._spans) > 1:
            new = list(old[:wanted])  # Loops that come round together only after ages are cut short.
        else:
            length = len(old) * track.step * max(1, round(wanted / frames))
            new = [old[0] + length * frame // wanted for frame in range(wanted)]
        return track._replace(generations=new, loop_still=0)

    def _with_tempo(
        self, tracks: list[Track], pace: Pace, longest: Track, frames: int
    ) -> tuple[list[Track], Pace]:
        timing, length = self._timing, longest.generations[-1] - longest.generations[0]
        is_seed, skips = (
            longest.panel.view in (None, "track") and grows_from_a_seed(longest),
            length >= frames,
        )
        if not (is_seed or skips):
            return tracks, pace
        if not (timing.duration or timing.fps) and skips:  # Whole steps no longer limit it.
            frames, pace = max(frames, self._brisk_frames), pace._replace(fps=self._top_rate)
        elif not timing.duration:
            frames = max(frames, min(frames + ceil(policy.OPENING_COST * pace.fps), self._most_frames))
        if self._film_fps and not timing.fps:  # At any other rate than its film's, the camera would judder.
            frames, pace = (
                max(2, round(frames / pace.fps * self._top_rate)),
                pace._replace(fps=self._top_rate),
            )
        gone = generations_gone(
            longest.story, length, frames, float(pace.fps), is_seed, bool(timing.duration)
        )
        return [
            each if each.panel.layout == "strip" else _at_those_times(each, gone) for each in tracks
        ], pace


def _fixes_frames(span: Span) -> bool:
    return bool(span.panel.step or span.listed)


def _check_duration(timing: Timing, spans: Sequence[Span]) -> None:
    if not timing.duration:
        return
    if any(span.panel.keyframes for span in spans):
        raise InputError("`keyframes` already give the duration", "Change the last keyframe's `time`.")
    if timing.fps and spans and all(map(_fixes_frames, spans)):
        frames = "`step`" if spans[0].panel.step else "a list of `generations`"
        raise InputError(f"`fps` and {frames} already give the duration", "Leave out one of the three.")
    if timing.duration <= sum(timing.hold or ()):
        raise InputError("`duration` includes `hold`, so it must be longer", "Raise it, or hold less.")


def _at_own_step(span: Span) -> Track:
    """With `auto`, a strip gets a single row of boards."""
    if not span.is_auto or span.panel.layout != "strip" or span.panel.step:
        return span.track(span.panel.step or 1)
    step = _smallest_step(span, _STRIP_STEPS + 1)
    if span.loops and span.length // step <= _STRIP_STEPS + 1:
        return span.track(step)
    return span._replace(outcome=None).track(max(1, -(-span.length // _STRIP_STEPS)))


def _smallest_step(span: Span, frames: int) -> int:
    if not span.loops:
        return max(1, -(-span.length // max(1, frames - 1)))
    least = -(-span.length // max(1, frames))
    # Only a divisor shortens a loop. Without one, frames are picked from it later.
    return next((step for step in range(least, 4 * least) if span.length % step == 0), 1)


def _in_phase(track: Track) -> Track:
    """With only every other generation."""
    first = track.generations[0]
    return track._replace(generations=[each - (each - first) % 2 for each in track.generations])


def _at_those_times(track: Track, gone: Sequence[int]) -> Track:
    """With frames that many generations after its first, up to its own last."""
    first, last = track.generations[0], track.generations[-1]
    return track._replace(generations=[*(first + each for each in gone if first + each < last), last])
