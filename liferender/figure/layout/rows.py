"""Sets a grid's entries in rows: bodies side by side, their captions and legends below, arrows between."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from liferender.color import Color
from liferender.errors import Place
from liferender.figure.block import Arrangement, Block, Part, Room, Sketch
from liferender.figure.layout import Arrow, Entry
from liferender.figure.layout.spacing import ROW_GAP, Spacing, label_width
from liferender.geometry import Area, arrow
from liferender.paint.picture import Path

_GAP_OVER_TEXT, _GAP_UNDER_TEXT = 1.7, 0.7  # these and the next measures are in ems
_DOWN_ARROW, _DOWN_CLEARANCE = 2.4, 0.5
_LABEL_OFFSET = 0.6  # from an arrow that points down
_Below = tuple[Block, float, float]  # what stands under a body, with its left edge and its width


class Row(NamedTuple):
    arrangement: Arrangement
    gap_above: float
    starts_page: bool = False
    introduces_next: bool = False  # no page should end with it
    place: Place | None = None
    filled_width: float = 0  # what its own bodies take of the grid's width


class RowSetter:
    def __init__(self, entries: Sequence[Entry], spacing: Spacing, room: Room, em: float, ink: Color) -> None:
        self._entries, self.spacing, self._room, self._em, self._ink = entries, spacing, room, em, ink
        self._gaps = [room.medium.up(gap * em) for gap in spacing.gaps]
        self._share = room._replace(width=(room.width - sum(self._gaps)) / spacing.columns, height=inf)
        bodies = {index: entries[index].body for row in spacing.rows for index in row}
        self._rigid = {n: body.arrange(self._share) for n, body in bodies.items() if not body.stretches}
        self._widths = [0.0] * spacing.columns
        for row in spacing.rows:
            for column, index in enumerate(row):
                self._widths[column] = max(self._widths[column], self._wanted_width(index, row))
        greedy = {n - row.start for row in spacing.rows for n in row if bodies[n].is_greedy}
        spare = room.width - sum(self._widths) - sum(self._gaps)
        for column in greedy if 0 < spare < inf else ():
            self._widths[column] += room.medium.down(spare / len(greedy))
        self.width = sum(self._widths) + sum(self._gaps)

    def _height_for(self, index: int, row: range) -> float:
        """What a body that stretches should match."""
        if (whole := self._entries[index].detail_of) is not None:
            return self._rigid[whole].height if whole in self._rigid else self._height_for(whole, row)
        heights = (self._rigid[each].height for each in row if each in self._rigid)
        return max(heights, default=self._room.height)

    def _wanted_width(self, index: int, row: range) -> float:
        entry, share, is_alone = self._entries[index], self._share, self.spacing.columns == 1
        if index in self._rigid:
            wanted = [self._rigid[index].width]
        else:
            wanted = [entry.body.wanted_width(share._replace(height=self._height_for(index, row)))]
        has_row, usual = is_alone and share.width < inf, self.spacing.caption
        for text in filter(None, (entry.caption, entry.letter and entry.letter.text)):
            wanted.append(text.wanted_width(share) if has_row else text.narrow_width(share, usual))
        if entry.legend:
            wanted.append(entry.legend.least_width(share))
        if is_alone and (label := label_width(entry.arrow, share)):
            wanted.append(2 * share.medium.up(label + _LABEL_OFFSET * self._em))
        return max(wanted)

    def rows(self, earlier: Sequence[Row] = ()) -> list[Row]:
        rows, up, least_height = list(earlier), self._room.medium.up, self._least_height()
        for row in self.spacing.rows:
            first, gap = self._entries[row.start], up(ROW_GAP * self._em)
            is_text = first.body.introduces_next
            if rows and (is_text or rows[-1].introduces_next):
                gap = up((_GAP_UNDER_TEXT if rows[-1].introduces_next else _GAP_OVER_TEXT) * self._em)
            if rows and first.arrow and self.spacing.columns == 1:
                gap = self._room.medium.down(_DOWN_CLEARANCE * self._em)
                rows.append(Row(self._down_arrow(first.arrow), gap))
            own = (self._rigid[n].width if n in self._rigid else self._widths[n - row.start] for n in row)
            filled, arrangement = sum(own) + sum(self._gaps), self._row(row, least_height)
            rows.append(Row(arrangement, gap, first.starts_page, is_text, first.place, filled))
        return rows

    def _least_height(self) -> float:
        """An arrow's label may stand taller than a board of one row."""
        labels = [self._label(entry.arrow) for entry in self._entries if self.spacing.columns > 1]
        tallest = max((label.height for label in labels if label), default=0)
        return tallest and self._room.medium.up(max(2.4 * self._em, 2 * tallest - 0.1 * self._em))

    def _body(self, index: int, row: range) -> Arrangement:
        if index in self._rigid:
            return self._rigid[index]
        room = self._room._replace(width=self._widths[index - row.start], height=self._height_for(index, row))
        return self._entries[index].body.arrange(room)

    def _row(self, row: range, least_height: float) -> Arrangement:
        down, entries = self._room.medium.down, [self._entries[index] for index in row]
        bodies = [self._body(index, row) for index in row]
        tallest = max(least_height, *(body.height for body in bodies))
        x, parts, areas = 0.0, list[Part](), list[Area]()
        captions, letters, legends = list[_Below](), list[_Below](), list[_Below]()
        for entry, body, width, gap in zip(entries, bodies, self._widths, self._gaps, strict=False):
            top = 0 if entry.body.has_title else down((tallest - body.height) / 2)
            areas.append(area := Area(x + down((width - body.width) / 2), top, body.width, body.height))
            parts += body.parts_at(area.x, area.y)
            if entry.caption:
                captions.append((entry.caption, area.centre[0] - width / 2, width))
            if entry.letter:
                first = areas[-entry.letter.span :][0]
                letters.append((entry.letter.text, (first.x + area.right - width) / 2, width))
            if entry.legend:
                legends.append((entry.legend, area.x + down((area.width - width) / 2), width))
            x += width + gap
        parts += self._arrows(row, areas, tallest / 2)
        bottom = tallest
        for tier in (captions, letters, legends):
            top = bottom
            for block, left, width in tier:
                below = block.arrange(self._room._replace(width=width))
                parts += below.parts_at(left, top)
                bottom = max(bottom, top + below.height)
        return Arrangement(self.width, bottom, parts)

    def _label(self, arrow: Arrow | None) -> Arrangement | None:
        if not (arrow and arrow.label):
            return None
        return arrow.label.arrange(self._room._replace(width=label_width(arrow, self._room) + 1e-6))

    def _arrows(self, row: range, areas: Sequence[Area], y: float) -> Iterator[Part]:
        """Arrows midway between bodies. One that leads to the next row follows the last."""
        spacing, em = self.spacing, self._em
        following = self._entries[row.start + 1 : row.stop + (spacing.columns > 1)]
        for area, after, entry in zip(areas, [*areas[1:], None], following, strict=False):
            if entry.arrow:
                length = spacing.arrow * em
                left = area.right + ((after.x - area.right - length) / 2 if after else spacing.clearance * em)
                yield self._arrow(length, 0).moved(left, y)
                if label := self._label(entry.arrow):
                    lines = max(part.area.height for part in label.parts)
                    x = left + (length - label.width) / 2 - em / 6
                    yield from label.parts_at(x, y - 0.115 * em - lines)

    def _arrow(self, dx: float, dy: float) -> Part:
        return Sketch.loose([Path(arrow((0, 0), (dx, dy), self._em / 8), self._ink)])

    def _down_arrow(self, down: Arrow) -> Arrangement:
        em, x, label = self._em, self.width / 2, self._label(down)
        height = self._room.medium.up(max(_DOWN_ARROW * em, label.height - 0.2 * em if label else 0))
        parts = [self._arrow(0, height).moved(x, 0)]
        if label:
            parts += label.parts_at(x + _LABEL_OFFSET * em, (height - label.height) / 2)
        return Arrangement(self.width, height, parts)


def stacked(rows: Sequence[Row], width: float, room: Room) -> Arrangement:
    """One under another, each centred in `width`."""
    parts, y = list[Part](), 0.0
    for number, (arrangement, gap, *_) in enumerate(rows):
        y += gap if number else 0
        parts += arrangement.parts_at(room.medium.down((width - arrangement.width) / 2), y)
        y += arrangement.height
    return Arrangement(width, y, parts)
