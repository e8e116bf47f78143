"""Turns the first guess at a loop into one without a seam.

Only what is in view has to repeat, and a view grows to fill its canvas. So a loop's camera is chosen here,
with a `reach` that no layout will pass, and the loop is closed on all that ground.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import gcd, inf, lcm

from liferender import limits
from liferender.errors import located
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.life.analysis.budget import Budget, OutOfBudget
from liferender.life.analysis.loops import Loop, loop_in_view
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.limits import THOROUGH
from liferender.plan.time.spans import DEFAULT_GENERATIONS, Span, no_period, one_cycle
from liferender.plan.time.timeline import Track
from liferender.plan.view import Camera, lattice_of
from liferender.plan.view.views import Framing, with_cameras
from liferender.scene.spec import Group, Panel
from liferender.scene.syntax.scalars import Length

Canvas = tuple[Length | None, Length | None]
_LEAST_FILL = 0.5  # of the size that a cell would have with no text around its board, and no rounding
_USUAL_SIDE = 2000  # pixels; with no size given, a larger view has several cells to a pixel


def with_closed_loops(
    tracks: Sequence[Track], spans: Sequence[Span], root: Group, canvas: Canvas, framing: Framing
) -> list[Track]:
    """The loops come with their cameras."""
    pools = {track.panel.view_pool for track in tracks if track.loops} - {None}
    related = [track for track in tracks if track.loops or track.panel.view_pool in pools]
    framed = {track.panel.number: track for track in with_cameras(related, framing)}
    canvases = {
        only.number: canvas if group is root else (group.width, group.height)
        for group in root.groups()
        if len(group.members) == 1 and isinstance(only := group.members[0].content, Panel)
    }
    closed = []
    for track, span in zip(tracks, spans, strict=True):
        if track.loops:
            with located(track.panel.place("generations")):
                sides = canvases.get(track.panel.number, (None, None))
                track = _closed(framed[track.panel.number], span.start, sides) or _unlooped(span, track.step)
        closed.append(track)
    with located(root.place("generations", "panels")):
        return _in_step(closed)


def _unlooped(span: Span, step: int) -> Track:
    return span._replace(outcome=None, length=DEFAULT_GENERATIONS).track(step)


def _closed(track: Track, start: int, canvas: Canvas) -> Track | None:
    """One seamless loop of what is in view; None if a loop that was not asked for was not found."""
    panel, outcome = track.panel, track.outcome
    assert outcome
    reach, shrink = _reach(panel, track.camera, (None, None) if panel.layout == "strip" else canvas)
    camera = replace(track.camera, reach=reach)
    if outcome.growth and camera.is_moving:
        from liferender.plan.view.puffers import steady_from

        outcome = outcome._replace(since=steady_from(track.run, outcome, replace(camera, rect=reach), start))
        track = track._replace(generations=[outcome.since], outcome=outcome)
    # In a rectangle, what a puffer or a rake leaves behind may loop.
    elif (
        any(outcome.shift) and not camera.is_moving and not (outcome.growth and isinstance(panel.view, Rect))
    ):
        if panel.layout == "single":
            kind = outcome.kind if outcome.growth else "spaceship"
            note(f"a {kind} loops without a seam only with `view: follow`")
        return track
    watched = replace(camera, rect=reach)
    try:
        loop = _earliest_loop(track, outcome, start, watched, shrink)
    except OutOfBudget:
        if panel.generations == "period":
            raise no_period() from None
        return None
    loop = _warmed_up(loop, track, outcome, watched, shrink)
    if panel.marks:
        from liferender.plan.view.marks import with_owners_settled

        loop = with_owners_settled(loop, track, watched)
    generations, still = one_cycle(*loop, track.step), 0
    if panel.palette.trail and outcome.kind is Kind.GUN:  # It waited for its trail, but keeps its phase.
        still = min(range(len(generations)), key=lambda frame: (generations[frame] - start) % outcome.cycle)
    # Boards that are each cropped to themselves need new views for their new generations.
    cameras = [camera] if len(track.cameras) == 1 else []
    return track._replace(generations=generations, loop_still=still, cameras=cameras)


def _reach(panel: Panel, camera: Camera, canvas: Canvas) -> tuple[Rect, int]:
    """The most that it could show on that canvas; and the cells across a pixel, at the least."""
    lattice, dpi, asked = lattice_of(panel), panel.style.dpi, panel.style.cell_size
    region = camera.region or lattice.region(camera.rect)
    spans = float(region.width), float(region.height) * lattice.row_height
    sides = [side.pixels(dpi) if side else inf for side in canvas]
    fitting = min(side / span for side, span in zip(sides, spans, strict=True))
    largest = asked.pixels(dpi) if asked else fitting if fitting < inf else _USUAL_SIDE / max(spans)
    if camera.is_automatic and fitting < inf:
        cell = min(largest, fitting * _LEAST_FILL)
        dx, dy = (
            Fraction(side / cell - span) / 2 + 1 if side < inf else 0
            for side, span in zip(sides, spans, strict=True)
        )
        region = region.grown(
            dx, dy / Fraction(lattice.row_height) if panel.world.rule.dimensions == 2 else 0
        )
    return lattice.covering(region), max(1, int(1 / largest))


def _earliest_loop(track: Track, outcome: Outcome, start: int, camera: Camera, shrink: int) -> Loop:
    panel = track.panel
    if camera.is_moving:
        major = panel.style.grid_major if panel.style.grid is not False else 0
        # Major grid lines must come round too.
        return Loop(
            track.generations[0], outcome.cycle * (major // gcd(major, *outcome.shift) if major else 1)
        )
    # Labels and `fate` colours depend on the cells just outside the view.
    looks_out = panel.all_labels or panel.style.fate
    view = camera.rect.grown(panel.world.rule.radius if looks_out else 0)
    return loop_in_view(track.run.at(start), outcome, view, shrink, Budget(THOROUGH))


def _warmed_up(loop: Loop, track: Track, outcome: Outcome, camera: Camera, shrink: int) -> Loop:
    """The same loop, late enough for its trails and ages to repeat too."""
    palette = track.panel.palette
    warm_up = palette.memory
    if palette.keeps_trail:
        warm_up = max(warm_up, loop.period) + camera.crossing_time
    if not warm_up or _was_looping(track, outcome, loop.start - warm_up, camera, shrink):
        return loop
    return loop._replace(start=loop.start + -(-warm_up // loop.period) * loop.period)


def _was_looping(track: Track, outcome: Outcome, earlier: int, camera: Camera, shrink: int) -> bool:
    if earlier < 0 or camera.is_moving:
        return earlier >= outcome.since
    try:
        return (
            loop_in_view(track.run.at(earlier), outcome, camera.rect, shrink, Budget(THOROUGH)).start
            == earlier
        )
    except OutOfBudget:
        return False


def _in_step(tracks: Sequence[Track]) -> list[Track]:
    """Loops that play side by side, each repeated until all come round together."""
    playing = [track for track in tracks if track.panel.layout == "single"]
    together = lcm(*(track.frames for track in playing if track.loops))
    if any(track.is_auto for track in playing):  # It never fails, and `pacing.py` cuts these short.
        together = min(together, limits.FRAMES)
    limits.check_frames(frames := max([together, *(track.frames for track in playing)]))

    def repeated(track: Track) -> Track:
        first = track.generations[0]
        return track._replace(generations=range(first, first + frames * track.step, track.step))

    return [repeated(track) if track.loops and track.panel.layout == "single" else track for track in tracks]
