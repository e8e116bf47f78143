"""Reads what a `recording` names: a list of patterns, numbered files, an array, or a file of boards."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from liferender import library, limits
from liferender.errors import InputError, Place, located, quoted
from liferender.feedback import muted, note
from liferender.formats import array, binary, detect, printed_runs, tokens
from liferender.formats.pattern import NO_HINTS, Document, Hints, Pattern
from liferender.geometry import Array, Rect, enclosing
from liferender.life.replay import UnknownRule
from liferender.life.tape import LONGEST, Snapshot, Tape
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.scene.worlds.patterns import PatternReader, hints_of
from liferender.scene.worlds.supplied import SuppliedBoards, placed_snapshot
from liferender.scene.worlds.wildcards import has_wildcard, matching_files, numbered_files
from liferender.sources import STANDARD_INPUT, Sources, shown, text_of

ANY_STATES = UnknownRule("a recording or a rule function", 256, 2)
_ANY_NUMBERS = UnknownRule(ANY_STATES.name, 256, 2)
_ANY_NUMBERS.holds_numbers = True
_FOR_ONE_BOARD = "For a file a generation, write `boards/*.csv`. To simulate a pattern, use `pattern`."


def read_recording(value: Fields, has_colormap: bool, patterns: PatternReader, sources: Sources) -> Tape:
    """What is known to end is read now, so that every board is checked, and counts for the colours."""
    reader = _Reader(hints_of(value, NO_HINTS, ANY_STATES), value.get("axes", ""), has_colormap, sources)
    tape = reader.read(value["use"], patterns)
    if "axes" in value and not reader.has_axes:
        raise InputError("`axes` is for one array of all the boards", "Leave it out.", value.place_of("axes"))
    return tape


class _Reader:
    def __init__(self, hints: Hints, axes: str, has_colormap: bool, sources: Sources) -> None:
        self._hints, self._axes, self._has_colormap, self._sources = hints, axes, has_colormap, sources
        self._said: set[str] = set()
        self.has_axes = False

    def read(self, value: Node | list[Any], patterns: PatternReader) -> Tape:
        if isinstance(value, list) and self._axes and all(isinstance(each, Node) for each in value):
            return self._array([each.array for each in value])
        if isinstance(value, list):
            return _tape_of(self._listed(item, patterns) for item in value)
        if isinstance(value.array, SuppliedBoards):
            return self._supplied(value.array)
        if "\n" in value.text:
            return self._text(detect.document_of(value.text))
        if numbered := numbered_files(value.text, value.folder, self._sources):
            return _tape_of(map(self._board_in, numbered.values()), list(numbered))
        if has_wildcard(value.text):
            paths = matching_files(value.text, value.folder, self._sources)
            _note_numbers(paths)
            return _tape_of(map(self._board_in, paths))
        path = STANDARD_INPUT if value.text == "-" else library.resolve(value.text, value.folder)
        if not (value.text == "-" or library.looks_like_path(value.text) or path.exists()):
            raise InputError(f"there is no file {quoted(value.text)}", _FOR_ONE_BOARD)
        return self._file(path)

    def _listed(self, item: Any, patterns: PatternReader) -> tuple[Pattern, Place | None]:
        if not self._has_colormap:
            with suppress(InputError):  # What is wrong with its numbers is said later, with the generation.
                return patterns.compose(item, ANY_STATES, self._hints), item.place
        return patterns.compose(item, _ANY_NUMBERS, self._hints), item.place

    def _supplied(self, boards: SuppliedBoards) -> Tape:
        if boards.array is not None:
            return self._array(boards.array, boards.tape)
        if self._axes:
            return self._array(list(_arrays_on(boards.tape)))
        tape = self._keyed(_arrays_on(boards.tape)) if self._hints.key else boards.tape
        return _whole(tape) if boards.is_finite else tape

    def _file(self, path: Path) -> Tape:
        name = shown(path)
        if path.suffix.lower() == ".npy":
            self._sources.watch(path)
            with located(Place(name)):
                return self._array(binary.mapped(path))
        data = self._sources.read_bytes(path)
        with located(Place(name)):
            if not detect.is_binary(data):
                return self._text(detect.document_of(text_of(data, name), name))
            if detect.is_numpy(data):
                return self._array(binary.array_in(data))
            tape = _tape_of((self._settled(each), None) for each in detect.boards_in(data, name, self._hints))
            self._check_is_a_run(len(tape))
            return tape

    def _text(self, document: Document) -> Tape:
        parts = printed_runs.boards_of(tokens.lines_of(document, self._hints.key))
        is_numbered = any(re.search(r"\d", text) for part in parts for text in part.headings)
        code = array.code_in(document) or ""
        if re.match(r'\s*(\[\s*\[\s*\[|\{\s*")', code) or (code and document.file.lower().endswith(".json")):
            value = array.value_of(document, code)
            return self._array(array.only_list(value)[1] if isinstance(value, dict) else value)
        self._check_is_a_run(len(parts) and len(parts) + is_numbered)
        places = (Place(document.file, part.rows[0].number) for part in parts)
        boards = map(self._board, (part.document(document) for part in parts), places)
        return _tape_of(boards, printed_runs.generations_of(parts))

    def _check_is_a_run(self, boards: int) -> None:
        """One board is mostly a `pattern` under the wrong key; but under a colour map, it is a picture."""
        if boards < 2 - self._has_colormap:
            message = "this is not several boards, with blank lines or headings between them"
            raise InputError(message, _FOR_ONE_BOARD)

    def _board_in(self, path: Path) -> tuple[Pattern, Place]:
        data, place = self._sources.read_bytes(path), Place(name := shown(path))
        if not detect.is_binary(data):
            return self._board(detect.document_of(text_of(data, name), name), place)
        with located(place):
            return self._settled(detect.read_bytes(data, name, self._hints), name), place

    def _board(self, board: Document, place: Place) -> tuple[Pattern, Place]:
        with located(place):
            hints = self._hints._replace(key=printed_runs.key_for(board, self._hints.key))
            return self._settled(detect.read_document(board, hints), place.file), place

    def _settled(self, board: Pattern, name: str = "") -> Pattern:
        """Without a colour map, it is read as states if it can be. A note that fits many is given once."""
        self._hints = self._hints._replace(is_settled=True)
        with muted() as notes:
            try:
                pattern = board.under(None if self._has_colormap else 256)
            except InputError:
                pattern = board.under(None)  # The error comes later, with the generation.
        for text in notes:
            if (kind := re.sub(r"\d", "", text.removeprefix(name))) not in self._said:
                self._said.add(kind)
                note(text)
        return pattern

    def _array(self, boards: Any, known: Tape | None = None) -> Tape:
        """`known` is the tape of the array as it lies."""
        self.has_axes = True
        detect.check_is_unscaled(self._hints)
        with suppress(ValueError):  # Boards of several sizes are refused one by one.
            boards = np.asarray(boards)
            boards = boards.astype(float) if boards.dtype.kind == "U" and not self._hints.key else boards
        boards = _in_order(boards, self._axes) if isinstance(boards, np.ndarray) else boards
        return _whole(
            known if known is not None and not (self._axes or self._hints.key) else self._keyed(boards)
        )

    def _keyed(self, boards: Iterable[Any]) -> Tape:
        key = self._hints.key
        return SuppliedBoards((array.keyed(board, key) for board in boards) if key else boards).tape


def _in_order(boards: Array, axes: str) -> Array:
    """With the generation first."""
    shape, order = boards.shape, "tyx" if boards.ndim == 3 else "tx"
    if boards.ndim not in (2, 3) or len(axes or order) != len(order):
        named = ", ".join(axes) or "generation, y and x"
        raise InputError(f"a recording's axes are {named}, but this has the shape {shape}")
    if not axes and boards.ndim == 3 and 1 < shape[0] == shape[1] != shape[2]:
        side, _, last = shape
        raise InputError(
            f"an array of the shape {shape} could be {side} boards of {last} x {side} cells, "
            f"or as R and MATLAB store them, {last} of {side} x {side}",
            "Say which with `axes`: {use: ..., axes: tyx} for the first, and `axes: yxt` for the second.",
        )
    return boards.transpose([(axes or order).index(axis) for axis in order])


def _note_numbers(paths: list[Path]) -> None:
    """If the names differ only in one whole number, and that does not just count the files."""
    names = [re.split(r"([0-9]+)", shown(path)) for path in paths]
    changing = [index for index, parts in enumerate(zip(*names, strict=False)) if len(set(parts)) > 1]
    if len(changing) == 1 and changing[0] % 2 and len(set(map(len, names))) == 1:
        at, first = changing[0], names[0]
        numbers = [int(name[at]) for name in names]
        if (numbers[0] > 1 or numbers[-1] - numbers[0] != len(numbers) - 1) and first[at - 1] != ".":
            spelled = "".join([*first[:at], "{generation}", *first[at + 1 :]])
            note(
                f'these files are generations 0, 1, 2 and so on; to use their own numbers, write "{spelled}"'
            )


def _arrays_on(tape: Tape) -> Iterator[Array]:
    for index in count():
        tape.fill_to(index)
        if index >= len(tape):
            return
        yield tape[index].states


def _tape_of(
    boards: Iterator[tuple[Pattern, Place | None]], generations: Sequence[int] | None = None
) -> Tape:
    is_plain = generations is None or generations[-1] == len(generations) - 1
    tape = Tape(generations=None if is_plain else generations)
    for pattern, place in boards:
        with located(place):
            tape.append(_snapshot(pattern))
    return _whole(tape)


def _whole(tape: Tape) -> Tape:
    tape.fill_to(LONGEST + 1)
    return tape


def _snapshot(pattern: Pattern) -> Snapshot:
    if pattern.is_positioned or not (pattern.extent or pattern.header_size):
        return placed_snapshot(pattern.cells.cells())
    rect = enclosing([pattern.extent, Rect(0, 0, *pattern.header_size or (1, 1))])
    assert rect
    limits.check_board(rect.width * rect.height)
    return Snapshot(pattern.cells.cells().numbers(rect))
