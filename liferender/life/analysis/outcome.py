"""What a search finds out about a pattern."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from liferender.geometry import Point, Rect
from liferender.life.cells import Cells

if TYPE_CHECKING:  # A plain still imports this module, and none of the search.
    from liferender.life.analysis.cycles import Cycle
    from liferender.life.analysis.objects import Objects
    from liferender.life.analysis.trajectories import Trajectories


class Kind(StrEnum):
    STILL_LIFE = "still life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    GUN = "gun"
    PUFFER = "puffer"
    RAKE = "rake"
    DIES_OUT = "dies out"
    SETTLES = "settles"
    UNKNOWN = "unknown"


class Growth(NamedTuple):
    """From generation `since`, every `period` generations, an engine moves by `shift` and adds objects."""

    since: int
    period: int
    shift: Point
    engine: Rect  # at `since`, with the ships that escort it
    ships: "tuple[Cycle, ...]"  # that it sends out in one period
    leaves_ash: bool


class Outcome(NamedTuple):
    """From generation `since`, the pattern less its escaping ships repeats every `cycle` generations.

    `since` is the first such generation. Of a puffer or a rake only the engine repeats, and may do so sooner.
    """

    kind: Kind
    since: int = 0
    cycle: int = 0
    shift: Point = (0, 0)  # in a cycle, if all of it moves as one, or is drawn by an engine that does
    escaping: "Trajectories | None" = None  # of a gun, those that it has fired by the end of its first cycle
    objects: "Objects | None" = None  # all that it ends as, if the search took it apart
    growth: Growth | None = None  # of a puffer or a rake
    emits: "tuple[Cycle, ...]" = ()  # in each cycle
    searched_to: int = 0  # the last generation that the search saw
    grows_from: int | None = None  # of a puffer, a rake or the unknown: its population then rises evenly

    @property
    def period(self) -> int | None:
        return None if self.kind in (Kind.DIES_OUT, Kind.SETTLES, Kind.UNKNOWN) else self.cycle

    @property
    def displacement(self) -> Point | None:
        return self.shift if self.period else None

    @property
    def stable_at(self) -> int | None:
        return None if self.kind in (Kind.GUN, Kind.PUFFER, Kind.RAKE, Kind.UNKNOWN) else self.since

    @property
    def loses_ships(self) -> bool:
        """Whether ships fly away from the rest, or from each other."""
        return bool(self.escaping) and not any(self.shift)

    @property
    def longest_period(self) -> int:
        """No object that it ends as has a longer one. 0 if it does not settle."""
        if self.objects:
            return max((cycle.period for cycle in self.objects.cycles), default=0)
        return 0 if self.stable_at is None else self.cycle

    def without_escaping(self, cells: Cells, generation: int) -> Cells:
        """The cells of a generation, less the ships that have left the rest for good."""
        return self.escaping.removed_from(cells, generation) if self.escaping and self.loses_ships else cells
