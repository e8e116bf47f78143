"""Marks that change how cells look, and what they do that with."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np

from liferender.color import Color
from liferender.errors import located
from liferender.figure.board.looks import Marking, base_tones
from liferender.figure.board.spec import BoardSpec
from liferender.figure.marks.schedule import Schedule
from liferender.geometry import Array, Rect
from liferender.life.analysis.playhead import Playhead
from liferender.life.cells import Cells
from liferender.paint.inks import translated
from liferender.record.cell_sets import as_mask, combined, entries
from liferender.record.picking import Picker
from liferender.record.sampling import Sample
from liferender.scene.marks import Mark, owners_in
from liferender.scene.selectors import FixedCells, Inside, Listed, Live, Selector


class CellMark(Mark):
    def paint(self, marks: "CellMarks", sample: Sample) -> None:
        """By calls of `marks.change`."""
        raise NotImplementedError

    @property
    def is_fixed(self) -> bool:
        """Whether it does the same whichever cells live."""
        return False

    def state_in_swatch(self, marks: "CellMarks", sample: Sample) -> int:
        """That of its cells on the real board, if it shows only by changing their colour."""
        return 0

    def why_unseen(self, picker: Picker, generations: Sequence[int]) -> str | None:
        """If nothing of it shows in them, though it picks some cells."""
        return None


class Picks:
    """What selectors pick on one board."""

    def __init__(self, spec: BoardSpec) -> None:
        self.spec = spec
        self._first = 0  # In a space-time diagram, rows of earlier generations pick nothing.

    @cached_property
    def picker(self) -> Picker:
        return self.spec.run.picker(owners_in(self.spec.panel.marks))

    def region(self, cells: Selector, generations: Sequence[int], near: Rect, shrink: int = 1) -> FixedCells:
        """In a space-time diagram each of `generations` is an entry's row, and picks its own cells."""
        if not self.spec.is_spacetime:
            return self.picker.pick(cells, generations[-1], near)

        def by_rows(selector: Selector) -> Listed:
            strips = ((generation, self.strip(generation, near)) for generation in generations)
            rows = [entries(self.picker.pick(selector, now, strip), strip, 1) for now, strip in strips]
            rows = [row[:0] if n < self._first else row for n, row in zip(generations, rows, strict=True)]
            ys = np.repeat(np.arange(len(rows)) * shrink, [len(row) for row in rows])
            return Listed(Cells(np.concatenate(rows) + near.x, ys))

        # What is combined may be given by its coordinates in the diagram, where y is the row.
        return combined(cells, by_rows)

    def strip(self, generation: int, columns: Rect) -> Rect:
        """The cells that a diagram has in those columns. A moving camera changes them from row to row."""
        camera, strip = self.spec.camera, columns._replace(y=0, height=1)
        if not camera.is_moving:
            return strip
        return strip.moved(camera.at(generation).x - camera.at(self.spec.track.rows[0]).x, 0)


