"""What a figure is laid out on: whole pixels, or exact lengths that only SVG and PDF can keep."""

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


class Medium(NamedTuple):
    dpi: float
    is_physical: bool  # the scene is sized by lengths, so text and lines take sizes for print
    is_exact: bool = False  # nothing is rounded to whole pixels
    reduction: float = 1  # the one factor by which `max_width` shrinks all cells
    thrift: float = 1  # on the usual size of cells: less for a smaller file, and more if labels need room
    may_grow: bool = False  # a larger `thrift` is tried if a board is `Crowded`
    thin_line: float = 1  # pixels; more in a large video, whose encoder would wipe out one pixel

    def snap(self, pixels: float) -> float:
        return pixels if self.is_exact else round(pixels)

    def snapped(self, area: Area) -> Area:
        return Area(*map(self.snap, area))

    def up(self, pixels: float) -> float:
        return pixels if self.is_exact else ceil(pixels)

    def down(self, pixels: float) -> float:
        return pixels if self.is_exact else floor(pixels)

    def length(self, length: Length) -> float:
        return self.visible(length.pixels(self.dpi))

    def scale(self, cell_size: Length) -> Scale:
        pixels = cell_size.pixels(self.dpi)
        if not cell_size.is_physical:
            return Scale(round(pixels)) if pixels >= 1 else Scale(1, cell_size.amount.denominator)
        return Scale(self.snap(pixels)) if self.is_exact or pixels > 2 / 3 else Scale(1, round(1 / pixels))

    def reduced(self, scale: Scale) -> Scale:
        if self.reduction == 1:
            return scale
        cell = scale.cell / scale.shrink * self.reduction
        shrink = ceil((FINEST_VECTOR if self.is_exact else 1) / cell)
        return Scale(self.down(cell * shrink), shrink)

    def grid_line(self, style: Style, scale: Scale) -> float:
        """The thickness of a board's grid lines, or 0."""
        cell, millimetre = scale.cell, self.dpi / 25.4
        if_asked, otherwise = (0, millimetre) if self.is_exact else (2, 4)  # the smallest cells that have any
        if style.grid is False or scale.shrink > 1 or cell < (if_asked if style.grid else otherwise):
            return 0
        if style.grid_width or style.max_width:
            width = self.length(style.grid_width) if style.grid_width else self.hairline
            width = min(width, cell / 2 if self.is_exact else cell - 1)
        elif self.is_physical:
            width = min(self.hairline, self.visible(cell / 10))
        else:
            width = self.thin_line if cell >= _THICKLY_RULED else 1
        if not self.is_physical:
            return width
        # On tiny cells, ink would spread into a grey wash. A very thin line is printed thicker, so it goes.
        strength = fading(cell / millimetre, *_PRINTED_GRID)
        if strength <= 0.5:
            return 0
        # With `max_width`, a line is as thick in every figure that has it.
        return self.snap(width if style.max_width else width * strength)

    def visible(self, line: float) -> float:
        """A thickness, snapped, but never to nothing."""
        return line if self.is_exact else max(1, round(line))

    @property
    def hairline(self) -> float:
        return self.visible(self.dpi / 144) if self.is_physical else 1

    @property
    def finest(self) -> float:
        """The smallest cell that is drawn by itself when cells may have any size."""
        return 0.5 if self.is_exact else 1

    @property
    def smallest_label(self) -> float:
        return 3 / 72 * self.dpi if self.is_exact else 6
