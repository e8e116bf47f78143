"""Arrays and nested lists: from Python, in a scene, as JSON, or as programs print them."""

import json
import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from liferender import limits
from liferender.errors import InputError, quoted
from liferender.formats import coordinates, symbols
from liferender.formats.pattern import USE_A_KEY, Document, Pattern, StateKey
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_DECLARATION = re.compile(r"\A\s*[\w\[\] ]{1,80}=\s*(new \w+[\[\], ]+|(np|numpy)\.)?")  # as in int b[2][3] =
_COMMENT = re.compile(r"(?m)\(\*(?:[^(]|\((?!\*))*?\*\)|/\*(?:[^/]|/(?!\*))*?\*/|^[ \t]*[#%].*|(?<!\S)//.*")
_WIDTHS, _HEIGHTS = ("width", "w", "cols", "columns", "nx", "size"), ("height", "h", "rows", "ny")
_NOT_NUMBERS = "the board's cells must be numbers, or True and False"
_FOR_COORDINATES = 'For coordinates, write {"cells": [[x, y], ...]}.'


def read_spelled(board: ArrayLike, key: StateKey | None) -> Pattern:
    """As `read_array`, but a cell may also be text."""
    array = _rows_of(board)
    return read_array(_from_text(array, key) if key or array.dtype.kind == "U" else array)


def read_array(board: ArrayLike) -> Pattern:
    """Numbers that are no states are refused only under a rule that has states."""
    array = _rows_of(board)
    if array.dtype.kind == "U":
        raise InputError(_NOT_NUMBERS)
    if array.dtype.kind in "iu" and array.itemsize == 8:
        symbols.check_are_exact(map(str, array[abs(array) > 2**53]))
    pattern = Pattern(Cells.from_array(as_stored(array)), Rect(0, 0, *array.shape[::-1]), is_board=True)

    def under(states: int | None) -> Pattern:
        if states and not pattern.fits(256):
            raise InputError(
                "the board's cells must be whole numbers from 0 to 255, or True and False",
                f"To draw any numbers as they are, give the style a `colormap`. {_FOR_COORDINATES}",
            )
        return pattern

    return pattern._replace(read_under=under)


def as_stored(numbers: Array) -> Array:
    """As states if they all are, and else as floats."""
    with np.errstate(invalid="ignore"):
        states = numbers.astype(np.uint8)
    return states if np.array_equal(states, numbers) else numbers.astype(np.result_type(numbers, np.float32))


def keyed(board: ArrayLike, key: StateKey) -> Array:
    """The states that `key` gives, in the board's own shape."""
    return _from_text(_rows_of(board), key).reshape(np.shape(board))


def _rows_of(board: ArrayLike) -> Array:
    try:
        array = np.asarray(board)
    except ValueError:
        raise InputError("the board's rows must all have the same length") from None
    if array.ndim not in (1, 2) or not array.size:
        fix = "For a board a generation, use `recording`." if array.ndim == 3 else ""
        raise InputError(f"the board must be rows of cells, but its shape is {array.shape}", fix)
    if array.dtype.kind not in "biufU":
        raise InputError(_NOT_NUMBERS, _FOR_COORDINATES)
    limits.check_board(array.size)
    return np.atleast_2d(array)


def _from_text(array: Array, key: StateKey | None) -> Array:
    spellings, which = np.unique(array, return_inverse=True)
    words = [str(word).strip() if word != " " or not key else word for word in spellings.tolist()]
    states = symbols.states_of(words, key, "pattern")
    numbers = [symbols.number_of(word) if states[word] is None else states[word] for word in words]
    if None in numbers:
        fix = f"Use whole numbers from 0 to 255, or {USE_A_KEY}. {_FOR_COORDINATES}"
        raise InputError(f"{quoted(words[numbers.index(None)])} is not a cell's state", fix)
    symbols.check_are_exact(word for word in words if states[word] is None)
    return np.array(numbers)[which]


def code_in(document: Document) -> str | None:
    """Its text less comments, if it is JSON, or rows as Python, C, Mathematica and MATLAB write them."""
    text = "\n".join(document.lines)
    if not any(bracket in text for bracket in "[({"):
        return None
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    code = _DECLARATION.sub("", text).strip()
    is_nested = re.match(r'\{\s*["{}]|\[\s*\[|\[\s*\n|(array)?\(\s*[\[(]', code)
    return text if is_nested or (code[:1] in ("[", "(", "{") and code.rstrip(",;")[-1:] in "])}") else None


