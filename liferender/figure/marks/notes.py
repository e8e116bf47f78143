"""Notes on marks that can be drawn, but are unlikely to be what their author wanted."""

from collections.abc import Iterator, Sequence
from math import floor

from liferender.errors import located
from liferender.feedback import note
from liferender.figure.board.spec import BoardSpec
from liferender.figure.placeholders import Topic, values_of
from liferender.framing.selection import Selection
from liferender.geometry import Rect
from liferender.scene.marks import BoxMark, LineMark, Mark, OfCells, PinnedText, PlacedText, Ring, owners_in
from liferender.scene.selectors import FixedCells, Inside, Listed, Swept


def note_marks(spec: BoardSpec, view: Rect) -> None:
    """Of those that reach outside a view that stays in place."""
    places = (mark.place for mark in spec.panel.marks if not all(map(view.contains, _extents(mark))))
    for place in dict.fromkeys(places):
        where = f"{place}: " if place else ""
        note(f"{where}this mark reaches outside the view, {view}; enlarge `view` or `margin`")


def _extents(mark: Mark) -> Iterator[Rect]:
    match mark:
        case BoxMark(rect) | OfCells(Inside(rect)):
            yield rect
        case OfCells(Listed(cells)) if cells.bounds:
            yield cells.bounds
        case Ring(centre) | PlacedText(centre=centre):
            yield Rect(floor(centre[0]), floor(centre[1]), 1, 1)
        case LineMark(spots):
            yield from (Rect(floor(x), floor(y), 1, 1) for x, y in spots)


def check_marks(selections: Sequence[Selection]) -> None:
    """Raise the errors that only a run shows, and note the marks that pick no cell in any frame."""
    is_used: dict[object, bool] = {}  # by where a mark is written: panels may share one
    for selection in selections:
        for mark in selection.panel.marks:
            due = [generation for generation in selection.timeline.generations if mark.shows_at(generation)]
            if isinstance(mark, PinnedText) and due:
                values_of(Topic(selection.recording, due[:1], 1, 0), mark.text.fields, mark.text.place)
            if isinstance(mark, OfCells) and not isinstance(mark.cells, FixedCells) and due:
                is_used[mark.place] = _picks_any(mark, selection, due) or is_used.get(mark.place, False)
    for place in (place for place, is_found in is_used.items() if not is_found):
        note(f"{f'{place}: ' if place else ''}this mark picks no cells in any frame")


def _picks_any(mark: OfCells, selection: Selection, generations: list[int]) -> bool:
    picker = selection.recording.picker(owners_in(selection.panel.marks))
    with located(mark.place):
        tried = generations[:1] if isinstance(mark.cells, Swept) else generations
        return any(picker.picks_any(mark.cells, generation) for generation in tried)
