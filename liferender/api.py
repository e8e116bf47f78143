"""The Python API: `Scene`, `load`, `loads`, `info` and `simulate`."""

import base64
import io
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from itertools import chain, repeat
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from liferender.errors import InputError, Problems, quoted, suggestion
from liferender.figure.compile import compile_figure
from liferender.figure.figure import Figure
from liferender.geometry import Rect
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Rule
from liferender.life.topology import Topology, centred
from liferender.output.encoders.stills import to_image
from liferender.output.files import scratch_folder
from liferender.output.render import Render
from liferender.output_formats import SUFFIXES
from liferender.paint.inks import Raster
from liferender.paint.raster import RasterPainter
from liferender.plan import Purpose
from liferender.project import Project
from liferender.record.facts import facts_of, is_small
from liferender.record.run import Run
from liferender.scene.expand.overrides import Override
from liferender.scene.loader import load_file, load_node
from liferender.scene.outputs import OUTPUT, read_output
from liferender.scene.spec import SceneSpec
from liferender.scene.syntax.nodes import Node, from_python
from liferender.scene.syntax.yaml_text import from_yaml
from liferender.scene.worlds.patterns import check_states
from liferender.scene.worlds.rules import resolve_rule
from liferender.scene.worlds.world import check_board
from liferender.sources import Sources

_Reader = Callable[[Sequence[Override]], SceneSpec]
_EDGES = {"dead": "P", "wrap": "T"}


