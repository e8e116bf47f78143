"""The keys of a style."""

from typing import Any

from liferender.color import Color
from liferender.errors import InputError, Problems
from liferender.scene.syntax.forms import INVALID, Either, Key, ListOf, Named, NumberedRecord, Record, Scalar
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import (
    BOOLEAN,
    COLOR,
    COLOR_NAME,
    SOURCE,
    choice,
    length,
    number,
    whole,
)

_COLORS = Either("colours", COLOR, ListOf("a list of colours", COLOR, least=1))
_THICKNESS = length("pixels, or a length such as 0.2mm", whole_pixels=False)
GRID = {
    "color": Key(COLOR, "The lines' colour.", "between `dead` and `alive`"),
    "width": Key(_THICKNESS, "Their thickness.", "1 pixel"),
    "major": Key(whole(0), "Every so many cells, a line takes `major_color`.", "none"),
    "major_color": Key(COLOR, "The major lines' colour.", "nearer to `alive`"),
}
_FATE = {"dies": Key(COLOR, "For cells about to die."), "born": Key(COLOR, "For cells about to be born.")}


def _switch(expected: str, keys: dict[str, Key]) -> Either:
    either = f"true, false or {expected}"
    return Either(either, BOOLEAN.or_words(either), None, Record(expected, keys))


def _fade(default_length: int, **more: Key) -> Either:
    colors = Key(_COLORS, "The colours to run through. The last one stays.")
    generations = Key(whole(1, 10_000), "The generations that this takes.", str(default_length))
    return _switch("{colors, length}", {"colors": colors, "length": generations, **more})


def _named_colormap(node: Node) -> list[Color]:
    from liferender.scene.looks.colormaps import named_colormap

    return named_colormap(node.text)


class _Range(ListOf):
    def convert(self, node: Node, problems: Problems) -> Any:
        if (ends := super().convert(node, problems)) is INVALID:
            return INVALID
        if ends[0] >= ends[1]:
            raise InputError(
                "a `range` must rise", "To run a map backwards, add _r to its name, as in magma_r."
            )
        return tuple(map(float, ends))


class _Colormap(Record):
    """A name or a list stands for its `colors`."""

    def convert(self, node: Node, problems: Problems) -> Any:
        long = (
            node
            if node.pairs is not None
            else node.mapping([(Node(node.place, node.folder, "colors"), node)])
        )
        return super().convert(long, problems)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [self.keys["colors"].form.schema(), super().schema()]}


