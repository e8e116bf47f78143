"""PBM, PNG and other bitmaps. A pixel is a cell, and dark ones are alive, unless the scene says otherwise."""

import re
import warnings
from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

import numpy as np

from liferender import limits
from liferender.color import parse_color
from liferender.errors import InputError
from liferender.formats.pattern import Hints, Pattern, StateKey
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells

_LEAST_CONTRAST = 1 / 8
_TIGHTLY_CROPPED = 9  # pixels; the smallest objects are mostly alive
_CLEARLY_RARER, _MOSTLY = 0.4, 0.53
_SAME_COLOR = 48  # levels by which scaling or JPEG may change a screenshot's colours
_USE_A_KEY = "a `key`, as in {use: ..., key: {white: 1}}"
_USE_A_SIZE = "its `size` in cells, as in {use: ..., size: 40x30}"
_GAP = rb"(?:\s|#.*+)++"
_NETPBM = re.compile(rb"\s*P(?:([14])|([2356]))%s(\d{1,9})%s(\d{1,9})(?(2)%s(\d{1,5}))\s?" % ((_GAP,) * 3))


class _Image(NamedTuple):
    pixels: Array  # RGBA
    samples: Array  # each pixel's level of grey as the file has it, or -1
    is_explicit: bool = False  # it is text, in which 1 stands for a live cell

    @staticmethod
    def of(levels: Array, white: float) -> "_Image":
        """From one level for each pixel, or from three."""
        levels = np.atleast_3d(levels)
        pixels = np.full((*levels.shape[:2], 4), 255, np.uint8)
        pixels[..., :3] = np.rint(levels.clip(0, white) * np.float32(255 / white))
        is_grey = (levels == levels[..., :1]).all(axis=2)
        return _Image(pixels, np.where(is_grey, levels[..., 0], np.int32(-1)))


def read(data: bytes, hints: Hints) -> Iterator[Pattern]:
    """Each of its images."""
    for image in _netpbm(data) if data[:1] == b"P" else _decoded(data, bool(hints.size or hints.dither)):
        states = _states(image, hints)
        yield Pattern(Cells.from_array(states), Rect(0, 0, *states.shape[::-1]), is_board=True)
        hints = hints._replace(is_settled=True)


def _netpbm(data: bytes) -> Iterator[_Image]:
    """Pillow would scale the samples, stop at the first image, and not notice a wrong size."""
    end = 0
    while header := _NETPBM.match(data, end):
        kind, width, height = int(header[1] or header[2]), int(header[3]), int(header[4])
        limits.check_pixels(width, height)
        white, depth = max(1, int(header[5] or 1)), 3 if kind % 3 == 0 else 1
        if kind < 4:
            end = found if (found := data.find(b"P", header.end())) >= 0 else len(data)
            levels = _written_levels(data[header.end() : end], is_bits=kind == 1)
        else:
            row_bytes = (width + 7) // 8 if kind == 4 else width * depth * (1 + (white > 255))
            end = header.end() + height * row_bytes
            if not header.end() < end <= len(data):
                raise _damaged()
            levels = np.frombuffer(data[header.end() : end], ">u2" if white > 255 else np.uint8)
            levels = np.unpackbits(levels.reshape(height, -1), axis=1)[:, :width] if kind == 4 else levels
        if levels.size != width * height * depth or not levels.size:
            message = (
                f"this bitmap says that it is {width} x {height} pixels, but it has {levels.size // depth:,}"
            )
            raise InputError(message, "Correct the size under its first line.")
        levels = levels.reshape(height, width, depth)
        if header[1]:  # In PBM, 1 is black.
            yield _Image(_Image.of(levels == 0, 1).pixels, levels[..., 0], is_explicit=kind == 1)
        else:
            yield _Image.of(levels, white)
    if not end:
        raise _damaged()


def _written_levels(text: bytes, is_bits: bool) -> Array:
    if not re.fullmatch(rb"[01\s]*+" if is_bits else rb"(?:\s*+\d{1,5}\b)*+\s*", text):
        raise _damaged()
    words = text.split()
    return (
        np.frombuffer(b"".join(words), np.uint8) - ord("0") if is_bits else np.array(words).astype(np.int32)
    )


