"""Tables of states, as spreadsheets and students' programs save them: CSV, TSV and the like."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from liferender import limits
from liferender.errors import InputError, quoted
from liferender.feedback import note
from liferender.formats import coordinates, symbols
from liferender.formats.coordinates import NOT_A_ROW, whole_number
from liferender.formats.pattern import Document, Pattern, StateKey, sizes_in
from liferender.formats.symbols import state_of
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells

_NUMBER_OR_GAP = re.compile(r"[-+−]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?|nan?|n/a|null|none|\?", re.IGNORECASE)
_DRAWN_ROW = re.compile(r"(?=.*[,;|\t0])[-#._0]?(?:[,;|\t ]+[-#._0]?)++")


class _Row(NamedTuple):
    number: int
    fields: list[str]

    @property
    def filled(self) -> list[str]:
        return [field for field in self.fields if field]


class Table:
    """A text split into fields, less its titles. Each `as_` method is one strict way to read them."""

    def __init__(self, document: Document, key: StateKey | None) -> None:
        self._document, self._key = document, key
        lines = _lines_of(document, key)
        self._delimiter, self._has_header = _delimiter_of(lines, key), False
        self._rows = self._without_titles(list(_split(document, lines, self._delimiter, key)))
        self._top = next((index for index, row in enumerate(self._rows) if row.filled), 0)
        self._sizes = sizes_in([self._text(row) for row in self._rows[self._top : self._top + 3]])

    @property
    def has_fields(self) -> bool:
        """Whether, under a `key`, it can only be a table."""
        return bool(self._delimiter) or max(map(len, self._key or [""])) > 1

    def as_written(self) -> Pattern | None:
        """Symbols with spaces between them are a picture, unless a header makes columns of them."""
        return None if self._is_drawn() else self._board(_without_index(self._rows), self._key)

    def as_under_its_size(self) -> Pattern | None:
        for count, sides in self._sizes:
            with suppress(InputError):
                rows = self._rows[self._top + count :]
                board = self._board(rows, self._key or _signs_in(rows))
                if board.extent and sorted(board.extent[2:]) == sorted(sides):
                    return board
        return None

    def as_under_column_numbers(self) -> Pattern | None:
        header, *rows = self._rows
        if not (rows and 2 < len(header.fields) == len(rows[0].fields) and _counts(header.fields)):
            return None
        board = self._board(rows, self._key)
        return board if board.under(2).cells.top_state < 2 else None

    def as_numbers(self) -> Array:
        """Any numbers, fractions too. Raises ValueError if they are not a rectangle of those."""
        rows = _without_padding(_without_index(self._rows))
        return np.array([[float(field.replace(",", ".") or "nan") for field in row.fields] for row in rows])

    def as_signs(self) -> Pattern | None:
        return self._board(self._rows, signs) if not self._key and (signs := _signs_in(self._rows)) else None

    def as_coordinates(self, is_under_size: bool = False) -> Pattern | None:
        """No pair may come twice, as one does in most boards."""
        rows = [row for row in self._rows if row.filled]
        if self._key or any(len(row.filled) != 2 or self._text(row).strip().isdecimal() for row in rows):
            return None
        pairs = [map(whole_number, row.filled) for row in rows]
        points = [(x, y) for x, y in pairs if x is not None and y is not None]
        if not len(set(points)) == len(rows) > 1:
            return None
        (width, height), *rest = points
        is_inside = all(0 <= x < width and 0 <= y < height for x, y in rest)
        if is_under_size and (not is_inside or (width - 1, height - 1) in rest):
            return None
        if points[0] == (0, 1):
            note("if the first line, as from pandas, only numbers the columns, make it `x,y`")
        return coordinates.pattern_at(rest if is_under_size else points)

    def _text(self, row: _Row) -> str:
        return self._document.lines[row.number - 1].rstrip()

    def _is_drawn(self) -> bool:
        """Whether the fields are a picture's characters, with nothing but spaces between them."""
        rows, key = self._rows[len(self._sizes) :], self._key
        used = {field for row in rows for field in row.filled}
        if key:
            is_short = all(len(field) == 1 or _NUMBER_OR_GAP.fullmatch(field) for field in used)
            return not self.has_fields and (" " in key or not is_short or len(rows[-1].fields) < 2)
        if self._has_header:
            return False
        fields = {field for row in self._rows for field in row.filled}
        if not self._delimiter and set("".join(fields)) == {"1"} and len(self._rows) > 1:
            return len(fields) > 1 or len({self._text(row).find("1") for row in self._rows if row.filled}) > 1
        *_, last = head = self._document.head(200)
        hashed = [line for line in head if re.fullmatch(r"#[-#._ ]*|#[#0]*", line) and len(line) == len(last)]
        if hashed and self._delimiter != "\t" and (last in hashed or not last.strip("0")):
            return True  # Those are rows, and no comments.
        is_spaced = not self._delimiter or (self._delimiter == "\t" and "." in used)
        is_apart = len(last.split()) > 1 or len(last) == 1
        has_numbers = used & set("01") and (
            is_apart or used <= set("01") or (last.isdecimal() and "1" in used)
        )
        return is_spaced and used <= symbols.IN_FIELDS and not has_numbers

    def _without_titles(self, rows: list[_Row]) -> list[_Row]:
        count, last_text = 0, self._text(rows[-1]).strip() if rows else ""
        for index, row in enumerate(rows):
            if row.filled and not _is_title(row, rows[-1], last_text, self._key):
                break
            count = index + 1 if row.filled else count
        if count == len(rows):
            raise _nothing_but_words(self._document, rows)
        if not count:
            return rows
        note(f"{self._document.file or 'pattern'}:{rows[count - 1].number}: taken as a title, not as cells")
        header, rows = rows[count - 1].fields, rows[count:]
        is_full = {len(row.fields) - len(header) for row in rows} in ({0}, {1}) and len(rows[0].fields) > 1
        self._has_header = is_full and header[0] in ("A", "V1", "row")  # as spreadsheets and R name columns
        has_empty_corner = header[0] == "" and all(header[1:]) and len(header) == len(rows[0].fields) > 1
        if (len(rows) > 2 or has_empty_corner) and _counts([row.fields[0] for row in rows]):
            return [_Row(number, fields[1:]) for number, fields in rows]
        return rows

    def _board(self, rows: list[_Row], key: StateKey | None) -> Pattern:
        document = self._document
        states = symbols.states_of((field for row in rows for field in row.fields), key, document.file)
        has_dead_cells = any(field and state == 0 for field, state in states.items())
        rows = _without_padding(rows) if has_dead_cells else rows
        width = max(len(fields) for _, fields in rows)
        limits.check_board(width * len(rows))
        board = np.zeros((len(rows), width), np.uint8)
        for y, (number, fields) in enumerate(rows):
            if None in (found := [states[field] for field in fields]):
                wrong = fields[found.index(None)]
                fix = f"Use whole numbers from 0 to 255, or {symbols.USE_A_KEY}."
                raise document.error(number, f"{quoted(wrong)} is not a cell's state", fix, wrong)
            board[y, : len(found)] = np.array(found)
        # A space cannot mark an empty field, so between spaces a row may only end early.
        shapes = {
            re.sub(r"\S", "x", self._text(row)) for row in rows if not (self._delimiter or has_dead_cells)
        }
        if has_dead_cells or not all(max(shapes, key=len).startswith(shape) for shape in shapes):
            _check_rectangular(document, rows)
        gaps = [
            a.number + 1
            for a, b in pairwise(rows)
            if not document.lines[a.number].strip() and b.number > a.number + 1
        ]
        if 0 < len(gaps) < len(rows) - 1:
            note(
                f"{document.file}:{gaps[0]}: the rows above and below this blank line are taken as one board"
            )
        return Pattern(Cells.from_array(board), Rect(0, 0, width, len(rows)), is_board=True)


