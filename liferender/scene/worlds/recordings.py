"""Worlds whose generations are computed elsewhere: a `recording`, or a Python function as the rule."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from liferender import library, limits
from liferender.color import WHITE, parse_color, ramp
from liferender.errors import InputError, Place, Problems, located, quoted
from liferender.feedback import muted, note
from liferender.formats import array, detect, printed_runs
from liferender.formats.pattern import Document, Pattern, StateKey
from liferender.formats.spreadsheet import Table
from liferender.geometry import Array, Rect, enclosing
from liferender.life.engines.base import Universe
from liferender.life.replay import LEVELS, Replay, UnknownRule, check_are_states
from liferender.life.tape import LONGEST, Snapshot, Tape
from liferender.life.topology import Topology
from liferender.scene.looks.style import Style
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.scene.worlds.patterns import PatternReader
from liferender.scene.worlds.placements import Piece
from liferender.scene.worlds.supplied import RuleFunction, SuppliedBoards, placed_snapshot, snapshot_of
from liferender.scene.worlds.wildcards import has_wildcard, matching_files, numbered_files
from liferender.scene.worlds.world import World, check_board
from liferender.sources import STANDARD_INPUT, Sources, shown, text_of

ANY_STATES = UnknownRule("a recording or a rule function", 256, 2, {})
_FOR_ONE_BOARD = "For a file a generation, write `boards/*.csv`. To simulate a pattern, use `pattern`."
_FAIR_STRETCH = 100  # generations of a function, whose story has no end that could be known
_MOST_DISTINCT = 13  # live states that the usual colours tell apart
# Ever darker, so that their order can be read; and neither end is lost on a white or a dark ground.
_SCALE = [parse_color(code) for code in ("f9de4a", "f79a3a", "e25a47", "b5347c", "6f33a8")]


@dataclass(frozen=True, eq=False)
class Replayed(World):
    tape: Tape = field(kw_only=True)

    def create(self) -> Universe:
        assert isinstance(self.rule, UnknownRule)
        return Replay(self.rule, self.tape)


def read_replayed(
    fields: Fields, style: Style, patterns: PatternReader, sources: Sources, problems: Problems
) -> Replayed | None:
    """As `read_world`, for keys that have a `recording` or a rule function."""
    function = _function(fields)
    if "recording" in fields:
        with problems.catching(fields.place_of("recording")):
            return _recorded(fields, style, patterns, sources)
    elif function and not fields.is_invalid("recording", "pattern", "board"):
        with problems.catching(fields.place_of("rule")):
            return _computed(fields, style, patterns, function)
    return None


def _recorded(fields: Fields, style: Style, patterns: PatternReader, sources: Sources) -> Replayed:
    for key in ("pattern", "rule", "board"):
        if key in fields:
            raise InputError(f"a `recording` takes the place of `{key}`", "Keep one.", fields.place_of(key))
    tape = _read_recording(fields["recording"], patterns, sources)
    tape.fill_to(0)
    if not len(tape):
        raise InputError("the recording has no boards", "If it is an iterator, it may have been used up.")
    if _is_open_ended(fields):
        _take_all(tape)
    if tape[0].states.ndim == 1 and "dimensions" not in fields:
        note("each generation of the recording is one flat row, so it is 1-D; `dimensions: 1` says so")
    return _world(tape, "the recording", fields, style)


def _computed(fields: Fields, style: Style, patterns: PatternReader, function: RuleFunction) -> Replayed:
    with located(fields.place_of("pattern")):
        pieces: list[Piece] = []
        if (first := _given_numbers(fields) if style.colormap else None) is not None:
            corner = 0, 0
        else:
            pattern, pieces = patterns.arrange(fields.get("pattern", []), ANY_STATES)
            corner, first = _first_board(pattern, fields)
        if any(piece.generation for piece in pieces):
            raise InputError(
                "a rule function's board takes no late placement", "Add those cells in the function."
            )
    tape = function.tape_from(first, corner, style.colormap)
    return replace(_world(tape, function.name, fields, style), pieces=tuple(pieces))


def _given_numbers(fields: Fields) -> Array | None:
    """The `pattern` as it is, if it is an array of numbers that is the whole board."""
    with suppress(ValueError):
        given = np.array(getattr(fields.get("pattern"), "array", None))
        if given.dtype.kind in "iuf" and given.ndim in (1, 2) and given.size and "board" not in fields:
            limits.check_board(given.size)
            return given
    return None


def _world(tape: Tape, name: str, fields: Fields, style: Style) -> Replayed:
    # Colours depend on the highest state, so what will be shown is taken now.
    last = _furthest(fields, tape) + _FAIR_STRETCH * (style.colormap and _is_open_ended(fields))
    tape.fill_to(last if last <= LONGEST else 0)
    first = tape[0]
    dimensions = fields.get("dimensions", first.states.ndim)
    extent = tape.extent or Rect(0, 0, 1, 1)
    if dimensions == 1 and (extent.y, extent.height) != (0, 1):
        raise InputError(f"a 1-D board is one row, at y = 0, but {name} covers {extent}")
    lowest, highest, with_floats, has_nan = tape.summary(
        last + 1 if style.colormap and not tape.is_complete else len(tape)
    )
    if with_floats is not None and not style.colormap:
        check_are_states(
            tape[with_floats].states, tape.generations[with_floats] if tape.generations else with_floats
        )
    top = max(1, int(highest)) if with_floats is None else LEVELS - 1
    states = top + 1 if tape.is_complete else 256
    colors = [WHITE, *ramp(_SCALE, top)] if top > _MOST_DISTINCT and not style.colormap else []
    rule = UnknownRule(
        name, states, dimensions, {n: colors[min(n, top)][:3] for n in range(states if colors else 0)}
    )
    rule.saved_generations, rule.span = tape.generations, style.colormap_range or (lowest, highest)
    rule.has_levels, rule.has_nan = with_floats is not None, has_nan
    frame = extent.grown(1, dimensions - 1) if first.is_on_plane else extent
    return Replayed(Pattern(Replay(rule, tape).cells(), frame, is_board=True), rule, None, tape=tape)


def _function(fields: Fields) -> RuleFunction | None:
    node = fields.get("rule")
    return node.array if node and isinstance(node.array, RuleFunction) else None


def _first_board(pattern: Pattern, fields: Fields) -> tuple[tuple[int, int], Array]:
    """Its top-left cell, and its states in the shape and kind that the function's writer gave."""
    board = fields.get("board")
    if isinstance(board, Fields):
        if "edges" in board:
            note("`edges` has no effect: a rule function decides what happens at the edges")
        board = board.get("size")
    rect = board if isinstance(board, Rect) else pattern.extent
    if board == "infinite" or not rect:
        raise InputError(
            "a rule function needs a board with a size", "Give an array as `pattern`, or add `board='60x40'`."
        )
    limits.check_board(rect.width * rect.height)
    check_board(pattern.cells.bounds, ANY_STATES, Topology(rect))
    states = pattern.cells.cells().window(rect)
    given = np.asarray(getattr(fields.get("pattern"), "array", None))
    is_flat = rect.height == 1 and (given.ndim == 1 or fields.get("dimensions") == 1)
    return (rect.x, rect.y), (states[0] if is_flat else states).astype(
        bool if given.dtype == bool else np.uint8
    )


