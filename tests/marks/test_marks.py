"""Marks that pick their own cells, and the rest that is drawn on a board."""

import re
from itertools import combinations
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import centres, error_of, film, needs, pictures, rectangle, run, scene, still, write

import liferender
from liferender.color import WHITE
from liferender.figure.compile import compile_figure
from liferender.paint.picture import Text
from liferender.plan import Purpose
from liferender.scene.loader import load_file
from liferender.scene.looks.named_colors import ACCENTS, TINTS

RED = (255, 0, 0)
VIEW = (-4, -4, 44, 28)
ZOO = [
    {"use": "glider", "phase": 1, "rotate": 90, "at": [30, 0]},
    {"use": "block"},
    {"use": "beacon", "phase": 1, "at": [5, 0]},
    {"use": "pulsar", "at": [14, 8]},
]


def red_cells(picture, view=VIEW):
    found = np.argwhere((picture[..., :3] == RED).all(axis=2))
    return {(x + view[0], y + view[1]) for y, x in found.tolist()}


def picked(cells, pattern=ZOO, mark=None, **keys):
    marks = [{"cells": cells, "color": "red", "fill": "red", **(mark or {})}]
    return red_cells(
        still(pattern=pattern, view=rectangle(*VIEW), marks=marks, style={"cell_size": 1}, **keys)
    )


def at(name, x, y):
    return {(cx + x, cy + y) for cx, cy in naive.library(name)}


def texts(source):
    """The words of a still, each with its box."""
    figure = compile_figure(load_file(write("texts.yaml", source)), Purpose(False, False))
    items = [item for page in figure.pages for part in page.parts for item in part.still()]
    return [
        (
            item.text,
            item.x,
            item.y - 0.7 * item.size,
            item.x + item.typeface.width(item.text) * item.size,
            item.y,
        )
        for item in items
        if isinstance(item, Text)
    ]


def notes(source):
    return run("render", write("notes.yaml", source), "-o", "notes.png").stderr


def test_selectors_pick_the_right_cells():
    live, glider = picked("live"), picked("spaceships")
    beacon = naive.within(live, 5, 0, 4, 4)
    assert glider == naive.within(live, 30, 0, 3, 3) == picked({"find": "glider"}) and len(glider) == 5
    assert picked("still-lifes") == naive.library("block") == picked({"object_at": [1, 1]})
    assert picked("oscillators") == beacon | at("pulsar", 14, 8)
    assert picked({"object_at": [5, 0]}) == beacon == picked({"object_at": [6, 1]})
    assert len(picked({"outside": "10x10"})) == 44 * 28 - 100


def test_find_wants_a_copy_that_nothing_touches():
    assert picked({"find": "block"}, "2o2b2o$2o2b2o$6bo!") == naive.library("block")
    assert picked({"object_at": [4, 0]}, "2o2b2o$2o2b2o$6bo!") == {(4, 0), (5, 0), (4, 1), (5, 1), (6, 2)}
    gun = naive.history(naive.library("gosper-glider-gun"), 8)[-1]
    assert picked({"find": "gosper-glider-gun"}, "gosper-glider-gun", start=8) == gun


def test_find_agrees_with_a_plain_search_in_a_crowd():
    """Over 20,000 cells, only those near the view are looked at."""
    soup = {"random": 0.12, "size": "450x450", "seed": 3}
    wide = still(pattern=soup, view="60x60", style={"cell_size": 1})
    live = {(x, y) for y, x in np.argwhere(wide[..., 0] == 0).tolist()}
    pairs = ({(x, y), (x + dx, y + dy)} for x, y in live for dx, dy in ((1, 0), (0, 1)))
    alone = [pair for pair in pairs if pair <= live and set(naive.counts(pair)) & live == pair]
    assert alone and picked({"find": "OO"}, soup) == naive.within(set().union(*alone), *VIEW)


def test_find_across_a_seam_and_under_many_states():
    assert len(picked({"find": "glider"}, "glider", board={"size": "8x8", "edges": "wrap"}, start=26)) == 5
    ship = picked({"find": "brians-brain-ship"}, "brians-brain-ship", start=3)
    assert len(ship) == 4 and len(ship & picked("live", "brians-brain-ship", start=3)) == 2


