"""The interface that every rule family implements."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Self

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.rules.neighborhood import Neighborhood

Colors = Mapping[int, tuple[int, int, int]]


class Rule(ABC):
    """One generation of a cellular automaton, on arrays of uint8 states.

    The first two axes are y and x. Any further axis is a batch of separate boards: with the batch
    last, numpy's inner loops stay long however small each board is. A rule never changes once made.
    """

    states = 2
    phases = 1  # 2 if even and odd generations step differently
    colors: Colors = MappingProxyType({})
    state_names: Mapping[int, str] = MappingProxyType({})  # for legends
    icon_lines: tuple[str, ...] = ()  # a rule file's @ICONS, which is read only if a style asks for them
    decays = False  # states above 1 are dying cells
    needs_edges = False  # defined on a finite board unless the scene says otherwise
    is_known = True  # False for what stands in for the rule of a recording, or for a Python function
    saved_generations: Sequence[int] | None = None  # the only ones, if it stands for a recording with gaps
    caveat = ""  # what the user should be told of any picture under this rule
    definition = ""  # the text of a rule that came inside a pattern file, and must leave inside one
    file_text = ""  # the same for one that Golly does not know, and that has no .rule file to give it

    def __init__(self, neighborhood: Neighborhood, name: str) -> None:
        self.neighborhood, self.name = neighborhood, name
        self.radius = neighborhood.radius
        self.dimensions = neighborhood.dimensions
        self._after_uniform: dict[int, int] = {}

    def with_colors(self, colors: Colors, definition: str = "") -> Self:
        """A rule that steps alike, with what a rule file adds to it."""
        twin = copy.copy(self)
        twin.colors, twin.definition = colors or self.colors, definition or self.definition
        return twin

    def state_name(self, state: int) -> str:
        return self.state_names.get(state, ("dead", "alive")[state] if self.states == 2 else f"state {state}")

    @property
    def has_named_objects(self) -> bool:
        """An apgcode holds two states, and needs the rule's symmetries."""
        return self.is_known and self.states == 2 and self.radius == 1 and not self.fills_empty_space

    @property
    def has_icons(self) -> bool:
        return bool(self.icon_lines) or self.name in ("JvN29", "Nobili32", "Hutton32", "Langtons-Ant")

    @abstractmethod
    def step(self, padded: Array, generation: int) -> Array:
        """The states one generation after `generation`, less `radius` cells on every side."""

    def check_known(self, subject: str) -> None:  # noqa: B027 - only a stand-in has anything to say
        """Raise an InputError that names `subject`, unless the rule `is_known`."""

    def run(self, padded: Array, generation: int, count: int) -> Array:
        for done in range(count):
            padded = self.step(padded, generation + done)
        return padded

    def steps_like(self, other: "Rule") -> bool:
        """True only if every neighbourhood has been tried, which takes too long with over four states."""
        kinds = {(each.states, each.radius, each.phases, each.dimensions) for each in (self, other)}
        if kinds != {(self.states, 1, 1, 2)} or self.states > 4:
            return False
        every = np.indices([self.states] * 9, np.uint8).reshape(3, 3, -1)
        return np.array_equal(self.step(every, 0), other.step(every, 0))

    def counted(self, states: Array) -> Array:
        """1 where a cell counts as a live neighbour."""
        return (states != 0).view(np.uint8)

    @property
    def reading_order(self) -> list[Point]:
        """The order in which `notice` is shown a cell's neighbours."""
        return self.neighborhood.offsets()

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        """Numbers for what a cell in state `own` knows once it has seen one more neighbour. It starts at 0.

        Two neighbourhoods may get one number only if no further neighbours could make their results
        differ. The fewer numbers there are, the sooner `flat_tree` is done.
        """
        return noticed * self.states + states

    @property
    def counts_neighbors(self) -> bool:
        """Whether the number of live neighbours tells anything about what is shown."""
        return True

    def after_uniform(self, state: int) -> int:
        """What becomes of a plane that is all in one state."""
        if state not in self._after_uniform:
            side = 2 * self.radius + 1
            self._after_uniform[state] = int(self.step(np.full((side, side), state, np.uint8), 0)[0, 0])
        return self._after_uniform[state]

    @cached_property
    def fills_empty_space(self) -> bool:
        return self.after_uniform(0) != 0
