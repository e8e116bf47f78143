"""LIFERENDER_ROOT keeps a scene inside some folders."""

import os
from pathlib import Path

import pytest
from helpers import error_of, files_here, run, write

from liferender import InputError, Scene, load

SECRET = "password: hunter2\n"


@pytest.fixture(autouse=True)
def confined(monkeypatch, in_empty_folder):
    for name in ("conf.yaml", "a.rle", "a.rule", "a.ttf", "a.npy", "a.zip", "hidden-name.csv"):
        write(f"outside/{name}", SECRET)
    write("site-2/a.rle", "3o!")
    write("site/inner/ship.rle", "bo$2bo$3o!")
    Path("site/link.rle").symlink_to("../outside/a.rle")
    Path("site/linked").symlink_to("../outside")
    monkeypatch.setenv("LIFERENDER_ROOT", str(Path("site").absolute()))
    monkeypatch.chdir("site")


@pytest.mark.parametrize(
    "text",
    [
        "extends: ../outside/conf.yaml",
        "extends: ../outside/missing.yaml",
        "pattern: {outside}/a.rle",
        "pattern: {outside}/hidden-nam.csv",
        "pattern: ../site-2/a.rle",
        "pattern: link.rle",
        "pattern: linked/a.rle",
        "pattern: inner/../../outside/a.zip/b.rle",
        "{{pattern: glider, style: ../outside/conf.yaml}}",
        "{{pattern: glider, style: {{font: ../outside/a.ttf}}}}",
        "{{pattern: glider, rule: ../outside/a.rule}}",
        "{{pattern: glider, marks: [{{cells: {{find: link.rle}}}}]}}",
        "recording: ../outside/a.npy",
        "recording: ../outside/*.csv",
        "panels: ['../outside/*.none']",
        "panels: ['link*/*.csv']",
        "vary: {{pattern: 'linked/*.csv'}}",
    ],
)
def test_nothing_outside_is_read_or_named(text):
    said = error_of(text.format(outside=Path("../outside").resolve()))
    assert "outside LIFERENDER_ROOT" in said and "hunter2" not in said and "hidden-name" not in said


@pytest.mark.parametrize("output", ["../a.png", "linked/a.png", "../frames/", "../{generation}.rle"])
def test_nothing_outside_is_written(output, monkeypatch):
    said = error_of(f"pattern: glider\ngenerations: 1\noutput: [fine.png, '{output}']")
    assert "scene.yaml:3:" in said and "outside LIFERENDER_ROOT" in said
    assert run("render", "glider", "--deps", "../a.d").exit_code == 2
    monkeypatch.chdir("..")
    assert not [name for name in files_here() if name.endswith((".png", ".d", "0.rle"))]


def test_a_scene_file_that_is_a_link_to_outside_is_not_quoted():
    Path("a.yaml").symlink_to("../outside/conf.yaml")
    with pytest.raises(InputError, match="outside LIFERENDER_ROOT"):
        load("a.yaml")


def test_the_roots_the_library_and_the_search_path_stay_open(monkeypatch):
    write("../house/styles/house.yaml", "shape: circle")
    monkeypatch.setenv("LIFERENDER_PATH", "../house")
    monkeypatch.setenv("LIFERENDER_ROOT", os.pathsep.join([".", "../site-2"]))
    panels = ["inner/*.rle", "../site-2/a.rle", "glider", "langtons-loop"]
    scene = Scene(panels=panels, style=["textbook", "house"], caption="a")
    assert scene.save("../site-2/a.png")[0].read_bytes() == scene.to_bytes("png")
    assert "3o" in run("render", "../site-2/a.rle", "-o", "-", "--format", "rle").stdout
    with pytest.raises(InputError, match="cannot write"):
        scene.save("../house/a.png")


def test_a_new_scene_is_not_written_outside():
    assert "outside LIFERENDER_ROOT" in run("new", "../outside/first").stderr
    assert not Path("../outside/first.yaml").exists() and run("new", "first").exit_code == 0
