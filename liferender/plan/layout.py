"""Places boards, captions and arrows on the page, at a given cell size. All measures are in pixels."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, inf, sqrt
from typing import NamedTuple

from liferender.plan.shots import Shot
from liferender.plan.spacing import PADDING, Spacing, choose_spacing
from liferender.scene.spec import SceneSpec
from liferender.scene.style import Style

LINE_HEIGHT = 1.3  # this and the next measures are in ems
_ROW_GAP = 1.3
_CAPTION_GAP = 0.45
_NARROWEST_CAPTION = 9
_LONGEST_WORD = 30  # Anything longer is broken, rather than widen the picture.
_GRID_FROM = 6  # pixels to a cell
_PRINTED_GRID_FROM = 1 / 25.4  # inches to a cell


class Scale(NamedTuple):
    cell: float  # from one entry of a board to the next
    shrink: int = 1  # cells across one entry


class Slot(NamedTuple):
    """Where a shot's board shows, and its caption."""

    x: float
    y: float
    width: float
    height: float
    line: float  # the grid's thickness, or 0
    font_size: float
    caption_top: float
    caption_width: float
    crop: tuple[float, float] = (0, 0)  # how much of the first column and row is cut off


class Link(NamedTuple):
    """An arrow between two boards."""

    left: float
    right: float
    y: float
    label: str


class Layout(NamedTuple):
    width: float
    height: float
    scale: Scale
    slots: list[Slot]
    links: list[Link]
    font_size: float
    is_exact: bool

    def centred_in(self, width: float, height: float) -> "Layout":
        dx, dy = (width - self.width) / 2, (height - self.height) / 2
        dx, dy = (dx, dy) if self.is_exact else (max(0, floor(dx)), max(0, floor(dy)))
        slots = [
            slot._replace(x=slot.x + dx, y=slot.y + dy, caption_top=slot.caption_top + dy)
            for slot in self.slots
        ]
        links = [
            link._replace(left=link.left + dx, right=link.right + dx, y=link.y + dy) for link in self.links
        ]
        return self._replace(width=width, height=height, slots=slots, links=links)


