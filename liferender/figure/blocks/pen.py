"""What plots and diagrams are drawn with: a style at a font size. Measures are in pixels."""

from abc import abstractmethod
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from liferender.color import Color
from liferender.errors import Place, located
from liferender.figure.block import Arrangement, Block, Room, Sketch, remembered
from liferender.figure.medium import ExactMedium, Medium
from liferender.geometry import Area
from liferender.paint.lettering import line_items
from liferender.paint.picture import Box, Path, Text, grayed
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style
from liferender.scene.prose import Prose
from liferender.text.font import Emphasis
from liferender.text.typeface import Typeface
from liferender.text.wrapping import line_slices

_PADDING = 0.7  # ems, on a background of its own


def as_printed(palette: Palette, style: Style) -> Palette:
    """For a panel that is grey in a figure that may not be."""
    return grayed(palette) if style.grayscale else palette


class Pen(NamedTuple):
    style: Style
    palette: Palette
    em: float
    medium: Medium
    is_bold: bool = False

    @property
    def typeface(self) -> Typeface:
        return self.style.typeface.emphasized(Emphasis(bold=self.is_bold))

    @property
    def is_exact(self) -> bool:
        """Otherwise straight edges lie on whole pixels."""
        return isinstance(self.medium, ExactMedium)

    def snap(self, pixels: float) -> float:
        return self.medium.snap(pixels)

    @property
    def hair(self) -> float:
        """The width of a thin line."""
        return self.em / 16 if self.is_exact else max(1, round(self.em / 18))

    def width(self, text: str, scale: float = 1) -> float:
        return self.typeface.width(text) * scale * self.em

    def wrapped(self, text: str, room: float, scale: float = 1) -> list[str]:
        widths = self.typeface.steady_widths(text)
        return [text[line] for line in line_slices(text, widths, max(room / scale / self.em, 2))]

    def text(self, x: float, middle: float, text: str, scale: float = 1, left: float = 0) -> Text:
        """At `scale` times the font size, with the share `left` of it to the left of x."""
        typeface, size = self.typeface, scale * self.em
        typeface.check(text)
        baseline = self.snap(middle + typeface.cap_height * size / 2)
        return Text(x - left * self.width(text, scale), baseline, text, typeface, size, self.palette.ink)

    def prose_width(self, prose: Prose, scale: float) -> float:
        return sum(line.width for line in prose.wrapped(self.typeface, inf)[:1]) * scale * self.em

    def prose(self, x: float, middle: float, prose: Prose, scale: float) -> list[Text | Path]:
        """Its first line, which may have emphasis and math."""
        prose.check(self.typeface)
        line, size = prose.wrapped(self.typeface, inf)[0], scale * self.em
        top = self.snap(middle + self.typeface.cap_height * size / 2) - line.baseline * size
        return line_items([line], x, top, 0, size, self.palette.ink, "left")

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
        return 0 if self.palette.dead == self.page else room.medium.up(_PADDING * room.font_size(self.style))

    @remembered
    def arrange(self, room: Room) -> Arrangement:
        pen, padding = (
            Pen(self.style, self.palette, room.font_size(self.style), room.medium),
            self.padding(room),
        )
        with located(self.place):
            inner = self.drawn(pen, room.width - 2 * padding, room.height - 2 * padding)
        if not padding:
            return inner
        width, height = inner.width + 2 * padding, inner.height + 2 * padding
        background = Sketch(Area(0, 0, 0, 0), [Box(0, 0, width, height, self.palette.dead)])
        return Arrangement(width, height, [background, *inner.parts_at(padding, padding)])
