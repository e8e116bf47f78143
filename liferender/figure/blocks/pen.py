"""What plots and diagrams are drawn with: a style at a font size. Measures are in pixels."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, cycle
from math import ceil, inf
from typing import NamedTuple

from liferender.color import Color
from liferender.errors import Place, located
from liferender.figure.block import Arrangement, Block, Room, Sketch, remembered
from liferender.figure.medium import Medium
from liferender.paint.lettering import line_items
from liferender.paint.picture import Box, Text
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style
from liferender.scene.prose import Prose
from liferender.text.font import Emphasis
from liferender.text.typeface import Typeface
from liferender.text.wrapping import line_slices

_PADDING = 0.7  # ems, on a background of its own


class Pen(NamedTuple):
    style: Style
    palette: Palette
    em: float
    medium: Medium
    is_bold: bool = False

    @property
    def typeface(self) -> Typeface:
        return self.style.typeface.emphasized(Emphasis(bold=self.is_bold))

    def snap(self, pixels: float) -> float:
        return self.medium.snap(pixels)

    @property
    def hair(self) -> float:
        """The width of a thin line."""
        return self.em / 16 if self.medium.is_exact else max(1, round(self.em / 18))

    def width(self, text: str, scale: float = 1) -> float:
        return self.typeface.width(text) * scale * self.em

    def text(self, x: float, middle: float, text: str, scale: float = 1, left: float = 0) -> Text:
        """At `scale` times the font size, with the share `left` of it to the left of x."""
        typeface, size = self.typeface, scale * self.em
        typeface.check(text)
        baseline = self.snap(middle + typeface.cap_height * size / 2)
        return Text(x - left * self.width(text, scale), baseline, text, typeface, size, self.palette.ink)

    def words(self, text: str, scale: float = 1, room: float = inf, spacing: float = 1.5) -> Arrangement:
        """Flush left, in lines that are `spacing` ems apart."""
        # What stands in a short pair of brackets stays on one line.
        glued = re.sub(r"\([^()]{,12}\)", lambda found: found[0].replace(" ", "\xa0"), " ".join(text.split()))
        cuts = line_slices(glued, self.typeface.steady_widths(glued), max(room / scale / self.em, 2))
        lines, row = [glued[cut].replace("\xa0", " ") for cut in cuts], self.snap(spacing * scale * self.em)
        items = [self.text(0, (number + 0.5) * row, line, scale) for number, line in enumerate(lines)]
        return Arrangement.drawn(max(self.width(line, scale) for line in lines), len(lines) * row, items)

    def prose(self, prose: Prose, scale: float, room: float, height: float) -> Arrangement:
        """Its first line, which may have emphasis and math. It shrinks to fit the room."""
        prose.check(self.typeface)
        line = prose.wrapped(self.typeface, inf)[0]
        size = min(scale * self.em, room / max(line.width, 1))
        top = self.snap((height + self.typeface.cap_height * size) / 2) - line.baseline * size
        items = line_items([line], 0, top, 0, size, self.palette.ink, "left")
        return Arrangement.drawn(line.width * size, height, items)

    def beside(self, pieces: Sequence[Arrangement], gap: float) -> Arrangement:
        """In a row, that many ems apart, with their middles level."""
        height = max(piece.height for piece in pieces)
        xs = accumulate((self.snap(piece.width + gap * self.em) for piece in pieces), initial=0.0)
        ys = (self.medium.down((height - piece.height) / 2) for piece in pieces)
        return Arrangement.around(list(zip(pieces, xs, ys, strict=False)))

    def stacked(self, pieces: Sequence[Arrangement], gap: float = 0, left: float = 0) -> Arrangement:
        """One under another. Each has the share `left` of its spare width on its left."""
        width = max((piece.width for piece in pieces), default=0)
        xs = (self.medium.down(left * (width - piece.width)) for piece in pieces)
        ys = accumulate((self.snap(piece.height + gap * self.em) for piece in pieces), initial=0.0)
        return Arrangement.around(list(zip(pieces, xs, ys, strict=False)))

    def key(self, pieces: Sequence[Arrangement], gap: float, room: float, row_gap: float = 0) -> Arrangement:
        """In reading order, and in as few rows as the room allows."""
        widths: list[float] = []
        for count in dict.fromkeys(ceil(len(pieces) / rows) for rows in range(1, len(pieces) + 1)):
            widths = [max(piece.width for piece in pieces[column::count]) for column in range(count)]
            if sum(self.snap(width + gap * self.em) for width in widths[:-1]) + widths[-1] <= room + 1e-9:
                break
        even = [piece._replace(width=width) for piece, width in zip(pieces, cycle(widths))]
        rows = (even[first : first + len(widths)] for first in range(0, len(even), len(widths) or 1))
        return self.stacked([self.beside(row, gap) for row in rows], row_gap)

    def across(self, left: float, right: float, y: float, color: Color) -> Box:
        """A thin line, centred on y."""
        left, right = self.snap(left), self.snap(right)
        return Box(left, self.snap(y - self.hair / 2), right - left, self.hair, color)

    def down(self, x: float, top: float, bottom: float, color: Color) -> Box:
        top, bottom = self.snap(top), self.snap(bottom)
        return Box(self.snap(x - self.hair / 2), top, self.hair, bottom - top, color)


@dataclass(frozen=True, eq=False)
class PenBlock(Block):
    """A plot or a diagram. It lies on its style's background, if the page has another."""

    style: Style
    palette: Palette
    page: Color
    place: Place | None

    @abstractmethod
    def drawn(self, pen: Pen, width: float, height: float) -> Arrangement: ...

    def padding(self, room: Room) -> float:
        needs_ground = self.palette.dead != self.page and not self.palette.has_rules_ground
        return room.medium.up(_PADDING * room.font_size(self.style)) if needs_ground else 0

    @remembered
    def arrange(self, room: Room) -> Arrangement:
        pen = Pen(self.style, self.palette, room.font_size(self.style), room.medium)
        padding = self.padding(room)
        with located(self.place):
            inner = self.drawn(pen, room.width - 2 * padding, room.height - 2 * padding)
        width, height = inner.width + 2 * padding, inner.height + 2 * padding
        ground = [Sketch.loose([Box(0, 0, width, height, self.palette.dead)])] if padding else []
        parts = [*ground, *inner.parts_at(padding, padding)]
        return Arrangement(width, height, [replace(part, is_gray=self.style.grayscale) for part in parts])
