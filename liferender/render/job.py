"""One plan, and the outputs that it feeds from a single run."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from liferender.errors import InputError, Problems, located
from liferender.feedback import progress
from liferender.figure.film import Film
from liferender.paint.raster import RasterPainter
from liferender.plan.plan import Plan
from liferender.render.encoders import animation_writer, encode_still
from liferender.scene.outputs import ANIMATIONS, DATA, STILLS, VECTORS, Output
from liferender.scene.templates import field_names
from liferender.writers.animation import AnimationWriter, Clip
from liferender.writers.gif_palette import GIF_COLORS
from liferender.writers.numbered import frame_marker
from liferender.writers.staging import Staging, uninterrupted, writing


class Written(NamedTuple):
    output: Output
    paths: list[Path]
    frames: int
    size: tuple[int, int] | None  # pixels; None for files of cells


class Job:
    def __init__(self, plan: Plan, outputs: list[Output]) -> None:
        self.plan, self.outputs = plan, outputs

    @cached_property
    def film(self) -> Film:
        return Film(self.plan)

    @cached_property
    def _clip(self) -> Clip:
        plan, scene = self.plan, self.plan.scene
        size = int(plan.layout.width), int(plan.layout.height)
        palette = scene.palette
        has_holes = any(not color.alpha for panel in scene.panels for color in panel.palette.states[1:])
        return Clip(
            *size,
            durations=plan.durations(),
            rate=scene.fps * plan.tween,
            loops=scene.loop,
            background=palette.dead,
            is_opaque=palette.dead.alpha == 255 and not has_holes,
            backdrop=palette.backdrop.legible_text() if has_holes else palette.backdrop,
        )

    def check(self) -> None:
        """Find what would stop the writing, before it starts."""
        problems = Problems()
        for output in self.outputs:
            with problems.catching(output.place):
                if output.suffix in DATA and len({id(take.run) for take in self.plan.takes}) > 1:
                    raise InputError(f"a {output.suffix} file holds one pattern, but the panels have several")
                if output.suffix not in DATA:
                    _ = self.film
                if output.suffix in ANIMATIONS:
                    animation_writer(output.suffix).check(
                        self._clip, self.plan.scene.source.nodes.get("fps", output).place
                    )
        problems.raise_any()

    def files(self, output: Output) -> dict[int, Path]:
        """The output's files, by the number of the picture or frame that goes into each."""
        if not output.is_numbered:
            return {0: output.path()}
        if output.suffix in DATA:
            return {
                frame: output.path(frame, g)
                for frame, g in enumerate(self.plan.takes[-1].timeline.generations)
            }
        plan = self.plan
        generations = max((shot.generations for shot in reversed(plan.shots)), key=len)
        stride = 1 if "frame" in field_names(output.template) else plan.tween
        return {n: output.path(n, generations[n // plan.tween]) for n in range(0, plan.picture_count, stride)}

    def write(self, staging: Staging) -> Iterator[Written]:
        moving = [o for o in self.outputs if o.suffix in ANIMATIONS or (o.is_numbered and o.suffix in STILLS)]
        if moving:
            self._write_pictures(moving, staging)
        for output in self.outputs:
            files = self.files(output)
            if output.suffix in DATA:
                with located(output.place):
                    self._write_cells(output, files, staging)
            elif output not in moving:
                picture = self.film.still()
                raster = None if output.suffix in VECTORS else RasterPainter().paint(picture)
                staging.write(
                    files[0], encode_still(output.suffix, picture, raster, self.plan.layout.is_exact, "")
                )
            size = (
                None
                if output.suffix in DATA
                else (round(self.plan.layout.width), round(self.plan.layout.height))
            )
            if size and output.suffix in ANIMATIONS:
                size = animation_writer(output.suffix).stored_size(self._clip)
            frames = self.plan.picture_count if output.suffix in ANIMATIONS else len(files)
            yield Written(output, list(files.values()), frames, size)

    def _write_cells(self, output: Output, files: dict[int, Path], staging: Staging) -> None:
        from liferender.writers.data import encode_csv, encode_rle

        take = self.plan.takes[-1]
        for frame, path in files.items():
            generation = take.timeline.generations[frame if output.is_numbered else -1]
            universe = take.run.at(generation)
            if output.suffix == ".csv":
                staging.write(path, encode_csv(universe, self.plan.final_camera.at(generation)))
            else:
                staging.write(
                    path,
                    encode_rle(
                        universe, take.run.world.board, frame_marker(path) if output.is_numbered else ""
                    ),
                )

    def _write_pictures(self, outputs: list[Output], staging: Staging) -> None:
        from liferender.render.frame_files import FrameFiles

        kinds = {o.path(): animation_writer(o.suffix) for o in outputs if o.suffix in ANIMATIONS}
        needs_pixels = any(output.suffix not in VECTORS for output in outputs)
        painter = self._rehearsed() if any(k.needs_all_inks for k in kinds.values()) else RasterPainter()
        with ExitStack() as stack:
            writers: dict[Path, AnimationWriter] = {}
            for path, kind in kinds.items():
                with writing(path), uninterrupted():
                    writers[path] = kind(staging.reserve(path), self._clip, painter.inks)
                    stack.callback(_close, writers[path].close)
            frame_files = FrameFiles(staging, self.plan.layout.is_exact)
            stack.callback(_close, frame_files.close)
            numbered = [(output.suffix, self.files(output)) for output in outputs if output.is_numbered]
            report = stack.enter_context(progress("drawing", self.plan.picture_count, "frames"))
            for number, picture in enumerate(self.film.pictures()):
                raster = painter.paint(picture) if needs_pixels else None
                for path, writer in writers.items():
                    with writing(path):
                        assert raster
                        writer.add(raster)
                for suffix, files in numbered:
                    if number in files:
                        frame_files.add(files[number], suffix, picture, raster)
                report(1)
            frame_files.finish()
            for path, writer in writers.items():
                with writing(path):
                    writer.finish()

    def _rehearsed(self) -> RasterPainter:
        """A painter that already knows every colour of the film."""
        painter = RasterPainter()
        with progress("choosing colours", self.plan.picture_count, "frames") as report:
            for picture in self.film.pictures():
                painter.rehearse(picture)
                if (
                    self.film.is_plain
                    and painter.has_drawn_all_looks
                    and len(painter.inks.colors) <= GIF_COLORS
                ):
                    break
                report(1)
        return painter


def _close(close: Callable[[], None]) -> None:
    with uninterrupted(), suppress(OSError):  # Any failure was already met while writing.
        close()
