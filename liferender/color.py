"""CSS colours, and the arithmetic of mixing them."""

import colorsys
import re
from collections.abc import Sequence
from typing import NamedTuple

from liferender.errors import InputError, quoted, suggestion


class Color(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: int = 255

    @property
    def hex(self) -> str:
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    @property
    def luminance(self) -> float:
        linear = [
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (c / 255 for c in self[:3])
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    def contrast(self, other: "Color") -> float:
        """The WCAG ratio, from 1 to 21."""
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def mixed(self, other: "Color", share: float) -> "Color":
        """That share of the way to `other`."""
        return _weighted(self, self.alpha * (1 - share), other, other.alpha * share)

    def over(self, under: "Color", coverage: float = 1) -> "Color":
        weight = self.alpha * coverage
        return _weighted(self, weight, under, under.alpha * (1 - weight / 255))

    def legible_text(self) -> "Color":
        """Black or white, whichever reads better on this colour."""
        return max(BLACK, WHITE, key=self.over(WHITE).contrast)


BLACK, WHITE, CLEAR = Color(0, 0, 0), Color(255, 255, 255), Color(0, 0, 0, 0)


def _weighted(a: Color, a_weight: float, b: Color, b_weight: float) -> Color:
    alpha = a_weight + b_weight
    if round(alpha) == 0:
        return CLEAR
    red, green, blue = (round((a[i] * a_weight + b[i] * b_weight) / alpha) for i in range(3))
    return Color(red, green, blue, round(alpha))


def ramp(stops: Sequence[Color], length: int) -> list[Color]:
    """`length` colours that run evenly through the stops."""
    colors = []
    for step in range(length):
        stop, share = divmod(step * (len(stops) - 1) / max(1, length - 1), 1)
        colors.append(stops[int(stop)].mixed(stops[min(int(stop) + 1, len(stops) - 1)], share))
    return colors


def parse_color(text: str) -> Color:
    spelled = text.strip().lower()
    if digits := re.fullmatch(r"(?:#|0x)?((?:[0-9a-f]{3}){1,2}|(?:[0-9a-f]{4}){1,2})", spelled):
        return _normal(*bytes.fromhex(digits[1] if len(digits[1]) > 4 else re.sub("(.)", r"\1\1", digits[1])))
    if call := re.fullmatch(r"(rgb|hsl)a?\s*\((.*)\)", spelled):
        return _from_function(call[1], re.split(r"[\s,/]+", call[2].strip()), text)
    if "(" in spelled and ")" not in spelled:
        raise InputError(
            f"YAML split the colour {quoted(text)} at a comma", "Put the whole colour in quotes."
        )
    name = re.sub(r"[\s_-]", "", spelled)
    if name in ("transparent", "none"):
        return CLEAR
    from PIL import ImageColor

    if name not in ImageColor.colormap:
        otherwise = 'Use a CSS name such as teal, "#008080", "rgb(0, 128, 128)" or transparent.'
        raise InputError(f"{quoted(text)} is not a colour", suggestion(name, ImageColor.colormap, otherwise))
    return Color(*ImageColor.getrgb(name))


def _normal(red: int, green: int, blue: int, alpha: int = 255) -> Color:
    return Color(red, green, blue, alpha) if alpha else CLEAR


def _from_function(function: str, arguments: list[str], text: str) -> Color:
    scales = (255, 255, 255, 1) if function == "rgb" else (360, 100, 100, 1)
    numbers = [re.fullmatch(r"(-?\d*\.?\d+)(%|deg)?", argument) for argument in arguments]
    shares = [
        float(n[1]) / (100 if n[2] == "%" else scale) for n, scale in zip(numbers, scales, strict=False) if n
    ]
    if function == "hsl" and shares:
        shares[0] %= 1
    if len(shares) != len(arguments) or len(shares) < 3 or not all(0 <= share <= 1 for share in shares):
        fix = "Write rgb(0 to 255, three times) or hsl(degrees, %, %), with an optional alpha from 0 to 1."
        raise InputError(f"{quoted(text)} is not a colour", fix)
    if function == "hsl":
        shares[:3] = colorsys.hls_to_rgb(shares[0], shares[2], shares[1])
    return _normal(*(int(share * 255 + 0.5) for share in shares))
