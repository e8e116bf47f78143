"""All that a board needs of its marks."""

from collections.abc import Sequence
from fractions import Fraction

from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.cells import CellMark, CellMarks
from liferender.figure.marks.schedule import Schedule
from liferender.figure.marks.sheet import Overlay, Sheet
from liferender.paint.picture import Item, faded


class BoardMarks:
    """It serves one still, or one pass of an animation."""

    def __init__(self, spec: BoardSpec) -> None:
        marks = [] if spec.is_blank else spec.panel.marks
        painting = [mark for mark in marks if isinstance(mark, CellMark)]
        self.cells = CellMarks(spec, painting) if painting else None
        self._spec, self._overlays = spec, Schedule([mark for mark in marks if isinstance(mark, Overlay)])
        self._sheet: Sheet | None = None
        self._fixed: dict[Overlay, list[Item]] = {}  # for as long as the viewport stays

    def go_to(self, seconds: Fraction, end: Fraction | float) -> bool:
        """Brings the timed marks to that moment, and says whether cells then look different."""
        self._overlays.go_to(seconds, end)
        return bool(self.cells and self.cells.schedule.go_to(seconds, end))

    def items(self, viewport: Viewport, generations: Sequence[int], time: Fraction | int) -> list[Item]:
        """What lies over the cells. The arguments are those of a `Sheet`."""
        sheet = self._sheet = self._sheet or Sheet(self._spec, viewport)
        self._fixed = self._fixed if viewport == sheet.viewport else {}
        items, sheet.drawn, sheet.viewport = list[Item](), [], viewport
        for mark, opacity in self._overlays.due(generations):
            # A space-time diagram shows a mark once it has grown to it.
            if self._spec.is_spacetime and any(rect.y >= len(generations) for rect in mark.extents):
                continue
            if (own := self._fixed.get(mark)) is None:
                own = sheet.items_of(mark, generations, time)
                if mark.is_fixed:
                    self._fixed[mark] = own
            sheet.drawn += own
            items += faded(own, opacity)
        return items