class CellMarks(Picks):
    """Gives each cell the number of one of its `markings`; 0 is none. Places are in the flattened array."""

    def __init__(self, spec: BoardSpec, marks: Sequence[CellMark]) -> None:
        super().__init__(spec)
        self.markings, self._known = [Marking()], {Marking(): 0}
        fixed = list(takewhile(lambda mark: mark.is_fixed and not mark.seconds, marks))
        self._fixed, self.schedule = Schedule(fixed), Schedule(marks[len(fixed) :])
        self._ground: tuple[object, Array] | None = None  # the fixed marks, as they were last worked out
        self._numbers = np.empty(0, np.int32)  # of the cells that are being painted
        self._is_due: Array | None = None  # which of them the mark at work may change, if not all
        self.playhead = Playhead(spec.run.at)

    @property
    def hide_fills(self) -> bool:
        """Live cells that are whole squares leave nothing of a fill to be seen."""
        style = self.spec.panel.style
        return style.shape == self.spec.lattice.shape and (style.shape_size or 1) == 1

    def numbers(self, sample: Sample) -> Array:
        fixed = self._fixed.due(sample.generations)
        key = sample.rect, sample.shrink, fixed, self.spec.is_spacetime and sample.generations
        if not self._ground or self._ground[0] != key:
            self._ground = key, self._painted(np.zeros(sample.states.size, np.int32), fixed, sample)
        changing = self.schedule.due(sample.generations)
        return self._painted(self._ground[1].copy(), changing, sample).reshape(sample.states.shape)

    def with_colors_of(self, numbers: Array, upcoming: Array, where: Array) -> Array:
        """For cells that grow in a tween, and should do so in the colour that they are about to have."""
        self._numbers, self._is_due = numbers.flatten(), None
        places = np.flatnonzero(where & (numbers != upcoming))
        later = upcoming.ravel()[places]
        self._revise(places, later, lambda own, number: own.changed(color=self.markings[number].color))
        return self._numbers.reshape(numbers.shape)

    def covered(self, selector: Selector, sample: Sample) -> Array:
        if isinstance(selector, Live):
            return np.flatnonzero(self.spec.rule.counted(sample.states))
        region = self.region(selector, sample.generations, sample.rect, sample.shrink)
        return entries(region, sample.rect, sample.shrink)

    def on_board(self, places: Array, sample: Sample) -> Array:
        world, rect = self.spec.run.world, sample.rect
        if not world.board:
            return places
        held = world.board.span(rect)
        # Every row of a space-time diagram is the same strip.
        held = held._replace(y=rect.y, height=rect.height) if world.rule.dimensions == 1 else held
        return places[as_mask(entries(Inside(held), rect, sample.shrink), (sample.states.size,))[places]]

    def change(self, places: Array, **changes: Any) -> None:
        """Sets those fields of their `Marking`s."""
        self._revise(places, np.zeros_like(places), lambda own, _: own.changed(**changes))

    def wash(self, places: Array, sample: Sample, color: Color, share: float) -> None:
        """Mixes a colour into that of the live cells among them."""
        palette, places = self.spec.panel.palette, places[sample.states.ravel()[places] != 0]

        def washed(own: Marking, tone: int) -> Marking:
            return own.changed(color=(own.color or palette.states[tone]).mixed(color, share))

        self._revise(places, base_tones(sample, palette).ravel()[places], washed)

    def _painted(self, numbers: Array, marks: list[tuple[CellMark, float]], sample: Sample) -> Array:
        self._numbers = numbers
        for mark, opacity in marks:
            rows = [mark.shows_at(generation) for generation in sample.generations]
            self._is_due = None if all(rows) else np.repeat(rows, sample.states.shape[1])
            before = numbers.copy() if opacity < 1 else None
            with located(mark.place):
                mark.paint(self, sample)
            if before is not None:
                self._fade(before, opacity)
        return numbers

    def _fade(self, before: Array, opacity: float) -> None:
        """Lets what the cells were show through the change that a mark has made."""

        def faded(own: Marking, number: int) -> Marking:
            return own._replace(under=self.markings[number], opacity=opacity, over=own)

        places = np.flatnonzero(self._numbers != before)
        self._revise(places, before[places], faded)

    def _revise(self, places: Array, values: Array, revised: Callable[[Marking, int], Marking]) -> None:
        """Gives each place the marking that follows from its own and from its one of the values."""
        if self._is_due is not None:
            places, values = places[self._is_due[places]], values[self._is_due[places]]
        count = len(self.markings)

        def number(code: int) -> int:
            marking = revised(self.markings[code % count], code // count)
            if self._known.setdefault(marking, len(self.markings)) == len(self.markings):
                self.markings.append(marking)
            return self._known[marking]

        self._numbers[places] = translated(values.astype(np.int64) * count + self._numbers[places], number)
