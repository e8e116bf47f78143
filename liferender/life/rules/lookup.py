"""Two-state rules given by a full table: MAP and isotropic non-totalistic."""

import numpy as np

from liferender.geometry import Array
from liferender.life.rules.base import Rule
from liferender.life.rules.neighborhood import Neighborhood, shifted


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
