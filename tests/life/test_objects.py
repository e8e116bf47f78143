"""Objects, their names and their owners, against plain steppers."""

import json
from collections import Counter

import naive
import numpy as np
import pytest
from helpers import centres, error_of, film, rectangle, run, scene, states, still
from hypothesis import given, settings
from hypothesis import strategies as st

import liferender
from liferender.formats import apgcode
from liferender.life.analysis.cycles import cycle_alone
from liferender.life.analysis.objects import ObjectFinder
from liferender.life.analysis.outcome import Kind
from liferender.life.analysis.playhead import playhead_from
from liferender.life.analysis.search import Search
from liferender.life.cells import Cells, soup
from liferender.life.engines.plane import create_universe
from liferender.life.rules.notation import parse_rule
from liferender.limits import THOROUGH
from liferender.record.run import Run

LIFE = parse_rule("B3/S23")
OWN_COLORS = ["#ff0000", "#00ff00", "#0000ff"]


def info(pattern, *flags):
    return json.loads(run("info", pattern, "--json", *flags).stdout)


def points(cells):
    return set(zip(cells.xs.tolist(), cells.ys.tolist(), strict=True))


def objects_of(cells, rule=LIFE, generation=0):
    return ObjectFinder(playhead_from(create_universe(rule, cells)), rule, None).at(generation)


def test_the_census_of_the_r_pentomino_and_the_acorn():
    assert info("r-pentomino")["census"] == {
        "block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1,
    }  # fmt: skip
    acorn = "pattern: acorn\nstart: 5206\nexpect: {census: {blinker: 41, block: 34, beehive: 30, glider: 13}}"
    assert scene(acorn).save("acorn.rle")


@pytest.mark.parametrize(
    ("pattern", "census"),
    [
        ("traffic-light", {"blinker": 4}),
        ("beacon", {"beacon": 1}),
        ("pulsar", {"pulsar": 1}),
        ("honey-farm", {"beehive": 4}),
        ("queen-bee-shuttle", {"queen-bee-shuttle": 1}),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", {"block": 4}),  # Any three would give a birth, but none needs another.
        ("o2bo$4o2$4o$o2bo!", {"xs12_raar": 1}),  # Each table keeps the other from growing.
        ("diehard", {}),
        ("gosper-glider-gun", None),
    ],
)
def test_an_object_is_a_smallest_part_that_would_do_the_same_alone(pattern, census):
    assert info(pattern)["census"] == census


@pytest.mark.parametrize(
    "name", ["lwss", "hwss", "pentadecathlon", "figure-eight", "caterer", "twin-bees-shuttle"]
)
def test_an_object_is_whole_with_its_sparks_in_every_phase(name):
    finder = ObjectFinder(
        playhead_from(create_universe(LIFE, Cells.at(list(naive.library(name))))), LIFE, None
    )
    for objects in map(finder.at, range(16)):
        assert (len(objects.cycles), objects.rest.population) == (1, 0)


def test_objects_under_other_rules_and_on_boards():
    assert info("glider", "--rule", "B36/S23")["census"] == {"glider": 1}
    assert info("glider", "--rule", "B3/S23:T8,8")["census"] == {"glider": 1}
    assert info("seeds-ship")["census"] == {"seeds-ship": 1}
    assert info("brians-brain-ship")["census"] is None
    for start in range(0, 32, 3):
        torus = "board: {size: 8x8, edges: wrap}\nexpect: {census: {glider: 1}}"
        assert scene(f"pattern: glider\nstart: {start}\n{torus}").save("a.rle")


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_each_object_of_a_soup_repeats_alone_and_its_apgcode_reads_back(seed):
    objects = objects_of(soup(0.4, 12, 12, seed), generation=120)
    for number, cycle in enumerate(objects.cycles):
        own = points(objects.cells.select(objects.numbers == number))
        dx, dy = cycle.shift
        assert naive.history(own, cycle.period)[-1] == {(x + dx, y + dy) for x, y in own}
        code = apgcode.write(cycle)
        again = cycle_alone(apgcode.read(code).cells, LIFE, cycle.period)
        assert (again.identity, apgcode.write(again)) == (cycle.identity, code)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("glider", "xq4_153"),
        ("lwss", "xq4_6frc"),
        ("eater", "xs7_178c"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ],
)
def test_apgcodes_are_catagolues(name, code):
    assert apgcode.write(cycle_alone(Cells.at(list(naive.library(name))), LIFE, 15)) == code


