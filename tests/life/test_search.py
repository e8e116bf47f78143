"""What the search says of patterns that are put together, against the naive stepper."""

import random
from collections import Counter

import naive
import pytest
from helpers import error_of, rectangle, scene, still

import liferender
from liferender.formats import apgcode
from liferender.life.analysis.cycles import cycle_alone
from liferender.life.analysis.populations import Populations
from liferender.life.analysis.symmetry import symmetries, turned
from liferender.life.cells import Cells
from liferender.life.rules.notation import parse_rule
from liferender.limits import QUICK, THOROUGH
from liferender.plan import Purpose
from liferender.plan.shots import plans_of
from liferender.record.lead_in import earlier_cells
from liferender.record.run import Run

SHIPS = ["glider", "lwss", "mwss"]
RESTING = [
    "block",
    "beehive",
    "eater",
    "boat",
    "blinker",
    "toad",
    "clock",
    "mold",
    "figure-eight",
    "pentadecathlon",
]
JOINT_PERIOD = 120  # of all those, and of common ash
LONG_RUN = 720
GUN = {"use": "gosper-glider-gun"}


def recording(pattern):
    return Run(liferender.Scene(pattern=pattern)._spec.panels[0].world)


def points(cells):
    return set(zip(cells.xs.tolist(), cells.ys.tolist(), strict=True))


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def halo(cells, reach=1):
    steps = range(-reach, reach + 1)
    return {(x + dx, y + dy) for x, y in cells for dx in steps for dy in steps} - cells


def shift_between(before, after):
    (x, y), (later_x, later_y) = min(before, default=(0, 0)), min(after, default=(0, 0))
    return (later_x - x, later_y - y) if moved(before, later_x - x, later_y - y) == after else None