def test_rotor_stator_and_envelope():
    phases = naive.history(naive.library("dinner-table"), 12)
    ever, always = set.union(*phases), set.intersection(*phases)
    assert picked("rotor", "dinner-table", start=5) == ever - always
    assert picked("stator", "dinner-table") == always
    assert picked("live", "dinner-table", {"over": "period"}) == ever


def test_over_includes_both_ends_and_shows_in_every_frame():
    flight = naive.history(naive.library("glider"), 20)
    assert picked("live", "glider", {"over": 8, "generations": [12, 13]}) == set.union(*flight[12:])
    assert picked("3x3", "glider", {"over": 5, "follow": True}, start=10) == set.union(*flight[10:16])


def test_following_in_a_strip_and_a_space_time_diagram():
    marks = [{"cells": [[0, 0]], "follow": True, "color": "red"}]
    rows = still(
        pattern="O........O", rule="W90", generations=3, marks=marks, margin=0, style={"cell_size": 1}
    )
    assert red_cells(rows, (-3, 0)) == {
        (0, 0),
        (-1, 1),
        (1, 1),
        (-2, 2),
        (2, 2),
        (-3, 3),
        (-1, 3),
        (1, 3),
        (3, 3),
    }
    pattern = {"use": "glider", "color": "red"}
    strip = still(pattern=pattern, generations=3, layout="strip", style={"cell_size": 4, "grid": False})
    assert len(red_cells(strip)) == 4 * 5 * 16


def test_a_newborn_grows_in_its_own_colour():
    frames = film(pattern={"use": "blinker", "color": "red"}, generations=1, tween=4, style={"grid": False})
    assert all((frame[..., 0] == 255).all() for frame in frames)


@pytest.mark.parametrize("suffix", [pytest.param("svg", marks=needs("rsvg-convert")), "gif", "webp"])
def test_other_formats_have_the_same_colours(suffix):
    keys = {"pattern": {"use": "glider", "color": "red"}, "start": 6, "view": "6x6", "generations": 0}
    picture = pictures(liferender.Scene(style={"cell_size": 10}, **keys).save(f"a.{suffix}")[0])[0]
    assert red_cells(centres(picture, 10), (0, 0)) == naive.history(naive.library("glider"), 6)[-1]


def test_an_outline_runs_along_the_edges_and_a_ring_round_its_cell():
    keys = {"pattern": "block", "view": rectangle(-2, -2, 6, 6), "style": {"cell_size": 20, "font_size": 32}}
    red = red_cells(still(marks=[{"outline": "live", "color": "red"}], **keys), (0, 0))
    assert {(40, 60), (80, 60), (60, 40), (60, 80)} <= red
    assert all(17 < max(abs(x - 60), abs(y - 60)) < 23 for x, y in red)
    red = red_cells(still(marks=[{"ring": [0.5, 0.5], "radius": 2, "color": "red"}], **keys), (0, 0))
    assert len(red) > 500 and all(37 < np.hypot(x - 60, y - 60) < 43 for x, y in red)


@pytest.mark.parametrize("kind", ["line", "arrow"])
def test_lines_go_through_their_points_and_stay_on_the_board(kind):
    marks = [{kind: [[0, 0], [4, 0], [4, 10**15]], "color": "red"}]
    red = red_cells(still(view="6x6", marks=marks, style={"cell_size": 20, "font_size": 32}), (0, 0))
    assert {(50, 10), (90, 50)} <= red and (50, 50) not in red


def test_a_map():
    marks = [{"map": "?.a\n.o?", "at": [1, 0], "key": {"?": {"fill": "red"}, "o": {"color": "blue"}}}]
    picture = still(view="4x2", marks=marks, style={"cell_size": 30})
    assert red_cells(centres(picture, 30), (0, 0)) == {(1, 0), (3, 1)}
    assert tuple(centres(picture, 30)[1, 2, :3]) == (0, 0, 255)
    label = still(view="4x2", marks=[{"map": "...a"}], style={"cell_size": 30})
    assert (picture[:30, 90:] == label[:30, 90:]).all() and label[2:29, 92:119, 0].min() < 80


def test_states_are_written_in_their_cells():
    numbered = still(pattern=".AB!", rule="/2/3", view="3x1", labels="states")
    assert (numbered == still(pattern=".AB!", rule="/2/3", view="3x1", marks=[{"map": "012"}])).all()


