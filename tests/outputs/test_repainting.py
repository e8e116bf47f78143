"""What a painter or a GIF keeps from one picture to the next changes no pixel."""

from fractions import Fraction

import numpy as np
import pytest
from helpers import film, pictures
from hypothesis import given
from hypothesis import strategies as st
from painting import picture, pixels

from liferender import Scene
from liferender.color import BLACK, WHITE, Color
from liferender.geometry import circle
from liferender.output.encoders.animation import Animation
from liferender.output.encoders.gif import GifWriter
from liferender.output.encoders.stills import to_image
from liferender.paint.picture import Box, Path, Text
from liferender.paint.raster import RasterPainter
from liferender.text.typeface import default_typeface

OVERLAYS = [
    Box(-5, 10, 40, 30, Color(0, 90, 200)),
    Box(20, 20, 400, 30, Color(200, 0, 0, 90)),
    Path(circle(40, 40, 25), Color(0, 150, 0), 3),
    Path(circle(500, 40, 25), BLACK),
    Text(5, 45, "Life", default_typeface(), 30, BLACK),
]


@given(st.lists(st.lists(st.sampled_from(OVERLAYS), max_size=4), min_size=2, max_size=4))
def test_a_picture_is_the_same_whatever_came_before_and_differs_only_where_it_says(frames):
    painter, before = RasterPainter(), None
    for items in frames:
        drawn = picture(items, 80, 60)
        raster = painter.paint(drawn)
        now = np.asarray(to_image(raster).convert("RGBA"))
        assert np.array_equal(now, pixels(drawn))
        if rect := raster.changed:
            differs = (now != before).any(axis=2)
            assert differs.sum() == differs[rect.y : rect.bottom, rect.x : rect.right].sum()
        before = now


def test_a_gif_with_a_caption_and_marks_is_exact_in_one_pass(monkeypatch):
    marks = [
        {"arrow": [[0, 0], [6, 5]]},
        {"text": "late", "at": [3, 3], "color": "teal", "generations": [4, 6]},
    ]
    keys = {"pattern": "r-pentomino", "generations": 9, "caption": "{generation}", "marks": marks}
    true, painted, paint = film(**keys), [], RasterPainter.paint
    monkeypatch.setattr(RasterPainter, "paint", lambda *call: painted.append(1) or paint(*call))
    assert np.array_equal(pictures(Scene(**keys).save("a.gif")[0]), true)
    assert len(painted) <= len(true) + 1


@pytest.mark.parametrize(("colors_a_frame", "worst_error"), [(100, 0), (300, 16)])
def test_colours_that_come_too_late_for_a_gif_s_palette_get_their_own(colors_a_frame, worst_error, tmp_path):
    frames = [
        picture(
            [Box(x, 0, 1, 2, Color(60 * n, x % 256, x // 256)) for x in range(colors_a_frame * bool(n))],
            300,
            2,
        )
        for n in (0, 1, 2, 3, 4, 1)
    ]
    clip = Animation(300, 2, [Fraction(1, 10)] * 6, Fraction(10), True, WHITE, True, WHITE, range(6), False)
    painter = RasterPainter()
    writer = GifWriter(tmp_path / "a.gif", clip, painter.inks)
    for frame in frames:
        writer.take(frame, painter.paint(frame))
    writer.finish()
    writer.close()
    errors = np.array(pictures(tmp_path / "a.gif"), int) - [pixels(frame) for frame in frames]
    assert np.abs(errors).max() <= worst_error
