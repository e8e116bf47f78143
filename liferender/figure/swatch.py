"""A legend's swatch: a tiny board with the mark or state on it, so it looks just as the real thing does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

import numpy as np

from liferender.figure.block import Arrangement, Block, Part, Room, remembered
from liferender.figure.board.block import BoardBlock, BoardPart, boards_in
from liferender.figure.board.spec import BoardSpec
from liferender.figure.marks.lines import usual_stroke
from liferender.figure.medium import Scale
from liferender.formats.pattern import Pattern
from liferender.geometry import Rect
from liferender.life.cells import Cells
from liferender.life.topology import Topology
from liferender.paint.picture import Item
from liferender.plan.time.timeline import Track
from liferender.plan.view.camera import Camera
from liferender.record.run import Run
from liferender.scene.marks import (
    BoxMark,
    CellArrows,
    Halo,
    Labels,
    LabelsBy,
    LineMark,
    Mark,
    OutlineMark,
    Paint,
    PlacedText,
    Ring,
)
from liferender.scene.selectors import Drawn, Inside, Listed
from liferender.scene.syntax.scalars import Length
from liferender.scene.worlds.world import World
from liferender.text.typeface import Typeface

_CELL = 1.05  # ems
_ON_A_FILL = 0.6  # the size of a live cell, so that its fill shows around it
_FINE = 7  # cells to an em, for a mark that is drawn over cells


@dataclass(frozen=True, eq=False)
class Swatch(Block):
    board: BoardBlock  # whose style it has
    marks: Sequence[Mark]
    state: int = 0

    @remembered
    def arrange(self, room: Room) -> Arrangement:
        is_one_cell = all(isinstance(mark, Paint | CellArrows) for mark in self.marks)
        spec, cell = self._one_cell(room) if is_one_cell else self._over_cells(room)
        tiny = BoardBlock(spec, self.board.page).arrange(room._replace(scale=Scale(cell)))
        (part,) = boards_in(tiny.parts)
        return tiny._replace(parts=[_SwatchPart(part.area, part)])

    def _one_cell(self, room: Room) -> tuple[BoardSpec, float]:
        style, origin = self.board.spec.panel.style, Cells.at([(0, 0)])
        paints = [mark for mark in self.marks if isinstance(mark, Paint)]
        colored = [mark for mark in paints if mark.is_drawn or (mark.color and not mark.labels)]
        is_alive = any(not (mark.is_drawn or isinstance(mark, Halo)) for mark in colored)
        is_on_a_fill = colored and any(mark.fill for mark in paints)
        marks = [_on_cell(mark, origin) for mark in self.marks]
        size = min(style.shape_size or 1, _ON_A_FILL) if is_on_a_fill else style.shape_size
        spec = self._spec(Rect(0, 0, 1, 1), marks, self.state or int(is_alive), grid=True, shape_size=size)
        labels = (style.typeface.width(mark.labels.texts[0]) for mark in marks if mark.labels)
        least = 2 * max([1, *labels]) * room.medium.smallest_label
        return spec, room.medium.up(max(_CELL * room.font_size(style), least))

    def _over_cells(self, room: Room) -> tuple[BoardSpec, float]:
        """On cells too fine to be seen, with lines as thick as on the real board."""
        style = self.board.spec.panel.style
        stroke = usual_stroke(boards_in(self.board.arrange(room).parts)[0].viewport, style)
        ems = max(_ems_across(mark, style.typeface) for mark in self.marks)
        view = Rect(0, 0, ceil(ems * _FINE), _FINE + 2)
        marks = [_in_view(mark, view) for mark in self.marks]
        marks = [replace(mark, line_width=mark.line_width or Length(Fraction(stroke))) for mark in marks]
        cell = max(room.medium.hairline, room.medium.snap(room.font_size(style) / _FINE))
        return self._spec(view, marks, 0, grid=False, shape_size=None), cell

    def _spec(
        self, view: Rect, marks: list[Mark], state: int, grid: bool, shape_size: float | None
    ) -> BoardSpec:
        panel = self.board.spec.panel
        style = panel.style._replace(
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
        palette = panel.palette._replace(trail=[], age=[], grid=grid_color)
        cells = Cells.from_array(np.full((1, 1), state, np.uint8))
        world = World(Pattern(cells), panel.world.rule, Topology(view))
        panel = panel._replace(
            world=world,
            style=style,
            palette=palette,
            labels=None,
            marks=marks,
            layout="single",
            view=view,
            keyframes=(),
        )
        return BoardSpec(Track(panel, Run(world), [0], cameras=[Camera(view, is_automatic=False)]))


def _always(mark: Mark) -> Mark:
    return replace(mark, generations=None, seconds=None)


def _on_cell(mark: Mark, cell: Cells) -> Mark:
    if not isinstance(mark, Paint):
        assert isinstance(mark, CellArrows)
        return _always(replace(mark, cells=cell))
    labels = mark.labels and Labels(mark.labels.texts[:2][-1:], LabelsBy.NOTHING, mark.place)
    plain = Paint(**vars(mark))  # A halo would lie outside the cell.
    return _always(replace(plain, cells=(Drawn if mark.is_drawn else Listed)(cell), labels=labels))


def _ems_across(mark: Mark, typeface: Typeface) -> float:
    if isinstance(mark, PlacedText):
        return mark.text.longest_line(typeface) + 1
    return 2 if isinstance(mark, LineMark) else 1.25


def _in_view(mark: Mark, view: Rect) -> Mark:
    """A copy that just fills the view."""
    inner, x, y = view.grown(-1), Fraction(view.width - 1, 2), Fraction(view.height - 1, 2)
    match mark:
        case BoxMark():
            mark = replace(mark, rect=inner)
        case Ring():
            mark = replace(mark, centre=(x, y), radius=Fraction(inner.height, 2))
        case LineMark():
            mark = replace(mark, path=((Fraction(1, 2), y), (2 * x - Fraction(1, 2), y)))
        case PlacedText():
            mark = replace(mark, centre=(x, y), font_size=None)
        case OutlineMark():
            mark = replace(mark, cells=Inside(inner))
        case _:
            mark = Paint(Inside(inner), fill=mark.fill)
    return _always(mark)


@dataclass(frozen=True, eq=False)
class _SwatchPart(Part):
    """Unlike a `BoardPart`, it is not counted among the figure's boards."""

    board: BoardPart

    @property
    def is_gray(self) -> bool:
        return self.board.is_gray

    def still(self) -> list[Item]:
        return replace(self.board, area=self.area).still()
