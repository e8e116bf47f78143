"""Super, Investigator and Wolfram's rules against plain statements of them; and rules that come as files."""

import shutil
import subprocess
from itertools import product
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import as_dict, error_of, run, states, write
from hypothesis import given
from hypothesis import strategies as st
from test_engines import NEIGHBORS, hashed

import liferender
from liferender.figure.blocks.diagram.summary import summary
from liferender.life.cells import Cells
from liferender.life.engines.plane import create_universe
from liferender.life.engines.tiles import Tiles
from liferender.life.rules.notation import parse_rule
from liferender.life.rules.super_rules import parse_super

BASES = [("3", "23", ""), ("2", "34", "H"), ("13", "012", "V"), ("0134", "3468", "")]
TRAILLESS = set(range(13, 26, 2))


def verdict(birth, survival, letter):
    def answer(is_on, count):
        if "0" not in birth:
            return str(count) in (survival if is_on else birth)
        return str(len(NEIGHBORS[letter]) - count) not in (birth if is_on else survival)

    return answer


def super_cell(own, around, answer):
    odd = {state for state in around if state % 2}
    if own == 6:
        return 6
    if 6 in around and own not in (0, 2, 4, 10, 12):
        return {1: 2, 3: 4, 5: 4, 9: 10, 11: 12}.get(own, 0)
    if not answer(own % 2, sum(state % 2 for state in around)):
        if own in (16, 24) and (odd or 14 in around or (own == 24 and 18 in around)):
            return 14 if own == 16 else 18
        if (turned := {18: 22, 20: 18, 22: 20}.get(own)) in around:
            return turned
        return 0 if own in TRAILLESS | {14} else 4 if own == 5 else own + own % 2
    if own % 2 or own in (4, 8):
        return own - (own % 2 == 0)
    others = odd - {3} if odd - {3} <= TRAILLESS else odd - {7} if odd - {7} <= {9, 11} else odd
    if len(others) == 1 and others <= TRAILLESS | {9, 11}:
        return others.pop()
    return 13 if odd <= TRAILLESS | {7} else 1


def investigator_cell(own, around, answer):
    on, near = {1, 2, 4, 6, 8, 10, 12, 15, 16}, set(around)
    if own > 1:
        return {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}.get(own, own)
    if own:
        return not near & {2, 3, 6, 7, 14, 16} and answer(1, sum(each in on | {18, 20} for each in around))
    if near & {8, 9, 12, 13, 14}:
        return 1
    return (1 in near or not near & {15, 16}) and answer(0, sum(each in on | {17, 19} for each in around))


@pytest.mark.parametrize(("family", "cell"), [("Super", super_cell), ("Investigator", investigator_cell)])
@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize("engine", [create_universe, Tiles, hashed])
def test_super_and_investigator(family, cell, base, engine):
    rule, answer = parse_super("B{}/S{}{}".format(*base) + family), verdict(*base)
    random = np.random.default_rng(len(base[0]))
    # Each part of the soup has only a few states, so that newborn cells have few kinds of parent.
    palettes = np.c_[np.zeros((64, 3), int), np.ones(64, int), random.integers(1, rule.states, (64, 3))]
    parts = np.array([random.choice(palette, (5, 5)) for palette in palettes]).reshape(8, 8, 5, 5)
    cells = Cells.from_array(parts.swapaxes(1, 2).reshape(40, 40))
    universe, expected = engine(rule, cells), as_dict(cells)
    for generation in (1, 2, 3):
        expected = naive.step(
            expected, lambda at: cell(at(0, 0), [at(*offset) for offset in NEIGHBORS[base[2]]], answer)
        )
        assert as_dict(universe.advance_to(generation).cells()) == expected


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("b3s23super", "LifeSuper"),
        ("23/3Investigator", "LifeInvestigator"),
        ("LifeHSuper", "B3/S23HSuper"),
        ("HighLife Super", "B36/S23Super"),
        ("B2-a/S12Super:T40,30", "B2-a/S12Super:T40,30"),
        ("StateInvestigator", "LifeInvestigator"),
        ("leapinvestigator", "B2n3/S23-qInvestigator"),
    ],
)
def test_spellings(written, name):
    assert liferender.info("block", written)["rule"] == name


