"""Ships that are lifted off the tiles must still meet all that they would have met."""

import random

import naive
import pytest
from helpers import as_dict
from test_engines import LIFE

from liferender.life.cells import Cells, soup
from liferender.life.engines.lone_ships import run_with_ships_lifted
from liferender.life.engines.plane import create_universe
from liferender.life.engines.tiles import Tiles


def library(name):
    return Cells.at(list(naive.library(name)))


def towards(name, x, y, generations, chance):
    """A ship that is at about (x, y) after that many generations."""
    ship = library(name).rotated(90 * chance.randrange(4))
    first = create_universe(LIFE, ship)
    dx, dy = first.shift_to(first.copy().advance_to(4))
    return ship.placed(x - dx * (generations // 4) + chance.randrange(3), y - dy * (generations // 4))


@pytest.mark.parametrize("seed", range(12))
def test_ships_meet_each_other_and_what_is_on_the_tiles(seed):
    chance = random.Random(seed)
    parts = [
        library("block").moved(900, 0),
        soup(0.4, 10, 10, seed).moved(0, 700),
        library("pulsar").moved(-900, 0),
    ]
    for x, y in [(0, 0), (0, 0), (0, 0), (900, 0), (0, 700), (-895, 5), (400, 400), (400, 400)]:
        parts.append(towards(chance.choice(["glider", "glider", "lwss"]), x, y, 900, chance))
    cells = Cells.union(parts).moved(chance.choice([0, 2**61]), 0)
    universe = create_universe(LIFE, cells).advance_to(seed)
    kept = universe.copy()
    assert universe.advance_to(1700).shift_to(Tiles(LIFE, cells).advance_to(1700)) == (0, 0)
    assert kept.shift_to(Tiles(LIFE, cells).advance_to(seed)) == (0, 0)


def test_two_gliders_collide_far_from_everything():
    cells = Cells.union([library("glider"), library("glider").flipped("x").placed(404, 1)])
    expected = naive.history(set(as_dict(cells)), 1100)[-1]
    assert (
        len(expected) != 10
        and set(as_dict(create_universe(LIFE, cells).advance_to(1100).cells())) == expected
    )


def test_lone_ships_cost_little():
    cells = Cells.joined(library("glider").moved(500 * n, 20) for n in range(60))
    lifted, stepped = create_universe(LIFE, cells).advance_to(9000), Tiles(LIFE, cells).advance_to(9000)
    assert lifted.shift_to(stepped) == (0, 0) and lifted.work < stepped.work / 3


def test_a_lifted_tile_leaves_nothing_of_its_other_phase_next_door():
    """The mold keeps the tile awake. The blinker reaches into the next tile, which sleeps."""
    mold = Cells.at(list(naive.parse_rle("3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!")))
    cells = Cells.union(
        [mold.moved(12, 12), Cells.at([(47, 20), (47, 21), (47, 22)]), library("block").moved(-480, -480)]
    )
    for end in (1000, 1001):
        tiles = Tiles(LIFE, cells).advance_to(16)
        tiles.clear([1])
        assert tiles.advance_to(end).population == 4
        universe = run_with_ships_lifted(Tiles(LIFE, cells).advance_to(16), 500).advance_to(end)
        assert set(as_dict(universe.cells())) == naive.history(set(as_dict(cells)), end % 4)[-1]
