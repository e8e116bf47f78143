"""Two-state rules that count neighbours: Life, its relatives, and Larger than Life."""

from collections.abc import Iterable

import numpy as np

from liferender.geometry import Array
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import Neighborhood, shifted


class Totalistic(Rule):
    def __init__(
        self, neighborhood: Neighborhood, name: str, birth: Iterable[int], survival: Iterable[int]
    ) -> None:
        super().__init__(neighborhood, name)
        possible = range(neighborhood.size + 1)
        self.birth = frozenset(count for count in birth if count in possible)
        self.survival = frozenset(count for count in survival if count in possible)
        self._birth_runs, self._survival_runs = _runs(self.birth), _runs(self.survival)

    def step(self, padded: Array, generation: int) -> Array:
        counts = self.neighborhood.count(padded)
        alive = shifted(padded, (0, 0), self.radius).view(bool)
        born, survives = among(counts, self._birth_runs), among(counts, self._survival_runs)
        return ((born & ~alive) | (survives & alive)).view(np.uint8)


def _runs(counts: frozenset[int]) -> list[tuple[int, int]]:
    firsts = sorted(count for count in counts if count - 1 not in counts)
    lasts = sorted(count for count in counts if count + 1 not in counts)
    return list(zip(firsts, lasts, strict=True))


def among(counts: Array, runs: list[tuple[int, int]]) -> Array:
    """Where unsigned counts lie in one of the runs (first, last)."""
    # Unsigned subtraction wraps, so one comparison tests both ends of a run.
    tests = [counts == first if first == last else counts - first <= last - first for first, last in runs]
    result = tests.pop() if tests else np.zeros(counts.shape, bool)
    for test in tests:
        result |= test
    return result
