"""Blocks in rows and columns, between a title and a footer.

A bare board needs no rows, so what sets them is imported late.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, inf, sqrt
from typing import TYPE_CHECKING

from liferender.color import Color
from liferender.figure.block import Arrangement, Block, Room, remembered
from liferender.figure.board.block import BoardBlock
from liferender.figure.layout import Entry, largest_for_which
from liferender.figure.medium import Scale
from liferender.scene.looks.style import Style
from liferender.scene.syntax.scalars import Length

if TYPE_CHECKING:
    from liferender.figure.blocks.text import TextBlock
    from liferender.figure.layout.rows import Row, RowSetter
    from liferender.figure.layout.spacing import Spacer, Spacing

_PADDING = 0.8  # ems
_TITLE_GAP = 0.7  # this and the next measures are in the title's or footer's ems
FOOTER_GAP = 1.4
_NARROWEST_TITLE = 20
_USUAL_ASPECT = 1.5
_TALLEST_ROW = 4  # times its width, for `cell_size: row`
_STEPS_TO_A_PIXEL = 64  # in the search for its height


@dataclass(frozen=True, eq=False)
class Grid(Block):
    entries: Sequence[Entry]
    style: Style
    ink: Color
    columns: int | None = None
    prefers_one_row: bool = False  # without `columns` it is one row, if that can be
    title: TextBlock | None = None
    footer: TextBlock | None = None
    legend: Block | None = None
    is_outermost: bool = False
    has_padding: bool = True  # A safe margin takes its place.
    keeps_cell_size: bool = True
    is_spread: bool = False  # its columns move apart to fill the room
    row_height: float = inf  # for a body that stretches, where its row has nothing to match

    @property
    def has_title(self) -> bool:
        return self.title is not None

    @property
    def lone_board(self) -> BoardBlock | None:
        body = self.entries[0].body
        return body if len(self.entries) == 1 and isinstance(body, BoardBlock) else None

    @property
    def is_bare(self) -> bool:
        """Whether it is one board and nothing else, which then needs no padding."""
        entry = self.entries[0]
        extras = entry.caption, entry.letter, self.legend, self.title, self.footer
        return bool(self.lone_board) and not any(extras)

    @cached_property
    def cell_size(self) -> Length | None:
        """The one that its own boards ask for. If there is none, it takes the room's."""
        boards = (entry.body for entry in self.entries if isinstance(entry.body, BoardBlock))
        sizes = (board.spec.panel.style.cell_size for board in boards if not board.sets_own_scale)
        return next(filter(None, sizes), None) if self.keeps_cell_size else None

    @property
    def fills_rows(self) -> bool:
        """Whether its boards take their sizes from their rows, as `cell_size: row` asks."""
        return self.style.fills_rows and self.keeps_cell_size and bool(self.boards)

    @property
    def may_be_reduced(self) -> bool:
        """Whether cells that are too large for the room shrink, where otherwise they would wrap or fail."""
        return bool(self.style.max_width or self.style.max_height) or self.fills_rows

    @cached_property
    def boards(self) -> list[BoardBlock]:
        """Those at any depth that have its scale."""
        bodies = [entry.body for entry in self.entries]
        grids = (body for body in bodies if isinstance(body, Grid) and not body.cell_size)
        inner = [board for grid in grids for board in grid.boards]
        return [*(body for body in bodies if isinstance(body, BoardBlock)), *inner]

    def leaves(self) -> Iterator[Block]:
        return (leaf for entry in self.entries for leaf in entry.body.leaves())

    def least_area(self, room: Room) -> float:
        return max(leaf.least_area(room) for leaf in self.leaves())

    def check_texts(self, room: Room) -> None:
        inside = (block for entry in self.entries for block in (entry.body, entry.caption))
        for block in filter(None, (self.title, *inside, self.footer)):
            block.check_texts(room)

    def padding(self, room: Room) -> float:
        has_padding = self.is_outermost and self.has_padding and not self.is_bare
        return room.medium.up(_PADDING * room.font_size(self.style)) if has_padding else 0

    @remembered
    def cells(self, room: Room) -> tuple[int, int]:
        if self.cell_size:
            return 0, 0
        if len(self.entries) == 1:
            return self.entries[0].body.cells(room)
        sizes, spacing = [entry.body.cells(room) for entry in self.entries], self.spacing(room)
        across = [0] * spacing.columns
        for row in spacing.rows:
            for column, index in enumerate(row):
                across[column] = max(across[column], sizes[index][0])
        return sum(across), sum(max(sizes[index][1] for index in row) for row in spacing.rows)

    @remembered
    def least_width(self, room: Room) -> float:
        blocks = (block for each in self.entries for block in (each.body, each.caption, each.legend))
        return max(block.least_width(room) for block in blocks if block)

    def spacing(self, room: Room) -> Spacing:
        """As it would be if the boards could shrink; so it does not depend on the scale."""
        spacer = self._spacer(room)
        if self.columns:
            return spacer.with_columns(self.columns)
        if self.prefers_one_row:
            return spacer.automatic(len(self.entries))
        return spacer.automatic(self._usual_columns(room._replace(scale=Scale(1))))

    @remembered
    def _usual_columns(self, room: Room) -> int:
        """One row, if they are few. Else those that leave the largest cells, or make a usual shape."""
        from liferender.figure.layout.spacing import MOST_IN_A_ROW, ROW_GAP

        if (count := len(self.entries)) <= MOST_IN_A_ROW:
            return count
        sizes = [entry.body.cells(room) for entry in self.entries]
        across, down = (max(1, *(size[axis] for size in sizes)) for axis in (0, 1))
        if inf in (room.width, room.height):
            return min(count, ceil(sqrt(_USUAL_ASPECT * count * down / across)))
        em, spacer = room.font_size(self.style), self._spacer(room)
        captions = [entry.caption for entry in self.entries if entry.caption]
        narrowest = max((each.narrow_width(room) for each in captions), default=0)
        below = max((each.arrange(room._replace(width=narrowest)).height for each in captions), default=0)
        texts = sum(text.arrange(room).height + em for text in (self.title, self.footer) if text)
        depth = room.height - 2 * self.padding(room) - texts + ROW_GAP * em

        def cell(rows: int) -> float:
            columns = ceil(count / rows)
            width = em * (spacer.width - sum(spacer.with_columns(columns).gaps)) / columns
            height = depth / rows - below - ROW_GAP * em
            return min(width / across, height / down) if width >= narrowest else -inf

        choices = {ceil(count / rows): rows for rows in range(count, 0, -1)}
        return ceil(count / max(choices.values(), key=cell))

    def _spacer(self, room: Room) -> Spacer:
        from liferender.figure.layout.spacing import Spacer, label_width

        em, padding = room.font_size(self.style), _PADDING * (self.is_outermost and self.has_padding)
        label = max(label_width(entry.arrow, room) for entry in self.entries)
        word = self.least_width(Room(room.medium, Scale(1), room.usual_font_size))
        width = room.width / em - 2 * padding
        return Spacer(self.entries, label / em, word / em, width, padding)

    def _at_own_scale(self, room: Room) -> Room:
        medium, size = room.medium, self.cell_size
        return room._replace(scale=medium.reduced(medium.scale(size))) if size else room

    def rows(self, room: Room) -> list[Row]:
        """Without the title, the legend and the footer."""
        from liferender.figure.layout.rows import RowSetter

        room = self._at_own_scale(room)
        inner, em = room._replace(width=room.width - 2 * self.padding(room)), room.font_size(self.style)

        def setter(spacing: Spacing, entries: Sequence[Entry] = self.entries) -> RowSetter:
            return RowSetter(entries, spacing, inner._replace(height=self.row_height), em, self.ink)

        spacing = self.spacing(room)
        if self.fills_rows:
            return self._justified(spacing, inner, setter)
        chosen = setter(spacing)
        shrinks = self.may_be_reduced and any(isinstance(leaf, BoardBlock) for leaf in self.leaves())
        cannot_shrink = (self.cell_size or not self.boards) and not shrinks
        if chosen.width > inner.width + 1e-9 and not self.is_bare and cannot_shrink:
            others = map(setter, self._spacer(room).narrower(spacing, may_wrap=not self.columns))
            chosen = next((each for each in others if each.width <= inner.width + 1e-9), chosen)
        if self.is_spread and chosen.width < inner.width:
            chosen = setter(chosen.spacing.spread((inner.width - chosen.width) / em, chosen.width / em))
        return chosen.rows()

    def _justified(
        self, spacing: Spacing, room: Room, setter: Callable[[Spacing, Sequence[Entry]], RowSetter]
    ) -> list[Row]:
        """Each row fills the room with equally tall boards. A short one is no taller than the last."""
        rows, steps, height = list["Row"](), _STEPS_TO_A_PIXEL if room.medium.is_exact else 1, inf

        def set_at(row: range, height: float) -> RowSetter:
            entries, tall = list(self.entries), room._replace(width=inf, height=height)
            for index in row:
                body = entries[index].body
                if spacing.columns > 1 or not isinstance(body, Grid):  # Otherwise it has rows of its own.
                    entries[index] = entries[index]._replace(body=_as_tall_as(tall, body))
            return setter(spacing.of_one_row(row), entries)

        def filling_height(row: range, most: float) -> float:
            boards = replace(self, entries=self.entries[row.start : row.stop]).boards
            if room.width == inf:
                return max((board.arrange(room).height for board in boards), default=most)
            most = min(most, _TALLEST_ROW * room.width) if boards else 1
            units = largest_for_which(
                lambda units: set_at(row, units / steps).width <= room.width + 1e-9, 1, int(most * steps)
            )
            return units / steps if boards else inf

        for row in spacing.rows:
            height = filling_height(row, height if len(row) < spacing.columns else inf)
            reduced = height if height == inf else max(1, room.medium.down(height * room.medium.reduction))
            rows = set_at(row, reduced).rows(rows)
        return rows

    @remembered
    def arrange(self, room: Room) -> Arrangement:
        if self.is_bare and not self.fills_rows:
            return self.entries[0].body.arrange(self._at_own_scale(room))
        from liferender.figure.layout.rows import stacked

        rows, padding = self.rows(room), self.padding(room)
        inner = room._replace(width=room.width - 2 * padding)
        widths = [_wanted_width(text, inner) for text in (self.title, self.footer) if text]
        widths += [self.legend.wanted_width(inner)] if self.legend else []
        width = max(widths + [row.arrangement.width for row in rows])
        whole = stacked(self.with_text(rows, inner._replace(width=width)), width, room)
        return Arrangement(width + 2 * padding, whole.height + 2 * padding, whole.parts_at(padding, padding))

    def with_text(self, rows: Sequence[Row], room: Room) -> list[Row]:
        """The title, the legend and the footer, as rows of the room's width."""
        from liferender.figure.layout.rows import Row

        rows = list(rows)
        if self.legend:
            rows[-1:] = [rows[-1]._replace(introduces_next=True), Row(self.legend.arrange(room), 0)]
        if self.title:
            rows[:1] = [
                Row(self.title.arrange(room), 0, introduces_next=True),
                rows[0]._replace(gap_above=gap_by(self.title, _TITLE_GAP, room), starts_page=False),
            ]
        if self.footer:
            rows.append(Row(self.footer.arrange(room), gap_by(self.footer, FOOTER_GAP, room)))
        return rows


def _as_tall_as(room: Room, block: Block) -> Block:
    """With every board in it as tall as the room."""
    if isinstance(block, Grid):
        entries = [entry._replace(body=_as_tall_as(room, entry.body)) for entry in block.entries]
        return replace(block, entries=entries, keeps_cell_size=block.cell_size is not None)
    if isinstance(block, BoardBlock) and block.sets_own_scale:
        return block.filling(room, is_bare=False)
    return block


def gap_by(text: TextBlock, ems: float, room: Room) -> float:
    return room.medium.up(ems * text.font_size(room))


def _wanted_width(text: TextBlock, room: Room) -> float:
    return text.wanted_width(room) if room.width < inf else text.narrow_width(room, _NARROWEST_TITLE)
