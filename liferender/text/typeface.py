"""Fonts that serve as one. All painters place glyphs as it shapes them, so text agrees everywhere."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from string import digits
from typing import NamedTuple
from unicodedata import category

from liferender.errors import InputError
from liferender.text.direction import directions, from_the_left
from liferender.text.font import Emphasis, Font, Glyph, emphasized

# From Arabic to Myanmar, letters join or stack, so only a whole word has a width.
_JOINED_WORD = r"(?:(?!\d)[\u0600-\u109f])+"


class Typeface(NamedTuple):
    """Later fonts supply the glyphs that earlier ones lack. Measures are in ems."""

    fonts: tuple[Font, ...]
    level: int | None = None  # the direction of a run, where the paragraph around it has settled that

    @property
    def cap_height(self) -> float:
        return self.fonts[0].cap_height

    def emphasized(self, emphasis: Emphasis) -> "Typeface":
        """Of each family, the font that is nearest to that emphasis comes first."""
        if not any(emphasis):
            return self
        families = [font.family for font in self.fonts]

        def rank(font: Font) -> tuple[int, int]:
            return families.index(font.family), sum(map(bool.__ne__, font.emphasis, emphasis))

        return Typeface(tuple(emphasized(font, emphasis) for font in sorted(self.fonts, key=rank)))

    def check(self, text: str) -> None:
        missing = [c for c in dict.fromkeys(text) if c != "\n" and not all(g.number for g in self.shape(c))]
        if missing:
            listed = ", ".join(f"{c!r} (U+{ord(c):04X})" for c in missing[:5])
            names = list(dict.fromkeys(font.name for font in self.fonts))
            lack = f"the fonts {', '.join(names)} have" if names[1:] else f"the font {names[0]} has"
            raise InputError(
                f"{lack} no glyph for {listed}",
                "Set `font` in the style to one that has, or to a list such as [default, other.ttf].",
            )

    def shape(self, text: str) -> tuple[Glyph, ...]:
        """One line, from left to right."""
        return _shaped(self, text)

    def width(self, text: str) -> float:
        return sum(glyph.advance for glyph in self.shape(text))

    def steady_width(self, text: str) -> float:
        """The width unkerned and with every digit at its widest, so that a changing number wraps alike."""
        return sum(self.steady_widths(text))

    def steady_widths(self, text: str) -> list[float]:
        widths = [_steady_width(self, character) for character in text]
        for word in re.finditer(_JOINED_WORD, text):
            widths[word.start() : word.end()] = [self.width(word[0]) / len(word[0])] * len(word[0])
        return widths


@lru_cache(maxsize=4096)
def _steady_width(typeface: Typeface, character: str) -> float:
    if character in digits:
        return max(_advance(typeface, digit) for digit in digits)
    return 0 if character == "\n" else _advance(typeface, character)


def _advance(typeface: Typeface, character: str) -> float:
    font = next((font for font in typeface.fonts if font.has(character)), None)
    return font.advance(character) if font else sum(g.advance for g in typeface.shape(character) if g.number)


@lru_cache(maxsize=1024)
def _shaped(typeface: Typeface, text: str) -> tuple[Glyph, ...]:
    if text.isascii() and not typeface.level and typeface.fonts[0].characters.issuperset(map(ord, text)):
        return tuple(typeface.fonts[0].shape(text))
    levels = directions(text).levels if typeface.level is None else [typeface.level] * len(text)
    settings = list(zip(levels, _fonts(typeface, text), _scripts(text), strict=True))
    runs = [
        (level, (font, "".join(text[index] for index in indices)))
        for (level, font, _), indices in groupby(range(len(text)), settings.__getitem__)
    ]
    glyphs: list[Glyph] = []
    x = 0.0
    for level, (font, run) in from_the_left(runs):
        shaped = font.shape(run, level % 2 == 1, x)
        glyphs += shaped
        x += sum(glyph.advance for glyph in shaped)
    return tuple(glyphs)


def _fonts(typeface: Typeface, text: str) -> Iterator[Font]:
    """The font of each character. Accents and joiners stay with the letter before, if they can."""
    font = typeface.fonts[0]
    for character in text:
        kind = category(character)
        if not (kind == "Cf" or (kind[0] == "M" and font.has(character))):
            font = next((each for each in typeface.fonts if each.has(character)), font)
        yield font


def _scripts(text: str) -> Iterator[str]:
    """The script of each character. Spaces, digits and accents take that of the letter before."""
    from fontTools.unicodedata import script

    current = "Latn"
    for found in map(script, text):
        current = current if found in ("Zyyy", "Zinh") else found
        yield current


@cache
def default_typeface() -> Typeface:
    from font_source_sans_pro import font_files_ttf

    paths = (Path(font_files_ttf[f"SourceSansPro{style}"]) for style in ("", "Bold", "It", "BoldIt"))
    return Typeface(tuple(Font(path.read_bytes(), "Source Sans Pro") for path in paths))
