"""A legend's swatch: a tiny board with the mark or state on it, so it looks just as the real thing does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import ceil

import numpy as np

from liferender.errors import located
from liferender.figure.block import Arrangement, Block, Part, Room, remembered
from liferender.figure.board.block import BoardBlock, BoardPart, boards_in
from liferender.figure.board.spec import BoardSpec
from liferender.figure.marks.cells import CellMark, CellMarks
from liferender.figure.medium import Scale
from liferender.formats.pattern import Pattern
from liferender.geometry import Rect
from liferender.life.cells import Cells
from liferender.life.topology import Topology
from liferender.paint.picture import Item
from liferender.plan.time.timeline import Moment, Track
from liferender.plan.view import Camera
from liferender.record.run import Run
from liferender.record.sampling import Channels, Request, samples, stacked
from liferender.scene.marks import Mark
from liferender.scene.spec import Panel
from liferender.scene.syntax.scalars import Length
from liferender.scene.worlds.world import World

_CELL = 1.05  # ems
_ON_A_FILL = 0.6  # the size of a live cell, so that its fill shows around it
_FINE = 7  # cells to an em, for a mark that is drawn over cells
_WIDEST_LOOK = 4096  # cells across; a larger board is looked at in blocks


@dataclass(frozen=True, eq=False)
class Swatch(Block):
    board: BoardBlock  # whose style it has
    marks: Sequence[Mark]
    state: int = 0

    @remembered
    def arrange(self, room: Room) -> Arrangement:
        ems = max((mark.swatch_width(self.board.spec.panel.style) for mark in self.marks), default=0)
        spec, cell = self._over_cells(room, ems) if ems else self._one_cell(room)
        tiny = BoardBlock(spec, self.board.page).arrange(room._replace(scale=Scale(cell)))
        (part,) = boards_in(tiny.parts)
        return tiny._replace(parts=[_SwatchPart(part.area, part)])

    def _one_cell(self, room: Room) -> tuple[BoardSpec, float]:
        style, cell = self.board.spec.panel.style, Rect(0, 0, 1, 1)
        marks = self._marks_in(cell)
        has_shape = any(mark.color and not mark.labels for mark in marks)
        is_on_a_fill = has_shape and any(mark.fill for mark in marks)
        size = min(style.shape_size or 1, _ON_A_FILL) if is_on_a_fill else style.shape_size
        spec = self._spec(cell, marks, self.state or self._marked_state, grid=True, shape_size=size)
        labels = (style.typeface.width(mark.labels.texts[0]) for mark in marks if mark.labels)
        least = 2 * max([1, *labels]) * room.medium.smallest_label
        return spec, room.medium.up(max(_CELL * room.font_size(style), least))

    @cached_property
    def _marked_state(self) -> int:
        """Live cells that hide a mark's fill take a colour from it, and then so must its swatch."""
        spec, real = self.board.spec, CellMarks(self.board.spec, [])
        fills = [mark for mark in self.marks if isinstance(mark, CellMark) and mark.fill and not mark.color]
        if not (fills and real.hide_fills):
            return 0
        likely = spec.generations[spec.still_frame], *spec.generations
        now = next(filter(fills[-1].shows_at, likely), likely[0])
        view, rows = spec.camera.at(now), spec.track.rows if spec.is_spacetime else [now]
        shrink = 1 + max(*view.size, len(rows)) // _WIDEST_LOOK
        requests = [Request(row, view, shrink, Channels()) for row in rows[::shrink]]
        taken = list(samples(spec.run, requests))
        with located(fills[-1].place):
            return fills[-1].state_in_swatch(real, stacked(taken) if spec.is_spacetime else taken[0])

    def _over_cells(self, room: Room, ems: float) -> tuple[BoardSpec, float]:
        """On cells too fine to be seen, with lines as thick as on the real board."""
        style = self.board.spec.panel.style
        stroke = boards_in(self.board.arrange(room).parts)[0].viewport.usual_stroke(style)
        view = Rect(0, 0, ceil(ems * _FINE), _FINE + 2)
        marks = self._marks_in(view)
        marks = [replace(mark, line_width=mark.line_width or Length(Fraction(stroke))) for mark in marks]
        cell = max(room.medium.hairline, room.medium.snap(room.font_size(style) / _FINE))
        return self._spec(view, marks, 0, grid=False, shape_size=None), cell

    def _marks_in(self, view: Rect) -> list[Mark]:
        return [replace(mark.in_swatch(view), generations=None, seconds=None) for mark in self.marks]

    def _spec(
        self, view: Rect, marks: list[Mark], state: int, grid: bool, shape_size: float | None
    ) -> BoardSpec:
        panel = self.board.spec.panel
        style = panel.style._replace(
            stated=panel.style.stated | {"shape_size", "grid_color"},  # However small, it has those.
            fits_canvas=False,
            lattice="square",
            shape_size=shape_size,
            grid=grid,
            grid_width=None,
            grid_major=0,
            border=None,
            rulers=False,
            fate=False,
        )
        # A dead cell is only its frame, which must show even in a style that has no grid.
        grid_color = panel.palette.grid if state or marks else panel.palette.major
        palette = panel.palette._replace(trail=[], age=[], grid=grid_color, scale=None)
        cells = Cells.from_array(np.full((1, 1), state, np.uint8))
        world = World(Pattern(cells), panel.world.rule, Topology(view))
        panel = Panel(panel.number, world, palette, style, marks=marks, view=view, place=panel.place)
        return BoardSpec(Track(panel, Run(world), [0], cameras=[Camera(view, is_automatic=False)]))


@dataclass(frozen=True, eq=False)
class _SwatchPart(Part):
    """Unlike a `BoardPart`, it is not counted among the figure's boards."""

    board: BoardPart

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        return repeat(replace(self.board, area=self.area).still())
