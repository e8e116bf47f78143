"""Run-length encoded patterns, with Golly's extensions for states and position."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile

import numpy as np

from liferender import limits
from liferender.errors import InputError, located
from liferender.feedback import note
from liferender.formats.pattern import Document, Pattern, StateKey
from liferender.geometry import Array, Rect, enclosing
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
_PIECE = 2**20
_INVALID, _NEW_ROW = -1, -2
_STATES = np.full(256, _INVALID)
_STATES[list(b"b.")] = 0
_STATES[list(b"oxyz*")] = 1
_STATES[ord("A") : ord("X") + 1] = range(1, 25)
_STATES[ord("$")] = _NEW_ROW


def is_bare(body: list[str]) -> bool:
    """Whether these lines are RLE without a header. A rectangle of b and o is rather a picture."""
    ends = (line[-200:] for line in body[-2:])
    if any(re.fullmatch(r"[\w.$\s]*[$!]", end) or re.search(r"[bo\d]\$|\$.*!$", end) for end in ends):
        return True
    text = "".join(body)
    is_picture = text.isalpha() and len(body) > 1 and len(set(map(len, body))) == 1
    is_runs = re.fullmatch(r"([1-9]\d*+[bo]|[bo])++", text.replace(" ", ""))
    return bool(is_runs and text.strip("o ") and not is_picture and not re.search(r"\d\s", " ".join(body)))


def beside_header(document: Document, key: StateKey | None) -> tuple[Pattern, Document] | None:
    """What the header says, and the rest of the text; None if RLE follows the header, as usual."""
    top = next(at for at, line in enumerate(document.body) if HEADER.match(line))
    rows = document.body[top + 1 :]
    data = "".join("".join(row.split()) for row in rows)
    if not (top or rows) or re.search("[$!]", document.body[top] + data):
        return None
    if len(rows) > 100 and any("$" in line or line.endswith("!") for line in document.lines[-100:]):
        return None  # Its first row is very long.
    number, line = next(entry for entry in document.numbered() if HEADER.match(entry[1]))
    from liferender.formats.tokens import Kind, lines_of

    if top and rows and any(each.kind is Kind.ROW for each in lines_of(document, key)[: number - 1]):
        raise document.error(number, "this line has cells both above and below it", "Move it to the top.")
    is_runs = re.fullmatch(r"(?:(?:[1-9]\d*+)?[A-Xbop-z.*])++\d*", data)
    is_drawn = len(rows) > 1 and not re.search(r"[2-9][^\W\d]", data) and data.strip("bo")
    if is_runs and not is_drawn:
        return None
    above = [""] * (number - 1) if rows else document.lines[: number - 1]  # only titles, or else the cells
    rest = Document("\n".join([*above, "", *document.lines[number:]]), document.file)
    return _with_header(Pattern(Cells.at([])), document, number, line)[0], rest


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
        note(f"{document.name}: its LifeViewer script adds cells, and is not run; use placements")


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


class _Fault(Exception):
    """Its arguments are a message and an offset in the data."""


def decode_runs(
    document: Document, lines: Sequence[tuple[int, str]], first_prefix: str
) -> tuple[Cells, Rect]:
    """The cells in numbered lines of data, and the rectangle that the data covers. MCell's files have it too.

    States from 25 take two letters, of which the first runs from `first_prefix`.
    """
    data = "".join("".join(text.split()) for _, text in lines).partition("!")[0].rstrip("0123456789")
    if "O" in data and not re.search(r"[^BO$\d]", data):
        data = data.lower()
    decoder, start = _Decoder(ord(first_prefix)), 0
    try:
        while start < len(data):
            boundary = re.compile(r"[bo$.A-X](?![A-X])|[A-X]|\Z").search(data, min(start + _PIECE, len(data)))
            end = boundary.end() if boundary else len(data)
            with located(document.place(lines[0][0])):
                decoder.add(np.frombuffer(data[start:end].encode("ascii", "replace"), np.uint8))
            start = end
    except _Fault as fault:
        raise _error_at(document, lines, start + fault.args[1], fault.args[0]) from None
    return Cells.joined(decoder.parts), Rect(0, 0, decoder.width, decoder.y + (decoder.x > 0))


def _error_at(document: Document, lines: Sequence[tuple[int, str]], offset: int, message: str) -> InputError:
    for number, text in lines:
        columns = [column for column, character in enumerate(text) if not character.isspace()]
        if offset < len(columns):
            column = document.lines[number - 1].rfind(text) + columns[offset] + 1
            fix = "RLE has b (dead), o (live), A to X (states), $ (new row), counts, and ! at the end."
            return document.error(number, message.format(repr(text[columns[offset]])), fix, column)
        offset -= len(columns)
    return InputError(message)


class _Decoder:
    def __init__(self, first_prefix: int) -> None:
        self._first_prefix = first_prefix
        self.parts: list[Cells] = []
        self.x = self.y = self.width = self._population = 0

    def add(self, data: Array) -> None:
        states, counts = self._tokens(data)
        is_row = states == _NEW_ROW
        across, down = np.where(is_row, 0, counts), np.where(is_row, counts, 0)
        self._population += int(counts[states > 0].sum(dtype=float))
        limits.check_live_cells(self._population)
        limits.check_coordinates(self.x + across.sum(dtype=float), self.y + down.sum(dtype=float))
        ends, ys = np.cumsum(across) + self.x, np.cumsum(down) + self.y
        ends -= np.maximum.accumulate(np.where(is_row, ends, 0))
        self.x, self.y, self.width = int(ends[-1]), int(ys[-1]), max(self.width, int(ends.max()))
        states, counts, ends, ys = (values[states > 0] for values in (states, counts, ends, ys))
        xs = np.repeat(ends - np.cumsum(counts), counts)
        xs += np.arange(len(xs))
        self.parts.append(Cells(xs, np.repeat(ys, counts), np.repeat(states.astype(np.uint8), counts)))

    def _tokens(self, data: Array) -> tuple[Array, Array]:
        """The state and the count of each run."""
        states, is_digit = _STATES[data], data - ord("0") < 10
        is_prefix = (data - self._first_prefix < 10) & np.append(data[1:] - ord("A") < 24, False)
        states[1:][is_prefix[:-1]] += 24 * (data[is_prefix].astype(int) - self._first_prefix + 1)
        is_tag = ~is_digit & ~is_prefix
        for wrong, message in (
            (is_tag & (states == _INVALID), "unexpected {} in the pattern"),
            (states > 255, "the state that ends in {} is past the highest, 255"),
        ):
            if wrong.any():
                raise _Fault(message, int(wrong.argmax()))
        tags, digits = np.flatnonzero(is_tag), np.flatnonzero(is_digit)
        owners = tags.searchsorted(digits)
        powers = (tags - is_prefix[tags - 1])[owners] - digits - 1
        values = data[digits].astype(np.int64) - ord("0")
        limits.check_coordinates((values * 10.0 ** powers.clip(max=30)).max(initial=0))
        counts = np.zeros(len(tags), np.int64)
        np.add.at(counts, owners, values * 10 ** powers.clip(max=18))
        return states[tags], counts.clip(min=1)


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
