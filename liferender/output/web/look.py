"""A panel's style and marks as data, for `painter.js` to draw a playground with."""

from dataclasses import replace
from math import cos, sin, tau
from typing import Any

import numpy as np

from liferender.color import Color
from liferender.errors import InputError, located
from liferender.output.web.page import CSS_DPI, css, shape_path
from liferender.paint.picture import grayed
from liferender.scene import marks as kinds
from liferender.scene.looks.palette import Palette
from liferender.scene.selectors import Drawn, Inside, Listed, Live, Outside
from liferender.scene.spec import Panel

Data = dict[str, Any]
LARGEST_CELL = 96  # pixels, as in painter.js
_RING_CORNERS = 60


def look_of(panel: Panel, palette: Palette) -> Data:
    style = panel.style
    ground = palette.dead.over(palette.backdrop) if palette.scale else palette.backdrop
    states = [ground, *palette.states[1:]]
    accent = palette.line_color
    look: Data = {
        "states": [css(color) for color in states],
        "rgba": states,
        "trail": [None if color.over(ground) == ground else css(color) for color in palette.trail],
        "age": [css(color) for color in palette.age],
        "dies": css(palette.dies),
        "born": css(palette.born),
        "inks": {
            css(color): css(color.over(ground).legible_text())
            for color in (*states, *palette.trail, *palette.age, palette.dies, palette.born)
            if color and panel.all_labels
        },
        "shape": shape_path(style),
        "beyond": css(ground.mixed(ground.legible_text(), 0.14)),
        "grid": css(palette.grid.over(ground)),
        "major": css(palette.major.over(ground)),
        "majorEvery": style.grid_major,
        "line": style.grid_width.pixels(CSS_DPI) if style.grid_width else 1,
        "smallestRuled": {True: 3, None: 6, False: LARGEST_CELL + 1}[style.grid],
        "accent": css(accent),
        "cellMarks": [],
        "lines": [],
        "texts": [],
    }
    labels = [kinds.Paint(Outside(None), labels=panel.labels)] if panel.labels else []
    for mark in [*labels, *panel.marks]:
        with located(mark.place):
            kind, pieces = _mark(_in_gray(mark) if style.grayscale else mark, accent)
        width = mark.line_width.pixels(CSS_DPI) if mark.line_width else 2
        look[kind] += [each | {"generations": mark.generations, "width": width} for each in pieces]
    return look


def mark_color(mark: kinds.Mark, panel: Panel, palette: Palette) -> Color:
    """For its swatch in a legend."""
    shown = _in_gray(mark) if panel.style.grayscale else mark
    return (shown.fill or shown.color or palette.line_color).over(palette.backdrop)


def _in_gray(mark: kinds.Mark) -> kinds.Mark:
    return replace(mark, color=mark.color and grayed(mark.color), fill=mark.fill and grayed(mark.fill))


def _mark(mark: kinds.Mark, accent: Color) -> tuple[str, list[Data]]:
    """Which of the look's lists it goes in, and as what. The middle of a cell is at a half."""
    line = {"color": css(mark.color or accent)}
    match mark:
        case kinds.Paint() | kinds.OutlineMark() if not (isinstance(mark, kinds.Paint) and mark.is_ghost):
            paint = {
                "isOutline": isinstance(mark, kinds.OutlineMark),
                "isHalo": isinstance(mark, kinds.Halo),
                "isDrawn": isinstance(mark.cells, Drawn),
                "fill": css(mark.fill),
                "color": css(mark.color),
                "labels": mark.labels and mark.labels.texts,
                "labelsBy": mark.labels and mark.labels.by.name.lower(),
            }
            return "cellMarks", [_selector(mark.cells) | paint]
        case kinds.BoxMark(rect):
            left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
            corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
            return "lines", [line | {"points": [*corners, corners[0]]}]
        case kinds.Ring(centre, radius) if radius:
            (x, y), turns = _point(centre), (tau * n / _RING_CORNERS for n in range(_RING_CORNERS + 1))
            points = [(round(x + radius * cos(turn), 3), round(y + radius * sin(turn), 3)) for turn in turns]
            disc = mark.fill and mark.fill._replace(alpha=min(mark.fill.alpha, 90))
            return "lines", [line | {"points": points, "fill": css(disc)}]
        case kinds.LineMark():
            is_arrow = isinstance(mark, kinds.ArrowMark)
            return "lines", [line | {"points": list(map(_point, mark.spots)), "isArrow": is_arrow}]
        case kinds.CellArrows(cells, (dx, dy)):
            middles, reach = np.column_stack([cells.xs, cells.ys]) + 0.5, np.array([dx, dy]) * 0.3
            ends = np.stack([middles - reach, middles + reach], axis=1).tolist()
            return "lines", [line | {"points": each, "isArrow": True} for each in ends]
        case kinds.PlacedText():
            return "texts", [{"at": _point(mark.centre)}]
        case kinds.PinnedText():
            return "texts", [{}]
    raise needs_analysis("this mark")


def _point(spot: object) -> tuple[float, float]:
    if not isinstance(spot, tuple):
        raise needs_analysis("a mark that goes with cells")
    return float(spot[0]) + 0.5, float(spot[1]) + 0.5


def _selector(cells: object) -> Data:
    match cells:
        case Listed(listed):
            return {"points": np.column_stack([listed.xs, listed.ys]).tolist()}
        case Inside(rect):
            return {"inside": rect._asdict()}
        case Outside(around):
            return {"outside": around and around._asdict()}
        case Live():
            return {"isLive": True}
    raise needs_analysis("this mark")


def needs_analysis(subject: str) -> InputError:
    return InputError(
        f"{subject} needs an analysis of the run, which a playground cannot make of what a reader draws",
        "Remove it, or leave out `interactive`. Marks at fixed places and on `live` cells work.",
    )
