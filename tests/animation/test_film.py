"""Keyframes, tracking, fitted cells, density and hexagons, as they come out."""

import logging
from collections import Counter
from itertools import pairwise
from math import cos, pi, sin, sqrt

import naive
import numpy as np
import pytest
from helpers import dark_cells, error_of, film, needs, pictures, rectangle, scene, still

import liferender
from liferender import Scene

BLOCK = {"cells": [[0, 0], [1, 0], [0, 1], [1, 1]]}
BARE = {"grid": False}
SNOWFLAKE = {"pattern": "o!", "rule": "B1/S0123456H"}


def ink(picture):
    return 1 - picture[..., 1] / 255


def zoom(first, last, seconds=2, **keys):
    views = [rectangle(1 - 8 * size, 1 - 4 * size, 16 * size, 8 * size) for size in (first, last)]
    keyframes = [{"time": 0, "view": views[0]}, {"time": seconds, "view": views[1], "ease": "linear"}]
    return film(keyframes=keyframes, width=160, height=80, **keys)


@pytest.mark.parametrize("cell", [1, 3, 8])
def test_whole_pixel_cells_read_back_as_the_naive_generation(cell):
    view = rectangle(-20, -15, 48, 32)
    keyframes = [{"time": 0, "generation": 0, "view": view}, {"time": 2, "generation": 60, "ease": "linear"}]
    frames = film(pattern="r-pentomino", keyframes=keyframes, fps=10, width=48 * cell, height=32 * cell)
    boards = naive.history(naive.library("r-pentomino"), 60)[::3]
    assert [dark_cells(each, cell, -20, -15) for each in frames] == [naive.within(b, **view) for b in boards]


def test_a_zoom_ends_on_the_cells_that_a_fixed_view_shows():
    view = rectangle(-4, -4, 48, 27)
    keyframes = [{"time": 0, "generation": 0, "view": "4x4"}, {"time": 1, "generation": 77, "view": view}]
    style = ["ember", {"shape": "square", "shape_size": 1}]
    flown = film(pattern="gosper-glider-gun", keyframes=keyframes, width=192, style=style)
    fixed = still(pattern="gosper-glider-gun", start=77, view=view, style=[*style, {"cell_size": 4}])
    assert len(flown) == 31 and np.abs(flown[-1].astype(int) - fixed).max() <= 4
    assert (
        still(pattern="gosper-glider-gun", keyframes=keyframes, width=192, style=style) == flown[-1]
    ).all()


def test_a_still_life_changes_its_size_and_place_to_a_fraction_of_a_pixel():
    keyframes = [
        {"time": 0, "view": rectangle(-2, -2, 16, 8)},
        {"time": 2, "view": rectangle(-50, -20, 128, 64), "ease": "linear"},
    ]
    for number, frame in enumerate(
        film(pattern=BLOCK, keyframes=keyframes, width=160, height=80, style=BARE)
    ):
        width = 16 * 8 ** (number / 60)
        left, top = -2 - 48 * (width - 16) / 112, -2 - 18 * (width - 16) / 112
        light, cell = ink(frame), 160 / width
        rows, columns = (
            light.sum(axis) @ (np.arange(side) + 0.5) / light.sum() for axis, side in ((1, 80), (0, 160))
        )
        assert sqrt(light.sum()) == pytest.approx(2 * cell, abs=0.05)
        assert (columns, rows) == pytest.approx(((1 - left) * cell, (1 - top) * cell), abs=0.08)


@pytest.mark.parametrize("style", ["default", "circles", "ember", {"lattice": "hexagonal"}])
def test_mean_brightness_has_no_step_from_shapes_to_density(style):
    soup = {"use": {"random": 0.1, "size": "1700x900"}, "at": [-850, -450]}
    means = np.array([frame[..., 1].mean() for frame in zoom(2, 100, 4, pattern=[soup], style=style)])
    assert np.abs(np.diff(means)).max() < np.ptp(means) / 25 and np.abs(np.diff(means[40:], 2)).max() < 3


