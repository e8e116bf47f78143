"""How large a board and its cells are: in whole pixels, of any one size, or as a zoom makes them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, inf
from typing import Self

from liferender.figure.block import Room
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport, ruling
from liferender.figure.medium import Scale
from liferender.geometry import Area, Rect

# A zoom has no number of cells. Beside other boards, it takes the room of so many along its longer side.
_ZOOM_ROOM = 50
_ZOOM_LOOKS = 64  # pixels a cell at which its looks are designed, before each pose scales them


@dataclass(frozen=True, eq=False)
class Sizing(ABC):
    spec: BoardSpec
    cut_to: tuple[float, float] | None = None  # a size, reached by cutting evenly on both sides
    margin: float = 0  # the share of each side that its subject and its text keep out of

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows of cells."""
        region = self.spec.region
        return ceil(region.width), floor(region.height)

    @property
    def cells(self) -> tuple[int, int]:
        """The room that it takes, in cell widths."""
        return self.size

    @abstractmethod
    def filling(self, room: Room, is_bare: bool) -> Self: ...

    @abstractmethod
    def viewport(self, room: Room) -> Viewport:
        """Of the first frame, at (0, 0)."""

    def placed(self, viewport: Viewport) -> Self:
        return self

    def _blank_viewport(self, room: Room, area: Area) -> Viewport:
        spec, font_size = self.spec, room.font_size(self.spec.panel.style)
        return Viewport(
            area, spec.camera.rect, (0, 0), room.scale, 0, font_size, room.medium, spec.lattice, self.margin
        )


class WholePixels(Sizing):
    """Square cells at the room's scale."""

    def filling(self, room: Room, is_bare: bool) -> Self:
        camera, scale = self.spec.camera, room.scale
        if not camera.is_automatic:
            return self
        is_flat, sides = self.spec.rule.dimensions == 1, (room.width, room.height)
        bleeds = is_bare and not is_flat and max(sides) < inf
        line = room.medium.grid_line(self.spec.panel.style, scale)
        closing = 0 if is_bare and room.medium.closing_line_is_optional else line

        def lacking(side: float, cells: int) -> int:
            if side == inf:
                return 0
            fitting = (
                ceil((side - line - 1e-6) / scale.cell)
                if bleeds
                else floor((side - closing + 1e-6) / scale.cell)
            )
            return max(0, fitting - scale.entries(cells)) * scale.shrink

        across, down = lacking(room.width, self.size[0]), 0 if is_flat else lacking(room.height, self.size[1])
        rect = camera.rect
        view = Rect(rect.x - across // 2, rect.y - down // 2, rect.width + across, rect.height + down)
        spec = self.spec._replace(camera=replace(camera, rect=view))
        return replace(self, spec=spec, cut_to=sides if bleeds else None)

    def viewport(self, room: Room) -> Viewport:
        scale, line = room.scale, room.medium.grid_line(self.spec.panel.style, room.scale)
        whole = Area(0, 0, *(scale.entries(side) * scale.cell + line for side in self.size))
        area = Area(0, 0, *self.cut_to) if self.cut_to else whole
        dx, dy = (
            room.medium.down(max(0, over) / 2)
            for over in (whole.width - area.width, whole.height - area.height)
        )
        return self._blank_viewport(room, area)._replace(crop=(dx, dy), line=line)


@dataclass(frozen=True, eq=False)
class AnySize(Sizing):
    """Hexagons, and cells that are fitted to their room."""

    cell: float | None = None  # if it does not take the room's scale

    @property
    def span(self) -> tuple[float, float]:
        """Its width and height, in cell widths."""
        return float(self.spec.region.width), float(self.spec.region.height) * self.spec.lattice.row_height

    @property
    def cells(self) -> tuple[int, int]:
        return ceil(self.span[0]), ceil(self.span[1])

    def filling(self, room: Room, is_bare: bool) -> Self:
        sides, cell = (room.width, room.height), room.scale.cell / room.scale.shrink
        if self.spec.is_fitted:
            cell = self._fitted(room, 0)
            cell = self._fitted(room, self._line(room, cell) * self._needs_closing_line(room, cell))
        own = self._sides(room, cell)
        grows = self.spec.camera.is_automatic and self.spec.rule.dimensions == 2
        width, height = (
            side if grows and side < inf else min(side, least) for side, least in zip(sides, own, strict=True)
        )
        if grows and self.spec.panel.style.safe and not is_bare and not self.spec.lattice.shear:
            # Its edges show, so it grows by whole cells, and its grid is closed.
            width, height = (
                min(side, room.medium.snap(least + max(0, side - least) // (2 * cell) * 2 * cell))
                for side, least in zip((width, height), own, strict=True)
            )
        return replace(self, cell=cell, cut_to=(width, height))

    def _needs_closing_line(self, room: Room, cell: float) -> bool:
        """Cells that fit in whole pixels stay sharp, rather than make room for it."""
        return cell % 1 != 0 or not room.medium.closing_line_is_optional

    def _fitted(self, room: Room, line: float) -> float:
        sides = (side * (1 - 2 * self.margin) for side in (room.width, room.height))
        return min(max(1, side - line) / span for side, span in zip(sides, self.span, strict=True))

    def _line(self, room: Room, cell: float) -> float:
        return ruling(self.spec.panel.style, room.medium, cell)[0]

    def _sides(self, room: Room, cell: float) -> tuple[float, float]:
        width, height = (room.medium.up(span * cell + self._line(room, cell) - 1e-9) for span in self.span)
        return width, height

    def viewport(self, room: Room) -> Viewport:
        spec, cell = self.spec, self.cell or room.scale.cell / room.scale.shrink
        blank = self._blank_viewport(room, Area(0, 0, *(self.cut_to or self._sides(room, cell))))
        if not spec.is_spacetime:
            pose = spec.camera.pose_at(Fraction(), spec.generations[0], blank.screen._replace(cell=cell))
            return blank.posed(pose, spec.panel.style)
        shrink, (width, height), line = ceil(room.medium.finest / cell), self.size, self._line(room, cell)
        crop = (width * cell + line - blank.area.width) / 2, (height * cell + line - blank.area.height) / 2
        return blank._replace(crop=crop, scale=Scale(cell * shrink, shrink), line=line)

    def placed(self, viewport: Viewport) -> Self:
        camera = replace(self.spec.camera, shown=viewport.cells)
        return replace(self, spec=self.spec._replace(camera=camera))


class Zooming(Sizing):
    """A frame of fixed size, within which the camera pans and zooms."""

    @property
    def size(self) -> tuple[int, int]:
        aspect = self.spec.camera.aspect
        return round(_ZOOM_ROOM * min(1, aspect)), round(_ZOOM_ROOM / max(1, aspect))

    def filling(self, room: Room, is_bare: bool) -> Self:
        aspect = self.spec.camera.aspect
        width = room.width if room.width < inf else room.medium.snap(room.height * aspect)
        height = room.height if room.height < inf else room.medium.snap(room.width / aspect)
        return replace(self, cut_to=(max(1, width), max(1, height)))

    def viewport(self, room: Room) -> Viewport:
        cell = room.scale.cell / room.scale.shrink
        sides = self.cut_to or (max(1, room.medium.down(side * cell)) for side in self.size)
        return self._blank_viewport(room, Area(0, 0, *sides))._replace(scale=Scale(_ZOOM_LOOKS))
