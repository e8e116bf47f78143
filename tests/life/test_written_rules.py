"""Rules that a scene writes out give the cells that Python gives, one cell at a time."""

import random
import subprocess
from collections import Counter
from contextlib import suppress
from pathlib import Path

import naive_written
import numpy as np
import pytest
from helpers import as_dict, error_of, needs, states, still, write

import liferender
from liferender.geometry import Rect
from liferender.life.engines.bit_rule import counts_in_bits
from liferender.life.engines.dense import Dense
from liferender.life.engines.hashlife import HashLife
from liferender.life.engines.tiles import Tiles
from liferender.life.quadtree import Tree
from liferender.life.rules import Ability
from liferender.life.rules.written.draws import draws
from liferender.life.topology import Topology
from liferender.record.run import Run
from liferender.record.sampling import Channels, Request, samples
from liferender.scene.loader import load_node
from liferender.scene.syntax.nodes import from_python

LIFE = {
    "states": ["dead", "alive"],
    "cases": ["alive -> dead if count(alive) not in (2, 3)", "dead -> alive if count(alive) == 3"],
}
WIREWORLD = {
    "states": ["empty", "head", "tail", "wire"],
    "cases": ["head -> tail", "tail -> wire", "wire -> head if count(head) in (1, 2)"],
}
BRAIN = {
    "states": ["off", "on", "dying"],
    "cases": ["off -> on if count(on) == 2", "on -> dying", "dying -> off"],
}
NAMES = ["sea", "land", "ice", "lava", "ash"]


def world_of(**keys):
    return load_node(from_python(keys, Path.cwd()), "test").panels[0].world


def numbers(**keys):
    return np.loadtxt(liferender.Scene(**keys).save("numbers.csv")[0], delimiter=",", ndmin=2)


def soup(states, height=14, width=16, seed=0):
    return np.random.default_rng(seed).integers(0, states, (height, width))


class Writer:
    """Writes random rules, with every word of the language."""

    def __init__(self, seed, is_plain=False):
        self.dice, self.is_plain, self.lets = random.Random(seed), is_plain, []
        self.one_of = self.dice.choice
        self.states = self.one_of([2, 2, 3, 4] if is_plain else [0, 0, 2, 3, 5])
        self.dimensions = 2 if is_plain else self.one_of([1, 2, 2])

    def state(self):
        return self.one_of(NAMES[: self.states] or ["0", "1", "2"])

    def leaf(self, inside):
        offset = ", ".join(str(self.dice.randint(-1, 2 - self.is_plain)) for _ in range(self.dimensions))
        options = [
            "self",
            "self",
            f"at({offset})",
            str(self.dice.randint(0, 9)),
            "0.5",
            "30%",
            "300",
            *self.lets,
        ]
        if inside:
            return self.one_of([*options, *["n"] * 8, "dx", "dy"])
        options += [f"count({self.state()})"] * 3
        return self.one_of(
            options + ([] if self.is_plain else ["random()", "pick(n)", "x", "y", "generation"])
        )

    def number(self, depth, inside=False):
        if depth <= 0:
            return self.leaf(inside)
        a, b, test = (
            self.number(depth - 1, inside),
            self.number(depth - 2, inside),
            self.test(depth - 1, inside),
        )
        options = [f"({a} {op} {b})" for op in "+-*+-"] + [f"({a} {self.one_of(['/', '//', '%'])} {b})"]
        options += [f"({a} {op} {self.one_of([2, 3, 4, -3])})" for op in ("//", "%", "/")]
        options += [
            f"abs({a})",
            f"floor({a})",
            f"(-{a})",
            f"min({a}, {b})",
            f"max({a}, {b})",
            f"(floor({a}) ** 2)",
        ]
        options += [f"({a} if {test} else {b})", f"({test})", f"({a} // {b} if {b} else 1)"]
        if not inside:
            reach = self.one_of(["", "", "" if self.is_plain else ", range=2"])
            inner = self.one_of(["n", f"n + {self.number(depth - 1, True)}"])
            options += [f"{name}({inner}{reach})" for name in ("sum", "mean", "min", "max", "count")]
            options += [f"count(n == {self.number(depth - 2, True)}{reach})"]
        return self.one_of(options)

    def test(self, depth, inside=False):
        a, b = self.number(depth - 1, inside), self.number(depth - 2, inside)
        options = [f"{a} {op} {b}" for op in ("<", "<=", "==", "!=", ">", ">=")]
        options += [f"{a} in (1, 2)", f"{a} not in (0, 3)", f"0 < {a} <= {b}", f"not {a}", a]
        if depth > 1:
            options += [
                f"({self.test(depth - 1, inside)}) {op} ({self.test(1, inside)})" for op in ("and", "or")
            ] * 2
        return self.one_of(options)

    def result(self):
        formula = self.number(3)
        return f"floor({formula}) % {self.states}" if self.states and self.dice.random() < 0.95 else formula

    def case(self):
        sources = self.one_of(["any", self.state(), self.state(), f"{self.state()} or {self.state()}"])
        chance = self.one_of(["", "", " with 40%", f" with {self.number(1)} / 4"]) * (not self.is_plain)
        return f"{sources} -> {self.one_of([self.state(), self.result()])} if {self.test(3)}{chance}"

    def rule(self):
        keys = {
            "neighborhood": self.one_of(list(naive_written.SHAPES)),
            "seed": self.dice.randint(-9, 9),
            "let": {},
        }
        keys["range"] = 1 if self.is_plain else self.one_of([1, 1, 2])
        keys |= {"states": NAMES[: self.states]} if self.states else {}
        for name in self.one_of([[], ["a"], ["a", "B"]]):
            keys["let"][name] = self.number(2)
            self.lets.append(name)
        if self.dice.random() < 0.3:
            return keys | {"next": self.result()}
        return keys | {"cases": [self.case() for _ in range(self.dice.randint(1, 4))]}


