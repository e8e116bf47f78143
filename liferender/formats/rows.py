"""Turns the rows of a table or of a picture into cells."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from liferender import limits
from liferender.errors import located, quoted
from liferender.feedback import note
from liferender.formats import symbols
from liferender.formats.pattern import USE_A_KEY, Document, Pattern, StateKey
from liferender.formats.tokens import Line, Row
from liferender.geometry import Rect
from liferender.life.cells import Cells

_INVISIBLE = str.maketrans({"\ufe0e": "", "\ufe0f": ""})  # They ask for an emoji's look.


def _pattern(rows: Sequence[Sequence[str]], values: Mapping[str, float], is_board: bool) -> Pattern:
    """Rows may end early, so no array of the whole rectangle is made."""
    lengths = np.array([len(row) for row in rows])
    are_states = all(0 <= value < 256 and value % 1 == 0 for value in values.values())
    numbers = np.fromiter(map(values.__getitem__, chain(*rows)), np.uint8 if are_states else float)
    found, ends = np.flatnonzero(numbers), np.cumsum(lengths)
    limits.check_live_cells(len(found))
    ys = ends.searchsorted(found, side="right")
    cells = Cells(found - (ends - lengths)[ys], ys, numbers[found])
    return Pattern(cells, Rect(0, 0, max(1, int(lengths.max())), len(rows)), is_board=is_board)


def read_table(document: Document, rows: list[Row], key: StateKey | None) -> Pattern:
    """Its numbers need not be states."""
    states = symbols.states_of(chain(*(row.cells for row in rows)), key, document.name)
    values = {field: symbols.number_of(field) if state is None else state for field, state in states.items()}
    numbers = {field: value for field, value in values.items() if value is not None}
    if len(numbers) < len(values):
        check_are_states(document, rows)
    if "" in numbers and any(value % 1 for value in numbers.values()):
        numbers[""] = np.nan
    has_dead_cells = any(field and not state for field, state in states.items())
    rows = _without_padding(rows) if has_dead_cells else rows
    # A space cannot mark an empty field, so a hole between spaces would move the cells after it.
    is_spaced = not any(re.search("[,;|\t]", document.lines[row.number - 1]) for row in rows)
    if has_dead_cells or (is_spaced and states.keys() != {"1"}):
        _check_rectangular(document, rows)
    return _pattern([row.cells for row in rows], numbers, is_board=True)


def check_are_states(document: Document, rows: list[Row]) -> None:
    for number, fields in rows:
        if wrong := next((field for field in fields if symbols.state_of(field) is None), None):
            fix = f"Use whole numbers from 0 to 255, or {USE_A_KEY}."
            if symbols.number_of(wrong) is not None:
                fix += " To draw any numbers as they are, give the style a `colormap`."
            elif len(wrong) > 1 and set(wrong) <= symbols.IN_FIELDS:
                fix = "If a picture's rows have a frame or separators around them, leave only the cells."
            raise document.error(number, f"{quoted(wrong)} is not a cell's state", fix, wrong)


def _without_padding(rows: list[Row]) -> list[Row]:
    """Where dead cells are written out, wholly empty rows and outer columns are not part of the board."""
    rows = [row for row in rows if any(row.cells)]
    left = min(next(x for x, field in enumerate(fields) if field) for _, fields in rows)
    right = max(len(row) - next(x for x, field in enumerate(reversed(row)) if field) for _, row in rows)
    return [Row(number, fields[left:right]) for number, fields in rows]


def _check_rectangular(document: Document, rows: list[Row]) -> None:
    lengths = [len(fields) for _, fields in rows]
    usual = max(sorted(set(lengths), reverse=True), key=lengths.count)
    if odd := next((row for row in rows if len(row.cells) != usual), None):
        message = f"this row has {len(odd.cells)} cells, where others have {usual}"
        raise document.error(odd.number, message, "Make all rows the same length.")


def counts(fields: Sequence[str]) -> bool:
    return any(list(fields) == [str(n) for n in range(base, base + len(fields))] for base in (0, 1))


def without_index(rows: list[Row], header: str) -> list[Row]:
    """pandas and R number the rows. Above those numbers, they leave the header's corner empty."""
    if isinstance(rows[0].cells, str):
        return rows
    first, *others = (row.cells for row in rows)
    names = re.split(r"[,;|\t]" if re.search(r"[,;|\t]", header) else r" +", header.strip(" "))
    is_headed = header and len(first) > 1 and len(first) - len(names) in (0, 1)
    if is_headed and (len(rows) > 2 or not names[0].strip('"')) and counts([row.cells[0] for row in rows]):
        return [Row(number, fields[1:]) for number, fields in rows]
    is_numbered = bool(others) and counts([fields[0] for fields in others])
    is_printed = len(others) > 1 and all(len(fields) == len(first) + 1 for fields in others)
    corner, *numbers = ["", *first] if is_printed and is_numbered else first
    if corner or numbers in ([], ["1"]) or not counts(numbers) or not others:
        return rows
    if (len(numbers) < 3 or numbers[0] == "1") and not (is_numbered and numbers[0] == others[0][0]):
        return rows  # These could be cells.
    return [Row(number, fields[1:]) for number, fields in rows[1:]]