def value_of(document: Document, code: str) -> Any:
    try:
        return json.loads(code)
    except json.JSONDecodeError as error:
        if rows := _printed_rows(code):
            return rows
        message, fix = f"this is not valid JSON: {error.msg}", "Check that brackets and quotes are closed."
        raise document.error(error.lineno, message, fix, error.colno) from None
    except (RecursionError, ValueError):
        raise InputError("this JSON is nested too deeply, or has a number too long") from None


def _printed_rows(text: str) -> list[list[str]]:
    """Empty if the text is more than rows in brackets."""
    text = re.sub(r"^\s*array|,\s*dtype=\w+", "", _DECLARATION.sub("", text)).strip().removesuffix(";")
    if re.search(r"\s\.\.\.[\s,]", text):
        raise InputError("numpy printed only part of this board, with ... for the rest", "Use numpy.save.")
    if "".join(_INNERMOST.sub("", text).replace(",", "").split()) not in ("", "[]", "()", "{}", "([])"):
        return []
    lines = _INNERMOST.findall(text)
    if len(lines) == 1 and ";" in text:
        lines = [row for row in lines[0].split(";") if row.strip()]
    cells = (re.findall(r"'[^']*'|\"[^\"]*\"|[^\s,]+", row) for row in lines)
    return [[cell.strip("'\"") for cell in row] for row in cells]


def read_json(value: Any, key: StateKey | None) -> Pattern:
    if isinstance(value, dict):
        return _read_object(value, key)
    if value and all(isinstance(row, str) for row in value) and max(map(len, value)) > 1:
        width = max(map(len, value))
        return read_spelled([list(row.ljust(width)) for row in value], key)
    if value and all(isinstance(cell, dict) and cell.keys() == {"x", "y"} for cell in value):
        return coordinates.read_set((cell["x"], cell["y"]) for cell in value)
    return read_spelled(value, key)


def only_list(fields: dict[str, Any]) -> tuple[str, list[Any]]:
    """Of a JSON object, the one field that could be cells."""
    lists = {
        name: value
        for name, value in fields.items()
        if isinstance(value, list) and (name == "cells" or any(isinstance(row, list | dict) for row in value))
    }
    rows = {name: fields[name] for name in ("grid", "board", "rows") if isinstance(fields.get(name), list)}
    if len(found := lists or rows) != 1:
        raise InputError(
            f"this JSON is an object, with the keys {quoted(', '.join(fields))}, and not one board in it",
            f"Save only the board, as in [[0, 1], [1, 0]]. {_FOR_COORDINATES}",
        )
    return found.popitem()


def _read_object(fields: dict[str, Any], key: StateKey | None) -> Pattern:
    field, value = only_list(fields)
    are_pairs = all(isinstance(row, list) and len(row) == 2 for row in value)
    if are_pairs and re.search("(?i)cell|live|point|coord", field):
        pattern = coordinates.read_set(value)
    elif are_pairs and not re.search("(?i)grid|board|rows|matrix", field):
        raise InputError(
            f"{quoted(field)} could be rows of two cells, or coordinates", 'Name it "rows" or "cells".'
        )
    else:
        pattern = read_json(_in_rows(value, fields), key)
    name, rule = (text if isinstance(text := fields.get(each), str) else "" for each in ("name", "rule"))
    return pattern._replace(name=name, rule=rule)


def _in_rows(cells: list[Any], fields: dict[str, Any]) -> list[Any]:
    """A flat list of numbers is cut into rows, if the object's other fields give a width."""
    numbers = {name.lower(): value for name, value in fields.items() if isinstance(value, int) and value > 0}
    width, height = (next(filter(None, map(numbers.get, names)), 0) for names in (_WIDTHS, _HEIGHTS))
    if width in (0, len(cells)) or not cells or not all(isinstance(cell, int | float) for cell in cells):
        return cells
    if len(cells) != width * (height or len(cells) // width):
        raise InputError(
            f"this JSON has {len(cells):,} cells, which do not fill the size that it gives",
            f"Correct the size, or save a list for each row. {_FOR_COORDINATES}",
        )
    return [cells[first : first + width] for first in range(0, len(cells), width)]
