"""Patches, circuits, sleeping tiles and comparisons, against the naive stepper."""

import base64
import random

import naive
import numpy as np
import pytest
from helpers import as_dict
from hypothesis import given
from hypothesis import strategies as st
from test_engines import LIFE, corners, hashed, rules, soups

from liferender.geometry import Rect
from liferender.life.cells import Cells, soup
from liferender.life.engines import patches, tiles
from liferender.life.engines.bit_rule import BitRule
from liferender.life.engines.dense import Dense
from liferender.life.engines.plane import create_universe
from liferender.life.engines.tiles import Tiles
from liferender.life.rules.notation import parse_rule
from liferender.life.topology import parse_board
from liferender.scene.syntax.nodes import Node
from liferender.scene.worlds.rules import resolve_rule
from liferender.sources import Sources

NINE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def library(name):
    return Cells.at(list(naive.library(name)))


def check(universe, expected):
    assert as_dict(universe.cells()) == expected
    assert (universe.population, universe.bounds) == (len(expected), Cells.at(list(expected)).bounds)


@given(rules(), soups, corners, corners, st.lists(st.integers(0, 7), min_size=1, max_size=3))
def test_a_patch_follows_its_pattern(rule, cells, x, y, jumps):
    universe, expected = create_universe(rule[0], cells.moved(x, y)), as_dict(cells.moved(x, y))
    for jump in jumps:
        assert isinstance(universe.engine, patches.Patch)
        universe.advance(jump)
        for _ in range(jump):
            expected = naive.step(expected, rule[1])
        check(universe, expected)


@pytest.mark.parametrize("density", [0, 0.02, 0.3, 0.5, 0.98, 1])
@pytest.mark.parametrize("seed", range(3))
def test_any_table_becomes_a_circuit(density, seed):
    table = np.random.default_rng(seed).random(512) < density
    table[0] = False
    rule = parse_rule("MAP" + base64.b64encode(np.packbits(table)).decode())
    cells = soup(0.5, 30, 30, seed)
    expected = naive.step(as_dict(cells), lambda at: table[int("".join(str(at(*each)) for each in NINE), 2)])
    check(create_universe(rule, cells).advance_to(1), expected)
    rows = np.zeros(34, np.uint64)
    np.add.at(rows, cells.ys + 2, np.uint64(4) << cells.xs.astype(np.uint64))
    stepped = BitRule(rule).step_rows(rows, 0).tolist()
    assert {(x - 2, y - 1) for y in range(32) for x in range(64) if stepped[y] >> x & 1} == set(expected)


@pytest.mark.parametrize("engine", [create_universe, Tiles, hashed])
@pytest.mark.parametrize(("birth", "survival"), [("03", "23"), ("017", "1"), ("0123478", "01234678")])
def test_b0_is_shown_inverted_while_the_background_lives(engine, birth, survival):
    cells, room = soup(0.4, 9, 9, 1), (-13, -13, 35, 35)
    universe, true = engine(parse_rule(f"B{birth}/S{survival}"), cells), as_dict(cells)
    transition = naive.counting(set(map(int, birth)), set(map(int, survival)))
    everywhere = {(x, y) for x in range(-13, 22) for y in range(-13, 22)}
    if "8" in survival:
        true = dict.fromkeys(everywhere - set(true), 1)
    for generation in range(1, 12):
        true = naive.step(true, transition, board=room, beyond=lambda x, y: (-13, -13))
        shown = everywhere - set(true) if (-13, -13) in true else set(true)
        assert set(as_dict(universe.advance_to(generation).cells())) == shown


