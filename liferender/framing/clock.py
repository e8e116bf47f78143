"""How many pictures an animation has, and how long each one shows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from liferender import limits
from liferender.scene.timing import Pace


class Motion(NamedTuple):
    """How one part of a figure runs."""

    generations: Sequence[int]  # one for each frame
    loops: bool
    can_tween: bool


class Clock(NamedTuple):
    generations: Sequence[int]  # for each picture, those of the part that runs longest
    durations: list[Fraction]  # seconds for each picture
    rate: Fraction  # pictures a second, holds aside
    tween: int  # pictures to a frame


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
