"""The ground that a run has visited: when each cell in view last changed.

Trails, ages, a trail's `lead_in` and `over` are all read from this one record.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from liferender.errors import InputError
from liferender.feedback import generation_progress
from liferender.geometry import Array, Rect, enclosing, reframed
from liferender.life.analysis.budget import Budget, OutOfBudget
from liferender.life.analysis.lineage import LONGEST_GAP
from liferender.life.analysis.loops import Loop, loop_in_view
from liferender.life.analysis.objects import LONGEST_WATCH
from liferender.life.analysis.outcome import Kind
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.rules import Ability
from liferender.limits import THOROUGH
from liferender.record import NEVER, Lookback, Window, in_entries
from liferender.record.cell_sets import entries
from liferender.record.lead_in import earlier_cells, lead_in_of
from liferender.record.survey import Survey
from liferender.scene.selectors import Listed, Live, ObjectKind, Selector, unfiltered

_SHORT_GAP = 20_000  # generations that are quicker to watch than to analyse
_WORTH_A_SEARCH = 500  # the same, when the objects of each must be found
_NEAR = 500  # generations that it steps itself; for more, the run may have made the jump already
_LARGEST_WINDOW = 4_000_000  # cells. To watch more is slower than to list the live ones.
_BATCH = 64  # generations of picked cells that are merged at once
_LONG_AGO = -(2**30)


class History:
    """Watches every generation from `first` that can still show, and jumps over the rest.

    With `only_counted`, cells whose state does not count as alive, such as dying ones, are taken as dead.
    """

    def __init__(
        self, survey: Survey, window: Window, lookback: Lookback, first: int = 0, only_counted: bool = False
    ) -> None:
        self._survey, self._window, self._lookback, self._first = survey, window, lookback, first
        self._only_counted = only_counted and survey.world.rule.states > 2
        self._is_lasting = lookback.is_lasting and not window.crossing_time
        self._lead_in: int | None = None  # until it has been drawn
        # Times are counted from `_origin`, to fit in small numbers. Only a long exposure needs them all.
        self._origin = 0
        self._never: Any = np.float64(-np.inf) if lookback.spans_run else np.int32(_LONG_AGO)
        self._start_at(survey.at(first), np.array(self._never), 0)

    def unchanged_for(self) -> Array:
        """For each cell, up to the lookback's `generations`; or NEVER if it has not lived."""
        longest, now = self._lookback.generations, self.universe.generation - self._origin
        ages = now - self._changed_at
        if self._lookback.spans_run:
            shares = ages * (longest / max(1, now + (self._lead_in or 0)))
            ages = np.where(self.states, ages, np.minimum(shares, longest - 1))
        result = np.minimum(ages, longest).astype(np.uint16)
        np.putmask(result, self._changed_at == self._never, NEVER)
        return result

    def visited(self) -> Cells:
        return Cells.from_array(self._changed_at != self._never, *self.rect.corner)

    def advance_to(self, generation: int) -> None:
        lookback = self._lookback
        unseen_until = generation - lookback.generations - self._window.crossing_time * lookback.is_lasting
        if self._lead_in is None:
            self._lead_in = self._draw_lead_in() if self._is_lasting or unseen_until <= 0 else 0
        if self._is_lasting:
            unseen_until = self._watch_all_ground(unseen_until)
        if unseen_until > self.universe.generation:
            earlier = self._changed_at if self._is_lasting else np.array(self._never)
            is_near = unseen_until - self.universe.generation < _NEAR
            universe = self.universe.advance_to(unseen_until) if is_near else self._survey.at(unseen_until)
            self._start_at(universe, earlier, lookback.generations)
        self._watch(generation)

    def _start_at(self, universe: Universe, earlier: Array, age: int) -> None:
        """Of the generations that were skipped, nothing is known: what lives gets that age."""
        generation = universe.generation
        self.universe, self.rect = universe, self._window.rect_at(generation)
        self.states = self._seen()
        if not self._lookback.spans_run:
            self._origin, earlier = generation, np.where(earlier == self._never, earlier, np.int32(-age))
        is_new = (self.states != 0) & (earlier == self._never)
        self._changed_at: Array = np.where(
            is_new, earlier.dtype.type(generation - self._origin - age), earlier
        )

    def _draw_lead_in(self) -> int:
        lookback, is_dead = self._lookback, self.states == 0
        length = lead_in_of(self._survey, lookback.lead_in)
        shown = length if lookback.is_lasting else min(length, lookback.generations + 1)
        for dead_for, cells in enumerate(earlier_cells(self._survey, shown)):
            was_alive = is_dead & (cells.window(self.rect, self._window.shrink) != 0)
            np.maximum(self._changed_at, -dead_for, out=self._changed_at, where=was_alive)
        return length

    def _seen(self) -> Array:
        states = self.universe.window(self.rect, self._window.shrink)
        return self.universe.rule.counted(states) if self._only_counted else states

    def _watch(self, last: int) -> None:
        first, shrink = self.universe.generation + 1, self._window.shrink
        with generation_progress("tracing", last + 1 - first) as report:
            for generation in range(first, last + 1):
                if (rect := self._window.rect_at(generation)) != self.rect:
                    frames = in_entries(self.rect, shrink), in_entries(rect, shrink)
                    self.rect, self.states = rect, reframed(self.states, *frames)
                    self._changed_at = reframed(self._changed_at, *frames, self._never)
                self.universe.advance(1)
                states = self._seen()
                changed = np.flatnonzero(states != self.states)
                self._changed_at.reshape(-1)[changed] = generation - self._origin
                self.states = states
                report(1)

    def _watch_all_ground(self, generation: int) -> int:
        """Watch towards that generation until the view has looped. It gives the one to go on from."""
        gap = generation - self.universe.generation
        if gap > _SHORT_GAP and (loop := self._loop):
            self._watch(min(generation, loop.start + loop.period))
            return generation - loop.period if self._lookback.spans_run else generation
        if gap > LONGEST_GAP:
            raise InputError(
                f"a trail that keeps its last colour must watch every generation, "
                f"and {gap:,} is past the limit of {LONGEST_GAP:,}",
                "End the trail's `colors` with transparent, or use an earlier `start`.",
                self._lookback.place,
            )
        self._watch(generation)
        return generation

    @cached_property
    def _loop(self) -> Loop | None:
        return _loop_in(self._survey, self._first, self.rect, self._window.shrink)


