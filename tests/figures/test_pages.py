"""Nested panels, titles, letters, paragraphs, pages and `extends`, read back from the files."""

import re
import subprocess
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import dark_cells, error_of, needs, pictures, rectangle, run, scene, still, write
from PIL import Image

from liferender import InputError, Scene

PLAIN = {"cell_size": 8, "grid": False}


def pdf_pages(path):
    return subprocess.check_output(["pdftotext", "-layout", path, "-"], text=True).split("\f")[:-1]


def words(**keys):
    """Each word of a one-page PDF, with the middle of its box in pixels."""
    Scene(**keys).save("words.pdf")
    boxes = subprocess.check_output(["pdftotext", "-bbox", "words.pdf", "-"], text=True)
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', boxes)
    return [
        (text, (float(a) + float(c)) * 2 / 3, (float(b) + float(d)) * 2 / 3) for a, b, c, d, text in found
    ]


def painted(picture, color):
    """The boxes of the patches of one colour, in reading order: left, top, width, height."""
    mask, boxes = (picture[..., :3] == color).all(axis=2), []
    while mask.any():
        top, left = np.argwhere(mask)[0]
        width, height = (int(np.argmin([*line, False])) for line in (mask[top, left:], mask[top:, left]))
        mask[top : top + height, left : left + width] = False
        boxes.append((int(left), int(top), width, height))
    return boxes


def tinted(**keys):
    """A panel whose board shows as a patch."""
    return {"style": {"dead": "#ffeecc"}, **keys}


TINT = (255, 238, 204)


def test_a_panel_with_a_size_has_a_scale_of_its_own():
    panels = [tinted(pattern="block", width=80), tinted(pattern="block", width=200), tinted(pattern="block")]
    boards = sorted(painted(still(panels=panels, style={"grid": False}), TINT))
    assert [board[2:] for board in boards] == [(80, 80), (200, 200), (128, 128)]


def test_panels_with_a_size_do_not_share_their_view():
    picture = still(
        pattern="r-pentomino", style={"grid": False}, panels=[tinted(width=50), tinted(start=100, width=300)]
    )
    left, top, width, height = min(painted(picture, TINT))
    assert (width, height) == (50, 50)
    assert dark_cells(picture[top : top + 50, left : left + 50], 10, -1, -1) == naive.library("r-pentomino")


def test_a_nested_panel_counts_once_in_the_outer_columns():
    inner = {"columns": 1, "panels": [tinted(pattern="block")] * 3}
    boards = painted(still(panels=[inner, inner, inner], columns=2, style=PLAIN), TINT)
    assert len(boards) == 9 and len({left for left, *_ in boards}) == 2
    assert len({top for _, top, *_ in boards}) == 6


def test_rows_give_each_panel_its_own_row_and_cell_size():
    strip = tinted(pattern="blinker", generations=11, layout="strip")
    large = {"pattern": "block", "style": {"dead": "#ffeecc", "cell_size": 20}}
    *first, last = painted(still(panels=[strip, large], layout="rows", style=PLAIN), TINT)
    assert len(first) == 12 and len({top for _, top, *_ in first}) == 1 and last[2:] == (80, 80)
    narrow = painted(still(panels=[strip], layout="rows", width=400, style=PLAIN), TINT)
    assert len(narrow) == 12 and len({top for _, top, *_ in narrow}) > 1


@needs("pdftotext")
def test_titles_and_footers_are_filled_in_and_not_inherited():
    found = words(
        title="{name}s", footer="Ends", pattern="glider", panels=[{}, {"title": "At{generation}", "start": 4}]
    )
    assert [text for text, *_ in sorted(found, key=lambda word: word[2])] == ["Gliders", "At4", "Ends"]


