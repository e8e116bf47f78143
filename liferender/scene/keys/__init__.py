"""The tables of keys, and here the forms that several share: cells, positions and rectangles."""

import re
from typing import Any

from liferender import limits
from liferender.errors import InputError, Problems
from liferender.geometry import Rect
from liferender.scene.syntax.forms import INVALID, Either, Fields, Form, Key, ListOf, Record
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import (
    COORDINATE,
    SIZE,
    number,
    whole,
)

POINT = ListOf("a cell such as [3, -2]", COORDINATE, length=2)
POINTS = ListOf("a list of cells such as [[0, 0], [1, 0]]", POINT)
SPOT = ListOf("a position such as [3, 1.5]", number(-limits.COORDINATE, limits.COORDINATE), length=2)
RECTANGLE = Record(
    "a rectangle such as {x: -2, y: -2, width: 60, height: 40}",
    {
        "x": Key(COORDINATE, "The left column.", "0"),
        "y": Key(COORDINATE, "The top row.", "0"),
        "width": Key(whole(1), "Columns.", is_required=True),
        "height": Key(whole(1), "Rows. Only a 1-D view can leave it out."),
    },
)


class View(Either):
    """One of those words, or a `Rect`. Its height is 0 if that was left out, as one dimension allows."""

    def __init__(self, *words: str, listed: Form | None = None) -> None:
        expected = f"a rectangle, {', '.join(words[:-1])} or {words[-1]}"
        super().__init__(expected, SIZE.or_words(expected, *words), listed, RECTANGLE)

    def convert(self, node: Node, problems: Problems) -> Any:
        view = super().convert(node, problems)
        if isinstance(view, Fields) and view.is_invalid("height"):
            return INVALID
        if not isinstance(view, Rect | Fields):
            return view
        limits.check_bounds(rect := read_rect(view, needs_height=False))
        has_height = (
            "height" in view if isinstance(view, Fields) else bool(re.search("[x×*]", node.text.lower()))
        )
        return rect if has_height else rect._replace(height=0)


def read_rect(value: Rect | Fields, needs_height: bool = True) -> Rect:
    if isinstance(value, Rect):
        return value
    if needs_height and "height" not in value.nodes:
        raise InputError(
            "'height' is missing", "A rectangle is {x, y, width, height}, or 60x40.", value.place
        )
    return Rect(value.get("x", 0), value.get("y", 0), value["width"], value.get("height", 1))
