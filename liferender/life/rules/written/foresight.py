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


def check_cases(cases: Sequence[Case], states: int, neighborhood: Neighborhood) -> bool:
    """Try each state among unknown neighbours, and refuse what must be a slip. True if nothing can fail."""
    side, problems = 2 * neighborhood.radius + 1, Problems()
    boards = numbers_in(np.broadcast_to(np.arange(states, dtype=np.uint8), (side, side, states)), states)
    ranges = Ranges(
        Evaluation(Setting(boards, neighborhood.radius)), {"at", "draw", *OF_PLACE_AND_TIME}, states
    )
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
