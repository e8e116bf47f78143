"""The keys that say what lives: patterns, soups, letters, placements and rules."""

import re
from typing import Any

from liferender.errors import InputError, Problems
from liferender.scene.keys import POINT, POINTS
from liferender.scene.syntax.forms import (
    INVALID,
    Abridged,
    Either,
    Fields,
    Key,
    Late,
    ListOf,
    Named,
    NumberedRecord,
    Record,
    Scalar,
    Schema,
)
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import (
    BOOLEAN,
    COLOR,
    COORDINATE,
    OPEN_SIZE,
    SIZE,
    SOURCE,
    TEXT,
    choice,
    number,
    whole,
)

LETTER_HEIGHT = 16
PATTERN = Named("pattern", "a pattern")
_STATE = Scalar(
    "a state's name, or its number from 0 to 255",
    lambda node: node.text.strip() if re.fullmatch(r"[^\W\d].*|\d{1,3}", node.text.strip()) else None,
    {"type": ["integer", "string"]},
)
_STATES = NumberedRecord(
    "states by character, field or colour, such as {H: 1, t: 2}",
    Scalar("a character, a field or a colour", lambda node: node.text, {}),
    _STATE,
)
PLACEMENT = Record(
    "a placement such as {use: glider, at: [10, 0]}",
    {
        "use": Key(PATTERN, "Any pattern.", is_required=True),
        "key": Key(
            _STATES, "The state that each character, field or colour stands for. What it leaves out is 0."
        ),
        "size": Key(
            OPEN_SIZE,
            "Reduces a bitmap, such as a screenshot of a board, to that many cells. One number is the width, "
            "and the picture keeps its shape.",
        ),
        "dither": Key(BOOLEAN, "Turns a bitmap's shades into densities of live cells.", "false"),
        "repeat": Key(
            SIZE, "Sets it side by side that many times, such as `20` or `10x4`, at its written size."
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
_CHANCES = NumberedRecord(
    "a number from 0 to 1, chances by state such as {tree: 60%}, or equal",
    _STATE,
    number(0, 1, "a chance such as 60%, or a number"),
)
_OF_A_MODEL = "required, unless a model's soup has it"
SOUP = Record(
    "a soup such as {random: 0.35, size: 60x40}",
    {
        "random": Key(
            Either(_CHANCES.expected, number(0, 1).or_words(_CHANCES.expected, "equal"), None, _CHANCES),
            "The chance that a cell is alive, or a chance for each state. `equal` gives all states the same.",
            _OF_A_MODEL,
        ),
        "size": Key(SIZE, "The soup's size.", _OF_A_MODEL),
        "seed": Key(COORDINATE, "The same seed gives the same soup everywhere.", "0"),
    },
).then(lambda soup: INVALID if soup.is_invalid("random", "size") else soup)


def lacking_in_soup(pattern: object) -> str | None:
    """A key that it needs, if it is only part of a soup."""
    if isinstance(pattern, Fields) and pattern.nodes.keys() <= SOUP.keys.keys():
        return next((key for key in ("random", "size") if key not in pattern), None)
    return None


class Variant(int):
    """A `variant`'s number, which remembers what was typed."""

    label = ""


def _variant(node: Node) -> Variant | None:
    text = node.text.strip()
    if re.search(r"(?i)\.(txt|csv|tsv|xlsx)$|\d\s*\.\.\s*\d", text):
        raise InputError(
            "a `variant` is one number or name", f"For several, write `vary: {{variant: {text}}}`."
        )
    if any(map(str.isalpha, text)) and not re.fullmatch(r"(?i)[\d.]+e\+?\d+", text):
        from hashlib import sha256

        from liferender.formats.class_list import plain_name

        # Scenes rely on this formula, which the manual states, never changing.
        variant = Variant(sha256(plain_name(text).encode()).hexdigest()[:15], 16)
    else:
        variant = Variant(whole(0).value_of(node))
    variant.label = text
    return variant


class _NumberOrName(Scalar):
    def is_unset_by(self, node: Node) -> bool:
        """Null, with a capital, is a surname."""
        return node.is_null and not node.text.startswith("N")


class _RowsOrPlacements(ListOf):
    """A list may spell out a board, in states or in rows of text."""

    def convert(self, node: Node, problems: Problems) -> Any:
        items = node.items or []
        if items and all(item.is_scalar and not item.misfit for item in items):
            for item in items:
                if item.is_blank and "#" in item.rest_of_line:
                    fix = 'Put each row in quotes: "##.".'
                    raise InputError("YAML takes # for a comment", fix, item.place)
            return node.holding([item.text for item in items])
        if items and all(row.items and all(cell.is_scalar for cell in row.items) for row in items):
            return node.holding([[cell.text for cell in row.items or []] for row in items])
        return super().convert(node, problems)

    def schema(self) -> Schema:
        cell = {"type": ["integer", "boolean", "string"]}
        rows = {"type": "array", "items": {"anyOf": [cell, {"type": "array", "items": cell}]}}
        return {"anyOf": [super().schema(), rows]}


VARIANT = _NumberOrName("a whole number or a name", _variant, {"type": ["integer", "string"], "minimum": 0})
LETTERS = Record(
    "letters such as {text: HELLO, height: 16}",
    {
        "text": Key(TEXT, "The words, as live cells. They are the same in every release.", is_required=True),
        "height": Key(whole(5, 256), "The height of a capital letter, in cells.", str(LETTER_HEIGHT)),
    },
)
_LISTED = Record("{cells: [[x, y], ...]}", {"cells": Key(POINTS, "The live cells.", is_required=True)})
_PART = Either(
    "a placement such as {use: glider} (for coordinates, write {cells: [[x, y], ...]})", None, None, PLACEMENT
)
PATTERN.form = Either(
    PATTERN.expected,
    SOURCE,
    _RowsOrPlacements("a list of placements", _PART),
    _LISTED,
    SOUP,
    LETTERS,
    PLACEMENT,
)
_RUN = "a file, numbered files, or a list of patterns"
_BOARDS = Either(_RUN, SOURCE, ListOf("a list of patterns", PATTERN, least=1))
RECORDING = Abridged(
    f"{_RUN}; or {{use, key, size, axes}}",
    {
        "use": Key(_BOARDS, "Any other form of `recording`.", is_required=True),
        "key": PLACEMENT.keys["key"],
        "size": PLACEMENT.keys["size"],
        "axes": Key(
            choice("tyx", "txy", "ytx", "yxt", "xty", "xyt", "tx", "xt"),
            "The order of an array's axes; `t` is the generation.",
            "tyx",
        ),
    },
)
_BOARD = "infinite or {size, edges}"
BOARD = Record(
    "{size, edges}",
    {
        "size": Key(SIZE, "Columns x rows, from (0, 0).", "the pattern's own rectangle"),
        "edges": Key(choice("dead", "wrap"), "`dead`, or `wrap` to join opposite edges.", "dead"),
    },
)
# Together these make a panel's `World`.
WORLD_KEYS = {
    "pattern": Key(
        PATTERN,
        "The cells of generation 0: a name from the library, a file, RLE, a picture in characters, an "
        "apgcode, `{cells}`, `{random, size, seed}`, `{text, height}`, or a list of placements.",
        "empty, if `view` is a rectangle",
    ),
    "rule": Key(
        Late("scene.keys.rules.RULE"),
        "A rule string, a name, a rule file, `{states, cases}` for one of your own, `{ant}` or `{wolfram}`.",
        "the pattern file's, else Life",
    ),
    "recording": Key(
        RECORDING,
        "In place of `pattern` and `rule`: boards that were computed elsewhere. A file of several, files "
        "with `*` or `{generation}` in their name, a list of patterns, or `{use, key, size, axes}`.",
    ),
    "dimensions": Key(whole(1, 2), "2 for a plane, or 1 for a single row of cells.", "2"),
    "board": Key(
        Either(_BOARD, SIZE.or_words(_BOARD, "infinite"), None, BOARD),
        "`infinite`, or `{size, edges}` with `dead` or `wrap` edges.",
        "infinite, unless the pattern or the rule brings one",
    ),
}
