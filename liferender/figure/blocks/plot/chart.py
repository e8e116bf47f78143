"""A plot as a block of a figure: a heading or a legend, axes, and curves. Measures are in pixels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.errors import InputError, located
from liferender.figure.block import Arrangement, Part, Room
from liferender.figure.blocks.pen import Pen, PenBlock
from liferender.figure.blocks.plot.axes import LONGEST_PLAIN, Axis, Tick, from_zero, logarithmic, spanning
from liferender.figure.blocks.plot.curve import Curve, Dash, stroke_through
from liferender.geometry import Area, Array
from liferender.paint.picture import Item
from liferender.plan.time.timeline import Moment, Track
from liferender.scene.prose import Prose

# In ems.
_TICK_TEXT, _TITLE_TEXT, _EXPONENT_TEXT = 0.8, 0.9, 0.6
_ROW, _TICK, _SWATCH, _STROKE = 1.25, 0.3, 1.1, 0.105
_UNDER_AXIS = 2.6
_USUAL_WIDTH, _USUAL_HEIGHT, _LEAST_WIDTH, _LEAST_HEIGHT = 26, 16, 11, 8
_TICK_SPACING = 1.4  # at least, up the side
_WIDTH_TO_HEIGHT = 1.4  # beside a tall board


class Line(NamedTuple):
    name: Prose
    generations: Array  # They rise.
    values: Array  # one for each generation; NaN where there is none
    color: Color
    dash: Dash = None


class Extent(NamedTuple):
    """What a pair of axes must hold."""

    first: int
    last: int
    lowest: int  # of the values above 0
    highest: int

    @staticmethod
    def of(lines: Sequence[Line]) -> "Extent":
        values = np.concatenate([line.values for line in lines])
        positive = values[values > 0] if (values > 0).any() else np.ones(1)
        ends = [int(line.generations[end]) for line in lines for end in (0, -1)]
        return Extent(min(ends), max(ends), int(positive.min()), int(positive.max()))


@dataclass(frozen=True, eq=False)
class PlotBlock(PenBlock):
    title: str  # of the vertical axis
    lines: Sequence[Line]
    extent: Extent
    scale: str
    has_legend: bool
    track: Track

    stretches = is_greedy = True

    def least_width(self, room: Room) -> float:
        return room.medium.up(_LEAST_WIDTH * room.font_size(self.style)) + 2 * self.padding(room)

    def drawn(self, pen: Pen, width: float, height: float) -> Arrangement:
        em, medium = pen.em, pen.medium
        if width == inf:
            width = medium.up(max(_USUAL_WIDTH * em, _WIDTH_TO_HEIGHT * height if height < inf else 0))
        width = max(medium.down(width), medium.up(_LEAST_WIDTH * em))
        legend = self.legend(pen, width).height
        height = height if height < inf else min(_USUAL_HEIGHT * em, width * 0.7) + legend
        height = max(medium.down(height), medium.up(_LEAST_HEIGHT * em + legend))
        return Arrangement.of(_Plot(Area(0, 0, width, height), self, pen))

    def legend(self, pen: Pen, width: float) -> Arrangement:
        em, height, keys = pen.em, pen.snap(_ROW * pen.em), []
        is_dashed = any(line.dash for line in self.lines)  # Dashes need a longer and a thinner swatch.
        length, stroke = (2 * _SWATCH, _STROKE) if is_dashed else (_SWATCH, 2 * _STROKE)
        swatch = [(_STROKE * em, height / 2), (length * em, height / 2)]
        for line in self.lines if self.has_legend else ():
            sample = stroke_through([swatch], line.color, stroke * em, line.dash)
            name = pen.prose(line.name, _TITLE_TEXT, width - (length + 0.4) * em, height)
            keys.append(pen.beside([Arrangement.drawn(length * em, height, [sample]), name], 0.35))
        return pen.key(keys, 1, width)


@dataclass(frozen=True, eq=False)
class _Plot(Part):
    block: PlotBlock
    pen: Pen

    @cached_property
    def _chart(self) -> "Chart":
        with located(self.block.place):
            return Chart(self.block, self.area, self.pen)

    def check(self) -> None:
        self._chart  # noqa: B018 - It raises if it has no room.

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        track, shown, items = self.block.track, None, list[Item]()
        revealed = track.generations[: track.panel.reveal]  # The rest is left for a pupil.
        for moment in moments:
            frame = len(track.generations) if moment.is_still else track.own_frame(moment.frame)
            if not revealed:
                items = self._chart.backdrop
            elif frame != shown:
                is_whole = frame == len(revealed) == len(track.generations)
                items = self._chart.items(None if is_whole else revealed[min(frame, len(revealed) - 1)])
            shown = frame
            yield items

    def description(self, frame: int | None) -> str:
        block = self.block
        names = ", ".join(line.name.plain for line in block.lines)
        return f"A plot of {names} for generations {block.extent.first} to {block.extent.last}."


class Chart:
    """Its axes hold all of the lines, so they stand still while an animation draws the curves."""

    def __init__(self, plot: PlotBlock, box: Area, pen: Pen) -> None:
        self._pen, em, extent, scale = pen, pen.em, plot.extent, plot.scale
        (x, y, width, height), legend = box, plot.legend(pen, box.width)
        top, bottom = pen.snap(y + (_ROW + 0.7) * em + legend.height), pen.snap(y + height - _UNDER_AXIS * em)
        steps = min(8, max(2, int((bottom - top) / (_TICK_SPACING * em))))
        up = from_zero(extent.highest, steps) if scale == "linear" else logarithmic(*extent[2:], steps)
        labels = max(map(self._tick_width, up.ticks)) + 0.5 * em
        along = self._generation_axis(extent, scale, width, labels)
        overhang = max(0.25 * em, self._tick_width(along.ticks[-1]) / 2)
        left, right = pen.snap(x + max(labels, overhang)), pen.snap(x + width - overhang)
        if min(right - left, bottom - top) < 1.6 * em:
            fix = "Give it a larger `width` and `height`, or a smaller `font_size`."
            raise InputError("this plot has no room for its axes", fix)
        # Points are placed from the middle of the axes' lines.
        nudge = 0 if pen.medium.is_exact else pen.hair % 2 / 2
        left, right, top, bottom = left + nudge, right - nudge, top + nudge, bottom + nudge
        self.backdrop = [
            self._title(x, y + legend.height + _ROW * em / 2, up.title(plot.title), width, 0),
            *(item for part in legend.parts_at(x, pen.snap(y)) for item in part.still()),
            *self._side(up, left, right, top, bottom),
            *self._foot(along, left, right, bottom),
            self._title((left + right) / 2, bottom + 2 * em, along.title("generation"), right - left, 0.5),
        ]
        self._curves = []
        for _, generations, values, color, dash in reversed(plot.lines):
            xs = left + along.shares(generations) * (right - left)
            ys = bottom - up.shares(values) * (bottom - top)
            self._curves.append(Curve(generations, xs, ys, color, _STROKE * em, dash))

    def items(self, generation: int | None = None) -> list[Item]:
        """The whole plot, or what an animation has drawn of it by that generation."""
        drawn = (curve.whole() if generation is None else curve.up_to(generation) for curve in self._curves)
        return [*self.backdrop, *(path for paths in drawn for path in paths)]

    def _generation_axis(self, extent: Extent, scale: str, width: float, labels: float) -> Axis:
        def room(label: str) -> float:
            return self._pen.width(label, _TICK_TEXT) + 1.3 * self._pen.em

        reach = self._pen.width(f"{extent.last:,}", _TICK_TEXT) / 2
        length = width - max(labels, reach) - reach
        if scale == "loglog":
            steps = length / room(f"{min(10 * extent.last, LONGEST_PLAIN):,}")
            return logarithmic(max(1, extent.first), extent.last, max(2, int(steps)))
        return spanning(extent.first, extent.last, length, room)

    def _title(self, x: float, middle: float, text: str, room: float, left: float) -> Item:
        """Smaller than usual if it would not fit."""
        return self._pen.text(x, middle, text, min(_TITLE_TEXT, room / self._pen.width(text)), left)

    def _tick_width(self, tick: Tick) -> float:
        return self._pen.width(tick.label, _TICK_TEXT) + self._pen.width(tick.exponent, _EXPONENT_TEXT)

    def _label(self, tick: Tick, x: float, y: float) -> Iterator[Item]:
        pen = self._pen
        yield pen.text(x, y, tick.label, _TICK_TEXT)
        if tick.exponent:
            x += pen.width(tick.label, _TICK_TEXT)
            yield pen.text(x, y - 0.27 * pen.em, tick.exponent, _EXPONENT_TEXT)

    def _side(self, axis: Axis, left: float, right: float, top: float, bottom: float) -> Iterator[Item]:
        pen, palette, half = self._pen, self._pen.palette, self._pen.hair / 2
        for tick in axis.ticks:
            y = bottom - tick.share * (bottom - top)
            yield pen.across(left - half, right + half, y, palette.backdrop.mixed(palette.ink, 0.16))
            yield pen.across(left + half - _TICK * pen.em, left + half, y, palette.ink)
            yield from self._label(tick, left - 0.5 * pen.em - self._tick_width(tick), y)
        yield pen.down(left, top - half, bottom + half, palette.ink)

    def _foot(self, axis: Axis, left: float, right: float, y: float) -> Iterator[Item]:
        pen, half = self._pen, self._pen.hair / 2
        yield pen.across(left - half, right + half, y, pen.palette.ink)
        for tick in axis.ticks:
            x = left + tick.share * (right - left)
            yield pen.down(x, y - half, y - half + _TICK * pen.em, pen.palette.ink)
            drop = (1 if tick.exponent else 0.85) * pen.em
            yield from self._label(tick, x - self._tick_width(tick) / 2, y + drop)