class Scene:
    """A checked scene. The keywords are a scene file's keys; paths start at the working directory.

    Raises InputError, with all that is wrong, if the scene is not valid.
    """

    def __init__(self, **keys: Any) -> None:
        node = from_python(keys, Path.cwd())
        self._load(_Origin(partial(load_node, node, "scene"), Project.around(node.folder), [*node.texts()]))

    def _load(self, read: _Reader, changes: Sequence[Override] = ()) -> Self:
        self._read, self._changes, self._spec = read, changes, read(changes)
        return self

    def replace(self, **keys: Any) -> "Scene":
        """A copy with those keys in place of its own. None puts a key back to its default."""
        changes = [Override([key], from_python(value, Path.cwd(), key)) for key, value in keys.items()]
        return scene_read_by(self._read, [*self._changes, *changes])

    @property
    def inputs(self) -> list[Path]:
        """The files that it read: its own, and those of its patterns, rules, styles and fonts."""
        return [path for path in self._spec.sources.paths if path.is_file()]

    @property
    def is_animation(self) -> bool:
        """Whether its default output is an animation, or there is one among its outputs."""
        return self._spec.is_animation

    @property
    def alt(self) -> str:
        """The description for screen readers: the scene's `alt`, or else one made from what it shows."""
        picture = self._compiled(self.is_animation).still()
        return picture.alt or picture.description

    def save(self, *paths: str | os.PathLike[str] | Mapping[str, Any]) -> list[Path]:
        """Write those outputs, or else the scene's own. Return the paths written."""
        nodes = [
            from_python(path if isinstance(path, Mapping) else os.fspath(path), Path.cwd()) for path in paths
        ]
        given = [text for node in nodes for text in node.texts()]
        written = Render(self._writing(nodes) if nodes else self._spec, given).write()
        return [path for each in written for path in each.paths]

    def _writing(self, paths: Sequence[Node]) -> SceneSpec:
        """The scene with those outputs in place of its own."""
        if self._spec.is_varied:  # The paths decide which values become files, and which panels.
            return self._read([*self._changes, Override(["output"], paths[0].listing(paths))])
        problems, outputs = Problems(), []
        for node in paths:
            with problems.catching():
                outputs.append(read_output(OUTPUT.value_of(node), self._spec.name, self._spec.labels()))
        problems.raise_any()
        return self._spec._replace(output=outputs)

    @property
    def _as_one_picture(self) -> SceneSpec:
        """With all that `vary` makes as panels, even if its own outputs are a file each."""
        spec = self._spec
        return self.replace(output=None)._spec if spec.other_files and not spec.is_film else spec

    def _compiled(self, is_animated: bool) -> Figure:
        return compile_figure(self._as_one_picture, Purpose(is_animated))

    def to_bytes(self, format: str, *, animated: bool = False) -> bytes:
        """What `save` would write to a file with that suffix, such as "svg"."""
        suffix = "." + str(format).lower().removeprefix(".")
        if suffix not in SUFFIXES:
            names = [each[1:] for each in SUFFIXES]
            raise InputError(f"there is no format {quoted(str(format))}", suggestion(suffix[1:], names))
        return self._bytes(f"scene{suffix}", animated=bool(animated) or None)

    def _bytes(self, name: str, **options: bool | None) -> bytes:
        """Of the first file that an output of that name gives."""
        with scratch_folder() as folder:
            return self.save({"path": folder / name, **options})[0].read_bytes()

    def images(self) -> Iterator[Image.Image]:
        """The pictures of the animation, one at a time: RGB, or RGBA if the style is transparent."""
        figure, painter = self._compiled(is_animated=True), RasterPainter()
        rasters: Iterator[Raster] = map(painter.paint, figure.pictures())
        if fps := self._spec.film_fps:  # A film has an image for each of its frames.
            counts = (int(seconds * fps) for seconds in figure.durations)
            rasters = chain.from_iterable(map(repeat, rasters, counts))
        return map(to_image, rasters)

    def player(self, *, interactive: bool = False) -> str:
        """The player, as HTML to put in a page of your own. A notebook shows it.

        With `interactive` it is an exercise if the scene leaves boards blank, and else a playground.
        """
        from liferender.output.web.page import fragment_of

        html = _Html(fragment_of(self._bytes("scene.html", interactive=bool(interactive)).decode()))
        html._repr_png_ = self._first_page
        return html

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """In a notebook: the player if the scene writes one, else its animation, still or first page."""
        # The PNG also serves where HTML is not shown: in LaTeX, and in a notebook that is not trusted.
        bundle = {"image/png": base64.b64encode(self._first_page()).decode()}
        if pages := [output for output in self._spec.output if output.suffix == ".html"]:
            bundle["text/html"] = str(self.player(interactive=pages[0].interactive))
        elif self.is_animation and not self._spec.page:
            gif = bundle["image/gif"] = base64.b64encode(self.to_bytes("gif")).decode()
            # Not every notebook shows image/gif by itself.
            bundle["text/html"] = f'<img alt="{escape(self.alt)}" src="data:image/gif;base64,{gif}">'
        return bundle

    def _first_page(self) -> bytes:
        """As a PNG. A scene without pages gives its still."""
        return self._bytes("{page}.png" if self._spec.page else "still.png")

    def __repr__(self) -> str:
        return f"<liferender.Scene {self._spec.name!r}>"


class _Html(str):
    _repr_png_: Callable[[], bytes]

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # A scene cannot be pickled.

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return f"<a liferender player: {len(self):,} characters of HTML>"


@dataclass(frozen=True)
class _Origin:
    load: Callable[[Sequence[Override], Sources], SceneSpec]
    project: Project
    given: Sequence[str] = ()  # by the program, so these may name any file; and so may its changes

    def __call__(self, changes: Sequence[Override]) -> SceneSpec:
        sources = Sources(self.project)
        sources.trust([*self.given, *(text for change in changes for text in change.value.texts())])
        with sources.discreetly():
            return self.load(changes, sources)


def scene_read_by(read: _Reader, changes: Sequence[Override] = ()) -> Scene:
    """Not public: `read` is given the changes, and loads the scene with them."""
    return Scene.__new__(Scene)._load(read, changes)


def load(path: str | os.PathLike[str]) -> Scene:
    """Read a scene file."""
    file = Path(path).absolute()
    return scene_read_by(_Origin(partial(load_file, file), Project.around(file.parent), [str(file)]))


