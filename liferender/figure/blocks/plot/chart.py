"""A plot laid out in a box: a heading or a legend, axes, and curves. Measures are in pixels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.errors import InputError
from liferender.figure.blocks.pen import Pen
from liferender.figure.blocks.plot.axes import LONGEST_PLAIN, Axis, Tick, from_zero, logarithmic, spanning
from liferender.figure.blocks.plot.curve import Curve
from liferender.geometry import Area, Array, polyline
from liferender.paint.picture import Item, Path
from liferender.scene.prose import Prose

# In ems.
_TICK_TEXT, _TITLE_TEXT, _EXPONENT_TEXT = 0.8, 0.9, 0.6
_ROW, _TICK, _SWATCH, _STROKE = 1.25, 0.3, 1.1, 0.105
_UNDER_AXIS = 2.6
_TICK_SPACING = 1.4  # at least, up the side


class Line(NamedTuple):
    name: Prose
    generations: Array  # They rise.
    values: Array  # one for each generation; NaN where there is none
    color: Color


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

    @staticmethod
    def holding(extents: Sequence["Extent"]) -> "Extent":
        firsts, lasts, lowests, highests = zip(*extents, strict=True)
        return Extent(min(firsts), max(lasts), min(lowests), max(highests))


def legend_of(
    lines: Sequence[Line], pen: Pen, left: float, top: float, width: float
) -> tuple[float, list[Item]]:
    """Its height and its items. Keys stand in columns, if one row cannot hold them."""
    em, indent = pen.em, (_SWATCH + 0.35) * pen.em
    lengths = [pen.prose_width(line.name, _TITLE_TEXT) for line in lines]
    steps = [indent + length + em for length in lengths]
    if sum(steps) - em > width:
        steps = [max(steps)] * len(steps)
    x, y, items = 0.0, 0.0, list[Item]()
    for line, length, step in zip(lines, lengths, steps, strict=True):
        if x and x + step - em > width + 1e-9:
            x, y = 0, y + _ROW * em
        middle = top + y + _ROW * em / 2
        swatch = polyline([(left + x + _STROKE * em, middle), (left + x + _SWATCH * em, middle)])
        scale = _TITLE_TEXT * min(1, (width - indent) / max(length, 1))
        items += [
            Path(swatch, line.color, 2 * _STROKE * em),
            *pen.prose(left + x + indent, middle, line.name, scale),
        ]
        x += step
    return (y + _ROW * em if lines else 0), items


class Chart:
    """Its axes hold all of the lines, so they stand still while an animation draws the curves."""

    def __init__(
        self,
        title: str,
        lines: Sequence[Line],
        extent: Extent,
        scale: str,
        has_legend: bool,
        box: Area,
        pen: Pen,
    ) -> None:
        self._pen, em = pen, pen.em
        x, y, width, height = box
        legend_height, legend = legend_of(lines if has_legend else [], pen, x, y + _ROW * em, width)
        top, bottom = pen.snap(y + (_ROW + 0.7) * em + legend_height), pen.snap(y + height - _UNDER_AXIS * em)
        steps = min(8, max(2, int((bottom - top) / (_TICK_SPACING * em))))
        up = from_zero(extent.highest, steps) if scale == "linear" else logarithmic(*extent[2:], steps)
        labels = max(map(self._tick_width, up.ticks)) + 0.5 * em
        along = self._generation_axis(extent, scale, width, labels)
        overhang = max(0.25 * em, self._tick_width(along.ticks[-1]) / 2)
        left, right = pen.snap(x + max(labels, overhang)), pen.snap(x + width - overhang)
        if min(right - left, bottom - top) < 1.6 * em:
            raise InputError(
                "this plot has no room for its axes",
                "Give it a larger `width` and `height`, or a smaller `font_size`.",
            )
        # Points are placed from the middle of the axes' lines.
        nudge = 0 if pen.is_exact else pen.hair % 2 / 2
        left, right, top, bottom = left + nudge, right - nudge, top + nudge, bottom + nudge
        self.backdrop = [
            self._title(x, y + _ROW * em / 2, up.title(title), width, 0),
            *legend,
            *self._side(up, left, right, top, bottom),
            *self._foot(along, left, right, bottom),
            self._title((left + right) / 2, bottom + 2 * em, along.title("generation"), right - left, 0.5),
        ]
        self._curves = [
            Curve(
                line.generations,
                left + along.shares(line.generations) * (right - left),
                bottom - up.shares(line.values) * (bottom - top),
                line.color,
                _STROKE * em,
            )
            for line in reversed(lines)
        ]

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
            yield pen.text(
                x + pen.width(tick.label, _TICK_TEXT), y - 0.27 * pen.em, tick.exponent, _EXPONENT_TEXT
            )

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
            yield from self._label(
                tick, x - self._tick_width(tick) / 2, y + (1 if tick.exponent else 0.85) * pen.em
            )
