"""Paints boards whose cells have any size and position, and are therefore antialiased."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import ceil, floor

import numpy as np

from liferender.color import Color
from liferender.geometry import Array, Rect, enclosing, extent
from liferender.paint import tiling
from liferender.paint.gamut import Gamut, gamut_for
from liferender.paint.inks import Inks, mapped, present
from liferender.paint.picture import CellGrid, Layer, Look
from liferender.paint.resampling import filled, mixed, spread
from liferender.paint.stencils import Stencil, on_cell, stamped, stencil

_PALETTES = 16


class SmoothPainter:
    def __init__(self, inks: Inks) -> None:
        self._inks = inks
        self._gamut = lru_cache(_PALETTES)(partial(gamut_for, inks=inks))

    def paint(self, board: CellGrid) -> Array:
        """The inks of the board's own pixels."""
        whole, gamut = Rect(0, 0, int(board.width), int(board.height)), self._gamut(board.palette)
        reached = enclosing(_reach(board, layer) for layer in board.layers)
        busy = whole if board.lines else reached and whole.overlap(reached)
        inked = busy and gamut.inks(_pixels(board, busy, gamut))
        if busy == whole:
            canvas = np.require(inked, requirements="W")
        else:
            canvas = np.full(whole.shape(), self._inks.number(board.background), self._inks.dtype)
            if busy:
                canvas[busy.slices_in(whole)] = inked
        for color, mask in _icons_and_labels(board, whole):
            canvas = stamped(canvas, mask, color, self._inks)
        return canvas


def _reach(board: CellGrid, layer: Layer) -> Rect:
    """The pixels that a layer can touch."""
    (rows, columns), lattice = layer.cells.shape, board.lattice
    tip = float(lattice.overhang) * layer.size + 1
    return Rect.between(
        floor(layer.x - float(rows * lattice.shear) * layer.size) - 1,
        floor(layer.y - tip),
        ceil(layer.x + columns * layer.size) + 1,
        ceil(layer.y + rows * layer.size * lattice.row_height + tip),
    )


def _pixels(board: CellGrid, part: Rect, gamut: Gamut) -> Array:
    pixels = _layer(board, board.layers[0], part, gamut)
    for layer in board.layers[1:]:
        pixels = mixed(pixels, _layer(board, layer, part, gamut), layer.share)
    for lines in board.lines:
        cells = tiling.Tiling(board.lattice, lines.x, lines.y, lines.spacing, part.width, part.height)
        color = filled(part.shape(), gamut.values([lines.color])[0])
        pixels = mixed(pixels, color, tiling.lines(cells, lines.width, lines.strength))
    return pixels


def _layer(board: CellGrid, layer: Layer, part: Rect, gamut: Gamut) -> Array:
    """Each coat is spread over whole cells, and then shows through a mask of every cell's shape."""
    outside = gamut.values([board.background])[0]
    layer = layer._replace(x=layer.x - part.x, y=layer.y - part.y)

    def coat(colors: Sequence[Color]) -> Array:
        table = gamut.values(colors)
        values = mapped(layer.cells, table.view(f"u{table.shape[1]}")[:, 0])[..., None].view(np.uint8)
        return spread(values, board.lattice, layer.x, layer.y, layer.size, part.shape(), outside)

    colors = [look.fill for look in layer.looks]
    is_bare = all(color == board.background for color in colors)
    pixels = filled(part.shape(), outside) if is_bare else coat(colors)
    cells = tiling.Tiling(board.lattice, layer.x, layer.y, layer.size, part.width, part.height)
    for share, colors in _coats(layer):
        pixels = mixed(pixels, coat(colors), tiling.shapes(cells, board.shape, board.shape_size, share=share))
    return pixels


def _coats(layer: Layer) -> Iterator[tuple[float, list[Color]]]:
    """For each size of shape, largest first: the colour that each look has within it."""
    if any(look.shapes for look in layer.looks):
        used = (layer.looks[number] for number in present(layer.cells).tolist())
        for size in sorted({size for look in used for _, size in look.shapes}, reverse=True):
            yield size, [_color_within(look, size) for look in layer.looks]


def _color_within(look: Look, size: float) -> Color:
    result = look.fill
    for color in (color for color, own in look.shapes if own >= size):
        result = color.over(result) if color.alpha else color
    return result


def _icons_and_labels(board: CellGrid, whole: Rect) -> Iterator[tuple[Color, Stencil]]:
    """Bottom first. All the copies that have one colour, at one depth, make one mask."""
    layer, copies = board.layers[0], defaultdict[tuple[int, Color], list[Stencil]](list)
    side = ceil(layer.size - board.line)
    for number, look in enumerate(layer.looks):
        if (look.icon or look.label) and len(centres := layer.centres(board.lattice, [number])):
            corners = np.rint(centres - side / 2).astype(int).tolist()
            for depth, item in enumerate(on_cell(look, 0, side)):
                rect, levels = stencil(item)
                copies[depth, item.color] += (Stencil(rect.moved(x, y), levels) for x, y in corners)
    for (_, color), stencils in sorted(copies.items()):
        mask = np.zeros(whole.shape(), np.uint8)
        for rect, levels in stencils:
            if shared := whole.overlap(rect):
                part = mask[shared.slices_in(whole)]
                part[:] = np.maximum(part, levels[shared.slices_in(rect)])
        if inked := extent(mask):
            yield color, Stencil(inked, mask[inked.slices_in(whole)])
