"""Boards that are computed elsewhere: `recording`, and a function as the rule."""

import itertools
import json
import logging
import traceback
import tracemalloc

import naive
import numpy as np
import pytest
from helpers import centres, dark_cells, error_of, film, scene, states, still, write
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from liferender import InputError, Scene, simulate

GLIDER = np.pad([[0, 1, 0], [0, 0, 1], [1, 1, 1]], ((1, 4), (1, 5)))
BOARDS = simulate(GLIDER, 11)


def life(board):
    near = sum(np.roll(board, offset, (0, 1)) for offset in naive.MOORE)
    return (near == 3) | (near == 2) & (board == 1)


def cells_of(board):
    return {(x, y) for y, x in np.argwhere(board).tolist()}


def shown(picture_scene):
    images = picture_scene.replace(style={"cell_size": 6}).images()
    return [dark_cells(np.asarray(image), 6) for image in images]


def refusal(**keys):
    with pytest.raises(InputError) as caught:
        Scene(**keys).save("a.gif")
    return str(caught.value)


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"style": "header", "tween": 2, "hold": {"last": 1}},
        {"style": {"trail": {"lead_in": 0}, "age": True}, "step": 3},
        {"layout": "strip", "step": 4, "caption": "{generation}: {population}"},
        {"marks": [{"box": "3x3"}, {"cells": "live", "color": "red"}], "view": "all"},
        {"style": {"cell_size": "1/2"}},
        {"style": {"cell_size": "1/4", "shading": "density"}},
        {"marks": [{"cells": "live", "follow": True, "fill": "red"}], "labels": "states"},
        {"duration": 3},
        {"panels": [{}, {"plot": "population"}]},
    ],
    ids=str,
)
def test_a_recording_equals_the_simulated_scene(keys):
    recorded, simulated = Scene(recording=BOARDS, **keys), Scene(pattern=GLIDER, generations=11, **keys)
    assert recorded.to_bytes("gif") == simulated.to_bytes("gif")


def test_keyframes_play_a_recording():
    keys = {"width": 96, "fps": 4, "keyframes": [{"time": 0, "generation": 0}, {"time": 2, "generation": 11}]}
    assert np.array_equal(film(recording=BOARDS, **keys), film(pattern=GLIDER, **keys))


def test_flat_rows_are_a_space_time_diagram():
    row = [0] * 8 + [1] + [0] * 8
    assert np.array_equal(
        still(recording=simulate(row, 8, 30)), still(pattern=row, rule=30, dimensions=1, generations=8)
    )


@given(arrays(np.uint8, st.tuples(*[st.integers(1, 5)] * 3)), st.data())
def test_any_states_come_back(boards, data):
    generation = data.draw(st.integers(0, len(boards) - 1))
    assert (
        states(recording={"use": boards, "axes": "tyx"}, generations=[generation]).tolist()
        == boards[generation].tolist()
    )


def test_every_way_to_give_the_boards_shows_the_same():
    np.save("all.npy", BOARDS)
    write("all.json", json.dumps(BOARDS.tolist()))
    for number, board in enumerate(BOARDS):  # 10 must come after 9
        np.savetxt(f"board{number}.csv", board, "%d", ",")
    pictures = [["".join(".O"[state] for state in row) for row in board] for board in BOARDS]
    scenes = [
        *(
            scene(f"recording: {name}")
            for name in ("all.npy", "all.json", "board*.csv", BOARDS.tolist(), pictures)
        ),
        *(
            Scene(recording=boards)
            for boards in (BOARDS.tolist(), list(BOARDS), iter(BOARDS > 0), BOARDS * 1.0)
        ),
        Scene(recording=[f"board{number}.csv" for number in range(12)]),
        Scene(recording=pictures),
    ]
    expected = list(map(cells_of, BOARDS))
    for each in scenes[5:]:
        assert shown(each) == expected
    assert {each.to_bytes("gif") for each in scenes} == {scenes[-1].to_bytes("gif")}
    assert [path.name for path in scenes[0].inputs if path.suffix == ".npy"] == ["all.npy"]


def test_files_whose_numbers_may_not_be_states(caplog):
    caplog.set_level(logging.INFO, "liferender")
    for number, rows in enumerate(["0,1,0\n0,1,0\n0,1,0", "0,0,0\n1,1,1\n0,0,0"]):
        write(f"pandas{number}.csv", f"0,1,2\n{rows}")
        write(f"pairs{number}.csv", "1 0\n1 1\n1 2")
    assert states(recording="pandas*.csv").tolist() == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    assert len(caplog.records) == 1 and "numbers its columns" in caplog.text
    assert states(recording="pairs*.csv").tolist() == [[1, 0], [1, 1], [1, 2]]
    assert "if they are coordinates" in caplog.text


