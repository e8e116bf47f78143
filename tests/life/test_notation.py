"""Rules as other programs spell them."""

import logging

import numpy as np
import pytest
from helpers import error_of, states, write

from liferender import InputError, Scene, simulate

SOUP = np.random.default_rng(1).integers(0, 2, (24, 24))


@pytest.mark.parametrize(
    ("theirs", "gollys"),
    [
        ("r2b4t5s4t8", "R2,C0,M1,S4..8,B4..5,NM"),
        ("r5b34t45s34t58", "bugs"),
        ("g4r2b7t9s6t12", "R2,C4,M1,S6..12,B7..9,NM"),
        ("Faders", "2/2/25"),
        ("Ebb&Flow II", "012468/37/18"),
        ("B3/S2-3", "B3/S23"),
    ],
)
def test_other_spellings_run(theirs, gollys):
    assert np.array_equal(simulate(SOUP, 3, theirs), simulate(SOUP, 3, gollys))
    write("a.rle", f"x = 3, y = 1, rule = {theirs}\n3o$o2bo!")
    assert np.array_equal(states(pattern="a.rle", start=1), states(pattern="a.rle", start=1, rule=gollys))


def test_a_rule_file_comes_before_a_name_from_mcell():
    write("Snake.rule", "@RULE Snake\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n")
    assert states(pattern="glider", rule="Snake", start=3, margin=0).tolist() == [
        [0, 1, 0],
        [0, 0, 1],
        [1] * 3,
    ]


@pytest.mark.parametrize(
    ("rule", "meant"),
    [("B3/S1-5", "B3/S12345"), ("B3-6/S23", "B3456/S23"), ("1-3/2/4", "123/2/4"), ("b3s1-5", "b3s12345")],
)
def test_a_range_of_counts_is_an_error_but_in_a_pattern_file(rule, meant, caplog):
    caplog.set_level(logging.INFO, "liferender")
    assert meant in error_of(f"{{pattern: glider, rule: {rule}}}")
    write("a.rle", f"x = 3, y = 1, rule = {rule}:T9,9\n3o!")
    gollys = Scene(pattern="a.rle", rule=rule.replace("-", "") + ":T9,9")
    assert Scene(pattern="a.rle").to_bytes("rle") == gollys.to_bytes("rle") and "as in Golly" in caplog.text


def test_caviewers_checkerboard_is_not_taken_for_the_other():
    write("a.rle", "x = 1, y = 1, rule = R1,C2,S,B1,Nb\no!")
    said = error_of("pattern: a.rle")
    assert "ND" in said and "NB" in said


@pytest.mark.parametrize("reach", [6, 7])
def test_a_wolfram_rule_of_a_long_range(reach):
    random, width = np.random.default_rng(reach), 2 * reach + 1
    table, row = random.integers(0, 2, 2**width), random.integers(0, 2, 40)
    table[0] = 0
    number = int("".join(map(str, table[::-1])), 2)
    expected = [table[int("".join(map(str, np.roll(row, reach - x)[:width])), 2)] for x in range(40)]
    keys = {"pattern": row, "rule": {"wolfram": number, "range": reach}, "board": {"edges": "wrap"}}
    assert states(**keys, start=1).tolist() == [expected]
    Scene(**keys).save("a.rle")
    assert states(pattern="a.rle", start=1).tolist() == [expected]


@pytest.mark.parametrize(("digits", "said"), [(3000, "2^8192 - 1"), (200_000, "limit of 100,000")])
def test_a_wolfram_number_that_is_too_long(digits, said):
    with pytest.raises(InputError) as caught:
        Scene(pattern="O", rule={"wolfram": "9" * digits, "range": 6})
    assert said in str(caught.value) and len(str(caught.value)) < 300
