"""Tells, from how a long jump has gone so far, that it will not end within the limit on work.

It goes by counted work, not by the clock, so that a scene is refused on every machine or on none.
"""

from typing import NamedTuple

from liferender.errors import InputError

LIMIT = 1_000_000_000  # about a quarter of an hour
TRIAL = 3_000_000  # every jump gets this much: it may soon find a short cut
PATIENCE = 200_000_000  # for one that is too far, but is calming down
_CALMER = 0.95


class _Mark(NamedTuple):
    generation: int
    work: int
    activity: int

    def rates(self, earlier: "_Mark") -> tuple[float, float]:
        """Work and activity, for each generation since."""
        generations = self.generation - earlier.generation
        return (self.work - earlier.work) / generations, (self.activity - earlier.activity) / generations


class Forecast:
    def __init__(self, generation: int, work: int, end: int) -> None:
        self._marks, self._work_before, self._end = [_Mark(generation, 0, 0)], work, end

    def is_hopeless(self, generation: int, work: int, activity: int | None = None) -> bool:
        """Judged each time that the work doubles, from the last two stretches.

        `activity` is a running total that grows ever more slowly as a pattern settles. On an engine that
        skips what is at rest, the work is one.
        """
        last, spent = self._marks[-1], work - self._work_before
        if spent < max(2 * last.work, TRIAL // 4) or not last.generation < generation < self._end:
            return False
        self._marks.append(now := _Mark(generation, spent, spent if activity is None else activity))
        if spent < TRIAL or len(self._marks) < 3:
            return False
        before = self._marks[-3]
        (old_cost, old_bustle), (cost, bustle) = last.rates(before), now.rates(last)
        remaining = min(self._end - now.generation, 2**128)
        growth = max(0, cost - old_cost) / (now.generation - before.generation)
        if spent + remaining * (cost + growth * remaining) <= LIMIT:
            return False
        return spent > PATIENCE or bustle > _CALMER * old_bustle

    def check(self, generation: int, work: int, activity: int | None = None) -> None:
        if self.is_hopeless(generation, work, activity):
            raise InputError(
                f"generation {self._end:,} is past the limit of about 15 minutes' simulation: "
                f"by generation {generation:,} no repetition had been found to skip ahead by",
                "Ask for an earlier generation, or use a smaller pattern or `board`.",
            )
