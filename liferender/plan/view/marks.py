"""What marks ask of a framing: room in an automatic view, and a loop in which their colours repeat too."""

from collections.abc import Iterator
from itertools import product
from math import ceil

from liferender.errors import located
from liferender.feedback import note
from liferender.geometry import Rect, enclosing
from liferender.life.analysis.loops import Loop
from liferender.plan.time.timeline import Track
from liferender.plan.view import Camera, lattice_of
from liferender.record.anchors import Anchors
from liferender.record.cell_sets import bounds_of
from liferender.scene.marks import Anchor, Mark, owners_in
from liferender.scene.selectors import Differing, Ghost, Hull, Lasting, Share, unfiltered

_NEAR = 20  # cells; a mark that reaches much further is meant to run off the edge
_PATIENCE = 1000  # generations to wait for followed colours to repeat, or else three periods


def margin_for_marks(track: Track, subject: Rect) -> int:
    panel, shown = track.panel, track.rows if track.is_diagram else track.generations

    def anchors(mark: Mark) -> Iterator[Anchor]:
        """In the first and the last frame in which it shows."""
        due = [generation for generation in shown if mark.shows_at(generation)] if mark.targets else []
        for target, generation in product(mark.targets, {*due[:1], *due[-1:]}):
            with located(mark.place):
                yield from Anchors(target, track.run, lattice_of(panel), shown).at(generation)

    return max(1, *(ceil(mark.margin(subject, panel.style, anchors(mark))) for mark in panel.marks))


def marked_ground(track: Track) -> Rect | None:
    """Ghosts and hulls; and in a view that is left open, all that lasts or differs, and marks nearby."""
    panel, run = track.panel, track.run
    is_open, owners, rects = panel.view in (None, "track"), owners_in(panel.marks), list[Rect | None]()
    ends = list(dict.fromkeys([track.generations[0], track.generations[-1]]))
    # Of a mark with parts, it holds only those, and not the lanes that lead away.
    shared = {mark.place for mark in panel.marks if isinstance(mark.cells, Share)}
    for mark in (each for each in panel.marks if isinstance(each.cells, Share) or each.place not in shared):
        for cells in filter(None, [mark.cells, *(target.cells for target in mark.targets)]):
            if isinstance(unfiltered(cells), Lasting | Differing if is_open else Ghost | Hull):
                with located(mark.place):
                    rects += (bounds_of(run.picker(owners).pick(cells, now)) for now in ends)
    if panel.view is None and (written := [box for mark in panel.marks if (box := enclosing(mark.extents))]):
        subject = enclosing(run.bounds(ends)) or written[0]
        near = subject.grown(_NEAR + max(subject.size))
        rects += (box for box in written if near.contains(box))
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
