"""Hulls, sparks, ghosts and signals, against the naive stepper."""

from itertools import combinations, takewhile

import naive
import numpy as np
import pytest
import yaml
from boards.test_library import FILES, after, claims_of, gliders, islands, moved, shape
from helpers import centres, error_of, film, needs, pictures, rectangle, run, still, write
from hypothesis import given
from hypothesis import strategies as st

import liferender

RED = (255, 0, 0)
VIEW = (-30, -30, 110, 100)


def red_cells(picture, view=VIEW):
    found = np.argwhere((picture[..., :3] == RED).all(axis=2))
    return {(x + view[0], y + view[1]) for y, x in found.tolist()}


def keys_for(pattern, mark, view=VIEW):
    marks = [{"color": "red", "fill": "red", **mark}]
    return {"pattern": pattern, "view": rectangle(*view), "marks": marks, "style": {"cell_size": 1}}


def picked(pattern, mark, view=VIEW, **keys):
    return red_cells(still(**keys_for(pattern, mark, view), **keys), view)


def picked_in_each(pattern, mark, generations):
    return [red_cells(each) for each in film(**keys_for(pattern, mark), generations=generations)]


def notes(source):
    return run("render", write("notes.yaml", source), "-o", "notes.png").stderr


def naive_hull(cells):
    """With one cell around it: the places that no line through two of its cells has on its far side."""
    cells = {(x + dx, y + dy) for x, y in cells for dx in (-1, 1) for dy in (-1, 1)}
    xs, ys = np.array(sorted(cells)).T
    across, down = np.meshgrid(range(xs.min(), xs.max() + 1), range(ys.min(), ys.max() + 1))
    inside = np.ones(across.shape, bool)
    for (ax, ay), (bx, by) in combinations(cells, 2):
        own, every = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ((xs, ys), (across, down)))
        inside &= (every >= 0) if own.min() >= 0 else (every <= 0) if own.max() <= 0 else True
    return set(zip(across[inside].tolist(), down[inside].tolist(), strict=True))


@given(st.lists(st.tuples(st.integers(-20, 40), st.integers(-20, 40)), min_size=1, max_size=7))
def test_the_hull_of_points_is_the_naive_one(points):
    assert picked("block", {"cells": {"hull": [list(each) for each in points]}}) == naive_hull(points)


def test_each_copy_or_object_has_a_hull_of_its_own():
    pattern = [{"use": "snark"}, {"use": "snark", "at": [40, 5]}, {"use": "loaf", "at": [-9, 40]}]
    snark, loaf = naive.library("snark"), moved(naive.library("loaf"), -9, 40)
    both = naive_hull(snark) | naive_hull(moved(snark, 40, 5))
    assert picked(pattern, {"cells": {"hull": {"find": "snark"}}}) == both
    assert picked(pattern, {"cells": {"hull": {"use": "snark"}}}) == naive_hull(snark)
    assert picked(pattern, {"cells": {"hull": "5x3"}}) == naive_hull([(0, 0), (4, 0), (0, 2), (4, 2)])
    ash = [{"use": "beacon"}, pattern[-1]]
    assert picked(ash, {"cells": {"hull": "live"}}) == naive_hull(naive.library("beacon")) | naive_hull(loaf)


def test_a_hull_stays_while_its_catalyst_works():
    pattern = [{"use": "snark"}, {"use": "glider", "at": [-3, -6]}]
    hulls = picked_in_each(pattern, {"cells": {"hull": {"find": "snark"}}}, [0, 50, 60])
    assert hulls == [naive_hull(naive.library("snark"))] * 3
    assert not picked(pattern, {"cells": {"hull": {"find": "snark"}}}, start=50)


def test_a_hull_goes_round_a_torus():
    pattern, board, view = {"use": "glider", "at": [8, 8]}, {"size": "12x12", "edges": "wrap"}, (0, 0, 12, 12)
    whole = after(moved(naive.library("glider"), 8, 8), 8)
    found = picked(pattern, {"cells": {"hull": "spaceships"}}, view, board=board, start=8)
    assert found == {(x % 12, y % 12) for x, y in naive_hull(whole)}


@pytest.mark.parametrize(("name", "period"), [("fumarole", 5), ("hw-emulator", 4)])
def test_sparks_are_the_domino_and_nothing_inside(name, period):
    boards = naive.history(naive.library(name), period)
    domino = {(x, y) for x, y in boards[0] if y == 0}
    assert len(domino) == 2 and domino in islands(boards[0]) and not domino & boards[1]
    assert picked_in_each(name, {"cells": "sparks"}, period) == [domino, *[set()] * (period - 1), domino]
    assert not any(picked({"use": name, "phase": n}, {"cells": "sparks"}) for n in range(1, period))


