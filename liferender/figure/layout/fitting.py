"""Chooses the scale, and fits a grid to the size that was asked for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil, inf
from typing import NamedTuple

from liferender import limits
from liferender.errors import InputError
from liferender.figure.block import Arrangement, Block, Room, Sketch
from liferender.figure.board.block import BoardBlock, boards_in
from liferender.figure.layout import largest_for_which
from liferender.figure.layout.grid import Grid
from liferender.figure.medium import FINEST_VECTOR, Medium, Scale
from liferender.geometry import Area
from liferender.paint.picture import Box
from liferender.scene.looks.style import Style
from liferender.scene.syntax.scalars import Length

_LARGEST_CELL = 32
_USUAL_SIDE = 800
_CELLS_AT_FULL_SIZE = 2000
_PIXELS_WITH_LARGER_CELLS = 2_000_000
_WIDEST_AT_A_PIXEL = 1400  # A screen would shrink a larger picture, and turn its cells pale.
_LABELLED_CELL = 20
_SMALLEST_IN_A_FIGURE = 6
_SAFE_MARGIN = 0.05  # of each side, which players cover with controls and screens cut off
_SAFE_LINES = 18  # font sizes to the shorter side of a video, so that text can be read on a phone
_SAFE_THIN_LINES = 480  # grid lines to that side
_PRINTED_TEXT = 9 / 72  # inches; on a screen, text is no smaller
_SMALLER_TEXT = 0.85, 0.7
_FINE_STEPS = 2**20  # sizes to a pixel, for cells that may have any
_STEPS_TO_HALVE, _MOST_HALVINGS = 1024, 32  # of cells, in the search for a reduction that fits


def lay_out(
    grid: Grid,
    medium: Medium,
    width: Length | None,
    height: Length | None,
    font_size: float | None = None,
    alongside: Sequence[Grid] = (),
) -> Arrangement:
    """Exactly `width` and `height`, where they are given. Without `font_size`, text suits the figure.

    In a safe margin, it keeps room for the tallest caption of the grids `alongside`, so that a board stays
    in place from one shot to the next.
    """
    across, down = (medium.length(side) * medium.reduction if side else inf for side in (width, height))
    widest, tallest = largest_size(grid.style, medium) if grid.is_outermost else (inf, inf)
    shrink = min([1, *(most / side for most, side in ((widest, across), (tallest, down)) if side < inf)])
    across, down = (side if side == inf else max(1, medium.snap(side * shrink)) for side in (across, down))
    across = widest if across == inf and grid.fills_rows else across
    limits.check_pixels(*(1 if side == inf else side for side in (across, down)))
    grid.check_texts(Room(medium, Scale(1), font_size or _PRINTED_TEXT * medium.dpi, across))
    canvas = _Canvas(grid, medium._replace(reduction=1), across, down, font_size)
    if grid.is_outermost and grid.style.safe and max(across, down) < inf:
        return canvas.within_safe_margin(alongside)
    if canvas.is_free and min(widest, tallest) < inf:
        return canvas.no_larger_than(widest, tallest)
    arrangement = canvas.laid_out()
    if arrangement.width > widest:  # It was its `height` that made it so wide.
        return canvas._replace(width=widest, height=inf).laid_out()
    if arrangement.height > tallest:
        return canvas._replace(height=tallest).laid_out()
    return arrangement


def largest_size(style: Style, medium: Medium) -> tuple[float, float]:
    def pixels(most: Length | None) -> float:
        return max(1, medium.down(most.pixels(medium.dpi))) if most else inf

    return pixels(style.max_width), pixels(style.max_height)


def reduced_to_fit(fits: Callable[[Medium], bool], medium: Medium) -> Medium:
    """With cells shrunk no more than they must be; or not at all, if it is the text that does not fit."""

    def reduced(step: int) -> Medium:
        return medium._replace(reduction=2 ** (step / _STEPS_TO_HALVE))

    def is_small_enough(step: int) -> bool:
        try:
            return fits(reduced(step))
        except InputError:  # A panel of a stated size has shrunk too far for its text.
            return True

    if fits(medium) or not is_small_enough(least := -_STEPS_TO_HALVE * _MOST_HALVINGS):
        return medium
    return reduced(largest_for_which(is_small_enough, least, 0))


def largest_scale(fits: Callable[[Scale], bool], medium: Medium, grid: Grid, largest: float) -> Scale:
    """The largest that fits, up to that many pixels a cell."""
    steps = _FINE_STEPS if medium.is_exact or all(board.sets_own_scale for board in grid.boards) else 1
    longest = max(max(board.size) for board in grid.boards)

    def scaled(units: int, shrink: int = 1) -> Scale:
        return Scale(units / steps if steps > 1 else units, shrink)

    least = ceil(steps * FINEST_VECTOR)
    if fits(scaled(least)):
        return scaled(largest_for_which(lambda units: fits(scaled(units)), least, ceil(largest * steps)))
    if not fits(scaled(least, longest)):
        return Scale(1)  # It is the text that does not fit.
    shrink = largest_for_which(lambda shrink: not fits(scaled(least, shrink)), 1, longest) + 1
    return scaled(largest_for_which(lambda units: fits(scaled(units, shrink)), least, steps), shrink)


def scaled_to_fit(block: Block, grid: Grid, room: Room) -> Room:
    """At the largest scale of the grid's at which the room holds the block."""

    def fits(scale: Scale) -> bool:
        return room.holds(block.arrange(room._replace(scale=scale)))

    return room._replace(scale=largest_scale(fits, room.medium, grid, max(1, room.height)))


