"""`pandoc-liferender`: a JSON filter for pandoc and Quarto."""

import base64
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from liferender.documents.fences import (
    SITE_STYLE,
    Edition,
    Fence,
    FenceError,
    FencePicture,
    FencePlace,
    SiteStyles,
    web_box,
)
from liferender.documents.options import Options
from liferender.errors import InputError
from liferender.text.markup import Math, read_markup

Element = dict[str, Any]
_CACHE = Path("liferender-figures")
_EDITIONS = {
    Edition.WEB: r"html|chunkedhtml|revealjs|slidy|slideous|dzslides|s5",
    Edition.BOOK: r"epub|markdown|gfm|commonmark",
    Edition.PRINT: r"latex|beamer|context|pdf",
}
_FIRST_WITH_FIGURES = [1, 23]  # the version of the format in which pandoc 3 hands documents over
_CHAPTER = re.compile(r"<!-- quarto-file-metadata: (\S+) -->")
_USAGE = "This is a filter. Use it as: pandoc --filter pandoc-liferender book.md -o book.html"


def _element(kind: str, *content: Any) -> Element:
    return {"t": kind, "c": content[0] if len(content) == 1 else list(content)}


def _html(text: str) -> Element:
    return _element("RawBlock", "html", text)


def _attributes(name: str = "", *classes: str, **pairs: str) -> list[Any]:
    return [name, list(classes), [[key, value] for key, value in pairs.items() if value]]


class _Filter:
    def __init__(self, writer: str, document: Element) -> None:
        self._writer, self._has_figures = writer, document["pandoc-api-version"] >= _FIRST_WITH_FIGURES
        self._edition = next(
            (each for each, names in _EDITIONS.items() if re.match(names, writer)), Edition.OFFICE
        )
        style, dark_style = (
            _plain(document["meta"].get(f"liferender_{key}")) for key in ("style", "dark_style")
        )
        root = Path(os.environ.get("QUARTO_PROJECT_DIR", ""))
        self._site, self._count = SiteStyles(style, dark_style, Path.cwd(), root), 0
        self._chapter: dict[str, str] = {}  # Quarto joins a book's chapters, with a comment before each.
        self.errors: list[FenceError] = []

    def walk(self, value: Any) -> Any:
        if isinstance(value, list):
            return [new for item in value for new in self._in_place_of(item)]
        return {key: self.walk(inner) for key, inner in value.items()} if isinstance(value, dict) else value

    def _in_place_of(self, item: Any) -> list[Any]:
        kind = isinstance(item, dict) and item.get("t")
        if kind in ("RawBlock", "RawInline") and (comment := _CHAPTER.match(item["c"][1])):
            self._chapter = json.loads(base64.b64decode(comment[1]))
        if kind == "CodeBlock" and "liferender" in item["c"][0][1]:
            (name, classes, pairs), text = item["c"]
            try:
                return self._blocks(name, classes, dict(pairs), text.strip("\n"))
            except FenceError as error:
                self.errors.append(error)
        return [self.walk(item)]

    def _blocks(self, name: str, classes: list[str], pairs: dict[str, str], text: str) -> list[Element]:
        """Attributes that are not ours stay on a Div, for pandoc and other filters."""
        asked = dict.fromkeys(classes, "") | pairs
        ours = {
            key: value
            for key, value in asked.items()
            if key in Options._fields and (value or key not in _TEXTS)
        }
        fence = Fence(text, ours, self._place(text, pairs.get("data-pos", "")), self._site)
        drawn, options = fence.draw(self._edition, _CACHE), fence.options
        for note in fence.notes:
            print(f"[INFO] {note}", file=sys.stderr)
        source = [_element("CodeBlock", _attributes("", "yaml"), fence.source)] if options.source else []
        if self._writer == "pptx":  # It drops what is inside a Div, and prints a picture's description.
            image = _image(
                drawn[0].path.as_posix(), _inlines(options.caption), drawn[0].alt, width=options.width
            )
            return [*source, _element("Para", [image])]
        if self._edition is Edition.WEB:
            shown = self._for_the_web(drawn, options, name)
        else:
            shown = self._for_a_page(drawn[0], options, name)
        kept = (
            [each for each in classes if each not in ours],
            [[*p] for p in pairs.items() if p[0] not in ours],
        )
        return [_element("Div", ["" if options.caption else name, *kept], [*source, *shown])]

    def _place(self, text: str, position: str) -> FencePlace:
        """Pandoc tells the file only with the extension `sourcepos`. Quarto always does."""
        self._count += 1
        folder = Path.cwd() / self._chapter.get("resourceDir", "")
        if told := re.match(r"(.+)@(\d+):", position):
            return FencePlace.found(text, Path(told[1]), folder, int(told[2]))
        if name := self._chapter.get("bookItemFile"):
            return FencePlace.found(text, Path(name), folder)
        if name := os.environ.get("QUARTO_DOCUMENT_FILE"):
            return FencePlace.found(text, Path(os.environ.get("QUARTO_DOCUMENT_PATH", ""), name), folder)
        return FencePlace(f"liferender block {self._count}", folder)

    def _for_the_web(self, drawn: list[FencePicture], options: Options, name: str) -> list[Element]:
        blocks = [_embedded(each, options) for each in drawn]
        if len(drawn) > 1:
            themed = zip(drawn, blocks, strict=True)
            blocks = [_element("Div", _attributes("", each.theme_class), [block]) for each, block in themed]
        if options.caption and self._has_figures:
            blocks = [_figure(name, options.caption, blocks)]
        elif options.caption:
            caption = [_html("<figcaption>"), _element("Plain", _inlines(options.caption))]
            figure = [_html("<figure>"), *blocks, *caption, _html("</figcaption></figure>")]
            blocks = [_element("Div", _attributes(name), figure)]
        box = web_box(drawn, options)
        return [_html(box), *blocks, _html(f"</div>{SITE_STYLE}")] if box else blocks

    def _for_a_page(self, drawn: FencePicture, options: Options, name: str) -> list[Element]:
        """Pandoc has no alignment of its own."""
        address, side, caption = drawn.path.as_posix(), options.align, options.caption
        line = [_image(address, [_element("Str", drawn.alt)], width=options.width)]
        if side and self._writer == "docx":
            if not caption:
                return _word_paragraph(line, "BodyText", side)
            under = _word_paragraph(_inlines(caption), "ImageCaption", side)
            return [
                _element("Div", _attributes(name), _word_paragraph(line, "CaptionedFigure", side) + under)
            ]
        if caption and not self._has_figures:  # Pandoc 2 knows a figure by its title.
            return [_element("Para", [_image(address, _inlines(caption), "fig:", name, width=options.width)])]
        if side and self._edition is Edition.BOOK:
            line[0]["c"][0][2].append(["style", _CSS_ALIGNMENT[side]])
        elif side and self._edition is Edition.PRINT:
            fill = [_element("RawInline", "latex", r"\hspace*{\fill}")]
            line = fill * (side != "left") + line + fill * (side != "right")
        return [_figure(name, caption, [_element("Plain", line)]) if caption else _element("Para", line)]


