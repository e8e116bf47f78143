"""A fenced block of a document, and the picture that it becomes."""

import hashlib
import json
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple

from liferender import __version__, library
from liferender.api import Scene, scene_read_by
from liferender.documents.options import Options
from liferender.errors import LiferenderError, Place
from liferender.feedback import notes
from liferender.output.files.staging import write_whole
from liferender.project import Project
from liferender.scene.expand.overrides import Override
from liferender.scene.keys import SCENE
from liferender.scene.loader import load_file, load_node
from liferender.scene.spec import SceneSpec
from liferender.scene.syntax.nodes import Node, from_python, from_yaml
from liferender.sources import Sources, shown

# Shows one of a block's two pictures. A site's own switch (in turn furo and pydata, Bootstrap, Material and
# Quarto) sits on an element that is nearer than the root, or comes later here, so it wins over the system.
_LIGHT, _DARK = (
    f"{{--liferender-light:{a};--liferender-dark:{b}}}"
    for a, b in (("contents", "none"), ("none", "contents"))
)
THEME_SWITCH = (
    f"<style>:root{_LIGHT}@media (prefers-color-scheme:dark){{:root{_DARK}}}"
    f"[data-theme=light],[data-bs-theme=light],[data-md-color-scheme],.quarto-light{_LIGHT}"
    f"[data-theme=dark],[data-bs-theme=dark],[data-md-color-scheme=slate],.quarto-dark{_DARK}"
    f"@media print{{.liferender-light,.liferender-dark{_LIGHT}}}"
    ".liferender-light{display:var(--liferender-light)!important}"
    ".liferender-dark{display:var(--liferender-dark)!important}</style>"
)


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
        return (
            FencePlace(name, folder, after_line)
            if after_line and not text
            else FencePlace(f"a block of {name}", folder)
        )

    def named_in(self, message: str) -> str:
        if message.startswith(f"{self.document}:"):
            return message
        return f"{self.document}:{self.line}: {message}" if self.line else f"{self.document}: {message}"


class FencePicture(NamedTuple):
    path: Path  # in the cache
    alt: str
    theme_class: str  # for its wrapper, if the block has a light picture and a dark one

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
        classes = ["liferender-light", "liferender-dark"] if len(scenes) > 1 else [""]
        return [
            self._drawn(*each, self._format(edition), cache) for each in zip(scenes, classes, strict=True)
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
        return self.options.format or (
            "gif" if self._scenes[0].is_animation or self.options.player else "svg"
        )

    def _drawn(self, scene: Scene, theme_class: str, suffix: str, cache: Path) -> FencePicture:
        path = cache / f"liferender-{self._digest(theme_class == 'liferender-dark')}.{suffix}"
        facts_path = path.with_name(f"{path.name}.txt")
        if not (path.exists() and facts_path.exists()):
            with self._reporting() as heard:
                write_whole(path, self._content(scene, suffix))
                write_whole(facts_path, json.dumps({"alt": scene.alt, "notes": heard}).encode())
        facts = json.loads(facts_path.read_bytes())
        self._take_notes(facts["notes"])
        return FencePicture(path, self.options.alt or facts["alt"], theme_class)

    def _content(self, scene: Scene, suffix: str) -> bytes:
        if suffix != "html":
            return scene.to_bytes(suffix, animated=suffix == "svg" and scene.is_animation)
        described = scene.replace(alt=self.options.alt) if self.options.alt else scene
        return described.player(interactive=self.options.interactive).encode()

    def _digest(self, is_dark: bool) -> str:
        """Of all that decides the picture. File times play no part, so a fresh checkout keeps its cache."""
        options, site = self.options, self._site
        asked = (
            self._text,
            options.file,
            options.interactive,
            options.alt,
            site.style,
            is_dark and site.dark_style,
        )
        digest = hashlib.sha256(repr((__version__, asked)).encode())
        for path in filter(Path.is_file, self.inputs):
            with path.open("rb") as file:
                digest.update(os.fsencode(path.name) + hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:20]

    @contextmanager
    def _reporting(self) -> Iterator[list[str]]:
        """Give errors and notes the block's place."""
        try:
            with _notes_heard() as heard, self._sources.discreetly():
                yield heard
        except LiferenderError as error:
            raise FenceError(self._place.named_in(str(error))) from None
        self._take_notes(heard)

    def _take_notes(self, heard: list[str]) -> None:
        self.notes = list(dict.fromkeys([*self.notes, *map(self._place.named_in, heard)]))


def _sets_colors(scene: SceneSpec) -> bool:
    styles = [scene.style, *(panel.style for panel in scene.panels)]
    return any(
        style.alive or style.dead or style.invert or style.states or style.text_color for style in styles
    )


@contextmanager
def _notes_heard() -> Iterator[list[str]]:
    heard: list[str] = []

    def keep(record: logging.LogRecord) -> bool:
        heard.append(record.getMessage())
        return False  # The host tells it, in its own way.

    level = notes.level
    notes.setLevel(logging.INFO)
    notes.addFilter(keep)
    try:
        yield heard
    finally:
        notes.removeFilter(keep)
        notes.setLevel(level)
