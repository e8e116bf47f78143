"""Shaping, fonts, markup, math and the breaking of lines."""

import io
import subprocess
from pathlib import Path

import numpy as np
import pytest
from font_source_sans_pro import font_files_otf, font_files_ttf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from helpers import needs, still, write
from hypothesis import given
from hypothesis import strategies as st
from painting import assert_painters_agree, picture, pixels

from liferender import InputError
from liferender.color import BLACK
from liferender.errors import Place
from liferender.paint.lettering import line_items
from liferender.paint.pdf import paint_pdf
from liferender.paint.picture import Text
from liferender.scene.prose import Prose
from liferender.text.direction import directions, from_the_left
from liferender.text.font import Emphasis, Font
from liferender.text.markup import Math, Words, read_markup
from liferender.text.typeface import Typeface, default_typeface

FACE = default_typeface()
BOLD, ITALIC, BOTH = Emphasis(True, False), Emphasis(False, True), Emphasis(True, True)
REGULAR = TTFont(font_files_ttf["SourceSansPro"])


def font(style="", files=font_files_ttf):
    return Font(Path(files[f"SourceSansPro{style}"]).read_bytes(), style)


def math_font():
    import ziamath

    return Font((Path(ziamath.__file__).parent / "fonts/STIXTwoMath-Regular.ttf").read_bytes(), "STIX")


def set_in(text, width=12, typeface=FACE, **values):
    lines = Prose.parse(text, True).filled(values).wrapped(typeface, width)
    return line_items(lines, 5, 5, width * 24, 24, BLACK, "left")


def plain_room(text):
    glyphs = REGULAR.getBestCmap()
    return sum(REGULAR["hmtx"][glyphs[ord(character)]][0] for character in text) / REGULAR["head"].unitsPerEm


def plain_lines(paragraph, width):
    lines = [""]
    for word in paragraph.split(" "):
        if plain_room(longer := f"{lines[-1]} {word}" if lines[-1] else word) <= width + 1e-6:
            lines[-1] = longer
            continue
        lines += [""] if lines[-1] else []
        for character in word:
            lines += [""] if lines[-1] and plain_room(lines[-1] + character) > width + 1e-6 else []
            lines[-1] += character
    return lines


def test_text_is_kerned_but_its_room_is_not():
    assert FACE.steady_width("AVATAR To") == pytest.approx(plain_room("AVATAR To"))
    assert FACE.width("AVATAR To") < FACE.steady_width("AVATAR To") - 0.1


@given(st.text("iWAV1é  ", max_size=40), st.floats(0.3, 12))
def test_lines_break_as_in_a_plain_filling(text, width):
    def texts(balanced):
        lines = Prose.parse(text).wrapped(FACE, width, balanced)
        assert {line.height for line in lines} == {1.3}
        return ["".join(piece.text for piece in line.pieces) for line in lines]

    assert texts(False) == plain_lines(text, width)
    assert len(texts(True)) <= len(texts(False))
    assert "".join(texts(True)).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(("emphasis", "style"), [(BOLD, "Bold"), (ITALIC, "It"), (BOTH, "BoldIt")])
@pytest.mark.parametrize("typeface", [FACE, Typeface(tuple(map(font, ["", "BoldIt", "It", "Bold"])))])
def test_bold_and_italic_are_fonts_of_their_own(typeface, emphasis, style):
    (glyph,), (real,) = typeface.emphasized(emphasis).shape("a"), font(style).shape("a")
    assert glyph.font.outline(glyph.number) == real.font.outline(real.number)


def test_a_lone_font_is_thickened_and_slanted():
    def ink(text):
        return np.argwhere(pixels(picture(set_in(text, typeface=Typeface((font(),)))))[..., 0] < 128)

    assert len(ink("**HHH**")) > 1.3 * len(ink("HHH"))
    assert np.corrcoef(ink("*I*").T)[0, 1] < -0.7


