"""`labels: names`: each object's name beside it, clear of the live cells and of the other names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, cos, floor, pi, sin

import numpy as np

from liferender.errors import InputError
from liferender.figure.block import Crowded
from liferender.figure.board.spec import BoardSpec
from liferender.geometry import Area, Array, Position, Rect, Segment, polyline
from liferender.life.analysis.objects import Objects
from liferender.life.cells import Cells
from liferender.life.rules import Ability
from liferender.life.topology import Topology
from liferender.marks import Anchor, Box, Entry, Item, Mark, Overlay, Path, Selector, Sheet, Style, Text
from liferender.record.cell_sets import holds
from liferender.text.font import PLAIN

# These measures are in ems.
_HEIGHT, _PADDING, _GAP = 1.15, 0.15, 0.1
_REACHES = 0.9, 1.7, 2.6, 3.8, 5.5, 8, 12  # of the lines that lead to names with no room beside their objects
_FAR_REACHES = 16, 21, 27, 34, 42  # for a crowded moment of an animation, whose size is settled by then
_FEW_LINES = 4
_USUAL_WIDTH = 3.5
_GRAIN = 0.15
_MOST_NAMES = 2000
_FIX = "Use a larger `cell_size` or `margin`, or fewer, as in {cells: spaceships, labels: names}."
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

    def tags(self, sheet: Sheet) -> list[tuple[str, Cells]]:
        """Each text, with the cells that it stands beside."""
        survey, generation = sheet.spec.run.survey, sheet.generations[-1]
        objects = survey.objects(generation)
        is_wanted = holds(sheet.picker.pick(self.cells, generation), objects.cells)
        is_wanted &= are_shown(objects.cells, sheet)
        numbers = [number for number in np.unique(objects.numbers[is_wanted]).tolist() if number >= 0]
        if len(numbers) > _MOST_NAMES and sheet.spec.camera.zooms:
            return []
        if len(numbers) > _MOST_NAMES:
            message = f"{len(numbers):,} names are past the limit of {_MOST_NAMES:,}"
            raise InputError(f"in generation {generation:,}, {message}", _FIX)
        return [(survey.names.of(objects.cycles[n]), _ground(objects, n, sheet.spec)) for n in numbers]

    def items(self, sheet: Sheet) -> list[Item]:
        if not (tags := self.tags(sheet)):
            return []
        viewport, palette, board = sheet.viewport, sheet.palette, sheet.spec.run.world.board
        face = sheet.style.typeface.emphasized(self.emphasis)
        face.check("".join(text for text, _ in tags))
        boxes = [_box(_larger_piece(cells, board), sheet) for _, cells in tags]
        size, places = self._placed(sheet, boxes, [face.width(text) + 2 * _PADDING for text, _ in tags])
        ink, plate = self.color or palette.ink, palette.dead._replace(alpha=min(_PLATE, palette.dead.alpha))
        grey, leaders = ink.mixed(palette.backdrop, 0.45), (leader for _, leader in places.values() if leader)
        items: list[Item] = [Path(polyline(leader), grey, size / 14) for leader in leaders]
        for number, (area, _) in places.items():
            if self.has_plate and viewport.line and plate.alpha:
                items.append(Box(*viewport.medium.snapped(area), plate))
            middle = area.centre[0], area.y + 0.47 * area.height
            items.append(Text.centred(*middle, tags[number][0], face, size, ink))
        return items

    def _placed(self, sheet: Sheet, boxes: list[Area], ems: list[float]) -> tuple[float, "_Places"]:
        """Those that find no room go first in the next try. After the second, the type shrinks."""
        sizes, crowded = sheet.legible_sizes(sheet.font_size(self, self.size)), list[int]()
        zooms, order = sheet.spec.camera.zooms, sorted(range(len(boxes)), key=lambda n: boxes[n].y)
        reaches = _REACHES if zooms or sheet.is_trial else _REACHES + _FAR_REACHES
        may_grow = sheet.is_trial and sheet.viewport.medium.may_grow
        for attempt, size in enumerate([sizes[0], *sizes]):
            is_last = attempt == len(sizes) and not may_grow
            space = _FreeSpace(sheet, size, boxes, ems)
            space.place(crowded, (0, *_REACHES))
            # Names that need no line go first, so that lines avoid them. Many lines would be a tangle.
            if len(space.place(order, [0])) <= _FEW_LINES + len(boxes) // 5 or is_last:
                crowded += space.place(order, _REACHES)
            if is_last:
                space.place(order, reaches, may_cross=True)
            if not (missing := len(boxes) - len(space.places)):
                break
        if missing and not zooms:  # There labels come as they fit. Anywhere else a missing one would mislead.
            message = f"{missing} of {len(boxes)} labels have no room beside their objects"
            raise Crowded(f"in generation {sheet.generations[-1]:,}, {message}", _FIX)
        return size, space.places

    def margin(self, subject: Rect, style: Style, anchors: Iterable[Anchor]) -> float:
        return max(3 + max(subject.size) // 25, _USUAL_WIDTH * self.size * self.em(subject, style))


def _centres(cells: Cells, sheet: Sheet) -> tuple[Array, Array]:
    """A space-time diagram has them in its last row."""
    return sheet.viewport.centres(cells.xs, cells.ys + len(sheet.generations) - 1)


def are_shown(cells: Cells, sheet: Sheet) -> Array:
    return sheet.viewport.area.holds(*_centres(cells, sheet))


def _box(cells: Cells, sheet: Sheet) -> Area:
    (xs, ys), half = _centres(cells, sheet), sheet.viewport.cell_size / 2
    return Area(*map(float, (xs.min(), ys.min(), np.ptp(xs), np.ptp(ys)))).grown(half, half)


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


_Places = dict[int, tuple[Area, Segment | None]]  # each name's own, and the line that leads to it


class _FreeSpace:
    """Which parts of a board are still free for names, on a grid much finer than the letters."""

    def __init__(self, sheet: Sheet, size: float, boxes: Sequence[Area], ems: Sequence[float]) -> None:
        area, grain, cell = sheet.viewport.area, max(1, _GRAIN * size), sheet.viewport.cell_size
        self._area, self._size, self._grain, self._boxes, self._ems = area, size, grain, boxes, ems
        self._is_taken = np.zeros((ceil(area.height / grain), ceil(area.width / grain)), bool)
        self.places: _Places = {}
        xs, ys = _centres(sheet.spec.run.survey.cells(sheet.generations[-1]), sheet)
        centres = np.column_stack([xs, ys])[area.grown(cell, cell).holds(xs, ys)]
        centres = np.unique(centres // (grain / 2), axis=0) * grain / 2
        for box in [*boxes, *sheet.words, *(Area.around(x, y, cell, cell) for x, y in centres.tolist())]:
            self._under(box)[:] = True

    def place(self, numbers: Sequence[int], reaches: Sequence[float], may_cross: bool = False) -> list[int]:
        """Gives those that find no room. A reach of 0 is right beside the object."""
        for reach, number in product(reaches, numbers):
            if number not in self.places:
                self._place(number, reach, may_cross)
        return [number for number in numbers if number not in self.places]

    def _place(self, number: int, reach: float, may_cross: bool) -> None:
        box, width, height = self._boxes[number], self._ems[number] * self._size, _HEIGHT * self._size
        options = self._led_to(box, width, height, reach) if reach else self._beside(box, width, height)
        for middle, leader in options:
            area = Area.around(*middle, width, height)
            if not self._area.grown(1e-6, 1e-6).contains(area) or self._under(area).any():
                continue
            rows, columns = self._along(leader)
            # A line starts on its object's box, which is taken.
            if may_cross or not self._is_taken[rows[3:], columns[3:]].any():
                self._under(area.grown(0.25 * self._size, 0))[:] = self._is_taken[rows, columns] = True
                self.places[number] = area, leader
                return

    def _beside(self, box: Area, width: float, height: float) -> Iterator[tuple[Position, None]]:
        (x, y), gap, flush = box.centre, _GAP * self._size + self._grain, (width - box.width) / 2
        across, down = (box.width + width) / 2 + gap, (box.height + height) / 2 + gap
        inward = min(max(x, self._area.x + width / 2), self._area.right - width / 2) - x
        ways = [(inward, down), (inward, -down), (across, 0), (-across, 0)]
        ways += [(dx, dy) for dy in (down, -down) for dx in (flush, -flush)]
        return (((x + dx, y + dy), None) for dx, dy in ways)

    def _led_to(
        self, box: Area, width: float, height: float, reach: float
    ) -> Iterator[tuple[Position, Segment]]:
        (x, y), gap = box.centre, 2 * _GAP * self._size
        for step in (4, 12, 0, 8, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15):
            ux, uy = cos(step * pi / 8), sin(step * pi / 8)
            near = gap + 0.5 / max(abs(ux) / box.width, abs(uy) / box.height)
            start, end = ((x + ux * far, y + uy * far) for far in (near, near + reach * self._size))
            across, down = (min(1, max(-1, 1.5 * along)) for along in (ux, uy))
            yield (end[0] + across * width / 2, end[1] + down * height / 2), (start, end)

    def _along(self, line: Segment | None) -> Array:
        """The rows and the columns of the grid that it passes through."""
        if not line:
            return np.empty((2, 0), int)
        start, end = (np.subtract(line, self._area[:2]) / self._grain)[:, ::-1]
        points = np.linspace(start, end, ceil(abs(end - start).max()) + 1).astype(int)
        return points.clip(0, np.subtract(self._is_taken.shape, 1)).T

    def _under(self, area: Area) -> Array:
        """A view of the grid."""
        own = area.moved(-self._area.x, -self._area.y)
        left, top, right, bottom = (max(0, edge / self._grain) for edge in (*own[:2], own.right, own.bottom))
        return self._is_taken[floor(top) : ceil(bottom), floor(left) : ceil(right)]
