"""A small pattern, held whole in one rectangle that follows it.

A call to numpy costs about a microsecond however little it does, so on a small pattern the number
of calls is all that counts. A two-state pattern is therefore one Python integer, and a generation
is a few dozen operations on it. A pattern with more states is one array, and while only a few of
its cells change, only the cells next to those are looked at.

Both keep an empty border around the live cells, and move to a new rectangle before a cell could
feel the edge. So they are right at any size; past a certain size they are only slower than tiles,
and say so with `is_outgrown`. They serve rules of range 1 under which empty space stays empty.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any, Self

import numpy as np

from liferender import limits
from liferender.geometry import Array, Rect, reframed
from liferender.life.cells import Cells
from liferender.life.engines import Held
from liferender.life.engines.bit_rule import bit_rule
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import Neighborhood

_NOWHERE = Rect(0, 0, 1, 1)
_MOST_BITS = 256**2  # the areas, in cells, up to which each way is quicker than tiles
_MOST_BYTES = 150**2
_MOST_CALM_BYTES = 1024**2
_FEW_CHANGES = 16
_MOST_REMEMBERED = 2**16  # neighbourhoods of one rule


def patch_of(rule: Rule, cells: Cells, generation: int) -> "Patch | None":
    """None if the rule needs another engine, or the cells are too far apart."""
    box = cells.bounds or _NOWHERE
    if rule.radius > 1 or rule.fills_empty_space or box.width * box.height > _MOST_BITS:
        return None
    return (BitPatch if rule.states == 2 else BytePatch)(rule, cells, box, generation)


class Patch(Held):
    cost: int  # the work of one generation
    is_outgrown = False

    def _check_coordinates(self) -> None:
        if max(abs(self._held.x), abs(self._held.y)) > limits.COORDINATE // 2:
            limits.check_bounds(self.bounds)


class BitPatch(Patch):
    """The cell in column x and row y of the rectangle is bit y * width + x.

    Before each step the outermost ring of cells is empty. So it does no harm that a shift carries
    the end of one row to the start of the next, and no cell is born outside the rectangle.
    """

    _MARGIN = 6

    def __init__(self, rule: Rule, cells: Cells, box: Rect, generation: int = 0) -> None:
        super().__init__(rule, generation)
        self._logic = bit_rule(rule)
        room = self._room_for(box)
        states = np.zeros(room.shape(), bool)
        states[cells.ys - room.y, cells.xs - room.x] = True
        self._hold(states, room)

    def _room_for(self, box: Rect) -> Rect:
        """Rows are whole bytes."""
        room = box.grown(self._MARGIN)
        spare = -room.width % 8
        return Rect(room.x - spare // 2, room.y, room.width + spare, room.height)

    def _hold(self, states: Array, rect: Rect) -> None:
        self._held, self._bits = rect, int.from_bytes(np.packbits(states, bitorder="little"), "little")
        self._ring = _ring(rect.width, rect.height)
        self.is_outgrown = states.size > _MOST_BITS
        self.cost = 4 + states.size // 2000

    def advance(self, generations: int) -> None:
        step, bits, ring, width = self._logic.step, self._bits, self._ring, self._held.width
        for generation in range(self.generation, self.generation + generations):
            bits = step(bits, width, generation)
            if bits & ring:
                self._bits = bits
                room = self._room_for(self.bounds or _NOWHERE)
                self._hold(self.window(room), room)
                self.work += 30
                bits, ring, width = self._bits, self._ring, room.width
        self._bits = bits
        self.generation += generations
        self.work += generations * self.cost * (self._logic.effort if generations else 0)
        self._check_coordinates()

    @property
    def _states(self) -> Array:  # type: ignore[override]
        _, _, width, height = self._held
        packed = np.frombuffer(self._bits.to_bytes(width * height // 8, "little"), np.uint8)
        return np.unpackbits(packed, bitorder="little").reshape(height, width)

    @property
    def population(self) -> int:
        return self._bits.bit_count()

    @property
    def bounds(self) -> Rect | None:
        if not (bits := self._bits):
            return None
        x, y, width, _ = self._held
        top, bottom = _lowest(bits) // width, (bits.bit_length() - 1) // width + 1
        rows = bottom
        while rows > 1:  # Fold the lower half of the rows onto the upper, until one row has all columns.
            rows -= rows // 2
            bits = bits >> rows * width | bits & (1 << rows * width) - 1
        left = _lowest(bits)
        return Rect(x + left, y + top, bits.bit_length() - left, bottom - top)


def _lowest(bits: int) -> int:
    return (bits ^ bits - 1).bit_length() - 1


@lru_cache(maxsize=64)
def _ring(width: int, height: int) -> int:
    whole, ends = b"\xff" * (width // 8), (1 | 1 << width - 1).to_bytes(width // 8, "little")
    return int.from_bytes(whole + ends * (height - 2) + whole, "little")


class BytePatch(Patch):
    """A byte a cell, with at least two empty cells on every side before each step.

    A cell whose neighbourhood is as it was a generation ago stays as it is. So after a generation
    with few changes, such as those of Langton's ant, only the cells next to them are worked out,
    one by one, from the rule's remembered answers.
    """

    _MARGIN = 10

    def __init__(self, rule: Rule, cells: Cells, box: Rect, generation: int = 0) -> None:
        super().__init__(rule, generation)
        self._held = box.grown(self._MARGIN)
        self._states = cells.window(self._held)
        self._changed: list[int] | None = None  # flat indices; None if they are many, or not known
        self._look_at = generation  # when the border must next be measured
        self._answers = _answers(rule)
        self.cost = 0

    def copy(self) -> Self:
        twin = super().copy()
        twin._states = self._states.copy()
        return twin

    def advance(self, generations: int) -> None:
        end = self.generation + generations
        while self.generation < end:
            if self.generation >= self._look_at:
                self._keep_border()
            if self._changed is None or len(self._changed) > _FEW_CHANGES:
                self._step_all()
            else:
                self._step_near(self._changed)
            self.generation += 1
            self.work += self.cost
        self._check_coordinates()

    def _keep_border(self) -> None:
        """Nothing spreads by more than a cell a generation, so a wide border lasts for a while."""
        box, old = self.bounds or self._held.grown(-self._MARGIN), self._held
        if not old.contains(box.grown(self._MARGIN // 2)):
            self._held = box.grown(self._MARGIN + max(box.size) // 16)
            self._states, self._changed = reframed(self._states, old, self._held), None
        held = self._held
        border = min(box.x - held.x, box.y - held.y, held.right - box.right, held.bottom - box.bottom)
        self._look_at = self.generation + border - 1
        self.work += 20 + self._states.size // 5000

    def _step_all(self) -> None:
        after = np.zeros_like(self._states)
        after[1:-1, 1:-1] = self.rule.step(self._states, self.generation)
        changed = (after != self._states).ravel().nonzero()[0]
        is_calm = len(changed) <= _FEW_CHANGES and self.rule.phases == 1
        self._states, self._changed = after, changed.tolist() if is_calm else None
        self.is_outgrown = after.size > (_MOST_CALM_BYTES if is_calm else _MOST_BYTES)
        self.cost = 40 + after.size // 300

    def _step_near(self, changed: list[int]) -> None:
        cells, width, answers = self._states.ravel().data, self._held.width, self._answers
        offsets, read = _reader(self.rule.neighborhood, width)
        near = {at - offset for at in changed for offset in offsets}
        around = {at: read(cells[at - width - 1 :]) for at in near}
        if unknown := [each for each in around.values() if each not in answers]:
            if len(answers) > _MOST_REMEMBERED:
                answers.clear()
                unknown = list(around.values())
            batch = np.zeros((3, 3, len(unknown)), np.uint8)
            xs, ys = np.transpose(self.rule.neighborhood.offsets(centre=True)) + 1
            batch[ys, xs] = np.reshape(unknown, (len(unknown), -1)).T
            answers.update(zip(unknown, self.rule.step(batch, self.generation).ravel().tolist(), strict=True))
        self._changed = [at for at, each in around.items() if answers[each] != cells[at]]
        for at in self._changed:
            cells[at] = answers[around[at]]
        self.cost = 4 + len(around)


@lru_cache(maxsize=32)
def _reader(neighborhood: Neighborhood, width: int) -> tuple[list[int], Callable[[memoryview], Any]]:
    """The offsets of a cell's neighbourhood in a flat array; and what reads it, from its top left corner."""
    offsets = [dy * width + dx for dx, dy in neighborhood.offsets(centre=True)]
    return offsets, itemgetter(*(offset + width + 1 for offset in offsets))


@lru_cache(maxsize=8)
def _answers(rule: Rule) -> dict[tuple[int, ...], int]:
    """The next state of the middle of each neighbourhood met so far, shared by all patches of a rule."""
    return {}
