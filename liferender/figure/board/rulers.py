"""Coordinates along the top and the left of a board, to place marks by."""

from liferender.color import Color
from liferender.figure.board.viewport import Viewport
from liferender.figure.ticks import round_step
from liferender.geometry import Rect
from liferender.paint.picture import Box, Item, Text
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style

_SIZE = 0.75  # of the board's text; the next measures are in ems of that
_ANY_SMALL = -99  # always has room, so that a view can grow to fill a canvas
_TICK, _GAP, _HEIGHT = 0.3, 0.3, 1.0


def room_for_rulers(style: Style, cells: Rect, font_size: float) -> tuple[float, float]:
    """The pixels that they take on the left and above. `cells` holds all that the board ever shows."""
    size = _SIZE * font_size
    widest = _widest(style, cells.y, cells.bottom - 1, _ANY_SMALL)
    return (widest + _TICK + 2 * _GAP) * size, (_HEIGHT + _TICK + _GAP) * size


def ruler_items(viewport: Viewport, style: Style, palette: Palette, page: Color) -> list[Item]:
    area, cells, face, size = viewport.area, viewport.cells, style.typeface, _SIZE * viewport.font_size
    snap, ink = viewport.medium.snap, _ink(palette, page)
    tick, thickness = snap(_TICK * size), viewport.medium.up(max(size / 16, min(1, size / 8)))
    spacing = max(_widest(style, cells.x, cells.right - 1) + 0.8, 1.6) * size
    step = int(round_step(spacing / viewport.cell_size))
    items: list[Item] = []
    # Hexagons shift from row to row, so the numbers go by the first row that shows well.
    shown = (y for y in (cells.y, cells.y + 1) if viewport.centre(cells.x, y)[1] >= area.y)
    top_row = next(shown, cells.y + 2)
    for column in range(cells.x + -cells.x % step, cells.right, step):
        x, width = viewport.centre(column, top_row)[0], face.width(str(column)) * size
        if area.x <= x <= area.x + area.width - max(width / 2, 1e-6):
            items.append(Box(snap(x - thickness / 2), area.y - tick, thickness, tick, ink))
            middle = area.y - tick - (_GAP + face.cap_height / 2) * size
            items.append(Text.centred(x, middle, str(column), face, size, ink))
    for row in range(cells.y + -cells.y % step, cells.bottom, step):
        y, width = viewport.centre(cells.x, row)[1], face.width(str(row)) * size
        if area.y <= y <= area.y + area.height - face.cap_height * size / 2:
            items.append(Box(area.x - tick, snap(y - thickness / 2), tick, thickness, ink))
            items.append(Text.centred(area.x - tick - _GAP * size - width / 2, y, str(row), face, size, ink))
    return items


def _ink(palette: Palette, page: Color) -> Color:
    """They lie on the page, which may not have the board's colour."""
    ground = palette.backdrop if page == palette.dead else page.over(palette.backdrop)
    is_legible = page == palette.dead or palette.ink.contrast(ground) >= 4.5
    return (palette.ink if is_legible else ground.legible_text()).mixed(ground, 0.25)


def _widest(style: Style, *coordinates: int) -> float:
    return max(style.typeface.steady_width(str(each)) for each in coordinates)
