"""What a figure is made of. A `Block` is asked for its `Arrangement`, whose `Part`s are then drawn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import repeat
from math import inf
from typing import Any, NamedTuple, Self, TypeVar, cast

from liferender.errors import InputError
from liferender.figure.medium import Medium, Scale
from liferender.geometry import Area, placed
from liferender.paint.picture import Box, Item, Path, Text, grayed
from liferender.plan.time.timeline import STILL, Cue, Moment
from liferender.record.run import Run
from liferender.scene.looks.style import Style

_Block = TypeVar("_Block", bound="Block")
_Answer = TypeVar("_Answer")
_MOST_REMEMBERED = 32  # rooms for each block


class Crowded(InputError):
    """Something has no room on a board, and might have if the cells were larger."""


class Room(NamedTuple):
    """What a block is laid out in. A free side is infinite."""

    medium: Medium
    scale: Scale
    usual_font_size: float
    width: float = inf
    height: float = inf

    def font_size(self, style: Style) -> float:
        return style.font_size.pixels(self.medium.dpi) if style.font_size else self.usual_font_size

    def holds(self, arrangement: "Arrangement", spare: float = 0) -> bool:
        return max(arrangement.width - self.width, arrangement.height - self.height) <= spare + 1e-9


class Topic(NamedTuple):
    """What a text speaks of."""

    run: Run
    generations: Sequence[int]  # one for each frame
    revealed: int  # the frames that are not left blank for a pupil
    still_frame: int
    is_reversed: bool = False


@dataclass(frozen=True, eq=False)
class Part(ABC):
    """Something that has its place in the figure."""

    area: Area
    is_gray: bool = field(default=False, kw_only=True)  # even in a figure that is not

    def moved(self, dx: float, dy: float) -> Self:
        return replace(self, area=self.area.moved(dx, dy))

    @property
    def covered(self) -> Area | None:
        """Where a line that passes behind it is hidden."""
        return self.area

    @abstractmethod
    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        """Its items at each of those moments. They are in order, and can be gone through more than once."""

    def still(self) -> list[Item]:
        items = next(self.pictures([STILL]))
        return grayed(items) if self.is_gray else items

    def cues(self, end: Fraction) -> list[Cue]:
        """When it changes by the clock, whatever the frame, in an animation that ends at that second."""
        return []

    def check(self) -> None:  # noqa: B027
        """Raise the errors, and give the notes, that its final size brings."""

    def description(self, frame: int | None) -> str:
        """For screen readers; `frame` is None in a still."""
        return ""


Stroke = Box | Path | Text


@dataclass(frozen=True, eq=False)
class Sketch(Part):
    """Items that never change, measured from the corner of its area."""

    items: Sequence[Stroke]
    says: str = ""  # for screen readers

    @staticmethod
    def loose(items: Sequence[Stroke], is_gray: bool = False) -> "Sketch":
        """One that takes no room."""
        return Sketch(Area(0, 0, 0, 0), items, is_gray=is_gray)

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        return repeat([self._in_place(item) for item in self.items])

    def _in_place(self, item: Stroke) -> Item:
        if isinstance(item, Path):
            return item._replace(outline=placed(item.outline, self.area.x, self.area.y))
        return item._replace(x=item.x + self.area.x, y=item.y + self.area.y)

    def description(self, frame: int | None) -> str:
        return self.says


class Arrangement(NamedTuple):
    """Parts, measured from its top-left corner."""

    width: float
    height: float
    parts: Sequence[Part]

    @staticmethod
    def of(part: Part) -> "Arrangement":
        return Arrangement(part.area.right, part.area.bottom, [part])

    @staticmethod
    def drawn(width: float, height: float, items: Sequence[Stroke]) -> "Arrangement":
        return Arrangement.of(Sketch(Area(0, 0, width, height), items))

    @staticmethod
    def around(placed: Sequence[tuple["Arrangement", float, float]]) -> "Arrangement":
        """Each of those at its x and y."""
        width = max((x + each.width for each, x, _ in placed), default=0)
        height = max((y + each.height for each, _, y in placed), default=0)
        return Arrangement(width, height, [part for each, x, y in placed for part in each.parts_at(x, y)])

    def parts_at(self, x: float, y: float) -> list[Part]:
        return [part.moved(x, y) for part in self.parts]


def remembered(method: Callable[[_Block, Room], _Answer]) -> Callable[[_Block, Room], _Answer]:
    """Blocks ask those inside them again and again, which would multiply with each level of nesting."""
    return cast(Any, cached_property(lambda block: lru_cache(_MOST_REMEMBERED)(partial(method, block))))


class Block(ABC):
    """Laying out is pure, and is tried at many scales, so it must be quick and must not simulate."""

    stretches = False  # it is laid out last: as wide as its column, and beside boards as high as they are
    is_greedy = False  # it also takes the width that its neighbours leave
    introduces_next = False  # it stays close to the row after it, and on the same page

    @property
    def has_title(self) -> bool:
        """Blocks with titles line up at the top of their row, and others at its middle."""
        return False

    def leaves(self) -> Iterator["Block"]:
        """The innermost blocks in it, in order, without their captions."""
        yield self

    def cells(self, room: Room) -> tuple[int, int]:
        """Columns and rows of the cells in it that follow the room's scale."""
        return 0, 0

    def wanted_width(self, room: Room) -> float:
        """The column that it asks for, where `room.width` is a fair share."""
        return self.arrange(room).width

    def least_width(self, room: Room) -> float:
        """The narrowest column that it can use, whatever the scale."""
        return 0

    def least_area(self, room: Room) -> float:
        """Known at once, so that what is far too large need not be laid out to be refused."""
        return 0

    def check_texts(self, room: Room) -> None:
        """Refuse any whose `least_area` no picture could hold."""
        return

    @abstractmethod
    def arrange(self, room: Room) -> Arrangement:
        """As large as it needs, which may be more than the room."""
