"""The room that an automatic view leaves for marks."""

from math import ceil

from liferender.errors import located
from liferender.framing.camera import lattice_of
from liferender.framing.selection import Selection
from liferender.geometry import Rect, enclosing
from liferender.record.anchors import Anchors
from liferender.scene.marks import Names, OfCells, PlacedText, Ring, owners_in
from liferender.scene.selectors import Ghost, Hull, Lasting, Listed, unfiltered


def margin_for_marks(selection: Selection, subject: Rect) -> int:
    """Text beside objects needs room, and the larger the subject, the smaller are its cells."""
    (panel, recording, timeline), margins = selection, [1]
    for mark in panel.marks:
        if isinstance(mark, Names) or (isinstance(mark, PlacedText) and mark.targets):
            margins.append(3 + max(subject.size) // 25)
        elif isinstance(mark, Ring) and mark.targets:
            due = [generation for generation in timeline.generations if mark.shows_at(generation)]
            anchors = Anchors(mark.targets[0], recording, lattice_of(panel), timeline.generations)
            with located(mark.place):
                margins += (
                    1 + ceil((mark.radius or each.radius) - min(each.half_width, each.half_height) + 0.5)
                    for generation in {*due[:1], *due[-1:]}
                    for each in anchors.at(generation)
                )
    return max(margins)


def marked_ground(selection: Selection) -> Rect | None:
    """Ghosts and hulls; and if the scene leaves its view open, what `over` covers."""
    panel, recording, _ = selection
    is_open, rects = panel.view in (None, "track"), []
    for mark in (mark for mark in panel.marks if isinstance(mark, OfCells)):
        if isinstance(unfiltered(mark.cells), Lasting if is_open else Ghost | Hull):
            with located(mark.place):
                ground = recording.picker(owners_in(panel.marks)).pick(mark.cells, 0)
            rects.append(ground.cells.bounds if isinstance(ground, Listed) else None)
    return enclosing(rects)
