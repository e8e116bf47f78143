import json

import naive
import pytest
from helpers import error_of, film, run, write
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from liferender.life.analysis.outcome import Kind
from liferender.life.analysis.search import Search
from liferender.life.cells import Cells, soup
from liferender.life.engines.plane import create_universe
from liferender.life.rules.notation import parse_rule
from liferender.limits import QUICK
from liferender.plan import time


def info(pattern, *flags):
    return json.loads(run("info", pattern, "--json", *flags).stdout)


def test_info_has_every_field():
    assert info("glider") == {
        "generation": 0,
        "left_out": 0,
        "bounds": (box := {"x": 0, "y": 0, "width": 3, "height": 3}),
        "objects": [
            {"name": "glider", "kind": "spaceship", "period": 4, "heading": "south-east", "bounds": box},
        ],
        "events": [
            {"generation": 0, "kind": "output", "name": "glider", "heading": "south-east", "bounds": box},
            {"generation": 0, "kind": "stable", "name": None, "heading": None, "bounds": None},
        ],
        "name": "Glider", "rule": "B3/S23", "population": 5, "width": 3, "height": 3,
        "kind": "spaceship", "period": 4, "displacement": [1, 1], "stable_at": 0,
        "census": {"glider": 1}, "emits": None,
    }  # fmt: skip
    assert "stable_at:    173" in run("info", "pi-heptomino").stdout


@pytest.mark.parametrize(
    ("name", "lifespan"),
    [
        ("r-pentomino", 1103),
        ("pi-heptomino", 173),
        ("diehard", 130),
        ("thunderbird", 243),
        ("acorn", 5206),
        ("rabbits", 17331),
    ],
)
def test_the_library_holds_the_published_lifespans(name, lifespan):
    assert f"lifespan: {lifespan}\n" in (naive.ROOT / f"patterns/{name}.rle").read_text()


def test_a_glider_with_a_far_block_in_its_path_is_not_yet_stable():
    facts = info("bo$2bo$3o400$401b2o$401b2o!")
    boards = naive.history(naive.parse_rle("bo$2bo$3o400$401b2o$401b2o!"), 1700)
    assert (facts["kind"], facts["stable_at"]) == ("dies out", boards.index(set()))


def test_a_glider_that_passes_a_block_is_stable_from_the_start():
    assert info("bo$2bo$3o400$420b2o$420b2o!")["stable_at"] == 0


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_stable_at_is_where_a_soup_without_ships_starts_to_cycle(seed):
    cells = soup(0.4, 5, 5, seed)
    boards = naive.history(set(zip(cells.xs.tolist(), cells.ys.tolist(), strict=True)), 150)
    assume(boards[-1] == boards[-7])
    expected = next(g for g in range(145) if boards[g] == boards[g + 6])
    assert Search(create_universe(parse_rule("B3/S23"), cells), None).outcome(QUICK).stable_at == expected


def test_on_a_torus_a_glider_is_an_oscillator():
    facts = info("glider", "--rule", "B3/S23:T8,8")
    assert (facts["kind"], facts["period"]) == ("oscillator", 32)


def test_a_spent_budget_gives_unknown():
    cells = Cells.at(list(naive.library("acorn")))
    assert Search(create_universe(parse_rule("B3/S23"), cells), None).outcome(100_000).kind is Kind.UNKNOWN


def test_past_the_budget_a_request_is_an_error_and_a_default_falls_back(monkeypatch):
    monkeypatch.setattr(time, "THOROUGH", 100_000)
    for asked in ("period", "stable"):
        assert "budget" in error_of(f"pattern: puffer-train\ngenerations: {asked}")
    assert len(film(pattern="puffer-train", style={"cell_size": 1})) == 101


def test_what_a_pattern_cannot_do_is_explained():
    assert "a gun is never stable" in error_of("pattern: gosper-glider-gun\ngenerations: stable")
    assert "needs a spaceship" in error_of("pattern: pulsar\nview: follow")
    assert "{period}" in error_of("pattern: diehard\ncaption: period {period}")


def test_expect_counts_cells_out_of_view_and_fails_as_bad_input():
    write(
        "good.yaml",
        "pattern: glider\ngenerations: 40\nview: 3x3\nexpect: {population: 5, period: 4, stable_at: 0}",
    )
    write("bad.yaml", "pattern: pi-heptomino\nexpect: {population: 8, period: 2, stable_at: 172}")
    assert run("check", "good.yaml").exit_code == 0
    result = run("render", "bad.yaml")
    assert result.exit_code == 2
    assert all(said in result.stderr for said in ("generation 0 has 7", "none was found", "it is 173"))
