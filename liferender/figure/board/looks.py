"""Decides how each cell looks, from its state, history, fate and marks.

A cell's tone is its colour before any mark: one for each state, then each step of the trail and of
age, then dying and being born.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from liferender.color import CLEAR, Color
from liferender.errors import InputError, located
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport, ruling
from liferender.figure.medium import Scale, fading
from liferender.geometry import Array
from liferender.lattice import HEXAGONAL
from liferender.paint.inks import translated
from liferender.paint.picture import Icon, Look, Text
from liferender.record import NEVER
from liferender.record.sampling import Sample
from liferender.scene.looks.palette import Palette
from liferender.scene.spec import Panel

_GAPS = 7, 10  # the sizes of a cell between which a style's gaps open
_SMALLEST_SHAPE = 3  # pixels; smaller cells are drawn as squares
_SMALLEST_ROUND = 5  # Under that, a built-in style's shape is only a blur.
_LABEL_HEIGHT = 0.62  # of the cell
_BEHIND_LABEL = 0.75  # the least size of a shape that grows or shrinks behind a label
_PENCIL = 3  # the contrast with the paper from which a board is too dark to write on
_HOLLOW_TINT = 0.2
_LARGEST_ADVISED = 2000  # pixels a cell


class Marking(NamedTuple):
    """What all the marks together do to one cell."""

    fill: Color | None = None
    color: Color | None = None  # replaces a live cell's
    drawn: Color | None = None  # shows a dead cell as if alive
    is_hollow: bool = False  # and then only as a rim
    label: str = ""
    label_color: Color | None = None
    # While a mark fades: the cell without it, how much of it shows, and the cell with all of it.
    under: "Marking | None" = None
    opacity: float = 1
    over: "Marking | None" = None

    def changed(self, **changes: Any) -> "Marking":
        """A later mark lies over both sides of a fade."""
        if self.under and self.over:
            changes |= {"under": self.under.changed(**changes), "over": self.over.changed(**changes)}
        return self._replace(**changes)


def shape_of(spec: BoardSpec, viewport: Viewport) -> tuple[str, float]:
    """A live cell's shape, and its share of the cell."""
    style, (cell, shrink), medium = spec.panel.style, viewport.scale, viewport.medium
    size = viewport.cell_size / medium.finest
    is_tiny = shrink > 1 or (cell - viewport.line < _SMALLEST_SHAPE and not medium.is_exact)
    is_blur = size - viewport.line < _SMALLEST_ROUND and not style.stated & {"shape", "shape_size"}
    if spec.is_snapped and (is_tiny or is_blur):
        return "square", 1
    share = style.shape_size or (1 if style.shape == viewport.lattice.shape else 0.8)
    # Gaps between small cells would only make them dim.
    return style.shape, share if "shape_size" in style.stated else 1 - (1 - share) * fading(size, *_GAPS)


def base_tones(sample: Sample, palette: Palette) -> Array:
    """Which of the palette's `states` each cell has."""
    scale = palette.scale
    return scale.levels(sample.numbers) if scale and sample.numbers is not None else sample.states


def flat_color(look: Look) -> Color:
    """Its colour if it is too small to have a shape."""
    color = look.fill
    for own, size in look.shapes:
        color = color.mixed(laid(own, color), size * size)
    return color


def laid(color: Color, under: Color) -> Color:
    """A clear shape is a hole."""
    return color.over(under) if color.alpha else color


def check_labels(panel: Panel) -> None:
    for labels in panel.all_labels:
        with located(labels.place):
            panel.style.typeface.check("".join(labels.texts))


def label_size(spec: BoardSpec, viewport: Viewport) -> float:
    """The font size at which all the panel's labels fit their cells."""
    panel, size = spec.panel, _largest_label(spec, viewport, 0)
    for labels in panel.all_labels:
        widest = max(labels.texts, key=panel.style.typeface.width)
        ems = max(panel.style.typeface.width(widest), 0.7)
        size = min(size, _largest_label(spec, viewport, ems))
        if size < viewport.medium.smallest_label or viewport.scale.shrink > 1:
            raise InputError(
                f"labels such as {widest!r} do not fit in cells of {viewport.cell_size:.3g} pixels",
                _room_for_labels(spec, viewport, ems),
                labels.place,
            )
    return size


def _largest_label(spec: BoardSpec, viewport: Viewport, ems: float) -> float:
    """For a text that is so wide."""
    inner, (shape, share) = viewport.scale.cell - viewport.line, shape_of(spec, viewport)
    size = min(_LABEL_HEIGHT * inner, viewport.font_size if spec.panel.style.font_size else inner)
    return min(size, 0.86 * inner * (share if shape != "cross" else 1) / ems) if ems else size


