"""Labels, marks, captions, strips and panels, and the three painters."""

import re
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import naive
import numpy as np
import pytest
from font_source_sans_pro import font_files_otf, font_files_ttf
from helpers import centres, error_of, film, needs, pictures, rectangle, scene, still, write
from PIL import Image, ImageFilter

from liferender import Scene

SOUP = {(x, y) for x in range(9) for y in range(8) if (x * x + 3 * y + x * y) % 5 < 2}
AWKWARD = "a < b & \"c\" 'd' é π → Жизнь"


def texts(**keys):
    """Each line of text in the SVG, with where it starts."""
    root = ET.parse(Scene(**keys).save("text.svg")[0]).getroot()
    lines = [element for element in root.iter() if "aria-label" in element.attrib]
    return [
        (line.get("aria-label"), *map(float, re.findall(r"[-\d.]+", line.get("transform"))[:2]))
        for line in lines
    ]


def words(**keys):
    return [text for text, _, _ in texts(**keys)]


def case(alive, count):
    return ("B" if count < 2 else "C" if count > 3 else "A") if alive else "E" if count == 3 else "D"


@pytest.mark.parametrize("labels", ["neighbors", "cases"])
@pytest.mark.parametrize(("view", "torus"), [((2, 1, 5, 4), None), ((0, 0, 9, 8), (9, 8))])
def test_labels_match_the_naive_stepper(labels, view, torus):
    board = {"size": "9x8", "edges": "wrap"} if torus else "infinite"
    found = texts(
        pattern={"cells": list(SOUP)},
        start=1,
        board=board,
        view=rectangle(*view),
        labels=labels,
        style={"cell_size": 20},
    )
    cells = naive.life(SOUP, torus)
    counts = naive.counts(cells, torus)
    in_view = [(view[0] + x, view[1] + y) for x in range(view[2]) for y in range(view[3])]
    assert {(view[0] + x // 20, view[1] + y // 20): text for text, x, y in found} == {
        cell: str(counts[cell]) if labels == "neighbors" else case(cell in cells, counts[cell])
        for cell in in_view
    }


def test_labels_in_one_dimension_and_renamed():
    found = texts(pattern=".O.OO", dimensions=1, rule="1/2", view="5x1", generations=0, labels="neighbors")
    assert "".join(text for text, _, _ in sorted(found, key=lambda line: line[1])) == "10211"
    assert sorted(words(pattern="blinker", labels={"born": "new", "stays_dead": ""})) == [
        "A",
        "B",
        "B",
        "new",
        "new",
    ]


def test_labels_are_centred_and_legible_on_any_cell():
    picture = still(
        pattern="O.",
        view="2x1",
        labels=dict.fromkeys(["lonely", "stays_dead"], "H"),
        style={"cell_size": 40, "grid": False},
    )
    for ink in (picture[:, :40, 0] > 128, picture[:, 40:, 0] < 128):
        ys, xs = np.nonzero(ink)
        assert abs(xs.min() + xs.max() - 39) <= 1 and abs(ys.min() + ys.max() - 39) <= 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("labels: cases\nrule: B3/S24", "cannot be sorted"),
        ("labels: neighbors\nrule: wireworld", "says nothing"),
        ("labels: cases\nstyle: {cell_size: 5}", "do not fit"),
        ("labels: {born: a very long label}", "do not fit"),
        ("caption: 生命", "U+751F"),
        ("marks: [{text: a}]", "`at`"),
        ("marks: [{box: 2x2, cells: 1x1}]", "exactly one"),
        ("reveal: 1", "needs a strip"),
        ("style: {font: scene.yaml}", "not a font"),
    ],
)
def test_figures_that_make_no_sense(text, said):
    error = error_of(f"pattern: glider\n{text}")
    assert error.startswith("scene.yaml:2:") and said in error


def painted(marks, rgb, **keys):
    board = centres(
        still(pattern="blinker", view=rectangle(-2, -2, 8, 6), marks=marks, style={"cell_size": 9}, **keys), 9
    )
    return {(x - 2, y - 2) for y, x in np.argwhere((board[..., :3] == rgb).all(axis=2)).tolist()}


def test_marks_paint_the_right_cells():
    red, blinker = (255, 0, 0), naive.library("blinker")
    assert painted([{"cells": "2x2", "fill": "red"}], red) == {(0, 1), (1, 1)}
    assert painted([{"cells": "2x2", "color": "red"}], red) == {(0, 0), (1, 0)}
    assert painted([{"neighbors_of": [4, 2], "fill": "red"}], red) == {
        (4 + dx, 2 + dy) for dx, dy in naive.MOORE
    }
    assert painted([{"halo": "3x1", "fill": "red"}], red) == set(naive.counts(blinker)) - blinker
    assert painted([{"cells": {"use": "O", "at": [4, 3]}, "color": "red"}], red, start=5) == {(4, 3)}


