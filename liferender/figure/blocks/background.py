"""A background for a plot or a diagram whose style has another one than the page."""

from dataclasses import dataclass

from liferender.color import Color
from liferender.figure.block import Arrangement, Block, Part, Room
from liferender.geometry import Area
from liferender.paint.picture import Box, Item

_PADDING = 0.7  # ems


def with_background(block: Block, background: Color, page: Color) -> Block:
    return block if background == page else _WithBackground(block, background, block.stretches)


@dataclass(frozen=True, eq=False)
class _WithBackground(Block):
    block: Block
    color: Color
    stretches: bool = False

    def least_width(self, room: Room) -> float:
        return self.block.least_width(room) + 2 * _padding(room)

    def arrange(self, room: Room) -> Arrangement:
        padding = _padding(room)
        inner = self.block.arrange(
            room._replace(width=room.width - 2 * padding, height=room.height - 2 * padding)
        )
        area = Area(0, 0, inner.width + 2 * padding, inner.height + 2 * padding)
        return Arrangement(
            area.width, area.height, [_Background(area, self.color), *inner.parts_at(padding, padding)]
        )


def _padding(room: Room) -> float:
    return room.medium.up(_PADDING * room.usual_font_size)


@dataclass(frozen=True, eq=False)
class _Background(Part):
    covered = None
    color: Color

    def still(self) -> list[Item]:
        return [Box(*self.area, self.color)]