_TEXTS = "file", "width", "align", "caption", "alt"  # As bare classes, these words are the author's own.
_CSS_ALIGNMENT = {
    "left": "display:block;margin-right:auto",
    "center": "display:block;margin:auto",
    "right": "display:block;margin-left:auto",
}


def _image(address: str, words: list[Element], title: str = "", name: str = "", **pairs: str) -> Element:
    return _element("Image", _attributes(name, **pairs), words, [address, title])


def _figure(name: str, caption: str, blocks: list[Element]) -> Element:
    return _element("Figure", _attributes(name), [None, [_element("Plain", _inlines(caption))]], blocks)


def _word_paragraph(inlines: list[Element], style: str, side: str) -> list[Element]:
    """A paragraph may have only one pPr, so the start that pandoc writes for it goes in a comment."""
    start = f'--><w:p><w:pPr><w:pStyle w:val="{style}"/><w:jc w:val="{side}"/></w:pPr>'
    paragraph = _element("Para", [_element("RawInline", "openxml", start), *inlines])
    return [_element("RawBlock", "openxml", "<!--"), paragraph]


def _embedded(drawn: FencePicture, options: Options) -> Element:
    """A filter is not told where the page goes, so no link to a file could be right."""
    if drawn.is_html:
        return _html(drawn.path.read_text(encoding="utf-8"))
    kind = drawn.path.suffix[1:].replace("svg", "svg+xml")
    address = f"data:image/{kind};base64,{base64.b64encode(drawn.path.read_bytes()).decode()}"
    style = "width: 100%" if options.width else "max-width: 100%"
    return _element("Para", [_image(address, [_element("Str", drawn.alt)], style=style)])


def _inlines(caption: str) -> list[Element]:
    """With its **bold**, *italic* and $math$. Where those signs do not pair up, it stays as typed."""
    try:
        spans = read_markup(caption)
    except InputError:
        return [_element("Str", caption)]
    inlines = []
    for span in spans:
        if isinstance(span, Math):
            inlines.append(_element("Math", {"t": "InlineMath"}, span.tex))
            continue
        inline = _element("Str", span.text)
        for kind, applies in zip(("Strong", "Emph"), span.emphasis, strict=True):
            inline = _element(kind, [inline]) if applies else inline
        inlines.append(inline)
    return inlines


def _plain(value: Any) -> Any:
    """Metadata as text, lists and mappings. Pandoc has read each text as Markdown."""
    if isinstance(value, list):
        return "".join(map(_plain, value))
    if not isinstance(value, dict):
        return value
    kind, content = value["t"], value.get("c", " ")
    if kind == "MetaList":
        return [_plain(item) for item in content]
    if kind == "MetaMap":
        return {key: _plain(item) for key, item in content.items()}
    return _plain(content[-1] if kind in ("Code", "RawInline", "Span", "Div", "Header") else content)


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-") or sys.stdin.isatty():
        sys.exit(_USAGE)
    document = json.load(sys.stdin.buffer)
    blocks = _Filter(sys.argv[1], document)
    document = blocks.walk(document)
    if blocks.errors:
        sys.exit("\n".join(map(str, blocks.errors)))
    sys.stdout.write(json.dumps(document))
