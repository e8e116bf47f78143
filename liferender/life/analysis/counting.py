"""Counts one still life in generation after generation, without finding every other object.

A copy that nothing affects in the next step is an object, unless it is part of an oscillator, as the blocks
of a queen bee shuttle are. Such a copy is disturbed and restored again and again. Only where one is does it
take the whole search for objects to tell. This misses only an oscillator that lasts less than two periods.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from liferender.geometry import Point
from liferender.life.analysis.cycles import Cycle
from liferender.life.analysis.objects import LONGEST_WATCH, ObjectFinder, Objects

_SPAN = 2 * LONGEST_WATCH  # generations, before and after, in which a copy is watched


class StillLifeCounter:
    """`finder` is its own. No period may be longer than the `LONGEST_WATCH`."""

    def __init__(self, still: Cycle, finder: ObjectFinder, first_objects: Callable[[], Objects]) -> None:
        self._still, self._finder, self._first_objects = still, finder, first_objects
        self._places: dict[int, set[Point]] = {}

    def count(self, generation: int) -> int | None:
        """None if it cannot tell."""
        if generation < _SPAN and self._starts_with_oscillators:  # They have no past to be known by.
            return None
        span = range(max(0, generation - _SPAN), generation + _SPAN + 1)
        self._places = {now: self._places[now] if now in self._places else self._lone(now) for now in span}
        for place in self._places[generation]:
            is_there = [place in places for places in self._places.values()]
            stays = is_there[0] + sum(now and not before for before, now in pairwise(is_there))
            if stays > 2:
                return None
        return len(self._places[generation])

    def _lone(self, generation: int) -> set[Point]:
        found = self._finder.lone_groups(generation, self._still.phases[0].population)
        return {origin for cycle, origin in found if cycle.identity == self._still.identity}

    @cached_property
    def _starts_with_oscillators(self) -> bool:
        return any(cycle.period > 2 and not cycle.is_moving for cycle in self._first_objects().cycles)
