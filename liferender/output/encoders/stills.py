"""A still as the bytes of a file."""

import io
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from PIL import Image

from liferender.geometry import Array
from liferender.paint.inks import Raster, mapped, present
from liferender.paint.picture import Picture
from liferender.paint.raster import RasterPainter


class Still(NamedTuple):
    pages: Sequence[Picture]  # Only a PDF takes more than one.
    is_exact: bool
    raster: Raster | None = None  # if it is painted already


def to_image(raster: Raster) -> Image.Image:
    """RGB, or RGBA if the scene has any transparency."""
    table = raster.table()
    is_opaque = (table[list(raster.inks.flat), 3] == 255).all()
    return Image.fromarray(mapped(raster.pixels, table[:, :3].copy() if is_opaque else table))


def encode_png(raster: Raster, dpi: float, alt: str = "") -> bytes:
    """Indexed, at the lowest bit depth, whenever 256 colours are enough."""
    from PIL.PngImagePlugin import PngInfo

    pixels, table = raster.pixels, raster.table()
    used = _inks_in(pixels)
    mode = "RGB" if (table[used, 3] == 255).all() else "RGBA"
    table = table[:, : len(mode)].copy()
    if len(used) <= 256:
        # Sorted, so that the bytes do not depend on which pictures were painted earlier.
        used = used[np.lexsort(table[used].T)]
        indices = np.zeros(len(table), np.uint8)
        indices[used] = range(len(used))
        image = Image.fromarray(mapped(pixels, indices))
        image.putpalette(table[used].tobytes(), mode)
    else:
        image = Image.fromarray(mapped(pixels, table))
    stream, text = io.BytesIO(), PngInfo()
    text.add_text("Software", "liferender")
    if alt:
        text.add_text("Description", alt.encode(errors="replace").decode())
    stream.name = "picture.png"  # Told the format instead, Pillow would first import five other plugins.
    image.save(stream, dpi=(dpi, dpi), pnginfo=text)
    return stream.getvalue()


def _inks_in(pixels: Array) -> Array:
    """Counting every pixel takes half as long as compressing them, and most only repeat the one above."""
    fresh = np.append(pixels[0], pixels[1:][pixels[1:] != pixels[:-1]])
    rows = ceil(len(fresh) / pixels.shape[1])  # `present` saves memory by rows. Repeats fill the last.
    return present(np.resize(fresh, (rows, pixels.shape[1])))


def png(still: Still) -> bytes:
    (picture,) = still.pages
    return encode_png(still.raster or RasterPainter().paint(picture), picture.dpi, picture.alt)


def svg(still: Still) -> bytes:
    from liferender.paint.svg import paint_svg

    return paint_svg(still.pages[0], still.is_exact)


def pdf(still: Still) -> bytes:
    from liferender.paint.pdf import paint_pdf

    return paint_pdf(still.pages)
