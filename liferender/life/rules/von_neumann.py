"""John von Neumann's automaton of 29 states, and Renato Nobili's and Tim Hutton's variants of 32.

States have Golly's numbers:

    0       ground
    1-8     sensitized: a cell being built, which has had the bits of `_BITS_SO_FAR` since its first pulse
    9-16    ordinary arrows, pointing east, north, west and south: four at rest, then four with a pulse
    17-24   special arrows, likewise
    25-28   confluent, passing on the AND of its inputs a step late: +1 with a pulse due, +2 sending one
    29-31   confluent, as a crossing: sending a pulse across, up or down, or both
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from liferender.geometry import Array, Point
from liferender.life.rules import Rule
from liferender.life.rules.derived import colors_in
from liferender.life.rules.neighborhood import VON_NEUMANN, directions, shifted

_GROUND = 0
_SENSITIZED, _ORDINARY, _SPECIAL, _CONFLUENT = range(1, 9), range(9, 17), range(17, 25), range(25, 32)
_ARROWS = range(9, 25)
_SIDES = directions("E N W S")  # a direction is an index here, so adding 1 turns left
_BITS_SO_FAR = "", "0", "1", "00", "01", "10", "11", "000"
# What a finished code builds: an arrow's kind and direction. 111 builds a confluent cell.
_CODES = {
    "0000": (_ORDINARY, 0), "0001": (_ORDINARY, 1), "001": (_ORDINARY, 2), "010": (_ORDINARY, 3),
    "011": (_SPECIAL, 0), "100": (_SPECIAL, 1), "101": (_SPECIAL, 2), "110": (_SPECIAL, 3),
}  # fmt: skip


def _arrow(kind: range, direction: int, is_excited: bool = False) -> int:
    return kind[direction % 4 + 4 * is_excited]


def _direction(arrow: int) -> int:
    return (arrow - _ARROWS.start) % 4


def _is_excited(arrow: int) -> bool:
    return (arrow - _ARROWS.start) % 8 >= 4


def _crossing(axes: set[int]) -> int:
    return 28 + sum(1 + axis for axis in axes) if axes else _CONFLUENT.start


class _Cell(NamedTuple):
    """A cell, and its neighbours by side. An axis is a side modulo 2."""

    state: int
    around: tuple[int, ...]

    def inputs(self, kind: range) -> set[int]:
        """The sides from which such an arrow points here."""
        return {
            side for side, each in enumerate(self.around) if each in kind and _direction(each) == side ^ 2
        }

    def pulses(self, kind: range) -> set[int]:
        return {side for side in self.inputs(kind) if _is_excited(self.around[side])}

    def outputs(self) -> set[int]:
        """The sides with an arrow that does not point here."""
        return {side for side, each in enumerate(self.around) if each in _ARROWS} - self.inputs(_ARROWS)

    def is_fed(self, kind: range) -> bool:
        """Whether this arrow gets a pulse from its own kind or a confluent cell. None comes head on."""
        sending = {side for side, each in enumerate(self.around) if each in (27, 28, 29 + side % 2, 31)}
        return bool((self.pulses(kind) | sending) - {_direction(self.state)})


def _seen_as(state: int, side: int) -> int:
    """One state for all those that no method of `_Cell` can tell apart on that side."""
    if state in _ARROWS:
        return state if _direction(state) == side ^ 2 else _arrow(_ORDINARY, side)
    return 27 if state in (27, 28, 29 + side % 2, 31) else _GROUND


def _original(cell: _Cell) -> int:
    state = cell.state
    if state == _GROUND:
        return _SENSITIZED.start if cell.pulses(_ARROWS) else _GROUND
    if state in _SENSITIZED:
        return _built(state, bool(cell.pulses(_ARROWS)))
    if cell.pulses(_ORDINARY if state in _SPECIAL else _SPECIAL):
        return _GROUND
    if state in _CONFLUENT:
        pulses, is_due = cell.pulses(_ORDINARY), state in (26, 28)
        return _CONFLUENT.start + bool(pulses and pulses == cell.inputs(_ORDINARY)) + 2 * is_due
    kind = _SPECIAL if state in _SPECIAL else _ORDINARY
    return _arrow(kind, _direction(state), cell.is_fed(kind))


def _built(sensitized: int, bit: bool, facing: int = 0) -> int:
    bits = _BITS_SO_FAR[sensitized - 1] + "01"[bit]
    if bits in _CODES:
        kind, direction = _CODES[bits]
        return _arrow(kind, facing + direction)
    return _BITS_SO_FAR.index(bits) + 1 if bits in _BITS_SO_FAR else _CONFLUENT.start


def _nobili(cell: _Cell) -> int:
    """A confluent cell with a way in and a way out on both axes is a crossing. With none out, it holds."""
    plain = _original(cell)
    if cell.state not in _CONFLUENT or plain == _GROUND:
        return plain
    if all({side % 2 for side in sides} == {0, 1} for sides in (cell.inputs(_ORDINARY), cell.outputs())):
        return _crossing({side % 2 for side in cell.pulses(_ORDINARY)})
    keeps_its_state = cell.state <= 28 and plain in (25, 27) and not cell.outputs()
    return cell.state if keeps_its_state else plain


def _hutton(cell: _Cell) -> int:
    """A single ordinary line builds in directions relative to its own, and can draw back as it does so.

    While its tip builds, a 0 bit shows there as an excited special arrow, so that the new cell can
    always tell which way the tip faces.
    """
    if cell.state in _ORDINARY:
        return _hutton_ordinary(cell)
    if cell.state in _SPECIAL:
        return _hutton_special(cell)
    return _hutton_confluent(cell) if cell.state in _CONFLUENT else _hutton_building(cell)


def _hutton_ordinary(cell: _Cell) -> int:
    direction, is_excited = _direction(cell.state), _is_excited(cell.state)
    ahead, is_fed = cell.around[direction], cell.is_fed(_ORDINARY)
    coming = _built(ahead, is_excited) if ahead in _SENSITIZED else None
    if cell.pulses(_SPECIAL):
        return _GROUND
    if coming in _CONFLUENT:
        return _SENSITIZED.start if is_fed else _GROUND
    if is_fed:
        draws_back = coming in _ORDINARY or ahead in _SPECIAL[:4]
        return _GROUND if draws_back else _arrow(_ORDINARY, direction, True)
    if is_excited and (ahead == _GROUND or coming in _SENSITIZED):
        return _arrow(_SPECIAL, direction, True)
    return _arrow(_ORDINARY, direction)


def _hutton_special(cell: _Cell) -> int:
    direction, has_ordinary_pulse = _direction(cell.state), bool(cell.pulses(_ORDINARY))
    ahead = cell.around[direction]
    if _is_excited(cell.state) and ahead == _GROUND:
        return _arrow(_SPECIAL, direction, bool(cell.pulses(_SPECIAL) - {direction}))
    if _is_excited(cell.state) and ahead in _SENSITIZED and cell.inputs(_ORDINARY):
        if _built(ahead, False) in _SENSITIZED:
            return _arrow(_ORDINARY if has_ordinary_pulse else _SPECIAL, direction, True)
        return _GROUND if has_ordinary_pulse else _arrow(_ORDINARY, direction)
    return _original(cell)


def _hutton_confluent(cell: _Cell) -> int:
    is_crossed = cell.state == _CONFLUENT.start and len(cell.inputs(_ARROWS)) == len(cell.outputs()) == 2
    if (is_crossed or cell.state > 28) and not cell.pulses(_SPECIAL):
        return _crossing({side % 2 for side in cell.pulses(_ORDINARY)})
    return _original(cell)


def _hutton_building(cell: _Cell) -> int:
    bit, pulses = bool(cell.pulses(_ORDINARY)), cell.pulses(_ARROWS)
    facing = min((side ^ 2 for side in pulses), default=None)
    if cell.state == _GROUND:
        return _GROUND if facing is None else _SENSITIZED.start if bit else _arrow(_ORDINARY, facing)
    # Two accidents that Golly settles by arithmetic: the tip is gone, or a special arrow competes with it.
    if facing is None:
        return {5: 7, 6: 17, 7: 15, 8: 8}.get(cell.state) or _built(cell.state, bit)
    if cell.state == 5 and bit and cell.around[facing ^ 2] in _SPECIAL:
        return _CONFLUENT[facing]
    return _built(cell.state, bit, facing)


# A hue for each direction: cool for ordinary arrows, warm for special ones, and pale with a pulse.
_COLORS = colors_in(
    "16181f "
    "fff6dd efe2c2 e5d5b0 dac79e cfb98d c4ab7c b99d6c ae8f5c "
    "2a5fe0 559e1e 9147d6 0c9fa8 b5d2ff d0f5a8 e0c8ff a8f5f5 "
    "d1342f dd7716 cf3d9b b8a40e ffb8b0 ffd3a0 ffc0ea fff68f "
    "737a88 a3aab8 d5dae3 ffffff c9d8f0 cdebd2 e9e2f7"
)


_NAMES = [
    "ground",
    *(f"sensitized {bits}".strip() for bits in _BITS_SO_FAR),
    *(
        f"{kind} {direction}{pulse}"
        for kind in ("ordinary", "special")
        for pulse in ("", ", with a pulse")
        for direction in ("east", "north", "west", "south")
    ),
    *(f"confluent{pulse}" for pulse in ("", ", pulse due", ", sending", ", sending and due")),
    *(f"crossing, sending {way}" for way in ("across", "up or down", "both ways")),
]


class Variant(NamedTuple):
    states: int
    transition: Callable[[_Cell], int]
    about: str


VARIANTS = {
    "JvN29": Variant(29, _original, "John von Neumann's automaton for self-replication."),
    "Nobili32": Variant(32, _nobili, "Renato Nobili's variant of JvN29, in which signals can cross (1994)."),
    "Hutton32": Variant(32, _hutton, "Tim Hutton's variant of Nobili32, in which one wire can build (2008)."),
}


class VonNeumann(Rule):
    """One of the `VARIANTS`. Of its 33 million neighbourhoods a pattern meets few, each worked out once."""

    counts_neighbors = False

    def __init__(self, name: str) -> None:
        super().__init__(VON_NEUMANN, name)
        self.states, self._transition, _ = VARIANTS[name]
        self.colors = {state: _COLORS[state] for state in range(self.states)}
        self.state_names = dict(enumerate(_NAMES[: self.states]))
        self._known = np.zeros(32**5, np.uint8)  # the next state plus 1; untouched pages take no memory

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        side = _SIDES.index(offset)
        is_ahead = own in _ARROWS and _direction(own) == side
        alike = [state if is_ahead else _seen_as(state, side) for state in range(self.states)]
        return noticed * self.states + np.take(alike, states)

    def step(self, padded: Array, generation: int) -> Array:
        index = shifted(padded, (0, 0)).astype(np.int32)
        for side in _SIDES:
            index <<= 5
            index |= shifted(padded, side)
        known = self._known.take(index)
        if not known.all():
            for new in set(index[known == 0].tolist()):
                state, *around = (new >> shift & 31 for shift in (20, 15, 10, 5, 0))
                self._known[new] = 1 + self._transition(_Cell(state, tuple(around)))
            known = self._known.take(index)
        return known - 1