def test_within_acts_in_each_generation_before_over():
    corners = [[-8, -3], [12, 0], [2, 14]]
    ground = set().union(*naive.history(naive.library("r-pentomino"), 60))
    mark = {"cells": "live", "over": 60, "within": {"hull": corners}}
    assert picked("r-pentomino", mark) == ground & naive_hull(corners)
    assert picked("r-pentomino", mark | {"within": {"outside": "4x4"}}) == ground - naive.within(
        ground, 0, 0, 4, 4
    )


def test_within_is_worked_out_once_and_takes_any_cells():
    boards = naive.history(naive.library("glider"), 5)
    assert picked_in_each("glider", {"cells": "live", "within": "live"}, 5) == [boards[0] & b for b in boards]
    ring = picked("glider", {"cells": "3x3", "within": {"outside": rectangle(1, 1, 1, 1)}})
    assert ring == moved(naive.MOORE, 1, 1)


def test_a_ghost_lies_under_real_cells_in_every_frame():
    boards = naive.history(naive.library("glider"), 12)
    keys = keys_for("glider", {}) | {"marks": [{"cells": "live", "ghost": 8, "color": "red"}]}
    assert [red_cells(each) for each in film(**keys, generations=12)] == [boards[8] - b for b in boards]


@pytest.mark.parametrize("view", [{}, {"view": "all"}, {"view": "first"}, {"view": "core"}, {"view": "each"}])
def test_an_automatic_view_holds_a_ghost(view):
    marks = [{"cells": "live", "ghost": 40, "color": "red"}]
    assert len(red_cells(still(pattern="glider", marks=marks, style={"cell_size": 1}, **view))) == 5


@needs("rsvg-convert", "pdftoppm")
@pytest.mark.parametrize("suffix", ["png", "gif", "webp", "svg", "pdf"])
def test_a_ghost_is_in_every_format(suffix):
    marks = [{"cells": "live", "ghost": 16, "color": "red"}]
    scene = liferender.Scene(pattern="glider", view="8x8", marks=marks, style={"cell_size": 10})
    found = red_cells(centres(pictures(scene.save(f"a.{suffix}")[0])[0], 10), (0, 0))
    assert found == after(naive.library("glider"), 16)


@pytest.mark.parametrize("style", sorted(path.stem for path in (naive.ROOT / "styles").glob("*.yaml")))
def test_ghosts_tints_and_cells_all_differ(style):
    marks = [{"cells": [[8, 0]], "fill": "tint1"}, {"cells": [[8, 1]], "fill": "tint2"}]
    marks += [{"cells": [[8, 2]], "fill": "tint3"}, {"cells": "live", "ghost": 16}]
    layers = [style, {"cell_size": 20, "rulers": False, "safe": False}]
    picture = still(pattern="glider", view="9x9", marks=marks[::-1], style=layers)[..., :3].astype(int)
    cells = [
        picture[20 * y :, 20 * x :][3:18, 3:18] for x, y in [(0, 0), (1, 0), (5, 4), (8, 0), (8, 1), (8, 2)]
    ]
    assert min(np.abs(a - b).max() for a, b in combinations(cells, 2)) >= 15


@pytest.mark.parametrize(
    "mark", [{"line": [[0, 4], [8, 4]]}, {"box": rectangle(1, 4, 7, 9)}, {"outline": rectangle(1, 4, 7, 9)},
             {"ring": [4, 9], "radius": 5}, {"arrow": [[0, 4], [30, 4]]}]
)  # fmt: skip
def test_line_width_is_pixels_or_a_length(mark):
    for width, pixels in ((2, 2), (6, 6), ("3pt", 4)):
        marks = [mark | {"line_width": width, "color": "red"}]
        picture = still(view="20x8", marks=marks, style={"cell_size": 20, "grid": False, "dpi": 96})
        assert (255 - picture[:, 90, 1]).sum() / 255 == pytest.approx(pixels, abs=0.3)


