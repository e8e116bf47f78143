"""Runs a pattern until no cell could change. That is all that can be found where there is no period."""

from liferender.feedback import progress
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.arrivals import WithArrivals
from liferender.life.engines import Universe
from liferender.life.engines.dense import Dense

_LEG = 64  # generations between two looks. What is at rest stays so, and a look costs several steps.


class Rest:
    """It answers as `Search` does: more work adds to an answer, and never changes one."""

    def __init__(self, start: Universe) -> None:
        if isinstance(start, WithArrivals):
            start = start.copy().advance_to(start.last_arrival).engine
        assert isinstance(start, Dense)
        self._start, self._now = start, start.copy()
        self._answers = [(0, self._ending(start) if start.is_at_rest else Outcome(Kind.UNKNOWN))]

    def latest(self, generation: int) -> Universe:
        return self._now if self._now.generation <= generation else self._start

    def outcome(self, work: int) -> Outcome:
        work = 0 if self._start.rule.never_rests else work
        with progress("searching", max(0, work - self._answers[-1][0]) // 1000, "steps") as report:
            while self._answers[-1][1].stable_at is None and self._answers[-1][0] < work:
                answer = self._next_answer()
                spent = self._now.work - self._start.work
                report(spent // 1000 - self._answers[-1][0] // 1000)
                self._answers.append((spent, answer))
        return next((answer for spent, answer in self._answers if spent >= work), self._answers[-1][1])

    def _next_answer(self) -> Outcome:
        later = self._now.copy().advance_to(self._now.generation + _LEG)
        if not later.is_at_rest:
            self._now = later
            return Outcome(Kind.UNKNOWN, searched_to=later.generation)
        while not self._now.is_at_rest:
            self._now.advance(1)
        return self._ending(self._now)

    def _ending(self, universe: Universe) -> Outcome:
        kind = Kind.SETTLES if universe.generation > self._start.generation else Kind.STILL_LIFE
        since = universe.generation
        return Outcome(kind if universe.population else Kind.DIES_OUT, since, 1, searched_to=since)
