"""A plot laid out in a box: a heading or a legend, axes, and curves. Measures are in pixels."""

from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np

from liferender.color import Color
from liferender.errors import InputError
from liferender.figure.blocks.pen import Pen
from liferender.figure.blocks.plot.axes import Axis, Tick, from_zero, logarithmic, spanning
from liferender.figure.blocks.plot.curve import Curve
from liferender.figure.blocks.plot.series import PlottedSeries
from liferender.geometry import Area, Array
from liferender.paint.outlines import polyline
from liferender.paint.picture import Item, Path
from liferender.scene.looks.named_colors import ACCENTS

# In ems.
_TICK_TEXT, _TITLE_TEXT, _EXPONENT_TEXT = 0.8, 0.9, 0.6
_ROW, _TICK, _SWATCH, _STROKE = 1.25, 0.3, 1.1, 0.105
_UNDER_AXIS = 2.6
_TICK_SPACING = 1.4  # at least, up the side


class Chart:
    """Its axes hold all of the series, so they stand still while an animation draws the curves."""

    def __init__(
        self, generations: Array, series: list[PlottedSeries], scale: str, box: Area, pen: Pen
    ) -> None:
        """`generations` increase, and `scale` is linear or log."""
        self._generations, self._pen, em = generations, pen, pen.em
        x, y, width, height = box
        colors = _colors(pen, len(series))
        names = [each.name for each in series]
        legend = list(self._legend(names, colors, x, y + _ROW * em, width)) if names[1:] else []
        heading_bottom = max([y + _ROW * em, *(bottom for bottom, _ in legend)])
        top, bottom = pen.snap(heading_bottom + 0.7 * em), pen.snap(y + height - _UNDER_AXIS * em)
        up = _value_axis(series, scale, min(8, max(2, int((bottom - top) / (_TICK_SPACING * em)))))
        first, last = int(generations[0]), int(generations[-1])
        labels = max(map(self._tick_width, up.ticks)) + 0.5 * em
        reach = pen.width(f"{last:,}", _TICK_TEXT) / 2
        length = width - max(labels, reach) - reach
        along = spanning(first, last, length, lambda t: pen.width(t, _TICK_TEXT) + 1.3 * em)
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
            self._title(x, y + _ROW * em / 2, up.title("count" if legend else names[0]), width, 0),
            *(item for _, item in legend),
            *self._side(up, left, right, top, bottom),
            *self._foot(along, left, right, bottom),
            self._title((left + right) / 2, bottom + 2 * em, along.title("generation"), right - left, 0.5),
        ]
        xs = left + along.shares(generations) * (right - left)
        self._curves = [
            Curve(xs, bottom - up.shares(each.values) * (bottom - top), color, _STROKE * em)
            for each, color in zip(series, colors, strict=True)
        ][::-1]

    def items(self, generation: int | None = None) -> list[Item]:
        """The whole plot, or what an animation has drawn of it by that generation."""
        if generation is None:
            return [*self.backdrop, *(path for curve in self._curves for path in curve.whole())]
        reached = min(generation, int(self._generations[-1]))
        index = int(np.searchsorted(self._generations, reached, "right")) - 1
        return [
            *self.backdrop,
            *(path for curve in self._curves if index >= 0 for path in curve.up_to(index)),
        ]

    def _title(self, x: float, middle: float, text: str, room: float, left: float) -> Item:
        """Smaller than usual if it would not fit."""
        return self._pen.text(x, middle, text, min(_TITLE_TEXT, room / self._pen.width(text)), left)

    def _legend(
        self, names: list[str], colors: list[Color], left: float, top: float, width: float
    ) -> Iterator[tuple[float, Item]]:
        """Its items, each with the bottom of its row."""
        em, x = self._pen.em, left
        indent = (_SWATCH + 0.35) * em
        for name, color in zip(names, colors, strict=True):
            extent = indent + self._pen.width(name, _TITLE_TEXT)
            if x > left and x + extent > left + width:
                x, top = left, top + _ROW * em
            middle, bottom = top + _ROW * em / 2, top + _ROW * em
            swatch = polyline([(x + _STROKE * em, middle), (x + _SWATCH * em, middle)])
            yield bottom, Path(swatch, color, 2 * _STROKE * em)
            yield bottom, self._title(x + indent, middle, name, width - indent, 0)
            x += extent + em

    def _tick_width(self, tick: Tick) -> float:
        return self._pen.width(tick.label, _TICK_TEXT) + self._pen.width(tick.exponent, _EXPONENT_TEXT)

    def _side(self, axis: Axis, left: float, right: float, top: float, bottom: float) -> Iterator[Item]:
        pen, palette, half = self._pen, self._pen.palette, self._pen.hair / 2
        for tick in axis.ticks:
            y, x = bottom - tick.share * (bottom - top), left - 0.5 * pen.em - self._tick_width(tick)
            yield pen.across(left - half, right + half, y, palette.backdrop.mixed(palette.ink, 0.16))
            yield pen.across(left + half - _TICK * pen.em, left + half, y, palette.ink)
            yield pen.text(x, y, tick.label, _TICK_TEXT)
            if tick.exponent:
                yield pen.text(
                    x + pen.width(tick.label, _TICK_TEXT), y - 0.27 * pen.em, tick.exponent, _EXPONENT_TEXT
                )
        yield pen.down(left, top - half, bottom + half, palette.ink)

    def _foot(self, axis: Axis, left: float, right: float, y: float) -> Iterator[Item]:
        pen, half = self._pen, self._pen.hair / 2
        yield pen.across(left - half, right + half, y, pen.palette.ink)
        for tick in axis.ticks:
            x = left + tick.share * (right - left)
            yield pen.down(x, y - half, y - half + _TICK * pen.em, pen.palette.ink)
            yield pen.text(x, y + 0.85 * pen.em, tick.label, _TICK_TEXT, 0.5)


def _value_axis(series: list[PlottedSeries], scale: str, most_steps: int) -> Axis:
    values = np.concatenate([each.values for each in series])
    positive = values[values > 0]
    lowest, highest = (int(positive.min()), int(positive.max())) if len(positive) else (1, 1)
    return logarithmic(lowest, highest, most_steps) if scale == "log" else from_zero(highest, most_steps)


def _colors(pen: Pen, count: int) -> list[Color]:
    """The first series has the colour of live cells, if that shows on the page."""
    palette = pen.palette
    alive = palette.states[1].over(palette.backdrop)
    first = alive if alive.contrast(palette.backdrop) >= 3 else palette.ink
    accents = sorted((palette.named[name] for name in ACCENTS), key=lambda accent: _is_near(accent, first))
    return list(islice(cycle([first, *accents]), count))


def _is_near(a: Color, b: Color) -> bool:
    return max(abs(one - other) for one, other in zip(a, b, strict=True)) < 60
