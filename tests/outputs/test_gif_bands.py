"""Bands that are compressed apart must read back as one image, wherever their codes end."""

import io
import struct
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from helpers import film, pictures
from PIL import Image

from liferender import Scene
from liferender.color import BLACK, WHITE
from liferender.output.encoders.animation import Animation
from liferender.output.encoders.gif import GifWriter
from liferender.output.encoders.gif_compressor import Band, Compressor, GifImage
from liferender.paint.picture import Box, Picture
from liferender.paint.raster import RasterPainter


def read_back(compressor, indices, bits, seams):
    height, width = indices.shape
    header = struct.pack("<c4HxB", b",", 0, 0, width, height, bits)
    bands = [Band(rows.size, rows.copy) for rows in np.split(indices, seams)]
    image = compressor.start(GifImage(header, bands, bits))()
    palette = bytes(value for index in range(1 << bits) for value in (index, 0, 1))
    start = b"GIF89a" + struct.pack("<HHBxx", width, height, 0xF0 | bits - 1) + palette
    return np.asarray(Image.open(io.BytesIO(start + image + b";")))


@pytest.mark.parametrize("bits", [2, 5, 8])
def test_a_seam_after_any_number_of_codes(bits):
    """The seams pass each change of the codes' width, and the clearing of a full table."""
    compressor, length = Compressor(Path()), {2: 23_000, 5: 6500, 8: 4200}[bits]
    column = np.random.default_rng(bits).integers(0, 1 << bits, (length, 1), np.uint8)
    for seam in range(1, length - 20, 1 if bits == 8 else length // 300):
        shown = column[: seam + 20]
        assert np.array_equal(read_back(compressor, shown, bits, (seam, seam + 10)), shown), seam
    compressor.close()


@pytest.mark.parametrize("dead", ["white", "transparent"])
def test_a_board_that_repeats_between_changing_texts(dead):
    marks = [
        {"box": "3x3", "generations": [5, 7]},
        {"text": "{generation}", "at": "top", "generations": [9, 10]},
    ]
    keys = {"pattern": "pulsar", "generations": 14, "title": "{generation}", "caption": "{generation}"}
    keys |= {"marks": marks, "style": {"cell_size": 20, "dead": dead}}
    for made, painted in zip(pictures(Scene(**keys).save("a.gif")[0]), film(**keys), strict=True):
        solid = painted[..., 3] == 255
        assert np.array_equal(made[solid], painted[solid]) and not made[painted[..., 3] == 0][:, 3].any()


def test_pictures_with_equal_hashes_are_not_taken_for_each_other():
    """In Python, hash(-1) == hash(-2)."""
    painter, places = RasterPainter(), [50, -1, 50, -2, 50, -1]
    shown = [Picture(400, 400, WHITE, [Box(x, 0, 300, 300, BLACK)], 96, "", "") for x in places]
    rasters = list(map(painter.paint, shown))
    clip = Animation(400, 400, [Fraction(1, 10)] * len(places), Fraction(10), True, WHITE, True, WHITE)
    writer = GifWriter(Path("a.gif"), clip, painter.inks)
    for picture, raster in zip(shown, rasters, strict=True):
        writer.take(picture, raster)
    writer.finish()
    writer.close()
    black = [np.flatnonzero(picture[0, :, 0] == 0) for picture in pictures(Path("a.gif"))]
    assert [(row[0], row[-1]) for row in black] == [(max(0, x), x + 299) for x in places]


@pytest.mark.parametrize("caption", [None, "{generation}"])
def test_a_board_that_repeats_is_compressed_once(caption, monkeypatch):
    sizes, compress = [], Compressor._blocks
    monkeypatch.setattr(Compressor, "_blocks", lambda *call: sizes.append(call[1].size) or compress(*call))
    Scene(pattern="pulsar", generations=60, caption=caption, style={"cell_size": 20}).save("a.gif")
    assert 4 <= len(sizes) <= 10


def test_a_new_background_is_a_change():
    painter = RasterPainter()
    box = [Box(0, 0, 3, 3, BLACK)]
    changed = [
        painter.paint(Picture(9, 9, color, box, 96, "", "")).changed for color in (WHITE, WHITE, BLACK)
    ]
    assert changed == [None, (0, 0, 1, 1), None]


@pytest.mark.parametrize("span", [[3, 30], [2, 2], [4, 9]])
def test_a_mark_that_comes_and_goes_over_a_board_that_repeats(span):
    keys = {"pattern": "pulsar", "generations": 16, "style": {"cell_size": 20}}
    keys["marks"] = [{"box": {"x": 4, "y": 4, "width": 5, "height": 5}, "generations": span}]
    for made, painted in zip(pictures(Scene(**keys).save("a.gif")[0]), film(**keys), strict=True):
        assert np.array_equal(made, painted)
