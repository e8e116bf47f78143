"""Worlds whose generations are computed elsewhere: a `recording`, or a Python function as the rule."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from liferender import limits
from liferender.errors import InputError, Problems, located
from liferender.feedback import note
from liferender.formats.pattern import Pattern
from liferender.geometry import Array, Rect
from liferender.life.engines import Universe
from liferender.life.replay import LEVELS, Replay, UnknownRule, check_are_states
from liferender.life.tape import LONGEST, Tape
from liferender.life.topology import Topology
from liferender.scene.looks.style import Style
from liferender.scene.syntax.forms import Fields
from liferender.scene.timing import furthest
from liferender.scene.worlds.patterns import PatternReader
from liferender.scene.worlds.placements import Piece
from liferender.scene.worlds.supplied import RuleFunction
from liferender.scene.worlds.tapes import ANY_STATES, read_recording
from liferender.scene.worlds.world import World, check_board
from liferender.sources import Sources

_FAIR_STRETCH = 100  # generations of a function, whose story has no end that could be known


@dataclass(frozen=True, eq=False)
class Replayed(World):
    tape: Tape = field(kw_only=True)

    def reaches(self, generation: int) -> bool:
        self.tape.fill_to(generation)
        return generation <= self.tape.last_generation

    def create(self) -> Universe:
        assert isinstance(self.rule, UnknownRule)
        return Replay(self.rule, self.tape)


def read_replayed(
    fields: Fields, style: Style, patterns: PatternReader, sources: Sources, problems: Problems
) -> Replayed | None:
    """As `read_world`, for keys that are `is_replayed`."""
    function = _function(fields)
    if "recording" in fields:
        with problems.catching(fields.place_of("recording")):
            return _recorded(fields, style, patterns, sources)
    elif not (function or fields.is_invalid("recording")):
        with problems.catching(fields.place_of("pattern")):
            tape = read_recording(Fields().but(use=[fields["pattern"]]), True, patterns, sources)
            return _world(tape, "a table of numbers", fields, style)
    elif function and not fields.is_invalid("recording", "pattern", "board"):
        with problems.catching(fields.place_of("rule")):
            return _computed(fields, style, patterns, function)
    return None


def _recorded(fields: Fields, style: Style, patterns: PatternReader, sources: Sources) -> Replayed:
    for key in ("pattern", "rule", "board"):
        if key in fields:
            raise InputError(f"a `recording` takes the place of `{key}`", "Keep one.", fields.place_of(key))
    tape = read_recording(fields["recording"], bool(style.colormap), patterns, sources)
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
    last = furthest(fields, tape.generations[0] if tape.generations else 0)
    last += _FAIR_STRETCH * (style.colormap and _is_open_ended(fields))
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
    rule = UnknownRule(name, states, dimensions, top)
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


def _take_all(tape: Tape) -> None:
    tape.fill_to(limits.FRAMES + 1)
    if not tape.is_complete:
        raise InputError(
            f"the recording goes on past {limits.FRAMES:,} boards", "Say how many `generations` to show."
        )