class Arranger:
    """With `is_exact`, nothing is rounded to whole pixels."""

    def __init__(self, scene: SceneSpec, shots: Sequence[Shot], is_exact: bool) -> None:
        self.scene, self.shots, self.is_exact = scene, shots, is_exact
        self.dpi = scene.style.dpi
        self._captions = [shot.sample_captions() for shot in shots]
        self.is_bare = len(shots) == 1 and not self._captions[0]
        self.width, self.height = (
            side and self.snap(side.pixels(self.dpi)) for side in (scene.width, scene.height)
        )
        self._spacing = self._choose_spacing()
        self.columns = self._spacing.columns

    def _choose_spacing(self) -> Spacing:
        # Spacing depends on the font size only where the page has a size, and then the boards do not count.
        scene, shots = self.scene, self.shots
        em = self._font_size(scene.style, 0)
        word = max(
            self._longest_word(index) * self._font_size(shot.panel.style, 0) / em
            for index, shot in enumerate(shots)
        )
        label = max(((shot.arrow or "") for shot in shots), key=len)
        label_width = scene.style.typeface.room(label) if label else 0
        page = (self.width or inf) / em, (self.height or inf) / em
        return choose_spacing(shots, scene.columns, label_width, word, *page)

    def _longest_word(self, index: int) -> float:
        words = (word for text in self._captions[index] for word in text.replace("\n", " ").split(" "))
        return min(
            _LONGEST_WORD, max((self.shots[index].panel.style.typeface.room(w) for w in words), default=0)
        )

    def snap(self, pixels: float) -> float:
        return pixels if self.is_exact else max(1, round(pixels))

    def _up(self, pixels: float) -> float:
        return pixels if self.is_exact else ceil(pixels)

    def _half(self, pixels: float) -> float:
        return pixels / 2 if self.is_exact else pixels // 2

    def _font_size(self, style: Style, row_width: float) -> float:
        if style.font_size:
            return style.font_size.pixels(self.dpi)
        if self.scene.is_physical:
            return 9 * self.dpi / 72
        span = min(self.width or inf, 2 * (self.height or inf))
        return round(max(12 if span < 400 else 16, (row_width if span == inf else span) / 50))

    def _line(self, style: Style, scale: Scale) -> float:
        automatic, possible = (_PRINTED_GRID_FROM * self.dpi, 0) if self.is_exact else (_GRID_FROM, 2)
        at_least = automatic if style.grid is None else possible
        if style.grid is False or scale.shrink > 1 or scale.cell < at_least:
            return 0
        if style.grid_width:
            line = self.snap(style.grid_width.pixels(self.dpi))
            return min(line, scale.cell / 2 if self.is_exact else scale.cell - 1)
        return self.snap(min(self.dpi / 144, scale.cell / 10)) if self.scene.is_physical else 1

    def arrange(self, scale: Scale) -> Layout:
        row_width = sum(shot.size[0] for shot in self.shots[: self.columns]) * scale.cell / scale.shrink
        em = self._font_size(self.scene.style, row_width)
        padding = 0 if self.is_bare else self._up(PADDING * em)
        slots = [self._board(shot, scale, row_width) for shot in self.shots]
        gaps = [self._up(gap * em) for gap in self._spacing.gaps(self.shots)]
        widths = self._column_widths(slots, (self.width or inf) - 2 * padding - sum(gaps))
        # An arrow's number may stand taller than a board of one row.
        least_height = self._up(2.4 * em) if any(shot.arrow for shot in self.shots) else 0
        links, y, row_gap = list[Link](), padding, self._up(_ROW_GAP * em)
        for first in range(0, len(slots), self.columns):
            row = range(first, min(first + self.columns, len(slots)))
            tallest, x = max(least_height, *(slots[index].height for index in row)), padding
            for index, width, gap in zip(row, widths, gaps, strict=False):
                slot = slots[index]
                slots[index] = slot._replace(
                    x=x + self._half(width - slot.width),
                    y=y + self._half(tallest - slot.height),
                    caption_top=y + tallest + _CAPTION_GAP * slot.font_size,
                    caption_width=width,
                )
                x += width + gap
            links += self._links(row, slots, y + tallest / 2, em)
            y += tallest + max(self._caption_height(index, slots[index]) for index in row) + row_gap
        width = 2 * padding + sum(widths) + sum(gaps)
        return Layout(width, y - row_gap + padding, scale, slots, links, em, self.is_exact)

    def _links(self, row: range, slots: list[Slot], y: float, em: float) -> Iterator[Link]:
        """Arrows midway between boards. One that leads to the next row follows the last board."""
        for index in row:
            if index + 1 < len(slots) and (label := self.shots[index + 1].arrow) is not None:
                length, end = self._spacing.arrow * em, slots[index].x + slots[index].width
                clearance = (
                    self._spacing.clearance * em
                    if index == row[-1]
                    else (slots[index + 1].x - end - length) / 2
                )
                yield Link(end + clearance, end + clearance + length, y, label)

    def _board(self, shot: Shot, scale: Scale, row_width: float) -> Slot:
        line = self._line(shot.panel.style, scale)
        width, height = (-(-side // scale.shrink) * scale.cell + line for side in shot.size)
        return Slot(0, 0, width, height, line, self._font_size(shot.panel.style, row_width), 0, 0)

    def _column_widths(self, slots: list[Slot], room: float) -> list[float]:
        """As wide as the boards, and wider where a caption would otherwise be a tall stack of words."""
        widths = []
        share = room / self.columns
        for index, (slot, captions) in enumerate(zip(slots, self._captions, strict=True)):
            wanted = 0.0
            if captions:
                face, word = self.shots[index].panel.style.typeface, self._longest_word(index)
                line = max(face.room(line) for text in captions for line in text.split("\n"))
                fills_page = self.columns == 1 and room < inf
                wanted = line if fills_page else min(line, max(_NARROWEST_CAPTION, 2 * sqrt(line), word))
                wanted = min(
                    self._up(wanted * slot.font_size), share if self.is_exact or room == inf else floor(share)
                )
                # A word is broken only if the whole page is too narrow for it.
                wanted = max(wanted, self._up((2 if fills_page else word) * slot.font_size))
            widths.append(max(slot.width, wanted))
        return [max(widths[column :: self.columns]) for column in range(self.columns)]

    def _caption_height(self, index: int, slot: Slot) -> float:
        if not self._captions[index]:
            return 0
        face = self.shots[index].panel.style.typeface
        lines = max(
            len(face.wrap(text, slot.caption_width / slot.font_size)) for text in self._captions[index]
        )
        return self._up((_CAPTION_GAP + lines * LINE_HEIGHT) * slot.font_size)
