"""A block's options, a site's styles, and the ways in which pictures went missing from real documents."""

import base64
import json
import ntpath
import os
import re
import socket
import subprocess
import time
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import naive
import numpy as np
import pytest
from browser import browser, screenshot  # noqa: F401 - a fixture
from helpers import dark_cells, needs, pictures, write
from hosts import (
    BASE,
    ENVIRONMENT,
    HISTORY,
    HOSTS,
    MOVING,
    STILL,
    MkDocs,
    Myst,
    Pandoc,
    Sphinx,
    build,
    directive,
    fence,
    images,
    with_inputs,
)
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from mkdocs.structure.files import File

from liferender import Scene
from liferender.documents.fences import FencePlace

# ruff: noqa: F811 - tests take the fixture by its name
BLINKER = naive.within(naive.history({(0, 0), (1, 0), (2, 0)}, 3)[3], 0, 0, 6, 6)
FILTER = "pandoc --filter pandoc-liferender page.md"


def page_with(kind, text, **options):
    """A site with one block, whose options are written as that host has them."""
    host = with_inputs(kind())
    words = " ".join(f'{name}="{value}"' for name, value in options.items())
    fields = [f":{name}: {value}" for name, value in options.items()]
    block = {
        Sphinx: directive(text, *fields),
        Myst: fence("\n".join([*fields, text]), "{liferender}"),
        MkDocs: fence(text, f"liferender {words}"),
        Pandoc: fence(text, f"{{.liferender {words}}}"),
    }[kind]
    document = host.write()
    write(document, document.read_text() + block)
    return host


def opened(context, path):
    page = context.new_page()
    page.goto(Path(path).absolute().as_uri())
    return page


@pytest.mark.parametrize("kind", HOSTS)
def test_width_align_caption_and_alt(kind, browser):
    host = page_with(kind, STILL, width="40%", align="center", caption="A *ship* & co", alt="In <flight>")
    assert build(host.command)[0] == 0
    with browser.new_context(offline=True, viewport={"width": 1016, "height": 700}) as context:
        page = opened(context, host.page)
        page.add_style_tag(content="figure { margin-inline: 0 } .align-center { text-align: center }")
        box = page.get_by_alt_text("In <flight>").bounding_box()
        assert (round(box["x"]), round(box["width"])) == (308, 400)
        assert page.locator("figure figcaption").inner_text().strip("¶ \n") == "A ship & co"
        assert page.locator("figcaption em").inner_text() == "ship"


@pytest.mark.parametrize("kind", HOSTS)
def test_a_scene_file_lies_under_the_block_and_its_notes_are_told(kind):
    host = page_with(kind, "start: 3\ncolumns: 2\nmargin: 2\n", file="under.yaml")
    write(f"{host.folder}/under.yaml", BASE + "start: 1\n")
    for _ in range(2 if kind in (MkDocs, Pandoc) else 1):  # The second build finds it in the cache.
        status, said = build(host.command.replace(" --quiet", "").replace(" -q", ""))
        assert status == 0 and len(re.findall(r"page\.\w+:\d+:\d+: `margin` is for automatic", said)) == 1
    assert images(host.page)[0][1] == [HISTORY[3]]


@pytest.mark.parametrize("kind", [Sphinx, Myst, MkDocs])
def test_an_unknown_option_fails_the_build(kind):
    status, said = build(page_with(kind, STILL, widht="40%").command.replace(" -W", ""))
    assert status != 0 and "a block has no option 'widht'" in said and "Traceback" not in said


def test_sphinx_takes_a_file_or_the_scene_on_the_first_line_and_myst_a_yaml_marker():
    host = with_inputs(Myst())
    document = host.write()
    write("docs/part/a ship.yaml", BASE)
    blocks = (
        fence("", "{liferender} a ship.yaml"),
        fence("---\n" + STILL),
        fence("start: 1", "liferender file='a ship.yaml'"),
    )
    write(document, document.read_text() + "".join(blocks))
    rst = ".. liferender:: a ship.yaml\n   :source:\n\n   start: 2\n\n.. liferender::\n   " + BASE.replace(
        "\n", "\n   "
    )
    write("docs/part/other.rst", f"Other\n=====\n\n{rst}\n")
    assert build(host.command) == (0, "")
    assert [cells for _, [cells] in images(host.page)] == [HISTORY[0], HISTORY[3], HISTORY[1]]
    assert [cells for _, [cells] in images("site/part/other.html")] == [HISTORY[2], HISTORY[0]]


