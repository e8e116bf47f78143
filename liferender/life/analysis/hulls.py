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
from liferender.life.rules.base import Rule

_LONGEST_PERIOD = 64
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
    """The parts of one object that all die, and lie outside the hull of the rest."""
    box = whole.bounds
    assert box
    index = CellIndex(Cells(whole.xs - box.x, whole.ys - box.y, survives))
    cells, parts = Cells(index.cells.xs, index.cells.ys), connected(index, touching(rule.neighborhood))
    for part in np.flatnonzero(np.bincount(parts, index.cells.states) == 0):
        spark, rest = cells.select(parts == part), cells.select(parts != part)
        if around := rest.bounds:
            if _are_inside(_corners(rest), spark.xs, spark.ys).any():
                continue
            if spark.inside(around).any() and _is_left_over(spark, cells, rule, generation):
                continue
        yield spark.moved(box.x, box.y)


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
