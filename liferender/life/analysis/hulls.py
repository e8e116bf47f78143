"""Convex hulls of cells, and the sparks that lie outside them."""

from collections.abc import Iterator, Sequence

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Point
from liferender.life.analysis.cycles import cycle_alone
from liferender.life.analysis.index import ABSENT, CellIndex, spread
from liferender.life.analysis.interactions import connected
from liferender.life.analysis.symmetry import touching
from liferender.life.cells import Cells
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Rule

_LONGEST_PERIOD = 64
_CLOSE = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)]
_LARGEST = 10_000_000  # cells in the rectangle around a hull


def hull_around(cells: Cells, offsets: Sequence[Point]) -> Cells:
    """The convex hull of some cells together with those at these offsets from them."""
    box = cells.bounds
    assert box
    if box.width * box.height > _LARGEST:
        raise InputError(
            f"a hull of {box.width:,} x {box.height:,} cells is past the limit of 10 million",
            "Use a rectangle.",
        )
    xs, ys = spread(Cells.at(_corners(cells.moved(-box.x, -box.y))), [(0, 0), *offsets])
    corners = _corners(Cells(xs.ravel(), ys.ravel()))
    rows, columns = np.ogrid[-1 : box.height + 1, -1 : box.width + 1]
    return Cells.from_array(_are_inside(corners, columns, rows), box.x - 1, box.y - 1)


def sparks_of(whole: Cells, survives: Array, rule: Rule, generation: int) -> Iterator[Cells]:
    """The parts of one object that all die, and that something outside it could reach."""
    box = whole.bounds
    assert box
    index = CellIndex(Cells(whole.xs - box.x, whole.ys - box.y, survives))
    cells, parts = Cells(index.cells.xs, index.cells.ys), connected(index, touching(rule.neighborhood))
    is_dying = np.bincount(parts, index.cells.states) == 0
    dying = [cells.select(parts == part) for part in np.flatnonzero(is_dying)]
    body = CellIndex(cells.select(~is_dying[parts]))
    if not dying:
        return
    later = create_universe(rule, cells, None, generation).advance_to(generation + 1).cells()
    if not body.cells.population:  # All the cells of a phoenix die, and none of them is a spark.
        yield from (each.moved(box.x, box.y) for each in dying if not later.population)
        return
    numbers = connected(body, _CLOSE)
    pieces = [body.cells.select(numbers == number) for number in np.unique(numbers)]
    gaps = [_gap(each, body.cells) for each in dying]
    for spark, gap in zip(dying, gaps, strict=True):
        is_behind = any(far > gap and _gap(spark, other) <= 2 for other, far in zip(dying, gaps, strict=True))
        is_in_a_corner = any(_is_in_rectangle(spark, piece) for piece in pieces)
        if is_behind or any(_is_in_hull(spark, piece) for piece in pieces):
            continue
        is_in_a_bay = len(pieces) > 1 and _is_in_rectangle(spark, body.cells)
        if is_in_a_bay and not (_has_way_out(spark, body.cells) and _leads_to_nothing(spark, later)):
            continue
        if not (is_in_a_corner and _is_left_over(spark, cells, rule, generation)):
            yield spark.moved(box.x, box.y)


def _gap(some: Cells, others: Cells) -> int:
    return int(np.maximum(abs(some.xs[:, None] - others.xs), abs(some.ys[:, None] - others.ys)).min())


def _leads_to_nothing(part: Cells, later: Cells) -> bool:
    return not later.population or _gap(part, later) > 1


def _is_in_rectangle(some: Cells, others: Cells) -> bool:
    return bool(others.bounds and some.inside(others.bounds).all())


def _is_in_hull(some: Cells, others: Cells) -> bool:
    return bool(_are_inside(_corners(others), some.xs, some.ys).any())


def _has_way_out(part: Cells, body: Cells) -> bool:
    """Whether it can slide away along a row or a column without touching the body."""
    for along, across, own, width in (
        (body.xs, body.ys, part.xs, part.ys),
        (body.ys, body.xs, part.ys, part.xs),
    ):
        in_the_way = along[(across >= width.min() - 1) & (across <= width.max() + 1)]
        if (in_the_way < own.min()).all() or (in_the_way > own.max()).all():
            return True
    return False


def _is_left_over(part: Cells, whole: Cells, rule: Rule, generation: int) -> bool:
    """Whether some of it lived a generation earlier, like the flanks that a fumarole sheds in a corner."""
    cycle = cycle_alone(whole, rule, _LONGEST_PERIOD, generation)
    return bool(cycle and (CellIndex(cycle.at(-1)).find(part.xs, part.ys) != ABSENT).any())


def _corners(cells: Cells) -> list[Point]:
    """Andrew's monotone chain, over the first and the last cell of each row."""
    cells = cells.sorted()
    is_inner = np.zeros(cells.population, bool)
    is_inner[1:-1] = cells.ys[:-2] == cells.ys[2:]
    points = list(zip(cells.xs[~is_inner].tolist(), cells.ys[~is_inner].tolist(), strict=True))
    corners: list[Point] = []
    for side in (points, points[::-1]):
        chain: list[Point] = []
        for point in side:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], *point) <= 0:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return corners or points


def _turn(start: Point, end: Point, x: int | Array, y: int | Array) -> int | Array:
    """Positive on one side of the line from `start` to `end`, and 0 on it."""
    return (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0])


def _are_inside(corners: list[Point], xs: Array, ys: Array) -> Array:
    """The edge counts as inside. The bounds matter where the hull is only a line or a point."""
    (left, top), (right, bottom) = np.min(corners, axis=0), np.max(corners, axis=0)
    inside: Array = (left <= xs) & (xs <= right) & (top <= ys) & (ys <= bottom)
    for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
        inside &= _turn(start, end, xs, ys) >= 0
    return inside
