"""A shot's timeline: for any second, the generation that each panel has reached and where its camera looks.

`step`, `fps`, `duration`, `auto` and `keyframes` are only ways to make one. All its tracks count the same
frames, so they cannot fall out of step.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil, floor, inf
from typing import TYPE_CHECKING, NamedTuple

from liferender import limits
from liferender.errors import Place, located
from liferender.geometry import Rect
from liferender.plan.view import Camera, holding
from liferender.record.run import Run
from liferender.scene.spec import Panel
from liferender.scene.timing import Generation, Hold, When

if TYPE_CHECKING:
    from liferender.life.analysis.outcome import Outcome

_CUE_RATE = 30  # pictures a second, at most, where a long picture is cut up for a caption or a fade


def generation_of(asked: Generation, run: Run, after: int = 0) -> int:
    """One that is named rather than numbered is sought from `after` on."""
    if isinstance(asked, When):
        from liferender.record.events import generation_when

        with located(asked.place("when")):
            return generation_when(run, asked.when, after, asked.nth)
    return asked if isinstance(asked, int) else run.survey.signals.stable.start


class Glance(NamedTuple):
    generation: int
    population: int
    box: Rect | None  # of its subject, which leaves out escaping ships
    activity: int  # the cells that are not at rest


class Story(NamedTuple):
    """What `auto` has seen of a run that is no loop."""

    glances: Sequence[Glance] = ()
    has_settled: bool = False
    ends_at_rest: bool = True
    only_churns: bool = False  # Any part of it is as good as the whole.
    is_vast: bool = False  # Nothing in it can be seen to move but from close by.
    flashes: bool = False  # Odd generations are the negatives of even ones.


class Track(NamedTuple):
    """One panel's part in a timeline."""

    panel: Panel
    run: Run
    generations: Sequence[int]  # for each frame, or each board of a strip. They rise, even in reverse.
    step: int = 1
    outcome: "Outcome | None" = None  # if the generations are one loop
    is_auto: bool = False  # The scene left its length to be chosen.
    story: Story = Story()
    loop_still: int = 0  # the frame of a loop that a still shows
    exact_generations: Sequence[Fraction] = ()  # for each frame, if cells grow and shrink between keyframes
    earlier_rows: Sequence[int] = ()  # the generations that a diagram already shows in its first frame
    cameras: Sequence[Camera] = ()  # one; or for `view: each` in a strip, one for each board

    @property
    def loops(self) -> bool:
        return self.outcome is not None

    @property
    def camera(self) -> Camera:
        """One view that holds all the others."""
        return holding(self.cameras[0], self.cameras)

    @property
    def is_diagram(self) -> bool:
        """Whether it shows one generation a row."""
        return self.panel.layout == "spacetime" and self.panel.world.rule.dimensions == 1

    @property
    def rows(self) -> Sequence[int]:
        """The generation in each row of a diagram. Keyframes may pass several in a frame."""
        if self.panel.keyframes:
            return self.panel.world.rule.saved_generations or range(self.generations[-1] + 1)
        return [*self.earlier_rows, *self.generations] if self.earlier_rows else self.generations

    @property
    def frames(self) -> int:
        """A strip shows all its generations in one."""
        return 1 if self.panel.layout == "strip" else len(self.generations)

    @property
    def can_tween(self) -> bool:
        is_one_board = bool(self.cameras) and self.panel.layout == "single"
        return is_one_board and (self.frames > 1 or (self.loops and self.camera.is_moving))

    def own_frame(self, frame: int) -> int:
        """The one that it shows in that frame of the shot. After its last, it stays there."""
        last = len(self.generations) - 1
        return max(0, last - frame) if self.panel.reverse else min(frame, last)

    def generation_in(self, frame: int) -> int:
        return self.generations[self.own_frame(frame if self.frames > 1 else len(self.generations))]


class Pace(NamedTuple):
    fps: Fraction  # of the frames that are shown
    hold: Hold
    tween: int  # pictures to a frame
    shown: Sequence[int] = ()  # if there are too many frames to show them all


class Beat(NamedTuple):
    """A shot's share of the steady frames of its film."""

    fps: Fraction
    frames: int
    fading_frames: int


class Cue(NamedTuple):
    """Seconds during which a part changes by the clock. A caption's change takes no time."""

    start: Fraction
    stop: Fraction
    place: Place | None


class Moment(NamedTuple):
    """When a picture is taken."""

    frame: int
    progress: Fraction  # of the way to the next frame, in a tween
    seconds: Fraction  # from the start of the shot, holds included
    is_still: bool = False  # Each part then shows the frame that suits it best.
    end: Fraction | float = inf  # the second at which the shot ends
    duration: Fraction = Fraction()  # for which the picture stays
    strength: float = 1  # less while the shot fades in


STILL = Moment(0, Fraction(), Fraction(), is_still=True)


