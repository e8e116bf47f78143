"""Paints pictures as SVG, with text as outlines so that it needs no font."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from html import escape

import numpy as np

from liferender.color import Color
from liferender.geometry import Array, Outline, placed, rectangle
from liferender.paint.picture import Path, Picture, Text
from liferender.paint.vector import Boxes, Clipped, Drawing, Stamps, Translucent, drawings, leaves, number

_EM = 1000
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_OWN = "\0"  # In an id, it stands for a digest of the finished file.
_MOST_REFERENCES = 200_000  # librsvg refuses a file with 500,000.
_LONGEST_ATTRIBUTE = 2_000_000  # libxml2 refuses ten million characters.


def paint_svg(picture: Picture, is_physical: bool) -> bytes:
    document = SvgDocument()
    return document.finish(picture, document.elements(picture), is_physical)


class SvgDocument:
    """Turns any number of pictures into elements, and collects the definitions that those refer to."""

    def __init__(self) -> None:
        self._definitions: dict[tuple[str, str], str] = {}
        self._glyphs: dict[object, str] = {}

    def define(self, tag: str, rest: str) -> str:
        """The id of `<tag id="..."rest`. It is complete only in what `finish` returns."""
        return self._definitions.setdefault((tag, rest), f"{_OWN}{len(self._definitions):x}")

    def elements(self, picture: Picture) -> list[str]:
        """One for each drawing, bottom first."""
        parts = list(drawings(picture))
        may_refer = sum(map(_references, leaves(parts))) <= _MOST_REFERENCES
        return [self._element(part, may_refer) for part in parts]

    def stamped(self, name: str, paint: str, places: Array) -> str:
        """The element that draws a definition at each place."""
        uses = (f'<use xlink:href="#{name}" x="{number(x)}" y="{number(y)}"/>' for x, y in places.tolist())
        return "\n".join([f"<g {paint}>", *uses, "</g>"])

    def finish(self, picture: Picture, body: Iterable[str], is_physical: bool) -> bytes:
        scale, unit = (25.4 / picture.dpi, "mm") if is_physical or picture.dpi != 96 else (1, "")
        content = list(body)  # Making it may add definitions.
        captions = " ".join(
            item.text for item in picture.items if isinstance(item, Text) and item.text.strip()
        )
        lines = [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img"'
            f' width="{number(picture.width * scale)}{unit}" height="{number(picture.height * scale)}{unit}"'
            f' viewBox="0 0 {number(picture.width)} {number(picture.height)}">',
            f"<title>{_text(picture.title)}</title>",
            f"<desc>{_text(picture.alt or f'{picture.description} {captions}'.strip())}</desc>",
            "<defs>",
            *(f'<{tag} id="{name}"{rest}' for (tag, rest), name in self._definitions.items()),
            "</defs>",
            *content,
            "</svg>\n",
        ]
        data = "\n".join(map(_padded, "\n".join(lines).split("\n"))).encode()
        # Figures inlined in one web page share its ids, even with figures that are hidden.
        return data.replace(_OWN.encode(), b"f" + hashlib.sha256(data).hexdigest()[:8].encode())

    def _element(self, drawing: Drawing, may_refer: bool) -> str:
        match drawing:
            case Clipped():
                inner = "\n".join(self._element(each, may_refer) for each in drawing.drawings)
                for clip in _clips(drawing):
                    name = self.define("clipPath", f'><path d="{clip}"/></clipPath>')
                    inner = f'<g clip-path="url(#{name})">\n{inner}\n</g>'
                return inner
            case Translucent():
                inner = "\n".join(self._element(each, may_refer) for each in drawing.drawings)
                return f'<g opacity="{number(drawing.opacity)}">\n{inner}\n</g>'
            case Boxes():
                return _filled(_boxes(drawing.rows), drawing.color)
            case Stamps():
                if not may_refer:
                    return _filled(_joined(_copies(drawing.outline, drawing.places)), drawing.color)
                name = self.define("path", f' d="{path_data(drawing.outline)}"/>')
                return self.stamped(name, _paint(drawing.color), drawing.places)
            case Path():
                whole = path_data(drawing.outline)
                paths = _joined(re.split("(?=M)", whole)) if drawing.stroke else [whole]
                return "\n".join(f'<path {_ink(drawing)} d="{path}"/>' for path in paths)
            case Text() if may_refer:
                return self._line(drawing)
        return _filled([path_data(drawing.outline)], drawing.color)

    def _line(self, text: Text) -> str:
        uses = []
        for glyph in text.glyphs:
            key = glyph.font, glyph.number
            if outline := glyph.font.outline(glyph.number):
                if key not in self._glyphs:
                    data = path_data(placed(outline, 0, 0, _EM), 1)
                    self._glyphs[key] = self.define("path", f' d="{data}"/>')
                y = f' y="{number(glyph.y * _EM)}"' if glyph.y else ""
                uses.append(f'<use xlink:href="#{self._glyphs[key]}" x="{number(glyph.x * _EM)}"{y}/>')
        transform = f"translate({number(text.x)} {number(text.y)}) scale({text.size / _EM:.6g})"
        attributes = f'aria-label="{_text(text.text)}" {_paint(text.color)} transform="{transform}"'
        return f"<g {attributes}>{''.join(uses)}</g>"


def _padded(line: str) -> str:
    """libxml2 gives up on ten million characters of long elements, unless blanks let it empty its buffer."""
    return line + " " * 4096 if len(line) > 50_000 else line


def _references(drawing: Drawing) -> int:
    if isinstance(drawing, Stamps):
        return len(drawing.places)
    return len(drawing.text) if isinstance(drawing, Text) else 0


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def _paint(color: Color, part: str = "fill") -> str:
    opacity = f' {part}-opacity="{number(color.alpha / 255)}"' if color.alpha < 255 else ""
    return f'{part}="{color.hex}"{opacity}'


def _ink(path: Path) -> str:
    if not path.stroke:
        return _paint(path.color)
    pen = f'stroke-width="{number(path.stroke)}" stroke-linecap="round" stroke-linejoin="round"'
    return f'fill="none" {_paint(path.color, "stroke")} {pen}'


def _filled(paths: Iterable[str], color: Color) -> str:
    return "\n".join(f'<path {_paint(color)} d="{path}"/>' for path in paths)


def _clips(drawing: Clipped) -> list[str]:
    """Paths whose intersection is what shows."""
    holes = list(_joined(copy for hole in drawing.holes for copy in _copies(*hole)))
    return [path_data(rectangle(*drawing.box)) + some for some in holes or [""]]


def path_data(outline: Outline, digits: int = 3) -> str:
    return "".join(step + " ".join(number(round(v, digits)) for v in values) for step, values in outline)


def _copies(outline: Outline, places: Array) -> Iterator[str]:
    """The outline at each place: a move, and then steps that are the same for all."""
    steps, pen, start = [], (0.0, 0.0), (0.0, 0.0)
    for step, exact in outline:
        values = [round(value, 3) for value in exact]
        offsets = [value - pen[index % 2] for index, value in enumerate(values)]
        if step != "L" or any(offsets):
            steps.append(step.lower() + " ".join(map(number, offsets)))
        pen = (values[-2], values[-1]) if values else start
        start = pen if step == "M" else start
    rest = re.sub(r"\b0(?=\.)| (?=-)", "", "".join(steps[1:]))
    return (f"M{number(x)} {number(y)}{rest}" for x, y in (places + outline[0][1]).tolist())


def _boxes(rows: Array) -> Iterator[str]:
    """Where corners are whole numbers, each is given by the way from the one before: that is shorter."""
    at_once = _LONGEST_ATTRIBUTE // 40
    for first in range(0, len(rows), at_once):
        boxes, move = rows[first : first + at_once].copy(), "M"
        if not (boxes[:, :2] % 1).any():
            boxes[:, :2], move = np.diff(boxes[:, :2], axis=0, prepend=0), "m"
        yield "".join(
            f"{move}{x} {y}h{w}v{h}h-{w}z" for x, y, w, h in (map(number, box) for box in boxes.tolist())
        ).replace(" -", "-")


def _joined(pieces: Iterable[str]) -> Iterator[str]:
    """As few attributes as can hold them."""
    held, length = [], 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if length > _LONGEST_ATTRIBUTE:
            yield "".join(held)
            held, length = [], 0
    if held:
        yield "".join(held)
