"""Films of several shots: what they show and for how long, in every format, and what they refuse."""

import json
import re
import subprocess
import tracemalloc
from itertools import pairwise
from pathlib import Path

import naive
import numpy as np
import pytest
from helpers import (
    dark_cells,
    error_of,
    film,
    milliseconds,
    needs,
    pictures,
    rectangle,
    run,
    states,
    still,
    write,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import liferender
from liferender.paint.smooth_raster import SmoothPainter

CANVAS = {"width": 160, "height": 90}
VIEW = rectangle(-2, -2, 16, 9)
PLAIN = {"cell_size": 10, "grid": False}
GLIDER = {"pattern": "glider", "generations": 4, "fps": 5}
PULSAR = {"pattern": "pulsar", "duration": 0.5, "style": {"alive": "gold", "dead": "navy"}}
CARD = {"title": "Life", "duration": 0.3}


def shots(*shots, **keys):
    return liferender.Scene(shots=list(shots), **CANVAS | {"fps": 10} | keys)


def frames(*shots, **keys):
    return film(shots=list(shots), **CANVAS | {"fps": 10} | keys)


def alone(shot):
    return film(**shot | CANVAS | {"style": ["default", {"cell_size": "fit"}, shot.get("style", {})]})


def pdf_text(path):
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True, check=True).stdout
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def test_a_film_is_its_shots_rendered_alone_with_pictures_repeated_to_keep_their_pace():
    zoom = {"pattern": "acorn", "keyframes": [{"time": 0, "view": "9x9"}, {"time": 0.3, "view": "40x40"}]}
    pair = {"panels": ["blinker", "toad"], "generations": 1, "tween": 2, "fps": 5, "hold": {"first": 0.2}}
    expected = [
        *np.repeat(alone(GLIDER), 2, axis=0),
        *alone(PULSAR | {"generations": 0}) * 5,
        *alone(zoom | {"fps": 10}),
        *np.repeat(alone(pair), [3, 1, 2], axis=0),
    ]
    assert np.array_equal(frames(GLIDER, PULSAR, zoom, pair), expected)


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4", "a.webm", "frames/"])
def test_every_format_has_the_same_frames_for_as_long(name):
    parts = CARD, GLIDER, PULSAR | {"transition": {"fade": 0.2}}
    expected, paths = frames(*parts), shots(*parts).save(name)
    found = pictures(name)
    if name in ("a.gif", "a.webp"):
        found = np.repeat(found, np.array(milliseconds(paths[0])) // 100, axis=0)
    assert len(found) == len(expected) == 18
    difference = np.abs(np.array(found, int) - expected)
    assert difference.mean(axis=(1, 2, 3)).max() < 6 if name in ("a.mp4", "a.webm") else not difference.any()


def test_the_animated_svg_and_the_player_last_the_sum_and_the_player_knows_the_shots():
    scene = shots(CARD, GLIDER | {"transition": {"fade": 0.1}}, PULSAR)
    svg = scene.to_bytes("svg", animated=True).decode()
    assert set(re.findall(r'dur="(.+?)"', svg)) == {"1.8s"} and '<g opacity="0.5">' in svg
    assert [
        json.loads(re.search(rf'"{key}":(\[.*?\])', scene.player())[1]) for key in ("milliseconds", "shots")
    ] == [
        [300, 100, 100, 200, 200, 200, 200, 500],
        [0, 1, 7],
    ]


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.lists(st.integers(5, 90), min_size=1, max_size=6), st.sampled_from([24, 25, 30]))
def test_rounding_to_frames_never_adds_up(hundredths, fps):
    parts = [{"pattern": "blinker", "generations": 2, "duration": each / 100} for each in hundredths]
    assert abs(len(frames(*parts, fps=fps, width=32, height=18)) - sum(hundredths) * fps / 100) <= 0.5