SLIPS = "can never apply|same for all|nothing in the rule uses|only the number of a state"


def written(seed, is_plain=False, **keys):
    """The next random rule that is not refused as a slip."""
    for attempt in range(100):
        writer = Writer(f"{seed} {attempt}", is_plain)
        rule, first = writer.rule(), soup(writer.states or 6, 1 if writer.dimensions == 1 else 5, 7, seed)
        try:
            pattern = {"pattern": first, "dimensions": writer.dimensions}
            return rule, first.tolist(), world_of(rule=rule, **pattern | keys)
        except liferender.InputError as error:
            assert any(
                slip in str(error) for slip in [*SLIPS.split("|"), "but the states are", "empty space"]
            )
    raise AssertionError("every rule was refused")


@pytest.mark.parametrize("batch", range(5))
def test_random_rules_give_the_cells_of_a_naive_interpreter(batch):
    changed = 0
    for seed in range(40 * batch, 40 * batch + 40):
        wraps = bool(seed % 3)
        keys, rows, world = written(seed, board={"edges": "wrap" if wraps else "dead"})
        slow, universe, rect = (
            naive_written.Rule(keys, world.rule.dimensions),
            world.create(),
            world.board.rect,
        )
        for generation in range(3):
            try:
                expected = slow.step(rows, generation, wraps)
            except (ArithmeticError, ValueError):
                with pytest.raises(liferender.InputError, match=f"of generation {generation}"):
                    universe.advance(1)
                break
            assert universe.advance_to(generation + 1).numbers(rect).tolist() == expected, (seed, keys)
            changed += expected != rows
            rows = universe.numbers(rect).tolist()
    assert changed > 30


@pytest.mark.parametrize("seed", range(40))
def test_every_engine_gives_a_plain_rule_the_same_cells(seed):
    _, _, world = written(seed, is_plain=True, board="infinite")
    rule, cells = world.rule, world.pattern.cells
    if rule.can(Ability.JUMPS):
        expected = as_dict(Dense(rule, cells, Topology(Rect(0, 0, 0, 0))).advance_to(16).cells())
        for universe in (world.create(), Tiles(rule, cells), HashLife(rule, Tree.from_cells(cells))):
            assert as_dict(universe.advance_to(16).cells()) == expected
    else:
        assert isinstance(world.create(), Dense)