def test_each_sphinx_builder_catches_up_with_what_another_has_read():
    with_inputs(Sphinx()).write((STILL,))
    html, latex, page = (
        "sphinx-build -M html docs out -q",
        "sphinx-build -M latex docs out -q",
        "out/html/part/page.html",
    )
    write("docs/part/ship.rle", "x = 3, y = 3\n3o$?!")
    assert build(html)[0] != 0
    for rle, expected in (("bo$2bo$3o!", HISTORY[3]), ("3o!", BLINKER)):
        write("docs/part/ship.rle", rle)
        assert build(latex)[0] == build(html)[0] == 0
        assert images(page)[0][1] == [expected]


@needs("pandoc")
def test_powerpoint_word_and_latex_keep_the_picture_and_its_options():
    with_inputs(Pandoc())
    captioned = fence(STILL, '{#ship .liferender caption="A *ship*" width=30%}')
    write("page.md", "# One\n" + captioned + "# Two\n" + fence(BASE, "{.liferender align=right width=2cm}"))
    for suffix in ("pptx", "docx", "tex"):
        assert build(f"{FILTER} -o a.{suffix}") == (0, "")
    for name in ("a.pptx", "a.docx"):
        with zipfile.ZipFile(name) as packed:
            found = [pictures(packed.extract(each))[0] for each in packed.namelist() if "/media/" in each]
        assert sorted(sorted(dark_cells(each, 12)) for each in found) == sorted(map(sorted, HISTORY[0:4:3]))
    word = zipfile.ZipFile("a.docx").read("word/document.xml").decode()
    assert (
        "ImageCaption" in word
        and '<w:jc w:val="right"' in word
        and 'cx="720000"' in word.replace("719999", "720000")
    )
    figure = re.search(r"(?s)begin\{figure\}(.*)end\{figure\}", Path("a.tex").read_text())[1]
    assert "width=0.3\\" in figure and r"\caption{A \emph{ship}}" in figure and r"\label{ship}" in figure


@needs("pandoc")
def test_an_aligned_paragraph_in_word_has_one_set_of_properties():
    blocks = "{.liferender align=right}", '{#ship .liferender align=center caption="A ship"}'
    write("page.md", "".join(fence("pattern: glider", each) for each in blocks))
    assert build(f"{FILTER} -o a.docx") == (0, "")
    body = ElementTree.fromstring(zipfile.ZipFile("a.docx").read("word/document.xml"))
    paragraphs = body.findall(".//{*}p")
    assert [len(each.findall("{*}pPr")) for each in paragraphs] == [1, 1, 1]
    assert [[*each[0].find("{*}jc").attrib.values()] for each in paragraphs] == [["right"], *[["center"]] * 2]
    assert [each.find(".//{*}drawing") is not None for each in paragraphs] == [True, True, False]


def material(*lines):
    write("docs/index.md", "# Home\n")
    extensions = "markdown_extensions: [attr_list, md_in_html, pymdownx.snippets, pymdownx.superfences]"
    toggles = {"default": "Dark", "slate": "Light"}
    palette = [
        {"scheme": key, "toggle": {"icon": "material/circle", "name": toggles[key]}} for key in toggles
    ]
    theme = "theme: " + json.dumps({"name": "material", "font": False, "palette": palette})
    write(
        "mkdocs.yml",
        "\n".join(["site_name: book", "site_url: http://localhost/sub/path/", theme, extensions, *lines]),
    )


def test_material_grids_snippets_code_and_blog(browser):
    material("plugins: [liferender, blog]")
    for folder in ("docs", "docs/blog/posts"):
        write(f"{folder}/ship.rle", "bo$2bo$3o!")
        write(f"{folder}/look.yaml", "cell_size: 12")
    card = "- A card\n" + fence(MOVING, "liferender player", "    ")
    grid = f'<div class="grid cards" markdown>\n\n{card}\n{card}\n</div>\n\nAfter the grid.\n'
    example = "    before\n    ```liferender player\n    pattern: <b>\n    ```\n    after\n"
    write("part.md", fence(STILL))
    write("docs/index.md", f'# Home\n\n{grid}\n--8<-- "part.md"\n\nAn example:\n\n{example}')
    write("docs/blog/posts/a.md", f"---\ndate: 2026-01-02\n---\n# Post\n{fence(STILL)}<!-- more -->\nMore.\n")
    assert build(MkDocs.command)[0] == 0
    for name in ("", "blog", "blog/archive/2026", "blog/2026/01/02/post"):
        assert [cells for _, cells in images(f"site/{name}/index.html")] == [[HISTORY[3]]]
    with browser.new_context(offline=True) as context:
        page = opened(context, "site/index.html")
        assert page.locator(".grid.cards > ul > li .liferender-player").get_by_role("img").count() == 2
        assert page.locator("article > p", has_text="After the grid.").count() == 1
        assert page.locator("pre code").inner_text().strip() == example.replace("    ", "").strip()


