"""Golly's Super and Investigator rules: a two-state rule, with further states that mark or steer it.

In both, each cell is first read as on or off, and the base rule gives its *verdict*. What else a
cell needs to know is which states occur among its neighbours, so those are gathered as bits.
"""

import re
from collections.abc import Sequence
from functools import cache, reduce

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.rules import Rule
from liferender.life.rules.derived import DeadBackground, History, colors_in
from liferender.life.rules.neighborhood import Neighborhood, shifted
from liferender.life.rules.notation import parse_base

SUPER_COLORS = colors_in(
    "303030 00ff00 0000a0 ffd8ff ff0000 ffff00 606060 ff69b4 800080 00bfff 004080 40e0d0 008040 "
    "ffffff ff6347 fa8072 db7093 ffa500 f5deb3 00ffff c0c0c0 c0ff80 ffb6c1 00ff7f 010101 ff007f"
)
INVESTIGATOR_COLORS = colors_in(
    "000000 00ec5b 00c0fe fe0000 fefefe 4b4b4b ef29fe 400080 fee600 968000 82c800 "
    "007828 fe8c00 8c4600 0000fe c0c0c0 808080 fe708c ae00a8 00987f 00493b"
)
# Names from before these families were built into Golly.
_OLDER_NAMES = {
    "stateinvestigator": "B3/S23",
    "leapinvestigator": "B2n3/S23-q",
    "eightinvestigator": "B3/S238",
    "pedestrianinvestigator": "B38/S23",
    "merryinvestigator": "B3-eq4ciqt5ky/S2-c3-k4yz5i8",
}
_EXTENDED = {"extendedlife": ("ExtendedLife", "B3/S23"), "extendedtlife": ("ExtendedTLife", "B3/S23-i34q")}
_EXTENDED_STATES = 0, 1, 9, 3, 14, 5, 4  # the Investigator state that each of theirs acts as


def parse_super(name: str) -> Rule | None:
    """None for any other name, and for a base rule that the families are not defined on."""
    text = "".join(name.split())
    own_name, prefix = _EXTENDED.get(text.lower(), ("", _OLDER_NAMES.get(text.lower(), "")))
    if prefix and (base := parse_base(prefix)):
        return Investigator(base, _EXTENDED_STATES, own_name) if own_name else Investigator(base)
    match = re.fullmatch(r"(.+)(?:(super)|investigator)", text, re.IGNORECASE)
    base = match and parse_base(re.sub(r"(?i)^life(?=[hv]$)", "B3/S23", match[1]))
    if base and base.fills_empty_space and base.states == 2:
        base = DeadBackground(base)
    if not (match and base) or (base.states, base.radius, base.dimensions, base.phases) != (2, 1, 2, 1):
        return None
    return Super(base) if match[2] else Investigator(base)


def _around(flags: Array, neighborhood: Neighborhood) -> Array:
    """For each inner cell, the flags that any of its neighbours has."""
    return reduce(np.bitwise_or, (shifted(flags, offset) for offset in neighborhood.offsets()))


def _bits(*states: int) -> int:
    return sum(1 << state for state in states)


_ODD = _bits(*range(1, 26, 2))
_TRAILLESS = frozenset(range(13, 26, 2))
_NEWBORN = 255  # in the table below: a state that depends on the parents
# A label changes to another if one of these states is next to it.
_LABELS = {
    16: (14, _ODD | _bits(14)),
    18: (22, _bits(22)),
    20: (18, _bits(18)),
    22: (20, _bits(20)),
    24: (18, _ODD | _bits(14, 18)),
}


class Super(History):
    """History with more kinds of trail, with live cells that leave none, and with labels. Odd states live."""

    states = 26
    colors = SUPER_COLORS
    family = "Super"
    # The next state if the verdict is off, and if it is on; then the same two beside the wall, state 6.
    _NEXT = np.array(
        [
            (0, _NEWBORN, 0, _NEWBORN),
            (2, 1, 2, 2),
            (2, _NEWBORN, 2, _NEWBORN),
            (4, 3, 4, 4),
            (4, 3, 4, 3),
            (4, 5, 4, 4),
            (6, 6, 6, 6),
            (8, 7, 0, 0),
            (8, 7, 0, 0),
            (10, 9, 10, 10),
            (10, _NEWBORN, 10, _NEWBORN),
            (12, 11, 12, 12),
            (12, _NEWBORN, 12, _NEWBORN),
            *(
                (0, state, 0, 0) if state % 2 else (state if state in _LABELS else 0, _NEWBORN, 0, 0)
                for state in range(13, 26)
            ),
        ],
        np.uint8,
    )

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        """Which neighbours are on, whether one changes a label, and then the wall and the parents."""
        is_changed = (_LABELS[own][1] if own in _LABELS else 0) >> states & 1
        near = noticed | 1 << states
        sets, index = np.unique(near & _ODD * (_NEWBORN in self._NEXT[own]), return_inverse=True)
        parents = np.take([_like_parents(each) for each in sets.tolist()], index).reshape(near.shape)
        on = (noticed >> 27) * 2 + (states & 1)
        return on << 27 | (noticed >> 26 & 1 | is_changed) << 26 | near & _bits(6) | parents

    def step(self, padded: Array, generation: int) -> Array:
        old, verdict = shifted(padded, (0, 0)), self.base.step(self.counted(padded), generation)
        near = _around(np.uint32(1) << padded, self.neighborhood)
        by_wall = (near >> 6 & 1).astype(np.uint8)
        new = self._NEXT.take(old * 4 + by_wall * 2 + verdict)
        if old.max(initial=0) >= min(_LABELS):
            for label, (successor, causes) in _LABELS.items():
                new[(old == label) & (new == label) & (near & causes != 0)] = successor
        born = new == _NEWBORN
        parents, index = np.unique(near[born] & _ODD, return_inverse=True)
        new[born] = np.array([_newborn(each) for each in parents.tolist()], np.uint8)[index]
        return new


