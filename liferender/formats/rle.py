"""Run-length encoded patterns, with Golly's extensions for states and position."""

import re
from collections.abc import Iterator

import numpy as np

from liferender import limits
from liferender.errors import located
from liferender.formats.pattern import Document, Pattern
from liferender.formats.runs import decode_runs
from liferender.geometry import Rect, enclosing
from liferender.life.cells import Cells

HEADER = re.compile(r"(x|rule)\s*=", re.IGNORECASE)
_NUMBER = r"\s*([+-]?\d{1,30})"
_POSITION = re.compile(rf"#(?:CXRLE.*\bPos\s*=|[PR]\s){_NUMBER}[\s,]{_NUMBER}", re.IGNORECASE)
_LINE_LENGTH = 70


def read(document: Document) -> Pattern:
    pattern, position, position_line = Pattern(Cells.at([])), (0, 0), 1
    data: list[tuple[int, str]] = []
    comments: list[str] = []
    for number, line in document.numbered():
        tag, text = line[:2].upper(), line[2:].strip()
        if HEADER.match(line):
            pattern, rest = _with_header(pattern, document, number, line)
            data = [(number, rest)] if rest else []  # Anything before the header was a title.
        elif not line.startswith("#"):
            data.append((number, line))
            if "!" in line and (pattern.header_size or " " not in line):
                break
        elif match := _POSITION.match(line):
            pattern = pattern._replace(is_positioned=True)
            position, position_line = (int(match[1]), int(match[2])), number
        elif tag == "#N":
            pattern = pattern._replace(name=text.removesuffix(".rle"))
        elif tag == "#O":
            pattern = pattern._replace(credit=text)
        elif tag == "#R":
            pattern = pattern._replace(rule=text, rule_place=document.place(number, text))
        elif not line.upper().startswith("#CXRLE"):
            comments.append(text)
        if match := re.match(r"#CXRLE.*\bGen\s*=\s*(\d{1,300})", line, re.IGNORECASE):
            pattern = pattern._replace(saved_generation=int(match[1]))
    cells, written = decode_runs(document, data, "p")
    boxes = written, Rect(0, 0, *pattern.header_size or (0, 0))
    extent = enclosing(box for box in boxes if box.width and box.height)
    with located(document.place(position_line)):
        limits.check_bounds(written.moved(*position))
    return pattern._replace(cells=cells, extent=extent, comments=tuple(comments)).moved(*position)


def _with_header(pattern: Pattern, document: Document, number: int, line: str) -> tuple[Pattern, str]:
    """Also return any data on the header's line, which is how YAML folds an inline pattern."""
    rest = ""
    if line.endswith("!") and (split := re.search(r"(?<=[^\s=,])\s+(?=[\d.A-Xbop-y$\s]*!$)", line[:100_000])):
        line, rest = line[: split.start()], line[split.end() :]
    sizes, *rule = re.split(r"rule\s*=\s*", line, maxsplit=1, flags=re.IGNORECASE)
    width, height = (re.search(rf"{axis}\s*={_NUMBER}", sizes, re.IGNORECASE) for axis in "xy")
    if width and height:
        pattern = pattern._replace(header_size=(max(0, int(width[1])), max(0, int(height[1]))))
    if rule and (name := rule[0].rstrip(" \t,;")):
        pattern = pattern._replace(rule=name, rule_place=document.place(number, name))
    return pattern, rest


def write(cells: Cells, rule: str, is_multistate: bool, generation: int = 0) -> Iterator[str]:
    """The lines of a file. `generation` is recorded unless it is 0."""
    box = cells.bounds or Rect(0, 0, 0, 0)
    yield f"#CXRLE Pos={box.x},{box.y}" + (f" Gen={generation}" if generation else "")
    yield f"x = {box.width}, y = {box.height}, rule = {rule}"
    line = ""
    for count, tag in _runs(cells.sorted(), box, is_multistate):
        token = f"{count}{tag}" if count > 1 else tag * count
        if len(line) + len(token) > _LINE_LENGTH:
            yield line
            line = ""
        line += token
    yield line


def _runs(cells: Cells, box: Rect, is_multistate: bool) -> Iterator[tuple[int, str]]:
    many = [".", *(prefix + chr(letter) for prefix in ["", *"pqrstuvwxy"] for letter in range(65, 89))]
    tags = many if is_multistate else ["b", "o"]
    begins = np.ones(cells.population, bool)
    begins[1:] = (np.diff(cells.xs) != 1) | (np.diff(cells.ys) != 0) | (np.diff(cells.states) != 0)
    firsts, lengths = cells.select(begins), np.diff(np.flatnonzero(begins), append=cells.population)
    column, row = box.x, box.y
    for x, y, state, length in zip(
        *(map(int, v) for v in (firsts.xs, firsts.ys, firsts.states, lengths)), strict=True
    ):
        yield y - row, "$"
        yield x - (column if y == row else box.x), tags[0]
        yield length, tags[state]
        column, row = x + length, y
    yield 1, "!"
