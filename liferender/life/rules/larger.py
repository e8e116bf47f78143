"""Larger than Life, with or without weights, in MCell's, Kellie Evans's, lifelib's and the HROT spelling."""

import re
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError, quoted
from liferender.geometry import Array, Point
from liferender.life.rules import Rule
from liferender.life.rules.derived import aged, check_state_count, decaying
from liferender.life.rules.neighborhood import SHAPES, Neighborhood, ranged, shifted, weighted_sum
from liferender.life.rules.totalistic import Totalistic, among

_RULE = re.compile(r"R(\d{1,4}),C(\d{1,4}),(?:M([01]),)?S([\d.,-]*),B([\d.,-]*?)(?:,N(.+))?")
_LONGEST_RANGE, _LONGEST_GAUSSIAN_RANGE = 500, 50


class _Parts(NamedTuple):
    name: str
    radius: int
    states: int
    middle: int  # 1 if a live cell counts itself
    survival: str
    birth: str
    shape: str  # all that follows the N


def parse_larger(text: str) -> Rule | None:
    name = text.upper()
    if evans := re.fullmatch(r"(\d+),(\d+),(\d+),(\d+),(\d+)", text):
        name = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*evans.groups())
    if lifelib := re.fullmatch(r"(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)", name):
        name = "R{1},C{0},M1,S{4}..{5},B{2}..{3},NM".format(*lifelib.groups("0"))
    if not re.match(r"R\d+,", name):
        return None
    if text.endswith(",Nb"):
        raise InputError(
            f"in {quoted(text)}, Nb is CAViewer's name for Golly's ND, but Golly would read it as NB",
            "Write ND for the checkerboard's squares of the cell's own colour, or NB for the others.",
        )
    match = _RULE.fullmatch(name)
    if not match or not 1 <= int(match[1]) <= _LONGEST_RANGE:
        raise InputError(
            f"{quoted(text)} is not a Larger than Life rule",
            f"Write R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45, with R up to {_LONGEST_RANGE}.",
        )
    radius, states, middle, survival, birth, shape = match.groups()
    check_state_count(int(states))
    parts = _Parts(name, int(radius), max(2, int(states)), int(middle or 0), survival, birth, shape or "M")
    if parts.shape == "G":
        return _gaussian(parts)
    return _weighted(parts) if parts.shape[0] == "W" else _counting(parts)


def _counting(parts: _Parts) -> Rule:
    neighborhood = _neighborhood(parts)
    most = neighborhood.size + parts.middle
    survival, birth = _runs(parts.survival, most), _runs(parts.birth, most)
    births = (count for first, last in birth for count in range(first, last + 1))
    survivals = (count - parts.middle for first, last in survival for count in range(first, last + 1))
    rule = Totalistic(neighborhood, parts.name, births, survivals)
    return decaying(rule, parts.states)


def _neighborhood(parts: _Parts) -> Neighborhood:
    if parts.shape in SHAPES:
        return ranged(parts.shape, parts.radius)
    if parts.shape[0] != "@":
        letters = " ".join(f"N{letter}" for letter in (*SHAPES, "G", "@", "W"))
        raise InputError(f"there is no neighbourhood {quoted('N' + parts.shape)}", f"Use one of {letters}.")
    side = 2 * parts.radius + 1
    match = re.fullmatch(r"@([\dA-F]*)(H?)", parts.shape)
    if not match or len(match[1]) != side * side // 4:
        raise InputError(
            f"with range {parts.radius}, N@ takes {side * side // 4} hexadecimal digits",
            "Their bits are the cells of the square in reading order, without the middle one.",
        )
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(match[1]), np.uint8))
    return Neighborhood(np.insert(bits, len(bits) // 2, 0).reshape(side, side), bool(match[2]))


def _gaussian(parts: _Parts) -> Rule:
    if parts.radius > _LONGEST_GAUSSIAN_RANGE:
        raise InputError(f"the neighbourhood NG has a range of at most {_LONGEST_GAUSSIAN_RANGE}")
    slope = parts.radius + 1 - abs(np.arange(-parts.radius, parts.radius + 1))
    weights = np.outer(slope, slope)
    weights[parts.radius, parts.radius] += parts.middle  # Golly counts the middle weight even under M0.
    return Weighted(parts, Neighborhood(weights), weights)


def _weighted(parts: _Parts) -> Rule:
    side = 2 * parts.radius + 1
    match = re.fullmatch(r"W([\dA-F]*)(?:,([\dA-F]+))?(H?)", parts.shape)
    if not match or len(match[1]) not in (side * side, 2 * side * side):
        raise InputError(
            f"with range {parts.radius}, NW takes {side * side} or {2 * side * side} hexadecimal digits",
            "Give each cell of the square one digit or two, in reading order. The top bit is the sign.",
        )
    if match[2] and len(match[2]) != parts.states:
        raise InputError(f"the rule has {parts.states} states, but {len(match[2])} state weights")
    digits = len(match[1]) // (side * side)
    numbers = np.array([int(number, 16) for number in re.findall("." * digits, match[1])])
    is_negative, sizes = np.divmod(numbers.reshape(side, side), 16**digits // 2)
    weights = np.where(is_negative, -sizes, sizes)
    return Weighted(parts, Neighborhood(weights, bool(match[3])), weights, match[2])


def _runs(text: str, most: int) -> list[tuple[int, int]]:
    runs = []
    for part in filter(None, text.split(",")):
        match = re.fullmatch(r"(\d{1,10})(?:(?:-|\.\.)(\d{1,10}))?", part)
        if not match or int(match[2] or match[1]) > most:
            raise InputError(f"{quoted(part)} is not a count or a range of counts from 0 to {most}")
        runs.append((int(match[1]), int(match[2] or match[1])))
    return [(first, last) for first, last in runs if first <= last]


class Weighted(Rule):
    """Each place in the neighbourhood has a weight, and so has each state.

    The sum includes the cell itself, at the middle weight. States above 1 are dying, as in Generations.
    """

    counts_neighbors = False

    def __init__(
        self, parts: _Parts, neighborhood: Neighborhood, weights: Array, state_digits: str = ""
    ) -> None:
        super().__init__(neighborhood, parts.name)
        self.states, self.decays, self._weights = parts.states, parts.states > 2, weights
        state_weights = [int(digit, 16) for digit in state_digits or "01".ljust(parts.states, "0")]
        self._state_weights = np.array(state_weights, np.uint8)
        most = int(weights.clip(min=0).sum()) * max(state_weights) + parts.middle
        self._birth, self._survival = _runs(parts.birth, most), _runs(parts.survival, most)

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        weight = int(self._weights[self.radius + offset[1], self.radius + offset[0]])
        return (noticed + weight * self._state_weights.astype(np.int64)[states]) * (own <= 1)

    def step(self, padded: Array, generation: int) -> Array:
        # Seen as unsigned, a negative sum is past every run.
        sums = weighted_sum(self._state_weights.take(padded), self._weights).view(np.uint32)
        old = shifted(padded, (0, 0), self.radius)
        return aged(old, np.where(old, among(sums, self._survival), among(sums, self._birth)), self.states)
