"""Text as live cells, in the semibold weight of the built-in font.

Scenes rely on these cells never changing, since one cell more or less gives another run. So no
painter and no shaping library has a say here: the font's own points are scanned in whole numbers,
and a cell lives if its middle is covered, which keeps corners square. Letters are not kerned, and
each is the same wherever it stands.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.geometry import Array, Point

_CAPITAL = 654  # the height of an H, in the font's units
_SAMPLES = 9  # along each side of a cell; odd, so that one is in the middle
_PIECES = 8  # straight ones, to a curve
_FINE = 2 * _PIECES**2  # parts of a font unit, in which all their ends are whole


class _Letter(NamedTuple):
    xs: Array  # from its leftmost cell
    ys: Array  # from the baseline
    before: int  # the space on either side, in samples
    after: int


def letter_cells(text: str, height: int) -> tuple[Array, Array]:
    """The x and y of each cell, with capitals `height` cells high. Lines are centred on each other."""
    lines = text.split("\n")
    if missing := [each for each in dict.fromkeys("".join(lines)) if ord(each) not in _font().getBestCmap()]:
        listed = ", ".join(f"{each!r} (U+{ord(each):04X})" for each in missing[:5])
        raise InputError(f"the built-in font has no letter for {listed}", "It has Latin, Greek and Cyrillic.")
    limits.check_live_cells(len(text) * height**2 // 4)
    xs, ys = [np.empty(0, int)], [np.empty(0, int)]
    for number, line in enumerate(lines):
        placed = list(_placed(line, height))
        width = max((left + int(letter.xs.max()) + 1 for left, letter in placed), default=0)
        xs += [letter.xs + left - width // 2 for left, letter in placed]
        ys += [letter.ys + number * (height * 5 // 3) for _, letter in placed]
    return np.concatenate(xs), np.concatenate(ys)


def _placed(line: str, height: int) -> Iterator[tuple[int, _Letter]]:
    """Each letter that shows, and its leftmost column. No two touch."""
    right, space = None, 0
    for letter in (_letter(character, height) for character in line):
        space += letter.before
        if len(letter.xs):
            left = 0 if right is None else right + max(1, (space + _SAMPLES // 2) // _SAMPLES)
            yield left, letter
            right, space = left + int(letter.xs.max()) + 1, 0
        space += letter.after


@cache
def _font() -> Any:
    from font_source_sans_pro import font_files_ttf
    from fontTools.ttLib import TTFont

    with open(font_files_ttf["SourceSansProSemibold"], "rb") as file:
        return TTFont(file)


@lru_cache(maxsize=256)
def _letter(character: str, height: int) -> _Letter:
    name = _font().getBestCmap()[ord(character)]
    advance = _font()["hmtx"][name][0] * height * _SAMPLES // _CAPITAL
    edges = np.array([(*a, *b) for contour in _contours(name) for a, b in pairwise(contour)], np.int64)
    if not len(edges):
        return _Letter(edges, edges, 0, advance)
    inside, left, top = _scanned(edges * (height * _SAMPLES), _CAPITAL * _FINE)
    shape = len(inside) // _SAMPLES, _SAMPLES, -1, _SAMPLES
    choices = (np.roll(inside, shift, axis=1).reshape(shape) for shift in range(_SAMPLES))
    # Of the ways in which the cells could lie across the letter, take the one with the sharpest edges.
    cells = max(choices, key=lambda each: int((each.sum(axis=(1, 3)) ** 2).sum()))
    middles, covered = cells[:, _SAMPLES // 2, :, _SAMPLES // 2], cells.sum(axis=(1, 3))
    # A mark so thin that it misses every middle gets the cells that it covers most.
    ys, xs = np.nonzero(middles if middles.any() else 2 * covered > covered.max())
    ink = np.flatnonzero(inside.any(axis=0)) + left
    if not len(xs):
        return _Letter(xs, ys, 0, advance)
    return _Letter(xs - xs.min(), ys + top // _SAMPLES, max(0, int(ink[0])), advance - int(ink[-1]) - 1)


def _contours(name: str) -> Iterator[list[Point]]:
    """Closed runs of points, y downward. In TrueType, between two points off the curve lies one on it."""
    glyphs = _font()["glyf"]
    coordinates, ends, flags = glyphs[name].getCoordinates(glyphs)
    points = [(2 * round(x), -2 * round(y)) for x, y in coordinates]
    for first, last in pairwise([-1, *ends]):
        ring, run = range(first + 1, last + 1), []
        for place, at in enumerate(ring):
            (x, y), beside = points[at], (ring[place - 1], ring[(place + 1) % len(ring)])
            (x0, y0), (x1, y1) = (
                points[each] if flags[each] & 1 else ((x + points[each][0]) // 2, (y + points[each][1]) // 2)
                for each in beside
            )
            curve = [((_PIECES - t) ** 2, 2 * t * (_PIECES - t), t * t) for t in range(_PIECES + 1)]
            weights = [(0, _PIECES**2, 0)] if flags[at] & 1 else curve
            run += [(a * x0 + b * x + c * x1, a * y0 + b * y + c * y1) for a, b, c in weights]
        yield [*run, run[0]]


def _scanned(edges: Array, pitch: int) -> tuple[Array, int, int]:
    """Which samples, `pitch` apart, have their middle inside; and where the first is.

    The samples make whole cells, with an empty one to the right.
    """
    cell = pitch * _SAMPLES
    left, top = (int(edges[:, axis::2].min()) // cell * _SAMPLES for axis in (0, 1))
    right, bottom = ((int(edges[:, axis::2].max()) // cell + 2) * _SAMPLES for axis in (0, 1))
    x0, y0, x1, y1 = (edges - pitch // 2).T
    heights = np.arange(top, bottom)[:, None] * pitch
    row, edge = np.nonzero((y0 <= heights) != (y1 <= heights))
    crossings = x0[edge] + (heights[row, 0] - y0[edge]) * (x1 - x0)[edge] // (y1 - y0)[edge]
    turns = np.zeros((bottom - top, right - left), np.int8)
    np.add.at(turns, (row, crossings // pitch + 1 - left), np.sign(y1 - y0)[edge])
    return turns.cumsum(axis=1, dtype=np.int8) != 0, left, top