def test_extended_life_keeps_its_own_numbers():
    old, new = "2A.B.C$2A$3.D2.E$F.3A!", "2A.I.C$2A$3.N2.E$D.3A!"
    view = {"x": -6, "y": -6, "width": 20, "height": 20}
    ours = states(pattern=old, rule="ExtendedLife", start=5, view=view)
    assert (
        np.take([0, 1, 9, 3, 14, 5, 4], ours)
        == states(pattern=new, rule="LifeInvestigator", start=5, view=view)
    ).all()


@pytest.mark.parametrize(
    ("rule", "tag", "rgb"), [("LifeSuper", "I", (0, 191, 255)), ("LifeInvestigator", "B", (0, 192, 254))]
)
def test_they_have_gollys_colours(rule, tag, rgb):
    image = next(liferender.Scene(pattern=f"{tag}!", rule=rule, margin=0, style={"grid": False}).images())
    assert image.convert("RGB").getpixel((image.width // 2, image.height // 2)) == rgb


@given(st.integers(2, 4), st.integers(1, 3), st.booleans(), st.randoms(use_true_random=False), st.booleans())
def test_wolframs_numbering(count, reach, is_totalistic, random, wraps):
    reach = reach if is_totalistic or count == 2 else 1
    cases = (2 * reach + 1) * (count - 1) + 1 if is_totalistic else count ** (2 * reach + 1)
    number, row = random.randrange(count**cases), [random.randrange(count) for _ in range(9)]
    rule = {"wolfram": number, "states": count, "range": reach, "totalistic": is_totalistic}
    board = {"board": {"size": 9, "edges": "wrap"}} if wraps else {}
    got = states(
        pattern=[row],
        rule=rule,
        start=6,
        layout="single",
        view={"x": 0, "y": 0, "width": 9, "height": 1},
        **board,
    )
    spare = 0 if wraps else 40
    row = [0] * spare + row + [0] * spare
    for _ in range(6):
        windows = ([row[(x + dx) % len(row)] for dx in range(-reach, reach + 1)] for x in range(len(row)))
        places = (sum(each) if is_totalistic else int("".join(map(str, each)), count) for each in windows)
        row = [number // count**place % count for place in places]
    assert got.tolist() == [row[spare : spare + 9]]


@pytest.mark.parametrize(
    "rule",
    [
        {"wolfram": 777, "states": 3, "totalistic": True},
        {"wolfram": 2**100, "range": 3},
        {"wolfram": 20, "range": 2, "totalistic": True},
    ],
)
def test_a_wolfram_rule_comes_back_from_its_rle(rule):
    liferender.Scene(pattern="2obo2b3o!", rule=rule, start=1).save("a.rle")
    view = {"view": {"x": -20, "y": 0, "width": 50, "height": 1}, "layout": "single"}
    assert (
        states(pattern="a.rle", start=4, **view) == states(pattern="2obo2b3o!", rule=rule, start=5, **view)
    ).all()


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("{wolfram: 256}", "from 0 to 255"),
        ("{wolfram: 2187, states: 3, totalistic: true}", "from 0 to 2186"),
        ("{wolfram: -1}", "a whole number"),
        ("{states: 3}", "a written rule needs `cases`"),
        ("{wolfram: 1, states: 200, range: 50}", "more cases than the limit"),
        ("{wolfram: 30}\ndimensions: 2", "a rule for 1-D"),
    ],
)
def test_a_wrong_wolfram_rule(rule, said):
    assert said in error_of(f"pattern: O\nrule: {rule}")


@pytest.mark.parametrize(
    ("written", "meant", "is_noted"),
    [
        ("B2a2e/S2-a2-c", "B2ae/S2-ac", True),
        ("B2a32e/S", "B2ae3/S", False),
        ("B2ce2-c/S3", "B2e/S3", True),
        ("B2-ce2c/S3", "B2-e/S3", True),
        ("B2a2-a3/S3", "B3/S3", True),
        ("B2a2/S3", "B2a/S3", True),
        ("B22a/S3", "B2/S3", True),
        ("B2-a32/S", "B2-a3/S", True),
        ("B2-o2-m/S2H", "B2-om/S2H", True),
        ("B33/S232", "B3/S23", False),
    ],
)
def test_a_count_that_comes_twice_is_read_as_golly_reads_it(written, meant, is_noted):
    assert parse_rule(written).steps_like(parse_rule(meant))
    assert (
        run("render", "glider", "--rule", written, "-o", "a.png").stderr.count("more than once") == is_noted
    )


@pytest.mark.parametrize(
    ("rule", "cases"), [("W20,R2", 32), ("W777,K3", 27), ("W5,K3,R2,T", 11), ("W5,K3,R2", None)]
)
def test_a_diagram_has_every_case_or_is_refused(rule, cases):
    if cases:
        assert len({case.before for case in summary(parse_rule(rule))}) == cases
        assert liferender.Scene(rule=rule, diagram="rule").to_bytes("png")
    else:
        assert (
            "243 cases" in run("render", "O", "--rule", rule, "--set", "diagram=rule", "-o", "a.png").stderr
        )


def table(name, transition, count):
    rows = [
        ",".join(map(str, (own, *[1] * live, *[0] * (8 - live), transition(own, live))))
        for own, live in product(range(2), range(9))
    ]
    return "\n".join(
        [f"@RULE {name}\n@TABLE\nn_states:{count}\nneighborhood:Moore\nsymmetries:permute", *rows]
    )


@pytest.mark.parametrize("where", ["path", "beside", "inside", "named"])
def test_a_file_that_is_one_of_our_rules_takes_nothing_away(where, monkeypatch):
    text = table("HighLife", lambda own, live: int(live == 3 or live == (2 if own else 6)), 2)
    write("p/a.rle", "x = 3, y = 1, rule = HighLife\n3o!\n" + text * (where == "inside"))
    if where != "inside":
        write("p/HighLife.rule" if where == "beside" else "r/HighLife.rule", text)
    if where == "path":
        monkeypatch.setenv("LIFERENDER_PATH", str(Path("r").absolute()))
    rule = {"rule": "r/HighLife.rule"} if where == "named" else {}
    ours = liferender.Scene(pattern="3o!", rule="B36/S23", labels="cases").to_bytes("png")
    assert liferender.Scene(pattern="p/a.rle", labels="cases", **rule).to_bytes("png") == ours


def test_a_file_that_differs_in_one_case_is_not_replaced():
    write("Life.rule", table("Life", lambda own, live: int(live in (3, 8) or (own and live == 2)), 2))
    assert states(pattern="3o$obo$3o!", rule="Life.rule", start=1, view="3x3")[1, 1] == 1


@pytest.mark.parametrize("rule", ["immigration", "mine/Mine.txt", "mine/five.txt", "mine/nine.txt"])
def test_an_rle_carries_a_rule_that_golly_lacks(rule):
    write("mine/Mine.txt", table("Mine", lambda own, live: int(live in (2, 5)), 2))
    write("mine/five.txt", "01000:1\n00100:2\n10000:1\n20001:1")
    write("mine/nine.txt", "010000000:1\n001000000:2\n100001000:1\n000000011:1")
    keys = {
        "pattern": {"use": "b2o$2o$bo!", "at": [10, 10]},
        "board": "infinite",
        "view": "24x24",
        "rule": rule,
    }
    expected = states(**keys, start=4)
    liferender.Scene(**keys).save("a.rle")
    shutil.rmtree("mine")
    assert expected.any() and (states(pattern="a.rle", start=4, view="24x24") == expected).all()
    cells, definition = Path("a.rle").read_text().split("@RULE ")
    if shutil.which("bgolly"):  # It takes rules only from a folder.
        write(f"r/{definition.split()[0]}.rule", f"@RULE {definition}")
        write("b.rle", cells)
        command = "bgolly -a RuleLoader -s r/ -m 4 -o c.rle b.rle"
        subprocess.run(command.split(), check=True, capture_output=True)
        write("c.rle", Path("c.rle").read_text() + f"@RULE {definition}")
        assert states(pattern="c.rle").sum() == expected.sum()


@pytest.mark.parametrize("rule", ["wireworld", "langtons-ant", "life"])
def test_an_rle_only_names_a_rule_that_golly_has(rule):
    assert b"@RULE" not in liferender.Scene(pattern="A!", rule=rule).to_bytes("rle")