def measures(width: float, height: float, medium: Medium) -> str:
    unit, per_pixel = ("mm", 25.4 / medium.dpi) if medium.is_physical else ("pixels", 1)
    return f"{ceil(width * per_pixel - 1e-6):,} x {ceil(height * per_pixel - 1e-6):,} {unit}"


def _with_grid_closed(whole: Arrangement) -> Arrangement:
    """Where cells of a stated size fill a stated side, the last cell holds the grid's last line."""
    (board,) = boards_in(whole.parts)
    shown = board.area.overlap(Area(0, 0, whole.width, whole.height)) or board.area
    lines = [Box(*side, board.spec.panel.palette.grid) for side in shown.sides(board.viewport.line)]
    return whole._replace(parts=[board, Sketch.loose(lines, board.is_gray)])


class _Canvas(NamedTuple):
    grid: Grid
    medium: Medium
    width: float
    height: float
    font_size: float | None
    max_width: float = inf  # these are for one whose sides are free
    max_height: float = inf

    @property
    def is_free(self) -> bool:
        return self.width == self.height == inf

    def laid_out(self) -> Arrangement:
        canvas, board = self, None if self.is_free else self.grid.lone_board
        if board and board.sets_own_scale:
            return canvas.filled(board, Scale(1))
        scale = canvas.scale()
        if self.height < inf and not board and self.grid.arrange(self.room(scale)).height > self.height:
            canvas = self._with_smaller_text()
            scale = canvas.scale()
        if self.grid.may_be_reduced:
            canvas = canvas._reduced(scale)
            scale = canvas.medium.reduced(scale)
        arrangement = canvas.centred(scale)
        return canvas.filled(board, scale) if board else arrangement

    def _with_smaller_text(self) -> "_Canvas":
        """Text that has no stated size gives way to a height, as far as it stays legible."""
        usual = self.room(Scale(1)).usual_font_size
        smaller = (self._replace(font_size=share * usual) for share in _SMALLER_TEXT)
        return next((each for each in smaller if each._fits(each.scale())), self)

    def within_safe_margin(self, alongside: Sequence[Grid]) -> Arrangement:
        """A bare board still runs off the edges. It is its subject that keeps within the margin."""
        dx, dy = (self.medium.up(side * _SAFE_MARGIN) for side in (self.width, self.height))
        side = min(self.width, self.height)
        font_size = max(self.medium.smallest_label, self.medium.snap(side / _SAFE_LINES))
        medium = self.medium._replace(thin_line=max(1, round(side / _SAFE_THIN_LINES)))
        whole = self._replace(grid=replace(self.grid, has_padding=False), medium=medium, font_size=font_size)
        inner = whole._replace(width=self.width - 2 * dx, height=self.height - 2 * dy)
        board = self.grid.lone_board
        if own := inner._below_board(self.grid):
            tallest = max([own, *map(inner._below_board, alongside)])
            inner = inner._replace(height=inner.height - (tallest - own))
        if board and self.grid.is_bare and board.spec.may_run_off_edges:
            scale = Scale(1) if board.sets_own_scale else inner.scale()
            return whole.filled(replace(board, margin=_SAFE_MARGIN), scale)
        return Arrangement(self.width, self.height, inner.laid_out().parts_at(dx, dy))

    def _below_board(self, grid: Grid) -> float:
        """The height of all that stands under a lone board."""
        if not grid.lone_board:
            return 0
        whole = replace(grid, has_padding=False).arrange(self.room(Scale(1)))
        return whole.height - boards_in(whole.parts)[0].area.bottom

    def no_larger_than(self, widest: float, tallest: float) -> Arrangement:
        scale = self.scale()
        room = self.room(scale)
        natural = self.grid.arrange(room)
        if natural.width <= widest + 1e-9 and natural.height <= tallest + 1e-9:
            return self.centred(scale)
        # Text that was sized to suit a much wider picture suits this one instead.
        font_size, span = room.usual_font_size, min(widest, natural.width * tallest / natural.height)
        font_size = font_size if self.medium.is_physical else min(font_size, round(max(16, span / 50)))
        canvas = self._replace(font_size=font_size, max_width=widest, max_height=tallest)._reduced(scale)
        return canvas.centred(canvas.medium.reduced(scale))

    def _reduced(self, scale: Scale) -> "_Canvas":
        def fits(medium: Medium) -> bool:
            return self._replace(medium=medium)._fits(medium.reduced(scale))

        return self._replace(medium=reduced_to_fit(fits, self.medium))

    def room(self, scale: Scale) -> Room:
        """Text suits the canvas, or else the first row."""
        width = min(self.width, self.max_width)
        room = Room(self.medium, scale, self.font_size or _PRINTED_TEXT * self.medium.dpi, width, self.height)
        if self.font_size or self.medium.is_physical:
            return room
        span = min(self.width, 2 * self.height)
        if span < inf:
            return room._replace(usual_font_size=round(max(12 if span < 400 else 16, span / 50)))
        first_row = self.grid.entries[: 1 if self.grid.lone_board else len(self.grid.spacing(room).rows[0])]
        cells = sum(entry.body.cells(room)[0] for entry in first_row)
        return room._replace(usual_font_size=round(max(16, cells * scale.cell / scale.shrink / 50)))

    def scale(self) -> Scale:
        if self.grid.cell_size:
            return self.medium.scale(self.grid.cell_size)
        if not self.grid.boards:
            return Scale(1)
        if self.is_free or self.grid.fills_rows:
            return self._usual_scale()
        largest = max(side for side in (self.width, self.height) if side < inf)
        return largest_scale(self._fits, self.medium, self.grid, largest)

    def _usual_scale(self) -> Scale:
        (shorter, cells), boards = sorted(self.grid.cells(self.room(Scale(1)))), self.grid.boards
        widest = _WIDEST_AT_A_PIXEL if 4 * shorter > cells else _CELLS_AT_FULL_SIZE
        if cells > widest:
            usual = Scale(1, 2 ** ((cells - 1) // widest).bit_length())
        else:
            has_labels = any(board.spec.panel.all_labels for board in boards)
            wanted = _LABELLED_CELL if has_labels else _SMALLEST_IN_A_FIGURE if len(boards) > 1 else 1
            wanted = max([wanted, *(mark.least_cell for board in boards for mark in board.spec.panel.marks)])
            # A plot beside the boards is as tall as they are, and takes more than half of the width.
            has_plot = self.grid.columns != 1 and any(entry.body.is_greedy for entry in self.grid.entries)
            cell = min(_LARGEST_CELL, round(_USUAL_SIDE / (2 if has_plot else 1) / cells))
            cell = max(cell, wanted if wanted * cells <= _CELLS_AT_FULL_SIZE else 1)
            # One pixel to a cell is hard to see, so a picture that stays small with two gets them.
            usual = Scale(max(cell, 2) if 4 * cells * shorter <= _PIXELS_WITH_LARGER_CELLS else cell)
        return self.medium._replace(reduction=self.medium.thrift).reduced(usual)

    def _fits(self, scale: Scale) -> bool:
        return self._holds(self.grid.arrange(self.room(scale)))

    def _holds(self, arrangement: Arrangement) -> bool:
        """A bare board may lose its grid's last line. In print, only if cells of a set size must."""
        grid, spare = self.grid, 0.0
        is_on_pixels = grid.is_bare and not (self.is_free or self.medium.is_exact)
        if is_on_pixels and (not self.medium.is_physical or (grid.cell_size and not grid.may_be_reduced)):
            spare = boards_in(arrangement.parts)[0].closing_line
        sides = min(self.width, self.max_width), min(self.height, self.max_height)
        return Room(self.medium, Scale(1), 0, *sides).holds(arrangement, spare)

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
        spares = max(0, width - natural.width), max(0, height - natural.height)
        whole = Arrangement(width, height, natural.parts_at(*(self.medium.down(each / 2) for each in spares)))
        is_cut = max(natural.width - width, natural.height - height) >= 1
        return _with_grid_closed(whole) if is_cut and self.medium.is_physical else whole

    def _too_small(self, natural: Arrangement) -> InputError:
        fix = "Make it larger, or use a smaller `font_size` or fewer `columns`."
        if self.grid.cell_size and not self.grid.may_be_reduced:
            fix = "The style sets `cell_size`; add the layer {cell_size: null} to have the cells fitted."
        what = "figure" if self.grid.is_outermost else "panel"
        needed = measures(natural.width, natural.height, self.medium)
        limit = "`width` and `height` allow"
        if self.is_free:
            limit = f"`{'max_height' if natural.height > self.max_height else 'max_width'}` allows"
        return InputError(f"the {what} needs {needed}, more than {limit}", fix)

    def filled(self, board: BoardBlock, scale: Scale) -> Arrangement:
        """A lone board takes the room that the text around it leaves."""
        room = self.room(scale)
        around = self.grid.arrange(room).height - board.arrange(room).height
        left = room._replace(width=self.width - 2 * self.grid.padding(room), height=self.height - around)
        board = board.filling(left, self.grid.is_bare)
        if not self.grid.has_padding:  # In a video, titles and captions keep their places from shot to shot.
            board = replace(board, least_size=(left.width, left.height))
        entry = self.grid.entries[0]._replace(body=board)
        return self._replace(grid=replace(self.grid, entries=[entry])).centred(scale)
