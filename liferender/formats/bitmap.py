"""PBM, PNG and other bitmaps with a pixel a cell. Dark pixels are alive, unless a `key` says otherwise."""

import re
import warnings

import numpy as np

from liferender import limits
from liferender.color import parse_color
from liferender.errors import InputError
from liferender.feedback import note
from liferender.formats.pattern import Document, Pattern, StateKey
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells

_LEAST_CONTRAST = 1 / 8
_TIGHTLY_CROPPED = 9  # pixels; the smallest objects are mostly alive
_FIX = "Save the board with one pixel a cell, in black and white."
_WHITE_ALIVE = "{use: ..., key: {white: 1}}"


def is_text(document: Document) -> bool:
    words = " ".join(line[:200].partition("#")[0] for line in document.head(20))
    return bool(re.match(r"\s*P[1-3](\s+[1-9]\d{0,8}){2}(\s|$)", words))


def read_text(document: Document, key: StateKey | None) -> Pattern:
    """A decoder stops when it has enough pixels, which would hide a wrong size."""
    text = "\n".join(line.partition("#")[0] for _, line in document.numbered())
    kind, width, height, *values = text.split()
    found = len("".join(values)) if kind == "P1" else (len(values) - 1) // (3 if kind == "P3" else 1)
    if found != int(width) * int(height):
        message = f"this bitmap says that it is {width} x {height} pixels, but it has {found:,}"
        raise InputError(message, "Correct the size under its first line.")
    return read(f"{text}\n".encode(), document.file, key)


def read(data: bytes, name: str, key: StateKey | None) -> Pattern:
    states = _keyed(_pixels(data), key, data) if key else _dark(_pixels(data))
    height, width = states.shape
    is_mostly_dark = 2 * np.count_nonzero(states) > states.size > _TIGHTLY_CROPPED
    if not key and (is_mostly_dark or re.match(b"P[2356]", data)):  # Programs mostly write 255 for alive.
        most = ", and most are dark" if is_mostly_dark else ""
        note(f"{name}: dark pixels are the live cells{most}; if white ones are, add a `key`: {_WHITE_ALIVE}")
    if (side := _block_side(states != 0)) > 3:
        note(f"{name}: each pixel is a cell; if each square of {side} x {side} is one, shrink the picture")
    return Pattern(Cells.from_array(states), Rect(0, 0, width, height), is_board=True)


def _pixels(data: bytes) -> Array:
    """As RGBA."""
    import imageio.v3 as iio
    from PIL.Image import DecompressionBombError

    try:
        with warnings.catch_warnings(action="ignore"), iio.imopen(data, "r", plugin="pillow") as file:
            facts = file.metadata(index=0)
            limits.check_pixels(*facts["shape"])
            if (file.properties().n_images or 1) > 1:
                raise InputError("this is an animation, not one board", _FIX)
            if not facts["mode"].startswith("I"):
                return file.read(index=0, mode="RGBA")  # type: ignore[call-arg]
            grey = (file.read(index=0) >> 8).astype(np.uint8)  # Converting 16 bits would clip them.
            return np.dstack([grey, grey, grey, np.full_like(grey, 255)])
    except (InputError, MemoryError):
        raise
    except Exception as error:  # Decoders raise many kinds.
        if isinstance(error.__cause__, DecompressionBombError):
            raise InputError("this bitmap is past the limit of 80 megapixels", _FIX) from None
        raise InputError("this bitmap is damaged, or cut short", "Save it again.") from None


def _keyed(pixels: Array, key: StateKey, data: bytes) -> Array:
    """A number in the key is a level of grey, as the file writes it."""
    header = re.sub(rb"#.*", b"", data[:1000]).split(maxsplit=4)
    white = int(header[3]) if re.match(b"P[2356]", data) and b"".join(header[3:4]).isdigit() else 255
    pixels = np.where(pixels[..., 3:] == 0, 0, pixels)
    states = np.zeros(pixels.shape[:2], np.uint8)
    for text, state in key.items():
        if not re.fullmatch(r"0|[1-9]\d{0,4}", text):
            color = tuple(parse_color(text))
        elif re.match(b"P[14]", data):
            color = (0, 0, 0, 255) if int(text) else (255, 255, 255, 255)
        else:
            color = (*[round(int(text) * 255 / white)] * 3, 255)
        states[(pixels == color).all(axis=-1)] = state
    return states


def _dark(pixels: Array) -> Array:
    packed = np.where(pixels[..., 3] == 0, 0, np.ascontiguousarray(pixels).view(np.uint32)[..., 0])
    inks = np.unique(packed[packed != 0])
    if len(inks) > 2:
        raise InputError(
            f"this picture has {len(inks):,} colours, but a board has two",
            f"{_FIX} Or give each colour a state with a `key`: {_WHITE_ALIVE}",
        )
    if len(inks) < 2 and not packed.all():
        return packed != 0  # Whatever is drawn on a clear ground is the pattern.
    colours = inks.view(np.uint8).reshape(-1, 4) / 255
    lightness = 1 - colours[:, 3] * (1 - colours[:, :3] @ [0.299, 0.587, 0.114])  # on white
    if len(inks) == 1:
        return np.full(packed.shape, lightness[0] < 0.5)
    if np.ptp(lightness) < _LEAST_CONTRAST:
        fix = f"{_FIX} If it was made from an array of 0 and 1, write {{use: ..., key: {{1: 1}}}}."
        raise InputError("this picture's two colours are about as dark, so neither is the live one", fix)
    return packed == inks[lightness.argmin()]


def _block_side(is_alive: Array) -> int:
    """The side of the squares that the picture is made of; 0 if it is all one colour."""
    edges = [np.flatnonzero(np.diff(is_alive, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1)]
    return int(np.gcd.reduce(np.concatenate([*edges, is_alive.shape]))) if any(map(len, edges)) else 0
