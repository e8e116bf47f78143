"""Notes on marks that can be drawn, but are unlikely to be what their author wanted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import floor

from liferender.errors import Place, located
from liferender.feedback import note
from liferender.figure.block import Topic
from liferender.figure.board.spec import BoardSpec
from liferender.figure.placeholders import values_of
from liferender.geometry import Rect
from liferender.plan.time.timeline import Track
from liferender.plan.view.camera import lattice_of
from liferender.record.anchors import Anchors
from liferender.scene.marks import (
    BoxMark,
    CellArrows,
    Halo,
    Mark,
    OfCells,
    Paint,
    PinnedText,
    Target,
    owners_in,
)
from liferender.scene.selectors import FixedCells, Inside, Listed, is_constant

_PICKS_NOTHING = "picks no cells in any frame"


def note_marks(spec: BoardSpec, view: Rect) -> None:
    """Of those that reach outside a view that stays in place."""
    places = (mark.place for mark in spec.panel.marks if not all(map(view.contains, _extents(mark))))
    for place in dict.fromkeys(places):
        note(f"this mark reaches outside the view, {view}; enlarge `view` or `margin`", place)


def _extents(mark: Mark) -> Iterator[Rect]:
    match mark:
        case BoxMark(rect) | OfCells(Inside(rect)):
            yield rect
        case OfCells(Listed(cells)) | CellArrows(cells) if cells.bounds:
            yield cells.bounds
    for spot in mark.spots:
        if not isinstance(spot, Target):
            yield Rect(floor(spot[0]), floor(spot[1]), 1, 1)


def check_marks(tracks: Sequence[Track]) -> None:
    """Raise the errors that only a run shows, and note the marks that show in no frame."""
    # By where a mark is written: panels may share one, and one may be read as several.
    faults: dict[Place | None, list[str | None]] = defaultdict(list)
    for track in tracks:
        for mark in track.panel.marks:
            due = [generation for generation in track.generations if mark.shows_at(generation)]
            if isinstance(mark, PinnedText) and due:
                values_of(Topic(track.run, due[:1], 1, 0), mark.text.fields, mark.text.place)
            with located(mark.place):
                faults[mark.place].append(_fault(mark, track, due))
    for place, found in faults.items():
        if all(found):
            note(f"this mark {found[0]}", place)


def _fault(mark: Mark, track: Track, due: list[int]) -> str | None:
    """Why nothing of it can be seen, if that is so."""
    panel, run = track.panel, track.run
    if isinstance(mark, OfCells) and not due:
        return "is for `generations` that are not shown; `ghost: N` draws what is there in generation N"
    for target in mark.targets if due else ():
        anchors = Anchors(target, run, lattice_of(panel), track.generations)
        if not any(map(anchors.at, due)):
            return _PICKS_NOTHING
    if not isinstance(mark, OfCells):
        return None
    picker, cells = run.picker(owners_in(panel.marks)), mark.cells
    tried = due[:1] if is_constant(cells) else due
    if not isinstance(cells, FixedCells) and not any(picker.picks_any(cells, now) for now in tried):
        return _PICKS_NOTHING
    if isinstance(mark, Paint) and not (mark.fill or mark.labels or mark.is_drawn):
        if isinstance(mark, Halo):
            return "has only `color`, which is for live cells; a halo needs `fill`"
        if is_constant(cells) and panel.layout != "spacetime":
            region = picker.pick(cells, 0)
            if not any(picker.live_in(region, now).population for now in due):
                return (
                    "has only `color`, and none of its cells is alive in any frame; "
                    "`ghost: N` draws the cells of another generation, and `fill` tints dead ones"
                )
    return None
