"""Larger than Life with a weight for each place in the neighbourhood, and for each state."""

from collections.abc import Sequence

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.rules.base import Rule
from liferender.life.rules.derived import aged
from liferender.life.rules.neighborhood import Neighborhood, shifted, weighted_sum
from liferender.life.rules.totalistic import among


class Weighted(Rule):
    """The sum includes the cell itself, at the middle weight. States above 1 are dying, as in Generations."""

    def __init__(
        self,
        neighborhood: Neighborhood,
        name: str,
        weights: Array,
        state_weights: Sequence[int],
        birth: list[tuple[int, int]],
        survival: list[tuple[int, int]],
    ) -> None:
        """`birth` and `survival` are runs of sums, (first, last)."""
        super().__init__(neighborhood, name)
        self.states, self.decays = len(state_weights), len(state_weights) > 2
        self._weights, self._state_weights = weights, np.array(state_weights, np.uint8)
        self._birth, self._survival = birth, survival

    def counted(self, states: Array) -> Array:
        return (states == 1).view(np.uint8)

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        weight = int(self._weights[self.radius + offset[1], self.radius + offset[0]])
        return (noticed + weight * self._state_weights.astype(np.int64)[states]) * (own <= 1)

    @property
    def counts_neighbors(self) -> bool:
        return False

    def step(self, padded: Array, generation: int) -> Array:
        # Seen as unsigned, a negative sum is past every run.
        sums = weighted_sum(self._state_weights.take(padded), self._weights).view(np.uint32)
        old = shifted(padded, (0, 0), self.radius)
        return aged(old, np.where(old, among(sums, self._survival), among(sums, self._birth)), self.states)
