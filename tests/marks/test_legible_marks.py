"""Marks can be seen and read, and hide no cells: or there is an error, or a note that says why not."""

from itertools import combinations
from math import cos, radians, sin
from pathlib import Path

import numpy as np
import pytest
from helpers import centres, error_of, film, rectangle, run, scene, still, write
from marks.test_marks import notes, texts
from PIL import Image, ImageDraw

LONG = "A glider is the smallest spaceship, and moves one cell diagonally in every four generations"
RED = (255, 0, 0)


def has(picture, rgb):
    return (picture[..., :3] == rgb).all(axis=2)


def patches(mask):
    """How many there are of pixels that touch, but for specks."""
    image, count = Image.fromarray(mask.astype(np.uint8)).copy(), 0
    while (left := np.argwhere(np.asarray(image))).size:
        ImageDraw.floodfill(image, tuple(left[0][::-1].tolist()), 0)
        count += len(left) - np.asarray(image).sum() > 3
    return count


@pytest.mark.parametrize("cell", [2, 3, 5, 9])
def test_room_is_made_for_all_names(cell):
    source = f"pattern: pi-heptomino\nstart: 173\nlabels: names\nstyle: {{cell_size: {cell}}}"
    assert sorted(name for name, *_ in texts(source)) == ["blinker"] * 5 + ["block"] * 6 + ["pond"] * 2
    assert "note" not in notes(source).replace("notes.", "")


def test_names_with_no_room_are_an_error_that_check_finds():
    source = "pattern: pi-heptomino\nstart: 173\nlabels: names\nmargin: 0\nstyle: {cell_size: 1}"
    assert "have no room" in error_of(source, "a.png")
    assert "scene.yaml:3:" in run("check", "scene.yaml").stderr


@pytest.mark.parametrize("at", [[1, 1], "spaceships", "top", "bottom-left", "top-right"], ids=str)
@pytest.mark.parametrize("cell", [8, 32])
def test_long_text_wraps_clear_of_the_cells_and_can_be_read(at, cell):
    style = {"cell_size": cell, "alive": "red", "grid": False}
    picture = still(pattern="glider", marks=[{"text": LONG, "at": at}], style=style)
    assert has(picture, RED).sum() == 5 * cell**2
    lines = texts(f"pattern: glider\nmarks: [{{text: '{LONG}', at: {at}}}]\nstyle: {{cell_size: {cell}}}")
    assert " ".join(text for text, *_ in lines) == LONG
    for _, left, top, right, bottom in lines:
        assert (bottom - top) / 0.7 > 11 and 0 <= left < right <= picture.shape[1]


@pytest.mark.parametrize("at", ["[1, 1]", "live", "top", "center"])
@pytest.mark.parametrize("cell", [6, 40])
def test_long_text_with_no_room_is_an_error(at, cell):
    source = (
        f"pattern: glider\nview: 3x3\nmarks: [{{text: '{LONG}', at: {at}}}]\nstyle: {{cell_size: {cell}}}"
    )
    assert "or use a `caption`" in error_of(source, "a.png")
    assert run("check", "scene.yaml").exit_code


def test_a_cell_that_passes_under_text_shows_through_and_the_text_stays():
    keys = {"pattern": "glider", "view": "12x12", "generations": 36, "style": {"alive": "red", "grid": False}}
    for bare, marked in zip(
        film(**keys), film(**keys, marks=[{"text": "Hello you", "at": "bottom-right"}]), strict=True
    ):
        assert not has(marked, (255, 255, 255))[has(bare, RED)].any()
    assert (has(bare, RED) != has(marked, RED)).any()


def test_placeholders_are_filled_in_wherever_text_is():
    for mark in ("at: [5, 0]", "at: live", "line: [[0, 7], [9, 7]]"):
        source = (
            f"pattern: glider\nview: 10x10\ngenerations: 7\nmarks: [{{text: 'at {{generation}}', {mark}}}]"
        )
        assert [text for text, *_ in texts(source)] == ["at 7"]


@pytest.mark.parametrize(
    "mark",
    [
        {"neighbors_of": [1, 0]},
        {"neighbors_of": [1, 0], "fill": "gold"},
        {"cells": [[0, 0], [2, 0]], "fill": "gold"},
        {"cells": "live", "except": [[1, 0]], "fill": "tint1"},
    ],
    ids=str,
)
@pytest.mark.parametrize("style", ["default", "textbook"])
def test_a_fill_shows_on_live_cells(mark, style):
    keys = {
        "pattern": "OOO",
        "rule": "W90",
        "generations": 0,
        "view": "3x1",
        "style": [style, {"cell_size": 20}],
    }
    bare, marked = (centres(still(**keys, marks=marks), 20)[0, :, :3].astype(int) for marks in ([], [mark]))
    assert (np.abs(marked - bare).max(axis=1) > 40).tolist() == [True, False, True]
    assert marked.mean(axis=1).max() < 128  # They still look alive.


