"""Finds when, and with what period, the cells in a fixed view start to repeat.

If the whole pattern repeats but for its escaping ships, so does the view once those have crossed it. The
view's own period divides the pattern's, and going back from there finds its first generation. That is as
sure as the outcome is. Otherwise the loop is only observed: the later half of a long watch repeats.
"""

from typing import NamedTuple

from liferender.geometry import Rect
from liferender.life.analysis.budget import Budget
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.engines import Universe

_FIRST_HORIZON = 1024


class Loop(NamedTuple):
    start: int
    period: int


def loop_in_view(universe: Universe, outcome: Outcome, view: Rect, shrink: int, budget: Budget) -> Loop:
    """The earliest loop from the universe's generation on. Raises OutOfBudget if none is found."""
    from hashlib import blake2b  # It loads OpenSSL, which a plain still does without.

    universe, start = universe.copy(), universe.generation
    seen: list[bytes] = []

    def watch(count: int) -> None:
        while len(seen) < count:
            window = budget.advance(universe, min(len(seen), 1)).window(view, shrink)
            budget.spend(50 + window.size // 500)
            seen.append(blake2b(window.tobytes(), digest_size=16).digest())

    if outcome.kind is Kind.UNKNOWN or (any(outcome.shift) and not outcome.escaping):
        # No proof is to be had, so ask that the later half of a long watch repeats.
        period, horizon = None, _FIRST_HORIZON
        while not period:
            watch(horizon)
            tail = seen[horizon // 2 :]
            period = next(
                (p for p in range(1, horizon // 4) if tail[p] == tail[0] and tail[p:] == tail[:-p]), None
            )
            horizon *= 2
    else:
        watch(max(0, _steady_from(outcome, view) - start) + 2 * outcome.cycle)
        tail = seen[-2 * outcome.cycle :]
        period = next(
            (p for p in range(1, outcome.cycle) if not outcome.cycle % p and tail[p:] == tail[:-p]),
            outcome.cycle,
        )
    first = len(seen) - period
    while first and seen[first - 1] == seen[first - 1 + period]:
        first -= 1
    return Loop(start + first, period)


def _steady_from(outcome: Outcome, view: Rect) -> int:
    """A generation by which all ships have left the view, or a gun's first ships have crossed it."""
    if not outcome.escaping:
        return outcome.since
    last = max([outcome.since, *(generation for _, generation in outcome.escaping.departures(view))])
    return last + 2 * outcome.cycle if outcome.kind is Kind.GUN else last
