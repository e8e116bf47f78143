"""Plays a tape as if it were being simulated."""

from collections.abc import Sequence

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Rect, extent, reframed
from liferender.life.cells import Cells, count_type
from liferender.life.engines.base import Universe
from liferender.life.rules.base import Colors, Rule
from liferender.life.rules.neighborhood import LINE, MOORE
from liferender.life.tape import LONGEST, Tape


class UnknownRule(Rule):
    """Stands in for the rule of boards that were computed elsewhere. It knows only their states."""

    is_known = False
    fills_empty_space = False
    saved_generations: Sequence[int] | None = None  # if there are gaps between them

    def __init__(self, name: str, states: int, dimensions: int, colors: Colors) -> None:
        super().__init__(MOORE if dimensions == 2 else LINE, name)
        self.states, self.colors = states, colors

    def step(self, padded: Array, generation: int) -> Array:
        raise self._missing("this")

    def check_known(self, subject: str) -> None:
        raise self._missing(subject)

    def _missing(self, subject: str) -> InputError:
        return InputError(
            f"{subject} needs a rule, and {self.name} gives only boards",
            "Leave it out, or give a `pattern` and a `rule` such as B3/S23.",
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
            "Use an earlier `start`, or leave `generations` out to show all that there are.",
        )


class Replay(Universe):
    def __init__(self, rule: Rule, tape: Tape) -> None:
        super().__init__(rule)
        self._tape, self._now = tape, tape[0]

    def advance(self, generations: int) -> None:
        if not generations:
            return
        self.generation += generations
        # `fate` colours look one generation ahead. At the end of a recording they see no change.
        check_reaches(self._tape, self.generation - 1)
        self._now = self._tape.at(self.generation)
        self.work += 30 + self._now.states.size // 1000

    def window(self, rect: Rect, shrink: int = 1) -> Array:
        if shrink > 1:
            return self.cells().window(rect, shrink)
        return reframed(self._now.rows, self._now.rect, rect)

    def density(self, rect: Rect, shrink: int) -> Array:
        counts = np.zeros(rect.shape(shrink), count_type(shrink))
        self.cells().tally(counts, rect, shrink)
        return counts

    def cells(self) -> Cells:
        return Cells.from_array(self._now.rows, self._now.rect.x, self._now.rect.y)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._now.states))

    @property
    def bounds(self) -> Rect | None:
        box = extent(self._now.rows != 0)
        return box and box.moved(self._now.rect.x, self._now.rect.y)
