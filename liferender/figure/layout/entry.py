"""One place in a grid: a block, with what stands under it and what leads into it."""

from __future__ import annotations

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
    body: Block
    caption: TextBlock | None = None
    arrow: Arrow | None = None
    continues: bool = False  # it is a later board of a strip
    letter: Letter | None = None
    legend: Block | None = None
    detail_of: int | None = None  # the entry that it enlarges
    starts_page: bool = False
    place: Place | None = None