def test_the_case_that_applies_is_the_naive_one():
    keys = {
        "states": 3,
        "cases": ["0 -> 1 if count(1) > 2 with 50%", "0 or 1 -> 2 if x > 3", "2 -> 0 with 0.3"],
    }
    rows, slow = soup(3).tolist(), naive_written.Rule(keys)
    world, rect = world_of(rule=keys, pattern=rows), Rect(2, 3, 9, 8)
    found = world.rule.cases_at(world.create().surroundings(rect), 0, rect.corner)
    for (y, x), index in np.ndenumerate(found):
        expected, _ = slow.decide(lambda x, y: rows[y][x], x + 2, y + 3, 0)
        assert index == (3 if expected is None else expected)
    assert [case.label for case in world.rule.cases] == ["A", "B", "C"]


def test_with_chance_the_view_the_step_and_the_board_make_no_difference():
    rule = {"states": 3, "cases": ["0 -> 1 if count(1) > 0 with 40%", "1 -> 2 with 20%", "2 -> pick(n)"]}
    keys = {"rule": rule, "pattern": {"use": "3o$3o!", "at": [60, 60]}, "generations": 45}
    view = {"x": 40, "y": 40, "width": 40, "height": 40}
    plane = states(**keys, view=view)
    assert plane.any()
    assert (states(**keys, view=view, step=7) == plane).all()
    assert (states(**keys, board="700x700")[40:80, 40:80] == plane).all()  # It is stepped in bands.
    assert (states(**keys, view={"x": 55, "y": 50, "width": 9, "height": 9}) == plane[10:19, 15:24]).all()
    assert (states(**keys | {"rule": rule | {"seed": 1}}, view=view) != plane).any()
    assert (states(**keys, view=view, variant=1) != plane).any()


@pytest.mark.parametrize(
    ("rule", "known", "count"), [(LIFE, "life", 2), (WIREWORLD, "wireworld", 4), (BRAIN, "/2/3", 3)]
)
@pytest.mark.parametrize("board", ["infinite", {"edges": "wrap"}])
def test_known_rules_written_as_cases_equal_the_built_in_ones(rule, known, count, board):
    keys = {"pattern": soup(count), "board": board, "generations": 60}
    assert np.array_equal(states(rule=rule, **keys), states(rule=known, **keys))


def test_traffic_is_rule_184():
    keys = {"pattern": soup(2, 1, 50), "board": {"edges": "wrap"}, "generations": 30}
    assert np.array_equal(states(rule="traffic", **keys), states(rule="W184", **keys))


def test_life_as_cases_is_analysed_and_run_as_life_is():
    assert counts_in_bits(world_of(rule=LIFE, pattern="glider").rule)
    assert liferender.info("r-pentomino", LIFE) | {"rule": "B3/S23"} == liferender.info("r-pentomino")
    far = world_of(rule=LIFE, pattern="gosper-glider-gun").create().advance_to(30 * 10**9)
    assert far.population == 36 + 5 * 10**9


def test_life_as_cases_takes_lifes_own_labels():
    keys = {"pattern": "r-pentomino", "labels": {"born": "B", "lonely": "L", "crowded": "C"}}
    assert np.array_equal(still(rule=LIFE, **keys), still(**keys))


def test_a_pile_of_a_thousand_grains():
    assert liferender.info([[1000]], "sandpile")["stable_at"] == 161
    pile = states(rule="sandpile", pattern=[[1000]], start="stable", margin=0)
    assert pile.shape == (25, 25)
    assert [(pile == height).sum() for height in (1, 2, 3)] == [112, 156, 192]
    assert np.array_equal(states(rule="sandpile", pattern=[[1000]], start=10**15, margin=0), pile)


def test_a_wide_rule_has_room_on_the_plane():
    keys = {"rule": {"next": "self + at(-20, 0) + at(0, 13)"}, "start": 5, "pattern": {"cells": [[0, 70]]}}
    assert np.array_equal(states(**keys, view="110x80"), states(**keys, board="110x80"))


def test_a_snowflake_on_von_neumanns_neighbourhood():
    rule = {"states": 2, "neighborhood": "von-neumann", "cases": ["0 -> 1 if count(1) in (1, 4)"]}
    assert [states(rule=rule, pattern="o!", start=start).sum() for start in (10, 22)] == [141, 645]


def test_a_case_whose_chance_fails_lets_the_next_be_tried():
    cells = states(
        rule={"states": 3, "cases": ["0 -> 1 with 50%", "0 -> 2 with 50%"]}, board="512x512", start=1
    )
    assert np.bincount(cells.ravel()) / cells.size == pytest.approx([0.25, 0.5, 0.25], abs=0.005)


