"""Chooses what part of the plane a panel shows."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import cycle
from math import ceil, floor
from typing import TYPE_CHECKING, NamedTuple

from liferender import limits
from liferender.errors import InputError, located
from liferender.geometry import Rect, enclosing
from liferender.lattice import Exact, Region
from liferender.limits import THOROUGH
from liferender.plan import policy
from liferender.plan.time.timeline import Track
from liferender.plan.view import Camera, fills_its_bounds, holding, lattice_of
from liferender.record.run import Run
from liferender.scene.spec import Panel


class Framing(NamedTuple):
    """What a view depends on, besides its track."""

    fps: Fraction
    is_timed: bool = False  # The shot has a `duration`.
    suits_a_screen: bool = False  # Margins go by the subject's size, and empty boards are cropped.
    is_animated: bool = False


if TYPE_CHECKING:
    from liferender.life.analysis.outcome import Outcome


def with_cameras(tracks: Sequence[Track], framing: Framing) -> list[Track]:
    """Those that have cameras keep them."""
    return _with_common_views(
        [track._replace(cameras=track.cameras or _cameras(track, framing)) for track in tracks]
    )


def _cameras(track: Track, framing: Framing) -> list[Camera]:
    panel = track.panel
    with located(panel.place("keyframes", "view", "generations")):
        if panel.layout == "strip":
            limits.check_boards(len(track.generations))
        tracks = not track.loops and (panel.view == "track" or _needs_tracking(track, framing.is_timed))
        if panel.keyframes or tracks:
            from liferender.plan.view.zooms import zooming_camera

            return [zooming_camera(track, framing.fps)]
        is_free = framing.suits_a_screen and not (panel.style.cell_size or panel.place.has("reveal"))
        if track.story.is_vast and is_free and framing.is_animated and panel.layout == "single":
            from liferender.plan.view.dives import diving

            return [diving(track, _steady_cameras(track, is_free)[0], framing.fps)]
        if not track.is_diagram:
            return _steady_cameras(track, is_free)
        (camera,) = _steady_cameras(track._replace(generations=track.rows), is_free)
        return [replace(camera, rows=_rows_in_view(track))]


def _rows_in_view(track: Track) -> range | None:
    view, rows = track.panel.view, track.rows
    if not isinstance(view, Rect) or view.height == 1:
        return None
    if view.y > rows[-1]:
        raise InputError(
            f"the view starts at generation {view.y:,}, but the diagram ends at {rows[-1]:,}",
            "In one dimension y is the generation. Lower it, or give more `generations`.",
        )
    if view.y and view.y < rows[0]:  # A view that gives no y has 0, and begins with the first row.
        raise InputError(
            f"the view starts at generation {view.y:,}, but the diagram starts at {rows[0]:,}",
            "In one dimension a view's y is the generation, not the row. "
            f"Write `y: {rows[min(max(0, view.y), len(rows) - 1)]}`, or lower `start`.",
        )
    return range(top := bisect_left(rows, view.y), top + view.height)


def _needs_tracking(track: Track, is_timed: bool) -> bool:
    if track.panel.view is not None or not track.is_auto or track.panel.is_stack:
        return False
    from liferender.plan.time.stories import needs_tracking

    return needs_tracking(track, is_timed)


def _with_common_views(tracks: Sequence[Track]) -> list[Track]:
    """Panels that show one pattern get the view that holds each of theirs; `uniform` ones get one size."""
    sharing, uniform = (defaultdict[int | None, list[Camera]](list) for _ in range(2))
    for track in tracks:
        if _shares_view(track):
            sharing[track.panel.view_pool].append(track.camera)
        elif _is_uniform(track):
            uniform[track.panel.uniform_pool] += track.cameras
    widest = {
        pool: holding(max(cameras, key=lambda camera: bool(camera.region)), cameras)
        for pool, cameras in sharing.items()
    }
    largest = {pool: _largest_sides(cameras) for pool, cameras in uniform.items()}

    def cameras_of(track: Track) -> Sequence[Camera]:
        panel = track.panel
        if _shares_view(track):
            return [holding(track.camera, [widest[panel.view_pool]])]
        if _is_uniform(track):
            return [_centred_in(largest[panel.uniform_pool], camera, panel) for camera in track.cameras]
        return track.cameras

    return [track._replace(cameras=cameras_of(track)) for track in tracks]


def _shares_view(track: Track) -> bool:
    panel, camera = track.panel, track.cameras[0]
    return panel.view_pool is not None and not (panel.crops_each or camera.is_moving or camera.zooms)


def _is_uniform(track: Track) -> bool:
    return track.panel.uniform_pool is not None and not track.cameras[0].zooms


def _largest_sides(cameras: Sequence[Camera]) -> tuple[Exact, Exact]:
    shown = [camera.region or camera.rect for camera in cameras]
    return max(each.width for each in shown), max(each.height for each in shown)


def _centred_in(sides: tuple[Exact, Exact], camera: Camera, panel: Panel) -> Camera:
    """With an odd number of cells to spare, the one left over goes to the right or below."""
    shown = camera.region or camera.rect
    across, down = sides[0] - shown.width, sides[1] - shown.height if panel.world.rule.dimensions == 2 else 0
    rect, region = camera.rect, camera.region
    rect = Rect(rect.x - across // 2, rect.y - down // 2, rect.width + ceil(across), rect.height + ceil(down))
    region = region and region.grown(Fraction(across, 2), Fraction(down, 2))
    return replace(camera, rect=rect, region=region)


def _steady_cameras(track: Track, is_free: bool) -> list[Camera]:
    """`is_free` says that nothing counts on how many cells are in view."""
    panel, run = track.panel, track.run
    is_table = run.world.pattern.is_board and not run.world.rule.holds_numbers  # [[20000]] is only a seed.
    whole = _finite_board(run) or (is_table and run.world.pattern.extent)
    if isinstance(panel.view, Rect):
        return [Camera(_padded(run, panel.view, 0), is_automatic=False)]
    if panel.view is None and not whole and (row := run.world.typed_row):
        whole = enclosing([row, *run.bounds(track.generations)])
    if panel.view is None and whole:
        if is_free and (part := _used_part(track, whole)):
            return [Camera(part, is_automatic=False)]
        rect, lattice = _padded(run, whole, panel.margin or 0), lattice_of(panel)
        return [Camera(rect, is_automatic=False, region=lattice.around(rect) if lattice.shear else None)]
    if panel.view is None and is_free and (machine := _machine_on_tape(track)):
        margin = max(machine.size) // policy.MARGIN_SHARE if panel.margin is None else panel.margin
        return [Camera(_padded(run, machine, margin))]
    return _automatic(track, is_free and not whole)


def _machine_on_tape(track: Track) -> Rect | None:
    panel, box = track.panel, track.run.at(track.generations[0]).bounds
    if not box or max(box.size) < max(policy.SHORTEST_TAPE, policy.TAPE_SHAPE * min(box.size)):
        return None
    if panel.marks or panel.layout != "single" or track.loops or lattice_of(panel).shear:
        return None
    from liferender.plan.view.tapes import machine_on_tape

    return machine_on_tape(track)


def _used_part(track: Track, board: Rect) -> Rect | None:
    """Of a large finite board that is mostly empty, and on which all else would be too small to see."""
    if (
        track.run.world.pattern.is_board
        or lattice_of(track.panel).shear
        or max(board.size) < policy.LARGE_BOARD
    ):
        return None
    used = enclosing(track.run.bounds(track.generations))
    if not used or max(used.size) * policy.EMPTY_BOARD > max(board.size):
        return None
    return _padded(track.run, used, track.panel.margin or max(2, max(used.size) // 8)).overlap(board)


def _automatic(track: Track, is_free: bool) -> list[Camera]:
    panel, run = track.panel, track.run
    if panel.view == "follow" or (panel.view in (None, "track") and _loops_in_flight(track)):
        cameras = [_following(run, track.outcome or run.outcome(THOROUGH), track.generations)]
    else:
        marked = enclosing([_marked_ground(track), _envelope(track)])
        cameras = [Camera(_padded(run, enclosing([rect, marked]), 0)) for rect in _subjects(track)]
    margin = panel.margin
    if margin is None:
        longest = max(max(camera.rect.size) for camera in cameras)
        margin = max(_least_margin(track, cameras[0].rect), longest // policy.MARGIN_SHARE * is_free)
    if lattice_of(panel).shear:
        pairs = zip(cameras, _upright(track, cameras), strict=True)
        cameras = [replace(each, region=region.grown(margin, margin)) for each, region in pairs]
    return [replace(each, rect=_padded(run, each.rect, margin)) for each in cameras]


def _marked_ground(track: Track) -> Rect | None:
    if not track.panel.marks or track.run.world.rule.dimensions == 1:
        return None
    from liferender.plan.view.marks import marked_ground

    return marked_ground(track)


def _envelope(track: Track) -> Rect | None:
    if track.panel.view is not None or not track.panel.palette.trail or track.panel.crops_each:
        return None
    from liferender.plan.view.trail import envelope

    return envelope(track)


def _least_margin(track: Track, subject: Rect) -> int:
    if not track.panel.marks:
        return 1
    from liferender.plan.view.marks import margin_for_marks

    return margin_for_marks(track, subject)


def _upright(track: Track, cameras: Sequence[Camera]) -> list[Region]:
    """For each camera, the region of the cells that ever live in its slanted rectangle."""
    from liferender.plan.view.regions import regions_of

    panel, run = track.panel, track.run
    lattice, generations = lattice_of(panel), _exposed(track)[: 1 if panel.view == "first" else None]
    views = list(zip(generations, cycle(cameras)))
    rects = [camera.at(generation).grown(camera.is_moving) for generation, camera in views]
    found = [
        region and region.moved(*lattice.corner(*(-offset for offset in camera.offset(generation))))
        for region, (generation, camera) in zip(
            regions_of(run, generations, rects, lattice), views, strict=True
        )
    ]
    return [
        enclosing(found[index :: len(cameras)]) or lattice.region(camera.rect)
        for index, camera in enumerate(cameras)
    ]


def _loops_in_flight(track: Track) -> bool:
    outcome = track.outcome
    return bool(outcome and any(outcome.shift) and track.panel.layout == "single")


def _subjects(track: Track) -> list[Rect | None]:
    """What an automatic view that stays in place must hold."""
    panel, run = track.panel, track.run
    if panel.view == "trail":
        from liferender.plan.view.trail import trail_views

        return trail_views(track)
    if panel.crops_each and panel.layout == "strip":
        return run.bounds(track.generations)
    if panel.view == "first":
        return run.bounds(track.generations[:1])
    if panel.view == "core":
        from liferender.plan.view.core import core_view

        return [core_view(track)]
    track = track._replace(generations=_exposed(track))
    if _is_open(panel) and _may_lose_ships(track):
        from liferender.plan.view.core import without_escaped_ships

        if staying := without_escaped_ships(track):
            return [staying]
    return [enclosing(run.bounds(track.generations))]


def _is_open(panel: Panel) -> bool:
    """Whether its view of a 2-D board is left to be chosen. So is `track` in a loop, which needs no zoom."""
    return panel.view in (None, "track") and panel.layout != "spacetime" and panel.world.rule.dimensions == 2


def _exposed(track: Track) -> Sequence[int]:
    """A long exposure shows all the ground that was used before its generations, too."""
    panel, last = track.panel, track.generations[-1]
    is_exposure = panel.style.trail_length == "all" and panel.palette.trail
    if not (is_exposure and _is_open(panel)) or track.loops or panel.crops_each:
        return track.generations
    return [*range(0, last, last // policy.EXPOSURE_SAMPLES + 1), last]


def _may_lose_ships(track: Track) -> bool:
    """A quick test that spares the search where the pattern has hardly grown, or fills its bounds."""
    if track.outcome and track.outcome.kind == "gun":
        return True
    if not track.story.glances:  # They have been to the end already. Otherwise this is the way there.
        track.run.bounds(track.generations)
    start, last = track.run.at(0).bounds, track.run.at(track.generations[-1])
    if not (end := last.bounds) or (start and start.grown(policy.LEAST_ROOM).contains(end)):
        return False
    return not fills_its_bounds(last, end)


def _finite_board(run: Run) -> Rect | None:
    board = run.world.board
    return board.rect if board and board.is_finite else None


def _padded(run: Run, rect: Rect | None, margin: int) -> Rect:
    world = run.world
    rect = rect or run.at(0).bounds or world.pattern.extent or _finite_board(run) or Rect(0, 0, 1, 1)
    if world.rule.dimensions == 1:
        return Rect(rect.x - margin, 0, rect.width + 2 * margin, 1)
    return rect.grown(margin)


def _following(run: Run, outcome: "Outcome", generations: Sequence[int]) -> Camera:
    if not any(outcome.shift):
        found = (
            "none was found within the search's budget"
            if outcome.kind == "unknown"
            else f"this pattern's kind is: {outcome.kind}"
        )
        raise InputError(
            f"`follow` needs a spaceship, a puffer or a rake, but {found}", "Use `view: all`, or a rectangle."
        )
    if outcome.growth:
        from liferender.plan.view.puffers import following_engine

        return following_engine(run, outcome.growth, generations[0])
    velocity = Fraction(outcome.shift[0], outcome.cycle), Fraction(outcome.shift[1], outcome.cycle)
    camera = Camera(Rect(0, 0, 1, 1), True, velocity, generations[0])
    steady = max(generations[0], outcome.since)
    surveyed = [
        *(generation for generation in generations if generation < steady),
        *range(steady, steady + outcome.cycle),
    ]
    boxes = []
    for generation, box in zip(surveyed, run.bounds(surveyed), strict=True):
        dx, dy = camera.offset(generation)
        if box:
            boxes.append(
                Rect.between(
                    floor(box.x - dx), floor(box.y - dy), ceil(box.right - dx), ceil(box.bottom - dy)
                )
            )
    return replace(camera, rect=enclosing(boxes) or camera.rect)
