"""The tokeniser of boards in text. It tells rows from comments and headings, and cuts rows into cells."""

import csv
import re
import textwrap
from collections.abc import Iterator, Sequence, Set
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from liferender.formats.pattern import Document, StateKey
from liferender.formats.symbols import DEAD, IN_FIELDS, LIVE, number_of, state_of

_SEPARATORS = ";\t|,"  # The first that a row has counts, since a comma may be a decimal point.
_LAYOUT = set(f'{_SEPARATORS} "…\ufe0e\ufe0f')
_BLANKS = _LAYOUT | set(DEAD)
_DRAWN = _BLANKS | set(LIVE)
_PLAIN = _DRAWN | set("23456789")
_WORD = re.compile(r"""[^\s,;|"'()[\]{}]+""")
_R_NAMES = re.compile(r'"?X1"?[,;\t ]"?X2')
SHEET_ERROR = re.compile(r"#[A-Z][A-Z/0]+[!?]?\s*([,;\t]|$)")  # such as #N/A
_COUNTER = re.compile(r"\W*+[^\W\d_]++[ =:#]*+\d++(,\d{3})*\W*")  # such as t = 100
_RULED = re.compile(r"={3,}|[-=*\s]*+\d++(:|[-=*\s]{2,})")  # such as == 3 ==

_DASHES = re.compile(r"-{3,}|--+ \d+ --+")
_SIZE = re.compile(r'"?([1-9]\d{0,8})"?(?:(?:\s*[,;|x×]\s*|\s+)"?([1-9]\d{0,8})"?)?[\s,;|]*')


class Kind(Enum):
    BLANK = auto()
    COMMENT = auto()
    HEADING = auto()
    ROW = auto()


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind


class Row(NamedTuple):
    number: int
    cells: Sequence[str]  # a table's fields, or a picture's characters


def lines_of(document: Document, key: StateKey | None) -> list[Line]:
    """A line that could be cells is a row, so that a slip in it gives an error rather than a row less."""
    texts = [text for _, text in document.numbered()]
    # Titles stand above a board, so its last row shows what a row is like.
    sample = next((text for text in reversed(texts) if not _is_remark(text)), "")
    unmarked = [text for text in texts[-200:] if text[0] not in "#!" and set(text) <= _PLAIN]
    used = set("".join(text for text in unmarked if not (_SIZE.fullmatch(text) and text.strip("1 ,;|\t"))))
    is_hash_live = "#" in used or (used <= _BLANKS and set(sample) <= _DRAWN)

    def kind_of(line: str) -> Kind:
        if not (text := line.strip()):
            return Kind.ROW if line and " " in (key or ()) else Kind.BLANK
        if text[0] in "#!":
            is_row = _is_keyed_row(text, sample, key) if key else _is_marked_row(text, is_hash_live, used)
            return Kind.ROW if is_row else Kind.COMMENT
        if re.match(r'"?sep=', text):  # Excel's hint
            return Kind.COMMENT
        is_ruled = _DASHES.fullmatch(text) and used & set(".0") and "-" not in (key or ())
        return Kind.HEADING if is_ruled or _is_heading(text, sample, key) else Kind.ROW

    return [Line(number, text, kind_of(text)) for number, text in enumerate(document.lines, 1)]


def _is_remark(text: str) -> bool:
    """Whatever the board is like."""
    if text[0] in "#!":
        return text[0] == "!" or bool(re.search(r"[^\W\d]{3}|^# ?\d", text))
    return text[0] not in _PLAIN and bool(_COUNTER.fullmatch(text))


def _is_marked_row(text: str, is_hash_live: bool, used: set[str]) -> bool:
    if re.fullmatch(r"!\d*(,\d+)+", text):  # Its ! is a slip for 1.
        return True
    is_drawn = text[0] == "#" and is_hash_live and set(text) <= _BLANKS | {"#"}
    return (is_drawn and (text != "# 0" or "#" in used)) or bool(SHEET_ERROR.match(text))


def _is_keyed_row(text: str, sample: str, key: StateKey) -> bool:
    if text[0] not in key and (text == "!" or len(_WORD.findall(text)) == 1 < len(_WORD.findall(sample))):
        return len(text) == len(sample) and not set(sample) & set(_SEPARATORS)
    strange = {letter for letter in text if letter.isalnum()} - {*key, *sample}
    return not strange or (len(strange) < 3 and " " not in text)


