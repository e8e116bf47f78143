"""Marks that lie over the cells, and the sheet that they are drawn on. Measures are in pixels."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import count, takewhile
from math import dist, floor
from typing import Any, NamedTuple, TypeVar

import numpy as np

from liferender.errors import located
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.cells import Picks
from liferender.geometry import Area, Array, Point, Position, Rect, part_way
from liferender.paint.picture import Item, Text
from liferender.record import aligned, in_entries
from liferender.record.anchors import Anchors
from liferender.scene.marks import Mark, Spot, Target
from liferender.scene.selectors import is_constant

T = TypeVar("T")
_AIR = 0.2  # cells between an object and what goes with it
_SMALLER = 0.83  # each size of text, beside the last
_SAMPLES = 5  # frames that are looked at to choose a place for a whole animation


class Overlay(Mark):
    may_lack_room = False  # If `items` can raise an error, it is tried before anything is written.
    encircles = False  # If it goes round objects, text beside them keeps further off.

    def items(self, sheet: "Sheet") -> list[Item]:
        """`paint/picture.py` has the kinds of item."""
        raise NotImplementedError

    @property
    def finds_cells(self) -> bool:
        """Whether its place depends on which cells live."""
        return bool(self.targets or (self.cells and not is_constant(self.cells)))

    @property
    def is_fixed(self) -> bool:
        """Whether it is the same whichever cells live, so that it can be drawn once."""
        return not self.finds_cells


class PixelAnchor(NamedTuple):
    """An object, or a spot."""

    centre: Position
    half_width: float = 0
    half_height: float = 0
    radius: float = 0

    def edge_toward(self, other: Position) -> Position:
        return part_way(self.centre, other, self.radius / (dist(self.centre, other) or 1))


class Sheet(Picks):
    """It serves one board, picture after picture."""

    def __init__(self, spec: BoardSpec, viewport: Viewport) -> None:
        super().__init__(spec)
        self.viewport, self.style, self.palette = viewport, spec.panel.style, spec.panel.palette
        # The one that is shown, or those of the filled rows of a space-time diagram.
        self.generations: Sequence[int] = spec.generations[:1]
        self.time: Fraction | int = 0  # the last of them, or in a tween somewhat more
        self.drawn: list[Item] = []  # by the marks before, in this picture
        self.is_trial = False  # It is drawn to find out if it has room, before anything is written.
        self._kept: dict[object, Any] = {}
        self._has_rings = any(isinstance(m, Overlay) and m.encircles and m.targets for m in spec.panel.marks)

    def items_of(self, mark: Overlay, generations: Sequence[int], time: Fraction | int) -> list[Item]:
        """In a diagram, a mark finds its cells in the rows of its own `generations`."""
        self.generations, self.time, self._first = generations, time, 0
        if self.spec.is_spacetime and mark.generations and mark.finds_cells:
            self.generations = generations[: bisect_right(generations, mark.generations[1])]
            self.time, self._first = self.generations[-1], mark.generations[0]
        with located(mark.place):
            return mark.items(self)

    def once(self, key: object, work: Callable[[], T]) -> T:
        """For a choice that holds in all pictures, so that nothing jumps."""
        if key not in self._kept:
            self._kept[key] = work()
        kept: T = self._kept[key]
        return kept

    def font_size(self, mark: Mark, share: float = 1) -> float:
        viewport = self.viewport
        return mark.font_size.pixels(viewport.medium.dpi) if mark.font_size else share * viewport.font_size

    def legible_sizes(self, size: float) -> list[float]:
        """The sizes that text may shrink through to fit."""
        least = min(size, 1.5 * self.viewport.medium.smallest_label)
        return [*takewhile(lambda each: each > least, (size * _SMALLER**step for step in count())), least]

    def anchors(
        self, spot: Spot | Target, generation: int | None = None, echoes: bool = False
    ) -> list[PixelAnchor]:
        """One for a position, and one for each copy or object of a target: now, or in that generation.

        With `echoes`, an object that joined edges cut has one for each piece.
        """
        spec, viewport, time = self.spec, self.viewport, self.time if generation is None else generation
        dx, dy = (0, 0) if generation is None or spec.is_spacetime else self._travel(generation)
        if not isinstance(spot, Target):
            return [PixelAnchor(viewport.centre(spot[0] - dx, spot[1] - dy))]
        if spec.is_spacetime:
            dx, dy = self.strip(floor(time), Rect(0, 0, 1, 1)).x, -bisect_left(spec.track.rows, floor(time))
        size, found = viewport.cell_size, []
        for each in self.once(spot, lambda: Anchors(spot, spec.run, spec.lattice, spec.shown)).at(time):
            if each.is_echo and not echoes:
                continue
            x, y = viewport.centre(each.cell[0] - dx, each.cell[1] - dy)
            halves = (each.radius,) * 2 if self._has_rings else (each.half_width, each.half_height)
            sizes = ((half + _AIR) * size for half in (*halves, each.radius))
            found.append(PixelAnchor((x + each.dx * size, y + each.dy * size), *sizes))
        return found

    def _travel(self, generation: int) -> Point:
        """How far the view is then from where it is now."""
        then, now = (self.spec.camera.at(each) for each in (generation, self.generations[-1]))
        return then.x - now.x, then.y - now.y

    @property
    def words(self) -> list[Area]:
        """Where the marks before have written."""
        lines = (item for item in self.drawn if isinstance(item, Text))
        return [Area(x, y - 0.7 * em, face.width(text) * em, 0.8 * em) for x, y, text, face, em, _ in lines]

    def glimpses(self, mark: Mark, samples: int = _SAMPLES) -> list["Glimpse"]:
        """Of a few of the frames in which it shows. A zoom has none, since its cells never keep still."""
        spec = self.spec
        due = [] if spec.camera.zooms else list(filter(mark.shows_at, spec.shown))
        chosen = sorted({due[(len(due) - 1) * n // (samples - 1)] for n in range(samples)}) if due else []
        return [Glimpse(each, self._live(each), self.viewport) for each in chosen]

    def _live(self, generation: int) -> Array:
        spec, cells, shrink = self.spec, self.viewport.cells, self.viewport.scale.shrink
        if spec.is_spacetime:
            return self.once(cells, self._live_rows)
        view = cells.moved(*self._travel(generation))
        return self.once((generation, view), lambda: spec.run.at(generation).window(view, shrink) != 0)

    def _live_rows(self) -> Array:
        spec, cells, shrink = self.spec, self.viewport.cells, self.viewport.scale.shrink
        live, rows = np.zeros(cells.shape(shrink), bool), spec.track.rows
        filled = range(bisect_right(rows, spec.generations[max(0, spec.revealed - 1)]))
        shown = [y for y in range(cells.y, cells.bottom, shrink) if y in filled]
        for y, universe in zip(shown, spec.run.through([rows[y] for y in shown]), strict=True):
            live[(y - cells.y) // shrink] = universe.window(self.strip(rows[y], cells), shrink)[0] != 0
        return live


class Glimpse(NamedTuple):
    """Where the live cells are in one frame."""

    generation: int
    live: Array  # for the viewport's cells, or blocks of them
    viewport: Viewport

    def hidden_by(self, boxes: Iterable[Area], air: float = -0.5) -> int:
        """The live cells that they cover, or come within so many pixels of."""
        cells, shrink, hidden = self.viewport.cells, self.viewport.scale.shrink, 0
        for box in boxes:
            if under := self.viewport.cells_under(box.grown(air, air)).overlap(cells):
                entries = in_entries(aligned(under.moved(-cells.x, -cells.y), shrink), shrink)
                hidden += int(self.live[entries.y : entries.bottom, entries.x : entries.right].sum())
        return hidden
