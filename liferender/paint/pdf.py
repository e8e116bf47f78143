"""Paints pictures as the pages of a PDF. A file with nothing but greys is in DeviceGray."""

from collections.abc import Iterator, Sequence
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArrayCompact, PDFDictionary, PDFDocument, PDFString

from liferender.color import Color
from liferender.feedback import note
from liferender.geometry import Outline, placed, rectangle
from liferender.paint.pdf_fonts import EmbeddedFonts, stream
from liferender.paint.picture import Path, Picture, Text
from liferender.paint.vector import Boxes, Clipped, Drawing, Stamps, Translucent, drawings, leaves, number

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_LONGEST_SIDE = 14_400  # points
_EVERYWHERE = 10**6  # pixels


def paint_pdf(pictures: Picture | Sequence[Picture]) -> bytes:
    """The first picture gives the file its title and description."""
    pages = [pictures] if isinstance(pictures, Picture) else pictures
    if (side := max(max(page.width, page.height) * 72 / page.dpi for page in pages)) > _LONGEST_SIDE:
        note(
            f"a side of this PDF is {side:,.0f} pt, and Acrobat shows at most {_LONGEST_SIDE:,} pt; "
            "set a smaller `width`, `height` or `cell_size`"
        )
    # reportlab's Canvas cannot place shaped glyphs, and names a font that it does not embed.
    document = PDFDocument(invariant=True, pdfVersion=(1, 4))
    document.setTitle(_valid(pages[0].title))
    document.setSubject(_valid(pages[0].alt or pages[0].description))
    document.setAuthor("")
    document.setCreator("liferender")
    document.setKeywords("")
    contents = [list(drawings(page)) for page in pages]
    colors = {leaf.color for content in contents for leaf in leaves(content)}
    painter = _Painter(all(color.red == color.green == color.blue for color in colors))
    resources, is_tagged = PDFDictionary(), any(page.alt for page in pages)
    sheets = []
    for index, (page, content) in enumerate(zip(pages, contents, strict=True)):
        points = 72 / page.dpi
        operators = [f"{points:.8f} 0 0 {-points:.8f} 0 {page.height * points:.6f} cm"]
        for mark, drawing in enumerate(content):
            drawn = painter.operators(drawing)
            operators.append(f"/{_role(drawing)} <</MCID {mark}>> BDC\n{drawn}\nEMC" if is_tagged else drawn)
        document.updateSignature(text := "\n".join(operators))
        keys = {
            "Type": "/Page",
            "Parent": document.Reference(document.Pages),
            "MediaBox": PDFArrayCompact([0, 0, page.width * points, page.height * points]),
            "Resources": document.Reference(resources),
            "Contents": stream(text),
        }
        sheets.append(PDFDictionary(keys | ({"StructParents": index} if is_tagged else {})))
        document.addPage(sheets[-1])
    resources.dict.update(painter.resources(document, document.Reference(resources)))
    if is_tagged:
        _tag(document, list(zip(pages, sheets, contents, strict=True)))
    return document.GetPDFData(None)


def _valid(text: str) -> str:
    return text.encode(errors="replace").decode()


def _role(drawing: Drawing) -> str:
    return "P" if isinstance(drawing, Text) else "Figure"


def _tag(document: Any, pages: list[tuple[Picture, Any, list[Drawing]]]) -> None:
    """For screen readers: on each page a figure with the `alt` text, and then the lines of text."""
    root = PDFDictionary({"Type": "/StructTreeRoot"})
    whole = PDFDictionary({"S": "/Document", "P": document.Reference(root)})
    kids, parents = [], []

    def element(role: str, sheet: Any, marks: list[int], **keys: object) -> Any:
        links = {"P": document.Reference(whole), "Pg": document.Reference(sheet), "K": PDFArrayCompact(marks)}
        kids.append(document.Reference(PDFDictionary({"S": f"/{role}", **links, **keys})))
        return kids[-1]

    for index, (page, sheet, content) in enumerate(pages):
        roles = dict(enumerate(map(_role, content)))
        marks = [mark for mark, role in roles.items() if role == "Figure"]
        figure = element("Figure", sheet, marks, Alt=PDFString(_valid(page.alt or page.description)))
        owners = [
            figure if role == "Figure" else element(role, sheet, [mark]) for mark, role in roles.items()
        ]
        parents += [index, PDFArrayCompact(owners)]
    whole["K"] = PDFArrayCompact(kids)
    root["K"], root["ParentTree"] = (
        document.Reference(whole),
        PDFDictionary({"Nums": PDFArrayCompact(parents)}),
    )
    document.Catalog.StructTreeRoot, document.Catalog.MarkInfo = root, PDFDictionary({"Marked": "true"})


