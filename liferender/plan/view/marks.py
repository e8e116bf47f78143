"""What marks ask of a framing: room in an automatic view, and a loop in which their colours repeat too."""

from math import ceil

from liferender.errors import located
from liferender.feedback import note
from liferender.geometry import Rect, enclosing
from liferender.life.analysis.loops import Loop
from liferender.plan.time.timeline import Track
from liferender.plan.view.camera import Camera, lattice_of
from liferender.record.anchors import Anchors
from liferender.scene.marks import Names, OfCells, PlacedText, Ring, owners_in
from liferender.scene.selectors import Ghost, Hull, Lasting, Listed, unfiltered

_PATIENCE = 1000  # generations to wait for followed colours to repeat, or else three periods


def margin_for_marks(track: Track, subject: Rect) -> int:
    """Text beside objects needs room, and the larger the subject, the smaller are its cells."""
    panel, run, margins = track.panel, track.run, [1]
    for mark in panel.marks:
        if isinstance(mark, Names) or (isinstance(mark, PlacedText) and mark.targets):
            margins.append(3 + max(subject.size) // 25)
        elif isinstance(mark, Ring) and mark.targets:
            due = [generation for generation in track.generations if mark.shows_at(generation)]
            anchors = Anchors(mark.targets[0], run, lattice_of(panel), track.generations)
            with located(mark.place):
                margins += (
                    1 + ceil((mark.radius or each.radius) - min(each.half_width, each.half_height) + 0.5)
                    for generation in {*due[:1], *due[-1:]}
                    for each in anchors.at(generation)
                )
    return max(margins)


def marked_ground(track: Track) -> Rect | None:
    """Ghosts and hulls; and if the scene leaves its view open, what `over` covers."""
    panel, run = track.panel, track.run
    is_open, rects = panel.view in (None, "track"), []
    for mark in (mark for mark in panel.marks if isinstance(mark, OfCells)):
        if isinstance(unfiltered(mark.cells), Lasting if is_open else Ghost | Hull):
            with located(mark.place):
                ground = run.picker(owners_in(panel.marks)).pick(mark.cells, 0)
            rects.append(ground.cells.bounds if isinstance(ground, Listed) else None)
    return enclosing(rects)


def with_owners_settled(loop: Loop, track: Track, camera: Camera) -> Loop:
    """Delayed until the colours that follow its cells repeat as well."""
    if not (owners := owners_in(track.panel.marks)):
        return loop
    picker, before = track.run.picker(owners), None
    last_taken = max(generation for owner in owners for generation, _ in owner.takes)
    first = loop.start + max(0, -((loop.start - last_taken) // loop.period)) * loop.period
    for generation in range(first, first + max(_PATIENCE, 3 * loop.period) + 1, loop.period):
        view = camera.at(generation).grown(track.run.world.rule.radius)  # A halo reaches in.
        owned = (picker.live_among(owner, generation, view) for owner in owners)
        now = [cells.select(cells.inside(view)).moved(-view.x, -view.y) for cells in owned]
        if before and all(a.same_as(b) for a, b in zip(before, now, strict=True)):
            return loop._replace(start=generation - loop.period)
        before = now
    note("the cells loop, but the colours that follow them do not; give a number of `generations`")
    return loop
