"""The ways to turn and mirror a pattern, and which of them a rule does not notice."""

from functools import lru_cache

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.analysis.index import as_bits
from liferender.life.cells import Cells
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import HEXAGONAL, MOORE, Neighborhood

Turn = tuple[int, int, int, int]  # (a, b, c, d) takes (x, y) to (ax + by, cx + dy)


def _with_mirrors(rotation: Turn, order: int) -> list[Turn]:
    powers = [np.linalg.matrix_power(np.reshape(rotation, (2, 2)), power) for power in range(order)]
    return [tuple(matrix.ravel().tolist()) for matrix in (*powers, *(each[::-1] for each in powers))]


_SQUARE_TURNS, _HEXAGONAL_TURNS = _with_mirrors((0, -1, 1, 0), 4), _with_mirrors((1, -1, 1, 0), 6)


def turned(cells: Cells, turn: Turn) -> Cells:
    a, b, c, d = turn
    return Cells(a * cells.xs + b * cells.ys, c * cells.xs + d * cells.ys, cells.states)


def turns_of(neighborhood: Neighborhood) -> list[Turn]:
    return _HEXAGONAL_TURNS if neighborhood.is_hexagonal else _SQUARE_TURNS


def touching(neighborhood: Neighborhood) -> list[Point]:
    """The offsets at which two cells touch, whatever the rule counts as neighbours."""
    return (HEXAGONAL if neighborhood.is_hexagonal else MOORE).offsets()


@lru_cache(16)
def vicinity(rule: Rule) -> list[Point]:
    """The offsets at which a cell acts on another or is acted on, with (0, 0)."""
    offsets = rule.neighborhood.offsets(centre=True)
    return sorted({*offsets, *((-dx, -dy) for dx, dy in offsets)})


@lru_cache(16)
def transitions(rule: Rule) -> Array:
    """For a two-state rule of radius 1: a row of next states for each phase of the rule.

    A column's number is the live cells of the `vicinity`, as `as_bits` gives them.
    """
    offsets = vicinity(rule)
    codes = np.arange(2 ** len(offsets))
    patches = np.zeros((3, 3, len(codes)), np.uint8)
    for bit, (dx, dy) in enumerate(offsets):
        patches[1 + dy, 1 + dx] = codes >> bit & 1
    return np.stack([rule.step(patches, phase)[0, 0] != 0 for phase in range(rule.phases)])


@lru_cache(16)
def symmetries(rule: Rule) -> list[Turn]:
    """The turns after which every pattern behaves as before."""
    offsets, table = vicinity(rule), transitions(rule)
    bits = np.arange(table.shape[1]) >> np.arange(len(offsets))[:, None] & 1

    def is_symmetry(a: int, b: int, c: int, d: int) -> bool:
        images = [(a * x + b * y, c * x + d * y) for x, y in offsets]
        if set(images) != set(offsets) or (rule.dimensions == 1 and d != 1):
            return False
        return bool((table[:, as_bits(bits[[offsets.index(image) for image in images]])] == table).all())

    return [turn for turn in turns_of(rule.neighborhood) if is_symmetry(*turn)]
