"""The ways in which a mark can say which cells it means. `record/picking.py` works them out."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal, NamedTuple

from liferender.errors import InputError
from liferender.geometry import Point, Rect
from liferender.life.analysis.index import CellIndex
from liferender.life.analysis.matching import Matcher
from liferender.life.analysis.phases import phases_of
from liferender.life.cells import Cells
from liferender.life.rules.base import Ability, Rule
from liferender.scene.keys.places import read_rect
from liferender.scene.worlds.patterns import PatternReader, as_row, check_states
from liferender.scene.worlds.world import World


@dataclass(frozen=True, eq=False)
class Listed:
    cells: Cells

    @cached_property
    def index(self) -> CellIndex:
        return CellIndex(self.cells)


class Drawn(Listed):
    """A placement, whose cells are shown as if alive."""


@dataclass(frozen=True)
class Inside:
    rect: Rect


@dataclass(frozen=True)
class Outside:
    rect: Rect | None  # with None, every cell


@dataclass(frozen=True)
class Overlap:
    """The cells that are in both."""

    first: "FixedCells"
    second: "FixedCells"


@dataclass(frozen=True)
class Live:
    pass


@dataclass(frozen=True)
class Sparks:
    pass


@dataclass(frozen=True)
class Inputs:
    start: int


@dataclass(frozen=True)
class Outputs:
    pass


@dataclass(frozen=True, eq=False)
class CopiesOf:
    matcher: Matcher


class ObjectKind(StrEnum):
    STILL_LIFES = "still-lifes"
    OSCILLATORS = "oscillators"
    SPACESHIPS = "spaceships"


class Role(StrEnum):
    ROTOR = "rotor"
    STATOR = "stator"


@dataclass(frozen=True)
class ObjectAt:
    cell: Point


@dataclass(frozen=True, eq=False)
class Followed:
    """An owner. At each generation it takes the live cells that a selector picks, and their descendants."""

    takes: tuple[tuple[int, "Selector"], ...]


@dataclass(frozen=True, eq=False)
class Within:
    """What another selector picks in a region that is constant."""

    source: "Selector"
    region: "Selector"


@dataclass(frozen=True, eq=False)
class Lasting:
    """It is worked out once, from what another selector picks in generation `first` or from then on."""

    source: "Selector"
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

    when: int | Literal["first", "stable"]


FixedCells = Listed | Inside | Outside | Overlap  # known without a run
Selector = (
    FixedCells
    | Live
    | Sparks
    | Inputs
    | Outputs
    | CopiesOf
    | ObjectKind
    | Role
    | ObjectAt
    | Followed
    | Within
    | Lasting
)


def unfiltered(selector: Selector) -> Selector:
    return selector.source if isinstance(selector, Within) else selector


def is_constant(selector: Selector) -> bool:
    """Whether it is the same in every generation."""
    return isinstance(unfiltered(selector), FixedCells | Lasting)


def is_area(selector: Selector) -> bool:
    """Whether it picks places, whatever lives there, rather than live cells."""
    return isinstance(unfiltered(selector), FixedCells | Role | Hull)


class Beginning(NamedTuple):
    start: int  # of the panel
    first: int  # of the mark's `generations`, or else the same


def read_selector(value: Any, world: World, patterns: PatternReader, when: Beginning) -> Selector:
    rule = world.rule
    match value:
        case list():
            return Listed(Cells.at(value))
        case str():
            return _named(value, world, when.start)
        case {"use": _}:
            return Drawn(patterns.compose(value, rule).cells.cells())
        case {"find": wanted}:
            rule.require(Ability.STEPS, "`find`")
            check_cells_are_finite(world, "`find`")
            pattern = patterns.compose(wanted, rule)
            check_states(pattern, rule)
            return CopiesOf(
                matcher_for((as_row(pattern) if rule.dimensions == 1 else pattern).cells.cells(), rule)
            )
        case {"object_at": [x, y]}:
            check_cells_are_finite(world, "`object_at`")
            return ObjectAt((x, y))
        case {"hull": cells}:
            if isinstance(source := read_selector(cells, world, patterns, when), Outside):
                raise InputError("`outside` has no end, and so no hull", "Leave `hull` out.")
            return Hull(source, when.first)
        case {"outside": rect}:
            return Outside(read_rect(rect, rule.dimensions == 2))
    return Inside(read_rect(value, rule.dimensions == 2))


def _named(word: str, world: World, start: int) -> Selector:
    check_cells_are_finite(world, f"`{word}`")
    if word == "live":
        return Live()
    if word in tuple(Role):
        world.rule.require(Ability.PERIOD, f"`{word}`")
        return Role(word)
    world.rule.require(Ability.OBJECTS, f"`{word}`")
    others: dict[str, Selector] = {"sparks": Sparks(), "inputs": Inputs(start), "outputs": Outputs()}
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
