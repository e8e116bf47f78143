"""`{neighbors_of: [x, y]}`: the neighbours of one cell."""

from liferender.geometry import Array
from liferender.life.cells import Cells
from liferender.marks import Entry, Key, Mark
from liferender.marks.cells import PAINT_KEYS, Paint, read_paint
from liferender.scene.keys import POINT
from liferender.scene.selectors import Listed

KEYS = {"neighbors_of": Key(POINT, "Tints the neighbours of this cell, dead or alive."), **PAINT_KEYS}


def read(entry: Entry) -> list[Mark]:
    cells = Cells.at(entry.rule.neighborhood.offsets()).moved(*entry.fields["neighbors_of"])
    return read_paint(entry, Listed(cells), Neighbors)


class Neighbors(Paint):
    is_ground = True
    is_fixed = False

    def washes(self, states: Array) -> bool:
        return bool(self.labels or not self.color)