def test_the_ising_model_has_onsagers_magnetisation():
    rule = {
        "states": ["down", "up"],
        "neighborhood": "von-neumann",
        "let": {"T": 2, "cost": "2 * (2 * self - 1) * sum(2 * n - 1)"},
        "cases": ["any -> 1 - self if (x + y + generation) % 2 == 0 with exp(-cost / T)"],
    }
    boards = liferender.simulate(np.ones((64, 64), int), 1200, rule, edges="wrap")
    assert 2 * boards[200:].mean() - 1 == pytest.approx(0.911, abs=0.01)


def test_draws_never_change():
    found = draws(-7, 10**12, 3, Rect(-2, 2**40, 4, 2)) / 2**32
    assert found.tolist() == [
        [naive_written.draw(-7, 10**12, 3, x, 2**40 + y) for x in range(-2, 2)] for y in (0, 1)
    ]
    assert draws(0, 0, 0, Rect(0, 0, 2, 1)).tolist() == [[202410464, 3030015372]]


def test_draws_are_even_and_independent():
    def tops(seed=0, generation=0, number=0):
        return (draws(seed, generation, number, Rect(-256, -256, 512, 512)) >> 29).astype(int)

    one = tops()
    corners = one[::2, ::2], one[1::2, ::2], one[::2, 1::2], one[1::2, 1::2]
    for a, b, c, d in (corners, (one, tops(seed=1), tops(generation=1), tops(number=1))):
        counts = np.bincount((a << 9 | b << 6 | c << 3 | d).ravel(), minlength=4096)
        chi_squared = ((counts - counts.mean()) ** 2).sum() / counts.mean()
        assert abs(chi_squared - 4095) < 4 * np.sqrt(2 * 4095)


@pytest.mark.parametrize(
    ("cases", "pattern", "ending"),
    [
        (["1 -> 2 with 1%"], [[1]], [[2]]),
        (["1 -> 2 if abs(random() - 0.5) < 0.005"], [[1]], [[2]]),
        (["1 -> 2 if generation == 150"], [[1]], [[2]]),
        (["0 -> 1 with 0.1 * count(1)", "1 -> 2 with 5% * (count(0) == 0)"], [[1, 0, 0]], [[2, 2, 2]]),
        (["any -> 1 if pick(n) == 1 with 2%"], [[0, 2, 0]], [[0, 2, 0]]),
    ],
)
def test_with_chance_a_run_is_stable_once_no_cell_could_change(cases, pattern, ending):
    keys = {"rule": {"states": 3, "cases": cases}, "pattern": pattern, "board": {"edges": "wrap"}}
    assert states(**keys, start="stable").tolist() == ending


def test_stable_is_the_first_generation_without_infection():
    first = np.pad([[1]], 6)
    boards = liferender.simulate(first, 300, "epidemic", edges="dead")
    assert (
        states(rule="epidemic", pattern=first, board={"edges": "dead"}, generations="stable").tolist()
        == boards[-1].tolist()
    )
    scene = liferender.Scene(rule="epidemic", pattern=first, board={"edges": "dead"}, start="stable")
    assert scene.save("{generation}.csv")[0].stem.lstrip("0") == str(
        int((boards == 1).any(axis=(1, 2)).argmin())
    )


def test_a_rule_that_can_never_rest_is_not_searched():
    assert world_of(rule="forest-fire").rule.never_rests
    assert not world_of(rule={"use": "forest-fire", "let": {"growth": 0}}).rule.never_rests
    assert not world_of(rule="voter").rule.never_rests
    assert liferender.info({"random": 0.5, "size": "900x900"}, "forest-fire")["stable_at"] is None


