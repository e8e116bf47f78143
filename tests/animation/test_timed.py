"""Captions and marks that go by the clock."""

import json
import re
from itertools import accumulate, groupby, pairwise
from xml.etree import ElementTree

import imageio_ffmpeg
import numpy as np
import pytest
from helpers import error_of, film, milliseconds, needs, pictures, run, still, write
from hypothesis import given
from hypothesis import strategies as st

import liferender

SVG = "{http://www.w3.org/2000/svg}"
BLINKER = {
    "pattern": "blinker",
    "view": {"x": -2, "y": -3, "width": 7, "height": 7},
    "style": {"cell_size": 16},
}


def shown(seconds, frames, time):
    """The frame that is on the screen at that time."""
    return next(frame for frame, end in zip(frames, accumulate(seconds), strict=True) if time < end)


def svg_leaf(svg, leaves, leaf):
    for each in leaves:
        each.set("display", "inline" if each is leaf else "none")
    ElementTree.ElementTree(svg).write("leaf.svg")
    return pictures("leaf.svg")[0]


def player_of(scene, kind):
    """A function from a time to what that format shows then."""
    if kind == "gif":
        frames, seconds = pictures(scene.save("a.gif")[0]), [ms / 1000 for ms in milliseconds("a.gif")]
        return lambda time: shown(seconds, frames, time)
    if kind == "mp4":
        frames, rate = pictures(scene.save("a.mp4")[0]), next(imageio_ffmpeg.read_frames("a.mp4"))["fps"]
        return lambda time: frames[int(time * rate)]
    text = scene.to_bytes(kind, animated=True).decode()
    svg = ElementTree.fromstring(re.search(r'(?s)<svg [^>]*xmlns=.*?class="leaves".*?</svg>', text)[0])
    leaves = list(next(group for group in svg.iter(f"{SVG}g") if group.get("class") == "leaves"))
    if kind == "html":
        order, ms = (
            json.loads(re.search(rf'"{key}": ?(\[.*?\])', text)[1]) for key in ("frames", "milliseconds")
        )
        return lambda time: svg_leaf(svg, leaves, leaves[shown(ms, order, time * 1000)])

    def is_on(leaf, time):
        timing = leaf.find(f"{SVG}animate").attrib
        times = [float(share) * float(timing["dur"][:-1]) for share in timing["keyTimes"].split(";")]
        return [value for at, value in zip(times, timing["values"].split(";"), strict=True) if at <= time][
            -1
        ] == "inline"

    return lambda time: svg_leaf(svg, leaves, next(leaf for leaf in leaves if is_on(leaf, time)))


def distance(one, other):
    height, width = other.shape[:2]  # Video pads odd sides.
    return np.abs(one[:height, :width].astype(int) - other).mean()


FORMATS = [
    "gif",
    "mp4",
    pytest.param("html", marks=needs("rsvg-convert")),
    pytest.param("svg", marks=needs("rsvg-convert")),
]


@pytest.mark.parametrize("kind", FORMATS)
def test_captions_change_on_time_in_every_format(kind):
    # One change falls in the hold, one inside a frame, and one between two frames.
    texts = {0.5: "One", 1.4: "Two {generation}", 3: "", 3.5: "End"}
    at = player_of(liferender.Scene(**BLINKER, generations=2, fps=1, hold={"first": 1}, caption=texts), kind)
    looks = {
        (start, text): still(**BLINKER, start=start, caption={0: "x", 1: text})
        for start in (0, 1)
        for text in ("", "One", "Two 0", "Two 1", "End")
    }
    times = {
        0: (0, ""),
        0.48: (0, ""),
        0.52: (0, "One"),
        1.38: (0, "One"),
        1.42: (0, "Two 0"),
        2.02: (1, "Two 1"),
    }
    times |= {2.98: (1, "Two 1"), 3.02: (0, ""), 3.52: (0, "End"), 3.98: (0, "End")}
    for time, expected in times.items():
        frame = at(time)
        assert min(looks, key=lambda key: distance(frame, looks[key])) == expected, time


def test_room_is_kept_for_the_largest_caption_and_a_still_shows_the_last():
    long = "A caption that takes several lines"
    frames = film(**BLINKER, generations=0, duration=3, caption={0: "Short", 1: long, 2: "Last"})
    assert len(frames) == 3 and np.array_equal(frames[1], still(**BLINKER, caption=long))
    assert all(np.array_equal(frame[:125], frames[1][:125]) for frame in frames)
    assert np.array_equal(frames[2], still(**BLINKER, caption={2: "Last", 0: "Short", 1: long}))


def test_a_letter_stays_while_its_caption_changes():
    keys = {**BLINKER, "generations": 0, "duration": 2, "letters": "(a)"}
    frames = film(**keys, caption={0: "no", 1: "on"})
    assert all(
        np.array_equal(frame, still(**keys, caption=text))
        for frame, text in zip(frames, ("no", "on"), strict=True)
    )


@given(
    fps=st.sampled_from([1, 3, 10, 25]),
    tween=st.sampled_from([1, 2]),
    hold=st.sampled_from([0, 0.37, 1]),
    times=st.sets(st.integers(1, 300), min_size=1, max_size=4),
)
def test_captions_leave_the_boards_timing_as_it_is(fps, tween, hold, times):
    def board_changes(caption):
        keys = {"generations": 3, "fps": fps, "tween": tween, "hold": {"last": hold}}
        liferender.Scene(**BLINKER, **keys, caption=caption).save("a.webp")
        timed = zip(pictures("a.webp"), milliseconds("a.webp"), strict=True)
        return [
            (board, sum(ms for _, ms in own)) for board, own in groupby(timed, lambda t: t[0][:125].tobytes())
        ]

    assert board_changes({0: "0"} | {time / 100: str(time % 10) for time in times}) == board_changes("0")


