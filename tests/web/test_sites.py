"""The pages inside real themes, light and dark, and Quarto's books. Each site is built once."""

import json
import re
import zipfile
from contextlib import chdir
from pathlib import Path

import naive
import numpy as np
import pytest
from browser import ON_ITS_SIDE, PHONE, browser, opened, screenshot, served  # noqa: F401 - a fixture
from helpers import dark_cells, needs, pictures, write
from hosts import BAD, HISTORY, STILL, MkDocs, Sphinx, build, directive, fence
from naive import ROOT
from reader import board, cell, press, spoken, tap, verdicts

from liferender import loads

# ruff: noqa: F811 - tests take the fixture by its name
DARK = ["dark", {"dead": "transparent"}]
LAB = "pattern: block\nview: {x: -4, y: -4, width: 8, height: 8}\nstyle: {cell_size: 20}"
QUIZ = "pattern: glider\ngenerations: 1\nlayout: strip\nreveal: 1\nview: 5x5"
INTERACTIVE = {"interactive": "true"}
BLOCKS = [
    (LAB, INTERACTIVE),
    (LAB, INTERACTIVE | {"caption": "A block"}),
    (QUIZ, INTERACTIVE | {"caption": "A glider"}),
    (LAB, INTERACTIVE | {"caption": "In the middle", "align": "center", "width": "400px"}),
    ("pattern: glider\ngenerations: 4\nloop: false", {"player": "true", "caption": "It plays"}),
    ("pattern: block\nview: 6x6", {"alt": "A still"}),
    (QUIZ, INTERACTIVE | {"caption": "At the side", "align": "right", "width": "50%"}),
]
LUA = re.search(r"```lua\n(.*?)```", (ROOT / "docs/documents.md").read_text(), re.DOTALL)[1]
SWITCHES = {
    "material": "label[for^=__palette]:visible",
    "furo": ".theme-toggle:visible",
    "pydata_sphinx_theme": ".theme-switch-button:visible",
    "quarto": ".quarto-color-scheme-toggle:visible",
}


def fences(start, end=""):
    words = (" ".join(f'{name}="{value}"' for name, value in options.items()) for _, options in BLOCKS)
    return "".join(fence(text, f"{start} {own}{end}") for (text, _), own in zip(BLOCKS, words, strict=True))


def build_site(theme):
    """Into the folder `site`."""
    if theme == "material":
        palette = [
            {"scheme": scheme, "toggle": {"icon": "material/circle", "name": "Switch"}}
            for scheme in ("default", "slate")
        ]
        settings = {"site_name": "Life", "theme": {"name": theme, "font": False, "palette": palette}}
        write("mkdocs.yml", json.dumps(settings | {"plugins": [{"liferender": {"dark_style": DARK}}]}))
        write("docs/index.md", "# Life\n" + fences("liferender"))
        return build(MkDocs.command)
    if theme == "quarto":
        html = {"theme": {"light": "flatly", "dark": "darkly"}}
        settings = {"project": {"type": "website", "output-dir": "site"}, "format": {"html": html}}
        write("_quarto.yml", json.dumps(settings | {"filters": ["a.lua"], "liferender_dark_style": DARK}))
        write("a.lua", LUA)
        write("index.qmd", "# Life\n" + fences("{.liferender", "}"))
        return build("quarto render")
    settings = f"html_title = 'Life'\nhtml_theme = {theme!r}\nliferender_dark_style = {DARK}"
    write("docs/conf.py", f"extensions = ['liferender.sphinxext']\n{settings}")
    blocks = (directive(text, *(f":{name}: {value}" for name, value in own.items())) for text, own in BLOCKS)
    write("docs/index.rst", "Life\n====\n" + "".join(blocks))
    return build(Sphinx.command)


@pytest.fixture(scope="module", params=[*[*SWITCHES][:3], pytest.param("quarto", marks=needs("quarto"))])
def site(request, tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("site")):
        status, said = build_site(request.param)
        assert status == 0, said
        return request.param, Path("site").absolute()


def switch(page, theme, mode):
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.locator(SWITCHES[theme]).first.click()
    if (choice := page.locator(f".theme-change-button[data-mode={mode}]:visible")).count():
        choice.first.click()
    page.locator("#frame.dark" if mode == "dark" else "#frame:not(.dark)").nth(5).wait_for()


def shades(locator):
    """The commonest, and the furthest from that."""
    locator.scroll_into_view_if_needed()
    picture = screenshot(locator)[2:-2, 2:-2, 1].astype(int)
    ground = np.median(picture)
    return ground, picture.flat[np.abs(picture - ground).argmax()]


