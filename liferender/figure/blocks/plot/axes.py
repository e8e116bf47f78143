"""Axes with round ticks. They take whole numbers, since all that is plotted is counted."""

from collections.abc import Callable, Iterator
from itertools import count, pairwise
from math import log
from typing import NamedTuple

import numpy as np

from liferender.figure.ticks import round_numbers, round_step
from liferender.geometry import Array

_UNITS = {10**6: "millions", 10**9: "billions", 10**12: "trillions"}
_MOST_STEPS = 12
LONGEST_PLAIN = 10**5  # On a log axis that goes further, ticks are written as powers.


class Tick(NamedTuple):
    share: float  # of the way along the axis
    label: str
    exponent: str = ""


class Axis(NamedTuple):
    low: int
    high: int
    ticks: list[Tick]
    remark: str = ""  # for its title
    is_log: bool = False

    def shares(self, values: Array) -> Array:
        """Of the way along it. On a log scale zero has no place, and is NaN."""
        if not self.is_log:
            return np.asarray(values - self.low, float) / float(self.high - self.low)
        numbers = np.asarray(values, float)
        return np.log(np.where(numbers > 0, numbers, np.nan) / float(self.low)) / log(self.high / self.low)

    def title(self, name: str) -> str:
        return f"{name} ({self.remark})" if self.remark else name


def _linear(low: int, high: int, step: int) -> Axis:
    # Labels count in the largest unit that leaves them one decimal at most.
    unit = 1000 ** ((len(str(min(high, 10 * step))) - 1) // 3)
    unit, ticks = unit if unit >= min(_UNITS) else 1, []
    for value in range(-(-low // step) * step, high + 1, step):
        label = f"{value // unit:,}" + (f".{10 * value // unit % 10}" if step % unit else "")
        ticks.append(Tick((value - low) / (high - low), label))
    return Axis(low, high, ticks, "" if unit == 1 else _UNITS.get(unit, f"units of 1e{len(str(unit)) - 1}"))


def from_zero(highest: int, most_steps: int) -> Axis:
    step = int(round_step(highest / most_steps))
    return _linear(0, max(1, -(-highest // step)) * step, step)


def logarithmic(lowest: int, highest: int, most_steps: int) -> Axis:
    """Ticks at 1, 2 and 5 if there is room, else at every power of ten, or every few."""
    highest = max(highest, lowest + 1)
    scales = [round_numbers(), *(_powers(10**decades) for decades in range(1, len(str(highest)) + 1))]
    for scale in scales:
        values: list[int] = []
        while not values or values[-1] < highest:
            value = next(scale)
            values = [value] if value <= lowest else [*values, value]
        if len(values) <= most_steps + 1:
            break
    low, high, ticks = values[0], values[-1], []
    for value, digits in zip(values, map(str, values), strict=True):
        power = "10" if digits[0] == "1" else f"{digits[0]}×10", str(len(digits) - 1)
        label = (f"{value:,}", "") if high <= LONGEST_PLAIN else power
        ticks.append(Tick(log(value / low) / log(high / low), *label))
    return Axis(low, high, ticks, "log scale", is_log=True)


def _powers(base: int) -> Iterator[int]:
    return (base**power for power in count())


def spanning(first: int, last: int, length: float, room: Callable[[str], float]) -> Axis:
    """An axis `length` long, with as many ticks as leave each label the `room` that it needs."""
    last = max(last, first + 1)
    steps = (step for step in round_numbers() if step * _MOST_STEPS >= last - first)
    for step, sparser in pairwise(steps):
        axis = _linear(first, last, step)
        is_crowded = len(axis.ticks) > 1 and step / (last - first) * length < room(axis.ticks[-1].label)
        if not (is_crowded and _linear(first, last, sparser).ticks):
            break
    return axis
