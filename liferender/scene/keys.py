"""The table of keys. Validation, the JSON Schema and the manual's reference all come from it."""

from liferender import limits
from liferender.scene.forms import Either, Key, ListOf, Named, NumberedRecord, Record, Schema
from liferender.scene.scalars import (
    BOOLEAN,
    COLOR,
    COORDINATE,
    SIZE,
    SOURCE,
    TEXT,
    choice,
    length,
    number,
    whole,
)

CASES = {"survives": "A", "lonely": "B", "crowded": "C", "stays_dead": "D", "born": "E"}

_POINT = ListOf("a cell such as [3, -2]", COORDINATE, length=2)
_POINTS = ListOf("a list of cells such as [[0, 0], [1, 0]]", _POINT)
_SPOT = ListOf("a position such as [3, 1.5]", number(-limits.COORDINATE, limits.COORDINATE), length=2)
_CORNERS = Record(
    "a rectangle such as {x: -2, y: -2, width: 60, height: 40}",
    {
        "x": Key(COORDINATE, "The left column.", "0"),
        "y": Key(COORDINATE, "The top row.", "0"),
        "width": Key(whole(1), "Columns.", is_required=True),
        "height": Key(whole(1), "Rows. Only a 1-D view can leave it out."),
    },
)

PATTERN = Named("pattern", "a pattern")
PLACEMENT = Record(
    "a placement such as {use: glider, at: [10, 0]}",
    {
        "use": Key(PATTERN, "Any pattern.", is_required=True),
        "phase": Key(whole(0), "Generations to advance it first.", "0"),
        "flip": Key(choice("x", "y", "xy"), "Then mirror it: `x` negates x, `y` negates y, `xy` both."),
        "rotate": Key(whole(-360, 360), "Then turn it clockwise, by a multiple of 90 degrees.", "0"),
        "at": Key(_POINT, "Then put the top-left corner of its live cells here.", "[0, 0]"),
    },
)
_SOUP = Record(
    "a soup such as {random: 0.35, size: 60x40}",
    {
        "random": Key(number(0, 1), "The chance that a cell is alive.", is_required=True),
        "size": Key(SIZE, "The soup's size.", is_required=True),
        "seed": Key(COORDINATE, "The same seed gives the same soup everywhere.", "0"),
    },
)
_LISTED = Record("{cells: [[x, y], ...]}", {"cells": Key(_POINTS, "The live cells.", is_required=True)})
_PART = Either("a placement (for coordinates, write {cells: [[x, y], ...]})", None, None, PLACEMENT)
PATTERN.form = Either(
    PATTERN.expected, SOURCE, ListOf("a list of placements", _PART), _LISTED, _SOUP, PLACEMENT
)

_COLORS = Either("colours", COLOR, ListOf("a list of colours", COLOR, least=1))
_THICKNESS = length("pixels, or a length such as 0.2mm", whole_pixels=False)
_GRID = {
    "color": Key(COLOR, "The lines' colour.", "between `dead` and `alive`"),
    "width": Key(_THICKNESS, "Their thickness.", "1 pixel"),
    "major": Key(whole(0), "Every so many cells, a line takes `major_color`.", "none"),
    "major_color": Key(COLOR, "The major lines' colour.", "nearer to `alive`"),
}
_FATE = {"dies": Key(COLOR, "For cells about to die."), "born": Key(COLOR, "For cells about to be born.")}


def _switch(expected: str, keys: dict[str, Key]) -> Either:
    either = f"true, false or {expected}"
    return Either(either, BOOLEAN.or_words(either), None, Record(expected, keys))


def _fade(default_length: int) -> Either:
    colors = Key(_COLORS, "The colours to run through. The last one stays.")
    generations = Key(whole(1, 10_000), "The generations that this takes.", str(default_length))
    return _switch("{colors, length}", {"colors": colors, "length": generations})


