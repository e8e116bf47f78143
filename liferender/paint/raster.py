"""Paints pictures as pixels. Each look is drawn once as a sprite; a board is then one gather."""

from functools import lru_cache

import numpy as np

from liferender.color import Color
from liferender.figure.picture import Board, Box, Look, Picture, Polygon, Skin, Text
from liferender.geometry import Array, Rect
from liferender.paint.inks import LEVELS, Inks, Raster, mapped, present
from liferender.paint.shapes import coverage
from liferender.paint.stencils import Stencil, stencil

_EAGER_PIXELS = 2**24  # Beyond this, only the sprites that a board uses are drawn.


class RasterPainter:
    def __init__(self) -> None:
        self.inks = Inks()
        self._atlases: dict[Skin, _Atlas] = {}

    @property
    def has_drawn_all_looks(self) -> bool:
        return all(atlas.is_eager for atlas in self._atlases.values())

    def paint(self, picture: Picture) -> Raster:
        shape, background = (int(picture.height), int(picture.width)), self.inks.number(picture.background)
        canvas = None
        for item in picture.items:
            if isinstance(item, Board):
                pixels = self._atlas(item.skin).paint(item)
                if canvas is None and pixels.shape[0] >= shape[0] and pixels.shape[1] >= shape[1]:
                    canvas = pixels[: shape[0], : shape[1]]
                    continue
                canvas = (
                    np.full(shape, background, self.inks.dtype)
                    if canvas is None
                    else canvas.astype(self.inks.dtype, copy=False)
                )
                target = canvas[int(item.y) :, int(item.x) :][: pixels.shape[0], : pixels.shape[1]]
                target[:] = pixels[: target.shape[0], : target.shape[1]]
            else:
                assert canvas is not None
                canvas = _stamped(canvas, _stencil(item), item.color, self.inks)
        assert canvas is not None
        return Raster(canvas, self.inks, _fingerprint(picture, canvas.size))

    def rehearse(self, picture: Picture) -> None:
        """Learn the picture's colours, without painting it if that can be avoided."""
        boards = [item for item in picture.items if isinstance(item, Board)]
        if len(boards) < len(picture.items):
            self.inks.seen.update(present(self.paint(picture).pixels).tolist())
            return
        self.inks.seen.add(self.inks.number(picture.background))
        for board in boards:
            self._atlas(board.skin).rehearse(board.cells)

    def _atlas(self, skin: Skin) -> "_Atlas":
        if skin not in self._atlases:
            self._atlases[skin] = _Atlas(skin, self.inks)
        return self._atlases[skin]


def _fingerprint(picture: Picture, pixels: int) -> int | None:
    if 8 * sum(item.cells.size for item in picture.items if isinstance(item, Board)) > pixels:
        return None
    return hash(
        tuple(
            (item.cells.tobytes(), item.crop, item.major_columns, item.major_rows)
            if isinstance(item, Board)
            else item
            for item in picture.items
        )
    )


def _stencil(item: Text | Polygon | Box) -> Stencil:
    if isinstance(item, Box):
        rect = Rect(*map(int, item[:4]))
        return Stencil(rect, np.full(rect.shape(), LEVELS, np.uint8))
    return stencil(item)


def _stamped(canvas: Array, mask: Stencil, color: Color, inks: Inks, cuts_out: bool = False) -> Array:
    whole = Rect(0, 0, canvas.shape[1], canvas.shape[0])
    if shared := whole.overlap(mask.rect):
        blended = inks.blend(
            canvas[shared.slices_in(whole)], color, mask.levels[shared.slices_in(mask.rect)], cuts_out
        )
        canvas = canvas.astype(inks.dtype, copy=False)
        canvas[shared.slices_in(whole)] = blended
    return canvas


@lru_cache(maxsize=64)
def _shape_stencil(shape: str, size: float, cell: int, line: int) -> Stencil:
    inner = cell - line
    return Stencil(
        Rect(line, line, inner, inner), np.rint(coverage(shape, size, inner) * LEVELS).astype(np.uint8)
    )


class _Atlas:
    """A skin's sprites."""

    def __init__(self, skin: Skin, inks: Inks) -> None:
        self._skin, self._inks = skin, inks
        self._cell, self._line = int(skin.cell), int(skin.line)
        self._grid = inks.number(skin.grid) if skin.line else 0
        self._major = inks.number(skin.major) if skin.line and skin.major else 0
        self._sprites: dict[int, Array] = {}
        self._chosen: list[int] = []
        self._strips: list[tuple[Array, list[int]]] = []
        self._rehearsed: set[int] = set()
        self.is_eager = True

    def rehearse(self, cells: Array) -> None:
        self._prepare(cells)
        for look in set(present(cells).tolist()) - self._rehearsed:
            self._inks.seen.update(present(self._sprites[look]).tolist(), (self._grid, self._major))
            self._rehearsed.add(look)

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
        skin, inner = self._skin, self._cell - self._line
        fill = self._inks.number(look.fill)
        sprite = np.full((self._cell, self._cell), self._grid, self._inks.dtype)
        sprite[self._line :, self._line :] = fill
        size = skin.shape_size * inner
        if skin.shape in ("square", "rounded") and inner > 4:
            size = max(
                2 - inner % 2, inner - 2 * int((inner - size) / 2 + 0.5)
            )  # straight edges lie on whole pixels
        for color, share in look.shapes:
            sprite = _stamped(
                sprite,
                _shape_stencil(skin.shape, size * share, self._cell, self._line),
                color,
                self._inks,
                not color.alpha,
            )
        return _stamped(sprite, stencil(look.label), look.label.color, self._inks) if look.label else sprite

    def _arrange(self, chosen: list[int]) -> None:
        """For each distinct row of pixels in the sprites: that row of every sprite, and where it occurs."""
        sprites = np.stack([self._sprites[n] for n in chosen], axis=1, dtype=self._inks.dtype)
        rows: dict[bytes, list[int]] = {}
        for y, row in enumerate(sprites):
            rows.setdefault(row.tobytes(), []).append(y)
        self._chosen, self._strips = chosen, [(sprites[ys[0]], ys) for ys in rows.values()]

    def paint(self, board: Board) -> Array:
        cell, line, cells = self._cell, self._line, board.cells
        chosen = self._prepare(cells)
        if chosen != self._chosen:
            self._arrange(chosen)
        if not self.is_eager:
            cells = np.searchsorted(chosen, cells)
        height, width = cells.shape[0] * cell, cells.shape[1] * cell
        pixels = np.empty((height + line, width + line), self._inks.dtype)
        pixels[height:], pixels[:, width:] = self._grid, self._grid
        for strip, ys in self._strips:
            is_uniform = (strip == strip[0, 0]).all()
            rows = strip[0, 0] if is_uniform else mapped(cells, _as_items(strip)).view(strip.dtype)
            for y in ys:
                pixels[y:height:cell, :width] = rows
        for first in range(line if self._skin.major else 0):
            for lines, major in ((pixels, board.major_rows), (pixels.T, board.major_columns)):
                lines[major.start * cell + first :: major.step * cell] = self._major
        return pixels[int(board.crop[1]) :, int(board.crop[0]) :][: int(board.height), : int(board.width)]


def _as_items(strip: Array) -> Array:
    """Each sprite's row as one item, which numpy copies whole."""
    size = strip[0].nbytes
    return strip.view(f"u{size}" if size in (1, 2, 4, 8) else f"V{size}")[:, 0]
