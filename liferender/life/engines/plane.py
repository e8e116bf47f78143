"""The infinite plane, on whichever engine is quickest for the pattern as it is now.

A small pattern starts as a patch, and moves to tiles when it has outgrown that. When much work is
left, HashLife gets a try that costs a small share of that work, and takes over if it succeeds.
Every engine gives the same cells, and every choice goes by counted work, never by the clock.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from liferender import limits
from liferender.errors import InputError
from liferender.feedback import generation_progress
from liferender.geometry import Rect
from liferender.life.cells import Cells
from liferender.life.engines import Universe, Wrapper
from liferender.life.engines.patches import Patch, patch_of
from liferender.life.rules import Ability, Rule
from liferender.life.topology import Topology

if TYPE_CHECKING:
    from liferender.life.engines.hashlife import HashLife
    from liferender.life.engines.tiles import Tiles
    from liferender.life.quadtree import Tree

_LEG = 256  # generations between two looks at the cost of going on
_PATCH_LEG = 48  # the same for a patch, which can soon outgrow itself. Most periods divide it.
_LEAST_COST = 30  # of a generation, when deciding on HashLife: it is slow to take single steps
_WORTH_A_TRY = 3_000_000  # work left
_WORK_PER_FUTURE = 100  # so that a failed try adds about a tenth to that work
_HASHED_FRAME = 10_000  # the work of a frame on tiles, past which HashLife may be quicker
_CELLS_PER_WORK = 20  # live cells drawn


def create_universe(
    rule: Rule, cells: "Cells | Tree", board: Topology | None = None, generation: int = 0
) -> Universe:
    """The best engine for the job."""
    if rule.dimensions == 1:
        board = board or Topology(Rect(0, 0, 0, 1))
    elif rule.is_placed:
        board = board or Topology(Rect(0, 0, 0, 0))
    if board:
        from liferender.life.engines.dense import Dense

        return Dense(rule, cells.cells(), board, generation)
    can_jump = rule.can(Ability.JUMPS)
    if can_jump and not isinstance(cells, Cells):
        return _as_tree(rule, cells, generation)
    if patch := patch_of(rule, cells := cells.cells(), generation):
        return Plane(patch)
    from liferender.life.engines.tiles import MAX_SPAN, Tiles, is_strung_out

    is_vast = (box := cells.bounds) and max(box.size) > MAX_SPAN
    if can_jump and (is_vast or is_strung_out(cells)):
        return _as_tree(rule, cells, generation)
    if is_vast:
        raise InputError("with a range over 1, a pattern cannot be spread past the limit of 2^34 cells")
    return Plane(Tiles(rule, cells, generation))


def _as_tree(rule: Rule, cells: "Cells | Tree", generation: int) -> "HashLife":
    from liferender.life.engines.hashlife import HashLife
    from liferender.life.quadtree import Tree

    return HashLife(rule, Tree.from_cells(cells) if isinstance(cells, Cells) else cells, generation)


class Plane(Wrapper):
    _failed_with = 0  # the work that was left when HashLife was last tried in vain

    def advance(self, generations: int) -> None:
        end, work_before = self.generation + generations, self.engine.work
        if generations > _LEG:
            self._approach(end)
        while isinstance(self.engine, Patch) and self.engine.generation < end:
            self._advance_patch(self.engine, min(_PATCH_LEG, end - self.engine.generation))
        if self.engine.generation < end:
            self.engine.advance_to(end)
        self.generation = end
        self.work += self.engine.work - work_before

    def _approach(self, end: int) -> None:
        """Go most of the way, on the watch for a short cut and for a run that would never end."""
        from liferender.life.engines.forecast import Forecast
        from liferender.life.engines.lone_ships import may_have_lone_ships, run_with_ships_lifted
        from liferender.life.engines.tiles import Tiles

        pace = Forecast(self.generation, self.engine.work, end)
        with generation_progress("simulating", end - self.generation) as report:
            while isinstance(engine := self.engine, Patch | Tiles) and end - engine.generation > _LEG:
                before = engine.generation
                if isinstance(engine, Tiles) and engine.is_quiet:
                    return
                if hashed := self._hashed(engine, end, (end - before) * max(engine.cost, _LEAST_COST)):
                    self.engine = hashed
                    return
                if isinstance(engine, Tiles) and may_have_lone_ships(engine, end - before):
                    self.engine = run_with_ships_lifted(engine, end - before)
                elif isinstance(engine, Tiles):
                    engine.advance(_LEG)
                else:
                    earlier = engine.copy()
                    self._advance_patch(engine, _PATCH_LEG)
                    if self.engine is engine and earlier.shift_to(engine) == (0, 0):  # It repeats.
                        engine.generation = end - (end - engine.generation) % _PATCH_LEG
                report(self.engine.generation - before)
                pace.check(self.engine.generation, self.engine.work)

    def _advance_patch(self, patch: Patch, generations: int) -> None:
        patch.advance(generations)
        if patch.is_outgrown:
            from liferender.life.engines.tiles import Tiles

            self.engine = Tiles(self.rule, patch.cells(), patch.generation)
            self.engine.work = patch.work

    def _series(self, generations: Sequence[int]) -> Iterator[Universe]:
        from liferender.life.engines.tiles import Tiles

        plane = self.copy()
        for done, generation in enumerate(generations):
            engine = plane.engine
            if isinstance(engine, Patch | Tiles):
                drawing = engine.population // _CELLS_PER_WORK
                if (generation - engine.generation) * engine.cost + drawing > _HASHED_FRAME:
                    work_left = (generations[-1] - engine.generation) * engine.cost
                    work_left += drawing * (len(generations) - done)
                    if plane._hashed(engine, generations[-1], work_left):
                        engine = _as_tree(self.rule, engine.cells(), engine.generation)
            if not isinstance(engine, Patch | Tiles):
                engine = engine.copy()
                engine.work = plane.work
                yield from engine._series(generations[done:])
                return
            yield plane.advance_to(generation).copy()

    def _hashed(self, engine: "Patch | Tiles", end: int, work_left: int) -> Universe | None:
        """The pattern under HashLife, if that gets to `end` much sooner or stepping never would."""
        if (
            not self.rule.can(Ability.JUMPS)
            or work_left < max(_WORTH_A_TRY, 3 * self._failed_with)
            or engine.population > limits.LIVE_CELLS // 10
        ):
            return None
        from liferender.life.engines.hashlife import CAPACITY

        hashed = _as_tree(self.rule, engine.cells(), engine.generation)
        hashed.work = engine.work
        allowance = work_left // _WORK_PER_FUTURE
        if allowance > 10 * CAPACITY or hashed.try_jump(end - engine.generation, min(allowance, CAPACITY)):
            return hashed
        self._failed_with = work_left
        return None
