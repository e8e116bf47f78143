"""The ways in which a scene can say which cells it means. `record/picking.py` works them out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal, NamedTuple

from liferender import library
from liferender.errors import InputError, Place, Problems, located, quoted
from liferender.geometry import Point, Rect
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.matching import Matcher
from liferender.life.analysis.phases import phases_of
from liferender.life.cells import Cells
from liferender.life.rules import Ability, Rule
from liferender.scene.keys import POINT, POINTS, RECTANGLE, SPOT, with_height
from liferender.scene.keys.patterns import PATTERN, PLACEMENT
from liferender.scene.syntax.forms import Either, Form, Key, ListOf, Named, Record, Scalar, Schema
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import SIZE, TEXT
from liferender.scene.timing import Generation, When
from liferender.scene.worlds.patterns import PatternReader, suited_to
from liferender.scene.worlds.world import World, restarted


class Selector:
    pass


class FixedCells(Selector):
    """Cells that are known without a run. Picking turns every other selector into one."""


@dataclass(frozen=True, eq=False)
class Listed(FixedCells):
    cells: Cells

    @cached_property
    def index(self) -> CellIndex:
        return CellIndex(self.cells)

    @property
    def bounds(self) -> Rect | None:
        return self.cells.bounds


class Drawn(Listed):
    """A placement, whose cells are shown as if alive."""


@dataclass(frozen=True)
class Inside(FixedCells):
    bounds: Rect


@dataclass(frozen=True)
class Outside(FixedCells):
    region: FixedCells | None  # with None, every cell


@dataclass(frozen=True)
class Overlap(FixedCells):
    first: FixedCells
    second: FixedCells


@dataclass(frozen=True)
class Joined(FixedCells):
    regions: tuple[FixedCells, ...]


@dataclass(frozen=True)
class Live(Selector):
    pass


@dataclass(frozen=True)
class InState(Selector):
    state: int


@dataclass(frozen=True)
class Differing(Selector):
    """The cells that are in another state in that world."""

    world: World


@dataclass(frozen=True)
class Sparks(Selector):
    pass


@dataclass(frozen=True)
class Inputs(Selector):
    start: int


@dataclass(frozen=True)
class Outputs(Selector):
    pass


@dataclass(frozen=True)
class FreeShips(Selector):
    pass


@dataclass(frozen=True, eq=False)
class CopiesOf(Selector):
    matcher: Matcher


class ObjectKind(Selector, StrEnum):
    STILL_LIFES = "still-lifes"
    OSCILLATORS = "oscillators"
    SPACESHIPS = "spaceships"


class Role(Selector, StrEnum):
    ROTOR = "rotor"
    STATOR = "stator"


@dataclass(frozen=True)
class ObjectAt(Selector):
    cell: Point


@dataclass(frozen=True, eq=False)
class Followed(Selector):
    """An owner. At each generation it takes the live cells that a selector picks, and their descendants."""

    takes: tuple[tuple[int, Selector], ...]


@dataclass(frozen=True, eq=False)
class AnyOf(Selector):
    choices: tuple[Selector, ...]


@dataclass(frozen=True, eq=False)
class Derived(Selector):
    source: Selector


class AllBut(Derived):
    pass


@dataclass(frozen=True, eq=False)
class Within(Derived):
    """What both pick."""

    region: Selector


class Part(NamedTuple):
    name: str
    cells: Selector  # constant
    place: Place | None


@dataclass(frozen=True, eq=False)
class Share(Derived):
    """The cells that are nearer to the part of that number than to any other."""

    parts: tuple[Part, ...]
    number: int


@dataclass(frozen=True, eq=False)
class Lasting(Derived):
    """It is worked out once, from what its source picks in generation `first` or from then on."""

    first: int


@dataclass(frozen=True, eq=False)
class Swept(Lasting):
    """All that is picked, for `length` more generations."""

    length: int | Literal["period", "stable"]


class Hull(Lasting):
    """The convex hull of each copy or object, and one cell around it."""


@dataclass(frozen=True, eq=False)
class Ghost(Lasting):
    """The live cells that are picked at another time."""

    when: int | Literal["first"]


def unfiltered(selector: Selector) -> Selector:
    return unfiltered(selector.source) if isinstance(selector, Within | Share) else selector


def parts_of(selector: Selector) -> Iterator[Selector]:
    """Itself, and all that it takes its cells from."""
    yield selector
    if isinstance(selector, Derived):
        yield from parts_of(selector.source)
    for choice in selector.choices if isinstance(selector, AnyOf) else ():
        yield from parts_of(choice)


def is_constant(selector: Selector) -> bool:
    """Whether it is the same in every generation."""
    match selector:
        case Within(source, region):
            return is_constant(source) and is_constant(region)
        case AllBut(source) | Share(source):
            return is_constant(source)
        case AnyOf(choices):
            return all(map(is_constant, choices))
    return isinstance(selector, FixedCells | Lasting)


def is_area(selector: Selector) -> bool:
    """Whether it picks places, whatever lives there, rather than live cells."""
    source = unfiltered(selector)
    if isinstance(source, AnyOf):
        return any(map(is_area, source.choices))
    return isinstance(source, FixedCells | Role | Hull | Differing | InState)


class _PairOr(Form):
    """A list that starts with a number is a pair of coordinates, which it gives as a tuple."""

    def __init__(self, pair: Form, other: Form) -> None:
        self.expected, self._pair, self._other = pair.expected, pair.then(tuple), other

    def convert(self, node: Node, problems: Problems) -> Any:
        first = node.items[0] if node.items else node
        has_words = re.search(r"[^\W\d_e]|×", first.text)
        return (self._other if has_words or not first.is_scalar else self._pair).read(node, problems)

    def schema(self) -> Schema:
        return {"anyOf": [self._pair.schema(), self._other.schema()]}


def _size(node: Node) -> Any:
    if (size := SIZE.parse(node)) is None and library.find("patterns", node.text):
        fix = f"For its copies, write {{find: {node.text}}}."
        raise InputError(f"{quoted(node.text)} is a pattern, but cells are needed here", fix)
    return size


_SIZE = Scalar(SIZE.expected, _size, SIZE.schema())
_WORDS = "live", *map(str, ObjectKind), *map(str, Role), "sparks", "inputs", "outputs"
AREA = Either("a rectangle", SIZE, None, RECTANGLE)
CELLS = Named(
    "cells", "a cell or a list of them, a rectangle, a placement, {find: PATTERN} or a word such as live"
)
SELECTOR_KEYS = {
    "find": Key(
        PATTERN,
        "Each copy of this pattern that no other live cell touches: turned, mirrored and in any phase.",
        is_required=True,
    ),
    "object_at": Key(
        POINT, "The object that has this cell, or else the live cells joined to it.", is_required=True
    ),
    "outside": Key(AREA, "Everything in view outside this rectangle.", is_required=True),
    "hull": Key(
        CELLS,
        "The convex hull of each copy or object among these cells, or of a whole list, rectangle or "
        "placement, and one cell around it. It is worked out once, at the mark's first generation.",
        is_required=True,
    ),
    "state": Key(TEXT, "The cells in this state, by number or name.", is_required=True),
    "differs_from": Key(
        PATTERN,
        "The cells that would be in another state now, had the run started from this pattern.",
        is_required=True,
    ),
}
_MAPPINGS = RECTANGLE, PLACEMENT, *(Record(f"{{{n}: ...}}", {n: key}) for n, key in SELECTOR_KEYS.items())
_LIST = ListOf(POINTS.expected, _PairOr(POINT, CELLS))
CELLS.form = Either(
    CELLS.expected, _SIZE.or_words(CELLS.expected, *_WORDS), _PairOr(POINT, _LIST), *_MAPPINGS
)


def spot_or_cells(expected: str, *more: str) -> Form:
    return Either(expected, _SIZE.or_words(expected, *more, *_WORDS), _PairOr(SPOT, _LIST), *_MAPPINGS)


TARGET = Named("target", "a position such as [3, 1.5], or cells such as {find: glider}")
TARGET.form = spot_or_cells(TARGET.expected)


class SelectorReader(NamedTuple):
    world: World
    patterns: PatternReader
    start: int  # of the panel
    first: int  # of the mark's `generations`, or else the same

    def read(self, value: Any) -> Selector:
        """From a value of the form `CELLS`."""
        world, rule = self.world, self.world.rule
        match value:
            case Selector():
                return value
            case (x, y) if type(value) is tuple:
                return Listed(Cells.at([(x, y)]))
            case list():
                points = [each for each in value if type(each) is tuple]  # A `Rect` is a tuple too.
                choices = [self.read(each) for each in value if type(each) is not tuple]
                choices += [Listed(Cells.at(points))] if points or not choices else []
                return AnyOf(tuple(choices)) if len(choices) > 1 else choices[0]
            case str():
                return self._named(value)
            case {"use": _}:
                return Drawn(self.patterns.compose(value, rule).cells.cells())
            case {"find": wanted}:
                rule.require(Ability.STEPS, "`find`")
                check_cells_are_finite(world, "`find`")
                pattern = suited_to(rule, self.patterns.compose(wanted, rule))
                return CopiesOf(matcher_for(pattern.cells.cells(), rule))
            case {"object_at": [x, y]}:
                check_cells_are_finite(world, "`object_at`")
                return ObjectAt((x, y))
            case {"hull": cells}:
                if isinstance(source := self.read(cells), Outside):
                    raise InputError("`outside` has no end, and so no hull", "Leave `hull` out.")
                return Hull(source, self.first)
            case {"outside": rect}:
                return Outside(Inside(with_height(rect, rule)))
            case {"state": state}:
                check_cells_are_finite(world, "`state`")
                return InState(rule.state_number(state))
            case {"differs_from": other}:
                rule.require(Ability.STEPS, "`differs_from`")
                check_cells_are_finite(world, "`differs_from`")
                return Differing(restarted(world, *self.patterns.arrange(other, rule)))
        return Inside(with_height(value, rule))

    def generation(self, value: Generation) -> Generation:
        """From a value of the form `GENERATION`."""
        if not isinstance(value, When):
            return value
        with located(value.place("when")):
            return value._replace(when=self.read(value.when))

    def _named(self, word: str) -> Selector:
        check_cells_are_finite(self.world, f"`{word}`")
        if word == "live":
            return Live()
        if word in tuple(Role):
            self.world.rule.require(Ability.PERIOD, f"`{word}`")
            return Role(word)
        self.world.rule.require(Ability.OBJECTS, f"`{word}`")
        others = {"sparks": Sparks(), "inputs": Inputs(self.start), "outputs": Outputs()}
        return others.get(word) or ObjectKind(word)


def matcher_for(cells: Cells, rule: Rule) -> Matcher:
    if not cells.population:
        raise InputError("the pattern to find has no live cells", "Give one that has.")
    return Matcher(phases_of(cells, rule), rule.neighborhood)


def check_cells_are_finite(world: World, subject: str) -> None:
    if world.rule.fills_empty_space and not (world.board and world.board.is_finite):
        raise InputError(
            f"{subject} needs finitely many live cells, but {world.rule.name} brings empty space to life",
            "Add a `board`, such as {size: 60, edges: wrap}.",
        )
