"""Block rules on Margolus's neighbourhood: the plane is cut into 2 x 2 blocks, which shift each generation.

The cells of a block are worth 1 and 2 (the top row), 4 and 8, and entry k of the table is what block k
becomes. From an even generation, blocks have their top-left cell at even x and y; from an odd one, at odd.
"""

import re
from collections.abc import Sequence

import numpy as np

from liferender.errors import InputError, quoted
from liferender.geometry import Array, Point
from liferender.life.rules import Ability, Lack, Rule
from liferender.life.rules.neighborhood import MOORE
from liferender.life.topology import Topology


def parse_margolus(text: str) -> Rule | None:
    if not (match := re.fullmatch(r"(?i)m(?:s,d)?(\d{1,9}(?:[,;]\d{1,9})+)", text)):
        return None
    table = [int(entry) for entry in re.split("[,;]", match[1])]
    if len(table) != 16 or max(table) > 15:
        raise InputError(f"{quoted(text)} is not a block rule", "After M come 16 numbers from 0 to 15.")
    return Margolus(table)


class Margolus(Rule):
    phases = block = 2
    is_placed = wraps = True
    counts_neighbors = False

    def __init__(self, table: Sequence[int]) -> None:
        super().__init__(MOORE, "M" + ",".join(map(str, table)))
        entries = np.array(table, np.uint8)
        flashes = (table[0], table[15]) == (15, 0)  # Then odd generations are shown inverted.
        self._tables = (15 - entries, entries[::-1]) if flashes else (entries, entries)
        self.fills_empty_space = bool(self._tables[0][0])

    def lack(self, ability: Ability) -> Lack | None:
        return None if ability in (Ability.STEPS, Ability.PERIOD) else Lack("works on blocks of four cells")

    def check_board(self, board: Topology | None) -> None:
        super().check_board(board)
        if board and board.surface != "P":
            if board.surface != "T" or any(board.shift):
                raise InputError("a block rule needs a plane (:P) or a plain torus (:T)")
            if board.rect.width % 2 or board.rect.height % 2:
                raise InputError(
                    "under a block rule, a wrapped board needs even sides",
                    "Change its size, so that blocks of 2 x 2 fit.",
                )

    def step(self, padded: Array, generation: int) -> Array:
        return self.step_at(padded, generation, (0, 0))

    def step_at(self, padded: Array, generation: int, corner: Point) -> Array:
        phase = (generation + self.first_phase) % 2
        left, top = ((each - 1 + phase) % 2 for each in corner)  # of the first whole block in `padded`
        height, width = padded.shape[:2]
        places = [
            (slice(top + dy, height - 1 + dy, 2), slice(left + dx, width - 1 + dx, 2))
            for dy in (0, 1)
            for dx in (0, 1)
        ]
        blocks = self._tables[phase].take(sum(padded[place] * 2**bit for bit, place in enumerate(places)))
        result = np.empty_like(padded)
        for bit, place in enumerate(places):
            result[place] = blocks >> bit & 1
        return result[1:-1, 1:-1]
