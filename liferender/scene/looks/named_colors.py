"""Colours by name: a style's `palette`, and the accents and tints that every style has."""

from collections.abc import Mapping
from typing import NamedTuple

from liferender.color import Color, parse_color
from liferender.errors import InputError, Place, located, quoted, suggestion
from liferender.scene.syntax.nodes import normalised

ACCENTS = tuple(f"accent{number}" for number in range(1, 7))
TINTS = tuple(f"tint{number}" for number in range(1, 7))


class ColorName(NamedTuple):
    """A word where a colour belongs. What it means depends on the style's `palette`."""

    text: str
    place: Place | None

    @property
    def key(self) -> str:
        return normalised(self.text)


def colors(codes: str) -> list[Color]:
    return [parse_color(code) for code in codes.split()]


class _Scheme(NamedTuple):
    accents: list[Color]
    tints: list[Color]  # translucent, so that they take after the background


# Blue, orange, green, pink, yellow and violet; on light, the first five are after Okabe and Ito.
_ON_LIGHT = _Scheme(
    colors("0072b2 d55e00 009e73 c2529a c99700 6b46c1"),
    colors("2f9df044 ff7a1f44 1fbf6f44 f2509f3c f5d40055 8a5cf544"),
)
_ON_DARK = _Scheme(
    colors("4db5ff ff8f40 3ddc97 ff7ac2 f5e050 a68bff"),
    colors("1f8fff40 ff6a1a3c 14c87834 ff3d9e40 f0dc1e2c 7d55ff50"),  # darker than the grid
)
# Neighbours in the list lie far apart in lightness, since most figures use only the first two or three.
_GREYS = _Scheme(
    colors("707070 b4b4b4 404040 9c9c9c 585858 868686"),
    colors("80808074 80808020 808080ac 8080803c 80808090 80808058"),
)


class NamedColors:
    def __init__(self, own: Mapping[str, Color | ColorName], backdrop: Color, is_grey: bool) -> None:
        scheme = _GREYS if is_grey else _ON_LIGHT if backdrop.luminance > 0.18 else _ON_DARK
        self._own = own
        self._standard = dict(zip(ACCENTS + TINTS, scheme.accents + scheme.tints, strict=True))

    def resolve(self, color: Color | ColorName, defining: tuple[str, ...] = ()) -> Color:
        """Inside its own definition, a name means what it would without the palette."""
        if isinstance(color, Color):
            return color
        if color.key in self._own and color.key not in defining:
            return self.resolve(self._own[color.key], (*defining, color.key))
        if color.key in self._standard:
            return self._standard[color.key]
        with located(color.place):
            if defining.count(color.key) and defining[-1] != color.key:
                raise InputError(f"the palette defines {quoted(color.text)} by itself", "Give it a colour.")
            return self._css(color, defining)

    def _css(self, color: ColorName, defining: tuple[str, ...]) -> Color:
        try:
            return parse_color(color.text)
        except InputError:
            names = [name for name in (*self._own, *self._standard) if name not in defining]
            if fix := suggestion(color.key, names, " ").strip():
                raise InputError(f"{quoted(color.text)} is not a colour", fix) from None
            raise

    def __getitem__(self, name: str) -> Color:
        return self.resolve(ColorName(name, None))

    def stated(self, name: str) -> Color | None:
        """Only if the style's own `palette` has it."""
        return self[name] if name in self._own else None
