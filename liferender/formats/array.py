"""Arrays and nested lists of states: from Python, in a scene, or in a JSON or .npy file."""

import io
import json
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from liferender import limits
from liferender.errors import InputError, Place, quoted
from liferender.formats import coordinates, symbols
from liferender.formats.pattern import Document, Pattern, StateKey
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells
from liferender.sources import Sources, shown

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_DECLARATION = re.compile(r"\A\s*[\w\[\] ]{1,80}=\s*(new \w+[\[\], ]+|(np|numpy)\.)?")  # as in int b[2][3] =
_FOR_COORDINATES = 'For coordinates, write {"cells": [[x, y], ...]}.'


def read_array(board: ArrayLike) -> Pattern:
    array = _rows_of(board)
    if array.dtype.kind not in "biuf" or not np.isin(array, np.arange(256)).all():
        raise InputError(
            "the board's cells must be whole numbers from 0 to 255, or True and False",
            f"A rule function takes other numbers too, if the style has a `colormap`. {_FOR_COORDINATES}",
        )
    return Pattern(Cells.from_array(array), Rect(0, 0, array.shape[1], array.shape[0]), is_board=True)


def read_spelled(board: ArrayLike, key: StateKey | None) -> Pattern:
    """As `read_array`, but a cell may also be text."""
    array = _rows_of(board)
    return read_array(_from_text(array, key) if array.dtype.kind in ("biufU" if key else "U") else array)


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
    limits.check_board(array.size)
    return np.atleast_2d(array)


def _from_text(array: Array, key: StateKey | None) -> Array:
    """Cells that are spelled out, as numbers, words or a picture's symbols."""
    spellings, which = np.unique(array, return_inverse=True)
    words = [str(word).strip() if word != " " or not key else word for word in spellings.tolist()]
    states = symbols.states_of(words, key, "")
    if wrong := next((word for word in words if states[word] is None), None):
        fix = f"Use whole numbers from 0 to 255, or {symbols.USE_A_KEY}. {_FOR_COORDINATES}"
        raise InputError(f"{quoted(wrong)} is not a cell's state", fix)
    return np.array([states[word] for word in words])[which]


def read_npy(data: bytes, key: StateKey | None) -> Pattern:
    try:
        with warnings.catch_warnings(action="ignore"):
            array = np.load(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # Its header is parsed as Python, which can fail in many ways.
        raise InputError(
            f"cannot read this .npy file: {error}", "Save an array of whole numbers with numpy.save."
        ) from None
    return read_spelled(array, key)


def is_in_brackets(document: Document) -> bool:
    """JSON, or rows as Python, numpy, C, Java, Mathematica and MATLAB write them."""
    body = document.body
    opening = _DECLARATION.sub("", " ".join(body[:2]))
    if re.match(r'\{\s*["{]|\[\s*\[|\[\s*\]$|(array)?\(\s*[\[(]', opening):
        return True
    return opening[:1] in ("[", "(", "{") and (body[0] == "[" or body[-1].rstrip(",;")[-1:] in "])}")


def read_brackets(document: Document, key: StateKey | None) -> Pattern:
    text = "\n".join("" if line.lstrip()[:1] == "#" else line for line in document.lines)
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        if not (rows := _printed_rows(text)):
            fix = "Check that brackets and quotes are closed."
            raise document.error(
                error.lineno, f"this is not valid JSON: {error.msg}", fix, error.colno
            ) from None
        value = rows
    except (RecursionError, ValueError):
        raise InputError("this JSON is nested too deeply, or has a number too long") from None
    return _from_json(value, key)


def _printed_rows(text: str) -> list[list[str]]:
    """Empty if the text is more than rows in brackets."""
    text = re.sub(r"^\s*array|,\s*dtype=\w+", "", _DECLARATION.sub("", text)).strip().removesuffix(";")
    around = _INNERMOST.sub("", text)
    if re.search(r"\s\.\.\.[\s,]", text):
        raise InputError("numpy printed only part of this board, with ... for the rest", "Use numpy.save.")
    if "".join(around.replace(",", "").split()) not in ("", "[]", "()", "{}", "([])"):
        return []
    lines = _INNERMOST.findall(text)
    if len(lines) == 1 and ";" in text:
        lines = [row for row in lines[0].split(";") if row.strip()]
    cells = (re.findall(r"'[^']*'|\"[^\"]*\"|[^\s,]+", row) for row in lines)
    return [[cell.strip("'\"") for cell in row] for row in cells]


def _from_json(value: Any, key: StateKey | None) -> Pattern:
    if isinstance(value, dict):
        if list(value) != ["cells"] or not isinstance(value["cells"], list):
            raise InputError(
                f"this JSON is an object, with the keys {quoted(', '.join(value))}, not an array of rows",
                f"Save only the board, as in [[0, 1], [1, 0]]. {_FOR_COORDINATES}",
            )
        return coordinates.read_set(value["cells"])
    if value and all(isinstance(row, str) for row in value) and max(map(len, value)) > 1:
        width = max(map(len, value))
        return read_spelled([list(row.ljust(width)) for row in value], key)
    if value and all(isinstance(cell, dict) and cell.keys() == {"x", "y"} for cell in value):
        return coordinates.read_set((cell["x"], cell["y"]) for cell in value)
    return read_spelled(value, key)


def boards_in_npy(path: Path, sources: Sources) -> Iterable[Any]:
    """Mapped into memory, and so of any length."""
    sources.watch(path)
    try:
        boards = np.lib.format.open_memmap(path, "r")
    except OSError as error:
        raise InputError(f"cannot read this file: {error.strerror}") from None
    except (ValueError, SyntaxError, TokenError):
        raise InputError(
            "this is not a whole .npy array of numbers", "Write it with numpy.save, from boards of one size."
        ) from None
    if boards.ndim not in (2, 3):
        raise InputError(f"a recording's axes are generation, y and x, but this has the shape {boards.shape}")
    return boards


def boards_in_json(path: Path, sources: Sources) -> Iterable[Any]:
    try:
        boards = json.loads(sources.read_text(path))
    except json.JSONDecodeError as error:
        place = Place(shown(path), error.lineno, error.colno)
        raise InputError(f"this is not valid JSON: {error.msg}", place=place) from None
    except RecursionError:
        boards = None
    if not isinstance(boards, list):
        raise InputError("expected a list of boards, each a list of rows of states")
    return boards
