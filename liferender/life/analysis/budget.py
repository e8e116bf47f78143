"""Searches are limited by counted work, never by time, so that they end alike on every machine.

A unit of work is about a microsecond. A `Budget` ends a search for good. A search that is written as
`Steps` only pauses: it yields the work of each step, and whoever drives it decides when to go on.
"""

from collections.abc import Generator
from typing import TypeVar

from liferender.life.cells import Cells
from liferender.life.engines import Universe

STEP = 20_000  # work between two chances to stop
_SHORTEST_LEG, _LONGEST_LEG = 8, 256  # generations

_Result = TypeVar("_Result")
Steps = Generator[int, None, _Result]


def advancing(universe: Universe, generations: int) -> Steps[Universe]:
    end, leg = universe.generation + generations, _SHORTEST_LEG
    while universe.generation < end:
        before = universe.work
        universe.advance(min(leg, end - universe.generation))
        yield universe.work - before
        if universe.work - before < STEP:
            leg = min(2 * leg, _LONGEST_LEG)
    return universe


def listing(universe: Universe) -> Steps[Cells]:
    yield 100 + universe.population // 2  # in advance: a tree may hold more cells than could ever be listed
    return universe.cells()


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
        for work in advancing(universe, generations):
            self.spend(work)
        return universe
