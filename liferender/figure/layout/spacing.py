"""Which entries go in each row, and how far apart. All measures are in ems."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from liferender.figure.block import Room
from liferender.figure.layout import Arrow, Entry

MOST_IN_A_ROW = 8
ROW_GAP = 1.3
_NARROWEST_BOARD, _LABEL_WIDTH = 3, 7
MOST_SPREAD = 0.5  # of what a poster's rows or columns take, that may be added to their gaps


class Spacing(NamedTuple):
    columns: int
    rows: Sequence[range]  # of entries
    gaps: Sequence[float]  # after each column
    arrow: float  # an arrow's length
    clearance: float  # between an arrow and a board
    caption: float = 9  # a caption widens its column up to this, before it wraps

    def spread(self, spare: float, taken: float) -> Spacing:
        # Less a little, as each gap may be rounded up to a pixel.
        extra = max(0, min(spare, MOST_SPREAD * taken) / self.columns - 0.1)
        return self._replace(gaps=[*(gap + extra for gap in self.gaps[:-1]), self.gaps[-1]])

    def of_one_row(self, row: range) -> Spacing:
        """For a row that need not line up with the others. Captions wrap, to keep its gaps even."""
        gaps = [*self.gaps[: len(row) - 1], self.gaps[-1] if row != self.rows[-1] else 0]
        return self._replace(rows=[row], gaps=gaps + [0] * (self.columns - len(row)), caption=0)


class Spacer(NamedTuple):
    entries: Sequence[Entry]
    label: float  # the widest on an arrow
    word: float  # the widest that must not be broken
    width: float  # within the padding; infinite if it is free
    padding: float

    def with_columns(self, columns: int) -> Spacing:
        roomy = self._spaced(min(columns, len(self.entries)), is_tight=False)
        is_roomy = sum(roomy.gaps) <= (self.width + 2 * self.padding) / 4 and self._fits(roomy)
        return roomy if is_roomy else self._spaced(roomy.columns, is_tight=True)

    def automatic(self, wanted: int) -> Spacing:
        """Up to `wanted` to a row, with the rows evenly filled."""
        most = next((count for count in range(wanted, 1, -1) if self._fits(self.with_columns(count))), 1)
        return self._keeping_strips(self.with_columns(_evened(len(self.entries), most)), most)

    def narrower(self, spacing: Spacing, may_wrap: bool) -> Iterator[Spacing]:
        """Others to try, for boards that cannot shrink."""
        yield self._spaced(spacing.columns, is_tight=True)._replace(rows=spacing.rows)
        for most in range(spacing.columns - 1 if may_wrap else 0, 0, -1):
            fewer = self._keeping_strips(self.with_columns(_evened(len(self.entries), most)), most)
            yield fewer
            yield self._spaced(fewer.columns, True, fewer.rows)

    def _keeping_strips(self, spacing: Spacing, most: int) -> Spacing:
        """No strip may be broken over rows that it shares with another panel."""
        entries, strips = self.entries, _strips(self.entries)
        if not _any_is_torn(strips, spacing.rows):
            return spacing
        longest = max(map(len, strips))
        unbroken = longest <= MOST_IN_A_ROW and self._fits(self.with_columns(longest))
        columns = longest if unbroken else _evened(longest, most)
        breaks = {end for strip in strips if len(strip) > 1 for end in (strip.start, strip.stop)}
        roomy = self._spaced(columns, False, _rows(entries, columns, breaks))
        return roomy if self._fits(roomy) else self._spaced(columns, True, roomy.rows)

    def _spaced(self, columns: int, is_tight: bool, rows: Sequence[range] = ()) -> Spacing:
        gap, clearance = (0.8, 0.25) if is_tight else (1.6, 0.7)
        arrow = max(1.3, self.label + 0.4) if is_tight else max(2.4, self.label + 1.2)
        rows = rows or _rows(self.entries, columns, set())
        # Where some blocks are joined by arrows, all stand as far apart.
        between = arrow + 2 * clearance if any(entry.arrow for entry in self.entries) else gap
        leads_on = columns > 1 and any(self.entries[row.start].arrow for row in rows[1:])
        gaps = [*[between] * (columns - 1), leads_on * (arrow + clearance)]
        return Spacing(columns, rows, gaps, arrow, clearance)

    def _fits(self, spacing: Spacing) -> bool:
        return spacing.columns * max(self.word, _NARROWEST_BOARD) + sum(spacing.gaps) <= self.width


def label_width(arrow: Arrow | None, room: Room) -> float:
    """In pixels."""
    label = arrow and arrow.label
    if not label:
        return 0
    return label.font_size(room) * min(label.longest_line, max(_LABEL_WIDTH, label.longest_word))


def _strips(entries: Sequence[Entry]) -> list[range]:
    """The entries of each panel."""
    starts = [index for index, entry in enumerate(entries) if not entry.continues]
    return [range(start, stop) for start, stop in pairwise([*starts, len(entries)])]


def _any_is_torn(strips: Sequence[range], rows: Sequence[range]) -> bool:
    """Whether one is broken over rows that are not all its own."""
    ends = {0, *(row.stop for row in rows)}
    return any(ends.intersection(strip[1:]) and not ends >= {strip.start, strip.stop} for strip in strips)


def _evened(count: int, most: int) -> int:
    """Columns for as many rows as `most` needs, but evenly filled."""
    return ceil(count / ceil(count / most))


def _rows(entries: Sequence[Entry], columns: int, breaks: set[int]) -> list[range]:
    forced = sorted({0, len(entries), *breaks, *(n for n, entry in enumerate(entries) if entry.starts_page)})
    return [
        range(first, min(first + columns, stop))
        for start, stop in pairwise(forced)
        for first in range(start, stop, columns)
    ]
