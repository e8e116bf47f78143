"""Turns a board's samples into picture items. A `Drawing` serves one still, or one pass of an animation."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, pairwise, repeat
from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.errors import located
from liferender.figure.board.looks import Stylist
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.geometry import Array, Rect
from liferender.paint.picture import Box, CellGrid, Item
from liferender.record.sampling import Sample, samples, stacked
from liferender.record.window import Window, in_entries


class Styled(NamedTuple):
    sample: Sample
    tones: Array
    markings: Array | None

    def within(self, view: Rect) -> "Styled":
        held, shrink = self.sample.rect, self.sample.shrink
        if held == view:
            return self
        part = in_entries(view.moved(-held.x, -held.y), shrink).slices_in(Rect(0, 0, 0, 0))
        counts, markings = (
            None if each is None else each[part] for each in (self.sample.counts, self.markings)
        )
        sample = Sample(self.sample.generations, view, shrink, self.sample.states[part], counts=counts)
        return Styled(sample, self.tones[part], markings)


class Drawing(ABC):
    def __init__(self, spec: BoardSpec, viewport: Viewport, page: Color) -> None:
        self._spec, self._viewport = spec, viewport
        self._stylist, self._overlays = Stylist(spec, viewport, page), None
        if spec.panel.marks or spec.panel.style.rulers:
            from liferender.figure.marks.overlays import Overlays

            self._overlays = Overlays(spec, page)

    @abstractmethod
    def still(self, frame: int) -> list[Item]: ...

    @abstractmethod
    def pictures(self, tween: int) -> Iterator[list[Item]]: ...

    def _samples(self, generations: Sequence[int], longest_glide: int = 0) -> Iterator[Sample]:
        """A moving view has cells to spare around it, enough to glide for that many generations."""
        spec, camera, shrink = self._spec, self._spec.camera, self._viewport.scale.shrink
        spare = -(-camera.travel(longest_glide) // shrink) * shrink
        window = Window(
            lambda now: camera.coarsely_at(now, shrink).grown(spare), shrink, camera.crossing_time
        )
        with located(spec.panel.place("generations")):
            yield from samples(spec.recording, generations, window, spec.channels(shrink))

    def _styled(self, sample: Sample) -> Styled:
        if self._spec.is_blank:
            return Styled(sample._replace(counts=None), np.zeros_like(sample.states), None)
        return Styled(sample, self._stylist.tones(sample), self._stylist.markings(sample))

    def _looks(self, now: Styled, upcoming: Styled | None, progress: Fraction) -> Array:
        """Both hold the same cells."""
        markings, marks = now.markings, self._stylist.marks
        if marks and upcoming and markings is not None and upcoming.markings is not None:
            is_dead = now.sample.states == 0
            markings = marks.with_colors_of(markings, upcoming.markings, is_dead)
        return self._stylist.looks(now.tones, markings, upcoming and upcoming.tones, progress)

    def _shaded(self, looks: Array, sample: Sample) -> Array:
        if sample.counts is None:
            return looks
        from liferender.figure.board.shading import shaded_numbers

        return shaded_numbers(self._stylist.skin, looks, sample.counts, sample.shrink**2)

    def _cells(self, looks: Array, viewport: Viewport) -> list[Item]:
        major, skin = self._spec.panel.style.grid_major if viewport.line else 0, self._stylist.skin
        columns, rows = (
            range(-first % major, count + 1, major) if major else range(0)
            for first, count in zip((viewport.cells.x, viewport.cells.y), looks.shape[::-1], strict=True)
        )
        grid = CellGrid(*viewport.area, viewport.crop, looks, skin, columns, rows)
        if viewport.scale.cell >= viewport.medium.smallest_dot:
            return [grid]
        from liferender.figure.board.dots import dots

        return [grid, *dots(looks, skin, viewport)]

    def _above(self, viewport: Viewport, generations: Sequence[int]) -> list[Item]:
        """The border, and the marks that lie over cells."""
        return [*self._border(), *(self._overlays.items(viewport, generations) if self._overlays else [])]

    def _border(self) -> list[Box]:
        """It lies within the board, over the outermost grid lines."""
        color, (x, y, width, height) = self._spec.panel.style.border, self._viewport.area
        line = max(self._viewport.line, self._viewport.medium.hairline)
        across = [(x, top, width, line) for top in (y, y + height - line)]
        down = [(left, y + line, line, max(0, height - 2 * line)) for left in (x, x + width - line)]
        return [Box(*side, color) for side in (*across, *down)] if color else []


class PlayingDrawing(Drawing):
    def still(self, frame: int) -> list[Item]:
        return self._between(self._styled(next(self._samples([self._spec.generations[frame]]))))

    def pictures(self, tween: int) -> Iterator[list[Item]]:
        spec = self._spec
        if tween == 1:
            yield from (self._between(self._styled(each)) for each in self._samples(spec.generations))
            return
        generations = spec.tweened_generations
        longest_step = max((later - earlier for earlier, later in pairwise(generations)), default=0)
        styled = map(self._styled, self._samples(generations, longest_step))
        for _, (now, upcoming) in zip(spec.generations, pairwise(chain(styled, [None])), strict=False):
            assert now
            yield self._between(now)
            for part in range(1, tween if upcoming else 1):
                yield self._between(now, upcoming, Fraction(part, tween))

    def _between(
        self, now: Styled, upcoming: Styled | None = None, progress: Fraction = Fraction()
    ) -> list[Item]:
        generation = now.sample.generation
        viewport = self._viewport_at(
            generation + progress * (upcoming.sample.generation - generation) if upcoming else generation
        )
        now = now.within(viewport.cells)
        looks = self._looks(now, upcoming and upcoming.within(viewport.cells), progress)
        return [*self._cells(self._shaded(looks, now.sample), viewport), *self._above(viewport, [generation])]

    def _viewport_at(self, time: Fraction | int) -> Viewport:
        viewport, camera = self._viewport, self._spec.camera
        if not camera.is_moving:
            return viewport
        cell, shrink = viewport.scale
        glides = [float(offset % 1) * cell if shrink == 1 else 0 for offset in camera.offset(time)]
        dx, dy = (
            crop + viewport.medium.down(glide + 1e-9)
            for crop, glide in zip(viewport.crop, glides, strict=True)
        )
        view = camera.coarsely_at(time, shrink)
        cells = view._replace(width=view.width + shrink, height=view.height + shrink)
        return viewport._replace(cells=cells, crop=(dx, dy))


class SpacetimeDrawing(Drawing):
    def still(self, frame: int) -> list[Item]:
        return next(self._growing([frame]))

    def pictures(self, tween: int) -> Iterator[list[Item]]:
        frames = self._growing(range(len(self._spec.generations)))
        return chain.from_iterable(repeat(items, tween) for items in frames)

    def _growing(self, frames: Sequence[int]) -> Iterator[list[Item]]:
        spec = self._spec
        whole = self._styled(stacked(list(self._samples(spec.generations))))
        looks = self._shaded(self._looks(whole, None, Fraction()), whole.sample)
        viewport = self._viewport._replace(cells=whole.sample.rect)
        for frame in frames:
            filled = min(frame + 1, spec.revealed)
            shown = looks.copy()
            shown[viewport.scale.entries(filled) :] = 0
            yield [*self._cells(shown, viewport), *self._above(viewport, spec.generations[:filled])]
