"""All that a board needs of its marks."""

from collections.abc import Sequence
from fractions import Fraction

from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.cells import CellMarks
from liferender.figure.marks.overlays import Overlays
from liferender.paint.picture import Item


class BoardMarks:
    """It serves one still, or one pass of an animation."""

    def __init__(self, spec: BoardSpec) -> None:
        self._cells, self._overlays = CellMarks(spec), Overlays(spec, None)
        self.cells = None if self._cells.is_empty else self._cells  # if any mark changes how cells look
        self._timed = [mark for mark in spec.panel.marks if mark.seconds]

    def go_to(self, seconds: Fraction, end: Fraction | float) -> bool:
        """Brings the timed marks to that moment, and says whether cells then look different."""
        before = self._cells.opacities
        self._cells.opacities = now = {mark: mark.opacity(seconds, end) for mark in self._timed}
        return any(self._cells.has(mark) and now[mark] != before.get(mark) for mark in now)

    def items(self, viewport: Viewport, generations: Sequence[int], time: Fraction | int) -> list[Item]:
        return self._overlays.items(viewport, generations, time, self._cells.opacities)
