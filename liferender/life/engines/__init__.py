"""The interface that every engine implements, and the two ways in which most of them do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from liferender.geometry import Array, Point, Rect, extent, reframed
from liferender.life.cells import Cells, Measure
from liferender.life.rules import Rule

_COMPACT = 2**17  # cells of area, up to which a window is quicker than a sorted list


class Universe(ABC):
    """A pattern under a rule, at some generation."""

    background = 0  # the state of all cells outside `bounds`; only a 1-D rule can change it

    def __init__(self, rule: Rule, generation: int = 0) -> None:
        self.rule = rule
        self.generation = generation
        self.work = 0  # roughly microseconds, but counted rather than timed, so budgets are repeatable

    @abstractmethod
    def advance(self, generations: int) -> None: ...

    @abstractmethod
    def measured(self, rect: Rect, measure: Measure) -> Array:
        """It is quickest if `shrink` is a power of two, and the sides of `rect` lie at multiples of it."""

    def window(self, rect: Rect, shrink: int = 1) -> Array:
        """The states in `rect`, as `Cells.window` gives them."""
        return self.measured(rect, Measure(shrink))

    def density(self, rect: Rect, shrink: int) -> Array:
        """How many cells are not in state 0, in each block that `window` makes one entry of."""
        return self.measured(rect, Measure(shrink, counts=True))

    def numbers(self, rect: Rect) -> Array:
        """What the cells in `rect` truly hold, where the rule `holds_numbers`. `window` only has states."""
        return self.window(rect)

    @abstractmethod
    def cells(self) -> Cells:
        """The cells that differ from the background."""

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def bounds(self) -> Rect | None: ...

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # `copy.copy` takes as long as a small pattern's generation.
        twin.__dict__.update(self.__dict__)
        return twin

    def shift_to(self, other: "Universe") -> Point | None:
        """How far these cells must be moved to be those of `other`, or None if no move does that."""
        if self.population != other.population or self.background != other.background:
            return None
        mine, theirs = self.bounds, other.bounds
        if not (mine and theirs):
            return 0, 0
        dx, dy = theirs.x - mine.x, theirs.y - mine.y
        if mine.size != theirs.size or dx % self.rule.block or dy % self.rule.block:
            return None
        return (dx, dy) if self._shape(mine) == other._shape(theirs) else None

    def _shape(self, box: Rect) -> bytes:
        """The cells, measured from the corner of their bounds."""
        if box.width * box.height <= _COMPACT:
            states = self.window(box)
            return (np.packbits(states) if self.rule.states == 2 else states).tobytes()
        cells = self.cells().sorted().moved(-box.x, -box.y)
        return b"".join([cells.xs.tobytes(), cells.ys.tobytes(), cells.states.tobytes()])

    def advance_to(self, generation: int) -> Self:
        self.advance(generation - self.generation)
        return self

    def at_each(self, generations: Sequence[int]) -> Iterator["Universe"]:
        """A separate universe at each of those generations, which never decrease. This one stays put.

        An engine that knows them all in advance may share work between them. If the last cannot
        be reached, that is an error early on.
        """
        from liferender.life.engines.forecast import Forecast

        pace = Forecast(self.generation, self.work, generations[-1]) if generations else None
        for universe in self._series(generations):
            if pace and pace.is_hopeless(universe.generation, universe.work):
                universe.copy().advance_to(generations[-1])  # One jump finds a short cut, or refuses.
                pace = None
            yield universe

    def _series(self, generations: Sequence[int]) -> Iterator["Universe"]:
        universe = self.copy()
        for generation in generations:
            yield universe.advance_to(generation).copy()

    def surroundings(self, rect: Rect) -> Array:
        """`rect` with a border of one radius, as its cells see it: across joined edges too."""
        return self.window(rect.grown(self.rule.radius))


class Held(Universe):
    """An engine whose cells are one array, which covers the rectangle `_held`."""

    _held: Rect
    _states: Array

    def numbers(self, rect: Rect) -> Array:
        return reframed(self._states, self._held, rect, self.background)

    def measured(self, rect: Rect, measure: Measure) -> Array:
        if measure.shrink == 1:
            return measure.of_each(reframed(self._states, self._held, rect, self.background))
        result = measure.of_array(self._states, self._held, rect)
        if self.background:
            edges = (rect.x + np.arange(result.shape[1] + 1) * measure.shrink).clip(max=rect.right)
            beyond = np.diff(edges) - np.diff(edges.clip(self._held.x, self._held.right))
            rest = beyond if measure.counts else (beyond > 0) * self.background
            measure.combine(result, rest.astype(measure.kind), out=result)
        return result

    def cells(self) -> Cells:
        self.work += 20 + self._held.width * self._held.height // 2000
        return Cells.from_array(self._states, *self._held.corner)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._states != self.background if self.background else self._states))

    @property
    def bounds(self) -> Rect | None:
        box = extent(self._states != self.background)
        return box and box.moved(self._held.x, self._held.y)


class Wrapper(Universe):
    """It leaves the cells to an `engine`, which it may exchange for another on the way."""

    def __init__(self, engine: Universe) -> None:
        super().__init__(engine.rule, engine.generation)
        self.engine = engine

    def copy(self) -> Self:
        twin = super().copy()
        twin.engine = self.engine.copy()
        return twin

    def measured(self, rect: Rect, measure: Measure) -> Array:
        return self.engine.measured(rect, measure)

    def numbers(self, rect: Rect) -> Array:
        return self.engine.numbers(rect)

    def surroundings(self, rect: Rect) -> Array:
        return self.engine.surroundings(rect)

    def cells(self) -> Cells:
        work_before = self.engine.work
        cells = self.engine.cells()
        self.work += self.engine.work - work_before
        return cells

    @property
    def population(self) -> int:
        return self.engine.population

    @property
    def bounds(self) -> Rect | None:
        return self.engine.bounds
