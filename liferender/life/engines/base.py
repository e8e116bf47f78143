"""The interface that every engine implements."""

import copy
from abc import ABC, abstractmethod
from typing import Self

from liferender.geometry import Array, Rect
from liferender.life.cells import Cells
from liferender.life.rules.base import Rule


class Universe(ABC):
    """A pattern under a rule, at some generation."""

    background = 0  # the state of all cells outside `bounds`; only a 1-D rule can change it

    def __init__(self, rule: Rule, generation: int = 0) -> None:
        self.rule = rule
        self.generation = generation
        self.work = 0  # roughly microseconds, but counted rather than timed, so budgets are repeatable

    @abstractmethod
    def advance(self, generations: int) -> None: ...

    @abstractmethod
    def window(self, rect: Rect, shrink: int = 1) -> Array:
        """The states in `rect`, as `Cells.window` gives them."""

    @abstractmethod
    def cells(self) -> Cells:
        """The cells that differ from the background."""

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def bounds(self) -> Rect | None: ...

    def copy(self) -> Self:
        return copy.copy(self)

    def advance_to(self, generation: int) -> Self:
        self.advance(generation - self.generation)
        return self

    def surroundings(self, rect: Rect) -> Array:
        """`rect` with a border of one radius, as its cells see it: across joined edges too."""
        return self.window(rect.grown(self.rule.radius))
