"""The manual's examples run, and what is generated is current."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import jsonschema
import numpy as np
import pytest
import yaml
from helpers import milliseconds, needs, pictures, write
from naive import ROOT
from PIL import Image

BUILD = runpy.run_path(str(ROOT / "docs/build.py"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = dict(BUILD["examples"]())
SCENES = sorted((ROOT / "gallery").rglob("*.yaml"))
SCHEMA = json.loads((ROOT / "liferender/scene.schema.json").read_text())
WITH_PROGRAM = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def blocks(language, pages=PAGES):
    return [
        block for page in pages for block in re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text())
    ]


def assert_same_pixels(made, kept):
    assert np.array_equal(pictures(made), pictures(kept)), f"{kept.name} is out of date; run `make docs`"
    if Image.open(kept).n_frames > 1:
        assert milliseconds(made) == milliseconds(kept)


@pytest.mark.parametrize("name", EXAMPLES)
def test_scene_examples_make_their_pictures(name):
    jsonschema.validate(json.loads(json.dumps(yaml.safe_load(EXAMPLES[name]))), SCHEMA)
    BUILD["render_example"](EXAMPLES[name], Path(name))
    made, kept = Path(name), ROOT / "docs/pictures" / name
    if name.endswith(".svg"):
        assert made.read_text() == kept.read_text()
    else:
        assert_same_pixels(made, kept)


def test_no_scene_example_is_left_unrun():
    assert set(blocks("yaml")) == {*EXAMPLES.values(), (ROOT / "gallery/gosper-header.yaml").read_text()}


@pytest.mark.parametrize("block", blocks("sh"))
def test_command_examples(block):
    write("gallery/gosper-header.yaml", (ROOT / "gallery/gosper-header.yaml").read_text())
    for scene in EXAMPLES.values():
        if named := re.match(r"# (\S+\.yaml)\n", scene):
            write(named[1], scene)
    commands = [line for line in block.splitlines() if line.startswith("liferender")]
    assert subprocess.run(["sh", "-ec", "\n".join(commands)], env=WITH_PROGRAM).returncode == 0


@pytest.mark.parametrize("block", blocks("python"))
def test_python_examples(block):
    assert subprocess.run([sys.executable, "-c", block]).returncode == 0
    for kept in (ROOT / "docs/pictures").iterdir():
        if kept.name not in EXAMPLES and Path(kept.name).exists():
            assert_same_pixels(Path(kept.name), kept)


@needs("make", "pdflatex")
def test_the_book_example():
    write("Makefile", next(block for block in blocks("make") if "SCENES" in block))
    write("figures/spaceship.yaml", EXAMPLES["recipe-latex.svg"])
    preamble = r"\documentclass{article}\usepackage{graphicx}\graphicspath{{figures/}}"
    write("book.tex", rf"{preamble}\begin{{document}}{blocks('latex')[0]}\end{{document}}")
    for command in (["make"], ["make", "--question"], ["pdflatex", "-interaction=nonstopmode", "book.tex"]):
        assert subprocess.run(command, env=WITH_PROGRAM).returncode == 0
    assert Path("figures/spaceship.png").exists()


@needs("make", "pdftotext")
def test_the_course_example():
    def made():
        done = subprocess.run(["make"], env=WITH_PROGRAM, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return sorted(re.findall(r"-o build/(\S+)", done.stdout))

    def text(name):
        return subprocess.run(["pdftotext", f"build/{name}", "-"], capture_output=True, text=True).stdout

    write("Makefile", next(block for block in blocks("make") if "exercises" in block))
    write("figures/ship.yaml", EXAMPLES["recipe-latex.svg"])
    write("films/blinker.yaml", "shots: [{title: A blinker, duration: 1}, {pattern: blinker}]\nwidth: 160")
    write("exercises/toad.yaml", EXAMPLES["recipe-exercise.png"])
    sheet = {"page": "A5", "title": "For {variant}", "vary": {"variant": "pupils.txt"}, "reveal": 1}
    board = {"pattern": {"random": 0.5, "size": "4x4"}, "generations": 1, "layout": "strip"}
    write("sheets/week1.yaml", json.dumps(sheet | board | {"caption": "{population} cells"}))
    write("sheets/pupils.txt", "Ada\n")
    sheets = ["sheets/week1-key.pdf", "sheets/week1.pdf"]
    assert made() == ["exercises/toad.html", "figures/ship.pdf", "films/blinker.mp4", *sheets]
    assert "liferender-exercise" in Path("build/exercises/toad.html").read_text() and made() == []
    write("sheets/pupils.txt", "Ada\nBjørn\n")
    assert made() == sheets
    assert [("Bjørn" in text(name), "?" in text(name)) for name in sheets] == [(True, False), (True, True)]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", re.sub(r"(?ms)^(```+).*?^\1$", "", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)(`+).*?\1", "", page.read_text())
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name} has no heading #{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


def test_generated_files_are_current():
    assert BUILD["reference"]() == (ROOT / "docs/reference.md").read_text()
    assert json.loads(BUILD["schema"]()) == SCHEMA
    assert (
        runpy.run_path(str(ROOT / "gallery/index.py"))["page"]() == (ROOT / "gallery/README.md").read_text()
    )


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_gallery_scenes_pass_the_schema(path):
    assert list(jsonschema.Draft7Validator(SCHEMA).iter_errors(yaml.safe_load(path.read_text()))) == []


@pytest.mark.parametrize(
    "text",
    ["patern: glider", "fps: fast", "style: {shape: star}", "marks: [{box: 3, cell: 1}]", "view: wide"],
)
def test_the_schema_catches_mistakes(text):
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid(yaml.safe_load(text))
