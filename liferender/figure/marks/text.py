"""Text on a board: at a place among the cells, or pinned to the frame."""

from math import ceil, floor

from liferender.color import Color
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.regions import is_spacetime
from liferender.figure.placeholders import Topic, values_of
from liferender.geometry import Area, Rect
from liferender.paint.lettering import Align, line_items
from liferender.paint.picture import Box, Item, Path, Text
from liferender.scene.marks import PinnedText, PlacedText, TextMark
from liferender.scene.prose import Prose

_PADDING = 0.25  # ems, on either side of the text
_INSET = 0.4  # of pinned text from the frame
_CASING = 0.22
_ALIGNS: dict[float, Align] = {0: "left", 0.5: "centre", 1: "right"}


class TextDrawer:
    def __init__(self, spec: BoardSpec, viewport: Viewport, generation: int) -> None:
        self._spec, self._viewport, self._generation = spec, viewport, generation

    def items(self, mark: TextMark) -> list[Item]:
        """Nothing if its place lies outside the view."""
        viewport, style, text = self._viewport, self._spec.panel.style, self._text(mark)
        if not text or (isinstance(mark, PlacedText) and not self._is_in_view(mark)):
            return []
        area = viewport.area
        size = mark.font_size.pixels(viewport.medium.dpi) if mark.font_size else viewport.font_size
        size = (
            min(size, area.width / (text.longest_formula() + 2 * _PADDING))
            if text.longest_formula()
            else size
        )
        lines = text.wrapped(style.typeface, max(1, area.width / size - 2 * _PADDING))
        height = sum(line.height for line in lines)
        size = min(size, area.height / height)
        box = self._box(mark, (max(line.width for line in lines) + 2 * _PADDING) * size, height * size, size)
        align = _ALIGNS[mark.pin[0]] if isinstance(mark, PinnedText) else "centre"
        ink, casing = self._inks(mark, box)
        padding = _PADDING * size
        letters = line_items(lines, box.x + padding, box.y, box.width - 2 * padding, size, ink, align)
        # A plate under the text keeps it legible over live cells and grid lines.
        left, top, width, height = map(viewport.medium.snap, box)
        items: list[Item] = [Box(left, top, width, height, mark.fill or self._spec.panel.palette.dead)]
        if casing:
            items += (
                Path(each.outline, casing, _CASING * size, area)
                for each in letters
                if isinstance(each, Text | Path)
            )
        return [*items, *letters]

    def _text(self, mark: TextMark) -> Prose:
        if not isinstance(mark, PinnedText):
            return mark.text
        subject = Topic(self._spec.recording, [self._generation], 1, 0)
        text = mark.text.filled(values_of(subject, mark.text.fields, mark.text.place)[0])
        text.check(self._spec.panel.style.typeface)
        return text

    def _is_in_view(self, mark: PlacedText) -> bool:
        area, (x, y) = self._viewport.area, self._viewport.centre(*mark.centre)
        return 0 <= x - area.x <= area.width and 0 <= y - area.y <= area.height

    def _box(self, mark: TextMark, width: float, height: float, size: float) -> Area:
        area = self._viewport.area
        spare = area.width - width, area.height - height
        if isinstance(mark, PinnedText):
            insets = (min(_INSET * size, room / 2) for room in spare)
            dx, dy = (
                inset + share * (room - 2 * inset)
                for inset, share, room in zip(insets, mark.pin, spare, strict=True)
            )
        else:
            assert isinstance(mark, PlacedText)
            x, y = self._viewport.centre(*mark.centre)
            dx, dy = min(x - area.x - width / 2, spare[0]), min(y - area.y - height / 2, spare[1])
        return Area(area.x + max(0, dx), area.y + max(0, dy), width, height)

    def _inks(self, mark: TextMark, box: Area) -> tuple[Color, Color | None]:
        """The text's colour; and that of a line round it, if both live and dead cells show through."""
        palette, fill = self._spec.panel.palette, mark.fill
        if not fill:
            return mark.color or palette.ink, None
        share = self._live_share(box) if fill.alpha < 255 else 0
        under = fill.over(palette.states[1].over(palette.backdrop) if share > 0.5 else palette.backdrop)
        return mark.color or under.legible_text(), under if 0 < share < 1 else None

    def _live_share(self, box: Area) -> float:
        viewport = self._viewport
        if is_spacetime(self._spec):
            return 0.5
        first, size, lattice = viewport.cells, viewport.cell_size, viewport.lattice
        x, y = viewport.centre(first.x, first.y)
        # The letters keep clear of the plate's edges.
        inset = min(box.width, box.height) / 4
        top, bottom = (
            (edge - y) / size / lattice.row_height + 0.5
            for edge in (box.y + inset, box.y + box.height - inset)
        )
        shear = (top + bottom - 1) / 2 * float(lattice.shear)
        left, right = ((edge - x) / size + shear + 0.5 for edge in (box.x + inset, box.x + box.width - inset))
        under = Rect.between(floor(left), floor(top), ceil(right), ceil(bottom)).moved(first.x, first.y)
        states = self._spec.recording.at(self._generation).window(under, max(1, floor(1 / size)))
        return float((states != 0).mean())
