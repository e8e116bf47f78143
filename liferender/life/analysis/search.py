"""Finds out what a pattern does, as far as a budget of work allows.

There is one search, and its course depends on the pattern alone. A budget only says where it pauses, so
more work adds to an answer and never changes one, whatever was asked before.
"""

from collections.abc import Callable
from math import inf

from liferender import limits
from liferender.errors import InputError
from liferender.feedback import progress
from liferender.life.analysis.budget import Steps, advancing
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.arrivals import WithArrivals
from liferender.life.engines import Universe
from liferender.life.engines.dense import Dense
from liferender.life.rules import Ability
from liferender.life.topology import Topology

_LARGEST_SEED = 300  # cells. What starts larger is no methuselah, and gets less work:
_MACHINE_WORK = 5_000_000
_LEG = 64  # generations between two looks. What is at rest stays so, and a look costs several steps.


class Search:
    """Of a universe after its last arrival. The universe is left as it is."""

    def __init__(self, start: Universe, board: Topology | None) -> None:
        self._spent, self._most_work = 0, inf
        self._failure: InputError | None = None
        self._answers = [(0, Outcome(Kind.UNKNOWN))]  # each with the work by which it was known
        if start.rule.can(Ability.PERIOD):
            from liferender.life.analysis.course import Course

            self._course: Course | _ToRest = Course(board, self._note)
            self._most_work = _MACHINE_WORK if not board and start.population > _LARGEST_SEED else inf
        else:
            self._course = _ToRest(self._note)
        self._steps: Steps[Outcome] | None = self._from_last_arrival(start.copy())

    def outcome(self, work: int) -> Outcome:
        """All that this much work finds out. Whoever asks in earnest is told if a written rule fails."""
        is_earnest, work = work >= limits.THOROUGH, int(min(work, self._most_work))
        left = max(0, work - self._spent) if self._steps else 0
        with progress("searching", left // 1000, "steps") as report:
            while self._steps and self._spent <= work:
                before = self._spent
                try:
                    self._spent += next(self._steps)
                except StopIteration as end:
                    self._note(end.value)
                    self._steps = None
                except InputError as error:  # A limit has no place, and is not the scene's fault.
                    self._steps, self._failure = None, error if error.problems[0].place else None
                report(min(self._spent, work) // 1000 - before // 1000)
        if self._failure and is_earnest and self._spent <= work:
            raise self._failure
        return next(outcome for spent, outcome in reversed(self._answers) if spent <= work)

    def latest(self, generation: int) -> Universe | None:
        """The last generation, up to that one, that it can give with no stepping. Copy it to go on."""
        return self._course.latest(generation)

    def _from_last_arrival(self, start: Universe) -> Steps[Outcome]:
        if isinstance(start, WithArrivals):
            yield from advancing(start, start.last_arrival - start.generation)
            start = start.engine
        return (yield from self._course.steps(start))

    def _note(self, outcome: Outcome) -> None:
        self._answers.append((self._spent, outcome))


class _ToRest:
    """The course where there is no period: all that can be found is when no cell could change any more."""

    _now: Universe | None = None

    def __init__(self, note: Callable[[Outcome], None]) -> None:
        self._note = note

    def latest(self, generation: int) -> Universe | None:
        return self._now if self._now and self._now.generation <= generation else None

    def steps(self, start: Universe) -> Steps[Outcome]:
        assert isinstance(start, Dense)
        if start.rule.never_rests:
            return Outcome(Kind.UNKNOWN)
        now = later = landmark = start
        is_certain = not (start.rule.has_draws or start.rule.needs_edges)
        while not later.is_at_rest:
            if is_certain and later is not landmark and _is_same(later, landmark):
                return Outcome(Kind.UNKNOWN, searched_to=later.generation)  # It goes round for ever.
            if later.generation - start.generation >= 2 * (landmark.generation - start.generation):
                landmark = later
            self._now = now = later
            self._note(Outcome(Kind.UNKNOWN, searched_to=now.generation))
            later = now.copy().advance_to(now.generation + _LEG)
            yield later.work - now.work
        while not now.is_at_rest:
            self._now = now = now.copy().advance_to(now.generation + 1)
        kind = Kind.SETTLES if now.generation > start.generation else Kind.STILL_LIFE
        since = now.generation
        return Outcome(kind if now.population else Kind.DIES_OUT, since, 1, searched_to=since)


def _is_same(one: Universe, other: Universe) -> bool:
    box = one.bounds
    return bool(box and box == other.bounds and (one.numbers(box) == other.numbers(box)).all())
