"""Turns lines of text and math into the items of a picture."""

from collections.abc import Iterable
from typing import Literal

from liferender.color import Color
from liferender.geometry import placed
from liferender.paint.picture import Path, Text
from liferender.text.lines import Line, Run

Align = Literal["left", "centre", "right", "start"]  # "start" is the side that a line is read from


def indent(spare: float, align: Align, line: Line) -> float:
    """How much of a column's spare width lies to the left of the line."""
    return spare * {"left": 0, "centre": 0.5, "right": 1, "start": line.is_right_to_left}[align]


def line_items(
    lines: Iterable[Line],
    x: float,
    top: float,
    width: float,
    size: float,
    color: Color,
    align: Align = "centre",
) -> list[Text | Path]:
    """The lines one under another, in a column `width` pixels wide, at `size` pixels to the em."""
    items: list[Text | Path] = []
    for line in lines:
        left, baseline = x + indent(width - line.width * size, align, line), top + line.baseline * size
        for piece in line.pieces:
            if isinstance(piece, Run):
                items.append(Text(left, baseline, piece.text, piece.typeface, size, color))
            else:
                for own, outline in piece.layers:
                    items.append(Path(placed(outline, left, baseline, size), own or color))
            left += piece.width * size
        top += line.height * size
    return items