def test_a_halo_with_only_a_colour_is_filled_with_it():
    marked = (still(pattern="glider", marks=[{"halo": "live", key: "gold"}]) for key in ("color", "fill"))
    assert np.array_equal(*marked)


@pytest.mark.parametrize(
    ("panels", "said"),
    [
        ("glider, block", "in panel 2, this mark picks no cells"),
        ("block, glider, beehive", "in panels 1 and 3, this mark picks no cells"),
        ("glider, block, lwss", None),
        (
            "glider, lwss, {pattern: block, marks: [{halo: spaceships}]}",
            "in panel 3, this mark picks no cells",
        ),
    ],
)
def test_a_mark_that_picks_nothing_in_a_panel_is_noted_unless_it_fits_most(panels, said):
    found = notes(f"marks: [{{cells: spaceships}}]\npanels: [{panels}]")
    assert said in found if said else "picks" not in found


def test_an_automatic_view_holds_marks_and_a_stated_one_cuts_them_quietly():
    source = "pattern: block\nmarks: [{cells: [[9, -4]], fill: red}, {line: [[0, 0], [12, 0]]}]"
    assert (
        "outside" not in notes(source) and has(np.asarray(Image.open("notes.png").convert("RGB")), RED).any()
    )
    assert notes(f"{source}\nview: 4x4").count("outside the view") == 1


@pytest.mark.parametrize("cell", [16, 32, 60])
def test_short_arrows_to_one_cell_stay_apart(cell):
    marks = [{"arrow": [[x, 0], [1, 1]], "color": "red"} for x in range(3)]
    picture = still(view="3x2", marks=marks, style={"cell_size": cell, "grid": False})
    assert patches(picture[..., 1] < 190) == 3


@pytest.mark.parametrize(
    "mark",
    [
        {"line": [[0, 1], [9, 6]]},
        {"arrow": [[0, 1], [9, 1]]},
        {"box": rectangle(1, 1, 7, 5)},
        {"outline": [[4, 4], [5, 4]]},
        {"ring": [4, 4], "radius": 3},
    ],
    ids=str,
)
def test_dashes_lie_on_the_solid_line(mark):
    solid, dashed = (
        still(
            view="10x9",
            marks=[mark | {"color": "red", "dashed": each}],
            style={"cell_size": 24, "grid": False},
        )[..., 1]
        for each in (False, True)
    )
    assert patches(solid < 128) == 1 and patches(dashed < 128) > 6
    assert (
        0.4 < (dashed < 128).sum() / (solid < 128).sum() < 0.85 and (solid[dashed < 60] < 200).mean() > 0.97
    )


@pytest.mark.parametrize("degrees", [0, 30, 90, 135, 180, 225, 270, 330])
def test_words_run_along_a_line_and_are_never_upside_down(degrees):
    dx, dy = round(8 * cos(radians(degrees)), 3), round(8 * sin(radians(degrees)), 3)
    mark = {"arrow": [[10 - dx, 10 - dy], [10 + dx, 10 + dy]], "color": "red"}
    bare, marked = (
        still(view="21x21", marks=[mark | more], style={"cell_size": 20, "grid": False})[..., 1] < 128
        for more in ({}, {"text": "MMMM........"})
    )
    ys, xs = np.nonzero(marked & ~bare) - np.array([[210], [210]])
    ux, uy = (dx / 8, dy / 8) if (dx, -dy) > (0, 0) else (-dx / 8, -dy / 8)
    along, across = xs * ux + ys * uy, ys * ux - xs * uy
    assert along.mean() < -5 and np.ptp(along) > 70  # The heavy end comes first.
    assert across.min() > -25 and across.max() < 0


def test_words_on_a_line_keep_off_live_cells():
    keys = {
        "pattern": {"use": "12o$12o!", "at": [4, 3]},
        "view": "20x10",
        "style": {"alive": "red", "cell_size": 12},
    }
    marked = still(**keys, marks=[{"line": [[0, 5], [19, 5]], "text": "a lane", "color": "blue"}])
    assert has(marked, RED).sum() == has(still(**keys), RED).sum() and has(marked[70:], (0, 0, 255)).any()


