"""The tables of keys, and here the forms that several share: cells, positions and rectangles."""

from typing import Any

from liferender import limits
from liferender.errors import InputError
from liferender.geometry import Rect
from liferender.life.rules import Rule
from liferender.scene.syntax.forms import INVALID, Either, Fields, Form, Key, ListOf, Record
from liferender.scene.syntax.scalars import COORDINATE, OPEN_SIZE, number, whole


def _rectangle(fields: Fields) -> Any:
    """Its height is 0 if that was left out, as one dimension allows."""
    rect = Rect(fields.get("x", 0), fields.get("y", 0), fields["width"], fields.get("height", 0))
    limits.check_bounds(rect)
    return INVALID if fields.is_invalid("height") else rect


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
).then(_rectangle)


def view_or(*words: str, listed: Form | None = None) -> Form:
    expected = f"a rectangle, {', '.join(words[:-1])} or {words[-1]}"
    return Either(expected, OPEN_SIZE.or_words(expected, *words), listed, RECTANGLE)


def with_height(rect: Rect, rule: Rule) -> Rect:
    if not rect.height and rule.dimensions == 2:
        fix = f"Write {rect.width}x{rect.width}, or {{x, y, width, height}}."
        raise InputError("a rectangle needs a width and a height", fix)
    return rect._replace(height=rect.height or 1)
