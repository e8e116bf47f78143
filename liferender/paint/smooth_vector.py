"""Takes a smooth grid apart into the items that SVG and PDF already draw."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor

import numpy as np

from liferender.color import Color
from liferender.geometry import Array, Position
from liferender.lattice import HEXAGONAL
from liferender.paint.inks import present
from liferender.paint.outlines import polygon, polyline
from liferender.paint.picture import Box, CellGrid, GridLines, Layer, Look, Path, Skin, SmoothGrid

_SMALLEST_HEXAGON = 2  # pixels; below it, rows of bricks look the same, and take far less room
_STEPS_A_PATH = 50_000


def parts(board: SmoothGrid, page: Color) -> Iterator[CellGrid | Box | Path]:
    # Layers are mixed only so that a zoom has no step. A drawing takes the one that counts most.
    layer = next((each for each in board.layers[::-1] if each.share > 0.5), None)
    if layer and board.lattice is not HEXAGONAL:
        yield _grid(board, layer, _skin(board, layer, layer.looks, board.background))
    elif board.background != page:
        yield Box(board.x, board.y, board.width, board.height, board.background)
    if layer and board.lattice is HEXAGONAL:
        yield from _hexagons(board, layer)
        yield from _rows(board, layer, page)
    for lines in board.lines:
        strokes = _honeycomb(board, lines) if board.lattice is HEXAGONAL else _crossing(board, lines)
        color = lines.color._replace(alpha=round(lines.color.alpha * lines.strength))
        steps = tuple(step for stroke in strokes for step in polyline(_on_page(board, stroke)))
        yield Path(steps, color, lines.width, board.box)


def _skin(board: SmoothGrid, layer: Layer, looks: Sequence[Look], background: Color) -> Skin:
    skin = Skin(layer.size, 0, board.shape, board.shape_size / layer.size, background, background, None)
    middle = layer.size / 2
    skin.looks += [
        look._replace(label=label._replace(x=label.x + middle, y=label.y + middle))
        if (label := look.label)
        else look
        for look in looks
    ]
    return skin


def _grid(board: SmoothGrid, layer: Layer, skin: Skin) -> CellGrid:
    return CellGrid(*board.box, (-layer.x, -layer.y), layer.cells, skin, range(0), range(0))


def _rows(board: SmoothGrid, layer: Layer, page: Color) -> Iterator[CellGrid]:
    """Shapes and labels. Each row of hexagons is a board one cell high."""
    skin = _skin(board, layer, [look._replace(fill=page) for look in layer.looks], page)
    drawn = np.array([bool(look.shapes or look.label or look.icon) for look in layer.looks])
    for row in np.flatnonzero(drawn[layer.cells].any(axis=1)).tolist():
        x = layer.x - row * layer.size / 2
        y = layer.y + ((row + 0.5) * HEXAGONAL.row_height - 0.5) * layer.size
        yield _grid(board, layer._replace(x=x, y=y, cells=layer.cells[row : row + 1]), skin)


def _hexagons(board: SmoothGrid, layer: Layer) -> Iterator[Path]:
    """The cells' fills, with each run along a row as one polygon."""
    numbers: dict[Color, list[int]] = defaultdict(list)
    for number in present(layer.cells).tolist():
        if layer.looks[number].fill != board.background:
            numbers[layer.looks[number].fill].append(number)
    later = np.isin(layer.cells, [number for each in numbers.values() for number in each])
    for color, own in numbers.items():
        mask = np.isin(layer.cells, own)
        later &= ~mask
        if color.alpha == 255:  # Reach under those painted later, or the page would show through the joint.
            mask |= _touching(mask) & later
        rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
        steps: list[tuple[str, tuple[float, ...]]] = []
        for row, first, end in np.column_stack([rows[::2], columns[::2], columns[1::2]]).tolist():
            steps += polygon(_on_page(board, _run(layer, row, first, end)))
            if len(steps) > _STEPS_A_PATH:
                yield Path(tuple(steps), color, clip=board.box)
                steps = []
        if steps:
            yield Path(tuple(steps), color, clip=board.box)


def _touching(mask: Array) -> Array:
    padded, (rows, columns) = np.pad(mask, 1), mask.shape
    return np.any([padded[1 + dy :, 1 + dx :][:rows, :columns] for dx, dy in HEXAGONAL.neighbors], axis=0)


def _run(layer: Layer, row: int, first: int, end: int) -> list[Position]:
    height = layer.size * HEXAGONAL.row_height
    left, top = layer.x + (first - row / 2) * layer.size, layer.y + row * height
    if layer.size < _SMALLEST_HEXAGON:
        right = left + (end - first) * layer.size
        return [(left, top), (right, top), (right, top + height), (left, top + height)]
    upper = _zigzag(left, top, layer.size, end - first)
    return [*upper, *((x, 2 * top + height - y) for x, y in upper[::-1])]


def _zigzag(left: float, top: float, size: float, count: int) -> list[Position]:
    """The upper edges of so many cells in a row."""
    tip = size * HEXAGONAL.row_height * float(HEXAGONAL.overhang)
    return [(left + step * size / 2, top + (-tip if step % 2 else tip)) for step in range(2 * count + 1)]


def _honeycomb(board: SmoothGrid, lines: GridLines) -> Iterator[list[Position]]:
    size, height = lines.spacing, lines.spacing * HEXAGONAL.row_height
    for row in range(floor(-lines.y / height) - 1, ceil((board.height - lines.y) / height) + 1):
        left = (lines.x - row * size / 2) % size - size
        upper = _zigzag(left, lines.y + row * height, size, ceil(board.width / size) + 1)
        yield upper
        yield from ([(x, y), (x, y + height * 2 / 3)] for x, y in upper[::2])


def _crossing(board: SmoothGrid, lines: GridLines) -> Iterator[list[Position]]:
    for x in np.arange(
        lines.x % lines.spacing - lines.spacing, board.width + lines.width, lines.spacing
    ).tolist():
        yield [(x, 0), (x, board.height)]
    for y in np.arange(
        lines.y % lines.spacing - lines.spacing, board.height + lines.width, lines.spacing
    ).tolist():
        yield [(0, y), (board.width, y)]


def _on_page(board: SmoothGrid, points: Iterable[Position]) -> Iterator[Position]:
    return ((board.x + x, board.y + y) for x, y in points)
