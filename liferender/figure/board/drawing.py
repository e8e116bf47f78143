"""Turns a board's samples into picture items. A `Drawing` serves one still, or one pass of an animation."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from liferender.color import Color
from liferender.errors import located
from liferender.figure.board.looks import LookChooser
from liferender.figure.board.shading import dots, shaded_numbers
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.geometry import Array, Rect
from liferender.paint.picture import Box, CellGrid, Item
from liferender.plan.time.clock import Moment
from liferender.record.sampling import Request, Sample, samples, stacked
from liferender.record.window import Window, in_entries

if TYPE_CHECKING:
    from liferender.scene.marks import Mark

_NO_PROGRESS = Fraction()


class BoardMoment(NamedTuple):
    """Where a board is at one moment: in its run, and on the plane."""

    viewport: Viewport
    generation: int
    upcoming: int  # the generation that it is `progress` of the way to
    progress: Fraction

    @property
    def time(self) -> Fraction:
        if not self.progress:
            return Fraction(self.generation)
        return self.generation + self.progress * (self.upcoming - self.generation)


class StyledSample(NamedTuple):
    sample: Sample
    tones: Array
    markings: Array | None

    def within(self, view: Rect) -> "StyledSample":
        held, shrink = self.sample.rect, self.sample.shrink
        if held == view:
            return self
        part = in_entries(view.moved(-held.x, -held.y), shrink).slices_in(Rect(0, 0, 0, 0))
        counts, markings = (
            None if each is None else each[part] for each in (self.sample.counts, self.markings)
        )
        sample = Sample(self.sample.generations, view, shrink, self.sample.states[part], counts=counts)
        return StyledSample(sample, self.tones[part], markings)


class Drawing(ABC):
    """Plays a board through time. Its two kinds differ in how they make items of the cells."""

    def __init__(self, spec: BoardSpec, viewport: Viewport, page: Color) -> None:
        self._spec, self._viewport = spec, viewport
        self._chooser, self._overlays = LookChooser(spec, viewport, page), None
        if spec.panel.marks or spec.panel.style.rulers:
            from liferender.figure.marks.overlays import Overlays

            self._overlays = Overlays(spec, page)
        self._timed = [mark for mark in spec.panel.marks if mark.seconds]
        self._opacities: dict[Mark, float] = {}  # of those marks, just now
        self._channels = cache(spec.channels)
        self._window: Window | None = None  # if one serves all its samples

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        panel = self._spec.panel
        with located(panel.place("keyframes" if panel.keyframes else "generations")):
            yield from (self._growing if self._spec.is_spacetime else self._playing)(moments)

    @abstractmethod
    def _viewport_at(self, frame: Fraction | int, generation: Fraction | int) -> Viewport: ...

    @abstractmethod
    def _requests(self, instant: BoardMoment) -> tuple[list[Request], Request | None]:
        """One for each layer of cells; and one for the upcoming generation, if cells grow towards that."""

    @abstractmethod
    def _cells(self, viewport: Viewport, layers: Sequence[tuple[Sample, Array]]) -> list[Item]:
        """Each layer is a sample with the numbers of its looks."""

    def _playing(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        taken = samples(self._spec.run, list(self._all_requests(moments)), self._window)
        styled, before, cells = dict[Request, StyledSample](), None, list[Item]()
        for moment in moments:
            if self._fades_cells(moment):
                before, styled = None, {request: self._styled(old.sample) for request, old in styled.items()}
            if (instant := self._instant(moment)) != before:
                layers, ahead = self._requests(instant)
                styled = {
                    request: styled.get(request) or self._styled(next(taken))
                    for request in filter(None, [*layers, ahead])
                }
                upcoming = styled[ahead] if ahead else None
                looks = [self._layer(instant, styled[request], upcoming) for request in layers]
                before, cells = instant, self._cells(instant.viewport, looks)
            above = self._above(instant.viewport, [instant.generation], instant.time)
            self._note_hidden_cells(styled[layers[0]].sample)
            yield [*cells, *above]

    def _fades_cells(self, moment: Moment) -> bool:
        """Brings the timed marks to that moment, and says whether cells then look different."""
        before = self._opacities
        self._opacities = now = {mark: mark.opacity(moment.seconds, moment.end) for mark in self._timed}
        if not (marks := self._chooser.marks):
            return False
        marks.opacities = now
        return any(marks.has(mark) and now[mark] != before.get(mark) for mark in now)

    def _note_hidden_cells(self, sample: Sample) -> None:
        if self._overlays:
            self._overlays.note_hidden_cells(sample)

    def _all_requests(self, moments: Iterable[Moment]) -> Iterator[Request]:
        """What one picture has sampled, the next does not ask for again."""
        before: dict[Request, None] = {}
        for moment in moments:
            layers, ahead = self._requests(self._instant(moment))
            wanted = dict.fromkeys(filter(None, [*layers, ahead]))
            yield from (request for request in wanted if request not in before)
            before = wanted

    def _instant(self, moment: Moment) -> BoardMoment:
        spec, progress = self._spec, moment.progress
        frame = spec.frame_at(moment)
        now = spec.generations[frame]
        upcoming = spec.generation_after(frame) if progress and not moment.is_still else None
        if upcoming is None or frame != moment.frame:
            return self._at_frame(frame)
        return BoardMoment(
            self._viewport_at(frame + progress, now + progress * (upcoming - now)), now, upcoming, progress
        )

    def _at_frame(self, frame: int) -> BoardMoment:
        generation = self._spec.generations[frame]
        return BoardMoment(self._viewport_at(frame, generation), generation, generation, _NO_PROGRESS)

    def _growing(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        """A space-time diagram is styled whole, and uncovered row by row."""
        spec, window = self._spec, self._steady_window(0)
        channels = self._channels(window.shrink)
        requests = [Request(each, window.rect_at(each), window.shrink, channels) for each in spec.generations]
        sample = stacked(list(samples(spec.run, requests, window)))
        viewport, rows = self._viewport._replace(cells=sample.rect), sample._replace(counts=None)
        looks, before, cells = None, None, list[Item]()
        for moment in moments:
            if self._fades_cells(moment) or looks is None:
                whole, before = self._styled(sample), None
                looks = self._shaded(self._looks(whole, None, _NO_PROGRESS), whole.sample)
            if (filled := min(spec.frame_at(moment) + 1, spec.revealed)) != before:
                shown = looks.copy()
                shown[viewport.scale.entries(filled) :] = 0
                before, cells = filled, self._cells(viewport, [(rows, shown)])
            above = self._above(viewport, spec.generations[:filled], spec.generations[filled - 1])
            self._note_hidden_cells(rows._replace(states=rows.states[: viewport.scale.entries(filled)]))
            yield [*cells, *above]

    def _steady_window(self, longest_glide: int) -> Window:
        """A moving view has cells to spare around it, enough to glide for that many generations."""
        camera, shrink = self._spec.camera, self._viewport.scale.shrink
        spare = -(-camera.travel(longest_glide) // shrink) * shrink
        return Window(lambda now: camera.coarsely_at(now, shrink).grown(spare), shrink, camera.crossing_time)

    def _layer(
        self, instant: BoardMoment, now: StyledSample, upcoming: StyledSample | None
    ) -> tuple[Sample, Array]:
        return now.sample, self._looks(now, upcoming, instant.progress if upcoming else _NO_PROGRESS)

    def _styled(self, sample: Sample) -> StyledSample:
        if self._spec.is_blank:
            return StyledSample(sample._replace(counts=None), np.zeros_like(sample.states), None)
        return StyledSample(sample, self._chooser.tones(sample), self._chooser.markings(sample))

    def _looks(self, now: StyledSample, upcoming: StyledSample | None, progress: Fraction) -> Array:
        """Both hold the same cells."""
        markings, marks = now.markings, self._chooser.marks
        if marks and upcoming and markings is not None and upcoming.markings is not None:
            is_dead = now.sample.states == 0
            markings = marks.with_colors_of(markings, upcoming.markings, is_dead)
        return self._chooser.looks(now.tones, markings, upcoming and upcoming.tones, progress)

    def _shaded(self, looks: Array, sample: Sample) -> Array:
        if sample.counts is None:
            return looks
        return shaded_numbers(self._chooser.skin, looks, sample.counts, sample.shrink**2)

    def _above(self, viewport: Viewport, generations: Sequence[int], time: Fraction | int) -> list[Item]:
        """The border, and the marks that lie over cells."""
        marks = self._overlays.items(viewport, generations, time, self._opacities) if self._overlays else []
        return [*self._border(), *marks]

    def _border(self) -> list[Box]:
        """It lies within the board, over the outermost grid lines."""
        color, (x, y, width, height) = self._spec.panel.style.border, self._viewport.area
        line = max(self._viewport.line, self._viewport.medium.hairline)
        across = [(x, top, width, line) for top in (y, y + height - line)]
        down = [(left, y + line, line, max(0, height - 2 * line)) for left in (x, x + width - line)]
        return [Box(*side, color) for side in (*across, *down)] if color else []


class PixelDrawing(Drawing):
    """Square cells of whole pixels. A moving view glides by whole pixels too."""

    def _playing(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        spec, longest = self._spec, 0
        if spec.camera.is_moving and any(moment.progress for moment in moments):
            longest = max((spec.generation_after(n) or now) - now for n, now in enumerate(spec.generations))
        self._window = self._steady_window(longest)
        return super()._playing(moments)

    def _viewport_at(self, frame: Fraction | int, generation: Fraction | int) -> Viewport:
        viewport, camera = self._viewport, self._spec.camera
        if not camera.is_moving:
            return viewport
        cell, shrink = viewport.scale
        glides = [float(offset % 1) * cell if shrink == 1 else 0 for offset in camera.offset(generation)]
        dx, dy = (
            crop + viewport.medium.down(glide + 1e-9)
            for crop, glide in zip(viewport.crop, glides, strict=True)
        )
        view = camera.coarsely_at(generation, shrink)
        cells = view._replace(width=view.width + shrink, height=view.height + shrink)
        return viewport._replace(cells=cells, crop=(dx, dy))

    def _requests(self, instant: BoardMoment) -> tuple[list[Request], Request | None]:
        return [self._request(instant.generation)], self._request(
            instant.upcoming
        ) if instant.progress else None

    def _request(self, generation: int) -> Request:
        assert self._window
        shrink = self._window.shrink
        return Request(generation, self._window.rect_at(generation), shrink, self._channels(shrink))

    def _layer(
        self, instant: BoardMoment, now: StyledSample, upcoming: StyledSample | None
    ) -> tuple[Sample, Array]:
        view = instant.viewport.cells
        return super()._layer(instant, now.within(view), upcoming and upcoming.within(view))

    def _cells(self, viewport: Viewport, layers: Sequence[tuple[Sample, Array]]) -> list[Item]:
        ((sample, looks),) = layers
        looks = self._shaded(looks, sample)
        major, skin = self._spec.panel.style.grid_major if viewport.line else 0, self._chooser.skin
        columns, rows = (
            range(-first % major, count + 1, major) if major else range(0)
            for first, count in zip((viewport.cells.x, viewport.cells.y), looks.shape[::-1], strict=True)
        )
        grid = CellGrid(*viewport.area, viewport.crop, looks, skin, columns, rows)
        is_too_fine = viewport.scale.cell < viewport.medium.smallest_dot
        return [grid, *dots(looks, skin, viewport)] if is_too_fine else [grid]
