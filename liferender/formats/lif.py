"""Life 1.05 (placed blocks of . and *), Life 1.06 (one cell a line) and David Bell's dblife."""

import re

from liferender import limits
from liferender.errors import located
from liferender.formats.pattern import Document, Pattern
from liferender.formats.rle import decode_runs, rule_in_comment
from liferender.formats.rows import read_picture
from liferender.formats.tokens import Kind, Line
from liferender.geometry import Point
from liferender.life.cells import Cells

_DBLIFE_ROW = re.compile(r"(?:\d*+[.O])*+")  # A count repeats . or O.
_DBLIFE_COMMAND = re.compile(r"(?:\d*[hjkl])*@!?")  # moves the editor's cursor, as in 5k10h@!


def has_placed_blocks(document: Document) -> bool:
    """Life 1.05 without its first line."""
    is_drawn = not "".join(document.body).strip(".*OoXx ")
    return is_drawn and any(re.match(r"#P\s+-?\d", line) for line in document.head(400))


def read_blocks(document: Document) -> Pattern:
    blocks: list[tuple[Point, list[Line]]] = [((0, 0), [])]
    for number, line in document.numbered():
        if line.upper().startswith("#P"):
            blocks.append((_point(document, number, line[2:]) if line[2:].strip() else (0, 0), []))
        elif not line.startswith("#"):
            blocks[-1][1].append(Line(number, line, Kind.ROW))
    pictures = (read_picture(document, rows).cells.cells().moved(*at) for at, rows in blocks if rows)
    return _described(document, Cells.union(pictures))


def read_list(document: Document) -> Pattern:
    points = [
        _point(document, number, line) for number, line in document.numbered() if not line.startswith("#")
    ]
    return _described(document, Cells.at(points))


def _point(document: Document, number: int, text: str) -> Point:
    match = re.fullmatch(r"\s*([+-]?\d{1,30})[\s,;]+([+-]?\d{1,30})", text)
    if not match:
        raise document.error(number, "expected two whole numbers, x and y")
    with located(document.place(number)):
        limits.check_coordinates(int(match[1]), int(match[2]))
    return int(match[1]), int(match[2])


def _described(document: Document, cells: Cells) -> Pattern:
    comments = tuple(line[2:].strip() for _, line in document.numbered() if line[:2].upper() in ("#D", "#C"))
    pattern = Pattern(cells, cells.bounds, is_positioned=True, comments=comments)
    for number, line in document.numbered():
        if rule := rule_in_comment(line):
            pattern = pattern._replace(rule=rule, rule_place=document.place(number))
    return pattern


def is_dblife(document: Document) -> bool:
    is_compressed = any(re.search(r"[1-9][.O]|@", line) for line in document.body)
    is_rows = all(_DBLIFE_ROW.fullmatch(line) or _DBLIFE_COMMAND.fullmatch(line) for line in document.body)
    return is_compressed and is_rows and any("O" in line for line in document.body)


def read_dblife(document: Document) -> Pattern:
    lines = [(number, line.strip()) for number, line in enumerate(document.lines, 1)]
    first = next(number for number, line in lines if line)
    rows = [
        (number, "$" if _DBLIFE_COMMAND.fullmatch(line) else line.replace("O", "o") + "$")
        for number, line in lines[first - 1 :]
        if not line.startswith(("!", "#"))
    ]
    for number, row in rows:
        if not re.fullmatch(r"(?:\d*[.o])*\$", row):
            raise document.error(number, "a row of a dblife file has only ., O and counts, as in 2.3O")
    cells, _ = decode_runs(document, rows, "p")
    return Pattern(
        cells, cells.bounds, comments=tuple(line[1:].strip() for _, line in lines if line[:1] == "!")
    )
