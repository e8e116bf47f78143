"""When ships are touched, when they appear, and what a pattern is known by, against the naive stepper."""

import random

import naive
import pytest
import yaml
from boards.test_library import islands, moved
from helpers import still
from life.test_search import points, recording
from marks.test_circuits import PARTS, notes, picked, picked_in_each, with_input

from liferender.limits import THOROUGH

SHIPS = ["glider"] * 5 + ["lwss", "mwss"]


def placed(cells):
    return [{"use": "o!", "at": list(cell)} for cell in sorted(cells)]


def collision(seed):
    """Up to a dozen ships, which all head for about (0, 0) and start well apart."""
    dice, ships = random.Random(seed), []
    for name in dice.choices(SHIPS, k=12):
        cells = naive.history(naive.library(name), dice.randrange(4))[-1]
        for _ in range(dice.randrange(4)):
            cells = {(-y, x) for x, y in cells}
        (x, y), (later_x, later_y) = min(cells), min(naive.history(cells, 4)[-1])
        laps = dice.randrange(4, 16)
        cells = moved(
            cells, (x - later_x) * laps + dice.randint(-9, 9), (y - later_y) * laps + dice.randint(-9, 9)
        )
        if all(abs(x - u) > 5 or abs(y - v) > 5 for other in ships for u, v in other for x, y in cells):
            ships.append(cells)
    return ships


@pytest.mark.parametrize("seed", range(12))
def test_each_ship_of_a_collision_is_first_touched_when_the_naive_stepper_says(seed):
    ships, last = collision(seed), 300
    board = set().union(*ships)
    found = {
        frozenset(points(s.at(0))): s.touches_at for s in recording(placed(board)).survey.signals.ships(0)
    }
    ours = [found[frozenset(ship)] for ship in ships]
    assert [touch if touch and touch <= last else None for touch in ours] == naive.first_touches(
        board, ships, last
    )


def test_a_glider_that_crosses_the_course_of_a_ship_that_is_gone_is_only_an_output():
    pattern = "b2o$b3o$ob2o$3o$bo10$2b3o12$8bo$7b2o$7bobo!"
    glider = naive.parse_rle("26$8bo$7b2o$7bobo!")
    assert not picked(pattern, {"cells": "inputs"}) & glider
    assert picked(pattern, {"cells": "outputs"}) == glider


def test_a_far_target_is_reached_by_arithmetic():
    def touch(distance):
        run = recording([{"use": "glider"}, {"use": "block", "at": [distance, distance]}])
        return run.survey.signals.ships(0)[0].touches_at

    glider = naive.library("glider")
    [near] = naive.first_touches(glider | moved(naive.library("block"), 10, 10), [glider], 99)
    assert touch(10) == near and touch(10**9 + 10) == near + 4 * 10**9


def test_ships_at_opposite_ends_of_the_plane_are_followed():
    run = recording([{"use": "glider", "flip": "x"}, {"use": "glider", "at": [4 * 10**18, 0]}])
    assert [ship.touches_at for ship in run.survey.signals.ships(0)] == [None, None]


@pytest.mark.parametrize("generation", [1, 10, 40, 200])
def test_a_ship_that_is_placed_late_appears_then(generation):
    run = recording([{"use": "block"}, {"use": "glider", "at": [20, 20], "generation": generation}])
    [output] = [event for event in run.survey.signals.events() if event.kind == "output"]
    assert output.generation == generation
    assert points(output.ship.at(generation)) == moved(naive.library("glider"), 20, 20)


def test_a_block_that_is_placed_late_in_a_gliders_way_is_not_skipped():
    run = recording([{"use": "glider"}, {"use": "block", "at": [60, 60], "generation": 200}])
    glider = naive.history(naive.library("glider"), 200)[-1]
    [wait] = naive.first_touches(glider | moved(naive.library("block"), 60, 60), [glider], 99)
    assert run.survey.signals.ships(0)[0].touches_at == 200 + wait


@pytest.mark.parametrize("name", ["space-rake", "blinker-puffer"])
def test_a_rake_or_a_puffer_is_found_in_any_phase(name):
    assert picked(name, {"cells": {"find": name}}, start=1) == naive.life(naive.library(name))
    survey = recording(name).survey
    assert [survey.count(name, generation) for generation in (*range(45), 1001, 1012)] == [1] * 47


@pytest.mark.parametrize("name", PARTS[::4])
def test_find_ignores_the_input_in_a_parts_own_file(name):
    with_signal, _, _ = with_input(name)
    assert picked(name, {"cells": {"find": with_signal}}) == naive.library(name)
    assert picked(with_signal, {"cells": {"find": with_signal}}) == naive.library(name)


