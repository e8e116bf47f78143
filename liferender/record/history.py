"""How long each cell in view has been in its state, for trails and ages."""

from contextlib import suppress
from functools import cached_property

import numpy as np

from liferender.errors import InputError
from liferender.feedback import generation_progress
from liferender.geometry import Array, Rect, reframed
from liferender.life.analysis.budget import THOROUGH, Budget, OutOfBudget
from liferender.life.analysis.loops import loop_in_view
from liferender.life.analysis.outcome import Kind
from liferender.life.engines.base import Universe
from liferender.life.rules.base import Ability
from liferender.record.lead_in import with_lead_in
from liferender.record.run import Run
from liferender.record.window import NEVER, Lookback, Window, in_entries

_SHORT_GAP = 3000  # generations that are quicker to watch than to analyse
_SHORTEST_BATCH, _LONGEST_BATCH = 4, 255
_LONGEST_GAP = 200_000


class HistoryTracker:
    """Watches every generation that can still show, and jumps over the rest."""

    def __init__(self, run: Run, window: Window, lookback: Lookback) -> None:
        self._run, self._region_at, self._shrink = run, window.rect_at, window.shrink
        self._is_moving = bool(window.crossing_time)
        self._is_lasting = lookback.is_lasting and not window.crossing_time
        self._longest, self._place = lookback.generations, lookback.place
        self._look_back = lookback.generations + (window.crossing_time if lookback.is_lasting else 0)
        self._restart(run.at(0), 0)
        self.unchanged_for: Array = with_lead_in(
            self.unchanged_for, run, lookback.lead_in, self._region, self._shrink, self._longest
        )

    def _restart(self, universe: Universe, unchanged_for: int, has_lived: Array | bool = False) -> None:
        self.universe, self._region = universe, self._region_at(universe.generation)
        self.states = universe.window(self._region, self._shrink)
        self.unchanged_for = np.where((self.states != 0) | has_lived, unchanged_for, NEVER).astype(np.uint16)

    def advance_to(self, generation: int) -> None:
        unseen_until = generation - self._look_back
        if unseen_until > self.universe.generation:
            if self._is_lasting:
                self._watch(self._all_marked_by(unseen_until))
            if unseen_until > self.universe.generation:
                self._restart(
                    self._run.at(unseen_until),
                    self._longest,
                    self._is_lasting and self.unchanged_for != NEVER,
                )
        self._watch(generation)

    def _watch(self, generation: int) -> None:
        with generation_progress("tracing", generation - self.universe.generation) as report:
            while (left := generation - self.universe.generation) > 0:
                count = 1 if self._is_moving or left < _SHORTEST_BATCH else min(left, _LONGEST_BATCH)
                if count == 1:
                    self._step()
                else:
                    self._step_many(count)
                report(count)

    def _step(self) -> None:
        now = self.universe.generation + 1
        self._follow(self._region_at(now))
        states = self.universe.advance_to(now).window(self._region, self._shrink)
        self.unchanged_for = (self.unchanged_for + (self.unchanged_for < self._longest)) * (
            states == self.states
        )
        self.states = states

    def _step_many(self, count: int) -> None:
        """Noting when each cell last changed is quicker than counting up all the others."""
        changed_at = np.zeros(self.states.shape, np.uint8)
        for step in range(1, count + 1):
            states = self.universe.advance_to(self.universe.generation + 1).window(self._region, self._shrink)
            changed_at.reshape(-1)[np.flatnonzero(states != self.states)] = step
            self.states = states
        later = np.maximum(
            self.unchanged_for, np.minimum(self.unchanged_for + np.uint16(count), self._longest)
        )
        self.unchanged_for = np.where(
            changed_at, np.minimum(count - changed_at, self._longest, dtype=np.uint16), later
        )

    def _follow(self, region: Rect) -> None:
        if region != self._region:
            old, new = in_entries(self._region, self._shrink), in_entries(region, self._shrink)
            self.states, self.unchanged_for = (
                reframed(self.states, old, new),
                reframed(self.unchanged_for, old, new, NEVER),
            )
            self._region = region

    def _all_marked_by(self, generation: int) -> int:
        """A generation, up to that one, after which no cell in view lives for the first time."""
        gap = generation - self.universe.generation
        if gap > _SHORT_GAP and self._end_of_first_loop is not None:
            return min(generation, self._end_of_first_loop)
        if gap > _LONGEST_GAP:
            raise InputError(
                f"a trail that keeps its last colour must watch every generation, "
                f"and {gap:,} is past the limit of {_LONGEST_GAP:,}",
                "End the trail's `colors` with transparent, or use an earlier `start`.",
                self._place,
            )
        return generation

    @cached_property
    def _end_of_first_loop(self) -> int | None:
        run = self._run
        if not run.world.rule.can(Ability.PERIOD):
            return None
        outcome = run.outcome(THOROUGH)
        if outcome.kind is not Kind.UNKNOWN:
            with suppress(OutOfBudget):
                return sum(loop_in_view(run.at(0), outcome, self._region, self._shrink, Budget(THOROUGH)))
        return None