@pytest.mark.parametrize("name", ["blinker", "pentadecathlon", "lwss", "pulsar", "twin-bees-shuttle"])
@pytest.mark.parametrize("more", ["", "generations: 2\nlayout: strip"])
def test_an_automatic_view_has_room_for_a_name(name, more):
    names = [text for text, *_ in texts(f"pattern: {name}\nlabels: names\n{more}")]
    assert names.count(name) == (3 if more else 1)


def test_an_object_that_only_touches_the_view_has_no_name():
    pattern = "pattern: [{use: block, at: [1, 1]}, {use: block, at: [8, 12]}]"
    names = texts(f"{pattern}\nview: 16x12\nwidth: 400\nlabels: names\nstyle: {{cell_size: fit}}")
    assert [name for name, *_ in names] == ["block"]


def test_an_object_across_a_seam_is_named_beside_its_larger_piece():
    pattern = "pattern: {use: glider, rotate: 90, at: [0, 4]}\nboard: {size: 20x20, edges: wrap}"
    ((name, left, *_),) = texts(f"{pattern}\nstart: 4\nwidth: 400\nlabels: names")
    assert name == "glider" and not 100 < left < 300


def test_every_object_is_named_and_no_names_overlap():
    source = "pattern: r-pentomino\nstart: 1103\nview: core\nmargin: 8\nlabels: names\nstyle: {cell_size: 3}"
    names = texts(source)
    assert sorted(name for name, *_ in names) == sorted(
        ["block"] * 8 + ["beehive", "blinker"] * 4 + ["boat", "loaf", "ship"]
    )
    for (_, *a), (_, *b) in combinations(names, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    assert [name for name, *_ in texts("pattern: xs12_raar\nlabels: names")] == ["xs12_raar"]


def test_pinned_text_is_filled_in_and_keeps_its_place():
    source = (
        "pattern: gosper-glider-gun\nstart: 90\nview: 40x20\nmarks: [{text: '%s', at: %s, font_size: 30}]"
    )
    ((text, left, top, _, bottom),) = texts(source % ("{generation}: {count[glider]}", "top-left"))
    assert text == "90: 3" and left < 30 and top < 30 and bottom - top == pytest.approx(21)
    ((_, left, top, *_),) = texts(source % ("x", "bottom-right"))
    assert left > 740 and top > 340


def test_counts_are_of_objects_in_view_or_not():
    caption = "caption: '{count[blinker]} {count[glider]} {count[oscillators]} {count[xs4_33]}'"
    assert texts(f"pattern: {ZOO}\nview: 9x2\n{caption}")[0][0] == "0 1 2 1"
    assert texts("pattern: traffic-light\ncaption: '{count[traffic-light]} {count[blinker]}'")[0][0] == "1 4"


def test_text_without_a_plate_is_legible_on_live_cells():
    marks = [{"text": "B", "at": [1, 1], "fill": "transparent"}]
    picture = still(pattern="block", marks=marks, style={"grid": False})
    assert picture[64:96, 64:96, 0].max() > 200


def test_rulers_number_the_cells_that_they_are_beside():
    source = "view: {x: -2, y: 7, width: 4, height: 2}\nstyle: [rulers, {cell_size: 40}]"
    found = {
        text: ((left + right) / 2, (top + bottom) / 2) for text, left, top, right, bottom in texts(source)
    }
    assert list(found) == ["-2", "-1", "0", "1", "7", "8"]
    height, width = pictures(scene(source).save("a.png")[0])[0].shape[:2]
    assert found["1"][0] == pytest.approx(width - 20.5) and found["8"][1] == pytest.approx(
        height - 20.5, abs=1
    )


def test_a_lead_in_is_the_trail_that_an_earlier_start_would_leave():
    style = {"cell_size": 2, "trail": {"length": 30, "lead_in": 0}}
    real = still(pattern="glider", start=12, view="8x8", style=style)
    style["trail"]["lead_in"] = 12
    assert (real == still(pattern={"use": "glider", "at": [3, 3]}, view="8x8", style=style)).all()
    assert still(pattern="glider", view="trail", margin=0, style=style).shape[:2] == (12, 12)


def test_a_panel_can_keep_the_outer_marks():
    source = (
        "pattern: block\nmarks: [{text: a, at: top}]\npanels: [{marks: [inherit, {text: b, at: bottom}]}]"
    )
    assert [text for text, *_ in texts(source)] == ["a", "b"]


def test_a_selector_that_never_matches_gets_a_note():
    source = "pattern: gosper-glider-gun\ngenerations: %d\nmarks: [{cells: {find: glider}}]"
    assert "picks no cells" in notes(source % 3) and "picks no cells" not in notes(source % 40)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("marks: [{cells: spaceship}]", "Did you mean 'spaceships'"),
        ("marks: [{box: 2x2, follow: true}]", "`follow` goes with"),
        ("marks: [{text: a, at: topleft}]", "'top-left'"),
        ("marks: [{map: ab, at: top}]", "whole cell"),
        ("marks: [{map: ab, key: {ab: {fill: red}}}]", "one character"),
        ("marks: [{cells: {find: {cells: []}}}]", "no live cells"),
        ("marks: [{cells: {use: block, color: red}}]", "own `pattern`"),
        ("marks: [{cells: live, color: acent1}]", "'accent1'"),
        ("marks: [{cells: live, over: 1e9}]", "past the limit"),
        ("marks: [{cells: live, follow: true}]\nstart: 1e9", "past the limit"),
        ("marks: [{cells: oscillators}]\nrule: /2/3", "has 3 states"),
        ("labels: names\nrule: R2,C2,S2-3,B3", "range 2"),
        ("style: {palette: {a: b, b: a}}", "by itself"),
    ],
)
def test_errors(source, said):
    error = error_of(f"pattern: glider\n{source}")
    assert said in error and re.match(r"scene\.yaml:\d", error)


