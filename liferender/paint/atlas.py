"""Paints boards. Each look is drawn once as a sprite; a board is then one gather."""

from functools import lru_cache

import numpy as np

from liferender.geometry import Array, Rect
from liferender.paint.inks import LEVELS, Inks, mapped, present
from liferender.paint.picture import CellGrid, Look, Skin
from liferender.paint.shapes import coverage
from liferender.paint.stencils import Stencil, icon_paths, stamped, stencil

_EAGER_PIXELS = 2**24  # Beyond this, only the sprites that a board uses are drawn.


@lru_cache(maxsize=64)
def _shape_stencil(shape: str, size: float, cell: int, line: int) -> Stencil:
    inner = cell - line
    return Stencil(
        Rect(line, line, inner, inner), np.rint(coverage(shape, size, inner) * LEVELS).astype(np.uint8)
    )


class Atlas:
    """A skin's sprites."""

    def __init__(self, skin: Skin, inks: Inks) -> None:
        self._skin, self._inks = skin, inks
        self._cell, self._line = int(skin.cell), int(skin.line)
        self._grid = inks.number(skin.grid) if skin.line else 0
        self._major = inks.number(skin.major) if skin.line and skin.major else 0
        self._sprites: dict[int, Array] = {}
        self._chosen: list[int] = []
        self._strips: list[tuple[Array, list[int]]] = []
        self._stack: Array = np.empty(0)
        self._last: tuple[Array, Array] | None = None  # cells and their pixels
        self.is_eager = True

    def _prepare(self, cells: Array) -> list[int]:
        """Draw the sprites that are needed, and return their numbers."""
        looks = self._skin.looks
        self.is_eager = len(looks) * self._cell**2 <= _EAGER_PIXELS
        if self.is_eager and len(self._sprites) == len(looks):
            return list(self._sprites)
        chosen = list(range(len(looks))) if self.is_eager else present(cells).tolist()
        self._sprites = {
            n: self._sprites[n] if n in self._sprites else self._sprite(looks[n]) for n in chosen
        }
        return chosen

    def _sprite(self, look: Look) -> Array:
        skin, inner, look = self._skin, self._cell - self._line, look.at_size(self._cell)
        fill = self._inks.number(look.fill)
        sprite = np.full((self._cell, self._cell), self._grid, self._inks.dtype)
        sprite[self._line :, self._line :] = fill
        size = skin.shape_size * inner
        if skin.shape in ("square", "rounded") and inner > 4:
            size = max(
                2 - inner % 2, inner - 2 * int((inner - size) / 2 + 0.5)
            )  # straight edges lie on whole pixels
        for color, share in look.shapes:
            sprite = stamped(
                sprite,
                _shape_stencil(skin.shape, size * share, self._cell, self._line),
                color,
                self._inks,
                not color.alpha,
            )
        for path in icon_paths(look.icon, self._line, inner) if look.icon else ():
            sprite = stamped(sprite, stencil(path), path.color, self._inks)
        return stamped(sprite, stencil(look.label), look.label.color, self._inks) if look.label else sprite

    def _arrange(self, chosen: list[int]) -> None:
        """For each distinct row of pixels in the sprites: that row of every sprite, and where it occurs."""
        self._stack, self._last = np.stack([self._sprites[n] for n in chosen], dtype=self._inks.dtype), None
        sprites = self._stack.swapaxes(0, 1).copy()
        rows: dict[bytes, list[int]] = {}
        for y, row in enumerate(sprites):
            rows.setdefault(row.tobytes(), []).append(y)
        self._chosen, self._strips = chosen, [(sprites[ys[0]], ys) for ys in rows.values()]

    def _gathered(self, cells: Array) -> Array:
        cell, line = self._cell, self._line
        height, width = cells.shape[0] * cell, cells.shape[1] * cell
        pixels = np.empty((height + line, width + line), self._inks.dtype)
        pixels[height:], pixels[:, width:] = self._grid, self._grid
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

    def paint(self, board: CellGrid) -> Array:
        """The pixels hold only until the next call."""
        cell, line, cells = self._cell, self._line, board.cells
        chosen = self._prepare(cells)
        if chosen != self._chosen or self._stack.dtype != self._inks.dtype:
            self._arrange(chosen)
        if not self.is_eager:
            cells = np.searchsorted(chosen, cells)
        pixels = self._retouched(cells)
        pixels = self._gathered(cells) if pixels is None else pixels
        self._last = cells, pixels
        if self._skin.major:
            pixels = pixels.copy()
        for first in range(line if self._skin.major else 0):
            for lines, major in ((pixels, board.major_rows), (pixels.T, board.major_columns)):
                lines[major.start * cell + first :: major.step * cell] = self._major
        return pixels[int(board.crop[1]) :, int(board.crop[0]) :][: int(board.height), : int(board.width)]


def _as_items(pixels: Array) -> Array:
    """Each row of a sprite, along the last axis, as one item, which numpy copies whole."""
    size = pixels.shape[-1] * pixels.itemsize
    return pixels.view(f"u{size}" if size in (1, 2, 4, 8) else f"V{size}")[..., 0]
