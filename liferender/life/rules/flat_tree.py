"""Any rule of a small neighbourhood as one decision tree in flat lists, for a stepper outside Python.

The neighbours are read one at a time. Of all the neighbourhoods that `Rule.notice` cannot tell apart,
one example is kept. The rule itself then steps the examples, so the tree says nothing that it does not.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Point
from liferender.life.rules import Rule

_MOST_BRANCHES = 400_000  # from one neighbour to the next, and in the finished tree


class FlatTree(NamedTuple):
    """Start at `roots[phase][own state]`. While that is not negative, add the state of the next
    neighbour in `offsets` and look it up in `branches`. A negative number n is the new state ~n."""

    offsets: list[Point]
    roots: list[list[int]]
    branches: list[int]


def flat_tree(rule: Rule, result: Callable[[Array, int], Array] | None = None) -> FlatTree:
    """`result` is called as `rule.step` is, for a tree that gives something else than the new state."""
    nodes: dict[tuple[int, ...], int] = {}

    def number(branches: list[int]) -> int:
        if max(branches) == min(branches) < 0:
            return branches[0]
        _check_size(rule, len(nodes))
        return nodes.setdefault(tuple(branches), len(nodes) * rule.states)

    roots: list[list[int]] = [[] for _ in range(rule.phases)]
    for own in range(rule.states):
        levels, examples = _cases(rule, own)
        for phase in range(rule.phases):
            numbers = ~(result or rule.step)(examples, phase)[0, 0].astype(np.int32)
            for level in reversed(levels):
                numbers = np.array([number(branches) for branches in numbers[level].tolist()])
            roots[phase].append(int(numbers[0]))
    return FlatTree(rule.reading_order, roots, [branch for node in nodes for branch in node])


def _cases(rule: Rule, own: int) -> tuple[list[Array], Array]:
    """For each neighbour, the next case by [case so far, its state]; and an example of each last case."""
    radius, states, noticed, levels = rule.radius, np.arange(rule.states), np.zeros(1, np.int64), []
    examples = np.zeros((2 * radius + 1, 2 * radius + 1, 1), np.uint8)
    examples[radius, radius] = own
    for dx, dy in rule.reading_order:
        _check_size(rule, len(noticed))
        every = rule.notice(noticed[:, None], own, (dx, dy), states)
        noticed, first, level = np.unique(every, return_index=True, return_inverse=True)
        levels.append(level.reshape(-1, rule.states))
        examples = examples[:, :, first // rule.states]
        examples[radius + dy, radius + dx] = first % rule.states
    return levels, examples


def _check_size(rule: Rule, nodes: int) -> None:
    if nodes * rule.states > _MOST_BRANCHES:
        raise InputError(
            f"{rule.in_words} has too many cases to be written into a page",
            "Leave out `interactive`: the player shows any rule.",
        )
