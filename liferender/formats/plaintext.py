"""Pictures with a character a cell: LifeWiki's .cells files, inline pictures, and what programs print."""

import re
import textwrap
from collections.abc import Sequence
from itertools import dropwhile

import numpy as np

from liferender import limits
from liferender.errors import located
from liferender.feedback import note
from liferender.formats import symbols
from liferender.formats.pattern import Document, Line, Pattern, StateKey, sizes_in
from liferender.geometry import Rect
from liferender.life.cells import Cells

_SYMBOLS = re.escape(symbols.DEAD + symbols.LIVE) + "…\ufe0e\ufe0f"
_ROW = re.compile(rf"[{_SYMBOLS}\s]+")
_HASH_ROW = re.compile(rf"\s*#[#{re.escape(symbols.DEAD)}…\s]*")
_FIX = f"A picture has . for a dead cell and O for a live one. With other characters, {symbols.USE_A_KEY}."


def read(document: Document) -> Pattern | None:
    """None if the text is rather a table."""
    comments = _comments(document)
    rows = _trimmed([line for line in enumerate(document.lines, 1) if line[0] not in comments])
    if len(rows) > 1 and _is_title(rows[0][1], rows[1][1]):
        comments[rows[0][0]] = f"!{rows[0][1]}"
        note(f"{document.file or 'pattern'}:{rows[0][0]}: taken as a title, not as cells")
        rows = _trimmed(rows[1:])
    rows, sides = _without_size(rows)
    if not _is_drawn([line for _, line in rows if line.strip()], document.opening):
        return None
    _check_comments(document, comments, rows)
    dotted = _in_dots(document, rows)
    cells, extent = read_rows(document, dotted)
    if sides and extent and not _fits(extent, sides, "." in dotted[0][1]):
        message = f"the size above is {sides[0]} by {sides[1]}, but this is {extent.width} x {extent.height}"
        raise document.error(rows[0][0], message, "Correct the size, or delete its line.")
    texts = tuple(text[1:].strip() for _, text in sorted(comments.items()))
    fields = {key.strip().lower(): value.strip() for key, _, value in (text.partition(":") for text in texts)}
    name, credit, rule = (fields.get(key, "") for key in ("name", "author", "rule"))
    return Pattern(cells, extent, name=name, credit=credit, rule=rule, comments=texts)


def read_with_key(document: Document, key: StateKey) -> Pattern:
    """Every character is a cell, a space too."""
    last, blank = set("".join(document.body[-1:])), "" if " " in key else None

    def is_text(line: str) -> bool:
        words = {letter for letter in line if letter.isalnum()} - set(key) - last
        return (bool(words) and line[:1] in "#!" and " " in line) or (len(words) > 2 and ".." not in line)

    rows = [row for row in enumerate(document.lines, 1) if not (row[1][:1] in "#!" and is_text(row[1]))]
    rows = _trimmed([row for row in rows if row[1].strip() != "!" or "!" in key], blank)
    while len(rows) > 1 and is_text(rows[0][1]) and (" " in rows[0][1] or len(rows[0][1]) != len(rows[1][1])):
        note(f"{document.file or 'pattern'}:{rows[0][0]}: taken as a title, not as cells")
        rows = _trimmed(rows[1:], blank)
    for count, sides in sizes_in([line for _, line in rows[:3]]):
        if sorted(sides) == sorted([len(rows) - count, len(rows[-1][1])]) and not set(rows[0][1]) <= set(key):
            rows = rows[count:]
    text = "\n".join(line for _, line in rows)
    lines = (text if " " in key else textwrap.dedent(text)).replace("\ufe0f", "").split("\n")
    width = max(1, *map(len, lines))
    limits.check_board(width * len(lines))
    board = np.zeros((len(lines), width), np.uint8)
    for y, line in enumerate(lines):
        board[y, : len(line)] = [key.get(character, 0) for character in line]
    return Pattern(Cells.from_array(board), Rect(0, 0, width, len(lines)))