def test_what_needs_a_period_says_why_there_is_none():
    assert "draws at random" in error_of("rule: forest-fire\ngenerations: period", "a.gif")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("self / 4 - 1", [-1, -0.75, 1]),
        ("8 // self if self else -1", [-1, 8, 1]),
        ("self and 8 % self == 0", [0, 1, 1]),
        ("self * 50% + 7 % 4", [3, 3.5, 7]),
        ("2 ** -self", [1, 0.5, 2**-8]),
        ("self ** 0.5 * (self < 8)", [0, 1, 0]),
        ("2 ** 62 // 2 ** 60 * self", [0, 4, 32]),
        ("(self > 0) + True", [1, 2, 2]),
    ],
)
def test_arithmetic_is_pythons(formula, expected):
    assert numbers(
        rule={"next": formula}, pattern=[[0, 1, 8]], board={"edges": "dead"}, start=1
    ).tolist() == [expected]


def test_whole_numbers_keep_all_64_bits():
    boards = liferender.simulate([[1]], 39, {"next": "3 * self"})
    assert int(boards[-1, 0, 0]) == 3**39
    with pytest.raises(liferender.InputError, match=r"64 bits, for the cell \(0, 0\) of generation 39"):
        liferender.simulate([[1]], 40, {"next": "3 * self"})


def test_a_rule_that_fails_before_it_settles_says_so():
    scene = "pattern: OO\nrule: {states: 3, next: self + count(n == 1)}\ngenerations: "
    assert "gives 4 for the cell (0, -1) of generation 1" in error_of(scene + "stable", "a.gif")
    assert liferender.loads(scene + "1").save("a.gif")


@pytest.mark.parametrize("shrink", [3, 2**20])
def test_a_shrunk_view_of_numbers_has_those_of_each_blocks_first_cell(shrink):
    board = np.arange(1, 36).reshape(5, 7) / 2
    view = Rect(1 - 2 * shrink, -shrink, 5 * shrink, 4 * shrink)
    run = Run(world_of(rule={"next": "self"}, pattern=board.tolist()))
    sample = next(samples(run, [Request(0, view, shrink, Channels(numbers=True))]))
    expected, firsts = np.zeros((4, 5)), board[::shrink, 1::shrink]
    expected[1 : 1 + len(firsts), 2 : 2 + firsts.shape[1]] = firsts
    assert np.array_equal(sample.numbers, expected)


def test_a_soup_or_a_rule_that_fills_space_gets_a_wrapped_board():
    def board(rule, **keys):
        found = world_of(rule=rule, **keys).board
        return found and (found.rect.size, found.surface)

    assert board(LIFE, pattern="glider") is None
    assert board(LIFE, pattern={"random": 0.1, "size": "9x8"}) == ((9, 8), "T")
    assert board(LIFE, pattern={"random": 0.1, "size": "9x8"}, board="infinite") is None
    assert board("life", pattern={"random": 0.1, "size": "9x8"}) is None
    assert board("forest-fire", pattern="glider") == ((3, 3), "T")
    assert board("epidemic", pattern="glider") is None
    assert board({"next": "self * (x % 2)"}, pattern="glider") == ((3, 3), "T")
    assert board("percolation", pattern=[[1, 2]]) == ((2, 1), "P")
    assert board("forest-fire", board="30x20") == ((30, 20), "P")


def golly(generations):
    """What bgolly makes of a.rle. It takes rules only from a folder."""
    cells, _, definition = Path("a.rle").read_text().partition("@RULE ")
    write(f"rules/{definition.split()[0]}.rule", "@RULE " + definition)
    write("cells.rle", cells)
    command = f"bgolly -a RuleLoader -s rules/ -m {generations} -o rules/b.rle cells.rle"
    subprocess.run(command.split(), check=True, capture_output=True)
    return states(pattern={"use": "rules/b.rle"}, board="infinite", margin=0)


@needs("bgolly")
@pytest.mark.parametrize("seed", range(12))
def test_golly_runs_a_written_rules_tree(seed):
    for attempt in range(seed * 100, seed * 100 + 100):
        rule, rows, world = written(attempt, is_plain=True, board="infinite")
        if world.rule.can(Ability.TREE) and world.create().advance_to(9).population > 3:
            break
    keys = {"rule": rule, "pattern": {"use": rows}, "margin": 0}
    liferender.Scene(**keys).save("a.rle")
    assert np.array_equal(golly(9), states(**keys, start=9))


def test_an_rle_file_carries_the_rule_its_names_and_its_board():
    keys = {"rule": "rock-paper-scissors", "pattern": {"random": "equal", "size": "12x9"}}
    liferender.Scene(**keys).save("a.rle")
    assert np.array_equal(states(pattern="a.rle", start=9), states(**keys, start=9))
    assert world_of(pattern="a.rle").rule.state_number("scissors") == 2


