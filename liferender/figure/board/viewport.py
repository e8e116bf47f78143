"""Where a board's cells lie in one picture."""

from math import ceil, floor, log2
from typing import NamedTuple

from liferender.figure.medium import Medium, Scale, fading
from liferender.geometry import Area, Position, Rect
from liferender.lattice import Exact, Lattice
from liferender.plan.view.camera import Pose, Screen
from liferender.record.window import aligned
from liferender.scene.looks.style import Style

_GRID, _ASKED_GRID = (4, 10), (2, 7)  # the sizes of a cell between which a smooth grid's lines fade in


class Viewport(NamedTuple):
    """The first of `cells` lies `crop` pixels above and to the left of `area`, to which all is cut."""

    area: Area
    cells: Rect
    crop: Position
    scale: Scale
    line: float  # the grid's thickness, or 0
    font_size: float
    medium: Medium
    lattice: Lattice
    margin: float = 0  # the share of each side that the subject and text keep out of

    @property
    def cell_size(self) -> float:
        return self.scale.cell / self.scale.shrink

    @property
    def screen(self) -> Screen:
        """What a camera has to fill."""
        return Screen(*self.safe_area[2:], self.lattice, self.cell_size)

    @property
    def safe_area(self) -> Area:
        x, y, width, height = self.area
        dx, dy = width * self.margin, height * self.margin
        return Area(x + dx, y + dy, width - 2 * dx, height - 2 * dy) if self.margin else self.area

    def posed(self, pose: Pose, style: Style) -> "Viewport":
        """The same area, seen from that pose."""
        region, shrink = (
            Screen(*self.area[2:], self.lattice).region(pose),
            levels(pose.cell, self.medium)[0][0],
        )
        cells = aligned(self.lattice.covering(region), shrink)
        left, top = self.lattice.corner(cells.x, cells.y)
        line = ruling(style, self.medium, pose.cell)[0]
        dx, dy = float(region.left - left) * pose.cell, float(region.top - top) * pose.cell
        crop = dx + line / 2, dy * self.lattice.row_height + line / 2
        return self._replace(cells=cells, crop=crop, scale=Scale(pose.cell * shrink, shrink), line=line)

    def position(self, column: float, row: float) -> Position:
        """The middle of the grid lines at the top-left of a cell, counted from the first of `cells`."""
        return (
            self.area.x - self.crop[0] + column * self.cell_size + self.line / 2,
            self.area.y - self.crop[1] + row * self.cell_size + self.line / 2,
        )

    def point(self, left: Exact, top: Exact) -> Position:
        """Where a point of the plane is."""
        x, y = self.lattice.corner(self.cells.x, self.cells.y)
        return self.position(float(left - x), float(top - y) * self.lattice.row_height)

    def centre(self, x: Exact, y: Exact) -> Position:
        left, top = self.point(*self.lattice.corner(x, y))
        return left + self.cell_size / 2, top + self.cell_size * self.lattice.row_height / 2

    def cells_under(self, box: Area) -> Rect:
        """On a slanted lattice, those at the height of its middle."""
        first, size, lattice = self.cells, self.cell_size, self.lattice
        x, y = self.centre(first.x, first.y)
        top, bottom = ((edge - y) / size / lattice.row_height + 0.5 for edge in (box.y, box.bottom))
        shear = (top + bottom - 1) / 2 * float(lattice.shear)
        left, right = ((edge - x) / size + shear + 0.5 for edge in (box.x, box.right))
        return Rect.between(floor(left), floor(top), ceil(right), ceil(bottom)).moved(first.x, first.y)


def levels(cell: float, medium: Medium) -> list[tuple[int, float]]:
    """The sizes of block to draw, each with its share. One level gives way to the next over an octave."""
    octaves = max(0.0, log2(medium.finest / cell))
    fine = floor(octaves + 0.002)
    coarse = [(2 << fine, octaves - fine)] if octaves - fine > 0.002 else []
    return [(1 << fine, 1), *coarse]


def ruling(style: Style, medium: Medium, cell: float) -> tuple[float, float]:
    """The width of the grid's lines, and their strength."""
    strength = fading(cell / medium.finest, *(_ASKED_GRID if style.grid else _GRID))
    width = min(medium.grid_line(style, Scale(max(cell, _GRID[1] * medium.finest))), cell / 3)
    return (width, strength) if width and strength else (0, 0)
