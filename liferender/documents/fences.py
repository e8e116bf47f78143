"""A fenced block of a document, and the picture that it becomes."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from functools import partial, reduce
from importlib.resources import files
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple

from liferender import __version__, library
from liferender.api import Scene, scene_read_by
from liferender.color import WHITE
from liferender.documents.options import Options
from liferender.errors import LiferenderError, Place
from liferender.feedback import muted
from liferender.output.files.staging import write_whole
from liferender.output.web.page import with_dark_skin
from liferender.project import Project
from liferender.scene.expand.overrides import Override
from liferender.scene.keys.table import SCENE
from liferender.scene.loader import load_file, load_node
from liferender.scene.spec import SceneSpec
from liferender.scene.syntax.nodes import Node, from_python
from liferender.scene.syntax.yaml_text import from_yaml
from liferender.sources import Sources, shown

_SITE_CSS = files(__package__).joinpath("site.css").read_text(encoding="utf-8")
SITE_STYLE = "<style>{}</style>".format(" ".join(re.sub(r"(?s)/\*.*?\*/", "", _SITE_CSS).split()))


class FenceError(LiferenderError):
    """Its text starts with the document, and the line if that is known."""


class Edition(Enum):
    WEB = "web"  # pages that can run a script
    BOOK = "book"  # EPUB and Markdown: they show what a browser does, but run nothing
    PRINT = "print"
    OFFICE = "office"  # word processors, and whatever else takes only plain pictures


class SiteStyles(NamedTuple):
    """Each is whatever a scene's `style` can be, or None."""

    style: Any
    dark_style: Any
    folder: Path  # where their paths start
    root: Path | None = None  # of the whole site, if that is another folder


class FencePlace(NamedTuple):
    """Where a block is written."""

    document: str  # as errors name it
    folder: Path  # where its paths start
    line: int = 0  # of the scene's first line; 0 if that is not known
    indent: int = 0

    @staticmethod
    def found(text: str, path: Path, folder: Path, after_line: int = 0) -> "FencePlace":
        """Hosts drop front matter, and count lines each in their own way, so the scene is looked for."""
        name, wanted = shown(path.absolute()), [line.rstrip() for line in text.split("\n")]
        content = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
        lines = [line.rstrip() for line in content.split("\n")]
        for start in range(after_line, len(lines) - len(wanted) + 1) if text else ():
            if all(lines[start + offset].endswith(line) for offset, line in enumerate(wanted)):
                return FencePlace(name, folder, start + 1, len(lines[start]) - len(wanted[0]))
        if after_line and not text:
            return FencePlace(name, folder, after_line)
        return FencePlace(f"a block of {name}", folder)

    def named_in(self, message: str) -> str:
        if message.startswith(f"{self.document}:"):
            return message
        return f"{self.document}:{self.line}: {message}" if self.line else f"{self.document}: {message}"


class FencePicture(NamedTuple):
    path: Path  # in the cache
    alt: str
    theme_class: str  # for its wrapper, if the block has a light picture and a dark one
    is_for_dark: bool  # it was drawn for a dark page

    @property
    def is_html(self) -> bool:
        """If so, the file holds a player, an exercise or a playground, to put in the page."""
        return self.path.suffix == ".html"


