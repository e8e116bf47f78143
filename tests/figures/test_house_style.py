"""`max_width`, `cell_size: row`, `view: uniform`, `view: [each, trail]`, and rows that line up."""

import logging
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest
from helpers import error_of, still
from hypothesis import given
from hypothesis import strategies as st

import liferender

MM = 25.4 / 72  # to a point
RED = {"border": "red", "grid": False}


def runs(flags):
    """The start and the end of each run of true values."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()


def boards(picture):
    """For each row, the x, y, width and height of each red border."""
    red = (picture[..., :3] == (255, 0, 0)).all(axis=2)
    return [
        [
            (left, top + first, right - left, last - first)
            for left, right in runs(red[top:bottom].any(axis=0))
            for first, last in runs(red[top:bottom, left:right].any(axis=1))
        ]
        for top, bottom in runs(red.any(axis=1))
    ]


def pdf_of(**keys):
    return pypdfium2.PdfDocument(liferender.Scene(**keys).to_bytes("pdf"))


def letters_of(page):
    """Each character, with its baseline and its size in points."""
    text, found = page.get_textpage(), []
    for index in range(text.count_chars()):
        if (character := text.get_text_range(index, 1)).strip():
            piece = text.get_textobj(index)
            matrix = piece.get_matrix()
            found.append((character, round(matrix.f, 2), round(piece.get_font_size() * matrix.a, 2)))
    return found


def test_a_figure_that_fits_is_left_alone():
    keys = {"panels": ["glider", "toad"], "caption": "{name}"}
    assert np.array_equal(
        still(**keys, style={"cell_size": 9}), still(**keys, style={"cell_size": 9, "max_width": 400})
    )


def test_all_cells_shrink_by_one_factor():
    panels = [
        {"pattern": "block", "view": "10x10"},
        {"pattern": "block", "view": "10x10", "title": "a", "style": {"cell_size": 20}},
        {"pattern": "block", "view": "10x10", "width": 600},
    ]
    picture = still(panels=panels, style=[RED, {"cell_size": 40, "max_width": 400}])
    assert 380 < picture.shape[1] <= 400
    assert [width for _, _, width, _ in boards(picture)[0]] == [100, 50, 160]


@given(
    st.lists(st.sampled_from(["glider", "pulsar", "gosper-glider-gun", {"text": "Some words"}]), max_size=5),
    st.sampled_from(
        [{}, {"title": "A long title " * 5}, {"width": 900}, {"height": 500}, {"layout": "strip"}]
    ),
    st.sampled_from([None, 30, "fit", "row"]),
    st.integers(200, 600),
)
def test_no_figure_is_wider_than_max_width(panels, keys, cell_size, most):
    keys = {"panels": ["toad", *panels], **keys, "style": {"cell_size": cell_size, "max_width": most}}
    try:
        assert still(**keys).shape[1] <= most
    except liferender.InputError as error:
        assert "`width` and `height`" in str(error) and "height" in keys


def test_text_keeps_its_size_as_cells_shrink():
    style = {"cell_size": "10mm", "max_width": "80mm"}
    (page,) = pdf_of(pattern="gosper-glider-gun", caption="A gun", style=style)
    assert 79.5 < page.get_width() * MM <= 80.001
    assert {size for _, _, size in letters_of(page)} == {9}


def test_cells_shrink_to_fit_a_page_too():
    keys = {
        "pattern": "gosper-glider-gun",
        "page": "A4",
        "style": [RED, {"cell_size": "10mm", "max_width": "100mm"}],
    }
    picture = still(**keys)
    (((x, _, width, _),),) = boards(picture)
    assert 90 < width / 96 * 25.4 <= 100 and abs(2 * x + width - picture.shape[1]) <= 2


def test_text_that_cannot_fit_names_max_width():
    scene = "panels: [toad, toad, toad]\ncolumns: 3\ncaption: Unbreakable\nstyle: {max_width: 120}"
    assert "more than `max_width` allows" in error_of(scene)


@pytest.mark.parametrize("size", [{"width": 600}, {"style": {"max_width": 600}}])
@pytest.mark.parametrize("titled", [False, True])
def test_each_row_is_even_and_fills_the_width(size, titled):
    names = ["glider", "gosper-glider-gun", "pulsar", "pentadecathlon", "toad"]
    panels = [{"pattern": name, "title": "a"} for name in names] if titled else names
    style = [RED, {"cell_size": "row", "font_size": 10}, size.get("style", {})]
    picture = still(panels=panels, columns=2, **size | {"style": style})
    *full, last = rows = boards(picture)
    assert picture.shape[1] == 600 and [len(row) for row in rows] == [2, 2, 1]
    for first, second in full:
        assert first[1::2] == second[1::2]
        assert first[0] in range(8, 12) and 600 - second[0] - second[2] in range(8, 12)
    assert last[0][3] == full[-1][0][3]


def test_a_row_gives_way_to_a_height():
    picture = still(panels=["glider", "toad"], width=600, height=100, style=[RED, {"cell_size": "row"}])
    (row,) = boards(picture)
    assert picture.shape[:2] == (100, 600) and row[0][3] == row[1][3] > 70


def live_box(picture, board, cell):
    """Dead cells to the left, above, to the right and below."""
    x, y, width, height = board
    live = picture[y + cell // 2 : y + height : cell, x + cell // 2 : x + width : cell, 0] < 128
    rows, columns = np.nonzero(live)
    return columns.min(), rows.min(), live.shape[1] - 1 - columns.max(), live.shape[0] - 1 - rows.max()


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ({"panels": ["block", "pentadecathlon", {"pattern": "loaf", "title": "a"}]}, (12, 6)),
        ({"pattern": "glider", "generations": [0, 40, 80], "layout": "strip"}, (5, 5)),
    ],
)
def test_uniform_views_are_of_one_size_and_centred(keys, size):
    picture = still(**keys, view="uniform", style=[RED, {"cell_size": 8}])
    (row,) = boards(picture)
    assert [(width // 8, height // 8) for _, _, width, height in row] == [size] * 3
    for left, top, right, bottom in (live_box(picture, board, 8) for board in row):
        assert abs(left - right) <= 1 and abs(top - bottom) <= 1


def test_each_group_is_uniform_by_itself():
    groups = [{"view": "uniform", "panels": names} for names in (["block", "loaf"], ["block", "pulsar"])]
    rows = boards(still(panels=groups, columns=1, style=[RED, {"cell_size": 8}]))
    assert [[width // 8 for _, _, width, _ in row] for row in rows] == [[6, 6], [15, 15]]


def test_each_board_is_cropped_to_itself_and_its_trail():
    style = [RED, {"cell_size": 8, "trail": {"colors": "blue", "length": 1, "lead_in": 0}}]
    keys = {"pattern": "glider", "generations": [0, 8, 40], "layout": "strip", "margin": 0}
    (row,) = boards(still(**keys, view=["each", "trail"], style=style))
    assert [(width // 8, height // 8) for _, _, width, height in row] == [(3, 3), (5, 5), (13, 13)]


def test_only_each_and_trail_go_together():
    assert "[each, trail]" in error_of("pattern: glider\nview: [each, core]")


@pytest.mark.parametrize("own", [{"height": "30mm"}, {"width": "30mm", "height": "30mm"}, {"title": "X"}])
def test_a_letter_starts_its_caption_on_the_rows_one_baseline(own):
    panels = [{"pattern": "toad", "caption": "toad", **own}, {"pattern": "pulsar", "caption": "pulsar"}]
    (page,) = pdf_of(panels=panels, letters="(a)", style={"cell_size": "2mm"})
    letters = [each for each in letters_of(page) if each[0] != "X"]
    assert "".join(character for character, _, _ in letters) == "(a)toad(b)pulsar"
    assert len({baseline for _, baseline, _ in letters}) == 1


@pytest.mark.parametrize("millimetres", range(86, 96))
def test_a_printed_grid_is_closed(millimetres):
    keys = {"pattern": {"cells": [[0, 0], [47, 9]]}, "style": ["textbook", {"dpi": 220}]}
    picture = still(**keys, width=f"{millimetres}mm")[..., 0]
    lines = runs(picture[5] == 192)
    assert runs(picture[0] == 192) == [[lines[0][0], lines[-1][1]]]
    assert len({later[0] - earlier[0] for earlier, later in pairwise(lines)}) == 1


def test_a_printed_grid_is_closed_even_if_its_cells_fill_the_width():
    style = {"cell_size": "0.1in", "dpi": 200, "grid": {"color": "red"}}
    red = (still(pattern="glider", view="10x5", width="1in", style=style)[..., :3] == (255, 0, 0)).all(axis=2)
    assert red.shape[1] == 200 and red[:, [0, -1]].all() and red[[0, -1]].all()


@pytest.mark.parametrize(
    ("keys", "outputs", "said"),
    [
        ({"layout": "strip", "duration": 2}, ["a.png"], "`duration`"),
        ({"layout": "strip", "fps": 2}, ["a.gif"], "`fps`"),
        ({}, ["a.pdf"], ""),
        ({}, ["a.pdf", "a.gif"], ""),
        ({}, ["a{frame}.pdf"], ""),
        ({"style": {"trail": True}}, ["a.pdf"], ""),
        ({"layout": "strip"}, ["a.pdf"], ""),
    ],
)
def test_time_that_a_picture_cannot_show_gets_a_note(keys, outputs, said, caplog):
    caplog.set_level(logging.INFO, "liferender")
    liferender.Scene(pattern="glider", generations=4, **keys).save(*outputs)
    assert said in caplog.text if said else not caplog.text


@pytest.mark.parametrize("style", ["dark", "default", "circles"])
def test_digits_are_legible_while_cells_grow_and_shrink(style):
    keys = {
        "pattern": "blinker",
        "generations": 1,
        "tween": 6,
        "view": "3x3",
        "style": [style, {"cell_size": 60}],
    }
    images = liferender.Scene(**keys, labels="neighbors").images()
    frames = np.array([np.asarray(image.convert("L"), int)[:180, :180] for image in images][:6])
    # For each frame and cell, the middle of the cell, which holds the digit and some ground around it.
    middles = frames.reshape(6, 3, 60, 3, 60).transpose(0, 1, 3, 2, 4)[..., 18:44, 21:41].reshape(6, 9, -1)
    for cell in middles.transpose(1, 0, 2):
        ground = cell[0] == np.median(cell[0])
        strokes = abs(cell[0] - np.median(cell[0])) == abs(cell[0] - np.median(cell[0])).max()
        for frame in cell:
            assert abs(frame[strokes][:, None] - frame[ground]).min() > 100


def test_max_width_in_a_panels_style_gets_a_note(caplog):
    caplog.set_level(logging.INFO, "liferender")
    still(panels=["toad", {"pattern": "glider", "style": {"max_width": 50}}])
    assert "one `max_width`" in caplog.text


TALL = {"pattern": "glider", "view": "10x40"}


@pytest.mark.parametrize(
    ("keys", "style", "size", "board"),
    [
        ({}, {"cell_size": 4}, (40, 160), (40, 160)),
        ({}, {"cell_size": 10}, (50, 200), (50, 200)),
        ({}, {"cell_size": 10, "max_width": 30}, (30, 120), (30, 120)),
        ({"height": 800}, {}, (50, 200), (50, 200)),
        ({"width": 100, "height": 400}, {}, (50, 200), (50, 200)),
        ({"width": 100}, {}, (100, 200), (50, 200)),
    ],
)
def test_cells_shrink_to_max_height(keys, style, size, board):
    picture = still(**TALL, **keys, style=RED | style | {"max_height": 200})
    assert picture.shape[1::-1] == size and boards(picture)[0][0][2:] == board


def test_a_printed_figure_is_as_tall_as_max_height_and_keeps_its_text():
    style = {"cell_size": "5mm", "max_height": "80mm", "font_size": "9pt"}
    (page,) = pdf_of(**TALL, caption="a", style=style)
    assert page.get_height() * MM == pytest.approx(80, abs=0.1) and letters_of(page)[0][2] == 9


def test_max_height_is_the_depth_of_a_pages_text():
    picture = still(**TALL, page="A5", style=RED | {"cell_size": 12, "max_height": 200})
    assert boards(picture)[0][0][2:] == (50, 200)


def test_text_that_cannot_fit_names_max_height():
    assert "`max_height` allows" in error_of("pattern: block\ncaption: a\nstyle: {max_height: 20}")


def test_a_sized_panel_with_text_shrinks_to_max_width():
    panels = [{"pattern": "pulsar", "width": 300, "title": "Pulsar"}] * 2
    assert 380 < still(panels=panels, style={"max_width": 400}).shape[1] <= 400


def test_a_max_height_in_millimetres_makes_a_figure_for_print():
    (page,) = pdf_of(**TALL, style={"max_height": "50mm"})
    assert page.get_height() * MM == pytest.approx(50, abs=0.1)
