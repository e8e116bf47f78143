"""Every engine against the naive stepper."""

import naive
import numpy as np
import pytest
from helpers import as_dict, states
from hypothesis import given
from hypothesis import strategies as st

import liferender
from liferender.geometry import Rect
from liferender.life.arrivals import WithArrivals
from liferender.life.cells import Cells, soup
from liferender.life.engines import hashlife
from liferender.life.engines.dense import Dense
from liferender.life.engines.hashlife import HashLife
from liferender.life.engines.plane import create_universe
from liferender.life.engines.tiles import Tiles
from liferender.life.quadtree import Tree
from liferender.life.rules.notation import parse_rule
from liferender.life.topology import parse_board

LIFE = parse_rule("B3/S23")
NEIGHBORS = {
    "": naive.MOORE,
    "V": [(0, -1), (-1, 0), (1, 0), (0, 1)],
    "H": [offset for offset in naive.MOORE if offset not in ((1, -1), (-1, 1))],
}


def hashed(rule, cells):
    return HashLife(rule, Tree.from_cells(cells))


@st.composite
def rules(draw):
    letter, count = draw(st.sampled_from(["", "", "V", "H"])), draw(st.sampled_from([2, 2, 3, 6]))
    birth, survival = (draw(st.sets(st.integers(least, len(NEIGHBORS[letter])))) for least in (1, 0))
    text = "/".join("".join(map(str, part)) for part in (survival, birth, [count])) + letter
    return parse_rule(text), naive.counting(birth, survival, NEIGHBORS[letter], count)


corners = st.sampled_from([0, -7, 45, -(10**9), 2**61])
soups = st.builds(soup, st.just(0.4), st.integers(1, 12), st.integers(1, 12), st.integers(0, 99))


@pytest.mark.parametrize("engine", [Tiles, hashed])
@given(rules(), soups, corners, corners, st.lists(st.integers(0, 9), min_size=1, max_size=3))
def test_the_infinite_plane(engine, rule, cells, x, y, jumps):
    cells = Cells.union([cells, cells.moved(41, 29)]).moved(x, y)
    universe, expected = engine(rule[0], cells), as_dict(cells)
    for jump in jumps:
        universe.advance(jump)
        for _ in range(jump):
            expected = naive.step(expected, rule[1])
        assert as_dict(universe.cells()) == expected
        assert (universe.population, universe.bounds) == (len(expected), Cells.at(list(expected)).bounds)