def _room_for_labels(spec: BoardSpec, viewport: Viewport, ems: float) -> str:
    for cell in range(int(viewport.cell_size) + 1, _LARGEST_ADVISED):
        larger = viewport._replace(scale=Scale(cell), line=ruling(spec, viewport.medium, Scale(cell)).width)
        if _largest_label(spec, larger, ems) >= viewport.medium.smallest_label:
            return f"Use a `cell_size` of {cell} or more, a smaller `view`, or shorter labels."
    return "Use a larger `font_size`, or shorter labels."


def _mixed(old: Look, new: Look, share: float) -> Look:
    """That share of the way from one to the other."""
    shapes = []
    for before, after in zip_longest(old.shapes, new.shapes):
        old_color, old_size = before or (CLEAR, after[1])
        new_color, new_size = after or (CLEAR, before[1])
        if (color := old_color.mixed(new_color, share)).alpha or (before and after):  # A clear one is a hole.
            shapes.append((color, old_size + (new_size - old_size) * share))
    label = _mixed_label(old.label, new.label, share)
    return new._replace(fill=old.fill.mixed(new.fill, share), shapes=tuple(shapes), label=label)


def _mixed_label(old: Text | None, new: Text | None, share: float) -> Text | None:
    if not new:
        return None  # No mark takes a label away.
    if not old or old.text == new.text:
        return new._replace(color=(old.color if old else CLEAR).mixed(new.color, share))
    # A cell holds one label, so the old one goes before the new one comes.
    label = old if share < 0.5 else new
    return label._replace(color=CLEAR.mixed(label.color, abs(2 * share - 1)))


