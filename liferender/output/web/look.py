"""A panel's style and marks as data, for `painter.js` to draw a playground with."""

from dataclasses import replace
from typing import Any

from liferender.color import Color
from liferender.errors import InputError, located
from liferender.geometry import Position
from liferender.output.web.page import CSS_DPI, css, shape_path, suits_any_theme
from liferender.paint.picture import grayed
from liferender.scene.looks.palette import Palette
from liferender.scene.marks import Mark
from liferender.scene.prose import Prose
from liferender.scene.spec import Panel

Data = dict[str, Any]
LARGEST_CELL = 96  # pixels, as in painter.js


def look_of(panel: Panel, palette: Palette) -> tuple[Data, list[Prose]]:
    """With what its `texts` say."""
    style = panel.style
    ground = palette.dead.over(palette.backdrop) if palette.scale else palette.backdrop
    states = [ground, *palette.states[1:]]
    spans_run = bool(palette.trail) and style.trail_length == "all"
    is_lasting = palette.keeps_trail or spans_run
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
        "shape": "" if style.shape == "hexagon" and style.lattice == "hexagonal" else shape_path(style),
        "beyond": css(ground.mixed(ground.legible_text(), 0.14)),
        "grid": css(palette.grid.over(ground)),
        "major": css(palette.major.over(ground)),
        "majorEvery": style.grid_major,
        "line": style.grid_width.pixels(CSS_DPI) if style.grid_width else 1,
        "smallestRuled": {True: 3, None: 6, False: LARGEST_CELL + 1}[style.grid],
        "accent": css(palette.line_color),
        "ink": css(palette.ink),
        "memory": palette.memory and {"length": palette.memory, "isLasting": is_lasting},
        "trailSpansRun": spans_run,
        "suitsAnyTheme": suits_any_theme(panel),
        "hasRulers": style.rulers,
        "cellMarks": [],
        "lines": [],
        "texts": [],
    }
    texts = []
    for mark in (_as_shown(each, panel) for each in panel.marks):
        if (sketches := mark.in_playground()) is None:
            with located(mark.place):
                raise needs_analysis("a mark that goes with cells" if mark.targets else "this mark")
        width = mark.line_width.pixels(CSS_DPI) if mark.line_width else 2
        for sketch in sketches:
            piece: Data = {key: css(own) if isinstance(own, Color) else own for key, own in sketch.items()}
            if (kind := piece.pop("in")) == "texts":
                texts.append(piece.pop("text"))
                piece["style"] = _text_style(mark, piece.pop("pin", (0.5, 0.5)), palette)
            look[kind].append(piece | {"generations": mark.generations, "width": width})
    return look, texts


def _text_style(mark: Mark, pin: Position, palette: Palette) -> Data:
    """`pin` is how far across and down the board it stands, unless it has a cell of its own."""
    plate, (x, y) = mark.fill or palette.backdrop, pin
    ink = mark.color or (plate.over(palette.backdrop).legible_text() if mark.fill else palette.ink)
    return {
        "left": f"{0.02 + 0.96 * x:.0%}",
        "top": f"{0.02 + 0.96 * y:.0%}",
        "translate": f"{-x:.0%} {-y:.0%}",
        "color": css(ink),
        "background": css(plate),
        "fontSize": f"{mark.font_size.pixels(CSS_DPI):g}px" if mark.font_size else "",
    }


def mark_color(mark: Mark, panel: Panel, palette: Palette) -> Color:
    """For its swatch in a legend."""
    shown = _as_shown(mark, panel)
    return (shown.fill or shown.color or palette.line_color).over(palette.backdrop)


def _as_shown(mark: Mark, panel: Panel) -> Mark:
    return replace(mark, color=grayed(mark.color), fill=grayed(mark.fill)) if panel.style.grayscale else mark


def needs_analysis(subject: str) -> InputError:
    return InputError(
        f"{subject} needs an analysis of the run, which a playground cannot make of what a reader draws",
        "Remove it, or leave out `interactive`. Marks at fixed places and on `live` cells work.",
    )
