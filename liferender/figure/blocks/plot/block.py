"""A plot as a block of a figure."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from liferender.errors import located
from liferender.figure.block import Arrangement, Part, Room
from liferender.figure.blocks.pen import Pen, PenBlock
from liferender.figure.blocks.plot.chart import Chart, Extent, Line, legend_of
from liferender.geometry import Area
from liferender.paint.picture import Item
from liferender.plan.time.timeline import STILL, Moment, Track

_USUAL_WIDTH, _USUAL_HEIGHT, _LEAST_WIDTH, _LEAST_HEIGHT = 26, 16, 11, 8  # ems
_WIDTH_TO_HEIGHT = 1.4  # beside a tall board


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
        legend, _ = legend_of(self.lines if self.has_legend else [], pen, 0, 0, width)
        height = height if height < inf else min(_USUAL_HEIGHT * em, width * 0.7) + legend
        height = max(medium.down(height), medium.up(_LEAST_HEIGHT * em + legend))
        return Arrangement.of(_Plot(Area(0, 0, width, height), self, pen))


@dataclass(frozen=True, eq=False)
class _Plot(Part):
    block: PlotBlock
    pen: Pen

    @cached_property
    def _chart(self) -> Chart:
        block = self.block
        with located(block.place):
            return Chart(
                block.title, block.lines, block.extent, block.scale, block.has_legend, self.area, self.pen
            )

    def check(self) -> None:
        self._chart  # noqa: B018 - It raises if it has no room.

    def still(self) -> list[Item]:
        return next(self.pictures([STILL]))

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
