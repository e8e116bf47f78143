"""Finds how much of each pixel an outline covers: exactly across, and by scan lines downward.

Curves become straight edges, and a stroke becomes a bar for each edge and a disc for each corner, all
wound one way. The non-zero winding rule then fills their union, as it does in SVG and PDF.
"""

from itertools import pairwise
from math import ceil, cos, floor, hypot, sin, sqrt, tau

import numpy as np

from liferender.geometry import Array, Outline, Rect

_SCAN_LINES = 15  # a pixel
_CROSSINGS_AT_ONCE = 2**21


def filled(outline: Outline) -> Array:
    """The edges around the inside, as rows of x0, y0, x1, y1."""
    edges = [(*a, *b) for run in _runs(outline) for a, b in zip(run, run[1:] + run[:1], strict=True)]
    return np.array(edges, float).reshape(-1, 4)


def stroked(outline: Outline, width: float) -> Array:
    """The edges around a line of that width, with round joins and caps."""
    lines = [(*a, *b) for run in _runs(outline) for a, b in pairwise(run)]
    starts, ends = np.hsplit(np.array(lines, float).reshape(-1, 4), 2)
    along = ends - starts
    lengths = np.sqrt((along**2).sum(axis=1, keepdims=True))
    side = along[:, ::-1] * (width / 2, -width / 2) / np.maximum(lengths, 1e-12)
    bars = np.stack([starts + side, ends + side, ends - side, starts - side], axis=1)
    sides = 4 * ceil(1 + sqrt(width))
    rim = np.array([(cos(tau * n / sides), sin(tau * n / sides)) for n in range(sides)]).round(9) * width / 2
    corners = np.concatenate([starts[(starts != np.roll(ends, 1, axis=0)).any(axis=1)], ends])
    shapes = bars, corners[:, None] + rim
    return np.concatenate([np.dstack([s, np.roll(s, -1, axis=1)]).reshape(-1, 4) for s in shapes])


def _runs(outline: Outline) -> list[list[tuple[float, ...]]]:
    """The points of each connected part."""
    runs: list[list[tuple[float, ...]]] = []
    for step, values in outline:
        if step == "M":
            runs.append([values])
        elif step == "C":
            runs[-1] += _curve(*runs[-1][-1], *values)
        else:
            runs[-1].append(values or runs[-1][0])
    return runs


def _curve(*controls: float) -> list[tuple[float, ...]]:
    x0, y0, x1, y1, x2, y2, x3, y3 = controls
    bend = max(hypot(x0 - 2 * x1 + x2, y0 - 2 * y1 + y2), hypot(x1 - 2 * x2 + x3, y1 - 2 * y2 + y3))
    count = min(1 + int(5 * sqrt(bend)), 1024)  # strays by 0.03 pixels at most
    weights = [
        ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        for t in (n / count for n in range(1, count + 1))
    ]
    return [(a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3) for a, b, c, d in weights]


def bounds(edges: Array) -> Rect:
    xs, ys = edges.reshape(-1, 2).T if len(edges) else np.zeros((2, 1))
    return Rect.between(floor(xs.min()), floor(ys.min()), ceil(xs.max()), ceil(ys.max()))


def coverage(edges: Array, rect: Rect) -> Array:
    """From 0 to 1, for each pixel of `rect`."""
    x0, y0, x1, y1 = (edges - (float(rect.x), float(rect.y)) * 2).T
    y0, y1 = y0 * _SCAN_LINES - 0.5, y1 * _SCAN_LINES - 0.5
    first, last = np.sort(np.ceil([y0, y1]).clip(0, rect.height * _SCAN_LINES).astype(np.intp), axis=0)
    counts = last - first
    if counts.sum() > _CROSSINGS_AT_ONCE and rect.height > 1:
        middle, near = rect.y + rect.height // 2, edges[counts > 0]
        halves = rect._replace(height=middle - rect.y), Rect.between(rect.x, middle, rect.right, rect.bottom)
        return np.vstack([coverage(near, half) for half in halves])
    edge = np.repeat(np.arange(len(counts)), counts)
    lines = np.arange(len(edge)) + (last - counts.cumsum())[edge]
    xs = (x0[edge] + (lines - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]).clip(0, rect.width)
    stride = rect.width + 2
    order = np.argsort(lines * stride + xs, kind="stable")
    is_inside = np.where(y1 > y0, 1, -1)[edge[order]].cumsum() != 0
    turns = np.diff(is_inside.astype(np.int8), prepend=0)  # 1 where a scan line enters, -1 where it leaves
    order, turns = order[turns != 0], turns[turns != 0]
    share, column = np.modf(xs[order])
    pixels = lines[order] // _SCAN_LINES * stride + column.astype(np.intp)
    steps = np.bincount(
        np.append(pixels, pixels + 1), np.append(turns * (1 - share), turns * share), rect.height * stride
    )
    return steps.reshape(rect.height, stride)[:, : rect.width].cumsum(axis=1) / _SCAN_LINES
