"""What lives: a pattern, its rule and its board, checked against each other."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from liferender import limits
from liferender.errors import InputError, Place, Problems, located
from liferender.feedback import muted, note
from liferender.formats.pattern import Pattern
from liferender.geometry import Rect
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Ability, Rule
from liferender.life.rules.notation import as_golly_reads
from liferender.life.topology import Topology, centred
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.scene.worlds.patterns import PatternReader, as_row, check_states, suited_to
from liferender.scene.worlds.rules import Origin, RuleFinder, on_the_plane
from liferender.sources import Sources

if TYPE_CHECKING:
    from liferender.scene.worlds.placements import Piece


@dataclass(frozen=True, eq=False)
class World:
    pattern: Pattern
    rule: Rule
    board: Topology | None
    pieces: tuple[Piece, ...] = ()  # the placements, if any of them is late or has a colour
    seed: int | None = None  # the first soup's, or else the rule's
    length: int | str | None = None  # the `generations` that come with a model's own pattern
    variant: str = ""
    left_out: int = 0  # cells of its file that lie off the file's own board

    @property
    def labels(self) -> dict[str, str]:
        """What {rule}, {seed} and {variant} stand for, where it has them."""
        labels = {"rule": self.rule.name} if self.rule.can(Ability.STEPS) else {}
        labels |= {"variant": self.variant} if self.variant else {}
        return labels if self.seed is None else labels | {"seed": str(self.seed)}

    @cached_property
    def arrivals(self) -> Mapping[int, Cells]:
        """The cells that are added after generation 0."""
        late = sorted({piece.generation for piece in self.pieces} - {0})
        return {
            now: Cells.union(each.cells for each in self.pieces if each.generation == now) for now in late
        }

    @property
    def typed_row(self) -> Rect | None:
        """A 1-D pattern as it was written, if that has dead cells at an end. They are meant to be seen."""
        extent = self.pattern.extent
        return extent if self.rule.dimensions == 1 and extent != self.pattern.cells.bounds else None

    def reaches(self, generation: int) -> bool:
        """Only a recording ends."""
        return True

    def create(self) -> Universe:
        first = create_universe(self.rule, self.pattern.cells, self.board)
        if not (arrivals := self.arrivals):
            return first
        from liferender.life.arrivals import WithArrivals

        return WithArrivals(first, arrivals, self.board)


def is_replayed(fields: Fields, has_colormap: bool, patterns: PatternReader) -> bool:
    """Whether no rule of ours makes its boards, as for a table of numbers that is only to be coloured."""
    if fields.mentions("recording"):
        return True
    if "rule" in fields:
        return fields["rule"].array is not None
    if not has_colormap or "board" in fields or not isinstance(node := fields.get("pattern"), Node):
        return False
    with muted(), suppress(InputError):  # Errors come again when it is read.
        pattern = patterns.files(node)[0][1]
        with suppress(InputError):
            if pattern.rule or pattern.under(2).fits(2):
                return False
        return pattern.is_board
    return False


def read_world(fields: Fields, patterns: PatternReader, sources: Sources, problems: Problems) -> World | None:
    """None if it has errors, which go to `problems`."""
    dimensions, files, resolved = fields.get("dimensions"), None, None
    with problems.catching():
        files = patterns.files(fields.get("pattern"))
    if fields.is_invalid("rule", "dimensions"):
        return None
    setting: Mapping[str, Node] = {}
    with problems.catching(fields.place_of("rule" if "rule" in fields else "pattern")):
        if node := fields.get("rule"):
            origins = [Origin(node.folder), *(Origin(at, each.rule_files) for _, each, at in files or [])]
            finder = RuleFinder(sources, dimensions, last=list(dict.fromkeys(origins)))
            resolved, setting = finder.of_scene(node), finder.setting
        elif files is not None:
            resolved = _rule_of_files(files, dimensions, sources, fields.place_of("dimensions"))
    if files is None or resolved is None or fields.is_invalid("pattern", "board"):
        return None
    with problems.catching(fields.place_of("pattern")):
        (rule, suffix_board), length = resolved, None
        if rule.wraps:
            from liferender.scene.worlds.models import set_going

            fields, rule, length = set_going(fields, rule, setting, patterns, bool(suffix_board))
        elif fields.get("board", suffix_board or "infinite") == "infinite":
            rule = on_the_plane(rule)
        pattern, pieces = patterns.arrange(fields.get("pattern", []), rule)
        world = _with_pieces(_assembled(fields, pattern, rule, suffix_board), pieces)
        seed = patterns.first_seed(fields.get("pattern"))
        seed = rule.seed if seed is None else seed
        return replace(world, seed=seed, length=length, variant=patterns.variant)
    return None


def _rule_of_files(
    files: list[tuple[Node, Pattern, Path]], dimensions: int | None, sources: Sources, place: Place | None
) -> tuple[Rule, Topology | None]:
    rules = {}
    named = {(entry[1].rule, entry[1].rule_files): entry for entry in files if entry[1].rule}
    for node, pattern, folder in named.values():
        finder = RuleFinder(sources, dimensions, first=[Origin(folder, pattern.rule_files)])
        with located(pattern.rule_place or node.place):
            rule, board = finder.resolve(as_golly_reads(pattern.rule), folder)
        rules[rule.name, rule.definition] = rule, board
    if len(rules) > 1:
        names = ", ".join(name + (" as one file defines it" if text else "") for name, text in rules)
        raise InputError(f"these patterns have different rules: {names}", "Choose one with `rule`.")
    if not rules and dimensions == 1:
        raise InputError(
            "a 1-D scene needs a `rule`", "Try `rule: 1/2` (survival/birth) or `rule: W30`.", place
        )
    origins = [Origin(folder, pattern.rule_files) for _, pattern, folder in files[:1]]
    return next(iter(rules.values()), None) or RuleFinder(sources, None, origins).resolve("B3/S23", Path())


def _assembled(fields: Fields, pattern: Pattern, rule: Rule, suffix_board: Topology | None) -> World:
    check_states(pattern, rule)
    if "rule" not in fields:
        rule = rule.resumed_at(pattern.saved_generation)
    if rule.caveat:
        note(rule.caveat)
    population = pattern.cells.population
    if suffix_board and "board" not in fields:
        is_files_own = bool(pattern.rule) and "rule" not in fields
        pattern = (_fitted_to if is_files_own else _centred_on)(suffix_board, pattern)
    if rule.dimensions == 1:
        pattern = as_row(pattern)
    with located(
        fields.place_of("board" if "board" in fields else "rule" if "rule" in fields else "pattern")
    ):
        board = _board(fields, pattern, rule, suffix_board)
        check_board(pattern.cells.bounds, rule, board)
    return World(pattern, rule, board, left_out=population - pattern.cells.population)


def restarted(world: World, pattern: Pattern, pieces: list[Piece]) -> World:
    """The same rule and board, with another pattern. Only a rule's suffix gives a board that is centred."""
    if world.board and any(world.board.rect.corner) and world.board.rect == centred(*world.board.rect.size):
        pattern = _centred_on(world.board, pattern)
    pattern = suited_to(world.rule, pattern)
    check_board(pattern.cells.bounds, world.rule, world.board)
    return _with_pieces(replace(world, pattern=pattern), pieces)


