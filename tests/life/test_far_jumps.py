"""Series of generations, the tables under HashLife, and jumps that are too far."""

import gc
import weakref

import naive
import numpy as np
import pytest
from helpers import as_dict
from hypothesis import given
from hypothesis import strategies as st

from liferender import InputError
from liferender.cli import console
from liferender.geometry import Rect
from liferender.life.cells import Cells, soup
from liferender.life.engines import forecast, hashlife, plane
from liferender.life.engines.hashlife import HashLife
from liferender.life.engines.plane import create_universe
from liferender.life.forest import LEAF_LEVEL
from liferender.life.numbering import Numbering
from liferender.life.quadtree import Tree
from liferender.life.rules.notation import parse_rule
from liferender.life.topology import parse_board

LIFE = parse_rule("B3/S23")
UNEVEN = [0, 0, 1, 2, 5, 13, 13, 47, 48, 111, 250, 301]


def library(name):
    return Cells.at(list(naive.library(name)))


@given(st.lists(st.integers(1, 900), min_size=1, max_size=4), st.sampled_from([4, 8, 64]), st.integers(0, 99))
def test_equal_rows_and_only_those_share_a_number(batches, columns, seed):
    random, table, numbers = np.random.default_rng(seed), Numbering(4 * columns), {bytes(4 * columns): 0}
    for size in batches:
        rows = np.zeros((size, columns), np.int32)
        rows[:, -3:] = random.integers(0, 9, (size, 3))
        for row, number in zip(rows, table.numbers(rows), strict=True):
            assert numbers.setdefault(row.tobytes(), number) == number
            assert table.rows[number].tobytes() == row.tobytes()
    assert table.count == len(numbers)


@given(st.integers(-(10**12), 10**12), st.integers(-99, 99), st.integers(1, 70))
def test_a_tree_on_another_grid_has_the_same_cells(x, y, size):
    cells = soup(0.3, size, 40, 1).moved(-7, 3)
    tree = Tree.from_cells(cells).regridded(x, y)
    assert as_dict(tree.cells()) == as_dict(cells)
    assert (x - tree.x) % 2 ** (tree.level - 1) == (y - tree.y) % 2 ** (tree.level - 1) == 0


def test_a_tree_is_built_in_parts(monkeypatch):
    cells = soup(0.3, 70, 50, 2)
    monkeypatch.setattr(Cells, "chunks", lambda self: [self.select(slice(at, None, 3)) for at in range(3)])
    assert as_dict(Tree.from_cells(cells).cells()) == as_dict(cells)


@pytest.mark.parametrize("engine", ["tiles", "switching", "hashlife", "full tables", "board"])
def test_a_series_gives_separate_universes(engine, monkeypatch):
    cells = library("r-pentomino").moved(3, -5)
    if engine == "switching":
        monkeypatch.setattr(plane, "_HASHED_FRAME", 500)
        monkeypatch.setattr(plane, "_WORTH_A_TRY", 0)
        monkeypatch.setattr(plane, "_WORK_PER_FUTURE", 1)
    if engine == "full tables":
        monkeypatch.setattr(hashlife, "_SERIES_CAPACITY", 200)
    source = Tree.from_cells(cells) if engine in ("hashlife", "full tables") else cells
    universe = create_universe(LIFE, source, parse_board("P200,200") if engine == "board" else None)
    series, expected = list(universe.at_each(UNEVEN)), naive.history(as_dict(cells).keys(), 302)
    assert isinstance(series[-1], HashLife) == (engine not in ("tiles", "board"))
    assert universe.generation == 0
    for generation, each in zip(UNEVEN, series, strict=True):
        assert set(as_dict(each.cells())) == set(expected[generation])
        assert set(as_dict(each.advance_to(generation + 1).cells())) == set(expected[generation + 1])


def test_a_long_series_frees_the_tables_that_it_has_filled(monkeypatch):
    """At once: the collector counts objects and not bytes, so it would let gigabytes of arrays gather."""
    monkeypatch.setattr(hashlife, "_SERIES_CAPACITY", 200)
    tables, held = {}, []
    gc.disable()
    try:
        for each in HashLife(LIFE, Tree.from_cells(library("r-pentomino"))).at_each(range(0, 600, 7)):
            assert each.population
            table = each._tree.forest[LEAF_LEVEL].table
            tables[weakref.ref(table)] = None
            held.append(sum(known() is not None for known in tables))
    finally:
        gc.enable()
    assert len(tables) > 5 and max(held) <= 2


