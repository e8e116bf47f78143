"""How much of each pixel is covered by the shapes of all cells, or by grid lines. Shares are bytes."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from liferender.geometry import Array
from liferender.lattice import HEXAGONAL, Lattice
from liferender.paint.shapes import coverage

_PHASES = 16  # positions within a pixel
# A line blurred over this many pixels looks the same wherever it falls, so a grid shows no moiré.
_LINE_BLUR = 1.5


class Tiling(NamedTuple):
    """Cells under some pixels. (x, y) is the corner of any one of them."""

    lattice: Lattice
    x: float
    y: float
    size: float
    width: int
    height: int


@lru_cache(maxsize=6)
def shapes(tiling: Tiling, shape: str, size: float, blur: float = 1, share: float = 1) -> Array:
    # Alternate rows of hexagons each make a rectangular pattern.
    count, row_height = 2 if tiling.lattice is HEXAGONAL else 1, tiling.size * tiling.lattice.row_height
    total: Array = np.zeros((), np.uint16)
    for row in range(count):
        xs, columns = _distances(tiling.x + (1 + row) * tiling.size / 2, tiling.size, tiling.width)
        ys, rows = _distances(tiling.y + (0.5 + row) * row_height, count * row_height, tiling.height)
        table = sum(
            coverage(shape, size, dx, dy[:, None], blur, share)
            for dx in (xs, tiling.size - xs)
            for dy in (ys, count * row_height - ys)
            if max(dx.min(), dy.min()) < size * share / 2 + blur
        )
        table = np.broadcast_to(np.rint(np.minimum(table, 1) * 255).astype(np.uint8), (len(ys), len(xs)))
        covered = table.take(columns, axis=1).take(rows, axis=0)
        if count == 1:
            return covered
        total = total + covered
    return total.clip(max=255).astype(np.uint8)


def _distances(centre: float, period: float, length: int) -> tuple[Array, Array]:
    """The distinct distances from a pixel to the nearest centre, and which one each pixel has."""
    distances = np.abs((np.arange(length) + 0.5 - centre + period / 2) % period - period / 2)
    phases, which = np.unique(np.rint(distances * _PHASES), return_inverse=True)
    return (phases / _PHASES).astype(np.float32), which


def lines(tiling: Tiling, width: float, strength: float) -> Array:
    if tiling.lattice is HEXAGONAL:
        inner = (tiling.size - width) / HEXAGONAL.row_height
        gaps = 255 - shapes(tiling, "hexagon", inner, _LINE_BLUR)
        return gaps if strength == 1 else (gaps * np.uint16(strength * 256) >> 8).astype(np.uint8)
    across, down = (
        np.rint(_line(start, tiling.size, length, width) * strength * 255).astype(np.uint8)
        for start, length in ((tiling.x, tiling.width), (tiling.y, tiling.height))
    )
    return np.maximum(across, down[:, None])


def _line(start: float, period: float, length: int, width: float) -> Array:
    def light(edge: Array) -> Array:
        """How much of a tent two pixels wide lies before `edge`."""
        edge = edge.clip(-1, 1)
        return np.asarray(0.5 + edge - edge * np.abs(edge) / 2)

    offsets = (np.arange(length) + 0.5 - start + period / 2) % period - period / 2
    return np.asarray(light(offsets + width / 2) - light(offsets - width / 2))
