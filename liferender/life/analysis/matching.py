"""Finds the copies of a pattern that no other live cell touches.

A cell's code is its state, with which of the cells that touch it live. Wherever all of a shape's
cells have the codes that they have in the shape alone, there is a copy, and nothing touches it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.analysis.index import ABSENT, CellIndex, as_bits
from liferender.life.analysis.symmetry import touching, turned, turns_of
from liferender.life.cells import Cells
from liferender.life.rules.neighborhood import Neighborhood

_FIRST_TRY = 8  # cells of a shape that are checked at once; the next tries double


class Copies(NamedTuple):
    among: Cells
    members: Array  # a row for each copy: where its cells are among those, some perhaps twice

    @property
    def total(self) -> int:
        return len(self.members)

    @property
    def cells(self) -> Cells:
        return self.among.select(np.unique(self.members))

    def each(self) -> list[Cells]:
        return [self.among.select(np.unique(row)) for row in self.members]


class Matcher:
    """For any of the phases, turned or mirrored. None of them is empty."""

    def __init__(self, phases: Iterable[Cells], neighborhood: Neighborhood) -> None:
        self._offsets = touching(neighborhood)
        variants = (
            turned(phase, turn).placed(0, 0).sorted() for phase in phases for turn in turns_of(neighborhood)
        )
        shapes = {
            (v.xs.tobytes(), v.ys.tobytes(), v.states.tobytes()): CellIndex(v) for v in variants
        }.values()
        self.reach = max(max(int(s.cells.xs.max()), int(s.cells.ys.max())) for s in shapes) + 1
        size = max(shape.cells.population for shape in shapes)
        # A row for each shape, measured from its first cell. A short one repeats its cells.
        columns = [
            [np.resize(values, size) for values in (s.cells.xs, s.cells.ys, _codes(s, self._offsets))]
            for s in shapes
        ]
        xs, ys, codes = np.array(sorted(columns, key=lambda each: each[2][0])).transpose(1, 0, 2)
        self._xs, self._ys, self._codes = xs - xs[:, :1], ys - ys[:, :1], codes

    def copies(self, index: CellIndex) -> Copies:
        cells, codes = index.cells, np.append(_codes(index, self._offsets), ABSENT)
        firsts, lasts = (self._codes[:, 0].searchsorted(codes, side) for side in ("left", "right"))
        anchors = np.repeat(np.arange(len(codes)), lasts - firsts)
        shapes = firsts[anchors] + np.arange(len(anchors)) - anchors.searchsorted(anchors)

        def found(columns: slice) -> Array:
            return index.find(
                cells.xs[anchors, None] + self._xs[shapes, columns],
                cells.ys[anchors, None] + self._ys[shapes, columns],
            )

        checked = 0
        while len(anchors) and checked < self._codes.shape[1]:
            columns = slice(checked, checked := 2 * checked + _FIRST_TRY)
            agree = (codes[found(columns)] == self._codes[shapes, columns]).all(axis=1)
            anchors, shapes = anchors[agree], shapes[agree]
        return Copies(cells, found(slice(None)))


def _codes(index: CellIndex, offsets: Sequence[Point]) -> Array:
    return as_bits(index.around(index.cells, offsets) != ABSENT) * 256 + index.cells.states
