"""All the outputs of one scene: compiled and checked first, then written together."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from liferender.errors import InputError, Problems, located
from liferender.figure.compile import figure_of
from liferender.figure.figure import Figure
from liferender.output.encoders.stills import Still
from liferender.output.files import Targets
from liferender.output.files.staging import Staging
from liferender.output_formats import Consumes
from liferender.plan import Purpose
from liferender.plan.shots import Plan, plans_of
from liferender.record.run import Run
from liferender.scene.outputs import Output
from liferender.scene.spec import SceneSpec
from liferender.scene.templates import field_names
from liferender.scene.worlds.world import World

Files = dict[int, Path]  # an output's, by the number of the frame or page that goes into each


class Written(NamedTuple):
    output: Output
    paths: list[Path]
    number: int
    unit: str = "frame"  # or "page"
    size: tuple[int, int] | None = None  # if it has pixels
    millimetres: tuple[float, float] | None = None


class Render:
    """An output comes out the same whichever others are asked for with it."""

    def __init__(self, scene: SceneSpec, given: Collection[str] = ()) -> None:
        """`given` are the paths that -o or `Scene.save` got."""
        scenes = [scene, *scene.other_files]
        self._outputs = [output for each in scenes for output in each.output]
        self._sets = [output_set for each in scenes for output_set in _sets_of(each)]
        files = {output: paths for output_set in self._sets for output, paths in output_set.files.items()}
        self.targets = Targets([(output, files[output]) for output in self._outputs], scene.sources, given)

    def try_out(self) -> None:
        """Meet the errors that only the run itself can show, and write nothing."""
        for output_set in self._sets:
            output_set.try_out()

    def write(self, is_spared: Callable[[Path], bool] = lambda _: False) -> list[Written]:
        """`is_spared` tells other files that must not be taken for leftovers."""
        with self.targets.staging(is_spared) as staging:
            written = {each.output: each for output_set in self._sets for each in output_set.write(staging)}
        return [written[output] for output in self._outputs]


def figure_for(scene: SceneSpec, output: Output) -> Figure:
    """What that output shows, before it is made to fit a `max_size`. It must be a picture."""
    (drawn,) = _sets_of(scene._replace(output=[output._replace(interactive=False)]))
    assert isinstance(drawn, _Drawn)
    return drawn.figure


def _sets_of(scene: SceneSpec) -> Iterator["_Undrawn | _Drawn"]:
    """Outputs that share a plan. Making a set finds what would stop the writing, before it starts."""
    alike, runs = defaultdict[tuple[Purpose, bool], list[Output]](list), dict[World, Run]()
    for output in scene.output:
        is_drawn = output.format.consumes in (Consumes.PICTURES, Consumes.RASTERS)
        alike[_purpose(scene, output), is_drawn].append(output)
    for (purpose, is_drawn), outputs in alike.items():
        try:
            yield (_Drawn if is_drawn else _Undrawn)(plans_of(scene, purpose, runs), outputs)
        except InputError:
            if not purpose.is_video:
                raise
            # A figure that is too large for a video's usual size takes its own.
            yield _Drawn(plans_of(scene, purpose._replace(is_video=False), runs), outputs)


def _purpose(scene: SceneSpec, output: Output) -> Purpose:
    """Outputs are told apart only where it matters, so that most share one plan."""
    panels, root = scene.shots[0].timed_panels, scene.shots[0].root
    has_open_time = not scene.is_film and any(panel.generations is None for panel in panels)
    has_open_size = not (
        scene.is_film or root.width or root.height or any(each.style.cell_size for each in panels)
    )
    may_loop = has_open_time or any(panel.generations == "auto" for panel in panels)
    return Purpose(
        is_animated=may_loop and output.is_moving,
        may_skip=has_open_time and output.format.is_animation and not output.format.holds_pages,
        is_video=(has_open_size or may_loop) and output.suffix in (".mp4", ".webm"),
        is_exact=output.format.consumes is Consumes.PICTURES and scene.is_physical,
        is_drawn=output.format.consumes is not Consumes.CELLS,
    )


def _checked(outputs: Sequence[Output], files_of: Callable[[Output], Files]) -> dict[Output, Files]:
    problems, files = Problems(), {}
    for output in outputs:
        with problems.catching(output.place):
            files[output] = files_of(output)
    problems.raise_any()
    return files


def _numbered_files(output: Output, generations: Sequence[int]) -> Files:
    """Named by its generation alone, a file takes the first of that generation's pictures."""
    is_each = "frame" in field_names(output.template)
    numbers = (n for n, now in enumerate(generations) if is_each or not n or now != generations[n - 1])
    return {n: output.path(n, generations[n]) for n in numbers}


