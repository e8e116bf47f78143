"""Arrows, in marks and between boards."""

from math import hypot

from liferender.color import Color
from liferender.geometry import Position
from liferender.paint.outlines import polygon
from liferender.paint.picture import Path


def arrow(tail: Position, tip: Position, thickness: float, color: Color) -> Path:
    length = hypot(tip[0] - tail[0], tip[1] - tail[1])
    ux, uy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    head = min(5.2 * thickness, 0.6 * length)
    half = [(length, thickness / 2), (0.8 * head, thickness / 2), (head, max(0.42 * head, thickness))]
    outline = [*half, (0, 0), *((back, -side) for back, side in reversed(half))]
    corners = ((tip[0] - back * ux - side * uy, tip[1] - back * uy + side * ux) for back, side in outline)
    return Path(polygon(corners), color)
