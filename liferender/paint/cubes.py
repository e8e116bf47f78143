"""How a stack of cubes looks from above its south-west corner, and its pixels.

Each edge of a cube spans whole units, so that one sprite fits every cube without a crack. The view is not
isometric: that would hide cubes exactly behind each other, and stand a glider's path upright.
"""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from operator import is_

import numpy as np

from liferender.geometry import Array, Position, Rect
from liferender.lattice import SQUARE
from liferender.paint.gamut import CubeGamut
from liferender.paint.inks import Inks, mapped
from liferender.paint.picture import Cubes
from liferender.paint.resampling import spread

UNITS = 4  # to a cube's height
AXES = np.array([(4, -1), (2, 2), (0, 4)])  # east, south and later, in units across and down
# The west, south and top faces: a corner of each, and its two edges from there, as rows of `AXES`.
_FACES = ((0, 0, 0), 1, 2), ((0, 1, 0), 0, 2), ((0, 0, 0), 0, 1)
_COVERS = (-1, 0, 0), (0, 1, 0), (0, 0, -1)  # the neighbour that hides each
EXTENT = Rect(0, -1, 6, 7)  # of a cube, in units from its first corner
_SAMPLES = 2  # at least, across a pixel
_AT_ONCE = 2**20  # samples


def face(number: int, inset: float = 0) -> list[Position]:
    """Its corners in units, less a rim that is that share of its side."""
    corner, first, second = _FACES[number]
    shares = [(inset, inset), (1 - inset, inset), (1 - inset, 1 - inset), (inset, 1 - inset)]
    return [(x, y) for x, y in (corner @ AXES + shares @ AXES[[first, second]]).tolist()]


def places(layer: Array, depth: int) -> Array:
    """The first corner of each cube of a layer, in units."""
    return np.asarray(layer[:, :2] @ AXES[:2] + depth * AXES[2])


def shown_faces(stack: Cubes) -> Iterator[tuple[int, int, Array]]:
    """The faces that no neighbour hides, row by row from the farthest: which, their colour, their places."""
    for depth in reversed(range(len(stack.layers))):
        layer, at = stack.layers[depth], places(stack.layers[depth], depth)
        beside = (stack.layers[depth + dt] if depth + dt >= 0 else layer[:0] for _, _, dt in _COVERS)
        is_open = [
            ~np.isin(_keys(layer[:, :2] + np.array(cover[:2])), _keys(others))
            for cover, others in zip(_COVERS, beside, strict=True)
        ]
        for row in np.split(np.arange(len(layer)), np.flatnonzero(np.diff(layer[:, 1])) + 1):
            for number in range(len(_FACES)):
                own = row[is_open[number][row]]
                for color in np.unique(layer[own, 2]).tolist():
                    yield number, color, at[own[layer[own, 2] == color]]


def _keys(cubes: Array) -> Array:
    return np.asarray(cubes[:, 1].astype(np.int64) * 2**32 + cubes[:, 0])


class CubePainter:
    """A new layer lies behind all the others, so it is painted only where the picture is still empty."""

    def __init__(self, stack: Cubes, inks: Inks) -> None:
        self._form, self._inks = stack._replace(layers=()), inks
        self._unit = ceil(_SAMPLES * stack.unit)  # in samples
        self._size = stack.unit / self._unit  # of a sample, in pixels
        colors = [stack.background, *(color for own in stack.colors for color in own)]
        self._gamut = CubeGamut(colors, inks)
        self._values = self._gamut.values(colors)
        shape = ceil(stack.height / self._size), ceil(stack.width / self._size)
        self._samples = np.zeros(shape, np.min_scalar_type(len(colors)))  # numbers of those colours
        self._pixels = np.full(
            (int(stack.height), int(stack.width)), inks.number(stack.background), inks.dtype
        )
        self._layers: Sequence[Array] = ()
        self._origin = np.rint(np.divide(stack.origin, self._size)).astype(int)
        self._offsets, self._parts = self._sprite()

    def can_grow_into(self, stack: Cubes) -> bool:
        has_ours = len(stack.layers) >= len(self._layers) and all(map(is_, self._layers, stack.layers))
        return has_ours and stack._replace(layers=()) == self._form

    def paint(self, stack: Cubes) -> Array:
        """The pixels hold only until the next call."""
        new = [
            (places(layer, depth) * self._unit + self._origin, layer[:, 2])
            for depth, layer in enumerate(stack.layers)
            if depth >= len(self._layers) and len(layer)
        ]
        self._layers = stack.layers
        for corners, colors in new:
            self._stamp(corners, colors)
        if new:
            tops = np.concatenate([corners[:, 1] for corners, _ in new])
            self._resolve(
                int(tops.min()) + EXTENT.y * self._unit, int(tops.max()) + EXTENT.bottom * self._unit
            )
        return self._pixels

    def _sprite(self) -> tuple[Array, Array]:
        """The samples of a cube: the way to each from its first corner, and which of its colours each has."""
        unit, rim = self._unit, self._form.rim
        ys, xs = np.indices((EXTENT.height * unit, EXTENT.width * unit)).reshape(2, -1)
        ys += EXTENT.y * unit
        # Just off the middle, no sample lies on an edge, and so each belongs to one face.
        points = np.column_stack([xs + 0.51, ys + 0.5]) / unit
        parts = np.full(len(points), -1)
        for number, (corner, first, second) in enumerate(_FACES):
            shares = (points - corner @ AXES) @ np.linalg.inv(AXES[[first, second]])
            depth = np.minimum(shares, 1 - shares).min(axis=1)
            parts[depth > 0] = (2 * number + (depth > rim))[depth > 0]
        return (ys * self._samples.shape[1] + xs)[parts >= 0], parts[parts >= 0]

    def _stamp(self, corners: Array, colors: Array) -> None:
        """The cubes come farthest first, so that the last to take a sample is the one that shows."""
        samples, count = self._samples.reshape(-1), max(1, _AT_ONCE // len(self._parts))
        starts, firsts = corners @ (1, self._samples.shape[1]), 1 + 2 * len(_FACES) * colors
        for end in range(len(starts), 0, -count):
            some = slice(max(0, end - count), end)
            taken = (starts[some, None] + self._offsets).ravel()
            is_empty = samples.take(taken) == 0
            samples[taken[is_empty]] = (firsts[some, None] + self._parts).ravel()[is_empty]

    def _resolve(self, top: int, bottom: int) -> None:
        """Averages those rows of samples into pixels."""
        size, (height, width) = self._size, self._pixels.shape
        rows = max(1, floor(_AT_ONCE * size**2 / width))
        for first in range(max(0, floor(top * size)), end := min(height, ceil(bottom * size)), rows):
            last, start = min(first + rows, end), floor(first / size)
            samples = self._samples[start : ceil(last / size)]
            values = mapped(samples, self._values.view(np.uint32)[:, 0])[..., None].view(np.uint8)
            mixed = spread(
                values, SQUARE, 0, start * size - first, size, (last - first, width), self._values[0]
            )
            inked = self._gamut.inks(mixed)
            self._pixels = self._pixels.astype(self._inks.dtype, copy=False)
            self._pixels[first:last] = inked