def test_a_tree_of_many_states_is_found_from_the_counts():
    keys = {"rule": "cyclic", "pattern": {"random": "equal", "size": "20x20"}}
    liferender.Scene(**keys).save("a.rle")
    assert np.array_equal(states(pattern="a.rle", start=40), states(**keys, start=40))


def test_a_rule_that_a_file_cannot_carry_is_not_mistaken_for_another():
    liferender.Scene(rule={"use": "forest-fire", "let": {"growth": "9%"}}, start=3).save("a.rle")
    assert "there is no rule" in error_of("pattern: a.rle")
    assert np.array_equal(states(pattern="a.rle", rule="forest-fire").shape, (120, 200))


def naive_ant(turns, generations):
    colors, x, y, heading = Counter(), 0, 0, 0
    for _ in range(generations):
        heading = (heading + {"N": 0, "R": 1, "U": 2, "L": 3}[turns[colors[x, y]]]) % 4
        colors[x, y] = (colors[x, y] + 1) % len(turns)
        x, y = x + (0, 1, 0, -1)[heading], y + (-1, 0, 1, 0)[heading]
    colors[x, y] = len(turns) + 4 * colors[x, y] + heading
    return dict(+colors)


@pytest.mark.parametrize("turns", ["RL", "LLRR", "RNUL", "LRRRRRLLR", "RL" * 25 + "U"])
def test_an_ant_turns_by_the_colour_under_it(turns):
    assert as_dict(world_of(rule={"ant": turns}).create().advance_to(700).cells()) == naive_ant(turns, 700)


@needs("bgolly")
@pytest.mark.parametrize(("turns", "file"), [("RL", "Langtons-Ant"), ("LLRR", "LangtonsAnt_LLRR")])
def test_ants_agree_with_gollys_rule_files(turns, file):
    paths = [*Path("/usr/share/golly/Rules").glob(f"{file}.rule")] or pytest.skip("needs Golly's rules")
    ants = soup(5 * len(turns)) * (soup(4, seed=1) == 0)
    keys = {"rule": {"ant": turns}, "pattern": {"use": ants}, "margin": 0}
    liferender.Scene(**keys).save("a.rle")
    expected = states(**keys, start=500)
    assert np.array_equal(golly(500), expected)
    name = Path("a.rle").read_text().partition("@RULE ")[2].split()[0]
    write(
        "a.rle", Path("a.rle").read_text().partition("@RULE ")[0].replace(name, file) + paths[0].read_text()
    )
    assert np.array_equal(golly(500), expected)


CRITTERS = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)]


def test_the_ant_of_two_colours_is_drawn_as_langtons():
    keys = {"start": 37, "style": {"icons": True, "states": {1: "black", 2: "red"}}}
    assert np.array_equal(still(rule={"ant": "RL"}, **keys), still(pattern="langtons-ant", **keys))


def test_a_block_rule_has_no_diagram_of_births_and_survivals():
    assert "no diagram" in error_of("rule: critters\ndiagram: rule", "a.png")


def test_critters():
    cells = world_of(rule="critters", pattern={"cells": CRITTERS}).create().advance_to(7).cells()
    assert set(as_dict(cells)) == {(-1, 4), (2, -1), (2, 4), (3, 4), (4, 2), (5, 1), (6, 4)}


@pytest.mark.parametrize("seed", range(8))
def test_block_rules_change_each_block_by_its_entry(seed):
    table = random.Random(seed).sample(range(16), 16)
    table[0], table[15] = [(0, table[15]), (15, 0), (table[0], 7)][seed % 3]
    true = soup(2, 6, 8, seed)
    boards = liferender.simulate(true, 6, "MS,D" + ";".join(map(str, table)), edges="wrap")
    for generation in range(6):
        old, true = true, true.copy()
        for y, x in np.ndindex(3, 4):
            block = [
                ((2 * y + dy + generation) % 6, (2 * x + dx + generation) % 8)
                if generation % 2
                else (2 * y + dy, 2 * x + dx)
                for dy in (0, 1)
                for dx in (0, 1)
            ]
            entry = table[sum(old[cell] << bit for bit, cell in enumerate(block))]
            for bit, cell in enumerate(block):
                true[cell] = entry >> bit & 1
        is_inverted = seed % 3 == 1 and generation % 2 == 0
        assert np.array_equal(boards[generation + 1], true ^ is_inverted)


