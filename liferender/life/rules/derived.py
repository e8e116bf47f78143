"""Rules built on a two-state rule: Generations, History, and Golly's way of showing B0."""

import numpy as np

from liferender.geometry import Array
from liferender.life.rules.base import Rule
from liferender.life.rules.neighborhood import shifted


class Generations(Rule):
    """A cell that fails to survive passes through the states above 1, and blocks births meanwhile."""

    decays = True

    def __init__(self, base: Rule, states: int) -> None:
        super().__init__(base.neighborhood)
        self._base, self.states, self.dimensions = base, states, base.dimensions

    def counted(self, states: Array) -> Array:
        return (states == 1).view(np.uint8)

    def step(self, padded: Array, generation: int) -> Array:
        old = shifted(padded, (0, 0), self.radius)
        lives = self._base.step(self.counted(padded), generation).view(bool) & (old <= 1)
        ages = (old != 0) & (old != self.states - 1) & ~lives
        return (old + 1) * ages + lives


class History(Rule):
    """Odd states live; 2 and 4 remember where they did. 3 to 5 are marked cells, and 6 is a deadly wall."""

    states = 7
    _NEXT = np.array([[0, 1], [2, 1], [2, 1], [4, 3], [4, 3], [4, 5], [6, 6]], np.uint8)

    def __init__(self, base: Rule) -> None:
        super().__init__(base.neighborhood)
        self._base = base
        self.colors = {
            1: (110, 235, 130),
            2: (45, 70, 150),
            3: (225, 255, 225),
            4: (230, 75, 75),
            5: (250, 220, 70),
            6: (130, 130, 130),
        }

    def counted(self, states: Array) -> Array:
        return states & 1

    def step(self, padded: Array, generation: int) -> Array:
        old = shifted(padded, (0, 0), self.radius)
        lives = self._base.step(self.counted(padded), generation)
        walls = padded == 6
        if walls.any():
            lives = lives & ~(old & (self.neighborhood.count(walls.view(np.uint8)) > 0))
        return self._NEXT.take(old * 2 + lives)


class DeadBackground(Rule):
    """A B0 rule, shown inverted in the generations whose background is alive."""

    def __init__(self, base: Rule, first_phase: int = 0) -> None:
        super().__init__(base.neighborhood)
        self.base, self.first_phase = base, first_phase
        self.phases = 1 if base.after_uniform(1) else 2

    @property
    def counts_neighbors(self) -> bool:
        return False

    def step(self, padded: Array, generation: int) -> Array:
        if self.phases == 1:
            return self.base.step(padded ^ 1, 0) ^ 1
        if (generation + self.first_phase) % 2:
            return self.base.step(padded ^ 1, 0)
        return self.base.step(padded, 0) ^ 1