class Fence:
    """`read` and `draw` raise FenceError. Even then, `inputs` and `notes` hold what was met on the way."""

    def __init__(self, text: str, asked: Mapping[str, str], place: FencePlace, site: SiteStyles) -> None:
        self._text, self._asked, self._place, self._site = text, asked, place, site
        self._sources = Sources(Project.around(place.folder, site.root or site.folder))
        self._scenes: list[Scene] = []  # in the site's style, and perhaps in its dark style
        self.options = Options()
        self.notes: list[str] = []

    @property
    def inputs(self) -> list[Path]:
        """The files that it reads, and those that it misses."""
        return self._sources.paths

    @property
    def has_wildcard(self) -> bool:
        return bool(self._sources.wildcards)

    @property
    def source(self) -> str:
        """The scene's text, to show: that of its file, and then its own."""
        with self._reporting():
            of_file = self._sources.read_yaml(self._file, "scene", SCENE.keys) if self.options.file else ""
        return "\n\n".join(filter(None, [of_file.strip("\n"), self._text]))

    @property
    def _file(self) -> Path:
        return library.resolve(self.options.file, self._place.folder)

    def read(self) -> None:
        style, dark_style = self._site.style, self._site.dark_style
        with self._reporting():
            self.options = Options.read(self._asked)
            self._scenes = [scene_read_by(partial(self._load, [style]))]
            if dark_style and not _sets_colors(self._load([], [])):
                self._scenes.append(scene_read_by(partial(self._load, [style, dark_style])))

    def draw(self, edition: Edition, cache: Path) -> list[FencePicture]:
        """Only the cache is written to, whatever the scene's `output` says."""
        self.read()
        scenes = self._scenes if edition is Edition.WEB else self._scenes[:1]
        suffix = self._format(edition)
        if suffix == "html" or len(scenes) == 1:  # One page has both sets of colours.
            return [self._drawn(scenes, "", suffix, cache)]
        return [
            self._drawn([scene], f"liferender-{theme}", suffix, cache)
            for scene, theme in zip(scenes, ("light", "dark"), strict=True)
        ]

    def _load(self, styles: list[Any], changes: Sequence[Override]) -> SceneSpec:
        place, folder = self._place, self._site.folder
        layers = (from_python(each, folder, "the site's style") for each in styles if each)
        under = [Override(["style"], layer, lies_under=True) for layer in layers]
        if self.options.file and not self._text.strip():
            return load_file(self._file, [*under, *changes], self._sources)
        if self.options.file:
            under.append(Override(["extends"], Node(Place("file"), place.folder, self.options.file), True))
        # Put back where it stands in the document, so that errors have the document's lines and columns.
        placed = "\n" * (place.line - 1) + indent(self._text, " " * place.indent)
        node = from_yaml(placed, place.document, place.folder.absolute())
        return load_node(node, "scene", [*under, *changes], self._sources)

    def _format(self, edition: Edition) -> str:
        if edition in (Edition.PRINT, Edition.OFFICE):
            return "pdf" if edition is Edition.PRINT else "png"
        if edition is Edition.WEB and (self.options.player or self.options.interactive):
            return "html"
        moves = self.options.player or self._scenes[0].is_animation
        return self.options.format or ("gif" if moves else "svg")

    def _drawn(self, scenes: list[Scene], theme_class: str, suffix: str, cache: Path) -> FencePicture:
        path = cache / f"liferender-{self._digest(scenes[-1] is not self._scenes[0])}.{suffix}"
        facts_path = path.with_name(f"{path.name}.txt")
        if not (path.exists() and facts_path.exists()):
            with self._reporting() as heard:
                write_whole(path, self._content(scenes, suffix))
                write_whole(facts_path, json.dumps({"alt": scenes[0].alt, "notes": heard}).encode())
        facts = json.loads(facts_path.read_bytes())
        self._take_notes(facts["notes"])
        is_for_dark = scenes[0]._spec.palette.backdrop.legible_text() == WHITE
        return FencePicture(path, self.options.alt or facts["alt"], theme_class, is_for_dark)

    def _content(self, scenes: list[Scene], suffix: str) -> bytes:
        options = self.options
        if suffix != "html":
            return scenes[0].to_bytes(suffix, animated=suffix == "svg" and scenes[0].is_animation)
        described = (scene.replace(alt=options.alt) if options.alt else scene for scene in scenes)
        pages = [scene.player(interactive=options.interactive) for scene in described]
        return reduce(with_dark_skin, pages).encode()

    def _digest(self, has_dark_style: bool) -> str:
        """Of all that decides the picture. File times play no part, so a fresh checkout keeps its cache."""
        options, styles = self.options, (self._site.style, has_dark_style and self._site.dark_style)
        asked = __version__, self._text, options.file, options.interactive, options.alt, styles
        digest = hashlib.sha256(repr(asked).encode())
        for path in filter(Path.is_file, self.inputs):
            with path.open("rb") as file:
                digest.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:20]

    @contextmanager
    def _reporting(self) -> Iterator[list[str]]:
        """Give errors and notes the block's place. The host tells the notes, in its own way."""
        try:
            with muted() as heard, self._sources.discreetly():
                yield heard
        except LiferenderError as error:
            raise FenceError(self._place.named_in(str(error))) from None
        self._take_notes(heard)

    def _take_notes(self, heard: list[str]) -> None:
        self.notes = list(dict.fromkeys([*self.notes, *map(self._place.named_in, heard)]))


def _sets_colors(scene: SceneSpec) -> bool:
    styles = [scene.style, *(panel.style for panel in scene.panels)]
    return any(each.alive or each.dead or each.invert or each.states or each.text_color for each in styles)


def web_box(drawn: list[FencePicture], options: Options) -> str:
    """The start of the div that a block needs around it on a web page, if any. It relies on SITE_STYLE."""
    css = options.box_css(drawn[0].is_html)
    return f'<div class="liferender-box" style="{css}">' if css or drawn[0].is_html or len(drawn) > 1 else ""
