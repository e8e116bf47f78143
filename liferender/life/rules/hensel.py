"""Alan Hensel's letters for the arrangements of a cell's eight neighbours."""

import re

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Point
from liferender.life.rules.neighborhood import MOORE, directions

# One example of each arrangement. Five to eight neighbours are the complements of three to none.
_EXAMPLES = {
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
_BITS = {offset: 256 >> place for place, offset in enumerate(MOORE.offsets(centre=True))}


def isotropic_table(birth: str, survival: str) -> Array:
    """The `Lookup` table for conditions such as "2-a" and "12"."""
    table = np.zeros(512, np.uint8)
    for conditions, centre in ((birth, 0), (survival, _BITS[0, 0])):
        for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", conditions):
            count = int(digit)
            known = _EXAMPLES[min(count, 8 - count)]
            if wrong := sorted(set(letters) - set(known)):
                fix = f"After {count}, use {' '.join(known) or 'no letter'}."
                raise InputError(f"{count}{wrong[0]} is not an arrangement of {count} neighbours", fix)
            for letter, example in known.items():
                if not letters or (letter in set(letters)) != bool(minus):
                    cells = set(directions(example))
                    table[
                        [centre + i for i in _turned(set(MOORE.offsets()) - cells if count > 4 else cells)]
                    ] = 1
    return table


def _turned(cells: set[Point]) -> list[int]:
    """The table indices of an arrangement in its eight orientations."""
    return [
        sum(_BITS[(sx * y, sy * x) if swap else (sx * x, sy * y)] for x, y in cells)
        for swap in (False, True)
        for sx in (1, -1)
        for sy in (1, -1)
    ]
