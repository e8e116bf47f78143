"""A plot as a block of a figure."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from liferender.errors import located
from liferender.figure.block import Arrangement, Part, Room
from liferender.figure.blocks.pen import Pen, PenBlock
from liferender.figure.blocks.plot.chart import Chart
from liferender.figure.blocks.plot.series import PlottedSeries
from liferender.geometry import Area
from liferender.paint.picture import Item
from liferender.plan.time.timeline import STILL, Moment, Track

# In ems.
_USUAL_WIDTH, _USUAL_HEIGHT, _LEAST_WIDTH, _LEAST_HEIGHT, _LEGEND_ROW = 26, 16, 11, 8, 1.25
_WIDTH_TO_HEIGHT = 1.4  # beside a tall board


@dataclass(frozen=True, eq=False)
class PlotBlock(PenBlock):
    series: list[PlottedSeries]
    generations: Sequence[int]  # one for each value of a series
    scale: str  # linear or log
    track: Track
    reveal: int | None = None

    stretches = True

    @property
    def revealed(self) -> int:
        """The frames whose part of the curves is drawn. The rest is left for a pupil."""
        return len(self.track.generations[: self.reveal])

    def least_width(self, room: Room) -> float:
        return room.medium.up(_LEAST_WIDTH * room.font_size(self.style)) + 2 * self.padding(room)

    def drawn(self, pen: Pen, width: float, height: float) -> Arrangement:
        em, medium = pen.em, pen.medium
        if width == inf:
            width = medium.up(max(_USUAL_WIDTH * em, _WIDTH_TO_HEIGHT * height if height < inf else 0))
        width = max(medium.down(width), medium.up(_LEAST_WIDTH * em))
        height = height if height < inf else min(_USUAL_HEIGHT * em, width * 0.7)
        legend = len(self.series) * _LEGEND_ROW if self.series[1:] else 0
        least = medium.up((_LEAST_HEIGHT + legend) * em)
        return Arrangement.of(_Plot(Area(0, 0, width, max(medium.down(height), least)), self, pen))


@dataclass(frozen=True, eq=False)
class _Plot(Part):
    block: PlotBlock
    pen: Pen

    def _chart(self) -> Chart:
        block = self.block
        with located(block.place):
            return Chart(np.array(block.generations), block.series, block.scale, self.area, self.pen)

    def check(self) -> None:
        self._chart()

    def still(self) -> list[Item]:
        return next(self.pictures([STILL]))

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        chart, last, shown, items = self._chart(), len(self.block.track.generations) - 1, None, list[Item]()
        for moment in moments:
            if moment.is_still:
                items = chart.items() if self.block.revealed > last else self._drawn_by(chart, last)
            elif (frame := self.block.track.own_frame(moment.frame)) != shown:
                shown, items = frame, self._drawn_by(chart, frame)
            yield items

    def _drawn_by(self, chart: Chart, frame: int) -> list[Item]:
        frame = min(frame, self.block.revealed - 1)
        return chart.items(self.block.track.generations[frame]) if frame >= 0 else chart.backdrop

    def description(self, frame: int | None) -> str:
        block = self.block
        names, first, last = (
            ", ".join(s.name for s in block.series),
            block.generations[0],
            block.generations[-1],
        )
        return f"A plot of {names} for generations {first} to {last}."