@pytest.mark.parametrize("keys", [{}, {"fps": 4}, {"hold": {"first": 1}}, {"tween": 3}])
def test_no_generations_stand_still_for_the_duration(keys):
    scene = liferender.Scene(pattern="glider", generations=0, duration=2.5, **keys)
    scene.save("a.gif", "a.mp4")
    assert sum(milliseconds("a.gif")) == 2500
    assert next(imageio_ffmpeg.read_frames("a.mp4"))["duration"] == pytest.approx(2.5, abs=0.05)
    assert all(np.array_equal(frame, still(pattern="glider")) for frame in pictures("a.gif"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("caption: {generation}", "Put the text in quotes"),
        ("caption: {soon: Hello}", "expected a number"),
        ("caption: {-1: Hello}", "expected a number of seconds from 0"),
        ("caption: {1: a, 1.0: b}", "given twice"),
        ("caption: {0: Hello, world}", "split this value at a comma"),
        ("caption: {0: a, 2: '{generaton}'}", "scene.yaml:2:20: a caption cannot fill in"),
    ],
)
def test_errors(text, message):
    assert message in error_of(f"pattern: glider\n{text}")


def test_a_time_past_the_end_gets_a_note():
    write("a.yaml", "pattern: glider\ngenerations: 9\ncaption: {0: a, 3: b}")
    assert "a.yaml:3:20: 3 s is past the animation's end, at 1 s" in run("render", "a.yaml").stderr


MARKS = [
    {"ring": [0, 0], "color": "red"},
    {"text": "Hi", "at": "top-left"},
    {"box": "2x2", "fill": "gold"},
    {"cells": "live", "color": "red"},
    {"halo": "live", "fill": "gold"},
    {"cells": {"use": "block", "at": [0, 2]}},
    {"neighbors_of": [1, 0], "labels": "neighbors"},
]


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("mark", [MARKS[0], MARKS[4]])
def test_marks_come_and_go_on_time_in_every_format(kind, mark):
    at = player_of(
        liferender.Scene(**BLINKER, generations=0, duration=3, marks=[mark | {"seconds": [1, 2]}]), kind
    )
    without, whole = at(0), at(1.5)
    assert distance(whole, still(**BLINKER, marks=[mark])) < distance(whole, still(**BLINKER))
    shares = {
        time: distance(at(time), without) / distance(whole, without)
        for time in (0.98, 1.14, 1.29, 1.74, 1.88, 2.02, 2.98)
    }
    assert list(shares.values()) == pytest.approx(
        [0, 0.53, 1, 1, 0.53, 0, 0], abs=0.15 if kind == "mp4" else 0.05
    )


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize("keys", [{}, {"style": {"cell_size": "fit"}, "width": 150}, {"reverse": True}])
def test_a_fade_lies_between_its_ends(mark, keys):
    keys = BLINKER | keys | {"generations": 0}
    # A mark on top keeps its full colour while the one under it fades.
    top = {"cells": [[0, 0]], "color": "blue"}
    without, whole = (
        still(**keys, marks=marks).astype(int) for marks in ([top], [mark | {"seconds": [0, 9]}, top])
    )
    frames = film(**keys, duration=1, marks=[mark | {"seconds": [0.5, 1]}, top])
    assert np.array_equal(frames[0], without) and np.array_equal(frames[-1], whole) and len(frames) == 10
    assert all(a < b for a, b in pairwise(distance(frame, without) for frame in frames[1:]))
    if "labels" not in mark and "text" not in mark:  # Letters lie over a ground that fades too.
        low, high = np.minimum(without, whole) - 2, np.maximum(without, whole) + 2
        assert all(((low <= frame) & (frame <= high)).all() for frame in frames)


@pytest.mark.parametrize(
    "keys",
    [
        {"generations": 3, "fps": 2},
        {"generations": 1, "fps": 2, "hold": {"last": 1}},
        {
            "keyframes": [{"time": 0, "generation": 0}, {"time": 2, "generation": 2}],
            "fps": 2,
            "width": 64,
            "view": None,
        },
        {"pattern": "o!", "rule": "W30", "generations": 3, "fps": 2, "view": None},
    ],
)
def test_nothing_fades_at_either_end(keys):
    marks = [{"cells": "live", "color": "red"}, {"ring": [0, 0]}]
    timed = [mark | {"seconds": [0, 2]} for mark in marks]
    assert np.array_equal(film(**BLINKER | keys, marks=timed), film(**BLINKER | keys, marks=marks))


def test_a_still_shows_the_marks_of_the_last_picture():
    early, late = MARKS[0] | {"seconds": [0, 1]}, MARKS[3] | {"seconds": [1, 2]}
    assert np.array_equal(
        still(**BLINKER, generations=0, duration=2, marks=[early, late]), still(**BLINKER, marks=[MARKS[3]])
    )


def test_seconds_must_increase_and_lie_within_the_animation():
    assert "must go later than it comes" in error_of(
        "pattern: block\nmarks: [{ring: [0, 0], seconds: [2, 2]}]"
    )
    write("a.yaml", "pattern: block\nmarks: [{ring: [0, 0], seconds: [2, 3]}]")
    assert "2 s is past the animation's end" in run("render", "a.yaml").stderr


@pytest.mark.parametrize(
    "keys", ["caption: {2s: two}", "duration: 2s", "marks: [{ring: [0, 0], seconds: [0, 2s]}]"]
)
def test_a_time_with_a_unit_is_told_to_be_a_number_of_seconds(keys):
    assert "expected a number of seconds from" in error_of(f"pattern: glider\n{keys}")
