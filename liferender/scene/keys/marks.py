"""The keys of marks and labels."""

from typing import Any

from liferender.errors import InputError, Problems, quoted, suggestion
from liferender.scene.keys.patterns import PATTERN, PLACEMENT
from liferender.scene.keys.places import POINT, POINTS, RECTANGLE, SPOT
from liferender.scene.syntax.forms import (
    Either,
    Form,
    Key,
    ListOf,
    Named,
    NumberedRecord,
    Record,
    Scalar,
    Schema,
    normalised,
)
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import BOOLEAN, COLOR, SIZE, TEXT, length, number, seconds, whole

CASES = {"survives": "A", "lonely": "B", "crowded": "C", "stays_dead": "D", "born": "E"}
# Each with how far across and down the frame it lies.
PINS = {
    "top-left": (0, 0), "top": (0.5, 0), "top-right": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottom-left": (0, 1), "bottom": (0.5, 1), "bottom-right": (1, 1),
}  # fmt: skip
DIRECTIONS = {
    "up-left": (-1, -1), "up": (0, -1), "up-right": (1, -1), "left": (-1, 0),
    "right": (1, 0), "down-left": (-1, 1), "down": (0, 1), "down-right": (1, 1),
}  # fmt: skip
_CELL_WORDS = (
    "live",
    "still-lifes",
    "oscillators",
    "spaceships",
    "rotor",
    "stator",
    "sparks",
    "inputs",
    "outputs",
)


def _words(expected: str, *words: str, otherwise: Scalar | None = None) -> Scalar:
    """Keywords with hyphens, which are kept as the manual spells them."""
    spelled = {normalised(word): word for word in words}
    spelled |= {"centre": "center"} if "center" in words else {}
    choices = {"enum": list(words)}

    def parse(node: Node) -> object:
        if word := spelled.get(normalised(node.text)):
            return word
        if otherwise and node.text[:1].isdigit():
            return otherwise.convert(node, Problems())
        raise InputError(f"expected {expected}, not {quoted(node.text)}", suggestion(node.text, words))

    return Scalar(expected, parse, {"anyOf": [otherwise.schema(), choices]} if otherwise else choices)


class _SpotOrPoints(Form):
    """A list of numbers is a position, and a list of lists is cells."""

    expected = SPOT.expected

    def convert(self, node: Node, problems: Problems) -> Any:
        if node.items and not node.items[0].is_scalar:
            return POINTS.convert(node, problems)
        spot = SPOT.convert(node, problems)
        return tuple(spot) if isinstance(spot, list) else spot

    def schema(self) -> Schema:
        return {"anyOf": [SPOT.schema(), POINTS.schema()]}


LABELS = Either(
    "neighbors, cases, states, names, or names for the five cases",
    BOOLEAN.or_words("neighbors, cases, states, names or false", "neighbors", "cases", "states", "names"),
    None,
    Record(
        "names for the cases",
        {case: Key(TEXT, "The label for this case.", letter) for case, letter in CASES.items()},
    ),
)
_AREA = Either("a rectangle", SIZE, None, RECTANGLE)
_EXPECTED = "a list of cells, a rectangle, a placement, {find: PATTERN} or a word such as live"
CELLS = Named("cells", _EXPECTED)
SELECTOR_KEYS = {
    "find": Key(
        PATTERN,
        "Each copy of this pattern that no other live cell touches: turned, mirrored and in any phase.",
        is_required=True,
    ),
    "object_at": Key(
        POINT, "The object that has this cell, or else the live cells joined to it.", is_required=True
    ),
    "outside": Key(_AREA, "Everything in view outside this rectangle.", is_required=True),
    "hull": Key(
        CELLS,
        "The convex hull of each copy or object among these cells, or of a whole list, rectangle or "
        "placement, and one cell around it. It is worked out once, at the mark's first generation.",
        is_required=True,
    ),
}
_MAPPINGS = (
    RECTANGLE,
    PLACEMENT,
    *(Record(f"{{{name}: ...}}", {name: key}) for name, key in SELECTOR_KEYS.items()),
)
CELLS.form = Either(_EXPECTED, _words(_EXPECTED, *_CELL_WORDS, otherwise=SIZE), POINTS, *_MAPPINGS)


def _spot_or_cells(expected: str, *words: str) -> Form:
    return Either(
        expected, _words(expected, *words, *_CELL_WORDS, otherwise=SIZE), _SpotOrPoints(), *_MAPPINGS
    )


