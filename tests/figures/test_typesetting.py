"""Line breaking, direction, deep formulas, and text that flows over pages."""

import io
import subprocess
import sys

import numpy as np
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from helpers import error_of, still, write
from hypothesis import given
from hypothesis import strategies as st

import liferender
from liferender import InputError
from liferender.scene.prose import Prose
from liferender.text.font import Font
from liferender.text.formula import DEEPEST_FORMULA, typeset
from liferender.text.typeface import Typeface, default_typeface
from liferender.text.wrapping import line_slices

HEBREW, ARABIC = "אבגדה", "ابتثج"


def box_font(characters, bitmap_table=None):
    """Each character is a box; or with a table of bitmaps, has no outline."""
    names, builder, stream = (
        {ord(c): f"u{ord(c):x}" for c in characters + " "},
        FontBuilder(1000),
        io.BytesIO(),
    )

    def glyph(name):
        pen = TTGlyphPen(None)
        if not bitmap_table and name != "u20":
            pen.moveTo((50, 0))
            for point in (50, 700), (450, 700), (450, 0):
                pen.lineTo(point)
            pen.closePath()
        return pen.glyph()

    order = [".notdef", *names.values()]
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: glyph(name) for name in order})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (500, 50)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Boxes"})
    if bitmap_table:
        builder.font[bitmap_table] = DefaultTable(bitmap_table)
        builder.font[bitmap_table].data = b"\0\3\0\0"
    builder.save(stream)
    return stream.getvalue()


def broken(text, width):
    widths = [0 if character in "\u0301\u200b" else 1 for character in text]
    return [text[line] for line in line_slices(text, widths, width, balanced=False)]


def page_texts(**keys):
    document = pypdfium2.PdfDocument(liferender.Scene(**keys).save("a.pdf")[0].read_bytes())
    return [page.get_textpage().get_text_range() for page in document]


@pytest.mark.parametrize(
    ("width", "lines"),
    [
        (19, ["a glider-producing-", "switch-engine"]),
        (14, ["glider-", "producing-", "switch-engine"]),
        (10, ["Life 是一个细胞", "自动机。"]),
        (3, ["これ", "は、グ", "ライ", "ダーだ"]),
        (4, ["一二三", "「四」五"]),
        (4, ["abc\u200b", "def"]),
        (7, ["cells—", "alive"]),
        (3, ["e\u0301e\u0301e\u0301", "e\u0301"]),
    ],
)
def test_lines_break_where_unicode_allows(width, lines):
    assert broken("".join(lines), width) == lines


@pytest.mark.parametrize(
    "lines",
    [["the", "R-pentomino"], ["the rule", "B3/S23 is"], ["mais", "pourquoi ?"], ["le mot", "« vie »"]],
)
def test_names_and_punctuation_stay_together(lines):
    assert broken(" ".join(lines), 13 if lines[1].startswith("pour") else 12) == lines