def test_a_mark_shows_only_in_its_generations():
    frames = film(
        pattern="block", generations=3, marks=[{"box": "2x2", "color": "red", "generations": [1, 2]}]
    )
    assert [(picture == (255, 0, 0, 255)).all(axis=2).any() for picture in frames] == [
        False,
        True,
        True,
        False,
    ]


def test_captions_are_filled_in():
    caption = "{name} {generation:,} {population} {period} {{name}} {x}"
    assert " ".join(words(pattern="glider", start=1000, caption=caption)) == "Glider 1,000 5 4 {name} {x}"


@pytest.mark.parametrize("keys", [{}, {"width": 150}, {"width": 300, "height": 200}])
@pytest.mark.parametrize("caption", ["many little words " * 6, "W" * 50])
def test_captions_wrap_and_never_clip(caption, keys):
    picture = still(pattern="block", caption=caption, **keys)
    assert "".join(words(pattern="block", caption=caption, **keys)).replace(" ", "") == caption.replace(
        " ", ""
    )
    assert all((edge == 255).all() for edge in (picture[:4], picture[-4:], picture[:, :4], picture[:, -4:]))


def test_arrows_carry_the_generations_that_pass():
    assert words(pattern="glider", layout="strip", generations=[0, 1, 173], view="each") == ["1", "172"]
    assert words(pattern="glider", layout="strip", panels=[{}, {}, {"start": 4}]) == ["4"]


def boards_in(picture):
    """Where boards with a red grid start and end, left to right."""
    return np.flatnonzero(np.diff((picture == (255, 0, 0, 255)).all(axis=2).any(axis=0))).reshape(-1, 2)


def test_gaps_are_even_and_panels_that_inherit_the_pattern_share_a_view():
    style = {"cell_size": 10, "grid": {"color": "red"}}
    spans = boards_in(still(pattern="glider", style=style, panels=[{}, {"start": 8}, {"pattern": "block"}]))
    assert np.diff(spans).ravel().tolist() == [71, 71, 41]
    assert len(set(spans[1:, 0] - spans[:-1, 1])) == 1
    each = boards_in(still(pattern="blinker", style=style, layout="strip", generations=1, view="each"))
    assert np.diff(each).ravel().tolist() == [51, 31]


def test_panels_loop_in_the_lcm_of_their_periods():
    assert (
        len(
            film(
                generations="period",
                panels=[{"pattern": "blinker"}, {"pattern": "pulsar"}, {"pattern": "glider"}],
            )
        )
        == 12
    )


@pytest.mark.parametrize(
    "keys", [{"layout": "strip", "view": "5x5"}, {"dimensions": 1, "rule": "12/2", "view": "5x1"}]
)
def test_reveal_gives_nothing_away(keys):
    marks = [{"cells": "5x5", "fill": "pink"}, {"text": "!", "at": [1, 1]}]
    keys = {**keys, "generations": 2, "labels": "neighbors", "marks": marks, "caption": "{population}"}
    first, second = (
        Scene(pattern=p, reveal=0, **keys).save("a.svg")[0].read_bytes() for p in ("OOO", "O...O")
    )
    assert first == second
    assert np.array_equal(still(pattern="OOO", reveal="all", **keys), still(pattern="OOO", **keys))
    assert not np.array_equal(still(pattern="OOO", reveal=1, **keys), still(pattern="OOO", reveal=2, **keys))


FIGURES = {
    "labelled strip": {
        "pattern": "glider",
        "layout": "strip",
        "generations": 1,
        "labels": "cases",
        "caption": AWKWARD,
    },
    "marks": {
        "pattern": "acorn",
        "margin": 3,
        "style": "circles",
        "marks": [
            {"halo": "3x3"},
            {"box": "7x3"},
            {"arrow": [[0, 4], [8, -2]]},
            {"text": "seed", "at": [6, 4]},
        ],
    },
    "styles": {
        "pattern": "pi-heptomino",
        "start": 9,
        "panels": [{"style": s} for s in ("ember", "graphite", {"shape": "cross", "alive": "#ff000080"})],
    },
    "cropped": {"pattern": "lwss", "width": 333, "height": 151, "style": "dark"},
    "outlined font": {
        "pattern": "block",
        "caption": AWKWARD,
        "style": {"font": font_files_otf["SourceSansProBold"]},
    },
}


@needs("rsvg-convert", "pdftoppm")
@pytest.mark.parametrize("keys", FIGURES.values(), ids=FIGURES)
def test_the_three_painters_agree(keys):
    png, *vectors = (pictures(path)[0] for path in Scene(**keys).save("a.png", "a.svg", "a.pdf"))
    for vector in vectors:
        assert np.abs(np.subtract(vector.shape, png.shape)).max() <= 1
        # A slight blur forgives antialiasing, but not a missing or shifted stroke.
        a, b = (
            Image.fromarray(p[: png.shape[0], : png.shape[1], :3]).filter(ImageFilter.BoxBlur(1))
            for p in (png, vector)
        )
        difference = np.abs(np.asarray(a, int) - np.asarray(b, int))
        assert difference.mean() < 2 and difference.max() < 64


