"""A run's cells, one generation after another."""

from collections.abc import Callable

from liferender.life.cells import Cells
from liferender.life.engines import Universe

CellsAt = Callable[[int], Cells]
_NEAR = 64  # generations that it steps itself; for more, someone else may have made the jump already


class Playhead:
    """Quick while generations rise. `universe_at` gives it a universe of its own to go on from."""

    def __init__(self, universe_at: Callable[[int], Universe]) -> None:
        self._universe_at = universe_at
        self._universe: Universe | None = None

    def universe(self, generation: int) -> Universe:
        """To read, and not to keep."""
        if self._universe is None or not 0 <= generation - self._universe.generation <= _NEAR:
            self._universe = self._universe_at(generation)
        return self._universe.advance_to(generation)

    def cells(self, generation: int) -> Cells:
        return self.universe(generation).cells()


def playhead_from(start: Universe) -> CellsAt:
    return Playhead(lambda generation: start.copy().advance_to(generation)).cells