def test_a_variable_font_is_bold_by_its_axis():
    builder, pen, stream = FontBuilder(1000), TTGlyphPen(None), io.BytesIO()
    pen.moveTo((0, 0))
    pen.lineTo((0, 700))
    pen.lineTo((100, 0))
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "a"])
    builder.setupCharacterMap({ord("a"): "a"})
    builder.setupGlyf({"a": pen.glyph(), ".notdef": pen.glyph()})
    builder.setupHorizontalMetrics({"a": (500, 0), ".notdef": (500, 0)})
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Wedge"})
    builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
    builder.setupGvar({"a": [TupleVariation({"wght": (0, 1, 1)}, [(0, 0), (0, 0), (200, 0), *[(0, 0)] * 4])]})
    builder.save(stream)
    face = Typeface((Font(stream.getvalue(), "wedge.ttf"),))
    outlines = (Text(0, 0, "a", each, 1000, BLACK).outline for each in (face, face.emphasized(BOLD)))
    assert [max(values[0] for _, values in outline if values) for outline in outlines] == [100, 300]


def test_later_fonts_supply_missing_glyphs():
    both = Typeface((font(), math_font()))
    both.check("a ⊕")
    assert [glyph.font.name for glyph in both.shape("a⊕b")] == ["", "STIX", ""]
    with pytest.raises(InputError, match=r"U\+2295"):
        FACE.check("a ⊕")


@pytest.mark.parametrize("character", "\u200b\u200c\u200d\u200e\u2060\ufeff\ufe0f")
def test_characters_of_no_width_are_drawn_as_nothing(character):
    assert np.array_equal(
        still(pattern="block", caption=f"n{character}n"), still(pattern="block", caption="nn")
    )


def test_an_accent_typed_apart_joins_its_letter():
    assert [g.number for g in FACE.shape("e\u0301")] == [g.number for g in FACE.shape("é")]


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [("ab 12", "ab 12"), ("אב 1,250 ג", "ג 1,250 בא"), ("a אב 25 b", "a 25 בא b"), ("אב cd 3.", ".cd 3 בא")],
)
def test_numbers_keep_their_order_in_right_to_left_text(typed, drawn):
    assert (
        "".join(c for _, c in from_the_left(list(zip(directions(typed).levels, typed, strict=True)))) == drawn
    )


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("**a** *b* ***c***", [("a", BOLD), (" ",), ("b", ITALIC), (" ",), ("c", BOTH)]),
        (r"\*a\* \$5 \\ \n 2 * 3", [(r"*a* $5 \ \n 2 * 3",)]),
        ("_a_ ____ `b` [c](d) <e> &amp; # f\n  1. g", [("_a_ ____ `b` [c](d) <e> &amp; # f\n  1. g",)]),
        ("a**{generation}**th", [("a",), ("{generation}", BOLD), ("th",)]),
    ],
)
def test_markup_is_only_asterisks_and_dollars(text, spans):
    assert read_markup(text) == [Words(*span) for span in spans]


def test_asterisks_in_a_formula_are_tex():
    assert read_markup("$a*b*c$$$d$$") == [Math("a*b*c"), Math("d", True)]


@given(st.text("*$\\{}_ a\n\ue000", max_size=20))
def test_without_markup_text_stays_as_typed(text):
    assert Prose.parse(text, False).plain == text


