"""The ways to turn and mirror a pattern, and which of them a rule does not notice."""

from functools import lru_cache

import numpy as np

from liferender.geometry import Point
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
def symmetries(rule: Rule) -> list[Turn]:
    """The turns after which every pattern behaves as before, under a two-state rule of range 1."""
    offsets = vicinity(rule)
    every = np.indices([2] * len(offsets), np.uint8).reshape(len(offsets), -1)

    def outcomes(places: list[Point]) -> list[bytes]:
        patches = np.zeros((3, 3, every.shape[1]), np.uint8)
        xs, ys = 1 + np.array(places).T
        patches[ys, xs] = every
        return [rule.step(patches, phase).tobytes() for phase in range(rule.phases)]

    def is_symmetry(a: int, b: int, c: int, d: int) -> bool:
        images = [(a * x + b * y, c * x + d * y) for x, y in offsets]
        fits = set(images) == set(offsets) and (rule.dimensions == 2 or d == 1)
        return fits and outcomes(images) == outcomes(offsets)

    return [turn for turn in turns_of(rule.neighborhood) if is_symmetry(*turn)]
