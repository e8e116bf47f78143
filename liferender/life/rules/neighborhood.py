"""Which cells are a cell's neighbours, and how many of them live."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from liferender.geometry import Array, Point

COMPASS = {
    "NW": (-1, -1), "N": (0, -1), "NE": (1, -1),
    "W": (-1, 0), "C": (0, 0), "E": (1, 0),
    "SW": (-1, 1), "S": (0, 1), "SE": (1, 1),
}  # fmt: skip
_MOST_TERMS = 150  # sums of more shifted arrays than this are faster by Fourier transform


def directions(names: str) -> list[Point]:
    return [COMPASS[name] for name in names.split()]


def shifted(padded: Array, offset: Point, radius: int = 1) -> Array:
    """For each inner cell of a padded array, its neighbour at `offset`."""
    height, width = padded.shape[:2]
    dx, dy = offset
    return padded[radius + dy : height - radius + dy, radius + dx : width - radius + dx]


def weighted_sum(padded: Array, weights: Array) -> Array:
    """For each inner cell, the sum of the values around it, each times its entry in a square of weights."""
    radius = len(weights) // 2
    if np.count_nonzero(weights) > _MOST_TERMS:
        size = padded.shape[:2]
        kernel = np.fft.rfft2(weights[::-1, ::-1], size)[(..., *[None] * (padded.ndim - 2))]
        sums = np.fft.irfft2(np.fft.rfft2(padded, axes=(0, 1)) * kernel, size, axes=(0, 1))
        return np.rint(sums[2 * radius :, 2 * radius :]).astype(np.int32)
    values = padded.astype(np.int32)
    total = np.zeros_like(shifted(values, (0, 0), radius))
    for y, x in np.argwhere(weights).tolist():
        total += int(weights[y, x]) * shifted(values, (x - radius, y - radius), radius)
    return total


class Neighborhood:
    """`mask` is a square of odd side, true at the neighbours of its middle cell, which never counts."""

    def __init__(self, mask: Array, is_hexagonal: bool = False, dimensions: int = 2) -> None:
        self.radius, self.is_hexagonal, self.dimensions = len(mask) // 2, is_hexagonal, dimensions
        self.mask = mask.astype(bool)
        self.mask[self.radius, self.radius] = False
        self.size = int(self.mask.sum())
        self._is_square = self.size == self.mask.size - 1
        self._with_centre = self.mask.copy()
        self._with_centre[self.radius, self.radius] = True
        # Each run of cells along a row, as its (y, x) and the (y, x) just past it.
        self._runs = np.argwhere(np.diff(self._with_centre, prepend=False, append=False)).reshape(-1, 4)

    def offsets(self, centre: bool = False) -> list[Point]:
        """In reading order."""
        return [cell for cell in self._offsets if centre or cell != (0, 0)]

    @cached_property
    def _offsets(self) -> list[Point]:
        return [(dx, dy) for dy, dx in (np.argwhere(self._with_centre) - self.radius).tolist()]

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
        kind, radius = np.min_scalar_type(self.size + 1), self.radius
        if len(self._runs) > _MOST_TERMS and not self._is_square:
            return weighted_sum(alive, self._with_centre).astype(kind)
        # Running sums may wrap around: their differences are still right.
        height, width = alive.shape[0] - 2 * radius, alive.shape[1] - 2 * radius
        across = np.zeros((alive.shape[0], alive.shape[1] + 1, *alive.shape[2:]), kind)
        np.cumsum(alive, axis=1, dtype=kind, out=across[:, 1:])
        if self._is_square:
            down = np.zeros((alive.shape[0] + 1, width, *alive.shape[2:]), kind)
            np.cumsum(across[:, -width:] - across[:, :width], axis=0, dtype=kind, out=down[1:])
            return down[-height:] - down[:height]
        total = np.zeros((height, width, *alive.shape[2:]), kind)
        for y, first, _, past in self._runs.tolist():
            rows = across[y : y + height]
            total += rows[:, past : past + width]
            total -= rows[:, first : first + width]
        return total


# By Golly's letter: whether the cell at (x, y), within the range r, is a neighbour.
SHAPES: dict[str, Callable[[Array, Array, int], Array]] = {
    "M": lambda x, y, r: np.ones_like(x, bool),  # Moore
    "N": lambda x, y, r: abs(x) + abs(y) <= r,  # von Neumann
    "C": lambda x, y, r: x * x + y * y <= r * r + r,  # circular
    "2": lambda x, y, r: x * x + y * y <= r * r,  # Euclidean
    "B": lambda x, y, r: (x + y) % 2 == 1,  # checkerboard
    "D": lambda x, y, r: (x + y) % 2 == 0,  # aligned checkerboard
    "+": lambda x, y, r: x * y == 0,  # cross
    "X": lambda x, y, r: abs(x) == abs(y),  # saltire
    "*": lambda x, y, r: (x * y == 0) | (abs(x) == abs(y)),  # star
    "#": lambda x, y, r: (abs(x) == 1) | (abs(y) == 1),  # hash
    "H": lambda x, y, r: abs(x - y) <= r,  # hexagon
    "A": lambda x, y, r: (x * y == 0) | (x == y),  # asterisk
    "3": lambda x, y, r: np.where(x == y, x > 0, (x * y == 0) & (x + y < 0)),  # tripod
}


def ranged(shape: str, radius: int) -> Neighborhood:
    ys, xs = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return Neighborhood(SHAPES[shape](xs, ys, radius), is_hexagonal=shape in "HA3")


MOORE = ranged("M", 1)
VON_NEUMANN = ranged("N", 1)
HEXAGONAL = ranged("H", 1)
ROW = Neighborhood(np.array([[0, 0, 0], [1, 0, 1], [0, 0, 0]]))  # left and right, on the plane
LINE = Neighborhood(ROW.mask, dimensions=1)  # the same two in a world of one dimension


def line(radius: int) -> Neighborhood:
    mask = np.zeros((2 * radius + 1, 2 * radius + 1), bool)
    mask[radius] = True
    return LINE if radius == 1 else Neighborhood(mask, dimensions=1)
