"""What a rule does, in few enough facts to draw. They are found by running it, so they cannot be wrong."""

from itertools import product
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError
from liferender.life.rules import Rule
from liferender.life.rules.derived import DeadBackground, Generations, History
from liferender.life.rules.neighborhood import Neighborhood
from liferender.life.rules.totalistic import Totalistic
from liferender.life.rules.wolfram import Wolfram

_MOST_CASES = 64


class Case(NamedTuple):
    """In one dimension: a cell between its neighbours, and what it becomes."""

    before: tuple[int, ...]
    after: int
    total: int | None = None  # under a totalistic rule, the sum that it stands for


class Condition(NamedTuple):
    """The numbers of live neighbours with which a cell is alive in the next generation."""

    always: frozenset[int]
    sometimes: frozenset[int] = frozenset()  # depending on which neighbours they are


class BirthAndSurvival(NamedTuple):
    neighborhood: Neighborhood
    birth: Condition
    survival: Condition
    dying_states: int = 0


def summary(rule: Rule) -> list[Case] | BirthAndSurvival:
    """Cases are in Wolfram's order, from the highest."""
    cells = 2 * rule.radius + 1
    by_sums = isinstance(rule, Wolfram) and rule.is_totalistic
    count = cells * (rule.states - 1) + 1 if by_sums else rule.states**cells
    if by_sums and count <= _MOST_CASES:
        return [_sum(rule, total, cells) for total in reversed(range(count))]
    if rule.dimensions == 1 and count <= _MOST_CASES:
        return [_case(rule, each) for each in product(range(rule.states)[::-1], repeat=cells)]
    if rule.dimensions == 1 and not isinstance(rule, Generations):
        raise InputError(
            f"{rule.name} has {count:,} cases, and a diagram shows at most {_MOST_CASES}",
            "Show what it does with a small space-time picture.",
        )
    if isinstance(rule, Generations):
        return _counts(rule.base)._replace(dying_states=rule.states - 2)
    return summary(rule.base) if isinstance(rule, History | DeadBackground) else _counts(rule)


def _case(rule: Rule, cells: tuple[int, ...]) -> Case:
    return Case(cells, int(rule.step(np.array([cells] * len(cells), np.uint8), 0)[0, 0]))


def _sum(rule: Rule, total: int, cells: int) -> Case:
    evenly = tuple((total + index) // cells for index in range(cells))
    return _case(rule, evenly)._replace(total=total)


def _counts(rule: Rule) -> BirthAndSurvival:
    if isinstance(rule, Totalistic):
        return BirthAndSurvival(rule.neighborhood, Condition(rule.birth), Condition(rule.survival))
    if rule.states > 2 or rule.radius > 1 or rule.block > 1:
        raise InputError(
            f"{rule.in_words} is not a matter of counting live neighbours, so it has no diagram",
            "Show what it does with small boards and `layout: strip`.",
        )
    boards = np.array(list(product((0, 1), repeat=9)), np.uint8).T.reshape(3, 3, -1)
    lives, counts = rule.step(boards, 0)[0, 0] == 1, boards[rule.neighborhood.mask].sum(axis=0)

    def condition(centre: int) -> Condition:
        living, dead = (
            frozenset(counts[(boards[1, 1] == centre) & each].tolist()) for each in (lives, ~lives)
        )
        return Condition(living - dead, living & dead)

    return BirthAndSurvival(rule.neighborhood, condition(0), condition(1))
