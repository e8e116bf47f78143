"""The least and the most that a term could be, when some of what it reads is not known.

The answers are safe, but may be wider than the truth.
"""

from collections.abc import Collection
from functools import reduce
from itertools import product

import numpy as np

from liferender.geometry import Array
from liferender.life.rules.written.arithmetic import COMPARISONS, FUNCTIONS
from liferender.life.rules.written.draws import DRAWS
from liferender.life.rules.written.evaluation import Evaluation, Term
from liferender.life.rules.written.formula import FURTHEST

Range = tuple[Array, Array]
_VAST = 1e300  # Infinity would give NaN, when multiplied by 0.
_FAR = 2.0**50


class Ranges:
    """`unknown` holds ops, as `Term.reads` does."""

    def __init__(self, exact: Evaluation, unknown: Collection[str], states: int | None) -> None:
        self._exact, self._unknown = exact, frozenset({*unknown, "n", "dx", "dy"})
        cell = (0, states - 1) if states else (-_VAST, _VAST)
        offset, place = (-FURTHEST, FURTHEST), (-_FAR, _FAR)
        self._leaves = {"n": cell, "at": cell, "pick": cell, "dx": offset, "dy": offset}
        self._leaves |= {"x": place, "y": place, "generation": (0, _FAR), "draw": (0, DRAWS - 1)}
        self._known: dict[Term, Range] = {}
        self.may_fail = False  # in any term so far, even on a branch that is not taken

    def of(self, term: Term) -> Range:
        if term not in self._known:
            with np.errstate(all="ignore"):
                low, high = self._worked_out(term)
            self.may_fail |= not (np.all(low > -(2.0**62)) and np.all(high < 2.0**62))
            self._known[term] = np.fmax(low, -_VAST).clip(max=_VAST), np.fmin(high, _VAST).clip(min=-_VAST)
        return self._known[term]

    def truth(self, term: Term) -> Range:
        """Where it is sure to be true, and where it may be."""
        low, high = self.of(term)
        return (low > 0) | (high < 0), (low != 0) | (high != 0)

    def _worked_out(self, term: Term) -> Range:
        op = term.op
        if term in self._exact.known or not term.reads & self._unknown:
            value = self._exact.of(term)
            self.may_fail |= value.fault is not None and bool(value.fault.any())
            return value.typed("f8"), value.typed("f8")
        if op in self._leaves:
            return np.array(float(self._leaves[op][0])), np.array(float(self._leaves[op][1]))
        if op in ("and", "or"):
            (sure, may), (also_sure, also_may) = map(self.truth, term.operands)
            join = np.minimum if op == "and" else np.maximum
            return 1.0 * join(sure, also_sure), 1.0 * join(may, also_may)
        if op == "if":
            (sure, may), yes, no = self.truth(term.operands[0]), *map(self.of, term.operands[1:])
            low = np.minimum(np.where(may, yes[0], no[0]), np.where(sure, yes[0], no[0]))
            return low, np.maximum(np.where(may, yes[1], no[1]), np.where(sure, yes[1], no[1]))
        operands = [self.of(operand) for operand in term.operands]
        if op in ("sum", "least", "most"):
            times = term.detail.size if op == "sum" else 1
            return operands[0][0] * times, operands[0][1] * times
        return _of_operation(op, operands, term.is_whole)


def _of_operation(op: str, operands: list[Range], is_whole: bool) -> Range:
    (low, high), (other_low, other_high) = operands[0], operands[-1]
    is_point = (low == high) & (other_low == other_high)
    if op in ("==", "!="):
        sure, may = is_point & (low == other_low), (low <= other_high) & (other_low <= high)
        return (1.0 * sure, 1.0 * may) if op == "==" else (1.0 * ~may, 1.0 * ~sure)
    if op == "abs":
        return np.maximum(np.maximum(low, -high), 0), np.maximum(-low, high)
    # The rest only rise or only fall with each operand, so their ends lie at the corners.
    corners = [1.0 * (FUNCTIONS | COMPARISONS)[op](*corner) for corner in product(*operands)]
    least, most = reduce(np.minimum, corners), reduce(np.maximum, corners)
    is_open = op in ("/", "//", "%") and (other_low <= 0) & (other_high >= 0)
    if op == "%":  # It does not, and nor does a power of what may be negative.
        least = np.where(is_point, least, other_low.clip(max=0))
        most = np.where(is_point, most, (other_high - is_whole).clip(0))
    if op == "**":
        is_open = (low <= 0) & ~is_point | (np.maximum(-other_low, other_high) > 1000)
    return np.where(is_open, -_VAST, least), np.where(is_open, _VAST, most)