TRAIL_LENGTH, AGE_LENGTH = 75, 20
STYLE = Named("style", "a style's name, a file, a mapping, or a list of these")
STYLE_KEYS = {
    "extends": Key(STYLE, "Styles that lie under this one."),
    "cell_size": Key(
        length("whole pixels, a length such as 5mm, or a fraction such as 1/8", may_shrink=True),
        "From one cell to the next: pixels or a length. `1/8` puts 8 x 8 cells in a pixel.",
        "up to 32, for a picture of about 800 pixels",
    ),
    "shape": Key(
        choice("square", "circle", "rounded", "cross"), "`square`, `circle`, `rounded` or `cross`.", "square"
    ),
    "shape_size": Key(number(0.01, 1), "The shape's share of the cell.", "1 for squares, else 0.8"),
    "alive": Key(COLOR, "The colour of live cells.", "black"),
    "dead": Key(COLOR, "The colour of dead cells and the page; may be `transparent`.", "white"),
    "invert": Key(BOOLEAN, "Swaps `alive` and `dead`, and what follows from them.", "false"),
    "states": Key(
        NumberedRecord("colours by state, such as {1: red, 2: blue}", whole(0, 255), COLOR),
        "Colours by state number.",
        "the rule file's, else a colour-blind-safe set",
    ),
    "grid": Key(
        _switch("{color, width, major, major_color}", _GRID),
        "`true`, `false` or `{color, width, major, major_color}`.",
        "on where cells are 6 pixels or more",
    ),
    "trail": Key(
        _fade(TRAIL_LENGTH), "`true` or `{colors, length}`: cells that died fade through these.", "off"
    ),
    "age": Key(_fade(AGE_LENGTH), "`true` or `{colors, length}`: live cells are coloured by age.", "off"),
    "fate": Key(
        _switch("{dies, born}", _FATE), "`true` or `{dies, born}`: colours the cells that change next.", "off"
    ),
    "font": Key(SOURCE, "A .ttf or .otf file.", "Source Sans Pro"),
    "font_size": Key(
        length("pixels, or a length such as 9pt", whole_pixels=False),
        "Pixels or a length. Labels shrink to fit their cells.",
        "to suit the picture",
    ),
    "text_color": Key(COLOR, "For labels, captions and arrows.", "whatever is legible"),
    "dpi": Key(number(1, 10_000), "Turns lengths into pixels, and is recorded in PNG.", "96"),
}
STYLE_MAPPING = Record("a mapping of style keys", STYLE_KEYS)
STYLE.form = Either(STYLE.expected, SOURCE, ListOf("a list of styles", STYLE), STYLE_MAPPING)

_LABELS = Either(
    "neighbors, cases, or names for the five cases",
    BOOLEAN.or_words("neighbors, cases or false", "neighbors", "cases"),
    None,
    Record(
        "names for the cases",
        {case: Key(TEXT, "The label for this case.", letter) for case, letter in CASES.items()},
    ),
)
_CELLS = Either("a list of cells, a rectangle or a placement", SIZE, _POINTS, _CORNERS, PLACEMENT)
MARK_KEYS = {
    "cells": Key(
        _CELLS, "Cells to paint: a list, a rectangle, or a placement that is drawn but not simulated."
    ),
    "neighbors_of": Key(_POINT, "Paints the neighbours of this cell."),
    "halo": Key(_CELLS, "Paints the dead cells next to the live ones among these."),
    "box": Key(Either("a rectangle", SIZE, None, _CORNERS), "Draws a frame around a rectangle."),
    "arrow": Key(
        ListOf("two cells, as in [[0, 0], [5, 5]]", _SPOT, length=2), "An arrow from one cell to another."
    ),
    "text": Key(TEXT, "Text, centred on `at`."),
    "at": Key(_SPOT, "Where `text` goes; it is moved if it would leave the board. Fractions are allowed."),
    "labels": Key(
        _LABELS, "Labels, as for a scene. With `cells`, `neighbors_of` or `halo`, on those cells only."
    ),
    "fill": Key(COLOR, "The background of the cells, the box or the text."),
    "color": Key(COLOR, "The colour of live cells, lines and text."),
    "generations": Key(
        ListOf("[first, last]", whole(0), length=2), "`[first, last]`: when it shows.", "always"
    ),
}