@given(st.sets(st.tuples(st.integers(0, 130), st.integers(0, 17)), min_size=1, max_size=9))
def test_any_cells_read_back_from_their_strips(cells):
    written = Cells.at(list(cells))
    assert apgcode.read(f"xs1_{apgcode.strips(written)}").cells.same_as(written.placed(0, 0))


def test_an_apgcode_keeps_the_orientation_that_a_lopsided_rule_needs():
    rule = parse_rule("B/S1H")  # Neighbours lie along one diagonal, and not along the other.
    code = apgcode.write(cycle_alone(Cells.at([(0, 0), (1, 1)]), rule, 1))
    assert cycle_alone(apgcode.read(code).cells, rule, 1)


@pytest.mark.parametrize(
    ("name", "kind", "period", "emits"),
    [
        ("space-rake", "rake", 20, {"glider": 1}),
        ("blinker-puffer", "puffer", 8, None),
        ("puffer-train", "puffer", 140, None),
    ],
)
def test_puffers_and_rakes_at_half_the_speed_of_light(name, kind, period, emits):
    facts = info(name)
    assert (facts["kind"], facts["period"], facts["emits"], facts["stable_at"]) == (kind, period, emits, None)
    assert sorted(map(abs, facts["displacement"])) == [0, period // 2]


def test_a_rake_is_not_known_until_it_has_passed_what_is_in_its_way():
    cells = naive.library("space-rake") | {(400 + x, y) for x in (0, 1) for y in (1, 2)}
    outcome = Search(create_universe(LIFE, Cells.at(list(cells))), None).outcome(THOROUGH // 5)
    assert outcome.kind is not Kind.RAKE or outcome.since > 750


def test_a_gun_says_what_it_emits():
    assert info("gosper-glider-gun")["emits"] == {"glider": 1}


def test_gliders_14_generations_apart_are_told_apart():
    stream = set().union(*naive.history(naive.library("glider"), 70)[::14])
    assert Counter(map(apgcode.write, objects_of(Cells.at(list(stream))).cycles)) == {"xq4_153": 6}


def test_a_followed_rake_loops_without_a_seam():
    keys = {"pattern": "space-rake", "view": "follow", "style": {"cell_size": 2}}
    loop = film(generations="period", **keys)
    late = film(start=1000, generations=19, **keys)
    assert len(loop) == 20 and all((a == b).all() for a, b in zip(loop, late, strict=True))


def test_behind_a_puffer_a_rectangle_still_loops():
    assert len(film(pattern="blinker-puffer", generations="period", view=rectangle(-30, 0, 20, 20))) == 2


def step_owners(owners, torus):
    """Owners are 0, 1, ... in the order written, and 9 for none."""
    later = {}
    for x, y in naive.life(set(owners), torus):
        around = [
            ((x + dx) % torus[0], (y + dy) % torus[1]) if torus else (x + dx, y + dy)
            for dx, dy in naive.MOORE
        ]
        votes = Counter(owners[cell] for cell in around if cell in owners)
        later[x, y] = owners.get((x, y), min(votes, key=lambda owner: (-votes[owner], owner)))
    return later


def owners_shown(picture, view):
    known = {(255, 0, 0): 0, (0, 255, 0): 1, (0, 0, 255): 2, (0, 0, 0): 9}
    return {
        (view[0] + x, view[1] + y): known[tuple(color[:3])]
        for y, row in enumerate(picture.tolist())
        for x, color in enumerate(row)
        if color[:3] != [255, 255, 255]
    }


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([None, (16, 14)]), st.sampled_from([1, 7]))
def test_owners_match_a_naive_stepper(seed, torus, step):
    """The view is smaller than the soup, so cells leave it and their descendants come back."""
    view, cells = (3, 3, 7, 7), points(soup(0.4, 14, 14, seed))
    areas = [(0, 0, 6, 14), (5, 0, 9, 5), (4, 4, 8, 8)]
    marks = [
        {"cells": rectangle(*area), "follow": True, "color": color, "generations": [first, 99]}
        for area, color, first in zip(areas, OWN_COLORS, (0, 0, 9), strict=True)
    ]
    frames = film(
        pattern={"random": 0.4, "size": "14x14", "seed": seed},
        board={"size": "16x14", "edges": "wrap"} if torus else "infinite",
        generations=42,
        step=step,
        view=rectangle(*view),
        marks=marks,
        style={"cell_size": 1},
    )
    owners = dict.fromkeys(cells, 9)
    for generation in range(43):
        for owner, mark in enumerate(marks):
            if mark["generations"][0] == generation:
                owners |= dict.fromkeys(naive.within(owners, *areas[owner]), owner)
        if generation % step == 0:
            expected = {cell: owners[cell] for cell in naive.within(owners, *view)}
            assert owners_shown(frames[generation // step], view) == expected
        owners = step_owners(owners, torus)


def test_a_glider_keeps_its_colour_round_a_torus_and_out_of_view():
    keys = {"board": {"size": "20x20", "edges": "wrap"}, "view": "4x4", "style": {"cell_size": 1}}
    back = still(pattern={"use": "glider", "color": "#ff0000"}, start=80, **keys)
    assert owners_shown(back, (0, 0)) == dict.fromkeys(naive.library("glider"), 0)


def test_a_late_placement_without_a_colour_does_not_take_its_neighbours():
    pattern = [{"use": "block", "color": "#ff0000"}, {"use": "OOO", "at": [2, 0], "generation": 2}]
    picture = still(pattern=pattern, start=2, view="5x2", style={"cell_size": 1})
    assert picture[0, :, :3].tolist() == [[255, 0, 0]] * 2 + [[0, 0, 0]] * 3


def test_the_default_view_holds_an_envelope():
    marks = [{"cells": "live", "over": "period", "fill": "#ff0000"}]
    picture = still(pattern="pentadecathlon", marks=marks, style={"cell_size": 1})
    envelope = set().union(*naive.history(naive.library("pentadecathlon"), 15))
    assert picture.shape[:2] == (9 + 2, 16 + 2) and (picture[..., 1] == 0).sum() == len(envelope)


def test_a_loop_waits_until_its_colours_repeat():
    pattern = [{"use": "OO", "color": "#ff0000"}, {"use": "O", "at": [2, 0], "color": "#0000ff"}]
    keys = {"pattern": pattern, "view": rectangle(0, -1, 3, 3), "style": {"cell_size": 1}}
    assert (film(generations="period", **keys)[0] == still(start=2, **keys)).all()
    gun = {"use": "gosper-glider-gun", "color": "#ff0000"}
    assert len(film(pattern=gun, generations="period", style={"cell_size": 1})) == 30


def test_placements_come_before_marks_in_a_tie():
    pattern = [{"use": "O", "at": [2, 0], "color": "#ff0000"}, {"use": "OO"}]
    marks = [{"cells": [[0, 0]], "follow": True, "color": "#00ff00"}]
    picture = still(
        pattern=pattern, start=1, marks=marks, view=rectangle(1, -1, 1, 3), style={"cell_size": 1}
    )
    assert owners_shown(picture, (1, -1)) == {(1, -1): 0, (1, 0): 9, (1, 1): 0}


def test_colours_inside_a_placement_turn_and_advance_with_it():
    inner = [{"use": "glider", "color": "#ff0000"}, {"use": "block", "at": [9, 0]}]
    picture = still(pattern={"use": inner, "phase": 4, "flip": "x"}, view="12x5", style={"cell_size": 1})
    glider = {(9 - x, y + 1) for x, y in naive.library("glider")}
    assert owners_shown(picture, (0, 0)) == dict.fromkeys(glider, 0) | dict.fromkeys(
        naive.library("block"), 9
    )


def test_a_halo_fills_the_dead_cells_next_to_the_descendants():
    picture = still(pattern={"use": "glider", "halo": "red"}, start=9, view="9x9", style={"cell_size": 5})
    glider = naive.history(naive.library("glider"), 9)[-1]
    red = np.argwhere((centres(picture, 5)[..., :3] == (255, 0, 0)).all(axis=2))
    assert {(x, y) for y, x in red.tolist()} == set(naive.counts(glider)) - glider


def test_a_placement_arrives_at_its_generation():
    pattern = [{"use": "blinker"}, {"use": "glider", "at": [6, 0], "generation": 5}]
    for generation in (4, 5, 14):
        board = states(pattern=pattern, start=generation, view=rectangle(0, -1, 16, 12))
        expected = naive.history(naive.library("blinker"), generation)[-1]
        if generation >= 5:
            expected |= naive.history({(x + 6, y) for x, y in naive.library("glider")}, generation - 5)[-1]
        assert {(x, y - 1) for y, x in np.argwhere(board).tolist()} == expected


def test_periods_are_sought_after_the_last_arrival():
    late = "pattern: [{use: block}, {use: blinker, at: [6, 0], generation: 51}]\n"
    assert scene(late + "expect: {period: 2, stable_at: 51}").save("a.rle")
    assert len(list(scene(late).images())) == 101
    pi = "pattern: [{use: block, at: [90, 0]}, {use: pi-heptomino, generation: 1000}]\n"
    assert scene(pi + "expect: {stable_at: 1173}").save("a.rle")


def test_a_negative_phase_turns_back():
    back = states(pattern={"use": "pentadecathlon", "phase": -4}, start=4, margin=0)
    assert (back == states(pattern="pentadecathlon", margin=0)).all()
    assert "can be turned back" in error_of("pattern: {use: diehard, phase: -1}")
    assert "`phase: 29`" in error_of("pattern: {use: gosper-glider-gun, phase: -1}")
    # These look still for a while, but have no past to go back to.
    for rule in ("{states: 2, cases: [1 -> 0 with 1%]}", "{next: self / 2}"):
        assert "needs a period" in error_of(f"pattern: {{use: block, phase: -1}}\nrule: {rule}")


def test_a_census_that_is_wrong_is_an_error():
    assert "expected 2 of glider, but generation 0 has 1" in error_of(
        "pattern: glider\nexpect: {census: {glider: 2}}"
    )
    assert "Did you mean 'glider'" in error_of("pattern: glider\ncaption: '{count[glidr]}'")


@pytest.mark.parametrize(
    "pattern",
    [
        "r-pentomino",
        [{"use": "queen-bee-shuttle"}, {"use": "block", "at": [40, 0]}, {"use": "glider", "at": [-50, -55]}],
        [{"use": "gosper-glider-gun"}, {"use": "pi-heptomino", "at": [-40, 0]}],
    ],
    ids=["chaos", "a shuttle that is shot", "a gun"],
)
def test_a_plot_counts_the_blocks_that_each_generation_has_alone(pattern):
    world = liferender.Scene(pattern=pattern)._spec.panels[0].world
    rising, scattered = Run(world).survey, Run(world).survey
    counts = [rising.count("block", generation) for generation in range(320)]
    assert counts[::9] == [scattered.count("block", generation) for generation in range(0, 320, 9)]
    assert max(counts) > 0
