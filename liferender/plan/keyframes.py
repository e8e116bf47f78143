"""The generation and the pose that keyframes give, as functions of time."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import exp, expm1, floor, hypot, log, log1p
from typing import Any, Generic, NamedTuple, TypeVar

from liferender import limits
from liferender.errors import InputError, Place, located
from liferender.feedback import note
from liferender.plan.easing import Easing, Leg
from liferender.plan.time.timeline import generation_of
from liferender.plan.view import Pose, Screen
from liferender.record.run import Run
from liferender.scene.spec import Panel
from liferender.scene.timing import Keyframe

_STRAIGHT_ON = 0.99  # the cosine of a bend that a camera takes without stopping
_LATEST_PAN = 2.5  # Any later, and the pan would be a lurch at the end.
_NEARLY_WHOLE = 1e-9  # Rounding must not hold back a generation that is reached exactly.


Value = TypeVar("Value")


class Stop(NamedTuple, Generic[Value]):
    """What a keyframe says of the generation, or of the view."""

    time: Fraction
    value: Value
    is_linear: bool  # how it is approached
    place: Place | None


def stops_of(keyframes: Sequence[Keyframe], key: str) -> list[Stop[Any]]:
    giving = (each for each in keyframes if getattr(each, key) is not None)
    return [Stop(each.time, getattr(each, key), each.ease == "linear", each.place(key)) for each in giving]


def generation_curve(panel: Panel, run: Run) -> "GenerationCurve":
    stops = list[Stop[int]]()
    for stop in stops_of(panel.keyframes, "generation"):
        with located(stop.place):
            generation = generation_of(stop.value, run)
            if stops and generation < stops[-1].value:
                raise InputError(
                    f"generation {generation:,} comes after generation {stops[-1].value:,}",
                    "Generations must never decrease. To play the whole film backwards, add `reverse: true`.",
                )
            stops.append(stop._replace(value=generation))
    if len(stops) == 1 and stops[0].value and panel.keyframes[0].generation is None:
        note(f"the film stays at generation {stops[0].value:,}; give the first keyframe `generation: 0`")
    for stop in stops[-1:]:
        with located(stop.place):
            run.at(stop.value)  # One that cannot be reached is refused here.
    return GenerationCurve(stops or [Stop(Fraction(), 0, False, None)], panel.keyframes[-1].time)


def generations_of(panel: Panel, run: Run, fps: Fraction) -> list[Fraction]:
    """For each frame. The last one is the last keyframe, even if that falls between two."""
    seconds = panel.keyframes[-1].time
    limits.check_frames(frames := round(seconds * fps) + 1)
    curve = generation_curve(panel, run)
    return [curve.at(frame / fps) for frame in range(frames - 1)] + [curve.at(seconds)]


class GenerationCurve:
    """The generation at any time, with the share of the way to the next."""

    def __init__(self, keyframes: Sequence[Stop[int]], seconds: Fraction) -> None:
        self._keyframes, self._legs = keyframes, [_run(a, b) for a, b in pairwise(keyframes)]
        rests = keyframes[0].time > 0, keyframes[-1].time < seconds  # To hold, it must first come to rest.
        self._easing = self._legs and Easing([each.time for each in keyframes], self._legs, rests)

    def at(self, time: Fraction) -> Fraction:
        first, last = self._keyframes[0], self._keyframes[-1]
        if not self._easing or not first.time < time < last.time:
            return Fraction(first.value if time <= first.time else last.value)
        index, share = self._easing.at(time)
        a, b = self._keyframes[index : index + 2]
        if b.is_linear:
            return a.value + (b.value - a.value) * (time - a.time) / (b.time - a.time)
        gain = (1 + a.value) * expm1(share * self._legs[index].length)
        return min(a.value + Fraction(max(gain, floor(gain + _NEARLY_WHOLE))), Fraction(b.value))


def _run(a: Stop[int], b: Stop[int]) -> Leg:
    """Its length and speeds are those of log(1 + generation)."""
    seconds, generations = float(b.time - a.time), b.value - a.value
    speeds = generations / seconds / (1 + a.value), generations / seconds / (1 + b.value)
    return Leg(seconds, log1p(generations / (1 + a.value)), speeds if b.is_linear else None)


class PoseCurve:
    """The camera's pose at any time."""

    def __init__(self, keyframes: Sequence[Stop[Pose]], screen: Screen) -> None:
        self._keyframes = keyframes
        legs: list[Leg] = []
        before = None
        for a, b in pairwise(keyframes):
            seconds, heading = float(b.time - a.time), _heading(a.value, b.value, screen)
            length, turns = hypot(*heading), _turns(before or heading, heading)
            legs.append(
                Leg(seconds, length, (length / seconds, length / seconds) if b.is_linear else None, turns)
            )
            before = heading
        self._easing = legs and Easing([each.time for each in keyframes], legs, (True, True))

    def at(self, time: Fraction) -> Pose:
        if not self._easing:
            return self._keyframes[0].value
        index, share = self._easing.at(time)
        a, b = self._keyframes[index : index + 2]
        close, wide = (index, index + 1) if a.value.cell > b.value.cell else (index + 1, index)
        if b.is_linear or not self._easing.rests_at(close) or share in (0, 1):
            return between(a.value, b.value, share)
        outwards = share if close == index else 1 - share
        poses = self._keyframes[close].value, self._keyframes[wide].value
        return _pulling_back(*poses, outwards, self._easing.rests_at(wide))


def _pulling_back(close: Pose, wide: Pose, share: float, ends_at_rest: bool) -> Pose:
    """Zooms out first and pans late, so that what the close pose shows stays near the middle for long.

    About a fixed point, it would reach its last place in the picture early, and that may be the edge.
    """
    zoom = log(close.cell / wide.cell)
    power = 1 + min(zoom, _LATEST_PAN)
    # A camera that flies on must arrive as `between` does.
    slope = power if ends_at_rest else zoom / expm1(zoom) if zoom else 1
    drift = share**power * (1 + (power - slope) * (1 - share))  # of the way to that place
    way = Fraction(drift * exp(zoom * (share - 1)))
    x, y = close.x + (wide.x - close.x) * way, close.y + (wide.y - close.y) * way
    return Pose(x, y, close.cell * exp(-zoom * share))


def between(a: Pose, b: Pose, share: float) -> Pose:
    """Zooms at a constant rate about the point that has the same place in both poses."""
    if share in (0, 1):
        return b if share else a
    if b.cell > a.cell:  # Measured from the closer pose, since an error shows most there.
        a, b, share = b, a, 1 - share
    zoom = log(a.cell / b.cell)
    way = Fraction(expm1(zoom * share) / expm1(zoom) if zoom else share)
    return Pose(a.x + (b.x - a.x) * way, a.y + (b.y - a.y) * way, a.cell * exp(-zoom * share))


def _heading(a: Pose, b: Pose, screen: Screen) -> tuple[float, float, float]:
    """How the picture flows on the way, which is the same throughout: across, down and outwards."""
    zoom = log(a.cell / b.cell)
    pixels = a.cell * (zoom / expm1(zoom) if zoom else 1)
    return (
        float(b.x - a.x) * pixels,
        float(b.y - a.y) * pixels * screen.lattice.row_height,
        zoom * hypot(screen.width, screen.height) / 2,
    )


def _turns(before: Sequence[float], after: Sequence[float]) -> bool:
    along = sum(a * b for a, b in zip(before, after, strict=True))
    return along < _STRAIGHT_ON * hypot(*before) * hypot(*after)