def _decoded(data: bytes, is_photograph: bool) -> Iterator[_Image]:
    """A photograph is turned as its camera was held."""
    import imageio.v3 as iio
    from PIL.Image import DecompressionBombError

    is_png = data.startswith(b"\x89PNG")
    try:
        with warnings.catch_warnings(action="ignore"), iio.imopen(data, "r", plugin="pillow") as file:
            facts = file.metadata(index=0, exclude_applied=False)
            limits.check_pixels(*facts["shape"])
            # Pillow spreads fewer than 8 bits over 0 to 255, and keeps only 8 bits of a colour.
            bits = 1 if facts["mode"] == "1" else data[24] if is_png and facts["mode"] != "P" else 8
            count = file.properties(index=...).n_images or 1  # type: ignore[arg-type]
            for index in range(1 if data[0] == 0xFF else count):  # A JPEG's others are previews.
                if facts["mode"][0] in "IF":
                    levels = np.nan_to_num(file.read(index=index))
                    white = 65535 if facts["mode"][0] == "I" else 1 if levels.max() <= 1 else 255
                    yield _Image.of(levels, white)
                    continue
                pixels = file.read(index=index, mode="RGBA")  # type: ignore[call-arg]
                pixels = _upright(pixels, facts.get("Orientation", 1)) if is_photograph else pixels
                red, green, blue, alpha = pixels.transpose(2, 0, 1)
                levels = red if bits == 8 else red.astype(np.int32) * (2**bits - 1) // 255
                is_grey = (red == green) & (red == blue) & (alpha == 255)
                yield _Image(pixels, np.where(is_grey, levels, np.int16(-1)))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # Decoders raise many kinds.
        if isinstance(error.__cause__, DecompressionBombError):
            raise InputError("this bitmap is past the limit of 80 megapixels", "Shrink it.") from None
        raise _damaged() from None


def _upright(pixels: Array, orientation: int) -> Array:
    """imageio would mirror a grey picture along the wrong axis."""
    from PIL import ExifTags, Image, ImageOps

    image = Image.fromarray(pixels)
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return np.asarray(ImageOps.exif_transpose(image))


def _damaged() -> InputError:
    return InputError("this bitmap is damaged, or cut short", "Save it again.")


def _states(image: _Image, hints: Hints) -> Array:
    key, size = hints.key, hints.size
    height, width = image.samples.shape
    if size and not size.height:
        size = size._replace(height=max(1, round(size.width * height / width)))
    if size and (size.width > width or size.height > height):
        message = f"`size` is {size.width}x{size.height}, but the picture has only {width} x {height} pixels"
        raise InputError(message, "Give at most a cell for each pixel.")
    if hints.dither:
        return _by_lightness(_dithered(image, size or Rect(0, 0, width, height)), key)
    if size:
        _check_sides(image, size)
        image = _middles(image, size)
        states = _keyed(image, key, _SAME_COLOR) if key else None
        if states is None or not (states.any() or {*map(str.lower, key or ())} - {"white", "black"}):
            lightness = _lightness(image.pixels)
            middle = (lightness.min() + lightness.max()) / 2 if np.ptp(lightness) > _LEAST_CONTRAST else 0.5
            states = _by_lightness(lightness < middle, key)
    else:
        states = _keyed(image, key, 0) if key else _dark(image)
    if hints.is_settled or image.is_explicit:
        return states
    if not size and _is_enlarged(states != 0):
        message = "this looks like a screenshot, in which a cell is several pixels"
        raise InputError(message, f"Give {_USE_A_SIZE}. For a cell a pixel, that is {width}x{height}.")
    # Programs mostly write white for alive. In pictures, which come with a size, dark is the custom.
    is_common = states.mean() > (_MOSTLY if size else _CLEARLY_RARER)
    if not key and is_common and states.size > _TIGHTLY_CROPPED and image.pixels[..., 3].all():
        message = f"{states.mean():.0%} of this picture is dark, so either colour may be the live one"
        raise InputError(message, f"Say which with {_USE_A_KEY} or {{black: 1}}.")
    return states


def _keyed(image: _Image, key: StateKey, tolerance: int) -> Array:
    """A number in the key is a level of grey, as the file writes it."""
    pixels = np.where(image.pixels[..., 3:] == 0, 0, image.pixels).astype(np.int16)
    states = np.zeros(image.samples.shape, np.uint8)
    for text, state in key.items():
        if not re.fullmatch(r"0|[1-9]\d{0,4}", text):
            states[(abs(pixels - tuple(parse_color(text))) <= tolerance).all(axis=-1)] = state
        elif text == "255" and not (image.samples == 255).any():  # It is white at any depth.
            states[(pixels == 255).all(axis=-1)] = state
        else:
            states[image.samples == int(text)] = state
    return states


