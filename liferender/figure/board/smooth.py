"""Draws a board whose cells have any size and position, and may change them from picture to picture.

Shapes, lines and labels fade as cells get too small for them.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

import numpy as np

from liferender.color import Color
from liferender.figure.board.drawing import BoardMoment, Drawing
from liferender.figure.board.looks import LookChooser
from liferender.figure.board.shading import (
    SHADES,
    flat_color,
    laid,
    overlapping,
    shaded,
    shaded_numbers,
    shades,
)
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport, levels, ruling
from liferender.figure.medium import ExactMedium, fading
from liferender.geometry import Array, Position
from liferender.lattice import SQUARE
from liferender.paint.inks import present
from liferender.paint.picture import GridLines, Item, Layer, Look, SmoothGrid, Text
from liferender.paint.shapes import IN_HEXAGON
from liferender.plan.view.keyframes import generations_of
from liferender.record.sampling import Request, Sample
from liferender.record.window import aligned

_LARGEST_TRACED = 8  # A moving camera's trails fade out beyond blocks of this size.
_FASTEST_TWEENED = Fraction(1, 2)  # generations a frame
_TWEEN_STEPS = 30
_SHAPES = 2, 6  # the sizes of a cell between which its shape fades in
_FIRST_OVERLAPPING = 4  # Smaller blocks are too fine to beat with anything.
_LABEL_REACH = 0.3  # of a cell, from its middle
_HALF = Fraction(1, 2)


class SmoothDrawing(Drawing):
    """Looks are made for the board's first viewport, and then scaled to each pose of the camera."""

    def __init__(self, spec: BoardSpec, viewport: Viewport, page: Color) -> None:
        super().__init__(spec, viewport, page)
        keyframes, self._maker = spec.panel.keyframes, _GridMaker(spec, self._chooser)
        self._exact_generations = generations_of(keyframes) if keyframes and keyframes.tweens else []

    def _viewport_at(self, frame: Fraction | int, generation: Fraction | int) -> Viewport:
        pose = self._spec.camera.pose_at(Fraction(frame), generation, self._viewport.screen)
        return self._viewport.posed(pose, self._spec.panel.style)

    def _at_frame(self, frame: int) -> BoardMoment:
        """Between keyframes, a frame may itself lie between two generations."""
        instant, times = super()._at_frame(frame), self._exact_generations[frame : frame + 2]
        if not times or times[-1] - times[0] > _FASTEST_TWEENED:
            return instant
        progress = Fraction(floor(times[0] % 1 * _TWEEN_STEPS), _TWEEN_STEPS)
        return instant._replace(upcoming=instant.generation + 1, progress=progress)

    def _requests(self, instant: BoardMoment) -> tuple[list[Request], Request | None]:
        spec, viewport, layers = self._spec, instant.viewport, []
        is_tweened = bool(instant.progress) and viewport.cell_size >= viewport.medium.finest
        may_trim = spec.rule.dimensions == 2 and not (
            self._chooser.marks or spec.panel.style.fate or is_tweened
        )
        for shrink, _ in levels(viewport.cell_size, viewport.medium):
            channels = self._channels(shrink)
            if spec.camera.zooms and shrink > _LARGEST_TRACED:
                channels = channels._replace(lookback=None)
            layers.append(
                Request(instant.generation, aligned(viewport.cells, shrink), shrink, channels, may_trim)
            )
        return layers, layers[0]._replace(generation=instant.upcoming) if is_tweened else None

    def _cells(self, viewport: Viewport, layers: Sequence[tuple[Sample, Array]]) -> list[Item]:
        shares = (share for _, share in levels(viewport.cell_size, viewport.medium))
        made = [
            self._maker.layer(viewport, *layer, share) for layer, share in zip(layers, shares, strict=False)
        ]
        return [self._maker.grid(viewport, made)]

    def _above(self, viewport: Viewport, generations: Sequence[int], time: Fraction | int) -> list[Item]:
        if self._spec.camera.zooms:  # Nothing of the marks may be rounded, or it would jump.
            viewport = viewport._replace(medium=ExactMedium(viewport.medium.dpi, viewport.medium.is_physical))
        return super()._above(viewport, generations, time)


