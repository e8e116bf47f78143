"""Boards in text that names no format: pictures, tables, and coordinates with no header.

The rows are read as they are written. Only if that gives no board in the rule's states do the other readers
count, and those that fit must agree. For anything else the answer is a `key`, not another reader.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from liferender.errors import InputError
from liferender.feedback import muted, note
from liferender.formats import coordinates
from liferender.formats.pattern import USE_A_KEY, Document, Pattern, StateKey
from liferender.formats.rows import check_are_states, counts, read_picture, read_table, without_index
from liferender.formats.symbols import DEAD, check_are_exact, number_of, undecided
from liferender.formats.tokens import Kind, Line, Row, fields_of, size_in
from liferender.life.cells import Cells
from liferender.life.rules.names import notation_of

_LONG_COUNT = 5  # columns; a shorter row of 0, 1, 2 and so on may well be cells


class _Text:
    """The rows under a text's titles. Each `as_` method is a strict reader, which gives None or a board."""

    def __init__(self, document: Document, lines: Sequence[Line], key: StateKey | None) -> None:
        self._document, self._key = document, key
        filled = [index for index, line in enumerate(lines) if line.kind is Kind.ROW]
        if not filled:
            raise _no_rows(document, lines)
        self.titles = [line for line in lines[: filled[0]] if line.kind is Kind.HEADING]
        top = self.titles[-1].number - lines[0].number + 1 if self.titles else 0
        self._lines = [line for line in lines[top:] if line.kind is not Kind.COMMENT]
        self._comments = [line for line in lines if line.kind is Kind.COMMENT]

    @cached_property
    def fields(self) -> list[Row] | None:
        rows = fields_of(self._document, self._lines, self._key)
        return rows and without_index(rows, self.titles[-1].text if self.titles else "")

    def as_written(self) -> Pattern:
        return self._board(self._lines, self.fields)

    def as_under_its_size(self) -> Pattern | None:
        return next((board for board, sides, lines in self._sized() if _fits(board, sides, lines)), None)

    def _sized(self) -> Iterator[tuple[Pattern, tuple[int, int], list[Line]]]:
        """Each board that stands under what may be a size."""
        first = next(line.text for line in self._lines if line.kind is Kind.ROW)
        if self._key and set(first) <= set(self._key):
            return
        for lines, sides in size_in(self._lines):
            with suppress(InputError):
                board = self._board(lines, fields_of(self._document, lines, self._key))
                yield _from_signs(board) or board, sides, lines

    def as_under_column_numbers(self) -> Pattern | None:
        header, *rows = self.fields or [Row(0, [])]
        if not (rows and 2 < len(header.cells) == len(rows[0].cells) and counts(header.cells)):
            return None
        return read_table(self._document, rows, self._key)

    def check_is_no_header(self) -> None:
        """A long count from 0 is hardly cells, unless the next row counts too, as in a table of colours."""
        first, second, *_ = self.fields or []
        numbers = [number_of(field) or 0 for field in second.cells]
        breaks = sum(later != earlier + 1 for earlier, later in pairwise(numbers))
        if first.cells[0] == "0" and len(first.cells) >= _LONG_COUNT and breaks > 1:
            message = "this row could number the columns, as pandas does, or be cells in those states"
            fix = "For the first, delete it, or save with header=False; for the second, write its 0 as 0.0."
            raise self._document.error(first.number, message, fix)

    def as_signs(self) -> Pattern | None:
        return _from_signs(self.as_written())

    def as_coordinates(self) -> Pattern | None:
        points = self._points
        return coordinates.pattern_at(points) if points else None

    def as_coordinates_under_size(self) -> Pattern | None:
        (width, height), *points = self._points or [(0, 0)]
        is_inside = all(0 <= x < width and 0 <= y < height for x, y in points)
        is_size = points and is_inside and (width - 1, height - 1) not in points
        return coordinates.pattern_at(points) if is_size else None

    def as_coordinates_under_numbers(self) -> Pattern | None:
        return coordinates.pattern_at(self._points[1:]) if self._points[:1] == [(0, 1)] else None

    @cached_property
    def _points(self) -> list[tuple[int, int]]:
        rows = [row.cells for row in self.fields or [] if any(row.cells)]
        return [] if self._key or any(isinstance(row, str) for row in rows) else coordinates.pairs_in(rows)

    def _board(self, lines: list[Line], fields: list[Row] | None) -> Pattern:
        # In a .cells file, 0 and 1 are a picture: its rows may end early, and a blank line is one.
        is_cells_file = self._document.opening[:1] == "!" and fields and isinstance(fields[0].cells, str)
        if fields and not (is_cells_file and set("".join(line.text for line in lines)) <= set("01 ")):
            return read_table(self._document, fields, self._key)
        return read_picture(self._document, lines, self._key, self._comments)

    def explain(self) -> None:
        """Raise the reason why it is no board of states."""
        try:
            self.as_written()
        except InputError:
            for board, sides, lines in list(self._sized())[-1:]:
                if min(sides) > 1 and (found := board.extent):
                    message = "the size above is {} by {}, but this is {} x {}".format(*sides, *found.size)
                    fix = "Correct the size, or delete its line."
                    raise self._document.error(lines[0].number, message, fix) from None
            raise
        check_are_states(self._document, self.fields or [])


