"""The errors of marks that only a run shows, and notes on marks of which nothing can be seen."""

from collections import defaultdict
from collections.abc import Sequence

from liferender.errors import Place, in_shot, located
from liferender.feedback import note
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Geometry
from liferender.figure.marks.cells import CellMark
from liferender.figure.marks.sheet import Overlay, Sheet
from liferender.geometry import Rect, enclosing
from liferender.plan.time.timeline import Track
from liferender.plan.view import lattice_of
from liferender.record.anchors import Anchors
from liferender.scene.marks import Mark, owners_in
from liferender.scene.selectors import FixedCells, is_constant, unfiltered

_NOT_SHOWN = "is for `generations` that are not shown; `ghost: N` draws what is there in generation N"


def check_on_board(geometry: Geometry) -> None:
    """Text finds out whether it has room by being drawn, in the last frame in which it shows."""
    spec, sheet = geometry.spec, Sheet(geometry.spec, geometry.at_rest)
    sheet.is_trial = True
    for mark in (mark for mark in spec.panel.marks if isinstance(mark, Overlay) and mark.may_lack_room):
        frames = (n for n in reversed(range(spec.revealed)) if mark.shows_at(spec.generations[n]))
        frame = next(frames, 0 if any(map(mark.shows_at, spec.track.earlier_rows)) else None)
        if frame is not None:
            now = spec.generations[frame]
            sheet.viewport = geometry.at(frame, now)
            rows = [row for row in spec.shown if row <= now] if spec.is_spacetime else [now]
            sheet.items_of(mark, rows, now)
    if not (spec.camera.is_moving or spec.panel.crops_each):
        _note_outside(spec, geometry.at_rest.cells)


def _note_outside(spec: BoardSpec, view: Rect) -> None:
    """Of those that miss a view that stays in place. One that the scene gives is meant to cut marks off."""
    extents = defaultdict[Place | None, list[Rect]](list)
    for mark in spec.panel.marks:
        extents[mark.place] += mark.extents
    for place, rects in extents.items():
        if (box := enclosing(rects)) and not view.overlap(box):
            note(f"this mark lies outside the view, {view}; enlarge `view` or `margin`", place)
        elif box and spec.camera.is_automatic and not view.contains(box):
            note(f"this mark reaches outside the view, {view}; give a `view` or a `margin`", place)


def check_marks(shots: Sequence[Sequence[Track]]) -> None:
    """A mark that several panels or shots inherit need only fit most of them."""
    # By where a mark is written, and then by shot and panel. One that is written may be read as several.
    faults = defaultdict[Place | None, dict[tuple[int, int], str | None]](dict)
    for shot, tracks in enumerate(shots, 1):
        for panel, track in enumerate(tracks, 1):
            for mark in _written_marks(track):
                with in_shot(shot if len(shots) > 1 else None), located(mark.place):
                    fault, own = _fault(mark, track), faults[mark.place]
                own[shot, panel] = own.get((shot, panel), fault) and fault
    for place, by_board in faults.items():
        if None in by_board.values():  # Its `generations` are there to keep it off the other boards.
            by_board = {board: fault for board, fault in by_board.items() if fault != _NOT_SHOWN}
        found = {board: fault for board, fault in by_board.items() if fault}
        if found and 2 * len(found) >= len(by_board):
            where = _where(list(found), len(shots) > 1) if len(found) < sum(map(len, shots)) else ""
            note(f"{where}this mark {next(iter(found.values()))}", place)


def _written_marks(track: Track) -> list[Mark]:
    """A placement's `color` and `halo` cannot miss. If they show nowhere, its cells have died."""
    placements = {piece.owner.place for piece in track.run.world.pieces if piece.owner}
    return [mark for mark in track.panel.marks if not (mark.place and mark.place in placements)]


def _where(boards: Sequence[tuple[int, int]], is_film: bool) -> str:
    *others, last = dict.fromkeys(str(shot if is_film else panel) for shot, panel in boards)
    kind = "shot" if is_film else "panel"
    return f"in {kind}s {', '.join(others)} and {last}, " if others else f"in {kind} {last}, "


def _fault(mark: Mark, track: Track) -> str | None:
    """Why nothing of it can be seen, if that is so."""
    panel, is_diagram = track.panel, track.panel.layout == "spacetime"
    shown = track.rows if is_diagram else track.generations
    if not any(map(mark.shows_at, shown)):
        return _NOT_SHOWN if mark.cells else None
    picker = track.run.picker(owners_in(panel.marks))
    for target in mark.targets:
        anchors = Anchors(target, track.run, lattice_of(panel), shown)
        if not any(map(anchors.at, filter(mark.shows_at, shown))):
            return "picks no cells in any frame" + picker.nearest_miss(target.cells, shown[0])
    if mark.cells and not isinstance(mark.cells, FixedCells):
        tried = shown[:1] if is_constant(mark.cells) else filter(mark.shows_at, shown)
        # In a space-time diagram, coordinates mean rows, of which one generation knows nothing.
        cells = unfiltered(mark.cells) if is_diagram else mark.cells
        if not any(picker.picks_any(cells, now) for now in tried):
            return "picks no cells in any frame" + picker.nearest_miss(cells, shown[0])
    return mark.why_unseen(picker, shown) if isinstance(mark, CellMark) and not is_diagram else None