@pytest.mark.parametrize(
    "engine", [Tiles, hashed, lambda rule, cells: Dense(rule, cells, parse_board("P200,200"))]
)
@pytest.mark.parametrize("rule", ["23/3", "345/2/4"])
@given(
    st.integers(0, 99),
    st.builds(Rect, *[st.integers(-60, 60)] * 2, *[st.integers(1, 150)] * 2),
    st.integers(1, 40) | st.sampled_from([1, 2, 4, 8, 16, 32, 64, 256]),
    st.booleans(),
)
def test_density_is_a_count_of_each_block(engine, rule, seed, view, shrink, is_aligned):
    if is_aligned:
        view = Rect(view.x // shrink * shrink, view.y // shrink * shrink, *view.shape(shrink)[::-1])
        view = view._replace(width=view.width * shrink, height=view.height * shrink)
    universe = engine(parse_rule(rule), soup(0.4, 50, 50, seed).moved(-seed % 40, -13)).advance_to(2)
    expected = np.zeros(view.shape(shrink), int)
    for x, y in naive.within(as_dict(universe.cells()), *view):
        expected[(y - view.y) // shrink, (x - view.x) // shrink] += 1
    assert np.array_equal(universe.density(view, shrink), expected)


def test_a_vast_view_is_counted_without_being_filled_in_when_cells_arrive_late():
    late = {3: Cells.at([(10**6, 0), (10**6 + 1, 0)])}
    universe = WithArrivals(create_universe(LIFE, Cells.at([(0, 0), (1, 0), (2, 0)])), late, None)
    assert universe.advance_to(3).density(Rect(-9, -9, 2**30, 2**30), 2**28).sum() == 5


def test_density_counts_a_live_background():
    strip = create_universe(parse_rule("W1"), Cells.at([(0, 0)])).advance_to(1)
    assert strip.density(Rect(-100, 0, 250, 1), 100).tolist() == [[99, 98, 50]]


@pytest.mark.parametrize(
    "engine", [Tiles, hashed, lambda rule, cells: Dense(rule, cells, parse_board("P200,200"))]
)
@given(
    st.integers(0, 99),
    st.builds(Rect, *[st.integers(-60, 60)] * 2, *[st.integers(1, 150)] * 2),
    st.integers(1, 40),
)
def test_windows_take_the_highest_state_of_each_block(engine, seed, view, shrink):
    cells = soup(0.01, 90, 90, seed)
    cells = Cells(cells.xs, cells.ys, cells.xs % 3 + 1)
    expected = np.zeros(view.shape(shrink), int)
    for x, y in naive.within(by_cell := as_dict(cells), *view):
        block = (y - view.y) // shrink, (x - view.x) // shrink
        expected[block] = max(expected[block], by_cell[x, y])
    assert (engine(parse_rule("345/2/4"), cells).window(view, shrink) == expected).all()


# A 4 x 3 board (or 3 x 4, or 3 x 3) inside the cells that its edges see, as bgolly 3.3 joins them.
EDGES = {
    "P4,3": "...... .ABCD. .EFGH. .IJKL. ......",
    "T4,3": "LIJKLI DABCDA HEFGHE LIJKLI DABCDA",
    "T4+1,3": "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB",
    "T4,3+1": "HIJKLA LABCDE DEFGHI HIJKLA LABCDE",
    "K4*,3": "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD",
    "K4,3*": "DIJKLA LABCDI HEFGHE DIJKLA LABCDI",
    "K4*+1,3": "LKJILK DABCDA HEFGHE LIJKLI DCBADC",
    "C4,3": "ALKJID LABCDI HEFGHE DIJKLA IDCBAL",
    "S3": "AADGC AABCG BDEFH CGHII GCFII",
}


@pytest.mark.parametrize("suffix", EDGES)
@given(rules(), st.integers(0, 999))
def test_joined_edges(suffix, rule, seed):
    board, rows = parse_board(suffix), EDGES[suffix].split()
    left, top, width, height = board.rect
    homes = {rows[y + 1][x + 1]: (left + x, top + y) for x in range(width) for y in range(height)}
    cells = soup(0.4, width, height, seed).moved(left, top)
    universe, expected = Dense(rule[0], cells, board), as_dict(cells)
    for _ in range(3):
        expected = naive.step(
            expected, rule[1], 1, board.rect, lambda x, y: homes.get(rows[y - top + 1][x - left + 1])
        )
    assert as_dict(universe.advance_to(3).cells()) == expected


def test_a_tube_grows_along_its_unbounded_side():
    ship = naive.library("lwss")
    universe = create_universe(LIFE, Cells.at(list(ship)), parse_board("T0,20")).advance_to(400)
    assert set(as_dict(universe.cells())) == naive.history(ship, 400)[-1]


def test_a_far_jump_on_a_torus_skips_whole_cycles():
    torus = {"pattern": "glider", "board": {"size": "8x8", "edges": "wrap"}}
    assert (states(**torus, start=32 * 10**12 + 5) == states(**torus, start=5)).all()


def test_a_far_jump_after_steps_of_a_whole_period():
    pulsar = naive.library("pulsar")
    universe = create_universe(LIFE, Cells.at(list(pulsar))).advance_to(3).advance_to(3 * 10**12 + 1)
    assert set(as_dict(universe.cells())) == naive.life(pulsar)


def test_long_runs_with_settled_ash_match():
    expected = naive.history(naive.library("r-pentomino"), 1200)
    universe = Tiles(LIFE, Cells.at(list(expected[0])))
    for generation in (500, 501, 502, 1111, 1200):
        assert set(as_dict(universe.advance_to(generation).cells())) == expected[generation]


def test_hashlife_stays_right_when_its_memory_fills(monkeypatch):
    monkeypatch.setattr(hashlife, "CAPACITY", 300)
    start = naive.library("r-pentomino")
    universe = hashed(LIFE, Cells.at(list(start))).advance_to(400)
    assert set(as_dict(universe.cells())) == naive.history(start, 400)[-1]
    assert universe._futures.size <= 300


@pytest.mark.parametrize(
    ("name", "generation", "population"),
    [("rabbits", 17331, 1744), ("gosper-glider-gun", 10**9, 166_666_713)],
)
def test_published_populations(name, generation, population):
    assert (
        create_universe(LIFE, Cells.at(list(naive.library(name)))).advance_to(generation).population
        == population
    )


def test_cells_at_opposite_ends_of_the_plane():
    far = 2**62 - 5
    blinkers = [[x + dx, y] for x, y in ((-far, -far), (far, far)) for dx in range(3)]
    path = liferender.Scene(pattern={"cells": blinkers}, start=1).save("a.rle")[0]
    assert naive.parse_rle(path.read_text()) == naive.life({tuple(cell) for cell in blinkers})


def test_a_soup_never_changes():
    # The first outputs of SplitMix64 from seed 0 are e220..., 6e78..., 06c4..., f88b...
    assert states(pattern={"random": 0.5, "size": "4x1"}, view="4x1").tolist() == [[0, 1, 1, 0]]
    assert soup(0.35, 480, 270, 1).population == 45315