class Looks:
    """Numbers each way in which a board's cells appear, at the size that they have at rest."""

    def __init__(self, spec: BoardSpec, viewport: Viewport, page: Color, markings: Sequence[Marking]) -> None:
        """`markings` may grow later."""
        style, palette = spec.panel.style, spec.panel.palette
        self._style, self._palette, self._rule, self.markings = style, palette, spec.rule, markings
        self.background = palette.dead if palette.dead == page else palette.dead.over(page)
        self.all: list[Look] = []
        self._known: dict[Look, int] = {}
        self._shape, self._share = shape_of(spec, viewport)
        self._side = self._share * (viewport.scale.cell - viewport.line)
        fading = [None if color.over(palette.dead) == palette.dead else color for color in palette.trail]
        self._tones: list[tuple[Color | None, bool]] = [
            (None, False),
            *((color, True) for color in palette.states[1:]),
            *((color, False) for color in fading),
            *((color, True) for color in palette.age),
            (palette.dies, True),
            (palette.born, False),
        ]
        self._label_size, self._medium = label_size(spec, viewport), viewport.medium
        self._icon_pixels = _LARGEST_ADVISED if spec.camera.zooms else viewport.cell_size - viewport.line
        self._is_hexagonal = viewport.lattice is HEXAGONAL
        self._icons: dict[tuple[int, Color], Icon | None] = {}
        self._numbers: dict[tuple[int, Fraction], int] = {}
        used = len(self._tones) - (0 if style.fate else 2)
        numbers = [self.number(self._look(tone, tone, Fraction(), Marking())) for tone in range(used)]
        self._plain = None if numbers == list(range(used)) else np.array(numbers, self.dtype)
        # No pencil shows on a dark board, so the cells that are left for a pupil have the paper's colour.
        is_dark = page.alpha == 255 and page.luminance + 0.05 > _PENCIL * (self.background.luminance + 0.05)
        self.blank = self.number(Look(page)) if spec.is_exercise and is_dark else 0

    @property
    def dtype(self) -> np.dtype[np.unsignedinteger]:
        return np.min_scalar_type(len(self.all))

    def number(self, look: Look) -> int:
        if look not in self._known:
            self._known[look] = len(self.all)
            self.all.append(look)
        return self._known[look]

    @property
    def is_plain(self) -> bool:
        """Whether an unmarked cell's look says no more than that it lives."""
        return len(self._tones) == 4 and self._plain is None and not self._style.fate

    @property
    def colors(self) -> list[Color]:
        """The background, and all that the looks so far are mixed from."""
        own = [color for color, _ in self._tones]
        own += [color for each in self.markings for color in (each.fill, each.color, each.drawn)]
        own.append(self.all[self.blank].fill if self.blank else None)
        background = self.background
        return [background, *(color.over(background) if color.alpha else color for color in own if color)]

    def tones(self, sample: Sample) -> Array:
        palette, tones = self._palette, base_tones(sample, self._palette)
        if sample.unchanged_for is None and not self._style.fate:
            return tones
        tones, first = tones.astype(np.uint16), len(palette.states)
        if sample.unchanged_for is not None:
            for steps, state in ((len(palette.trail), 0), (len(palette.age), 1)):
                if steps:
                    applies = (sample.states == state) & (sample.unchanged_for != NEVER)
                    tones += applies * (np.minimum(sample.unchanged_for, steps - 1) + (first - state))
                first += steps
        if sample.upcoming is not None:
            alive, stays = (self._rule.counted(states) != 0 for states in (sample.states, sample.upcoming))
            if palette.dies:
                tones[alive & ~stays] = len(self._tones) - 2
            if palette.born:
                tones[stays & ~alive] = len(self._tones) - 1
        return tones

    def numbers(
        self, tones: Array, markings: Array | None, next_tones: Array | None, progress: Fraction
    ) -> Array:
        """Those of the looks of cells that are `progress` of the way from one tone to the next."""
        if markings is None and next_tones is None:
            return tones if self._plain is None else self._plain.take(tones)
        count = len(self._tones)
        codes = tones.astype(np.int64) * count + (tones if next_tones is None else next_tones)
        if markings is not None:
            codes += markings.astype(np.int64) * count**2
        return translated(codes, lambda code: self._number(code, progress))

    def _number(self, code: int, progress: Fraction) -> int:
        key = code, progress
        if key not in self._numbers:
            marking, pair = divmod(code, len(self._tones) ** 2)
            tone, next_tone = divmod(pair, len(self._tones))
            self._numbers[key] = self.number(self._look(tone, next_tone, progress, self.markings[marking]))
        return self._numbers[key]

    def _look(self, tone: int, next_tone: int, progress: Fraction, marking: Marking) -> Look:
        if marking.under and marking.over:
            under = self._look(tone, next_tone, progress, marking.under)
            return _mixed(under, self._look(tone, next_tone, progress, marking.over), marking.opacity)
        old, new = (self._marked(each, marking) for each in (tone, next_tone))
        eased = float(progress * progress * (3 - 2 * progress))
        if old[0] and new[0] and old[1] == new[1]:
            layers: list[tuple[Color | None, float]] = [(old[0].mixed(new[0], float(progress)), 1.0)]
        elif old[1] or not new[0]:
            layers = [(new[0], 1.0), (old[0], 1 - eased)]
        else:
            layers = [(old[0], 1.0), (new[0], eased)]
        fill = marking.fill.over(self.background) if marking.fill else self.background
        top, size = layers[-1]
        if marking.label and top and 0 < size < 1:
            # No ink is legible across the edge of a small shape, so it stays large and fades instead.
            layers[-1] = (layers[0][0] or fill).mixed(top, size), _BEHIND_LABEL + (1 - _BEHIND_LABEL) * size
        if marking.is_hollow and marking.drawn:
            was, will_be = (not self._tones[each][1] for each in (tone, next_tone))
            core = self._palette.backdrop.mixed(marking.drawn, _HOLLOW_TINT)
            layers.append((core, self._hollow_share() * (was + (will_be - was) * eased)))
        shapes = tuple((color, size) for color, size in layers if color and size)
        shown = next_tone if 2 * progress > 1 else tone
        look = Look(fill, shapes, icon=self._icon(shown, marking) if self._style.icons else None)
        return self._labelled(look, marking.label, marking.label_color) if marking.label else look

    def _icon(self, tone: int, marking: Marking) -> Icon | None:
        """A label takes its place. Cells that are coloured by their age are in state 1."""
        from liferender.figure.board.icons import icon_of
        from liferender.paint.shapes import IN_HEXAGON

        color, is_live = self._marked(tone, marking)
        if marking.label or not (color and is_live and self._tones[tone][1]) or tone >= len(self._tones) - 2:
            return None
        key = tone if tone < len(self._palette.states) else 1, color
        if key not in self._icons:
            icon = icon_of(self._rule, *key, self._palette, self._icon_pixels)
            share = self._share if icon and icon.is_over_shape else 1
            share *= IN_HEXAGON["square"] if self._is_hexagonal else 1
            self._icons[key] = icon and icon._replace(size=share)
        return self._icons[key]

    def _hollow_share(self) -> float:
        """Of a ghost's shape, what lies inside its rim. The rim is whole pixels where cells are."""
        side = self._side
        if self._shape == "cross" or side < 4 * self._medium.hairline:
            return 0
        return 1 - 2 * self._medium.visible(side / 6) / side

    def _labelled(self, look: Look, label: str, asked: Color | None) -> Look:
        under = look.fill.over(self._palette.backdrop)
        for color, size in look.shapes:
            under = color.over(under) if size > 0.5 and self._shape != "cross" else under
        ink = asked or self._legible_on(under)
        return look._replace(label=Text.centred(0, 0, label, self._style.typeface, self._label_size, ink))

    def _marked(self, tone: int, marking: Marking) -> tuple[Color | None, bool]:
        color, is_live = self._tones[tone]
        if is_live:
            return marking.color or color, True
        return (marking.drawn, True) if marking.drawn else (color, False)

    def _legible_on(self, under: Color) -> Color:
        asked = self._style.text_color
        return asked if asked and asked.contrast(under) >= 1.5 else under.legible_text()
