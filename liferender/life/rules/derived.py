"""Rules built on a two-state rule: Generations, History, and Golly's way of showing B0."""

from types import MappingProxyType

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Point
from liferender.life.rules import Colors, Rule
from liferender.life.rules.neighborhood import shifted


def colors_in(codes: str) -> Colors:
    """From a hexadecimal colour for each state."""
    return {state: (rgb[0], rgb[1], rgb[2]) for state, rgb in enumerate(map(bytes.fromhex, codes.split()))}


_HISTORY_NAMES = (
    "dead",
    "alive",
    "once alive",
    "marked, alive",
    "marked, dead",
    "alive from the start",
    "wall",
)
HISTORY_COLORS: Colors = {
    1: (110, 235, 130),
    2: (45, 70, 150),
    3: (225, 255, 225),
    4: (230, 75, 75),
    5: (250, 220, 70),
    6: (130, 130, 130),
}


class Generations(Rule):
    """A cell that fails to survive passes through the states above 1, and blocks births meanwhile."""

    decays = True

    def __init__(self, base: Rule, states: int) -> None:
        super().__init__(base.neighborhood, base.name)
        self.base, self.states = base, states
        dying = {state: f"dying {state - 1}" if states > 3 else "dying" for state in range(2, states)}
        self.state_names = {0: "dead", 1: "alive", **dying}

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        return (noticed * 2 + (states == 1)) * (own <= 1)

    def step(self, padded: Array, generation: int) -> Array:
        would_live = self.base.step(self.counted(padded), generation).view(bool)
        return aged(shifted(padded, (0, 0), self.radius), would_live, self.states)


def decaying(rule: Rule, states: int) -> Rule:
    """The two-state rule, with as many dying states as make up `states`."""
    check_state_count(states)
    return Generations(rule, states) if states > 2 else rule


def check_state_count(states: int) -> None:
    if states > 256:
        raise InputError(f"a rule can have at most 256 states, not {states}")


def aged(old: Array, would_live: Array, states: int) -> Array:
    """The next states under a Generations rule, given where its counts call for a live cell."""
    lives = would_live & (old <= 1)
    ages = (old != 0) & (old != states - 1) & ~lives
    return (old + 1) * ages + lives


class History(Rule):
    """Odd states live; 2 and 4 remember where they did. 3 to 5 are marked cells, and 6 is a deadly wall."""

    states = 7
    colors = HISTORY_COLORS
    state_names = MappingProxyType(dict(enumerate(_HISTORY_NAMES)))
    family = "History"
    _NEXT = np.array([[0, 1], [2, 1], [2, 1], [4, 3], [4, 3], [4, 5], [6, 6]], np.uint8)

    def __init__(self, base: Rule) -> None:
        super().__init__(base.neighborhood, self.name_for(base, self.family))
        self.base, self.counts_neighbors = base, not isinstance(base, DeadBackground)

    @staticmethod
    def name_for(base: Rule, family: str) -> str:
        return ("Life" if base.name == "B3/S23" else base.name) + family

    def counted(self, states: Array) -> Array:
        return states & 1

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        return noticed * 3 + np.where(states == 6, 2, states & 1)

    def step(self, padded: Array, generation: int) -> Array:
        old = shifted(padded, (0, 0), self.radius)
        lives = self.base.step(self.counted(padded), generation)
        walls = padded == 6
        if walls.any():
            lives = lives & ~(old & (self.neighborhood.count(walls.view(np.uint8)) > 0))
        return self._NEXT.take(old * 2 + lives)


class DeadBackground(Rule):
    """A B0 rule, shown inverted in the generations whose background is alive."""

    counts_neighbors = False

    def __init__(self, base: Rule) -> None:
        super().__init__(base.neighborhood, base.name)
        self.base = base
        self.phases = 1 if base.after_uniform(1) else 2
        self.state_names, self.icon_lines = base.state_names, base.icon_lines
        self.colors, self.definition, self.file_text = base.colors, base.definition, base.file_text

    def step(self, padded: Array, generation: int) -> Array:
        if self.phases == 1:
            return self.base.step(padded ^ 1, 0) ^ 1
        if (generation + self.first_phase) % 2:
            return self.base.step(padded ^ 1, 0)
        return self.base.step(padded, 0) ^ 1
