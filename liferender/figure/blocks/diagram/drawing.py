"""A rule, drawn: the cases of a 1-D rule, or the neighbourhood beside the counts for birth and survival."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil

import numpy as np

from liferender.color import Color
from liferender.figure.block import Arrangement, Stroke
from liferender.figure.blocks.diagram.summary import BirthAndSurvival, Case, Condition
from liferender.figure.blocks.pen import Pen
from liferender.geometry import Area, merged, placed, polygon, rectangle, rectangles
from liferender.lattice import HEXAGONAL, SQUARE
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


def rule_diagram(summary: list[Case] | BirthAndSurvival, pen: Pen, room: float) -> Arrangement:
    """At most `room` wide, if wrapping and shrinking can make it so."""
    if isinstance(summary, list):
        return _cases(summary, pen, room)
    usual = diagram = _counts(summary, pen)
    scale = 1.0
    while diagram.width > room and scale > _SMALLEST_SCALE:
        scale = max(_SMALLEST_SCALE, min(scale - 0.02, room / usual.width))
        diagram = _counts(summary, pen._replace(em=scale * pen.em))
    return diagram


def _cases(cases: list[Case], pen: Pen, room: float) -> Arrangement:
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
            words = f"sum {case.total}"
            scale = min(_TEXT, 0.7 * cell / pen.em, 0.9 * span * cell / pen.width(words))
            items.append(_frames(pen, [(x, y, span * cell, cell)]))
            items.append(pen.text(middle, y + cell / 2, words, scale, 0.5))
        else:
            items += cells(pen, x, y, cell, case.before)
        items += cells(pen, x + span // 2 * cell, y + drop, cell, (case.after,))
        if has_numbers:  # Read together, they are the digits of the rule's number.
            items.append(pen.text(middle, y + height - 0.5 * pen.em, str(case.after), _TEXT, 0.5))
    width = ((span + 1) * columns - 1) * cell + pen.hair
    return Arrangement.drawn(width, ceil(count / columns) * (height + cell) - cell, items)


def cells(pen: Pen, x: float, y: float, cell: float, states: tuple[int, ...]) -> Iterator[Stroke]:
    """A row, in the shapes and colours that boards have."""
    shape = "circle" if pen.style.shape == "hexagon" else pen.style.shape
    size = (pen.style.shape_size or (1 if shape == "square" else 0.8)) * (cell - pen.hair)
    middle = (cell + pen.hair) / 2
    if pen.palette.has_rules_ground and pen.palette.dead != pen.palette.backdrop:
        yield Path(rectangle(x + pen.hair / 2, y + pen.hair / 2, len(states) * cell, cell), pen.palette.dead)
    for index, state in enumerate(states):
        if state:
            outline = placed(shapes.outline(shape, size), x + index * cell + middle, y + middle)
            yield Path(outline, _color(pen, state))
    yield _frames(pen, [(x + index * cell, y, cell, cell) for index in range(len(states))])


def _frames(pen: Pen, boxes: Iterable[Iterable[float]]) -> Path:
    return Path(placed(rectangles(boxes), pen.hair / 2, pen.hair / 2), _shade(pen, 0.5), pen.hair)


def _color(pen: Pen, state: int) -> Color:
    color = pen.palette.states[state]
    return color if color.alpha else pen.palette.ink


def _shade(pen: Pen, share: float) -> Color:
    return pen.palette.backdrop.mixed(pen.palette.ink, share)


def _counts(counts: BirthAndSurvival, pen: Pen) -> Arrangement:
    table = (_table if counts.neighborhood.size <= _MOST_COLUMNS else _ranges)(counts, pen)
    both = pen.beside([neighbors(counts.neighborhood, pen), table], 1.4)
    remarks = [pen.words(remark, _TEXT, both.width, LINE_HEIGHT) for remark in _remarks(counts)]
    return pen.stacked([both, *remarks], 0.3, left=0.5)


def _remarks(counts: BirthAndSurvival) -> Iterator[str]:
    if counts.birth.sometimes or counts.survival.sometimes:
        yield "half filled: only in some arrangements"
    if dying := counts.dying_states:
        yield f"a cell that dies fades for {dying} generation{'s' * (dying > 1)}"


def neighbors(neighborhood: Neighborhood, pen: Pen) -> Arrangement:
    """The cell in the colour of text, among its shaded neighbours."""
    across = len(neighborhood.mask)
    side = min(across * _CELL, 5.5) * pen.em
    if across > _WIDEST_TILED:
        side, dot = pen.snap(side), max(side / across, 2 * pen.hair)
        shaded = Path(rectangles((merged(neighborhood.mask) * side / across).tolist()), _shade(pen, 0.2))
        middle = Path(rectangle(*Area.around(side / 2, side / 2, dot, dot)), pen.palette.ink)
        return Arrangement.drawn(side, side, [shaded, middle])
    lattice = HEXAGONAL if neighborhood.is_hexagonal and pen.style.lattice == "hexagonal" else SQUARE
    centres = [lattice.upright(*offset) for offset in [(0, 0), *neighborhood.offsets()]]
    corners = (np.array(centres)[:, None] + lattice.outline) * pen.snap(side / across)
    corners += pen.hair / 2 - corners.min(axis=(0, 1))
    tiles = [polygon(map(tuple, tile)) for tile in corners.tolist()]
    whole = tuple(step for tile in tiles for step in tile)
    fills = Path(whole, _shade(pen, 0.2)), Path(tiles[0], pen.palette.ink)
    width, height = (corners.max(axis=(0, 1)) + pen.hair / 2).tolist()
    return Arrangement.drawn(width, height, [*fills, Path(whole, _shade(pen, 0.5), pen.hair)])


def _table(counts: BirthAndSurvival, pen: Pen) -> Arrangement:
    """A column for each number of neighbours."""
    cell, numbers = pen.snap(_CELL * pen.em), range(counts.neighborhood.size + 1)
    headings = "live neighbours", "birth", "survival"
    left = pen.snap(max(pen.width(heading, _TEXT) for heading in headings) + 0.6 * pen.em)
    items: list[Stroke] = [
        pen.text(left - 0.5 * pen.em, (row + 0.5) * cell, text, _TEXT, 1) for row, text in enumerate(headings)
    ]
    items += (pen.text(left + (n + 0.5) * cell + pen.hair / 2, cell / 2, str(n), _TEXT, 0.5) for n in numbers)
    for y, condition in ((cell, counts.birth), (2 * cell, counts.survival)):
        for x in (left + number * cell + pen.hair for number in sorted(condition.sometimes)):
            inner = cell - pen.hair
            half = polygon([(x, y + cell), (x + inner, y + cell), (x + inner, y + pen.hair)])
            items.append(Path(half, _color(pen, 1)))
        items += cells(pen, left, y, cell, tuple(int(number in condition.always) for number in numbers))
    return Arrangement.drawn(left + len(numbers) * cell + pen.hair, 3 * cell + pen.hair, items)


def _ranges(counts: BirthAndSurvival, pen: Pen) -> Arrangement:
    heading = f"live neighbours, of {counts.neighborhood.size:,}"
    lines = heading, f"birth: {_listed(counts.birth)}", f"survival: {_listed(counts.survival)}"
    return pen.stacked([pen.words(line, _TEXT, _WIDEST_RANGES * pen.em) for line in lines])


def _listed(condition: Condition) -> str:
    groups = groupby(enumerate(sorted(condition.always)), lambda entry: entry[1] - entry[0])
    runs = [[number for _, number in group] for _, group in groups]
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs) or "never"
