"""A universe to which cells are added at later generations."""

from collections.abc import Mapping
from typing import Self

from liferender.geometry import Array, Rect
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.engines.plane import create_universe
from liferender.life.topology import Topology


class WithArrivals(Universe):
    """The cells of an arrival are there in its generation, on top of what has come of the rest."""

    def __init__(self, first: Universe, arrivals: Mapping[int, Cells], board: Topology | None) -> None:
        super().__init__(first.rule, first.generation)
        self.engine, self._arrivals, self._board = first, dict(sorted(arrivals.items())), board

    @property
    def last_arrival(self) -> int:
        return max(self._arrivals)

    def copy(self) -> Self:
        twin = super().copy()
        twin.engine = self.engine.copy()
        return twin

    def advance(self, generations: int) -> None:
        end = self.generation + generations
        for generation, cells in self._arrivals.items():
            if self.generation < generation <= end:
                self._run_to(generation)
                both = Cells.union([self.engine.cells(), cells])
                self.engine = create_universe(self.rule, both, self._board, generation)
        self._run_to(end)

    def _run_to(self, generation: int) -> None:
        before = self.engine.work
        self.generation = self.engine.advance_to(generation).generation
        self.work += self.engine.work - before

    def window(self, rect: Rect, shrink: int = 1) -> Array:
        return self.engine.window(rect, shrink)

    def numbers(self, rect: Rect) -> Array:
        return self.engine.numbers(rect)

    def surroundings(self, rect: Rect) -> Array:
        return self.engine.surroundings(rect)

    def cells(self) -> Cells:
        return self.engine.cells()

    @property
    def population(self) -> int:
        return self.engine.population

    @property
    def bounds(self) -> Rect | None:
        return self.engine.bounds
