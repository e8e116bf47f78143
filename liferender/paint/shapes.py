"""Cell shapes, as pixels and as outlines. Each fits a square of its size; all but the hexagon are bars."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from liferender.geometry import KAPPA, Array, Outline, bent, placed, polygon
from liferender.lattice import HEXAGONAL

_HALF_ROOT = sqrt(0.5)


class _Bar(NamedTuple):
    """Centred in a square of side 1."""

    half_length: float
    half_width: float
    radius: float
    direction: tuple[float, float] = (1, 0)


SHAPES = {
    "square": [_Bar(0.5, 0.5, 0)],
    "circle": [_Bar(0.5, 0.5, 0.5)],
    "rounded": [_Bar(0.5, 0.5, 0.24)],
    "cross": [_Bar(0.66, 0.085, 0.085, (_HALF_ROOT, sign * _HALF_ROOT)) for sign in (1, -1)],
}
# The size at which each fits a hexagon of width 1.
IN_HEXAGON = {"square": 0.73, "circle": 1, "rounded": 0.82, "cross": 0.8, "hexagon": 1 / HEXAGONAL.row_height}


def _bars(shape: str, share: float) -> list[_Bar]:
    """A cell that has only grown to that share of its size is rounder, or it would look square."""
    if shape != "rounded":
        return SHAPES[shape]
    return [bar._replace(radius=min(0.5, bar.radius / sqrt(share))) for bar in SHAPES[shape]]


def coverage(shape: str, size: float, xs: Array, ys: Array, blur: float = 1, share: float = 1) -> Array:
    """From 0 to 1, for pixels at those offsets from its centre. Its edge is `blur` pixels wide."""
    size *= share
    distance = (
        _to_hexagon(size, xs, ys) if shape == "hexagon" else _to_bars(_bars(shape, share), size, xs, ys)
    )
    # A shape smaller than a pixel fades out as it shrinks.
    return np.asarray(np.clip(0.5 - distance / blur, 0, min(1.0, size * size)))


def _to_bars(bars: list[_Bar], size: float, xs: Array, ys: Array) -> Array:
    distance = np.asarray(np.inf, np.float32)
    for half_length, half_width, radius, (ux, uy) in bars:
        u = np.abs(xs * ux + ys * uy) - (half_length - radius) * size
        v = np.abs(ys * ux - xs * uy) - (half_width - radius) * size
        outside = np.sqrt(np.maximum(u, 0) ** 2 + np.maximum(v, 0) ** 2)
        distance = np.minimum(distance, outside + np.minimum(np.maximum(u, v), 0) - radius * size)
    return distance


def _to_hexagon(size: float, xs: Array, ys: Array) -> Array:
    slope = HEXAGONAL.row_height
    return np.asarray(np.maximum(np.abs(xs), np.abs(xs) / 2 + np.abs(ys) * slope) - size * slope / 2)


def outline(shape: str, size: float, share: float = 1) -> Outline:
    """Around (0, 0)."""
    steps: list[tuple[str, tuple[float, ...]]] = []
    size *= share
    if shape == "hexagon":
        return placed(polygon(HEXAGONAL.outline), 0, 0, size * HEXAGONAL.row_height)
    for half_length, half_width, radius, (ux, uy) in _bars(shape, share):
        pull = radius * (1 - KAPPA)
        for corner, (sx, sy) in enumerate(((1, -1), (1, 1), (-1, 1), (-1, -1))):
            insets = [(radius, 0.0), (pull, 0.0), (0.0, pull), (0.0, radius)][:: -1 if corner % 2 else 1]
            points = [(sx * (half_length - dx) * size, sy * (half_width - dy) * size) for dx, dy in insets]
            start, *curve = [(x * ux - y * uy, x * uy + y * ux) for x, y in points]
            steps.append(("L" if corner else "M", start))
            if radius:
                steps.append(("C", tuple(value for point in curve for value in point)))
        steps.append(("Z", ()))
    return tuple(steps)


def hole(shape: str, size: float, share: float) -> Outline:
    """The outline run backwards, so that it cuts the shape out of a path around it."""
    mirrored = bent(outline(shape, size, share), lambda x, y: (-x, y))
    if shape != "cross":
        return mirrored
    # Where two bars cross, they would cut twice.
    reach = SHAPES[shape][0].half_width * size * share / _HALF_ROOT
    return mirrored + polygon([(0, -reach), (reach, 0), (0, reach), (-reach, 0)])
