"""Outputs that share their source: the cells of one plan, the still of one figure, or one pass of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from liferender.errors import InputError, Problems, located
from liferender.figure.compile import figure_of
from liferender.figure.figure import Figure
from liferender.output.encoders.stills import Still
from liferender.output.files.staging import Staging
from liferender.output_formats import Consumes
from liferender.paint.raster import RasterPainter
from liferender.plan.shots import Plan
from liferender.scene.outputs import Output
from liferender.scene.spec import SceneSpec
from liferender.scene.templates import field_names


class Written(NamedTuple):
    output: Output
    paths: list[Path]
    frames: int
    size: tuple[int, int] | None  # pixels; None for files of cells
    pages: int = 0  # if the scene has a `page`
    millimetres: tuple[float, float] | None = None


class OutputSet(ABC):
    """Making one finds what would stop the writing, before it starts."""

    files: dict[Output, dict[int, Path]]  # each output's, by the number of what goes into each
    figure: Figure  # only in a set of pictures

    @abstractmethod
    def try_out(self) -> None:
        """Meet the errors that only the run itself can show, and write nothing."""

    @abstractmethod
    def write(self, staging: Staging) -> list[Written]: ...


def sets_of(plans: Sequence[Plan], outputs: Sequence[Output]) -> list[OutputSet]:
    problems, sets = Problems(), list[OutputSet]()
    if plans[0].scene.is_film:
        _check_for_film(outputs)
    if not plans[0].purpose.is_drawn:  # A film's cells are those of the last shot that has any.
        return [_CellFiles(next((plan for plan in reversed(plans) if plan.boards), plans[-1]), outputs)]
    if pages := [output for output in outputs if output.interactive]:
        with problems.catching(pages[0].place):
            sets.append(_InteractivePages(plans[0], pages))
    if drawn := [output for output in outputs if not output.interactive]:
        with problems.catching(drawn[0].place):
            sets += _drawn_sets(plans[0].scene, figure_of(plans), drawn)
    problems.raise_any()
    return sets


def _check_for_film(outputs: Sequence[Output]) -> None:
    problems = Problems()
    for output in outputs:
        if output.interactive:
            problems.add(
                "a film cannot be interactive", "Remove `interactive`, to get a player.", output.place
            )
        elif output.is_numbered and output.format.consumes is Consumes.CELLS:
            fix = "Write one file, for where the film ends; or render the shot as a scene of its own."
            problems.add(f"a film has no {output.suffix} file for each frame", fix, output.place)
        elif "generation" in field_names(output.template):
            problems.add("a film's frames cannot be numbered by generation", "Use {frame}.", output.place)
    problems.raise_any()


def _drawn_sets(scene: SceneSpec, figure: Figure, outputs: Sequence[Output]) -> list[OutputSet]:
    sets = list[OutputSet]()
    if decks := [each for each in outputs if each.format.is_animation and each.format.holds_pages]:
        sets.append(_Slides(scene, figure, decks))
    if moving := [output for output in outputs if output.is_moving and output not in decks]:
        sets.append(_Moving(scene, figure, moving))
    if stills := [output for output in outputs if not output.is_moving]:
        sets.append(_Stills(scene, figure, stills))
    return sets


def _numbered_files(output: Output, generations: Sequence[int]) -> dict[int, Path]:
    """Named by its generation alone, a file takes the first of that generation's pictures."""
    is_each = "frame" in field_names(output.template)
    numbers = (n for n, now in enumerate(generations) if is_each or not n or now != generations[n - 1])
    return {n: output.path(n, generations[n]) for n in numbers}


class _CellFiles(OutputSet):
    def __init__(self, plan: Plan, outputs: Sequence[Output]) -> None:
        problems, count = Problems(), len({each.run for each in plan.boards})
        found = "the panels have several" if count else "the scene has no board"
        for output in outputs if count != 1 else []:
            problems.add(f"a {output.suffix} file holds one pattern, but {found}", "", output.place)
        problems.raise_any()
        self._plan, track = plan, plan.boards[-1]
        self._generations = generations = track.generations[:: -1 if track.panel.reverse else 1]
        self.files = {
            output: _numbered_files(output, generations)
            if output.is_numbered
            else {len(generations) - 1: output.path()}
            for output in outputs
        }

    def _in_order(self, files: dict[int, Path]) -> list[tuple[int, Path]]:
        """As the run reaches them, even if it is played backwards."""
        return sorted(files.items(), key=lambda file: self._generations[file[0]])

    def _contents(self, output: Output, files: dict[int, Path]) -> Iterator[bytes]:
        asked = [self._generations[n] for n, _ in self._in_order(files)]
        with located(output.place):
            yield from output.format.load()(self._plan, asked)

    def try_out(self) -> None:
        for output, files in self.files.items():
            for _ in self._contents(output, files):
                pass

    def write(self, staging: Staging) -> list[Written]:
        for output, files in self.files.items():
            for (_, path), content in zip(self._in_order(files), self._contents(output, files), strict=True):
                staging.write(path, content)
        return [
            Written(output, list(files.values()), len(files), None) for output, files in self.files.items()
        ]


