"""Boards of states as spreadsheets save them: CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from liferender import limits
from liferender.errors import quoted
from liferender.feedback import note
from liferender.formats.pattern import Document, Pattern
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells

_WORDS = {"": 0, "false": 0, "no": 0, ".": 0, "true": 1, "yes": 1, "x": 1}
# A comment, unless it is a spreadsheet's error such as #N/A; or Excel's hint at the separator.
_NOT_A_ROW = re.compile(r'#(?![A-Z/0]+[!?]?\s*([,;\t]|$))|"?sep=')
Row = tuple[int, list[str]]


def read(document: Document) -> Pattern:
    rows = _without_padding(_without_titles(document, list(_rows(document))))
    if not rows:
        fix = "liferender reads RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, apgcodes, CSV and TSV."
        raise document.error(1, "there is no pattern in this file", fix)
    width = max(len(fields) for _, fields in rows)
    limits.check_board(width * len(rows))
    board = np.zeros((len(rows), width), np.uint8)
    for y, (number, fields) in enumerate(rows):
        states = [_state(field) for field in fields]
        if None in states:
            wrong = fields[states.index(None)]
            fix = "Use whole numbers from 0 to 255, or true and false."
            raise document.error(number, f"{quoted(wrong)} is not a cell's state", fix, wrong)
        board[y, : len(states)] = np.array(states)
    _check_rectangular(document, rows)
    return Pattern(Cells.from_array(board), Rect(0, 0, width, len(rows)), is_board=True)


def write(states: Array) -> Iterator[str]:
    return (",".join(map(str, row.tolist())) for row in states)


@lru_cache(maxsize=1024)
def _state(field: str) -> int | None:
    if number := re.fullmatch(r"\+?(\d{1,3})(?:[.,]0*)?(?:e\+?0+)?", field, re.IGNORECASE):
        return int(number[1]) if int(number[1]) < 256 else None
    return _WORDS.get(field.lower())


def _rows(document: Document) -> Iterator[Row]:
    lines = [(n, document.lines[n - 1]) for n, text in document.numbered() if not _NOT_A_ROW.match(text)]
    # The last line is data, where the first may be a title with commas of its own.
    sample = "".join(line.strip(" ") for _, line in lines[-1:])
    delimiter = next((mark for mark in ";\t|," if mark in sample.strip("\t") or sample.count(mark) > 1), None)
    for number, line in lines:
        if delimiter:
            try:
                yield (
                    number,
                    [
                        field.strip()
                        for field in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                    ],
                )
            except csv.Error as error:
                raise document.error(number, f"cannot read this row: {error}") from None
        else:
            yield number, list(line.strip()) if re.fullmatch(r"\s*[01]+\s*", line) else line.split()


def _without_titles(document: Document, rows: list[Row]) -> list[Row]:
    """Drop leading rows that are mostly words. One odd field among states is a typo, not a title."""
    first = 0
    for index, (_, fields) in enumerate(rows):
        states = [_state(field) for field in fields if field]
        if states and (
            2 * states.count(None) < len(states) or any(field.startswith("#") for field in fields)
        ):
            break
        first = index + 1 if states else first
    if 0 < first < len(rows):
        note(f"{document.file}:{rows[first - 1][0]}: taken as a title, not as cells")
    rows = rows[first:]
    numbering = [[str(n) for n in range(base, base + len(rows))] for base in (0, 1)]
    if rows and len(rows[0][1]) > 3 and rows[0][1] == ["", *map(str, range(len(rows[0][1]) - 1))]:
        return [(number, fields[1:]) for number, fields in rows[1:]]  # pandas numbers rows and columns
    if first and len(rows) > 2 and [fields[0] for _, fields in rows] in numbering:
        return [(number, fields[1:]) for number, fields in rows]
    return rows


def _spells_out_dead_cells(rows: list[Row]) -> bool:
    return any(field and _state(field) == 0 for _, fields in rows for field in fields)


def _without_padding(rows: list[Row]) -> list[Row]:
    """Where dead cells are written out, wholly empty rows and outer columns are not part of the board."""
    if not _spells_out_dead_cells(rows):
        return rows
    rows = [(number, fields) for number, fields in rows if any(fields)]
    left = min(next(x for x, field in enumerate(fields) if field) for _, fields in rows)
    right = max(
        len(fields) - next(x for x, field in enumerate(reversed(fields)) if field) for _, fields in rows
    )
    return [(number, fields[left:right]) for number, fields in rows]


def _check_rectangular(document: Document, rows: list[Row]) -> None:
    lengths = [len(fields) for _, fields in rows]
    usual = max(sorted(set(lengths), reverse=True), key=lengths.count)
    odd = next((row for row in rows if len(row[1]) != usual), None)
    if odd and _spells_out_dead_cells(rows):
        message = f"this row has {len(odd[1])} cells, where others have {usual}"
        raise document.error(odd[0], message, "Make all rows the same length.")
