"""What there is in each generation of a run: its cells, its objects, and how many of each."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial

from liferender.geometry import Rect
from liferender.library import folded
from liferender.life.analysis.counting import StillLifeCounter
from liferender.life.analysis.cycles import Cycle
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.matching import Copies, Matcher
from liferender.life.analysis.objects import LONGEST_WATCH, ObjectFinder, Objects, check_population
from liferender.life.analysis.outcome import Outcome
from liferender.life.analysis.phases import sole_object
from liferender.life.analysis.playhead import CellsAt, Playhead
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.rules import Ability
from liferender.limits import QUICK
from liferender.record.signals import Signals
from liferender.scene.selectors import ObjectKind, check_cells_are_finite, matcher_for
from liferender.scene.worlds.object_names import ObjectNames, cells_named, large_ships
from liferender.scene.worlds.world import World

_KINDS = {folded(kind): kind for kind in ObjectKind}
_CROWD = 20_000  # cells
_FEW = 7000  # cells, up to which the search for objects takes its longest watch with room to spare
_LARGEST_WINDOW = 16_000_000


def is_of_kind(cycle: Cycle, kind: ObjectKind) -> bool:
    resting = ObjectKind.OSCILLATORS if cycle.period > cycle.rule.phases else ObjectKind.STILL_LIFES
    return kind is (ObjectKind.SPACESHIPS if cycle.is_moving else resting)


class Survey:
    """Quick while generations rise. Asking changes no answer: what is kept only spares work."""

    def __init__(
        self, world: World, at: Callable[[int], Universe], outcome: Callable[[int], Outcome]
    ) -> None:
        self.world, self.outcome, self.at = world, outcome, at
        self.names = ObjectNames()
        self.objects = lru_cache(1)(self._objects)
        self.signals = Signals(world, at, outcome, self.objects)
        self._playhead = Playhead(at)
        self._last_counted: dict[Cycle, int] = {}
        self._counters = cache(lambda name: cache(self._counter(name)))

    def playhead(self) -> CellsAt:
        """For a caller that goes through the generations at a pace of its own."""
        return Playhead(self.at).cells

    def cells(self, generation: int) -> Cells:
        return self._playhead.cells(generation)

    def population(self, generation: int) -> int:
        return self._playhead.universe(generation).population

    def is_crowded(self, generation: int, rect: Rect) -> bool:
        """Whether `cells_in` is much less work than `cells`, and no edges are joined."""
        is_small = rect.width * rect.height <= _LARGEST_WINDOW
        return is_small and not self.world.board and self.population(generation) > _CROWD

    def cells_in(self, generation: int, rect: Rect) -> Cells:
        return Cells.from_array(self._playhead.universe(generation).window(rect), rect.x, rect.y)

    def copies(self, matcher: Matcher, generation: int) -> Copies:
        return matcher.copies(CellIndex(self.cells(generation), self.world.board))

    def _objects(self, generation: int) -> Objects:
        check_population(self.population(generation))
        return self._finder.at(generation)

    @cached_property
    def _finder(self) -> ObjectFinder:
        world = self.world
        return ObjectFinder(self.playhead(), world.rule, world.board, self._longest_period, large_ships)

    def _longest_period(self) -> int:
        return self.outcome(QUICK).longest_period

    def count(self, name: str, generation: int) -> int:
        """How many there are, in view or not, of a kind of object, a library pattern or an apgcode."""
        return self._counters(name)(generation)

    def _counter(self, name: str) -> Callable[[int], int]:
        """What is not one object, such as a traffic light or a Herschel, is counted as `find` finds it."""
        rule = self.world.rule
        rule.require(Ability.STEPS, f"counting {name}")
        check_cells_are_finite(self.world, f"counting {name}")
        if (kind := _KINDS.get(folded(name))) is not None:
            rule.require(Ability.OBJECTS, f"counting {name}")
            return lambda now: sum(is_of_kind(cycle, kind) for cycle in self.objects(now).cycles)
        cells = cells_named(name, rule)
        if rule.can(Ability.OBJECTS) and (wanted := sole_object(cells, rule)):
            return partial(self._count_objects, wanted, self._quick_counter(wanted))
        matcher = matcher_for(cells, rule)
        return lambda now: self.copies(matcher, now).total

    def _quick_counter(self, wanted: Cycle) -> StillLifeCounter | None:
        world = self.world
        if wanted.period > 1 or wanted.is_moving or world.arrivals:
            return None
        finder = ObjectFinder(self.playhead(), world.rule, world.board)
        return StillLifeCounter(wanted, finder, lambda: self.objects(0))

    def _count_objects(self, wanted: Cycle, quick: StillLifeCounter | None, generation: int) -> int:
        goes_on, self._last_counted[wanted] = self._last_counted.get(wanted) == generation - 1, generation
        is_suited = (
            goes_on and self.population(generation) <= _FEW and self._longest_period() <= LONGEST_WATCH
        )
        if quick and is_suited and (count := quick.count(generation)) is not None:
            return count
        cycles = self.objects(generation).cycles
        return sum(cycle.period == wanted.period and cycle.identity == wanted.identity for cycle in cycles)