_BOARD = {
    "size": Key(SIZE, "Columns x rows, from (0, 0).", "the pattern's own rectangle"),
    "edges": Key(choice("dead", "wrap"), "What lies beyond the edges.", "dead"),
}
_EXPECT = {
    "population": Key(whole(0), "Live cells in the last generation selected, in view or not."),
    "period": Key(whole(1), "The period of a still life, oscillator, spaceship or gun."),
    "stable_at": Key(whole(0), "The generation at which the pattern settles."),
}
_VIEWS = "all", "first", "core", "follow", "each"
PANEL_KEYS = {
    "pattern": Key(
        PATTERN,
        "A library name, a file, inline RLE or picture, an apgcode, "
        "`{cells}`, `{random, size, seed}`, or placements.",
        "empty, if `view` is a rectangle",
    ),
    "rule": Key(SOURCE, "A rule string, a rule's name, or a rule file.", "the pattern file's, else Life"),
    "dimensions": Key(whole(1, 2), "2, or 1 for a strip of cells.", "2"),
    "board": Key(
        Either(
            "infinite or {size, edges}",
            SIZE.or_words("infinite or {size, edges}", "infinite"),
            None,
            Record("{size, edges}", _BOARD),
        ),
        "`infinite`, or `{size, edges}` with `dead` or `wrap` edges.",
        "infinite",
    ),
    "generations": Key(
        Either(
            "a number, a list, period or stable",
            whole(0).or_words("a whole number, a list, period or stable", "period", "stable"),
            ListOf("a list of generations", whole(0), least=1),
        ),
        "N (for N + 1 frames), a list, `period` or `stable`.",
        "a still shows `start`; an animation takes `period` if there is one, else 100",
    ),
    "start": Key(whole(0), "The first generation shown.", "0"),
    "step": Key(whole(1), "Generations to a frame.", "1"),
    "view": Key(
        Either(
            "a rectangle or a kind of view",
            SIZE.or_words(f"a rectangle, {', '.join(_VIEWS)}", *_VIEWS),
            None,
            _CORNERS,
        ),
        "A rectangle, `all`, `first`, `core`, `follow` or `each`.",
        "chosen to suit the pattern",
    ),
    "margin": Key(
        whole(0, 10**15), "Dead cells around an automatic view.", "1; 0 around a CSV or a finite board"
    ),
    "style": Key(STYLE, "A name, a file, a mapping, or a list of these with later ones on top.", "default"),
    "labels": Key(_LABELS, "`neighbors`, `cases`, or new names for the five cases."),
    "marks": Key(
        ListOf("a list of marks", Record("a mark such as {box: 4x4}", MARK_KEYS)), "A list of marks."
    ),
    "caption": Key(
        TEXT, "Text under a board. `{generation}`, `{population}`, `{period}` and `{name}` are filled in."
    ),
    "layout": Key(
        choice("single", "strip", "spacetime"),
        "`single`, `strip` or `spacetime`.",
        "single; spacetime in 1-D",
    ),
    "reveal": Key(
        whole(0).or_words("a whole number or all", "all"),
        "How many generations of a strip or space-time diagram are filled in.",
        "all",
    ),
    "expect": Key(
        Record("{population, period, stable_at}", _EXPECT),
        "`{population, period, stable_at}` that must hold.",
    ),
}
_SECONDS = Key(number(0, 86_400), "Extra seconds on this frame.", "0")
_SIDE = length("whole pixels, or a length such as 80mm")
_PICTURE_KEYS = {
    "columns": Key(whole(1), "Boards to a row, for strips and panels.", "one row, up to eight boards"),
    "width": Key(_SIDE, "The picture's width: pixels, or a length in mm, cm, in or pt.", "from `cell_size`"),
    "height": Key(_SIDE, "The picture's height.", "from `cell_size`"),
    "fps": Key(number(0.0001, 1000), "Frames a second.", "10"),
    "loop": Key(BOOLEAN, "`false` plays a GIF or WebP once.", "true"),
    "hold": Key(
        Record("{first, last}", {"first": _SECONDS, "last": _SECONDS}),
        "`{first, last}`: extra seconds on those frames.",
    ),
    "tween": Key(
        whole(1, 1000), "Pictures to a frame: cells grow and shrink, and a moving view glides.", "1"
    ),
    "output": Key(
        Either("a path or a list of paths", SOURCE, ListOf("a list of paths", SOURCE, least=1)),
        "A path or a list of them. The suffix picks the format.",
        "`{scene}.gif` for a single layout with `generations`, else `{scene}.png`",
    ),
}
_IN_STYLE = {name: f"It belongs in the style: `style: {{{name}: ...}}`." for name in STYLE_KEYS}
_OUTSIDE_PANELS = dict.fromkeys(_PICTURE_KEYS, "It is about the whole picture: move it out of `panels`.")
_PANEL = Record(
    "a panel's keys", PANEL_KEYS, {**_IN_STYLE, **_OUTSIDE_PANELS, "panels": "Panels do not nest."}
)
SCENE_KEYS = {
    **PANEL_KEYS,
    "panels": Key(
        ListOf("a list of panels", _PANEL, least=1), "Scenes side by side. Each inherits the keys above."
    ),
    **_PICTURE_KEYS,
}
SCENE = Record("a scene, such as `pattern: glider`", SCENE_KEYS, _IN_STYLE)
SECTIONS = {
    "A scene": SCENE_KEYS,
    "A soup": _SOUP.keys,
    "A placement": PLACEMENT.keys,
    "A board": _BOARD,
    "A style": STYLE_KEYS,
    "A grid": _GRID,
    "A mark": MARK_KEYS,
    "Expectations": _EXPECT,
}


def json_schema() -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "liferender scene",
        **SCENE.schema(),
        "definitions": {named.name: named.form.schema() for named in (PATTERN, STYLE)},
    }
