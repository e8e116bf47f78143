"""Catagolue's names for objects, such as xq4_153 for the glider."""

import re

from liferender.errors import InputError, quoted
from liferender.formats.pattern import Pattern
from liferender.life.cells import Cells

CODE = re.compile(r"x[spq]\d+_[0-9a-z]+", re.IGNORECASE)


def read(code: str) -> Pattern:
    points, x, y = [], 0, 0
    for token in re.findall("y.|.", code.lower().partition("_")[2]):
        if token == "y":
            raise InputError(f"the apgcode {quoted(code)} is cut short: y needs a character after it")
        if token == "z":
            x, y = 0, y + 5
        elif token[0] in "wxy":
            x += {"w": 2, "x": 3}.get(token) or 4 + int(token[1], 36)
        else:
            points += [(x, y + bit) for bit in range(5) if int(token, 32) >> bit & 1]
            x += 1
    cells = Cells.at(points)
    return Pattern(cells, cells.bounds, name=code)
