"""Catagolue's names for objects, such as xq4_153 for the glider."""

import re
from typing import TYPE_CHECKING

import numpy as np

from liferender.errors import InputError, quoted
from liferender.formats.pattern import Pattern
from liferender.geometry import Array
from liferender.life.cells import Cells

if TYPE_CHECKING:
    from liferender.life.analysis.cycles import Cycle

# Perhaps with its rule, or as the end of its address at Catagolue.
_CODE = (
    r"(?i)(?:(?:https?://|catagolue\.)\S+/)?(x[spq]\d+_[0-9a-z]+)"
    r"(?:/([\w-]+)(?:/[A-Z][\w+]*)?)?/?(?:[?#]\S*)?"
)
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def is_code(text: str) -> bool:
    return "_" in text and bool(re.fullmatch(_CODE, text))


def read(text: str) -> Pattern:
    code, rule = re.findall(_CODE, text)[0]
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
    return Pattern(cells, cells.bounds, name=code, rule=rule)


def write(cycle: "Cycle") -> str:
    """Of the codes of all phases, in all orientations that the rule allows, the first of the shortest."""
    from liferender.life.analysis.symmetry import symmetries, turned

    prefix = f"x{'q' if cycle.is_moving else 'p'}{cycle.period}"
    prefix = f"xs{cycle.phases[0].population}" if prefix == "xp1" else prefix
    phases, turns = cycle.starts, symmetries(cycle.rule)
    cells, sizes = Cells.joined(phases), np.array([phase.population for phase in phases])
    lengths = np.array([_lengths(turned(cells, turn), sizes) for turn in turns])
    shortest = np.argwhere(lengths == lengths.min()).tolist()
    return f"{prefix}_{min(strips(turned(phases[phase], turns[turn])) for turn, phase in shortest)}"


def _lengths(cells: Cells, sizes: Array) -> Array:
    """Of the `strips` of each run of that many cells. Writing all out takes seconds for a long period."""
    firsts = np.cumsum(sizes) - sizes
    xs, ys = (along - np.minimum.reduceat(along, firsts).repeat(sizes) for along in (cells.xs, cells.ys))
    rows, width, height = ys // 5, xs.max() + 1, ys.max() // 5 + 1
    digits = np.sort((np.arange(len(sizes)).repeat(sizes) * height + rows) * width + xs)
    strip, column = np.divmod(digits[np.diff(digits, prepend=-1) != 0], width)
    blanks = np.where(np.diff(strip, prepend=-1) != 0, column, np.diff(column, prepend=0) - 1)
    runs, left = np.divmod(blanks, 39)
    characters = 1 + 2 * runs + (left > 0) + (left > 3)
    return np.bincount(strip // height, characters) + np.maximum.reduceat(rows, firsts)


def strips(cells: Cells) -> str:
    """What follows the underscore, for cells as they lie."""
    cells = cells.placed(0, 0)
    columns = np.zeros((cells.ys.max() // 5 + 1, cells.xs.max() + 1), np.int64)
    np.add.at(columns, (cells.ys // 5, cells.xs), 1 << cells.ys % 5)
    digits = np.frombuffer(_DIGITS.encode(), np.uint8)[columns]
    return re.sub("0{2,39}", _blanks, "z".join(row.tobytes().decode().rstrip("0") for row in digits))


def _blanks(run: re.Match[str]) -> str:
    return {2: "w", 3: "x"}.get(len(run[0])) or f"y{_DIGITS[len(run[0]) - 4]}"
