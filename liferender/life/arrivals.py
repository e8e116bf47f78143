"""A universe to which cells are added at later generations."""

from collections.abc import Mapping

from liferender.life.cells import Cells
from liferender.life.engines import Universe, Wrapper
from liferender.life.engines.plane import create_universe
from liferender.life.topology import Topology


class WithArrivals(Wrapper):
    """The cells of an arrival are there in its generation, on top of what has come of the rest."""

    def __init__(self, first: Universe, arrivals: Mapping[int, Cells], board: Topology | None) -> None:
        super().__init__(first)
        self._arrivals, self._board, self.last_arrival = dict(sorted(arrivals.items())), board, max(arrivals)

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
