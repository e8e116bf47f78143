"""Legends, read back from PDFs and pixels."""

import numpy as np
import pypdfium2
import pytest
from helpers import error_of, film, pictures, still

import liferender

ROTOR = {"cells": "rotor", "color": "red", "legend": "rotor"}
STATOR = {"cells": "stator", "color": "blue", "legend": "stator"}


def texts(**keys):
    """For each page, each piece of text with the x and y of its left end. Y grows downward."""
    found = []
    for page in pypdfium2.PdfDocument(liferender.Scene(**keys).to_bytes("pdf")):
        pieces = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=page.get_textpage())
        found.append([(each.extract().strip(), each.get_matrix().e, -each.get_matrix().f) for each in pieces])
    return found


def words(**keys):
    return [text for page in texts(**keys) for text, _, _ in page]


def colors(picture):
    """Those that cover more than an antialiased edge does."""
    found, counts = np.unique(picture.reshape(-1, 4), axis=0, return_counts=True)
    return set(map(tuple, found[counts > 25].tolist()))


@pytest.mark.parametrize("style", ["textbook", "graphite", "ember"])
@pytest.mark.parametrize(
    "mark",
    [
        {"cells": "live", "color": "accent2"},
        {"cells": {"hull": "live"}, "fill": "tint1"},
        {"cells": "live", "over": 8, "fill": "tint3", "color": "accent3"},
        {"cells": "live", "ghost": 16},
        {"halo": "live"},
        {"outline": "live", "color": "accent1", "line_width": 4},
        {"box": "3x3", "line_width": 4},
        {"ring": "live", "color": "accent1", "line_width": 4},
        {"arrow": [[0, 5], [6, 5]], "line_width": 4},
    ],
    ids=str,
)
def test_a_swatch_has_the_colours_that_its_mark_adds_to_the_board(mark, style):
    keys = {
        "pattern": "glider",
        "view": "8x8",
        "caption": " ",
        "style": [style, {"cell_size": 30, "font_size": 30, "trail": False}],
    }
    plain, marked = still(**keys), still(**keys, marks=[mark])
    under = still(**keys, marks=[mark | {"legend": "."}])[len(marked) - 24 :]
    added = colors(marked) - colors(plain)
    commonest = max(added, key=lambda color: (marked == color).all(axis=2).sum())
    assert commonest in colors(under)


def test_inherited_marks_have_one_legend_under_the_group():
    panels = ["toad", {"pattern": "beacon", "title": "T"}, {"pattern": "jam", "marks": ["inherit", STATOR]}]
    (page,) = texts(panels=panels, marks=[ROTOR], caption="c", footer="F")
    assert [text for text, _, _ in sorted(page, key=lambda each: each[2])] == [
        *"Tccc",
        "rotor",
        "stator",
        "F",
    ]


def test_a_panels_own_legend_stands_under_it():
    panels = [{"marks": [ROTOR], "caption": "a"}, {"marks": [STATOR], "caption": "b"}]
    (page,) = texts(pattern="beacon", panels=panels)
    xs = {text: x for text, x, _ in page}
    assert abs(xs["a"] - xs["rotor"]) < 15 and abs(xs["b"] - xs["stator"]) < 15 and xs["b"] > xs["a"] + 100


def test_a_strip_has_one_legend_and_each_row_of_a_page_its_own():
    keys = {"pattern": "toad", "marks": [ROTOR]}
    strip = {"layout": "strip", "generations": 2}
    assert words(**keys, **strip).count("rotor") == 1
    pages = texts(**keys, page="A5", layout="rows", panels=[strip, strip | {"page_break": True}])
    assert [[text for text, _, _ in page].count("rotor") for page in pages] == [1, 1]


def test_marks_with_one_text_share_a_swatch_and_a_maps_characters_have_their_own():
    key = {"a": {"fill": "red", "legend": "first"}, "b": {"arrow": "up", "legend": "second"}}
    marks = [ROTOR, {"halo": "live", "legend": "rotor"}, {"map": "ab", "key": key}]
    assert words(pattern="toad", marks=marks) == ["rotor", "first", "second"]


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"pattern": "block"}, ["dead", "alive"]),
        ({"pattern": "block", "margin": 0}, ["alive"]),
        ({"pattern": "block", "rule": "/2/4"}, ["dead", "alive"]),
        ({"pattern": "block", "rule": "/2/4", "generations": 1}, ["dead", "alive", "dying 1"]),
        ({"recording": np.array([[[0, 3]], [[1, 3]]])}, ["state 0", "state 1", "state 3"]),
        ({"pattern": "o!", "rule": "W30", "generations": 3}, ["dead", "alive"]),
    ],
)
def test_a_scenes_legend_names_the_states_that_are_seen(keys, named):
    assert words(**keys, legend=True) == named


def test_a_long_legend_wraps_within_the_canvas():
    (page,) = texts(recording=np.arange(12).reshape(1, 2, 6), legend=True, width=300)
    assert len(page) == 12 and len({y for _, _, y in page}) > 1
    assert all(0 < x < 300 * 0.75 - 30 for _, x, _ in page)


