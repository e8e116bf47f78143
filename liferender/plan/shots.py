"""A shot is one board of the picture, through all its frames."""

from collections.abc import Sequence
from typing import NamedTuple

from liferender.errors import InputError, located
from liferender.geometry import enclosing
from liferender.life.analysis.budget import THOROUGH
from liferender.plan.camera import Camera
from liferender.plan.run import Run
from liferender.plan.timeline import Timeline
from liferender.scene.spec import Panel, SceneSpec
from liferender.scene.templates import field_names, fill


class Take(NamedTuple):
    """A panel, with its generations and its views."""

    panel: Panel
    run: Run
    timeline: Timeline
    cameras: list[Camera]

    @property
    def camera(self) -> Camera:
        """One view that holds all the others."""
        return self.cameras[0]._replace(
            rect=enclosing(each.rect for each in self.cameras) or self.cameras[0].rect
        )


class Shot(NamedTuple):
    panel: Panel
    run: Run
    generations: Sequence[int]  # one for each frame, or for each row of a space-time diagram
    camera: Camera
    loops: bool = False
    is_hidden: bool = False  # left empty for a pupil
    arrow: str | None = None  # the label of the arrow that leads to it

    @property
    def is_spacetime(self) -> bool:
        return self.panel.layout == "spacetime"

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows of cells."""
        return self.camera.rect.width, len(self.generations) if self.is_spacetime else self.camera.rect.height

    @property
    def still_index(self) -> int:
        return 0 if self.loops and not self.is_spacetime else len(self.generations) - 1

    def is_revealed(self, index: int) -> bool:
        rows = self.panel.reveal if self.is_spacetime else None
        return not self.is_hidden and (rows is None or index < rows)

    def caption(self, index: int, population: int | str) -> str:
        values: dict[str, int | str] = {
            "generation": self.generations[index],
            "name": self.run.world.pattern.name,
            "population": population,
        }
        if not self.is_revealed(index):
            values |= {"population": "?", "period": "?"}
        elif "period" in field_names(self.panel.caption):
            values["period"] = self._period()
        return fill(self.panel.caption, values)

    def sample_captions(self) -> list[str]:
        """Captions that take as much room as any in the run."""
        if not self.panel.caption:
            return []
        counts: list[int | str] = [0] * len(self.generations)
        if "population" in field_names(self.panel.caption):
            counts = self.run.populations(self.generations)
        by_length = {
            (len(str(g)), len(str(counts[i])), self.is_revealed(i)): i for i, g in enumerate(self.generations)
        }
        captions = [self.caption(index, counts[index]) for index in by_length.values()]
        with located(self.panel.place("caption")):
            self.panel.style.typeface.check("".join(captions))
        return captions

    def _period(self) -> int:
        fate = self.run.fate(THOROUGH)
        if fate.period is None:
            message = f"the caption has {{period}}, but the pattern has none; its kind is: {fate.kind}"
            raise InputError(message, "Remove it, or write the number.", self.panel.place("caption"))
        return fate.period


def cut_into_shots(scene: SceneSpec, takes: Sequence[Take]) -> list[Shot]:
    shots: list[Shot] = []
    for take in takes:
        panel, run, timeline, cameras = take
        if panel.layout == "strip":
            # A blank board cropped to its answer would give that away, and not line up with the others.
            parts, has_blanks = [], panel.reveal is not None and panel.reveal < len(timeline.generations)
            for index, generation in enumerate(timeline.generations):
                is_hidden = panel.reveal is not None and index >= panel.reveal
                camera = take.camera if has_blanks else cameras[index % len(cameras)]
                parts.append(
                    Shot(
                        panel,
                        run,
                        [generation],
                        Camera(camera.at(generation), camera.is_automatic),
                        False,
                        is_hidden,
                    )
                )
        else:
            is_hidden = scene.reveal is not None and len(shots) >= scene.reveal and panel.layout == "single"
            parts = [Shot(panel, run, timeline.generations, take.camera, timeline.loops, is_hidden)]
        for index, shot in enumerate(parts):
            is_joined = index or (shots and scene.joins_panels)
            shots.append(shot._replace(arrow=_elapsed(shots[-1], shot)) if is_joined else shot)
    return shots


def _elapsed(before: Shot, after: Shot) -> str:
    passed = after.generations[after.still_index] - before.generations[before.still_index]
    return str(passed) if passed > 0 and before.run is after.run else ""
