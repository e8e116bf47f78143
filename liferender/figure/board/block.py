"""A board: a window on a recording, through the generations that it shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from math import ceil, floor, inf
from typing import Self

from liferender.color import Color
from liferender.figure.block import Arrangement, Block, Part, Room
from liferender.figure.board.drawing import Drawing, PlayingDrawing, SpacetimeDrawing
from liferender.figure.board.looks import check_labels, label_size
from liferender.figure.board.notes import give_notes
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.framing.clock import Motion
from liferender.framing.timeline import still_of_loop
from liferender.geometry import Area, Rect, enclosing
from liferender.lattice import Region
from liferender.paint.picture import Item


@dataclass(frozen=True, eq=False)
class BoardBlock(Block):
    """It shows one generation a frame."""

    spec: BoardSpec
    page: Color  # what it lies on
    cut_to: tuple[float, float] | None = None  # a size, reached by cutting evenly on both sides

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows of cells."""
        return self.spec.camera.rect.size

    @property
    def region(self) -> Region:
        """The part of the plane that it must show."""
        return self.spec.camera.region or self.spec.lattice.region(self.spec.camera.rect)

    @property
    def still_frame(self) -> int:
        spec = self.spec
        if spec.loops:
            return still_of_loop(spec.panel, spec.recording, spec.generations)
        return len(spec.generations) - 1

    @property
    def motion(self) -> Motion:
        spec = self.spec
        glides = spec.loops and spec.camera.is_moving
        return Motion(spec.generations, spec.loops, len(spec.generations) > 1 or glides)

    @property
    def sets_own_scale(self) -> bool:
        """Whether `filling` makes it fit any room, whatever the room's scale."""
        return False

    def filling(self, room: Room, is_bare: bool) -> Self:
        """For the only board on a canvas: an automatic view grows. On a bare one it runs off the edges."""
        camera, scale = self.spec.camera, room.scale
        if not camera.is_automatic:
            return self
        room = self._less_rulers(room)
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
        spec = self.spec._replace(camera=camera._replace(rect=view))
        return replace(self, spec=spec, cut_to=sides if bleeds else None)

    def cells(self, room: Room) -> tuple[int, int]:
        return self.size

    def arrange(self, room: Room) -> Arrangement:
        viewport, (left, top) = self._viewport(room), self._rulers(room)
        area = viewport.area.moved(left, top)
        return Arrangement(area.right, area.bottom, [BoardPart(area, self._placed(viewport), viewport)])

    def _viewport(self, room: Room) -> Viewport:
        scale, line = room.scale, room.medium.grid_line(self.spec.panel.style, room.scale)
        whole = Area(0, 0, *(scale.entries(side) * scale.cell + line for side in self.size))
        area = Area(0, 0, *self.cut_to) if self.cut_to else whole
        dx, dy = (
            room.medium.down(max(0, over) / 2)
            for over in (whole.width - area.width, whole.height - area.height)
        )
        return self._blank_viewport(room, area)._replace(crop=(dx, dy), line=line)

    def _blank_viewport(self, room: Room, area: Area) -> Viewport:
        spec, font_size = self.spec, room.font_size(self.spec.panel.style)
        return Viewport(area, spec.camera.rect, (0, 0), room.scale, 0, font_size, room.medium, spec.lattice)

    def _placed(self, viewport: Viewport) -> Self:
        return self

    def _less_rulers(self, room: Room) -> Room:
        """At least a pixel, so that a canvas that is too small is found to be."""
        left, top = self._rulers(room)
        return room._replace(width=max(1, room.width - left), height=max(1, room.height - top))

    def _rulers(self, room: Room) -> tuple[float, float]:
        """The room that they take on the left and above."""
        spec, style = self.spec, self.spec.panel.style
        if not style.rulers:
            return 0, 0
        ends = (spec.camera.at(spec.generations[frame]) for frame in (0, -1))
        shown = enclosing(box for rect in ends for box in (rect, Rect(rect.x, rect.y, *self.size)))
        assert shown
        from liferender.figure.marks.rulers import room_for_rulers

        left, top = room_for_rulers(style, shown, room.font_size(style))
        return room.medium.up(left), room.medium.up(top)

    def check(self, viewport: Viewport) -> None:
        label_size(self.spec.panel, viewport)
        give_notes(self.spec, self.size, viewport)

    @property
    def has_fixed_colors(self) -> bool:
        panel = self.spec.panel
        return not (panel.marks or panel.labels or panel.style.rulers or self.spec.shows_density)

    @property
    def extent(self) -> str:
        return "of {} by {} cells".format(*self.size)

    def drawing(self, viewport: Viewport) -> Drawing:
        return PlayingDrawing(self.spec, viewport, self.page)

    def when(self, frame: int) -> str:
        return f"generation {self.spec.generations[frame]}"


class SpacetimeBlock(BoardBlock):
    """It shows one generation a row, and gains a row a frame."""

    @property
    def size(self) -> tuple[int, int]:
        return self.spec.camera.rect.width, len(self.spec.generations)

    @property
    def region(self) -> Region:
        return Region(self.spec.camera.rect.x, 0, *self.size)

    @property
    def still_frame(self) -> int:
        return len(self.spec.generations) - 1

    @property
    def motion(self) -> Motion:
        return Motion(self.spec.generations, self.spec.loops, can_tween=False)

    def drawing(self, viewport: Viewport) -> Drawing:
        return SpacetimeDrawing(self.spec, viewport, self.page)

    def when(self, frame: int) -> str:
        return f"generations {self.spec.generations[0]} to {self.spec.generations[frame]}"


@dataclass(frozen=True, eq=False)
class BoardPart(Part):
    block: BoardBlock
    unplaced: Viewport  # of the first frame, but for its area

    @property
    def viewport(self) -> Viewport:
        return self.unplaced._replace(area=self.area)

    @property
    def motion(self) -> Motion:
        return self.block.motion

    @property
    def has_fixed_colors(self) -> bool:
        return self.block.has_fixed_colors

    def check(self) -> None:
        check_labels(self.block.spec.panel)
        self.block.check(self.viewport)

    def still(self) -> list[Item]:
        return self.block.drawing(self.viewport).still(self.block.still_frame)

    def pictures(self, tween: int) -> Iterator[list[Item]]:
        items: list[Item] = []
        for items in self.block.drawing(self.viewport).pictures(tween):
            yield items
        yield from repeat(items)

    def description(self, frame: int | None) -> str:
        """It counts no cells, which could give an exercise away."""
        block, spec = self.block, self.block.spec
        frame = block.still_frame if frame is None else min(frame, len(spec.generations) - 1)
        source = f"the rule {spec.rule.name}" if spec.rule.is_known else spec.rule.name
        article = "An empty" if spec.is_blank else "A"
        return f"{article} board {block.extent} for {block.when(frame)} of {source}."


def boards_in(parts: Sequence[Part]) -> list[BoardPart]:
    return [part for part in parts if isinstance(part, BoardPart)]
