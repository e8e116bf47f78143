"""A formula is data. What is wrong with one gets an error that points at it and teaches."""

import random
from pathlib import Path

import numpy as np
import pytest
from helpers import error_of, milliseconds, pictures, run, scene, states, write

import liferender
from liferender import library

FOREST = "pattern: [[1, 2]]\nrule:\n  states: [empty, tree, fire]\n  neighborhood: von-neumann\n  cases:\n"


def pointed_at(error):
    """The text from the caret on."""
    lines = error.split("\n")
    row = next(number for number, line in enumerate(lines) if line.strip() == "^")
    return lines[row - 1][lines[row].index("^") :]


@pytest.mark.parametrize(
    ("case", "at", "words"),
    [
        ("tree -> fire if fire > 0", "fire > 0", "count(fire) > 0"),
        ("tree -> fire if fire in (1, 2)", "fire in", "count(fire) in (1, 2)"),
        ("tree -> fire if count(fire) == 2 or 3", "3", "count(fire) in (2, 3)"),
        ("tree -> fire if count(fire) != 2 and 3 and self", "3 and", "count(fire) not in (2, 3)"),
        ("tree -> fire if fire", "fire", "count(fire) > 0"),
        ("tree -> fire if count(fire or tree) > 0", "fire or", "n in (fire, ...)"),
        ("tree -> fire if mean(fire) > 0.5", "fire)", "n == fire"),
        ("tree -> fire if count(self) > 0", "self)", "count(n == self)"),
        ("tree -> fier", "fier", "Did you mean 'fire'?"),
        ("tree or Fire -> empty", "Fire", "Did you mean 'fire'?"),
        ("tree, fire -> empty", "tree,", "several with `or`"),
        ("tree => fire", "tree", "no ->"),
        ("tree -> fire if cont(fire)", "cont", "Did you mean 'count'?"),
        ("tree -> fire if count(fire) = 1", "= 1", "write =="),
        ("tree -> fire if count(fire) ≥ 1", "≥", "Use >=."),
        ("tree -> fire if 2^self > 1", "^self", "Use **."),
        ("tree -> fire if 7%2", "", "put a space before it"),
        ("tree -> fire if x else empty", "", "A case has no `else`"),
        ("tree -> fire with 5% if x", "", "before `with`"),
        ("tree -> fire if n == fire", "n ==", "inside count"),
        ("tree -> fire if count(sum(n) > n)", "sum(n)", "cannot be inside count()"),
        ("tree -> fire if count(random() < n)", "random()", "no draw inside"),
        ("tree -> fire if at(self, 0)", "self,", "the same for every cell"),
        ("tree -> fire if at(1)", "at(1)", "at(-1, 0)"),
        ("tree -> fire if count(fire, range=51)", "51", "from 1 to 50"),
        ("tree -> fire if 9 ** 9 ** 9", "9 ** 9", "limit of 1,000"),
        ("tree -> fire if count(fire) > 4", "tree", "can never apply"),
        ("tree -> 3", "tree", "case A gives 3 for every cell, but the states are 0 to 2"),
        ("any -> self + 1", "any", "case A gives 3 for a cell in state 2"),
        ("tree -> self / 2", "tree", "gives 0.5"),
        ("tree -> self.real", "self.real", "cannot hold"),
        ("tree -> open(1)", "open", "no function `open`"),
        ("tree -> __import__('os')", "'os'", "cannot hold"),
        ("tree -> (1 for n in self)", "(1 for", "cannot hold"),
        ("tree -> 0x1", "0x1", "not a plain number"),
    ],
)
def test_an_error_points_at_the_slip_and_teaches(case, at, words):
    error = error_of(f"{FOREST}    - {case}\n")
    assert "scene.yaml:6:" in error and words in error
    assert pointed_at(error).startswith(at)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("{states: 2, cases: [0 -> 1 if count(1) in (2, 3)]}", "YAML split this case at a comma"),
        ("{next: max(self, 1)}", "YAML split this value at a comma"),
        ("{let: {a: max(self, 1)}, next: a}", "YAML split this value at a comma"),
        ("{states: [a, b], cases: [a -> b, a -> a if count(b)]}", "its cells are all taken by case A"),
        ("{cases: {grow: any -> 1, die: 1 -> 0}}", "case die can never apply"),
        ("{states: [a, count], next: a}", "`count` has a meaning of its own"),
        ("{states: [a, on fire], next: a}", "cannot be a name"),
        ("{states: [a, b], let: {b: 1}, next: b}", "given twice"),
        ("{states: {a: red, b: blu}, next: a}", "Did you mean 'blue'?"),
        ("{let: {a: b, b: 1}, next: a}", "there is no name `b`"),
        ("{states: 300, next: 0}", "from 2 to 256"),
        ("{states: [a], next: 0}", "2 to 256 states, not 1"),
        ("{states: 3}", "needs `cases`"),
        ("{next: 0, cases: [0 -> 1]}", "Keep one"),
        ("{use: forest-fire, let: {grwoth: 2%}}", "Did you mean 'growth'?"),
        ("{use: forest-fyre}", "Did you mean 'forest-fire'?"),
        ("{use: scene.yaml}", "Does one use itself?"),
        ("forest-fyre", "Did you mean 'forest-fire'?"),
        ("zombies", "`cases`"),
        ("{range: 50, next: sum(n * self + dx * dy - n // 2 + abs(dx))}", "100,000 operations"),
        ("{ant: LRX}", "L, R, U (back) or N (on)"),
        ("M0,1,2", "16 numbers"),
        ("critters\nboard: {size: 5x4, edges: wrap}", "even sides"),
        ("{next: x}\nboard: infinite", "needs a finite board"),
        ("{next: random()}\ndimensions: 1\nboard: infinite", "needs a finite board"),
        (f"{{next: {'1 + ' * 300}1}}", "limit of 1,000 characters"),
        (f"{{next: {'-' * 990}self}}", "limit of 100 operations"),
        (f"{{next: {'(' * 400}1{')' * 400}}}", "is not a formula"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_fix(rule, words):
    assert words in error_of(f"pattern: o!\nrule: {rule}")


def test_a_failure_in_a_run_names_the_case_the_cell_and_the_generation():
    text = "pattern: {cells: [[7, -2]]}\nstart: 9\nrule:\n  states: 4\n  cases:\n    - 0 -> 0\n    - "
    error = error_of(text + "any -> self + count(0) // 8", "a.png")
    assert "case B gives 4 for the cell (7, -2) of generation 2" in error
    error = error_of(text + "1 -> 2 // count(2)", "a.png")
    assert "case B divides by zero, for the cell (7, -2) of generation 0" in error


def test_a_rule_that_could_fail_runs_until_it_does():
    assert states(rule={"states": 3, "next": "count(1)"}, pattern="o!", start=1, margin=0).sum() == 8


def test_names_that_double_at_each_step_cost_nothing():
    let = {"a0": "self"} | {f"a{n}": f"max(a{n - 1}, a{n - 1})" for n in range(1, 90)}
    assert states(rule={"let": let, "next": "a89"}, pattern=[[7]], start=1, margin=0) == 7


PIECES = [
    "self",
    "n",
    "dx",
    "x",
    "generation",
    "tree",
    "fire",
    "a",
    "0",
    "1",
    "2",
    "64",
    "1000",
    "0.5",
    "5%",
    "1e308",
    "9223372036854775807",
    "count(",
    "sum(",
    "mean(",
    "min(",
    "max(",
    "abs(",
    "floor(",
    "exp(",
    "at(",
    "pick(",
    "random()",
    "(",
    "(",
    ")",
    ")",
    ")",
    ",",
    "+",
    "-",
    "*",
    "/",
    "//",
    "%",
    "**",
    "<",
    "==",
    "!=",
    "and",
    "or",
    "not",
    "in",
    "if",
    "else",
    "with",
    "->",
    "range=",
    "=",
    ".",
    ":",
    ":=",
    "[",
    "]",
    "'",
    "\\",
    "#",
    "lambda",
    "is",
    "await",
    "yield",
    "None",
    "True",
    "...",
    "1j",
    "é",
    "²",
    "ｎ",
    "\x00",
    "\n",
    "_",
    "*a",
    "�",
]
GOOD = [
    "count ( fire ) > 0",
    "1 - ( 1 - a ) ** sum ( n // 2 , range= 2 )",
    "( 1 if at ( 1 , 0 ) in ( 1 , 2 ) else x )",
]


def test_no_text_gives_a_traceback():
    dice, ran = random.Random(0), 0
    for _ in range(1500):
        words = dice.choice(GOOD).split() if dice.random() < 0.8 else []
        for _ in range(dice.randint(1, 2) if words else dice.randint(1, 9)):
            at = dice.randint(0, len(words))
            words[at : at + dice.randint(0, 1)] = [dice.choice(PIECES)]
        text = dice.choice(["", " ", " ", " "]).join(words)
        rule = dice.choice(
            [
                {"next": text},
                {"cases": [f"tree -> fire if {text}"]},
                {"cases": [f"1 -> {text}"]},
                {"cases": [text]},
            ]
        )
        names = dice.choice(
            [
                {"states": ["empty", "tree", "fire"], "let": {"a": 0.5}},
                {"let": {"tree": 1, "fire": 2, "a": 3}},
            ]
        )
        try:
            liferender.simulate([[0, 1, 2], [2, 2, 1]], 2, rule | names, edges="wrap")
            ran += 1
        except liferender.InputError as error:
            assert str(error)
    assert ran > 20


def test_let_is_reached_by_use_vary_and_set():
    write("mine.yaml", "states: 9\nlet: {T: 1, t: 1}\nnext: (self + T + 3 * t) % 9")
    write("s.yaml", "rule: mine.yaml\npattern: [[0]]\nstart: 1")
    assert run("render", "s.yaml", "--set", "rule.let.T=2", "-o", "a.csv").exit_code == 0
    assert Path("a.csv").read_text() == "5\n"
    assert states(rule={"use": "mine.yaml", "let": {"k": 2, "t": "k"}}, pattern=[[0]], start=1) == 7
    files = scene("extends: s.yaml\nvary: {rule.let.T: [0, 4]}").save("{rule.let.T}.csv")
    assert [file.read_text() for file in files] == ["3\n", "7\n"]


def test_the_rule_has_a_name_and_a_seed():
    named = liferender.Scene(rule={"next": "self", "name": "idle", "seed": 4}, pattern="o!")
    assert named.save("{rule}-{seed}.png")[0].name == "idle-4.png"
    model = liferender.Scene(
        rule={"use": "voter", "seed": 4}, pattern={"random": 0.5, "size": "4x4", "seed": 6}
    )
    assert model.save("{rule}-{seed}.png")[0].name == "voter-6.png"


def test_the_library_has_twelve_models():
    assert len(library.catalog("models")) == 12
    assert "Drossel" in run("list", "rules").output


@pytest.mark.parametrize("name", library.catalog("models"))
def test_a_model_runs_from_its_name_as_its_file_does(name):
    assert run("render", name, "-o", "a.csv").stderr.count("\n") == 1  # no notes
    write("copy.yaml", library.find("models", name).read_text())
    assert run("render", "copy.yaml", "-o", "b.csv").exit_code == 0
    assert Path("a.csv").read_text() == Path("b.csv").read_text()
    assert len(np.unique(np.loadtxt("a.csv", delimiter=","))) > 1


def test_a_rule_file_comes_before_a_model_of_its_name():
    write("sandpile.rule", library.find("rules", "wireworld").read_text())
    assert states(rule="sandpile", pattern=[[1]], start=1, margin=0) == 2


def test_a_models_animation_is_paced_and_shows_the_whole_pile():
    path = liferender.Scene(rule="sandpile", style={"cell_size": 2}).save("a.gif")[0]
    assert 8000 < sum(milliseconds(path)) < 30_000
    assert min(pictures(path)[-1].shape[:2]) >= 2 * 49


def test_a_models_soups_fill_the_scenes_board():
    rock = states(rule="percolation", board="30x20", start=0)
    assert rock.shape == (20, 30) and (rock[0] == 2).all() and set(rock[1:].ravel()) == {0, 1}


@pytest.mark.parametrize("model", ["epidemic", "diffusion"])
@pytest.mark.parametrize("side", [4, 30, 300])
def test_a_model_has_its_start_in_the_middle_of_any_board(model, side):
    cells = states(rule=model, board=f"{side}x{side}", start=0)
    assert cells.shape == (side, side) and cells[side // 4 : -side // 4, side // 4 : -side // 4].any()


@pytest.mark.parametrize(
    ("chance", "is_noted"), [("30", True), ("30%", False), ("1", False), ("2 * 3", False)]
)
def test_a_chance_that_lacks_its_percent_sign_gets_a_note(chance, is_noted):
    write("scene.yaml", f"{FOREST}    - tree -> fire with {chance}\n")
    assert ("for percent, write 30%" in run("check", "scene.yaml").stderr) == is_noted
