"""What a written rule could do, found without running it."""

from collections.abc import Collection, Sequence
from itertools import product
from math import prod

import numpy as np

from liferender.errors import Problems
from liferender.life.rules.neighborhood import Neighborhood
from liferender.life.rules.written.cases import Case
from liferender.life.rules.written.evaluation import (
    OF_PLACE_AND_TIME,
    Evaluation,
    Setting,
    numbers_in,
    terms_in,
)
from liferender.life.rules.written.ranges import Ranges

_MOST_PICKS = 512  # ways to pick neighbours that are tried one by one


def could_change(
    cases: Sequence[Case], setting: Setting, unknown: Collection[str], states: int | None
) -> bool:
    """Whether some values of the `unknown` might change a cell."""
    own = setting.at((0, 0)).array
    terms = terms_in(*(term for case in cases for term in (case.applies, case.result)))
    picks = [term for term in terms if term.op == "pick"]
    picks = picks if prod(term.detail.size for term in picks) <= _MOST_PICKS else []
    for offsets in product(*(term.detail.offsets() for term in picks)):
        picked = dict(zip(picks, map(setting.at, offsets), strict=True))
        ranges, is_open = Ranges(Evaluation(setting, picked), unknown, states), np.array(True)
        for case in cases:
            (sure, may), (low, high) = ranges.truth(case.applies), ranges.of(case.result)
            if np.any(is_open & may & ((low != own) | (high != own))):
                return True
            is_open = is_open & ~sure
    return False


def _for_each_state(states: int, radius: int) -> Ranges:
    """Of a cell in each state, among unknown neighbours."""
    side = 2 * radius + 1
    boards = numbers_in(np.broadcast_to(np.arange(states, dtype=np.uint8), (side, side, states)), states)
    return Ranges(Evaluation(Setting(boards, radius)), {"at", "draw", *OF_PLACE_AND_TIME}, states)


def is_restless(cases: Sequence[Case], states: int, radius: int) -> bool:
    """Whether a cell in any state could change, whatever its neighbours."""
    ranges, own = _for_each_state(states, radius), np.arange(states)
    could_leave = may_stay = np.array(False)
    for case in cases:
        low, high = ranges.of(case.result)
        may_stay = may_stay | ranges.truth(case.applies)[1] & (low <= own) & (own <= high)
        could_leave = could_leave | ranges.truth(case.fits)[0] & case.is_possible & ~may_stay
    return bool(could_leave.all())


def check_cases(cases: Sequence[Case], states: int, neighborhood: Neighborhood) -> bool:
    """Refuse what must be a slip. True if nothing can fail."""
    ranges, problems = _for_each_state(states, neighborhood.radius), Problems()
    is_safe = all(case.result.is_whole for case in cases)
    is_open = is_untouched = np.ones((1, 1, states), bool)  # No earlier case is sure to apply; none may.
    for case in cases:
        (sure, may), (low, high) = ranges.truth(case.applies), ranges.of(case.result)
        is_wrong = (high < 0) | (low > states - 1) | (low == high) & (low % 1 != 0)
        is_wrong = is_wrong & (is_untouched & may | (case.result.constant is not None))
        with problems.catching():
            if case.has_fixed_condition and not ranges.truth(case.fits)[1].any():
                fix = f"A cell has {neighborhood.size} neighbours, and the states are 0 to {states - 1}."
                raise case.source.error(
                    f"{case.title} can never apply, since its condition is never true", fix
                )
            if is_wrong.any():
                state = int(is_wrong.argmax())
                where = f"for a cell in state {state}" if case.result.reads else "for every cell"
                raise case.gives_no_state(np.broadcast_to(low, is_wrong.shape).flat[state], where, states)
        is_safe &= not np.any(is_open & may & ((low < 0) | (high > states - 1)))
        is_open, is_untouched = is_open & ~sure, is_untouched & ~may
    problems.raise_any()
    return is_safe and not ranges.may_fail
