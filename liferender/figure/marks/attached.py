"""Marks that go with cells: where their copies or objects are in a picture, and which side has room."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, dist, floor
from typing import NamedTuple

from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.regions import is_spacetime
from liferender.geometry import Area, Point, Position, Rect
from liferender.record.anchors import Anchor, Anchors
from liferender.scene.marks import Mark, Ring, Spot, Target

_SIDES = (0, -1), (0, 1), (1, 0), (-1, 0)  # for text, the best first
_SAMPLES = 5  # frames that are looked at to choose a side
_AIR = 0.2  # cells between an object and what goes with it


class PixelAnchor(NamedTuple):
    """An object, or a spot, in pixels."""

    centre: Position
    half_width: float = 0
    half_height: float = 0
    radius: float = 0

    def edge_toward(self, other: Position) -> Position:
        share = self.radius / (dist(self.centre, other) or 1)
        (x, y), (to_x, to_y) = self.centre, other
        return x + share * (to_x - x), y + share * (to_y - y)

    def beside(self, side: Point, width: float, height: float) -> Area:
        x = self.centre[0] + side[0] * (self.half_width + width / 2)
        y = self.centre[1] + side[1] * (self.half_height + height / 2)
        return Area(x - width / 2, y - height / 2, width, height)

    def is_clear_of(self, box: Area, tolerance: float) -> bool:
        x, y = self.centre
        across = max(box.x - x, x - box.right) - self.half_width
        down = max(box.y - y, y - box.bottom) - self.half_height
        return max(across, down) >= -tolerance


class PixelAnchors:
    """It serves one board."""

    def __init__(self, spec: BoardSpec) -> None:
        self._spec = spec
        self._anchors: dict[Target, Anchors] = {}
        self._sides: dict[Mark, Point] = {}
        self._has_rings = any(isinstance(mark, Ring) and mark.targets for mark in spec.panel.marks)

    def of(self, spot: Spot | Target, viewport: Viewport, time: Fraction | int) -> list[PixelAnchor]:
        if not isinstance(spot, Target):
            return [PixelAnchor(viewport.centre(*spot))]
        row = self._spec.generations.index(floor(time)) if is_spacetime(self._spec) else 0
        return [
            self._in_pixels(anchor, viewport.centre(anchor.cell[0], anchor.cell[1] + row), viewport.cell_size)
            for anchor in self._anchors_at(spot, time)
        ]

    def _anchors_at(self, target: Target, time: Fraction | int) -> list[Anchor]:
        if target not in self._anchors:
            spec = self._spec
            self._anchors[target] = Anchors(target, spec.run, spec.lattice, spec.generations)
        return self._anchors[target].at(time)

    def _in_pixels(self, anchor: Anchor, cell: Position, size: float) -> PixelAnchor:
        # Text keeps outside a ring, which most likely goes with the same object.
        halves = (anchor.radius,) * 2 if self._has_rings else (anchor.half_width, anchor.half_height)
        centre = cell[0] + anchor.dx * size, cell[1] + anchor.dy * size
        return PixelAnchor(centre, *((each + _AIR) * size for each in (*halves, anchor.radius)))

    def sides(self, mark: Mark, viewport: Viewport, width: float, height: float) -> Iterator[Point]:
        """For text of that size, the best first. It is the same in all frames, so that nothing jumps."""
        if mark not in self._sides:
            self._sides[mark] = self._best_side(mark, width / viewport.cell_size, height / viewport.cell_size)
        yield self._sides[mark]
        yield from _SIDES

    def _best_side(self, mark: Mark, width: float, height: float) -> Point:
        """The one on which text of that many cells least leaves the view or covers live cells."""
        spec, costs = self._spec, dict.fromkeys(_SIDES, 0.0)
        if spec.camera.zooms or is_spacetime(spec) or spec.lattice.shear:
            return _SIDES[0]
        due = [generation for generation in spec.generations if mark.shows_at(generation)]
        for generation in sorted({due[(len(due) - 1) * n // (_SAMPLES - 1)] for n in range(_SAMPLES)}):
            view = spec.camera.at(generation)
            live = spec.run.survey.cells(generation)
            for anchor in self._anchors_at(mark.targets[0], generation):
                if not view.contains(Rect(*anchor.cell, 1, 1)):
                    continue
                placed = self._in_pixels(
                    anchor, (anchor.cell[0] - view.x + 0.5, anchor.cell[1] - view.y + 0.5), 1
                )
                for side in _SIDES:
                    box = placed.beside(side, width, height)
                    outside = max(0, -box.x, -box.y, box.right - view.width, box.bottom - view.height)
                    under = Rect.between(floor(box.x), floor(box.y), ceil(box.right), ceil(box.bottom))
                    costs[side] += 4 * outside + int(live.inside(under.moved(*view.corner)).sum())
        return min(_SIDES, key=costs.__getitem__)
