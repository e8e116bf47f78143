"""Where cells lie in the plane: as squares, or as hexagons.

The plane is measured in cell widths across and in rows down, exactly, so that a camera can be
steady at any distance from (0, 0).
"""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, sqrt
from typing import Any

from liferender.geometry import BaseRect, Rect

Exact = Fraction | int


class Region(BaseRect[Exact]):
    """An upright part of the plane."""

    __slots__ = ()

    @property
    def centre(self) -> tuple[Fraction, Fraction]:
        return self.x + Fraction(self.width, 2), self.y + Fraction(self.height, 2)


@dataclass(frozen=True, eq=False)
class Lattice:
    shape: str  # of a whole cell
    row_height: float  # in cell widths
    shear: Exact  # how far each row lies to the left of the one above
    overhang: Exact  # how far a cell reaches into the rows above and below, in rows
    outline: tuple[tuple[float, float], ...]  # a cell's corners about its centre, in cell widths, clockwise
    neighbors: tuple[tuple[int, int], ...]  # the cell beyond the edge that starts at each corner

    def corner(self, x: Exact, y: Exact) -> tuple[Exact, Exact]:
        """Where a cell's left side meets the top of its row."""
        return x - y * self.shear, y

    def upright(self, columns: Any, rows: Any) -> tuple[Any, Any]:
        """So many cells onward, in cell widths across and down. They are numbers, or arrays."""
        return columns - rows * float(self.shear), rows * self.row_height

    def region(self, view: Rect) -> Region:
        """A view starts at its cell (x, y), and is upright whatever the lattice."""
        left, top = self.corner(view.x, view.y)
        return Region(left, top - self.overhang, view.width, view.height + 2 * self.overhang)

    def around(self, cells: Rect) -> Region:
        """The region that holds all those cells whole."""
        slant, view = (cells.height - 1) * self.shear, self.region(cells)
        return view._replace(x=view.x - slant, width=view.width + slant)

    def covering(self, region: Region) -> Rect:
        """A rectangle of cells that has all those that show in the region."""
        top, bottom = floor(region.y - self.overhang), ceil(region.bottom + self.overhang)
        left, right = region.x + top * self.shear, region.right + (bottom - 1) * self.shear
        return Rect.between(floor(left), top, ceil(right), bottom)


_TIP = 1 / sqrt(3)
SQUARE = Lattice(
    "square",
    row_height=1,
    shear=0,
    overhang=0,
    outline=((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)),
    neighbors=((0, -1), (1, 0), (0, 1), (-1, 0)),
)
HEXAGONAL = Lattice(
    "hexagon",
    row_height=sqrt(3) / 2,
    shear=Fraction(1, 2),
    overhang=Fraction(1, 6),
    outline=((0, -_TIP), (0.5, -_TIP / 2), (0.5, _TIP / 2), (0, _TIP), (-0.5, _TIP / 2), (-0.5, -_TIP / 2)),
    neighbors=((0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)),
)
LATTICES = {"square": SQUARE, "hexagonal": HEXAGONAL}
