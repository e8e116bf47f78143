"""RLE and CSV outputs hold the true cells."""

import subprocess
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import error_of, needs, run, states

from liferender import Scene

VIRIDIS = {"colormap": "viridis"}


@pytest.mark.parametrize("numbers", [[[0, 1000], [500, 42]], [[0.1, -2], [1e-9, 1 / 3]], [[3, 200], [0, 7]]])
def test_a_csv_holds_the_numbers_of_a_recording(numbers):
    path = Scene(recording=[numbers], style=VIRIDIS).save("a.csv")[0]
    assert np.loadtxt(path, delimiter=",").tolist() == numbers and ".0\n" not in path.read_text()


def test_a_csv_holds_the_numbers_of_a_rule_function():
    made = Scene(pattern=[[1.0, 300.0]], rule=lambda board: board / 2, start=1, style=VIRIDIS)
    assert made.to_bytes("csv") == b"0.5,150\n"


@pytest.mark.parametrize("keys", [{}, {"width": 300, "height": 100}, {"style": {"cell_size": 3}}], ids=str)
def test_a_csv_holds_all_the_cells(keys):
    found = states(pattern="r-pentomino", start=1103, **keys)
    assert found.sum() == 116 and found.shape == (527, 503)


def test_a_csv_holds_the_cells_that_have_left_a_table():
    assert states(pattern=[[0, 1, 0], [0, 0, 1], [1, 1, 1]], start=20).sum() == 5


def test_only_a_stated_view_crops_a_csv():
    assert states(pattern="glider", view="2x2", width=300, height=100).tolist() == [[0, 1], [0, 0]]
    assert states(pattern="r-pentomino", start=1103, view="core").sum() == 86
    assert "give a smaller `view`" in error_of("{pattern: r-pentomino, start: 1e6}", "a.csv")


BOARDS = [
    ("glider", "B3/S23", "8x8", "wrap"),
    ("glider", "B3/S23", "7x9", "wrap"),
    ({"random": 0.5, "size": "15x12"}, "B3/S23", "15x12", "dead"),
    ({"random": 0.5, "size": "15x12"}, "R2,C0,M1,S6..11,B6..9,NM", "15x12", "wrap"),
]


@pytest.mark.parametrize(("pattern", "rule", "size", "edges"), BOARDS, ids=str)
def test_an_rle_keeps_its_board(pattern, rule, size, edges):
    keys = {"pattern": pattern, "rule": rule, "board": {"size": size, "edges": edges}}
    text = Scene(**keys).save("a.rle")[0].read_text()
    assert f":{'T' if edges == 'wrap' else 'P'}{size.replace('x', ',')}\n" in text
    assert np.array_equal(states(pattern="a.rle", start=25), states(**keys, start=25))


@needs("bgolly")
@pytest.mark.parametrize(("pattern", "rule", "size", "edges"), BOARDS, ids=str)
def test_golly_runs_that_board_alike(pattern, rule, size, edges):
    keys = {"pattern": pattern, "rule": rule, "board": {"size": size, "edges": edges}}
    Scene(**keys).save("a.rle")
    algorithm = "Larger than Life" if "," in rule else "QuickLife"
    command = ["bgolly", "-a", algorithm, "-m", "25", "-i", "1", "-o", "b.rle", "a.rle"]
    subprocess.run(command, check=True, capture_output=True)
    ours = np.argwhere(states(**keys, start=25).T)
    assert naive.parse_rle(Path("b.rle").read_text()) == set(map(tuple, (ours - ours.min(axis=0)).tolist()))


def test_an_rle_keeps_a_ring():
    keys = {"pattern": "OO.O", "rule": "W30", "board": {"size": 9, "edges": "wrap"}}
    Scene(**keys).save("a.rle")
    assert np.array_equal(states(pattern="a.rle", start=25), states(**keys, start=25))


def test_a_board_that_golly_would_enlarge_is_refused():
    assert "at least 10 cells" in error_of("{pattern: glider, rule: bugs, board: 8x8}", "a.rle")


def test_a_rule_that_an_rle_file_cannot_carry_gets_a_note():
    assert "cannot carry the rule" in run("render", "forest-fire", "--generations", 0, "-o", "a.rle").stderr
    assert run("check", "a.rle", "--rule", "forest-fire").exit_code == 0
