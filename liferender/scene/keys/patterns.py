"""The keys of patterns, soups, letters and placements."""

from liferender.scene.forms import Either, Key, ListOf, Named, NumberedRecord, Record, RowsOr, Scalar
from liferender.scene.keys.places import POINT, POINTS
from liferender.scene.scalars import (
    COLOR,
    COORDINATE,
    SIZE,
    SOURCE,
    TEXT,
    choice,
    number,
    whole,
)

LETTER_HEIGHT = 16
PATTERN = Named("pattern", "a pattern")
_STATES = NumberedRecord(
    "states by character, field or colour, such as {H: 1, t: 2}",
    Scalar("a character, a field or a colour", lambda node: node.text, {}),
    whole(0, 255),
)
PLACEMENT = Record(
    "a placement such as {use: glider, at: [10, 0]}",
    {
        "use": Key(PATTERN, "Any pattern.", is_required=True),
        "key": Key(
            _STATES, "The state that each character, field or colour stands for. What it leaves out is 0."
        ),
        "phase": Key(
            COORDINATE, "Generations to advance it first. Below 0, a periodic pattern is turned back.", "0"
        ),
        "flip": Key(choice("x", "y", "xy"), "Then mirror it: `x` negates x, `y` negates y, `xy` both."),
        "rotate": Key(whole(-360, 360), "Then turn it clockwise, by a multiple of 90 degrees.", "0"),
        "at": Key(POINT, "Then put the top-left corner of its live cells here.", "[0, 0]"),
        "generation": Key(whole(0), "The generation at which it is added.", "0"),
        "color": Key(COLOR, "The colour of its live cells, and of their descendants."),
        "halo": Key(COLOR, "The fill of the dead cells next to them."),
    },
)
SOUP = Record(
    "a soup such as {random: 0.35, size: 60x40}",
    {
        "random": Key(number(0, 1), "The chance that a cell is alive.", is_required=True),
        "size": Key(SIZE, "The soup's size.", is_required=True),
        "seed": Key(COORDINATE, "The same seed gives the same soup everywhere.", "0"),
    },
)
LETTERS = Record(
    "letters such as {text: HELLO, height: 16}",
    {
        "text": Key(TEXT, "The words, as live cells. They are the same in every release.", is_required=True),
        "height": Key(whole(5, 256), "The height of a capital letter, in cells.", str(LETTER_HEIGHT)),
    },
)
_LISTED = Record("{cells: [[x, y], ...]}", {"cells": Key(POINTS, "The live cells.", is_required=True)})
_PART = Either("a placement (for coordinates, write {cells: [[x, y], ...]})", None, None, PLACEMENT)
PATTERN.form = Either(
    PATTERN.expected, SOURCE, RowsOr(ListOf("a list of placements", _PART)), _LISTED, SOUP, LETTERS, PLACEMENT
)
_RUN = "a file, numbered files, or a list of patterns"
_BOARDS = ListOf("a list of patterns", PATTERN, least=1)
RECORDING = Either(
    _RUN,
    SOURCE,
    _BOARDS,
    Record(
        "{use, key}",
        {
            "use": Key(Either(_RUN, SOURCE, _BOARDS), "Any other form of `recording`.", is_required=True),
            "key": PLACEMENT.keys["key"],
        },
    ),
)