@needs("pdftotext")
@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("(a)", ["(a)", "(b)", "(c)"]),
        ("A.", ["A.", "B.", "C."]),
        (1, ["1", "2", "3"]),
        ("(i)", ["(i)", "(ii)", "(iii)"]),
    ],
)
def test_letters_number_each_panel_once_and_skip_headings(form, expected):
    strip = {"pattern": "block", "generations": [0, 7], "layout": "strip"}
    found = words(letters=form, panels=[{"text": "Head"}, "block", strip, {"panels": ["block", "tub"]}])
    assert [
        text for text, *_ in sorted(found, key=lambda word: word[1]) if text not in ("Head", "7")
    ] == expected


@needs("pdftotext")
def test_letters_go_on_past_z():
    assert {"z", "aa", "ab"} < {text for text, *_ in words(letters="a", panels=["block"] * 28)}


@needs("pdftotext")
def test_an_arrow_has_its_own_text_or_counts_the_generations():
    panels = [{"pattern": "glider"}, {"pattern": "glider", "start": 4}, {"pattern": "block", "start": 9}]
    assert [text for text, *_ in words(layout="strip", panels=panels)] == ["4"]
    panels = ["glider", {"pattern": "glider", "start": 8, "width": 90, "arrow": "after{generation}"}]
    assert [text for text, *_ in words(panels=panels)] == ["after8"]


@needs("pdftotext")
def test_table_columns_line_up_and_headings_inherit_no_caption():
    panels = [{"text": "One"}, "block", {"text": "Second"}, "pulsar"]
    at = {text: (x, y) for text, x, y in words(panels=panels, columns=2, caption="{name}", style=PLAIN)}
    assert set(at) == {"One", "Second", "Block", "Pulsar"}
    assert abs(at["One"][0] - at["Second"][0]) < 1 and abs(at["Block"][0] - at["Pulsar"][0]) < 1


def test_a_detail_shows_its_siblings_cells_larger():
    view = rectangle(0, 0, 6, 6)
    picture = still(
        style={"grid": False, "cell_size": 4},
        panels=[
            tinted(pattern="r-pentomino", start=30, view=rectangle(-20, -15, 36, 36)),
            {"detail_of": 0, "view": view},
        ],
    )
    rows, columns = np.nonzero((picture[..., :3] != 255).any(axis=2))
    detail = picture[rows.min() : rows.max() + 1, columns.max() - 143 : columns.max() + 1]
    assert (
        dark_cells(detail, 24)
        == naive.within(naive.history(naive.library("r-pentomino"), 30)[-1], **view)
        != set()
    )
    frame = picture[rows.min() + 15 * 4 : rows.min() + 21 * 4, columns.min() + 20 * 4, :3]
    assert len(np.unique(frame, axis=0)) == 1 and frame[0, 0] > frame[0, 2] + 100


def test_a_detail_of_a_detail_is_enlarged_in_a_row_of_its_own():
    details = [{"detail_of": 0, "view": "8x8"}, {"detail_of": 1, "view": "4x4"}]
    picture = still(
        style={"grid": False, "cell_size": 12},
        columns=1,
        panels=[{"pattern": {"use": "O", "at": [1, 1]}, "view": "32x32"}, *details],
    )
    assert [width for _, _, width, _ in painted(picture, (0, 0, 0))] == [12, 48, 96]


@needs("pdftotext")
def test_a_letter_stays_with_the_first_word_of_its_caption():
    Scene(page="A5", letters="(a)", caption="{name}", panels=["lwss", "mwss", "block", "boat"]).save("a.pdf")
    assert re.findall(r"\([ab]\) \w+", pdf_pages("a.pdf")[0]) == ["(a) Lightweight", "(b) Middleweight"]


def coloured(picture):
    return np.ptp(picture[..., :3].astype(int), axis=2) > 40


