"""What an animation gets when the scene leaves it open: its length, its canvas and the size of its file."""

import naive
import numpy as np
import pytest
from helpers import dark_cells, error_of, film, milliseconds, pictures, run, scene, still

import liferender
from liferender.output import size_limits

SOUP = {"pattern": {"random": 0.35, "size": "60x40"}, "board": {"edges": "wrap"}}
TINY = {"cell_size": 2, "grid": False}


def saved(output, **keys):
    return liferender.Scene(**keys).save(output)[0]


@pytest.mark.parametrize("suffix", ["gif", "webp", "mp4", "webm"])
def test_max_size_is_kept(suffix):
    keys = SOUP | {"generations": 30} | ({"width": 320} if suffix in ("mp4", "webm") else {})
    free = saved(f"free.{suffix}", **keys).stat().st_size
    path = saved({"path": f"a.{suffix}", "max_size": free // 3}, **keys)
    assert free // 12 < path.stat().st_size <= free // 3 and len(pictures(path)) > 7


def test_max_size_skips_generations_only_if_the_step_is_open():
    keys = SOUP | {"generations": 200, "style": TINY}
    frames = pictures(saved({"path": "a.gif", "max_size": "60kB"}, **keys))
    whole = film(**keys)
    assert (
        8 <= len(frames) < 200
        and np.array_equal(frames[0], whole[0])
        and np.array_equal(frames[-1], whole[-1])
    )
    with pytest.raises(
        liferender.InputError, match=r"(?s)cannot be kept within 60,000.*`step` or `cell_size`"
    ):
        saved({"path": "a.gif", "max_size": "60kB"}, step=1, **keys)
    assert len(pictures("a.gif")) == len(frames)


def test_a_busy_start_does_not_shrink_a_file_that_fits():
    keys = {
        "rule": "B3/S3",
        "generations": 300,
        "pattern": {"random": 0.5, "size": "60x40"},
        "board": "60x40",
    }
    free = saved("free.gif", **keys).read_bytes()
    assert saved({"path": "a.gif", "max_size": len(free) + 500}, **keys).read_bytes() == free


def test_a_board_beside_a_plot_gives_up_frames_before_its_cells_are_lost():
    keys = SOUP | {"generations": 150, "panels": [{}, {"plot": "population"}]}
    frames = pictures(saved({"path": "a.gif", "max_size": "100kB"}, **keys))
    assert len(frames) < 100 and frames[0].shape[0] > 80


def test_an_output_is_the_same_beside_one_that_must_shrink():
    soup = liferender.Scene(generations=30, **SOUP)
    outputs = [{"path": "small.gif", "max_size": "40kB"}, "free.gif"]
    together = [path.read_bytes() for path in soup.save(*outputs)]
    assert together == [soup.save(each)[0].read_bytes() for each in outputs]


@pytest.mark.parametrize(
    ("output", "said"),
    [
        ("{path: a.png, max_size: 1MB}", "cannot have a `max_size`"),
        ("{path: a.gif, max_size: 2}", "as in 2MB"),
        ("{path: a.gif, max_size: small}", "a size such as 2MB"),
    ],
)
def test_errors(output, said):
    assert said in error_of(f"pattern: glider\noutput: {output}")


def test_a_gif_shrinks_to_the_usual_limit_but_keeps_stated_generations_and_sizes(monkeypatch):
    monkeypatch.setattr(size_limits, "_LARGEST_GIF", 300_000)
    monkeypatch.setattr(size_limits, "_USUAL_GIF", 200_000)
    path = saved("a.gif", generations=100, **SOUP)
    assert path.stat().st_size < 300_000 and milliseconds(path) == [100] * 101
    path = saved("a.gif", generations=100, width=780, **SOUP)
    assert path.stat().st_size > 300_000 and pictures(path)[0].shape[1] == 780
    assert saved("a.gif", width=780, **SOUP).stat().st_size < 1_000_000


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_a_video_is_720p_and_repeats_a_loop_that_it_chose(suffix):
    frames = pictures(saved(f"a.{suffix}", pattern="glider"))
    assert frames[0].shape[:2] == (720, 1280) and len(frames) == 20  # at three a second


def test_a_video_keeps_what_the_scene_states():
    frames = pictures(
        saved("a.mp4", pattern="glider", generations="period", style={"cell_size": 10, "grid": False})
    )
    assert len(frames) == 4 and max(frames[0].shape) < 100


def test_a_figure_too_large_for_720p_takes_its_own_size():
    keys = {"pattern": "glider", "generations": 1, "title": "Tall", "style": {"font_size": 900}}
    assert pictures(saved("a.mp4", **keys))[0].shape[0] > 720


def test_a_gif_tells_the_whole_story_and_frames_skip_nothing():
    history = naive.history(naive.library("diehard"), 130)
    keys = {"pattern": "diehard", "view": {"x": -15, "y": -15, "width": 45, "height": 45}, "style": TINY}
    assert [dark_cells(each, 2, -15, -15) for each in pictures(saved("a.gif", **keys))] == list(
        map(set, history)
    )
    assert len(film(**keys)) == len(liferender.Scene(**keys).save("frames/")) == 101


@pytest.mark.parametrize(
    "keys",
    [
        "step: 1",
        "expect: {stable_at: 130}",
        "marks: [{box: 2x2, generations: [3, 5]}]",
        "marks: [{box: 2x2, seconds: [0, 20]}]",
        "panels: [{}, {generations: 100}]",
    ],
)
def test_what_counts_on_the_generations_keeps_a_hundred(keys):
    path = scene(f"pattern: diehard\nstyle: {{cell_size: 2}}\n{keys}").save("a.gif")[0]
    assert sum(milliseconds(path)) == 10_100


@pytest.mark.parametrize(("keys", "cells"), [({}, 108), ({"margin": 1}, 102), ({"style": TINY}, 102)])
def test_the_usual_margin_is_a_share_of_the_longer_side(keys, cells):
    assert f"of {cells} by {cells - 99} cells" in liferender.Scene(pattern="100o!", **keys).alt


def test_a_mostly_empty_board_is_cropped_unless_its_cells_have_a_size():
    keys = {"pattern": {"use": "pulsar", "at": [500, 500]}, "board": "1000x1000"}
    assert "of 17 by 17 cells" in liferender.Scene(**keys).alt
    assert still(style={"cell_size": 1}, **keys).shape[:2] == (1000, 1000)


def test_a_long_thin_pattern_gets_more_than_a_line():
    picture = still(pattern="1137o$1137o!")
    assert picture.shape[0] > 100 and (picture[..., 0] < 128).any(axis=1).sum() == 4


@pytest.mark.parametrize("output", ["a.png", "a.gif"])
def test_a_gun_shows_some_of_its_stream_and_needs_no_note(output):
    result = run(
        "render", "gosper-glider-gun", "--set", "start=600", "--set", "style={cell_size: 2}", "-o", output
    )
    cells = dark_cells(pictures(output)[0], 2)
    assert "note" not in result.stderr and 5 <= sum(y > 12 for _, y in cells) <= 20
