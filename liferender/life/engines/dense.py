"""Boards held as one array: finite ones, Golly's tubes and bands, and 1-D strips.

Before each step the array gets a border, copied from the cells that each edge is joined to, so the
rule never knows of edges. Along an unbounded side the array follows the pattern. It is resized
every so many generations, with enough background around the pattern to last until the next time.

A finite board must come round to an earlier state. A far jump watches for that, and then skips
whole cycles. This is also the one engine that tells a rule where its cells lie, and holds any numbers.
"""

import numpy as np

from liferender import limits
from liferender.feedback import generation_progress
from liferender.geometry import Array, Rect, reframed
from liferender.life.cells import Cells
from liferender.life.engines import Held
from liferender.life.engines.forecast import Forecast
from liferender.life.rules import Rule
from liferender.life.topology import Topology

_SLACK = 32  # generations that fit between two resizings
_FAR = 256
_CALM = 0.02  # the share of cells that change
_SMALL = 2**16  # cells, that are quick to compare in every generation
_TINY = 36  # cells


def _whole_if_possible(numbers: Array) -> Array:
    is_whole = numbers.dtype.kind == "f" and not (numbers % 1).any() and abs(numbers).max() < 2.0**63
    return numbers.astype(np.int64) if is_whole else numbers


class Dense(Held):
    def __init__(self, rule: Rule, cells: Cells, board: Topology, generation: int = 0) -> None:
        super().__init__(rule, generation)
        self._board = board
        # On the whole plane, a wide rule would spend nearly all its time on so much empty ground.
        self._slack = _SLACK if board.rect.width or board.rect.height else max(1, _SLACK // rule.radius)
        self._hold(self._room_for(cells.bounds))
        self._states = _whole_if_possible(cells.numbers(self._held))
        self._resize_at = generation + self._slack
        self._cycle = 0  # once found, a multiple of the period

    def _room_for(self, bounds: Rect | None) -> Rect:
        return self._board.span((bounds or Rect(0, 0, 1, 1)).grown((self._slack + 1) * self.rule.radius))

    def _hold(self, rect: Rect) -> None:
        """Work out which cell of the array each cell of its border copies."""
        limits.check_board(rect.width * rect.height)
        self._held = rect
        radius = self.rule.radius
        border = np.ones(rect.grown(radius).shape(), bool)
        border[radius:-radius, radius:-radius] = False
        ys, xs = np.nonzero(border)
        joined, from_x, from_y = self._board.joined(xs - radius, ys - radius, rect.width, rect.height)
        places = ys * border.shape[1] + xs
        self._border, self._beyond = places[joined], places[~joined]
        self._copied = (from_y * rect.width + from_x)[joined]

    def _padded(self) -> Array:
        radius = self.rule.radius
        padded = np.empty(self._held.grown(radius).shape(), self._states.dtype)
        padded.reshape(-1)[self._beyond] = self.background
        padded[radius:-radius, radius:-radius] = self._states
        padded.reshape(-1)[self._border] = self._states.take(self._copied)
        return padded

    def _step(self) -> None:
        padded = self._padded()
        self._states = self.rule.step_at(padded, self.generation, self._held.corner)
        self.generation += 1
        self.work += (40 + padded.size // 300) * self.rule.effort
        if self._board.is_finite:
            return
        if self.rule.fills_empty_space:
            self.background = self.rule.after_uniform(self.background)
        if self.generation >= self._resize_at:
            old = self._held
            self._hold(self._room_for(self.bounds))
            self._states = reframed(self._states, old, self._held, self.background)
            self._resize_at = self.generation + self._slack

    def advance(self, generations: int) -> None:
        """Step, and skip whole cycles once the board repeats (Brent's method), so far jumps end."""
        if generations < _SLACK:  # too few to find a cycle in
            for _ in range(generations):
                self._step()
            return
        end, is_far = self.generation + generations, generations > _FAR
        if is_far and self._cycle:
            self._skip_cycles(self._cycle, end)
        is_small = self._board.is_finite and self._states.size <= _SMALL
        between_looks = self.rule.phases if is_far and is_small else _SLACK
        marked, patience = self.copy(), _SLACK
        pace, activity, earlier = Forecast(self.generation, self.work, end), 0, marked
        with generation_progress("simulating", end - self.generation) as report:
            while self.generation < end:
                self._step()
                report(1)
                elapsed = self.generation - marked.generation
                if elapsed % between_looks == 0 and self._repeats(marked):
                    self._cycle = self._cycle or elapsed
                    self._skip_cycles(elapsed, end)
                elif elapsed >= patience:
                    marked, patience = self.copy(), 2 * patience
                if is_far and self.generation % _SLACK == 0:
                    activity, earlier = activity + self._activity(earlier), self.copy()
                    pace.check(self.generation, self.work, activity)

    def _skip_cycles(self, cycle: int, end: int) -> None:
        skipped = (end - self.generation) // cycle * cycle
        self.generation += skipped
        self._resize_at += skipped

    def _activity(self, earlier: "Dense") -> int:
        """How many cells have changed; none, if so few that a finite board may well come round."""
        changed = int(np.count_nonzero(self._states != earlier.numbers(self._held)))
        is_calm = changed < self._states.size * _CALM or self._states.size <= _TINY
        return 0 if is_calm and self._board.is_finite else changed

    def _repeats(self, earlier: "Dense") -> bool:
        same_frame = (self._held, self.background) == (earlier._held, earlier.background)
        if not (same_frame and self._states.tobytes() == earlier._states.tobytes()):
            return False
        return not self.rule.varies or self.is_at_rest

    @property
    def is_at_rest(self) -> bool:
        return self.rule.is_at_rest(self._padded(), self.generation, self._held.corner)

    def surroundings(self, rect: Rect) -> Array:
        radius = self.rule.radius
        wide = self.copy()
        if not self._board.is_finite:
            wide._hold(self._board.span(rect.grown(radius)))
            wide._states = self.numbers(wide._held)
        return reframed(wide._padded(), wide._held.grown(radius), rect.grown(radius))

    def cells(self) -> Cells:
        self.work += 30 + self._states.size // 300
        states = self._states.astype(float) if self.rule.holds_numbers else self._states ^ self.background
        return Cells.from_array(states, *self._held.corner)