TARGET = Named("target", "a position such as [3, 1.5], or cells such as {find: glider}")
TARGET.form = _spot_or_cells(TARGET.expected)
_PATH = ListOf("two cells or more, as in [[0, 0], [5, 5]]", TARGET, least=2)
_PLACE = "a position such as [3, 1.5], a place such as top-left, or cells such as {find: glider}"
_CHARACTER = Scalar("one character", lambda node: node.text if len(node.text) == 1 else None, {})
_LOOK = Record(
    "{fill, color, text, arrow, legend}",
    {
        "fill": Key(COLOR, "The cell's background."),
        "color": Key(COLOR, "The colour of the text or arrow; with neither, the cell is drawn alive in it."),
        "text": Key(TEXT, "What is written in the cell."),
        "arrow": Key(
            _words("a direction such as up or down-left", *DIRECTIONS), "A small arrow in the cell."
        ),
        "legend": Key(TEXT, "What the legend says of such cells."),
    },
)
MARK_KEYS = {
    "cells": Key(
        CELLS,
        "Cells to paint: a list, a rectangle, a placement that is drawn but not simulated, `live`, "
        "`still-lifes`, `oscillators`, `spaceships`, `rotor`, `stator`, `sparks`, `inputs`, "
        "`outputs`, `{find}`, `{object_at}`, `{hull}` or `{outside}`.",
    ),
    "neighbors_of": Key(POINT, "Paints the neighbours of this cell."),
    "halo": Key(CELLS, "Paints the dead cells next to the live ones among these."),
    "outline": Key(CELLS, "Draws a line along the edges of these cells."),
    "follow": Key(
        BOOLEAN,
        "`true` starts from those of the mark's cells that are alive in its first generation, and from "
        "then on marks their descendants.",
        "false",
    ),
    "within": Key(CELLS, "Keeps only what lies in these cells, as they are at the mark's first generation."),
    "ghost": Key(
        whole(0).or_words("a generation, first or stable", "first", "stable"),
        "Draws in every frame the mark's live cells from another generation. Give its number, or `stable` "
        "for the generation from which all but the escaping ships repeats. `first` draws each copy or "
        "object where it first appears after `start`.",
    ),
    "over": Key(
        whole(0).or_words("a number of generations, period or stable", "period", "stable"),
        "Marks in every frame all the cells that are picked during this many generations. `period` takes "
        "one period, and `stable` goes on until the pattern repeats and its escaping ships have left the "
        "view.",
    ),
    "box": Key(_AREA, "Draws a frame around a rectangle."),
    "ring": Key(TARGET, "Draws a circle around this cell, or around each copy or object among these cells."),
    "radius": Key(
        number(0.01, 1_000_000), "The ring's radius, in cells.", "1, or as large as holds its cells"
    ),
    "line": Key(_PATH, "A line through these positions. An end may be cells, such as `{find: glider}`."),
    "arrow": Key(_PATH, "An arrow, given as a `line` is."),
    "line_width": Key(
        length("pixels, or a length such as 0.5pt", whole_pixels=False),
        "The thickness of a line, an arrow, a ring, a box or an outline.",
        "to suit the cells and the text",
    ),
    "map": Key(
        Either("rows of characters", TEXT, ListOf("a list of rows", TEXT)),
        "Rows of characters, one for each cell. `.` draws nothing. Any other is written in its cell, "
        "unless `key` gives it a look.",
    ),
    "key": Key(
        NumberedRecord('looks by character, such as {"?": {fill: silver}}', _CHARACTER, _LOOK),
        "The `fill`, `color`, `legend`, and `text` or `arrow` for characters of the `map`.",
    ),
    "text": Key(TEXT, "Text, centred on `at`, and moved inward if it would leave the board."),
    "at": Key(
        _spot_or_cells(_PLACE, *PINS),
        "Where `text` goes: a position, with fractions allowed; cells, to go beside each copy or object "
        "among them; or `top-left`, `top`, `bottom-right` and so on, to pin it to the frame and fill in its "
        "placeholders. For a `map`, its top-left cell.",
    ),
    "font_size": Key(
        length("pixels, or a length such as 9pt", whole_pixels=False),
        "The size of `text`, or of `labels: names`.",
        "the style's",
    ),
    "labels": Key(
        LABELS, "Labels, as for a scene. With `cells`, `neighbors_of` or `halo`, on those cells only."
    ),
    "fill": Key(COLOR, "The background of the cells, the box or the text."),
    "color": Key(COLOR, "The colour of live cells, lines and text. With `labels`, it is the labels' colour."),
    "legend": Key(TEXT, "Puts a swatch of the mark, with this text, under the board or its group."),
    "generations": Key(
        ListOf("[first, last]", whole(0), length=2),
        "`[first, last]`: the generations in which it shows. `follow` and `over` begin at the first.",
        "always",
    ),
    "seconds": Key(
        ListOf("[from, to] in seconds", seconds(), length=2),
        "`[from, to]`: the seconds between which it shows. It fades in and out.",
        "always",
    ),
}
_MARK = "a mark such as {box: 4x4}"
MARKS = ListOf("a list of marks", Either(_MARK, _words(_MARK, "inherit"), None, Record(_MARK, MARK_KEYS)))
