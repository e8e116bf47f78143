"""Turns a board's samples into picture items. A `Drawing` serves one still, or one pass of an animation."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import ceil
from typing import NamedTuple

import numpy as np

from liferender import limits
from liferender.color import Color
from liferender.errors import located
from liferender.figure.board.layers import GridMaker
from liferender.figure.board.looks import Looks, Marking
from liferender.figure.board.viewport import Geometry, Instant, Viewport
from liferender.geometry import Array, Rect, enclosing, reframed
from liferender.paint.picture import Box, Item
from liferender.plan.time.timeline import Moment
from liferender.record import Window, aligned, in_entries
from liferender.record.sampling import Request, Sample, samples, stacked

_NO_PROGRESS = Fraction()
_LARGEST_TRACED = 8  # A zoom's trails fade out beyond blocks of this size.


class _Styled(NamedTuple):
    sample: Sample
    tones: Array
    markings: Array | None


def _each_once(layers: list[Request], ahead: Request | None) -> list[Request]:
    """Samples are asked for and taken in this order. A held generation is its own upcoming one."""
    return list(dict.fromkeys(filter(None, [*layers, ahead])))


def _uncovered(whole: Sample, numbers: Array, rect: Rect, filled: int, blank: int) -> tuple[Sample, Array]:
    """That part of a diagram, with only so many rows drawn."""
    shrink, drawn = whole.shrink, numbers[: -(-filled // whole.shrink)]
    held, wanted = Rect(0, 0, *drawn.shape[::-1]), in_entries(rect.moved(-whole.rect.x, 0), shrink)
    shown = reframed(drawn, held, wanted, blank)
    return Sample(whole.generations, rect, shrink, shown), shown


class Drawing:
    """Plays a board through time."""

    def __init__(self, geometry: Geometry, page: Color) -> None:
        self._geometry, self._spec, self._page = geometry, geometry.spec, page
        spec, self._marks, self._cell_marks = geometry.spec, None, None
        if spec.panel.marks:
            from liferender.figure.marks.board import BoardMarks

            self._marks = BoardMarks(spec)
            self._cell_marks = self._marks.cells
        markings = self._cell_marks.markings if self._cell_marks else [Marking()]
        self._looks = Looks(spec, geometry.at_rest, page, markings)
        self._maker = GridMaker(geometry, self._looks, is_marked=bool(self._cell_marks))
        self._channels = cache(spec.channels)

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        panel = self._spec.panel
        with located(panel.place("keyframes" if panel.keyframes else "generations")):
            yield from (self._growing if self._spec.is_spacetime else self._playing)(moments)

    def _playing(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        taken = samples(self._spec.run, list(self._all_requests(moments)), self._window(moments))
        styled, before, cells = dict[Request, _Styled](), None, list[Item]()
        for moment in moments:
            if self._fades_cells(moment):
                before, styled = None, {request: self._styled(old.sample) for request, old in styled.items()}
            if (instant := self._geometry.instant(moment)) != before:
                layers, ahead = self._requests(instant)
                styled = {
                    request: styled.get(request) or self._styled(next(taken))
                    for request in _each_once(layers, ahead)
                }
                upcoming = styled[ahead] if ahead else None
                own = [styled[request] for request in layers]
                numbered = [(now.sample, self._numbers(now, upcoming, instant.progress)) for now in own]
                before, cells = instant, self._maker.items(instant.viewport, numbered)
            yield [*cells, *self._above(instant.viewport, [instant.generation], instant.time)]

    def _growing(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        """A space-time diagram is styled whole, at each of its scales, and uncovered row by row."""
        rows, grounds = self._spec.track.rows, dict[int, Rect]()
        stages = [self._geometry.stage(moment, rows) for moment in moments]
        for _, viewport in stages:
            for shrink, rect in self._levels(viewport):
                grounds[shrink] = enclosing([rect, grounds.get(shrink)]) or rect
        wholes = {shrink: self._stacked(rows, ground, shrink) for shrink, ground in grounds.items()}
        numbers, before, cells = dict[int, Array](), None, list[Item]()
        for moment, (filled, viewport) in zip(moments, stages, strict=True):
            if self._fades_cells(moment) or not numbers:
                styled, before = {shrink: self._styled(whole) for shrink, whole in wholes.items()}, None
                for shrink, each in styled.items():
                    shaded = self._maker.shaded(self._numbers(each, None, _NO_PROGRESS), each.sample)
                    numbers[shrink] = shaded.astype(self._looks.dtype, copy=False)  # It must hold the blank.
            if (filled, viewport) != before:
                layers = [
                    _uncovered(wholes[n], numbers[n], rect, filled, self._looks.blank)
                    for n, rect in self._levels(viewport)
                ]
                before, cells = (filled, viewport), self._maker.items(viewport, layers)
            yield [*cells, *self._above(viewport, rows[:filled], rows[max(0, filled - 1)])]

    def _levels(self, viewport: Viewport) -> list[tuple[int, Rect]]:
        """The size of block in each layer, and the cells that it needs."""
        levels, cells = self._geometry.levels(viewport.cell_size), viewport.cells
        return [(shrink, cells if self._spec.is_snapped else aligned(cells, shrink)) for shrink, _ in levels]

    def _stacked(self, rows: Sequence[int], ground: Rect, shrink: int) -> Sample:
        """All the rows down to the bottom of that ground."""
        rows, row = rows[: max(1, ground.bottom)], ground._replace(y=0, height=1)
        limits.check_board(len(rows) * row.shape(shrink)[1])
        row = row.moved(row.x - self._geometry.followed(row, rows[0]).x, 0)
        requests = [
            Request(each, self._geometry.followed(row, each), shrink, self._channels(shrink)) for each in rows
        ]
        return stacked(list(samples(self._spec.run, requests, self._following(row, 0, shrink))))

    def _fades_cells(self, moment: Moment) -> bool:
        """Brings the timed marks to that moment, and says whether cells then look different."""
        return bool(self._marks and self._marks.go_to(moment.seconds, moment.end))

    def _requests(self, instant: Instant) -> tuple[list[Request], Request | None]:
        """One for each layer of cells; and one for the upcoming generation, if cells grow towards that."""
        spec, viewport, layers = self._spec, instant.viewport, []
        levels, is_snapped = self._geometry.levels(viewport.cell_size), self._geometry.is_snapped
        is_tweened = bool(instant.progress) and (is_snapped or levels == [(1, 1)])
        needs_all = (
            is_snapped or self._cell_marks or spec.panel.style.fate or spec.rule.holds_numbers or is_tweened
        )
        for shrink, rect in self._levels(viewport):
            channels = self._channels(shrink)
            if spec.camera.zooms and shrink > _LARGEST_TRACED:
                channels = channels._replace(lookback=None)
            layers.append(Request(instant.generation, rect, shrink, channels, not needs_all))
        return layers, layers[0]._replace(generation=instant.upcoming) if is_tweened else None

    def _all_requests(self, moments: Iterable[Moment]) -> Iterator[Request]:
        """What one picture has sampled, the next does not ask for again."""
        before: list[Request] = []
        for moment in moments:
            layers, ahead = self._requests(self._geometry.instant(moment))
            wanted = _each_once(layers, ahead)
            yield from (request for request in wanted if request not in before)
            before = wanted

    def _window(self, moments: Iterable[Moment]) -> Window | None:
        """One that holds all its samples, if those have one scale."""
        spec, rest, longest = self._spec, self._geometry.at_rest, 0
        if spec.camera.zooms or len(self._geometry.levels(rest.cell_size)) > 1:
            return None
        if spec.camera.is_moving and any(moment.progress for moment in moments):
            longest = max((spec.generation_after(n) or now) - now for n, now in enumerate(spec.generations))
        return self._following(rest.cells, longest, rest.scale.shrink)

    def _following(self, cells: Rect, longest_glide: int, shrink: int) -> Window:
        """A moving window has cells to spare around it, enough to glide for that many generations."""
        speeds = list(map(abs, self._spec.camera.velocity))
        if not any(speeds):
            return Window.fixed(cells, shrink)
        cells = cells.grown((ceil(max(speeds) * longest_glide / shrink) + 2) * shrink)
        crossing = min(ceil(side / speed) for side, speed in zip(cells.size, speeds, strict=True) if speed)
        return Window(lambda generation: self._geometry.followed(cells, generation), shrink, crossing)

    def _styled(self, sample: Sample) -> _Styled:
        if self._spec.is_blank:
            return _Styled(sample._replace(counts=None), np.zeros_like(sample.states), None)
        markings = self._cell_marks.numbers(sample) if self._cell_marks else None
        return _Styled(sample, self._looks.tones(sample), markings)

    def _numbers(self, now: _Styled, upcoming: _Styled | None, progress: Fraction) -> Array:
        """Those of the cells' looks. Both samples hold the same cells."""
        if self._spec.is_blank:
            return np.full(now.tones.shape, self._looks.blank, self._looks.dtype)
        if not upcoming:
            return self._looks.numbers(now.tones, now.markings, None, _NO_PROGRESS)
        markings = now.markings
        if self._cell_marks and markings is not None and upcoming.markings is not None:
            markings = self._cell_marks.with_colors_of(markings, upcoming.markings, now.sample.states == 0)
        return self._looks.numbers(now.tones, markings, upcoming.tones, progress)

    def _above(self, viewport: Viewport, generations: Sequence[int], time: Fraction | int) -> list[Item]:
        """The border, the rulers, and the marks that lie over cells."""
        panel, items = self._spec.panel, self._border()
        if self._spec.camera.zooms:  # Nothing of the marks may be rounded, or it would jump.
            viewport = viewport._replace(medium=viewport.medium._replace(is_exact=True))
        if panel.style.rulers:
            from liferender.figure.board.rulers import ruler_items

            items += ruler_items(viewport, panel.style, panel.palette, self._page)
        return items + self._marks.items(viewport, generations, time) if self._marks else items

    def _border(self) -> list[Item]:
        """It lies within the board, over the outermost grid lines."""
        if not (color := self._spec.panel.style.border):
            return []
        viewport = self._geometry.at_rest
        return [
            Box(*side, color) for side in viewport.area.sides(max(viewport.line, viewport.medium.hairline))
        ]
