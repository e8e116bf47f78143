"""The MkDocs plugin.

Blocks are found by a Markdown extension, so that other extensions and plugins are seen as they are meant:
snippets are already included, and a blog's excerpt is converted for the page that shows it. Each block
gives way to a token. Markdown then decides whether that stands in a code block, where the block's text is
put back, or in the page, where its picture goes.
"""

import logging
import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, cast
from xml.etree.ElementTree import Element

import mkdocs
from markdown import Extension, Markdown
from markdown.util import AtomicString
from mkdocs.config import config_options
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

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
from liferender.documents.options import words_of

# Every fence and comment is matched, so that a block inside one is left as it is.
_FENCE = re.compile(
    r"(?ms)^[ \t>]*<!--.*?-->|"
    r"^(?P<margin>[ \t>]*)(?P<bullet>(?:[-*+]|\d+[.)]) +)?(?P<fence>`{3,}|~{3,})(?P<info>[^`\n]*)\n"
    r"(?P<body>.*?)^(?P=margin)(?(bullet) *| {0,3})(?P=fence)[`~]*[ \t]*$"
)
_TOKEN = "\x02liferender(?P<number>[0-9]+)\x03"  # Markdown removes these two characters from what is typed.
_PLACEHOLDER = re.compile(r'<div data-liferender-html="(?P<name>[\w.-]+)"></div>')
_STYLE_NAME = "site-style"
_log = logging.getLogger("mkdocs.plugins.liferender")


class LiferenderPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    config_scheme = tuple(
        (name, config_options.Type((str, list, dict), default="")) for name in ("style", "dark_style")
    )

    def __init__(self) -> None:
        self._unwatched: set[Path] = set()
        self._watched: set[Path] = set()
        self._server: LiveReloadServer | None = None
        self._told: set[str] = set()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """With this hook, MkDocs keeps the one plugin for all the builds of `mkdocs serve`."""

    def on_config(self, config: MkDocsConfig) -> None:
        if not hasattr(File, "generated"):
            raise PluginError(f"liferender needs MkDocs 1.6 or later, and this is {mkdocs.__version__}")
        self._site, self._told = config, set()
        config.markdown_extensions.append(_Blocks(self._html_of))  # type: ignore[arg-type]

    @event_priority(100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Players and style sheets go in last, so that they stay out of the search index."""
        output = _PLACEHOLDER.sub(lambda placeholder: self._held_back(placeholder["name"]), output)
        if re.search(f"<[^<>]*data-liferender-html|{_TOKEN}", output):
            raise PluginError(
                f"{page.file.src_uri}: another plugin has changed the place of a liferender block"
            )
        return output

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: object) -> None:
        self._server = server
        self._watch([])

    def _watch(self, paths: list[Path]) -> None:
        outside = (path for path in paths if not path.resolve().is_relative_to(self._site.docs_dir))
        self._unwatched |= set(filter(Path.exists, outside)) - self._watched
        while self._server and self._unwatched:
            self._watched.add(path := self._unwatched.pop())
            self._server.watch(str(path))

    @property
    def _folder(self) -> Path:
        return Path(self._site.config_file_path).absolute().parent

    def _held_back(self, name: str) -> str:
        path = self._folder / ".cache" / "liferender" / name
        return SITE_STYLE if name == _STYLE_NAME else path.read_text(encoding="utf-8")

    def _html_of(self, block: "_Block", file: File, files: Files) -> str:
        path = Path(file.abs_src_path or Path(self._site.docs_dir, file.src_uri))
        site = SiteStyles(self.config["style"], self.config["dark_style"], self._folder)
        fence = Fence(block.text, block.options, FencePlace.found(block.text, path, path.parent), site)
        try:
            drawn = fence.draw(Edition.WEB, self._folder / ".cache" / "liferender")
            source = self._converted(f"~~~~~~~yaml\n{fence.source}\n~~~~~~~") if fence.options.source else ""
        except FenceError as error:
            raise PluginError(str(error)) from None
        finally:
            self._watch(fence.inputs)
        for note in fence.notes:
            if note not in self._told:  # An excerpt is converted again for each page that shows it.
                self._told.add(note)
                _log.info(note)
        options = fence.options
        html = "".join(self._picture(each, bool(options.width), file, files) for each in drawn)
        if options.caption:
            caption = self._converted(options.caption).removeprefix("<p>").removesuffix("</p>")
            html = f"<figure>{html}<figcaption>{caption}</figcaption></figure>"
        if box := web_box(drawn, options):
            html = f'{box}{html}</div><div data-liferender-html="{_STYLE_NAME}"></div>'
        return source + (html if box or options.caption else f"<p>{html}</p>")

    def _picture(self, drawn: FencePicture, fills_box: bool, page_file: File, files: Files) -> str:
        if drawn.is_html:
            html = f'<div data-liferender-html="{drawn.path.name}"></div>'
        else:
            file = File.generated(self._site, f"liferender/{drawn.path.name}", abs_src_path=str(drawn.path))
            if not files.get_file_from_path(file.src_uri):
                files.append(file)
            address, style = file.url_relative_to(page_file), ' style="width:100%"' * fills_box
            html = f'<img class="liferender" src="{address}" alt="{escape(drawn.alt)}"{style}>'
        return f'<div class="{drawn.theme_class}">{html}</div>' if drawn.theme_class else html

    def _converted(self, text: str) -> str:
        site = self._site
        return Markdown(extensions=site.markdown_extensions, extension_configs=site.mdx_configs).convert(text)


class _Block(NamedTuple):
    text: str
    options: dict[str, str]
    typed: list[str]  # its lines, fences and all, less their margin


class _Blocks(Extension):
    def __init__(self, html_of: Callable[[_Block, File, Files], str]) -> None:
        super().__init__()
        self._html_of = html_of

    def extendMarkdown(self, md: Markdown) -> None:
        page = _Page(md, self._html_of, [])
        for steps, run, priority in (
            (md.preprocessors, page.take_blocks, 28),  # after snippets, before fences
            (md.treeprocessors, page.restore_code, 35),  # before code is highlighted
            (md.postprocessors, page.put_pictures, 5),
        ):
            steps.register(cast(Any, SimpleNamespace(run=run)), "liferender", priority)


class _Page(NamedTuple):
    """One conversion of Markdown, and the blocks that it has met."""

    md: Markdown
    html_of: Callable[[_Block, File, Files], str]
    blocks: list[_Block]

    def take_blocks(self, lines: list[str]) -> list[str]:
        is_page = "relpath" in self.md.treeprocessors
        return _FENCE.sub(self._token, "\n".join(lines)).split("\n") if is_page else lines

    def _token(self, fence: re.Match[str]) -> str:
        words = {name.lstrip("."): value for name, value in words_of(fence["info"] or "").items()}
        if next(iter(words.items()), None) != ("liferender", ""):
            return fence[0]
        del words["liferender"]
        lead = fence["margin"] + (fence["bullet"] or "")
        margin = fence["margin"].ljust(len(lead))
        typed = [line[len(margin) :] for line in fence[0].split("\n")]
        self.blocks.append(_Block("\n".join(typed[1:-1]).strip("\n"), words, typed))
        token, blank = f"\x02liferender{len(self.blocks) - 1}\x03", margin.rstrip()
        return lead + token if fence["bullet"] else f"{blank}\n{margin}{token}\n{blank}"

    def restore_code(self, root: Element) -> None:
        for code in root.iter("code"):
            if code.text and "\x02liferender" in code.text:
                typed = re.sub(f"(?m)^\n?(?P<margin>.*){_TOKEN}\n?$", self._typed, code.text)
                code.text = AtomicString(typed)

    def _typed(self, token: re.Match[str]) -> str:
        lines = self.blocks[int(token["number"])].typed
        return "\n".join(token["margin"] + escape(line, quote=False) for line in lines)

    def put_pictures(self, text: str) -> str:
        return re.sub(f"(<p>)?{_TOKEN}(?(1)</p>)", self._html, text)

    def _html(self, token: re.Match[str]) -> str:
        # MkDocs' own rewriter of links knows the page's source, and the address where it will be shown.
        links: Any = self.md.treeprocessors["relpath"]
        return self.html_of(self.blocks[int(token["number"])], links.file, links.files)
