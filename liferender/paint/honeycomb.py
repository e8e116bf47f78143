"""A board of hexagons as paths, for SVG and PDF."""

from collections.abc import Iterator
from math import ceil, floor

from liferender.color import Color
from liferender.geometry import Area, Array, Position, placed, polygon, polyline, runs_in
from liferender.lattice import HEXAGONAL
from liferender.paint.picture import CellGrid, GridLines, Layer, Path

_SMALLEST_HEXAGON = 2  # pixels; below it, rows of bricks look the same, and take far less room
_STEPS_A_PATH = 50_000


def fills(board: CellGrid, layer: Layer, mask: Array, color: Color) -> Iterator[Path]:
    """Those cells, with each run along a row as one polygon."""
    steps: list[tuple[str, tuple[float, ...]]] = []
    layer = layer._replace(x=board.x + layer.x, y=board.y + layer.y)
    for first, row, length in runs_in(mask).tolist():
        steps += polygon(_run(layer, row, first, length))
        if len(steps) > _STEPS_A_PATH:
            yield Path(tuple(steps), color)
            steps = []
    if steps:
        yield Path(tuple(steps), color)


def _run(layer: Layer, row: int, first: int, length: int) -> list[Position]:
    height = layer.size * HEXAGONAL.row_height
    left, top = layer.x + (first - row / 2) * layer.size, layer.y + row * height
    if layer.size < _SMALLEST_HEXAGON:
        return Area(left, top, length * layer.size, height).loop[:-1]
    upper = _zigzag(left, top, layer.size, length)
    return [*upper, *((x, 2 * top + height - y) for x, y in upper[::-1])]


def _zigzag(left: float, top: float, size: float, count: int) -> list[Position]:
    """The upper edges of so many cells in a row."""
    tip = size * HEXAGONAL.row_height * float(HEXAGONAL.overhang)
    return [(left + step * size / 2, top + (-tip if step % 2 else tip)) for step in range(2 * count + 1)]


def grid(board: CellGrid, lines: GridLines, color: Color) -> Path:
    steps = tuple(step for stroke in _strokes(board, lines) for step in polyline(stroke))
    return Path(placed(steps, board.x, board.y), color, lines.width)


def _strokes(board: CellGrid, lines: GridLines) -> Iterator[list[Position]]:
    size, height = lines.spacing, lines.spacing * HEXAGONAL.row_height
    for row in range(floor(-lines.y / height) - 1, ceil((board.height - lines.y) / height) + 1):
        left = (lines.x - row * size / 2) % size - size
        upper = _zigzag(left, lines.y + row * height, size, ceil(board.width / size) + 1)
        yield upper
        yield from ([(x, y), (x, y + height * 2 / 3)] for x, y in upper[::2])