class _Undrawn:
    """Files of cells, or interactive pages. They need no figure."""

    def __init__(self, plans: Sequence[Plan], outputs: Sequence[Output]) -> None:
        # A film's cells are those of the last shot that has any.
        self._plan = next((plan for plan in reversed(plans) if plan.boards), plans[-1])
        self.files = _checked(outputs, self._files_of)

    @property
    def _generations(self) -> Sequence[int]:
        track = self._plan.boards[-1]
        return track.generations[:: -1 if track.panel.reverse else 1]

    def _files_of(self, output: Output) -> Files:
        is_film, count = self._plan.scene.is_film, len({each.run for each in self._plan.boards})
        if output.interactive:
            if is_film:
                raise InputError("a film cannot be interactive", "Remove `interactive`, to get a player.")
            self._page: bytes = output.format.load()(self._plan)
            return {0: output.path()}
        if is_film and output.is_numbered:
            fix = "Write one file, for where the film ends; or render the shot as a scene of its own."
            raise InputError(f"a film has no {output.suffix} file for each frame", fix)
        if count != 1:
            found = "the panels have several" if count else "the scene has no board"
            raise InputError(f"a {output.suffix} file holds one pattern, but {found}")
        return _numbered_files(output, self._generations) if output.is_numbered else {-1: output.path()}

    def _contents(self) -> Iterator[tuple[Path, bytes]]:
        for output, files in self.files.items():
            if output.interactive:
                yield files[0], self._page
                continue
            generations = self._generations
            # As the run reaches them, even if it is played backwards.
            asked, paths = zip(*sorted((generations[n], path) for n, path in files.items()), strict=True)
            with located(output.place):
                yield from zip(paths, output.format.load()(self._plan, asked), strict=True)

    def try_out(self) -> None:
        for _ in self._contents():
            pass

    def write(self, staging: Staging) -> Iterator[Written]:
        for path, content in self._contents():
            staging.write(path, content)
        for output, files in self.files.items():
            yield Written(output, list(files.values()), len(files), "page" if output.interactive else "frame")


class _Drawn:
    """Stills, slides and animations of one figure."""

    def __init__(self, plans: Sequence[Plan], outputs: Sequence[Output]) -> None:
        with located(outputs[0].place):
            self.figure, self._scene = figure_of(plans), plans[0].scene
        self.files = _checked(outputs, lambda each: (self._frames if each.is_moving else self._pages)(each))

    def _pages(self, output: Output) -> Files:
        count = len(self.figure.pages)
        if output.is_paged:
            return {page: output.path(page + 1) for page in range(count)}
        if count > 1 and not (output.format.holds_pages or self._scene.is_film):
            fix = "Put {page} in its name, or write a PDF."
            raise InputError(f"a {output.suffix} file holds one page, but there are {count}", fix)
        return {count - 1: output.path(1)}  # A film's still is its end.

    def _frames(self, output: Output) -> Files:
        from liferender.output.stream import animation_of

        scene, animation = self._scene, animation_of(self.figure)
        if scene.page:
            fix = "Write a PDF, or stills with {page} in their name; or use `width` and `height`."
            raise InputError(
                "pages cannot be animated", "Remove `animated`, or `page`." if _is_deck(output) else fix
            )
        if not output.is_numbered:
            if not _is_deck(output):
                output.format.load().check(animation, scene.place("fps") if scene.place.has("fps") else None)
            return {0: output.path()}
        if not scene.is_film:
            return _numbered_files(output, self.figure.generations)
        if "generation" in field_names(output.template):
            raise InputError("a film's frames cannot be numbered by generation", "Use {frame}.")
        return {frame: output.path(frame) for frame in range(sum(animation.repeats))}

    def try_out(self) -> None:
        list(self.figure.stills())

    def write(self, staging: Staging) -> Iterator[Written]:
        for output in filter(_is_deck, self.files):
            content, pages = output.format.load()(self.figure)
            staging.write(output.path(), content)
            yield Written(output, [output.path()], pages, "page")
        if moving := [output for output in self.files if output.is_moving and not _is_deck(output)]:
            yield from self._stream(moving, staging)
        if stills := [output for output in self.files if not output.is_moving]:
            yield from self._write_stills(stills, staging)

    def _stream(self, outputs: Sequence[Output], staging: Staging) -> Iterator[Written]:
        from liferender.output.stream import write_all

        files = {output: self.files[output] for output in outputs}
        for output, animation in write_all(self.figure, files, staging).items():
            paths = list(files[output].values())
            if output.is_numbered:
                yield Written(output, paths, len(paths), size=self.figure.size)
            else:
                yield Written(
                    output, paths, sum(animation.repeats), size=output.format.load().stored_size(animation)
                )

    def _write_stills(self, outputs: Sequence[Output], staging: Staging) -> Iterator[Written]:
        figure, pictures = self.figure, list(self.figure.stills())
        for output in outputs:
            files, is_book = self.files[output], output.format.holds_pages and not output.is_paged
            for page, path in files.items():
                still = Still(pictures if is_book else [pictures[page]], figure.is_exact)
                staging.write(path, output.format.load()(still))
            has_pages = self._scene.page or (self._scene.is_film and (is_book or output.is_paged))
            count, unit = (len(pictures), "page") if has_pages else (1, "frame")
            size = None if has_pages and output.format.consumes is Consumes.PICTURES else figure.size
            yield Written(output, list(files.values()), count, unit, size, figure.millimetres)


def _is_deck(output: Output) -> bool:
    return output.format.is_animation and output.format.holds_pages
