"""A still as the bytes of a file."""

from collections.abc import Sequence
from typing import NamedTuple

from liferender.paint.inks import Raster
from liferender.paint.picture import Picture


class Still(NamedTuple):
    picture: Picture
    raster: Raster | None  # for the formats that consume one
    is_exact: bool
    later_pages: Sequence[Picture] = ()


def png(still: Still) -> bytes:
    from liferender.output.encoders.png import encode_png

    assert still.raster
    return encode_png(still.raster, still.picture.dpi, still.picture.alt)


def svg(still: Still) -> bytes:
    from liferender.paint.svg import paint_svg

    return paint_svg(still.picture, still.is_exact)


def pdf(still: Still) -> bytes:
    from liferender.paint.pdf import paint_pdf

    return paint_pdf([still.picture, *still.later_pages])