def test_a_details_lines_pass_behind_a_caption():
    whole = {"pattern": "block", "view": "40x10", "caption": "A caption that lies right across the way"}
    picture = still(
        style={"grid": False, "cell_size": 10, "text_color": "blue"},
        columns=1,
        panels=[whole, {"detail_of": 0, "view": rectangle(18, 2, 4, 4)}],
    ).astype(int)
    is_text, is_line = picture[..., 2] > picture[..., 0] + 40, picture[..., 0] > picture[..., 2] + 40
    top, *_, bottom = np.flatnonzero(is_text.any(axis=1))
    assert not is_line[top : bottom + 1].any()
    assert is_line[top - 12].any() and is_line[bottom + 12].any()


def test_two_details_have_two_colours_and_neither_crosses_the_other():
    views = rectangle(2, 2, 4, 4), rectangle(2, 12, 4, 4)
    picture = still(
        style={"grid": False, "cell_size": 8},
        panels=[{"pattern": "block", "view": "20x20"}, *({"detail_of": 0, "view": view} for view in views)],
    )
    rows = np.flatnonzero(coloured(picture).any(axis=1))
    edges = np.flatnonzero(coloured(picture)[rows[0] + 3 : rows[-1] - 3].all(axis=0))
    first, second = picture[rows[0] + 20, edges[[0, -1]], :3].astype(int)
    assert first[0] > first[2] + 100 and second[2] > second[0] + 100
    left, right = edges[np.flatnonzero(np.diff(edges) > 100)[0] :][:2]
    assert not coloured(picture)[rows[0] + 5 : rows[-1] - 5, left + 2 : right - 1].any()


def test_a_wildcard_gives_a_panel_for_each_file_in_natural_order():
    for count in (10, 2, 1):
        write(f"rows/r{count}.rle", f"{count}o!")
    write("s.yaml", "panels: [rows/r*.rle]\nstyle: {cell_size: 8, grid: false}")
    assert run("render", "s.yaml", "--deps", "s.d").exit_code == 0
    assert [width for _, _, width, _ in painted(pictures("s.png")[0], (0, 0, 0))] == [8, 16, 80]
    assert all(f"rows/r{count}.rle" in Path("s.d").read_text() for count in (1, 2, 10))


def test_a_bare_picture_with_stars_is_no_wildcard():
    assert (still(panels=[".*. ..* ***"]) == still(panels=[{"pattern": ".*. ..* ***"}])).all()


