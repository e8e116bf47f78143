"""Two-state rules given by a full table: MAP rules, and isotropic ones.

Isotropic rules have letters for the arrangements of a cell's neighbours: Alan Hensel's for squares,
and others for hexagons.
"""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Point
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import HEXAGONAL, MOORE, Neighborhood, directions, shifted

# One example of each arrangement. Those of more than half the neighbours are the complements of the rest.
_SQUARE = {
    0: {"": ""},
    1: {"c": "NW", "e": "N"},
    2: {"c": "NW NE", "e": "N W", "k": "NW E", "a": "NW N", "i": "W E", "n": "NE SW"},
    3: {
        "c": "NW NE SW", "e": "N W E", "k": "N E SW", "a": "NW N W", "i": "NW N NE",
        "n": "NW NE W", "y": "NW E SW", "q": "N NE SW", "j": "N NE W", "r": "NW W E",
    },
    4: {
        "c": "NW NE SW SE", "e": "N W E S", "k": "NW N E SW", "a": "NW N NE W", "i": "NW NE W E",
        "n": "NW N NE SW", "y": "NW NE E SW", "q": "N NE E SW", "j": "N W E SW", "r": "NW N W E",
        "t": "NW W E SW", "w": "N NE W SW", "z": "NE W E SW",
    },
}  # fmt: skip
_HEXAGON = {
    0: {"": ""},
    1: {"": "N"},
    2: {"o": "N E", "m": "N SE", "p": "N S"},
    3: {"o": "N E SE", "m": "N E S", "p": "N SE W"},
}
# The examples, the neighbours in a ring, and how many places along it the smallest turn moves them.
_LETTERS = {
    MOORE: (_SQUARE, directions("N NE E SE S SW W NW"), 2),
    HEXAGONAL: (_HEXAGON, directions("N E SE S W NW"), 1),
}


def isotropic_table(neighborhood: Neighborhood, birth: str, survival: str) -> Array:
    """The `Lookup` table for conditions such as "2-a" and "12"."""
    bits = {offset: 1 << place for place, offset in enumerate(neighborhood.offsets(centre=True)[::-1])}
    table = np.zeros(2 ** len(bits), np.uint8)
    for conditions, centre in ((birth, 0), (survival, bits[0, 0])):
        for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", conditions):
            for cells in _arrangements(neighborhood, int(digit), bool(minus), set(letters)):
                table[centre + sum(bits[cell] for cell in cells)] = 1
    return table


def _arrangements(
    neighborhood: Neighborhood, count: int, is_negated: bool, letters: set[str]
) -> Iterator[set[Point]]:
    """Every set of live neighbours that one condition covers."""
    examples, ring, turn = _LETTERS[neighborhood]
    size = len(ring)
    known = examples[min(count, size - count)]
    if wrong := sorted(letters - set(known)):
        fix = f"After {count}, use {' '.join(known) or 'no letter'}."
        if neighborhood is MOORE and wrong[0] in "omp":
            fix += " A hexagonal rule ends in H."
        raise InputError(f"{count}{wrong[0]} is not an arrangement of {count} neighbours", fix)
    for letter, example in known.items():
        if not letters or (letter in letters) != is_negated:
            places = [ring.index(cell) for cell in directions(example)]
            for start, way in product(range(0, size, turn), (1, -1)):
                cells = {ring[(start + way * place) % size] for place in places}
                yield set(ring) - cells if 2 * count > size else cells


class Lookup(Rule):
    """`table` is indexed by the neighbourhood, centre included, read as a binary number in reading order."""

    def __init__(self, neighborhood: Neighborhood, name: str, table: Array) -> None:
        super().__init__(neighborhood, name)
        self._table = table.astype(np.uint8)
        self._offsets = neighborhood.offsets(centre=True)

    def step(self, padded: Array, generation: int) -> Array:
        index = np.zeros(shifted(padded, (0, 0)).shape, np.min_scalar_type(len(self._table) - 1))
        for offset in self._offsets:
            index += index
            index += shifted(padded, offset)
        return self._table.take(index)
