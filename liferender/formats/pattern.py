"""What every pattern format is read into, and the text that it is read from."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice, takewhile
from typing import TYPE_CHECKING, NamedTuple

from liferender.errors import InputError, Place
from liferender.feedback import note
from liferender.geometry import Point, Rect
from liferender.life.cells import Cells

if TYPE_CHECKING:
    from liferender.life.quadtree import Tree

# A placement's `key`: the state that a character, a field or a colour stands for.
StateKey = Mapping[str, int]
USE_A_KEY = "say what stands for which state, as in {use: ..., key: {H: 1, t: 2}}"


class Hints(NamedTuple):
    """What a scene says about how to read a board."""

    key: StateKey | None = None
    size: Rect | None = None  # the cells that a bitmap is reduced to; a height of 0 keeps its shape
    dither: bool = False
    is_settled: bool = False  # an earlier board of its run has shown what a bitmap's pixels mean


NO_HINTS = Hints()


class Pattern(NamedTuple):
    cells: "Cells | Tree"
    extent: Rect | None = None  # the rectangle as written, blank rows and columns included
    is_positioned: bool = False  # its file says where it lies
    position_hint: Point | None = None  # that position, if it is written where Golly ignores it
    header_size: tuple[int, int] | None = None  # what Golly centres it by, if not the extent
    is_board: bool = False  # the extent is meant to be seen, as in a CSV file
    name: str = ""
    credit: str = ""
    comments: tuple[str, ...] = ()
    rule: str = ""
    rule_place: Place | None = None
    rule_files: tuple["Document", ...] = ()  # those that came with it, after its cells or in its zip file
    saved_generation: int = 0  # tells which phase of a B0 rule the cells are in
    read_under: Callable[[int | None], "Pattern"] | None = None  # where the reading depends on the rule

    def fits(self, states: int | None) -> bool:
        """Whether a rule with that many states can hold it. None stands for any numbers."""
        has_floats = isinstance(self.cells, Cells) and self.cells.states.dtype.kind == "f"
        return not states or (not has_floats and self.cells.top_state < states)

    def under(self, states: int | None) -> "Pattern":
        """As it is read for a rule with that many states: numbers past those may be coordinates."""
        pattern = self.read_under(states) if self.read_under else self
        pattern = pattern._replace(name=self.name, rule=self.rule, rule_files=self.rule_files)
        cells = pattern.cells
        is_grey = (
            pattern.is_board and isinstance(cells, Cells) and cells.population and cells.states.min() == 255
        )
        if states == 2 and is_grey:
            note(f"{self.name or 'the board'} has only 0 and 255, so 255 is taken as alive")
            return pattern._replace(cells=Cells(cells.cells().xs, cells.cells().ys))
        return pattern

    def moved(self, dx: int, dy: int) -> "Pattern":
        return self._replace(cells=self.cells.moved(dx, dy), extent=self.extent and self.extent.moved(dx, dy))


class Document:
    """The lines of a file, able to point at one. With no file name, errors leave the place to the caller."""

    def __init__(self, text: str, file: str = "", first_line: int = 1) -> None:
        # Word turns three dots into an ellipsis, whose byte is also Latin-1's unused line break.
        self.lines = text.replace("\xa0", " ").replace("\u200b", "").replace("\x85", "…").split("\n")
        self.file, self._first_line = file, first_line
        self.name = file or "pattern"  # for notes

    @cached_property
    def opening(self) -> str:
        return next(self.numbered(), (0, ""))[1]

    @cached_property
    def body(self) -> list[str]:
        """Its first lines that are neither blank nor comments, which are enough to tell its format."""
        lines = takewhile(lambda line: not line.startswith("@RULE"), (line for _, line in self.numbered()))
        return list(islice((line for line in lines if line[0] not in "#!"), 200))

    def head(self, count: int) -> list[str]:
        return [line for _, line in islice(self.numbered(), count)]

    def numbered(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, stripped, with their numbers."""
        return ((number, text) for number, line in enumerate(self.lines, 1) if (text := line.strip()))

    def place(self, number: int, column: int | str = 0) -> Place | None:
        """A line, and in it a column or the first occurrence of some text."""
        line = self.lines[number - 1]
        column = line.find(column) + 1 if isinstance(column, str) else column
        return Place(self.file, number + self._first_line - 1, column, line) if self.file else None

    def error(self, number: int, message: str, fix: str = "", column: int | str = 0) -> InputError:
        return InputError(message, fix, self.place(number, column))
