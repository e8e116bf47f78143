"""A rule that is written as cases, or as one formula."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import log10, prod
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError, Problems
from liferender.geometry import Array, Point
from liferender.life.rules import UNNAMED, Ability, Lack, Rule
from liferender.life.rules.flat_tree import flat_tree
from liferender.life.rules.neighborhood import HEXAGONAL, LINE, MOORE, VON_NEUMANN, Neighborhood
from liferender.life.rules.totalistic import Totalistic
from liferender.life.rules.wolfram import Wolfram
from liferender.life.rules.written.arithmetic import FAULTS, chosen, type_for, value_of
from liferender.life.rules.written.cases import Case, check_not_hidden, read_case, whole_formula
from liferender.life.rules.written.evaluation import (
    GATHERINGS,
    OF_PLACE_AND_TIME,
    Evaluation,
    Neighbor,
    Setting,
    Term,
    numbers_in,
    terms_in,
)
from liferender.life.rules.written.foresight import check_cases, could_change, is_restless
from liferender.life.rules.written.formula import Scope, Source
from liferender.life.topology import Topology

_MOST_OPERATIONS = 100_000
_BAND = 400_000  # bytes of a board that are stepped at once, so that the processor's cache holds each term
_MOST_DIGITS = 1000  # of a rule in Wolfram's numbering


class Wording(NamedTuple):
    """A rule as its writer gave it."""

    cases: Mapping[str, Source] | Source  # by label, or the one formula
    states: Sequence[Source] | Source | None = None  # their names, or a formula for their number
    let: Sequence[tuple[Source, Source]] = ()
    shape: str = "M"  # Golly's letter for the neighbourhood
    reach: int = 1
    dimensions: int = 2
    seed: int = 0
    name: str = UNNAMED


class _Digit(NamedTuple):
    join: np.ufunc
    shares: Array  # by a neighbour's place in the reading order, and its state
    base: int


class Written(Rule):
    is_written = wraps = True
    _twin: Rule | None = None

    def __init__(self, wording: Wording) -> None:
        scope = Scope(wording.shape, wording.reach, wording.dimensions)
        self._count = count = _declare_names(wording, scope)
        self._cases = _read_cases(wording.cases, scope, count)
        self._terms = terms_in(*(term for case in self._cases for term in (case.applies, case.result)))
        super().__init__(_neighborhood(scope, self._terms), wording.name)
        self.seed, self.states, self.holds_numbers = wording.seed, count or 256, not count
        self.state_names, self.counts_neighbors = dict(enumerate(scope.state_names)), count == 2
        self.cases = [case.shown for case in self._cases if case.shown.label]
        self.formulas = [(name.text, formula.text) for name, formula in wording.let]
        self.formulas += [("next", wording.cases.text)] if isinstance(wording.cases, Source) else []
        if (operations := sum(map(_operations, self._terms))) > _MOST_OPERATIONS:
            raise InputError(
                f"this rule is past the limit of {_MOST_OPERATIONS:,} operations for each cell",
                "Use a shorter range, or less inside count, sum, mean, min and max.",
            )
        self.effort = 1 + operations // 40
        self._digits: dict[int, list[_Digit] | None] = {}
        ops = {term.op for term in self._terms}
        self.needs_edges = bool(ops & OF_PLACE_AND_TIME)
        self.has_draws = "draw" in ops
        if self.has_draws or self.needs_edges:
            self.varies = "draws at random" if self.has_draws else "depends on x, y or the generation"
        elif not count:
            self.varies = "has no `states`"
        self.never_rests = bool(count and self.varies) and is_restless(self._cases, self.states, self.radius)
        is_safe = count and check_cases(self._cases, count, self.neighborhood)
        self.is_placed = bool(self.varies) or not (is_safe or self._survives_every_neighborhood())
        if not self.is_placed:
            self._twin = _as_wolfram(self) if self.dimensions == 1 else _as_totalistic(self)

    def lack(self, ability: Ability) -> Lack | None:
        if self.is_placed and not self.varies and ability not in (Ability.STEPS, Ability.PERIOD):
            return Lack("may fail, or give no state, for some neighbours", "Guard its formulas with `if`.")
        return super().lack(ability)

    def check_board(self, board: Topology | None) -> None:
        needs_board = self.needs_edges or (self.is_placed and self.fills_empty_space)
        if needs_board and not (board and board.is_finite):
            reason = "depends on x, y or the generation" if self.needs_edges else "may change empty space"
            raise InputError(
                f"{self.name} {reason}, so it needs a finite board",
                "Add `board: {size: 60x40, edges: wrap}`.",
            )
        super().check_board(board)

    @cached_property
    def fills_empty_space(self) -> bool:
        empty = np.zeros((2 * self.radius + 1,) * 2, np.uint8)
        with suppress(InputError):
            return not self._stays(empty, 0, (0, 0), {"draw", *OF_PLACE_AND_TIME})
        return True

    @property
    def plain(self) -> Rule:
        return self._twin or self

    def step(self, padded: Array, generation: int) -> Array:
        return self._twin.step(padded, generation) if self._twin else self._stepped(padded, generation)

    def step_at(self, padded: Array, generation: int, corner: Point) -> Array:
        if self._twin:
            return self._twin.step(padded, generation)
        (x, y), border = corner, 2 * self.radius
        rows = max(4 * border, len(padded) // max(1, round(padded.nbytes / _BAND)) + 1)
        if rows >= len(padded) - border:
            return self._stepped(padded, generation, corner)
        new = np.empty(np.subtract(padded.shape, border), padded.dtype)
        for top in range(0, len(new), rows):
            band = self._stepped(padded[top : top + rows + border], generation, (x, y + top))
            if not top or not np.can_cast(band.dtype, new.dtype):  # A later band may need a wider type.
                wider = np.empty(new.shape, np.result_type(band, new) if top else band.dtype)
                wider[:top], new = new[:top], wider
            new[top : top + rows] = band
        return new

    def cases_at(self, padded: Array, generation: int, corner: Point) -> Array:
        setting = self._setting(padded, generation, corner)
        evaluation, found = Evaluation(setting), np.full(setting.rect.shape(), len(self._cases))
        for index, case in reversed(list(enumerate(self._cases))):
            found = np.where(evaluation.of(case.applies).truth, index, found)
        return found

    def _setting(self, padded: Array, generation: int, corner: Point) -> Setting:
        return Setting(numbers_in(padded, self._count), self.radius, generation, corner, self.seed or 0)

    def _stepped(self, padded: Array, generation: int, corner: Point = (0, 0)) -> Array:
        setting = self._setting(padded, generation, corner)
        evaluation, new = Evaluation(setting), (own := setting.at((0, 0)))
        for case in reversed(self._cases):
            result, applies = evaluation.of(case.result), case.applies
            new = result if applies.constant else chosen(evaluation.of(applies), result, new)
        wrong = False if new.fault is None else new.fault != 0
        if self._count and (new.low < 0 or new.high >= self._count):
            wrong = wrong | self._is_no_state(new.array)
        if wrong is not False and np.any(wrong):
            raise self._failure(setting, np.broadcast_to(wrong, own.array.shape))
        numbers, shape = new.typed("u1" if self._count else type_for(new.low, new.high)), own.array.shape
        return numbers if numbers.shape == shape else np.broadcast_to(numbers, shape).copy()

    def _is_no_state(self, numbers: Array) -> Array:
        is_outside = (numbers < 0) | (numbers >= self.states)
        return is_outside | (numbers % 1 != 0) if numbers.dtype.kind == "f" else is_outside

    def _failure(self, setting: Setting, wrong: Array) -> InputError:
        cell, evaluation = np.unravel_index(wrong.argmax(), wrong.shape), Evaluation(setting)

        def there(numbers: Array | None) -> float:
            return 0 if numbers is None else np.broadcast_to(numbers, wrong.shape)[cell].item()

        for case in self._cases:
            applies, result = evaluation.of(case.applies), evaluation.of(case.result)
            if there(applies.fault) or there(applies.array):
                break
        x, y = setting.corner[0] + cell[1], setting.corner[1] + cell[0]
        where = f"for the cell ({x}, {y}) of generation {setting.generation:,}"
        if fault := there(applies.fault) or there(result.fault):
            return case.source.error(f"{case.title} {FAULTS[int(fault)]}, {where}", "Guard it with `if`.")
        return case.gives_no_state(there(result.array), where, self.states)

    def is_at_rest(self, padded: Array, generation: int, corner: Point) -> bool:
        return self._stays(padded, generation, corner, {"draw", "generation"})

    def _stays(self, padded: Array, generation: int, corner: Point, unknown: set[str]) -> bool:
        setting = self._setting(padded, generation, corner)
        if not np.array_equal(self._stepped(padded, generation, corner), setting.at((0, 0)).array):
            return False
        is_certain = not any(term.op in unknown for term in self._terms)
        return is_certain or not could_change(self._cases, setting, unknown, self._count)

    @property
    def reading_order(self) -> list[Point]:
        """Golly's: the corners first."""
        return sorted(self.neighborhood.offsets(), key=lambda offset: not all(offset))

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        """One digit for each sum, least or most, as far as it has got."""
        if own not in self._digits:
            self._digits[own] = self._digits_for(own)
        if (digits := self._digits[own]) is None:
            return super().notice(noticed, own, offset, states)
        result, place, index = noticed * 0 * states, 1, self.reading_order.index(offset)
        for join, shares, base in digits:
            result += join(noticed // place % base, shares[index, states]) * place
            place *= base
        return result

    def _digits_for(self, own: int) -> list[_Digit] | None:
        """None if what the rule reads of its neighbours does not come down to a few whole numbers."""
        cell = Evaluation(self._setting(np.full((2 * self.radius + 1,) * 2, own, np.uint8), 0, (0, 0)))
        states, order, digits = value_of(np.arange(self.states)), self.reading_order, []
        for term in self._terms:
            if term.op == "at":
                shares = np.outer([offset == term.detail for offset in order], states.array)
                digits.append(_Digit(np.add, shares, self.states))
            elif term.op in GATHERINGS:
                values = [Neighbor(cell, states, offset).of(term.operands[0]) for offset in order]
                are_small = all(max(-each.low, each.high) < 2**32 and each.fault is None for each in values)
                if "at" in term.operands[0].reads or not are_small:
                    return None
                shares = np.array([(each.typed("i8") + 0 * states.array).ravel() for each in values])
                shares = shares.max() - shares if term.op == "least" else shares - shares.min()
                shares[[offset not in term.detail.offsets() for offset in order]] = 0
                join = np.add if term.op == "sum" else np.maximum
                digits.append(_Digit(join, shares, int(join.reduce(shares.max(axis=1))) + 1))
        return digits if prod(digit.base for digit in digits) < 2**62 else None

    def _survives_every_neighborhood(self) -> bool:
        with suppress(InputError):
            return self.radius == 1 and bool(flat_tree(self))
        return False


def _declare_names(wording: Wording, scope: Scope) -> int | None:
    """Returns the number of states."""
    states = wording.states
    for number, name in enumerate([] if isinstance(states, Source) else states or []):
        scope.declare(name, scope.number(number), is_state=True)
    for name, formula in wording.let:
        scope.declare(name, scope.read(formula))
        scope.formulas[name.text] = formula
    if not isinstance(states, Source):
        return len(states) if states else None
    if "," in states.text or (count := scope.read(states).constant) not in range(2, 257):
        fix = "" if states.text in scope.formulas else "Or list them: [dead, alive]."
        raise scope.formulas.get(states.text, states).error("expected a number of states from 2 to 256", fix)
    return int(count or 0)


def _read_cases(sources: Mapping[str, Source] | Source, scope: Scope, states: int | None) -> list[Case]:
    if isinstance(sources, Source):
        return [whole_formula(sources, scope)]
    problems, cases = Problems(), list[Case]()
    for label, source in sources.items():
        with problems.catching():
            check_not_hidden(case := read_case(label, source, scope, states), cases, states)
            cases.append(case)
    problems.raise_any()
    return cases


def _neighborhood(scope: Scope, terms: Sequence[Term]) -> Neighborhood:
    """The rule's own, and every further cell that a formula reads."""
    own = scope.neighborhood(scope.reach)
    gathered = {own, *(term.detail for term in terms if isinstance(term.detail, Neighborhood))}
    offsets = [offset for each in gathered for offset in each.offsets()]
    xs, ys = np.transpose(offsets + [term.detail for term in terms if term.op == "at"])
    radius = int(max(abs(xs).max(), abs(ys).max()))
    mask = np.zeros((2 * radius + 1,) * 2, bool)
    mask[ys + radius, xs + radius] = True
    for usual in (LINE,) if own.dimensions == 1 else (MOORE, VON_NEUMANN, HEXAGONAL):
        if np.array_equal(usual.mask, mask) and usual.is_hexagonal == own.is_hexagonal:
            return usual
    return Neighborhood(mask, own.is_hexagonal, own.dimensions)


def _operations(term: Term) -> int:
    """About how many times a term goes over the board."""
    if term.op not in GATHERINGS:
        return 20 if term.op in ("draw", "pick", "**", "exp") else 1
    inner = term.operands[0]
    return term.detail.size * (1 if inner.reads == {"n"} else len(terms_in(inner)))


def _as_totalistic(rule: Rule) -> Rule | None:
    """The rule of births and survivals that steps alike, if there is one."""
    suffix = {MOORE: "", VON_NEUMANN: "V", HEXAGONAL: "H"}.get(rule.neighborhood)
    if rule.states > 2 or suffix is None:
        return None
    every = np.indices([2] * 9, np.uint8).reshape(3, 3, -1)
    lives, counts = rule.step(every, 0)[0, 0] == 1, rule.neighborhood.count(every)[0, 0]
    birth, survival = (sorted(set(counts[lives & (every[1, 1] == own)].tolist())) for own in (0, 1))
    name = f"B{''.join(map(str, birth))}/S{''.join(map(str, survival))}{suffix}"
    twin = Totalistic(rule.neighborhood, name, birth, survival)
    return twin if twin.steps_like(rule) else None


def _as_wolfram(rule: Rule) -> Rule | None:
    side = 2 * rule.radius + 1
    if rule.states**side * log10(rule.states) > _MOST_DIGITS:
        return None
    rows = np.indices([rule.states] * side, np.uint8).reshape(side, -1)
    digits = rule.step(np.broadcast_to(rows, (side, *rows.shape)), 0).ravel().tolist()
    number = sum(digit * rule.states**case for case, digit in enumerate(digits))
    return Wolfram(number, rule.states, rule.radius)