def test_a_lone_glider_stays_visible_from_any_distance():
    assert all(ink(frame).max() > 0.1 for frame in zoom(1, 10**9, pattern="glider", style=BARE))


@pytest.mark.parametrize("shrink", [4, 5, 16])
def test_density_rises_with_a_naive_count(shrink):
    cells = naive.history(naive.library("r-pentomino"), 150)[-1]
    view = rectangle(-47, -41, 20 * shrink, 18 * shrink)
    style = {"cell_size": f"1/{shrink}", "shading": "density"}
    light = ink(still(pattern="r-pentomino", start=150, view=view, style=style))
    counts = Counter(((x + 47) // shrink, (y + 41) // shrink) for x, y in naive.within(cells, **view))
    pairs = sorted({(counts[x, y], light[y, x]) for y, x in np.ndindex(light.shape)})
    assert pairs[0] == (0, 0) and pairs[1][1] > 0.15 and len(pairs) == len(dict(pairs)) > 4
    assert all(a[1] <= b[1] for a, b in pairwise(pairs)) and pairs[-1][1] > pairs[1][1]


def test_tweened_cells_grow_and_shrink_between_generations():
    keyframes = [{"time": 0, "generation": 0, "view": "3x3"}, {"time": 1, "generation": 1, "ease": "linear"}]
    keys = {
        "pattern": {"cells": [[0, 1], [1, 1], [2, 1]]},
        "width": 60,
        "height": 60,
        "fps": 10,
        "style": BARE,
    }
    frames = [ink(frame) for frame in film(keyframes=keyframes, tween=True, **keys)]
    born, dying = (
        [frame[part].mean() for frame in frames] for part in (np.s_[:18, 22:38], np.s_[22:38, :18])
    )
    assert (
        born == sorted(born) == pytest.approx(dying[::-1])
        and (born[0], born[-1]) == (0, 1)
        and 0.1 < born[5] < 0.5
    )
    assert len({frame.tobytes() for frame in film(keyframes=keyframes, **keys)}) == 2


def test_marks_move_with_the_board_and_pinned_text_stays():
    marks = [{"cells": [[0, 0]], "color": "red"}, {"text": "A", "at": "top-left", "color": "blue"}]
    frames = [frame.astype(int) for frame in zoom(1, 4, 0.2, pattern=BLOCK, marks=marks, style=BARE)]
    red = [(frame[..., 0] - frame[..., 1]).sum() / 255 for frame in frames]
    assert red == pytest.approx([100 / 16 ** (n / 6) for n in range(7)], rel=0.06)
    assert (
        all((frame[:30, :30] == frames[0][:30, :30]).all() for frame in frames)
        and frames[0][:30, :30].min() < 99
    )


@pytest.mark.parametrize(
    ("size", "shape"), [({}, (720, 1280)), ({"width": 320}, (180, 320)), ({"height": 90}, (90, 160))]
)
def test_a_film_is_a_wide_screen_unless_both_sides_are_given(size, shape):
    assert still(pattern="glider", keyframes=[{"time": 1, "generation": 9}], **size).shape[:2] == shape


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("keyframes: [{time: 2}, {time: 1}]", "Times must increase"),
        ("keyframes: [{time: 0, generation: 9}, {time: 1, generation: 8}]", "8 comes after generation 9"),
        ("keyframes: [{generation: 9}]", "'time' is missing"),
        ("keyframes: [{time: 1}]\nstart: 4", "takes the place of `start`"),
        ("keyframes: [{time: 1, view: follow}]", "a rectangle, all or core"),
        ("keyframes: [{time: 1}]\nlayout: strip", "cannot show a strip"),
        ("keyframes: [{time: 1}]\ntween: 4", "Use `tween: true`"),
        ("keyframes: [{time: 86400}]", "past the limit"),
        ("keyframes: [{time: 1, generation: 5e18}]", "past the limit"),
        ("tween: true", "needs `keyframes`"),
    ],
)
def test_bad_keyframes_are_refused_at_their_place(keys, message):
    error = error_of(f"pattern: glider\n{keys}", "film.gif")
    assert message in error and error.startswith(("scene.yaml:2", "scene.yaml:3"))