def test_the_defaults_are_720p_at_30_frames_and_three_seconds_for_what_stands_still():
    said = run("render", write("a.yaml", "shots: [{title: A}, {pattern: glider}]")).stderr
    assert "a.gif: 180 frames, 1280 x 720 pixels" in said and milliseconds("a.gif") == [3000, 3000]


def test_a_shot_too_fast_for_its_film_still_ends_on_its_last_generation():
    keys = {"pattern": "glider", "view": VIEW, "style": PLAIN}
    found = frames({"generations": 13, "fps": 70}, **keys)
    assert (
        len(found) == 2
        and dark_cells(found[-1], 10, -2, -2) == naive.history(naive.library("glider"), 13)[-1]
    )


@pytest.mark.parametrize("style", ["default", "ember", {"dead": "transparent"}])
def test_a_fade_lies_between_its_ends_and_takes_no_time_of_its_own(style):
    first, second = (
        {"pattern": "pulsar", "duration": 0.1},
        GLIDER,
    )
    cut, mixed = (
        np.array(frames(first, second | {"transition": how}, style=style), int) for how in ("cut", "fade")
    )
    assert np.array_equal(cut[[0, *range(6, 11)]], mixed[[0, *range(6, 11)]]) and len(mixed) == 11
    channels = np.s_[..., 3:] if style == {"dead": "transparent"} else np.s_[..., :3]
    for frame in range(1, 6):
        before, after, found = cut[0][channels], cut[frame][channels], mixed[frame][channels]
        is_checked = (before == 0) | (after == 0) if found.shape[-1] == 1 else np.ones(found.shape, bool)
        assert (found >= np.minimum(before, after))[is_checked].all()
        assert (found <= np.maximum(before, after))[is_checked].all()
        assert np.abs(found - (before + (after - before) * frame / 6))[is_checked].max() <= 3


def test_in_a_fade_one_caption_goes_before_the_other_comes():
    blank = {"view": "1x1", "duration": 1, "style": {"grid": False}}
    shown = frames(
        blank | {"caption": "IIIIIIIIIIII"}, blank | {"caption": "____", "transition": {"fade": 0.7}}
    )
    old, new = (frame[..., 0] < 128 for frame in (shown[0], shown[-1]))
    strengths = [
        [255 - frame[..., 0][ink & ~other].min() for ink, other in ((old, new), (new, old))]
        for frame in shown[10:17]
    ]
    going, coming = np.array(strengths, int).T
    assert not (going * coming).any() and going[0] > going[2] > 0 and coming[-1] > coming[-3] > 0


def test_the_first_shot_fades_in_from_its_background():
    darkest = [
        int(frame[..., 0].min())
        for frame in frames({"pattern": "block", "duration": 0.5, "transition": {"fade": 0.3}})
    ]
    assert darkest == pytest.approx([191, 128, 64, 0, 0], abs=2)


def test_a_still_shot_is_painted_once_even_under_fades(monkeypatch):
    painted, paint = [], SmoothPainter.paint
    monkeypatch.setattr(SmoothPainter, "paint", lambda self, board: painted.append(1) or paint(self, board))
    shots({"pattern": "glider", "duration": 20}).save("a.gif", "a.mp4")
    assert len(painted) == 1
    shots({"pattern": "glider"}, {"pattern": "block", "transition": "fade"}).save("a.gif")
    assert len(painted) <= 1 + 3  # The shot that fades away is painted once more, as a group.


def test_memory_does_not_grow_with_the_number_of_shots():
    def peak(count):
        scene = shots(
            *[{"duration": 0.2, "transition": {"fade": 0.1}}] * count, pattern="pulsar", width=640, height=360
        )
        tracemalloc.start()
        scene.save("a.gif")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(2)
    assert peak(30) - peak(6) < 24 * 640 * 360 / 4


