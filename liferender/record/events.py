"""Finds the generation that `{when: CELLS}` means, by watching what the selector picks."""

from bisect import bisect_right
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property
from itertools import groupby
from math import ceil, lcm

from liferender.errors import InputError
from liferender.feedback import generation_progress
from liferender.geometry import enclosing
from liferender.life.analysis.index import among
from liferender.life.analysis.lineage import LONGEST_GAP
from liferender.life.rules import Ability
from liferender.limits import THOROUGH
from liferender.record.cell_sets import bounds_of
from liferender.record.run import Run
from liferender.scene.selectors import CopiesOf, InState, ObjectKind, Outputs, Selector, is_constant

_GLANCE = 256  # generations that are watched before the search is asked how long that can pay
_PATIENCE = 10_000  # generations, for a run whose end is not known
_LOOK = "`liferender info SCENE --objects` lists what is there, and the events."
_UNSURE = "Nothing is known of later generations."


def generation_when(run: Run, selector: Selector, after: int, nth: int = 1) -> int:
    """The nth generation after `after` in which a copy or an object appears, or a fixed cell comes alive."""
    wait = _Wait(run, selector, after)
    with closing(wait.generations()) as generations:
        for generation, _ in groupby(_appearances(run, selector, generations)):
            wait.found.append(generation)
            if len(wait.found) == nth:
                return generation
            if (later := wait.foreseen(nth)) is not None:
                return later
    raise wait.in_vain()


def _appearances(run: Run, selector: Selector, generations: Iterator[int]) -> Iterator[int]:
    picker, before = run.picker(()), None
    if not is_constant(selector):
        yield from (generation for generation, _ in picker.newcomers(selector, generations))
        return
    for generation in generations:
        live = picker.live_in(picker.pick(selector, generation), generation)
        if before and not among(before)(live).all():
            yield generation
        before = live


class _Wait:
    """It lasts until nothing new could happen."""

    def __init__(self, run: Run, selector: Selector, after: int) -> None:
        self._run, self._selector, self._after, self._now = run, selector, after, after
        self.found: list[int] = []

    def generations(self) -> Generator[int, None, None]:
        with generation_progress("waiting", _PATIENCE) as report:
            yield self._now
            while self._is_worth_watching(self._now + 1):
                self._now += 1
                yield self._now
                report(1)

    def foreseen(self, nth: int) -> int | None:
        """Once the pattern has repeated, so does what happens in it, and the rest is arithmetic."""
        found, selector = self.found, self._selector
        # Ships may yet enter or leave a region, and what a puffer leaves behind may change.
        is_plain = is_constant(selector) or isinstance(selector, CopiesOf | ObjectKind | InState | Outputs)
        if not (is_plain and self._run.world.rule.can(Ability.STEPS)) or self._now - self._after <= _GLANCE:
            return None
        calm, period = self._calm
        if not period or self._run.outcome(THOROUGH).growth or found[-1] - period <= calm + _GLANCE:
            return None
        lap = found[bisect_right(found, found[-1] - period) :]
        laps, index = divmod(nth - len(found) - 1, len(lap))
        generation = lap[index] + (laps + 1) * period
        if generation - self._after > LONGEST_GAP:
            message = f"that is generation {generation:,}, past the limit of {LONGEST_GAP:,} for a wait"
            raise InputError(message, "Lower `nth`, or give the generation by its number.")
        return generation

    def _is_worth_watching(self, generation: int) -> bool:
        waited, world = generation - self._after, self._run.world
        if not world.rule.can(Ability.STEPS):
            return waited <= _PATIENCE and world.reaches(generation)
        if waited <= _GLANCE:
            return True
        calm, cycle = self._calm
        return waited <= LONGEST_GAP and generation <= max([calm, *self.found[-1:]]) + cycle

    @cached_property
    def _calm(self) -> tuple[int, int]:
        """A generation from which what is picked only repeats, and within how many it does."""
        run, outcome = self._run, self._run.outcome(THOROUGH)
        if not outcome.cycle:
            return max(outcome.searched_to, self._after + _PATIENCE), 0
        calm = max(self._after, outcome.since)
        ships = [*outcome.emits, *(outcome.escaping.cycles if outcome.escaping else ())]
        moves = [(outcome.cycle, outcome.shift), *((each.period, each.shift) for each in ships)]
        slowest = max((period / max(map(abs, shift)) for period, shift in moves if any(shift)), default=0)
        if slowest and is_constant(self._selector):  # What moves may have yet to get there.
            region = bounds_of(run.picker(()).pick(self._selector, calm))
            ground = enclosing([region, run.at(calm).bounds])
            calm += ceil(slowest * max(ground.size)) if ground else 0
        return calm, lcm(*(period for period, _ in moves))

    def in_vain(self) -> InputError:
        run, found, is_fixed = self._run, self.found, is_constant(self._selector)
        what = "one of these cells comes alive" if is_fixed else "a new copy or object appears"
        span, fix = f"after generation {self._after:,}", "Lower `nth`." if found else _LOOK
        if not (run.world.rule.can(Ability.STEPS) and run.outcome(THOROUGH).cycle):
            span, fix = f"from generation {self._after:,} to {self._now:,}", f"{fix} {_UNSURE}"
        elif self._now - self._after == LONGEST_GAP:
            span = f"within the limit of {LONGEST_GAP:,} generations after {self._after:,}"
        if not found:
            return InputError(f"{span} it never happens that {what}", fix)
        listed = ", ".join(f"{each:,}" for each in found[:8]) + ", ..." * (len(found) > 8)
        times = "once" if len(found) == 1 else f"{len(found):,} times"
        return InputError(f"{span} {what} only {times}: at {listed}", fix)
