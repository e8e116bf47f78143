"""Text that holds several boards, one after another, as a program prints a run."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from liferender.errors import InputError
from liferender.feedback import muted, note
from liferender.formats import coordinates, symbols
from liferender.formats.pattern import Document, Pattern, StateKey, sizes_in

_CELLS = set(symbols.DEAD + symbols.LIVE + " \t,;|")
# Lines of RLE, PBM and so on, whose words and numbers are no heading.
_OF_A_FORMAT = re.compile(
    r"(?i)x\s*=|#CXRLE|#[PR] -?\d|#Life|P[1-3]\b|x[spq]\d+_|array\(|.*dtype=|[\w$. ]*[bo\d]\$|[\dbo]+!?$"
)
_LAST_ROW = re.compile(r"(\]\]\)?|dtype=\w+\)|\}\}|!)\s*$")
_DASHES = re.compile(r"\s*-{3,}\s*")
_NUMBER = re.compile(r"\d+(?:,\d{3})*")


class PrintedBoard(NamedTuple):
    headings: list[str]
    rows: list[str]
    line: int  # of its first row

    def document(self, whole: Document) -> Document:
        return Document("\n".join(self.rows), whole.file, self.line)


def boards_of(document: Document, key: StateKey | None) -> list[PrintedBoard]:
    """Blank lines part the boards too, unless headings do and that would give boards of several heights."""
    lines = document.lines
    is_heading = [_is_heading(line, below, key) for line, below in pairwise([*lines, ""])]
    last = "".join(line for line in lines[-50:] if set(line) <= _CELLS)
    if "-" not in (key or ()) and re.search("[.0]", last):  # Dashes are no cells here, so they make a line.
        is_heading = [
            was or bool(_DASHES.fullmatch(line)) for was, line in zip(is_heading, lines, strict=True)
        ]
    rows = [line for line, skip in zip(lines, is_heading, strict=True) if not skip and line]
    is_on_spaces = len(set(map(len, rows))) == 1 and len(set("".join(rows))) <= 2
    padding = "" if is_on_spaces else " \t,;" if any("0" in row for row in rows) else " "
    by_both = _split(lines, is_heading, lambda line: not line.strip(padding))
    if len({len(part.rows) for part in by_both}) == 1:
        return by_both
    by_headings = _split(lines, is_heading, lambda line: False)
    return by_headings if len(by_headings) > 1 else by_both


def _is_heading(line: str, below: str, key: StateKey | None) -> bool:
    text = line.strip().rstrip(",;\t")
    if set(text) <= _CELLS.union(key or ()) and not re.fullmatch(r"# ?[1-9]\d*|# 0", text):
        return False
    if _OF_A_FORMAT.match(text) or coordinates.columns_named(text):
        return False
    if any(0 < text.count(mark) >= below.count(mark) > 0 for mark in ",;|\t"):
        return False
    words = [word for word in re.findall(r"[^\W\d_]{2,}", text) if word not in (key or ())]
    words = [word for word in words if symbols.state_of(word) is None and not set(word) <= _CELLS]
    words = [word for word in words if word.lower() not in ("nan", "inf")]
    if re.match(r"[#!].*\d|[#!] |\W*[^\W\d] ?[=:]? ?\d+\W*$|={3,}$|[-=*\s]*\d+(:|[-=*\s]{2,})$", text):
        return not key or not re.fullmatch(r"\S( \S)*|\w+", text) or text[0] not in key
    return bool(words) and (
        bool(re.search(r"\d", text)) or not (key or ".." in text or len(set(text) - _CELLS) < 2)
    )


def _split(lines: list[str], is_heading: list[bool], is_blank: Callable[[str], bool]) -> list[PrintedBoard]:
    parts: list[PrintedBoard] = []
    headings: list[str] = []
    is_open = False
    for index, line in enumerate(lines):
        if is_heading[index]:
            headings.append(line)
        if is_heading[index] or is_blank(line) or not (line or is_open):
            is_open = False
            continue
        if not is_open:
            parts.append(PrintedBoard(headings, [], index + 1))
        parts[-1].rows.append(line)
        headings, is_open = [], not _LAST_ROW.search(line[-40:])
    if len(parts) > 2 and len(parts[0].rows) != len(parts[1].rows):  # One size may stand above them all.
        first, extra = parts[0], len(parts[0].rows) - len(parts[1].rows)
        if sizes_in([*first.rows[:2], ""]) and (extra == 1 or len(first.rows) == 1):
            parts[:1] = [first._replace(rows=first.rows[1:], line=first.line + 1)] * (extra == 1)
    return parts


def generations_of(parts: list[PrintedBoard]) -> list[int] | None:
    """The numbers in the boards' headings, if each board has a heading with one, and they rise."""

    def numbers(part: PrintedBoard) -> dict[str, int]:
        found = [(text, _NUMBER.findall(text)) for text in part.headings]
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


def as_one_board(document: Document, read: Callable[[Document], Pattern]) -> Pattern:
    """Read it as a `pattern`. If it is several boards of one size, an error or a note says so."""
    try:
        pattern = read(document)
    except InputError:
        if parts := _equal_boards(document, read):
            message = f"this holds {len(parts):,} boards, but a `pattern` is one"
            fix = f"To play them, write `recording: {document.file or 'FILE'}` in place of `pattern`."
            raise document.error(parts[1].line, message, fix) from None
        raise
    if not pattern.name and (parts := _equal_boards(document, read)):
        name = document.file or "pattern"
        note(f"{name}: its {len(parts):,} boards are stacked into one; to play them in turn, use `recording`")
    return pattern


def _equal_boards(document: Document, read: Callable[[Document], Pattern]) -> list[PrintedBoard]:
    parts = boards_of(document, None)
    if len(parts) < 2 or len({len("\n".join(part.rows).strip("\n").split("\n")) for part in parts}) > 1:
        return []
    if len(parts[0].rows) == 1 and not parts[1].headings and not parts[0].rows[0].endswith(("]]", "}}")):
        return []  # These are rather the rows of one board, with blank lines between them.
    try:
        with muted():
            first, second = (read(part.document(document)) for part in parts[:2])
    except InputError:
        return []
    return parts if first.extent == second.extent or parts[1].headings else []


def key_for(document: Document, key: StateKey | None) -> StateKey | None:
    """In a run, a board that is drawn on spaces keeps its empty rows and columns."""
    lines = [line for line in document.lines if line]
    used = set("".join(lines)) - {" "}
    is_on_spaces = len(set(map(len, lines))) == 1 and len(used) < 2 and (key or used <= set(symbols.LIVE))
    is_spaced = all(
        re.fullmatch(r" *(\S +)*\S ?", line) and line == lines[0] and "  " not in line for line in lines
    )
    if not is_on_spaces or is_spaced or all(line == line.strip() for line in lines):
        return key
    return {" ": 0, **(key or dict.fromkeys(used, 1))}