@pytest.mark.parametrize(("name", "dx", "dy"), [("up", 0, -1), ("down-left", -1, 1), ("right", 1, 0)])
def test_an_arrow_in_a_map_points_its_way_and_shows_on_live_cells(name, dx, dy):
    marks = [{"map": "a.a", "key": {"a": {"arrow": name}}}]
    picture = still(pattern="o!", view="3x1", marks=marks, style={"cell_size": 60, "grid": False})[..., 0]
    assert (picture[:, 60:120] == 255).all()
    for ink in (picture[:, :60] > 128, picture[:, 120:180] < 128):
        ys, xs = (np.argwhere(ink) - 29.5).T
        along, across = xs * dx + ys * dy, np.abs(xs * dy - ys * dx)
        assert np.ptp(along) > 2 * across.max() and across[along > 0].max() > 2 * across[along < -5].max()


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        ("{cells: {find: glider}, generations: [90, 90], over: 0, color: orange}", "`ghost: N`"),
        ("{cells: {find: glider}, generations: [90, 90], color: orange}", "`ghost: N`"),
        ("{cells: [[0, 0]], color: orange}", "`ghost: N`"),
        ("{halo: 3x3, over: period}", "`within`"),
        ("{outline: {hull: live}, over: 9}", "`within`"),
        ("{cells: sparks}", "picks no cells"),
        ("{cells: {hull: {find: block}}}", "picks no cells"),
        ("{cells: still-lifes, ghost: 9}", "picks no cells"),
        ("{cells: live, within: [[0, 0]]}", "picks no cells"),
        ("{text: a, at: oscillators}", "picks no cells"),
    ],
)
def test_a_mark_that_can_have_no_effect_gets_a_note(mark, words):
    assert words in notes(f"pattern: glider\nmarks: [{mark}]")


def test_marks_that_work_get_no_note():
    marks = "[{cells: live, ghost: 9}, {cells: 3x3, color: red}, {cells: {hull: live}}, {ring: live}]"
    assert "note" not in notes(f"pattern: glider\nmarks: {marks}").replace("notes.png", "")


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        ("{cells: live, ghost: 3, over: 3}", "`ghost` or `over`, not both"),
        ("{box: 3x3, ghost: 3}", "`ghost` goes with"),
        ("{cells: live, line_width: 3}", "`line_width` goes with"),
        ("{cells: {hull: {outside: 3x3}}}", "no hull"),
        ("{cells: {hull: [[0, 0], [1000000, 1000000]]}}", "past the limit"),
        ("{map: a, key: {a: {arrow: north}}}", "a direction such as up"),
        ("{map: a, key: {a: {arrow: up, text: b}}}", "not both"),
        ("{ring: [1, 1], within: 3x3}", "not with a position"),
        ("{text: a, at: top, follow: true}", "not with a position"),
        ("{line: [[0, 0], live, [5, 5]]}", "only the ends"),
    ],
)
def test_errors_name_the_place_and_the_cause(mark, words):
    message = error_of(f"pattern: glider\nmarks: [{mark}]", "a.png")
    assert words in message and "scene.yaml:2" in message


PARTS = [path.stem for path in FILES if "#C input:" in path.read_text()]
WIDE = (-70, -70, 170, 170)
BOUNCER = [33, 26]  # in the way of the gliders of a Gosper gun


def with_input(name):
    """The part and its input as a pattern, the input's cells, and the naive run up to the stated output."""
    claims = claims_of(name)
    placement = yaml.safe_load(claims["input"])
    [last] = [int(key.split()[-1]) for key in claims if key.startswith("output")]
    cells = moved(naive.library(placement["use"]), *placement["at"])
    return [{"use": name}, placement], cells, naive.history(naive.library(name) | cells, last)


def is_free(ship, board):
    return ship in islands(board)


@pytest.mark.parametrize("name", PARTS)
def test_each_part_has_its_stated_input_and_output(name):
    pattern, signal, boards = with_input(name)
    last = len(boards) - 1
    if pattern[1]["use"] == "glider":
        flight = enumerate(naive.history(signal, last))
        approach = [ship for _, ship in takewhile(lambda each: is_free(each[1], boards[each[0]]), flight)]
        assert picked_in_each(pattern, {"cells": "inputs"}, len(approach)) == [*approach, set()]
    herschels = [part for part in islands(boards[-1]) if shape(part) == shape(naive.library("herschel"))]
    if herschels:
        # Left alone, the output blows up, and the syringe's makes another Herschel on the way.
        later = islands(after(boards[0], 627)) if name == "syringe" else []
        herschels += [part for part in later if shape(part) == shape(herschels[0])]
        found = picked(pattern, {"cells": {"find": "herschel"}, "ghost": "first"}, WIDE)
        assert found == set().union(*herschels)
    else:
        leaving = gliders(after(boards[-1], 60) - after(naive.library(name), last + 60))
        found = picked(pattern, {"cells": "outputs"}, WIDE, start=last + 60)
        assert found == set().union(*(cells for cells, _ in leaving))


