"""Which cells are a cell's neighbours, and how many of them live."""

from collections.abc import Sequence
from math import isqrt

import numpy as np

from liferender.geometry import Array, Point

COMPASS = {
    "NW": (-1, -1), "N": (0, -1), "NE": (1, -1),
    "W": (-1, 0), "C": (0, 0), "E": (1, 0),
    "SW": (-1, 1), "S": (0, 1), "SE": (1, 1),
}  # fmt: skip


def directions(names: str) -> list[Point]:
    return [COMPASS[name] for name in names.split()]


def shifted(padded: Array, offset: Point, radius: int = 1) -> Array:
    """For each inner cell of a padded array, its neighbour at `offset`."""
    height, width = padded.shape[:2]
    dx, dy = offset
    return padded[radius + dy : height - radius + dy, radius + dx : width - radius + dx]


class Neighborhood:
    """For each row from the top, a run (first dx, last dx) or None. The centre never counts."""

    def __init__(self, rows: Sequence[Point | None]) -> None:
        self.radius = len(rows) // 2
        self._rows = [(dy, row) for dy, row in enumerate(rows, -self.radius) if row]
        self._is_square = all(row == (-self.radius, self.radius) for row in rows)
        self.size = sum(last - first + 1 for _, (first, last) in self._rows) - 1

    def offsets(self, centre: bool = False) -> list[Point]:
        """In reading order."""
        cells = [(dx, dy) for dy, (first, last) in self._rows for dx in range(first, last + 1)]
        return [cell for cell in cells if centre or cell != (0, 0)]

    def count(self, alive: Array) -> Array:
        """The live neighbours of each inner cell of a padded array of 0 and 1."""
        centre = shifted(alive, (0, 0), self.radius)
        if self.radius > 1:
            return self._wide_sum(alive) - centre
        if self._is_square:
            columns = alive[:-2] + alive[1:-1] + alive[2:]
            return columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] - centre
        total = np.zeros_like(centre)
        for offset in self.offsets():
            total += shifted(alive, offset)
        return total

    def _wide_sum(self, alive: Array) -> Array:
        # Running sums may wrap around: their differences are still right.
        kind, radius = np.min_scalar_type(self.size + 1), self.radius
        height, width = alive.shape[0] - 2 * radius, alive.shape[1] - 2 * radius
        across = np.zeros((alive.shape[0], alive.shape[1] + 1, *alive.shape[2:]), kind)
        np.cumsum(alive, axis=1, dtype=kind, out=across[:, 1:])
        if self._is_square:
            down = np.zeros((alive.shape[0] + 1, width, *alive.shape[2:]), kind)
            np.cumsum(across[:, -width:] - across[:, :width], axis=0, dtype=kind, out=down[1:])
            return down[-height:] - down[:height]
        total = np.zeros((height, width, *alive.shape[2:]), kind)
        for dy, (first, last) in self._rows:
            rows = across[radius + dy :][:height]
            total += rows[:, radius + last + 1 :][:, :width]
            total -= rows[:, radius + first :][:, :width]
        return total


def ranged(shape: str, radius: int) -> Neighborhood:
    """Moore (M), von Neumann (N) or circular (C)."""
    reaches = (
        {"M": radius, "N": radius - abs(dy), "C": isqrt(radius * radius + radius - dy * dy)}[shape]
        for dy in range(-radius, radius + 1)
    )
    return Neighborhood([(-reach, reach) for reach in reaches])


MOORE = ranged("M", 1)
VON_NEUMANN = ranged("N", 1)
HEXAGONAL = Neighborhood([(-1, 0), (-1, 1), (0, 1)])
LINE = Neighborhood([None, (-1, 1), None])