def test_the_theme_changes_the_colours_and_keeps_the_work(browser, site):
    theme, folder = site
    with served(browser, folder) as context:
        page = opened(context, "")
        lab, quiz = page.locator(".liferender-playground").nth(1), page.locator(".liferender-exercise").first
        assert page.locator("#frame").count() == 6
        tap(lab, (3, 3))
        cell(quiz, 1, 1).click()
        press(quiz, "Check")
        checked = verdicts(quiz)
        switch(page, theme, "dark")
        assert board(lab) == naive.library("block") | {(3, 3)}
        assert spoken(quiz.get_by_role("grid")) == {(1, 1)} and verdicts(quiz) == checked
        press(lab, "Paste RLE")
        lab.locator("textarea").fill("x = 1, y = 1, rule = B36/S23\no!")
        press(lab, "Load")
        for each in (
            lab.locator("#message"),
            lab.locator("#speed"),
            lab.locator("canvas"),
            quiz.locator(".open"),
            quiz.locator(".verdict"),
            page.locator(".liferender-player #stage"),
            page.locator("img[alt='A still']:visible"),
        ):
            ground, ink = shades(each)
            assert ground < 70 and ink > 140, each


def test_a_page_has_the_width_asked_for_and_draws_under_the_pointer(browser, site):
    with served(browser, site[1]) as context:
        page = opened(context, "")
        labs, quizzes = (page.locator(f".liferender-{kind}").all() for kind in ("playground", "exercise"))
        boxes = [each.bounding_box() for each in labs + quizzes]
        left, column = boxes[0]["x"], boxes[0]["width"]
        expected = [(0, column), (0, column), (column / 2 - 200, 400), (0, column), (column / 2, column / 2)]
        assert np.allclose([(box["x"] - left, box["width"]) for box in boxes], expected, atol=1)
        assert column > 600
        for lab in labs:
            assert lab.locator("canvas").bounding_box() == lab.locator("#stage").bounding_box()
            press(lab, "Clear")
            tap(lab, (-3, 2))
            assert board(lab) == {(-3, 2)}


@pytest.mark.parametrize("device", [PHONE, ON_ITS_SIDE], ids=["upright", "on its side"])
def test_on_a_phone_all_fits_the_screen(browser, site, device):
    with served(browser, site[1], **device) as context:
        page, screen = opened(context, ""), device["viewport"]
        assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
        assert min(each.bounding_box()["width"] for each in page.locator("#frame").all()) > 250
        assert page.locator("canvas").first.bounding_box()["height"] >= 260


def test_a_page_looks_the_same_wherever_it_is_put(browser):
    hosts = [
        "<div>",
        "<figure style='margin: 0; text-align: right; font-style: italic; font-size: 9px; line-height: 3'>",
        "<div style='float: right; white-space: pre-line; letter-spacing: 3px; direction: rtl'>",
        "<center><table cellspacing=0 cellpadding=0><td>",
        "<div style='display: flex; flex-flow: column; align-items: center'>",
    ]
    with served(browser, reduced_motion="reduce") as context:
        for text, is_interactive in (LAB, True), (QUIZ, True), ("pattern: glider\ngenerations: 4", False):
            html, shots = loads(text).player(interactive=is_interactive), []
            for number, host in enumerate(hosts):
                write(f"{number}.html", f"<!doctype html><body style='width: 400px'>{host}{html}")
                shots.append(screenshot(opened(context, f"{number}.html").locator("#frame")))
            assert max(np.abs(each.astype(int) - shots[0]).max() for each in shots) < 16, text


def pictures_in(path):
    with zipfile.ZipFile(path) as packed:
        names = [name for name in packed.namelist() if "media/" in name]
        return [dark_cells(pictures(packed.extract(name))[0], 12) for name in names]


def chapter(text=STILL):
    write("a.lua", LUA)
    write("ch/ship.rle", "bo$2bo$3o!")
    write("ch/look.yaml", "cell_size: 12")
    write("ch/one.qmd", f"# One\n\n## A ship\n\n::: {{#fig-ship}}\n{fence(text)}A ship\n:::\n")


@needs("quarto", "rsvg-convert")
def test_in_a_quarto_book_paths_start_at_the_chapter():
    book = {"title": "Book", "chapters": ["index.qmd", "ch/one.qmd", "two.qmd"]}
    write("_quarto.yml", json.dumps({"project": {"type": "book"}, "book": book, "filters": ["a.lua"]}))
    write("index.qmd", "# Preface\n")
    write("two.qmd", "# Two\n")
    chapter()
    for suffix in "docx", "epub":
        assert build(f"quarto render --to {suffix}")[0] == 0
        assert pictures_in(f"_book/Book.{suffix}") == [HISTORY[3]]
    chapter(BAD)
    status, said = build("quarto render --to docx")
    assert status != 0 and "ch/one.qmd:9:" in said


@needs("quarto")
def test_quarto_keeps_a_numbered_figure_in_powerpoint():
    chapter()
    write("_quarto.yml", "filters: [a.lua]")
    assert build("quarto render ch/one.qmd --to pptx")[0] == 0
    assert pictures_in("ch/one.pptx") == [HISTORY[3]]
