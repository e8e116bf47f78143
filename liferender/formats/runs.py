"""The run-length data that RLE and MCell files share, decoded without a loop over runs."""

import re
from collections.abc import Sequence

import numpy as np

from liferender import limits
from liferender.errors import InputError, located
from liferender.formats.pattern import Document
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells

_PIECE = 2**20
_INVALID, _NEW_ROW = -1, -2
_STATES = np.full(256, _INVALID)
_STATES[list(b"b.")] = 0
_STATES[list(b"oxyz*")] = 1
_STATES[ord("A") : ord("X") + 1] = range(1, 25)
_STATES[ord("$")] = _NEW_ROW


class _Fault(Exception):
    """Its arguments are a message and an offset in the data."""


def decode_runs(
    document: Document, lines: Sequence[tuple[int, str]], first_prefix: str
) -> tuple[Cells, Rect]:
    """The cells in numbered lines of data, and the rectangle that the data covers.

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