@pytest.mark.parametrize("shrink", [2**20, 3 * 10**6, 2**40])
def test_density_from_afar_adds_up_to_the_population(shrink):
    gun = create_universe(LIFE, library("gosper-glider-gun")).advance_to(10**9)
    assert gun.density(Rect(-5, -5, 2**28, 2**28), shrink).sum() == 166_666_713


def test_the_density_of_a_vast_crowd_does_not_wait_for_every_edge_of_a_block():
    breeder = create_universe(LIFE, library("breeder")).advance_to(10**9)
    counts = breeder.density(breeder.bounds, 3 * 10**6 + 1)
    assert counts.sum() == breeder.population
    assert 0.4 < np.count_nonzero(counts) / counts.size < 0.6  # It fills a triangle.


def test_a_long_thin_pattern_is_held_as_a_tree(monkeypatch):
    monkeypatch.setattr(plane.limits, "LIVE_CELLS", 300_000)
    monkeypatch.setattr(plane.limits, "BOARD_CELLS", 20_000)
    line = create_universe(LIFE, Cells.from_array(np.ones((1, 70_000), np.uint8)))
    assert isinstance(line, HashLife)
    assert line.advance_to(1).population == 3 * 69_998


@pytest.fixture
def short_trial(monkeypatch):
    monkeypatch.setattr(forecast, "TRIAL", 20_000)
    monkeypatch.setattr(hashlife, "CAPACITY", 3000)
    monkeypatch.setattr(plane, "_LEG", 16)
    monkeypatch.setattr(plane, "_WORTH_A_TRY", 10_000)


@pytest.mark.parametrize(
    ("rule", "cells", "board"),
    [
        ("W30", Cells.at([(0, 0)]), None),
        ("B2/S", soup(0.3, 20, 20, 1), "T60,60"),
        ("B2/S", soup(0.3, 20, 20, 1), "T0,60"),
        ("B2/S", soup(0.3, 20, 20, 1), None),
        ("R2,C0,M0,S2..3,B3..3,NM", soup(0.3, 20, 20, 1), None),
    ],
)
@pytest.mark.parametrize("generations", [[10**15], [int(1.01**power) for power in range(3000)]])
def test_chaos_is_refused_soon(short_trial, rule, cells, board, generations):
    universe = create_universe(parse_rule(rule), cells, board and parse_board(board))
    with pytest.raises(InputError, match=r"past the limit of about 15 minutes.* by generation [\d,]{1,6} "):
        list(universe.at_each(generations))


def test_a_calm_board_is_given_time_to_come_round(short_trial):
    torus = create_universe(LIFE, library("glider"), parse_board("T23,24"))
    laps = [4 * 23 * 24 * 3**power for power in range(20)]
    assert all(each.cells().same_as(torus.cells()) for each in torus.at_each(laps))


def test_an_odd_cycle_is_found_at_its_first_return(short_trial):
    ring = create_universe(parse_rule("W90"), Cells.at([(0, 0), (1, 0)]), parse_board("T43,1"))
    assert ring.copy().advance_to(127 * 10**12).cells().same_as(ring.cells())  # 2^7 = -1, modulo 43


def test_a_long_run_within_the_limit_goes_on(short_trial):
    row = create_universe(parse_rule("W90"), Cells.at([(0, 0)])).advance_to(4096)
    assert sorted(row.cells().xs) == [-4096, 4096]


def test_hashlife_lengthens_its_jumps_again_once_a_pattern_settles(monkeypatch):
    monkeypatch.setattr(hashlife, "CAPACITY", 8000)
    assert HashLife(LIFE, Tree.from_cells(library("r-pentomino"))).advance_to(10**12).population == 116


def test_progress_tells_the_time_left():
    from tqdm import tqdm

    line = tqdm.format_meter(300, 1200, 10, prefix="film", unit="frames", bar_format=console._BAR)
    assert line.endswith("300 of 1,200 frames, 00:30 left")
