"""Soups of several states, repeated patterns, states by name, and patterns of any numbers."""

import numpy as np
import pytest
from helpers import error_of, rectangle, scene, states, write

from liferender import Scene

NAMES = "@RULE Woods\n@NAMES\n0 empty\n1 tree\n2 fire\n"
TABLE = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"


@pytest.fixture
def woods():
    return write("Woods.rule", NAMES + TABLE)


def soup(random, size="200x200", seed=5, **keys):
    return states(pattern={"random": random, "size": size, "seed": seed}, view=size, **keys)


def draws(count, seed):
    """SplitMix64, from its definition."""
    for number in range(1, count + 1):
        z = (seed + number * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield (z ^ z >> 31) / 2**64


def test_each_cell_takes_one_draw(woods):
    expected = [1 if draw < 0.6 else 2 if draw < 0.7 else 0 for draw in draws(600, 5)]
    for chances in ({"tree": 0.6, "fire": 0.1}, {2: "10%", 1: "60%"}, {"empty": 0.3, "fire": 0.1, 1: 0.6}):
        assert soup(chances, "30x20", rule=woods).ravel().tolist() == expected


def test_one_live_state_is_the_usual_soup():
    assert np.array_equal(soup({1: 0.35}), soup(0.35)) and np.array_equal(soup("equal"), soup(0.5))


def test_equal_gives_every_state_its_share():
    assert np.allclose(np.bincount(soup("equal", rule="/2/14").ravel()) / 200**2, [1 / 14] * 14, atol=0.005)


@pytest.mark.parametrize(
    ("random", "said"),
    [
        ("{tre: 50%}", "Did you mean 'tree'?"),
        ("{3: 50%}", "has no state 3"),
        ("{tree: 70%, fire: 40%}", "add up to 110%"),
        ("{empty: 20%, tree: 20%}", "add up to 40%"),
        ("{tree: 20%, 1: 20%}", "given twice"),
        ("{tree: 60}", "from 0 to 1"),
        ("equall", "Did you mean 'equal'?"),
    ],
)
def test_wrong_chances(random, said, woods):
    assert said in error_of(f"rule: Woods.rule\npattern: {{random: {random}, size: 5x5}}")


def test_a_key_takes_the_names_of_states(woods):
    pattern = {"use": "T*.T", "key": {"T": "tree", "*": "fire"}}
    assert states(pattern=pattern, rule=woods, margin=0).tolist() == [[1, 2, 0, 1]]
    said = error_of("rule: Woods.rule\npattern: {use: TT, key: {T: tre}}")
    assert said.startswith("scene.yaml:2:29") and "'tree'" in said


def test_a_repeated_row_keeps_its_dead_cells():
    keys = {"pattern": {"use": "0001010", "repeat": 20}, "rule": "W184", "board": {"edges": "wrap"}}
    assert states(**keys, generations=0).tolist() == [[0, 0, 0, 1, 0, 1, 0] * 20]


def test_a_pattern_is_repeated_before_it_is_placed():
    tile = [[0, 0, 0], [0, 1, 1], [0, 1, 0]]
    assert np.array_equal(states(pattern={"use": tile, "repeat": "4x2"}), np.tile(tile, (2, 4)))
    turned = {"use": tile, "repeat": "4x2", "flip": "x", "at": [5, 5]}
    assert np.array_equal(
        states(pattern=turned, view=rectangle(5, 5, 11, 5)), np.tile(tile, (2, 4))[1:, :0:-1]
    )


def test_late_placements_are_repeated_too():
    late = [{"use": "block"}, {"use": "block", "at": [0, 4], "generation": 2}]
    pattern = {"use": late, "repeat": "1x1"}
    assert [states(pattern=pattern, start=start).sum() for start in (1, 2)] == [4, 8]


@pytest.mark.parametrize(("repeat", "said"), [("1e6x1e6", "50 million"), ("0", "a size")])
def test_too_many_or_too_few_repeats(repeat, said):
    assert said in error_of(f"pattern: {{use: glider, repeat: {repeat}}}")


SAME = {"next": "self"}


def test_a_rule_without_states_takes_any_numbers():
    numbers = [[20000, 0, -1], [0.5, 1, 255]]
    np.savetxt("a.csv", numbers, delimiter=",")
    np.save("a.npy", numbers)
    for pattern in (numbers, np.array(numbers), "a.csv", "a.npy", {"use": "a.csv", "at": [0, 0]}):
        text = Scene(pattern=pattern, rule=SAME, start=1, view="3x2").to_bytes("csv")
        assert text == b"20000,0,-1\n0.5,1,255\n"
    for written, text in (("[[20000]]", b"20000\n"), ("[1, -1, 0.5]", b"1,-1,0.5\n"), ("[300]", b"300\n")):
        assert scene(f"rule: {{next: self}}\npattern: {written}").to_bytes("csv") == text
    assert "NaN" in error_of("rule: {next: self}\npattern: [[1, nan]]")
    assert "no list of them" in error_of("rule: {next: self}\npattern: {random: equal, size: 3x3}")
