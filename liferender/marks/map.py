"""`{map: PICTURE, key: ...}`: a character, a colour or a small arrow for each cell."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from math import hypot

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Point, Rect, arrow
from liferender.life.cells import Cells
from liferender.marks import STROKE_KEYS, Entry, Item, Key, Mark, Path, Sheet, Sketch, Stroked, Style, text
from liferender.marks.cells import Paint, backing
from liferender.record.cell_sets import holds
from liferender.scene.mark_entry import is_position
from liferender.scene.marks import Labels, LabelsBy
from liferender.scene.selectors import Drawn, Listed, Live
from liferender.scene.syntax.forms import Either, ListOf, NumberedRecord, Record, Scalar
from liferender.scene.syntax.scalars import COLOR, TEXT, choice

_DIRECTIONS = {
    "up-left": (-1, -1), "up": (0, -1), "up-right": (1, -1), "left": (-1, 0),
    "right": (1, 0), "down-left": (-1, 1), "down": (0, 1), "down-right": (1, 1),
}  # fmt: skip
_CHARACTER = Scalar("one character", lambda node: node.text if len(node.text) == 1 else None, {})
_LOOK = Record(
    "{fill, color, text, arrow, legend}",
    {
        "fill": Key(COLOR, "The cell's background."),
        "color": Key(COLOR, "The colour of the text or arrow; with neither, the cell is drawn alive in it."),
        "text": Key(TEXT, "What is written in the cell."),
        "arrow": Key(
            choice(*_DIRECTIONS, expected="a direction such as up or down-left"), "A small arrow in the cell."
        ),
        "legend": Key(TEXT, "What the legend says of such cells."),
    },
)
KEYS = {
    "map": Key(
        Either("rows of characters", TEXT, ListOf("a list of rows", TEXT)),
        "Rows of characters, one for each cell. `.` draws nothing. Any other is written in its cell, "
        "unless `key` gives it a look.",
    ),
    "key": Key(
        NumberedRecord('looks by character, such as {"?": {fill: silver}}', _CHARACTER, _LOOK),
        "The `fill`, `color`, `legend`, and `text` or `arrow` for characters of the `map`.",
    ),
    "at": text.KEYS["at"],
    "line_width": STROKE_KEYS["line_width"],
}
_ARROW = 0.74  # of the cell


def read(entry: Entry) -> Iterator[Mark]:
    fields, at = entry.fields, entry.fields.get("at", (0, 0))
    if not is_position(at) or any(each % 1 for each in at):
        raise entry.error("at", "a map is placed at a whole cell", "Write `at: [x, y]`.")
    for character, points in _characters(fields["map"]).items():
        look = fields.get("key", {}).get(character, {"text": character})
        own = entry.but(**{key: entry.color(look[key]) for key in ("fill", "color") if key in look})
        own["legend"] = entry.legend(look) if "legend" in look else own["legend"]
        cells = Listed(Cells.at(points).moved(int(at[0]), int(at[1])))
        if "arrow" in look and "text" in look:
            raise InputError("a cell has room for `text` or `arrow`, not both", "Keep one.", look.place)
        if "arrow" in look:
            yield from backing(cells, own)
            yield CellArrows(cells=cells, direction=_DIRECTIONS[look["arrow"]], **own)
        elif label := look.get("text"):
            yield Paint(cells=cells, labels=Labels((label,), LabelsBy.NOTHING, fields.place), **own)
        elif own["fill"] or own["color"]:
            yield Paint(cells=Drawn(cells.cells) if "color" in look else cells, **own)


def _characters(picture: str | list[str]) -> dict[str, list[Point]]:
    """Where each is. On one line, spaces part the rows."""
    rows = picture if isinstance(picture, list) else picture.split("\n" if "\n" in picture else None)
    places = defaultdict(list)
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            if character not in ". ":
                places[character].append((x, y))
    return places


@dataclass(frozen=True, eq=False, kw_only=True)
class CellArrows(Stroked):
    """With no colour of their own, they take one that is legible on each cell."""

    cells: Listed
    direction: Point
    is_fixed = False

    def items(self, sheet: Sheet) -> list[Item]:
        viewport, palette, items = sheet.viewport, sheet.palette, list[Item]()
        cells = self.cells.cells.select(self.cells.cells.inside(viewport.cells))
        ground = self.fill.over(palette.backdrop) if self.fill else palette.backdrop
        inks = ground.legible_text(), palette.states[1].over(ground).legible_text()
        are_live = holds(sheet.region(Live(), sheet.generations, cells.bounds or viewport.cells), cells)
        dx, dy = (each * _ARROW * viewport.cell_size / 2 / hypot(*self.direction) for each in self.direction)
        thickness = self.thickness(sheet) if self.line_width else viewport.cell_size / 10
        for column, row, is_live in np.column_stack([cells.xs, cells.ys, are_live]).tolist():
            x, y = viewport.centre(column, row)
            shape = arrow((x - dx, y - dy), (x + dx, y + dy), thickness)
            items.append(Path(shape, self.color or inks[is_live], clip=viewport.area))
        return items

    def in_playground(self) -> list[Sketch]:
        cells, reach = self.cells.cells, np.array(self.direction) * 0.3
        middles = np.column_stack([cells.xs, cells.ys]) + 0.5
        ends = np.stack([middles - reach, middles + reach], 1).tolist()
        return [self.sketch(each, isArrow=True) for each in ends]

    def swatch_width(self, style: Style) -> float:
        return 0

    def in_swatch(self, view: Rect) -> Mark:
        return replace(self, cells=Listed(Cells.at([(view.width // 2, view.height // 2)])))

    @property
    def look(self) -> Hashable:
        return super().look, self.direction
