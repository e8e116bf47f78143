"""A style, with the key that sets each of its fields. `layers.py` merges one from names, files and keys."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from liferender.color import Color
from liferender.errors import InputError, Place
from liferender.scene.looks.named_colors import ColorName
from liferender.scene.syntax.forms import (
    Abridged,
    Either,
    Key,
    ListOf,
    Named,
    NumberedRecord,
    OneOrMore,
    Record,
    Scalar,
    declared_by,
    key,
    keyed,
)
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import (
    BOOLEAN,
    COLOR,
    COLOR_NAME,
    SOURCE,
    Length,
    choice,
    length,
    number,
    whole,
)

if TYPE_CHECKING:
    from liferender.text.font import Font
    from liferender.text.typeface import Typeface

TRAIL_LENGTH, AGE_LENGTH = 75, 20
STYLE = Named("style", "a style's name, a file, a mapping, or a list of these")


def _named_colormap(node: Node) -> list[Color]:
    from liferender.scene.looks.colormaps import named_colormap

    return named_colormap(node.text)


def _rising(ends: list[Fraction]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise InputError("a `range` must rise", "To run a map backwards, add _r to its name, as in magma_r.")
    return float(ends[0]), float(ends[1])


class StateName(str):
    """What it means depends on the rule."""

    place: Place | None = None


def _state(node: Node) -> int | StateName:
    if not node.text[:1].isalpha():
        return int(whole(0, 255).value_of(node))
    name = StateName(node.text)
    name.place = node.place
    return name


_STATE = Scalar("a state's number or name", _state, {"type": ["integer", "string"]})
_CELL_SIZE = "whole pixels, a length such as 5mm, a fraction such as 1/8, fit or row"
_MAP = "a name such as viridis, or a list of colours"
_FADE_COLORS = OneOrMore("colours", COLOR, least=1)


@keyed
class Style(NamedTuple):
    """None where all its layers are silent. The keys inside `grid` and the like start with its name."""

    stated: frozenset[str] = frozenset()  # the fields that were set by the user, and not by a built-in style
    cell_size: Length | None = key(
        length(_CELL_SIZE, may_shrink=True).or_words(_CELL_SIZE, "fit", "row"),
        "From one cell to the next: pixels or a length. `1/8` puts 8 x 8 cells in a pixel. "
        "`fit` is whatever size makes the view fill the canvas. "
        "`row` makes the boards of each row equally tall, and the row as wide as `width` or `max_width`.",
        "up to 32, for a picture of about 800 pixels",
    )
    fits_canvas: bool = False  # `cell_size: fit` or `row`
    fills_rows: bool = False  # `cell_size: row`
    max_width: Length | None = key(
        length("pixels, or a length such as 120mm"),
        "If the figure would be wider, all its cells shrink by one factor. Text and lines keep their size.",
        "none",
    )
    max_height: Length | None = key(
        length("pixels, or a length such as 180mm"), "Like `max_width`, if it would be taller.", "none"
    )
    safe: bool = key(
        BOOLEAN,
        "For video: sizes text from the canvas, and keeps text and subject out of the outer 5% of each side.",
        unset=False,
    )
    shape: str = key(
        choice("square", "circle", "rounded", "cross", "hexagon"),
        "`square`, `circle`, `rounded`, `cross` or `hexagon`.",
        "square; hexagon on a hexagonal `lattice`",
        unset="square",
    )
    lattice: str | None = key(
        choice("square", "hexagonal"),
        "`square`, or `hexagonal` to shift each row by half a cell, so that six neighbours surround a cell.",
        "square; hexagonal under a hexagonal rule, unless `view` is a rectangle",
    )
    shading: str | None = key(
        choice("highest", "density"),
        "What a pixel of several cells shows: their `highest` state, or the `density` of live ones.",
        "density if pixels are crowded, and with `keyframes`, `view: track` and `cell_size: fit` or "
        "`row`; else highest",
    )
    shape_size: float | None = key(
        number(0.01, 1),
        "The shape's width, as a share of the cell's.",
        "1 for squares and under 8 pixels, else 0.8",
    )
    alive: Color | None = key(COLOR, "The colour of live cells.", "black")
    dead: Color | None = key(COLOR, "The colour of dead cells and the page; may be `transparent`.", "white")
    invert: bool = key(
        BOOLEAN, "Swaps the colours `alive` and `dead`. The grid and the text change with them.", unset=False
    )
    states: Mapping[int | StateName, Color] = key(
        NumberedRecord("colours by state, such as {1: red, 2: blue}", _STATE, COLOR),
        "Colours by the number or the name of a state.",
        "the rule's own, else ones that suit the style",
        unset={},
    )
    colormap: bool = key(
        BOOLEAN,
        "Colours states or fractions by their size: a name such as `viridis`, a list of colours, or "
        "`{colors, range}`. There is then no grid, unless the style asks for one.",
        "none",
        unset=False,
    )
    colormap_colors: list[Color] | None = key(
        Either(_MAP, Scalar(_MAP, _named_colormap, {"type": "string"}), ListOf(_MAP, COLOR, least=2)),
        "A map's name, or the colours to run through.",
        "viridis",
    )
    colormap_range: tuple[float, float] | None = key(
        ListOf("[lowest, highest]", number(-1e99, 1e99), length=2).then(_rising),
        "The numbers at its two ends.",
        "the lowest and the highest in the run",
    )
    icons: bool = key(BOOLEAN, "Draws the rule's icons, in cells of 8 pixels or more.", unset=False)
    palette: Mapping[str, Color | ColorName] = key(
        NumberedRecord('colours by name, such as {input: "#009e73"}', COLOR_NAME, COLOR),
        "Your own names for colours, to use wherever a colour goes.",
        "`accent1` to `accent6` and `tint1` to `tint6`, to suit the style",
        unset={},
    )
    grayscale: bool = key(
        BOOLEAN,
        "Turns every colour into the grey of the same lightness. A PDF then uses one ink.",
        unset=False,
    )
    grid: bool | None = key(
        BOOLEAN,
        "The lines between cells: `true`, `false` or `{color, width, major, major_color}`.",
        "on, fading out between cells of 10 pixels and of 4",
    )
    grid_color: Color | None = key(
        COLOR, "The lines' colour. They then never fade.", "between `dead` and `alive`"
    )
    grid_width: Length | None = key(
        length("pixels, or a length such as 0.2mm", whole_pixels=False), "Their thickness.", "1 pixel"
    )
    grid_major: int = key(whole(0), "Every so many cells, a line takes `major_color`.", "none", unset=0)
    grid_major_color: Color | None = key(COLOR, "The major lines' colour.", "nearer to `alive`")
    border: Color | None = key(COLOR, "The colour of a line round each board.", "none")
    rulers: bool = key(BOOLEAN, "Writes coordinates along the top and left of each board.", unset=False)
    trail: bool = key(
        BOOLEAN.or_words("true, false or all", "all"),
        "`true` or `{colors, length, lead_in}`. Cells that died fade through `colors` in `length` "
        f"generations, by default {TRAIL_LENGTH}. `all` is a long exposure, whose colours span the whole "
        "run so far.",
        "off",
        unset=False,
    )
    trail_colors: list[Color] | None = key(_FADE_COLORS, "The colours to run through. The last one stays.")
    trail_length: int | Literal["all"] | None = key(
        whole(1, 10_000).or_words("a whole number from 1 to 10,000, or all", "all"),
        "The generations that this takes, or `all` of them so far.",
        str(TRAIL_LENGTH),
    )
    trail_lead_in: int | None = key(
        whole(0, 10_000),
        "Spaceships and oscillators of generation 0 leave the trail of this many before it.",
        "one period, if the pattern has one; else 0",
    )
    age: bool = key(
        BOOLEAN,
        "`true` or `{colors, length}`. Live cells run through `colors` as they age, in `length` "
        f"generations, by default {AGE_LENGTH}.",
        "off",
        unset=False,
    )
    age_colors: list[Color] | None = key(_FADE_COLORS, "The colours to run through. The last one stays.")
    age_length: int | None = key(whole(1, 10_000), "The generations that this takes.", str(AGE_LENGTH))
    fate: bool = key(
        BOOLEAN, "`true` or `{dies, born}`: colours the cells that change next.", "off", unset=False
    )
    fate_dies: Color | None = key(COLOR, "For cells about to die.")
    fate_born: Color | None = key(COLOR, "For cells about to be born.")
    font: "tuple[Font, ...]" = key(
        OneOrMore("a font file or a list of them", SOURCE, least=1),
        "A .ttf or .otf file, or a list of them: later ones supply the glyphs that earlier ones lack. "
        "`default` is the built-in font. Bold and italic files in the list serve for `markup`.",
        "Source Sans Pro",
        unset=(),
    )
    markup: bool = key(
        BOOLEAN,
        "Reads `**bold**`, `*italic*` and `$TeX math$` in titles, captions, text and arrows.",
        unset=False,
    )
    font_size: Length | None = key(
        length("pixels, or a length such as 9pt", whole_pixels=False),
        "The size of text, in pixels or as a length. Labels shrink to fit their cells.",
        "to suit the picture",
    )
    text_color: Color | None = key(COLOR, "The colour of labels, captions and arrows.", "whatever is legible")
    dpi: float = key(
        number(1, 10_000), "Pixels to the inch, for turning lengths into pixels. A PNG records it.", unset=96
    )

    @property
    def typeface(self) -> "Typeface":
        from liferender.text.typeface import Typeface, default_typeface

        return Typeface(self.font) if self.font else default_typeface()


_FIELDS = declared_by(Style)
INNER_KEYS = {
    outer: {
        name.removeprefix(f"{outer}_"): key for name, key in _FIELDS.items() if name.startswith(f"{outer}_")
    }
    for outer in ("colormap", "grid", "trail", "age", "fate")
}


def _with_inner_keys(name: str, key: Key) -> Key:
    """Such a key takes a mapping of them too, which switches it on."""
    if not (inner := INNER_KEYS.get(name)):
        return key
    mapping = "{" + ", ".join(inner) + "}"
    if name == "colormap":
        return key._replace(form=Abridged(mapping, inner))
    assert isinstance(key.form, Scalar)
    expected = f"{', '.join(['true', 'false', *key.form.words])} or {mapping}"
    switch = key.form.or_words(expected, *key.form.words)
    return key._replace(form=Either(expected, switch, None, Record(mapping, inner)))


STYLE_KEYS = {"extends": Key(STYLE, "Styles that this one starts from.")} | {
    name: _with_inner_keys(name, key)
    for name, key in _FIELDS.items()
    if name in INNER_KEYS or name.partition("_")[0] not in INNER_KEYS
}
STYLE_MAPPING = Record("a mapping of style keys", STYLE_KEYS)
STYLE.form = Either(STYLE.expected, SOURCE, ListOf("a list of styles", STYLE), STYLE_MAPPING)
