"""Reads the cases of a written rule: FROM -> TO, then perhaps `if CONDITION`, then perhaps `with CHANCE`."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError, quoted, suggestion
from liferender.life.rules import WrittenCase
from liferender.life.rules.written.arithmetic import COMPARISONS, applied, value_of
from liferender.life.rules.written.evaluation import Term
from liferender.life.rules.written.formula import LONGEST, Scope, Source

_EXAMPLE = "Write FROM -> TO, then perhaps `if` and `with`, as in `tree -> fire if count(fire) > 0 with 50%`."


class Case(NamedTuple):
    """A rule of one formula is one case, with no label, that always applies."""

    shown: WrittenCase
    source: Source
    result: Term
    fits: Term  # its FROM and its condition
    applies: Term  # and its chance
    condition: Term | None = None
    has_fixed_condition: bool = False  # It names nothing from `let`, which `vary` may take to an extreme.
    is_possible: bool = True  # Its chance is known to be above 0.

    @property
    def title(self) -> str:
        return f"case {self.shown.label}" if self.shown.label else "`next`"

    def is_for(self, state: int | None) -> bool:
        return state in self.shown.sources or not self.shown.sources

    def gives_no_state(self, number: float, where: str, states: int) -> InputError:
        return self.source.error(
            f"{self.title} gives {number:.10g} {where}, but the states are 0 to {states - 1}",
            "Keep it among them with %, floor, min or max. For cells of any numbers, leave `states` out.",
        )


def whole_formula(source: Source, scope: Scope) -> Case:
    always = scope.number(1)
    return Case(WrittenCase("", source.text, (), None, ""), source, scope.read(source), always, always)


def read_case(label: str, source: Source, scope: Scope, states: int | None) -> Case:
    text = source.text
    if len(text) > LONGEST:
        raise source.error(
            f"this case is past the limit of {LONGEST:,} characters", "Name its parts in `let`."
        )
    if not (arrow := re.search("->|→", text)):
        raise source.error(f"{quoted(text)} is not a case, since it has no ->", _EXAMPLE)
    chance_at = _outside_brackets("with", text, arrow.end(), len(text))
    condition_at = _outside_brackets("if", text, arrow.end(), chance_at)
    sources = _sources(source.part(0, arrow.start()), scope, states)
    result = scope.read(source.part(arrow.end(), condition_at))
    tests = [scope.term("==", scope.term("self"), scope.number(state)) for state in sources]
    fits = reduce(lambda one, other: scope.term("or", one, other), tests or [scope.number(1)])
    condition = None
    if condition_at < chance_at:
        condition = scope.read(source.part(condition_at + len("if"), chance_at), is_condition=True)
        fits = scope.term("and", fits, condition) if sources else condition
    applies, is_possible = fits, True
    if chance_at < len(text):
        succeeds = scope.chance(source.part(chance_at + len("with")))
        applies, is_possible = scope.term("and", fits, succeeds), bool(succeeds.operands[1].constant)
    state = int(result.detail) if result.constant in range(states or 256) else None
    shown = WrittenCase(label, text, sources, state, text[condition_at:].strip())
    is_fixed = not set(re.findall(r"\w+", text[:chance_at])) & (scope.names.keys() - set(scope.state_names))
    return Case(shown, source, result, fits, applies, condition, is_fixed, is_possible)


def _outside_brackets(word: str, text: str, start: int, end: int) -> int:
    """Where the word first stands outside brackets; else `end`."""
    places = (found.start() for found in re.compile(rf"\b{word}\b").finditer(text, start, end))
    return next((at for at in places if text.count("(", start, at) <= text.count(")", start, at)), end)


def _sources(source: Source, scope: Scope, states: int | None) -> tuple[int, ...]:
    if source.text == "any":
        return ()
    found = []
    edges = [0, *(at for word in re.finditer(r"\bor\b", source.text) for at in word.span()), len(source.text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        part = source.part(start, end)
        if part.text.isidentifier() and part.text not in scope.names:
            otherwise = "" if scope.state_names else "Name the states first, as in `states: [dead, alive]`."
            fix = suggestion(part.text, [*scope.state_names, "any"], otherwise)
            raise part.error(f"there is no state {quoted(part.text)}", fix)
        state = scope.read(part).constant if re.fullmatch(r"-?\w+", part.text) else None
        if state is None or state % 1:
            raise part.error("a case starts with a state, several with `or`, or `any`", _EXAMPLE)
        if states and state not in range(states):
            raise part.error(f"there is no state {state:g}", f"The states are 0 to {states - 1}.")
        found.append(int(state))
    return tuple(found)


def _implies(narrow: Term | None, wide: Term | None) -> bool:
    """Beyond equal conditions, it knows only one thing that is compared with two numbers."""
    if wide is None or narrow is None or narrow is wide:
        return wide in (None, narrow)
    if not all(each.op in COMPARISONS and each.operands[1].constant is not None for each in (narrow, wide)):
        return False
    one, other = (each.operands[1].detail for each in (narrow, wide))
    tried = value_of(np.array([min(one, other) - 1, one, (one + other) / 2, other, max(one, other) + 1]))
    first, second = (applied(each.op, [tried, value_of(each.operands[1].detail)]) for each in (narrow, wide))
    return narrow.operands[0] is wide.operands[0] and not (first.truth & ~second.truth).any()


def check_not_hidden(case: Case, earlier: Sequence[Case], states: int | None) -> None:
    """Refuse a case all of whose cells are taken by earlier ones."""
    takers = [
        each for each in earlier if each.applies is each.fits and _implies(case.condition, each.condition)
    ]
    takers = [each for each in takers if each.has_fixed_condition]
    wanted: Sequence[int | None] = case.shown.sources or range(states or 0) or [None]
    first = [next((each for each in takers if each.is_for(state)), None) for state in wanted]
    if all(first) and case.has_fixed_condition:
        titles = " and ".join(dict.fromkeys(each.title for each in first if each))
        raise case.source.error(
            f"{case.title} can never apply, since its cells are all taken by {titles}",
            "The first case that applies wins, so put the more particular one first.",
        )
