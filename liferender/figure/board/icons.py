"""The icons of a rule's states, as outlines: a rule file's @ICONS, or arrows of our own."""

from functools import lru_cache
from math import log

import numpy as np

from liferender.color import WHITE, Color
from liferender.formats.icons import read_icons
from liferender.geometry import Array, Outline, circle, merged, polygon, rectangle, rectangles
from liferender.life.rules import Rule
from liferender.paint.picture import Icon
from liferender.scene.looks.palette import Palette

_Points = list[tuple[float, float]]
# These point east, in a cell of side 1 around (0, 0).
_HALF_ARROW: _Points = [(0.02, 0.3), (0.02, 0.1), (-0.34, 0.1)]
_ARROW: _Points = [(0.36, 0), *_HALF_ARROW, *((x, -y) for x, y in reversed(_HALF_ARROW))]
_CHEVRON: _Points = [(0.06, 0), (-0.18, 0.28), (-0.36, 0.28), (-0.12, 0), (-0.36, -0.28), (-0.18, -0.28)]
_DART: _Points = [(0.48, 0), (-0.42, 0.44), (-0.2, 0), (-0.42, -0.44)]
_DIAMOND: _Points = [(0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5)]
_HEXAGON: _Points = [(-0.5, -0.5), (0.1, -0.5), (0.5, -0.1), (0.5, 0.5), (-0.1, 0.5), (-0.5, 0.1)]
_TRIANGLES: list[_Points] = [[(-0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)], [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5)]]


def _turned(points: _Points, left_turns: int = 0, scale: float = 1) -> Outline:
    for _ in range(left_turns % 4):
        points = [(y, -x) for x, y in points]
    return polygon((x * scale, y * scale) for x, y in points)


def icon_of(rule: Rule, state: int, color: Color, palette: Palette, pixels: float) -> Icon | None:
    """For a cell in that state and colour, of about so many pixels."""
    sets = _sets(rule.icon_lines, rule.name)
    if not sets:
        if rule.first_ant or rule.name == "Langtons-Ant":
            return _ant(state, color, palette, rule.first_ant or 2)
        return _von_neumann(state, color, palette) if rule.name in ("JvN29", "Nobili32", "Hutton32") else None
    chosen = sets[min(sets, key=lambda size: abs(log(size / max(pixels, 1))))]
    if isinstance(chosen, str):
        return Icon(((_built_in(chosen, state), color),))
    smallest = sets[min(sets)]  # It decides for every size whether greys are shades of the cell's colour.
    is_grey = isinstance(smallest, str) or not np.ptp(smallest[: rule.states - 1], axis=-1).any()
    return _from_pixels(chosen[min(state, len(chosen)) - 1], palette.dead, color if is_grey else None)


_sets = lru_cache(maxsize=8)(read_icons)


def _built_in(name: str, state: int) -> Outline:
    if name == "triangles":
        return tuple(
            step for bit, half in enumerate(_TRIANGLES) if min(state, 3) >> bit & 1 for step in _turned(half)
        )
    return circle(0, 0, 0.46) if name == "circles" else _turned(_DIAMOND if name == "diamonds" else _HEXAGON)


def _from_pixels(pixels: Array, dead: Color, tint: Color | None) -> Icon:
    """Black is clear. Each colour also lies under those that follow it, so that no seam can show."""
    side = len(pixels)
    inks, ranks = np.unique(pixels.reshape(-1, 3), axis=0, return_inverse=True)
    layers = []
    for rank, ink in enumerate(inks.tolist()):
        if any(ink):
            boxes = (merged(ranks.reshape(side, side) >= rank) / side - (0.5, 0.5, 0, 0)).tolist()
            color = dead.mixed(tint, ink[0] / 255) if tint else Color(*ink)
            layers.append((rectangles(boxes), color))
    return Icon(tuple(layers), pixels=side)


def _von_neumann(state: int, color: Color, palette: Palette) -> Icon | None:
    """An arrow for an ordinary cell, two chevrons for a special one, and a diamond for a confluent one."""
    if state < 9:
        return None
    if state < 17:
        outline = _turned(_ARROW, state - 9)
    elif state < 25:
        outline = _turned(_CHEVRON, state - 9) + _turned([(x + 0.32, y) for x, y in _CHEVRON], state - 9)
    else:
        outline = _turned(_DIAMOND, scale=0.56)
    ink = WHITE if color.contrast(WHITE) > 2.4 else color.legible_text().mixed(color, 0.15)
    return Icon(((outline, ink),), is_over_shape=True)


def _ant(state: int, color: Color, palette: Palette, first: int) -> Icon | None:
    """A dart, on the colour of the square that the ant stands on. Its states face north, east and so on."""
    if state < first:
        return None
    under, heading = divmod(state - first, 4)
    square = ((rectangle(-0.5, -0.5, 1, 1), palette.states[under]),) if under else ()
    ink = palette.states[first] if color == palette.states[state] else color  # One red shows on every square.
    return Icon((*square, (_turned(_DART, 1 - heading), ink)))
