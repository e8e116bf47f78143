"""Run-length encoded patterns, with Golly's extensions for states and position."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

import numpy as np

from liferender import limits
from liferender.errors import located
from liferender.feedback import note
from liferender.formats.pattern import Document, Pattern
from liferender.formats.runs import decode_runs
from liferender.geometry import Rect, enclosing
from liferender.life.cells import Cells
from liferender.life.rules.names import notation_of

HEADER = re.compile(r"(x|rule)\s*=", re.IGNORECASE)
_NUMBER = r"\s*([+-]?\d{1,30})"
_POSITION = re.compile(rf"#(?:CXRLE.*\bPos\s*=|[PR]\s){_NUMBER}[\s,]{_NUMBER}", re.IGNORECASE)
_RULE_FILE = re.compile(r"@RULE\s")
_MOST_RULE_FILES = 16
_LINE_LENGTH = 70
# Another field, as in `B3/S23, h = 0`, or a comment.
_NEXT_FIELD = r"[,;\s][A-Za-z]\w{0,20}\s{0,9}=|\s#"
_NOTATION_THEN_WORDS = r"(?i)(?=\S*[/,])(\S+)\s+(?!history|super|investigator)[(a-z]{3}"


def is_bare(body: list[str]) -> bool:
    """Whether these lines are RLE without a header. A rectangle of b and o is rather a picture."""
    ends = (line[-200:] for line in body[-2:])
    if any(re.fullmatch(r"[\w.$\s]*[$!]", end) or re.search(r"[bo\d]\$|\$.*!$", end) for end in ends):
        return True
    text = "".join(body)
    is_picture = text.isalpha() and len(body) > 1 and len(set(map(len, body))) == 1
    is_runs = re.fullmatch(r"([1-9]\d*+[bo]|[bo])++", text.replace(" ", ""))
    return bool(is_runs and text.strip("o ") and not is_picture and not re.search(r"\d\s", " ".join(body)))


def read(document: Document) -> Pattern:
    pattern, position, position_line = Pattern(Cells.at([])), (0, 0), 1
    data: list[tuple[int, str]] = []
    comments: list[str] = []
    for number, line in takewhile(lambda entry: not _RULE_FILE.match(entry[1]), document.numbered()):
        if HEADER.match(line):
            pattern, rest = _with_header(pattern, document, number, line)
            data = [(number, rest)] if rest else []  # Anything before the header was a title.
        elif not line.startswith("#"):
            data.append((number, line))
            if "!" in line and (pattern.header_size or " " not in line):
                break
        elif match := _POSITION.match(line):
            position, position_line = (int(match[1]), int(match[2])), number
            is_gollys = line[1] in "Cc" and _opens_the_file(document, number)
            pattern = pattern._replace(is_positioned=True, position_hint=None if is_gollys else position)
        elif not line.upper().startswith("#CXRLE"):
            pattern = _with_comment(pattern, document, number, line, comments)
        if match := re.match(r"#CXRLE.*\bGen\s*=\s*(\d{1,300})", line, re.IGNORECASE):
            pattern = pattern._replace(saved_generation=int(match[1]))
    _note_pasted_cells(document)
    cells, written = decode_runs(document, data, "p")
    extent = _extent(written, pattern.header_size)
    with located(document.place(position_line)):
        limits.check_bounds(written.moved(*position))
    return pattern._replace(
        cells=cells, extent=extent, comments=tuple(comments), rule_files=_rule_files(document)
    ).moved(*position)


def _opens_the_file(document: Document, number: int) -> bool:
    """Golly reads a position only from the #CXRLE lines that come before all others."""
    earlier = takewhile(lambda entry: entry[0] < number, document.numbered())
    return all(line.upper().startswith("#CXRLE") for _, line in islice(earlier, 100))


def _extent(written: Rect, header_size: tuple[int, int] | None) -> Rect | None:
    boxes = written, Rect(0, 0, *header_size or (0, 0))
    return enclosing(box for box in boxes if box.width and box.height)


def _with_comment(
    pattern: Pattern, document: Document, number: int, line: str, comments: list[str]
) -> Pattern:
    """A line that gives no name, credit or rule goes to `comments`."""
    tag, text = line[:2].upper(), line[2:].strip()
    if tag == "#N":
        return pattern._replace(name=text.removesuffix(".rle"))
    if tag == "#O":
        return pattern._replace(credit=text)
    if not pattern.rule and (rule := rule_in_comment(line)):
        return pattern._replace(rule=rule, rule_place=document.place(number, rule))
    comments.append(text)
    return pattern


def without_remarks(text: str) -> str:
    if len(text.split()) == 1 and "=" not in text:
        return text.rstrip(" \t,;")
    text = re.split(_NEXT_FIELD, text, maxsplit=1)[0]
    if match := re.match(_NOTATION_THEN_WORDS, text):
        text = match[1]
    return text.rstrip(" \t,;")


def rule_in_comment(line: str) -> str:
    """The rule on a line such as `#r 23/3`. Empty for any other, such as `#Remark` or `#R found in 1971`."""
    if line[:2] not in ("#r", "#R"):
        return ""
    text = without_remarks(line[2:].strip())
    if notation_of(text) or re.match(
        r"(?:[BSRW]?\d|[BS]?\s?/|MAP|rule ?\d)(?!.*\s[a-z]{3})", text, re.IGNORECASE
    ):
        return text
    is_set_off = line[2:3].isspace() or (line[1] == "r" and line[2:3].isupper())
    return text if is_set_off and " " not in text else ""


def _note_pasted_cells(document: Document) -> None:
    """LifeViewer runs the commands that stand between [[ and ]], in comments or after the cells."""
    scripts = re.findall(r"(?s)\[\[\s(.*?)(?:\s\]\]|\Z)", "\n".join(document.lines))
    if any(re.search(r"(?<!\S)(PASTE|RANDOMIZE)(?!\S)", re.sub(r'"[^"]*"', "", each)) for each in scripts):
        note(
            f"{document.file or 'pattern'}: its LifeViewer script adds cells, and is not run; use placements"
        )


def _rule_files(document: Document) -> tuple[Document, ...]:
    """Each @RULE after the cells, under blank lines so that errors point into the pattern's file."""
    starts = [at for at, line in enumerate(document.lines) if "@" in line and _RULE_FILE.match(line.strip())]
    return tuple(
        Document("\n" * start + "\n".join(document.lines[start:end]), document.file)
        for start, end in pairwise([*starts[:_MOST_RULE_FILES], len(document.lines)])
    )


def _with_header(pattern: Pattern, document: Document, number: int, line: str) -> tuple[Pattern, str]:
    """Also return any data on the header's line, which is how YAML folds an inline pattern."""
    rest = ""
    if line.endswith("!") and (split := re.search(r"(?<=[^\s=,])\s+(?=[\d.A-Xbop-y$\s]*!$)", line[:100_000])):
        line, rest = line[: split.start()], line[split.end() :]
    sizes, *rule = re.split(r"rule\s*=\s*", line, maxsplit=1, flags=re.IGNORECASE)
    width, height = (re.search(rf"{axis}\s*={_NUMBER}", sizes, re.IGNORECASE) for axis in "xy")
    if width and height:
        pattern = pattern._replace(header_size=(max(0, int(width[1])), max(0, int(height[1]))))
    if rule and (name := without_remarks(rule[0])):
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
