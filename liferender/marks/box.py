"""`{box: RECTANGLE}`: a frame."""

from dataclasses import dataclass
from fractions import Fraction

from liferender.figure.marks.sheet import Sheet
from liferender.figure.marks.strokes import STROKE_KEYS, cut
from liferender.geometry import Position
from liferender.lattice import SQUARE
from liferender.marks.cells import backing
from liferender.marks.outline import Outlined
from liferender.paint.picture import Box, Item
from liferender.scene.keys import read_rect
from liferender.scene.mark_entry import Entry
from liferender.scene.marks import Mark, Sketch
from liferender.scene.selectors import AREA, Inside
from liferender.scene.syntax.forms import Key

KEYS = {"box": Key(AREA, "Draws a frame around a rectangle."), **STROKE_KEYS}
_HALF = Fraction(1, 2)


def read(entry: Entry) -> list[Mark]:
    cells = Inside(read_rect(entry.fields["box"], entry.rule.dimensions == 2))
    frame = Frame(cells=cells, **entry.common)
    return [*backing(cells, entry.common), frame]


@dataclass(frozen=True, eq=False, kw_only=True)
class Frame(Outlined):
    """Unlike an outline it has sharp corners, and lies on whole pixels."""

    cells: Inside

    def items(self, sheet: Sheet) -> list[Item]:
        viewport, stroke, rect, area = (
            sheet.viewport,
            self.thickness(sheet),
            self.cells.bounds,
            sheet.viewport.area,
        )
        if viewport.lattice is not SQUARE:
            return super().items(sheet)
        lows, highs = (area.x, area.y), (area.right, area.bottom)

        def edge(position: Position, axis: int) -> float:
            # A side that lies on the board's border is drawn just inside it, so that it stays whole.
            near = position[axis] - stroke / 2
            is_on_board = lows[axis] - 1 <= position[axis] <= highs[axis] + 1
            inside = min(max(near, lows[axis]), highs[axis] - stroke)
            return viewport.medium.snap(inside if is_on_board else near + 1e-6)

        ends = (viewport.centre(x - _HALF, y - _HALF) for x, y in (rect.corner, (rect.right, rect.bottom)))
        left, top, right, bottom = (edge(corner, axis) for corner in ends for axis in (0, 1))
        if self.is_dashed:
            return self.lines(
                sheet, cut(_round(*(each + stroke / 2 for each in (left, top, right, bottom))), area)
            )
        sides = [(left, y, right + stroke, y + stroke) for y in (top, bottom)]
        sides += [(x, top, x + stroke, bottom + stroke) for x in (left, right)]
        shown = [
            (max(a, lows[0]), max(b, lows[1]), min(c, highs[0]), min(d, highs[1])) for a, b, c, d in sides
        ]
        return [Box(a, b, c - a, d - b, self.ink(sheet)) for a, b, c, d in shown if c > a and d > b]

    def in_playground(self) -> list[Sketch]:
        rect = self.cells.bounds
        return [self.sketch(_round(rect.x, rect.y, rect.right, rect.bottom))]


def _round(left: float, top: float, right: float, bottom: float) -> list[Position]:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
