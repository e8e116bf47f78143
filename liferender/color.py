"""CSS colours, and the arithmetic of mixing them."""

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

    @property
    def is_vivid(self) -> bool:
        return max(self[:3]) - min(self[:3]) > 45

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
    """CSS; but a hex colour may lack its #, and a name may be written as several words."""
    spelled = text.strip().lower()
    if digits := re.fullmatch(r"(?:#|0x)?((?:[0-9a-f]{3}){1,2}|(?:[0-9a-f]{4}){1,2})", spelled):
        color = Color(*bytes.fromhex(digits[1] if len(digits[1]) > 4 else re.sub("(.)", r"\1\1", digits[1])))
    else:
        color = _css_color(spelled if "(" in spelled else re.sub(r"[\s_-]", "", spelled), text)
    return color if color.alpha else CLEAR


def _css_color(css: str, typed: str) -> Color:
    from tinycss2 import color4

    if "(" in css and ")" not in css:
        raise InputError(
            f"YAML split the colour {quoted(typed)} at a comma", "Put the whole colour in quotes."
        )
    found = color4.parse_color("transparent" if css == "none" else css)
    if getattr(found, "space", None) in ("srgb", "hsl", "hwb"):
        shares = tuple(found.to("srgb"))
        if all(-1e-9 <= share <= 1 + 1e-9 for share in shares):
            return Color(*(int(share * 255 + 0.5) for share in shares))
    from PIL.ImageColor import colormap as names

    otherwise = (
        'Use a CSS name such as teal, "#008080", "rgb(0, 128, 128)" up to 255, or "hsl(180, 100%, 25%)".'
    )
    raise InputError(f"{quoted(typed)} is not a colour", suggestion(css, names, otherwise))
