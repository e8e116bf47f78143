"""Terms, which are formulas as data, and their values on a board."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from liferender.geometry import Array, Point, Rect
from liferender.life.rules.neighborhood import Neighborhood, shifted
from liferender.life.rules.written.arithmetic import (
    Value,
    applied,
    combined,
    summed,
    type_for,
    value_of,
    worst,
)
from liferender.life.rules.written.draws import DRAWS, draws

GATHERINGS = {"sum": "+", "least": "min", "most": "max"}  # over the neighbours, by that operation
OF_A_NEIGHBOR = frozenset({"n", "dx", "dy"})
OF_PLACE_AND_TIME = frozenset({"x", "y", "generation"})


@dataclass(eq=False)
class Term:
    """Within a rule, equal terms are one object, and so are worked out once.

    `op` is an operation of `arithmetic.py`, a word such as `self`, or one of these, with a `detail`:
    `number` and its value; `at` and its offset; `draw` and its number; `pick` or a gathering, and its
    neighbourhood.
    """

    op: str
    operands: tuple["Term", ...]
    detail: Any
    reads: frozenset[str]  # the ops within it that look at the board, the time or the dice
    depth: int
    is_whole: bool  # for sure, if the cells are
    uses: int = 0  # by other terms

    @property
    def constant(self) -> int | float | None:
        return self.detail if self.op == "number" else None


def terms_in(*terms: Term) -> list[Term]:
    """Those terms, and all that they are made of, each once."""
    found = list(seen := dict.fromkeys(terms))
    for term in found:
        for operand in term.operands:
            if operand not in seen:
                seen[operand] = None
                found.append(operand)
    return found


class Setting(NamedTuple):
    """The cells that terms are worked out for, with a border of `radius`."""

    padded: Value
    radius: int
    generation: int = 0
    corner: Point = (0, 0)
    seed: int = 0

    @property
    def rect(self) -> Rect:
        height, width = self.padded.array.shape[:2]
        return Rect(*self.corner, width - 2 * self.radius, height - 2 * self.radius)

    def at(self, offset: Point) -> Value:
        return Value(shifted(self.padded.array, offset, self.radius), self.padded.low, self.padded.high)


class Evaluation:
    """`given` fixes the values of some terms."""

    def __init__(self, setting: Setting, given: Mapping[Term, Value] | None = None) -> None:
        self._setting, self.known = setting, dict(given or {})

    def of(self, term: Term) -> Value:
        if term not in self.known:
            self.known[term] = self._worked_out(term)
        return self.known[term]

    def _worked_out(self, term: Term) -> Value:
        setting = self._setting
        match term.op:
            case "number":
                return value_of(term.detail)
            case "self":
                return setting.at((0, 0))
            case "at":
                return setting.at(term.detail)
            case "x":
                return value_of(np.arange(setting.rect.x, setting.rect.right))
            case "y":
                return value_of(np.arange(setting.rect.y, setting.rect.bottom)[:, None])
            case "generation":
                return value_of(setting.generation)
            case "draw":
                return Value(draws(setting.seed, setting.generation, term.detail, setting.rect), 0, DRAWS - 1)
            case "pick":
                return self._picked(self.of(term.operands[0]), term.detail)
            case op if op in GATHERINGS:
                return self._gathered(GATHERINGS[op], term.operands[0], term.detail)
        # What only this term needs is not kept, so that its memory is used again while the cache holds it.
        operands = [
            self.of(each) if each.uses > 1 or each in self.known else self._worked_out(each)
            for each in term.operands
        ]
        return applied(term.op, operands)

    def _picked(self, draw: Value, neighborhood: Neighborhood) -> Value:
        padded, radius, rect = self._setting.padded, self._setting.radius, self._setting.rect
        width = padded.array.shape[1]
        steps = np.array([(dy + radius) * width + dx + radius for dx, dy in neighborhood.offsets()])
        places = np.arange(rect.height)[:, None] * width + np.arange(rect.width)
        places += steps.take(draw.typed("i8") * neighborhood.size >> 32)
        return padded._replace(array=padded.array.take(places))

    def _gathered(self, op: str, term: Term, neighborhood: Neighborhood) -> Value:
        setting, offsets = self._setting, neighborhood.offsets()
        if term.reads != {"n"}:
            return combined(op, (Neighbor(self, setting.at(each), each).of(term) for each in offsets))
        # What depends on the neighbour alone is worked out once for each cell, and then shifted.
        whole, radius = Neighbor(self, setting.padded, (0, 0)).of(term), setting.radius
        fault = None
        if whole.fault is not None:
            faults = np.broadcast_to(whole.fault, whole.array.shape)
            fault = worst(*(shifted(faults, offset, radius) for offset in offsets))
        if op == "+" and 0 <= whole.low <= whole.high <= 1:
            near = shifted(whole.truth, (0, 0), radius - neighborhood.radius)
            return Value(neighborhood.count(near), 0, neighborhood.size, fault)
        parts = [shifted(whole.array, offset, radius) for offset in offsets]
        if op == "+":
            total = summed(whole, parts)
        else:
            total = combined(op, (Value(part, whole.low, whole.high) for part in parts))
        return total._replace(fault=worst(total.fault, fault))


class Neighbor(Evaluation):
    """For the terms inside a gathering, where `n` is `states` and lies at that offset from the cell."""

    def __init__(self, cell: Evaluation, states: Value, offset: Point) -> None:
        self._cell, self._states, self._offset, self.known = cell, states, offset, {}

    def _worked_out(self, term: Term) -> Value:
        if not term.reads & OF_A_NEIGHBOR:
            return self._cell.of(term)
        if term.op in OF_A_NEIGHBOR:
            return self._states if term.op == "n" else value_of(self._offset[term.op == "dy"])
        return applied(term.op, [self.of(operand) for operand in term.operands])


def numbers_in(padded: Array, states: int | None) -> Value:
    """The cells of a rule with that many states, or of one that holds any numbers."""
    if states:
        return Value(padded, 0, states - 1)
    value = value_of(padded)
    return value._replace(array=value.typed(type_for(value.low, value.high)))
