"""`{outline: CELLS}`: a line along the edges of those cells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from liferender.geometry import Array, Position, Rect
from liferender.lattice import Lattice
from liferender.marks import CELLS, STROKE_KEYS, Entry, Item, Key, Mark, Selector, Sheet, Sketch, Stroked
from liferender.marks.cells import backing, sketch_of
from liferender.record.cell_sets import as_mask, entries
from liferender.scene.mark_entry import PARTS, PICKING_KEYS
from liferender.scene.selectors import AllBut, AnyOf, Inside, Within

KEYS = {
    "outline": Key(CELLS, "Draws a line along the edges of these cells."),
    "parts": PARTS,
    **PICKING_KEYS,
    **STROKE_KEYS,
}


def read(entry: Entry) -> list[Mark]:
    cells = entry.cells(entry.selector("outline"))
    line = Outlined(cells=cells, **entry.common)
    marks, parts = backing(cells, entry.common), entry.parts(cells)
    rest = Within(cells, AllBut(AnyOf(tuple(share for _, share in parts)))) if parts else cells
    marks.append(replace(line, cells=rest))
    for name, share in parts:
        accent, tint = entry.setting.next_colors()
        marks += backing(share, entry.common | {"fill": tint, "legend": name})
        marks.append(replace(line, cells=share, color=line.color or accent, legend=name))
    return marks


@dataclass(frozen=True, eq=False, kw_only=True)
class Outlined(Stroked):
    cells: Selector

    def items(self, sheet: Sheet) -> list[Item]:
        viewport = sheet.viewport
        region = sheet.region(self.cells, sheet.generations, viewport.cells.grown(1))
        # Where cells are finer than the line, it goes round blocks of them.
        shrink = max(1, round(self.thickness(sheet) / viewport.cell_size))
        near = viewport.cells.grown(2 * shrink)
        near = near.moved(-(near.x % shrink), -(near.y % shrink))
        loops = _loops(as_mask(entries(region, near, shrink), near.shape(shrink)), viewport.lattice)
        x, y = viewport.centre(near.x + Fraction(shrink - 1, 2), near.y + Fraction(shrink - 1, 2))
        size = viewport.cell_size * shrink
        paths = ([(x + dx * size, y + dy * size) for dx, dy in [*loop, loop[0]]] for loop in loops)
        return self.lines(sheet, paths)

    def in_playground(self) -> list[Sketch] | None:
        cells = sketch_of(self.cells)
        return [cells | self.pen | {"isOutline": True}] if cells else None

    def in_swatch(self, view: Rect) -> Mark:
        return replace(self, cells=Inside(view.grown(-1)))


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
                (x, y), (dx, dy) = lattice.upright(*before[:2]), lattice.outline[(before[2] + 1) % sides]
                corners.append((x + dx, y + dy))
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
