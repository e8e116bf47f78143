"""Plays a tape as if it were being simulated."""

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Rect, reframed
from liferender.life.engines import Held
from liferender.life.rules import Ability, Lack, Rule
from liferender.life.rules.neighborhood import LINE, MOORE
from liferender.life.tape import LONGEST, Snapshot, Tape

LEVELS = 256  # of a colour map
_ONLY_BOARDS = Lack("gives only boards", "Leave it out, or give a `pattern` and a `rule` such as B3/S23.")


def levels_of(values: Array, low: float, high: float) -> Array:
    """The range is cut into equal parts. What lies beyond it takes the nearer end, and NaN the lowest."""
    with np.errstate(all="ignore"):
        shares = (values.astype(float) - low) / (high - low or 1)
        return np.asarray(np.nan_to_num(shares * LEVELS).clip(0, LEVELS - 1), np.uint8)


class UnknownRule(Rule):
    """Stands in for the rule of boards that were computed elsewhere. It knows only their states."""

    fills_empty_space = False
    span: tuple[float, float] | None = None  # the numbers at the two ends of a colour map
    has_levels = False  # its states are that map's levels, since the boards have other numbers than states
    has_nan = False  # level 0 stands for NaN, and level 1 for the lowest numbers too

    def __init__(self, name: str, states: int, dimensions: int, seen: int = 255) -> None:
        super().__init__(MOORE if dimensions == 2 else LINE, name)
        self.states, self._seen = states, seen

    @property
    def top_state(self) -> int:
        """The highest so far. A function may still give any other."""
        return self._seen

    def step(self, padded: Array, generation: int) -> Array:
        raise InputError(f"this needs a rule, but {self.name} {_ONLY_BOARDS.reason}", _ONLY_BOARDS.fix)

    def lack(self, ability: Ability) -> Lack:
        return _ONLY_BOARDS


def check_are_states(board: Array, generation: int) -> None:
    if board.dtype == np.uint8:
        return
    rows = np.atleast_2d(board)
    y, x = np.unravel_index(np.isin(rows, np.arange(256)).argmin(), rows.shape)
    raise InputError(
        f"generation {generation} has {rows[y, x]:.10g} at ({x}, {y}), "
        "but states are whole numbers from 0 to 255",
        "For other numbers, give the style a `colormap`, such as viridis.",
    )


def check_reaches(tape: Tape, generation: int) -> None:
    if generation > LONGEST and not tape.generations:
        raise InputError(
            f"generation {generation:,} is past the limit of {LONGEST:,} for boards from elsewhere",
            "Use an earlier `start`, or fewer `generations`.",
        )
    tape.fill_to(generation)
    if generation > tape.last_generation:
        raise InputError(
            f"the recording has no generation {generation:,}: it ends at {tape.last_generation:,}",
            "`generations` counts steps from `start`. Lower either, or leave both out to show every board.",
        )


class Replay(Held):
    rule: UnknownRule

    def __init__(self, rule: UnknownRule, tape: Tape) -> None:
        super().__init__(rule)
        self._tape = tape
        self._show(tape[0])

    def _show(self, board: Snapshot) -> None:
        self._board, self._held, self._states = board, board.rect, board.rows
        if not (self.rule.has_levels and self.rule.span):
            check_are_states(board.states, self.generation)
            return
        levels = levels_of(board.rows, *self.rule.span)
        self._states = np.maximum(levels, 1) * ~np.isnan(board.rows) if self.rule.has_nan else levels

    def advance(self, generations: int) -> None:
        if not generations:
            return
        self.generation += generations
        # `fate` colours look one generation ahead. At the end of a recording they see no change.
        check_reaches(self._tape, self.generation - 1)
        self._show(self._tape.at(self.generation))
        self.work += 30 + self._states.size // 1000

    def numbers(self, rect: Rect) -> Array:
        return reframed(self._board.rows, self._held, rect)