class TestStrips:
    def test_a_strip_of_fixed_cells_wraps_until_it_fits(self):
        keys = {"pattern": "glider", "generations": 7, "layout": "strip", "width": "60mm"}
        picture = still(panels=[tinted(layout="strip")], **keys, style={"cell_size": "2mm", "grid": False})
        assert picture.shape[1] == 227 and len(painted(picture, TINT)) == 8
        assert still(**keys, style={"cell_size": "2mm"}).shape[1] == 227

    @pytest.mark.parametrize(
        ("lengths", "rows"), [((4, 4, 4), [4, 4, 4]), ((2, 5, 3), [2, 5, 3]), ((2, 3), [5])]
    )
    def test_no_strip_is_broken_over_anothers_row(self, lengths, rows):
        panels = [tinted(pattern="block", generations=length - 1, layout="strip") for length in lengths]
        boards = painted(still(panels=panels, width="210mm", height="297mm", style={"grid": False}), TINT)
        assert np.unique([top for _, top, *_ in boards], return_counts=True)[1].tolist() == rows

    def test_text_of_no_stated_size_gives_way_to_a_height(self):
        keys = {"panels": ["block"] * 4, "columns": 1, "caption": "A block", "width": 500, "height": 190}
        assert still(**keys).shape[:2] == (190, 500)
        with pytest.raises(InputError, match="the figure needs"):
            still(**keys, style={"font_size": 16})

    def test_in_one_column_arrows_point_down(self):
        picture = still(
            panels=[tinted(pattern="block", generations=1, layout="strip")], columns=1, style=PLAIN
        )
        (left, top, width, height), (_, second, *_) = painted(picture, TINT)
        assert (picture[top : top + height, left + width :, :3] == 255).all()
        thickness = (picture[top + height : second, : left + width // 2 + 6, 0] < 128).sum(axis=1)
        drawn = np.flatnonzero(thickness)
        assert len(drawn) > 30 and thickness.argmax() > drawn.mean()  # The head is at the bottom.


class TestExtends:
    def test_a_key_comes_from_the_question_with_one_change(self):
        write("parts/row.cells", "OOO")
        write("parts/q.yaml", "pattern: row.cells\nlayout: strip\ngenerations: 2\nreveal: 1\noutput: q.png")
        [written] = scene("extends: parts/q.yaml\nreveal: all").save()
        assert written.name == "scene.png" and not Path("parts/q.png").exists()
        assert (pictures(written)[0] == still(pattern="OOO", layout="strip", generations=2)).all()

    def test_a_panel_has_its_files_then_what_it_inherits_then_its_own(self):
        write(
            "a.yaml",
            "pattern: glider\nstart: 1\ncaption: A\nfps: 3\npage: A5\nstyle: {alive: red, dead: pink}",
        )
        made = still(start=2, style={"dead": "tan"}, panels=[{"extends": "a.yaml", "caption": "B"}])
        assert (
            made
            == still(
                pattern="glider",
                start=2,
                caption="B",
                style={"dead": "tan"},
                panels=[{"style": {"alive": "red"}}],
            )
        ).all()

    def test_later_files_lie_over_earlier_ones_and_null_undoes(self):
        write("a.yaml", "pattern: glider\ncaption: A\nstyle: {alive: red}")
        write("b.yaml", "pattern: block\nstyle: circles")
        made = still(extends=["a.yaml", "b.yaml"], caption=None)
        assert (made == still(pattern="block", style=[{"alive": "red"}, "circles"])).all()

    def test_inherit_keeps_the_outer_marks(self):
        box, text = {"box": "2x2"}, {"text": "x", "at": [0, 0]}
        made = still(pattern="block", marks=[box], panels=[{"marks": ["inherit", text]}])
        assert (made == still(pattern="block", marks=[box, text])).all()

    @pytest.mark.parametrize("text", ["extends: scene.yaml", "panels: [{extends: scene.yaml}]"])
    def test_a_cycle_is_an_error(self, text):
        write("a.yaml", text)
        assert "extends itself: " in error_of("extends: a.yaml")
        assert "extends itself: " in error_of(text)

    def test_deps_name_every_file(self):
        write("b.yaml", "pattern: block")
        write("a.yaml", "extends: b.yaml")
        write("s.yaml", "panels: [{extends: a.yaml}]")
        run("render", "s.yaml", "--deps", "s.d")
        assert {"a.yaml:", "b.yaml:"} < set(Path("s.d").read_text().split())

    def test_an_error_names_the_file_that_has_it(self):
        write("a.yaml", "pattern: block\nstart: soon")
        assert error_of("extends: a.yaml").startswith("a.yaml:2:8: ")

    def test_files_that_multiply_are_refused(self):
        for level in range(40):
            write(f"f{level}.yaml", f"extends: [f{level + 1}.yaml, f{level + 1}.yaml]")
        write("f40.yaml", "pattern: block")
        assert "past the limit of 1,000" in error_of("extends: f0.yaml")


HANDOUT = {
    "page": {"size": "A5", "margin": "10mm"},
    "title": "Heading",
    "footer": "Sheet {page}",
    "layout": "rows",
    "style": {"cell_size": "5mm"},
    "panels": [
        each
        for n in range(5)
        for each in ({"text": f"Question{n}"}, {"pattern": "pulsar", "caption": f"Board{n}"})
    ],
}


@needs("pdftotext", "pdfinfo")
class TestPages:
    def test_rows_flow_and_each_question_stays_with_its_board(self):
        [path] = Scene(**HANDOUT).save()
        pages = [text.split() for text in pdf_pages(path)]
        assert [word for page in pages for word in page if word[0] in "QB"] == [
            f"{kind}{n}" for n in range(5) for kind in ("Question", "Board")
        ]
        assert len(pages) > 2 and [page[-2:] for page in pages] == [
            ["Sheet", str(n + 1)] for n in range(len(pages))
        ]
        assert all(page[-3].startswith("Board") for page in pages)
        assert ["Heading" in page for page in pages] == [True] + [False] * (len(pages) - 1)

    @pytest.mark.parametrize(
        ("size", "points"),
        [
            ("A4", (595.3, 841.9)),
            ("letter", (612, 792)),
            (["4in", "3in"], (288, 216)),
            ("100x50mm", (283.5, 141.7)),
        ],
    )
    def test_sizes(self, size, points):
        Scene(pattern="block", page={"size": size, "margin": 0}).save("a.pdf")
        found = re.search(
            r"Page size: +([\d.]+) x ([\d.]+)", subprocess.check_output(["pdfinfo", "a.pdf"], text=True)
        )
        assert tuple(map(float, found.groups())) == pytest.approx(points, abs=0.1)

    def test_a_page_break_starts_a_page(self):
        panels = [{"text": "One"}, {"text": "Two", "page_break": True}, {"text": "Three"}]
        Scene(page="A5", layout="rows", panels=panels).save("a.pdf")
        assert [text.split() for text in pdf_pages("a.pdf")] == [["One"], ["Two", "Three"]]

    def test_other_stills_have_a_file_a_page_and_lose_their_leftovers(self):
        count = len(pdf_pages(Scene(**HANDOUT).save("a.pdf")[0]))
        assert [path.name for path in Scene(**HANDOUT).save("p{page}.png")] == [
            f"p{n + 1}.png" for n in range(count)
        ]
        assert Image.open("p2.png").size == (559, 794)
        Scene(**HANDOUT | {"panels": ["block"]}).save("p{page}.png")
        assert [path.name for path in Path().glob("p*.png")] == ["p1.png"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "page: A5\npanels: [block, {pattern: block, page_break: true}]\noutput: a.png",
            "Put {page} in its name",
        ),
        ("page: A5\npattern: block\noutput: a.gif", "pages cannot be animated"),
        ("page: A5\npattern: block\nwidth: 100", "both `page` and `width`"),
        ("page: {size: A5, margin: 80mm}\npattern: block", "leave no room"),
        ("page: A9\npattern: block", "expected A0 to A6, letter"),
        (
            "page: A5\nlayout: rows\nstyle: {cell_size: 5mm}\npanels:\n- block\n- {view: 4x90}",
            "yaml:6:3: this row needs 21 x 451 mm",
        ),
        ("page: A5\npanels: [{panels: [{pattern: block, page_break: true}]}]", "never cut"),
        (
            "page: A5\nlayout: rows\npanels: [" + "{text: a, page_break: true}," * 501 + "]",
            "past the limit of 500",
        ),
        ("{panels: [" * 11 + "block" + "]}" * 11, "limit of 10 levels"),
        ("panels: [" + "block," * 10_001 + "]", "limit of 10,000 panels"),
        ("panels: [block, {detail_of: 1, view: 2x2}]", "no panel 1 comes before"),
        ("panels: [block, {detail_of: 0}]", "needs a `view`"),
        ("panels: [{text: a}, {detail_of: 0, view: 2x2}]", "not a single board"),
        ("panels: [{pattern: glider, view: follow}, {detail_of: 0, view: 2x2}]", "while a view moves"),
        ("panels: [{text: a, plot: population}]", "both text and plot"),
        ("panels: [{pattern: block, scale: log}]", "`scale` is for a plot"),
        ("panels: [{pattern: block, fps: 3}]", "move it out of `panels`"),
        ("panels: [nothing/*.rle]", "no file matches"),
        ("panels: [{pattern: block, width: 5, height: 5, title: Long}]", "the panel needs"),
        ("pattern: block\nlayout: rows", "needs `panels`"),
        ("pattern: block\nletters: (x)", "how to number"),
        ("pattern: block\narrow: on", "on an item of `panels`"),
        ("pattern: block\ntitle: '{generatoin}'", "Did you mean 'generation'"),
        ("extends: textbook", "`style: textbook`"),
        ("text: Words\noutput: a.rle", "has no board"),
    ],
    ids=lambda value: value[:40],
)
def test_errors(text, said):
    assert said in error_of(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("pattern: block\nview: 4x4\nmargin: 2", "`margin` is for automatic views"),
        ("panels: [{pattern: block, style: {dpi: 300}}]", "one `dpi`"),
        ("panels: [block, {pattern: block, page_break: true}]", "without `page`"),
        ("margin: 2\npanels: [block, {pattern: block, view: 4x4}]", None),
    ],
)
def test_keys_that_do_nothing_get_a_note(text, said):
    result = run("render", write("s.yaml", text))
    assert result.exit_code == 0 and (said in result.stderr if said else "note" not in result.stderr)