def palette(style):
    return load_file(write("style.yaml", f"pattern: block\nstyle: {style}")).panels[0].palette


def test_a_palettes_names_serve_wherever_a_colour_does():
    style = {"palette": {"input": "#ff0000", "green": "input"}, "cell_size": 1}
    assert len(red_cells(still(pattern="block", style=[style, {"alive": "green"}]))) == 4
    assert len(red_cells(still(pattern={"use": "block", "color": "Input"}, style=style))) == 4
    assert (
        len(red_cells(still(pattern="block", marks=[{"cells": "live", "color": "input"}], style=style))) == 4
    )
    assert palette("{dead: black, alive: accent1}").states[1] == palette("dark").named["accent1"]


@pytest.mark.parametrize("style", sorted(path.stem for path in Path(naive.ROOT, "styles").iterdir()))
def test_accents_and_tints_are_distinct_in_every_style(style):
    colors = palette(style)
    accents, tints = (
        [colors.named[name].over(colors.backdrop) for name in names] for names in (ACCENTS, TINTS)
    )
    for group, least in (([*accents, colors.states[1]], 45), ([*tints, colors.backdrop], 18)):
        assert min(np.linalg.norm(np.subtract(a, b)) for a, b in combinations(group, 2)) > least * (
            0.75 if style == "graphite" else 1
        )
    assert all(accent.contrast(colors.backdrop) > 2 for accent in accents)
    assert all(colors.states[1].contrast(tint) > 3 for tint in tints)
    assert style != "graphite" or all(color.red == color.green == color.blue for color in accents + tints)


def test_null_undoes_what_a_lower_layer_said():
    assert palette("[{states: {1: red}}, {states: null}]").states == palette("default").states
    assert palette("[{states: {0: red, 1: red}}, {states: {0: null}}]").dead == WHITE
    assert palette("[textbook, {grid: {color: null}}]").grid == palette("default").grid


def test_the_grid_does_not_take_after_one_state_of_several():
    assert palette("{states: {1: crimson, 2: royalblue}}").grid == palette("default").grid


def test_rulers_are_legible_on_a_page_of_another_colour():
    picture = still(pattern="b!", panels=[{"style": ["dark", {"rulers": True, "font_size": 30}]}, {}])
    above = np.flatnonzero((picture[..., 1] < 60).any(axis=1))[0]
    assert picture[:above, :, 1].min() < 100


@pytest.mark.parametrize("style", ["cell_size: fit", "lattice: hexagonal", "cell_size: 1"])
def test_rulers_that_leave_no_room_for_the_board_are_an_error(style):
    text = f"{{pattern: glider, width: 200, height: 30, style: {{rulers: true, font_size: 40, {style}}}}}"
    assert "the figure needs" in error_of(text)
