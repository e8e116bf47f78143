"""Generations that are named by what happens in them, and what `info` lists, against the naive stepper."""

import json

import naive
import numpy as np
import pytest
from boards.test_library import claims_of, gliders, islands, moved, shape
from helpers import error_of, rectangle, run, scene, write
from life.test_search import course_of
from life.test_signals import collision, placed
from marks.test_circuits import PARTS, with_input

import liferender

HERSCHEL = {"when": {"find": "herschel"}}
TRACK = "[{use: herschel, at: [1, 10]}, {use: fx77}, {use: f117, flip: y, at: [24, 0]}]"
CONDUITS = [
    name for name in PARTS if any("herschel" in v for k, v in claims_of(name).items() if "output" in k)
]


def shown(source):
    """The generations of a scene's frames."""
    return [int(path.stem) for path in scene(source).save("frames/{generation}.rle")]


def info(*arguments):
    return json.loads(run("info", *arguments, "--json").stdout)


def bounds(cells):
    xs, ys = zip(*cells, strict=True)
    return rectangle(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


@pytest.mark.parametrize("name", CONDUITS)
def test_when_gives_each_conduits_stated_delay(name):
    pattern, _, boards = with_input(name)
    assert shown(json.dumps({"pattern": pattern, "start": HERSCHEL, "generations": 0})) == [len(boards) - 1]
    assert shape(naive.library("herschel")) in map(shape, islands(boards[-1]))


def test_when_goes_in_a_list_and_counts_from_start():
    second = "{when: {find: herschel}, nth: 2}"
    assert shown(f"pattern: {TRACK}\ngenerations: [0, {{when: {{find: herschel}}}}, {second}, stable]") == [
        0,
        77,
        194,
        322,
    ]
    assert shown(f"pattern: {TRACK}\nstart: 77\ngenerations: {{when: {{find: herschel}}}}") == [
        *range(77, 195)
    ]
    assert shown(f"pattern: {TRACK}\nstart: {second}\ngenerations: 1") == [194, 195]


def test_when_and_stable_go_in_keyframes():
    keyframes = "[{time: 0, generation: {when: {find: herschel}}}, {time: 1, generation: stable}]"
    assert shown(f"pattern: {TRACK}\nfps: 1\nkeyframes: {keyframes}") == [77, 322]


@pytest.mark.parametrize("corner", [5, 150])
@pytest.mark.parametrize("nth", [1, 3])
def test_fixed_cells_are_waited_for_until_one_comes_alive(corner, nth):
    inside = [
        naive.within(board, corner, corner, 3, 3) for board in naive.history(naive.library("glider"), 620)
    ]
    births = [now for now in range(1, 621) if inside[now] - inside[now - 1]]
    asked = {"when": rectangle(corner, corner, 3, 3), "nth": nth}
    assert shown(json.dumps({"pattern": "glider", "start": asked, "generations": 0})) == [births[nth - 1]]


def test_a_guns_outputs_go_on_for_ever():
    first, later = shown(
        "pattern: gosper-glider-gun\ngenerations: [{when: outputs}, {when: outputs, nth: 20}]"
    )
    assert later == first + 19 * 30


def test_a_state_is_new_wherever_no_neighbour_had_it():
    boards = [[[0] * 7] * 2, [[2, 0, 0, 0, 0, 0, 0], [0] * 7], [[2, 2, 0, 0, 0, 0, 0], [0] * 7]]
    boards.append([[2, 2, 0, 2, 0, 0, 0], [0] * 7])
    second = liferender.Scene(recording=boards, generations=[{"when": {"state": 2}, "nth": 2}])
    assert [path.stem for path in second.save("frames/{generation}.csv")] == ["3"]


def test_when_watches_a_recording_and_a_state():
    boards = np.zeros((6, 4, 4), np.uint8)
    boards[2:, 0, 0], boards[4:, 3, 3] = 1, 2
    np.save("run.npy", boards)
    keys = {"recording": "run.npy", "caption": "{generation}"}
    by_name = liferender.Scene(**keys, generations=[{"when": [[0, 0]]}, {"when": {"state": 2}}])
    assert by_name.to_bytes("gif") == liferender.Scene(**keys, generations=[2, 4]).to_bytes("gif")
    assert "from generation 0 to 5" in error_of("recording: run.npy\nstart: {when: [[1, 1]]}", "a.png")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("pattern: glider\nstart: {when: {find: block}}", "never happens that a new copy or object appears"),
        ("pattern: glider\nstart: {when: [[-5, -5]]}", "never happens that one of these cells comes alive"),
        (f"pattern: {TRACK}\nstart: {{when: {{find: herschel}}, nth: 9}}", "only 2 times: at 77, 194"),
        (f"pattern: {TRACK}\ngenerations: [stable, {{when: {{find: herschel}}}}]", "these are 322, 77"),
        ("pattern: blinker-puffer\nstart: stable", "this pattern is a puffer"),
        ("pattern: glider\nstart: {when: {find: blok}}", "block"),
        ("pattern: glider\nstart: {nth: 2}", "'when' is missing"),
        ("pattern: brians-brain-ship\nstart: {when: spaceships}", "has 3 states"),
    ],
)
def test_a_generation_that_cannot_be_found_is_an_error_that_says_why(source, words):
    message = error_of(source, "a.png")
    assert words in message and "scene.yaml:2" in message