def _is_drawn(rows: list[str], opening: str) -> bool:
    """Whether these are a picture's rows, if perhaps damaged ones."""
    text = textwrap.dedent("\n".join(row.rstrip() for row in rows))
    if re.match(r"!|\.(?![,;|\d]|\s+[\d.])", opening):
        return True
    if not rows or (
        any(re.search(r"\S\t", row) for row in rows) and not re.search(r"\.|[Oo*Xx#] ?[Oo*Xx#]", text)
    ):
        return False
    if not text.strip("01 \n"):  # Digits are a table's, unless spaces could be the dead cells.
        is_uneven = re.search(r"(?m)^ |   " if len(set(rows)) == 1 else r"(?m)^ |  ", text) or (
            "11" in text and " " in text
        )
        return len(rows) > 1 and "0" not in text and bool(is_uneven)
    if re.search(r"(?m)^ *[01]+$", text) and (
        len(set(text) - set(" \n")) > 2 or len({*map(len, text.split())}) > 1
    ):
        return False
    is_signs = set(text.split() if " " not in text else rows[-1].split()) in ({"-1"}, {"-1", "1"})
    drawn = sum(bool(_ROW.fullmatch(row)) and not re.search(r"[01]\s+\S|\S\s+[01]|1\.0", row) for row in rows)
    return (2 * drawn >= len(rows) and not is_signs) or (".." in text and "|" not in text)


def _is_title(line: str, next_row: str) -> bool:
    """Words without their !. A row with a wrong letter or two in it is not that."""
    is_in_line = len(line.strip()) == len(next_row.strip()) and "." in line
    is_like_a_row = (is_in_line or re.search(r"[.#*]{2}", line)) and len(set(_ROW.sub("", line))) < 3
    return bool(re.search("[a-np-wyz]{2}", line, re.I)) and not is_like_a_row and not _ROW.fullmatch(line)


def _comments(document: Document) -> dict[int, str]:
    """By line number. A line that starts with # is a row where # is the live cell, and else a comment."""
    marked = {number: text for number, text in document.numbered() if text[0] in "!#"}
    unmarked = (text for number, text in document.numbered() if number not in marked)
    below = dropwhile(lambda text: _is_title(text, "") or sizes_in([text, ""]), unmarked)
    used = set("".join(text for text in below if _ROW.fullmatch(text)))
    is_live = "#" in used or not used & set(symbols.LIVE)
    return {number: text for number, text in marked.items() if not (is_live and _HASH_ROW.fullmatch(text))}


def _check_comments(document: Document, comments: dict[int, str], rows: list[Line]) -> None:
    """No line that starts with # may read as well the other way."""
    widths = {len(text.strip()) for _, text in rows} - {0}
    bars = {number for number, text in rows if not text.strip("# ") and text.strip() and len(widths) > 1}
    has_hashes = any("#" in text for _, text in rows)
    for number, text in comments.items():
        is_like_a_row = widths == {len(text)} and _ROW.fullmatch(text) and (has_hashes or text.strip("#-_* "))
        has_a_typo = has_hashes and "." in text and re.fullmatch(r"#[#.]*[^#.\s][#.]*", text)
        beside = bars & {number - 1, number + 1}
        if text[0] == "#" and (is_like_a_row or has_a_typo or beside):
            message = "this line could be a comment, or a row in which # is a live cell"
            fix = 'Start a comment with !. For rows, add a `key` such as {"#": 1}.'
            raise document.error(min(beside, default=number), message, fix)


def _trimmed(rows: list[Line], blank: str | None = None) -> list[Line]:
    filled = [index for index, (_, line) in enumerate(rows) if line.strip(blank)]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def _without_size(rows: list[Line]) -> tuple[list[Line], tuple[int, int] | None]:
    sizes = sizes_in([line for _, line in rows[:3]])
    live = set("".join(line for _, line in rows)) & set(symbols.LIVE)
    if not sizes or (live == {"1"} and not rows[0][1].strip("1 ")):
        return rows, None  # Or it is a row of a picture that is drawn with ones.
    count, sides = sizes[-1]
    return _trimmed(rows[count:]), sides


