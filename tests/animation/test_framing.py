"""Which generations and cells are shown, and at what size."""

import naive
import numpy as np
import pytest
from helpers import dark_cells, error_of, film, pictures, rectangle, run, scene, states, still, write

import liferender
from liferender import Scene

TINY = {"cell_size": 1}


def generations_of(**keys):
    return [int(path.stem) for path in Scene(**keys, style=TINY).save("g/{generation}.png")]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"generations": 3}, [0, 1, 2, 3]),
        ({"generations": 7, "start": "1e3", "step": 3}, [1000, 1003, 1006, 1007]),
        ({"generations": [2, 50]}, [2, 50]),
        ({}, [0, 1, 2]),
        ({"generations": "period", "step": 2}, [0, 2, 4]),
        ({"pattern": "acorn"}, list(range(101))),
        ({"pattern": "diehard", "generations": "stable", "step": 100}, [0, 100, 130]),
        ({"pattern": ".O. OOO", "generations": "period"}, [9, 10]),
    ],
)
def test_generations(keys, expected):
    assert generations_of(**{"pattern": "pulsar"} | keys) == expected


@pytest.mark.parametrize(
    ("keys", "shown"), [({}, 0), ({"start": 2}, 2), ({"generations": 5}, 5), ({"generations": "period"}, 0)]
)
def test_which_generation_a_still_shows(keys, shown):
    picture = still(pattern="figure-eight", view=rectangle(-3, -3, 12, 12), style=TINY, **keys)
    assert dark_cells(picture, 1, -3, -3) == naive.history(naive.library("figure-eight"), shown)[-1]


@pytest.mark.parametrize(
    ("text", "name"),
    [("", "scene.png"), ("generations: 1", "scene.gif"), ("generations: 1\nlayout: strip", "scene.png")],
)
def test_the_default_output(text, name):
    assert [path.name for path in scene(f"pattern: glider\n{text}").save()] == [name]


@pytest.mark.parametrize(
    ("keys", "shape"),
    [
        ({"view": "all"}, (7, 7)),
        ({"view": "first"}, (5, 5)),
        ({"view": "first", "margin": 3}, (9, 9)),
        ({"view": "4x2"}, (2, 4)),
        ({"board": {"size": "9x8"}}, (8, 9)),
        ({"pattern": "O..O", "start": 5}, (3, 6)),
    ],
)
def test_views(keys, shape):
    assert states(**{"pattern": "glider", "generations": 8} | keys).shape == shape


def test_core_is_all_less_the_escaping_gliders():
    boards = naive.history(naive.library("r-pentomino"), 1205)
    ash = boards[1200] & boards[1202] | boards[1201] & boards[1203]
    ash = {(x, y) for x, y in ash if abs(x) < 100 and abs(y) < 100}
    xs, ys = zip(*ash, strict=True)
    core = states(pattern="r-pentomino", start=1200, generations=1, view="core", margin=0)
    assert core.shape == (max(ys) - min(ys) + 1, max(xs) - min(xs) + 1) and core.sum() == 116 - 6 * 5


def test_the_default_view_lets_ships_go():
    result = run("render", "r-pentomino", "--generations", 1200, "--set", "style.cell_size=1", "-o", "a.png")
    assert "note" not in result.stderr and max(pictures("a.png")[0].shape) < 170


def test_a_large_soup_is_not_a_speck_either():
    assert max(still(pattern={"random": 0.4, "size": "900x900"}, start=4000, style=TINY).shape) < 1700


def test_a_gun_a_billion_generations_on_is_framed_like_a_young_one():
    assert np.array_equal(
        still(pattern="gosper-glider-gun", start=30 * 10**8),
        still(pattern="gosper-glider-gun", start=30 * 10**4),
    )


