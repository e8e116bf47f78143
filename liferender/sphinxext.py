"""The Sphinx extension: the directive `liferender`, which MyST also takes as a fenced block."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from markdown_it import MarkdownIt
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from liferender import __version__
from liferender.documents.fences import (
    SITE_STYLE,
    Edition,
    Fence,
    FenceError,
    FencePicture,
    FencePlace,
    SiteStyles,
    web_box,
)
from liferender.documents.options import Options, words_of

__all__ = ["setup"]
_log = logging.getLogger(__name__)
_SCENE_TEXT = re.compile(r"[{#-]|[\w-]+:(\s|$)")  # how a scene starts, unlike a file's name or an option


class SceneNode(nodes.General, nodes.Element):
    """Waits for a builder, since one parsed document serves both HTML and LaTeX."""

    def fence(self) -> Fence:
        return Fence(self["text"], self["options"], self["origin"], self["site"])


class _AnyOption(dict[str, Callable[[str], Any]]):
    """Sphinx would only warn of an unknown option, and leave the picture out. We make it an error."""

    def __missing__(self, name: str) -> Callable[[str], Any]:
        return directives.unchanged


class SceneDirective(SphinxDirective):
    has_content = final_argument_whitespace = True
    optional_arguments = 1
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = _AnyOption({"class": directives.class_option})

    def run(self) -> list[nodes.Node]:
        text, options = self._text_and_options()
        site = SiteStyles(
            self.config.liferender_style, self.config.liferender_dark_style, Path(self.env.srcdir)
        )
        origin = self._origin(text)
        scene = SceneNode(text=text, options=options, origin=origin, site=site, docname=self.env.docname)
        fence, source = scene.fence(), []
        with suppress(FenceError):  # It is met again when drawing, which is never in a child process.
            fence.read()
            if fence.options.source:
                source = [nodes.literal_block(fence.source, fence.source, language="yaml")]
        for path in fence.inputs:
            self.env.note_dependency(str(path))
        if fence.has_wildcard:  # It may match a new file by the next build.
            self.env.note_reread()
        return [*source, self._framed(scene, fence.options)]

    def _text_and_options(self) -> tuple[str, dict[str, str]]:
        text, argument = "\n".join(self.content), "".join(self.arguments)
        options = {name: value for name, value in self.options.items() if name not in ("name", "class")}
        words = words_of(argument)
        if _SCENE_TEXT.match(argument):  # No blank line came before the scene.
            text = f"{argument}\n\n{text}"
        elif next(iter(words), "") in Options._fields:
            options |= words
        elif argument:
            options["file"] = argument
        return text.strip("\n"), options

    def _origin(self, text: str) -> FencePlace:
        source, line = self.get_source_info()
        document = Path(self.env.doc2path(self.env.docname))
        path = Path(source).absolute() if source else document
        folder = (path if path.is_file() else document).parent
        return FencePlace.found(text, path, folder, max((line or 0) - bool(self.arguments and text), 0))

    def _framed(self, scene: SceneNode, options: Options) -> nodes.Element:
        frame: nodes.Element = nodes.container("", scene)
        if options.caption:
            words, messages = self.state.inline_text(options.caption, self.lineno)
            frame = nodes.figure("", scene, nodes.caption(options.caption, "", *words), *messages)
        frame["classes"] = ["liferender", *self.options.get("class", [])]
        self.set_source_info(frame)
        self.add_name(frame)
        return frame


class _Drawer:
    """Draws the scenes of each document that is written, and sees to it that the stale ones are written.

    Builders share what Sphinx has read. So one may find a document up to date that another has read anew, or
    in which a block has failed. Each builder therefore keeps the time of the reading that it last wrote.
    """

    def __init__(self) -> None:
        self._failed: set[str] = set()

    def stale_documents(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        self._failed, path = set(), _readings_file(app)
        written = json.loads(path.read_bytes()) if path.exists() else {}
        return [name for name, time in env.all_docs.items() if written.get(name) != time]

    def draw(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        for scene in list(doctree.findall(SceneNode)):
            try:
                _put_pictures(app, scene)
            except FenceError as error:
                # An exception would make Sphinx print a traceback, and stop at the first error.
                _log.error("%s", error)
                app.statuscode = 1
                self._failed.add(scene["docname"])
                scene.replace_self([])

    def remember(self, app: Sphinx, error: Exception | None) -> None:
        if not error:
            written = {name: time for name, time in app.env.all_docs.items() if name not in self._failed}
            _readings_file(app).write_text(json.dumps(written), encoding="utf-8")


def _readings_file(app: Sphinx) -> Path:
    return Path(app.doctreedir, f"liferender-{app.builder.name}-{Path(app.outdir).name}.json")


def _put_pictures(app: Sphinx, scene: SceneNode) -> None:
    fence, edition, frame = scene.fence(), _edition_of(app.builder), scene.parent
    drawn, options = fence.draw(edition, Path(app.doctreedir, "liferender")), fence.options
    for note in fence.notes:
        _log.info("%s", note)
    placing = {"width": options.width, "align": "" if options.caption else options.align}
    if box := edition is Edition.WEB and web_box(drawn, options):
        placing = {"width": options.width and "100%"}
        frame.parent.insert(frame.parent.index(frame), _html(box))
        frame.parent.insert(frame.parent.index(frame) + 1, _html(f"</div>{SITE_STYLE}"))
    elif options.caption and options.align:  # A figure is aligned as a whole.
        frame["align"] = options.align
    scene.replace_self([_picture(app, scene, each, placing) for each in drawn])


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def _picture(app: Sphinx, scene: SceneNode, drawn: FencePicture, placing: dict[str, str]) -> nodes.Element:
    if drawn.is_html:
        return _html(drawn.path.read_text(encoding="utf-8"))
    uri = str(drawn.path)
    app.env.images.add_file(scene["docname"], uri)
    image = nodes.image("", uri=uri, alt=drawn.alt, candidates={"*": uri})
    image.attributes |= {name: value for name, value in placing.items() if value}
    if drawn.is_for_dark:  # Without this class, pydata's theme puts white behind it.
        image["classes"].append("dark-light")
    return nodes.container("", image, classes=[drawn.theme_class]) if drawn.theme_class else image


def _edition_of(builder: Builder) -> Edition:
    if builder.format == "html":
        return Edition.BOOK if builder.name == "epub" else Edition.WEB
    return Edition.PRINT if builder.format == "latex" else Edition.OFFICE


def _take_plain_fences(app: Sphinx, config: Config) -> None:
    if "myst_fence_as_directive" in config:
        config.myst_fence_as_directive = {*config.myst_fence_as_directive, "liferender"}


def _blank_yaml_markers(app: Sphinx, docname: str, source: list[str]) -> None:
    """YAML may start with ---. MyST would take that for the start of options that never end."""
    if "liferender" in source[0] and Path(app.env.doc2path(docname)).suffix != ".rst":
        lines = source[0].split("\n")
        for number in _lone_markers(source[0]):
            lines[number] = lines[number].replace("---", "")
        source[0] = "\n".join(lines)


def _lone_markers(markdown: str) -> Iterator[int]:
    for token in MarkdownIt().parse(markdown):
        if token.type == "fence" and token.map:
            first, lines = token.map[0] + 1, [line.strip() for line in token.content.split("\n")]
            if re.match(r"\{?liferender\b", token.info):
                yield from [first] if lines[0] == "---" and lines.count("---") == 1 else []
            elif re.match(r"\{(?!code|sourcecode|raw|eval-rst)", token.info):
                yield from (first + number for number in _lone_markers(token.content))


def setup(app: Sphinx) -> dict[str, Any]:
    for name in ("liferender_style", "liferender_dark_style"):
        app.add_config_value(name, None, "env", [str, list, dict])
    app.add_directive("liferender", SceneDirective)
    drawer = _Drawer()
    app.connect("config-inited", _take_plain_fences)
    app.connect("source-read", _blank_yaml_markers)
    app.connect("env-updated", drawer.stale_documents)
    app.connect("doctree-resolved", drawer.draw)
    app.connect("build-finished", drawer.remember)
    return {"version": __version__, "env_version": 3, "parallel_read_safe": True, "parallel_write_safe": True}