@pytest.mark.parametrize(("first", "noted"), [({}, True), ({"generation": 0}, False)])
def test_a_film_that_names_one_late_generation_is_told_that_it_stands_still(caplog, first, noted):
    keyframes = [{"time": 0, "view": rectangle(-4, -4, 16, 9), **first}, {"time": 1, "generation": 40}]
    with caplog.at_level(logging.INFO, "liferender"):
        frames = film(pattern="glider", keyframes=keyframes, fps=2, width=64, height=36)
    assert ("the film stays at generation 40" in caplog.text) == noted
    assert np.array_equal(frames[0], frames[-1]) == noted


def test_tracking_keeps_the_core_whole_and_large_and_lets_gliders_go():
    frames = film(
        pattern="r-pentomino", generations=400, step=4, view="track", width=200, height=200, style=BARE
    )
    spans = [np.ptp(np.argwhere(ink(frame) > 0.5), axis=0).max() for frame in frames]
    assert min(spans[5:]) > 50 and np.median(spans) > 150
    assert not any(ink(frame)[[0, -1]].any() or ink(frame)[:, [0, -1]].any() for frame in frames[:17])
    assert ink(frames[-1]).sum() / len(naive.history(naive.library("r-pentomino"), 400)[-1]) > 3


def test_fitted_cells_fill_the_canvas():
    picture = still(pattern=BLOCK, view=rectangle(0, 0, 7, 3), width=100, style={"cell_size": "fit", **BARE})
    assert picture.shape[:2] == (43, 100) and ink(picture).sum() == pytest.approx(
        4 * (100 / 7) ** 2, rel=0.01
    )


def test_a_fitted_space_time_diagram_keeps_its_cells():
    keys = {"pattern": "o!", "rule": "W30", "generations": 15, "margin": 0}
    fitted = still(**keys, width=93, style={"cell_size": "fit", **BARE})
    assert (fitted == still(**keys, style={"cell_size": 3})).all()


def hexagon_centre(x, y, view, cell):
    across = x - y / 2 - (view["x"] - view["y"] / 2) + 0.5
    return int(((y - view["y"]) * sqrt(3) / 2 + 1 / sqrt(3)) * cell), int(across * cell)


