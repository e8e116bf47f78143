"""The families of rules, and here the interface that each implements."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple, Self

import numpy as np

from liferender.errors import InputError, quoted, suggestion
from liferender.geometry import Array, Point
from liferender.life.rules.neighborhood import Neighborhood
from liferender.life.topology import Topology

Colors = Mapping[int, tuple[int, int, int]]

UNNAMED = "your rule"


class Ability(Enum):
    """What can be done under a rule. Ask `Rule.can`, or `Rule.require` for an error that says why not."""

    STEPS = "a rule"  # It works out each generation from the last. A recording only gives boards.
    PERIOD = "a period"  # The same cells always step alike, so what repeats once always will.
    OBJECTS = "objects that can be told apart"  # It takes an apgcode, and the rule's symmetries.
    JUMPS = "far jumps"  # HashLife can run it.
    TREE = "the rule as a decision tree"  # A browser or Golly can run it.


class Lack(NamedTuple):
    reason: str  # follows the rule's name, as in "has 3 states"
    fix: str = ""


class WrittenCase(NamedTuple):
    """A line of a rule that is written as cases, as a picture shows it."""

    label: str  # A, B and so on, or the writer's own
    text: str  # the whole line
    sources: tuple[int, ...]  # the states that it is for; none for `any`
    result: int | None  # None if a formula works it out
    proviso: str  # from `if` or `with` to the end


class Rule(ABC):
    """One generation of a cellular automaton, on arrays of uint8 states.

    The first two axes are y and x. Any further axis is a batch of separate boards: with the batch
    last, numpy's inner loops stay long however small each board is. A rule never changes once made.
    """

    states = 2
    phases = 1  # 2 if even and odd generations step differently
    block = 1  # 2 if cells at even and odd places do
    colors: Colors = MappingProxyType({})
    state_names: Mapping[int, str] = MappingProxyType({})  # for legends
    icon_lines: tuple[str, ...] = ()  # a rule file's @ICONS, which is read only if a style asks for them
    decays = False  # states above 1 are dying cells
    counts_neighbors = True  # the number of live neighbours tells something about what is shown
    needs_edges = False  # defined on a finite board unless the scene says otherwise
    varies = ""  # why the same cells do not always step alike, as in "draws at random"
    holds_numbers = False  # Cells hold any numbers, which `Universe.numbers` gives. `states` is then 256.
    is_placed = False  # It runs only by `step_at`, on an engine that knows where its cells lie.
    is_written = False  # No notation or file defines it, so a pattern file must carry it as a tree.
    wraps = False  # A soup, or a pattern that cannot be on the plane, gets its own rectangle, wrapped.
    seed: int | None = None  # of its draws, if it is written in a scene
    has_draws = False
    never_rests = False  # On any board, some cell could change.
    first_ant = 0  # the first of the states that are ants, if it has any
    effort = 1  # about how many times as long as most rules it takes to step
    first_phase = 0  # that of generation 0
    cases: Sequence[WrittenCase] = ()
    formulas: Sequence[tuple[str, str]] = ()  # a written rule's `let` and `next`, by name, as they were typed
    saved_generations: Sequence[int] | None = None  # the only ones, if it stands for a recording with gaps
    caveat = ""  # what the user should be told of any picture under this rule
    definition = ""  # the text of a rule that came inside a pattern file, and must leave inside one
    file_text = ""  # the same for one that Golly does not know, and that has no .rule file to give it

    def __init__(self, neighborhood: Neighborhood, name: str) -> None:
        self.neighborhood, self.name = neighborhood, name
        self.radius = neighborhood.radius
        self.dimensions = neighborhood.dimensions
        self._after_uniform: dict[int, int] = {}

    def resumed_at(self, generation: int) -> Self:
        """The rule for cells that were saved at that generation."""
        if self.phases == 1:
            return self
        twin = copy.copy(self)
        twin.first_phase = generation % self.phases
        return twin

    @property
    def plain(self) -> "Rule":
        """A rule in some notation that steps alike, and has a faster engine; else itself."""
        return self

    def check_board(self, board: Topology | None) -> None:
        """Raise an InputError unless it can run there. None is the infinite plane."""
        if self.fills_empty_space and self.dimensions == 2 and not (board and board.is_finite):
            raise InputError(
                f"{self.name} brings empty space to life, so it needs a finite board",
                "Add `board: {size: 60x40, edges: wrap}`.",
            )

    @property
    def in_words(self) -> str:
        """What a sentence calls it."""
        return f"the rule {self.name}" if self.name != UNNAMED and self.can(Ability.STEPS) else self.name

    @property
    def top_state(self) -> int:
        """The highest state that colours must be chosen for."""
        return self.states - 1

    def state_name(self, state: int) -> str:
        return self.state_names.get(state, ("dead", "alive")[state] if self.states == 2 else f"state {state}")

    def named_state(self, name: str) -> int | None:
        """The state that goes by that name, capitals and all."""
        return next((state for state in range(self.states) if self.state_name(state) == name), None)

    def state_number(self, state: str | int) -> int:
        """The state that a scene means by a name or a number."""
        text = str(state).strip()
        number = int(text) if text.isdecimal() and len(text) < 10 else self.named_state(text)
        if number is not None and number < self.states:
            return number
        if self.holds_numbers and number is not None:
            raise InputError(
                "a key or a soup takes numbers up to 255", f"Write a table, such as [[{number}]]."
            )
        fix = f"Use a number from 0 to {self.states - 1}."
        if number is None and self.state_names:
            fix = suggestion(text, self.state_names.values(), fix if len(self.state_names) > 16 else "")
        raise InputError(f"{self.name} has no state {quoted(text) if number is None else number}", fix)

    def lack(self, ability: Ability) -> Lack | None:
        """Why it does not have that ability, if it does not. A family that can do less adds its reasons."""
        if self.varies and ability is not Ability.STEPS:
            return Lack(self.varies, "Leave it out, or give the generations as numbers.")
        if ability is Ability.OBJECTS:
            fix = "Pick the cells with {find: PATTERN} or {object_at: [x, y]}."
            if self.states != 2:
                return Lack(f"has {self.states} states, and that takes two", fix)
            if self.radius > 1:
                return Lack(f"has range {self.radius}, and that takes range 1", fix)
            if self.fills_empty_space:
                return Lack("brings empty space to life", fix)
        is_wide = self.radius > 1 and self.dimensions == 2
        if is_wide and ability in (Ability.JUMPS, Ability.TREE):
            return Lack(f"has range {self.radius}, and that takes range 1")
        return None

    def can(self, ability: Ability) -> bool:
        return self.lack(ability) is None

    def require(self, ability: Ability, subject: str, fix: str = "") -> None:
        if lack := self.lack(ability):
            raise InputError(
                f"{subject} needs {ability.value}, but {self.name} {lack.reason}", fix or lack.fix
            )

    @property
    def has_icons(self) -> bool:
        is_drawn = self.name in ("JvN29", "Nobili32", "Hutton32", "Langtons-Ant")
        return bool(self.icon_lines or self.first_ant or is_drawn)

    @abstractmethod
    def step(self, padded: Array, generation: int) -> Array:
        """The states one generation after `generation`, less `radius` cells on every side."""

    def step_at(self, padded: Array, generation: int, corner: Point) -> Array:
        """The same for one board, whose first inner cell lies at `corner`."""
        return self.step(padded, generation)

    def is_at_rest(self, padded: Array, generation: int, corner: Point) -> bool:
        """Whether no inner cell can ever change, whatever is drawn. Only a rule that `varies` is asked."""
        raise NotImplementedError

    def cases_at(self, padded: Array, generation: int, corner: Point) -> Array:
        """For each inner cell, the index in `cases` of the one that applies, or their number if none does."""
        raise NotImplementedError

    def steps_like(self, other: "Rule") -> bool:
        """True only if every neighbourhood has been tried, which takes too long with over four states."""
        kinds = {(each.states, each.radius, each.phases, each.dimensions) for each in (self, other)}
        if kinds != {(self.states, 1, 1, 2)} or self.states > 4:
            return False
        every = np.indices([self.states] * 9, np.uint8).reshape(3, 3, -1)
        return np.array_equal(self.step(every, 0), other.step(every, 0))

    def counted(self, states: Array) -> Array:
        """1 where a cell counts as a live neighbour."""
        return (states == 1 if self.decays else states != 0).view(np.uint8)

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

    def after_uniform(self, state: int) -> int:
        """What becomes of a plane that is all in one state."""
        if state not in self._after_uniform:
            side = 2 * self.radius + 1
            self._after_uniform[state] = int(self.step(np.full((side, side), state, np.uint8), 0)[0, 0])
        return self._after_uniform[state]

    @cached_property
    def fills_empty_space(self) -> bool:
        return self.after_uniform(0) != 0