def _loop_in(survey: Survey, first: int, rect: Rect, shrink: int = 1) -> Loop | None:
    if survey.world.rule.can(Ability.PERIOD) and survey.outcome(THOROUGH).kind is not Kind.UNKNOWN:
        with suppress(OutOfBudget):
            return loop_in_view(survey.at(first), survey.outcome(THOROUGH), rect, shrink, Budget(THOROUGH))
    return None


class Ground:
    """The cells that are picked in any generation from `first` to `last`, for `over`.

    `picked` may leave out cells that lie outside its rectangle. It gives what `source` picks.
    """

    def __init__(
        self,
        survey: Survey,
        first: int,
        last: int,
        picked: Callable[[int, Rect | None], Cells],
        source: Selector,
    ) -> None:
        self._survey, self._first, self._last = survey, first, last
        self._picked, self._source = picked, source
        self._known: tuple[Rect | None, Cells] | None = None  # within a rectangle, or everywhere

    def cells(self, near: Rect | None = None) -> Cells:
        """Given `near`, it may leave out cells that lie elsewhere."""
        if self._known:
            held, cells = self._known
            if not held or (near and held.contains(near)):
                return cells
            wider = near and enclosing([held, near])
            near = wider and wider.grown(max(wider.size) // 2)  # A camera that has moved will move on.
        if near and near.width * near.height > _LARGEST_WINDOW:
            near = None
        self._known = near, self._visited(near)
        return self._known[1]

    def _visited(self, near: Rect | None) -> Cells:
        generations = watching(self._first, self._last, "`over`")
        if near and self._source == Live():
            history = History(self._survey, Window.fixed(near, 1), Lookback(0, True), self._first, True)
            history.advance_to(self._last)
            return history.visited()
        if near and isinstance(self._source, ObjectKind) and self._last - self._first > _WORTH_A_SEARCH:
            # What an object is depends only on what lies near it, so once that repeats nothing is new.
            loop = _loop_in(self._survey, self._first, near.grown(LONGEST_WATCH))
            last = min(self._last, loop.start + loop.period) if loop else self._last
            generations = watching(self._first, last, "`over`")
        if near and unfiltered(self._source) == Live():
            return self._visited_by_live(generations, near)
        found = list[Cells]()
        for generation in generations:
            cells = self._picked(generation, near)
            found.append(cells.select(cells.inside(near)) if near else cells)
            if len(found) > _BATCH:
                found = [Cells.union(found)]
        return Cells.union(found)

    def _visited_by_live(self, generations: Iterator[int], near: Rect) -> Cells:
        """To pick may take finding all objects, which is spared while live cells keep to known ground."""
        seen = np.zeros(near.shape(), bool)
        for generation in generations:
            if not seen.flat[entries(Listed(self._survey.cells_in(generation, near)), near, 1)].all():
                seen.flat[entries(Listed(self._picked(generation, near)), near, 1)] = True
        return Cells.from_array(seen, *near.corner)


def watching(first: int, last: int, subject: str) -> Iterator[int]:
    """Each of those generations, with a progress bar. Too many are refused at once."""
    if last - first > LONGEST_GAP:
        raise InputError(
            f"{subject} {last - first:,} generations is past the limit of {LONGEST_GAP:,}", "Use fewer."
        )

    def each() -> Iterator[int]:
        with generation_progress("sweeping", last - first) as report:
            for generation in range(first, last + 1):
                yield generation
                report(1)

    return each()
