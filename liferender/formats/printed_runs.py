"""Text that holds several boards, one after another, as a program prints a run."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from liferender.feedback import note
from liferender.formats import coordinates, symbols
from liferender.formats.pattern import Document, StateKey
from liferender.formats.tokens import Kind, Line, size_in

# Lines of RLE, PBM and so on, whose words and numbers are no heading.
_OF_A_FORMAT = re.compile(
    r"(?i)x\s*=|#CXRLE|#[PR] -?\d|#Life|P[1-3]\b|x[spq]\d+_|array\(|.*dtype=|[\w$. ]*[bo\d]\$|[\dbo]+!?$"
)
_NETPBM = r"P[1-3]\b"
_LAST_ROW = re.compile(r"(\]\]\)?|dtype=\w+\)|\}\}|!)\s*$")


class PrintedBoard(NamedTuple):
    headings: list[str]
    rows: list[Line]

    def document(self, whole: Document) -> Document:
        return Document("\n".join(row.text for row in self.rows), whole.file, self.rows[0].number)


def boards_of(lines: Sequence[Line]) -> list[PrintedBoard]:
    """Blank lines part the boards too, unless headings do and that would give boards of several heights."""
    rows = [line.text for line in lines if line.text and not _is_heading(line)]
    is_on_spaces = len(set(map(len, rows))) == 1 and len(set("".join(rows))) <= 2
    by_both = _split(lines, "" if is_on_spaces else " \t,;" if any("0" in row for row in rows) else " ")
    if len({len(part.rows) for part in by_both}) == 1:
        return by_both
    by_headings = _split(lines, None)
    return by_headings if len(by_headings) > 1 else by_both


def _is_heading(line: Line) -> bool:
    text = line.text.strip()
    is_words = line.kind in (Kind.HEADING, Kind.COMMENT)
    # A line with several separators names a table's columns, and so belongs to its board.
    is_header = coordinates.columns_named(text) or re.fullmatch(r'[\w"]*([,;\t]"?[A-Za-z]+\d*"?)+', text)
    return is_words and not (_OF_A_FORMAT.match(text) or is_header)


def _split(lines: Sequence[Line], blank: str | None) -> list[PrintedBoard]:
    """A line of only the characters in `blank` ends a board. With None, only a heading does."""
    parts: list[PrintedBoard] = []
    headings: list[str] = []
    is_open = False
    for line in lines:
        if is_open and line.kind is Kind.COMMENT and re.match(_NETPBM, parts[-1].rows[-1].text):
            continue
        if is_heading := _is_heading(line):
            headings.append(line.text)
        if is_heading or (blank is not None and not line.text.strip(blank)) or not (line.text or is_open):
            is_open = False
            continue
        if not is_open or re.match(_NETPBM, line.text):
            parts.append(PrintedBoard(headings, []))
        parts[-1].rows.append(line)
        headings, is_open = [], not _LAST_ROW.search(line.text[-40:])
    if len(parts) > 2 and (extra := len(parts[0].rows) - len(parts[1].rows)):  # One size may stand above all.
        (headings, (size, *rows)), second = parts[0], parts[1].rows
        if any(size_in([size, *second])) and (extra == 1 or not rows):
            parts[:1] = [PrintedBoard(headings, rows)] * bool(rows)
    return parts


def generations_of(parts: list[PrintedBoard]) -> list[int] | None:
    """The numbers in the boards' headings, if each board has a heading with one, and they rise."""

    def numbers(part: PrintedBoard) -> dict[str, int]:
        found = [(text, re.findall(r"\d+(?:,\d{3})*", text)) for text in part.headings]
        return {
            re.sub(r"[\W\d]", "", text): int(all_found[0].replace(",", ""))
            for text, all_found in found
            if len(all_found) == 1 and len(all_found[0]) < 19
        }

    by_wording = [numbers(part) for part in parts]
    series = [[each.get(wording, -1) for each in by_wording] for wording in by_wording[-1]]
    for generations in series:
        if all(0 <= earlier < later for earlier, later in pairwise(generations)):
            return generations
    if series and min(series[0]) >= 0:
        earlier, later = next(pair for pair in pairwise(series[0]) if pair[0] >= pair[1])
        note(f"the heading {later:,} comes after {earlier:,}, so the boards are counted from 0 instead")
    return None


def check_is_one_board(document: Document, lines: Sequence[Line], key: StateKey | None) -> None:
    """Boards of one size could be a run, or one tall board with empty rows. A `key` says that it is one."""
    parts = boards_of(lines)
    if len(parts) < 2:
        return
    boards = [[row.text.strip() for row in part.rows if row.text.strip()] for part in parts]
    widths = {
        len(re.sub(r"[\w.+-]*\w", "0", row) if re.search(r"[,;|\t]|\d \d", row) else row)
        for row in boards[0] + boards[1]
    }
    is_headed = all(part.headings for part in parts[1:]) and (len(boards[0]) > 1 or parts[0].headings)
    is_parted = is_headed or _LAST_ROW.search(parts[0].rows[-1].text)
    # Rows that end early, or that have no dead cells, are rather those of a picture with a name.
    is_full = len(widths) == 1 and any(set(row) - set(symbols.LIVE + " ") for rows in boards for row in rows)
    is_tall = key or len(boards[0]) == 1 or not is_full or (document.opening[:1] == "!" and not is_parted)
    if len(set(map(len, boards))) == 1 and (is_parted or not is_tall):
        fix = f"To play them, write `recording: {document.file or '|'}` in place of `pattern`."
        fix += "" if is_parted else " For one tall board, add a `key`, as in {use: ..., key: {1: 1, O: 1}}."
        message = f"this holds {len(parts):,} boards, but a `pattern` is one"
        raise document.error(parts[1].rows[0].number, message, fix)


def key_for(document: Document, key: StateKey | None) -> StateKey | None:
    """In a run, a board that is drawn on spaces keeps its empty rows and columns."""
    lines = [line for line in document.lines if line]
    used = set("".join(lines)) - {" "}
    is_on_spaces = len(set(map(len, lines))) == 1 and len(used) < 2 and (key or used <= set(symbols.LIVE))
    is_spaced = all(re.fullmatch(r" ?(\S )*\S ?", line) and line == lines[0] for line in lines)
    if not is_on_spaces or is_spaced or all(line == line.strip() for line in lines):
        return key
    return {" ": 0, **(key or dict.fromkeys(used, 1))}
