"""Lists of live cells, one x, y pair at a time."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise, zip_longest
from numbers import Real
from typing import Any

import numpy as np

from liferender import limits
from liferender.errors import InputError, quoted
from liferender.feedback import note
from liferender.formats.pattern import Document, Pattern, StateKey
from liferender.formats.symbols import state_of, states_of
from liferender.formats.tokens import SHEET_ERROR
from liferender.geometry import Point
from liferender.life.cells import Cells

_COLUMNS = {
    **dict.fromkeys(["x", "col", "cols", "column", "c", "j"], "x"),
    **dict.fromkeys(["y", "row", "rows", "r", "i"], "y"),
    **dict.fromkeys(["state", "value", "val", "status", "alive", "live"], "state"),
    **dict.fromkeys(["generation", "gen", "step", "t", "time", "frame", "iteration", "tick"], "generation"),
    **dict.fromkeys(["", "id", "index", "cell"], "index"),
}
_QUALIFIER = re.compile(r"^(is|cell|pos)[ _.-]|[ _.-](index|idx|coord|coordinate|pos|position|number)$")
_WHOLE = r"\s*([+-]?\d{1,30})(?:\.0*)?\s*"
_PAIR = re.compile(rf"\({_WHOLE}[,;]{_WHOLE}\)")
_MELTED = re.compile(r"(,)?(?:var|x)1,(?:var|x)2,(?:value|freq)")  # a matrix, as R lists its cells
_LINES_BEFORE_A_HEADER = 10


def pattern_at(points: Sequence[Point], states: Sequence[int] | None = None) -> Pattern:
    limits.check_coordinates(*(each for point in points for each in point))
    xs, ys = np.array(points, np.int64).reshape(-1, 2).T
    cells = Cells.union([Cells(xs, ys, None if states is None else np.array(states))])
    cells = cells.select(cells.states > 0)
    return Pattern(cells, cells.bounds, is_positioned=True)


def read_set(
    cells: Iterable[Any], complaint: str = "each of these cells must be (x, y), in whole numbers"
) -> Pattern:
    """A set from Python, or the `cells` of a JSON object."""
    points = list(cells)
    for point in points:
        is_pair = isinstance(point, tuple | list) and len(point) == 2
        if not (is_pair and all(isinstance(each, Real) and each % 1 == 0 for each in point)):
            raise InputError(complaint)
    return pattern_at([(int(x), int(y)) for x, y in points])


@lru_cache(maxsize=2**16)
def whole_number(field: str) -> int | None:
    """Also as 3.0, or as numpy.savetxt writes it. 1.000 could be a thousand, and so is neither."""
    text = field.replace("−", "-").replace(",", ".")
    if not re.fullmatch(r"[+-]?\d{1,30}(\.\d{0,30})?(e[+-]?\d\d?)?", text, re.IGNORECASE):
        return None
    value = Decimal(text)
    return int(value) if value == int(value) and not re.fullmatch(r"[+-]?[1-9]\d?\d?\.000", text) else None


def pairs_in(rows: list[Sequence[str]]) -> list[Point]:
    """Empty unless they are two columns of whole numbers. No pair may come twice, as in most boards."""
    if any(len(row) - row.count("") != 2 for row in rows):
        return []
    pairs = [map(whole_number, filter(None, row)) for row in rows]
    points = [(x, y) for x, y in pairs if x is not None and y is not None]
    return points if len(set(points)) == len(rows) > 1 else []


def _fields(line: str) -> list[str]:
    if re.fullmatch(r"[(\[][^()[\]]*,[^()[\]]*[)\]]", line):
        line = line[1:-1]
    separator = next(filter(line.__contains__, ";\t|,"), None)
    return [field.strip(" \t\"'") for field in line.split(separator)]


def columns_named(line: str) -> list[str]:
    """What each column holds; empty if the line is no header of coordinates, as `w,x,y,z` is not."""
    names = [_QUALIFIER.sub("", field.lower()) for field in _fields(line[:200].lstrip("# "))]
    if melted := _MELTED.fullmatch(",".join(names)):
        return ["index"] * bool(melted[1]) + ["y", "x", "state"]
    others = [name for name in names if name not in _COLUMNS]
    are_remarks = len(others) < 3 and all(len(name) > 2 and name.isalpha() for name in others)
    is_sentence = bool(others) and not re.search(r"[,;|\t]", line)
    columns = [_COLUMNS.get(name, "remark") for name in names]
    has_both_axes = columns.count("x") == columns.count("y") == 1
    return columns if has_both_axes and are_remarks and not is_sentence else []


def has_header(document: Document) -> bool:
    """With numbers below it: a comment above a picture may also say `x y`."""
    lines = document.head(_LINES_BEFORE_A_HEADER + 1)
    for line, below in pairwise(lines):
        if columns := columns_named(line):
            fields = list(filter(None, _fields(below)))
            return line[0] != "#" or (len(fields) == len(columns) and whole_number(fields[0]) is not None)
    return False


def read_under_header(document: Document, key: StateKey | None) -> Pattern:
    lines = document.numbered()
    top, header = next((n, document.lines[n - 1]) for n, text in lines if columns_named(text))
    columns, points, states, generations, rows = columns_named(header), [], [], set(), []
    for number, text in lines:
        values = _fields(document.lines[number - 1].strip(" "))
        fields = dict(zip(columns, values, strict=False))
        if (text[0] == "#" and not SHEET_ERROR.match(text)) or not any(values):
            continue
        if any(values[len(columns) :]):
            raise document.error(number, f"this row has more fields than {quoted(header.strip())}")
        x, y = (_coordinate(document, number, fields.get(axis, "")) for axis in "xy")
        field = fields.get("state", "1")
        if (state := states_of([field], key, "")[field] if key else state_of(field)) is None:
            raise document.error(
                number, f"{quoted(field)} is not a cell's state", "Give it one in a `key`.", field
            )
        points.append((x, y))
        states.append(state)
        generations.add(fields.get("generation"))
        rows.append(values)
    if len(generations) > 1:
        raise document.error(top, "this list has the cells of several generations", "Keep the rows of one.")
    for name, column, *values in zip_longest(_fields(header), columns, *rows, fillvalue=""):
        if column in ("remark", "index") and len(set(values)) > 1:
            _check_is_a_remark(document, top, name, values, points, has_states="state" in columns)
    return pattern_at(points, states)


def _check_is_a_remark(
    document: Document, top: int, name: str, values: list[str], points: list[Point], has_states: bool
) -> None:
    """A column of another name may still say which of the cells are alive, or when."""
    states = [state_of(value) for value in values if value]
    if len(set(values)) == len(values) > 2 or (name in ("", "id", "index") and states == [0, 1]):
        return
    if len(set(points)) < len(points):
        message = f"a cell is listed twice, so the column {quoted(name)} may part several generations"
        raise document.error(top, message, "Keep the rows of one.", name)
    if not has_states and None not in states and 0 in states:
        message = f"the column {quoted(name)} may be the cells' states, or only a remark"
        raise document.error(top, message, "Name it `state`, or delete it.", name)


def _coordinate(document: Document, number: int, field: str) -> int:
    if (value := whole_number(field)) is None:
        message = f"{quoted(field)} is not a coordinate" if field else "this row lacks a coordinate"
        raise document.error(number, message, "Use whole numbers, such as 3 or -3.", field)
    return value


def are_tuples(document: Document) -> bool:
    """As Python prints a set or a list of cells. A tuple of tuples is rather rows."""
    text = " ".join(document.body)
    return bool(_PAIR.match(text.lstrip("[{ "))) and not _PAIR.sub("", text).strip("[]{},; \t")


def read_tuples(document: Document) -> Pattern:
    points = []
    for number, line in document.numbered():
        if line[0] in "#!":
            continue
        if _PAIR.sub("", line).strip("[]{},; \t"):
            raise document.error(number, "expected pairs of whole numbers, such as (1, 0)")
        points += [(int(x), int(y)) for x, y in _PAIR.findall(line)]
    note(f"{document.name}: taken as a list of x, y coordinates")
    return pattern_at(points)