@given(st.text("*$\\{}_^ a2\n", max_size=12))
def test_any_markup_is_set_or_refused(text):
    try:
        lines = Prose.parse(text, True).wrapped(FACE, 10)
    except InputError as error:
        assert error.problems[0].fix
    else:
        assert all(line.height >= 1.3 for line in lines)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("**bold", "has no partner"),
        ("it costs $5", "nothing closes"),
        (r"$\farc{1}{2}$", r"no TeX command \farc"),
        (r"$\frac{1}{2$", "do not pair up"),
        (r"$\frac{1}$", "cannot be read"),
        ("$x^$", "cannot be read"),
        ("$\frac{1}{2}$", "single quotes"),
        ("$a \neq b$", "single quotes"),
        ("$50%$", r"Write \%"),
        ("$中$", "no glyph"),
        (r"$\begin{case}a\end{case}$", "'cases'"),
        (f"${'x' * 1001}$", "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_markup_is_an_error_with_its_place(text, message):
    with pytest.raises(InputError) as caught:
        Prose.parse(text, True, Place("scene.yaml", 3, 10))
    assert str(caught.value).startswith("scene.yaml:3:10: ") and message in str(caught.value)


def test_what_is_filled_in_stays_plain():
    prose = Prose.parse(r"{name} $\frac{{population:,}}{n} \text{generation} x^{2^{3}}$", True)
    assert prose.fields == ["name", "population"]
    filled = prose.filled({"name": "**$a$**", "population": 1200})
    assert filled.spans[0] == Words("**$a$** ") and filled.spans[1].fillings == ("1,200",)
    assert Prose.parse("${name}$", True).filled({"name": r"\foo<&{"}).longest_line(FACE) > 2


def test_math_stands_on_the_baseline_and_makes_room_for_itself():
    word, formula = set_in(r"H$\mathrm{H}$")
    assert max(y for _, values in formula.outline for y in values[1::2]) == pytest.approx(word.y, abs=0.05)
    (line,) = Prose.parse(r"a $$\left\lceil\frac{n^2}{2}\right\rceil$$", True).wrapped(FACE, 20)
    rows = np.flatnonzero((pixels(picture(line_items([line], 0, 20, 300, 24, BLACK))) < 255).any(axis=(1, 2)))
    assert line.height > 2 and 20 <= rows[0] < rows[-1] < 20 + 24 * line.height


def test_a_title_is_bold_unless_its_author_chose_what_is():
    assert Prose.parse("a *b*", True).bold().spans == (Words("a ", BOLD), Words("b", BOTH))
    assert Prose.parse("a **b**", True).bold() == Prose.parse("a **b**", True)


@needs("rsvg-convert", "pdftoppm")
def test_the_painters_agree_on_rich_text():
    assert_painters_agree(
        picture(set_in(r"**AVATAR** *office Жизнь* q̃ $\sqrt{x} \lceil \frac{n}{2} \rceil$"))
    )


@needs("pdftotext")
@pytest.mark.parametrize("files", [font_files_ttf, font_files_otf], ids=["ttf", "otf"])
def test_text_can_be_selected_in_pdf(files):
    many = "".join(map(chr, [*range(0x410, 0x450), *range(0xC0, 0xF7)]))
    typeface = Typeface((font("", files), math_font()))
    items = set_in(f"AVATAR **office** *left* ⊕ 𝔸\n{many}", 80, typeface)
    write("a.pdf", paint_pdf(picture(items, 2000)))
    found = subprocess.check_output(["pdftotext", "a.pdf", "-"]).decode()
    assert found.split() == ["AVATAR", "office", "left", "⊕", "𝔸", many]


@needs("rsvg-convert", "pdftoppm")
def test_two_fonts_with_one_name_stay_apart():
    twin, stream = TTFont(font_files_ttf["SourceSansProBlack"]), io.BytesIO()
    twin["name"] = REGULAR["name"]
    twin.save(stream)
    faces = FACE, Typeface((Font(stream.getvalue(), "twin"),))
    assert_painters_agree(picture([Text(10, 50 + 50 * n, "Life", f, 40, BLACK) for n, f in enumerate(faces)]))


@pytest.mark.parametrize("length", [0, 3, 200, 2000])
def test_a_font_that_is_cut_short_is_refused(length):
    with pytest.raises(InputError, match="not a font"):
        Font(font().data[:length], "cut.ttf")


def test_part_of_a_formula_can_have_a_colour():
    items = set_in(r"$a{\color{red}\frac{x}{y}}\textcolor{#00f}{b}c$")
    assert [item.color.hex for item in items] == ["#000000", "#ff0000", "#0000ff", "#000000"]


@pytest.mark.parametrize(("typed", "drawn"), [("אב (cd) 3", "3 )cd( בא"), ("a \u2067אב!\u2069 b", "a !בא b")])
def test_brackets_pair_up_and_isolates_hold_in_right_to_left_text(typed, drawn):
    ordered = from_the_left(list(zip(directions(typed).levels, typed, strict=True)))
    assert "".join(c for _, c in ordered if c.isprintable()) == drawn


def test_an_endless_run_of_signs_in_right_to_left_text_is_an_error():
    with pytest.raises(InputError, match="too long a run"):
        directions("א" + "." * 5000 + "ב")


def test_only_the_ten_digits_are_measured_alike():
    assert FACE.steady_width("²") == pytest.approx(FACE.width("²"))
