"""How many pictures an animation has, and how long each one shows."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from liferender import limits
from liferender.scene.timing import Pace


class Motion(NamedTuple):
    """How one part of a figure runs."""

    generations: Sequence[int]  # one for each frame
    loops: bool
    can_tween: bool


class Moment(NamedTuple):
    """When a picture is taken."""

    frame: int
    progress: Fraction  # of the way to the next frame, in a tween
    seconds: Fraction  # from the start, holds included
    is_still: bool = False  # Each part then shows the frame that suits it best.


STILL = Moment(0, Fraction(), Fraction(), is_still=True)


@dataclass(frozen=True, eq=False)
class Clock:
    """Going through it gives the moment at which each picture begins."""

    generations: Sequence[int]  # for each picture, those of the part that runs longest
    durations: list[Fraction]  # seconds for each picture
    rate: Fraction  # pictures a second, holds aside
    tween: int  # pictures to a frame

    def __iter__(self) -> Iterator[Moment]:
        shares, seconds = [Fraction(part, self.tween) for part in range(self.tween)], Fraction()
        for number, duration in enumerate(self.durations):
            yield Moment(number // self.tween, shares[number % self.tween], seconds)
            seconds += duration

    @property
    def still(self) -> Moment:
        """It has the time of the last picture."""
        return deque(self, maxlen=1)[0]._replace(is_still=True)


def clock_for(pace: Pace, motions: Sequence[Motion]) -> Clock:
    generations = max((motion.generations for motion in reversed(motions)), key=len, default=[0])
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
    return Clock([generations[n // tween] for n in range(count)], durations, 1 / each, tween)
