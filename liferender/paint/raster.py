"""Paints pictures as pixels, in numbered inks. It remembers the picture before, to spare work on the next."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import zip_longest
from operator import is_
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from liferender.color import CLEAR
from liferender.geometry import Array, Rect, enclosing, extent
from liferender.paint.atlas import Atlas, agree, first_pixel, sprite_form
from liferender.paint.inks import LEVELS, Inks, Raster
from liferender.paint.picture import Box, CellGrid, Cubes, Faded, Item, Path, Picture, Text

if TYPE_CHECKING:
    from liferender.paint.cubes import CubePainter
    from liferender.paint.smooth_raster import SmoothPainter

Overlay = Text | Path | Box


class _Footprint(NamedTuple):
    """The pixels that an overlay touches. For a thin line they are far fewer than those of its rectangle."""

    rect: Rect | None = None
    places: Array = np.empty(0, np.intp)  # in the page, counted in reading order
    levels: Array = np.empty(0, np.uint8)


class RasterPainter:
    def __init__(self, inks: Inks | None = None) -> None:
        self.inks = inks or Inks()
        self._before: list[Item] = []
        self._page, self._background = Rect(0, 0, 0, 0), CLEAR
        self._footprints: dict[Overlay, _Footprint] = {}
        self._atlases: dict[object, Atlas] = {}
        self._stacks: dict[tuple[float, float], CubePainter] = {}  # by where they stand
        self._kept: list[tuple[Item, Array]] = []  # the pixels of smooth boards and faded groups

    @cached_property
    def _smooth(self) -> SmoothPainter:
        from liferender.paint.smooth_raster import SmoothPainter

        return SmoothPainter(self.inks)

    def paint(self, picture: Picture) -> Raster:
        page, items = Rect(0, 0, int(picture.width), int(picture.height)), picture.items
        before, known = (self._before, self._footprints) if page == self._page else ([], {})
        footprints = {item: known.get(item) or _footprint(item, page) for item in _overlays(items)}
        self._before, self._page, self._footprints = items, page, footprints
        self._forget_all_but(items)
        canvas, rest = self._ground(picture, page)
        for item in rest:
            if isinstance(item, CellGrid):
                canvas = self._pasted(canvas, self._board(item), int(item.x), int(item.y))
            elif isinstance(item, Cubes):
                canvas = self._pasted(canvas, self._stack(item), int(item.x), int(item.y))
            elif isinstance(item, Faded):
                canvas = self._with_faded(canvas, item, picture)
            else:
                canvas = self._stamped(canvas, item, footprints[item])
        cells = _changed_cells(before, items) if picture.background == self._background else None
        self._background = picture.background
        if cells is None:
            return Raster(canvas, self.inks)
        overlays = _changed_overlays(before, items, known | footprints)
        changed = enclosing(rect.overlap(page) for rect in (*cells, *overlays)) or Rect(0, 0, 1, 1)
        return Raster(canvas, self.inks, changed, overlays)

    def _forget_all_but(self, items: list[Item]) -> None:
        keys = {_atlas_key(board) for board in _boards(items)}
        self._atlases = {key: atlas for key, atlas in self._atlases.items() if key in keys}
        stands = {item[:2] for item in items if isinstance(item, Cubes)}
        self._stacks = {place: painter for place, painter in self._stacks.items() if place in stands}
        self._kept = [kept for kept in self._kept if any(_are_same(kept[0], item) for item in items)]

    def _once(self, item: Item, paint: Callable[[], Array]) -> Array:
        """What stands still while something else changes is not painted again."""
        pixels = next((pixels for kept, pixels in self._kept if _are_same(kept, item)), None)
        if pixels is None:
            self._kept.append((item, pixels := paint()))
        return pixels

    def _with_faded(self, canvas: Array, group: Faded, picture: Picture) -> Array:
        alone = picture._replace(background=CLEAR, items=group.items)
        over = self._once(group, lambda: RasterPainter(self.inks).paint(alone).pixels)
        if len(places := np.flatnonzero((over != canvas) & (over != 0))):
            mixed = self.inks.faded(canvas.take(places), over.take(places), group.opacity)
            canvas = canvas.astype(self.inks.dtype, copy=False)
            canvas.put(places, mixed)
        return canvas

    def _ground(self, picture: Picture, page: Rect) -> tuple[Array, list[Item]]:
        """A canvas with the first board on it, and the items that are yet to be painted."""
        background, items = self.inks.number(picture.background), picture.items
        if not (items and isinstance(first := items[0], CellGrid)):
            return np.full(page.shape(), background, self.inks.dtype), items
        pixels, x, y = self._board(first), int(first.x), int(first.y)
        if not (first.is_snapped or x or y) and pixels.shape == page.shape() and not items[1:]:
            return pixels, []
        canvas = np.empty(page.shape(), self.inks.dtype)
        canvas[:y] = canvas[y + len(pixels) :] = background
        canvas[:, :x] = canvas[:, x + pixels.shape[1] :] = background
        return self._pasted(canvas, pixels, x, y), items[1:]

    def _board(self, board: CellGrid) -> Array:
        if not board.is_snapped:
            return self._once(board, lambda: self._smooth.paint(board))
        if (key := _atlas_key(board)) not in self._atlases:
            self._atlases[key] = Atlas(board, self.inks)
        return self._atlases[key].paint(board)

    def _stack(self, stack: Cubes) -> Array:
        from liferender.paint.cubes import CubePainter

        if not ((painter := self._stacks.get(stack[:2])) and painter.can_grow_into(stack)):
            painter = self._stacks[stack[:2]] = CubePainter(stack, self.inks)
        return painter.paint(stack)

    def _pasted(self, canvas: Array, pixels: Array, x: int, y: int) -> Array:
        canvas = canvas.astype(self.inks.dtype, copy=False)
        target = canvas[y:, x:][: pixels.shape[0], : pixels.shape[1]]
        target[:] = pixels[: target.shape[0], : target.shape[1]]
        return canvas

    def _stamped(self, canvas: Array, item: Overlay, footprint: _Footprint) -> Array:
        rect, places, levels = footprint
        if rect and _is_solid(item):
            ink = self.inks.number(item.color)
            canvas = canvas.astype(self.inks.dtype, copy=False)
            canvas[rect.slices_in(self._page)] = ink
            return canvas
        blended = self.inks.blend(canvas.take(places), item.color, levels)
        canvas = canvas.astype(self.inks.dtype, copy=False)
        canvas.put(places, blended)
        return canvas


def _overlays(items: list[Item]) -> list[Overlay]:
    return [item for item in items if isinstance(item, Overlay)]


def _are_same(ours: Item, theirs: Item) -> bool:
    """A group is the same at any opacity."""
    if isinstance(ours, Faded) and isinstance(theirs, Faded):
        return len(ours.items) == len(theirs.items) and all(map(is_, ours.items, theirs.items))
    return ours is theirs


def _boards(items: list[Item]) -> list[CellGrid]:
    return [item for item in items if isinstance(item, CellGrid)]


def _atlas_key(board: CellGrid) -> object:
    return board.area, sprite_form(board)


def _is_solid(item: Overlay) -> bool:
    return isinstance(item, Box) and item.color.alpha == 255


def _footprint(item: Overlay, page: Rect) -> _Footprint:
    if isinstance(item, Box):
        rect = Rect(*map(int, item[:4]))
        mask: Array = np.broadcast_to(np.uint8(LEVELS), np.maximum(rect.shape(), 0))
    else:
        from liferender.paint.stencils import stencil

        rect, mask = stencil(item)
    shown = page.overlap(rect)
    if not shown or _is_solid(item):
        return _Footprint(shown)
    levels = mask[shown.slices_in(rect)].ravel()
    touched = np.flatnonzero(levels != 0)
    places = touched + touched // shown.width * (page.width - shown.width) + shown.y * page.width + shown.x
    return _Footprint(shown, places, levels[touched])


def _changed_overlays(before: list[Item], after: list[Item], known: dict[Overlay, _Footprint]) -> list[Rect]:
    pairs = (pair for pair in zip_longest(_overlays(before), _overlays(after)) if pair[0] != pair[1])
    return [rect for pair in pairs for item in pair if item and (rect := known[item].rect)]


def _changed_cells(before: list[Item], after: list[Item]) -> list[Rect] | None:
    """Around the cells that differ on each board. None if more than cells and overlays may differ."""
    old_boards, new_boards = _boards(before), _boards(after)
    is_untracked = any(isinstance(item, Faded | Cubes) for item in (*before, *after))
    if not before or is_untracked or len(old_boards) != len(new_boards):
        return None
    rects = []
    for old, new in zip(old_boards, new_boards, strict=True):
        was, now = old.layers[0], new.layers[0]
        if not (new.is_snapped and _framing(old) == _framing(new) and agree(was.looks, now.looks)):
            return None
        if cells := extent(was.cells != now.cells):
            pixels = Rect(*(side * int(now.size) for side in cells))
            rects.append(pixels.moved(*first_pixel(new)).moved(int(new.x), int(new.y)))
    return rects


def _framing(board: CellGrid) -> tuple[object, ...]:
    """All but its cells."""
    layer = board.layers[0]
    return board._replace(layers=()), layer.x, layer.y, layer.size, layer.cells.shape
