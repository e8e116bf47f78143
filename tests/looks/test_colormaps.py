"""Colour maps, fractions and the colour bar."""

import tracemalloc
from pathlib import Path

import cmap
import numpy as np
import pytest
from helpers import centres, error_of, film, still, write
from hypothesis import given
from hypothesis import strategies as st

from liferender import InputError, Scene
from liferender.figure.ticks import round_ticks

VALUES = np.random.default_rng(1).normal(size=(2, 12, 20))


def colors(colormap, **keys):
    return centres(still(style={"colormap": colormap, "cell_size": 2}, **keys), 2)


def expected(name, values, low, high):
    return cmap.Colormap(name)(((values - low) / (high - low)).clip(0, 1), bytes=True)


@pytest.mark.parametrize("name", ["viridis", "magma", "coolwarm", "Blues_r", "tab10"])
def test_colours_read_back_equal_the_librarys_map(name):
    shares = (np.arange(256).reshape(1, 16, 16) + 0.5) / 256
    found = colors({"colors": name, "range": [0, 1]}, recording=shares)
    assert np.array_equal(found, expected(name, shares[0], 0, 1))


def test_the_range_is_the_whole_runs_unless_it_is_given():
    low, high = VALUES.min(), VALUES.max()
    assert np.array_equal(colors("magma", recording=VALUES), expected("magma", VALUES[1], low, high))
    assert np.array_equal(
        colors({"range": [-1, 0.5]}, recording=VALUES), expected("viridis", VALUES[1], -1, 0.5)
    )


def test_states_are_coloured_too():
    board = np.array([[3, 4, 9]])
    assert np.array_equal(colors("magma", recording=[board]), expected("magma", board, 3, 9))
    simulated = colors(["black", "red"], pattern=[[0, 1, 2]], rule="brians-brain")
    assert simulated[0, :, :3].tolist() == [[0, 0, 0], [128, 0, 0], [255, 0, 0]]


def test_nan_is_the_dead_colour():
    style = {"colormap": ["red", "blue"], "dead": "lime", "cell_size": 2}
    found = centres(still(recording=[[[np.nan, 0.5, 1.5, np.inf]]], style=style), 2)[0, :, :3]
    assert np.abs(found - np.array([[0, 255, 0], [255, 0, 0], [0, 0, 255], [0, 0, 255]])).max() <= 1


def test_fractions_in_files():
    np.save("run.npy", VALUES)
    write("run.json", str(VALUES.tolist()))
    for number, board in enumerate(VALUES):
        np.savetxt(f"u{number}.csv", board, delimiter=",")
        np.savetxt(f"u{number}.txt", board)
        np.save(f"u{number}.npy", board)
    write("run.txt", "".join(f"t = {n}\n{Path(f'u{n}.txt').read_text()}" for n in (0, 1)))
    for name in ("run.npy", "run.json", "u*.csv", "u{generation}.npy", "run.txt"):
        assert np.array_equal(colors("magma", recording=name), colors("magma", recording=VALUES))
        assert "`colormap`" in error_of(f'recording: "{name}"')


def test_a_function_gets_its_own_floats_back():
    seen = []

    def third(board):
        seen.append(board)
        return board / 3

    assert (
        len(film(pattern=np.array([[1.0, 0.0]]), rule=third, generations=9, style={"colormap": "gray"})) == 10
    )
    assert {board.dtype.name for board in seen} == {"float64"} and seen[8][
        0, 0
    ] == 1 / 3 / 3 / 3 / 3 / 3 / 3 / 3 / 3
    with pytest.raises(InputError, match="`colormap`"):
        Scene(pattern=[[0.5]], rule=third)


def test_floats_stream():
    random = np.random.default_rng(1)
    tracemalloc.start()
    Scene(recording=(random.random((100, 100)) for _ in range(500)), style={"colormap": "magma"})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * 100 * 8 * 500 / 2


def test_there_is_no_grid_unless_asked():
    style = {"colormap": "magma", "cell_size": 20}
    assert still(recording=[[[0, 1]]], style=style).shape[:2] == (20, 40)
    assert still(recording=[[[0, 1]]], style=[style, "grid"]).shape[:2] == (21, 41)


def test_the_bar_runs_through_the_map_with_round_ticks():
    keys = {"recording": [[[-0.33, 0.97]]], "legend": True, "style": {"colormap": "magma", "cell_size": 200}}
    row = still(**keys)[200:]
    row = max(row.tolist(), key=lambda pixels: len(set(map(tuple, pixels))))
    table = list(map(tuple, expected("magma", np.arange(256) + 0.5, 0, 256).tolist()))
    levels = [table.index(pixel) for pixel in map(tuple, row) if pixel in table]
    assert levels == sorted(levels) and levels[0] == 0 and levels[-1] >= 254
    assert list(round_ticks(-0.33, 0.97, 6).values()) == ["0", "0.5"]
    assert list(round_ticks(-0.3, 0.3, 3).values()) == ["−0.2", "0", "0.2"]
    assert list(round_ticks(0, 2, 6, is_whole=True).values()) == ["0", "1", "2"]


@given(st.floats(-1e12, 1e12), st.floats(1e-3, 1e3))
def test_ticks_lie_within_any_range(low, share):
    high = low + share * max(abs(low), 1e-9)
    ticks = round_ticks(low, high, 6)
    assert 2 <= len(set(ticks.values())) == len(ticks) <= 7
    assert all(-1e-9 <= (value - low) / (high - low) <= 1 + 1e-9 for value in ticks)


@pytest.mark.parametrize(
    ("colormap", "said"),
    [("virdis", "'viridis'"), ("{range: [1, 0]}", "must rise"), ("[red]", "a list of 1")],
)
def test_a_wrong_map(colormap, said):
    assert said in error_of(f"pattern: glider\nstyle: {{colormap: {colormap}}}")


def test_text_on_the_board_stays_legible():
    keys = {"recording": [[[0.0, 0.5]]], "style": {"colormap": "magma", "cell_size": 80}}
    plate = still(marks=[{"text": "hot", "at": [0, 0]}], **keys)[:, :80, :3]
    assert (plate > 180).all(axis=-1).sum() > 100


def test_fractions_are_not_labelled_with_their_levels():
    text = "recording: [[[0, 0.5, 1]]]\nlabels: states\nstyle: {colormap: viridis}"
    assert "scene.yaml:2:" in (said := error_of(text)) and "`legend: true`" in said
