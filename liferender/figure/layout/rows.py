"""Sets a grid's entries in rows: bodies side by side, their captions and legends below, arrows between."""

from __future__ import annotations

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
        return max(
            (self._rigid[each].height for each in row if each in self._rigid), default=self._room.height
        )

    def _wanted_width(self, index: int, row: range) -> float:
        entry, share, is_alone = self._entries[index], self._share, self.spacing.columns == 1
        if index in self._rigid:
            wanted = [self._rigid[index].width]
        else:
            wanted = [entry.body.wanted_width(share._replace(height=self._height_for(index, row)))]
        for text in filter(None, (entry.caption, entry.letter and entry.letter.text)):
            wanted.append(
                text.wanted_width(share)
                if is_alone and share.width < inf
                else text.narrow_width(share, self.spacing.caption)
            )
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
            filled = sum(own) + sum(self._gaps)
            rows.append(
                Row(self._row(row, least_height), gap, first.starts_page, is_text, first.place, filled)
            )
        return rows

    def _least_height(self) -> float:
        """An arrow's label may stand taller than a board of one row."""
        labels = [self._label(entry.arrow) for entry in self._entries if self.spacing.columns > 1]
        tallest = max((label.height for label in labels if label), default=0)
        return tallest and self._room.medium.up(max(2.4 * self._em, 2 * tallest - 0.1 * self._em))

    def _row(self, row: range, least_height: float) -> Arrangement:
        down, entries = self._room.medium.down, [self._entries[index] for index in row]
        bodies = [
            self._rigid.get(index)
            or self._entries[index].body.arrange(
                self._room._replace(width=width, height=self._height_for(index, row))
            )
            for index, width in zip(row, self._widths, strict=False)
        ]
        tallest = max(least_height, *(body.height for body in bodies))
        x, bottom, parts, areas = 0.0, tallest, list[Part](), list[Area]()
        for entry, body, width, gap in zip(entries, bodies, self._widths, self._gaps, strict=False):
            top = 0 if entry.body.has_title else down((tallest - body.height) / 2)
            areas.append(area := Area(x + down((width - body.width) / 2), top, body.width, body.height))
            parts += body.parts_at(area.x, area.y)
            if entry.caption:
                lines = self._under(entry.caption, area.x + area.width / 2, width, tallest)
                parts, bottom = [*parts, *lines.parts], max(bottom, lines.height)
            x += width + gap
        letters = list(self._letters(entries, areas, bottom))
        parts += [part for letter in letters for part in letter.parts]
        parts += self._arrows(row, areas, tallest / 2)
        top = bottom = max([bottom, *(letter.height for letter in letters)])
        for entry, area, width in zip(entries, areas, self._widths, strict=False):
            if entry.legend:
                legend = self._under(
                    entry.legend, area.x + down((area.width - width) / 2) + width / 2, width, top
                )
                parts, bottom = [*parts, *legend.parts], max(bottom, legend.height)
        return Arrangement(self.width, bottom, parts)

    def _under(self, text: Block, centre: float, width: float, top: float) -> Arrangement:
        """Measured from the row's corner."""
        lines = text.arrange(self._room._replace(width=width))
        return Arrangement(self.width, top + lines.height, lines.parts_at(centre - width / 2, top))

    def _letters(self, entries: Sequence[Entry], areas: Sequence[Area], top: float) -> Iterator[Arrangement]:
        for column, entry in enumerate(entries):
            if entry.letter:
                first = areas[max(0, column + 1 - entry.letter.span)]
                yield self._under(
                    entry.letter.text, (first.x + areas[column].right) / 2, self._widths[column], top
                )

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
                    yield from label.parts_at(
                        left + (length - label.width) / 2 - em / 6, y - 0.115 * em - lines
                    )

    def _arrow(self, dx: float, dy: float) -> Part:
        return Sketch(Area(0, 0, 0, 0), [Path(arrow((0, 0), (dx, dy), self._em / 8), self._ink)])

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
