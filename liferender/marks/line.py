"""`{line: POINTS}`, perhaps with `text` along it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, product
from math import ceil, dist

from liferender.errors import InputError
from liferender.geometry import Area, Outline, Position, Rect, Segment, part_way
from liferender.marks import (
    STROKE_KEYS,
    TARGET,
    TARGET_KEYS,
    Anchor,
    Entry,
    Item,
    Key,
    Mark,
    Path,
    Sheet,
    Sketch,
    Stroked,
    Style,
    Text,
    cut,
)
from liferender.marks.text import TEXT_KEYS, Setting, Wording
from liferender.paint.lettering import line_items
from liferender.scene.marks import Target, middle_of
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
        words = _Words(spots=spots, text=entry.prose(fields, "text"), **entry.common)
        return [line, replace(words, legend=None)]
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


@dataclass(frozen=True)
class _Stance:
    """How words stand on a stretch of line. Their own x runs along it, and their y across."""

    setting: Setting
    share: float
    offset: float  # of their middle, which is negative above the line

    def turned(self, stretch: Segment, x: float, y: float) -> Position:
        (left, right), y = sorted(stretch, key=lambda end: (round(end[0], 6), -end[1])), y + self.offset
        (mx, my), span = part_way(left, right, self.share), dist(left, right)
        ux, uy = (right[0] - left[0]) / span, (right[1] - left[1]) / span
        return mx + x * ux - y * uy, my + x * uy + y * ux

    def patches(self, stretch: Segment) -> list[Area]:
        """Small squares that between them cover the words."""
        width, height, side = self.setting.width, self.setting.height, 0.8 * self.setting.size
        xs, ys = (
            [(span - side) * (n / count - 0.5) for n in range(count + 1)]
            for span, count in ((width, ceil(width / side)), (height, ceil(height / side / 2)))
        )
        middles = (self.turned(stretch, x, y) for x, y in product(xs, ys))
        return [Area(x - side / 2, y - side / 2, side, side) for x, y in middles]


@dataclass(frozen=True, eq=False, kw_only=True)
class _Words(Wording):
    """Along the longest stretch, never upside down, and where they hide the fewest live cells."""

    def items(self, sheet: Sheet) -> list[Item]:
        items: list[Item] = []
        for stretch in self._stretches(sheet) if self.filled(sheet) else ():
            stance = sheet.once(self, lambda: self._stance(sheet))
            lines, size, width, height, _ = self.set_as(stance.setting, sheet)
            ground = self.fill.over(sheet.palette.backdrop) if self.fill else sheet.palette.backdrop
            ink, area = self.color or sheet.palette.line_color, sheet.viewport.area
            letters = line_items(lines, -width / 2, -height / 2, width, size, ink)
            outlines = [
                self._turned(each.outline, stance, stretch)
                for each in letters
                if isinstance(each, Text | Path)
            ]
            items += (Path(outline, ground, size / 3, area) for outline in outlines)
            if stretch[0][1] == stretch[1][1]:  # Level words stay text in SVG and PDF.
                left, top = stance.turned(stretch, -width / 2, -height / 2)
                items += line_items(lines, left, top, width, size, ink)
            else:
                items += (Path(outline, ink, clip=area) for outline in outlines)
        return items

    def _stretches(self, sheet: Sheet, generation: int | None = None) -> list[Segment]:
        return [max(path, key=lambda segment: dist(*segment)) for path in paths_of(self, sheet, generation)]

    def _stance(self, sheet: Sheet) -> _Stance:
        now, glimpses = self._stretches(sheet), sheet.glimpses(self)
        seen = [
            (glimpse, each) for glimpse in glimpses for each in self._stretches(sheet, glimpse.generation)
        ]

        def cost(stance: _Stance) -> float:
            patches = (patch for stretch in now for patch in stance.patches(stretch))
            is_inside = all(
                sheet.shows((x, y)) and sheet.shows((x + side, y + side)) for x, y, side, _ in patches
            )
            hidden = (
                glimpse.hidden_by(patch) for glimpse, stretch in seen for patch in stance.patches(stretch)
            )
            return sum(hidden) if is_inside else float("inf")

        best: tuple[float, _Stance] | None = None
        for setting in self.settings(sheet, max(dist(*now[0]), 8 * sheet.font_size(self))):
            if best and setting.size < best[1].setting.size:
                break
            for lift, share, side in product(_LIFTS, _SHARES, (-1, 1)):
                stance = _Stance(setting, share, side * (setting.height / 2 + (0.2 + lift) * setting.size))
                if not (own := cost(stance)):
                    return stance
                best = (own, stance) if own < (best[0] if best else float("inf")) else best
        if not best:
            raise self.no_room("this text has no room along its line")
        return best[1]

    @staticmethod
    def _turned(outline: Outline, stance: _Stance, stretch: Segment) -> Outline:
        return tuple(
            (
                step,
                tuple(
                    v for x, y in zip(xys[::2], xys[1::2], strict=True) for v in stance.turned(stretch, x, y)
                ),
            )
            for step, xys in outline
        )

    def margin(self, subject: Rect, style: Style, anchors: Iterable[Anchor]) -> float:
        return 2 * self.em(subject, style)

    def in_playground(self) -> list[Sketch] | None:
        points, middle = self.middles, len(self.spots) // 2
        return None if self.targets else [self.sketch(at=part_way(points[middle - 1], points[middle], 0.5))]