def _is_open_ended(fields: Fields) -> bool:
    return fields.get("generations") in (None, "auto") and "keyframes" not in fields


def _furthest(fields: Fields, tape: Tape) -> int:
    """The last generation that the panel's keys name."""
    asked = fields.get("generations")
    if isinstance(asked, list):
        return max(asked)
    named = [each.generation for each in fields.get("keyframes", []) if isinstance(each.generation, int)]
    start = fields.get("start", tape.generations[0] if tape.generations else 0)
    return max(named, default=start + (asked if isinstance(asked, int) else 0))


def _take_all(tape: Tape) -> None:
    tape.fill_to(limits.FRAMES + 1)
    if not tape.is_complete:
        raise InputError(
            f"the recording goes on past {limits.FRAMES:,} boards", "Say how many `generations` to show."
        )


def _read_recording(value: Any, patterns: PatternReader, sources: Sources) -> Tape:
    """What is known to end is read now, so that every board is checked, and counts for the colours."""
    value, key = (value["use"], value.get("key")) if isinstance(value, Fields) else (value, None)
    if isinstance(value, list):
        return _tape_of((_listed(item, key, patterns), item.place) for item in value)
    if isinstance(value.array, SuppliedBoards):
        tape = SuppliedBoards(_keyed(_arrays_on(value.array.tape), key)).tape if key else value.array.tape
        return _whole(tape) if value.array.is_finite else tape
    if "\n" in value.text:
        return _tape_in(detect.document_of(value.text), key)
    if numbered := numbered_files(value.text, value.folder, sources):
        return _tape_of(_boards_in(list(numbered.values()), key, sources), list(numbered))
    if has_wildcard(value.text):
        paths = matching_files(value.text, value.folder, sources)
        _note_numbers(paths)
        return _tape_of(_boards_in(paths, key, sources))
    return _tape_in_file(value, key, sources)


def _listed(item: Any, key: StateKey | None, patterns: PatternReader) -> Pattern | Array:
    try:
        return patterns.compose(item, ANY_STATES, key)
    except InputError:
        with suppress(AttributeError, TypeError, ValueError):
            if (numbers := np.array(item.array, float)).ndim:
                return numbers
        raise


