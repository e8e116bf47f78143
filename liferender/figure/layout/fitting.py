"""Chooses the scale, and fits a grid to the size that was asked for."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil, inf
from typing import NamedTuple

from liferender import limits
from liferender.errors import InputError
from liferender.figure.block import Arrangement, Room
from liferender.figure.board.block import BoardBlock, boards_in
from liferender.figure.layout.grid import Grid
from liferender.figure.medium import ExactMedium, Medium, Scale
from liferender.scene.scalars import Length

_LARGEST_CELL = 32
_USUAL_SIDE = 800
_CELLS_AT_FULL_SIZE = 2000
_LABELLED_CELL = 20
_SMALLEST_IN_A_FIGURE = 6


def lay_out(
    grid: Grid, medium: Medium, width: Length | None, height: Length | None, font_size: float | None = None
) -> Arrangement:
    """Exactly `width` and `height`, where they are given. Without `font_size`, text suits the figure."""
    sides = [medium.length(side) if side else inf for side in (width, height)]
    limits.check_pixels(*(1 if side == inf else side for side in sides))
    canvas = _Canvas(grid, medium, sides[0], sides[1], font_size)
    board = None if canvas.is_free else grid.lone_board
    if board and board.sets_own_scale:
        return canvas.filled(board, Scale(1))
    scale = canvas.scale()
    if canvas.height < inf and grid.arrange(canvas.room(scale)).height > canvas.height and not board:
        canvas = canvas._replace(grid=replace(grid, is_cramped=True))
        scale = canvas.scale()
    arrangement = canvas.centred(scale)
    return canvas.filled(board, scale) if board else arrangement


def largest_scale(fits: Callable[[Scale], bool], medium: Medium, grid: Grid, largest: float) -> Scale:
    """The largest that fits, up to that many pixels a cell."""
    steps = ExactMedium.steps if all(board.sets_own_scale for board in grid.boards) else medium.steps
    longest = max(max(board.size) for board in grid.boards)

    def scaled(units: int, shrink: int = 1) -> Scale:
        return Scale(units / steps if steps > 1 else units, shrink)

    least = steps // 8 or 1  # Vectors could go finer than this, but no printer can.
    if fits(scaled(least)):
        return scaled(_last(lambda units: fits(scaled(units)), least, ceil(largest * steps)))
    if not fits(scaled(least, longest)):
        return Scale(1)  # It is the text that does not fit.
    shrink = _last(lambda shrink: not fits(scaled(least, shrink)), 1, longest) + 1
    return scaled(_last(lambda units: fits(scaled(units, shrink)), least, steps), shrink)


def measures(width: float, height: float, medium: Medium) -> str:
    unit, per_pixel = ("mm", 25.4 / medium.dpi) if medium.is_physical else ("pixels", 1)
    return f"{ceil(width * per_pixel - 1e-6):,} x {ceil(height * per_pixel - 1e-6):,} {unit}"


class _Canvas(NamedTuple):
    grid: Grid
    medium: Medium
    width: float
    height: float
    font_size: float | None

    @property
    def is_free(self) -> bool:
        return self.width == self.height == inf

    def room(self, scale: Scale) -> Room:
        """Text suits the canvas, or else the first row."""
        room = Room(self.medium, scale, self.font_size or 9 * self.medium.dpi / 72, self.width, self.height)
        if self.font_size or self.medium.is_physical:
            return room
        span = min(self.width, 2 * self.height)
        if span < inf:
            return room._replace(usual_font_size=round(max(12 if span < 400 else 16, span / 50)))
        first_row = self.grid.entries[: len(self.grid.spacing(room).rows[0])]
        cells = sum(entry.body.cells(room)[0] for entry in first_row)
        return room._replace(usual_font_size=round(max(16, cells * scale.cell / scale.shrink / 50)))

    def scale(self) -> Scale:
        if self.grid.cell_size:
            return self.medium.scale(self.grid.cell_size)
        if not self.grid.boards:
            return Scale(1)
        if self.is_free:
            return self._usual_scale()
        largest = max(side for side in (self.width, self.height) if side < inf)
        return largest_scale(
            lambda scale: self._holds(self.grid.arrange(self.room(scale))), self.medium, self.grid, largest
        )

    def _usual_scale(self) -> Scale:
        cells, boards = max(self.grid.cells(self.room(Scale(1)))), self.grid.boards
        if cells > _CELLS_AT_FULL_SIZE:
            return Scale(1, 2 ** ((cells - 1) // _CELLS_AT_FULL_SIZE).bit_length())
        cell = max(1, min(_LARGEST_CELL, round(_USUAL_SIDE / cells)))
        has_labels = any(board.spec.panel.all_labels for board in boards)
        wanted = _LABELLED_CELL if has_labels else _SMALLEST_IN_A_FIGURE if len(boards) > 1 else 1
        return Scale(max(cell, wanted) if wanted * cells <= _CELLS_AT_FULL_SIZE else cell)

    def _holds(self, arrangement: Arrangement) -> bool:
        may_lose_line = self.grid.is_bare and self.medium.closing_line_is_optional
        spare = 1e-9 + (boards_in(arrangement.parts)[0].viewport.line if may_lose_line else 0)
        return arrangement.width - spare <= self.width and arrangement.height - spare <= self.height

    def centred(self, scale: Scale) -> Arrangement:
        grid, room = self.grid, self.room(scale)
        if self.height < inf and len(grid.entries) == 1 and grid.entries[0].body.stretches:
            around = replace(grid, row_height=self.height).arrange(room).height - self.height
            grid = replace(grid, row_height=self.height - around)
        natural = grid.arrange(room)
        if not self._holds(natural):
            raise self._too_small(natural)
        width = natural.width if self.width == inf else self.width
        height = natural.height if self.height == inf else self.height
        if not self.grid.is_outermost:  # There the line would not be cut off.
            width, height = max(width, natural.width), max(height, natural.height)
        limits.check_pixels(width, height)
        dx, dy = (
            max(0, self.medium.down(spare / 2)) for spare in (width - natural.width, height - natural.height)
        )
        return Arrangement(width, height, natural.parts_at(dx, dy))

    def _too_small(self, natural: Arrangement) -> InputError:
        fix = "Make it larger, or use a smaller `font_size` or fewer `columns`."
        if self.grid.cell_size:
            fix = "The style sets `cell_size`; add the layer {cell_size: null} to have the cells fitted."
        what = "figure" if self.grid.is_outermost else "panel"
        needed = measures(natural.width, natural.height, self.medium)
        return InputError(f"the {what} needs {needed}, more than `width` and `height` allow", fix)

    def filled(self, board: BoardBlock, scale: Scale) -> Arrangement:
        """A lone board takes the room that the text around it leaves."""
        room = self.room(scale)
        around = self.grid.arrange(room).height - board.arrange(room).height
        left = room._replace(width=self.width - 2 * self.grid.padding(room), height=self.height - around)
        entry = self.grid.entries[0]._replace(body=board.filling(left, self.grid.is_bare))
        return self._replace(grid=replace(self.grid, entries=[entry])).centred(scale)


def _last(holds: Callable[[int], bool], low: int, high: int) -> int:
    """The highest number for which something holds, given that it does for `low`."""
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return low