def test_a_glider_that_a_circuit_makes_and_uses_up_is_neither_input_nor_output():
    """The gun's gliders all go to a reflector, and only what that sends on escapes."""
    pattern = [{"use": "gosper-glider-gun"}, {"use": "p15-bouncer", "at": BOUNCER}]
    board = after(naive.library("gosper-glider-gun") | moved(naive.library("p15-bouncer"), *BOUNCER), 240)
    headings = [heading for _, heading in gliders(board)]
    assert "south-east" in headings and "north-east" in headings
    outputs = set().union(*(cells for cells, heading in gliders(board) if heading == "north-east"))
    assert picked(pattern, {"cells": "outputs"}, WIDE, start=240) == outputs
    assert not picked(pattern, {"cells": "inputs", "over": 240}, WIDE)


def test_a_late_placement_is_an_input_and_a_ship_that_misses_is_an_output():
    late, passing = {"use": "glider", "at": [-9, -12], "generation": 20}, {"use": "glider", "at": [-20, 20]}
    pattern, glider = [{"use": "snark"}, late, passing], naive.library("glider")
    assert picked_in_each(pattern, {"cells": "inputs"}, [0, 20, 200]) == [
        set(),
        moved(glider, -9, -12),
        set(),
    ]
    assert picked(pattern, {"cells": "outputs"}, start=20) == moved(glider, -15, 25)


def test_the_first_ghost_of_an_output_is_where_it_is_first_free():
    pattern, _, boards = with_input("snark")
    boards = naive.history(boards[0], 120)
    [(output, _)] = gliders(boards[120])
    earlier = [moved(after(output, -now % 4), -(laps := -(-now // 4)), laps) for now in range(120)]
    free = list(takewhile(lambda each: is_free(*each), zip(earlier, boards[::-1], strict=False)))
    assert picked(pattern, {"cells": "outputs", "ghost": "first"}) == free[-1][0]


@pytest.mark.parametrize("name", ["gosper-glider-gun", "glider", "herschel", "pulsar"])
@pytest.mark.parametrize("within", [{}, {"within": rectangle(-5, -20, 45, 45)}])
def test_over_stable_is_all_the_ground_in_view(name, within):
    ground = naive.within(set().union(*naive.history(naive.library(name), 400)), *VIEW)
    ground = naive.within(ground, *within["within"].values()) if within else ground
    assert picked(name, {"cells": "live", "over": "stable", **within}) == ground


def test_a_long_sweep_of_objects_ends_once_the_view_repeats():
    long, short = (picked("gosper-glider-gun", {"cells": "spaceships", "over": n}) for n in (100_000, 400))
    assert long == short


def test_the_view_does_not_grow_for_a_lane():
    marks = [{"cells": "outputs", "over": "stable", "fill": "red"}]
    picture = still(pattern="glider", marks=marks, style={"cell_size": 1})
    assert max(picture.shape) <= 7 and tuple(picture[-1, -1, :3]) == RED


def test_a_stable_ghost_is_the_product_of_a_synthesis():
    boards = naive.history(naive.library("pi-heptomino"), 173)
    assert picked("pi-heptomino", {"cells": "live", "ghost": "stable"}) == boards[173]


@pytest.mark.parametrize(
    ("scene", "mark", "words"),
    [
        ("pattern: blinker-puffer", "{cells: live, over: stable}", "this pattern is a puffer"),
        ("pattern: brians-brain-ship", "{cells: inputs}", "has 3 states"),
        ("pattern: glider", "{cells: live, ghost: last}", "first, stable or {when: CELLS}"),
    ],
)
def test_where_signals_cannot_be_told_it_says_why(scene, mark, words):
    message = error_of(f"{scene}\nmarks: [{mark}]", "a.png")
    assert words in message and "scene.yaml:2" in message


def test_a_ghost_keeps_clear_of_the_colours_that_other_marks_ask_for():
    def ghost_beside(color):
        marks = [{"cells": "live", "color": color}, {"cells": "live", "ghost": 20}]
        return still(pattern="glider", view="9x9", marks=marks, style={"cell_size": 20})[100:, 100:]

    assert np.array_equal(ghost_beside("accent2"), ghost_beside("accent3"))
    assert not np.array_equal(ghost_beside("accent1"), ghost_beside("accent2"))