def write(states: Array) -> Iterator[str]:
    return (",".join(map(str, row.tolist())) for row in states)


def _lines_of(document: Document, key: StateKey | None) -> list[tuple[int, str]]:
    """Less comments. Where the board is drawn with # rather than in numbers, a row may start with one."""
    states = [set(map(state_of, re.findall(r'[^\s,;|"]+', text))) for text in document.body[-50:]]
    is_drawn = not any({1} <= row <= {0, 1} for row in states)
    row = re.compile(r"#(?:[,;|\t ]+\S?)++") if key else _DRAWN_ROW if is_drawn else None
    lines = ((number, document.lines[number - 1]) for number, _ in document.numbered())
    return [
        (n, line) for n, line in lines if not NOT_A_ROW.match(line.strip()) or (row and row.fullmatch(line))
    ]


def _delimiter_of(lines: list[tuple[int, str]], key: StateKey | None) -> str:
    """Taken from the last row, as the first may be a title with commas of its own. Empty for spaces."""
    texts = [line.strip(" ") for _, line in lines]
    full = next((text for text in texts[:0:-1] if len(text) > 1), "".join(texts[-1:]))
    marks = [mark for mark in ";\t|," if mark in full.strip("\t") or full.count(mark) > 1]
    if any(re.match(r"\t\S\s*$", text) for text in texts) and any(re.match(r"\S\t", text) for text in texts):
        marks.append("\t")
    return next((mark for mark in marks if mark not in (key or ())), "")


def _split(
    document: Document, lines: list[tuple[int, str]], delimiter: str, key: StateKey | None
) -> Iterator[_Row]:
    for number, line in lines:
        if delimiter:
            try:
                fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise document.error(number, f"cannot read this row: {error}") from None
        else:
            is_digits = not key and _is_digit_a_cell(line.strip(), lines[-1][1].strip())
            fields = list(line.strip()) if is_digits else line.replace('"', " ").split()
        yield _Row(number, [field.strip() for field in fields])


