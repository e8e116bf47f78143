"""Antialiased masks for text, paths and cells. Each glyph is drawn once, and lines are made of them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.geometry import Area, Array, Rect, bent, placed
from liferender.paint import scan
from liferender.paint.inks import LEVELS, Inks
from liferender.paint.picture import CellGrid, Look, Path, Text
from liferender.paint.shapes import coverage
from liferender.text.font import Font

_GLYPH_PLACES = 4  # across a pixel, and down it


class Stencil(NamedTuple):
    rect: Rect
    levels: Array


_NOTHING = Stencil(Rect(0, 0, 0, 0), np.zeros((0, 0), np.uint8))


@lru_cache(maxsize=128)
def stencil(item: Text | Path) -> Stencil:
    if isinstance(item, Text):
        return _text(item)
    edges = scan.stroked(item.outline, item.stroke) if item.stroke else scan.filled(item.outline)
    return _mask(edges, item.clip)


def _mask(edges: Array, clip: Area | None = None) -> Stencil:
    bounds = scan.bounds(edges)
    x, y, width, height = clip or bounds
    rect = bounds.overlap(Rect.between(*map(round, (x, y, x + width, y + height))))
    return Stencil(rect, np.rint(scan.coverage(edges, rect) * LEVELS).astype(np.uint8)) if rect else _NOTHING


def _text(text: Text) -> Stencil:
    places, masks = [], []
    for font, number, dx, dy, _, _ in text.glyphs:
        x, across = divmod(round((text.x + dx * text.size) * _GLYPH_PLACES), _GLYPH_PLACES)
        y, down = divmod(round((text.y + dy * text.size) * _GLYPH_PLACES), _GLYPH_PLACES)
        (left, top, width, height), levels = _glyph(font, number, text.size, across, down)
        if width:
            places.append((x + left, y + top, x + left + width, y + top + height))
            masks.append(levels)
    if not masks:
        return _NOTHING
    lefts, tops, rights, bottoms = zip(*places, strict=True)
    whole = Rect.between(min(lefts), min(tops), max(rights), max(bottoms))
    total = np.zeros(whole.shape(), np.uint8)
    for (left, top, right, bottom), levels in zip(places, masks, strict=True):
        total[top - whole.y : bottom - whole.y, left - whole.x : right - whole.x] += levels
    return Stencil(whole, np.minimum(total, LEVELS))


@lru_cache(maxsize=2048)
def _glyph(font: Font, number: int, size: float, across: int, down: int) -> Stencil:
    return _mask(_glyph_edges(font, number, size) + np.array([across, down] * 2) / _GLYPH_PLACES)


@lru_cache(maxsize=256)
def _glyph_edges(font: Font, number: int, size: float) -> Array:
    return scan.filled(placed(font.outline(number), 0, 0, size))


def on_cell(look: Look, corner: int, side: int) -> list[Path | Text]:
    """Its icon and its label, bottom first, in a square of whole pixels."""
    middle, items = corner + side / 2, list[Path | Text]()
    if icon := look.icon:
        for outline, color in icon.layers:
            steps = placed(outline, middle, middle, side * icon.size)
            if 0 < icon.pixels <= side * icon.size:  # The edges of its own pixels then lie on the picture's.
                steps = bent(steps, lambda x, y: (round(x), round(y)))
            items.append(Path(steps, color))
    if label := look.label:
        items.append(label._replace(x=label.x + middle, y=label.y + middle))
    return items


def with_look(sprite: Array, look: Look, board: CellGrid, inks: Inks) -> Array:
    """The pixels of one of the board's cells, with all that lies on its fill."""
    line, size = int(board.line), board.shape_size
    inner = len(sprite) - line
    if board.shape in ("square", "rounded") and inner > 4:  # Straight edges lie on whole pixels.
        size = max(2 - inner % 2, inner - 2 * int((inner - size) / 2 + 0.5))
    for color, share in look.shapes:
        sprite = stamped(sprite, _shape(board.shape, size, share, inner, line), color, inks, not color.alpha)
    for item in on_cell(look, line, inner):
        sprite = stamped(sprite, stencil(item), item.color, inks)
    return sprite


@lru_cache(maxsize=64)
def _shape(shape: str, size: float, share: float, side: int, corner: int) -> Stencil:
    along = np.arange(side, dtype=np.float32) + 0.5 - side / 2
    levels = np.rint(coverage(shape, size, along, along[:, None], share=share) * LEVELS).astype(np.uint8)
    return Stencil(Rect(corner, corner, side, side), levels)


def stamped(canvas: Array, mask: Stencil, color: Color, inks: Inks, cuts_out: bool = False) -> Array:
    whole = Rect(0, 0, canvas.shape[1], canvas.shape[0])
    if shared := whole.overlap(mask.rect):
        blended = inks.blend(
            canvas[shared.slices_in(whole)], color, mask.levels[shared.slices_in(mask.rect)], cuts_out
        )
        canvas = canvas.astype(inks.dtype, copy=False)
        canvas[shared.slices_in(whole)] = blended
    return canvas