class _Reader(NamedTuple):
    read: Callable[[_Text], Pattern | None]
    meaning: str = ""
    how_to_choose: str = ""


_AS_WRITTEN = _Reader(_Text.as_written)
_UNDER_SIZE = _Reader(_Text.as_under_its_size, "a board under a line with its size", "delete that line")
_UNDER_NUMBERS = _Reader(
    _Text.as_under_column_numbers, "a board under a row that numbers its columns", "delete that row"
)
_COORDINATES = _Reader(_Text.as_coordinates, "a list of x, y coordinates", "add a first line `x,y`")
_OTHERS = (
    _UNDER_SIZE,
    _UNDER_NUMBERS,
    _Reader(_Text.as_signs, "a board where -1 is dead and 1 alive", "add `key: {1: 1}`"),
    _COORDINATES,
    _Reader(
        _Text.as_coordinates_under_size,
        "coordinates under a line with the board's size",
        "replace that line with `x,y`",
    ),
    _Reader(
        _Text.as_coordinates_under_numbers,
        "coordinates under a row that numbers the two columns",
        "replace that row with `x,y`",
    ),
)


class _Reading(NamedTuple):
    reader: _Reader
    pattern: Pattern
    notes: list[str]


def read(document: Document, lines: Sequence[Line], key: StateKey | None) -> Pattern:
    """Which reading counts depends on the rule, so it is chosen in the pattern's `under`."""
    text = _Text(document, lines, key)

    @cache
    def tried(reader: _Reader) -> list[_Reading]:
        with muted() as notes, suppress(InputError):
            if pattern := reader.read(text):
                return [_Reading(reader, pattern, notes)]
        return []

    def groups(states: int | None) -> Iterator[list[_Reading]]:
        """Readings, best first."""
        if key:  # Whatever a picture has is then a cell, the digits of its size too.
            yield [each for each in tried(_UNDER_SIZE) if not text.fields]
        if states in (None, 256):  # Any number fits then, so only the rows below can show a header.
            yield [each for each in tried(_UNDER_SIZE) + tried(_UNDER_NUMBERS) if _is_plain(each.pattern)][:1]
        yield [each for each in tried(_AS_WRITTEN) if _has_states(each.pattern, states)]
        yield [each for reader in _OTHERS for each in tried(reader) if each.pattern.fits(states and 256)]
        yield [each for each in tried(_AS_WRITTEN) if each.pattern.fits(256)]  # The rule will refuse it.

    def chosen(states: int | None) -> _Reading:
        readings = next(filter(None, groups(states)), None)
        if not readings:
            text.explain()
        assert readings
        return _agreed(document, lines, readings)

    def under(states: int | None) -> Pattern:
        if states is None and not key:  # Under other rules, long numbers are coordinates.
            check_are_exact({field for row in text.fields or [] for field in row.cells})
        reader, pattern, notes = chosen(states)
        if titles := [line for line in text.titles if not _rule_in(line)]:
            note(f"{document.name}:{titles[-1].number}: taken as a title, not as cells")
        if reader.meaning:
            note(f"{document.name}: taken as {reader.meaning}")
        elif states == 256 and pattern.cells.top_state > 1 and tried(_COORDINATES):
            note(f"{document.name}: taken as states; if they are coordinates, add a line `x,y`")
        elif not key and tried(_UNDER_NUMBERS):
            text.check_is_no_header()
            note(f"{document.name}: its first row is taken as cells; if it numbers the columns, delete it")
        for each in notes:
            note(each)
        return _described(pattern, document, lines)

    with muted():
        return _described(chosen(None).pattern, document, lines)._replace(read_under=under)


