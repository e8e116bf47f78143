"""A board: a window on a run, through the generations that it shows.

Its `BoardSpec` says what it shows, and layout gives it a box. Its `Geometry` then says where the cells lie,
and a `Drawing` makes its items.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, inf
from typing import Self

from liferender.color import Color
from liferender.feedback import note
from liferender.figure.block import Arrangement, Block, Part, Room, Topic
from liferender.figure.board.drawing import Drawing
from liferender.figure.board.looks import check_labels, label_size
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Geometry, Viewport, ruling
from liferender.figure.medium import Scale
from liferender.geometry import Area, Rect, enclosing
from liferender.paint.picture import Item
from liferender.plan.time.timeline import Cue, Moment, Track
from liferender.plan.view import lattice_of

# A zoom has no number of cells. Beside other boards, it takes the room of so many along its longer side.
_ZOOM_ROOM = 50
_FAIR_ROUNDING = 0.08


@dataclass(frozen=True, eq=False)
class BoardBlock(Block):
    spec: BoardSpec
    page: Color  # what it lies on
    # Once it has filled a room: its width and height, and the size of its cells.
    box: tuple[float, float] | None = None
    scale: Scale | None = None
    margin: float = 0  # the share of each side that its subject and its text keep out of
    least_size: tuple[float, float] = (0, 0)  # If it is smaller, it is centred in that.

    @cached_property
    def span(self) -> tuple[float, float]:
        """Its width and height, in cell widths."""
        camera, region = self.spec.camera, self.spec.region
        if camera.zooms:
            return round(_ZOOM_ROOM * min(1, camera.aspect)), round(_ZOOM_ROOM / max(1, camera.aspect))
        return float(region.width), float(region.height) * self.spec.lattice.row_height

    @property
    def size(self) -> tuple[int, int]:
        """The room that it takes, in cell widths."""
        return ceil(self.span[0]), ceil(self.span[1])

    @property
    def topic(self) -> Topic:
        """What fills the placeholders of its caption and its legend."""
        spec = self.spec
        return Topic(spec.run, spec.generations, spec.revealed, spec.still_frame, spec.panel.reverse)

    @property
    def sets_own_scale(self) -> bool:
        """Whether `filling` makes it fit any room, whatever the room's scale."""
        return self.spec.is_fitted

    def filling(self, room: Room, is_bare: bool) -> Self:
        """For the only board on a canvas: an automatic view grows. On a bare one it runs off the edges."""
        left, top = self._rulers(room)
        # At least a pixel, so that a canvas that is too small is found to be.
        room = room._replace(width=max(1, room.width - left), height=max(1, room.height - top))
        spec, width, height = self.spec, room.width, room.height
        if spec.camera.zooms:
            aspect, snap = spec.camera.aspect, room.medium.snap
            across = width if width < inf else snap(height * aspect)
            down = height if height < inf else snap(width / aspect)
            return replace(self, box=(max(1, across), max(1, down)))
        if self.sets_own_scale:
            room = room._replace(scale=self._fitted(room))
        own_width, own_height = self._natural(room)
        if reach := spec.camera.reach:  # Beyond it, a loop might have a seam.
            cell = room.scale.cell / room.scale.shrink
            width = min(width, max(own_width, room.medium.down(reach.width * cell)))
            height = min(height, max(own_height, room.medium.down(reach.height * cell)))
        grows = spec.camera.is_automatic
        across = self._filled(own_width, width, room, is_bare, grows)
        down = self._filled(own_height, height, room, is_bare, grows and not spec.is_spacetime)
        return replace(self, box=(across, down), scale=room.scale)

    def cells(self, room: Room) -> tuple[int, int]:
        return self.size

    def arrange(self, room: Room) -> Arrangement:
        (width, height), area = self.least_size, Area(*self._rulers(room), *(self.box or self._natural(room)))
        spares = max(0, width - area.right), max(0, height - area.bottom)
        area = area.moved(*(room.medium.down(spare / 2) for spare in spares))
        return Arrangement(max(area.right, width), max(area.bottom, height), [self._part(area, room)])

    def _part(self, area: Area, room: Room) -> "BoardPart":
        return BoardPart(area, self, room, is_gray=self.spec.panel.style.grayscale)

    def _natural(self, room: Room) -> tuple[float, float]:
        """The box that just holds its view."""
        spec, (cell, shrink) = self.spec, room.scale
        line = 0 if spec.camera.zooms else ruling(spec, room.medium, room.scale).closing
        sides = map(room.scale.entries, self.size) if spec.is_snapped else (n / shrink for n in self.span)
        width, height = (room.medium.up(round(entries * cell + line, 9)) for entries in sides)
        return width, height

    def _fitted(self, room: Room) -> Scale:
        def within(line: float) -> Scale:
            sides = (side * (1 - 2 * self.margin) - line for side in (room.width, room.height))
            return Scale(min(max(1, side) / span for side, span in zip(sides, self.span, strict=True)))

        scale = within(0)
        # Cells that fit in whole pixels stay sharp, rather than make room for the grid's last line.
        is_sharp = scale.cell % 1 == 0 and not room.medium.is_physical
        return scale if is_sharp else within(ruling(self.spec, room.medium, scale).closing)

    def _filled(self, own: float, side: float, room: Room, is_bare: bool, grows: bool) -> float:
        """How much of one side of the room it takes. Where its edges show, it grows by whole cells."""
        spec, cell = self.spec, room.scale.cell
        if not grows or side == inf:
            return own if spec.is_snapped else min(own, side)
        if spec.lattice.shear or (is_bare and not spec.is_spacetime and max(room.width, room.height) < inf):
            return side
        if not spec.is_snapped:  # It stays centred, so it takes cells in pairs.
            return min(side, room.medium.snap(own + max(0, side - own) // (2 * cell) * 2 * cell))
        if is_bare and not room.medium.is_physical:  # On a screen, the last line may be lost.
            side += ruling(spec, room.medium, room.scale).closing
        return own + max(0, floor((side - own + 1e-6) / cell)) * cell

    def _rulers(self, room: Room) -> tuple[float, float]:
        """The room that they take on the left and above."""
        spec, style = self.spec, self.spec.panel.style
        if not style.rulers:
            return 0, 0
        from liferender.figure.board.rulers import room_for_rulers

        ends = (spec.camera.at(spec.generations[frame]) for frame in (0, -1))
        shown = enclosing(box for rect in ends for box in (rect, Rect(rect.x, rect.y, *self.size)))
        assert shown
        left, top = room_for_rulers(style, shown, room.font_size(style))
        return room.medium.up(left), room.medium.up(top)


@dataclass(frozen=True, eq=False)
class BoardPart(Part):
    block: BoardBlock
    room: Room

    @property
    def spec(self) -> BoardSpec:
        return self.block.spec

    @cached_property
    def geometry(self) -> Geometry:
        scale, font_size = self.block.scale or self.room.scale, self.room.font_size(self.spec.panel.style)
        return Geometry(self.spec, self.area, scale, font_size, self.room.medium, self.block.margin)

    @property
    def viewport(self) -> Viewport:
        return self.geometry.at_rest

    @property
    def closing_line(self) -> float:
        """What the grid's last line adds to its size."""
        return ruling(self.spec, self.room.medium, self.geometry.scale).closing

    def cues(self, end: Fraction) -> list[Cue]:
        marks = self.spec.panel.marks
        return [Cue(*fade, mark.place) for mark in marks for fade in mark.fades(end) if fade]

    def check(self) -> None:
        spec, panel = self.spec, self.spec.panel
        check_labels(panel)
        if panel.palette.states[1] == panel.palette.dead and not panel.palette.scale:
            note("live and dead cells have the same colour")
        if spec.camera.zooms:  # Its cells have no one size to check.
            return
        label_size(spec, self.viewport)
        if panel.marks:
            from liferender.figure.marks.notes import check_on_board

            check_on_board(self.geometry)
        asked, medium = panel.style.cell_size, self.room.medium
        if asked and asked.is_physical and medium.reduction == 1:
            scale = medium.scale(asked)
            if abs(ratio := scale.cell / scale.shrink / asked.pixels(medium.dpi) - 1) > _FAIR_ROUNDING:
                note(
                    f"cells are rounded to whole pixels, so at {medium.dpi:g} dpi the board is "
                    f"{abs(ratio):.0%} {'larger' if ratio > 0 else 'smaller'} than in PDF; "
                    "a higher `dpi` brings them closer"
                )

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        spec, draw = self.spec, Drawing(self.geometry, self.block.page).pictures
        if not spec.panel.reverse or all(moment.is_still for moment in moments):
            return draw(moments)
        from liferender.figure.board.reversal import backwards

        return backwards(draw, [spec.forward_moment(moment) for moment in moments])

    def description(self, frame: int | None) -> str:
        """It counts no cells, which could give an exercise away."""
        spec, generations = self.spec, self.spec.generations
        last = generations[spec.still_frame if frame is None else spec.track.own_frame(frame)]
        when = f"generation {last}"
        if spec.is_spacetime:
            rows, window = spec.track.rows, spec.camera.rows
            rows = (
                rows[window.start : window.stop]
                if window and frame is None
                else rows[: bisect_right(rows, last)]
            )
            when = f"generations {rows[-len(window or rows) :][0]} to {rows[-1]}"
        board, source = self._names
        return f"{board} for {when} of {source}."

    @cached_property
    def _names(self) -> tuple[str, str]:
        """For the board, and for what it runs."""
        spec = self.spec
        size = self.viewport.cells.size if spec.is_snapped else map(round, spec.region[2:])
        extent = "seen by a moving camera" if spec.camera.zooms else "of {} by {} cells".format(*size)
        return f"{'An empty' if spec.is_blank else 'A'} board {extent}", spec.rule.in_words


def boards_of(track: Track, page: Color, is_blank: bool) -> list[BoardBlock]:
    """Those of a framed panel. A strip becomes a board for each generation."""
    panel, run = track.panel, track.run
    if panel.layout == "spacetime":
        specs = [BoardSpec(track, filled_rows=panel.reveal)]
    elif panel.layout == "single":
        specs = [BoardSpec(track, is_blank)]
    else:
        revealed, specs = len(track.generations[: panel.reveal]), []
        # A blank board cropped to its answer would give that away, and not line up with the others.
        cameras = [track.camera] if revealed < len(track.generations) else track.cameras
        for index, generation in enumerate(track.generations):
            camera = cameras[index % len(cameras)].stopped(generation, lattice_of(panel))
            own = Track(panel, run, [generation], cameras=[camera])
            specs.append(BoardSpec(own, is_blank=index >= revealed))
        specs = specs[::-1] if panel.reverse else specs
    return [BoardBlock(spec, page) for spec in specs]


def boards_in(parts: Sequence[Part]) -> list[BoardPart]:
    return [part for part in parts if isinstance(part, BoardPart)]
