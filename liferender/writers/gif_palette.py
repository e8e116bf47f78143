"""One palette for a whole GIF."""

from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.feedback import note
from liferender.geometry import Array
from liferender.paint.inks import Inks

SIZE = 256
_FAINTEST = 32  # A GIF pixel is opaque or clear; any fainter alpha is clear.
_MOST_FLAT = 190


class GifPalette(NamedTuple):
    colors: Array  # index 0 is transparent, or "unchanged"
    indices: Array  # for each ink
    has_clear_pixels: bool


def gif_palette(inks: Inks, backdrop: Color) -> GifPalette:
    is_clear = np.array([color.alpha < _FAINTEST for color in inks.colors])
    opaque = np.array([color.over(backdrop)[:3] for color in inks.colors], np.int32)
    flat = [ink for ink in inks.flat if not is_clear[ink]]
    if len(opaque) <= SIZE:
        kept, indices = list(range(len(opaque))), np.arange(len(opaque))
    else:
        kept, indices = _reduced(opaque, flat[:_MOST_FLAT] or [1])
        if not set(flat) <= set(kept):
            note("a GIF holds 255 colours, so some are rounded; WebP and PNG keep them all")
    return GifPalette(
        opaque[kept].astype(np.uint8), (indices * ~is_clear).astype(np.uint8), len(flat) < len(inks.flat)
    )


def _reduced(colors: Array, first: list[int]) -> tuple[list[int], Array]:
    """Keep `first` exact; then add, again and again, the colour that is worst served so far."""
    kept, nearest, errors = [0], np.zeros(len(colors), int), np.full(len(colors), 2**30)
    errors[0] = 0
    while len(kept) < SIZE:
        ink = first[len(kept) - 1] if len(kept) <= len(first) else int(errors.argmax())
        distances = (colors - colors[ink]) ** 2 @ (3, 5, 2)
        nearest[distances < errors] = len(kept)
        errors = np.minimum(errors, distances)
        kept.append(ink)
    return kept, nearest