@given(st.text("ab -/。「一ー\u0301\u200b!«", max_size=30), st.integers(1, 12))
def test_lines_fit_and_lose_nothing_but_spaces(text, width):
    lines = broken(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(len(line.replace("\u0301", "").replace("\u200b", "")) <= width for line in lines)


def test_a_plain_caption_needs_no_library_of_unicode():
    code = (
        "import sys, liferender\n"
        "liferender.Scene(pattern='glider', caption='(a) An R-pentomino, at c/4. ' * 5).to_bytes('png')\n"
        "assert not {'uniseg', 'bidi'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("letters", "flush"), [(HEBREW, -1), (ARABIC, -1), ("abcde", 0)])
def test_a_paragraph_is_flush_with_the_side_that_it_is_read_from(letters, flush):
    write("boxes.ttf", box_font(letters))
    text = " ".join([letters] * 7) + "\n" + letters[:2]
    ink = (
        still(panels=[{"text": text}], width=240, style={"font": "boxes.ttf", "font_size": 20})[..., 0] < 128
    )
    rows = np.flatnonzero(ink.any(axis=1))
    lines = [np.flatnonzero(ink[row]) for row in rows[np.diff(rows, prepend=-9) > 1] + 2]
    assert len(lines) >= 3 and len({line[flush] for line in lines}) == 1
    assert len({line[-1 - flush] for line in lines}) > 1


@pytest.mark.parametrize(
    ("typed", "width", "drawn"),
    [
        ("אב **ab** cd ג", 20, ["ג ab cd בא"]),
        ("ab **אב** גד cd", 20, ["ab דג בא cd"]),
        ("אבגד ab ג.", 2.6, ["דגבא", ".ג ab"]),  # The second line starts with a Latin word.
        ("אב.\nab.", 20, [".בא", "ab."]),
        ("a \u2067אב!\u2069 b", 20, ["a !בא b"]),
    ],
)
def test_direction_goes_by_the_whole_paragraph(typed, width, drawn):
    typeface = Typeface((Font(box_font(HEBREW + "abcd.!"), "boxes"),))
    lines = Prose.parse(typed, True).wrapped(typeface, width, balanced=False)
    glyphs = ([g for run in line.pieces for g in run.typeface.shape(run.text)] for line in lines)
    assert [
        "".join(g.text for g in line if g.advance).translate({0x2067: "", 0x2069: ""}) for line in glyphs
    ] == drawn


@pytest.mark.parametrize("title", ["x\u0301 q\u0303 n\u0304", "q\u0323\u0307z office"])
def test_accents_are_copied_from_a_pdf_as_they_were_typed(title):
    assert page_texts(pattern="block", title=title) == [title]


def test_an_accent_is_drawn_in_a_pdf():
    def ink(title):
        path = liferender.Scene(pattern="block", title=title).save("a.pdf")[0]
        return (pypdfium2.PdfDocument(path.read_bytes())[0].render(4).to_numpy() < 128).sum()

    assert not all(glyph.text for glyph in default_typeface().shape("q\u0303"))
    assert ink("q\u0303") > ink("q") + 100


@pytest.mark.parametrize("table", ["CBDT", "sbix"])
def test_a_font_of_colour_bitmaps_is_named_as_one(table):
    write("emoji.ttf", box_font("😀", table))
    assert "font of colour bitmaps" in error_of("pattern: block\nstyle: {font: [default, emoji.ttf]}")


@pytest.mark.parametrize(
    ("opening", "closing"), [("x^{", "}"), (r"1+\frac{1}{", "}"), (r"\left(", r"\right)")]
)
def test_the_work_of_a_formula_does_not_double_with_its_depth(opening, closing, monkeypatch):
    from ziamath.nodes.mnode import Mnode

    made, make = [], Mnode.__init__

    def counted(node, *arguments, **keys):
        made.append(node)
        assert len(made) < 1000
        make(node, *arguments, **keys)

    monkeypatch.setattr(Mnode, "__init__", counted)
    assert typeset(opening * 20 + "y" + closing * 20).width > 2


@pytest.mark.parametrize("depth", [DEEPEST_FORMULA + 1, 240])
def test_a_formula_that_is_too_deep_is_refused(depth):
    with pytest.raises(InputError, match="past the limit of 30 levels"):
        typeset("x^{" * depth + "x" + "}" * depth)


def test_math_leaves_the_hosts_logging_alone():
    code = (
        "import logging, liferender\n"
        "liferender.Scene(pattern='block', title='$x^2$', style={'markup': True}).to_bytes('png')\n"
        "assert not logging.root.handlers"
    )
    assert subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stderr == b""


WORDS = [f"word{number}" for number in range(1500)]


@pytest.mark.parametrize(
    "keys",
    [
        {"text": " ".join(WORDS)},
        {
            "title": "Title",
            "footer": "Page",
            "panels": ["glider", {"text": " ".join(WORDS)}],
            "layout": "rows",
        },
        {"panels": [{"title": "Title", "text": " ".join(WORDS)}]},
        {"title": "Title", "panels": [{"text": "\n".join(WORDS[:51])}]},
    ],
    ids=["alone", "after a board", "with its own title", "too long only with the title"],
)
def test_a_long_text_flows_over_pages(keys):
    keys = {"panels": [keys]} if "text" in keys else keys
    pages = [
        [word for word in text.split() if word.startswith("word")] for text in page_texts(page="A4", **keys)
    ]
    found = [word for page in pages for word in page]
    assert found == WORDS[: len(found)] and len(found) in (51, 1500)
    assert len(pages) > 1 and all(len(page) > 1 for page in pages)


@pytest.mark.parametrize("unit", ["some words ", "a\n"])
@pytest.mark.parametrize(("keys", "limit"), [({"page": "A6"}, "500 pages"), ({}, "80 megapixels")])
def test_a_text_far_past_a_limit_is_refused_before_it_is_broken_into_lines(unit, keys, limit, monkeypatch):
    monkeypatch.setattr("liferender.text.lines.line_slices", None)
    with pytest.raises(InputError, match=limit):
        liferender.Scene(text=unit * 500_000, **keys).to_bytes("pdf")


@pytest.mark.parametrize("keys", ["caption: X", "title: X", "panels: [{panels: [{caption: X}]}]"])
def test_a_text_that_is_too_long_for_a_picture_gets_the_blame(keys):
    with pytest.raises(InputError, match=r":2:\d+: this text is past the limit"):
        liferender.loads(f"pattern: glider\n{keys.replace('X', 'word ' * 400_000)}").to_bytes("png")