class _InteractivePages(OutputSet):
    def __init__(self, plan: Plan, outputs: Sequence[Output]) -> None:
        self._page = outputs[0].format.load()(plan)
        self.files = {output: {0: output.path()} for output in outputs}

    def try_out(self) -> None:
        pass

    def write(self, staging: Staging) -> list[Written]:
        for output in self.files:
            staging.write(output.path(), self._page)
        return [Written(output, [output.path()], 1, None, pages=1) for output in self.files]


class _Stills(OutputSet):
    def __init__(self, scene: SceneSpec, figure: Figure, outputs: Sequence[Output]) -> None:
        self.figure, self._scene = figure, scene
        count, problems = len(figure.pages), Problems()
        for output in outputs:
            if count > 1 and not (_has_all_pages(output) or scene.is_film):
                fix = "Put {page} in its name, or write a PDF."
                problems.add(
                    f"a {output.suffix} file holds one page, but there are {count}", fix, output.place
                )
        problems.raise_any()
        self.files = {output: self._files_of(output, count) for output in outputs}

    def _files_of(self, output: Output, pages: int) -> dict[int, Path]:
        if output.is_paged:
            return {page: output.path(page + 1) for page in range(pages)}
        return {0 if output.format.holds_pages else pages - 1: output.path(1)}  # A film's still is its end.

    def try_out(self) -> None:
        list(self.figure.stills())

    def write(self, staging: Staging) -> list[Written]:
        figure, pictures = self.figure, list(self.figure.stills())
        for output, files in self.files.items():
            for page, path in files.items():
                picture, needs_pixels = pictures[page], output.format.consumes is Consumes.RASTERS
                still = Still(
                    picture, RasterPainter().paint(picture) if needs_pixels else None, figure.is_exact
                )
                if output.format.holds_pages and not output.is_paged:
                    still = still._replace(later_pages=pictures[1:])
                staging.write(path, output.format.load()(still))
        return [
            Written(
                output,
                list(files.values()),
                1,
                figure.size,
                len(pictures) * self._counts_pages(output),
                figure.millimetres,
            )
            for output, files in self.files.items()
        ]

    def _counts_pages(self, output: Output) -> bool:
        return bool(self._scene.page or (self._scene.is_film and _has_all_pages(output)))


def _has_all_pages(output: Output) -> bool:
    return output.is_paged or output.format.holds_pages


class _Slides(OutputSet):
    def __init__(self, scene: SceneSpec, figure: Figure, outputs: Sequence[Output]) -> None:
        if scene.page:
            raise InputError("pages cannot be animated", "Remove `animated`, or `page`.", outputs[0].place)
        self.figure, self.files = figure, {output: {0: output.path()} for output in outputs}

    def try_out(self) -> None:
        list(self.figure.stills())

    def write(self, staging: Staging) -> list[Written]:
        content, pages = next(iter(self.files)).format.load()(self.figure)
        for output in self.files:
            staging.write(output.path(), content)
        return [Written(output, [output.path()], pages, self.figure.size, pages) for output in self.files]


class _Moving(OutputSet):
    def __init__(self, scene: SceneSpec, figure: Figure, outputs: Sequence[Output]) -> None:
        from liferender.output.stream import animation_of

        self.figure, self._animation, problems = figure, animation_of(figure), Problems()
        for output in outputs:
            if scene.page:
                fix = "Write a PDF, or stills with {page} in their name; or use `width` and `height`."
                problems.add("pages cannot be animated", fix, output.place)
            elif output.format.is_animation:
                with problems.catching(output.place):
                    fps_place = scene.place("fps") if scene.place.has("fps") else output.place
                    output.format.load().check(self._animation, fps_place)
        problems.raise_any()
        self.files = {output: self._files_of(output) for output in outputs}

    def _files_of(self, output: Output) -> dict[int, Path]:
        if output.format.is_animation:
            return {0: output.path()}
        if not self._animation.shot_starts:
            return _numbered_files(output, self.figure.generations)
        return {frame: output.path(frame) for frame in range(sum(self._animation.repeats))}

    def try_out(self) -> None:
        list(self.figure.stills())

    def write(self, staging: Staging) -> list[Written]:
        from liferender.output.stream import write_all

        written = []
        for output, animation in write_all(self.figure, self._animation, self.files, staging).items():
            paths = list(self.files[output].values())
            if output.format.is_animation:
                written.append(
                    Written(
                        output, paths, sum(animation.repeats), output.format.load().stored_size(animation)
                    )
                )
            else:
                written.append(Written(output, paths, len(paths), self.figure.size))
        return written