def _is_heading(text: str, sample: str, key: StateKey | None) -> bool:
    """Whether it is words, rather than a row with a slip in it."""
    known, letters = ({*key, *_WORD.findall(sample)}, {*key, *sample}) if key else (IN_FIELDS, _PLAIN)
    strange = set(text) - letters - {" "}
    if not (strange or _R_NAMES.match(text)):
        return False
    words = _WORD.findall(text)
    foreign = {word for word in words if _is_foreign(word, known, letters)}
    counter = _COUNTER.fullmatch(text)
    if _RULED.fullmatch(text) or (counter and ("=" in text or (foreign and re.search(r"\w\w |:", text)))):
        return True
    if not foreign:
        return False
    usual = len(_WORD.findall(sample))
    is_separated, is_table = (bool(set(each) & set(_SEPARATORS) - set(key or ())) for each in (text, sample))
    if is_separated or (usual > 1 and not is_table and len(words) - usual in (0, 1)):
        # Half of its fields must be words, or more if those are single letters.
        return 2 * len(foreign) + (max(map(len, foreign)) > 1) > len(words)
    if is_table or sample in ("0", "1"):
        return len(text) > 1 and (len(strange) > 1 or usual == 1)
    may_be_drawn = bool(key) or bool(set(text) & set(".#*"))
    is_in_line = len(words) == 1 and len(text) == len(sample) and bool(set(text) & letters)
    return len(strange) > 1 + may_be_drawn and not (may_be_drawn and is_in_line)


def _is_foreign(word: str, known: Set[str], letters: Set[str]) -> bool:
    if word in known or number_of(word) is not None or not any(map(str.isalpha, word)):
        return False
    return not set(word) <= letters or bool(re.fullmatch(r"X[1-9]\d*|b", word))  # Those name columns.


def fields_of(document: Document, lines: Sequence[Line], key: StateKey | None) -> list[Row] | None:
    """The rows of a table. None if the lines are rather a picture."""
    filled = [line for line in lines if line.kind is not Kind.BLANK]
    texts = [line.text.rstrip(" ") for line in filled]
    if separator := _separator(texts, key):
        return [Row(line.number, _separated(document, line, separator)) for line in filled]
    rows = [Row(number, text.replace('"', " ").split() or [text]) for number, text, _ in filled]
    words = {word for row in rows for word in row.cells}
    if key:
        return rows if _is_spaced_out(rows, words, texts, key) else None
    digits = [Row(number, "".join(cells)) for number, cells in rows]
    if set("".join(words)) == {"1"}:  # With no 0, spaces may be the dead cells.
        drawn = set(textwrap.dedent("\n".join(texts).replace('"', "")).split("\n"))
        is_table = all(re.fullmatch("1( 1)*", text) for text in drawn)
        return rows if is_table else digits if len(drawn) == 1 and drawn == words else None
    values = {word for word in words if number_of(word) is not None and word[-1] != "."} - {"x", "X"}
    values -= {word for word in values if re.fullmatch(r"[-.]1+", word) and words - {"-1", "1"}}
    if any(len(row.cells) > 1 for row in rows):
        return rows if values - {"1"} else None
    # 0110 and 0120 have a digit a cell, and so has 01O0 with its slip. But 12 is a state.
    numbers = {word for word in values if word.isdecimal() and len(word) > 1}
    if any(word[0] == "0" or not word.strip("01") or state_of(word) is None for word in numbers):
        is_table = "".join(rows[-1].cells).isdecimal() and set("".join(words)) >= {"0", "1"}
        return digits if is_table or all(map(str.isdecimal, words)) else None
    return rows if values == words else None


def _separator(texts: list[str], key: StateKey | None) -> str:
    """From the last row that can tell, as the first may be the board's size. Empty if there is none."""
    last = next((text for text in texts[:0:-1] if len(text.strip(" ")) > 1), texts[-1])
    marks = [mark for mark in _SEPARATORS if mark in last.strip()]
    if not marks and any(re.search(r"\S *\t.*\S|^\t", text) for text in texts):
        fields = {field.strip() for text in texts for field in text.split("\t")} - set(key or ())
        # A tab before a picture's row only indents it.
        marks = ["\t"] * all(len(field) < 2 or (field.isalpha() and state_of(field)) for field in fields)
    return next((mark for mark in marks if mark not in (key or ())), "")


def _separated(document: Document, line: Line, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise document.error(line.number, f"cannot read this row: {error}") from None
    return list(map(str.strip, fields))


def _is_spaced_out(rows: list[Row], words: set[str], texts: list[str], key: StateKey) -> bool:
    """Whether, under a `key`, spaces part the fields of a table rather than being cells."""
    if max(map(len, key)) > 1:
        return True
    if " " in key or not all(len(word) == 1 or number_of(word) is not None for word in words):
        return False
    lengths = {len(row.cells) for row in rows}
    return min(lengths) > 1 and (len(set(texts)) == 1 or (len(words) > 1 and len(lengths) == 1))


def size_in(lines: Sequence[Line]) -> Iterator[tuple[list[Line], tuple[int, int]]]:
    """Each way to read a size above a board, such as `3 4`, `3x4` or `3`: the lines below, and the sides."""
    filled = list(islice((at for at, line in enumerate(lines) if line.text.strip(" \t,;")), 3))
    for count in range(1, len(filled)):
        if size := _SIZE.fullmatch(" ".join(lines[at].text.strip() for at in filled[:count])):
            yield list(lines[filled[count - 1] + 1 :]), (int(size[1]), int(size[2] or size[1]))