def test_check_meets_the_errors_of_cell_files():
    write("s.yaml", "pattern: gosper-glider-gun\nstart: 1e9\noutput: a.rle")
    assert run("check", "s.yaml").stderr == run("render", "s.yaml").stderr != ""


def test_nested_panels_move_in_step():
    inner = {"title": "{generation}", "panels": [tinted(pattern="blinker", view=rectangle(-1, -2, 5, 5))]}
    [path] = Scene(generations=3, panels=[{"text": "A blinker"}, inner], style=PLAIN).save("a.gif")
    frames = pictures(path)
    left, top, *_ = painted(frames[0], TINT)[0]
    boards = [dark_cells(frame[top : top + 40, left : left + 40], 8, -1, -2) for frame in frames]
    assert boards == naive.history(naive.library("blinker"), 3)
    assert len({frame[:top].tobytes() for frame in frames}) == 4


def test_a_placeholder_needs_something_to_speak_of():
    assert "{name}, but the scene shows no board" in error_of("panels: [{text: '{name}'}]")
    assert b"{x}" in Scene(text="The set {x}").to_bytes("svg")


def test_a_detail_of_a_space_time_diagram_is_framed_at_its_own_generations():
    style = {"cell_size": 10, "grid": False, "palette": {"accent2": "red"}}
    detail = {"detail_of": 0, "view": {"x": -2, "width": 5}, "start": 4, "generations": 2}
    picture = still(pattern="o!", rule="W30", generations=12, style=style, panels=[{}, detail])
    top = np.flatnonzero((picture[..., :3] == 0).all(axis=2).any(axis=1))[0]
    left = (picture[:, : picture.shape[1] // 2, :3] == (255, 0, 0)).all(axis=2)
    rows = np.flatnonzero(left.sum(axis=1) > 40) - top
    assert abs(rows[0] - 40) <= 1 and abs(rows[-1] - 70) <= 1


@pytest.mark.parametrize("inner", [{"pattern": "pulsar"}, {"panels": [{"pattern": "pulsar", "title": "A"}]}])
def test_a_panels_own_size_goes_before_a_cell_size_that_it_inherits(inner):
    panels = [inner | {"width": 100}]
    assert np.array_equal(still(panels=panels, style={"cell_size": 12}), still(panels=panels))
    with pytest.raises(InputError, match="the panel needs"):
        still(panels=[panels[0] | {"style": {"cell_size": 12}}])


@pytest.mark.parametrize("page", ["A2", "A2 landscape"])
@pytest.mark.parametrize("view", ["60x30", "12x12"])
def test_a_poster_fills_its_one_sheet(page, view):
    keys = {"panels": ["block"] * 40, "view": view, "caption": "A block", "title": "Blocks"}
    picture = still(page=page, **keys, style={"dpi": 48, "border": "black", "grid": False})
    margins = 2 * 18 / 25.4 * 48
    for side, inked in zip(picture.shape, np.nonzero(picture[..., 0] < 128), strict=False):
        assert np.ptp(inked) > 0.92 * (side - margins)
