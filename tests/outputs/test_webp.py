"""WebP files hold every pixel, whatever is transparent, and say truly whether they have alpha."""

import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from helpers import film, milliseconds, needs, pictures
from hypothesis import given
from hypothesis import strategies as st

from liferender import Scene
from liferender.color import Color
from liferender.output.encoders.animation import Animation
from liferender.output.encoders.webp import WebpWriter
from liferender.paint.inks import Inks, Raster

HOLE = {"cells": [[1, 2]], "color": "transparent"}
SCENES = {
    "opaque": {},
    "one frame": {"generations": 0},
    "nothing changes": {"pattern": "block"},
    "a hole": {"marks": [HOLE]},
    "a hole that opens and closes": {"marks": [HOLE | {"generations": [1, 2]}]},
    "a faint mark": {"marks": [HOLE | {"color": "#ff000080"}]},
    "clear cells": {"style": {"alive": "transparent"}},
    "a clear board": {"style": {"dead": "transparent", "shape": "circle"}},
    "a trail that fades away": {
        "style": {"dead": "transparent", "trail": {"colors": ["red", "transparent"]}}
    },
    "a long hold": {"hold": {"first": 1, "last": 20_000}, "generations": 1},
}


def visible(frames):
    """Clear pixels have no colour."""
    return np.where(np.asarray(frames)[..., 3:], frames, 0)


def assert_is_well_formed(path):
    report = subprocess.run(["webpinfo", "-diag", path], capture_output=True, text=True, check=True)
    assert "No error detected" in report.stdout and "Warning" not in report.stdout + report.stderr
    subprocess.run(["webpmux", "-get", "frame", "1", path, "-o", "one.webp"], capture_output=True, check=True)


@pytest.mark.parametrize("name", [name for name in SCENES if "hold" not in SCENES[name]])
def test_every_pixel_comes_back(name):
    keys = {"pattern": "glider", "generations": 5} | SCENES[name]
    assert np.array_equal(visible(pictures(Scene(**keys).save("a.webp")[0])), visible(film(**keys)))


@needs("webpinfo", "webpmux")
@pytest.mark.parametrize("name", SCENES)
def test_libwebp_accepts_the_file(name):
    assert_is_well_formed(Scene(**{"pattern": "glider", "generations": 5} | SCENES[name]).save("a.webp")[0])


def test_a_transparent_mark_is_a_hole():
    marks = [{"cells": [[0, 0]], "color": "transparent"}]
    scene = Scene(pattern="block", view="2x2", generations=1, marks=marks, style={"cell_size": 10})
    for frame in pictures(scene.save("a.webp")[0]):
        assert frame[5, 5, 3] == 0 and tuple(frame[15, 15]) == (0, 0, 0, 255)


def test_a_hold_too_long_for_one_frame_keeps_its_picture_and_its_length():
    path = Scene(pattern="glider", generations=1, hold={"last": 20_000}).save("a.webp")[0]
    _, last, again = pictures(path)
    assert np.array_equal(last, again) and sum(milliseconds(path)) == 20_000_200


@given(st.integers(0, 2**32), st.sampled_from([2, 5, 300]), st.sampled_from([(255,), (0, 255), (0, 9, 255)]))
def test_random_changes_in_any_inks_come_back(seed, colors, alphas):
    random, inks = np.random.default_rng(seed), Inks()
    numbers = [
        inks.number(Color(*random.integers(256, size=3).tolist(), int(random.choice(alphas))))
        for _ in range(colors)
    ] + [0] * (0 in alphas)
    height, width = random.integers(1, 12, size=2).tolist()
    frames = [random.choice(numbers, (height, width)).astype(inks.dtype)]
    for _ in range(5):
        changed = random.random((height, width)) < random.choice([0, 0.05, 0.5])
        frames.append(np.where(changed, random.choice(numbers, changed.shape), frames[-1]).astype(inks.dtype))
    frames *= 3
    white = Color(255, 255, 255, 255)
    clip = Animation(width, height, [Fraction(1, 10)] * len(frames), Fraction(10), True, white, True, white)
    writer = WebpWriter(Path("a.webp"), clip, inks)
    for pixels in frames:
        writer.take(None, Raster(pixels, inks))
    writer.finish()
    writer.close()
    assert np.array_equal(visible(pictures("a.webp")), visible(np.array(inks.colors, np.uint8)[frames]))
