"""What a few cells do when they are alone, if they come back to their first shape."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.analysis.symmetry import symmetries, turned
from liferender.life.cells import Cells, scramble
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Rule
from liferender.life.topology import Topology

Velocity = tuple[Fraction, Fraction]  # cells a generation


@dataclass(frozen=True, eq=False)
class Cycle:
    """One period of a still life, an oscillator or a spaceship."""

    rule: Rule
    generation: int  # of the first phase; it matters where a rule alternates
    phases: list[Cells]  # placed as they follow each other, the first with its corner at (0, 0)
    shift: Point

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def is_moving(self) -> bool:
        return any(self.shift)

    @cached_property
    def velocity(self) -> Velocity:
        return Fraction(self.shift[0], self.period), Fraction(self.shift[1], self.period)

    @property
    def heading(self) -> str:
        """Such as south-east; empty if it rests."""
        dx, dy = np.sign(self.shift).tolist()
        return "-".join(filter(None, (("", "south", "north")[dy], ("", "east", "west")[dx])))

    @property
    def starts(self) -> list[Cells]:
        """The phases that do the same when they are generation 0."""
        return self.phases[-self.generation % self.rule.phases :: self.rule.phases]

    def at(self, time: int) -> Cells:
        """That many generations after the first phase, or before it."""
        laps, phase = divmod(time, self.period)
        return self.phases[phase].moved(laps * self.shift[0], laps * self.shift[1])

    @cached_property
    def box(self) -> Array:
        """Its lowest and its highest (x, y) in any phase, as seen by one who moves with it."""
        cells, firsts = _end_to_end(self.phases)
        drift = np.outer(np.arange(self.period), self.shift) / self.period
        places = np.column_stack([cells.xs, cells.ys])
        low, high = np.minimum.reduceat(places, firsts), np.maximum.reduceat(places, firsts)
        return np.array([(low - drift).min(axis=0), (high - drift).max(axis=0)])

    @cached_property
    def shapes(self) -> list[int]:
        """For each phase, a hash that does not depend on its place."""
        return list(_hashes(*_end_to_end(self.phases)).tolist())

    @cached_property
    def identity(self) -> tuple[int, int]:
        """The same for one object in any phase, place and orientation."""
        cells, firsts = _end_to_end(self.starts)
        hashes = [_hashes(turned(cells, turn), firsts) for turn in symmetries(self.rule)]
        return self.period, int(np.min(hashes, axis=0).sum())


def _end_to_end(phases: list[Cells]) -> tuple[Cells, Array]:
    """All their cells, and where those of each begin."""
    return Cells.joined(phases), np.cumsum([0, *(phase.population for phase in phases[:-1])])


def _hashes(cells: Cells, firsts: Array) -> Array:
    sizes = np.diff(firsts, append=cells.population)
    xs, ys = (along - np.minimum.reduceat(along, firsts).repeat(sizes) for along in (cells.xs, cells.ys))
    return np.add.reduceat(scramble((xs << 36) + (ys << 8) + cells.states), firsts)


def cycle_alone(
    cells: Cells, rule: Rule, longest: int, generation: int = 0, board: Topology | None = None
) -> Cycle | None:
    """None if the cells are not back within `longest` generations. On a board, back in the same place."""
    box = cells.bounds
    if not box:
        return None
    start = create_universe(rule, cells, board, generation)
    universe = start.copy()
    for period in range(rule.phases, longest + 1, rule.phases):
        if not (population := universe.advance_to(generation + period).population):
            break
        shift = start.shift_to(universe) if population == cells.population else None
        if shift and not (board and any(shift)):
            later = (start.advance_to(generation + time).cells() for time in range(1, period))
            return Cycle(rule, generation, [each.moved(-box.x, -box.y) for each in (cells, *later)], shift)
    return None
