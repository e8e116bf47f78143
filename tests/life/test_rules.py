"""Each rule family against its definition."""

from base64 import b64encode
from itertools import product
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import error_of, rectangle, run, states, write
from hypothesis import given
from hypothesis import strategies as st

import liferender
from liferender import simulate

LIFE_AS_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
CLOCKWISE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def random_board(count=2, seed=0):
    return np.pad(np.random.default_rng(seed).integers(0, count, (9, 9)), 4)


def assert_runs_as(rule, transition, count=2, radius=1, generations=3):
    board = random_board(count)
    expected = {(x, y): int(state) for (y, x), state in np.ndenumerate(board) if state}
    for result in simulate(board, generations, rule)[1:]:
        expected = naive.step(expected, transition, radius)
        assert result.tolist() == [[expected.get((x, y), 0) for x in range(17)] for y in range(17)]


@pytest.mark.parametrize(
    "rule",
    [
        "B3/S23",
        "b3/s23",
        "23/3",
        "S23/B3",
        "b3s23",
        "B3_S23",
        "B3 / S23",
        "Life",
        "23/3/2",
        "B3/S2cekain3",
        LIFE_AS_MAP,
        "R1,C0,M0,S2..3,B3..3,NM",
        "R1,C2,S2-3,B3",
        "1,3,3,3,4",
        "B3-/S2-3",
        "23/B3",
        "B3/S23:T",
        "Conway's Game of Life",
        "R1,C2,S2-3,B3,N@ff",
        "R1,C2,S2-3,B3,NW111101111",
        "R1,C2,S5-7,B6,NW222212222",
    ],
)
def test_spellings_of_life(rule):
    assert_runs_as(rule, naive.counting({3}, {2, 3}))


@pytest.mark.parametrize(
    ("name", "birth", "survival", "count"),
    [("highlife", "36", "23", 2), ("seeds", "2", "", 2), ("day-and-night", "3678", "34678", 2),
     ("Brian's Brain", "2", "", 3), ("star-wars", "2", "345", 4), ("B2/S/C3", "2", "", 3),
     ("DryLife", "37", "23", 2), ("Day & Night", "3678", "34678", 2), ("3-4 Life", "34", "34", 2),
     ("34 Life", "34", "34", 2), ("2×2", "36", "125", 2), ("Pedestrian Life", "38", "23", 2),
     ("Vote 4/5", "4678", "35678", 2), ("H-trees", "1", "012345678", 2), ("Frogs", "34", "12", 3)],
)  # fmt: skip
def test_names(name, birth, survival, count):
    assert_runs_as(name, naive.counting({*map(int, birth)}, {*map(int, survival)}, states=count), count)


def test_isotropic_letters():
    def just_friends(at):
        ring = [at(*offset) for offset in CLOCKWISE]
        adjacent = any(ring[i] and ring[i - 1] for i in range(8))
        return sum(ring) in (1, 2) if at(0, 0) else sum(ring) == 2 and not adjacent

    assert_runs_as("B2-a/S12", just_friends)


def test_every_listed_name_runs():
    names = [line.split()[0] for line in run("list", "rules").stdout.splitlines()]
    assert len(names) > 55
    names.remove("traffic")  # It is for one row.
    assert all(simulate(random_board(), 1, name).shape == (2, 17, 17) for name in names)


def test_tlife():
    def transition(at):
        ring = "".join(str(at(*offset)) for offset in CLOCKWISE)
        turns = {each[i:] + each[:i] for each in (ring, ring[0] + ring[:0:-1]) for i in (0, 2, 4, 6)}
        survives = ring.count("1") == 2 and "10001000" not in turns or "11100100" in turns  # noqa: RUF021
        return ring.count("1") == 3 or (at(0, 0) and survives)

    assert_runs_as("tlife", transition, generations=6)


HEXAGON = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]


def hexagonal_letter(at):
    live = [place for place, offset in enumerate(HEXAGON) if at(*offset) == 1]
    few = live if len(live) <= 3 else sorted(set(range(6)) - set(live))
    gaps = sorted((after - before) % 6 for before, after in zip(few, few[1:] + few[:1], strict=True))
    letters = {(1, 5): "o", (2, 4): "m", (3, 3): "p", (1, 1, 4): "o", (1, 2, 3): "m", (2, 2, 2): "p"}
    return f"{len(live)}{letters.get(tuple(gaps), '')}"