def test_find_keeps_a_glider_that_destroys_its_target_or_misses_it():
    for at in ([-6, -6], [-20, 0]):
        pair = [{"use": "block"}, {"use": "glider", "at": at}]
        assert not picked("block", {"cells": {"find": pair}})
        assert len(picked(pair, {"cells": {"find": pair}})) == 9


def test_find_sees_a_part_with_other_things_between_its_objects():
    pattern = [{"use": "fx77"}, {"use": "beehive", "at": [8, 9]}, {"use": "blinker", "at": [2, 16]}]
    assert picked(pattern, {"cells": {"find": "fx77"}}) == naive.library("fx77")


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (
            "[{use: fx77, rotate: 90, at: [5, 7]}, {use: o!, at: [27, 6]}]",
            "is at [5, 7], where 1 cell differs",
        ),
        ("o$3o$3bo$2b2o16$16b2o$16bobo$18bo$18b2o!", "where 4 cells differ"),
    ],
)
def test_find_names_its_nearest_miss(pattern, words):
    assert words in notes(f"pattern: {pattern}\nmarks: [{{cells: {{find: fx77}}}}]")


SPARKERS = yaml.safe_load("""
a pipsquirter:
  - "6b2o$6bobo$8bo$3bo2bob2o$3b4o$7b2o2b2o$3b4o$obo3bob2o$2ob2obobo$3bo4bo$3bobobob2o$2obobobobo$obo4bobo$\\
     2bob2obo2b2o$2bobo3bobo$b2o2bob2obo$2bobo4bo$2bo3b3o$3b2obo$8b3o$b7o2bo$bo2bo2bo!"
  - {0: [[11, 5], [12, 5]]}
a rattlesnake:
  - "8b2o$8bo$9bo$8b2o4$5bo$5b2o$2obobob3o$ob2obobobo$6bo2b3o$7b2o3bo$9b3o$9bo!"
  - {10: [[5, 5], [10, 6]]}
a middleweight volcano:
  - "2$4b5o$3bo5bo$b3o5b3o$o11bo$ob3obob4o$bo3b3o$3bo5b2obo$2b2obobobob2o$3bobo2bo$3bo2b2o$2b2o!"
  - {2: [[6, 0]]}
a phoenix: ["4bo$2bobo$6bo$2o$6b2o$bo$3bobo$3bo!", {}]
""")


@pytest.mark.parametrize("name", SPARKERS)
def test_sparks_are_the_usual_ones(name):
    rle, sparks = SPARKERS[name]
    boards = naive.history(naive.parse_rle(rle), 11)
    period = boards[1:].index(boards[0]) + 1
    expected = [set(map(tuple, sparks.get(generation, []))) for generation in range(period)]
    assert picked_in_each(placed(boards[0]), {"cells": "sparks"}, period - 1) == expected
    for generation, cells in enumerate(expected):
        assert not cells & boards[generation + 1]
        assert all(island <= cells for island in islands(boards[generation]) if island & cells)


@pytest.mark.parametrize("at", [(3, 3), (17, 3), (3, 17), (14, 19)])
def test_sparks_are_the_same_across_a_joined_edge(at):
    def wrapped(cells):
        return {((x + at[0]) % 20, (y + at[1]) % 20) for x, y in cells}

    cells = {"cells": [list(cell) for cell in wrapped(naive.library("hw-emulator"))]}
    found = picked(cells, {"cells": "sparks"}, board={"size": "20x20", "edges": "wrap"})
    assert found == wrapped(picked("hw-emulator", {"cells": "sparks"}))


def test_the_view_of_over_stable_does_not_grow_for_ships_that_leave_early():
    """The R-pentomino's first glider flies for a thousand generations before the rest is stable."""
    marks = [{"cells": "live", "over": "stable"}]
    picture = still(pattern="r-pentomino", marks=marks, margin=0, style={"cell_size": 1})
    assert 100 < picture.shape[1] < 150 and picture.shape[0] < 120


def test_two_gliders_collide_far_from_everything_as_the_naive_stepper_says():
    glider = naive.library("glider")
    boards = naive.history(glider | {(406 - x, y + 1) for x, y in glider}, 1100)
    run = recording(placed(boards[0]))
    assert run.outcome(THOROUGH).since > 780
    assert all(points(run.at(now).cells()) == boards[now] for now in (1100, 100, 500, 700, 801, 850))