_MAP = "a name such as viridis, or a list of colours"
_COLORMAP = {
    "colors": Key(
        Either(_MAP, Scalar(_MAP, _named_colormap, {"type": "string"}), ListOf(_MAP, COLOR, least=2)),
        "A map's name, or the colours to run through.",
        "viridis",
    ),
    "range": Key(
        _Range("[lowest, highest]", number(-1e99, 1e99), length=2),
        "The numbers at its two ends.",
        "the lowest and the highest in the run",
    ),
}
TRAIL_LENGTH, AGE_LENGTH = 75, 20
_LEAD_IN = Key(
    whole(0, 10_000),
    "Spaceships and oscillators of generation 0 leave the trail of this many before it.",
    "0",
)
_CELL_SIZE = "whole pixels, a length such as 5mm, a fraction such as 1/8, fit or row"
STYLE = Named("style", "a style's name, a file, a mapping, or a list of these")
STYLE_KEYS = {
    "extends": Key(STYLE, "Styles that this one starts from."),
    "cell_size": Key(
        length(_CELL_SIZE, may_shrink=True).or_words(_CELL_SIZE, "fit", "row"),
        "From one cell to the next: pixels or a length. `1/8` puts 8 x 8 cells in a pixel. "
        "`fit` is whatever size makes the view fill the canvas. "
        "`row` makes the boards of each row equally tall, and the row as wide as `width` or `max_width`.",
        "up to 32, for a picture of about 800 pixels",
    ),
    "max_width": Key(
        length("pixels, or a length such as 120mm"),
        "If the figure would be wider, all its cells shrink by one factor. Text and lines keep their size.",
        "none",
    ),
    "safe": Key(
        BOOLEAN,
        "For video: sizes text from the canvas, and keeps text and subject out of the outer 5% of each side.",
        "false",
    ),
    "shape": Key(
        choice("square", "circle", "rounded", "cross", "hexagon"),
        "`square`, `circle`, `rounded`, `cross` or `hexagon`.",
        "square; hexagon on a hexagonal `lattice`",
    ),
    "lattice": Key(
        choice("square", "hexagonal"),
        "`square`, or `hexagonal` to shift each row by half a cell, so that six neighbours surround a cell.",
        "square",
    ),
    "shading": Key(
        choice("highest", "density"),
        "What a pixel of several cells shows: their `highest` state, or the `density` of live ones.",
        "highest; density with `keyframes`, `view: track` and `cell_size: fit` or `row`",
    ),
    "shape_size": Key(
        number(0.01, 1), "The shape's width, as a share of the cell's.", "1 for squares, else 0.8"
    ),
    "alive": Key(COLOR, "The colour of live cells.", "black"),
    "dead": Key(COLOR, "The colour of dead cells and the page; may be `transparent`.", "white"),
    "invert": Key(
        BOOLEAN, "Swaps the colours `alive` and `dead`. The grid and the text change with them.", "false"
    ),
    "states": Key(
        NumberedRecord("colours by state, such as {1: red, 2: blue}", whole(0, 255), COLOR),
        "Colours by state number.",
        "the rule file's, else a colour-blind-safe set",
    ),
    "colormap": Key(
        _Colormap("{colors, range}", _COLORMAP),
        "Colours states or fractions by their size: a name such as `viridis`, a list of colours, or "
        "`{colors, range}`. There is then no grid, unless the style asks for one.",
        "none",
    ),
    "icons": Key(BOOLEAN, "Draws the rule's icons, in cells of 8 pixels or more.", "false"),
    "palette": Key(
        NumberedRecord('colours by name, such as {input: "#009e73"}', COLOR_NAME, COLOR),
        "Your own names for colours, to use wherever a colour goes.",
        "`accent1` to `accent6` and `tint1` to `tint6`, to suit the style",
    ),
    "grayscale": Key(
        BOOLEAN, "Turns every colour into the grey of the same lightness. A PDF then uses one ink.", "false"
    ),
    "grid": Key(
        _switch("{color, width, major, major_color}", GRID),
        "The lines between cells: `true`, `false` or `{color, width, major, major_color}`.",
        "on where cells are 6 pixels or more",
    ),
    "border": Key(COLOR, "The colour of a line round each board.", "none"),
    "rulers": Key(BOOLEAN, "Writes coordinates along the top and left of each board.", "false"),
    "trail": Key(
        _fade(TRAIL_LENGTH, lead_in=_LEAD_IN),
        "`true` or `{colors, length, lead_in}`. Cells that died fade through `colors` in `length` "
        f"generations, by default {TRAIL_LENGTH}. `lead_in` gives ships a trail at generation 0.",
        "off",
    ),
    "age": Key(
        _fade(AGE_LENGTH),
        "`true` or `{colors, length}`. Live cells run through `colors` as they age, in `length` "
        f"generations, by default {AGE_LENGTH}.",
        "off",
    ),
    "fate": Key(
        _switch("{dies, born}", _FATE), "`true` or `{dies, born}`: colours the cells that change next.", "off"
    ),
    "font": Key(
        Either("a font file or a list of them", SOURCE, ListOf("a list of font files", SOURCE, least=1)),
        "A .ttf or .otf file, or a list of them: later ones supply the glyphs that earlier ones lack. "
        "`default` is the built-in font. Bold and italic files in the list serve for `markup`.",
        "Source Sans Pro",
    ),
    "markup": Key(
        BOOLEAN,
        "Reads `**bold**`, `*italic*` and `$TeX math$` in titles, captions, text and arrows.",
        "false",
    ),
    "font_size": Key(
        length("pixels, or a length such as 9pt", whole_pixels=False),
        "The size of text, in pixels or as a length. Labels shrink to fit their cells.",
        "to suit the picture",
    ),
    "text_color": Key(COLOR, "The colour of labels, captions and arrows.", "whatever is legible"),
    "dpi": Key(
        number(1, 10_000), "Pixels to the inch, for turning lengths into pixels. A PNG records it.", "96"
    ),
}
STYLE_MAPPING = Record("a mapping of style keys", STYLE_KEYS)
STYLE.form = Either(STYLE.expected, SOURCE, ListOf("a list of styles", STYLE), STYLE_MAPPING)