LOOKS = {
    "plain": {},
    "trail": {"style": {"trail": {"colors": ["red", "blue"], "length": 12}, "age": True}},
    "tween": {"tween": 3},
    "both, with major lines": {"tween": 2, "style": "graphite"},
}


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
@pytest.mark.parametrize("name", ["pulsar", "glider", "lwss", "gosper-glider-gun"])
def test_the_picture_after_the_last_is_the_first(name, look):
    keys = {"pattern": name, **look, "style": [look.get("style", {}), {"cell_size": 8}]}
    if name == "gosper-glider-gun":
        keys["view"] = rectangle(-2, -2, 50, 35)
    shown = [int(path.stem) for path in Scene(**keys, generations="period").save("g/{generation}.png")]
    loop = film(**keys, generations="period")
    follow = {"view": "follow"} if name in ("glider", "lwss") else {}
    longer = film(**keys | follow, start=shown[0], generations=len(shown))
    assert np.array_equal(longer, [*loop, loop[0]])
    assert not np.array_equal(loop[0], loop[1])


def test_a_gun_loops_as_soon_as_its_view_repeats():
    view = 40, 20, 20, 20  # empty until the first glider comes
    shown = generations_of(pattern="gosper-glider-gun", view=rectangle(*view), generations="period")
    boards = [naive.within(cells, *view) for cells in naive.history(naive.library("gosper-glider-gun"), 300)]
    assert len(shown) == 30 and shown[0] == max(g for g in range(270) if boards[g] != boards[g + 30]) + 1


def test_a_followed_ship_stays_whole_while_the_grid_glides():
    frames = film(pattern="glider", style={"cell_size": 8, "grid": {"color": "red"}})
    assert [int((picture[..., :3] == 0).all(axis=2).sum()) for picture in frames] == [5 * 49] * 4
    assert [int((picture[..., 1] == 0).all(axis=0).argmax()) for picture in frames] == [0, 6, 4, 2]


@pytest.mark.parametrize("view", ["track", "all"])
def test_a_generation_that_lasts_several_frames_is_tweened_rightly(view):
    keys = {"pattern": "r-pentomino", "generations": 4, "duration": 2, "fps": 10, "view": view, "width": 90}
    plain, tweened = (film(tween=tween, style={"grid": False}, **keys) for tween in (1, 2))
    assert np.array_equal(tweened[::2], plain)


def test_tween_shrinks_the_dying_and_grows_the_newborn():
    frames = film(pattern="blinker", generations=1, tween=4, style={"cell_size": 20, "grid": False})
    dying, born = (
        [int((255 - picture[y : y + 20, x : x + 20, 0]).sum()) for picture in frames]
        for x, y in ((20, 40), (40, 20))
    )
    assert len(set(born)) == 5 and born == sorted(born) == dying[::-1]


@pytest.mark.parametrize(
    ("view", "style", "size"),
    [
        ("5x4", {}, (161, 129)),
        ("100x50", {}, (801, 401)),
        ("200x50", {}, (800, 200)),
        ("4000x10", {}, (2000, 5)),
        ("5x4", {"cell_size": 10, "grid": {"width": 2}}, (52, 42)),
        ("20x17", {"cell_size": "1/8"}, (3, 3)),
        ("5x4", {"cell_size": 4, "grid": True}, (21, 17)),
    ],
)
def test_sizes(view, style, size):
    assert still(pattern="glider", view=view, style=style).shape[1::-1] == size


def test_a_rectangle_is_centred_on_a_canvas_and_may_lose_its_closing_line():
    picture = still(pattern="glider", view="3x3", width=90, height=30)
    assert picture.shape == (30, 90, 4) and (picture[:, :29] == 255).all()
    assert dark_cells(picture[:, 29:59], 10) == naive.library("glider")


def test_an_automatic_view_grows_to_fill_the_canvas():
    picture = still(pattern="glider", width=205, height=53)
    assert (
        picture.shape == (53, 205, 4) and picture[:, :10, 0].min() < 255 and picture[:, -10:, 0].min() < 255
    )


