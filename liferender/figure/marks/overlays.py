"""All that is drawn over a board's cells, and the rulers beside them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from liferender.color import Color
from liferender.errors import located
from liferender.feedback import note
from liferender.figure.board.rulers import ruler_items
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.marks.attached import PixelAnchors
from liferender.figure.marks.lines import LineDrawer, paths_through
from liferender.figure.marks.names import name_items
from liferender.figure.marks.regions import is_spacetime, picker_of, region_shown
from liferender.figure.marks.text import TextDrawer
from liferender.geometry import Rect
from liferender.paint.picture import Box, Item, faded
from liferender.record.cell_sets import holds
from liferender.record.sampling import Sample
from liferender.record.window import aligned, in_entries
from liferender.scene.marks import (
    ArrowMark,
    BoxMark,
    CellArrows,
    LineMark,
    Mark,
    Names,
    OutlineMark,
    Paint,
    PinnedText,
    PlacedText,
    Ring,
    Target,
    TextMark,
)
from liferender.scene.selectors import Inside, Listed, Live, is_constant


class Overlays:
    """A mark that does not depend on the cells is drawn once, for as long as the viewport stays."""

    def __init__(self, spec: BoardSpec, page: Color | None) -> None:
        self._spec, self._picker, self._page = spec, picker_of(spec), page
        self._marks = [] if spec.is_blank else [m for m in spec.panel.marks if not isinstance(m, Paint)]
        self._anchors = PixelAnchors(spec)
        self._viewport: Viewport | None = None
        self._fixed: dict[Mark, list[Item]] = {}
        self._plates: dict[Mark, Rect] = {}  # the cells under each pinned text, in the latest picture
        self._noted: set[Mark] = set()

    def items(
        self,
        viewport: Viewport,
        generations: Sequence[int],
        time: Fraction | int,
        opacities: Mapping[Mark, float],
    ) -> list[Item]:
        """`generations` is the one that is shown, or those of the filled rows of a space-time diagram.

        `time` is the last of them, or in a tween somewhat more. `opacities` are those of timed marks.
        """
        if viewport != self._viewport:
            self._viewport, self._fixed = viewport, {}
        panel = self._spec.panel
        page = self._page if panel.style.rulers else None
        items = ruler_items(viewport, panel.style, panel.palette, page) if page else []
        self._plates = {}
        for mark in self._marks:
            if not (opacity := opacities.get(mark, 1)) or not self._is_due(mark, generations):
                continue
            if (own := self._fixed.get(mark)) is None:
                with located(mark.place):
                    own = self._items(mark, viewport, generations, time)
                if _is_fixed(mark):
                    self._fixed[mark] = own
            if isinstance(mark, PinnedText) and not mark.fill and own and isinstance(own[0], Box):
                self._plates[mark] = viewport.cells_under(own[0].area)
            items += faded(own, opacity)
        return items

    def note_hidden_cells(self, sample: Sample) -> None:
        """Pinned text stands on a plate of the dead colour, so a pattern under it looks wrong."""
        for mark, plate in self._plates.items():
            if mark in self._noted or not self._spec.panel.palette.dead.alpha:
                continue
            if shared := plate.overlap(sample.rect):
                part = in_entries(
                    aligned(shared.moved(-sample.rect.x, -sample.rect.y), sample.shrink), sample.shrink
                )
                if sample.states[part.slices_in(Rect(0, 0, 0, 0))].any():
                    self._noted.add(mark)
                    note(
                        "this text hides live cells; "
                        "a `caption` covers none, and can be timed, as in `caption: {0: First, 3: Then}`",
                        mark.place,
                    )

    def _is_due(self, mark: Mark, generations: Sequence[int]) -> bool:
        is_reached = not is_spacetime(self._spec) or _row_needed(mark) < len(generations)
        return is_reached and any(map(mark.shows_at, generations))

    def _items(
        self, mark: Mark, viewport: Viewport, generations: Sequence[int], time: Fraction | int
    ) -> list[Item]:
        spec, lines = self._spec, LineDrawer(viewport, self._spec.panel, mark.line_width)
        stops = [self._anchors.of(spot, viewport, time) for spot in mark.spots]
        match mark:
            case BoxMark():
                return lines.frame(mark)
            case Ring():
                return [item for anchor in stops[0] for item in lines.ring(mark, anchor)]
            case LineMark():
                draw = lines.arrow if isinstance(mark, ArrowMark) else lines.line
                return [item for points in paths_through(stops) for item in draw(mark, points)]
            case CellArrows():
                return self._cell_arrows(mark, lines, viewport, generations)
            case TextMark():
                return TextDrawer(spec, viewport, generations[-1], self._anchors).items(mark, *stops)
            case OutlineMark():
                near = viewport.cells.grown(1)
                return lines.outline(
                    region_shown(spec, self._picker, mark.cells, generations, near, 1), mark.color
                )
        assert isinstance(mark, Names)
        generation = generations[-1]
        region = self._picker.pick(mark.cells, generation)
        row = len(generations) - 1 if is_spacetime(spec) else 0
        return name_items(mark, region, spec, viewport, generation, row)

    def _cell_arrows(
        self, mark: CellArrows, lines: LineDrawer, viewport: Viewport, generations: Sequence[int]
    ) -> list[Item]:
        """With no colour of their own, they take one that is legible on each cell."""
        spec, palette = self._spec, self._spec.panel.palette
        cells = mark.cells.select(mark.cells.inside(viewport.cells))
        ground = mark.fill.over(palette.backdrop) if mark.fill else palette.backdrop
        inks = ground.legible_text(), palette.states[1].over(ground).legible_text()
        near = cells.bounds or viewport.cells
        live = region_shown(spec, self._picker, Live(), generations, near, 1)
        return [
            lines.cell_arrow((x, y), mark.direction, mark.color or inks[is_live])
            for x, y, is_live in zip(
                cells.xs.tolist(), cells.ys.tolist(), holds(live, cells).tolist(), strict=True
            )
        ]


def _is_fixed(mark: Mark) -> bool:
    if mark.targets:
        return False
    if isinstance(mark, OutlineMark):
        return is_constant(mark.cells)
    if isinstance(mark, PlacedText):
        return not mark.fill or mark.fill.alpha == 255
    return isinstance(mark, BoxMark | Ring | LineMark)


def _row_needed(mark: Mark) -> float:
    """A space-time diagram shows a mark once it has grown to it."""
    match mark:
        case BoxMark(rect) | OutlineMark(Inside(rect)):
            return rect.y
        case OutlineMark(Listed(cells)) | CellArrows(cells) if cells.population:
            return int(cells.ys.min())
    return max((float(spot[1]) for spot in mark.spots if not isinstance(spot, Target)), default=0)
