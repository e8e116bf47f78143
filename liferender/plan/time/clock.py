"""How many pictures an animation has, and how long each one shows."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, floor, inf
from typing import NamedTuple

from liferender import limits
from liferender.errors import Place
from liferender.scene.timing import Pace

_CUE_RATE = 30  # pictures a second, at most, where a long picture is cut up for a caption or a fade


class Motion(NamedTuple):
    """How one part of a figure runs."""

    generations: Sequence[int]  # one for each frame
    loops: bool
    can_tween: bool
    is_reversed: bool = False  # Its `generations` still increase.

    @property
    def as_played(self) -> Sequence[int]:
        return self.generations[::-1] if self.is_reversed else self.generations

    def own_frame(self, frame: int) -> int:
        """The one that it shows in that frame of the animation. After its last, it stays there."""
        last = len(self.generations) - 1
        return max(0, last - frame) if self.is_reversed else min(frame, last)


class Cue(NamedTuple):
    """Seconds during which a part changes by the clock. A caption's change takes no time."""

    start: Fraction
    stop: Fraction
    place: Place | None


class Moment(NamedTuple):
    """When a picture is taken."""

    frame: int
    progress: Fraction  # of the way to the next frame, in a tween
    seconds: Fraction  # from the start, holds included
    is_still: bool = False  # Each part then shows the frame that suits it best.
    end: Fraction | float = inf  # the second at which the animation ends


STILL = Moment(0, Fraction(), Fraction(), is_still=True)


@dataclass(frozen=True, eq=False)
class Clock:
    """Going through it gives the moment at which each picture begins."""

    generations: Sequence[int]  # for each picture, those of the part that runs longest
    durations: list[Fraction]  # seconds for each picture
    rate: Fraction  # pictures a second, holds aside
    tween: int  # steps to a frame
    steps: Sequence[int]  # each picture's. A step is one picture, unless a cue cuts it into several.
    end: Fraction  # seconds

    def __iter__(self) -> Iterator[Moment]:
        shares, seconds = [Fraction(part, self.tween) for part in range(self.tween)], Fraction()
        for step, duration in zip(self.steps, self.durations, strict=True):
            yield Moment(step // self.tween, shares[step % self.tween], seconds, end=self.end)
            seconds += duration

    def with_cues(self, cues: Sequence[Cue]) -> "Clock":
        """With a new picture wherever a cue needs one. They come on even ticks, which video can keep."""
        rate = self.rate * max(1, floor(_CUE_RATE / self.rate))
        starts = list(accumulate(self.durations, initial=Fraction())) if cues else []
        cuts: dict[int, set[int]] = defaultdict(set)  # for a picture, the ticks after its start
        for start, stop in {cue[:2] for cue in cues}:
            for number in range(
                max(0, bisect_right(starts, start) - 1), min(bisect_right(starts, stop), len(starts) - 1)
            ):
                first, last = (ceil((time - starts[number]) * rate) for time in (start, stop))
                cuts[number].update(range(max(1, first), min(last + 1, floor(self.durations[number] * rate))))
        if not any(cuts.values()):
            return self
        limits.check_frames(len(self.durations) + sum(map(len, cuts.values())))
        pieces = [
            (number, later - earlier)
            for number, duration in enumerate(self.durations)
            for earlier, later in pairwise(
                [Fraction(), *(tick / rate for tick in sorted(cuts[number])), duration]
            )
        ]
        return replace(
            self,
            generations=[self.generations[number] for number, _ in pieces],
            durations=[duration for _, duration in pieces],
            steps=[self.steps[number] for number, _ in pieces],
            rate=rate,
        )

    @property
    def still(self) -> Moment:
        """It has the time of the last picture."""
        return deque(self, maxlen=1)[0]._replace(is_still=True)


def clock_for(pace: Pace, motions: Sequence[Motion], has_keyframes: bool) -> Clock:
    generations = max((motion.as_played for motion in reversed(motions)), key=len, default=[0])
    frames, tween = len(generations), pace.tween if any(motion.can_tween for motion in motions) else 1
    # The last frame has pictures in between only if it leads back to the first.
    wraps = all(motion.loops for motion in motions if len(motion.generations) == frames)
    count = frames * tween - (0 if wraps else tween - 1)
    limits.check_frames(count)
    each = 1 / (pace.fps * tween)
    durations = [each] * count
    durations[-1] += each * (frames * tween - count)
    durations[0] += pace.hold.first
    durations[(frames - 1) * tween] += pace.hold.last
    # The picture at the last keyframe's time is the end, though it lasts as long as any other.
    end = (frames - has_keyframes) / pace.fps + sum(pace.hold)
    return Clock(
        [generations[n // tween] for n in range(count)], durations, 1 / each, tween, range(count), end
    )
