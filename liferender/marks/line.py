"""`{line: POINTS}`, perhaps with `text` along it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import groupby, product, starmap
from math import ceil, dist
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Area, Position, Rect, Segment, bent, part_way
from liferender.marks import STROKE_KEYS, TARGET, TARGET_KEYS, Entry, Key, Mark, Sheet, Sketch, Stroked, cut
from liferender.marks.text import TEXT_KEYS, Setting, Wording
from liferender.paint.lettering import line_items
from liferender.paint.picture import Item, Path
from liferender.scene.looks.style import Style
from liferender.scene.marks import Anchor, Target, middle_of
from liferender.scene.syntax.forms import ListOf

PATH = ListOf("two cells or more, as in [[0, 0], [5, 5]]", TARGET, least=2)
LINE_KEYS = {**TEXT_KEYS, **TARGET_KEYS, **STROKE_KEYS}
KEYS = {
    "line": Key(PATH, "A line through these positions. An end may be cells, such as `{find: glider}`."),
    **LINE_KEYS,
}
_SHARES = 0.5, 0.4, 0.6, 0.3, 0.7  # of the way along, where its words may have their middle
_LIFTS = 0, 0.5, 1, 1.5, 2  # ems by which they may stand further off


@dataclass(frozen=True, eq=False, kw_only=True)
class Line(Stroked):
    def items(self, sheet: Sheet) -> list[Item]:
        return self.lines(sheet, (segment for path in paths_of(self, sheet) for segment in path))

    def in_playground(self) -> list[Sketch] | None:
        return None if self.targets else [self.sketch(self.middles)]

    def swatch_width(self, style: Style) -> float:
        return 2

    def in_swatch(self, view: Rect) -> Mark:
        (x, y), half = middle_of(view), Fraction(1, 2)
        return replace(self, spots=((half, y), (2 * x - half, y)))


def read(entry: Entry, kind: type[Line] = Line) -> list[Mark]:
    key, fields = entry.kind, entry.fields
    spots = tuple(spot for spot, _ in groupby(entry.spots(key, fields[key])))
    if any(isinstance(spot, Target) for spot in spots[1:-1]):
        raise InputError(f"only the ends of this {key} can be cells", "Give [x, y] between them.")
    if len(spots) < 2:
        raise InputError(f"this {key} ends where it starts", "Give two different cells.")
    line = kind(spots=spots, **entry.common)
    if "text" in fields:
        return [line, _Words(spots=spots, text=entry.prose(fields, "text"), **entry.but(legend=None))]
    if "font_size" in fields:
        raise entry.error("font_size", f"this {key} has no `text` for `font_size` to set", "Remove it.")
    return [line]


def paths_of(mark: Mark, sheet: Sheet, generation: int | None = None) -> Iterator[list[Segment]]:
    """One for each anchor at the end that has more, to the nearest at the other. It ends at their edges."""
    tails, *between, tips = (sheet.anchors(spot, generation) for spot in mark.spots)
    inner = [anchor.centre for [anchor] in between]
    for own in max(tails, tips, key=len) if tails and tips else ():
        others = tips if len(tails) >= len(tips) else tails
        other = min(others, key=lambda anchor: dist(anchor.centre, own.centre))
        tail, tip = (own, other) if others is tips else (other, own)
        if inner or dist(tail.centre, tip.centre) > tail.radius + tip.radius:
            centres = [tail.centre, *inner, tip.centre]
            points = [tail.edge_toward(centres[1]), *inner, tip.edge_toward(centres[-2])]
            if path := cut(points, sheet.viewport.area):
                yield path


class _Stance(NamedTuple):
    """How words stand on a stretch of line. Their own x runs along it, and their y across."""

    setting: Setting
    share: float
    offset: float  # of their middle, which is negative above the line

    def turned(self, stretch: Segment, x: float, y: float) -> Position:
        (left, right), y = sorted(stretch, key=lambda end: (round(end[0], 6), -end[1])), y + self.offset
        (mx, my), span = part_way(left, right, self.share), dist(left, right)
        ux, uy = (right[0] - left[0]) / span, (right[1] - left[1]) / span
        return mx + x * ux - y * uy, my + x * uy + y * ux

    def patches(self, stretches: Iterable[Segment]) -> list[Area]:
        """Small squares that between them cover the words."""
        width, height, side = self.setting.width, self.setting.height, 0.8 * self.setting.size
        xs = np.linspace(side - width, width - side, ceil(width / side) + 1) / 2
        ys = np.linspace(side - height, height - side, ceil(height / side / 2) + 1) / 2
        middles = starmap(self.turned, product(stretches, xs.tolist(), ys.tolist()))
        return [Area.around(x, y, side, side) for x, y in middles]


@dataclass(frozen=True, eq=False, kw_only=True)
class _Words(Wording):
    """Along the longest stretch, never upside down, and where they hide the fewest live cells."""

    def items(self, sheet: Sheet) -> list[Item]:
        items, area, backdrop = list[Item](), sheet.viewport.area, sheet.palette.backdrop
        ink, ground = self.color or sheet.palette.line_color, (self.fill or backdrop).over(backdrop)
        for stretch in self._stretches(sheet) if self.filled(sheet) else ():
            stance = sheet.once(self, lambda: self._stance(sheet))
            lines, size, width, height, _ = self.set_as(stance.setting, sheet)
            letters = line_items(lines, -width / 2, -height / 2, width, size, ink)
            turn = partial(stance.turned, stretch)
            outlines = [bent(each.outline, turn) for each in letters]
            items += (Path(outline, ground, size / 3, area) for outline in outlines)
            if stretch[0][1] == stretch[1][1]:  # Level words stay text in SVG and PDF.
                items += line_items(lines, *turn(-width / 2, -height / 2), width, size, ink)
            else:
                items += (Path(outline, ink, clip=area) for outline in outlines)
        return items

    def _stretches(self, sheet: Sheet, generation: int | None = None) -> list[Segment]:
        return [max(path, key=lambda segment: dist(*segment)) for path in paths_of(self, sheet, generation)]

    def _stance(self, sheet: Sheet) -> _Stance:
        now, words = self._stretches(sheet), sheet.words
        seen = [(glimpse, self._stretches(sheet, glimpse.generation)) for glimpse in sheet.glimpses(self)]
        tried: list[tuple[int, _Stance]] = []
        for setting in self.settings(sheet, max(dist(*now[0]), 8 * sheet.font_size(self))):
            if tried and setting.size < tried[0][1].setting.size:
                break
            for lift, share, side in product(_LIFTS, _SHARES, (-1, 1)):
                stance = _Stance(setting, share, side * (setting.height / 2 + (0.2 + lift) * setting.size))
                if all(map(sheet.viewport.area.contains, patches := stance.patches(now))):
                    hidden = sum(glimpse.hidden_by(stance.patches(then)) for glimpse, then in seen)
                    hidden += sum(bool(patch.overlap(other)) for patch, other in product(patches, words))
                    if not hidden:
                        return stance
                    tried.append((hidden, stance))
        if not tried:
            raise self.no_room("this text has no room along its line")
        return min(tried, key=lambda each: each[0])[1]

    def margin(self, subject: Rect, style: Style, anchors: Iterable[Anchor]) -> float:
        return 2 * self.em(subject, style)

    def in_playground(self) -> list[Sketch] | None:
        points, middle = self.middles, len(self.spots) // 2
        return None if self.targets else [self.sketch(at=part_way(points[middle - 1], points[middle], 0.5))]
