"""`{arrow: POINTS}`: a line with a head."""

from collections import Counter
from math import dist

from liferender.geometry import arrow, part_way
from liferender.marks import Entry, Item, Key, Mark, Path, Sheet, Sketch, line

KEYS = {"arrow": Key(line.PATH, "An arrow, given as a `line` is."), **line.LINE_KEYS}
_SHORTEST = 10  # thicknesses; a shorter arrow is made thinner, so that it is more than its head
_THIN = 1 / 13  # of a cell
_SHAFT = 7  # thicknesses at its tip that are never dashed


def read(entry: Entry) -> list[Mark]:
    return line.read(entry, Arrow)


class Arrow(line.Line):
    def items(self, sheet: Sheet) -> list[Item]:
        """Its head is where it ends, or else where it leaves the view."""
        items, marks = list[Item](), sheet.spec.panel.marks
        tips = sheet.once(Arrow, lambda: Counter(each.spots[-1] for each in marks if isinstance(each, Arrow)))
        for *earlier, (tail, tip) in line.paths_of(self, sheet):
            stroke = self.thickness(sheet)
            if tips[self.spots[-1]] > 1:  # They stop short of it, so that their heads stay apart.
                short = max(0.3 * min(sheet.viewport.cell_size, 16 * stroke), 2.5 * stroke)
                tip = part_way(tip, tail, min(0.3, short / dist(tail, tip)))
            span = dist(tail, tip)
            if span < _SHORTEST * stroke and not (earlier or self.line_width or self.targets):
                stroke = min(stroke, max(_THIN * sheet.viewport.cell_size, sheet.viewport.medium.hairline))
            if self.is_dashed and span > _SHORTEST * stroke:
                neck = part_way(tip, tail, _SHAFT * stroke / span)
                earlier, tail = [*earlier, (tail, neck)], part_way(tip, tail, (_SHAFT + 2) * stroke / span)
            items += [*self.lines(sheet, earlier), Path(arrow(tail, tip, stroke), self.ink(sheet))]
        return items

    def in_playground(self) -> list[Sketch] | None:
        sketches = super().in_playground()
        return sketches and [each | {"isArrow": True} for each in sketches]