def _is_digit_a_cell(text: str, last_line: str) -> bool:
    """As in 0110, 0120, or 01O0 with its typo; but 12 is a state, and 2024 above 010 a title."""
    is_like_last = len(text) == len(last_line) > 2 and last_line.isdecimal() and not re.search(r"\s", text)
    is_no_state = len(text) > 3 or last_line[:1] == "0" or not last_line.strip("01") or text[:1] == "0"
    return not text.strip("01") or (
        is_like_last and is_no_state and 2 * sum(map(str.isdecimal, text)) >= len(text)
    )


def _is_title(row: _Row, last: _Row, last_text: str, key: StateKey | None) -> bool:
    """One odd field among states is a typo, and so are numbers that are no states: neither is a title."""
    words, is_as_wide = re.findall(r"[^\s,;|]+", " ".join(row.filled)), len(row.fields) == len(last.fields)
    if key and (set(row.filled) & {*key, *last.filled} or (is_as_wide and len(set(row.filled)) == 1)):
        return False
    if 2 * sum(state_of(field) is None for field in row.filled) < len(row.filled):
        return False
    if any(field.startswith("#") for field in row.filled):
        return False
    if len(words) == 1 and len(last.fields) > 1:
        is_drawn = len(words[0]) == len(last_text) == len(last.fields) and set(words[0]) <= symbols.IN_FIELDS
        is_drawn &= len(set(words[0])) > 1 or last_text.strip("1") == ""
        return not (is_drawn or (is_as_wide and _is_a_symbol(words[0])))
    letters = [word for word in words if len(word) == 1 and word.isalpha()]
    # Letters that head columns are all different, and have no states among them.
    if len(set(letters)) < len(letters) or (is_as_wide and {"0", "1"} & set(words)):
        words = [word for word in words if len(word) > 1] or ["0"]
    return not words or not all(
        state_of(word) is not None or _is_a_symbol(word) or _NUMBER_OR_GAP.fullmatch(word) for word in words
    )


def _is_a_symbol(word: str) -> bool:
    return word in symbols.IN_FIELDS or (len(word) == 1 and not word.isalnum())


def _nothing_but_words(document: Document, rows: list[_Row]) -> InputError:
    letters = {letter for row in rows for field in row.fields for letter in field}
    if len(letters) == 2 and len(rows) > 1:
        if letters & set(symbols.DEAD) and letters & set(symbols.LIVE):
            message = "this picture's rows have a frame or separators around them"
            return document.error(rows[0].number, message, "Leave only the cells.")
        return symbols.undecided(letters)
    fix = f"It is not RLE, a picture, a table, an array or a bitmap. If it is a board, {symbols.USE_A_KEY}."
    return document.error(1, "there is no pattern in this file", fix)


def _signs_in(rows: list[_Row]) -> StateKey | None:
    """The key of a board of only -1 and 1."""
    signs = {whole_number(field) for field in {field for row in rows for field in row.filled}}
    return {"1": 1} if {-1} <= signs <= {-1, 1} else None


def _counts(fields: list[str]) -> bool:
    return any(fields == [str(n) for n in range(base, base + len(fields))] for base in (0, 1))


def _without_index(rows: list[_Row]) -> list[_Row]:
    """pandas numbers rows and columns. It leaves the corner empty, or when printing, out."""
    first, *others = (row.fields for row in rows)
    is_numbered = bool(others) and _counts([fields[0] for fields in others if fields])
    is_printed = len(others) > 1 and all(len(fields) == len(first) + 1 for fields in others)
    corner, *header = ["", *first] if is_printed and is_numbered else first or ["0"]
    if corner or header in ([], ["1"]) or not _counts(header) or not others:
        return rows
    if (len(header) < 3 or header[0] == "1") and not (is_numbered and header[0] == others[0][0]):
        return rows  # These could be cells.
    return [_Row(number, fields[1:]) for number, fields in rows[1:]]


def _without_padding(rows: list[_Row]) -> list[_Row]:
    """Where dead cells are written out, wholly empty rows and outer columns are not part of the board."""
    rows = [row for row in rows if any(row.fields)]
    left = min(next(x for x, field in enumerate(fields) if field) for _, fields in rows)
    right = max(len(row) - next(x for x, field in enumerate(reversed(row)) if field) for _, row in rows)
    return [_Row(number, fields[left:right]) for number, fields in rows]


def _check_rectangular(document: Document, rows: list[_Row]) -> None:
    lengths = [len(fields) for _, fields in rows]
    usual = max(sorted(set(lengths), reverse=True), key=lengths.count)
    if not (odd := next((row for row in rows if len(row.fields) != usual), None)):
        return
    if odd is rows[0] and len(odd.fields) < 3 and all((whole_number(f) or 0) > 1 for f in odd.fields):
        message = f"this looks like a size, but {len(rows) - 1} rows of {usual} cells follow"
        raise document.error(odd.number, message, "Correct this line, or delete it.")
    message = f"this row has {len(odd.fields)} cells, where others have {usual}"
    raise document.error(odd.number, message, "Make all rows the same length.")
