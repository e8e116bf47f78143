"""Paints pictures that a test puts together from items."""

import numpy as np
from helpers import pictures, write
from PIL import Image, ImageFilter

from liferender.color import WHITE
from liferender.output.encoders.stills import to_image
from liferender.paint.pdf import paint_pdf
from liferender.paint.picture import Picture
from liferender.paint.raster import RasterPainter
from liferender.paint.svg import paint_svg


def picture(items, width=300, height=120, **fields):
    return Picture(width, height, WHITE, items, 96, "title", "description", **fields)


def pixels(drawn):
    return np.asarray(to_image(RasterPainter().paint(drawn)).convert("RGBA"))


def assert_painters_agree(drawn):
    raster = pixels(drawn)
    assert raster.min() < 200
    for path in (write("a.svg", paint_svg(drawn, False)), write("a.pdf", paint_pdf(drawn))):
        a, b = (
            Image.fromarray(each[: drawn.height, : drawn.width, :3]).filter(ImageFilter.BoxBlur(1))
            for each in (raster, pictures(path)[0])
        )
        difference = np.abs(np.asarray(a, int) - np.asarray(b, int))
        assert difference.mean() < 2 and difference.max() < 64, path
