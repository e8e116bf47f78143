"""Blocks that choose their own scale."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from liferender.errors import InputError, Place, located
from liferender.figure.block import Arrangement, Block, Room, remembered
from liferender.figure.layout.fitting import lay_out, scaled_to_fit
from liferender.figure.layout.grid import Grid
from liferender.figure.medium import Scale
from liferender.scene.syntax.scalars import Length

_USUAL_DETAIL = 12  # ems high
_WIDEST_DETAIL = 1.5  # times its height


@dataclass(frozen=True, eq=False)
class Wrapper(Block):
    """A grid that does not take the scale of the one around it."""

    grid: Grid

    @property
    def has_title(self) -> bool:
        return self.grid.has_title

    def leaves(self) -> Iterator[Block]:
        return self.grid.leaves()


@dataclass(frozen=True, eq=False)
class Sized(Wrapper):
    """A grid with a size, and so a scale, of its own."""

    width: Length | None
    height: Length | None
    place: Place | None
    outer_cell_size: Length | None  # gives way, if it is too large for the boards that inherit it
    caption: Block | None = None  # It has its room in `height`, but the outer grid sets it.

    def least_width(self, room: Room) -> float:
        # Under `max_width` its size shrinks with the cells, so it need not make a row wrap.
        return self.grid.least_width(room) if self.grid.style.max_width else self.arrange(room).width

    def arrange(self, room: Room) -> Arrangement:
        whole = self._laid_out(Room(room.medium, Scale(1), room.usual_font_size))
        if not self.caption:
            return whole
        *parts, caption = whole.parts
        height = whole.height - self.caption.arrange(room._replace(width=caption.area.width)).height
        return Arrangement(whole.width, height, parts)

    @remembered
    def _laid_out(self, room: Room) -> Arrangement:
        given = room.medium, self.width, self.height, room.usual_font_size
        with located(self.place):
            if not self.outer_cell_size:
                return lay_out(self.grid, *given)
            with suppress(InputError):
                return lay_out(self.grid, *given)
            return lay_out(_freed(self.grid, self.outer_cell_size), *given)


def _freed(grid: Grid, cell_size: Length) -> Grid:
    """With that cell size given up, at any depth."""
    entries = [
        entry._replace(body=_freed(entry.body, cell_size)) if isinstance(entry.body, Grid) else entry
        for entry in grid.entries
    ]
    return replace(grid, entries=entries, keeps_cell_size=grid.cell_size not in (None, cell_size))


class Enlarged(Wrapper):
    """A grid of one board, at the scale that makes the board as high as the room."""

    stretches = True

    def arrange(self, room: Room) -> Arrangement:
        height = room.height if room.height < inf else _USUAL_DETAIL * room.usual_font_size
        own = room._replace(width=min(room.width, _WIDEST_DETAIL * height), height=height)
        scale = scaled_to_fit(self.grid.boards[0], self.grid, own).scale
        return self.grid.arrange(room._replace(scale=scale))