def _fits(extent: Rect, sides: tuple[int, int], has_all_rows: bool) -> bool:
    """Rows may end early. They may be missing only where dead cells are spaces, and so not seen."""
    return any(
        extent.width <= width and (extent.height == height if has_all_rows else extent.height <= height)
        for width, height in (sides, sides[::-1])
    )


def _in_dots(document: Document, rows: list[Line]) -> list[Line]:
    """The rows in . and O, whichever symbols they are drawn with."""
    used = set("".join("".join(line.split()) for _, line in rows).replace("…", ".")) - set("\ufe0e\ufe0f")
    if len(used) == 2 and not used & set(symbols.DEAD) and len(rows) > 1:
        raise symbols.undecided(used)
    # Among dots, a 0 or a dash may be a slip for a live cell, or a frame around the board.
    allowed = re.escape(symbols.LIVE) + ".…\ufe0e\ufe0f" if "." in used else _SYMBOLS
    _check_characters(document, rows, allowed)
    with located(document.place(rows[0][0]) if rows else None):
        live = symbols.live_among(used, document.file)
        _check_spaces_are_layout(document, rows, used - live, live)
    dots = {ord(symbol): "O" if symbol in live else "." for symbol in used} | {0xFE0E: "", 0xFE0F: ""}
    return _without_separators([(number, line.translate(dots)) for number, line in rows], document.file)


def _check_characters(document: Document, rows: Sequence[Line], allowed: str) -> None:
    for number, line in rows:
        if wrong := re.search(rf"[^{allowed}\s]", line):
            raise document.error(number, f"unexpected {wrong[0]!r} in the pattern", _FIX, wrong.start() + 1)


def _check_spaces_are_layout(document: Document, rows: list[Line], dead: set[str], live: set[str]) -> None:
    """A board may be drawn on spaces, with a symbol that is elsewhere dead: as its cells, or as a border."""
    widths = {len("".join(line.split())) for _, line in rows if line.strip()}
    if len(dead) != 1 or "." in dead or len(widths) < 2 or not any(" " in line.rstrip() for _, line in rows):
        return
    if not live:
        raise symbols.undecided({" ", *dead})
    marked = [(number, line) for number, line in rows if dead & set(line)]
    if not any(live & set(line) for _, line in marked):
        message = "this line could be a row of dead cells, or a border of a board whose dead cells are spaces"
        raise document.error(marked[0][0], message, "Delete such lines, or write every dead cell as a dot.")


def _without_separators(rows: list[Line], name: str) -> list[Line]:
    """With no dots, a space is a dead cell; but in a solid block with one after every cell, it parts them."""
    spellings = {line.rstrip() for _, line in rows}
    if len(rows) > len(spellings) == 1 and re.fullmatch(" *O( O)+", rows[0][1].rstrip()):
        note(f"{name or 'pattern'}: these spaces only part the cells; write . for a dead one")
        return [(number, line.replace(" ", "")) for number, line in rows]
    is_every_other = not any("." in line or line[1::2].strip() for line in spellings)
    if is_every_other and any("O O O" in line for line in spellings):
        note(f"{name or 'pattern'}: each space is a dead cell; if some only part the cells, write . instead")
    return rows


def read_rows(document: Document, rows: Sequence[Line]) -> tuple[Cells, Rect | None]:
    """The cells of numbered lines. White space is only layout, unless there are no dots to be dead cells."""
    has_dots = any("." in line or "…" in line for _, line in rows)
    _check_characters(document, rows, ".Oo*Xx…")
    texts = [
        "".join(line.split()).replace("…", "...") if has_dots else re.sub(r"\s", ".", line.rstrip())
        for _, line in rows
    ]
    if not texts:
        return Cells.at([]), None
    lengths = np.array([len(text) for text in texts])
    alive = np.frombuffer("".join(texts).encode(), np.uint8) != ord(".")
    limits.check_live_cells(np.count_nonzero(alive))
    found, ends = np.flatnonzero(alive), np.cumsum(lengths)
    ys = ends.searchsorted(found, side="right")
    return Cells(found - (ends - lengths)[ys], ys), Rect(0, 0, int(lengths.max()), len(texts))
