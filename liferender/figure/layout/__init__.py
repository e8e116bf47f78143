"""Gives blocks their sizes and places.

A `Grid` holds entries. `spacing` says which go in each row, and `rows` places them. `fitting` and `pages` try
a grid at many scales, and keep the largest that fits a canvas or a page.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from liferender.errors import Place
from liferender.figure.block import Block

if TYPE_CHECKING:
    from liferender.figure.blocks.text import TextBlock


class Arrow(NamedTuple):
    label: TextBlock | None = None


class Letter(NamedTuple):
    text: TextBlock
    span: int  # the entries of its panel, which end with this one


class Entry(NamedTuple):
    """One place in a grid: a block, with what stands under it and what leads into it."""

    body: Block
    caption: TextBlock | None = None
    arrow: Arrow | None = None
    continues: bool = False  # it is a later board of a strip
    letter: Letter | None = None
    legend: Block | None = None
    detail_of: int | None = None  # the entry that it enlarges
    starts_page: bool = False
    place: Place | None = None


def largest_for_which(holds: Callable[[int], bool], low: int, high: int) -> int:
    """By bisection, given that it holds for `low`."""
    return low + bisect_left(range(low + 1, high + 1), True, key=lambda number: not holds(number))
