"""What a run's populations suggest. They cost almost nothing, and say when a closer look may pay."""

from typing import NamedTuple

import numpy as np

from liferender.geometry import Array

_FEWEST_PERIODS = 2.5  # that must be seen
_LAST_LOOKS = 8  # populations that a period must fit before all are compared


class Trend(NamedTuple):
    """From generation `since`, the population rises by the same in each `period`.

    `rise` is that of the latest phase. It may differ in others, as a lightweight spaceship has 9 cells or 12.
    """

    period: int
    rise: int
    since: int


class Populations:
    """Of every `stride`th generation from `first`."""

    def __init__(self, first: int, population: int) -> None:
        self.first, self.stride, self.counts = first, 1, [population]

    def thin_out(self, stride: int) -> None:
        """From every generation to one in that many. The latest is kept."""
        if stride != self.stride:
            self.first += (len(self.counts) - 1) % stride
            self.counts, self.stride = self.counts[::-stride][::-1], stride

    def trend(self, held: int, longest: int, phases: int) -> Trend | None:
        """The shortest period up to `longest` generations that has fitted for the last `held`."""
        counts = np.array(self.counts, float)  # A tree may hold more cells than an integer array could.
        most = min(longest // self.stride, int((len(counts) - _LAST_LOOKS) / _FEWEST_PERIODS))
        periods = np.arange(1, most + 1)
        periods = periods[periods * self.stride % phases == 0]
        for back in range(1, _LAST_LOOKS if len(periods) else 0):
            periods = periods[counts[-back] + counts[-back - 2 * periods] == 2 * counts[-back - periods]]
        for period in periods.tolist():
            rises: Array = counts[period:] - counts[:-period]
            first = int(np.flatnonzero(rises[period:] != rises[:-period]).max(initial=-1)) + 1
            if len(counts) - first >= max(_FEWEST_PERIODS * period, held / self.stride):
                return Trend(period * self.stride, int(rises[-1]), self.first + first * self.stride)
        return None

    @property
    def is_level(self) -> bool:
        """Whether the last two eighths are alike, as under oscillators whose joint period is long."""
        eighth = len(self.counts) // 8
        before, after = np.array(self.counts[-2 * eighth :], float).reshape(2, -1)
        return bool(abs(before.mean() - after.mean()) <= min(before.std(), after.std()) / 2)