def test_a_placeholder_that_is_left_over_fails_the_build():
    host = with_inputs(MkDocs())
    host.write((MOVING, "player"))
    write("hook.py", "def on_page_content(html, **_):\n    return html.replace('></div>', '> </div>')")
    write("mkdocs.yml", Path("mkdocs.yml").read_text() + "\nhooks: [hook.py]")
    status, said = build(host.command)
    assert status != 0 and "another plugin has changed the place" in said


def test_mkdocs_serve_watches_an_input_that_is_first_named_later():
    host = with_inputs(MkDocs())
    document = host.write()
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = ["mkdocs", "serve", "--livereload", "--dev-addr", address]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as server:

        def drawn_once_there_are(count):
            for _ in range(1200):
                if len(found := list(Path(host.cache).glob("*.svg"))) == count:
                    time.sleep(1)  # for the watcher's first look at the file
                    return [dark_cells(pictures(each)[0], 12) for each in found]
                time.sleep(0.05)
            return []

        try:
            assert any("Serving on" in line for line in server.stderr)
            write("elsewhere/ship.rle", "bo$2bo$3o!")
            write(document, fence(STILL.replace("ship.rle", "../../elsewhere/ship.rle")))
            assert drawn_once_there_are(1) == [HISTORY[3]]
            write("elsewhere/ship.rle", "3o!")
            assert BLINKER in drawn_once_there_are(2)
        finally:
            server.terminate()


def test_an_old_mkdocs_is_told_the_version_needed(monkeypatch, caplog):
    MkDocs().write()
    monkeypatch.delattr(File, "generated")
    with pytest.raises(Abort):
        build_site(load_config("mkdocs.yml"))
    assert "liferender needs MkDocs 1.6 or later" in caplog.text


def test_a_document_on_another_drive(monkeypatch, tmp_path_factory):
    document = write(tmp_path_factory.mktemp("drive") / "page.md", "# Page\npattern: glider\n")
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("D:\\a", "C:\\b"))
    assert FencePlace.found("pattern: glider", document, document.parent)[::2] == (str(document), 2)


@pytest.mark.parametrize("output", ["a.gif", "a.html"])
def test_a_png_stands_behind_what_a_notebook_plays(output):
    scene = Scene(pattern="glider", generations=4, output=output)
    bundle = json.loads(json.dumps(scene._repr_mimebundle_()))
    assert base64.b64decode(bundle["image/png"]) == scene.to_bytes("png") and "text/html" in bundle
    assert scene.player()._repr_png_() == scene.to_bytes("png")


@needs("pandoc")
def test_without_a_switch_a_dark_style_follows_the_system(browser):
    settings = "---\ntitle: Home\nliferender_style: {cell_size: 10}\nliferender_dark_style: dark\n---\n"
    blocks = fence("pattern: block"), fence("pattern: block\nstyle: {alive: navy}")
    write("page.md", settings + "".join(blocks) + fence("pattern: block", "{.liferender .interactive}"))
    assert build(f"{FILTER} -s -o page.html")[0] == 0
    with browser.new_context(offline=True, viewport={"width": 800, "height": 1000}) as context:
        page = opened(context, "page.html")
        for scheme, expected in ("light", [False] * 3), ("dark", [True, False, True]):
            page.emulate_media(color_scheme=scheme)
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            shots = [screenshot(each) for each in page.locator("img:visible, canvas").all()]
            assert [np.median(shot[..., 1]) < 128 for shot in shots] == expected
        assert page.locator("img").count() == 3


@pytest.mark.parametrize("kind", HOSTS)
def test_an_interactive_block(kind):
    host = page_with(kind, BASE, interactive="true")
    assert build(host.command)[0] == 0
    assert Path(host.page).read_text().count('<div class="liferender-playground"') == 1
