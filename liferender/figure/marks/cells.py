"""Marks that change how cells look: fills, colours, drawn placements and labels."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

import numpy as np

from liferender.figure.board.looks import Marking
from liferender.figure.board.spec import BoardSpec
from liferender.figure.marks.regions import as_mask, entries, is_spacetime, picker_of, region_shown
from liferender.geometry import Array
from liferender.life.analysis.index import CellIndex, spread
from liferender.life.cells import Cells
from liferender.life.rules.totalistic import Totalistic
from liferender.record.sampling import Sample
from liferender.scene.marks import Halo, Labels, LabelsBy, Mark, Paint
from liferender.scene.selectors import FixedCells, Ghost, Inside, Listed, Live, Outside, Swept, is_constant


class CellMarks:
    """Gives each cell the number of one of its `markings`; 0 is none."""

    def __init__(self, spec: BoardSpec) -> None:
        self.markings = [Marking()]
        self._spec, self._picker, panel = spec, picker_of(spec), spec.panel
        marks = [Paint(Outside(None), labels=panel.labels)] if panel.labels else []
        marks += [mark for mark in panel.marks if isinstance(mark, Paint)]
        self._fixed = list(takewhile(_is_fixed, marks))
        self._changing = marks[len(self._fixed) :]
        self._ground: tuple[object, Array] | None = None  # the fixed marks, as they were last worked out
        self._numbers = {Marking(): 0}
        self.opacities: Mapping[Mark, float] = {}  # of the marks that have `seconds`, just now

    @property
    def is_empty(self) -> bool:
        return not (self._fixed or self._changing)

    def has(self, mark: Mark) -> bool:
        return mark in self._changing or mark in self._fixed

    def numbers(self, sample: Sample) -> Array:
        due = [[mark.shows_at(now) for now in sample.generations] for mark in self._fixed if mark.generations]
        key = sample.rect, sample.shrink, due
        if not self._ground or self._ground[0] != key:
            self._ground = key, self._painted(np.zeros(sample.states.size, np.int32), self._fixed, sample)
        return self._painted(self._ground[1].copy(), self._changing, sample).reshape(sample.states.shape)

    def with_colors_of(self, numbers: Array, upcoming: Array, where: Array) -> Array:
        """For cells that grow in a tween, and should do so in the colour that they are about to have."""
        result, places = numbers.flatten(), np.flatnonzero(where & (numbers != upcoming))
        later = upcoming.ravel()[places]
        for number in np.unique(later).tolist():
            self._change(result, places[later == number], color=self.markings[number].color)
        return result.reshape(numbers.shape)

    def _painted(self, numbers: Array, marks: list[Paint], sample: Sample) -> Array:
        for mark in marks:
            is_due = np.array([mark.shows_at(generation) for generation in sample.generations])
            if is_due.any() and (opacity := self.opacities.get(mark, 1)):
                before = numbers.copy() if opacity < 1 else None
                self._paint(numbers, mark, sample, is_due)
                if before is not None:
                    self._fade(numbers, before, opacity)
        return numbers

    def _fade(self, numbers: Array, before: Array, opacity: float) -> None:
        """Lets what the cells were show through the change that a mark has made."""
        places = np.flatnonzero(numbers != before)
        pairs, which = np.unique([before[places], numbers[places]], axis=1, return_inverse=True)
        sides = [(self.markings[under], self.markings[over]) for under, over in pairs.T.tolist()]
        faded = [
            self._number(over._replace(under=under, opacity=opacity, over=over)) for under, over in sides
        ]
        numbers[places] = np.array(faded, numbers.dtype)[which.ravel()]

    def _number(self, marking: Marking) -> int:
        if marking not in self._numbers:
            self._numbers[marking] = len(self.markings)
            self.markings.append(marking)
        return self._numbers[marking]

    def _paint(self, numbers: Array, mark: Paint, sample: Sample, is_due: Array) -> None:
        def in_due_rows(places: Array) -> Array:
            return places if is_due.all() else places[is_due[places // sample.states.shape[1]]]

        places = in_due_rows(
            self._halo(mark, sample) if isinstance(mark, Halo) else self._covered(mark, sample)
        )
        color = None if mark.is_ghost else mark.color
        changes = {"fill": mark.fill, "label_color" if mark.labels else "color": color}
        self._change(numbers, places, **{key: value for key, value in changes.items() if value})
        if mark.is_drawn:
            drawn, color = self._covered(mark, sample), mark.color or self._spec.panel.palette.states[1]
            self._change(numbers, in_due_rows(drawn), drawn=color, is_hollow=mark.is_hollow)
        if mark.labels and sample.shrink == 1:  # A zoom shows them once they fit.
            places = places[self._on_board(sample).ravel()[places]]
            codes = self._label_codes(mark.labels, sample).ravel()[places]
            for code in np.unique(codes).tolist():
                self._change(numbers, places[codes == code], label=mark.labels.texts[code])

    def _change(self, numbers: Array, places: Array, **changes: Any) -> None:
        before = numbers[places]
        table = np.bincount(before)
        for number in np.flatnonzero(table).tolist():
            table[number] = self._number(self.markings[number].changed(**changes))
        numbers[places] = table[before]

    def _covered(self, mark: Paint, sample: Sample) -> Array:
        if isinstance(mark.cells, Live):
            return np.flatnonzero(self._spec.rule.counted(sample.states))
        region = region_shown(
            self._spec, self._picker, mark.cells, sample.generations, sample.rect, sample.shrink
        )
        return entries(region, sample.rect, sample.shrink)

    def _halo(self, mark: Paint, sample: Sample) -> Array:
        if isinstance(mark.cells, FixedCells) or is_spacetime(self._spec):
            return self._halo_in_view(mark, sample)
        rule, board = self._spec.rule, self._spec.run.world.board
        near = sample.rect.grown(rule.radius)
        cells = self._picker.live_among(mark.cells, sample.generation, near)
        cells = cells if board else cells.select(cells.inside(near))
        xs, ys = CellIndex(cells, board).on_board(*spread(cells, rule.neighborhood.offsets(centre=True)))
        places = entries(Listed(Cells(xs.ravel(), ys.ravel())), sample.rect, sample.shrink)
        places = places[self._on_board(sample).ravel()[places]] if board else places
        # The ground that cells cover over time is tinted whole, whichever of them live now.
        if isinstance(mark.cells, Swept | Ghost):
            return places
        # Its own cells are filled too, or a round one would stand in a square hole.
        own = (
            entries(Listed(cells), sample.rect, sample.shrink)
            if not (mark.color or mark.labels)
            else places[:0]
        )
        return np.concatenate([places[sample.states.ravel()[places] == 0], own])

    def _halo_in_view(self, mark: Paint, sample: Sample) -> Array:
        neighborhood, shrink = self._spec.rule.neighborhood, sample.shrink
        if mark.is_drawn and isinstance(mark.cells, Listed):
            near = sample.rect.grown(neighborhood.radius * shrink)
            live = as_mask(entries(mark.cells, near, shrink), near.shape(shrink))
        else:
            covered = as_mask(self._covered(mark, sample), sample.states.shape)
            live = np.pad(covered & (sample.states != 0), neighborhood.radius)
        inner = slice(neighborhood.radius, -neighborhood.radius)
        return np.flatnonzero(
            (neighborhood.count(live.view(np.uint8)) > 0) & ~live[inner, inner] & (sample.states == 0)
        )

    def _on_board(self, sample: Sample) -> Array:
        world, rect = self._spec.run.world, sample.rect
        held = world.board.span(rect) if world.board else rect
        # Every row of a space-time diagram is the same strip.
        held = held._replace(y=rect.y, height=rect.height) if world.rule.dimensions == 1 else held
        return as_mask(entries(Inside(held), rect, sample.shrink), sample.states.shape)

    def _label_codes(self, labels: Labels, sample: Sample) -> Array:
        if labels.by in (LabelsBy.STATE, LabelsBy.NOTHING):
            return sample.states * (labels.by is LabelsBy.STATE)
        assert sample.neighbors is not None
        if labels.by is LabelsBy.NEIGHBORS:
            return sample.neighbors
        rule = self._spec.rule
        assert isinstance(rule, Totalistic) and sample.upcoming is not None
        dying = np.where(sample.neighbors < min(rule.survival), 1, 2)
        return np.where(sample.states, np.where(sample.upcoming, 0, dying), 3 + sample.upcoming)


def _is_fixed(mark: Paint) -> bool:
    """Whether it looks the same whichever cells live."""
    reads_cells = isinstance(mark, Halo) or (mark.labels and mark.labels.by is not LabelsBy.NOTHING)
    return is_constant(mark.cells) and not reads_cells and not mark.seconds
