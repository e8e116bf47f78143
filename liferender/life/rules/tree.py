"""Multi-state rules as decision trees, with a level for each cell of the neighbourhood."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import Neighborhood, shifted

_MOST_SHORTCUTS = 2**15


class DecisionTree(Rule):
    """`nodes[n, state]` is the next node, or for the last cell in `order` the new state."""

    def __init__(
        self, neighborhood: Neighborhood, name: str, order: Sequence[Point], nodes: Array, root: int
    ) -> None:
        super().__init__(neighborhood, name)
        self.states, self.counts_neighbors = nodes.shape[1], nodes.shape[1] == 2
        self._order, self._nodes, self._root = order, nodes.astype(np.int32), root

    @property
    def reading_order(self) -> list[Point]:
        return list(self._order[:-1])

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        nodes = noticed + (self._root if offset == self._order[0] else 0)
        return self._follow(nodes * self.states + states)

    def step(self, padded: Array, generation: int) -> Array:
        """The first levels are taken in one lookup, which for a few states is all of them."""
        levels, shortcuts = self._shortcuts
        cells = [shifted(padded, offset) for offset in self._order]
        code = cells[0].astype(np.min_scalar_type(len(shortcuts)))
        for states in cells[1:levels]:
            code *= self.states
            code += states
        node = shortcuts.take(code)
        for states in cells[levels:]:
            node *= self.states
            node += states
            node = self._follow(node)
        return node.astype(np.uint8)

    @cached_property
    def _shortcuts(self) -> tuple[int, Array]:
        """A number of levels, and the node that each combination of their states leads to."""
        levels, nodes = 0, np.array([self._root], np.int32)
        while levels < len(self._order) and len(nodes) * self.states <= _MOST_SHORTCUTS:
            nodes = self._follow((nodes[:, None] * self.states + np.arange(self.states)).ravel())
            levels += 1
        return levels, nodes

    def _follow(self, branches: Array) -> Array:
        return self._nodes.take(branches)


class TransitionTable(DecisionTree):
    """An ordered list of transitions, of which the first that matches wins.

    The tree is grown as cells need it, since the whole of it can be astronomical. A node is a depth
    and the set of transitions that still match, as the bits of an integer.
    """

    def __init__(
        self,
        neighborhood: Neighborhood,
        name: str,
        order: Sequence[Point],
        state_sets: Array,
        transitions: Array,
    ) -> None:
        """A transition is a row: a row number of `state_sets` for each cell of `order`, then the new state.

        The centre comes last in `order`.
        """
        super().__init__(neighborhood, name, order, np.full((1, state_sets.shape[1]), -1), 0)
        self._outcomes = transitions[:, -1]
        self._accepting = [
            [
                int.from_bytes(np.packbits(accepts[column], bitorder="little").tobytes(), "little")
                for accepts in state_sets.T
            ]
            for column in transitions.T[:-1]
        ]
        self._meanings = [(0, (1 << len(transitions)) - 1)]
        self._numbers = {self._meanings[0]: 0}

    def _follow(self, branches: Array) -> Array:
        nodes = self._nodes.take(branches)
        if nodes.min(initial=0) >= 0:
            return nodes
        for branch in set(branches[nodes < 0].tolist()):
            node, state = divmod(branch, self.states)
            child = self._child(node, state)
            self._nodes[node, state] = child
        return self._nodes.take(branches)

    def _child(self, node: int, state: int) -> int:
        depth, matching = self._meanings[node]
        matching &= self._accepting[depth][state]
        if depth + 1 == len(self._order):
            return int(self._outcomes[(matching & -matching).bit_length() - 1]) if matching else state
        child = self._numbers.setdefault((depth + 1, matching), len(self._meanings))
        if child == len(self._meanings):
            self._meanings.append((depth + 1, matching))
        while child >= len(self._nodes):
            self._nodes = np.concatenate([self._nodes, np.full_like(self._nodes, -1)])
        return child