@cache
def _newborn(parent_bits: int) -> int:
    parents = {state for state in range(26) if parent_bits >> state & 1}
    if len(parents) == 1 and parents <= _TRAILLESS | {9, 11}:
        return max(parents)
    if len(parents) == 2 and ((3 in parents and parents & _TRAILLESS) or parents in ({7, 9}, {7, 11})):
        return max(parents)
    return 13 if parents and parents <= _TRAILLESS | {7} else 1


def _like_parents(parent_bits: int) -> int:
    """One set of parents for all that give the same newborn, whatever others join them."""
    if parent_bits.bit_count() < 2:
        return parent_bits
    if not parent_bits & ~_bits(7, *_TRAILLESS):
        return _bits(7, 13)
    return _bits(1) if _newborn(parent_bits) == 1 else parent_bits


_KILLS, _SEEDS, _PASSIVE, _ALIVE = 1, 2, 4, 8
# Each state's next state, whether it is on to a dead cell and to a live one, and its powers over them.
_INVESTIGATOR = (
    (0, 0, 0, 0),
    (1, 1, 1, _ALIVE),
    (2, 1, 1, _KILLS),
    (3, 0, 0, _KILLS),
    (4, 1, 1, 0),
    (5, 0, 0, 0),
    (7, 1, 1, _KILLS),
    (6, 0, 0, _KILLS),
    (8, 1, 1, _SEEDS),
    (9, 0, 0, _SEEDS),
    (11, 1, 1, 0),
    (10, 0, 0, 0),
    (13, 1, 1, _SEEDS),
    (12, 0, 0, _SEEDS),
    (14, 0, 0, _KILLS | _SEEDS),
    (15, 1, 1, _PASSIVE),
    (16, 1, 1, _KILLS | _PASSIVE),
    (17, 1, 0, 0),
    (18, 0, 1, 0),
    (20, 1, 0, 0),
    (19, 0, 1, 0),
)


class Investigator(Rule):
    """Only states 0 and 1 react to their neighbours. The others stay or blink, and act on those two."""

    counts_neighbors = False

    def __init__(self, base: Rule, acts_as: Sequence[int] = range(21), name: str = "") -> None:
        """`acts_as` gives, for each of this rule's states, the family's state that it stands for."""
        super().__init__(base.neighborhood, name or History.name_for(base, "Investigator"))
        self.base, self.states = base, len(acts_as)
        self.colors = {state: INVESTIGATOR_COLORS[usual] for state, usual in enumerate(acts_as)}
        rows = [(acts_as.index(_INVESTIGATOR[usual][0]), *_INVESTIGATOR[usual][1:]) for usual in acts_as]
        self._next, self._to_dead, self._to_live, self._powers = np.array(rows, np.uint8).T.copy()

    def counted(self, states: Array) -> Array:
        return (states == 1).view(np.uint8)

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        """Which neighbours are on to it, and then four bits for their powers."""
        on = (noticed >> 4) * 2 + (self._to_live if own else self._to_dead)[states]
        return (on << 4 | noticed & 15 | self._powers[states]) * (own <= 1)

    def step(self, padded: Array, generation: int) -> Array:
        old, near = shifted(padded, (0, 0)), _around(self._powers.take(padded), self.neighborhood)
        born, survives = (
            self.base.step(seen.take(padded), generation) != 0 for seen in (self._to_dead, self._to_live)
        )
        born = born & (near & (_PASSIVE | _ALIVE) != _PASSIVE) | (near & _SEEDS != 0)
        survives &= near & _KILLS == 0
        return np.where(old > 1, self._next.take(old), np.where(old, survives, born))