def test_previous_goes_on_from_where_the_last_pattern_ended_even_after_a_card():
    first = {"pattern": "r-pentomino", "generations": 3}
    found = frames(
        first, CARD, {"start": "previous", "generations": 2}, {"start": "previous", "duration": 0.1},
        pattern="block", view=VIEW, style=PLAIN,
    )  # fmt: skip
    boards = naive.history(naive.library("r-pentomino"), 5)
    assert [dark_cells(frame, 10, -2, -2) for frame in found[7:]] == [*boards[3:], boards[5]]


def test_previous_keeps_the_rule_and_follows_a_length_that_only_a_run_can_find():
    first = {"pattern": "3o$o!", "rule": "B36/S23", "generations": "stable"}
    end = liferender.info("3o$o!", "B36/S23")["stable_at"]
    found = states(shots=[first, {"start": "previous", "generations": 1}], view=VIEW, style=PLAIN, **CANVAS)
    assert end and np.array_equal(found, states(pattern="3o$o!", rule="B36/S23", start=end + 1, view=VIEW))


def test_previous_plays_the_rest_of_a_recording():
    boards = ["x = 2, y = 1\nob!", "x = 2, y = 1\nbo!", "x = 2, y = 1\n2o!"]
    assert len(frames({"recording": boards, "generations": 1}, {"start": "previous"})) == 2 + 2


def test_a_shot_inherits_as_a_panel_does_but_not_the_pace_and_a_card_only_the_style():
    outer = {"pattern": "glider", "generations": 2, "caption": "{generation}", "style": "dark"}
    found = frames({}, CARD, tween=3, hold={"last": 2}, **outer)
    assert np.array_equal(found[:3], film(**outer | CANVAS | {"style": ["dark", {"cell_size": "fit"}]}))
    assert np.array_equal(found[3:], frames(CARD, style="dark"))


def test_a_shot_takes_the_pace_of_a_file_that_it_extends_but_not_its_size():
    write("part.yaml", "{pattern: glider, generations: 4, fps: 5, width: 999, output: b.gif}")
    assert np.array_equal(frames({"extends": "part.yaml"}), frames(GLIDER))


@pytest.mark.parametrize("title", ["Life", "Supercalifragilisticexpialidocious", "Many short words " * 3])
@pytest.mark.parametrize("size", [(320, 180), (180, 320)])
def test_a_card_is_centred_and_keeps_out_of_the_safe_margin(title, size):
    image = still(shots=[{"title": title, "text": "A line"}], style="film", width=size[0], height=size[1])
    rows, columns = (np.flatnonzero((image[..., 0] > 128).any(axis=axis)) for axis in (1, 0))
    for inked, side in ((columns, size[0]), (rows, size[1])):
        assert side * 0.05 <= inked[0] and inked[-1] < side * 0.95
        assert abs(inked[0] + inked[-1] - side) < side * 0.08


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"view": "13x13", "pattern": {"random": 0.9, "size": "13x13"}},
        {"margin": 0, "view": "track", "generations": 1},
        {"margin": 0, "keyframes": [{"time": 0, "view": "all"}]},
        {"title": "A title that is long enough to need two lines of it", "caption": "gjpq"},
        {"marks": [{"text": "Pinned", "at": "top-left"}, {"text": "gjpq", "at": "bottom-right"}]},
        {"margin": 0, "style": ["ember", "safe", {"cell_size": None}]},
        {"panels": ["pulsar", "pulsar"], "margin": 0},
    ],
)
def test_text_and_subject_keep_out_of_the_safe_margin(keys):
    image = still(**{"pattern": "pulsar", "style": "film", "width": 400, "height": 400} | keys)
    bright = image[..., :3].min(axis=2) > 150
    assert bright.shape == (400, 400) and bright.sum() == bright[20:380, 20:380].sum() > 0
    assert bright[:80].any() or bright[:, :80].any() or "title" in keys


def test_the_film_style_alone_gives_a_video_canvas():
    assert still(pattern="glider", style="film").shape == (720, 1280, 4)