def read_picture(
    document: Document, lines: Sequence[Line], key: StateKey | None = None, comments: Sequence[Line] = ()
) -> Pattern:
    """A character is a cell, and a blank line inside is a row of dead cells."""
    filled = [at for at, line in enumerate(lines) if line.text.strip("" if key and " " in key else None)]
    lines = lines[filled[0] : filled[-1] + 1]
    text = "\n".join(line.text for line in lines).translate(_INVISIBLE)
    if key:
        rows = (text if " " in key else textwrap.dedent(text)).split("\n")
        return _pattern(rows, {each: key.get(each, 0) for each in set(text)}, is_board=False)
    text = text.replace("…", "...")
    used = {each for each in set(text) if not each.isspace()}
    _check_comments(document, lines, comments)
    with located(document.place(lines[0].number)):
        live = _live_among(document, lines, used)
    if used - live:
        rows = ["".join(row.split()) for row in text.split("\n")]
        _check_spaces_are_layout(document, lines, used - live, live)
    else:
        rows = _on_spaces(document, lines[0].number, [row.rstrip() for row in text.split("\n")])
    return _pattern(rows, {each: each in live for each in set(text)}, is_board=False)


def _live_among(document: Document, lines: Sequence[Line], used: set[str]) -> set[str]:
    if len(used) == 2 and not used & set(symbols.DEAD) and len(lines) > 1:
        raise symbols.undecided(used)
    # Among dots, a 0 or a dash may be a slip for a live cell, or a frame around the board.
    if wrong := used - set(symbols.LIVE + ("." if "." in used else symbols.DEAD)):
        number, column, character = next(
            (line.number, at, each) for line in lines for at, each in enumerate(line.text, 1) if each in wrong
        )
        fix = f"A picture has . for a dead cell and O for a live one. With other characters, {USE_A_KEY}."
        raise document.error(number, f"unexpected {character!r} in the pattern", fix, column)
    return symbols.live_among(used, document.name)


def _check_comments(document: Document, lines: Sequence[Line], comments: Sequence[Line]) -> None:
    """No line that starts with # may read as well the other way."""
    widths = {len(line.text.strip()) for line in lines} - {0}
    bars = {line.number for line in lines if set(line.text.strip()) == {"#"} and len(widths) > 1}
    has_hashes = any("#" in line.text for line in lines)
    for number, text in ((line.number, line.text.strip()) for line in comments):
        if text[0] != "#":
            continue
        is_drawn = widths == {len(text)} and set(text) <= set(f"{symbols.DEAD}{symbols.LIVE} ")
        has_a_typo = has_hashes and "." in text and re.fullmatch(r"#[#.]*[^#.\s][#.]*", text)
        beside = bars & {number - 1, number + 1}
        if (is_drawn and (has_hashes or text.strip("#-_* "))) or has_a_typo or beside:
            message = "this line could be a comment, or a row in which # is a live cell"
            fix = 'Start a comment with !. For rows, add a `key` such as {"#": 1}.'
            raise document.error(min(beside, default=number), message, fix)


def _check_spaces_are_layout(
    document: Document, lines: Sequence[Line], dead: set[str], live: set[str]
) -> None:
    """A board may be drawn on spaces, with a symbol that is elsewhere dead: as its cells, or as a border."""
    widths = {len("".join(line.text.split())) for line in lines} - {0}
    has_spaces = any(" " in line.text.rstrip() for line in lines)
    if len(dead) > 1 or "." in dead or len(widths) < 2 or not has_spaces:
        return
    if not live:
        raise symbols.undecided({" ", *dead})
    marked = [line for line in lines if dead & set(line.text)]
    if not any(live & set(line.text) for line in marked):
        message = "this line could be a row of dead cells, or a border of a board whose dead cells are spaces"
        fix = "Delete such lines, or write each dead cell as a dot."
        raise document.error(marked[0].number, message, fix)


def _on_spaces(document: Document, top: int, rows: list[str]) -> list[str]:
    """A space is a dead cell; but in a solid block with one after every cell, it parts them."""
    is_solid = len(set(rows)) == 1
    if is_solid and re.fullmatch(r"\s*1( +1)+", rows[0]):
        message = "this could be a table of fields, or a picture in which spaces are cells"
        fix = 'For the first, add `key: {1: 1}`; for the second, add `key: {1: 1, " ": 0}`.'
        raise document.error(top, message, fix)
    if is_solid and len(rows) > 1 and re.fullmatch(r" *\S( \S)+", rows[0]):
        note(f"{document.name}: these spaces only part the cells; write . for a dead one")
        return [row.replace(" ", "") for row in rows]
    if not any(row[1::2].strip() for row in rows) and any(re.search(r"\S \S \S", row) for row in rows):
        note(f"{document.name}: each space is a dead cell; if some only part the cells, write . instead")
    return rows
