"""`{text: ..., at: ...}`: text at a position, beside each of some objects, or pinned to the frame.

It keeps clear of live cells and earlier text where it can, by wrapping and by stepping aside. Where it
cannot, they show through its plate. The choice is made once for all frames, so that it never jumps.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product, starmap
from math import ceil, hypot, inf
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError, located
from liferender.figure.marks.sheet import PixelAnchor
from liferender.figure.placeholders import values_at
from liferender.geometry import Area, Position, Rect
from liferender.marks import TARGET_KEYS, Anchor, Entry, Key, Mark, Overlay, Sheet, Sketch, Style
from liferender.paint.lettering import Align, line_items
from liferender.paint.picture import Box, Item, Path
from liferender.scene.mark_entry import FONT_SIZE
from liferender.scene.prose import Prose
from liferender.scene.selectors import spot_or_cells
from liferender.scene.syntax.scalars import TEXT
from liferender.scene.templates import check_placeholders
from liferender.text.lines import Line, MeasuredText
from liferender.text.wrapping import LINE_HEIGHT

# Each with how far across and down the frame it lies.
_PINS = {
    "top-left": (0, 0), "top": (0.5, 0), "top-right": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottom-left": (0, 1), "bottom": (0.5, 1), "bottom-right": (1, 1),
}  # fmt: skip
_PLACE = "a position such as [3, 1.5], a place such as top-left, or cells such as {find: glider}"
TEXT_KEYS = {
    "text": Key(TEXT, "Words at `at`, or along a `line` or an `arrow`. Placeholders are filled in."),
    "font_size": FONT_SIZE,
}
KEYS = {
    **TEXT_KEYS,
    "at": Key(
        spot_or_cells(_PLACE, *_PINS),
        "Where `text` goes: a position, with fractions allowed; cells, to go beside each copy or object "
        "among them; or `top-left`, `top`, `bottom-right` and so on, to pin it to the frame. "
        "For a `map`, its top-left cell.",
    ),
    **TARGET_KEYS,
}
_PADDING = 0.25  # on either side of the text; this and the next are in ems
_INSET, _GAP, _CASING = 0.4, 0.2, 0.22  # from the frame; from an object; and round each letter
_LETTER, _LONG = 1.5, 10  # Narrower text belongs on its cell, and wider text is more than a label.
_SIDES = (0, -1), (0, 1), (1, 0), (-1, 0)  # of an object, the best first
_NARROWER = 0.7  # each way to wrap it, beside the last
_MOST_HIDDEN = 1 / 3  # of the live cells in view, by long text
_VEIL = 190  # alpha; it keeps text legible, and cells show through
_ALIGNS: dict[float, Align] = {0: "left", 0.5: "centre", 1: "right"}


def read(entry: Entry) -> list[Mark]:
    if "at" not in entry.fields:
        raise InputError("`text` and `at` go together", "Write {text: ..., at: [x, y]}, or `at: top-left`.")
    text, at = entry.prose(entry.fields, "text"), entry.fields["at"]
    if not (isinstance(at, str) and at in _PINS):
        return [Written(spots=entry.spots("at", [at]), text=text, **entry.common)]
    if entry.common["legend"]:
        raise entry.error("legend", "pinned text has no swatch to show", "Remove `legend`.")
    with located(text.place):
        check_placeholders(text.fields, "pinned text")
    return [Written(spots=entry.spots("at", []), text=text, pin=_PINS[at], **entry.common)]


class Setting(NamedTuple):
    """Text, broken into lines. Measures are in pixels."""

    lines: Sequence[Line]
    size: float
    width: float
    height: float
    measure: float  # the ems that a line may have


@dataclass(frozen=True, eq=False, kw_only=True)
class Wording(Overlay):
    text: Prose
    may_lack_room = True

    @property
    def is_fixed(self) -> bool:
        return super().is_fixed and not self.text.fields

    def filled(self, sheet: Sheet, generation: int | None = None) -> Prose:
        now = sheet.generations[-1] if generation is None else generation
        text = self.text.filled(values_at(self.text, sheet.spec.run, now))
        text.check(sheet.style.typeface)
        return text

    def settings(self, sheet: Sheet, widest: float = inf) -> Iterator[Setting]:
        """The ways in which it fits the board: the largest first, and of those the widest."""
        last = next(each for each in reversed(sheet.spec.shown) if self.shows_at(each))
        text, face, area = self.filled(sheet, last), sheet.style.typeface, sheet.viewport.safe_area
        sizes = sheet.legible_sizes(sheet.font_size(self))
        word = MeasuredText(text.spans, face).longest_word + 1e-9
        for size in sizes:
            measure = min(widest, area.width) / size - 2 * _PADDING
            # Only at the smallest size is a word broken.
            is_possible = measure >= max(1, text.longest_formula(), word if size > sizes[-1] else 0)
            while is_possible and (setting := _set(text, sheet.style, size, measure)).height <= area.height:
                yield setting
                narrower = max(word, 1, _NARROWER * min(measure, setting.width / size))
                is_possible, measure = narrower < measure, narrower

    def set_as(self, setting: Setting, sheet: Sheet) -> Setting:
        """With the words of this picture."""
        if not self.text.fields:
            return setting
        return _set(self.filled(sheet), sheet.style, setting.size, setting.measure)

    def no_room(self, message: str) -> InputError:
        fix = "Shorten it, make room with `margin`, `view` or `cell_size`, or use a `caption`."
        return InputError(message, fix, self.text.place)

    def sketch(self, **where: object) -> Sketch:
        return {"in": "texts", "text": self.text, **where}


def _set(text: Prose, style: Style, size: float, measure: float) -> Setting:
    lines = text.wrapped(style.typeface, measure)
    width, height = max(line.width for line in lines) + 2 * _PADDING, sum(line.height for line in lines)
    return Setting(lines, size, width * size, height * size, measure)


class _Layout(NamedTuple):
    setting: Setting
    way: Position  # the side of an object, or how far it steps aside from a position
    hides: bool = False


def _aside(settings: Sequence[Setting], area: Area, is_long: bool) -> Iterator[_Layout]:
    """A label stays near its position. Long text may go further."""
    steps = 24 if is_long else 12
    for setting, step, (dx, dy) in product(settings, range(1, steps + 1), _SIDES):
        reach = min(max(area.width, area.height) / 2, 20 * setting.size) if is_long else 3 * setting.size
        yield _Layout(setting, (dx * reach * step / steps, dy * reach * step / steps))


@dataclass(frozen=True, eq=False, kw_only=True)
class Written(Wording):
    pin: tuple[float, float] | None = None

    def items(self, sheet: Sheet) -> list[Item]:
        anchors = self._anchors(sheet)
        if not (anchors and self.filled(sheet)):
            return []
        layout = sheet.once(self, lambda: self._layout(sheet))
        layout = layout._replace(setting=self.set_as(layout.setting, sheet))
        boxes = self._boxes(sheet, layout, anchors)
        return [item for box in boxes for item in self._written(sheet, layout, box)]

    def _anchors(self, sheet: Sheet, generation: int | None = None) -> list[PixelAnchor]:
        if self.pin:
            return [PixelAnchor((0, 0))]
        anchors = sheet.anchors(self.spots[0], generation)
        # The middle of an object that crosses a board's edge may lie beyond it.
        area, reach = sheet.viewport.area, max((each.radius for each in anchors), default=0)
        area = area.grown(reach, reach) if sheet.spec.run.world.board else area
        return [anchor for anchor in anchors if area.holds(*anchor.centre)]

    def _layout(self, sheet: Sheet) -> _Layout:
        if not (settings := list(self.settings(sheet))):
            raise self.no_room("this text does not fit its board at a size that can be read")
        first, ems = settings[0], self.text.longest_line(sheet.style.typeface)
        usual = _Layout(first, _SIDES[0] if self.targets else (0, 0))
        if not self.targets and ems <= (_LONG if self.pin else _LETTER):
            return usual
        glimpses, words, present = sheet.glimpses(self), sheet.words, self._anchors(sheet)
        seen = [(glimpse, self._anchors(sheet, glimpse.generation)) for glimpse in glimpses]

        def hidden(layout: _Layout) -> list[int]:
            air = _GAP * first.size if any(layout.way) and not self.targets else -0.5
            return [each.hidden_by(self._boxes(sheet, layout, anchors), air) for each, anchors in seen]

        def overprints(layout: _Layout) -> bool:
            inset = -_PADDING * layout.setting.size
            boxes = product(self._boxes(sheet, layout, present), words)
            return any(box.grown(inset, inset).overlap(other) for box, other in boxes)

        if not (self.targets or any(hidden(usual)) or overprints(usual)):
            return usual
        # Only long text shrinks to keep clear.
        settings = [each for each in settings if ems > _LONG or each.size == first.size]
        options = list(starmap(_Layout, product(settings, _SIDES if self.targets else [(0, 0)])))
        if not (self.pin or self.targets or self.fill) and (all(hidden(usual)) or overprints(usual)):
            options += _aside(settings, sheet.viewport.area, ems > _LONG)
            options.sort(key=lambda option: (-option.setting.size, hypot(*option.way)))
        if clear := next((each for each in options if not (overprints(each) or any(hidden(each)))), None):
            return clear
        sides = options[: len(_SIDES)] if self.targets else [usual]
        least = min(sides, key=lambda option: (overprints(option), sum(hidden(option))))
        shares = np.divide(hidden(least), [max(1, each.live.sum()) for each in glimpses])
        if ems > _LONG and not self.fill and glimpses and shares.min() > _MOST_HIDDEN:
            raise self.no_room("this text has no room clear of the live cells")
        return least._replace(hides=True)

    def _boxes(self, sheet: Sheet, layout: _Layout, anchors: Iterable[PixelAnchor]) -> list[Area]:
        if not self.pin:
            return [self._box(sheet.viewport.area, layout, anchor) for anchor in anchors]
        (_, size, width, height, _), area = layout.setting, sheet.viewport.safe_area
        spares = max(0, area.width - width), max(0, area.height - height)
        dx, dy = (
            at * spare + (1 - 2 * at) * min(_INSET * size, spare / 2)
            for at, spare in zip(self.pin, spares, strict=True)
        )
        return [Area(area.x + dx, area.y + dy, width, height)]

    def _box(self, area: Area, layout: _Layout, anchor: PixelAnchor) -> Area:
        (_, size, width, height, _), (x, y) = layout.setting, anchor.centre

        def at(dx: float, dy: float) -> Area:
            """Moved inward, if it would leave the board."""
            left = min(x + dx - width / 2, area.right - width)
            top = min(y + dy - height / 2, area.bottom - height)
            return Area(max(left, area.x), max(top, area.y), width, height)

        if not self.targets:
            return at(*layout.way)
        # It leaves its side of an object only if the board's edge would push it onto the object.
        across, down, gap = anchor.half_width + width / 2, anchor.half_height + height / 2, _GAP * size
        boxes = [at(dx * (across + gap), dy * (down + gap)) for dx, dy in (layout.way, *_SIDES)]
        body = Area.around(x, y, 2 * anchor.half_width, 2 * anchor.half_height)
        return next((box for box in boxes if not box.overlap(body)), boxes[0])

    def _written(self, sheet: Sheet, layout: _Layout, box: Area) -> list[Item]:
        viewport, palette, (lines, size, *_) = sheet.viewport, sheet.palette, layout.setting
        ground = self.fill.over(palette.backdrop) if self.fill else None
        ink, padding = self.color or (ground.legible_text() if ground else palette.ink), _PADDING * size
        align = _ALIGNS[self.pin[0]] if self.pin else "centre"
        letters = line_items(lines, box.x + padding, box.y, box.width - 2 * padding, size, ink, align)
        plate = palette.backdrop if palette.scale else palette.dead
        # Beside an object, with no grid to fade, a plate would only cut a moving hole in a lane or a trail.
        is_bare = self.targets and not (viewport.line or layout.hides)
        plate = self.fill or plate._replace(alpha=0 if is_bare else min(plate.alpha, _VEIL))
        items: list[Item] = [Box(*viewport.medium.snapped(box), plate)] if plate.alpha else []
        if ground and plate.alpha < 255:
            items += (Path(each.outline, ground, _CASING * size, viewport.area) for each in letters)
        return [*items, *letters]

    def margin(self, subject: Rect, style: Style, anchors: Iterable[Anchor]) -> float:
        """Enough to hold it above or below the subject."""
        em, ems = self.em(subject, style), self.text.longest_line(style.typeface)
        if not (self.targets or ems > _LONG or (self.pin and self.pin[1] != 0.5)):
            return 0
        margin = 3 + max(subject.size) // 25 if self.targets else 1
        while True:
            measure = (subject.width + 2 * margin) / em - 2 * _PADDING
            lines = self.text.plain.count("\n") + ceil(ems * (1.15 if ems > measure else 1) / max(1, measure))
            if (lines * LINE_HEIGHT + _INSET) * em <= margin - bool(self.targets):
                return margin
            margin += 1 + margin // 16

    def in_playground(self) -> list[Sketch] | None:
        if self.targets:
            return None
        return [self.sketch(pin=self.pin) if self.pin else self.sketch(at=self.middles[0])]

    def swatch_width(self, style: Style) -> float:
        return self.text.longest_line(style.typeface) + 1

    @property
    def look(self) -> Hashable:
        return super().look, self.text.plain