@pytest.mark.parametrize(
    ("rule", "birth", "survival", "count"),
    [
        ("B2o/S2m34H", "2o", "2m 3o 3m 3p 4o 4m 4p", 2),
        ("B2-m3m4p/S13p4-pH", "2o 2p 3m 4p", "1 3p 4o 4m", 2),
        ("b2p3o4m/s2o4o5h", "2p 3o 4m", "2o 4o 5", 2),
        ("2m3o/2o3m/3H", "2o 3m", "2m 3o", 3),
    ],
)
def test_hexagonal_letters(rule, birth, survival, count):
    def transition(at):
        own, letter = at(0, 0), hexagonal_letter(at)
        if own == 0:
            return letter in birth.split()
        return 1 if own == 1 and letter in survival.split() else (own + 1) % count

    assert_runs_as(rule, transition, count)


def test_a_hexagonal_map_under_history_is_in_reading_order():
    data = bytes(range(3, 250, 16))
    bits, cells = (
        "".join(f"{byte:08b}" for byte in data),
        [(-1, -1), (0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (1, 1)],
    )

    def transition(at):
        return int(bits[int("".join(str(at(*cell) % 2) for cell in cells), 2)]) or (2 if at(0, 0) else 0)

    assert_runs_as(f"MAP{b64encode(data).decode().rstrip('=')}History", transition)


@given(st.binary(min_size=64, max_size=64))
def test_map_rules(data):
    data = bytes([data[0] & 127]) + data[1:]
    bits = "".join(f"{byte:08b}" for byte in data)

    def lookup(at):
        return int(bits[int("".join(str(at(dx, dy)) for dy, dx in product((-1, 0, 1), repeat=2)), 2)])

    assert_runs_as("MAP" + b64encode(data).decode(), lookup, generations=1)


@pytest.mark.parametrize("middle", [0, 1])
@pytest.mark.parametrize(
    ("shape", "is_inside"),
    [
        ("M", lambda x, y: True),
        ("N", lambda x, y: abs(x) + abs(y) <= 3),
        ("C", lambda x, y: x * x + y * y < 3.5**2),
    ],
)
def test_larger_than_life(shape, is_inside, middle):
    offsets = [(x, y) for x, y in product(range(-3, 4), repeat=2) if is_inside(x, y) and (middle or x or y)]
    transition = naive.counting(range(6, 11), range(5, 15), offsets, 3)
    assert_runs_as(f"R3,C3,M{middle},S5..14,B6..10,N{shape}", transition, 3, radius=3, generations=2)


@pytest.mark.parametrize(
    ("shape", "picture"),
    [
        ("2", "..O.. .OOO. OO.OO .OOO. ..O.."),
        ("B", ".O.O. O.O.O .O.O. O.O.O .O.O."),
        ("D", "O.O.O .O.O. O...O .O.O. O.O.O"),
        ("+", "..O.. ..O.. OO.OO ..O.. ..O.."),
        ("X", "O...O .O.O. ..... .O.O. O...O"),
        ("*", "O.O.O .OOO. OO.OO .OOO. O.O.O"),
        ("#", ".O.O. OOOOO .O.O. OOOOO .O.O."),
        ("H", "OOO.. OOOO. OO.OO .OOOO ..OOO"),
        ("A", "O.O.. .OO.. OO.OO ..OO. ..O.O"),
        ("3", "..O.. ..O.. OO... ...O. ....O"),
        ("@f1fd42", "OOOO. ..OOO OO.OO .O.O. ...O."),
        ("@F1FD42H", "OOOO. ..OOO OO.OO .O.O. ...O."),
    ],
)
def test_the_other_neighborhoods(shape, picture):
    rows = enumerate(picture.split(), -2)
    offsets = [(x, y) for y, row in rows for x, cell in enumerate(row, -2) if cell == "O"]
    assert_runs_as(f"R2,C3,S1,3-5,B2-3,N{shape}", naive.counting({2, 3}, {1, 3, 4, 5}, offsets, 3), 3, 2, 2)


def summing(weights, birth, survival, state_weights=(0, 1)):
    radius = len(weights) // 2

    def transition(at):
        total = sum(
            weight * state_weights[at(x - radius, y - radius)] for (y, x), weight in np.ndenumerate(weights)
        )
        own = at(0, 0)
        if own == 0:
            return total in birth
        return 1 if own == 1 and total in survival else (own + 1) % len(state_weights)

    return transition


@pytest.mark.parametrize(
    ("rule", "weights", "birth", "survival", "state_weights"),
    [
        ("R1,C2,S0-5,B3-4,NW12390a1f2", [[1, 2, 3], [-1, 0, -2], [1, -7, 2]], {3, 4}, range(6), (0, 1)),
        ("R1,C2,S20-40,B24-30,NW8508108585100a1010", [[-5, 8, 16], [-5, -5, 16], [10, 16, 16]],
         range(24, 31), range(20, 41), (0, 1)),
        ("R1,C4,S3-8,B4-5,NW111111101,0213", [[1, 1, 1], [1, 1, 1], [1, 0, 1]],
         {4, 5}, range(3, 9), (0, 2, 1, 3)),
        ("R1,C3,S2-3,B2,NW120101011", [[1, 2, 0], [1, 0, 1], [0, 1, 1]], {2}, {2, 3}, (0, 1, 0)),
        ("R1,C2,S7-9,B4-5,NG", [[1, 2, 1], [2, 4, 2], [1, 2, 1]], {4, 5}, {7, 8, 9}, (0, 1)),
        ("R1,C0,M1,S7..9,B4..5,NG", [[1, 2, 1], [2, 5, 2], [1, 2, 1]], {4, 5}, {7, 8, 9}, (0, 1)),
    ],
)  # fmt: skip
def test_weights(rule, weights, birth, survival, state_weights):
    assert_runs_as(rule, summing(weights, birth, survival, state_weights), len(state_weights))


def test_wide_neighborhoods_of_many_pieces_are_summed_exactly():
    weights = np.random.default_rng(1).integers(0, 8, (27, 27))
    digits = "".join(map(str, weights.ravel()))
    checkerboard = np.indices((27, 27)).sum(axis=0) % 2
    board = np.random.default_rng(2).integers(0, 2, (60, 70))
    for shape, kernel, least in ((f"W{digits}", weights, 1200), ("B", checkerboard, 175)):
        sums = np.einsum(
            "yxij,ij->yx", np.lib.stride_tricks.sliding_window_view(np.pad(board, 13), (27, 27)), kernel
        )
        result = simulate(board, 1, f"R13,C2,S{least}-{kernel.sum()},B{least}-{kernel.sum()},N{shape}")[1]
        assert result.any() and (result == (sums >= least)).all()


@pytest.mark.parametrize("survival", [range(3, 10), range(10, 25)])
def test_b0_with_a_range_is_inverted_on_the_plane_and_true_on_a_board(survival):
    rule, stays_alive = f"R2,C2,S{survival[0]}-{survival[-1]},B0-5", int(24 in survival)
    board = np.pad(random_board(), 4)
    shown = states(pattern=board, rule=rule, start=3, view="25x25")
    true = states(
        pattern=board ^ stays_alive,
        rule=rule,
        start=3,
        board={"size": "25x25", "edges": "wrap"},
        view="25x25",
    )
    offsets = [offset for offset in product(range(-2, 3), repeat=2) if offset != (0, 0)]
    cells = {(x, y): int(state) ^ stays_alive for (y, x), state in np.ndenumerate(board)}
    for _ in range(3):
        cells = naive.step(
            cells,
            naive.counting(range(6), survival, offsets),
            2,
            (0, 0, 25, 25),
            lambda x, y: (x % 25, y % 25),
        )
    assert true.tolist() == [[cells.get((x, y), 0) for x in range(25)] for y in range(25)]
    assert shown.any() and (shown == 1 - true).all()


def test_hrot_never_counts_the_centre():
    board = random_board()
    assert (
        simulate(board, 4, "R5,C2,S33-57,B34-45") == simulate(board, 4, "R5,C0,M1,S34..58,B34..45,NM")
    ).all()


@pytest.mark.parametrize(
    ("rule", "birth", "survival"), [("B03/S23", {0, 3}, {2, 3}), ("B036/S128", {0, 3, 6}, {1, 2, 8})]
)
def test_b0_is_shown_against_a_dead_background(rule, birth, survival):
    board, stays_alive = random_board(), int(8 in survival)
    # Where the background stays alive, even the first generation is taken as inverted.
    true = {(x, y): int(state) ^ stays_alive for (y, x), state in np.ndenumerate(board)}
    for generation, shown in enumerate(simulate(board, 4, rule)):
        background = stays_alive or generation % 2
        assert shown.tolist() == [[true.get((x, y), 0) ^ background for x in range(17)] for y in range(17)]
        true = naive.step(
            true, naive.counting(birth, survival), 1, (0, 0, 17, 17), lambda x, y: (x % 17, y % 17)
        )


def test_a_b0_pattern_saved_at_an_odd_generation_carries_on():
    keys = {"pattern": "acorn", "rule": "B03/S23", "view": rectangle(-9, -9, 25, 25)}
    liferender.Scene(**keys, start=3).save("odd.rle")
    assert (states(pattern="odd.rle", view=keys["view"], start=3) == states(**keys, start=6)).all()


def test_history():
    def transition(at):
        own, ring = at(0, 0), [at(*offset) for offset in naive.MOORE]
        count = sum(state % 2 for state in ring)
        if own % 2:
            return own if count in (2, 3) and 6 not in ring else 2 if own == 1 else 4
        return own if own == 6 or count != 3 else 3 if own == 4 else 1

    assert_runs_as("LifeHistory", transition, 7)


def test_wireworld():
    def transition(at):
        heads = sum(at(*offset) == 1 for offset in naive.MOORE)
        return (0, 2, 3, 1 if heads in (1, 2) else 3)[at(0, 0)]

    assert_runs_as("wireworld", transition, 4)


def test_immigration():
    def transition(at):
        live = [at(*offset) for offset in naive.MOORE if at(*offset)]
        if at(0, 0):
            return at(0, 0) if len(live) in (2, 3) else 0
        return sorted(live)[1] if len(live) == 3 else 0

    assert_runs_as("immigration", transition, 3, generations=5)


def test_langtons_ant_walks_as_an_ant_does():
    black, place, heading = set(), 0j, -1j
    for _ in range(700):
        heading *= -1j if place in black else 1j
        black ^= {place}
        place += heading
    board = states(pattern="langtons-ant", start=700, view=rectangle(-20, -20, 40, 40))
    assert {complex(x - 20, y - 20) for y, x in np.argwhere((board == 1) | (board > 5))} == black
    assert board[int(place.imag) + 20, int(place.real) + 20] % 4 == {-1j: 2, 1: 3, 1j: 0, -1: 1}[heading]


def test_langtons_loop_copies_itself_in_151_generations():
    parent = states(pattern="langtons-loop", view="15x10")
    child = states(pattern="langtons-loop", start=151, view=rectangle(11, 0, 15, 10))
    assert (child == parent).all()


@pytest.mark.parametrize("edges", ["infinite", "dead", "wrap"])
def test_all_wolfram_rules_in_their_true_states(edges):
    first = [0, 1, 0, 1, 1, 0, 1, 1, 1, 0, 0, 1]
    suffix, pad = {"infinite": ("", 40), "dead": (":P12,1", 0), "wrap": (":T12,1", 0)}[edges]
    for number in range(256):
        row = [0] * pad + first + [0] * pad
        for shown in simulate(first, 35, f"W{number}{suffix}"):
            assert shown.tolist() == row[pad : pad + 12]
            wide = [0, *row, 0] if edges == "dead" else [row[-1], *row, row[0]]
            row = [
                number >> (4 * a + 2 * b + c) & 1 for a, b, c in zip(wide, wide[1:], wide[2:], strict=False)
            ]


def test_the_worksheet_strip_settles_in_its_fourth_row():
    rows = simulate([cell == "O" for cell in ".O.OO.OOO..OO"], 4, "1/2").tolist()
    assert rows[2] != rows[3] == rows[4] == [0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1]


def test_one_cell_under_birth_on_one_is_pascals_triangle_modulo_two():
    for n, row in enumerate(simulate([0] * 31 + [1] + [0] * 31, 31, "/1")):
        assert np.flatnonzero(row).tolist() == [31 - n + 2 * k for k in range(n + 1) if k & n == k]


def table(neighborhood, symmetries, lines):
    return write(
        "Test.rule",
        f"@RULE Test\n@TABLE\nn_states:3\nneighborhood:{neighborhood}\nsymmetries:{symmetries}\n{lines}\n",
    )


@pytest.mark.parametrize(
    ("neighborhood", "size", "symmetries", "images"),
    [
        ("Moore", 8, "none", 1),
        ("Moore", 8, "reflect_horizontal", 2),
        ("Moore", 8, "rotate4", 4),
        ("Moore", 8, "rotate8", 8),
        ("Moore", 8, "rotate4reflect", 8),
        ("Moore", 8, "rotate8reflect", 16),
        ("Moore", 8, "permute", 56),
        ("vonNeumann", 4, "rotate4", 4),
        ("vonNeumann", 4, "rotate4reflect", 8),
        ("vonNeumann", 4, "permute", 12),
        ("hexagonal", 6, "rotate2", 2),
        ("hexagonal", 6, "rotate3", 3),
        ("hexagonal", 6, "rotate6reflect", 12),
        ("oneDimensional", 2, "none", 1),
        ("oneDimensional", 2, "reflect", 2),
    ],
)
def test_table_symmetries(neighborhood, size, symmetries, images):
    """Count the placings of a 1 and a 2 around an empty cell that match one lopsided transition."""
    rule = table(neighborhood, symmetries, "012" + "0" * (size - 2) + "1")
    pairs = [(a, b) for a in CLOCKWISE for b in CLOCKWISE if a != b]
    board = np.zeros((3, 4 * len(pairs)), int)
    for index, pair in enumerate(pairs):
        for state, (dx, dy) in enumerate(pair, 1):
            board[1 + dy, 4 * index + 1 + dx] = state
    assert simulate(board, 1, str(rule))[1, 1, 1::4].sum() == images


def test_table_variables_are_bound_and_the_first_match_wins():
    rule = table(
        "vonNeumann",
        "none",
        "var a={1,2}\nvar b=a\nvar c={0,b}\nvar d={c}\n0,a,a,c,d,a\n0,a,b,c,d,1 # two that differ",
    )

    def transition(at):
        north, east = at(0, -1), at(1, 0)
        return at(0, 0) or (north and east and (north if north == east else 1))

    assert_runs_as(str(rule), transition, 3)


def test_a_tree_reads_north_west_east_south_centre():
    nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6"
    rule = write(
        "West.rule", f"@RULE West\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n{nodes}\n@TABLE\nunread"
    )
    assert_runs_as(str(rule), lambda at: at(-1, 0))


def test_compeau_lists_run_clockwise_from_north_west_with_dead_edges():
    write("rule.txt", "010000000:1\n")
    write("board.csv", "1,0,0,0\n0,0,0,0\n0,0,0,1\n")
    assert states(pattern="board.csv", rule="rule.txt", start=1, view="4x4").tolist() == [
        [0] * 4,
        [0, 1, 0, 0],
        [0] * 4,
        [0] * 4,
    ]


def test_a_pattern_finds_its_rule_beside_itself():
    table("vonNeumann", "none", "100002")
    write("other/scene.yaml", "pattern: ../a.rle")
    write("a.rle", "x = 1, y = 1, rule = test\no!")
    assert liferender.load("other/scene.yaml").save("a.csv")
    assert states(pattern="a.rle", start=1, view="1x1").tolist() == [[2]]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("Missing", "Missing.rule"),
        ("B9/S", "cannot count 9"),
        ("B1a/S", "1a is not"),
        ("B3/S23:Q3", "bounded grid"),
        ("W256", "0 to 255"),
        ("lief", "'life'"),
        ("30", "W30"),
        ("MAPabc", "base64"),
        ("B2o/S2m", "ends in H"),
        ("B2a/S2H", "use o m p"),
        ("R2,C2,S1,B1,NQ", "no neighbourhood 'NQ'"),
        ("R2,C2,S1,B1,N@ff", "6 hexadecimal"),
        ("R1,C2,S1,B1,NW1111", "9 or 18"),
        ("R1,C3,S1,B1,NW111101111,01", "2 state weights"),
        ("R51,C2,S1,B1,NG", "at most 50"),
        ("B03/S23History", "without B0"),
    ],
)
def test_a_bad_rule_is_named_with_its_line(rule, said):
    write("a.rle", f"#C\nx = 1, y = 1, rule = {rule}\no!")
    error = error_of("pattern: a.rle")
    assert error.startswith("a.rle:2:22: ") and said in error