def test_sets_and_positioned_files_lie_on_the_plane():
    history = naive.history(naive.library("r-pentomino"), 9)
    Scene(pattern="r-pentomino", generations=9).save("g{generation}.rle")
    left, top = (min(cell[axis] for cells in history for cell in cells) - 1 for axis in (0, 1))
    expected = [{(x - left, y - top) for x, y in cells} for cells in history]
    assert shown(Scene(recording=iter(history))) == shown(Scene(recording="g*.rle")) == expected


def test_a_function_is_called_once_a_generation_on_a_copy():
    calls, first = [], GLIDER.copy()

    def rule(board):
        calls.append(cells_of(board))
        board[:] = life(board)
        return board

    made = Scene(pattern=first, rule=rule, generations=40)
    made.save("a.gif", "a.svg", "a.csv")
    history = naive.history(cells_of(GLIDER), 40, torus=(9, 8))
    assert shown(made) == history and calls == history[:-1] and np.array_equal(first, GLIDER)


def test_every_output_and_copy_shows_the_same_random_run():
    random = np.random.default_rng(1)
    made = Scene(pattern=GLIDER, rule=lambda board: random.integers(0, 2, board.shape))
    frames = shown(made)
    assert len(frames) == 101 and len(set(map(frozenset, frames))) == 101
    assert shown(made.replace(start=7, generations=3)) == frames[7:11]


def test_a_function_gets_the_kind_of_board_that_it_was_given():
    assert states(pattern=np.array([[True, False]]), rule=lambda board: ~board, start=1).tolist() == [[0, 1]]
    assert states(pattern=[[1, 9]], rule=lambda board: (board - 2).clip(0), start=1).tolist() == [[0, 7]]
    rows = states(pattern=[1, 0, 0], rule=lambda row: [row[-1], *row[:-1]], generations=1)
    assert rows.tolist() == [[0, 1, 0]]
    on_board = Scene(pattern="glider", board="6x5", rule=life, generations=20)
    assert shown(on_board) == naive.history(naive.library("glider"), 20, torus=(6, 5))


def test_a_function_takes_what_needs_no_rule():
    keys = {"pattern": [{"use": "glider", "color": "red"}], "board": "9x9", "generations": 8}
    assert np.array_equal(film(rule=life, **keys), film(**keys | {"board": {"size": "9x9", "edges": "wrap"}}))
    assert Scene(pattern=GLIDER, rule=life, generations="auto").is_animation


def test_without_a_rule_the_core_is_everything_and_fate_ends_with_the_recording():
    assert np.array_equal(film(recording=BOARDS, view="core"), film(recording=BOARDS, view="all"))
    *fated, last = film(recording=BOARDS, style={"fate": True})
    assert np.array_equal(fated, film(pattern=GLIDER, generations=10, style={"fate": True}))
    assert np.array_equal(last, film(recording=BOARDS)[-1])
    assert Scene(recording=BOARDS).alt.endswith("generation 11 of the recording.")


def test_an_endless_iterator_is_taken_only_as_far_as_is_shown():
    numbers = itertools.count()
    made = Scene(recording=([[n % 2, 1]] for n in numbers), generations=3)
    assert len(shown(made)) == 4 and next(numbers) == 4


