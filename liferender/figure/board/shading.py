"""Cells too small to draw one by one: blocks are shaded by the share that live, and lone cells get dots."""

from functools import lru_cache
from math import ceil, log2
from typing import NamedTuple

import numpy as np

from liferender.figure.board.looks import Looks, flat_color
from liferender.figure.board.viewport import Viewport
from liferender.geometry import Array, rectangles
from liferender.life.cells import count_type
from liferender.paint.inks import mapped, present
from liferender.paint.picture import Layer, Look, Path

SHADES = 48
# Life is sparse: ash is 3% alive. So the curve is steep at first, and one cell already shows.
# It is gentler for small blocks, so that a zoom brightens gradually. These go by log2 of their cells.
_FAINTEST = (2, 8), (0.2, 0.42)
_POWERS = (6, 10), (0.52, 0.35)
_FAINTEST_SHARP = 0.52  # on whole pixels, where there is no zoom
_EVEN = 0.15, 1.0  # the faintest shade and the power, for crowded blocks
_TRAIL_SHADE = SHADES * 2 // 3
_LARGEST_TABLE = 2**18


class Blocks(NamedTuple):
    cells: int  # in each
    is_snapped: bool
    are_crowded: bool  # as in a diagram, where half the cells live


def _shades(counts: Array, blocks: Blocks) -> Array:
    """0 if no cell lives, and `SHADES - 1` if all do."""
    if blocks.cells <= _LARGEST_TABLE:
        return mapped(counts, _table(blocks))
    result = np.zeros(counts.shape, np.uint8)
    live = counts != 0
    result[live] = _curve(counts[live], blocks)
    return result


@lru_cache(maxsize=8)
def _table(blocks: Blocks) -> Array:
    return np.append(np.uint8(0), _curve(np.arange(1, blocks.cells + 1), blocks))


def _curve(counts: Array, blocks: Blocks) -> Array:
    faintest, power = (float(np.interp(log2(blocks.cells), *each)) for each in (_FAINTEST, _POWERS))
    faintest = _FAINTEST_SHARP if blocks.is_snapped else faintest
    faintest, power = _EVEN if blocks.are_crowded else (faintest, power)
    lifted = faintest + (1 - faintest) * np.minimum(counts / float(blocks.cells), 1) ** power
    return np.asarray(np.rint(lifted * (SHADES - 1)), np.uint8)


def shaded(looks: Looks, numbers: Array | None, counts: Array, blocks: Blocks) -> Array:
    """The numbers of those looks, once shaded. Without `numbers`, every block has the plain live look."""
    codes = _shades(counts, blocks)
    if numbers is None:
        found, first = list(range(SHADES)), 1
    else:
        # A trail has no count, so it takes a middling shade.
        own = np.where((counts == 0) & (numbers != 0), np.uint8(_TRAIL_SHADE), codes)
        codes = numbers.astype(np.min_scalar_type((int(numbers.max()) + 1) * SHADES)) * SHADES + own
        found, first = present(codes).tolist(), 0
    new = [looks.number(_shade(looks.all[first + code // SHADES], code % SHADES)) for code in found]
    table = np.zeros(found[-1] + 1, looks.dtype)
    table[found] = new
    return mapped(codes, table)


@lru_cache(maxsize=4096)
def _shade(look: Look, shade: int) -> Look:
    return Look(look.fill.mixed(flat_color(look), shade / (SHADES - 1)))


def overlapping(looks: Array | None, counts: Array, shrink: int) -> tuple[Array | None, Array]:
    """Blocks twice as wide, at the same spacing. They hide the beat between blocks and a regular stream.

    Each has the look of its fullest part. The first is centred on the top-left corner of the first before.
    """
    counts = np.pad(counts, 1).astype(np.promote_types(counts.dtype, count_type(2 * shrink)), copy=False)
    looks = None if looks is None else np.pad(looks, 1)
    for first, second in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        if looks is not None:
            is_fuller = (counts[second] > counts[first]) | (looks[first] == 0)
            looks = np.where(is_fuller, looks[second], looks[first])
        counts = counts[first] + counts[second]
    return looks, counts


def dots(layer: Layer, viewport: Viewport, side: float) -> list[Path]:
    """Where there is less ink about than one dot has. Crowds show by themselves, and keep their detail."""
    looks, entry = layer.cells, layer.size
    span, (rows, columns) = ceil(side / entry), np.nonzero(looks)
    blocks = np.stack([rows, columns]) // span + 1
    shape = tuple(length // span + 3 for length in looks.shape)
    places, firsts, counts = np.unique(np.ravel_multi_index(tuple(blocks), shape), True, False, True)
    ink = np.zeros(shape[0] * shape[1], np.int32)
    ink[places] = counts
    about = sum(ink[places + dy * shape[1] + dx] for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    lone = firsts[about < span**2]
    rows, columns, area = rows[lone], columns[lone], viewport.area
    corners = (np.stack([columns, rows], axis=1) + 0.5) * entry + viewport.position(0, 0) - side / 2
    corners = corners.clip((area.x, area.y), (area.right - side, area.bottom - side))
    numbers, paths = looks[rows, columns], []
    for number in np.unique(numbers).tolist():
        steps = rectangles((x, y, side, side) for x, y in corners[numbers == number].tolist())
        paths.append(Path(steps, flat_color(layer.looks[number])))
    return paths