def course_of(cells, generation=0):
    """If they are a ship of period 4, a function that gives them at any generation."""
    phases = naive.history(cells, 4)
    shift = shift_between(cells, phases[4])
    if not shift or not any(shift):
        return None
    return lambda now: moved(phases[(now - generation) % 4], *((now - generation) // 4 * d for d in shift))


def clusters(cells):
    left = set(cells)
    while left:
        cluster = fresh = {left.pop()}
        while fresh := halo(fresh, 2) & left:
            cluster, left = cluster | fresh, left - fresh
        yield cluster


def put_together(seed):
    """Library objects in any phase and orientation, with gaps between them; each with its name."""
    dice, parts = random.Random(seed), []
    for name in dice.choices(SHIPS, k=dice.randrange(3)) + dice.choices(RESTING, k=dice.randrange(1, 4)):
        cells = naive.history(naive.library(name), dice.randrange(8))[-1]
        for _ in range(dice.randrange(4)):
            cells = {(-y, x) for x, y in cells}
        cells = moved(cells, dice.randrange(26), dice.randrange(26))
        if not any((cells | halo(cells, 3)) & other for _, other in parts):
            parts.append((name, cells))
    return parts


def check_against_the_naive_stepper(seed):
    """False if the pattern is too long-lived to be sure of."""
    parts = put_together(seed)
    boards = [set().union(*(cells for _, cells in parts))]
    while len(boards) <= LONG_RUN:
        boards.append(naive.life(boards[-1]))
        if len(boards[-1]) > 250:
            return False
    ships = list(filter(None, (course_of(cluster, LONG_RUN) for cluster in clusters(boards[-1]))))
    staying = [board.difference(*(ship(now) for ship in ships)) for now, board in enumerate(boards)]
    ending = staying[LONG_RUN - JOINT_PERIOD : LONG_RUN]
    stable_at = 1 + max(
        (
            now
            for now, board in enumerate(boards)
            if board != ending[now % JOINT_PERIOD].union(*(ship(now) for ship in ships))
        ),
        default=-1,
    )
    if stable_at > LONG_RUN - 3 * JOINT_PERIOD:
        return False
    period = next((p for p in range(1, JOINT_PERIOD + 1) if shift_between(boards[0], boards[p])), None)
    if period:
        is_moving = any(shift_between(boards[0], boards[period]))
        kind = "spaceship" if is_moving else "oscillator" if period > 1 else "still life"
    else:
        kind = "settles" if boards[-1] else "dies out"

    pattern = [{"use": "o!", "at": list(cell)} for cell in sorted(boards[0])]
    facts = liferender.info(pattern)
    assert (facts["kind"], facts["period"], facts["stable_at"]) == (kind, period, stable_at), seed
    assert sum(facts["census"].get(name, 0) for name in [*SHIPS, "hwss"]) == len(ships), seed
    if stable_at == 0:
        assert facts["census"] == Counter(name for name, _ in parts), seed
    lone_blocks = sum(
        bool(shift_between(naive.library("block"), each)) for each in clusters(set().union(*ending))
    )
    assert facts["census"].get("block", 0) >= lone_blocks, seed

    def first_touch(course):
        is_free = (course(now) <= board and not halo(course(now)) & board for now, board in enumerate(boards))
        return next((now for now, free in enumerate(is_free) if not free), None)

    expected = {frozenset(cells): first_touch(course_of(cells)) for name, cells in parts if name in SHIPS}
    found = {
        frozenset(points(ship.at(0))): ship.touches_at for ship in recording(pattern).survey.signals.ships(0)
    }
    assert found == expected, seed
    return True


def test_objects_put_together_at_random_do_as_the_naive_stepper_says():
    assert sum(map(check_against_the_naive_stepper, range(10))) >= 7


def said_of(outcome):
    return (
        outcome.kind,
        outcome.since,
        outcome.cycle,
        outcome.shift,
        outcome.searched_to,
        len(outcome.escaping or ()),
    )


def objects_at(run, generation):
    objects = run.survey.objects(generation)
    return sorted(
        sorted(points(objects.cells.select(objects.numbers == n))) for n in range(len(objects.cycles))
    )


@pytest.mark.parametrize(
    "pattern",
    [
        "b-heptomino",
        "blinker-puffer",
        [GUN, {"use": "eater", "at": [45, 31]}],
        [{"use": "achims-p144"}, {"use": "glider", "at": [40, 30]}],
    ],
)
def test_questions_in_any_order_get_the_same_answers(pattern):
    questions = [
        lambda run, work=work: said_of(run.outcome(work)) for work in (0, 5000, 30_000, QUICK, THOROUGH)
    ]
    for now in (0, 1, 70, 150):
        questions += [
            lambda run, now=now: objects_at(run, now),
            lambda run, now=now: sorted(
                (ship.origin, ship.touches_at) for ship in run.survey.signals.ships(now)
            ),
        ]
    questions.append(lambda run: run.survey.count("block", 20))
    answers = []
    for seed in range(2):
        run, order = recording(pattern), random.Random(seed).sample(range(len(questions)), len(questions))
        answers.append({number: questions[number](run) for number in order})
    assert answers[0] == answers[1]


def test_a_gun_repeats_from_one_generation_whichever_budget_went_first():
    pattern = [GUN, {"use": "pi-heptomino", "at": [0, -60]}]
    hasty, patient = recording(pattern), recording(pattern)
    hasty.outcome(QUICK // 100)
    assert hasty.outcome(THOROUGH).since == patient.outcome(THOROUGH).since == 173
    assert recording(GUN).outcome(QUICK).since == 0


@pytest.mark.parametrize(
    ("names", "kind", "period"),
    [
        (["pentadecathlon", "figure-eight"], "oscillator", 120),
        (["pentadecathlon", "figure-eight", "twin-bees-shuttle", "burloaferimeter"], "oscillator", 19320),
    ],
)
def test_objects_that_rest_together_are_one_oscillator(names, kind, period):
    facts = liferender.info([{"use": name, "at": [0, 40 * row]} for row, name in enumerate(names)])
    assert (facts["kind"], facts["period"], facts["stable_at"]) == (kind, period, 0)
    assert facts["census"] == dict.fromkeys(names, 1)


def test_ships_that_move_together_are_one_spaceship():
    facts = liferender.info([{"use": "lwss"}, {"use": "lwss", "at": [0, 40], "phase": 1}])
    assert (facts["kind"], facts["period"], facts["census"]) == ("spaceship", 4, {"lwss": 2})


def test_a_gun_whose_stream_a_ship_will_cross_is_not_a_gun():
    pattern = [GUN, {"use": "lwss", "at": [300, 70]}]
    facts = liferender.info(pattern)
    assert (facts["kind"], facts["period"]) == ("settles", None)
    assert recording(pattern).populations([3000, 30_000]) == [216, 216] and facts["stable_at"] < 3000
    assert "expected period 30" in error_of(f"pattern: {pattern}\nexpect: {{period: 30}}")


def test_a_gun_whose_stream_is_eaten_far_away_settles():
    run = recording(
        [GUN, {"use": "eater", "at": [245, 232]}, {"use": "glider", "at": [-20, -20], "rotate": 180}]
    )
    outcome = run.outcome(THOROUGH)
    assert (outcome.kind, outcome.cycle, len(outcome.escaping)) == ("settles", 30, 1)
    before, at, after, later = run.populations([outcome.since + time for time in (-30, 0, 30, 3000)])
    assert before < at == after == later


def test_a_gun_of_ships_whose_size_varies_is_known_early():
    populations = Populations(0, 50)
    populations.counts = [50 + now // 46 * (9, 12)[now % 2] + now % 23 for now in range(400)]
    assert populations.trend(200, 100, 1) == (46, 12, 0)


def test_a_gun_that_a_far_ship_misses_is_a_gun():
    facts = liferender.info([GUN, {"use": "lwss", "at": [300, -70]}])
    assert (facts["kind"], facts["period"], facts["emits"]) == ("gun", 30, {"glider": 1})


def test_a_ship_that_is_about_to_hit_is_counted_and_has_its_trail():
    pattern = "2bo$obo$b2o$4b2o$4bobo$6bo$6b2o!"
    assert scene(f"pattern: {pattern}\nexpect: {{census: {{glider: 1}}}}").save("a.rle")
    course = course_of(naive.parse_rle("2bo$obo$b2o!"))
    assert list(map(points, earlier_cells(recording(pattern).survey, 16))) == [
        course(-back) for back in range(1, 17)
    ]


@pytest.mark.parametrize("name", ["lwss", "hwss", "loafer", "copperhead", "weekender"])
def test_any_ship_is_one_object_until_it_is_touched(name):
    alone = naive.history(naive.library(name), 90)
    path = set().union(*alone[80:]) - set().union(*(cells | halo(cells, 3) for cells in alone[:30]))
    block = moved(naive.library("block"), *min(path))
    boards = naive.history(alone[0] | block, 90)
    touch = next(
        now for now, board in enumerate(boards) if not alone[now] <= board or halo(alone[now]) & board
    )
    survey = recording([{"use": "o!", "at": list(cell)} for cell in boards[0]]).survey
    for now in range(touch - 6, touch):
        assert [(points(ship.at(now)), ship.touches_at) for ship in survey.signals.ships(now)] == [
            (alone[now], touch)
        ]
        assert survey.count(name, now) == 1


@pytest.mark.parametrize("distance", [0, 20])
def test_an_oscillator_keeps_its_name_when_a_ship_comes_near(distance):
    survey = recording([{"use": "buckaroo"}, {"use": "glider", "at": [-8 - distance, -11 - distance]}]).survey
    assert sorted(map(survey.names.of, survey.objects(0).cycles)) == ["buckaroo", "glider"]


def test_a_guns_lead_in_is_its_true_past_and_its_ships_stop_where_they_left_it():
    boards = naive.history(naive.library("gosper-glider-gun"), 60)
    trail = list(map(points, earlier_cells(recording({**GUN, "phase": 60}).survey, 90)))
    assert all(trail[59 - now] <= boards[now] for now in range(60))
    assert boards[60].union(*trail) == set().union(*boards)


def test_a_lead_in_stops_at_a_still_life():
    pattern = [{"use": "glider", "at": [10, 10]}, {"use": "block", "at": [2, 2]}]
    style = {"cell_size": 1, "trail": {"lead_in": 60, "length": 70}}
    picture = still(pattern=pattern, view=rectangle(-8, -8, 22, 22), style=style)
    is_marked = (picture != picture[0, -1]).any(axis=2)
    assert is_marked[14:18, 14:18].any() and not is_marked[:10, :10].any()


def test_auto_takes_the_ant_to_its_highway():
    (track,) = plans_of(liferender.Scene(pattern="langtons-ant", generations="auto")._spec, Purpose())[
        0
    ].boards
    run = track.run
    assert 11_000 < track.generations[-1] < 21_000
    outcome = run.outcome(THOROUGH)
    assert (outcome.kind, outcome.period, sorted(map(abs, outcome.shift))) == ("puffer", 104, [2, 2])


def test_too_many_cells_to_count_are_refused_before_any_search(monkeypatch):
    monkeypatch.setattr(Run, "outcome", lambda *_: pytest.fail("it searched"))
    soup = 'pattern: {random: 0.5, size: 1500x1500}\nstyle: {cell_size: 1}\ncaption: "{count[block]}"'
    assert "limit of 1 million" in error_of(soup)


@pytest.mark.parametrize("name", ["twin-bees-shuttle", "pulsar", "weekender"])
def test_an_apgcode_is_the_first_of_the_shortest(name):
    rule, far = parse_rule("B3/S23"), {(90, 3), (91, 3), (90, 4), (91, 4)}
    cells = naive.library(name) | (far if name == "twin-bees-shuttle" else set())
    cycle = cycle_alone(Cells.at(list(cells)), rule, 50)
    bodies = [apgcode.strips(turned(phase, turn)) for phase in cycle.phases for turn in symmetries(rule)]
    assert apgcode.write(cycle).partition("_")[2] == min(bodies, key=lambda body: (len(body), body))