def _with_pieces(world: World, pieces: list[Piece]) -> World:
    if world.rule.dimensions == 1:
        pieces = [piece._replace(cells=as_row(Pattern(piece.cells)).cells.cells()) for piece in pieces]
    for piece in pieces:
        check_board(piece.cells.bounds, world.rule, world.board)
    return replace(world, pieces=tuple(pieces))


def check_board(box: Rect | None, rule: Rule, board: Topology | None) -> None:
    if board and box and not board.span(box).contains(box):
        raise InputError(
            f"the pattern covers {box}, which is not all on the board, {board.span(box)}",
            "Make the board larger, or move the pattern with {use: ..., at: [x, y]}.",
        )
    rule.check_board(board)


def _board(fields: Fields, pattern: Pattern, rule: Rule, suffix_board: Topology | None) -> Topology | None:
    asked = fields.get("board")
    if asked is not None and suffix_board and "rule" in fields:
        raise InputError("both `board` and the rule's suffix give a board", "Keep one of them.")
    if asked == "infinite" or (asked is None and not suffix_board and not rule.needs_edges):
        return None
    board = suffix_board if asked is None and suffix_board else _board_of_scene(fields, pattern, rule)
    return board.as_row() if board and rule.dimensions == 1 else board


def _board_of_scene(fields: Fields, pattern: Pattern, rule: Rule) -> Topology | None:
    """With no size given, it is the pattern's rectangle."""
    asked = fields.get("board")
    settings = {"size": asked} if isinstance(asked, Rect) else asked or {}
    if isinstance(asked, Fields) and asked.is_invalid("size"):
        return None
    size = asked.nodes.get("size") if isinstance(asked, Fields) else fields.nodes.get("board")
    if size and size.text.isdecimal() and rule.dimensions == 2:
        raise InputError("a size needs a width and a height", f"Write {size.text}x{size.text}.", size.place)
    rect = settings.get("size") or pattern.extent
    if not rect:
        raise InputError("an empty pattern gives the board no size", "Add one, as in `board: {size: 60x40}`.")
    limits.check_board(rect.width * rect.height)
    return Topology(rect, "T" if settings.get("edges") == "wrap" else "P")


def _centred_on(board: Topology, pattern: Pattern) -> Pattern:
    """Where Golly puts a pattern on the board that a rule's suffix gives, as in B3/S23:T60,40."""
    if pattern.is_positioned or not pattern.extent:
        return pattern
    written = _as_written(pattern, pattern.extent)
    corner = centred(written.width, written.height) if written.width and written.height else board.rect
    return pattern.moved(corner.x - written.x, corner.y - written.y)


def _fitted_to(board: Topology, pattern: Pattern) -> Pattern:
    """The same for a board that the pattern's own file names. Cells off the board are left out."""
    if pattern.position_hint and not _fits(board, pattern.cells.bounds):
        x, y = pattern.position_hint
        pattern = pattern.moved(-x, -y)._replace(is_positioned=False)
    written = pattern.extent and _as_written(pattern, pattern.extent)
    if written and not pattern.is_positioned and not _fits(board, centred(written.width, written.height)):
        pattern = pattern.moved(board.rect.x - written.x, board.rect.y - written.y)
    else:
        pattern = _centred_on(board, pattern)
    box = pattern.cells.bounds
    if not box or _fits(board, box):
        return pattern
    cells, room = pattern.cells.cells(), board.span(box)
    kept = cells.select(cells.inside(room))
    note(
        f"{cells.population - kept.population:,} of the {cells.population:,} cells of "
        f"{pattern.name or 'the pattern'} lie off its board, {board.suffix()}, and are left out"
    )
    return pattern._replace(cells=kept, extent=pattern.extent and pattern.extent.overlap(room))


def _as_written(pattern: Pattern, extent: Rect) -> Rect:
    return Rect(0, 0, *pattern.header_size) if pattern.header_size else extent


def _fits(board: Topology, box: Rect | None) -> bool:
    return not (box and box.width and box.height) or board.span(box).contains(box)
