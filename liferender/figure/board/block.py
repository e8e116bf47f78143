"""A board: a window on a run, through the generations that it shows.

Its `BoardSpec` says what it shows, its `Sizing` how large it is, and a `Drawing` makes its items.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from liferender.color import Color
from liferender.figure.block import Arrangement, Block, Part, Room, Topic
from liferender.figure.board.drawing import PixelDrawing
from liferender.figure.board.looks import check_labels, label_size
from liferender.figure.board.notes import give_notes, note_look
from liferender.figure.board.sizing import AnySize, Sizing, WholePixels, Zooming
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.geometry import Rect, enclosing
from liferender.lattice import Region
from liferender.life.rules.base import Ability
from liferender.paint.picture import Item
from liferender.plan.time.clock import STILL, Cue, Moment, Motion
from liferender.plan.view.views import Framing


@dataclass(frozen=True, eq=False)
class BoardBlock(Block):
    sizing: Sizing
    page: Color  # what it lies on
    least_size: tuple[float, float] = (0, 0)  # If it is smaller, it is centred in that.

    @property
    def spec(self) -> BoardSpec:
        return self.sizing.spec

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows of cells."""
        return self.sizing.size

    @property
    def region(self) -> Region:
        return self.spec.region

    @property
    def still_frame(self) -> int:
        return self.spec.still_frame

    @property
    def topic(self) -> Topic:
        """What fills the placeholders of its caption and its legend."""
        spec = self.spec
        return Topic(spec.run, spec.generations, spec.revealed, self.still_frame, spec.panel.reverse)

    @property
    def sets_own_scale(self) -> bool:
        """Whether `filling` makes it fit any room, whatever the room's scale."""
        return self.spec.is_fitted

    def filling(self, room: Room, is_bare: bool) -> Self:
        """For the only board on a canvas: an automatic view grows. On a bare one it runs off the edges."""
        left, top = self._rulers(room)
        # At least a pixel, so that a canvas that is too small is found to be.
        inner = room._replace(width=max(1, room.width - left), height=max(1, room.height - top))
        return replace(self, sizing=self.sizing.filling(inner, is_bare))

    def with_margin(self, share: float) -> Self:
        return replace(self, sizing=replace(self.sizing, margin=share))

    def cells(self, room: Room) -> tuple[int, int]:
        return self.sizing.cells

    def arrange(self, room: Room) -> Arrangement:
        viewport, (left, top) = self.sizing.viewport(room), self._rulers(room)
        (width, height), area = self.least_size, viewport.area.moved(left, top)
        area = area.moved(
            *(room.medium.down(max(0, spare) / 2) for spare in (width - area.right, height - area.bottom))
        )
        part = BoardPart(area, replace(self, sizing=self.sizing.placed(viewport)), viewport)
        return Arrangement(max(area.right, width), max(area.bottom, height), [part])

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


@dataclass(frozen=True, eq=False)
class BoardPart(Part):
    block: BoardBlock
    unplaced: Viewport  # of the first frame, but for its area

    @property
    def viewport(self) -> Viewport:
        return self.unplaced._replace(area=self.area)

    @property
    def motion(self) -> Motion:
        return self.block.spec.motion

    @property
    def is_gray(self) -> bool:
        return self.block.spec.panel.style.grayscale

    def cues(self, end: Fraction) -> list[Cue]:
        marks = self.block.spec.panel.marks
        return [Cue(*fade, mark.place) for mark in marks for fade in mark.fades(end) if fade]

    def check(self) -> None:
        spec = self.block.spec
        check_labels(spec.panel)
        if spec.camera.zooms:  # Its cells have no one size to check.
            note_look(spec.panel)
        else:
            label_size(spec.panel, self.viewport)
            give_notes(spec, self.block.size, self.viewport)

    def still(self) -> list[Item]:
        return next(self.pictures([STILL]))

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        spec = self.block.spec
        if not spec.panel.reverse or all(moment.is_still for moment in moments):
            return self._drawn(moments)
        from liferender.figure.board.reversal import backwards

        return backwards(self._drawn, [spec.forward_moment(moment) for moment in moments])

    def _drawn(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        spec, page = self.block.spec, self.block.page
        if not spec.is_smooth:
            return PixelDrawing(spec, self.viewport, page).pictures(moments)
        from liferender.figure.board.smooth import SmoothDrawing

        return SmoothDrawing(spec, self.viewport, page).pictures(moments)

    def description(self, frame: int | None) -> str:
        """It counts no cells, which could give an exercise away."""
        spec, generations = self.block.spec, self.block.spec.generations
        last = generations[spec.still_frame if frame is None else spec.motion.own_frame(frame)]
        when = f"generations {generations[0]} to {last}" if spec.is_spacetime else f"generation {last}"
        board, source = self._names
        return f"{board} for {when} of {source}."

    @cached_property
    def _names(self) -> tuple[str, str]:
        """For the board, and for what it runs."""
        spec = self.block.spec
        extent = (
            "seen by a moving camera" if spec.camera.zooms else "of {} by {} cells".format(*self.block.size)
        )
        source = f"the rule {spec.rule.name}" if spec.rule.can(Ability.STEPS) else spec.rule.name
        return f"{'An empty' if spec.is_blank else 'A'} board {extent}", source


def boards_of(framing: Framing, page: Color, is_blank: bool) -> list[BoardBlock]:
    """Those of a framed panel. A strip becomes a board for each generation."""
    panel, run, timeline = framing.selection
    whole = BoardSpec(panel, run, timeline.generations, framing.camera, timeline.loops)
    if panel.layout == "spacetime":
        specs = [whole._replace(filled_rows=panel.reveal)]
    elif panel.layout == "single":
        specs = [whole._replace(is_blank=is_blank)]
    else:
        revealed, specs = len(timeline.generations[: panel.reveal]), []
        # A blank board cropped to its answer would give that away, and not line up with the others.
        cameras = [framing.camera] if revealed < len(timeline.generations) else framing.cameras
        for index, generation in enumerate(timeline.generations):
            camera = cameras[index % len(cameras)].stopped(generation, whole.lattice)
            specs.append(BoardSpec(panel, run, [generation], camera, is_blank=index >= revealed))
        specs = specs[::-1] if panel.reverse else specs
    sizing = Zooming if whole.camera.zooms else AnySize if whole.is_smooth else WholePixels
    return [BoardBlock(sizing(spec), page) for spec in specs]


def boards_in(parts: Sequence[Part]) -> list[BoardPart]:
    return [part for part in parts if isinstance(part, BoardPart)]