def _by_lightness(is_dark: Array, key: StateKey | None) -> Array:
    states = {name.lower(): state for name, state in (key or {"black": 1}).items()}
    if states.keys() - {"black", "white"}:
        raise InputError("with `dither` there are only two colours", "In the `key`, name black or white.")
    return np.where(is_dark, states.get("black", 0), states.get("white", 0)).astype(np.uint8)


def _dark(image: _Image) -> Array:
    pixels = np.ascontiguousarray(image.pixels)
    packed = np.where(pixels[..., 3] == 0, 0, pixels.view(np.uint32)[..., 0])
    inks = np.unique(packed[packed != 0])
    if len(inks) > 2:
        fix = f"Give each colour a state with {_USE_A_KEY}. For a screenshot, give {_USE_A_SIZE}."
        raise InputError(f"this picture has {len(inks):,} colours, but a board has two", fix)
    if len(inks) < 2 and not packed.all():
        return packed != 0  # Whatever is drawn on a clear ground is the pattern.
    lightness = _lightness(inks.view(np.uint8).reshape(-1, 4))
    if len(inks) == 1 and not np.ptp(image.samples):
        return np.full(packed.shape, lightness[0] < 0.5)
    if np.ptp(lightness) < _LEAST_CONTRAST:
        fix = (
            "Say which with a `key`. If it was made from an array of 0 and 1, write {use: ..., key: {1: 1}}."
        )
        raise InputError("this picture's two colours are about as dark, so neither is the live one", fix)
    return packed == inks[lightness.argmin()]


def _lightness(pixels: Array) -> Array:
    """On white, from 0 to 1."""
    grey = pixels[..., :3] @ np.array([0.299, 0.587, 0.114], np.float32) / 255
    return 1 - pixels[..., 3] / np.float32(255) * (1 - grey)


def _is_enlarged(is_alive: Array) -> bool:
    """Whether it changes only every few pixels, or is ruled with a grid."""
    edges = [np.flatnonzero(np.diff(is_alive, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1)]
    gaps = np.concatenate([np.diff(each) for each in edges])
    lines = min(np.count_nonzero(is_alive.all(axis=axis)) for axis in (0, 1))
    if lines > 3 and is_alive.mean() < 0.5 and min(is_alive.shape) > 4 * lines:
        return True
    # Between two and three pixels a cell. A true board with no finer detail is one of blocks.
    has_long_run = (is_alive[:, :-2] & is_alive[:, 1:-1] & is_alive[:, 2:]).any()
    if len(gaps) > 3 and gaps.min() == 2 and (gaps % 2).any() and has_long_run:
        return True
    return len(gaps) > 1 and gaps.min() >= (3 if len(gaps) > 2 else 8)


def _check_sides(image: _Image, size: Rect) -> None:
    """Refuse a size that gives square cells, and a truer picture, the other way round."""
    (height, width), turned = image.samples.shape, Rect(0, 0, size.height, size.width)

    def misfit(size: Rect) -> float:
        rows, columns = np.arange(height) * size.height // height, np.arange(width) * size.width // width
        drawn = _lightness(_middles(image, size).pixels)[rows][:, columns]
        return abs(drawn - _lightness(image.pixels)).mean()

    is_square = size != turned and isclose(width / turned.width, height / turned.height, rel_tol=0.1)
    if is_square and misfit(turned) < 0.9 * misfit(size):
        raise InputError(
            f"a `size` of {size.width}x{size.height} does not fit this picture of {width} x {height} pixels",
            f"Did you mean {turned.width}x{turned.height}? The width comes first.",
        )


def _middles(image: _Image, size: Rect) -> _Image:
    """For each cell, the middle value of nine pixels about its centre, well away from any grid line."""
    height, width = image.samples.shape
    ys, xs = (
        ((np.arange(cells)[:, None] + [0.35, 0.5, 0.65]) * pixels / cells).astype(int)
        for cells, pixels in ((size.height, height), (size.width, width))
    )
    pixels, samples = (
        np.median(each[ys[:, None, :, None], xs[None, :, None, :]], (2, 3)) for each in image[:2]
    )
    return _Image(pixels.astype(np.uint8), samples)


def _dithered(image: _Image, size: Rect) -> Array:
    """Which cells are dark: as many in each part of the picture as make it as dark."""
    from PIL import Image

    lightness, alpha = _lightness(image.pixels), image.pixels[..., 3]
    if not alpha.all() and lightness.min() > 1 - _LEAST_CONTRAST:  # It is drawn in white, on a clear ground.
        lightness = 1 - alpha / 255
    grey = Image.fromarray(np.rint(lightness * 255).astype(np.uint8))
    return ~np.asarray(grey.resize(size.size, Image.Resampling.BOX).convert("1"))