@dataclass(frozen=True, eq=False)
class Timeline:
    tracks: Sequence[Track]  # the boards', which have cameras if they are to be drawn, and then the plots'
    pace: Pace
    beat: Beat | None = None

    @cached_property
    def _by_number(self) -> dict[int, Track]:
        return {track.panel.number: track for track in self.tracks}

    def track_of(self, panel: Panel) -> Track:
        return self._by_number[panel.number]

    @cached_property
    def _longest(self) -> Track | None:
        return max(reversed(self.tracks), key=lambda track: track.frames, default=None)

    @property
    def _frames(self) -> Sequence[int]:
        return self.pace.shown or range(self._longest.frames if self._longest else 1)

    @cached_property
    def tween(self) -> int:
        return self.pace.tween if any(track.can_tween for track in self.tracks) else 1

    @property
    def seconds(self) -> Fraction:
        return len(self._frames) / self.pace.fps + sum(self.pace.hold)

    @cached_property
    def end(self) -> Fraction:
        """The picture at the last keyframe's time is the end, though it lasts as long as any other."""
        return self.seconds - any(track.panel.keyframes for track in self.tracks) / self.pace.fps

    def generation_in(self, frame: int) -> int:
        """That of the track that runs longest."""
        return self._longest.generation_in(frame) if self._longest else 0

    @cached_property
    def has_one_generation(self) -> bool:
        """Whether all its boards and plots show the same one in each frame."""
        runs = {tuple(track.generations) for track in self.tracks}
        return len(runs) == 1 and all(track.frames == len(track.generations) for track in self.tracks)

    def moments(self, cues: Sequence[Cue] = ()) -> tuple[list[Moment], Fraction]:
        """When each picture is taken; and the pictures a second, on whose ticks they all begin."""
        if self.beat:
            return list(_on_beat(self.own_moments(), cues, self.beat)), self.beat.fps
        return cut_at(cues, self.own_moments(), self.pace.fps * self.tween)

    def own_moments(self) -> list[Moment]:
        """One for each frame and each step of a tween."""
        frames, tween, hold = self._frames, self.tween, self.pace.hold
        # The last frame has pictures in between only if it leads back to the first.
        wraps = all(track.loops for track in self.tracks if track.frames > frames[-1])
        count = len(frames) * tween - (0 if wraps else tween - 1)
        limits.check_frames(count)
        each = 1 / (self.pace.fps * tween)
        durations = [each] * count
        durations[-1] += each * (len(frames) * tween - count)
        durations[0] += hold.first
        durations[(len(frames) - 1) * tween] += hold.last
        shares, seconds, moments = [Fraction(part, tween) for part in range(tween)], Fraction(), []
        for step, duration in enumerate(durations):
            moments.append(
                Moment(frames[step // tween], shares[step % tween], seconds, False, self.end, duration)
            )
            seconds += duration
        return moments


def cut_at(cues: Sequence[Cue], moments: list[Moment], rate: Fraction) -> tuple[list[Moment], Fraction]:
    """With a new picture wherever a cue needs one. They come on even ticks, which video can keep."""
    finer, starts = rate * max(1, floor(_CUE_RATE / rate)), [moment.seconds for moment in moments]
    cuts: dict[int, set[int]] = defaultdict(set)  # for a picture, the ticks after its start
    for start, stop in {cue[:2] for cue in cues}:
        for number in range(max(0, bisect_right(starts, start) - 1), bisect_right(starts, stop)):
            first, last = (ceil((time - starts[number]) * finer) for time in (start, stop))
            cuts[number].update(range(max(1, first), min(last + 1, floor(moments[number].duration * finer))))
    if not any(cuts.values()):
        return moments, rate
    limits.check_frames(len(moments) + sum(map(len, cuts.values())))
    pieces = []
    for number, moment in enumerate(moments):
        edges = [Fraction(), *(tick / finer for tick in sorted(cuts[number])), moment.duration]
        pieces += [moment._replace(seconds=moment.seconds + a, duration=b - a) for a, b in pairwise(edges)]
    return pieces, finer


def nearest_frame(seconds: Fraction, fps: Fraction) -> int:
    return floor(seconds * fps + Fraction(1, 2))


def _on_beat(moments: Sequence[Moment], cues: Sequence[Cue], beat: Beat) -> Iterator[Moment]:
    """Of pictures that fall on one frame of the film, the later shows. So a shot always ends on its last."""
    fps, frames, fading = beat
    begun = {min(nearest_frame(moment.seconds, fps), frames - 1): moment for moment in moments}
    starts = {*begun, *range(fading + 1)}
    for start, stop, _ in cues:
        starts.update(range(ceil(start * fps), min(ceil(stop * fps) + 1, frames)))
    moment = begun[0]
    for frame, end in pairwise([*sorted(starts), frames]):
        moment, strength = begun.get(frame, moment), min(1, (frame + 1) / (fading + 1))
        yield moment._replace(seconds=frame / fps, duration=(end - frame) / fps, strength=strength)
