"""Langton's ant with several colours. It turns by the colour under it, moves that on by one, and steps.

The states have Golly's numbers: first the colours, and then for each colour an ant on it that faces north,
east, south and west. Ants that step onto one square destroy each other.
"""

import re

import numpy as np

from liferender.errors import InputError, quoted
from liferender.geometry import Array, Point
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import VON_NEUMANN, directions, shifted

_MOST_COLORS = 51  # With four ants on each, that makes 255 states.
_TURNS = "NRUL"  # by quarters, clockwise
_HEADINGS = "north", "east", "south", "west"
_COMING_FROM = directions("S W N E")  # for each heading
_CRASH = 5
_GROUND, _ANT = (255, 255, 255), (235, 64, 52)
_COLORS = (30, 33, 41), (42, 127, 184), (242, 183, 66), (72, 168, 140), (142, 92, 176), (160, 206, 230)


class Ant(Rule):
    is_written = wraps = True
    counts_neighbors = False

    def __init__(self, turns: str) -> None:
        turns, count = turns.upper(), len(turns)
        if not re.fullmatch(f"[{_TURNS}]{{2,{_MOST_COLORS}}}", turns):
            raise InputError(
                f"{quoted(turns)} is not the turns of an ant",
                f"Give 2 to {_MOST_COLORS} letters, one for each colour: L, R, U (back) or N (on).",
            )
        super().__init__(VON_NEUMANN, f"ant {turns}")
        self.states, self.first_ant = 5 * count, count
        under, headings = np.divmod(np.arange(4 * count), 4)
        self._left_behind = np.concatenate([np.arange(count), (under + 1) % count]).astype(np.uint8)
        turned = (headings + np.array([_TURNS.index(turn) for turn in turns])[under]) % 4
        self._going = np.concatenate([np.full(count, -1), turned]).astype(np.int8)
        self.colors = {0: _GROUND, **dict(enumerate(_COLORS[: count - 1], 1))}
        self.colors |= dict.fromkeys(range(count, self.states), _ANT)
        self.state_names = {color: f"colour {color}" for color in range(count)} | {
            count + 4 * color + heading: f"ant on colour {color} facing {way}"
            for color in range(count)
            for heading, way in enumerate(_HEADINGS)
        }

    def notice(self, noticed: Array, own: int, offset: Point, states: Array) -> Array:
        """0 for no ant yet, and then one more than the heading of the ant that arrives."""
        heading = _COMING_FROM.index(offset)
        return np.where(self._going[states] == heading, np.where(noticed, _CRASH, heading + 1), noticed)

    def step(self, padded: Array, generation: int) -> Array:
        going, color = self._going.take(padded), self._left_behind.take(shifted(padded, (0, 0)))
        north, east, south, west = (
            (shifted(going, offset) == heading).view(np.uint8) for heading, offset in enumerate(_COMING_FROM)
        )
        is_alone = north + east + south + west == 1
        return color + is_alone * (self.first_ant + 3 * color + east + 2 * south + 3 * west)