@pytest.mark.parametrize("few_tiles", [0, 2000])
@pytest.mark.parametrize(
    "rule", ["B3/S23", "B3/S2-i34q", "LifeHistory", "R2,C0,M0,S5..8,B6..7,NM", "B03/S23"]
)
def test_tiles_are_right_however_they_are_stepped_and_copied(rule, few_tiles, monkeypatch):
    """Ash falls asleep, and gliders wake it. One array on a large board never sleeps."""
    monkeypatch.setattr(tiles, "_FEW_TILES", few_tiles)
    rule, chance = parse_rule(rule), random.Random(1)
    ash = [library(name).placed(*at) for name, at in (("blinker", (70, 71)), ("pulsar", (-60, 40)))]
    cells = Cells.union([soup(0.35, 20, 20, 4).moved(0, -70), library("glider").placed(40, 40), *ash])
    universe, plain = Tiles(rule, cells, 5), Dense(rule, cells, parse_board("P600,600"), 5)
    universe._kernel.batch, kept = 5, []
    while universe.generation < (105 if rule.radius > 1 else 200):
        jump = chance.choice([0, 1, 1, 1, 2, 3, 8, 13])
        universe.advance(jump)
        plain.advance(jump)
        assert universe.shift_to(plain) == (0, 0)
        if chance.random() < 0.1:
            kept.append((universe.copy(), plain.copy()))
    for copy, twin in kept:
        assert copy.advance_to(copy.generation + 3).shift_to(twin.advance_to(copy.generation)) == (0, 0)


def test_settled_tiles_sleep_through_any_steps():
    ash = Cells.joined(library("blinker").moved(50 * n, 0) for n in range(200))
    universe = Tiles(LIFE, Cells.union([ash, library("glider").moved(0, 99)])).advance_to(16)
    for jump in (1, 5, 8, 2, 1):
        universe.advance(jump)
        assert len(universe._awake) <= 4


def test_a_growing_pattern_moves_from_a_patch_to_tiles():
    expected = naive.history(naive.library("r-pentomino"), 900)
    universe, engines = create_universe(LIFE, library("r-pentomino")), set()
    for generation in range(0, 901, 9):
        assert set(as_dict(universe.advance_to(generation).cells())) == expected[generation]
        engines.add(type(universe.engine))
    assert engines == {patches.BitPatch, Tiles}


@pytest.mark.parametrize("rule", ["B3/S23", "LifeHistory"])
def test_a_patch_that_repeats_skips_ahead(rule):
    universe = create_universe(parse_rule(rule), library("pulsar")).advance_to(90_001)
    assert universe.work < 20_000
    alive = {cell for cell, state in as_dict(universe.cells()).items() if state == 1}
    assert alive == naive.life(naive.library("pulsar"))


def test_langtons_ant_reaches_its_highway_with_little_work(monkeypatch):
    monkeypatch.setattr(patches, "_MOST_REMEMBERED", 500)
    rule = resolve_rule(Node(None, naive.ROOT, "langtons-ant"), None, Sources())[0]
    universe = create_universe(rule, Cells(np.array([0]), np.array([0]), np.array([2]))).advance_to(11_000)
    black, at, heading = set(), 0j, -1j
    for _ in range(11_000):
        heading *= -1j if at in black else 1j
        black ^= {at}
        at += heading
    cells = as_dict(universe.cells())
    assert {complex(*cell) for cell, state in cells.items() if state == 1} == black - {at}
    assert [complex(*cell) for cell, state in cells.items() if state > 1] == [at]
    assert universe.work < 30 * 11_000


@pytest.mark.parametrize("rule", ["23/3", "345/2/4"])
@pytest.mark.parametrize("gap", [20, 5000])
def test_shifts_are_the_same_on_every_engine(rule, gap):
    rule = parse_rule(rule)
    cells = Cells.union([soup(0.4, 9, 9, 1), soup(0.4, 9, 9, 2).moved(gap, 50)])
    first = create_universe(rule, cells)
    for engine in (create_universe, Tiles, hashed):
        moved = engine(rule, cells.moved(-77, 10**9))
        assert first.shift_to(moved) == (-77, 10**9)
        other = engine(rule, cells.flipped("x"))
        assert first.shift_to(other) is None
    empty = create_universe(rule, Cells.at([]))
    assert empty.shift_to(Tiles(rule, Cells.at([])).advance_to(3)) == (0, 0)


def test_a_patch_shows_any_window():
    cells = soup(0.4, 40, 30, 1).moved(-9, 4)
    patch, reference = create_universe(LIFE, cells), Tiles(LIFE, cells)
    for view in (Rect(-20, -3, 70, 25), Rect(0, 10, 5, 5), Rect(2**61, 0, 9, 9)):
        for shrink in (1, 3, 8):
            assert np.array_equal(patch.window(view, shrink), reference.window(view, shrink))
            assert np.array_equal(patch.density(view, shrink), reference.density(view, shrink))
