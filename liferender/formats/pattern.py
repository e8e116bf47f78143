"""What every pattern format is read into, and the text that it is read from."""

import re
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
Line = tuple[int, str]  # with its number
_SIZE = re.compile(r'"?([1-9]\d{0,8})"?(?:(?:\s*[,;|x×]\s*|\s+)"?([1-9]\d{0,8})"?)?[\s,;|]*')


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
    read_under: Callable[[int], "Pattern"] | None = None  # for text whose reading depends on the rule

    def under(self, states: int) -> "Pattern":
        """As it is read for a rule with that many states: numbers past those may be coordinates."""
        pattern = self
        if self.read_under:
            pattern = self.read_under(states)._replace(name=self.name, rule_files=self.rule_files)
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
        self.lines = text.replace("\xa0", " ").replace("\u200b", "").split("\n")
        self.file, self._first_line = file, first_line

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

    def numbered(self) -> Iterator[Line]:
        """The lines that are not blank, stripped, with their numbers."""
        return ((number, text) for number, line in enumerate(self.lines, 1) if (text := line.strip()))

    def place(self, number: int, column: int | str = 0) -> Place | None:
        """A line, and in it a column or the first occurrence of some text."""
        line = self.lines[number - 1]
        column = line.find(column) + 1 if isinstance(column, str) else column
        return Place(self.file, number + self._first_line - 1, column, line) if self.file else None

    def error(self, number: int, message: str, fix: str = "", column: int | str = 0) -> InputError:
        return InputError(message, fix, self.place(number, column))


def sizes_in(lines: list[str]) -> list[tuple[int, tuple[int, int]]]:
    """Each way to read a size above a board, such as `3 4`, `3x4` or `3`: the lines taken, and the sides."""
    texts = (" ".join(line.strip() for line in lines[:count]) for count in range(1, min(len(lines), 3)))
    matches = enumerate(map(_SIZE.fullmatch, texts), 1)
    return [(count, (int(match[1]), int(match[2] or match[1]))) for count, match in matches if match]
