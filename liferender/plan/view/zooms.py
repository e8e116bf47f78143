"""Cameras that pan and zoom: from keyframe to keyframe, or after the core. Their `rect` is where they end."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import floor

from liferender.errors import located
from liferender.geometry import Rect, enclosing_so_far
from liferender.lattice import Region
from liferender.plan.keyframes import PoseCurve, Stop, between, generation_curve, stops_of
from liferender.plan.time.timeline import Track
from liferender.plan.view import Camera, Pose, Screen, fills_its_bounds, lattice_of
from liferender.plan.view.core import cores
from liferender.plan.view.regions import regions_of
from liferender.plan.view.track import tracking

_BREATHING_ROOM = Fraction(1, 25)  # of a tracked subject, on each side
_SMALLEST_SUBJECT = 12  # cells


@dataclass(frozen=True, eq=False, kw_only=True)
class KeyframeCamera(Camera):
    views: Sequence[Stop[Region]]
    fps: Fraction
    frames: int
    last_row: int | None = None  # after which a diagram scrolls
    _curves: dict[Screen, PoseCurve] = field(default_factory=dict, init=False)

    zooms = True

    @property
    def aspect(self) -> float:
        return 16 / 9

    def pose_at(self, frame: Fraction, generation: Fraction | int, screen: Screen) -> Pose:
        if screen not in self._curves:
            poses = [Stop(each.time, screen.fitting(each.value), *each[2:]) for each in self.views]
            self._curves[screen] = PoseCurve(poses, screen)
        pose = self._curves[screen].at(frame / self.fps if frame < self.frames - 1 else self.views[-1].time)
        return pose._replace(y=pose.y + max(0, generation - self.last_row)) if self.last_row else pose


@dataclass(frozen=True, eq=False, kw_only=True)
class TrackingCamera(Camera):
    subjects: Sequence[Region]  # one for each frame
    fps: Fraction
    _poses: dict[Screen, list[Pose]] = field(default_factory=dict, init=False)

    zooms = True

    @property
    def aspect(self) -> float:
        """That of its usual subject, from a page to a wide screen."""
        aspects = sorted(each.width / each.height for each in self.subjects)
        return min(max(float(aspects[len(aspects) // 2]), 3 / 4), 16 / 9)

    def pose_at(self, frame: Fraction, generation: Fraction | int, screen: Screen) -> Pose:
        if screen not in self._poses:
            self._poses[screen] = tracking(self.subjects, screen, float(self.fps))
        poses = self._poses[screen]
        return between(poses[floor(frame)], poses[min(floor(frame) + 1, len(poses) - 1)], float(frame % 1))


def zooming_camera(track: Track, fps: Fraction) -> Camera:
    camera = _keyframed(track, fps) if track.panel.keyframes else _tracking(track, fps)
    is_flat = track.run.world.rule.dimensions == 1
    return replace(camera, rect=camera.rect._replace(y=0, height=1)) if is_flat else camera


def _keyframed(track: Track, fps: Fraction) -> Camera:
    panel = track.panel
    curve, views = generation_curve(panel, track.run), []
    asked = stops_of(panel.keyframes, "view") or [Stop(Fraction(), "first", False, panel.place("keyframes"))]
    for time, view, is_linear, place in asked:
        with located(place):
            views.append(Stop(time, _region(track, view, floor(curve.at(time))), is_linear, place))
    rect = last if isinstance(last := asked[-1].value, Rect) else lattice_of(panel).covering(views[-1].value)
    scrolls = track.is_diagram and len(asked) == 1 and rect is last and rect.height > 1
    last_row = rect.bottom - 1 if scrolls else None
    return KeyframeCamera(rect, views=views, fps=fps, frames=track.frames, last_row=last_row)


def _region(track: Track, view: Rect | str, generation: int) -> Region:
    panel, run = track.panel, track.run
    if isinstance(view, Rect):
        has_all_rows = track.is_diagram and view.height == 1
        return lattice_of(panel).region(view._replace(y=0, height=len(track.rows)) if has_all_rows else view)
    if track.is_diagram:
        region = _drawn_by(track, [generation])[0]
    else:
        rects = (
            cores(track._replace(generations=[generation])) if view == "core" else run.bounds([generation])
        )
        region = regions_of(run, [generation], rects, lattice_of(panel))[0] or _start(track)
    margin = 1 if panel.margin is None else panel.margin
    return region.grown(margin, margin)


def _tracking(track: Track, fps: Fraction) -> Camera:
    panel = track.panel
    found: Sequence[Region | None]
    if track.is_diagram:
        found = _drawn_by(track, track.generations)
    else:
        last = track.run.at(track.generations[-1])
        is_solid = last.bounds and fills_its_bounds(last, last.bounds)
        rects = track.run.bounds(track.generations) if is_solid else cores(track)
        found = regions_of(track.run, track.generations, rects, lattice_of(panel))
    latest, subjects = next(filter(None, found), None) or _start(track), []
    for region in found:
        latest = region or latest  # When nothing is left, the camera stays where it was.
        subjects.append(_with_room(latest, panel.margin))
    return TrackingCamera(
        lattice_of(panel).covering(subjects[-1]), avoids_grid=panel.view is None, subjects=subjects, fps=fps
    )


def _drawn_by(track: Track, generations: Sequence[int]) -> list[Region]:
    """All the rows of a diagram, down to each of those generations."""
    rows = track.rows
    counts = [max(1, bisect_right(rows, generation)) for generation in generations]
    boxes = list(enclosing_so_far(track.run.bounds(rows[: max(counts)])))
    spans = (boxes[count - 1] or Rect(0, 0, 1, 1) for count in counts)
    return [Region(span.x, 0, span.width, count) for span, count in zip(spans, counts, strict=True)]


def _with_room(region: Region, margin: int | None) -> Region:
    if margin is not None:
        return region.grown(margin, margin)
    dx, dy = (
        max(1 + side * _BREATHING_ROOM, Fraction(_SMALLEST_SUBJECT - side, 2))
        for side in (region.width, region.height)
    )
    return region.grown(dx, dy)


def _start(track: Track) -> Region:
    panel, run = track.panel, track.run
    world = run.world
    return lattice_of(panel).around(run.bounds([0])[0] or world.pattern.extent or Rect(0, 0, 1, 1))
