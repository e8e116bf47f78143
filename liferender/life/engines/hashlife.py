"""Bill Gosper's HashLife, for any rule of range 1.

The plane is a quadtree in which equal squares are stored once. Nothing travels faster than a cell a
generation, so a square alone decides its own middle half for a while, and that future is worked out
once for each distinct square (`futures.py`). A pattern that repeats itself in space or time has few
distinct squares, and then a jump of any length is quick. Before a jump the tree gets so wide an
empty border that the pattern cannot leave the middle half.

Memory is bounded: when the tables fill, all but the present pattern is dropped and the jump is
retried in shorter parts.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.feedback import generation_progress
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells, Measure
from liferender.life.engines import Universe
from liferender.life.engines.forecast import Forecast
from liferender.life.engines.futures import Full, Futures
from liferender.life.quadtree import Tree
from liferender.life.rules import Rule
from liferender.life.tree_windows import measured

CAPACITY = 1_000_000  # remembered futures; with their nodes, each takes 100 to 500 bytes
_SERIES_CAPACITY = 1_400_000
_FIRST_PART = 64


class HashLife(Universe):
    def __init__(self, rule: Rule, tree: Tree, generation: int = 0) -> None:
        super().__init__(rule, generation)
        self._start_afresh(tree)
        self._longest_jump = limits.COORDINATE

    def _start_afresh(self, tree: Tree) -> None:
        self._futures = Futures(self.rule)
        self._tree = tree.replanted(self._futures.forest)

    def advance(self, generations: int) -> None:
        end = self.generation + generations
        pace, wasted = Forecast(self.generation, self.work, end), 0
        with generation_progress("simulating", generations) as report:
            while self.generation < end:
                jump = min(end - self.generation, self._longest_jump)
                known, work = self._futures.size, self.work
                if self.try_jump(jump, CAPACITY):
                    report(jump)
                    pace.check(self.generation, self.work - wasted)
                    if jump == self._longest_jump and self._futures.size - known < CAPACITY // 4:
                        self._longest_jump *= 2
                    continue
                if not known:
                    self._shorten(jump)
                wasted += self.work - work  # A failed try tells nothing of the pace.
                self._start_afresh(self._tree)

    def _shorten(self, jump: int) -> None:
        if jump == 1:
            raise InputError(
                "the pattern is past the limit of what HashLife can hold: it is huge and has no repeats",
                "Use an earlier `start`, or a finite `board`.",
            )
        # Work up from a short jump: each failure on the way down would cost a whole table.
        is_first = self._longest_jump >= limits.COORDINATE
        self._longest_jump = 2 ** max(0, min(jump, _FIRST_PART if is_first else jump).bit_length() - 3)

    def _series(self, generations: Sequence[int]) -> Iterator[Universe]:
        """Every jump starts from the same generation, not from the one before.

        A jump is made of powers of two, the largest first, so all but its last few generations
        retrace the jumps before it. The tree is first aligned with (0, 0), as views are.
        """
        start = latest = self._restarted(self._tree.regridded(0, 0))
        for generation in generations:
            if generation > latest.generation:
                jumped = start.copy()
                jumped.work = latest.work
                if jumped.try_jump(generation - start.generation, _SERIES_CAPACITY):
                    latest = jumped
                else:
                    start = latest = jumped = latest._restarted(latest._tree)  # Lets go of the full tables.
                    start.advance_to(generation)
            yield latest.copy()

    def _restarted(self, tree: Tree) -> "HashLife":
        twin = self.copy()
        twin._start_afresh(tree)
        return twin

    def try_jump(self, generations: int, capacity: int) -> bool:
        """Advance, unless that needs more than `capacity` remembered futures."""
        tree, futures = self._tree.expanded().expanded(), self._futures
        while 2 ** (tree.level - 3) < generations:
            tree = tree.expanded()
        futures.capacity, futures.work = capacity, 0
        phase = self.generation % self.rule.phases
        try:
            [root] = futures.of(tree.level, np.array([tree.root], np.int32), phase, generations)
        except Full:
            return False
        finally:
            self.work += 1000 + futures.work
        self._tree = tree.with_middle(int(root)).trimmed()
        self.generation += generations
        if max(abs(tree.x), abs(tree.y)) + 2**tree.level > limits.COORDINATE:
            limits.check_bounds(self.bounds)
        return True

    def measured(self, rect: Rect, measure: Measure) -> Array:
        return measured(self._tree, rect, measure)

    def cells(self) -> Cells:
        self.work += 1000 + self.population // 10
        return self._tree.cells()

    @property
    def population(self) -> int:
        return self._tree.population

    @property
    def bounds(self) -> Rect | None:
        return self._tree.bounds
