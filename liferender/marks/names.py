"""`labels: names`: each object's name beside it, clear of the live cells and of the other names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, cos, floor, pi, sin

import numpy as np

from liferender.errors import InputError
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.geometry import Area, Array, Position, Rect, polyline
from liferender.life.analysis.objects import Objects
from liferender.life.cells import Cells
from liferender.life.rules import Ability
from liferender.life.topology import Topology
from liferender.marks import Anchor, Box, Entry, Item, Mark, Overlay, Path, Selector, Sheet, Style, Text
from liferender.record.cell_sets import holds
from liferender.text.font import PLAIN

# These measures are in ems.
_HEIGHT, _PADDING, _GAP = 1.15, 0.15, 0.1
_REACHES = (
    0.9,
    1.7,
    2.6,
    3.8,
    5.5,
    8,
    12,
)  # of the lines that lead to names which do not fit beside their objects
_USUAL_WIDTH = 3.5
_GRAIN = 0.15
_MOST_NAMES = 2000
_PLATE = 215  # alpha; it keeps grid lines out of the letters


def read_names(entry: Entry, cells: Selector) -> Mark:
    if entry.common["legend"]:
        raise entry.error("legend", "names have no swatch to show", "Remove `legend`.")
    if "ghost" in entry.fields:
        raise InputError("a mark has `ghost` or `labels: names`, not both", "Make each its own list item.")
    entry.rule.require(Ability.OBJECTS, "`labels: names`")
    return Names(cells=cells, **entry.common)


@dataclass(frozen=True, eq=False, kw_only=True)
class Names(Overlay):
    """Of the objects that have any of the cells."""

    cells: Selector
    is_fixed = False
    may_lack_room = True
    size = 0.8  # of the board's text
    emphasis = PLAIN
    has_plate = True
    least_cell = 6

    def tags(self, sheet: Sheet, row: int) -> list[tuple[str, Cells]]:
        """Each text, with the cells that it stands beside. `row` is where a space-time diagram has them."""
        survey, generation = sheet.spec.run.survey, sheet.generations[-1]
        objects = survey.objects(generation)
        is_wanted = holds(sheet.picker.pick(self.cells, generation), objects.cells)
        is_wanted &= are_shown(objects.cells.moved(0, row), sheet.viewport)
        numbers = [number for number in np.unique(objects.numbers[is_wanted]).tolist() if number >= 0]
        if len(numbers) > _MOST_NAMES:
            return self._left_out(sheet, f"{len(numbers):,} names are past the limit of {_MOST_NAMES:,}")
        return [(survey.names.of(objects.cycles[n]), _ground(objects, n, sheet.spec)) for n in numbers]

    def items(self, sheet: Sheet) -> list[Item]:
        viewport, palette, row = (
            sheet.viewport,
            sheet.palette,
            (len(sheet.generations) - 1) * sheet.spec.is_spacetime,
        )
        if not (tags := self.tags(sheet, row)):
            return []
        face, board = sheet.style.typeface.emphasized(self.emphasis), sheet.spec.run.world.board
        face.check("".join(text for text, _ in tags))
        boxes = [_box(_larger_piece(cells, board).moved(0, row), viewport) for _, cells in tags]
        size, places = self._placed(sheet, row, boxes, [face.width(text) + 2 * _PADDING for text, _ in tags])
        ink, plate = self.color or palette.ink, palette.dead._replace(alpha=min(_PLATE, palette.dead.alpha))
        grey, leaders = ink.mixed(palette.backdrop, 0.45), (leader for _, leader in places.values() if leader)
        items: list[Item] = [Path(polyline(leader), grey, size / 14) for leader in leaders]
        for number, (area, _) in places.items():
            if self.has_plate and viewport.line and plate.alpha:
                left, top, width, height = map(viewport.medium.snap, area)
                items.append(Box(left, top, width, height, plate))
            middle = area.x + area.width / 2, area.y + 0.47 * area.height
            items.append(Text.centred(*middle, tags[number][0], face, size, ink))
        return items

    def _placed(self, sheet: Sheet, row: int, boxes: list[Area], ems: list[float]) -> tuple[float, "_Places"]:
        """Those that find no room go first in the next try. After the second, the type shrinks."""
        live, crowded = sheet.spec.run.survey.cells(sheet.generations[-1]).moved(0, row), list[int]()
        sizes = sheet.legible_sizes(sheet.font_size(self, self.size))
        for attempt, size in enumerate([sizes[0], *sizes]):
            space, widths = _FreeSpace(sheet.viewport, size, live, boxes), [each * size for each in ems]
            space.place(crowded, widths)
            crowded += space.place(sorted(range(len(boxes)), key=lambda n: (boxes[n].y, boxes[n].x)), widths)
            if attempt == len(sizes):
                space.place(crowded, widths, may_cross=True)
            if not (missing := len(boxes) - len(space.places)):
                break
        else:
            self._left_out(sheet, f"{missing} of {len(boxes)} labels have no room beside their objects")
        return size, space.places

    def _left_out(self, sheet: Sheet, message: str) -> list[tuple[str, Cells]]:
        """In a zoom, labels come as they fit. Anywhere else a missing one would mislead."""
        if not sheet.spec.camera.zooms:
            fix = "Use a larger `cell_size` or `margin`, or fewer, as in {cells: spaceships, labels: names}."
            raise InputError(f"in generation {sheet.generations[-1]:,}, {message}", fix)
        return []

    def margin(self, subject: Rect, style: Style, anchors: Iterable[Anchor]) -> float:
        return max(3 + max(subject.size) // 25, _USUAL_WIDTH * self.size * self.em(subject, style))


def are_shown(cells: Cells, viewport: Viewport) -> Array:
    """A viewport's cells include those that only touch its edge."""
    is_shown, area = cells.inside(viewport.cells), viewport.area
    xs, ys = _centres(cells.select(is_shown), viewport)
    is_shown[is_shown] = (area.x <= xs) & (xs <= area.right) & (area.y <= ys) & (ys <= area.bottom)
    return is_shown


