"""Streams a figure's pictures, once, to all the animations and numbered stills that want them."""

from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from liferender.feedback import progress, uninterrupted
from liferender.figure.figure import Figure
from liferender.output.encoders.animation import SMALL_PICTURE, Animation, Writer
from liferender.output.encoders.stills import Still
from liferender.output.files.staging import Staging, writing
from liferender.output.size_limits import Limit, limit_for, smaller, too_large
from liferender.output_formats import Consumes, Format
from liferender.paint.raster import RasterPainter
from liferender.scene.outputs import Output

_Files = Mapping[Output, Mapping[int, Path]]  # each output's, by the number of their frame
_THREADS = 2


def animation_of(figure: Figure) -> Animation:
    scene = figure.shots[0].plan.scene
    has_holes = any(panel.palette.has_holes for panel in scene.panels)
    has_marked_holes = any(mark.cuts_holes for panel in scene.panels for mark in panel.marks)
    first = figure.shots[0]
    return Animation(
        width=int(figure.pages[0].width),
        height=int(figure.pages[0].height),
        durations=figure.durations,
        rate=first.rate,
        loops=scene.loop,
        background=first.background,
        is_opaque=scene.palette.dead.alpha == 255 and not has_holes and not has_marked_holes,
        backdrop=scene.palette.backdrop.legible_text() if has_holes else scene.palette.backdrop,
        fading_marks=figure.fading_marks,
        unfaded=figure.unfaded,
        generations=figure.shared_generations,
        is_exact=figure.is_exact,
        tween=1 if scene.is_film else first.plan.timeline.tween,
        shot_starts=figure.shot_starts,
        bits=first.plan.purpose.thrift.bits,
    )


def write_all(figure: Figure, outputs: _Files, staging: Staging) -> dict[Output, Animation]:
    """Gives what each output was written as, which is less if it had to be smaller."""
    written = dict.fromkeys(outputs, animation_of(figure))
    limits = {output: limit for output in outputs if (limit := limit_for(figure, output))}
    for output, size in _stream(figure, outputs, limits, staging).items():
        alone = {output: outputs[output]}
        if less := smaller(figure, output, size):
            written |= write_all(less, alone, staging)
        elif output.max_size:
            raise too_large(figure, output, size)
        else:
            _stream(figure, alone, {}, staging)
    return written


def _stream(
    figure: Figure, outputs: _Files, limits: Mapping[Output, Limit], staging: Staging
) -> dict[Output, int]:
    """Gives the likely size of each output that is past its limit, and so may be unfinished."""
    animation, painter = animation_of(figure), RasterPainter()
    needs_pixels = any(output.format.consumes is Consumes.RASTERS for output in outputs)
    numbered = [(output, files) for output, files in outputs.items() if output.is_numbered]
    temporaries = {output: staging.reserve(output.path()) for output in outputs if not output.is_numbered}
    writers, dropped = dict[Output, Writer](), dict[Output, int]()
    with ExitStack() as stack:
        for output, temporary in temporaries.items():
            kind = output.format.load()
            with writing(output.path()), uninterrupted():
                writers[output] = kind(temporary, animation, painter.inks)
                stack.callback(_close, writers[output].close)
        frame_files = _FrameFiles(staging)
        stack.callback(_close, frame_files.close)
        repeats, first = animation.repeats, 0
        report = stack.enter_context(progress("drawing", sum(repeats), "frames"))
        for done, (picture, count) in enumerate(zip(figure.pictures(), repeats, strict=True), 1):
            raster = painter.paint(picture) if needs_pixels else None
            for output, writer in list(writers.items()):
                with writing(output.path()):
                    writer.take(picture, raster)
                if output in limits and (size := limits[output].passed(writer.size, done, len(repeats))):
                    dropped[output] = size
                    del writers[output]
            if not (writers or numbered):
                break
            for output, files in numbered:
                for path in filter(None, map(files.get, range(first, first + count))):
                    frame_files.add(path, output.format, Still([picture], figure.is_exact, raster))
            first += count
            report(count)
        frame_files.finish()
        for output, writer in writers.items():
            with writing(output.path()):
                writer.finish()
    sizes = {output: temporaries[output].stat().st_size for output in writers if output in limits}
    return dropped | {output: size for output, size in sizes.items() if size > limits[output].size}


class _FrameFiles:
    """Writes numbered stills, PNGs two at a time.

    Few pictures may wait, so memory stays flat. Errors reach the caller.
    """

    def __init__(self, staging: Staging) -> None:
        self._staging, self._pool = staging, ThreadPoolExecutor(_THREADS)
        self._waiting: deque[Future[None]] = deque()

    def add(self, path: Path, kind: Format, still: Still) -> None:
        temporary, encode = self._staging.reserve(path), kind.load()

        def write() -> None:
            with writing(path):
                temporary.write_bytes(encode(still))

        if kind.consumes is Consumes.RASTERS and still.raster:
            while len(self._waiting) >= _THREADS + 2 * (still.raster.pixels.size <= SMALL_PICTURE):
                self._waiting.popleft().result()
            self._waiting.append(self._pool.submit(write))
        else:
            write()

    def finish(self) -> None:
        while self._waiting:
            self._waiting.popleft().result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _close(close: Callable[[], None]) -> None:
    with uninterrupted(), suppress(OSError):  # Any failure was already met while writing.
        close()
