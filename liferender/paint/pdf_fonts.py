"""Embeds the glyphs that a PDF uses, with the text that each stands for, so that it can be selected.

They go into small fonts made from the very outlines that the other painters draw. So TrueType, OpenType,
variable and slanted fonts are all embedded alike, and two with the same name stay apart.
"""

import re
import zlib
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArrayCompact, PDFDictionary, PDFStream, PDFZCompress

from liferender.text.font import Font, Glyph

_EM = 1000
_MOST_CODES = 100  # in one table of a character map
_CHARACTER_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <ff> endcodespacerange
{count} beginbfchar
{pairs}
endbfchar endcmap CMapName currentdict /CMap defineresource pop end end"""


def stream(content: str | bytes, **keys: object) -> Any:
    return PDFStream(PDFDictionary(keys), content, [PDFZCompress])


class Subset:
    """Some glyphs of one font, with codes from 1."""

    def __init__(self, font: Font, resource: str) -> None:
        self.font, self.resource = font, resource
        self.glyphs: list[Glyph] = []

    def width(self, code: int) -> int:
        return round(self.font.glyph_advance(self.glyphs[code - 1].number) * _EM)

    def dictionary(self, document: Any) -> Any:
        codes = range(1, len(self.glyphs) + 1)
        digest = zlib.crc32(repr([(self.font.outline(g.number), g.text) for g in self.glyphs]).encode())
        tag = "".join(chr(ord("A") + digest // 26**place % 26) for place in range(6))
        name = f"{tag}+{re.sub('[^A-Za-z0-9-]', '', self.font.postscript_name)[:56] or 'Font'}"
        program, box = self._program(name)
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": f"/{name}",
            "Flags": 4,  # It has an encoding of its own.
            "FontBBox": PDFArrayCompact(box),
            "ItalicAngle": -12 if self.font.emphasis.italic else 0,
            "Ascent": 950,
            "Descent": -250,
            "CapHeight": round(self.font.cap_height * _EM),
            "StemV": 140 if self.font.emphasis.bold else 80,
            "FontFile3": stream(program, Subtype="/Type1C"),
        }
        font = {
            "Type": "/Font",
            "Subtype": "/Type1",
            "BaseFont": f"/{name}",
            "FirstChar": 1,
            "LastChar": len(codes),
            "Widths": PDFArrayCompact(map(self.width, codes)),
            "Encoding": PDFDictionary({"Differences": PDFArrayCompact([1, *(f"/g{c}" for c in codes)])}),
            "FontDescriptor": document.Reference(PDFDictionary(descriptor)),
            "ToUnicode": stream(self._character_map()),
        }
        return document.Reference(PDFDictionary(font))

    def _program(self, name: str) -> tuple[bytes, list[int]]:
        """The font in Compact Font Format, and the box around its glyphs."""
        from fontTools.fontBuilder import FontBuilder
        from fontTools.pens.t2CharStringPen import T2CharStringPen

        programs = {".notdef": T2CharStringPen(0, None).getCharString()}
        for code, glyph in enumerate(self.glyphs, 1):
            pen = T2CharStringPen(self.width(code), None)
            draw = {"M": pen.moveTo, "L": pen.lineTo, "C": pen.curveTo, "Z": pen.closePath}
            for step, values in self.font.outline(glyph.number):
                draw[step](*((x * _EM, -y * _EM) for x, y in zip(values[::2], values[1::2], strict=True)))
            programs[f"g{code}"] = pen.getCharString()
        builder = FontBuilder(_EM, isTTF=False)
        builder.setupGlyphOrder(list(programs))
        builder.setupCFF(name, {}, programs, {})
        table = builder.font["CFF "]
        return table.compile(builder.font), table.cff[0].FontBBox

    def _character_map(self) -> str:
        pairs = [
            f"<{code:02x}> <{glyph.text.encode('utf-16-be', 'replace').hex()}>"
            for code, glyph in enumerate(self.glyphs, 1)
        ]
        return _CHARACTER_MAP.format(count=len(pairs), pairs="\n".join(pairs))


class EmbeddedFonts:
    def __init__(self) -> None:
        self.subsets: list[Subset] = []
        self._latest: dict[Font, Subset] = {}
        self._codes: dict[tuple[Font, int, str], tuple[Subset, int]] = {}

    def embed(self, glyph: Glyph) -> tuple[Subset, int]:
        """The subset that holds it, and its code there."""
        key, subset = (glyph.font, glyph.number, glyph.text), self._latest.get(glyph.font)
        if key not in self._codes:
            if not subset or len(subset.glyphs) == _MOST_CODES:
                subset = self._latest[glyph.font] = Subset(glyph.font, f"F{len(self.subsets)}")
                self.subsets.append(subset)
            subset.glyphs.append(glyph)
            self._codes[key] = subset, len(subset.glyphs)
        return self._codes[key]
