"""Paints boards that lie on whole pixels. Each look is drawn once as a sprite; a board is then one gather."""

from collections.abc import Sequence
from operator import eq

import numpy as np

from liferender.geometry import Array, Point
from liferender.paint.inks import LEVELS, Inks, mapped, present
from liferender.paint.picture import CellGrid, GridLines, Look

_FEW_LOOKS = 4  # It is quicker to draw so many than to find out which are used.
_MOST_PIXELS = 2**24  # of sprites that are kept


def sprite_form(board: CellGrid) -> tuple[object, ...]:
    """All that its sprites depend on, but for their looks."""
    lines = [(each.width, each.color, each.strength) for each in board.lines[:1]]
    return board.layers[0].size, board.shape, board.shape_size, board.background, *lines


def agree(ours: Sequence[Look], theirs: Sequence[Look]) -> bool:
    """Whether each number that both have means the same. A board's looks only ever grow."""
    return ours is theirs or all(map(eq, ours, theirs))


def first_pixel(board: CellGrid) -> Point:
    """That of its first sprite, from its own corner. A sprite has the lines on its top and left."""
    layer = board.layers[0]
    return round(layer.x - board.line / 2), round(layer.y - board.line / 2)


class Atlas:
    """The sprites for boards of one `sprite_form`. Each is drawn when it first shows, so no ink is wasted."""

    def __init__(self, board: CellGrid, inks: Inks) -> None:
        self._board, self._inks = board, inks
        self._cell, self._line = int(board.layers[0].size), int(board.line)
        self._closing = self._sprite(Look(board.background))[0, 0]  # the ink of the last lines
        self._looks: Sequence[Look] = ()
        self._sprites: dict[int, Array] = {}
        self._places: Array | None = None  # of each look in the stack, unless that is its number
        self._strips: list[tuple[Array, list[int]]] = []
        self._stack: Array = np.empty(0)
        self._last: tuple[Array, Array] | None = None  # cells and their pixels

    def paint(self, board: CellGrid) -> Array:
        """The pixels hold only until the next call."""
        layer = board.layers[0]
        self._draw(layer.looks, layer.cells)
        cells = layer.cells if self._places is None else mapped(layer.cells, self._places)
        pixels = self._retouched(cells)
        pixels = self._gathered(cells) if pixels is None else pixels
        self._last, (x, y) = (cells, pixels), first_pixel(board)
        pixels = pixels[-y:, -x:][: int(board.height), : int(board.width)]
        for lines in board.lines[1:]:
            pixels = self._ruled(
                pixels, lines, round(lines.x - lines.width / 2), round(lines.y - lines.width / 2)
            )
        return pixels

    def _draw(self, looks: Sequence[Look], cells: Array) -> None:
        if not agree(looks, self._looks):
            self._looks, self._sprites = (), {}
        if len(looks) > len(self._looks):
            self._looks = looks
        new = []
        if len(self._sprites) < len(self._looks):
            used = range(len(looks)) if len(looks) <= _FEW_LOOKS else present(cells).tolist()
            new = [number for number in used if number not in self._sprites]
            if new and (len(self._sprites) + len(new)) * self._cell**2 > _MOST_PIXELS:
                self._sprites = {number: self._sprites[number] for number in used if number in self._sprites}
            self._sprites |= {number: self._sprite(looks[number]) for number in new}
        if new or self._stack.dtype != self._inks.dtype:
            self._arrange()

    def _sprite(self, look: Look) -> Array:
        fill = self._inks.number(look.fill)
        sprite = np.full((self._cell, self._cell), fill, self._inks.dtype)
        for lines in self._board.lines[:1]:
            sprite = self._ruled(sprite, lines, 0, 0)
        if not (look.shapes or look.icon or look.label):
            return sprite
        from liferender.paint.stencils import with_look

        return with_look(sprite, look, self._board, self._inks)

    def _ruled(self, pixels: Array, lines: GridLines, x: int, y: int) -> Array:
        """A copy, with lines that start at those pixels."""
        down, across = (
            (np.arange(length) - start) % int(lines.spacing) < lines.width
            for length, start in zip(pixels.shape, (y, x), strict=True)
        )
        if lines.strength == 1:
            ink = self._inks.number(lines.color)
            pixels = pixels.astype(self._inks.dtype)
            pixels[down] = pixels[:, across] = ink
            return pixels
        level = np.array(round(lines.strength * LEVELS))
        rows, columns = (
            self._inks.blend(part, lines.color, level, cuts_out=True)
            for part in (pixels[down], pixels[:, across])
        )
        pixels = pixels.astype(self._inks.dtype)
        pixels[down], pixels[:, across] = rows, columns
        return pixels

    def _arrange(self) -> None:
        """For each distinct row of pixels in the sprites: that row of every sprite, and where it occurs."""
        numbers = sorted(self._sprites)
        self._stack, self._last = np.stack([self._sprites[n] for n in numbers], dtype=self._inks.dtype), None
        places = np.searchsorted(numbers, range(numbers[-1] + 1)).astype(np.min_scalar_type(len(numbers)))
        self._places = None if len(places) == len(numbers) else places
        sprites = self._stack.swapaxes(0, 1).copy()
        rows: dict[bytes, list[int]] = {}
        for y, row in enumerate(sprites):
            rows.setdefault(row.tobytes(), []).append(y)
        self._strips = [(sprites[ys[0]], ys) for ys in rows.values()]

    def _gathered(self, cells: Array) -> Array:
        cell, line = self._cell, self._line
        height, width = cells.shape[0] * cell, cells.shape[1] * cell
        pixels = np.empty((height + line, width + line), self._inks.dtype)
        pixels[height:] = pixels[:, width:] = self._closing
        for strip, ys in self._strips:
            is_uniform = (strip == strip[0, 0]).all()
            rows = strip[0, 0] if is_uniform else mapped(cells, _as_items(strip)).view(strip.dtype)
            for y in ys:
                pixels[y:height:cell, :width] = rows
        return pixels

    def _retouched(self, cells: Array) -> Array | None:
        """The board before, with the cells that changed painted over; None if too many did."""
        if not self._last or self._last[0].shape != cells.shape:
            return None
        changed = np.flatnonzero(self._last[0] != cells)
        if 16 * len(changed) > cells.size:
            return None
        (rows, columns), cell, pixels = cells.shape, self._cell, self._last[1]
        ys, xs = np.divmod(changed, columns)
        blocks = pixels[: rows * cell, : columns * cell].reshape(rows, cell, columns, cell)
        _as_items(blocks)[ys, :, xs] = _as_items(self._stack).take(cells.take(changed), axis=0)
        return pixels


def _as_items(pixels: Array) -> Array:
    """Each row of a sprite, along the last axis, as one item, which numpy copies whole."""
    size = pixels.shape[-1] * pixels.itemsize
    return pixels.view(f"u{size}" if size in (1, 2, 4, 8) else f"V{size}")[..., 0]