@pytest.mark.parametrize("seed", [0, 3, 5, 8, "r-pentomino"])
def test_the_events_that_info_lists_are_true(seed):
    ships = [] if seed == "r-pentomino" else collision(seed)[:4]
    board = set().union(*ships) or naive.library(seed)
    facts = liferender.info(placed(board))
    events, last = facts["events"], facts["stable_at"] + 200
    boards = naive.history(board, last)
    assert [each["generation"] for each in events] == sorted(each["generation"] for each in events)
    assert [each["generation"] for each in events if each["kind"] == "stable"] == [facts["stable_at"]]

    def listed(kind):
        return sorted((e["generation"], *e["bounds"].values()) for e in events if e["kind"] == kind)

    touches = zip(naive.first_touches(board, ships, last), map(course_of, ships), strict=True)
    assert listed("input") == sorted((now, *bounds(ship(now - 1)).values()) for now, ship in touches if now)
    outputs, headings = [], []
    for cells, heading in gliders(boards[last]):
        ship = course_of(cells, last)
        now = 1 + max((now for now in range(last) if not naive.is_free(ship(now), boards[now])), default=-1)
        outputs.append((now, *bounds(ship(now)).values()))
        headings.append(heading)
    events = [each for each in events if each["name"] == "glider"]
    assert listed("output") == sorted(outputs)
    assert sorted(each["heading"] for each in events if each["kind"] == "output") == sorted(headings)


def test_info_tells_of_a_scene_at_its_start_or_at_any_generation():
    source = write("s.yaml", "pattern: [{use: glider}, {use: beehive, at: [-9, 4]}]\nstart: 8")
    beehive = moved(naive.library("beehive"), -9, 4)
    for arguments, generation in (([], 8), (["--at", "41"], 41), (["--at", "{when: [[5, 5]]}"], 12)):
        facts, glider = info(source, *arguments), naive.history(naive.library("glider"), generation)[-1]
        assert (facts["generation"], facts["bounds"]) == (generation, bounds(glider | beehive))
        found = {each["name"]: (each["bounds"], each["heading"]) for each in facts["objects"]}
        assert found == {"glider": (bounds(glider), "south-east"), "beehive": (bounds(beehive), None)}


def test_info_answers_for_each_different_panel():
    source = write("s.yaml", "panels: [{pattern: glider}, {text: a}, {pattern: pulsar}]")
    assert [each["period"] for each in info(source)["panels"]] == [4, 3]
    assert run("info", source).stdout.count("kind:") == 2


def test_info_lists_objects_and_events_as_text_that_can_be_pasted():
    source = write("s.yaml", "pattern: [{use: snark}, {use: glider, at: [-9, -12]}]")
    assert (
        "objects:" not in (plain := run("info", source).stdout) and "bounds:       {x: -9, y: -12," in plain
    )
    text = run("info", source, "--objects").stdout
    assert "{x: -9, y: -12, width: 3, height: 3}, heading south-east" in text
    assert "input glider is touched" in text and "heading north-east" in text and "  stable" in text
    assert "has 3 states" in run("info", "brians-brain-ship", "--objects").stdout


def test_a_bad_generation_for_info_names_the_flag():
    result = run("info", "glider", "--at", "soon")
    assert result.exit_code and "--at" in result.stderr and "stable" in result.stderr


def test_outputs_are_listed_when_they_appear_whatever_the_start():
    def outputs(pattern, start):
        events = info(write("a.yaml", f"pattern: {pattern}\nstart: {start}"), "--objects")["events"]
        return [each for each in events if each["kind"] == "output"]

    assert outputs("r-pentomino", 200) == outputs("r-pentomino", 0)
    (first,), later = outputs("gosper-glider-gun", 0), outputs("gosper-glider-gun", 600)
    assert later == [first | {"generation": now} for now in range(first["generation"], 630, 30)]


@pytest.mark.parametrize("cells", ["{find: glider}", "{find: block}", "outputs", "[[40, 26]]"])
def test_a_late_event_of_a_gun_is_foreseen_where_watching_finds_it(cells):
    source = "pattern: gosper-glider-gun\nstart: {when: %s, nth: 40}\ngenerations: 0"
    in_a_list = f"[{cells}, {cells}]"  # It is watched to the end.
    assert shown(source % cells) == shown(source % in_a_list)


def test_an_event_past_the_limit_is_refused_without_the_wait():
    source = "pattern: gosper-glider-gun\nstart: {when: {find: glider}, nth: %d}\ngenerations: 0"
    (first,) = shown(source % 1)
    assert shown(source % 5001) == [first + 30 * 5000]
    assert f"generation {first + 30 * 100_000:,}, past the limit" in error_of(source % 100_001, "a.png")