def test_a_view_too_large_for_its_canvas_is_reduced_or_refused():
    assert still(pattern="glider", view="1000x1000", width=100).shape == (100, 100, 4)
    assert "more than `width`" in error_of("pattern: glider\nwidth: 20\nstyle: {cell_size: 10}")


def test_a_csv_board_is_shown_whole():
    write("a.csv", "0,0,0,0\n0,1,0,0\n")
    assert states(pattern="a.csv").shape == (2, 4)


def test_a_space_time_diagram_grows_row_by_row():
    keys = {"pattern": "O", "rule": "W90", "generations": 2, "margin": 0, "style": TINY}
    rows = [{(2, 0)}, {(1, 1), (3, 1)}, {(0, 2), (4, 2)}]
    assert [dark_cells(picture, 1) for picture in film(**keys)] == [set().union(*rows[:n]) for n in (1, 2, 3)]
    assert np.array_equal(still(**keys), film(**keys)[-1])


def test_ships_that_fly_apart_have_no_default_loop():
    assert len(generations_of(pattern=[{"use": "glider"}, {"use": "lwss", "at": [-20, 0]}])) == 101


def test_a_loop_starts_where_the_picture_first_repeats():
    assert "generation 9 " in liferender.Scene(pattern=".O. OOO", generations="period").alt


def test_a_ship_of_period_one_glides():
    assert (
        len({picture.tobytes() for picture in film(pattern="seeds-ship", generations="period", tween=4)}) == 4
    )


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_machine_on_a_long_tape_fills_the_picture_and_the_tape_runs_off(turn):
    machine = {"use": "30o$" * 19 + "9000o!", "rotate": turn}
    cells = still(pattern=[machine], style={"grid": False})[..., 0] < 128
    edges = [edge.any() for edge in (cells[:, -1], cells[-1], cells[:, 0], cells[0])]
    assert cells.mean() > 0.5 and edges == [turn == each for each in (0, 90, 180, 270)]
    assert min(still(pattern=[machine], view="all").shape[:2]) < 200


def test_a_machine_between_two_tapes_is_found_too():
    cells = still(pattern="3000o$" + "30o$" * 18 + "3000o!", style={"grid": False})[..., 0] < 128
    assert cells.mean() > 0.5 and cells[:, -1].any()


def test_a_machine_of_a_few_cells_is_shown_with_enough_tape_to_know_it():
    height, width = still(pattern="o$o$o$3000o!").shape[:2]
    assert 4 * height < width < 20 * height


@pytest.mark.parametrize(
    ("seed", "generations"), [("pi-heptomino", None), ("pi-heptomino", "auto"), ("rabbits", None)]
)
def test_an_animation_dives_to_the_busiest_part_of_a_vast_pattern(seed, generations):
    corners = [{"use": "pulsar", "at": at} for at in ([-3000, 2000], [3000, -2000])]
    keys = {"pattern": [{"use": seed}, *corners], "style": {"grid": False}}
    frames = pictures(liferender.Scene(generations=generations, **keys).save("a.gif")[0])
    first, last = ((frames[end][..., 0] < 128).sum() for end in (0, -1))
    assert first < 100 and last > 700
    assert (still(generations="auto", **keys)[..., 0] < 128).sum() < 100


def test_a_long_line_of_cells_is_not_dived_into():
    line = {"pattern": {"random": 0.5, "size": "3000x1"}, "board": {"size": 3000, "edges": "wrap"}}
    path = liferender.Scene(rule="W110", layout="single", generations="auto", **line).save("a.gif")[0]
    assert pictures(path)[-1].shape[:2] == (1, 1500)


def test_a_long_exposure_on_hexagons_is_whole():
    soup = {"pattern": {"random": 0.4, "size": "20x20", "seed": 2}, "rule": "B2/S34H"}
    picture = still(start=80, style={"trail": "all", "grid": False}, **soup)
    assert all((edge == 255).all() for edge in (picture[0], picture[-1], picture[:, 0], picture[:, -1]))
