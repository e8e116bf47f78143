"""Axes with round ticks. They take whole numbers, since all that is plotted is counted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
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


@dataclass(frozen=True)
class LinearAxis:
    low: int
    high: int
    step: int

    def shares(self, values: Array) -> Array:
        return np.asarray(values - self.low, float) / float(self.high - self.low)

    @property
    def _unit(self) -> int:
        """What the labels count in: as large as leaves them one decimal at most."""
        unit = 1000 ** ((len(str(min(self.high, 10 * self.step))) - 1) // 3)
        return unit if unit >= min(_UNITS) else 1

    def title(self, name: str) -> str:
        unit = self._unit
        return name if unit == 1 else f"{name} ({_UNITS.get(unit, f'units of 1e{len(str(unit)) - 1}')})"

    @property
    def ticks(self) -> list[Tick]:
        values = range(-(-self.low // self.step) * self.step, self.high + 1, self.step)
        return [Tick((value - self.low) / (self.high - self.low), self._label(value)) for value in values]

    def _label(self, value: int) -> str:
        whole, rest = divmod(value, self._unit)
        return f"{whole:,}" + (f".{10 * rest // self._unit}" if self.step % self._unit else "")


@dataclass(frozen=True)
class LogAxis:
    values: tuple[int, ...]  # of the ticks; the first and the last are its ends

    def shares(self, values: Array) -> Array:
        """Zero has no place, and is NaN."""
        low, high = np.log([float(self.values[0]), float(self.values[-1])])
        numbers = np.asarray(values, float)
        return (np.log(np.where(numbers > 0, numbers, np.nan)) - low) / (high - low)

    def title(self, name: str) -> str:
        return f"{name} (log scale)"

    @property
    def ticks(self) -> list[Tick]:
        shares = self.shares(np.array(self.values, float)).tolist()
        return [Tick(share, *self._label(value)) for share, value in zip(shares, self.values, strict=True)]

    def _label(self, value: int) -> tuple[str, str]:
        digits = str(value)
        if self.values[-1] <= LONGEST_PLAIN:
            return f"{value:,}", ""
        return "10" if digits[0] == "1" else f"{digits[0]}×10", str(len(digits) - 1)


Axis = LinearAxis | LogAxis


def from_zero(highest: int, most_steps: int) -> LinearAxis:
    step = int(round_step(highest / most_steps))
    return LinearAxis(0, max(1, -(-highest // step)) * step, step)


def logarithmic(lowest: int, highest: int, most_steps: int) -> LogAxis:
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
    return LogAxis(tuple(values))


def _powers(base: int) -> Iterator[int]:
    return (base**power for power in count())


def spanning(first: int, last: int, length: float, room: Callable[[str], float]) -> LinearAxis:
    """An axis `length` long, with as many ticks as leave each label the `room` that it needs."""
    last = max(last, first + 1)
    axes = (LinearAxis(first, last, step) for step in round_numbers() if step * _MOST_STEPS >= last - first)
    axis = next(axes)
    while len(axis.ticks) > 1 and axis.step / (last - first) * length < room(axis.ticks[-1].label):
        sparser = next(axes)
        if not sparser.ticks:
            break
        axis = sparser
    return axis
