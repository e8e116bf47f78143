"""Rules of one dimension in Wolfram's numbering, with any number of states and any range."""

from decimal import Decimal

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Point
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import line, shifted

_MOST_RANGE = 50
_MOST_CASES = 2**20
_MOST_DIGITS = 100_000


class Wolfram(Rule):
    """Written in base `states`, the number has a digit for each case, with case 0 on the right.

    A case is the cell and its neighbours, read from left to right as a number in that base, or for
    a totalistic rule their sum.
    """

    def __init__(self, number: int, states: int = 2, radius: int = 1, is_totalistic: bool = False) -> None:
        if not (2 <= states <= 256 and 1 <= radius <= _MOST_RANGE):
            raise InputError(f"Wolfram's rules have 2 to 256 states, and a range from 1 to {_MOST_RANGE}")
        written = str(Decimal(number))  # `str` alone refuses long numbers.
        options = f",K{states}" * (states > 2) + f",R{radius}" * (radius > 1) + ",T" * is_totalistic
        super().__init__(line(radius), f"W{written}{options}")
        self.is_totalistic, self.counts_neighbors = is_totalistic, states == 2
        self.states, self._weight = states, 1 if is_totalistic else states
        cells = 2 * radius + 1
        cases = cells * (states - 1) + 1 if is_totalistic else states**cells
        if cases > _MOST_CASES:
            raise InputError(
                f"{states} states and a range of {radius} make more cases than the limit of {_MOST_CASES:,}",
                "Use fewer states or a shorter range, or add `totalistic: true`.",
            )
        count = states**cases if cases <= number.bit_length() else number + 1
        if number >= count:
            kind = "totalistic rules" if is_totalistic else "rules"
            which = "" if (states, radius) == (2, 1) else f" of {states} states and range {radius}"
            last = count - 1 if count < 10**40 else f"{states}^{cases} - 1"
            missing = written if len(written) < 60 else "such number"
            raise InputError(
                f"Wolfram's {kind}{which} run from 0 to {last}, so there is no {missing}",
                "" if which else "For more, write `rule: {wolfram: 1599, states: 3, totalistic: true}`.",
            )
        self._table = np.zeros(cases, np.uint8)
        digits = _digits(number, states, min(cases, number.bit_length()))
        self._table[: len(digits)] = digits

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        return noticed * self._weight + states

    def step(self, padded: Array, generation: int) -> Array:
        radius = self.radius
        case = shifted(padded, (-radius, 0), radius).astype(np.int32)
        for dx in range(1 - radius, radius + 1):
            case *= self._weight
            case += shifted(padded, (dx, 0), radius)
        return self._table.take(case)


def rule_number(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise InputError(
            f"this rule's number has {len(digits):,} digits, which is past the limit of {_MOST_DIGITS:,}",
            "Use fewer states or a shorter range, or add `totalistic: true`.",
        )
    return int(Decimal(digits))


def _digits(number: int, base: int, count: int) -> list[int]:
    """The lowest first. They are found by halves, as one by one would take seconds for a long number."""
    if count < 2:
        return [number] * count
    high, low = divmod(number, base ** (half := count // 2))
    return _digits(low, base, half) + _digits(high, base, count - half)
