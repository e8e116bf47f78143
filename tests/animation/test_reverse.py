"""`reverse`: the same pictures, last first."""

import tracemalloc
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import dark_cells, film, milliseconds, pictures, rectangle, states, still
from test_timed import FORMATS, player_of

import liferender

R_PENTOMINO = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
KEYS = {
    "pattern": {"cells": sorted(R_PENTOMINO)},
    "view": rectangle(-8, -8, 16, 16),
    "style": {"cell_size": 8},
}


@pytest.mark.parametrize("kind", FORMATS)
def test_it_reads_back_as_the_naive_run_backwards(kind):
    at = player_of(liferender.Scene(**KEYS, start=1, generations=7, step=2, fps=2, reverse=True), kind)
    run = naive.history(R_PENTOMINO, 8)
    assert [dark_cells(at(n / 2 + 0.25), 8, -8, -8) for n in range(5)] == [run[n] for n in (8, 7, 5, 3, 1)]


@pytest.mark.parametrize(
    "keys",
    [
        {"generations": 9, "style": "ember", "caption": "{generation}: {population}"},
        {"generations": 3, "tween": 3, "labels": "neighbors", "style": {"fate": True, "cell_size": 20}},
        {
            "generations": 6,
            "marks": [
                {"cells": [[1, 0]], "follow": True, "color": "red"},
                {"text": "{generation}", "at": "top"},
            ],
        },
        {"generations": 5, "panels": [{}, {"plot": "population"}], "title": "{generation}"},
        {"generations": 4, "rule": "B2/S34H", "style": {"lattice": "hexagonal", "grayscale": True}},
        {
            "keyframes": [
                {"time": 0, "generation": 0, "view": "9x9"},
                {"time": 1, "generation": 40, "view": "all"},
            ],
            "fps": 6,
            "width": 96,
            "tween": True,
        },
        {"pattern": "o!", "rule": "W30", "generations": 4},
        {"pattern": None, "recording": ["O.", ".O", "OO"]},
    ],
)
def test_it_has_the_pictures_of_the_forward_film(keys):
    keys = {"pattern": "r-pentomino"} | keys
    assert np.array_equal(film(**keys, reverse=True), film(**keys)[::-1])


def test_a_tweened_loop_stays_seamless():
    keys = {"pattern": "glider", "generations": "period", "tween": 3, "style": {"cell_size": 12}}
    assert np.array_equal(film(**keys, reverse=True), np.roll(film(**keys)[::-1], -2, axis=0))


def test_holds_stills_and_files_of_cells_go_by_the_order_of_play():
    scene = liferender.Scene(**KEYS, generations=2, hold={"last": 1}, reverse=True, caption="{generation}")
    scene.save("a.gif", "a.png", "{frame}-{generation}.csv", "{frame}-{generation}.png")
    assert milliseconds("a.gif") == [100, 100, 1100]
    assert np.array_equal(pictures("a.png")[0], pictures("a.gif")[-1])
    assert sorted(path.stem for path in Path().glob("?-?.*")) == ["0-2", "0-2", "1-1", "1-1", "2-0", "2-0"]
    assert np.array_equal(np.loadtxt("0-2.csv", delimiter=","), states(**KEYS, generations=2))
    assert np.array_equal(states(**KEYS, generations=2, reverse=True), states(**KEYS))


def test_a_strip_runs_from_the_last_generation_to_the_first():
    panels = [{"start": 2}, {"start": 1, "arrow": ""}, {"start": 0, "arrow": ""}]
    assert np.array_equal(
        still(**KEYS, generations=2, layout="strip", reverse=True), still(**KEYS, panels=panels)
    )


def test_pictures_do_not_pile_up_in_memory():
    def peak(generations):
        soup = {
            "pattern": {"random": 0.4, "size": "200x200"},
            "board": {"edges": "wrap"},
            "style": {"cell_size": 1},
        }
        scene = liferender.Scene(**soup, generations=generations, reverse=True)
        tracemalloc.start()
        for _ in scene.images():
            pass
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(2)
    assert peak(200) - peak(20) < 180 * 200 * 200 / 20


def test_the_next_shot_goes_on_from_where_a_reversed_one_ended():
    frames = film(
        **KEYS, width=320, shots=[{"start": 2, "generations": 3, "reverse": True}, {"start": "previous"}]
    )
    assert np.array_equal(frames[-1], film(**KEYS, width=320, shots=[{"start": 2}])[0])
