import naive
import numpy as np
import pytest
from helpers import centres, error_of, film, rectangle, still, write

from liferender.color import parse_color


def colors(style, pattern="O.", **keys):
    board = centres(
        still(pattern=pattern, view=f"{len(pattern)}x1", style=[style, {"cell_size": 9}], **keys), 9
    )
    return [tuple(color) for color in board[0].tolist()]


@pytest.mark.parametrize(
    ("text", "rgba"),
    [
        ("Teal", (0, 128, 128, 255)),
        ("#f80", (255, 136, 0, 255)),
        ("001100", (0, 17, 0, 255)),
        ("#ff000080", (255, 0, 0, 128)),
        ("transparent", (0, 0, 0, 0)),
        ("rgba(0,0,0,0.5)", (0, 0, 0, 128)),
        ("rgba(0, 0, 0, 1)", (0, 0, 0, 255)),
        ("rgb(100% 0% 0% / 50%)", (255, 0, 0, 128)),
        ("hsl(120, 100%, 25%)", (0, 128, 0, 255)),
        ("hwb(120deg 0% 60%)", (0, 102, 0, 255)),
        ("Light sea-green", (32, 178, 170, 255)),
    ],
)
def test_css_colours(text, rgba):
    assert parse_color(text) == rgba


def test_layers_and_invert():
    white, grey = (255, 255, 255, 255), (60, 60, 60, 255)
    assert colors("header") == [white, grey]
    assert colors(["header", "inverted"]) == [grey, white]
    assert colors(["inverted", "header", {"invert": False, "alive": "red"}]) == [(255, 0, 0, 255), grey]


def test_a_style_file_extends_others_relative_to_itself():
    write("looks/base.yaml", "alive: red\ngrid: {color: blue, width: 2}")
    write("looks/mine.yaml", "extends: [circles, base.yaml]\ngrid: {width: 3}\ncell_size: 20")
    picture = still(pattern="O", view="1x1", style="looks/mine.yaml")
    assert picture[2, 10].tolist() == [0, 0, 255, 255] and picture[11, 11].tolist() == [255, 0, 0, 255]
    assert picture[3, 3].tolist() == [255] * 4


@pytest.mark.parametrize(
    ("style", "share"), [({}, 1), ({"shape": "circle"}, np.pi * 0.16), ({"shape_size": 0.5}, 0.25)]
)
def test_shapes_cover_their_true_area(style, share):
    picture = still(pattern="O", view="1x1", style=[style, {"cell_size": 40, "grid": False}])
    assert 1 - picture[..., 0].mean() / 255 == pytest.approx(share, abs=0.003)
    assert np.array_equal(picture, np.rot90(picture))


def test_major_lines_fall_on_absolute_multiples():
    picture = still(
        view=rectangle(-7, 1, 12, 2), style={"cell_size": 6, "grid": {"major": 5, "major_color": "red"}}
    )
    assert np.flatnonzero(picture[3, :, 1] == 0).tolist() == [12, 42, 72]


def test_trails_and_ages_follow_the_true_history():
    view, last = (-12, -10, 24, 20), 40
    greens, blues = ["#000a00", "#003200"], ["#00000a", "#00001e"]
    style = {"cell_size": 1, "trail": {"colors": greens, "length": 5}, "age": {"colors": blues, "length": 3}}
    picture = still(pattern="r-pentomino", start=last, view=rectangle(*view), style=style)
    boards = naive.history(naive.library("r-pentomino"), last)
    for row, column in np.ndindex(20, 24):
        lives = [(column - 12, row - 10) in cells for cells in reversed(boards)]
        lapse = [*lives, not lives[0]].index(not lives[0]) - 1
        expected = (
            [0, 0, 10 + 10 * min(lapse, 2)]
            if lives[0]
            else [0, 10 + 10 * min(lapse, 4), 0]
            if any(lives)
            else [255] * 3
        )
        assert picture[row, column, :3].tolist() == expected


@pytest.mark.parametrize("style", ["aurora", {"trail": {"colors": ["red", "blue"], "length": 9}}])
def test_start_and_step_do_not_change_a_generation(style):
    keys = {"pattern": "acorn", "view": rectangle(-20, -15, 40, 30), "style": [style, {"cell_size": 4}]}
    every = film(**keys, generations=150)
    assert np.array_equal(film(**keys, start=70, step=40, generations=80), every[70::40])


