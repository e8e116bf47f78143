"""A rule, drawn: the cases of a 1-D rule, or the neighbourhood beside the counts for birth and survival."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.figure.block import Stroke, shifted
from liferender.figure.blocks.diagram.summary import BirthAndSurvival, Case, Condition
from liferender.figure.blocks.pen import Pen
from liferender.geometry import placed, polygon, rectangle
from liferender.life.rules.neighborhood import Neighborhood
from liferender.paint import shapes
from liferender.paint.picture import Path
from liferender.text.wrapping import LINE_HEIGHT

_MOST_COLUMNS = 12  # With more neighbours than this, the counts are written as ranges.
_MOST_CASES = 9  # in a row
_WIDEST_TILED = 11  # cells across a neighbourhood that still has lines between them
# In ems.
_CELL, _SMALLEST_CELL, _SMALLEST_WITH_SUM, _TEXT, _WIDEST_RANGES = 1.3, 0.6, 0.9, 0.9, 16
_SMALLEST_SCALE = 0.5


class DrawnDiagram(NamedTuple):
    """Measures are in pixels, from its top-left corner."""

    width: float
    height: float
    items: list[Stroke]


def rule_diagram(summary: list[Case] | BirthAndSurvival, pen: Pen, room: float) -> DrawnDiagram:
    """At most `room` wide, if wrapping and shrinking can make it so."""
    if isinstance(summary, list):
        return _cases(summary, pen, room)
    usual = diagram = _counts(summary, pen)
    scale = 1.0
    while diagram.width > room and scale > _SMALLEST_SCALE:
        scale = max(_SMALLEST_SCALE, min(scale - 0.02, room / usual.width))
        diagram = _counts(summary, pen._replace(em=scale * pen.em))
    return diagram


def _cases(cases: list[Case], pen: Pen, room: float) -> DrawnDiagram:
    """Each is a row of cells, or their sum, over the cell that follows; and a cell's width from the next."""
    count, by_sums = len(cases), cases[0].total is not None
    span = 3 if by_sums else len(cases[0].before)

    def largest_cell(columns: int) -> float:
        return pen.medium.down(min(_CELL * pen.em, (room - pen.hair) / ((span + 1) * columns - 1)))

    even = (ceil(count / rows) for rows in range(1, count + 1) if by_sums or count % rows == 0)
    smallest = (_SMALLEST_WITH_SUM if by_sums else _SMALLEST_CELL) * pen.em
    columns = next((each for each in even if each <= _MOST_CASES and largest_cell(each) >= smallest), 1)
    cell = max(largest_cell(columns), 3 * pen.hair)
    drop, has_numbers = pen.snap(1.3 * cell), by_sums or count == 8
    height = drop + cell + pen.hair + (pen.snap(1.25 * pen.em) if has_numbers else 0)
    items: list[Stroke] = []
    for index, case in enumerate(cases):
        x, y = index % columns * (span + 1) * cell, index // columns * (height + cell)
        middle = x + (span * cell + pen.hair) / 2
        if by_sums:
            bar = rectangle(x + pen.hair / 2, y + pen.hair / 2, span * cell, cell)
            words = f"sum {case.total}"
            scale = min(_TEXT, 0.7 * cell / pen.em, 0.9 * span * cell / pen.width(words))
            items += [
                Path(bar, _shade(pen, 0.5), pen.hair),
                pen.text(middle, y + cell / 2, words, scale, 0.5),
            ]
        else:
            items += cells(pen, x, y, cell, case.before)
        items += cells(pen, x + span // 2 * cell, y + drop, cell, (case.after,))
        if has_numbers:  # Read together, they are the digits of the rule's number.
            items.append(pen.text(middle, y + height - 0.5 * pen.em, str(case.after), _TEXT, 0.5))
    width = ((span + 1) * columns - 1) * cell + pen.hair
    return DrawnDiagram(width, ceil(count / columns) * (height + cell) - cell, items)


def cells(pen: Pen, x: float, y: float, cell: float, states: tuple[int, ...]) -> Iterator[Stroke]:
    """A row, in the shapes and colours that boards have."""
    shape = "circle" if pen.style.shape == "hexagon" else pen.style.shape
    size = (pen.style.shape_size or (1 if shape == "square" else 0.8)) * (cell - pen.hair)
    middle = (cell + pen.hair) / 2
    for index, state in enumerate(states):
        if state:
            outline = placed(shapes.outline(shape, size), x + index * cell + middle, y + middle)
            yield Path(outline, _color(pen, state))
    yield _frames(pen, [(x + index * cell, y) for index in range(len(states))], cell)


def _frames(pen: Pen, corners: list[tuple[float, float]], cell: float) -> Path:
    side, hair = cell + pen.hair, pen.hair
    bars = [(0, 0, side, hair), (0, cell, side, hair), (0, 0, hair, side), (cell, 0, hair, side)]
    steps = (step for x, y in corners for dx, dy, w, h in bars for step in rectangle(x + dx, y + dy, w, h))
    return Path(tuple(steps), _shade(pen, 0.5))


def _color(pen: Pen, state: int) -> Color:
    color = pen.palette.states[state]
    return color if color.alpha else pen.palette.ink


def _shade(pen: Pen, share: float) -> Color:
    return pen.palette.backdrop.mixed(pen.palette.ink, share)


def _counts(counts: BirthAndSurvival, pen: Pen) -> DrawnDiagram:
    around = neighbors(counts.neighborhood, pen)
    table = (_table if counts.neighborhood.size <= _MOST_COLUMNS else _ranges)(counts, pen)
    height, left = max(around.height, table.height), pen.snap(around.width + 1.4 * pen.em)
    items = [
        *shifted(around.items, 0, pen.snap((height - around.height) / 2)),
        *shifted(table.items, left, pen.snap((height - table.height) / 2)),
    ]
    width = left + table.width
    for index, remark in enumerate(_remarks(counts)):
        height += pen.snap((0.4 if index == 0 else 0) * pen.em + LINE_HEIGHT * _TEXT * pen.em)
        scale = min(_TEXT, width / pen.width(remark))
        items.append(pen.text(width / 2, height - LINE_HEIGHT * _TEXT * pen.em / 2, remark, scale, 0.5))
    return DrawnDiagram(width, height, items)


def _remarks(counts: BirthAndSurvival) -> Iterator[str]:
    if counts.birth.sometimes or counts.survival.sometimes:
        yield "half filled: only in some arrangements"
    if dying := counts.dying_states:
        yield f"a cell that dies fades for {dying} generation{'s' * (dying > 1)}"


def neighbors(neighborhood: Neighborhood, pen: Pen) -> DrawnDiagram:
    """The cell in the colour of text, among its shaded neighbours."""
    across = len(neighborhood.mask)
    side = min(across * _CELL, 5.5) * pen.em
    if neighborhood.is_hexagonal and pen.style.lattice == "hexagonal" and across <= _WIDEST_TILED:
        return _hexagons(neighborhood, pen, side / across)
    is_tiled = across <= _WIDEST_TILED
    cell = pen.snap(side / across) if is_tiled else pen.snap(side) / across
    rows, columns = np.nonzero(np.diff(neighborhood.mask, prepend=False, append=False))
    runs = np.column_stack([columns[::2], rows[::2], columns[1::2] - columns[::2], np.ones_like(rows[::2])])
    middle, dot = (across * cell + is_tiled * pen.hair) / 2, max(cell, 2 * pen.hair)
    items: list[Stroke] = [
        Path(tuple(step for run in (runs * cell).tolist() for step in rectangle(*run)), _shade(pen, 0.2)),
        Path(rectangle(middle - dot / 2, middle - dot / 2, dot, dot), pen.palette.ink),
    ]
    if is_tiled:
        corners = [(x + across // 2, y + across // 2) for x, y in neighborhood.offsets(centre=True)]
        items.append(_frames(pen, [(x * cell, y * cell) for x, y in corners], cell))
    return DrawnDiagram(2 * middle, 2 * middle, items)


def _hexagons(neighborhood: Neighborhood, pen: Pen, cell: float) -> DrawnDiagram:
    rise = cell * 3**0.5 / 2
    corners = [(0, -2 / 3), (0.5, -1 / 3), (0.5, 1 / 3), (0, 2 / 3), (-0.5, 1 / 3), (-0.5, -1 / 3)]
    centres = {(x, y): ((x - y / 2) * cell, y * rise) for x, y in neighborhood.offsets(centre=True)}
    width = pen.snap(2 * max(abs(x) for x, _ in centres.values()) + cell + 2 * pen.hair)
    height = pen.snap((2 * neighborhood.radius + 4 / 3) * rise + 2 * pen.hair)
    tiles = {
        offset: polygon((width / 2 + x + dx * cell, height / 2 + y + dy * rise) for dx, dy in corners)
        for offset, (x, y) in centres.items()
    }
    whole = tuple(step for tile in tiles.values() for step in tile)
    fills = Path(whole, _shade(pen, 0.2)), Path(tiles[0, 0], pen.palette.ink)
    return DrawnDiagram(width, height, [*fills, Path(whole, _shade(pen, 0.5), pen.hair)])


def _table(counts: BirthAndSurvival, pen: Pen) -> DrawnDiagram:
    """A column for each number of neighbours."""
    cell, numbers = pen.snap(_CELL * pen.em), range(counts.neighborhood.size + 1)
    headings = "live neighbours", "birth", "survival"
    left = pen.snap(max(pen.width(heading, _TEXT) for heading in headings) + 0.6 * pen.em)
    items: list[Stroke] = [
        *(
            pen.text(left - 0.5 * pen.em, (row + 0.5) * cell, text, _TEXT, 1)
            for row, text in enumerate(headings)
        ),
        *(pen.text(left + (n + 0.5) * cell + pen.hair / 2, cell / 2, str(n), _TEXT, 0.5) for n in numbers),
    ]
    for y, condition in ((cell, counts.birth), (2 * cell, counts.survival)):
        for x in (left + number * cell + pen.hair for number in sorted(condition.sometimes)):
            inner = cell - pen.hair
            half = polygon([(x, y + cell), (x + inner, y + cell), (x + inner, y + pen.hair)])
            items.append(Path(half, _color(pen, 1)))
        items += cells(pen, left, y, cell, tuple(int(number in condition.always) for number in numbers))
    return DrawnDiagram(left + len(numbers) * cell + pen.hair, 3 * cell + pen.hair, items)


def _ranges(counts: BirthAndSurvival, pen: Pen) -> DrawnDiagram:
    text = (
        f"live neighbours, of {counts.neighborhood.size:,}\n"
        f"birth: {_listed(counts.birth)}\nsurvival: {_listed(counts.survival)}"
    )
    lines = [line for each in text.split("\n") for line in pen.wrapped(each, _WIDEST_RANGES * pen.em)]
    row = pen.snap(LINE_HEIGHT * pen.em)
    width = pen.snap(max(pen.width(line, _TEXT) for line in lines) + 0.5)
    return DrawnDiagram(
        width, len(lines) * row, [pen.text(0, (n + 0.5) * row, line, _TEXT) for n, line in enumerate(lines)]
    )


def _listed(condition: Condition) -> str:
    groups = groupby(enumerate(sorted(condition.always)), lambda entry: entry[1] - entry[0])
    runs = [[number for _, number in group] for _, group in groups]
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs) or "never"
