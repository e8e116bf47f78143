"""Boards whose cells are not bound to whole pixels: hexagons, fitted cells, and moving cameras."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, inf
from typing import Self

from liferender.figure.block import Room
from liferender.figure.board.block import BoardBlock, SpacetimeBlock
from liferender.figure.board.drawing import Drawing
from liferender.figure.board.flying import FittedSpacetimeDrawing, FlyingDrawing, posed
from liferender.figure.board.notes import note_look
from liferender.figure.board.smooth import ruling
from liferender.figure.board.viewport import Viewport
from liferender.figure.medium import Scale
from liferender.framing.courses import Course
from liferender.framing.pose import Pose, Screen
from liferender.geometry import Area

_NOMINAL_CELLS = (
    50  # along the longer side of a board whose camera zooms; the layout then gives it 800 pixels
)
_NOMINAL_CELL = 64  # pixels


@dataclass(frozen=True, eq=False)
class HeldBlock(BoardBlock):
    """A view that keeps its size."""

    cell: float | None = None  # if it does not take the room's scale

    @property
    def span(self) -> tuple[float, float]:
        """Its width and height, in cell widths."""
        return float(self.region.width), float(self.region.height) * self.spec.lattice.row_height

    @property
    def size(self) -> tuple[int, int]:
        return ceil(self.region.width), floor(self.region.height)

    @property
    def sets_own_scale(self) -> bool:
        return self.spec.is_fitted

    @property
    def has_fixed_colors(self) -> bool:
        return False

    def cells(self, room: Room) -> tuple[int, int]:
        return ceil(self.span[0]), ceil(self.span[1])

    def filling(self, room: Room, is_bare: bool) -> Self:
        room = self._less_rulers(room)
        sides, cell = (room.width, room.height), room.scale.cell / room.scale.shrink
        if self.sets_own_scale:
            cell = self._fitted(room, 0)
            cell = self._fitted(room, self._line(room, cell) * self._needs_closing_line(room, cell))
        own = self._sides(room, cell)
        grows = self.spec.camera.is_automatic and self.spec.rule.dimensions == 2
        width, height = (
            side if grows and side < inf else min(side, least) for side, least in zip(sides, own, strict=True)
        )
        return replace(self, cell=cell, cut_to=(width, height))

    def _needs_closing_line(self, room: Room, cell: float) -> bool:
        """Cells that fit in whole pixels stay sharp, rather than make room for it."""
        return cell % 1 != 0 or not room.medium.closing_line_is_optional

    def _fitted(self, room: Room, line: float) -> float:
        sides = (room.width, room.height)
        return min(max(1, side - line) / span for side, span in zip(sides, self.span, strict=True))

    def _line(self, room: Room, cell: float) -> float:
        return ruling(self.spec.panel.style, room.medium, cell)[0]

    def _sides(self, room: Room, cell: float) -> tuple[float, float]:
        width, height = (room.medium.up(span * cell + self._line(room, cell) - 1e-9) for span in self.span)
        return width, height

    def _viewport(self, room: Room) -> Viewport:
        cell = self.cell or room.scale.cell / room.scale.shrink
        blank = self._blank_viewport(room, Area(0, 0, *(self.cut_to or self._sides(room, cell))))
        return self._seen(blank, cell)

    def _seen(self, blank: Viewport, cell: float) -> Viewport:
        return posed(blank, self._pose(Fraction(), cell), self.spec)

    def _pose(self, frame: Fraction, cell: float) -> Pose:
        camera, generations = self.spec.camera, self.spec.tweened_generations
        time = Fraction(generations[floor(frame)])
        time += frame % 1 and frame % 1 * (generations[ceil(frame)] - time)
        (x, y), (dx, dy) = self.region.centre, self.spec.lattice.corner(*camera.offset(time))
        return Pose(x + dx, y + dy, cell)

    def _placed(self, viewport: Viewport) -> Self:
        camera = self.spec.camera._replace(shown=viewport.cells)
        return replace(self, spec=self.spec._replace(camera=camera))

    def drawing(self, viewport: Viewport) -> Drawing:
        return FlyingDrawing(
            self.spec, viewport, self.page, lambda frame: self._pose(frame, viewport.cell_size)
        )


class FittedSpacetimeBlock(SpacetimeBlock, HeldBlock):
    def _seen(self, blank: Viewport, cell: float) -> Viewport:
        shrink, (width, height) = ceil(blank.medium.finest / cell), self.size
        line = ruling(self.spec.panel.style, blank.medium, cell)[0]
        crop = (width * cell + line - blank.area.width) / 2, (height * cell + line - blank.area.height) / 2
        return blank._replace(crop=crop, scale=Scale(cell * shrink, shrink), line=line)

    def drawing(self, viewport: Viewport) -> Drawing:
        return FittedSpacetimeDrawing(self.spec, viewport, self.page)


class FlyingBlock(BoardBlock):
    """Its camera pans and zooms within a frame of fixed size."""

    @property
    def course(self) -> Course:
        assert self.spec.camera.course
        return self.spec.camera.course

    @property
    def size(self) -> tuple[int, int]:
        """As if it had so many cells, which gives it a size in a layout."""
        aspect = self.course.aspect
        return round(_NOMINAL_CELLS * min(1, aspect)), round(_NOMINAL_CELLS / max(1, aspect))

    @property
    def sets_own_scale(self) -> bool:
        return True

    def filling(self, room: Room, is_bare: bool) -> Self:
        room, aspect = self._less_rulers(room), self.course.aspect
        width = room.width if room.width < inf else room.medium.snap(room.height * aspect)
        height = room.height if room.height < inf else room.medium.snap(room.width / aspect)
        return replace(self, cut_to=(max(1, width), max(1, height)))

    def _viewport(self, room: Room) -> Viewport:
        cell = room.scale.cell / room.scale.shrink
        sides = self.cut_to or (max(1, room.medium.down(side * cell)) for side in self.size)
        return self._blank_viewport(room, Area(0, 0, *sides))._replace(scale=Scale(_NOMINAL_CELL))

    def check(self, viewport: Viewport) -> None:
        note_look(self.spec.panel)

    def drawing(self, viewport: Viewport) -> Drawing:
        screen = Screen(viewport.area.width, viewport.area.height, viewport.lattice)
        return FlyingDrawing(self.spec, viewport, self.page, self.course.path(screen))

    @property
    def extent(self) -> str:
        return "seen by a moving camera"
