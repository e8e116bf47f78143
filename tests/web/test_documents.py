"""Real sites and books, built with Sphinx, MkDocs and pandoc, and read back into cells."""

import re
import subprocess
import sys
from pathlib import Path

import naive
import numpy as np
import pytest
from browser import browser, screenshot, visiting  # noqa: F401 - a fixture
from helpers import dark_cells, files_here, needs, pictures, write
from hosts import (
    ALT,
    BAD,
    HISTORY,
    HOSTS,
    MOVING,
    STILL,
    MkDocs,
    Pandoc,
    Sphinx,
    build,
    directive,
    fence,
    images,
    stamps,
    with_inputs,
)

# ruff: noqa: F811 - tests take the fixture by its name


@needs("rsvg-convert")
@pytest.mark.parametrize("kind", HOSTS)
def test_a_site_shows_its_blocks_and_redraws_only_what_changed(kind):
    host = with_inputs(kind())
    host.write((STILL, "source"), (MOVING,))
    assert build(host.command)[0] == 0
    still, moving = images(host.page)
    assert still == (ALT, [HISTORY[3]]) and moving[1] == HISTORY
    assert re.sub("<[^>]*>", "", Path(host.page).read_text()).count("ship.rle") == 1
    assert not [name for name in files_here() if "escaped" in name] and not Path("../../escaped.png").exists()

    before = stamps(host.cache)
    write(f"{host.folder}/ship.rle", "3o!")
    assert build(host.command)[0] == 0
    assert images(host.page)[0][1] == [
        naive.within(naive.history({(0, 0), (1, 0), (2, 0)}, 3)[3], 0, 0, 6, 6)
    ]

    drawn = stamps(host.cache)
    with_inputs(host).write((MOVING,), (STILL,))
    assert build(host.command)[0] == 0
    assert stamps(host.cache) == drawn != before and images(host.page)[1] == still


@pytest.mark.parametrize("kind", HOSTS)
def test_a_site_has_working_players(kind, browser):
    host = with_inputs(kind())
    host.write((MOVING, "player"), (MOVING + "start: 1\n", "player"))
    assert build(host.command)[0] == 0
    with visiting(browser, Path(host.page), viewport={"width": 1000, "height": 1000}) as tab:
        tab.clock.run_for(250)
        stages = tab.locator(".liferender-player").get_by_role("img").all()
        assert [dark_cells(screenshot(stage), 12) for stage in stages] == HISTORY[2:4]
    if kind is MkDocs:
        assert "attachShadow" not in Path("site/search/search_index.json").read_text()


@pytest.mark.parametrize("kind", HOSTS)
def test_an_error_names_the_document_and_line_and_fails_every_build(kind):
    # One that only drawing finds is the harder for Sphinx, which has by then taken the page as done.
    text = "pattern: glider\nexpect: {population: 4}\n" if kind is Sphinx else BAD
    host = with_inputs(kind())
    document = host.write((MOVING,), (text,))
    line = [each.strip() for each in document.read_text().split("\n")].index(text.split("\n")[1]) + 1
    for _ in range(2 if kind is Sphinx else 1):
        status, said = build(host.command.replace(" -W", ""))
        assert status != 0 and f"{document}:{line}:" in said and "Traceback" not in said


@needs("pandoc")
def test_mkdocs_finds_blocks_in_lists_and_leaves_comments_alone():
    page = MkDocs().write()
    write(
        page,
        "<!--\n```liferender\npattern: broken\n```\n-->\n\n"
        "1. ```sh\n   ls\n   ```\n\n2. Then\n\n   ```liferender\n   pattern: block\n   ```\n\n"
        "- ```liferender\n  pattern: glider\n  ```\n\n"
        "```liferender\npattern: boat\n ```\n",
    )
    subprocess.run([sys.executable, "-m", *MkDocs.command.split()], check=True)
    html = Path(MkDocs.page).read_text()
    assert html.count('<img class="liferender"') == 3 and html.count("pattern:") == 1


def test_pandoc_without_positions_counts_the_blocks():
    Pandoc().write(("pattern: block",), (BAD,))
    status, said = build("pandoc --filter pandoc-liferender page.md")
    assert status != 0 and "liferender block 2:2:" in said


@needs("pandoc", "pdflatex", "pdftoppm")
def test_a_pdf_through_pandoc():
    with_inputs(Pandoc())
    template = r"\documentclass{article}\usepackage{graphicx}\pagestyle{empty}\providecommand\pandocbounded{}"
    write("plain.tex", template + r"\begin{document}$body$\end{document}")
    write("page.md", fence(MOVING, "{.liferender .player}"))
    assert build("pandoc --filter pandoc-liferender --template plain.tex page.md -o book.pdf")[0] == 0
    page = pictures("book.pdf")[0]
    top, left = np.argwhere(page[..., 1] < 240).min(axis=0)
    assert dark_cells(page[top : top + 73, left : left + 73], 12) == HISTORY[4]
    assert {path.suffix for path in Path(Pandoc.cache).iterdir()} == {".pdf", ".txt"}


@needs("pdftoppm")
def test_sphinx_gives_latex_a_pdf_in_a_numbered_figure():
    with_inputs(Sphinx()).write()
    page = "Page\n====\n\nSee :ref:`ship`.\n" + directive(STILL, ":caption: A *ship*", ":name: ship")
    write("docs/part/page.rst", page)
    assert build("sphinx-build -q -W -b latex docs book") == (0, "")
    [figure] = Path("book").glob("*.pdf")
    assert (
        figure.stem in Path("book/book.tex").read_text() and dark_cells(pictures(figure)[0], 12) == HISTORY[3]
    )
