"""Finds the copies of a pattern that no other live cell touches.

A cell's code is its state, with which of the cells that touch it live. Wherever all of a shape's
cells have the codes that they have in the shape alone, there is a copy, and nothing touches it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from liferender.geometry import Array, Point, Rect
from liferender.life.analysis.index import ABSENT, CellIndex, as_bits
from liferender.life.analysis.symmetry import touching, turned, turns_of
from liferender.life.cells import Cells
from liferender.life.rules.neighborhood import Neighborhood

_FIRST_TRY = 8  # cells of a shape that are checked at once; the next tries double
_VOTERS = 24  # cells of a shape that choose where it may nearly lie
_FINALISTS = 4  # such places that are compared cell by cell
_MOST_PAIRS = 5_000_000  # of a voter and a live cell, over all the shapes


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


class Miss(NamedTuple):
    differing: int  # cells that are missing, in another state, or touch the others
    rect: Rect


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
        order = np.argsort([each[2][0] for each in columns], kind="stable")
        xs, ys, codes = np.array(columns)[order].transpose(1, 0, 2)
        self._sizes = np.array([shape.cells.population for shape in shapes])[order]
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
        return Copies(cells, _whole_ones(found(slice(None)), self._sizes[shapes], cells.population))

    def nearest_miss(self, index: CellIndex) -> Miss | None:
        """Of the places where most of a shape's cells are alive, the one at which the fewest cells differ."""
        cells, misses = index.cells, []
        if not cells.population:
            return None
        affordable = max(1, _MOST_PAIRS // (cells.population * _VOTERS))
        for row in range(len(self._sizes))[:: -(-len(self._sizes) // affordable)]:
            size = self._sizes[row]
            shape = Cells(self._xs[row, :size], self._ys[row, :size], self._codes[row, :size] % 256)
            voters = shape.select(slice(None, None, -(-size // _VOTERS)))
            xs, ys = (cells.xs - voters.xs[:, None]).ravel(), (cells.ys - voters.ys[:, None]).ravel()
            _, firsts, votes = np.unique(xs + (ys << 32), return_index=True, return_counts=True)
            for first in firsts[np.argsort(-votes, kind="stable")[:_FINALISTS]]:
                copy = shape.moved(int(xs[first]), int(ys[first]))
                near = index.around(copy, [(0, 0), *self._offsets])
                extra = np.setdiff1d(near, [ABSENT, *near[0]])
                assert copy.bounds
                misses.append(Miss(int((~index.holds(copy)).sum()) + len(extra), copy.bounds))
        return min(misses)


def _whole_ones(members: Array, sizes: Array, cells: int) -> Array:
    """Without the copies that lie mostly in a larger one, as one phase of a puffer may in another."""
    if len(sizes) < 2 or sizes.min() == sizes.max():
        return members
    largest = np.zeros(cells, np.int64)
    np.maximum.at(largest, members, sizes[:, None])
    is_shared = (largest[members] > sizes[:, None]) & (np.arange(members.shape[1]) < sizes[:, None])
    return members[2 * is_shared.sum(axis=1) <= sizes]


def _codes(index: CellIndex, offsets: Sequence[Point]) -> Array:
    return as_bits(index.around(index.cells, offsets) != ABSENT) * 256 + index.cells.states