def test_hundreds_of_timed_marks_each_show_in_their_own_time():
    marks = [{"cells": [[n % 20, n // 20]], "fill": "red", "seconds": [n, n + 1]} for n in range(200)]
    frames = film(view="20x10", marks=marks, duration=200, fps=2, generations=0, style={"cell_size": 1})
    shown = [np.flatnonzero(has(frame, RED)).tolist() for frame in frames]
    assert [each for each in dict.fromkeys(map(tuple, shown)) if each] == [(n,) for n in range(200)]


def test_all_of_a_crowded_ash_is_named_with_no_options():
    assert len(texts("pattern: acorn\nstart: 5206\nview: core\nlabels: names")) == 126


BLOCKS = [{"use": "block", "at": [4 * x, 4 * y]} for x in range(9) for y in range(9)]


def assert_apart(found):
    for (_, *ours), (_, *theirs) in combinations(found, 2):
        assert any(max(ours[n], theirs[n]) >= min(ours[n + 2], theirs[n + 2]) for n in (0, 1))


def test_cells_of_no_stated_size_grow_until_every_name_has_room():
    source = f"pattern: {BLOCKS}\nlabels: names\nview: {rectangle(-150, 0, 340, 34)}"
    found = texts(source)
    assert len(found) == len(BLOCKS)
    assert_apart(found)
    assert "have no room" in error_of(f"{source}\nstyle: {{cell_size: 2}}", "a.png")


@pytest.mark.parametrize(
    "marks",
    [
        "{text: the first, at: [6, 9]}, {text: the second, at: [7, 9]}",
        "{text: the first, at: live}, {text: the second, at: live}",
        "{text: the first, at: [1, 4]}, {labels: names}",
        "{text: the first, line: [[0, 9], [14, 9]]}, {text: the second, line: [[0, 9], [14, 9]]}",
    ],
)
def test_text_keeps_clear_of_earlier_text(marks):
    view = rectangle(-8, -6, 26, 20)
    found = texts(f"pattern: glider\nview: {view}\nstyle: {{cell_size: 14}}\nmarks: [{marks}]")
    assert len(found) == 2
    assert_apart(found)


def test_the_example_of_a_new_kind_of_mark_works(monkeypatch):
    from liferender.scene import mark_reader

    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")
    code = next(block for block in page.split("```") if "class Cross" in block).removeprefix("py")
    monkeypatch.syspath_prepend(write("cross.py", code).absolute().parent)
    cross = __import__("cross")
    monkeypatch.setitem(mark_reader.KINDS, "cross", "cross")
    monkeypatch.setitem(mark_reader._MODULES, "cross", cross)
    monkeypatch.setitem(mark_reader.MARK_KEYS, "cross", cross.KEYS["cross"])
    mark = {"cross": [1, 1], "color": "red", "legend": "an X"}
    picture = still(view="3x3", marks=[mark], style={"cell_size": 30})
    assert patches(has(picture, RED)) >= 2  # There is one in the legend.


def test_names_have_room_in_every_frame_of_a_soup():
    keys = {"pattern": {"random": 0.35, "size": "40x40"}, "board": {"edges": "wrap"}, "start": 60}
    assert len(film(**keys, generations=6, labels="names")) == 7


def test_a_placement_s_colour_gets_no_note_once_its_cells_have_died():
    pattern = "[{use: OO, color: red, halo: gold}, {use: block, at: [9, 9]}]"
    assert "mark" not in notes(f"pattern: {pattern}\nstart: 3")


def test_a_mark_is_judged_by_all_the_shots_that_inherit_it():
    film = "marks: [{cells: spaceships}]\ngenerations: 1\nwidth: 80\nheight: 80\nshots: [%s]"
    glider, block = "{pattern: glider}", "{pattern: block}"
    assert "picks" not in notes(film % f"{glider}, {block}, {glider}")
    assert "in shot 2, this mark picks no cells" in notes(film % f"{glider}, {block}")


def test_generations_may_keep_a_mark_off_some_panels():
    source = "pattern: glider\nmarks: [{cells: live, generations: [0, 1]}]\npanels: [{start: %d}, {start: 8}]"
    assert "not shown" not in notes(source % 0) and "not shown" in notes(source % 4)


def test_a_mark_in_a_diagram_may_pick_cells_in_its_first_rows_alone():
    assert "picks" not in notes("pattern: OOO\nrule: W0\nmarks: [{cells: live}]")


@pytest.mark.parametrize("at", ["[-20, 5]", "top-left"])
def test_text_may_be_for_the_first_rows_of_a_diagram_alone(at):
    source = f"pattern: O\nrule: W30\nmarks: [{{text: early, at: {at}, generations: [0, 9]}}]"
    assert "early" in scene(source).save("rows.svg")[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", ["outline", "ring"])
def test_a_line_in_a_diagram_finds_cells_in_the_rows_of_its_generations(kind):
    mark = {kind: "live", "generations": [8, 8], "color": "red"}
    picture = still(pattern="O", rule="W4", generations=20, marks=[mark], style={"cell_size": 10})
    rows = np.flatnonzero(has(picture[..., :3], RED).any(axis=1))
    assert 60 < rows.min() < 85 < rows.max() < 110