def test_a_table_that_fills_empty_space_needs_a_board():
    table("vonNeumann", "none", "000001")
    assert "finite board" in error_of("pattern: O\nrule: Test.rule")
    assert states(pattern="O", rule="Test.rule", board={"size": "3x1"}, start=1).tolist() == [[1, 0, 1]]


@pytest.mark.parametrize(
    "name", ["tHighLife", "DLife", "QuadLife", "DrighLife", "WireWorld2", "Codd", "SuperLife", "2diagonal"]
)
def test_the_name_of_a_rule_that_we_lack_suggests_no_other(name):
    error = error_of(f"pattern: glider\nrule: {name}")
    assert "there is no rule" in error and "mean" not in error


@pytest.mark.parametrize(
    ("rule", "cells", "family"),
    [
        ("B0/S2Super", "A.pA$F!", "a Super rule"),
        ("345/2/4Super", "A.pA$F!", "a Super rule"),
        ("B0/S2Investigator:T20,20", "A.T$F!", "an Investigator rule"),
        ("B2/S12LB", "obo$o!", "a triangular rule"),
        ("B2/S12LR", "obo$o!", "a triangular rule"),
        ("B2/S1HT", "obo$o!", "a hexagonal tripod rule"),
        ("1/2/4HT", "A.C$B!", "a hexagonal tripod rule"),
        ("2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15", "A.O$B!", "a partitioned (PCA) rule"),
        ("B3/S23/F0/K4/L2", "A.B$B!", "a BSFKL rule"),
        ("Life|HighLife", "obo$o!", "an alternating rule"),
        ("B45/S34L", "obo$o!", "a triangular rule"),
        ("B4X/S2YLV", "obo$o!", "a triangular rule"),
        ("34/45/4LE", "A.C$B!", "a triangular rule"),
        ("R2,C3,S6-9,B7-8,NL", "A.B$B!", "a triangular rule"),
        ("R1,C2,S2,B3,N@efL", "obo$o!", "a triangular rule"),
        ("B3/S23|B36/S23", "obo$o!", "an alternating rule"),
    ],
)
def test_an_unsupported_rule_is_named_and_its_first_generation_drawn(rule, cells, family):
    write("a.rle", f"x = 3, y = 2, rule = {rule}\n{cells}")
    drawn = run("render", "a.rle", "-o", "a.png", "-o", "copy.rle")
    assert drawn.exit_code == 0 and family in drawn.stderr and "generation 0" in drawn.stderr
    assert f"rule = {rule}\n{cells}" in Path("copy.rle").read_text()
    for more in (["-o", "a.gif"], ["--set", "start=1", "-o", "b.png"]):
        refused = run("render", "a.rle", *more)
        assert refused.exit_code and "does not support" in refused.stderr and "mean" not in refused.stderr


def test_a_pattern_in_gollys_layout_finds_its_rule():
    write(
        "golly/Rules/Fade.rule",
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n",
    )
    write("golly/Patterns/Loops/dot.rle", "x = 1, y = 1, rule = Fade\nA!")
    assert states(pattern="golly/Patterns/Loops/dot.rle", start=1, margin=0) == 2