def test_a_legend_is_in_every_frame_of_a_gif_even_where_its_mark_is_not():
    keys = {"pattern": "glider", "generations": 3, "style": {"cell_size": 10}}
    keys["marks"] = [{"cells": "live", "color": "red", "generations": [2, 2], "legend": "{generation}"}]
    frames = film(**keys)
    assert all((frame[-35:] == (255, 0, 0, 255)).all(axis=2).sum() > 200 for frame in frames)
    assert not np.array_equal(frames[0][-35:], frames[1][-35:])
    assert np.array_equal(pictures(liferender.Scene(**keys).save("a.gif")[0]), frames)


@pytest.mark.parametrize(
    ("mark", "said"),
    [
        ("{text: a, at: top, legend: a}", "no swatch"),
        ("{cells: live, labels: names, legend: a}", "no swatch"),
        ("{cells: live, legend: '{generaton}'}", "generation"),
        ("{cells: live, legend: 中}", "no glyph"),
    ],
)
def test_a_bad_legend_is_an_error_with_its_place(mark, said):
    error = error_of(f"pattern: glider\nmarks: [{mark}]")
    assert said in error and error.startswith("scene.yaml:2:")


def test_a_diagram_s_legend_has_the_states_of_all_its_rows():
    path = liferender.Scene(pattern="OOO", rule="W0", legend=True).save("rows.svg")[0]
    assert "alive" in path.read_text(encoding="utf-8")


def test_varied_piles_share_their_colours_and_one_legend():
    piles = {"rule": "sandpile", "start": "stable", "legend": True}
    assert words(vary={"pattern": [[[16]], [[100]], [[3]]]}, **piles) == ["0", "1", "2", "3"]


def test_the_top_swatch_says_when_it_stands_for_more():
    pile = {"rule": "sandpile", "pattern": [[100]], "layout": "strip", "legend": True}
    assert words(generations=[0, "stable"], **pile)[-1] == "3 or more"


@pytest.mark.parametrize(
    ("formula", "row"), [("self * 20", ["2000", "0", "−20"]), ("self / 3", ["33.3", "0", "−0.33"])]
)
def test_labels_show_any_numbers(formula, row):
    keys = {"rule": {"next": formula}, "pattern": [[100, 0, -1]], "view": "3x1", "style": {"cell_size": 40}}
    assert sorted(words(start=1, labels="states", **keys)) == sorted(row)


def board_and_legend(**keys):
    """The colours in each, but for greys and those of a board without marks."""
    keys |= {"view": "44x7", "style": {"cell_size": 12, "font_size": 20, "grid": False}}
    plain, marked = still(**keys | {"marks": []}), still(**keys)
    inked = np.flatnonzero((marked != marked[-1, -1]).any(axis=(1, 2)))
    gap = inked[np.diff(inked).argmax()] + 1
    return [
        {rgb for rgb in colors(each) if len(set(rgb[:3])) > 1} - colors(plain)
        for each in (marked[:gap], marked[gap:])
    ]


@pytest.mark.parametrize("count", [3, 8])
@pytest.mark.parametrize("keys", [{}, {"over": "period"}], ids=str)
def test_each_part_has_a_colour_of_its_own_which_its_swatch_shows(keys, count):
    pattern = [{"use": "block" if n % 3 else "blinker", "at": [1 + 5 * n, 2]} for n in range(count)]
    parts = {"." * (n + 1): [each["at"]] for n, each in enumerate(pattern)}
    board, legend = board_and_legend(pattern=pattern, marks=[{"cells": "live", "parts": parts, **keys}])
    assert len(board) == count and board <= legend


@pytest.mark.parametrize(
    "own", [{"parts": {".": [[0, 0]], "..": [[30, 0]]}}, {"fill": "blue", "legend": "."}]
)
def test_a_swatch_shows_the_colour_that_cells_in_a_state_take_from_a_fill(own):
    board, legend = board_and_legend(pattern="wireworld-xor", marks=[{"cells": {"state": 3}, **own}])
    assert board and board <= legend


def test_more_parts_than_colours_is_an_error():
    parts = {f"p{n}": [[n, 0]] for n in range(13)}
    assert "only 12 parts" in error_of(f"pattern: block\nmarks: [{{cells: live, parts: {parts}}}]")


def test_a_long_exposure_has_a_bar_of_generations():
    assert {"0", "100"} <= set(words(pattern="r-pentomino", start=100, style={"trail": "all"}, legend=True))


def test_rows_that_keyframes_pass_over_have_their_labels():
    first = {"time": 0, "generation": 0, "view": {"x": -7, "y": 0, "width": 15, "height": 7}}
    pascal = {"rule": {"next": "at(-1) + at(1)"}, "pattern": [[1]], "dimensions": 1, "labels": "states"}
    found = words(keyframes=[first, {"time": 1, "generation": 6}], fps=1, width=600, height=280, **pascal)
    assert {"3", "4", "10", "20"} <= set(found)