@needs("pdftotext")
def test_a_pdf_has_each_shot_as_it_ends_and_an_animated_one_each_picture_that_differs():
    counting = GLIDER | {"caption": "At {generation}", "generations": 2, "transition": "fade"}
    block = {"pattern": "block", "generations": 3, "caption": "Still", "transition": {"fade": 0.1}}
    shots(CARD, counting, block, width=320).save("a.pdf", {"path": "b.pdf", "animated": True})
    assert pdf_text("a.pdf") == ["Life", "At 2", "Still"]
    assert pdf_text("b.pdf") == ["Life", "At 0", "At 1", "At 2", "Still"]


@needs("pdftotext")
def test_any_animation_can_be_slides():
    scene = liferender.Scene(pattern="blinker", generations=2, caption="{population} cells", hold={"last": 3})
    assert pdf_text(scene.save({"path": "a.pdf", "animated": True})[0]) == ["3 cells"] * 3


def test_slides_show_a_timed_mark_whole_or_not_at_all():
    marks = [{"ring": [0, 1], "seconds": [1, 2]}, {"cells": [[1, 1]], "fill": "red", "seconds": [3, 4]}]
    shot = {"pattern": "glider", "duration": 4, "marks": marks}
    write("a.yaml", json.dumps({"shots": [shot], "output": {"path": "a.pdf", "animated": True}}))
    assert "a.pdf: 4 pages" in run("render", "a.yaml").stderr


def test_timed_captions_and_marks_count_from_the_start_of_their_shot():
    marks = [{"cells": [[0, 0]], "fill": "red", "seconds": [0.5, 1]}]
    shot = {"pattern": "glider", "duration": 1, "caption": {0: "a", 0.3: "b"}, "marks": marks}
    found = frames(CARD, shot)[3:]
    reds = [int(np.ptp(frame[..., :3].astype(int), axis=2).max()) for frame in found]
    assert reds[:6] == [0] * 6 and 0 < reds[6] < reds[7] < reds[8] == reds[9] == 255
    assert [np.array_equal(*pair) for pair in pairwise(found[:6])] == [True, True, False, True, True]


def test_another_still_is_the_last_picture_and_page_gives_each_shots():
    loop = {"pattern": "pulsar", "generations": "period"}
    found, _ = frames(GLIDER, loop), shots(GLIDER, loop).save("a.png", "{page}.png")
    assert np.array_equal(
        [pictures(name)[0] for name in ("1.png", "2.png", "a.png")], [found[9], found[-1], found[-1]]
    )


