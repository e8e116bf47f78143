"""Turns every colour into the grey of the same lightness."""

from functools import lru_cache
from operator import is_
from typing import Any, TypeVar

from liferender.color import Color
from liferender.paint.picture import Item, Look, Picture
from liferender.scene.looks.palette import Palette

Colored = TypeVar("Colored", Picture, list[Item], Color, Palette)


def grayed(colored: Colored) -> Colored:
    return _grayed(colored)


def _grayed(part: Any) -> Any:
    """Goes by type, so that no field of any item can keep a colour."""
    if isinstance(part, Color):
        return _gray(part)
    if isinstance(part, Look):
        return _gray_look(part)
    if isinstance(part, list):
        return list(map(_grayed, part))
    if isinstance(part, tuple):
        fields = list(map(_grayed, part))
        return part if all(map(is_, fields, part)) else getattr(part, "_make", tuple)(fields)
    return part


@lru_cache(maxsize=4096)
def _gray(color: Color) -> Color:
    light = color.luminance
    level = round(255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055))
    return Color(level, level, level, color.alpha)


@lru_cache(maxsize=4096)
def _gray_look(look: Look) -> Look:
    """A board has the same looks in picture after picture."""
    return Look._make(map(_grayed, look))
