"""A world's generations. Asking changes no answer: what is kept only spares work."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from liferender.feedback import progress
from liferender.geometry import Rect
from liferender.life.engines import Universe
from liferender.life.rules import Ability
from liferender.scene.worlds.world import World

if TYPE_CHECKING:
    from liferender.life.analysis.outcome import Outcome
    from liferender.life.analysis.search import Search
    from liferender.record.picking import Picker
    from liferender.record.survey import Survey
    from liferender.scene.selectors import Followed

_SNAPSHOTS = 3


def shown_population(universe: Universe) -> int | str:
    return "∞" if universe.background else universe.population


class Run:
    def __init__(self, world: World) -> None:
        self.world = world
        self._first = world.create()
        self._recent: list[Universe] = []
        self._search: Search | None = None
        self._bounds: dict[int, Rect | None] = {}
        self._populations: dict[int, int | str] = {}
        self._pickers: dict[tuple[Followed, ...], Picker] = {}

    def at(self, generation: int) -> Universe:
        """A universe of the caller's own. A far jump is made once, and copied."""
        kept = self._first, *self._recent, self._search and self._search.latest(generation)
        earlier = (each for each in kept if each and each.generation <= generation)
        universe = max(earlier, key=lambda each: each.generation).copy()
        if universe.generation < generation:
            self.keep(universe.advance_to(generation))
        return universe

    def keep(self, universe: Universe) -> None:
        if all(each.generation != universe.generation for each in (self._first, *self._recent)):
            self._recent = [*self._recent, universe.copy()][-_SNAPSHOTS:]

    def through(self, generations: Sequence[int]) -> Iterator[Universe]:
        """One universe, at each of those generations in turn."""
        if not generations:
            return
        universe = self.at(generations[0])
        with progress("surveying", len(generations), "frames") as report:
            for generation in generations:
                yield universe.advance_to(generation)
                report(1)
        self.keep(universe)

    def bounds(self, generations: Sequence[int]) -> list[Rect | None]:
        """Each generation is surveyed once. Its population comes almost free with that."""
        for universe in self.through([each for each in generations if each not in self._bounds]):
            self._bounds[universe.generation] = universe.bounds
            self._populations[universe.generation] = shown_population(universe)
        return [self._bounds[each] for each in generations]

    def populations(self, generations: Sequence[int]) -> list[int | str]:
        for universe in self.through([each for each in generations if each not in self._populations]):
            self._populations[universe.generation] = shown_population(universe)
        return [self._populations[each] for each in generations]

    def outcome(self, work: int) -> "Outcome":
        self.world.rule.require(Ability.STEPS, "finding out what a pattern does")
        if not self._search:
            from liferender.life.analysis.search import Search

            self._search = Search(self._first, self.world.board)
        return self._search.outcome(work)

    @cached_property
    def survey(self) -> "Survey":
        from liferender.record.survey import Survey

        return Survey(self.world, self.at, self.outcome)

    def picker(self, owners: "tuple[Followed, ...]") -> "Picker":
        """The boards of a strip share one, so that cells are followed through the run only once."""
        from liferender.record.picking import Picker

        if owners not in self._pickers:
            self._pickers[owners] = Picker(self.survey, owners)
        return self._pickers[owners]
