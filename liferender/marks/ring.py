"""`{ring: [x, y]}`: a circle round a cell, or round each object among some cells."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import cos, dist, sin, tau

from liferender.color import Color
from liferender.geometry import Position, Rect, circle
from liferender.marks import STROKE_KEYS, TARGET, TARGET_KEYS, Entry, Key, Mark, Sheet, Sketch, Stroked, cut
from liferender.paint.picture import Item, Path
from liferender.scene.looks.style import Style
from liferender.scene.marks import Anchor, Target, middle_of
from liferender.scene.syntax.scalars import number

KEYS = {
    "ring": Key(TARGET, "Draws a circle around this cell, or around each copy or object among these cells."),
    "radius": Key(
        number(0.01, 1_000_000), "The ring's radius, in cells.", "1, or as large as holds its cells"
    ),
    **TARGET_KEYS,
    **STROKE_KEYS,
}
_STRONGEST_DISC = 90  # alpha; the cells must show through its fill
_CORNERS = 60  # where a polygon stands for it
_LARGEST_DASHED = 10_000  # pixels of radius; the arc of a larger one is cut to the board first


def read(entry: Entry) -> list[Mark]:
    spots = entry.spots("ring", [entry.fields["ring"]])
    radius = entry.fields.get("radius", None if isinstance(spots[0], Target) else Fraction(1))
    return [Ring(spots=spots, radius=radius, **entry.common)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Ring(Stroked):
    radius: Fraction | None  # with None, as large as holds its target
    encircles = True

    def items(self, sheet: Sheet) -> list[Item]:
        area, stroke, items = sheet.viewport.area, self.thickness(sheet), list[Item]()
        for (x, y), _, _, holding in sheet.anchors(self.spots[0], echoes=True):
            radius = float(self.radius) * sheet.viewport.cell_size if self.radius else holding + stroke / 2
            nearest = min(max(x, area.x), area.right), min(max(y, area.y), area.bottom)
            if dist((x, y), nearest) > radius + stroke:
                continue
            items += [Path(circle(x, y, radius), self._disc, clip=area)] if self._disc else []
            if self.is_dashed:
                points = _polygon(x, y, radius, max(_CORNERS, round(3 * radius**0.5)))
                items += self.lines(sheet, [points] if radius < _LARGEST_DASHED else cut(points, area))
            else:
                items += self.stroked(sheet, circle(x, y, radius))
        return items

    @property
    def _disc(self) -> Color | None:
        return self.fill and self.fill._replace(alpha=min(self.fill.alpha, _STRONGEST_DISC))

    @property
    def extents(self) -> list[Rect]:
        return [rect.grown(round(self.radius or 0)) for rect in super().extents]

    def margin(self, subject: Rect, style: Style, anchors: Iterable[Anchor]) -> float:
        radii = ((float(self.radius or each.radius), each) for each in anchors)
        return max((radius - min(at.half_width, at.half_height) + 1.5 for radius, at in radii), default=0)

    def in_playground(self) -> list[Sketch] | None:
        if self.targets or not self.radius:
            return None
        points = _polygon(*self.middles[0], float(self.radius), _CORNERS)
        return [self.sketch(((round(x, 3), round(y, 3)) for x, y in points), fill=self._disc)]

    def in_swatch(self, view: Rect) -> Mark:
        return replace(self, spots=(middle_of(view),), radius=Fraction(view.height - 2, 2))


def _polygon(x: float, y: float, radius: float, corners: int) -> list[Position]:
    angles = (tau * n / corners for n in range(corners + 1))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