def test_a_ball_of_a_block_rule_has_a_period():
    facts = liferender.info("o!", "bbm")
    assert (facts["kind"], facts["period"], facts["displacement"]) == ("spaceship", 2, [2, 2])


@pytest.mark.parametrize(
    ("board", "roll"), [("infinite", 0), ({"size": "10x14", "edges": "wrap"}, 1), ("8x12", 0)]
)
def test_a_block_rules_file_goes_on_from_where_it_was_saved(board, roll):
    keys = {"rule": "critters", "pattern": {"cells": CRITTERS}, "board": board, "margin": 0}
    liferender.Scene(**keys, start=3).save("a.rle")
    expected = states(**keys, start=11)
    assert np.array_equal(states(pattern="a.rle", start=8, margin=0), np.roll(expected, roll, (0, 1)))


def test_what_a_random_rule_foresees_is_true():
    """A board at rest stays so, and one that may be on the plane leaves empty space alone."""
    rests = 0
    for seed in range(1000, 1120):
        keys, _, world = written(seed, board={"edges": "wrap"})
        universe, rect = world.create(), world.board.rect
        with suppress(liferender.InputError):
            universe.advance(12)
            if universe.is_at_rest:
                rests += 1
                before = universe.numbers(rect).tolist()
                assert not world.rule.never_rests, keys
                assert all(
                    universe.advance_to(later).numbers(rect).tolist() == before for later in range(13, 30)
                ), keys
        with suppress(liferender.InputError):
            empty = np.zeros(rect.shape()[2 - world.rule.dimensions :])
            assert world.rule.fills_empty_space or not liferender.simulate(empty, 9, keys, "wrap").any(), keys
    assert rests > 20


@pytest.mark.parametrize("variant", range(4))
def test_a_placed_soup_keeps_its_rectangle_whatever_chance_gives(variant):
    assert states(rule="epidemic", variant=variant, generations=0).shape == (120, 200)
    thin = {"random": {"tree": "1%"}, "size": "30x20"}
    alone = states(rule="forest-fire", pattern=thin, variant=variant)
    turned = states(rule="forest-fire", pattern=[{"use": thin, "rotate": 90}], variant=variant)
    assert np.array_equal(turned, np.rot90(alone, -1))


def test_a_models_seed_lies_in_the_middle_of_a_board():
    assert np.argwhere(states(rule="sandpile", board="21x11", generations=0) == 4000).tolist() == [[5, 10]]


def test_a_models_soup_is_one_row_in_one_dimension():
    assert states(rule="voter", dimensions=1, generations=0).shape == (1, 120)


def test_a_pile_that_goes_round_for_ever_is_not_searched_for_long():
    scene = liferender.Scene(rule="sandpile", board={"size": "10x10", "edges": "wrap"})
    outcome = Run(scene._spec.panels[0].world).outcome(10**9)
    assert outcome.stable_at is None and outcome.searched_to < 5000


@pytest.mark.parametrize(
    ("cases", "words"),
    [
        ("[tree -> fire with 10% * fire]", "write 10% * count(fire)"),
        ("[tree -> fire with fire * 10%]", "write count(fire) * 10%"),
        ("[tree -> fire if count(fire) > 0, tree -> empty if count(fire) == 3]", "case B can never apply"),
    ],
)
def test_slips_that_would_run_are_refused(cases, words):
    assert words in error_of(
        f"pattern: block\nrule: {{states: [empty, tree, fire], cases: {cases}}}", "a.png"
    )


def test_a_wider_case_may_follow_a_narrower_one():
    rule = {"states": 3, "cases": ["0 -> 2 if count(1) > 1", "0 -> 1 if count(1) > 0"]}
    assert states(rule=rule, pattern="OO", start=1, view="2x2").tolist() == [[1, 1], [2, 2]]


def test_a_wrong_number_in_let_is_shown_where_it_was_written():
    assert error_of("rule: {use: cyclic, let: {colors: 300}}", "a.png").startswith("scene.yaml:1:35")
