"""The bar that a legend has for a `colormap`, with ticks at round numbers."""

from dataclasses import dataclass

from liferender.color import Color
from liferender.figure.block import Arrangement, Block, Room, Sketch, remembered
from liferender.figure.ticks import round_ticks
from liferender.geometry import Area
from liferender.paint.picture import Box, Text
from liferender.scene.looks.colormaps import ColorScale
from liferender.scene.looks.style import Style

_LONGEST, _SHORTEST, _THICKNESS, _TICK, _LABEL_GAP = 22, 7, 0.8, 0.3, 1.2  # ems
_LABEL_SIZE = 0.9
_MOST_STEPS = 8


@dataclass(frozen=True, eq=False)
class ColorBar(Block):
    scale: ColorScale
    style: Style
    ink: Color

    def least_width(self, room: Room) -> float:
        return room.medium.up(_SHORTEST * room.font_size(self.style))

    def _ticks(self, width: float, size: float) -> dict[float, str]:
        """As many as have room, but two at least."""
        chosen: dict[float, str] = {}
        for steps in range(_MOST_STEPS, 0, -1):
            ticks = round_ticks(self.scale.low, self.scale.high, steps, self.scale.is_whole)
            if chosen and len(ticks) < 2:
                break
            chosen = ticks
            if sum(self.style.typeface.width(text) + _LABEL_GAP for text in ticks.values()) * size <= width:
                break
        return chosen

    @remembered
    def arrange(self, room: Room) -> Arrangement:
        medium, em, typeface = room.medium, room.font_size(self.style), self.style.typeface
        width = max(self.least_width(room), medium.down(min(room.width, _LONGEST * em)))
        size = _LABEL_SIZE * em
        ticks, (colors, low, high, *_), line = self._ticks(width, size), self.scale, medium.hairline
        margin = medium.up(max(map(typeface.width, ticks.values())) * size / 2)  # for a label at either end
        length, thickness, tick = width - 2 * margin, medium.snap(_THICKNESS * em), medium.snap(_TICK * em)
        colors = colors if low < high else colors[:1]
        items: list[Box | Text] = [Box(margin - line, 0, length + 2 * line, thickness + 2 * line, self.ink)]
        # Each colour reaches to the end, under those that follow, so that no seam can show.
        starts = {medium.snap(length * level / len(colors)): color for level, color in enumerate(colors)}
        starts = {x: color for x, color in starts.items() if x < length} | {0: colors[0]}
        items += (Box(margin + x, line, length - x, thickness, own) for x, own in starts.items())
        top = thickness + 2 * line
        middle = top + tick + 0.65 * size
        for value, label in ticks.items():
            share = (value - low) / (high - low) if low < high else 0.5
            x = margin - line + medium.snap(share * (length + line))
            items.append(Box(x, top, line, tick, self.ink))
            items.append(Text.centred(x + line / 2, middle, label, typeface, size, self.ink))
        area = Area(0, 0, width, medium.up(middle + 0.6 * size))
        return Arrangement.of(Sketch(area, items, is_gray=self.style.grayscale))
