"""Text on a board: at a place among the cells, beside some of them, or pinned to the frame."""

from collections.abc import Sequence
from math import floor

from liferender.color import Color
from liferender.figure.block import Topic
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.attached import PixelAnchor, PixelAnchors
from liferender.figure.marks.regions import is_spacetime
from liferender.figure.placeholders import values_of
from liferender.geometry import Area
from liferender.paint.lettering import Align, line_items
from liferender.paint.picture import Box, Item, Path, Text
from liferender.scene.marks import PinnedText, TextMark
from liferender.scene.prose import Prose
from liferender.text.lines import Line

_PADDING = 0.25  # ems, on either side of the text
_INSET = 0.4  # of pinned text from the frame
_GAP = 0.2  # from an object that it goes with
_VEIL = 170  # alpha; enough to fade grid lines
_CASING = 0.22
_ALIGNS: dict[float, Align] = {0: "left", 0.5: "centre", 1: "right"}


class TextDrawer:
    def __init__(self, spec: BoardSpec, viewport: Viewport, generation: int, anchors: PixelAnchors) -> None:
        self._spec, self._viewport, self._generation = spec, viewport, generation
        self._anchors = anchors

    def items(self, mark: TextMark, anchors: Sequence[PixelAnchor] = ()) -> list[Item]:
        """Pinned text has no anchors. Other text is written at each of those that lie in the view."""
        viewport, style, text = self._viewport, self._spec.panel.style, self._text(mark)
        if not text:
            return []
        area = viewport.safe_area
        size = mark.font_size.pixels(viewport.medium.dpi) if mark.font_size else viewport.font_size
        size = (
            min(size, area.width / (text.longest_formula() + 2 * _PADDING))
            if text.longest_formula()
            else size
        )
        lines = text.wrapped(style.typeface, max(1, area.width / size - 2 * _PADDING))
        height = sum(line.height for line in lines)
        size = min(size, area.height / height)
        sides = (max(line.width for line in lines) + 2 * _PADDING) * size, height * size
        if isinstance(mark, PinnedText):
            boxes = [self._pinned(mark, *sides, size)]
        else:
            boxes = [self._at(mark, anchor, *sides) for anchor in anchors if self._is_in_view(anchor)]
        return [item for box in boxes for item in self._written(mark, lines, box, size)]

    def _written(self, mark: TextMark, lines: Sequence[Line], box: Area, size: float) -> list[Item]:
        viewport, area = self._viewport, self._viewport.area
        align = _ALIGNS[mark.pin[0]] if isinstance(mark, PinnedText) else "centre"
        ink, casing = self._inks(mark, box)
        padding = _PADDING * size
        letters = line_items(lines, box.x + padding, box.y, box.width - 2 * padding, size, ink, align)
        # A plate under the text keeps it legible over live cells and grid lines.
        left, top, width, height = map(viewport.medium.snap, box)
        palette = self._spec.panel.palette
        plate = mark.fill or (palette.backdrop if palette.scale else palette.dead)
        if mark.targets and not mark.fill:
            # It keeps clear of its object. A solid plate would only cut a moving hole in a lane or a trail.
            plate = plate._replace(alpha=min(plate.alpha, _VEIL) if viewport.line else 0)
        items: list[Item] = [Box(left, top, width, height, plate)] if plate.alpha or not mark.targets else []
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
        subject = Topic(self._spec.run, [self._generation], 1, 0)
        text = mark.text.filled(values_of(subject, mark.text.fields, mark.text.place)[0])
        text.check(self._spec.panel.style.typeface)
        return text

    def _is_in_view(self, anchor: PixelAnchor) -> bool:
        area, (x, y) = self._viewport.area, anchor.centre
        return 0 <= x - area.x <= area.width and 0 <= y - area.y <= area.height

    def _pinned(self, mark: PinnedText, width: float, height: float, size: float) -> Area:
        area = self._viewport.safe_area
        spare = area.width - width, area.height - height
        insets = (min(_INSET * size, room / 2) for room in spare)
        dx, dy = (
            inset + share * (room - 2 * inset)
            for inset, share, room in zip(insets, mark.pin, spare, strict=True)
        )
        return Area(area.x + max(0, dx), area.y + max(0, dy), width, height)

    def _at(self, mark: TextMark, anchor: PixelAnchor, width: float, height: float) -> Area:
        """Text leaves its side of an object only if the board's edge would push it onto the object."""
        if not mark.targets:
            return self._moved_in(anchor.beside((0, 0), width, height))
        gap = _GAP * self._viewport.font_size
        anchor = anchor._replace(half_width=anchor.half_width + gap, half_height=anchor.half_height + gap)
        sides = self._anchors.sides(mark, self._viewport, width + gap, height + gap)
        boxes = [self._moved_in(anchor.beside(side, width, height)) for side in sides]
        return next((box for box in boxes if anchor.is_clear_of(box, gap)), boxes[0])

    def _moved_in(self, box: Area) -> Area:
        area = self._viewport.area
        dx, dy = min(box.x - area.x, area.width - box.width), min(box.y - area.y, area.height - box.height)
        return box._replace(x=area.x + max(0, dx), y=area.y + max(0, dy))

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
        inset = min(box.width, box.height) / 4  # The letters keep clear of the plate's edges.
        under = viewport.cells_under(
            Area(box.x + inset, box.y + inset, box.width - 2 * inset, box.height - 2 * inset)
        )
        states = self._spec.run.at(self._generation).window(under, max(1, floor(1 / viewport.cell_size)))
        return float((states != 0).mean())