def test_vary_makes_a_film_for_each_value_or_panels_in_a_shot():
    keys = {"vary": {"rule": ["B3/S23", "B2/S"]}, "pattern": "block", "generations": 1}
    life, seeds = shots({}, **keys, output="{rule}.gif").save()
    assert len(np.unique(pictures(life), axis=0)) == 1 and len(np.unique(pictures(seeds), axis=0)) == 2
    assert np.array_equal(frames(keys), alone(keys))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("shots: [{title: A}, {patern: glider}]", "shot 2: "),
        ("shots: [{title: A}, {pattern: glidr}]", "shot 2: "),
        ("shots: [{title: A}, {}]", "shot 2: there is no `pattern`"),
        (
            "shots: [{title: A}, {title: B}, {pattern: glider, expect: {period: 5}}]",
            "shot 3: expected period",
        ),
        ("shots: [{pattern: block, transition: wipe}]", "shot 1: expected cut, fade or"),
        ("shots: [{pattern: block, transition: fade 1}]", "Write {fade: 1}."),
        ("shots: [{pattern: block, width: 9}]", "about the whole film"),
        ("shots: [{title: A}, {start: previous}]", "shot 2: no shot with a pattern"),
        ("shots: [{panels: [block, toad]}, {start: previous}]", "shot 2: the shot before has several"),
        ("shots: [{pattern: block}, {start: previous, rule: B2/S}]", "Remove `rule`"),
        ("shots: [{pattern: block}, {start: previous, keyframes: [{time: 1}]}]", "not go with `keyframes`"),
        (
            "shots: [{title: A, duration: 2000}, {title: B, duration: 2000}]",
            "shot 2: with this shot the film",
        ),
        ("shots: [{title: A, duration: 1, hold: {last: 2}}]", "shot 1: `duration` includes `hold`"),
        ("shots: [{extends: scene.yaml}]", "shot 1: a shot cannot extend a film"),
        ("shots: []", "expected a list of shots"),
        ("shots: 3", "expected a list of shots"),
        ("{shots: [{title: A}], panels: [block]}", "`panels` does not go with `shots`"),
        ("{shots: [{title: A}], page: A4}", "`page` does not go with `shots`"),
        ("{shots: [{title: A}], vary: {variant: 1..2}}", "films cannot stand side by side"),
        ("{pattern: block, transition: fade}", "belongs on an item of `shots`"),
        ("{pattern: block, start: previous}", "expected a whole number"),
        ("panels: [{shots: [{title: A}]}]", "about the whole picture"),
    ],
)
def test_errors_name_their_shot_and_nothing_is_written(text, said):
    assert said in error_of(text, "a.gif")
    assert not Path("a.gif").exists()


def test_all_wrong_shots_are_reported_at_once_but_an_inherited_mistake_only_once():
    said = error_of("{caption: '{genration}', pattern: block, shots: [{}, {}, {pattern: glidr}]}")
    assert re.findall(r"shot (\d)", said) == ["1", "3"]


@pytest.mark.parametrize(
    "output", ["{generation}.png", "{frame}.rle", {"path": "a.html", "interactive": True}]
)
def test_outputs_that_a_film_cannot_have(output):
    assert "film" in error_of("shots: [{pattern: glider}]", output)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("shots: [{pattern: block, caption: {0: A, 5: B}}]", "5 s is past"),
        ("{duration: 9, shots: [{title: A}]}", "shots do not inherit `duration`"),
        (
            "{pattern: glider, shots: [{title: A, generations: 4}]}",
            "is a card, so `generations` does nothing",
        ),
    ],
)
def test_keys_that_do_nothing_get_a_note(text, said):
    assert said in run("render", write("a.yaml", text), "-o", "a.png").stderr


def test_in_the_film_style_a_caption_keeps_its_place_from_shot_to_shot():
    parts = [{"view": view, "duration": 0.1} for view in ("30x4", "5x5", "all")]
    found = frames(
        *parts, pattern="glider", caption="Words", style=["film", {"grid": False}], width=320, height=180
    )
    assert len(np.unique([frame[158:] for frame in found], axis=0)) == 1 and found[0][158:, :, 0].max() > 200


def test_a_slide_never_shows_cells_half_grown():
    loop = {"pattern": "blinker", "generations": "period"}
    assert np.array_equal(still(shots=[loop | {"tween": 2}], **CANVAS), frames(loop)[-1])


def test_an_automatic_camera_moves_in_every_frame_of_its_film():
    shots({"pattern": "r-pentomino", "generations": "auto"}, fps=24, width=64, height=36).save("a.webp")
    assert set(milliseconds("a.webp")[1:-1][100:200]) <= {41, 42}


@pytest.mark.parametrize("width", [320, 480])
def test_a_caption_that_wraps_does_not_move_the_board_at_a_cut(width):
    parts = {"caption": "Short", "duration": 0.1}, {"caption": "Many more words " * 7, "duration": 0.1}
    before, after = frames(
        *parts, pattern="glider", view="5x5", style="film", width=width, height=width * 9 // 16
    )
    top = np.s_[: len(before) * 3 // 4]
    assert np.array_equal(before[top], after[top]) and not np.array_equal(before, after)
