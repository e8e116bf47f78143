"""Rasters as Pillow images and PNG files."""

import io

import numpy as np
from PIL import Image, PngImagePlugin

from liferender.paint.inks import Raster, mapped


def to_image(raster: Raster) -> Image.Image:
    """RGB, or RGBA if the scene has any transparency."""
    table = raster.table()
    is_opaque = (table[list(raster.inks.flat), 3] == 255).all()
    return Image.fromarray(mapped(raster.pixels, table[:, :3].copy() if is_opaque else table))


def encode_png(raster: Raster, dpi: float, marker: str) -> bytes:
    """Indexed, at the lowest bit depth, whenever 256 colours are enough."""
    pixels, table = raster.pixels, raster.table()
    if pixels.dtype == np.uint8:
        present = np.flatnonzero(Image.fromarray(pixels).histogram())
    else:
        present = np.flatnonzero(sum(np.bincount(row, minlength=len(table)) for row in pixels))
    mode = "RGB" if (table[present, 3] == 255).all() else "RGBA"
    table = table[:, : len(mode)].copy()
    if len(present) <= 256:
        # Sorted, so that the bytes do not depend on which pictures were painted earlier.
        present = present[np.lexsort(table[present].T)]
        indices = np.zeros(len(table), np.uint8)
        indices[present] = range(len(present))
        image = Image.fromarray(mapped(pixels, indices))
        image.putpalette(table[present].tobytes(), mode)
    else:
        image = Image.fromarray(mapped(pixels, table))
    stream, text = io.BytesIO(), PngImagePlugin.PngInfo()
    text.add_text("Software", marker or "liferender")
    image.save(stream, "PNG", dpi=(dpi, dpi), pnginfo=text)
    return stream.getvalue()
