"""What a figure is laid out on: whole pixels, or exact lengths that only SVG and PDF can keep."""

from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from liferender.geometry import Area
from liferender.scene.looks.style import Style
from liferender.scene.syntax.scalars import Length

FINEST_VECTOR = 1 / 8  # pixels; vectors could go finer than this, but no printer can
_THICKLY_RULED = 10  # pixels to a cell
_PRINTED_GRID = 0.5, 1.2  # millimetres to a cell, between which a grid fades in


class Scale(NamedTuple):
    cell: float  # pixels from one entry of a board to the next
    shrink: int = 1  # cells across one entry

    def entries(self, cells: int) -> int:
        return -(-cells // self.shrink)


def fading(size: float, gone: float, whole: float) -> float:
    """From 0 to 1 as `size` grows from one to the other, with no corner at either end."""
    share = min(max((size - gone) / (whole - gone), 0), 1)
    return share * share * (3 - 2 * share)


@dataclass(frozen=True)
class Medium:
    """Whole pixels."""

    dpi: float
    is_physical: bool  # the scene is sized by lengths, so text and lines take sizes for print
    reduction: float = 1  # the one factor by which `max_width` shrinks all cells
    thrift: float = 1  # on the usual size of cells: less for a smaller file, and more if labels need room
    thin_line: float = 1  # pixels; more in a large video, whose encoder would wipe out one pixel

    steps = 1  # sizes that a cell can have, to a pixel
    finest = 1.0  # the smallest cell that is drawn by itself when cells may have any size

    def snap(self, pixels: float) -> float:
        return round(pixels)

    def snapped(self, area: Area) -> Area:
        return Area(*map(self.snap, area))

    def up(self, pixels: float) -> float:
        return ceil(pixels)

    def down(self, pixels: float) -> float:
        return floor(pixels)

    def length(self, length: Length) -> float:
        return max(1, round(length.pixels(self.dpi)))

    def scale(self, cell_size: Length) -> Scale:
        pixels = cell_size.pixels(self.dpi)
        if pixels >= 1 or (cell_size.is_physical and pixels > 2 / 3):
            return Scale(round(pixels))
        return Scale(1, round(1 / pixels) if cell_size.is_physical else cell_size.amount.denominator)

    def reduced(self, scale: Scale) -> Scale:
        if self.reduction == 1:
            return scale
        cell = scale.cell / scale.shrink * self.reduction
        return Scale(floor(cell)) if cell >= 1 else Scale(1, ceil(1 / cell))

    def grid_line(self, style: Style, scale: Scale) -> float:
        """The thickness of a board's grid lines, or 0."""
        if style.grid is False or scale.shrink > 1 or scale.cell < self._smallest_ruled(bool(style.grid)):
            return 0
        if style.grid_width:
            width = min(self.length(style.grid_width), self._thickest_line(scale.cell))
        elif style.max_width:
            width = min(self.hairline, self._thickest_line(scale.cell))
        else:
            on_screen = self.thin_line if scale.cell >= _THICKLY_RULED else 1
            width = self._printed_line(scale.cell) if self.is_physical else on_screen
        if not self.is_physical:
            return width
        # On tiny cells, ink would spread into a grey wash. A very thin line is printed thicker, so it goes.
        strength = fading(scale.cell / self.dpi * 25.4, *_PRINTED_GRID)
        if strength <= 0.5:
            return 0
        # With `max_width`, a line is as thick in every figure that has it.
        return self.snap(width if style.max_width else width * strength)

    @property
    def hairline(self) -> float:
        return max(self.snap(self.dpi / 144), self.up(1e-9)) if self.is_physical else 1

    @property
    def smallest_dot(self) -> float:
        """A lone cell is drawn no smaller."""
        return 0

    def _smallest_ruled(self, is_asked: bool) -> float:
        return 2 if is_asked else 4

    def _thickest_line(self, cell: float) -> float:
        return cell - 1

    def _printed_line(self, cell: float) -> float:
        return max(1, round(min(self.dpi / 144, cell / 10)))

    @property
    def smallest_label(self) -> float:
        return 6

    @property
    def smallest_shape(self) -> float:
        """Smaller cells are drawn as squares."""
        return 3


class ExactMedium(Medium):
    """Nothing is rounded."""

    steps = 2**20
    finest = 0.5

    def snap(self, pixels: float) -> float:
        return pixels

    up = down = snap

    def length(self, length: Length) -> float:
        return length.pixels(self.dpi)

    def scale(self, cell_size: Length) -> Scale:
        return Scale(self.length(cell_size)) if cell_size.is_physical else super().scale(cell_size)

    def reduced(self, scale: Scale) -> Scale:
        if self.reduction == 1:
            return scale
        cell = scale.cell / scale.shrink * self.reduction
        shrink = ceil(FINEST_VECTOR / cell)
        return Scale(cell * shrink, shrink)

    def _smallest_ruled(self, is_asked: bool) -> float:
        return 0 if is_asked else 1 / 25.4 * self.dpi

    def _thickest_line(self, cell: float) -> float:
        return cell / 2

    def _printed_line(self, cell: float) -> float:
        return min(self.dpi / 144, cell / 10)

    @property
    def smallest_dot(self) -> float:
        return 0.25 / 25.4 * self.dpi

    @property
    def smallest_label(self) -> float:
        return 3 / 72 * self.dpi

    @property
    def smallest_shape(self) -> float:
        return 0