def test_a_lasting_trail_works_after_a_far_jump():
    keys = {
        "pattern": "gosper-glider-gun",
        "view": "40x30",
        "style": {"trail": {"colors": ["red", "blue"]}, "cell_size": 2},
    }
    assert np.array_equal(still(**keys, start=3 * 10**9), still(**keys, start=600))


def test_fate():
    red, blue = (255, 0, 0, 255), (0, 0, 255, 255)
    picture = still(
        pattern="blinker",
        view=rectangle(0, -1, 3, 2),
        style={"cell_size": 1, "fate": {"dies": "red", "born": "blue"}},
    )
    assert [[tuple(c) for c in row] for row in picture.tolist()] == [
        [(255,) * 4, blue, (255,) * 4],
        [red, (0, 0, 0, 255), red],
    ]


@pytest.mark.parametrize("style", ["default", "textbook", "header", "inverted"])
@pytest.mark.parametrize("rule", ["wireworld", "star-wars", "LifeHistory", "langtons-loops"])
def test_states_are_distinct_in_any_style(rule, style):
    board = centres(still(pattern=[[0, 1, 2, 3]], rule=rule, style=[style, {"cell_size": 9}]), 9)[0].astype(
        int
    )
    assert min(np.abs(board[a] - board[b]).sum() for a in range(4) for b in range(a)) > 60


def test_state_colours_come_from_the_style_then_the_rule_file():
    write(
        "A.rule",
        "@RULE A\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
        "@COLORS\n1 255 0 0\n2 0 255 0 green",
    )
    board = still(pattern=[[0, 1, 2]], rule="A.rule", style={"cell_size": 1, "states": {2: "blue"}})
    assert board[0, :, :3].tolist() == [[48, 48, 48], [255, 0, 0], [0, 0, 255]]


def test_a_style_cannot_extend_itself():
    write("a.yaml", "extends: b.yaml")
    write("b.yaml", "extends: [dark, ./a.yaml]")
    assert "b.yaml:1:17: this style extends itself" in error_of("pattern: glider\nstyle: a.yaml")


@pytest.mark.parametrize(
    "layers",
    [
        [{"states": {1: "red"}}, {"states": None}],
        [{"grid": {"color": "red"}}, {"grid": {"color": None}}],
        [{"grid": {"color": "red"}}, {"grid": None}],
    ],
)
def test_null_undoes_a_lower_layer(layers):
    plain = still(pattern="glider")
    assert (still(pattern="glider", style=layers) == plain).all()
    assert (still(pattern="glider", style=layers[0]) != plain).any()


@pytest.mark.parametrize("key", ["trail", "age"])
def test_null_undoes_the_keys_inside_too(key):
    layers = [{key: {"colors": "red", "length": 2}}, {key: None}, {key: True}]
    assert (
        still(pattern="glider", start=3, style=layers) == still(pattern="glider", start=3, style=layers[2])
    ).all()


def test_hexagons_take_the_place_of_squares_in_the_styles_underneath():
    def drawn(*layers):
        return still(pattern="glider", panels=[{"style": list(layers)}])

    lattice = {"lattice": "hexagonal"}
    hexagons = drawn("textbook", lattice | {"shape": "hexagon"})
    assert np.array_equal(drawn("textbook", lattice), hexagons)
    assert not np.array_equal(drawn("textbook", lattice | {"shape": "square"}), hexagons)
    assert np.array_equal(drawn(lattice), still(pattern="glider", style=lattice))


@pytest.mark.parametrize("keys", [{}, {"rule": "B2/S34H"}, {"rule": "brians-brain"}])
def test_no_style_is_the_default_style(keys):
    assert np.array_equal(still(pattern="glider", **keys), still(pattern="glider", style="default", **keys))


def test_a_default_style_of_ones_own_serves_scenes_that_name_none(monkeypatch):
    write("house/default.yaml", "alive: '#ff0000'")
    monkeypatch.setenv("LIFERENDER_PATH", "house")
    assert (still(pattern="glider")[..., :3] == (255, 0, 0)).all(axis=2).any()