def test_a_long_recording_is_not_held_in_memory():
    random = np.random.default_rng(1)
    tracemalloc.start()
    made = Scene(recording=(random.integers(0, 2, (500, 500), np.uint8) for _ in range(240)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500 * 500 * 240 / 3 and made.to_bytes("csv").count(b"\n") == 500


@pytest.mark.parametrize("count", [4, 14, 40, 256])
@pytest.mark.parametrize("style", ["default", "dark"])
def test_many_states_get_legible_colours(count, style):
    picture = still(recording=[[list(range(count))]], style=[style, {"cell_size": 4, "grid": False}])
    colors = centres(picture, 4)[0, :, :3].astype(int)
    assert len(set(map(tuple, colors))) == count
    assert np.abs(colors[1:] - colors[0]).sum(axis=1).min() > 100
    if count > 14:
        lightness = colors[1:] @ [0.3, 0.6, 0.1]
        assert len(set(np.sign(np.diff(lightness[::4])))) == 1


@pytest.mark.parametrize(
    ("third", "said"),
    [
        ([[1, 0, 0]], "has 1 row of 3 cells, but generation 0 has 1 row of 2"),
        ([[1, 0.5]], "has 0.5 at (1, 0)"),
        ([[256, 0]], "has 256 at (0, 0)"),
        ([[-1, 0]], "has -1 at"),
        ([[float("nan"), 0]], "has nan at"),
        ([[1, 0], [1]], "rows of different lengths"),
        ([["a", "b"]], "other than numbers"),
        (7, "is one int"),
        (None, "None"),
    ],
    ids=str,
)
def test_a_wrong_board_is_named_by_its_generation(third, said):
    results = iter([[[0, 1]], third])
    for message in (
        refusal(recording=[[[1, 0]], [[0, 1]], third]),
        refusal(pattern=[[1, 0]], rule=lambda board: next(results)),
    ):
        assert "generation 2" in message and said in message


@pytest.mark.parametrize("kind", [ZeroDivisionError, OSError, StopIteration])
@pytest.mark.parametrize("keys", [{"generations": 5}, {}])
def test_a_function_keeps_its_own_exception(kind, keys):
    def broken(board):
        if board[0, 0] == 2:
            raise kind("mine")
        return board + 1

    with pytest.raises((kind, RuntimeError)) as caught:
        Scene(pattern=[[0]], rule=broken, **keys).save("a.gif")
    report = "".join(traceback.format_exception(caught.value))
    assert "in broken" in report and "to make generation 3" in report
    assert caught.type is kind or kind is StopIteration


@pytest.mark.parametrize(
    "keys",
    [
        {"generations": "period"},
        {"generations": "stable"},
        {"view": "follow"},
        {"labels": "neighbors"},
        {"labels": "names"},
        {"caption": "{period}"},
        {"caption": "{count[glider]}"},
        {"expect": {"period": 4}},
        {"marks": [{"cells": "spaceships", "color": "red"}]},
        {"marks": [{"cells": {"find": "glider"}, "color": "red"}]},
        {"panels": [{}, {"diagram": "rule"}]},
        {"style": {"trail": {"lead_in": 4}}},
        {"expect": {"census": {"glider": 1}}},
        {"output": "a.rle"},
    ],
    ids=str,
)
def test_what_needs_a_rule_says_so(keys):
    for source in ({"recording": BOARDS}, {"pattern": GLIDER, "rule": life}):
        with pytest.raises(InputError, match="gives only boards"):
            Scene(**source, **keys).save()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "recording: all.npy\ngenerations: 12",
            "scene.yaml:2:14: the recording has no generation 12: it ends at 11",
        ),
        ("recording: all.npy\nstart: 1e9", "scene.yaml:2:8: generation 1,000,000,000 is past the limit"),
        ("recording: all.npy\nrule: B3/S23", "scene.yaml:2:7: a `recording` takes the place of `rule`"),
        ("recording: none*.csv", "no file matches"),
        ("recording: b?.csv", "b2.csv: generation 1 has 1 row of 3 cells"),
        ("recording: glider", "use `pattern`"),
        ("recording: gone.npy", "gone.npy"),
        ("recording: cut.npy", "cut.npy: this is not a whole .npy array"),
        ("recording: objects.npy", "objects.npy: this is not a whole .npy array of numbers"),
        ("recording: words.npy", "words.npy: this is not a whole .npy array of numbers"),
        ("recording: empty.pbm", "empty.pbm: this bitmap is damaged"),
        ("recording: bad.json", "bad.json:1:5: this is not valid JSON"),
        ("recording: []", "a list of 0"),
    ],
)
def test_mistakes_in_a_scene_file(text, said):
    np.save("all.npy", BOARDS)
    np.save("objects.npy", np.array([[[{}]]]))
    write("cut.npy", write("b1.csv", "1,0\n").with_name("all.npy").read_bytes()[:200])
    write("b2.csv", "1,0,1\n")
    write("bad.json", "[[[1")
    np.save("words.npy", np.full((2, 3, 3), 2**31 - 1, "<u4").view("<U1"))
    write("empty.pbm", b"P4 8 1\n\x01P4 0 0\n")
    assert said in error_of(text, "a.png")


def test_headings_that_do_not_rise_get_a_note(caplog):
    write("run.txt", "".join(f"Day {day}\nO.\n.O\n\n" for day in (1, 2, 2)))
    with caplog.at_level(logging.INFO, "liferender"):
        assert [path.name for path in Scene(recording="run.txt").save("{generation}.csv")][-1] == "2.csv"
    assert "the heading 2 comes after 2" in caplog.text