def _path(outline: Outline) -> str:
    return " ".join(" ".join([*map(number, values), _OPERATORS[step]]) for step, values in outline)


class _Painter:
    """Gives the operators for drawings, and collects the resources that those name."""

    def __init__(self, is_gray: bool) -> None:
        self._is_gray, self._fonts = is_gray, EmbeddedFonts()
        self._forms: dict[Outline, str] = {}
        self._alphas: set[int] = set()
        self._groups: list[str] = []  # the operators of each translucent group

    def resources(self, document: Any, shared: Any) -> dict[str, Any]:
        forms = {}
        for outline, name in self._forms.items():
            reach = max(abs(value) for _, values in outline for value in values) + 1
            box = PDFArrayCompact([-reach, -reach, reach, reach])
            forms[name] = stream(_path(outline) + " f", Subtype="/Form", BBox=box, Resources=PDFDictionary())
        for index, operators in enumerate(self._groups):
            group, box = (
                PDFDictionary({"S": "/Transparency"}),
                PDFArrayCompact([0, 0, _EVERYWHERE, _EVERYWHERE]),
            )
            forms[f"G{index}"] = stream(operators, Subtype="/Form", BBox=box, Group=group, Resources=shared)
        kinds = {
            "Font": {subset.resource: subset.dictionary(document) for subset in self._fonts.subsets},
            "XObject": forms,
            "ExtGState": {f"A{a}": PDFDictionary({"ca": a / 255, "CA": a / 255}) for a in self._alphas},
        }
        return {kind: PDFDictionary(named) for kind, named in kinds.items() if named}

    def operators(self, drawing: Drawing) -> str:
        return "\n".join(["q", *self._operators(drawing), "Q"])

    def _operators(self, drawing: Drawing) -> Iterator[str]:
        if isinstance(drawing, Clipped):
            yield _path(rectangle(*drawing.box))
            for outline, places in drawing.holes:
                yield from (_path(placed(outline, x, y)) for x, y in places.tolist())
            yield "W n"
            yield from map(self.operators, drawing.drawings)
        elif isinstance(drawing, Translucent):
            self._groups.append("\n".join(map(self.operators, drawing.drawings)))
            self._alphas.add(alpha := round(drawing.opacity * 255))
            yield f"/A{alpha} gs /G{len(self._groups) - 1} Do"
        else:
            yield self._ink(drawing.color, isinstance(drawing, Path) and drawing.stroke > 0)
            yield from self._shapes(drawing)

    def _ink(self, color: Color, is_stroke: bool) -> str:
        channels, operator = (color[:1], "g") if self._is_gray else (color[:3], "rg")
        ink = " ".join([*(f"{c / 255:.6g}" for c in channels), operator.upper() if is_stroke else operator])
        if color.alpha == 255:
            return ink
        self._alphas.add(color.alpha)
        return f"{ink} /A{color.alpha} gs"

    def _shapes(self, drawing: Boxes | Stamps | Path | Text) -> Iterator[str]:
        match drawing:
            case Boxes() if len(drawing.rows):
                yield "".join(" ".join(map(number, row)) + " re\n" for row in drawing.rows.tolist()) + "f"
            case Stamps():
                name = self._forms.setdefault(drawing.outline, f"S{len(self._forms)}")
                for x, y in drawing.places.tolist():
                    yield f"q 1 0 0 1 {number(x)} {number(y)} cm /{name} Do Q"
            case Path() if drawing.outline:
                path = _path(drawing.outline)
                yield f"{number(drawing.stroke)} w 1 J 1 j {path} S" if drawing.stroke else f"{path} f"
            case Text():
                yield self._line(drawing)
                # Viewers copy junk for a glyph that stands for no text, so such accents are plain shapes.
                for glyph in drawing.glyphs:
                    if not glyph.text and (outline := glyph.font.outline(glyph.number)):
                        x, y = drawing.x + glyph.x * drawing.size, drawing.y + glyph.y * drawing.size
                        yield f"{_path(placed(outline, x, y, drawing.size))} f"

    def _line(self, text: Text) -> str:
        operators = [f"BT 1 0 0 -1 {number(text.x)} {number(text.y)} Tm ["]
        pen, setting = 0.0, None
        for glyph in (each for each in text.glyphs if each.text):
            subset, code = self._fonts.embed(glyph)
            if setting != (subset, glyph.y):
                setting = subset, glyph.y
                rise = number(0 - glyph.y * text.size)
                operators.append(f"] TJ /{subset.resource} {number(text.size)} Tf {rise} Ts [")
            kern = round(pen - glyph.x * 1000, 1)
            operators.append(f"{number(kern) if kern else ''}<{code:02x}>")
            pen += subset.width(code) - kern
        return "".join([*operators, "] TJ ET"]).replace("[] TJ ", "").replace("><", "")
