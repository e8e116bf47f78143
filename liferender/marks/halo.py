"""`{halo: CELLS}`: the dead cells next to the live ones among those."""

from dataclasses import replace

import numpy as np

from liferender.figure.marks.cells import CellMarks
from liferender.geometry import Array, Rect
from liferender.life.analysis.index import brought_round, spread
from liferender.life.cells import Cells
from liferender.marks import CELLS, Entry, Key, Mark, Sketch
from liferender.marks.cells import PAINT_KEYS, Paint, read_paint
from liferender.record.cell_sets import as_mask, entries
from liferender.record.sampling import Sample
from liferender.scene.selectors import Drawn, FixedCells, Ghost, Listed, Swept, unfiltered

KEYS = {"halo": Key(CELLS, "Paints the dead cells next to the live ones among these."), **PAINT_KEYS}


def read(entry: Entry) -> list[Mark]:
    return read_paint(entry, entry.selector("halo"), Halo)


class Halo(Paint):
    is_ground = True
    is_fixed = False

    def colored(self, entry: Entry) -> Paint:
        """Its cells are dead, so a `color` alone can only be meant as their fill."""
        is_idle = self.color and not (self.fill or self.labels or self.drawn)
        return replace(self, fill=self.color, color=None) if is_idle else super().colored(entry)

    def washes(self, states: Array) -> bool:
        return False

    def places(self, marks: CellMarks, sample: Sample) -> Array:
        if isinstance(self.cells, FixedCells) or marks.spec.is_spacetime:
            return self._in_view(marks, sample)
        rule, board = marks.spec.rule, marks.spec.run.world.board
        near = sample.rect.grown(rule.radius)
        cells = marks.picker.live_among(self.cells, sample.generation, near)
        cells = cells if board else cells.select(cells.inside(near))
        xs, ys = brought_round(*spread(cells, rule.neighborhood.offsets(centre=True)), board)
        around = Listed(Cells(xs.ravel(), ys.ravel()))
        places = marks.on_board(entries(around, sample.rect, sample.shrink), sample)
        # The ground that cells cover over time is tinted whole, whichever of them live now.
        if isinstance(unfiltered(self.cells), Swept | Ghost):
            return places
        # Its own cells are filled too, or a round one would stand in a square hole.
        own = places[:0] if self.color or self.labels else entries(Listed(cells), sample.rect, sample.shrink)
        return np.concatenate([places[sample.states.ravel()[places] == 0], own])

    def _in_view(self, marks: CellMarks, sample: Sample) -> Array:
        neighborhood, shrink = marks.spec.rule.neighborhood, sample.shrink
        if isinstance(self.cells, Drawn):
            near = sample.rect.grown(neighborhood.radius * shrink)
            live = as_mask(entries(self.cells, near, shrink), near.shape(shrink))
        else:
            covered = as_mask(marks.covered(self.cells, sample), sample.states.shape)
            live = np.pad(covered & (sample.states != 0), neighborhood.radius)
        inner = slice(neighborhood.radius, -neighborhood.radius)
        is_beside = neighborhood.count(live.view(np.uint8)) > 0
        return np.flatnonzero(is_beside & ~live[inner, inner] & (sample.states == 0))

    def in_playground(self) -> list[Sketch] | None:
        sketches = super().in_playground()
        return sketches and [each | {"isHalo": True} for each in sketches]

    def in_swatch(self, view: Rect) -> Mark:
        return Paint.in_swatch(self if self.drawn or self.labels else replace(self, color=None), view)
