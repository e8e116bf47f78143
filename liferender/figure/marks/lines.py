"""Marks that are lines: frames, rings, arrows and outlines."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import dist, hypot

import numpy as np

from liferender.color import Color
from liferender.figure.arrows import arrow
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.attached import PixelAnchor
from liferender.figure.marks.regions import as_mask, entries
from liferender.geometry import Array, Outline, Point, Position, Rect
from liferender.lattice import SQUARE, Lattice
from liferender.paint.outlines import circle, polygon, polyline
from liferender.paint.picture import Box, Item, Path
from liferender.scene.looks.style import Style
from liferender.scene.marks import BoxMark, LineMark, Mark, Ring
from liferender.scene.selectors import FixedCells, Inside
from liferender.scene.spec import Panel
from liferender.scene.syntax.scalars import Length

_CELL_ARROW = 0.74  # of the cell
_HALF = Fraction(1, 2)
_STRONGEST_DISC = 90  # alpha; the cells must show through a ring's fill


def usual_stroke(viewport: Viewport, style: Style) -> float:
    """Under `max_width` it goes by the text alone, so that all the figures of a book have the same."""
    em, snap = viewport.font_size, viewport.medium.snap
    if style.max_width:
        return max(snap(em / 8), viewport.medium.up(1e-9))
    return snap(max(em / 8, min(viewport.cell_size / 8, em / 4), viewport.line))


class LineDrawer:
    """Each method gives nothing for a mark that lies outside the view."""

    def __init__(self, viewport: Viewport, panel: Panel, width: Length | None) -> None:
        self._viewport, self._snap, palette = viewport, viewport.medium.snap, panel.palette
        self._usual, self._accent = palette.mark_color, palette.line_color
        self._stroke = viewport.medium.length(width) if width else usual_stroke(viewport, panel.style)
        self._is_stated = bool(width)

    def frame(self, mark: BoxMark) -> list[Item]:
        viewport, stroke, rect = self._viewport, self._stroke, mark.rect
        if viewport.lattice is not SQUARE:
            return self.outline(Inside(rect), mark.color or self._usual)
        area = viewport.area
        lows, highs = (area.x, area.y), (area.x + area.width, area.y + area.height)

        def edge(position: Position, axis: int) -> float:
            # A side that lies on the board's border is drawn just inside it, so that it stays whole.
            near = position[axis] - stroke / 2
            is_on_board = lows[axis] - 1 <= position[axis] <= highs[axis] + 1
            return self._snap(
                min(max(near, lows[axis]), highs[axis] - stroke) if is_on_board else near + 1e-6
            )

        corners = (
            viewport.centre(x - _HALF, y - _HALF) for x, y in ((rect.x, rect.y), (rect.right, rect.bottom))
        )
        left, top, right, bottom = (edge(corner, axis) for corner in corners for axis in (0, 1))
        sides = [(left, y, right + stroke, y + stroke) for y in (top, bottom)]
        sides += [(x, top, x + stroke, bottom + stroke) for x in (left, right)]
        cut = [(max(a, lows[0]), max(b, lows[1]), min(c, highs[0]), min(d, highs[1])) for a, b, c, d in sides]
        color = mark.color or self._usual
        return [Box(a, b, c - a, d - b, color) for a, b, c, d in cut if c > a and d > b]

    def ring(self, mark: Ring, anchor: PixelAnchor) -> list[Item]:
        area, (x, y) = self._viewport.area, anchor.centre
        radius = (
            float(mark.radius) * self._viewport.cell_size if mark.radius else anchor.radius + self._stroke / 2
        )
        nearest = min(max(x, area.x), area.x + area.width), min(max(y, area.y), area.y + area.height)
        if dist((x, y), nearest) > radius + self._stroke:
            return []
        outline, fill = circle(x, y, radius), mark.fill
        disc = (
            [Path(outline, fill._replace(alpha=min(fill.alpha, _STRONGEST_DISC)), clip=area)] if fill else []
        )
        return [*disc, self._stroked(outline, mark.color)]

    def line(self, mark: Mark, points: list[Position]) -> list[Item]:
        return self._segments(list(pairwise(points)), mark.color)

    def arrow(self, mark: LineMark, points: list[Position]) -> list[Item]:
        """Its head is where it ends, or else where it leaves the view."""
        segments, color = self._cut(list(pairwise(points))), mark.color or self._usual
        return [
            *self._segments(segments[:-1], color),
            *(arrow(*last, self._stroke, color) for last in segments[-1:]),
        ]

    def cell_arrow(self, cell: Point, direction: Point, color: Color) -> Item:
        viewport, (x, y) = self._viewport, self._viewport.centre(*cell)
        reach = _CELL_ARROW * viewport.cell_size / 2 / hypot(*direction)
        dx, dy = direction[0] * reach, direction[1] * reach
        thickness = self._stroke if self._is_stated else viewport.cell_size / 10
        return arrow((x - dx, y - dy), (x + dx, y + dy), thickness, color)._replace(clip=viewport.area)

    def outline(self, region: FixedCells, color: Color | None) -> list[Item]:
        viewport = self._viewport
        # Where cells are finer than the line, it goes round blocks of them.
        shrink = max(1, round(self._stroke / viewport.cell_size))
        near = viewport.cells.grown(2 * shrink)
        near = near.moved(-(near.x % shrink), -(near.y % shrink))
        mask = as_mask(entries(region, near, shrink), near.shape(shrink))
        x, y = viewport.centre(near.x + Fraction(shrink - 1, 2), near.y + Fraction(shrink - 1, 2))
        size = viewport.cell_size * shrink
        loops = (
            polygon((x + dx * size, y + dy * size) for dx, dy in loop)
            for loop in _loops(mask, viewport.lattice)
        )
        outline = tuple(step for loop in loops for step in loop)
        return [self._stroked(outline, color)] if outline else []

    def _segments(self, segments: list[tuple[Position, Position]], color: Color | None) -> list[Item]:
        outline = tuple(step for segment in self._cut(segments) for step in polyline(segment))
        return [self._stroked(outline, color)] if outline else []

    def _stroked(self, outline: Outline, color: Color | None) -> Path:
        return Path(outline, color or self._accent, self._stroke, self._viewport.area)

    def _cut(self, segments: list[tuple[Position, Position]]) -> list[tuple[Position, Position]]:
        return [inside for segment in segments if (inside := self._inside(*segment))]

    def _inside(self, tail: Position, tip: Position) -> tuple[Position, Position] | None:
        area, enters, leaves = self._viewport.area, 0.0, 1.0
        for start, end, low, size in zip(tail, tip, (area.x, area.y), (area.width, area.height), strict=True):
            if start == end:
                leaves = leaves if low <= start <= low + size else 0
            else:
                first, last = sorted((edge - start) / (end - start) for edge in (low, low + size))
                enters, leaves = max(enters, first), min(leaves, last)
        begins, ends = (
            (tail[0] + t * (tip[0] - tail[0]), tail[1] + t * (tip[1] - tail[1])) for t in (enters, leaves)
        )
        return (begins, ends) if enters < leaves and begins != ends else None


def paths_through(stops: list[list[PixelAnchor]]) -> Iterator[list[Position]]:
    """One for each anchor at the end that has more, to the nearest at the other. It ends at their edges."""
    tails, *between, tips = stops
    inner = [anchor.centre for [anchor] in between]
    if not (tails and tips):
        return
    for own in max(tails, tips, key=len):
        others = tips if len(tails) >= len(tips) else tails
        other = min(others, key=lambda anchor: dist(anchor.centre, own.centre))
        tail, tip = (own, other) if others is tips else (other, own)
        if inner or dist(tail.centre, tip.centre) > tail.radius + tip.radius:
            centres = [tail.centre, *inner, tip.centre]
            yield [tail.edge_toward(centres[1]), *inner, tip.edge_toward(centres[-2])]


def _loops(mask: Array, lattice: Lattice) -> Iterator[list[Position]]:
    """The corners round each patch and each hole, in cell widths from the middle of the first entry."""
    padded, sides = np.pad(mask, 1), len(lattice.neighbors)
    whole = Rect(-1, -1, *padded.shape[::-1])
    edges = {
        (x, y, side)
        for side, (dx, dy) in enumerate(lattice.neighbors)
        for y, x in np.argwhere(mask & ~padded[Rect(dx, dy, *mask.shape[::-1]).slices_in(whole)]).tolist()
    }
    for edge in sorted(edges):
        corners = []
        while edge in edges:
            edges.remove(edge)
            before, edge = edge, _next_edge(edge, padded, lattice)
            if edge[2] != before[2]:
                x, y, (dx, dy) = *before[:2], lattice.outline[(before[2] + 1) % sides]
                corners.append((x - y * float(lattice.shear) + dx, y * lattice.row_height + dy))
        if corners:
            yield corners


def _next_edge(edge: tuple[int, int, int], padded: Array, lattice: Lattice) -> tuple[int, int, int]:
    """Clockwise round the patch: about the corner where this edge ends, through the cells that meet there."""
    x, y, side = edge
    sides = len(lattice.neighbors)
    while True:
        side = (side + 1) % sides
        dx, dy = lattice.neighbors[side]
        if not padded[y + dy + 1, x + dx + 1]:
            return x, y, side
        x, y, side = x + dx, y + dy, side + sides // 2
