"""`{box: RECTANGLE}`: a frame."""

from dataclasses import dataclass
from fractions import Fraction

from liferender.geometry import Area, Position
from liferender.lattice import SQUARE
from liferender.marks import STROKE_KEYS, Box, Entry, Item, Key, Mark, Sheet, Sketch, cut
from liferender.marks.cells import backing
from liferender.marks.outline import Outlined
from liferender.scene.selectors import AREA, Inside

KEYS = {"box": Key(AREA, "Draws a frame around a rectangle."), **STROKE_KEYS}
_HALF = Fraction(1, 2)


def read(entry: Entry) -> list[Mark]:
    cells = entry.selector("box")
    assert isinstance(cells, Inside)
    return [*backing(cells, entry.common), Frame(cells=cells, **entry.common)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Frame(Outlined):
    """Unlike an outline it has sharp corners, and lies on whole pixels."""

    cells: Inside

    def items(self, sheet: Sheet) -> list[Item]:
        viewport, area, rect = sheet.viewport, sheet.viewport.area, self.cells.bounds
        if viewport.lattice is not SQUARE:
            return super().items(sheet)
        stroke, lows, highs = self.thickness(sheet), (area.x, area.y), (area.right, area.bottom)

        def edge(position: Position, axis: int) -> float:
            # A side that lies on the board's border is drawn just inside it, so that it stays whole.
            near = position[axis] - stroke / 2
            is_on_board = lows[axis] - 1 <= position[axis] <= highs[axis] + 1
            inside = min(max(near, lows[axis]), highs[axis] - stroke)
            return viewport.medium.snap(inside if is_on_board else near + 1e-6)

        ends = (viewport.centre(x - _HALF, y - _HALF) for x, y in (rect.corner, (rect.right, rect.bottom)))
        left, top, right, bottom = (edge(corner, axis) for corner in ends for axis in (0, 1))
        frame = Area(left, top, right - left + stroke, bottom - top + stroke)
        if self.is_dashed:
            return self.lines(sheet, cut(frame.grown(-stroke / 2, -stroke / 2).loop, area))
        return [Box(*shown, self.ink(sheet)) for side in frame.sides(stroke) if (shown := side.overlap(area))]

    def in_playground(self) -> list[Sketch]:
        return [self.sketch(Area(*self.cells.bounds).loop)]