def _agreed(document: Document, lines: Sequence[Line], readings: list[_Reading]) -> _Reading:
    first = readings[0]
    for other, pattern, _ in readings[1:]:
        if not pattern.cells.cells().same_as(first.pattern.cells.cells()):
            message = f"this could be {first.reader.meaning}, or {other.meaning}"
            fix = f"For the first, {first.reader.how_to_choose}; for the second, {other.how_to_choose}."
            fix += "" if "`key" in fix else " A placement's `key` makes it a board."
            raise document.error(next(line.number for line in lines if line.kind is Kind.ROW), message, fix)
    return first


def _has_states(board: Pattern, states: int | None) -> bool:
    with muted():
        return board.under(states).fits(states)


def _is_plain(board: Pattern) -> bool:
    """Whether it has none of the whole numbers that a header would have."""
    return board.fits(2) or bool((board.cells.cells().states % 1).any())


def _fits(board: Pattern, sides: tuple[int, int], lines: list[Line]) -> bool:
    """A picture's rows may end early. They may be missing only where dead cells are spaces."""
    _, _, width, height = board.extent or (0, 0, 0, 0)
    if board.is_board:
        return sorted(sides) == sorted([width, height])
    has_all_rows = any(set(line.text) & set(DEAD) for line in lines)
    return any(
        width <= across and (height == down if has_all_rows else height <= down)
        for across, down in (sides, sides[::-1])
    )


def _from_signs(board: Pattern) -> Pattern | None:
    cells = board.cells.cells()
    is_full = board.extent and cells.population == board.extent.width * board.extent.height
    if not (is_full and (abs(cells.states) == 1).all() and cells.states.min() < 0):
        return None
    return board._replace(cells=Cells(cells.xs, cells.ys).select(cells.states > 0))


def _described(pattern: Pattern, document: Document, lines: Sequence[Line]) -> Pattern:
    """With what lines such as `!Name: Glider` or `rule = B2/S` say."""
    remarks = [line for line in lines if line.kind in (Kind.COMMENT, Kind.HEADING)]
    texts = [line.text.strip()[line.kind is Kind.COMMENT :].strip() for line in remarks]
    fields = {
        name.strip().lower(): value.strip() for name, _, value in (text.partition(":") for text in texts)
    }
    if not pattern.is_board:
        name, credit, rule = (fields.get(each, "") for each in ("name", "author", "rule"))
        pattern = pattern._replace(name=name, credit=credit, rule=rule, comments=tuple(texts))
    return with_rule(pattern, document, remarks)


def with_rule(pattern: Pattern, document: Document, remarks: Sequence[Line]) -> Pattern:
    for line in remarks:
        if rule := _rule_in(line):
            pattern = pattern._replace(rule=rule, rule_place=document.place(line.number, rule))
    return pattern


def _rule_in(line: Line) -> str:
    found = re.fullmatch(r"(?i)\s*[#!]?\s*(?:rule|r(?=\s))\s*[:=,;]?\s*(\S+?)[\s,;]*", line.text)
    if found and (notation_of(found[1]) or re.fullmatch(r"(?i)[bs]?\d*/[bs\d].*|b\d.*|[wr]\d.*", found[1])):
        return found[1]
    return ""


def _no_rows(document: Document, lines: Sequence[Line]) -> InputError:
    words = [line.text for line in lines if line.kind is Kind.HEADING]
    letters = {letter for text in words for letter in text if letter not in " \t,;|"}
    if len(letters) == 2 and len(words) > 1:
        return undecided(letters)
    fix = f"It is not RLE, a picture, a table, an array or a bitmap. If it is a board, {USE_A_KEY}."
    return document.error(1, "there is no pattern in this file", fix)
