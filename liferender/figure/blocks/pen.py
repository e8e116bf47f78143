"""What plots and diagrams are drawn with: a style at a font size. Measures are in pixels."""

from typing import NamedTuple

from liferender.color import Color
from liferender.figure.medium import ExactMedium, Medium
from liferender.paint.picture import Box, Text
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style


class Pen(NamedTuple):
    style: Style
    palette: Palette
    em: float
    medium: Medium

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
        return self.style.typeface.width(text) * scale * self.em

    def text(self, x: float, middle: float, text: str, scale: float = 1, left: float = 0) -> Text:
        """At `scale` times the font size, with the share `left` of it to the left of x."""
        typeface, size = self.style.typeface, scale * self.em
        typeface.check(text)
        baseline = self.snap(middle + typeface.cap_height * size / 2)
        return Text(x - left * self.width(text, scale), baseline, text, typeface, size, self.palette.ink)

    def across(self, left: float, right: float, y: float, color: Color) -> Box:
        """A thin line, centred on y."""
        left, right = self.snap(left), self.snap(right)
        return Box(left, self.snap(y - self.hair / 2), right - left, self.hair, color)

    def down(self, x: float, top: float, bottom: float, color: Color) -> Box:
        top, bottom = self.snap(top), self.snap(bottom)
        return Box(self.snap(x - self.hair / 2), top, self.hair, bottom - top, color)
