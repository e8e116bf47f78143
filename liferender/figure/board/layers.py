"""Makes a board's item from the numbers of its cells' looks, for cells of the size that they have just now.

Shapes, icons and labels give way to plain colour as cells get too small for them.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from liferender.color import Color
from liferender.figure.board.looks import Looks, flat_color, laid, shape_of
from liferender.figure.board.viewport import Geometry, Viewport
from liferender.figure.medium import fading
from liferender.geometry import Array, Position
from liferender.lattice import SQUARE
from liferender.paint.inks import present
from liferender.paint.picture import CellGrid, GridLines, Item, Layer, Look, Text
from liferender.record.sampling import Sample

_SHAPES = 2, 6  # the sizes of a cell between which its shape fades in, where cells have any size
_SMALLEST_DOT = 0.25 / 25.4  # inches; a lone cell is printed no smaller
_SMALLEST_WITH_ICON = 8  # pixels a cell
_FEW_LOOKS = 64  # It is quicker to fit so many than to find out which are used.
_FIRST_OVERLAPPING = 4  # Smaller blocks are too fine to beat with anything.
_LABEL_REACH = 0.3  # of a cell, from its middle


class GridMaker:
    def __init__(self, geometry: Geometry, looks: Looks, is_marked: bool) -> None:
        self._geometry, self._spec, self._looks = geometry, geometry.spec, looks
        spec, style, palette = geometry.spec, geometry.spec.panel.style, geometry.spec.panel.palette
        self._is_plain = looks.is_plain and not is_marked
        self._is_snapped, self._zooms = spec.is_snapped, spec.camera.zooms
        self._rulings = [(1, palette.grid.over(looks.background))]
        if style.grid_major and spec.lattice is SQUARE:
            self._rulings.append((style.grid_major, palette.major.over(looks.background)))
        is_still = not (spec.camera.zooms or spec.camera.is_moving)
        self._cuts_labels = bool(spec.panel.all_labels) and is_still and not spec.is_snapped
        self._empty_grid = lru_cache(maxsize=1)(self._without_layers)
        self._soft = lru_cache(1024)(self._softened)  # A zoom asks again in each picture.
        self._fitted: dict[int, tuple[Look, ...]] = {}  # by the size of a block, unless the camera zooms

    def items(self, viewport: Viewport, numbered: Sequence[tuple[Sample, Array]]) -> list[Item]:
        """Each sample comes with the numbers of its looks, and makes a layer."""
        shares = (share for _, share in self._geometry.levels(viewport.cell_size))
        layers = tuple(
            self._layer(viewport, *each, share) for each, share in zip(numbered, shares, strict=False)
        )
        grid = self._empty_grid(viewport, len(self._looks.markings))._replace(layers=layers)
        dot = _SMALLEST_DOT * viewport.medium.dpi
        if self._is_snapped and viewport.medium.is_exact and viewport.scale.cell < dot:
            from liferender.figure.board.shading import dots

            return [grid, *dots(layers[0], viewport, dot)]
        return [grid]

    def _without_layers(self, viewport: Viewport, markings: int) -> CellGrid:
        """It holds until the viewport changes, or more `markings` bring more colours."""
        (shape, share), lattice = shape_of(self._spec, viewport), viewport.lattice
        rulings = self._rulings if viewport.line else []
        lines = tuple(self._lines(viewport, *each) for each in rulings)
        palette: tuple[Color, ...] = (self._looks.background,)
        if self._is_snapped:
            size = share * (viewport.scale.cell - viewport.line)
        else:
            size = share * (viewport.cell_size - viewport.line * viewport.strength)
            rulings = self._rulings if self._geometry.at_rest.line else rulings
            palette = tuple(dict.fromkeys([*self._looks.colors, *(color for _, color in rulings)]))
        if lattice is not SQUARE:
            from liferender.paint.shapes import IN_HEXAGON

            size *= IN_HEXAGON[shape]
        return CellGrid(*viewport.area, lattice, shape, size, palette, (), lines, self._is_snapped)

    def shaded(self, numbers: Array, sample: Sample) -> Array:
        """Where a sample counts the live cells in its blocks, those are shaded by that."""
        if sample.counts is None:
            return numbers
        from liferender.figure.board.shading import Blocks, shaded

        own = None if self._is_plain else numbers
        blocks = Blocks(sample.shrink**2, self._is_snapped, self._spec.is_spacetime)
        return shaded(self._looks, own, sample.counts, blocks)

    def _layer(self, viewport: Viewport, sample: Sample, numbers: Array, share: float) -> Layer:
        shrink, counts = sample.shrink, sample.counts
        size = viewport.scale.cell * (shrink // viewport.scale.shrink)
        middle = Fraction(shrink - 1, 2) if shrink > 1 else 0
        if counts is not None and shrink >= _FIRST_OVERLAPPING and not self._is_snapped:
            from liferender.figure.board.shading import Blocks, overlapping, shaded

            wider = overlapping(None if self._is_plain else numbers, counts, shrink)
            blocks = Blocks(4 * shrink**2, is_snapped=False, are_crowded=False)
            numbers, middle = shaded(self._looks, *wider, blocks), -Fraction(1, 2)
        elif self._cuts_labels and shrink == 1:
            numbers = self._without_cut_labels(numbers, viewport)
        else:
            numbers = self.shaded(numbers, sample)
        x, y = _corner(viewport, sample.rect.x, sample.rect.y, middle, size)
        return Layer(x, y, size, numbers, self._all_fitted(numbers, viewport, shrink), share)

    def _lines(self, viewport: Viewport, every: int, color: Color) -> GridLines:
        cells, size = viewport.cells, viewport.cell_size
        x, y = _corner(viewport, cells.x // every * every, cells.y // every * every, 0, size)
        return GridLines(x, y, size * every, viewport.line, color, viewport.strength)

    def _without_cut_labels(self, numbers: Array, viewport: Viewport) -> Array:
        """A still board's edge may run through cells, as it must through hexagons."""
        cells, reach = viewport.cells, _LABEL_REACH * viewport.cell_size
        rows, columns = map(np.arange, numbers.shape)
        centres = viewport.centres(columns + cells.x, rows[:, None] + cells.y)
        has_room = viewport.area.grown(-reach, -reach).holds(*centres)
        bare = np.array([self._looks.number(look._replace(label=None)) for look in list(self._looks.all)])
        return np.where(has_room, numbers, bare[numbers]).astype(self._looks.dtype)

    def _all_fitted(self, numbers: Array, viewport: Viewport, shrink: int) -> Sequence[Look]:
        looks = self._looks.all
        if not self._zooms:
            known = self._fitted.get(shrink, ())
            new = tuple(self._fit(each, viewport, shrink) for each in looks[len(known) :])
            self._fitted[shrink] = known + new
            return self._fitted[shrink]
        fitted = [Look(self._looks.background)] * len(looks)
        for number in range(len(looks)) if len(looks) <= _FEW_LOOKS else present(numbers).tolist():
            fitted[number] = self._fit(looks[number], viewport, shrink)
        return fitted

    def _fit(self, look: Look, viewport: Viewport, shrink: int) -> Look:
        if not (look.shapes or look.label or look.icon):
            return look
        cell = viewport.cell_size if shrink == 1 else 0
        icon = look.icon if cell >= _SMALLEST_WITH_ICON else None
        if icon and not icon.is_over_shape:
            look = look._replace(shapes=())
        # In steps, so that a zoom meets the same looks again.
        crispness = (
            1 if self._is_snapped else round(32 * fading(cell / viewport.medium.finest, *_SHAPES)) / 32
        )
        is_whole = shape_of(self._spec, viewport) == (viewport.lattice.shape, 1)
        label = self._label(look.label, viewport) if look.label and cell else None
        return self._soft(look, crispness, is_whole)._replace(label=label, icon=icon)

    def _softened(self, look: Look, crispness: float, is_whole: bool) -> Look:
        """A shape melts into its cell. One that fills its cell is a fill, which leaves no seam."""
        fill, shapes = look.fill, look.shapes
        if is_whole and shapes and shapes[0][1] == 1 and shapes[0][0].alpha:
            fill, shapes = shapes[0][0].over(fill), shapes[1:]
        if crispness == 1 or not shapes:
            return Look(fill, shapes)
        flat, under, softened = flat_color(look), fill, []
        for color, size in shapes if crispness else ():
            under = laid(color, under)
            softened.append((flat.mixed(under, crispness), size))
        return Look(flat.mixed(fill, crispness), tuple(softened))

    def _label(self, label: Text, viewport: Viewport) -> Text | None:
        zoom = viewport.cell_size / self._geometry.at_rest.cell_size
        size, smallest = label.size * zoom, viewport.medium.smallest_label
        alpha = round(label.color.alpha * round(16 * fading(size, 2 / 3 * smallest, smallest)) / 16)
        color = label.color._replace(alpha=alpha)
        return label._replace(x=label.x * zoom, y=label.y * zoom, size=size, color=color) if alpha else None


def _corner(viewport: Viewport, x: int, y: int, middle: Fraction | int, size: float) -> Position:
    """From the board's own corner: that of an entry `size` wide, whose middle is so far past a cell's."""
    across, down = viewport.centre(x + middle, y + middle)
    area, height = viewport.area, size * viewport.lattice.row_height
    return across - area.x - size / 2, down - area.y - height / 2
