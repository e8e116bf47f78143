"""Curves from one keyframe to the next that never overshoot, and that join without a change of speed."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

_STEEPEST_CUBIC = 3  # With ends up to this many times its mean slope, a cubic is monotone.


class Leg(NamedTuple):
    """The way between two keyframes."""

    seconds: float
    length: float  # in any measure of progress that all legs share
    fixed_speeds: tuple[float, float] | None  # at its two ends, if it is not eased
    turns: bool = False  # It sets out in another direction than the leg before.

    @property
    def speed(self) -> float:
        return self.length / self.seconds


class Easing:
    """Says which leg is under way at a time, and what share of it is done."""

    def __init__(self, times: Sequence[Fraction], legs: Sequence[Leg], rests: tuple[bool, bool]) -> None:
        """`rests` says whether it starts, and whether it ends, at rest."""
        self._times, self._legs = times, legs
        self._speeds = [
            0 if rests[0] else legs[0].speed,
            *map(_joining_speed, legs, legs[1:]),
            0 if rests[1] else legs[-1].speed,
        ]

    def rests_at(self, keyframe: int) -> bool:
        return not self._speeds[keyframe]

    def at(self, time: Fraction) -> tuple[int, float]:
        index = min(max(bisect_right(self._times, time) - 1, 0), len(self._legs) - 1)
        start, end = self._times[index : index + 2]
        leg, share = self._legs[index], min(max(float((time - start) / (end - start)), 0), 1)
        if leg.fixed_speeds or not leg.length:
            return index, share
        return index, _eased(share, *(speed / leg.speed for speed in self._speeds[index : index + 2]))


def _joining_speed(before: Leg, after: Leg) -> float:
    if after.turns or not (before.length and after.length):
        return 0
    if before.fixed_speeds:
        return before.fixed_speeds[1]
    if after.fixed_speeds:
        return after.fixed_speeds[0]
    # Fritsch and Butland's weighted harmonic mean, which is at most three times the slower.
    weights = before.seconds + 2 * after.seconds, 2 * before.seconds + after.seconds
    return sum(weights) / (weights[0] / before.speed + weights[1] / after.speed)


def _eased(share: float, first: float, last: float) -> float:
    """Rises from 0 to 1, with those slopes at its ends."""
    both = share * (1 - share)
    if max(first, last) <= _STEEPEST_CUBIC:
        return share + both * ((first - 1) * (1 - share) - (last - 1) * share)
    # Gregory and Delbourgo's rational curve is monotone whatever the slopes.
    return (share * share + first * both) / (1 + (first + last - 2) * both)
