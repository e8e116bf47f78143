"""Cameras that pan and zoom: from keyframe to keyframe, or after the core. Their `rect` is where they end."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from liferender.errors import located
from liferender.geometry import Rect
from liferender.lattice import Region
from liferender.plan.time.selection import Selection, Timeline
from liferender.plan.view.camera import Camera, Pose, Screen, lattice_of
from liferender.plan.view.core import cores
from liferender.plan.view.keyframes import GenerationCurve, PoseCurve, between
from liferender.plan.view.regions import regions_of
from liferender.plan.view.track import tracking
from liferender.scene.keyframes import Keyframe, Keyframes

_BREATHING_ROOM = Fraction(1, 25)  # of a tracked subject, on each side
_SMALLEST_SUBJECT = 12  # cells


@dataclass(frozen=True, eq=False, kw_only=True)
class KeyframeCamera(Camera):
    views: Sequence[Keyframe[Region]]
    fps: Fraction
    frames: int
    _curves: dict[Screen, PoseCurve] = field(default_factory=dict, init=False)

    zooms = True

    @property
    def aspect(self) -> float:
        return 16 / 9

    def pose_at(self, frame: Fraction, generation: Fraction | int, screen: Screen) -> Pose:
        if screen not in self._curves:
            poses = [Keyframe(each.time, screen.fitting(each.value), *each[2:]) for each in self.views]
            self._curves[screen] = PoseCurve(poses, screen)
        return self._curves[screen].at(frame / self.fps if frame < self.frames - 1 else self.views[-1].time)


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


def zooming_camera(selection: Selection, fps: Fraction) -> Camera:
    keyframes = selection.panel.keyframes
    return _keyframed(selection, keyframes) if keyframes else _tracking(selection, fps)


def _keyframed(selection: Selection, keyframes: Keyframes) -> Camera:
    with located(keyframes.generations[-1].place):
        selection.run.at(keyframes.generations[-1].value)  # One that cannot be reached is refused here.
    curve, views = GenerationCurve(keyframes.generations, keyframes.seconds), []
    for time, view, is_linear, place in keyframes.views:
        with located(place):
            views.append(Keyframe(time, _region(selection, view, floor(curve.at(time))), is_linear, place))
    last = keyframes.views[-1].value
    rect = last if isinstance(last, Rect) else lattice_of(selection.panel).covering(views[-1].value)
    return KeyframeCamera(rect, views=views, fps=keyframes.fps, frames=keyframes.frames)


def _region(selection: Selection, view: Rect | str, generation: int) -> Region:
    panel, run, _ = selection
    if isinstance(view, Rect):
        return lattice_of(panel).region(view)
    rects = cores(run, Timeline([generation])) if view == "core" else run.bounds([generation])
    region = regions_of(run, [generation], rects, lattice_of(panel))[0] or _start(selection)
    margin = 1 if panel.margin is None else panel.margin
    return region.grown(margin, margin)


def _tracking(selection: Selection, fps: Fraction) -> Camera:
    panel, run, timeline = selection
    found = regions_of(run, timeline.generations, cores(run, timeline), lattice_of(panel))
    latest, subjects = next(filter(None, found), None) or _start(selection), []
    for region in found:
        latest = region or latest  # When nothing is left, the camera stays where it was.
        subjects.append(_with_room(latest, panel.margin))
    return TrackingCamera(lattice_of(panel).covering(subjects[-1]), subjects=subjects, fps=fps)


def _with_room(region: Region, margin: int | None) -> Region:
    if margin is not None:
        return region.grown(margin, margin)
    dx, dy = (
        max(1 + side * _BREATHING_ROOM, Fraction(_SMALLEST_SUBJECT - side, 2))
        for side in (region.width, region.height)
    )
    return region.grown(dx, dy)


def _start(selection: Selection) -> Region:
    panel, run, _ = selection
    world = run.world
    return lattice_of(panel).around(run.bounds([0])[0] or world.pattern.extent or Rect(0, 0, 1, 1))