def _numbers_in(board: Document | bytes) -> Array | None:
    """A board that is not states, but other numbers; None if it is not those either."""
    with muted(), suppress(ValueError):
        if isinstance(board, bytes):
            return np.load(io.BytesIO(board)) if board.startswith(b"\x93") else None
        text = "\n".join(board.lines)
        return Table(Document(re.sub(r"[][]", "", re.sub(r"\],?[ \t]*", "\n", text))), None).as_numbers()
    return None


def _tape_in_file(node: Node, key: StateKey | None, sources: Sources) -> Tape:
    path = STANDARD_INPUT if node.text == "-" else library.resolve(node.text, node.folder)
    if not (node.text == "-" or library.looks_like_path(node.text) or path.exists()):
        raise InputError(f"there is no file {quoted(node.text)}", _FOR_ONE_BOARD)
    if read := {".npy": array.boards_in_npy, ".json": array.boards_in_json}.get(path.suffix.lower()):
        with located(Place(shown(path))):
            return _whole(SuppliedBoards(_keyed(read(path, sources), key)).tape)
    data = sources.read_bytes(path)
    with located(Place(shown(path))):
        text = "" if detect.is_binary(data) else text_of(data, shown(path))
        return _tape_in(detect.document_of(text, shown(path)), key)


def _tape_in(document: Document, key: StateKey | None) -> Tape:
    parts = printed_runs.boards_of(document, key)
    if not parts or (len(parts) == 1 and not any(re.search(r"\d", text) for text in parts[0].headings)):
        raise InputError(
            "this is not several boards, with blank lines or headings between them", _FOR_ONE_BOARD
        )
    boards = ((part.document(document), Place(document.file, part.line)) for part in parts)
    return _tape_of(_alike(boards, key), printed_runs.generations_of(parts))


def _boards_in(
    paths: list[Path], key: StateKey | None, sources: Sources
) -> Iterator[tuple[Pattern | Array, Place]]:
    def loaded(path: Path) -> Document | bytes:
        data = sources.read_bytes(path)
        return data if detect.is_binary(data) else detect.document_of(text_of(data, shown(path)), shown(path))

    return _alike(((loaded(path), Place(shown(path))) for path in paths), key)


def _alike(
    boards: Iterable[tuple[Document | bytes, Place]], key: StateKey | None
) -> Iterator[tuple[Pattern | Array, Place]]:
    """Any number can be a state here, so the first board decides for all whether it starts with a header.

    A note that fits many boards is given once.
    """
    has_header, said = None, set()
    for board, place in boards:
        pattern: Pattern | Array
        with located(place), muted() as notes:
            try:
                if isinstance(board, bytes):
                    read = detect.read_bytes(board, place.file, key)
                else:
                    read = detect.read_document(board, printed_runs.key_for(board, key))
                has_header = _has_header(read, place) if has_header is None else has_header
                pattern = read.under(256)
                with muted():
                    pattern = read.read_under(2) if has_header and read.read_under else pattern
            except InputError:
                if key or (numbers := _numbers_in(board)) is None:
                    raise
                pattern = numbers
        for text in notes:
            if (kind := re.sub(r"\d|, and most are dark", "", text.removeprefix(place.file))) not in said:
                said.add(kind)
                note(text)
        yield pattern, place


def _has_header(first: Pattern, place: Place) -> bool:
    as_states = other = first
    with muted(), suppress(InputError):
        as_states, other = first.under(256), first.under(2)
    if other.extent == as_states.extent and other.is_board == as_states.is_board:
        return False
    if other.is_board:
        note(f"{place.file} and the rest: the first line of numbers is taken as a header, not as cells")
    else:
        note(f"{place.file} and the rest: taken as states; if they are coordinates, add a line `x,y`")
    return other.is_board


def _note_numbers(paths: list[Path]) -> None:
    """If the names differ only in one number, and that does not just count the files."""
    names = [re.split(r"([0-9]+)", shown(path)) for path in paths]
    changing = [index for index, parts in enumerate(zip(*names, strict=False)) if len(set(parts)) > 1]
    if len(changing) == 1 and changing[0] % 2 and len(set(map(len, names))) == 1:
        at, first = changing[0], names[0]
        numbers = [int(name[at]) for name in names]
        if numbers[0] > 1 or numbers[-1] - numbers[0] != len(numbers) - 1:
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


def _keyed(boards: Iterable[Any], key: StateKey | None) -> Iterable[Any]:
    return (array.keyed(board, key) for board in boards) if key else boards


def _tape_of(
    boards: Iterator[tuple[Pattern | Array, Place | None]], generations: Sequence[int] | None = None
) -> Tape:
    latest: list[Snapshot] = []
    is_plain = generations is None or generations[-1] == len(generations) - 1
    tape = Tape(lambda index: latest.pop() if latest else None, None if is_plain else generations)
    for pattern, place in boards:
        with located(place):
            latest.append(
                _snapshot(pattern) if isinstance(pattern, Pattern) else snapshot_of(pattern, "this")
            )
            tape.fill_to(len(tape))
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
    return Snapshot(pattern.cells.cells().window(rect))