def _ground(objects: Objects, number: int, spec: BoardSpec) -> Cells:
    """In an animation, an oscillator's cells in all its phases, so that its name keeps still."""
    is_changing = len(spec.generations) > 1 and not objects.cycles[number].is_moving
    return objects.envelope(number) if is_changing else objects.cells.select(objects.numbers == number)


def _larger_piece(cells: Cells, board: Topology | None) -> Cells:
    """Of an object that lies across joined edges."""
    for axis, side in enumerate(board.rect.size if board and board.surface != "P" else ()):
        places = (cells.xs, cells.ys)[axis]
        distinct = np.unique(places)
        if side and (gaps := np.flatnonzero(np.diff(distinct) > side // 2)).size:
            is_before = places <= distinct[gaps[0]]
            cells = cells.select(is_before if 2 * is_before.sum() >= len(places) else ~is_before)
    return cells


def _centres(cells: Cells, viewport: Viewport) -> tuple[Array, Array]:
    first, lattice = viewport.cells, viewport.lattice
    x, y = viewport.centre(first.x, first.y)
    columns, rows = cells.xs - first.x, cells.ys - first.y
    return x + (
        columns - rows * float(lattice.shear)
    ) * viewport.cell_size, y + rows * lattice.row_height * viewport.cell_size


def _box(cells: Cells, viewport: Viewport) -> Area:
    (xs, ys), size = _centres(cells, viewport), viewport.cell_size
    return Area(
        float(xs.min()) - size / 2,
        float(ys.min()) - size / 2,
        float(np.ptp(xs)) + size,
        float(np.ptp(ys)) + size,
    )


_Leader = tuple[Position, Position]
_Places = dict[int, tuple[Area, _Leader | None]]


class _FreeSpace:
    """Which parts of a board are still free for names, on a grid much finer than the letters."""

    def __init__(self, viewport: Viewport, size: float, live: Cells, boxes: Sequence[Area]) -> None:
        area, grain, cell = viewport.area, max(1, _GRAIN * size), viewport.cell_size
        self._area, self._size, self._grain, self._boxes = area, size, grain, boxes
        self._is_taken = np.zeros((ceil(area.height / grain), ceil(area.width / grain)), bool)
        self.places: _Places = {}
        centres = np.column_stack(_centres(live.select(live.inside(viewport.cells)), viewport))
        corners = np.unique(centres // (grain / 2), axis=0) * grain / 2 - cell / 2
        for box in [*boxes, *(Area(x, y, cell, cell) for x, y in corners.tolist())]:
            self._under(box)[:] = True

    def place(self, numbers: Sequence[int], widths: Sequence[float], may_cross: bool = False) -> list[int]:
        """Gives those that find no room. Names that need no line go first, so that lines avoid them."""
        for reach, number in product((0, *_REACHES), numbers):
            if number not in self.places:
                self._place(number, widths[number], reach, may_cross)
        return [number for number in numbers if number not in self.places]

    def _place(self, number: int, width: float, reach: float, may_cross: bool) -> None:
        box = self._boxes[number]
        options = self._led_to(box, width, reach) if reach else self._beside(box, width)
        for area, leader in (option for option in options if self._is_free(option[0])):
            crossed = list(self._along(*leader)) if leader else []
            # A line starts on its object's box, which is taken.
            if may_cross or not any(part.any() for part in crossed[3:]):
                for part in (self._under(_widened(area, 0.25 * self._size)), *crossed):
                    part[:] = True
                self.places[number] = area, leader
                return

    def _beside(self, box: Area, width: float) -> Iterator[tuple[Area, None]]:
        area, height, gap = self._area, _HEIGHT * self._size, _GAP * self._size + self._grain
        centred = min(max(box.x + (box.width - width) / 2, area.x), area.x + area.width - width)
        middle, below, above = (
            box.y + (box.height - height) / 2,
            box.y + box.height + gap,
            box.y - gap - height,
        )
        corners = [
            (centred, below),
            (centred, above),
            (box.x + box.width + gap, middle),
            (box.x - gap - width, middle),
        ]
        corners += [(x, y) for y in (below, above) for x in (box.x, box.x + box.width - width)]
        return ((Area(x, y, width, height), None) for x, y in corners)

    def _led_to(self, box: Area, width: float, reach: float) -> Iterator[tuple[Area, _Leader]]:
        height, gap = _HEIGHT * self._size, 2 * _GAP * self._size
        for step in (4, 12, 0, 8, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15):
            ux, uy = cos(step * pi / 8), sin(step * pi / 8)
            to_edge = min(
                side / 2 / max(abs(along), 1e-9) for side, along in ((box.width, ux), (box.height, uy))
            )
            start, end = (
                (box.x + box.width / 2 + ux * distance, box.y + box.height / 2 + uy * distance)
                for distance in (to_edge + gap, to_edge + gap + reach * self._size)
            )
            across, down = (min(1, max(-1, 1.5 * along)) for along in (ux, uy))
            yield (
                Area(end[0] + (across - 1) * width / 2, end[1] + (down - 1) * height / 2, width, height),
                (start, end),
            )

    def _is_free(self, area: Area) -> bool:
        board = self._area
        is_inside = (
            0 <= area.x - board.x <= board.width - area.width
            and 0 <= area.y - board.y <= board.height - area.height
        )
        return is_inside and not self._under(area).any()

    def _along(self, start: Position, end: Position) -> Iterator[Array]:
        steps = ceil(max(abs(end[0] - start[0]), abs(end[1] - start[1])) / self._grain)
        return (self._under(Area(x, y, 1e-6, 1e-6)) for x, y in np.linspace(start, end, steps + 1).tolist())

    def _under(self, area: Area) -> Array:
        """A view of the grid."""
        columns, rows = (
            slice(
                max(0, floor((low - first) / self._grain)), max(0, ceil((low + size - first) / self._grain))
            )
            for low, size, first in ((area.x, area.width, self._area.x), (area.y, area.height, self._area.y))
        )
        return self._is_taken[rows, columns]


def _widened(area: Area, by: float) -> Area:
    return Area(area.x - by, area.y, area.width + 2 * by, area.height)
