"""Chooses what part of the plane a panel shows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import cycle
from math import ceil, floor
from typing import NamedTuple

from liferender import limits
from liferender.errors import InputError, located
from liferender.geometry import Rect, enclosing
from liferender.lattice import Exact, Region, spanning
from liferender.life.analysis.budget import THOROUGH
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.plan.time.selection import Selection
from liferender.plan.view.camera import Camera, lattice_of
from liferender.plan.view.core import core_view, default_view
from liferender.record.run import Run
from liferender.scene.spec import Panel


class Framing(NamedTuple):
    """A selection with its views: one camera, or for `view: each` in a strip one for each generation."""

    selection: Selection
    cameras: Sequence[Camera]

    @property
    def camera(self) -> Camera:
        """One view that holds all the others."""
        return _holding(self.cameras[0], self.cameras)


def _holding(camera: Camera, others: Sequence[Camera]) -> Camera:
    rect = enclosing(each.rect for each in others) or camera.rect
    return replace(camera, rect=rect, region=camera.region and spanning(each.region for each in others))


def frame(selection: Selection, fps: Fraction) -> Framing:
    panel = selection.panel
    with located(panel.place("keyframes" if panel.keyframes else "view" if panel.view else "generations")):
        if panel.layout == "strip":
            limits.check_boards(len(selection.timeline.generations))
        if panel.keyframes or (panel.view == "track" and not selection.timeline.loops):
            from liferender.plan.view.zooms import zooming_camera

            return Framing(selection, [zooming_camera(selection, fps)])
        return Framing(selection, _cameras(selection))


def with_common_views(framings: Sequence[Framing]) -> list[Framing]:
    """Panels that show one pattern get the view that holds each of theirs; `uniform` ones get one size."""
    sharing, uniform = (
        defaultdict[int | None, list[Camera]](list),
        defaultdict[int | None, list[Camera]](list),
    )
    for framing in framings:
        if _shares_view(framing):
            sharing[framing.selection.panel.view_pool].append(framing.camera)
        elif _is_uniform(framing):
            uniform[framing.selection.panel.uniform_pool] += framing.cameras
    widest = {
        pool: _holding(max(cameras, key=lambda camera: bool(camera.region)), cameras)
        for pool, cameras in sharing.items()
    }
    largest = {pool: _largest_sides(cameras) for pool, cameras in uniform.items()}

    def cameras_of(framing: Framing) -> Sequence[Camera]:
        panel = framing.selection.panel
        if _shares_view(framing):
            return [_holding(framing.camera, [widest[panel.view_pool]])]
        if _is_uniform(framing):
            return [_centred_in(largest[panel.uniform_pool], camera, panel) for camera in framing.cameras]
        return framing.cameras

    return [framing._replace(cameras=cameras_of(framing)) for framing in framings]


def _shares_view(framing: Framing) -> bool:
    panel, camera = framing.selection.panel, framing.cameras[0]
    return panel.shares_view and not (panel.crops_each or camera.is_moving or camera.zooms)


def _is_uniform(framing: Framing) -> bool:
    return framing.selection.panel.uniform_pool is not None and not framing.cameras[0].zooms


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


def _cameras(selection: Selection) -> list[Camera]:
    panel, run, _ = selection
    whole = _finite_board(run) or (run.world.pattern.is_board and run.world.pattern.extent)
    if isinstance(panel.view, Rect):
        return [Camera(_padded(run, panel.view, 0), is_automatic=False)]
    if panel.view is None and whole:
        rect, lattice = _padded(run, whole, panel.margin or 0), lattice_of(panel)
        return [Camera(rect, is_automatic=False, region=lattice.around(rect) if lattice.shear else None)]
    return _automatic(selection)


def _automatic(selection: Selection) -> list[Camera]:
    panel, run, timeline = selection
    if panel.view == "follow" or (panel.view in (None, "track") and _loops_in_flight(selection)):
        cameras = [_following(run, timeline.outcome or run.outcome(THOROUGH), timeline.generations)]
    else:
        marked = _marked_ground(selection)
        cameras = [Camera(_padded(run, enclosing([rect, marked]), 0)) for rect in _subjects(selection)]
    margin = _usual_margin(selection, cameras[0].rect) if panel.margin is None else panel.margin
    if lattice_of(panel).shear:
        pairs = zip(cameras, _upright(selection, cameras), strict=True)
        cameras = [replace(each, region=region.grown(margin, margin)) for each, region in pairs]
    return [replace(each, rect=_padded(run, each.rect, margin)) for each in cameras]


def _marked_ground(selection: Selection) -> Rect | None:
    if not selection.panel.marks or selection.run.world.rule.dimensions == 1:
        return None
    from liferender.plan.view.marks import marked_ground

    return marked_ground(selection)


def _usual_margin(selection: Selection, subject: Rect) -> int:
    if not selection.panel.marks:
        return 1
    from liferender.plan.view.marks import margin_for_marks

    return margin_for_marks(selection, subject)


def _upright(selection: Selection, cameras: Sequence[Camera]) -> list[Region]:
    """For each camera, the region of the cells that ever live in its slanted rectangle."""
    from liferender.plan.view.regions import regions_of

    panel, run, timeline = selection
    lattice, generations = lattice_of(panel), timeline.generations[: 1 if panel.view == "first" else None]
    views = list(zip(generations, cycle(cameras)))
    rects = [camera.at(generation).grown(camera.is_moving) for generation, camera in views]
    found = [
        region and region.moved(*lattice.corner(*(-offset for offset in camera.offset(generation))))
        for region, (generation, camera) in zip(
            regions_of(run, generations, rects, lattice), views, strict=True
        )
    ]
    return [
        spanning(found[index :: len(cameras)]) or lattice.region(camera.rect)
        for index, camera in enumerate(cameras)
    ]


def _loops_in_flight(selection: Selection) -> bool:
    outcome = selection.timeline.outcome
    return bool(outcome and any(outcome.shift) and selection.panel.layout == "single")


def _subjects(selection: Selection) -> list[Rect | None]:
    """What an automatic view that stays in place must hold."""
    panel, run, timeline = selection
    if panel.view == "trail":
        from liferender.plan.view.trail import trail_views

        return trail_views(selection)
    if panel.crops_each and panel.layout == "strip":
        return run.bounds(timeline.generations)
    if panel.view == "first":
        return run.bounds(timeline.generations[:1])
    if panel.view == "core":
        return [core_view(run, timeline)]
    if panel.view in (None, "track") and run.world.rule.dimensions == 2:  # A loop needs no zoom.
        return [default_view(run, timeline)]
    return [enclosing(run.bounds(timeline.generations))]


def _finite_board(run: Run) -> Rect | None:
    board = run.world.board
    return board.rect if board and board.is_finite else None


def _padded(run: Run, rect: Rect | None, margin: int) -> Rect:
    world = run.world
    rect = rect or run.at(0).bounds or world.pattern.extent or _finite_board(run) or Rect(0, 0, 1, 1)
    if world.rule.dimensions == 1:
        return Rect(rect.x - margin, 0, rect.width + 2 * margin, 1)
    return rect.grown(margin)


def _following(run: Run, outcome: Outcome, generations: Sequence[int]) -> Camera:
    if not any(outcome.shift):
        found = (
            "none was found within the search's budget"
            if outcome.kind is Kind.UNKNOWN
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
