"""A style suits the rule and the size of its cells, except where the scene says otherwise."""

import logging
import re
from itertools import combinations

import naive
import numpy as np
import pytest
from helpers import centres, error_of, film, rectangle, still, write
from PIL import Image, ImageCms

from liferender import Scene

STYLES = ["default", "textbook", "lifewiki", "graphite", "colorblind"]
STYLES += ["header", "dark", "film", "ember", "aurora", "inverted"]
RULES = {
    "B3/S23": 2,
    "WireWorld": 4,
    "/2/3": 3,
    "345/2/4": 4,
    "LifeHistory": 7,
    "R2,C5,S2-3,B3": 5,
}
_TO_LAB = ImageCms.buildTransform(ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB"), "RGB", "LAB")


def lab(colors):
    image = ImageCms.applyTransform(Image.fromarray(np.array([colors], np.uint8)[..., :3].copy()), _TO_LAB)
    light, a, b = (np.asarray(band, float)[0] for band in image.split())
    return np.column_stack([light / 2.55, a, b])


def state_colors(style, count, **keys):
    row, view = [list(range(count))], rectangle(0, 0, count, 1)
    return centres(
        still(pattern=row, view=view, style=[style, {"cell_size": 20, "safe": False}], **keys), 20
    )[0]


def colors(picture):
    return np.unique(picture.reshape(-1, 4), axis=0)


@pytest.mark.parametrize("style", STYLES)
def test_any_two_states_can_be_told_apart(style):
    for rule, count in [*RULES.items(), ({"states": 5, "next": "self"}, 5)]:
        found = state_colors(style, count, rule=rule)
        assert min(np.linalg.norm(a - b) for a, b in combinations(lab(found), 2)) > 9, (rule, found)
        assert style != "graphite" or not np.ptp(found[:, :3], axis=1).any()


def test_dying_cells_take_the_colours_of_the_styles_trail():
    red, _, blue, _ = state_colors("ember", 4, rule="345/2/4")[2].astype(int)
    assert red > 2 * blue


@pytest.mark.parametrize("style", ["ember", "aurora", "graphite", "colorblind"])
def test_a_built_in_trail_leaves_a_diagram_alone_unless_it_is_asked_for(style):
    keys = {"pattern": "O", "rule": "W30", "generations": 12}
    assert len(colors(still(**keys, style=[style, {"cell_size": 1}]))) == 2
    assert len(colors(still(**keys, style=[style, {"cell_size": 1, "trail": True}]))) > 2


def grid_contrast(style, cell, **keys):
    picture = still(view="6x6", style=[style, {"cell_size": cell}], **keys)[..., 1].astype(int)
    return abs(picture[cell + cell // 2, cell] - picture[cell + cell // 2, 2 * cell - 1])


@pytest.mark.parametrize("style", ["default", "textbook", "lifewiki", "graphite", "dark", "grid"])
def test_the_grid_fades_as_cells_shrink(style):
    contrasts = [grid_contrast(style, cell) for cell in (2, 3, 4, 6, 8, 12)]
    assert contrasts[:2] == [0, 0] and (np.diff(contrasts[1:]) > 0).all()


def test_a_grid_of_the_users_colour_never_fades():
    write("house.yaml", "extends: textbook\ngrid: {color: black}")
    for style in ({"grid": {"color": "black"}}, "house.yaml"):
        assert grid_contrast(style, 3) == 255
    assert grid_contrast(["house.yaml", "textbook"], 3) == 0 < grid_contrast({"grid": True}, 3)


@pytest.mark.parametrize("style", ["default", "ember"])
def test_a_blank_board_has_a_whole_grid(style):
    keys = {"pattern": "O", "rule": "W0", "generations": 5, "reveal": 1}
    small, large = (
        still(**keys, view=rectangle(-3, 0, 6, 1), style=[style, {"cell_size": cell}])[
            2 * cell + 1, cell - 1 :
        ]
        for cell in (3, 20)
    )
    assert np.array_equal(small[:2], large[:2]) and not np.array_equal(*small[:2])


@pytest.mark.parametrize(("cell", "side"), [(3, 18), (4, 24), (5, 30), (6, 37)])
def test_a_faint_grid_adds_nothing_to_the_size(cell, side):
    assert still(view="6x6", style={"cell_size": cell}).shape[:2] == (side, side)


def test_gaps_close_between_small_cells_unless_the_scene_sets_them():
    def lit(**style):
        picture = still(pattern="block", view="2x2", style=["header", style])
        return (picture[..., 0].mean() - 60) / (255 - 60)

    assert lit(cell_size=4) == 1 and lit(cell_size=7) > 0.75 and lit(cell_size=20) < 0.55
    assert lit(cell_size=7, shape_size=0.8) < 0.55


def test_crowded_pixels_show_density_and_need_no_note(caplog):
    caplog.set_level(logging.INFO, "liferender")
    keys = {"pattern": {"random": 0.3, "size": "64x64"}, "view": "64x64"}
    assert len(colors(still(**keys, style={"cell_size": "1/4"}))) > 4 and not caplog.text
    assert len(colors(still(**keys, style={"cell_size": "1/4", "shading": "highest"}))) <= 2


def test_a_long_exposure_shows_all_the_ground_and_when_it_was_used():
    last, view = 120, (-40, -20, 60, 40)
    style = {"cell_size": 1, "alive": "red", "trail": {"length": "all", "colors": ["#000000", "#0000fc"]}}
    picture = still(pattern="r-pentomino", start=last, view=rectangle(*view), style=style)
    latest = {
        cell: n for n, cells in enumerate(naive.history(naive.library("r-pentomino"), last)) for cell in cells
    }
    for row, column in np.ndindex(40, 60):
        when, color = latest.get((column - 40, row - 20)), picture[row, column, :3].tolist()
        if when in (None, last):
            assert color == ([255, 0, 0] if when else [255, 255, 255])
        else:
            assert color == pytest.approx([0, 0, 252 * (last - when) / last], abs=9)


@pytest.mark.parametrize(("name", "last"), [("diehard", 140), ("glider", 80)])
def test_a_long_exposure_is_framed_around_all_its_ground(name, last):
    style = {"cell_size": 1, "trail": {"length": "all", "colors": "red", "lead_in": 0}}
    ground = set().union(*naive.history(naive.library(name), last))
    assert (still(pattern=name, start=last, style=style)[..., 1] == 0).sum() == len(ground)


@pytest.mark.parametrize("style", ["default", "dark", "ember", "graphite"])
def test_the_oldest_ground_of_a_long_exposure_still_shows(style):
    picture = still(pattern="glider", start=400, view="3x3", style=[style, {"trail": "all", "cell_size": 1}])
    assert np.linalg.norm(np.subtract(*lab([picture[2, 1], picture[0, 2]]))) > 8


@pytest.mark.parametrize("style", STYLES)
def test_states_that_are_amounts_get_stronger_in_order(style):
    lightness = lab(state_colors(style, 8, rule={"states": 8, "next": "self"}))[:, 0]
    assert (np.diff(np.abs(lightness - lightness[0])) > 0).all()


FIRE = {"states": {"empty": "#102030", "tree": "#00aa00", "fire": "#ff8800"}, "cases": ["fire -> empty"]}


def test_a_written_rule_keeps_its_colours_unless_the_style_names_its_states():
    assert state_colors("default", 3, rule=FIRE)[:, :3].tolist() == [[16, 32, 48], [0, 170, 0], [255, 136, 0]]
    named = state_colors({"states": {"fire": "red", "empty": "white"}}, 3, rule=FIRE)
    assert named[:, :3].tolist() == [[255, 255, 255], [0, 170, 0], [255, 0, 0]]


def test_a_misspelt_state_is_an_error_at_its_line():
    error = error_of(f"rule: {FIRE}\npattern: O\nstyle:\n  states: {{fier: red}}")
    assert error.startswith("scene.yaml:4") and "fire" in error


def number_colors(numbers, style=None, formula="self", **keys):
    keys |= {"pattern": [numbers], "rule": {"next": formula}, "view": rectangle(0, 0, len(numbers), 1)}
    return centres(still(**keys, style=[style or {}, {"cell_size": 12}]), 12)[0]


@pytest.mark.parametrize("numbers", [[0, 1, 2, 3], [-1, 0, 1], [0, 0.1, 0.25, 0.5], [0, 300, 900, 4000]])
@pytest.mark.parametrize("style", ["default", "ember"])
def test_any_numbers_get_a_colour_map_that_spans_them(numbers, style):
    lightness = lab(number_colors(numbers, style))[:, 0]
    assert (np.diff(np.abs(lightness - lightness[0])) > 3).all() and np.ptp(lightness) > 75


def test_whole_numbers_are_spanned_as_they_end_and_fractions_throughout():
    grey = {"colormap": ["#000000", "#f0f0f0"]}
    assert number_colors([0, 1, 2, 900], grey, "min(self, 3)", generations=1)[:, 0].tolist() == [
        0,
        80,
        160,
        240,
    ]
    halved = number_colors([0, 0.5, 1], grey, "self / 2", generations=1)[:, 0]
    assert halved.tolist() == pytest.approx([0, 60, 120], abs=2)
    ranged = number_colors([0, 50, 900], {"colormap": {"colors": grey["colormap"], "range": [0, 100]}})
    assert ranged[:, 0].tolist() == pytest.approx([0, 120, 240], abs=2)


def test_a_few_whole_numbers_get_a_swatch_each_and_more_get_a_bar():
    def legend(numbers):
        (path,) = Scene(pattern=[numbers], rule={"next": "self"}, legend=True, width=400).save("a.svg")
        return re.findall(r'aria-label="(.*?)"', path.read_text())

    assert legend([-1, 1, 2]) == ["-1", "0", "1", "2"]
    assert legend([0, 7, 100])[-1] == "100" and "7" not in legend([0, 7, 100])


def test_labels_come_when_a_zoom_has_room_for_them():
    keyframes = [{"time": 0, "view": "400x400"}, {"time": 0.3, "view": "8x8"}]
    keys = {"pattern": "glider", "keyframes": keyframes, "width": 300}
    labelled, plain = film(**keys, labels="neighbors"), film(**keys)
    assert np.array_equal(labelled[0], plain[0]) and not np.array_equal(labelled[-1], plain[-1])


def test_a_rounded_cell_is_round_when_it_is_born():
    style = {"cell_size": 100, "shape": "rounded", "shape_size": 1, "grid": False}
    frame = film(pattern="blinker", generations=1, tween=4, view=rectangle(1, -1, 1, 1), style=style)[1]
    ink = 1 - frame[..., 0] / 255
    assert ink.sum() / ink.sum(axis=1).max() ** 2 == pytest.approx(np.pi / 4, abs=0.02)


def test_a_hexagonal_rule_is_drawn_on_hexagons_unless_its_view_is_a_rectangle(caplog):
    caplog.set_level(logging.INFO, "liferender")

    def drawn(lattice, **keys):
        return still(pattern="glider", rule="B2/S34H", style=["textbook", {"lattice": lattice}], **keys)

    assert np.array_equal(drawn(None), drawn("hexagonal")) and not np.array_equal(
        drawn(None), drawn("square")
    )
    assert np.array_equal(drawn(None, view="6x6"), drawn("square", view="6x6")) and not caplog.text