@pytest.mark.parametrize(
    "suffix",
    ["png", pytest.param("svg", marks=needs("rsvg-convert")), pytest.param("pdf", marks=needs("pdftoppm"))],
)
@pytest.mark.parametrize("shape", ["hexagon", "circle"])
def test_hexagons_read_back_as_the_naive_generation(suffix, shape):
    states, offsets = {(0, 0): 1, (1, 0): 1, (3, 1): 1}, [o for o in naive.MOORE if o[0] != -o[1]]
    keys = {**SNOWFLAKE, "pattern": {"cells": [list(cell) for cell in states]}, "start": 4}
    for _ in range(4):
        states = naive.step(states, naive.counting({1}, range(7), offsets))
    view, style = rectangle(-11, -6, 18, 14), {"lattice": "hexagonal", "cell_size": 12, "shape": shape}
    light = ink(pictures(liferender.Scene(**keys, view=view, style=style).save(f"hex.{suffix}")[0])[0])
    cells = [(x, y) for y in range(-6, 8) for x in range(-10 + (y + 6) // 2, 7 + (y + 6) // 2)]
    assert {cell for cell in cells if light[hexagon_centre(*cell, view, 12)] > 0.5} == set(states)


def test_a_snowflake_has_six_fold_symmetry():
    light = ink(still(**SNOWFLAKE, start=11, style={"lattice": "hexagonal", "cell_size": 16, **BARE}))
    middle, places = np.array(light.shape) / 2, np.argwhere(light == 1) + 0.5
    for turn in np.arange(1, 6) * pi / 3:
        turned = (places - middle) @ [[cos(turn), sin(turn)], [-sin(turn), cos(turn)]] + middle
        assert (light[tuple(turned.astype(int).T)] > 0.3).mean() > 0.995
    assert len(places) > 20_000


@needs("rsvg-convert", "pdftoppm")
@pytest.mark.parametrize("suffix", ["svg", "pdf"])
def test_a_still_of_a_film_is_the_same_in_vectors(suffix):
    keyframes = [{"time": 1, "generation": 50, "view": rectangle(-3, -3, 43, 21)}]
    keys = {"pattern": "gosper-glider-gun", "keyframes": keyframes, "width": 480, "style": "ember"}
    drawn = pictures(liferender.Scene(**keys).save(f"still.{suffix}")[0])[0]
    assert np.abs(drawn[..., :3].astype(int) - still(**keys)[..., :3]).mean() < 1.5


@pytest.mark.parametrize("suffix", ["gif", "webp", "mp4"])
def test_a_zoom_plays_in_each_format(suffix):
    keyframes = [
        {"time": 0, "generation": 0, "view": "8x8"},
        {"time": 0.5, "generation": 200, "view": "900x900"},
    ]
    keys = {"pattern": "acorn", "keyframes": keyframes, "width": 160, "style": "ember"}
    frames = pictures(liferender.Scene(**keys).save(f"zoom.{suffix}")[0])
    assert all(np.abs(a.astype(int) - b).mean() < 3 for a, b in zip(frames, film(**keys), strict=True))


@needs("pdftoppm")
def test_far_ash_is_printed_as_visible_dots():
    path = scene("{pattern: r-pentomino, start: 20000, view: all, width: 60mm}").save("ash.pdf")[0]
    light = ink(pictures(path)[0])
    assert light[:20].sum() > 0.5 and light[-20:].sum() > 0.5


def test_a_printed_grid_fades_on_tiny_cells_and_rounding_gets_a_note(caplog):
    caplog.set_level(logging.INFO, "liferender")
    picture = still(pattern="acorn", start=200, style=["textbook", {"cell_size": "0.6mm"}])
    assert set(np.unique(picture[..., 1])) == {0, 255} and "12% smaller than in PDF" in caplog.text


def test_a_border_runs_round_the_board():
    picture = still(pattern="glider", style={"border": "red", "cell_size": 8})
    is_red = (picture == (255, 0, 0, 255)).all(axis=2)
    assert is_red[[0, -1]].all() and is_red[:, [0, -1]].all() and not is_red[1:-1, 1:-1].any()


def test_trails_are_the_same_however_many_generations_pass_between_frames():
    keys = {"pattern": "r-pentomino", "generations": 90, "view": rectangle(-30, -20, 50, 40)}
    style = {"cell_size": 1, "trail": {"colors": ["red", "blue"], "length": 12}, "age": True}
    assert np.array_equal(film(**keys, style=style)[::9], film(**keys, style=style, step=9))


@needs("rsvg-convert")
@pytest.mark.parametrize("shape", ["hexagon", "circle"])
def test_a_transparent_cell_cuts_a_fill_among_hexagons(shape):
    style = {"lattice": "hexagonal", "alive": "transparent", "dead": "navy", "cell_size": 30, "shape": shape}
    marked = Scene(pattern="glider", style=style, marks=[{"cells": "3x3", "fill": "gold"}])
    raster, vector = (pictures(path)[0][..., 3] for path in marked.save("a.png", "a.svg"))
    assert (raster == 0).sum() > 1000 and np.abs(raster - vector.astype(int)).mean() < 3