class _GridMaker:
    def __init__(self, spec: BoardSpec, chooser: LookChooser) -> None:
        self._style, self._chooser, self._skin = spec.panel.style, chooser, chooser.skin
        self._is_whole = self._style.shape == spec.lattice.shape and chooser.shape_size == 1
        camera = spec.camera
        self._has_resting_labels = bool(spec.panel.all_labels) and not (camera.zooms or camera.is_moving)
        self._shades = [shaded(self._skin.looks[1], n) for n in range(SHADES)] if chooser.is_plain else []

    def layer(self, viewport: Viewport, sample: Sample, looks: Array, share: float) -> Layer:
        """`looks` has the sample's numbers in the skin."""
        shrink, counts = sample.shrink, sample.counts
        size, middle = viewport.cell_size * shrink, Fraction(shrink - 1, 2)
        if counts is None:
            cells = (
                self._without_cut_labels(looks, viewport)
                if self._has_resting_labels and shrink == 1
                else looks
            )
            drawn = self._restyled(cells, viewport, shrink)
        else:
            kept, area = None if self._shades else looks, shrink**2
            if shrink >= _FIRST_OVERLAPPING:
                (kept, counts), area, middle = overlapping(kept, counts, shrink), 4 * area, -_HALF
            cells = shades(counts, area) if kept is None else shaded_numbers(self._skin, kept, counts, area)
            drawn = self._shades or self._restyled(cells, viewport, shrink)
        x, y = self._corner(viewport, sample.rect.x + middle, sample.rect.y + middle, size)
        return Layer(x, y, size, cells, drawn, share)

    def grid(self, viewport: Viewport, layers: Sequence[Layer]) -> SmoothGrid:
        lattice, style, skin = viewport.lattice, self._style, self._skin
        width, strength = ruling(style, viewport.medium, viewport.cell_size)
        size = self._chooser.shape_size * (viewport.cell_size - width * strength)
        size *= 1 if lattice is SQUARE else IN_HEXAGON[style.shape]
        rulings = [] if style.grid is False else [(1, skin.grid)]
        rulings += [(style.grid_major, skin.major)] if rulings and skin.major and lattice is SQUARE else []
        palette = dict.fromkeys([*self._chooser.colors, *(color for _, color in rulings)])
        lines = [self._lines(viewport, every, color, width, strength) for every, color in rulings if strength]
        return SmoothGrid(
            *viewport.area, lattice, style.shape, size, tuple(palette), tuple(layers), tuple(lines)
        )

    def _lines(
        self, viewport: Viewport, every: int, color: Color, width: float, strength: float
    ) -> GridLines:
        cells, size = viewport.cells, viewport.cell_size
        x, y = self._corner(viewport, cells.x // every * every, cells.y // every * every, size)
        return GridLines(x, y, size * every, width, color, strength)

    def _corner(self, viewport: Viewport, x: Fraction | int, y: Fraction | int, size: float) -> Position:
        """That of an entry `size` wide that is centred on a cell, measured from the board's own."""
        across, down = viewport.centre(x, y)
        return (
            across - viewport.area.x - size / 2,
            down - viewport.area.y - size * viewport.lattice.row_height / 2,
        )

    def _without_cut_labels(self, looks: Array, viewport: Viewport) -> Array:
        """A still board's edge may run through cells, as it must through hexagons."""
        area, lattice, size = viewport.area, viewport.lattice, viewport.cell_size
        (left, top), (rows, columns) = (
            viewport.centre(viewport.cells.x, viewport.cells.y),
            np.indices(looks.shape),
        )
        xs, ys = left + (columns - rows * float(lattice.shear)) * size, top + rows * size * lattice.row_height
        is_cut = (
            np.min([xs - area.x, area.right - xs, ys - area.y, area.bottom - ys], axis=0)
            < _LABEL_REACH * size
        )
        bare = np.array([self._skin.number(look._replace(label=None)) for look in list(self._skin.looks)])
        return np.where(is_cut, bare[looks], looks).astype(np.min_scalar_type(len(self._skin.looks)))

    def _restyled(self, numbers: Array, viewport: Viewport, shrink: int) -> list[Look]:
        looks = self._skin.looks
        crispness = fading(viewport.cell_size / viewport.medium.finest, *_SHAPES) if shrink == 1 else 0
        used = range(len(looks)) if len(looks) <= SHADES else present(numbers).tolist()
        result = [Look(self._skin.background)] * len(looks)
        for number in used:
            look = looks[number].at_size(viewport.cell_size if shrink == 1 else 0)
            label = self._label(look.label, viewport) if look.label and shrink == 1 else None
            result[number] = self._softened(look, crispness)._replace(label=label, icon=look.icon)
        return result

    def _softened(self, look: Look, crispness: float) -> Look:
        """A shape melts into its cell. One that fills its cell is a fill, which leaves no seam."""
        fill, shapes = look.fill, look.shapes
        if self._is_whole and shapes and shapes[0][1] == 1 and shapes[0][0].alpha:
            fill, shapes = shapes[0][0].over(fill), shapes[1:]
        if crispness == 1 or not shapes:
            return Look(fill, shapes)
        flat, under, softened = flat_color(look), fill, []
        for color, size in shapes if crispness else ():
            under = laid(color, under)
            softened.append((flat.mixed(under, crispness), size))
        return Look(flat.mixed(fill, crispness), tuple(softened))

    def _label(self, label: Text, viewport: Viewport) -> Text | None:
        middle, zoom = (self._skin.cell + self._skin.line) / 2, viewport.cell_size / self._skin.cell
        size, smallest = label.size * zoom, viewport.medium.smallest_label
        alpha = round(label.color.alpha * round(16 * fading(size, 2 / 3 * smallest, smallest)) / 16)
        x, y = (label.x - middle) * zoom, (label.y - middle) * zoom
        return label._replace(x=x, y=y, size=size, color=label.color._replace(alpha=alpha)) if alpha else None
