"""Which of a board's marks show just now. A film may have hundreds, of which a picture has few."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Generic, TypeVar

import numpy as np

from liferender import limits
from liferender.scene.marks import Mark

M = TypeVar("M", bound=Mark)


class Schedule(Generic[M]):
    def __init__(self, marks: Sequence[M]) -> None:
        self._marks = marks
        self._seconds = np.array([mark.seconds or (-inf, inf) for mark in marks], float).reshape(-1, 2).T
        always = 0, limits.COORDINATE
        self._generations = np.array([mark.generations or always for mark in marks], "i8").reshape(-1, 2).T
        self._steady = np.array([not mark.seconds for mark in marks], float)
        self._opacities = np.ones(len(marks))

    def go_to(self, seconds: Fraction, end: Fraction | float) -> bool:
        """Says whether any mark then shows more or less than it did."""
        (comes, goes), before, now = self._seconds, self._opacities, float(seconds)
        self._opacities = self._steady.copy()
        for number in np.flatnonzero((comes <= now) & (now <= goes) & (goes < inf)).tolist():
            self._opacities[number] = self._marks[number].opacity(seconds, end)
        return not np.array_equal(before, self._opacities)

    def due(self, generations: Sequence[int]) -> list[tuple[M, float]]:
        """Bottom first, each with its opacity."""
        firsts, lasts = self._generations
        is_due = (firsts <= max(generations, default=-1)) & (min(generations, default=0) <= lasts)
        numbers = np.flatnonzero(is_due & (self._opacities > 0))
        marks = ((self._marks[number], float(self._opacities[number])) for number in numbers.tolist())
        return [(mark, opacity) for mark, opacity in marks if any(map(mark.shows_at, generations))]
