"""One palette for a whole GIF, and one of its own for a picture whose colours came too late for that."""

from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.feedback import note
from liferender.geometry import Array
from liferender.paint.inks import Inks, mapped, present

GIF_COLORS = 256
_FAINTEST = 32  # A GIF pixel is opaque or clear; any fainter alpha is clear.
_MOST_FLAT = 190


class GifPalette(NamedTuple):
    colors: Array  # index 0 is transparent, or "unchanged"
    indices: Array  # for each ink
    has_clear_pixels: bool


def gif_palette(inks: Inks, backdrop: Color) -> GifPalette:
    is_clear = np.array([color.alpha < _FAINTEST for color in inks.colors])
    opaque = opaque_colors(inks, backdrop)
    kept, indices = list(range(len(opaque))), np.arange(len(opaque))
    if len(opaque) > GIF_COLORS:
        kept, indices = _rounded(opaque, np.isin(indices, list(inks.seen)) & ~is_clear, list(inks.flat))
    has_clear_pixels = bool(is_clear[list(inks.flat)].any())
    return GifPalette(opaque[kept].astype(np.uint8), (indices * ~is_clear).astype(np.uint8), has_clear_pixels)


def own_palette(patch: Array, inks: Inks, backdrop: Color) -> tuple[Array, Array]:
    """Colours for the inks in the patch alone, and the patch as indices of those."""
    used, indices = np.union1d([0], present(patch)).tolist(), np.zeros(len(inks.colors), np.uint8)
    opaque = _opaque(
        [inks.colors[ink] for ink in used], backdrop
    )  # A long film has far more inks than these.
    if len(used) <= GIF_COLORS:
        kept, indices[used] = list(range(len(used))), np.arange(len(used))
    else:
        places = {ink: place for place, ink in enumerate(used) if place}
        flat = [places[ink] for ink in inks.flat if ink in places]
        kept, indices[used] = _rounded(opaque, np.arange(len(used)) > 0, flat)
    return opaque[kept].astype(np.uint8), mapped(patch, indices)


def opaque_colors(inks: Inks, backdrop: Color) -> Array:
    return _opaque(inks.colors, backdrop)


def _opaque(colors: list[Color], backdrop: Color) -> Array:
    return np.array([color if color.alpha == 255 else color.over(backdrop) for color in colors], np.int32)[
        :, :3
    ]


def _rounded(opaque: Array, needed: Array, all_flat: list[int]) -> tuple[list[int], Array]:
    flat = [ink for ink in all_flat if needed[ink]]
    kept, indices = _reduced(opaque, needed, flat[:_MOST_FLAT])
    if (opaque[kept][indices[flat]] != opaque[flat]).any():
        note("a GIF holds 255 colours, so some are rounded; WebP and PNG keep them all")
    return kept, indices


def _reduced(colors: Array, needed: Array, first: list[int]) -> tuple[list[int], Array]:
    """Keep `first` exact; then add, again and again, the colour that is worst served so far."""
    kept, nearest, errors = [0], np.zeros(len(colors), int), needed * 2**30
    while len(kept) < GIF_COLORS and errors.any():
        ink = first[len(kept) - 1] if len(kept) <= len(first) else int(errors.argmax())
        distances = (colors - colors[ink]) ** 2 @ (3, 5, 2)
        nearest[distances < errors] = len(kept)
        errors = np.minimum(errors, distances)
        kept.append(ink)
    return kept, nearest
