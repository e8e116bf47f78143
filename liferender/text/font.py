"""One font file: its glyphs, their outlines, and HarfBuzz's shaping of a run of text."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from liferender.errors import InputError, quoted
from liferender.geometry import Outline, bent


class Emphasis(NamedTuple):
    bold: bool = False
    italic: bool = False


PLAIN = Emphasis()


class Glyph(NamedTuple):
    """Measures are in ems, from the left end of the baseline."""

    font: "Font"
    number: int  # 0 is the font's sign for a missing glyph
    x: float
    y: float
    advance: float
    text: str  # what it stands for; of several that share characters, only the widest has them


class Font:
    """With `added`, a variable font is set bolder or italic, and any other is thickened or slanted."""

    def __init__(self, data: bytes, name: str, added: Emphasis = PLAIN) -> None:
        import uharfbuzz as hb

        self.data, self.name = data, name
        face = hb.Face(data)
        self.harfbuzz, self.em = hb.Font(face), face.upem
        tables = {tag for tag in face.table_tags if len(face.reference_table(tag))}
        self.characters = frozenset(face.unicodes)
        if tables & {"CBDT", "sbix"} and not self._has_outlines():
            raise InputError(
                f"{quoted(name)} is a font of colour bitmaps, which has no outlines to draw",
                "For emoji, use a font with outlines, such as Noto Emoji in place of Noto Color Emoji.",
            )
        if not (self.characters and tables >= {"head", "hmtx"} and tables & {"glyf", "CFF ", "CFF2"}):
            raise InputError(f"{quoted(name)} is not a font that can be read", "Use a .ttf or .otf file.")
        names, style = hb.OTNameIdPredefined, self.harfbuzz.get_style_value
        self.family = face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or name
        self.postscript_name = face.get_name(names.POSTSCRIPT_NAME) or self.family
        self.emphasis = Emphasis(
            added.bold or style(hb.StyleTag.WEIGHT) >= 600,
            added.italic or bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
        )
        capital = self.harfbuzz.get_metric_position(hb.OTMetricsTag.CAP_HEIGHT)
        self.cap_height: float = capital / self.em if capital else 0.7
        self._emphasize(added, {axis.tag for axis in face.axis_infos})

    def _has_outlines(self) -> bool:
        """A font of bitmaps may have empty outlines, or ones that enclose nothing."""
        numbers = map(self.harfbuzz.get_nominal_glyph, self.characters)
        return any(len(self.outline(number)) > 4 for number in numbers)

    def _emphasize(self, added: Emphasis, axes: set[str]) -> None:
        wanted = {"wght": 700} if added.bold else {}
        self.harfbuzz.set_variations(wanted | ({"ital": 1, "slnt": -12} if added.italic else {}))
        if added.bold and "wght" not in axes:
            self.harfbuzz.synthetic_bold = 0.02
        if added.italic and not axes & {"ital", "slnt"}:
            self.harfbuzz.synthetic_slant = 0.2

    def has(self, character: str) -> bool:
        return ord(character) in self.characters

    def advance(self, character: str) -> float:
        """The width of a character that the font has, before any shaping."""
        return self.glyph_advance(self.harfbuzz.get_nominal_glyph(ord(character)))

    def glyph_advance(self, number: int) -> float:
        return self.harfbuzz.get_glyph_h_advance(number) / self.em

    def outline(self, number: int) -> Outline:
        return _outline(self, number)

    def shape(self, text: str, is_right_to_left: bool = False, x: float = 0) -> list[Glyph]:
        """Text of one script and direction, as glyphs from left to right that start at `x`."""
        import uharfbuzz as hb

        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction = "rtl" if is_right_to_left else "ltr"
        buffer.language = "und"  # Otherwise the locale would choose among glyphs.
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(self.harfbuzz, buffer)
        starts = sorted({info.cluster for info in buffer.glyph_infos})
        texts = {start: text[start:end] for start, end in pairwise([*starts, len(text)])}
        placed = list(zip(buffer.glyph_infos, buffer.glyph_positions or [], strict=True))
        by_advance = sorted(range(len(placed)), key=lambda index: -placed[index][1].x_advance)
        stands_for = {index: texts.pop(placed[index][0].cluster, "") for index in by_advance}
        glyphs = []
        for index, (info, place) in enumerate(placed):
            dx, dy, advance = place.x_offset / self.em, place.y_offset / self.em, place.x_advance / self.em
            glyphs.append(Glyph(self, info.codepoint, x + dx, -dy, advance, stands_for[index]))
            x += advance
        return glyphs


@lru_cache(maxsize=64)
def emphasized(font: Font, emphasis: Emphasis) -> Font:
    """The font, with whatever it lacks of that emphasis."""
    added = Emphasis(*(wanted and not had for wanted, had in zip(emphasis, font.emphasis, strict=True)))
    return Font(font.data, font.name, added) if any(added) else font


@lru_cache(maxsize=4096)
def _outline(font: Font, number: int) -> Outline:
    import uharfbuzz as hb

    steps: list[tuple[str, tuple[float, ...]]] = []
    pen = hb.DrawFuncs()  # It turns quadratic curves into cubic ones.
    pen.set_move_to_func(lambda *call: steps.append(("M", call[:-1])))
    pen.set_line_to_func(lambda *call: steps.append(("L", call[:-1])))
    pen.set_cubic_to_func(lambda *call: steps.append(("C", call[:-1])))
    pen.set_close_path_func(lambda *call: steps.append(("Z", ())))
    font.harfbuzz.draw_glyph(number, pen, None)
    return bent(tuple(steps), lambda x, y: (x / font.em, -y / font.em))
