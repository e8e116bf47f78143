"""The gallery's house style, read back from PDFs."""

import ctypes

import pypdfium2
import pypdfium2.raw as pdfium
import pytest
import yaml
from naive import ROOT

import liferender

SCENES = [
    path for folder in ("chapter", "circuits") for path in sorted(ROOT.glob(f"gallery/{folder}/*.yaml"))
]
COLUMN, TEXT, GRID_LINE = 120 * 72 / 25.4, 8.5, 0.4  # points
MARK_LINE, BORDER, DETAIL_LINES = 1.06, 0.5, (0.85, 0.51)
TEXT_HALO = 2.83
SIZE_KEYS = {"cell_size", "max_width", "font_size", "dpi", "line_width"}


def sizes_in(keys):
    """A rectangle's width and height count cells, so they are no size."""
    if isinstance(keys, list):
        return [size for each in keys for size in sizes_in(each)]
    if not isinstance(keys, dict):
        return []
    is_scene = keys.keys() & {"pattern", "panels", "caption", "view", "style", "start"}
    names = SIZE_KEYS | ({"width", "height"} if is_scene else set())
    return [(key, keys[key]) for key in keys.keys() & names if keys[key] != "row"] + sizes_in(
        [*keys.values()]
    )


def stroke_width(path):
    fill, is_stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    pdfium.FPDFPath_GetDrawMode(path, fill, is_stroked)
    pdfium.FPDFPageObj_GetStrokeWidth(path, width)
    return width.value * path.get_matrix().a if is_stroked.value else None


def bars(path):
    """The short side of each long and thin rectangle."""
    x, y, corners = ctypes.c_float(), ctypes.c_float(), []
    for index in range(pdfium.FPDFPath_CountSegments(path)):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
            corners.append([])
        corners[-1].append((x.value, y.value))
    for points in corners:
        short, long = sorted(
            (max(axis) - min(axis)) * path.get_matrix().a for axis in zip(*points, strict=True)
        )
        if long > 50 and short < 1:
            yield short


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_one_style_sets_every_figure_into_the_column(path):
    source = path.read_text(encoding="utf-8")
    assert "../book.yml" in source and not sizes_in(yaml.safe_load(source))
    (page,) = pypdfium2.PdfDocument(liferender.load(path).to_bytes("pdf"))
    assert page.get_width() <= COLUMN + 0.01
    paths, texts = (
        list(page.get_objects([kind])) for kind in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_TEXT)
    )
    text_sizes = {round(text.get_font_size() * text.get_matrix().a / TEXT, 2) for text in texts}
    assert text_sizes <= {1, 0.9, 0.8}, "captions and legends, the numbers on arrows, and objects' names"
    assert bool(text_sizes) or "caption" not in source
    strokes = {round(width, 2) for each in paths if (width := stroke_width(each))}
    widths = strokes | {round(width, 2) for each in paths if not stroke_width(each) for width in bars(each)}
    ruling = BORDER if "border" in source else GRID_LINE
    assert ruling in widths
    expected = ruling, MARK_LINE, *(DETAIL_LINES if "detail_of" in source else ())
    expected += (TEXT_HALO,) * ("arrow: [" in source and "text:" in source)
    # The two edges of a bar are rounded apart.
    assert all(min(abs(width - each) for each in expected) < 0.015 for width in widths), widths
