"""Streams a figure's pictures, once, to all the animations and numbered stills that want them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path

from liferender.feedback import progress
from liferender.figure.figure import Figure
from liferender.interrupts import uninterrupted
from liferender.output.animation import Clip, Writer
from liferender.output.frame_files import FrameFiles
from liferender.output.gif_palette import GIF_COLORS
from liferender.output.numbered import series_marker
from liferender.output.staging import Staging, writing
from liferender.output.stills import Still
from liferender.output_formats import Consumes
from liferender.paint.picture import CellGrid
from liferender.paint.raster import RasterPainter
from liferender.scene.outputs import Output
from liferender.scene.spec import SceneSpec


def clip_of(scene: SceneSpec, figure: Figure) -> Clip:
    has_holes = any(not color.alpha for panel in scene.panels for color in panel.palette.states[1:])
    has_marked_holes = any(mark.cuts_holes for panel in scene.panels for mark in panel.marks)
    return Clip(
        width=int(figure.pages[0].width),
        height=int(figure.pages[0].height),
        durations=figure.clock.durations,
        rate=figure.clock.rate,
        loops=scene.timing.loop,
        background=figure.background,
        is_opaque=scene.palette.dead.alpha == 255 and not has_holes and not has_marked_holes,
        backdrop=scene.palette.backdrop.legible_text() if has_holes else scene.palette.backdrop,
        generations=_shared_generations(figure),
        is_exact=figure.is_exact,
        tween=figure.clock.tween,
    )


def _shared_generations(figure: Figure) -> Sequence[int | None]:
    runs = {tuple(motion.generations) for part in figure.pages[0].parts if (motion := part.motion)}
    return figure.clock.generations if len(runs) == 1 else [None] * len(figure.clock.durations)


def stream(
    figure: Figure, clip: Clip, outputs: Mapping[Output, Mapping[int, Path]], staging: Staging
) -> None:
    """Each output comes with its files, by the number of their picture."""
    animations = {output: output.format.load() for output in outputs if output.format.is_animation}
    needs_pixels = any(output.format.consumes is Consumes.RASTERS for output in outputs)
    needs_all_inks = any(kind.needs_all_inks for kind in animations.values())
    painter = _rehearsed(figure, clip) if needs_all_inks else RasterPainter()
    with ExitStack() as stack:
        writers: dict[Path, Writer] = {}
        for output, kind in animations.items():
            with writing(path := output.path()), uninterrupted():
                writers[path] = kind(staging.reserve(path), clip, painter.inks)
                stack.callback(_close, writers[path].close)
        frame_files = FrameFiles(staging)
        stack.callback(_close, frame_files.close)
        numbered = [(output, files) for output, files in outputs.items() if output not in animations]
        report = stack.enter_context(progress("drawing", len(clip.durations), "frames"))
        for number, picture in enumerate(figure.pictures()):
            raster = painter.paint(picture) if needs_pixels else None
            for path, writer in writers.items():
                with writing(path):
                    writer.take(picture, raster)
            for output, files in numbered:
                if number in files:
                    path = files[number]
                    frame_files.add(
                        path,
                        output.format,
                        Still(picture, raster, figure.is_exact, series_marker(output, files, path)),
                    )
            report(1)
        frame_files.finish()
        for path, writer in writers.items():
            with writing(path):
                writer.finish()


def _rehearsed(figure: Figure, clip: Clip) -> RasterPainter:
    """A painter that knows every colour of the animation, unless a palette can well grow as they come."""
    painter, pictures = RasterPainter(), figure.pictures()
    painter.rehearse(first := next(pictures))
    count = len(painter.inks.colors) if painter.has_drawn_all_looks else inf
    if not (figure.has_fixed_colors and count <= GIF_COLORS):
        is_blended = figure.clock.tween > 1 and any(isinstance(item, CellGrid) for item in first.items)
        if clip.is_opaque and not is_blended and count <= GIF_COLORS // 2:
            return painter
        with progress("choosing colours", len(figure.clock.durations) - 1, "frames") as report:
            for picture in pictures:
                painter.rehearse(picture)
                report(1)
    painter.inks.are_all_known = True
    return painter


def _close(close: Callable[[], None]) -> None:
    with uninterrupted(), suppress(OSError):  # Any failure was already met while writing.
        close()
