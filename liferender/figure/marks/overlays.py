"""All that is drawn over a board's cells, and the rulers beside them."""

from collections.abc import Sequence

from liferender.color import Color
from liferender.errors import located
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.lines import LineDrawer
from liferender.figure.marks.names import name_items
from liferender.figure.marks.regions import is_spacetime, picker_of, region_shown
from liferender.figure.marks.rulers import ruler_items
from liferender.figure.marks.text import TextDrawer
from liferender.paint.picture import Item
from liferender.scene.marks import (
    ArrowMark,
    BoxMark,
    LineMark,
    Mark,
    Names,
    OutlineMark,
    Paint,
    PlacedText,
    Ring,
    TextMark,
)
from liferender.scene.selectors import FixedCells, Inside, Listed, Swept


class Overlays:
    """A mark that does not depend on the cells is drawn once, for as long as the viewport stays."""

    def __init__(self, spec: BoardSpec, page: Color) -> None:
        self._spec, self._picker, self._page = spec, picker_of(spec), page
        self._marks = [] if spec.is_blank else [m for m in spec.panel.marks if not isinstance(m, Paint)]
        self._viewport: Viewport | None = None
        self._fixed: dict[Mark, list[Item]] = {}

    def items(self, viewport: Viewport, generations: Sequence[int]) -> list[Item]:
        """`generations` is the one that is shown, or those of the filled rows of a space-time diagram."""
        if viewport != self._viewport:
            self._viewport, self._fixed = viewport, {}
        panel = self._spec.panel
        items = ruler_items(viewport, panel.style, panel.palette, self._page) if panel.style.rulers else []
        for mark in self._marks:
            if not self._is_due(mark, generations):
                continue
            if (own := self._fixed.get(mark)) is None:
                with located(mark.place):
                    own = self._items(mark, viewport, generations)
                if _is_fixed(mark):
                    self._fixed[mark] = own
            items += own
        return items

    def _is_due(self, mark: Mark, generations: Sequence[int]) -> bool:
        is_reached = not is_spacetime(self._spec) or _row_needed(mark) < len(generations)
        return is_reached and any(map(mark.shows_at, generations))

    def _items(self, mark: Mark, viewport: Viewport, generations: Sequence[int]) -> list[Item]:
        spec, pen = self._spec, LineDrawer(viewport, self._spec.panel.palette)
        match mark:
            case BoxMark():
                return pen.frame(mark)
            case Ring():
                return pen.ring(mark)
            case ArrowMark():
                return pen.arrow(mark)
            case LineMark():
                return pen.line(mark)
            case TextMark():
                return TextDrawer(spec, viewport, generations[-1]).items(mark)
            case OutlineMark():
                near = viewport.cells.grown(1)
                return pen.outline(
                    region_shown(spec, self._picker, mark.cells, generations, near, 1), mark.color
                )
        assert isinstance(mark, Names)
        generation = generations[-1]
        region = self._picker.pick(mark.cells, generation)
        row = len(generations) - 1 if is_spacetime(spec) else 0
        return name_items(mark, region, spec, viewport, generation, row)


def _is_fixed(mark: Mark) -> bool:
    if isinstance(mark, OutlineMark):
        return isinstance(mark.cells, FixedCells | Swept)
    if isinstance(mark, PlacedText):
        return not mark.fill or mark.fill.alpha == 255
    return isinstance(mark, BoxMark | Ring | LineMark)


def _row_needed(mark: Mark) -> float:
    """A space-time diagram shows a mark once it has grown to it."""
    match mark:
        case BoxMark(rect) | OutlineMark(Inside(rect)):
            return rect.y
        case OutlineMark(Listed(cells)) if cells.population:
            return int(cells.ys.min())
        case Ring(centre) | PlacedText(centre=centre):
            return float(centre[1])
        case LineMark(spots):
            return float(max(y for _, y in spots))
    return 0
