"""The plan: a scene with nothing left automatic."""

from fractions import Fraction
from functools import cached_property
from math import lcm

from liferender import limits
from liferender.errors import located
from liferender.geometry import enclosing
from liferender.plan import sizing
from liferender.plan.camera import Camera
from liferender.plan.expectations import check_expectations
from liferender.plan.layout import Arranger, Layout
from liferender.plan.run import Run
from liferender.plan.shots import Shot, Take, cut_into_shots
from liferender.plan.timeline import DEFAULT_GENERATIONS, Timeline, close_loop, counted, select
from liferender.plan.views import cameras
from liferender.scene.spec import SceneSpec


def start_runs(scene: SceneSpec) -> list[Run]:
    """One for each panel. Panels that show the same world share theirs."""
    runs: dict[int, Run] = {}
    for panel in scene.panels:
        with located(panel.place("pattern")):
            runs[id(panel.world)] = runs.get(id(panel.world)) or Run(panel.world)
    return [runs[id(panel.world)] for panel in scene.panels]


class Plan:
    """`is_animated` matters only to the default generations, and `is_exact` only to physical lengths.

    Views and sizes are worked out when first needed, since an .rle file needs neither.
    """

    def __init__(self, scene: SceneSpec, runs: list[Run], is_animated: bool, is_exact: bool) -> None:
        self.scene, self._is_exact = scene, is_exact
        self.takes: list[Take] = []
        for panel, run in zip(scene.panels, runs, strict=True):
            with located(panel.place("generations" if panel.generations else "start")):
                timeline = select(panel, run, is_animated)
                run.at(timeline.generations[0])
            self.takes.append(Take(panel, run, timeline, []))
        if any(take.timeline.loops for take in self.takes):
            self._close_loops()
        check_expectations(self.takes)

    @cached_property
    def _staging(self) -> tuple[list[Shot], Layout]:
        self._aim()
        with located(self.scene.place("width", "height", "view", "style", "pattern")):
            arranger = self._arranger()
            layout = sizing.lay_out(arranger)
            if (
                len(arranger.shots) == 1
                and arranger.shots[0].camera.is_automatic
                and (arranger.width or arranger.height)
            ):
                camera = self.takes[0].camera._replace(rect=sizing.grown_view(arranger, layout))
                self.takes = [self.takes[0]._replace(cameras=[camera])]
                arranger = self._arranger()
                layout = (
                    sizing.bled(arranger, layout.scale)
                    if sizing.bleeds(arranger)
                    else sizing.lay_out(arranger, layout.scale)
                )
        return list(arranger.shots), layout

    @property
    def shots(self) -> list[Shot]:
        return self._staging[0]

    @property
    def layout(self) -> Layout:
        return self._staging[1]

    @cached_property
    def final_camera(self) -> Camera:
        """The last board's view. Only a canvas to fill can change it, so otherwise no layout is needed."""
        if self.scene.width or self.scene.height:
            return self.shots[-1].camera
        self._aim()
        return self.takes[-1].cameras[-1]

    def _arranger(self) -> Arranger:
        return Arranger(self.scene, cut_into_shots(self.scene, self.takes), self._is_exact)

    def _aim(self) -> None:
        """Give cameras to the takes that lack them."""
        for index, (panel, run, timeline, chosen) in enumerate(self.takes):
            with located(panel.place("view" if panel.view else "generations")):
                if panel.layout == "strip":
                    limits.check_boards(len(timeline.generations))
                self.takes[index] = Take(panel, run, timeline, chosen or cameras(panel, run, timeline))
        shared = {
            index: take.camera.rect
            for index, take in enumerate(self.takes)
            if take.panel.shares_view and take.panel.view != "each" and not take.camera.is_moving
        }
        for index in shared:
            camera = self.takes[index].camera
            self.takes[index] = self.takes[index]._replace(
                cameras=[camera._replace(rect=enclosing(shared.values()) or camera.rect)]
            )

    def _close_loops(self) -> None:
        shrink = self.layout.scale.shrink
        for index, take in enumerate(self.takes):
            if take.timeline.loops:
                with located(take.panel.place("generations")):
                    closed = close_loop(take.panel, take.run, take.timeline, take.camera, shrink)
                keeps_view = closed and len(take.cameras) == 1
                timeline = closed or counted(take.panel, DEFAULT_GENERATIONS)
                self.takes[index] = Take(take.panel, take.run, timeline, take.cameras if keeps_view else [])
        playing = [take.timeline for take in self.takes if take.panel.layout == "single"]
        frames = lcm(*(len(timeline.generations) for timeline in playing if timeline.loops))
        frames = max([frames, *(len(timeline.generations) for timeline in playing)])
        with located(self.scene.place("generations", "panels")):
            limits.check_frames(frames)
        for index, take in enumerate(self.takes):
            if take.timeline.loops and take.panel.layout == "single":
                first, step = take.timeline.generations[0], take.panel.step
                self.takes[index] = take._replace(
                    timeline=Timeline(range(first, first + frames * step, step), take.timeline.fate)
                )
        del self._staging

    @cached_property
    def frame_count(self) -> int:
        return max(len(shot.generations) for shot in self.shots)

    @cached_property
    def tween(self) -> int:
        moves = any(
            (len(shot.generations) > 1 or (shot.loops and shot.camera.is_moving)) and not shot.is_spacetime
            for shot in self.shots
        )
        return self.scene.tween if moves else 1

    @cached_property
    def picture_count(self) -> int:
        """The last frame has pictures in between only if it leads back to the first."""
        wraps = all(shot.loops for shot in self.shots if len(shot.generations) == self.frame_count)
        count = self.frame_count * self.tween - (0 if wraps else self.tween - 1)
        with located(self.scene.place("tween")):
            limits.check_frames(count)
        return count

    def durations(self) -> list[Fraction]:
        """Seconds for each picture."""
        each = 1 / (self.scene.fps * self.tween)
        seconds = [each] * self.picture_count
        seconds[-1] += each * (self.frame_count * self.tween - self.picture_count)
        seconds[0] += self.scene.hold[0]
        seconds[(self.frame_count - 1) * self.tween] += self.scene.hold[1]
        return seconds