@needs("rsvg-convert")
def test_no_seams_between_cells_at_an_odd_zoom():
    style = {"grid": False, "cell_size": 7, "states": {1: "#000000", 2: "#000010"}}
    Scene(pattern=[[1, 1, 2, 2], [1, 2, 2, 1], [1, 1, 1, 1]], rule="/2/3", style=style).save("a.svg")
    subprocess.run(["rsvg-convert", "-z", "3.37", "a.svg", "-o", "a.png"], check=True)
    assert pictures("a.png")[0][:-1, :-1, :2].max() < 8


def test_svg_is_described_and_text_stays_text():
    write("a.rle", "#N </title><script>\x01\n3o!")
    root = ET.parse(Scene(pattern="a.rle", caption=AWKWARD, width="80mm").save("a.svg")[0]).getroot()
    assert (root.get("width"), root[0].text) == ("80mm", "</title><script>")
    assert root[1].text == f"A board of 5 by 3 cells for generation 0 of the rule B3/S23. {AWKWARD}"


@needs("pdflatex", "pdftotext", "pdffonts")
@pytest.mark.parametrize("style", [{}, {"font": font_files_ttf["SourceSansProBold"]}])
def test_a_pdf_is_exactly_as_wide_as_asked_and_latex_takes_it(style):
    Scene(pattern="gosper-glider-gun", width="80mm", caption=AWKWARD, style=style).save("a.pdf")
    width = float(re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", Path("a.pdf").read_bytes())[1])
    assert width == pytest.approx(80 / 25.4 * 72, abs=0.001)
    assert subprocess.check_output(["pdftotext", "a.pdf", "-"]).decode().strip() == AWKWARD
    assert all(
        " yes yes " in line
        for line in subprocess.check_output(["pdffonts", "a.pdf"], text=True).splitlines()[2:]
    )
    body = r"\sbox0{\includegraphics{a.pdf}}\typeout{WIDTH \the\wd0}\usebox0"
    write(
        "book.tex",
        rf"\documentclass{{article}}\usepackage{{graphicx}}\begin{{document}}{body}\end{{document}}",
    )
    log = subprocess.check_output(["pdflatex", "-interaction=nonstopmode", "book.tex"], text=True)
    assert float(re.search(r"WIDTH ([\d.]+)", log)[1]) == pytest.approx(80 / 25.4 * 72.27, abs=0.01)


@pytest.mark.parametrize("width", ["50mm", "80mm", "120mm"])
def test_a_narrow_strip_wraps_its_boards_and_not_its_words(width):
    found = words(
        pattern="glider", generations=4, layout="strip", width=width, caption="Generation {generation}"
    )
    assert " ".join(found).split().count("Generation") == 5


@needs("rsvg-convert")
@pytest.mark.parametrize("shape", ["square", "circle", "cross"])
@pytest.mark.parametrize("output", ["a.png", "a.svg", "a.gif", "a.webp"])
def test_transparent_live_cells_are_holes(output, shape):
    style = {"dead": "transparent", "invert": True, "shape": shape, "cell_size": 20}
    Scene(pattern="blinker", generations=1, view=rectangle(0, -1, 3, 3), style=style).save(output)
    assert (centres(pictures(output)[-1], 20)[..., 3] == [255, 0, 255]).all()


@pytest.mark.parametrize("shape", ["square", "circle"])
@pytest.mark.parametrize("asked", [2, 8, "1/2"])
def test_the_cell_size_that_is_advised_for_labels_is_the_least_that_works(shape, asked):
    text = f"{{pattern: glider, labels: neighbors, style: {{shape: {shape}, cell_size: %s}}}}"
    advised = int(re.search(r"of (\d+) or more", error_of(text % asked))[1])
    assert scene(text % advised).save() and "do not fit" in error_of(text % (advised - 1))


@pytest.mark.parametrize(
    "panel",
    [
        {"caption": r"$\color{red}{x}$"},
        {"plot": ["population", "births"], "generations": 9},
    ],
)
def test_a_grey_panel_in_a_coloured_figure_keeps_no_colour(panel):
    style = {"grayscale": True, "markup": True, "palette": {"accent1": "red"}}
    picture = still(pattern="glider", panels=[{}, {**panel, "style": style}])
    assert not np.ptp(picture[..., :3], axis=2).any()


@pytest.mark.parametrize(
    "keys",
    [{"layout": "strip", "generations": 1}, {"rule": "W90", "generations": 5}],
)
@pytest.mark.parametrize("cell_size", [20, "fit"])
def test_a_pupil_writes_on_the_paper_s_colour_and_not_on_a_dark_board(keys, cell_size):
    def white(reveal):
        style = {"dead": "navy", "alive": "gold", "cell_size": cell_size}
        panel = {"pattern": "OOO", "style": style, "reveal": reveal, **keys}
        return (still(panels=[panel], width=500)[..., :3] == 255).all(axis=2).sum()

    assert white(1) > white("all") + 3000
