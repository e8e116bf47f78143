"""A picture, described so plainly that a painter needs no judgement. Measures are in pixels."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import is_
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from liferender.color import Color
from liferender.geometry import Area, Array, Outline, Position, placed
from liferender.lattice import Lattice

if TYPE_CHECKING:
    from liferender.text.font import Glyph
    from liferender.text.typeface import Typeface


class Text(NamedTuple):
    """One line. (x, y) is the left end of its baseline."""

    x: float
    y: float
    text: str
    typeface: Typeface
    size: float
    color: Color

    @staticmethod
    def centred(x: float, y: float, text: str, typeface: Typeface, size: float, color: Color) -> Text:
        left, baseline = x - typeface.width(text) * size / 2, y + typeface.cap_height * size / 2
        return Text(left, baseline, text, typeface, size, color)

    @property
    def glyphs(self) -> tuple[Glyph, ...]:
        return self.typeface.shape(self.text)

    @property
    def outline(self) -> Outline:
        line = (step for g in self.glyphs for step in placed(g.font.outline(g.number), g.x, g.y))
        return placed(tuple(line), self.x, self.y, self.size)


class Path(NamedTuple):
    """Filled by the non-zero rule; or, given a `stroke`, a line that wide with round joins and caps."""

    outline: Outline
    color: Color
    stroke: float = 0
    clip: Area | None = None  # all that may show


class Box(NamedTuple):
    """A filled rectangle, on whole pixels where the layout has them."""

    x: float
    y: float
    width: float
    height: float
    color: Color


class Icon(NamedTuple):
    """What a cell shows of its state. Its outlines lie in a square of side 1 around (0, 0)."""

    layers: tuple[tuple[Outline, Color], ...]  # bottom first
    pixels: int = 0  # across it, if it is made of squares
    is_over_shape: bool = False  # rather than in its place
    size: float = 1  # its share of the cell


class Look(NamedTuple):
    """One way for a cell to appear."""

    fill: Color
    shapes: tuple[tuple[Color, float], ...] = ()  # bottom first, with their sizes; a clear one is a hole
    label: Text | None = None  # measured from the middle of the cell
    icon: Icon | None = None


class Layer(NamedTuple):
    """Cells, or square blocks of them. All beyond the array is background."""

    x: float  # the corner of the first entry, as `Lattice.corner` has it, from the board's own
    y: float
    size: float  # from one entry to the next
    cells: Array  # numbers of looks
    looks: Sequence[Look]
    share: float = 1  # how much of it is mixed into the layers before

    def centres(self, lattice: Lattice, looks: Sequence[int]) -> Array:
        """The x and y of the middle of each entry that has one of those looks."""
        rows, columns = np.nonzero(np.isin(self.cells, looks))
        across, down = lattice.upright(columns + 0.5, rows)
        return np.column_stack([across, down + lattice.row_height / 2]) * self.size + (self.x, self.y)


class GridLines(NamedTuple):
    """Grid lines, centred on the edges of cells."""

    x: float  # the corner of any cell where two of them cross
    y: float
    spacing: float
    width: float
    color: Color
    strength: float  # below 1 as they fade


class CellGrid(NamedTuple):
    """A board's cells, cut off at its edges."""

    x: float
    y: float
    width: float
    height: float
    lattice: Lattice
    shape: str
    shape_size: float  # of a shape of size 1
    palette: tuple[Color, ...]  # The background, and all that the looks are mixed from. These stay exact.
    layers: tuple[Layer, ...]  # finest first; only that one has shapes or labels
    lines: tuple[GridLines, ...] = ()  # between all cells, and then the major ones
    # One layer of squares covers it, and they and the lines are whole pixels, unless it is for vectors alone.
    is_snapped: bool = False

    @property
    def area(self) -> Area:
        return Area(self.x, self.y, self.width, self.height)

    @property
    def line(self) -> float:
        """The width of its grid lines, or 0."""
        return self.lines[0].width if self.lines else 0

    @property
    def background(self) -> Color:
        return self.palette[0]


class Cubes(NamedTuple):
    """Layers of cubes, seen as `cubes.py` has it. They all lie within its area."""

    x: float
    y: float
    width: float
    height: float
    origin: Position  # the first corner of the cube (0, 0) of the top layer, from the area's own
    unit: float
    rim: float  # the share of a face's side that has the colour of its edges
    background: Color
    colors: tuple[tuple[Color, ...], ...]  # for each face of a cube: that of its edges, then its own
    layers: Sequence[Array]  # from the top. A row is a cube's x, y and colour; y rises, and then x falls.


class Faded(NamedTuple):
    """Items that are drawn together, and then laid over the picture as one, partly transparent."""

    items: list[Item]
    opacity: float


Item = CellGrid | Cubes | Text | Path | Box | Faded


def faded(items: list[Item], opacity: float) -> list[Item]:
    return items if opacity >= 1 else [Faded(items, opacity)] if opacity > 0 and items else []


class Picture(NamedTuple):
    width: float
    height: float
    background: Color
    items: list[Item]  # bottom first
    dpi: float
    title: str
    description: str
    alt: str = ""  # the author's own description, which replaces that one


_Colored = TypeVar("_Colored")


def grayed(part: _Colored) -> _Colored:
    """With every colour turned into the grey of the same lightness."""
    return _grayed(part)


def _grayed(part: Any) -> Any:
    """Goes by type, so that no field of any item can keep a colour."""
    if isinstance(part, Color):
        return _gray(part)
    if isinstance(part, Look):
        return _gray_look(part)
    if isinstance(part, list):
        return list(map(_grayed, part))
    if isinstance(part, tuple):
        fields = list(map(_grayed, part))
        return part if all(map(is_, fields, part)) else getattr(part, "_make", tuple)(fields)
    return part


@lru_cache(maxsize=4096)
def _gray(color: Color) -> Color:
    light = color.luminance
    level = round(255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055))
    return Color(level, level, level, color.alpha)


@lru_cache(maxsize=4096)
def _gray_look(look: Look) -> Look:
    """A board has the same looks in picture after picture."""
    return Look._make(map(_grayed, look))
