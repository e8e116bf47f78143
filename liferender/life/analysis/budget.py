"""A fixed allowance of work for a search, so that its outcome is the same on every machine."""

from liferender.life.cells import Cells
from liferender.life.engines.base import Universe

THOROUGH = 15_000_000  # for what the user asked for by name
QUICK = 2_000_000  # for choosing a default
_LEG = 64


class OutOfBudget(Exception):
    pass


class Budget:
    def __init__(self, work: int) -> None:
        self._left = work

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise OutOfBudget

    def advance(self, universe: Universe, generations: int) -> Universe:
        for done in range(0, generations, _LEG):
            before = universe.work
            universe.advance(min(_LEG, generations - done))
            self.spend(universe.work - before)
        return universe

    def cells(self, universe: Universe) -> Cells:
        # Paid in advance: a tree may hold more cells than could ever be listed.
        self.spend(universe.population // 2)
        before = universe.work
        cells = universe.cells()
        self.spend(universe.work - before)
        return cells
