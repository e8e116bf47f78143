"""Von Neumann's automaton does what its description says, and all three variants what bgolly does."""

import subprocess
from itertools import combinations

import numpy as np
import pytest
from helpers import centres, needs, states, still
from naive import ROOT

import liferender
from liferender import simulate

EAST, NORTH, WEST, SOUTH = 9, 10, 11, 12
PULSE, SPECIAL, CONFLUENT = 4, 8, 25


def wire(bits):
    """Ordinary arrows that will deliver those bits eastward."""
    return [EAST + PULSE * int(bit) for bit in reversed(bits)]


@pytest.mark.parametrize(
    ("code", "built"),
    [("10000", EAST), ("10001", NORTH), ("1001", WEST), ("1010", SOUTH), ("1011", EAST + SPECIAL),
     ("1100", NORTH + SPECIAL), ("1101", WEST + SPECIAL), ("1110", SOUTH + SPECIAL), ("1111", CONFLUENT)],
)  # fmt: skip
def test_each_code_builds_its_cell(code, built):
    assert simulate([[*wire(code), 0]], 8, "JvN29")[-1].tolist() == [[EAST] * len(code) + [built]]


def test_each_kind_of_pulse_destroys_the_other_kind():
    special = EAST + SPECIAL
    for pulse, target, left in (
        (EAST, special, 0), (special, EAST, 0), (special, CONFLUENT, 0),
        (EAST, WEST, WEST), (EAST, NORTH, NORTH + PULSE),
    ):  # fmt: skip
        assert simulate([[pulse + PULSE, target]], 1, "JvN29")[1, 0, 1] == left


@pytest.mark.parametrize(("other", "passes"), [(SOUTH + PULSE, True), (SOUTH, False), (0, True)])
def test_a_confluent_cell_is_an_and_gate_with_a_delay(other, passes):
    boards = simulate([[0, other, 0], [EAST + PULSE, CONFLUENT, EAST]], 4, "JvN29")
    assert boards[:, 1, 2].tolist() == [EAST, EAST, EAST, EAST + PULSE * passes, EAST]


@pytest.mark.parametrize("rule", ["Nobili32", "Hutton32", "JvN-32"])
def test_signals_cross_in_the_variants(rule):
    board = simulate([[0, SOUTH, 0], [EAST + PULSE, CONFLUENT, EAST], [0, SOUTH, 0]], 2, rule)[2]
    assert (board[1, 2], board[2, 1]) == (EAST + PULSE, SOUTH)


def test_huttons_wire_builds_relative_to_itself_and_draws_back():
    upward = np.array([[0, *(state + 1 for state in wire("100011")[::-1])]]).T  # a left turn, then back
    assert simulate(upward, 10, "Hutton32")[-1].ravel().tolist() == [WEST, 0, *[NORTH] * 5]


@needs("bgolly")
@pytest.mark.parametrize(("rule", "count"), [("JvN29", 29), ("Nobili32", 32), ("Hutton32", 32)])
def test_soups_agree_with_bgolly(rule, count):
    mix = [*range(count), *range(EAST, EAST + 8), *range(EAST, EAST + 8), *[CONFLUENT] * 8]
    soup = np.pad(np.random.default_rng(0).choice(mix, (80, 80)), 9)
    soup[0, 0] = CONFLUENT  # holds the corner, since bgolly saves no position
    liferender.Scene(pattern=soup, rule=rule).save("in.rle")
    command = "bgolly -a JvN -m 7 -i 1 -q -q -o out.rle in.rle"
    subprocess.run(command.split(), check=True, capture_output=True)
    assert (states(pattern="out.rle", view="98x98") == simulate(soup, 7, rule)[-1]).all()


def test_the_gallerys_arm_builds_five_cells_and_draws_back():
    board = states(pattern=str(ROOT / "gallery/construction-arm.rle"), start=295, view="40x26")
    assert board[11, 31:36].tolist() == [EAST, NORTH, WEST, SOUTH, CONFLUENT]
    assert np.count_nonzero(board[:, 31:]) == 5


def test_the_eight_arrows_have_clearly_different_colours():
    picture = still(pattern="IJKLQRST!", rule="JvN29", view="8x1", style={"cell_size": 10, "grid": False})
    colors = centres(picture, 10)[0, :, :3].astype(int)
    assert min(np.linalg.norm(a - b) for a, b in combinations(colors, 2)) > 55