def loads(text: str, folder: str | os.PathLike[str] = ".", *, file: str = "<text>") -> Scene:
    """Read a scene from YAML text. Its paths start at `folder`, and errors say that it is in `file`."""
    if not isinstance(text, str):
        raise InputError(f"`loads` takes YAML text, not {type(text).__name__}", "For a file, use `load`.")
    plain = io.StringIO(text.lstrip("\ufeff"), newline=None).read()
    node = from_yaml(plain, file, Path(folder).absolute())
    return scene_read_by(_Origin(partial(load_node, node, "scene"), Project.around(node.folder)))


def info(pattern: Any, rule: str | int | Mapping[str, Any] | None = None) -> dict[str, Any]:
    """What `liferender info --json` prints. `pattern` is anything that a scene's `pattern` can be."""
    run = Run(Scene(pattern=pattern, rule=rule)._spec.panels[0].world)
    return facts_of(run, with_lists=is_small(run, 0))


def _with_edges(board: Topology | None, edges: str | None, rect: Rect) -> Topology | None:
    if edges is None:
        return board
    if not isinstance(edges, str) or edges not in _EDGES:
        raise InputError(f"there are no edges {quoted(str(edges))}", suggestion(str(edges), _EDGES))
    if board:
        raise InputError("both `edges` and the rule's suffix give a board", "Keep one of them.")
    return Topology(rect, _EDGES[edges])


def simulate(
    initial_board: ArrayLike,
    generations: int,
    rule: str | int | Mapping[str, Any] = "B3/S23",
    edges: str | None = None,
) -> NDArray[Any]:
    """Run a board. The result's shape is (generations + 1, *board's shape).

    The board is a window on the infinite plane, or with `edges` ("wrap" or "dead") all that there is.
    A flat list is a 1-D strip, and needs a 1-D rule such as "1/2" or 30.
    """
    if not isinstance(generations, Integral) or generations < 0:
        raise InputError(f"generations must be a whole number from 0 up, not {generations!r}")
    if callable(rule):
        raise InputError(
            "`simulate` takes a rule's notation, name or keys", "Give a function to `Scene` as its `rule`."
        )
    from liferender.formats.array import read_array

    pattern, shape = read_array(initial_board), np.shape(initial_board)
    parsed, board = _rule_for(rule, 1 if len(shape) == 1 else None)
    width, height = shape[-1], shape[0] if len(shape) == 2 else 1
    if parsed.dimensions == 1 and height > 1:
        raise InputError(f"{parsed.in_words} is for one row of cells, but the board has {height}")
    pattern = pattern.under(None if parsed.holds_numbers else parsed.states)
    view = centred(width, height) if board else Rect(0, 0, width, height)
    needs_board = parsed.wraps and not board and (parsed.fills_empty_space or parsed.needs_edges)
    board = _with_edges(board, "wrap" if needs_board and edges is None else edges, view)
    cells = pattern.cells.moved(view.x, view.y)
    if board and parsed.dimensions == 1:
        board = board.as_row()
    check_states(pattern, parsed)
    check_board(cells.bounds, parsed, board)
    universe = create_universe(parsed, cells, board)
    boards: NDArray[Any] = np.empty((generations + 1, *shape), np.int64 if parsed.holds_numbers else np.uint8)
    for generation in range(generations + 1):
        numbers = universe.advance_to(generation).numbers(view)
        boards = boards.astype(float, copy=False) if numbers.dtype.kind == "f" else boards
        boards[generation] = numbers.reshape(shape)
    return boards


def _rule_for(rule: Any, dimensions: int | None) -> tuple[Rule, Topology | None]:
    from liferender.scene.keys.rules import RULE

    written, sources = from_python(rule, Path.cwd(), "rule"), Sources()
    sources.trust(written.texts())
    return resolve_rule(RULE.value_of(written), dimensions, sources)
