"""An output never costs the user a file."""

import os
import subprocess
from pathlib import Path

import pytest
from helpers import error_of, needs, pictures, run, write
from PIL import Image, PngImagePlugin

from liferender import Scene

SUFFIXES = ["png", "svg", "pdf", "gif", "webp", "mp4", "webm", "html", "rle"]


@pytest.fixture(autouse=True)
def in_a_project(in_empty_folder, monkeypatch):
    Path("project").mkdir()
    monkeypatch.chdir("project")


def kept(folder="."):
    return sorted(path.read_bytes() for path in Path(folder).glob(".liferender-replaced/[!.]*"))


def test_the_users_files_are_kept_with_one_note():
    for name in ("photos/wedding.png", "grades.csv", "index.html"):
        write(name, f"my {name}")
    write("a/s.yaml", "pattern: glider\noutput: [../photos/wedding.png, ../grades.csv]")
    write("b.yaml", "pattern: glider\noutput: index.html")
    result = run("render", "a/s.yaml", "b.yaml")
    assert result.exit_code == 0 and result.stderr.count(".liferender-replaced") == 1
    assert (kept(), kept("photos")) == ([b"my grades.csv", b"my index.html"], [b"my photos/wedding.png"])
    assert len(pictures("photos/wedding.png")) == 1


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("beacon.png", []),
        ("beacon.png", ["-o", "{scene}.png"]),
        ("beacon.png", ["--set", "output=beacon.png"]),
        ("fr/0001.png", ["--generations", "2", "-o", "fr/"]),
    ],
)
def test_a_path_that_is_not_given_in_full_keeps_what_was_there(name, flags):
    folder = write(name, "mine").parent
    assert run("render", "beacon", *flags).exit_code == 0 and kept(folder) == [b"mine"]


def test_a_path_given_in_full_is_simply_replaced():
    write("../a.png", "old")
    write("b.csv", "old")
    assert run("render", "glider", "-o", "../a.png").exit_code == 0
    Scene(pattern="OO").save({"path": "b.csv"})
    assert not list(Path("..").rglob(".liferender-replaced"))
    assert len(pictures("../a.png")) == 1 and "1,1" in Path("b.csv").read_text()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_output_is_known_again_until_it_is_edited(suffix):
    path = Path(f"../a.{suffix}")
    for pattern in ("glider", "block"):
        Scene(pattern=pattern, generations=1, output=path).save()
    assert b"liferender" in path.read_bytes() and not kept("..")
    edited = write(path, path.read_bytes() + b"\n").read_bytes()
    Scene(pattern="glider", generations=1, output=path).save()
    assert kept("..") == [edited]


def test_an_edited_frame_is_no_leftover():
    Scene(pattern="glider", generations=3).save("f/")
    with Image.open("f/0002.png") as image:
        text = PngImagePlugin.PngInfo()
        for key, value in image.text.items():
            text.add_text(key, value)
        image.rotate(90).save("f/0002.png", pnginfo=text)
    Scene(pattern="glider", generations=1).save("f/")
    assert sorted(os.listdir("f")) == ["0000.png", "0001.png", "0002.png"]


def test_each_content_is_kept_once_and_a_file_that_stays_the_same_not_at_all():
    scene = Scene(pattern="glider", output=["a.csv", "b.csv"])
    for content in ("one", "two", "one"):
        write("a.csv", content)
        write("b.csv", content)
        scene.save()
    scene.save()
    assert kept() == [b"one", b"two"]


@needs("git")
def test_what_is_kept_stays_out_of_git():
    subprocess.run(["git", "init", "-q"], check=True)
    write("glider.png", "mine")
    run("render", "glider")
    assert kept() and subprocess.check_output(["git", "status", "-s", "-uall"]) == b"?? glider.png\n"


@pytest.mark.parametrize("name", ["wedding.png", "grades.csv"])
def test_outside_the_project_it_is_an_error_and_nothing_changes(name):
    write(f"../{name}", "mine")
    write("first.png", "mine too")
    assert "outside the project" in error_of(f"pattern: glider\noutput: [first.png, ../{name}]")
    assert sorted(os.listdir("..")) == sorted([name, "project"]) and Path(f"../{name}").read_text() == "mine"
    assert sorted(os.listdir()) == ["first.png", "scene.yaml"] and Path("first.png").read_text() == "mine too"


@pytest.mark.parametrize("output", ["pic.png", "dangling.png", "linked/new.png", "linked/frames/"])
def test_a_scenes_output_never_leads_through_a_link_out_of_the_project(output):
    write("../outside/thesis.tex", "mine")
    Path("pic.png").symlink_to("../outside/thesis.tex")
    Path("dangling.png").symlink_to("../outside/new.png")
    Path("linked").symlink_to("../outside")
    assert "through a link out of the project" in error_of(f"pattern: glider\noutput: {output}")
    assert os.listdir("../outside") == ["thesis.tex"] and Path("../outside/thesis.tex").read_text() == "mine"


def test_links_that_are_typed_or_stay_inside_are_followed():
    Path("../disk").mkdir()
    Path("out").symlink_to("../disk")
    Path("pic.png").symlink_to(write("art/real.png", "mine"))
    assert run("render", "glider", "-o", "out/{scene}.png").exit_code == 0
    Scene(pattern="glider", output="pic.png").save()
    assert pictures("../disk/glider.png") and Path("pic.png").is_symlink() and kept("art") == [b"mine"]


def test_a_link_to_another_kind_of_file_is_refused():
    Path("pic.png").symlink_to(write(".git/config", "mine"))
    assert "another kind of file" in error_of("pattern: glider\noutput: pic.png")


@pytest.mark.parametrize(
    "folder", [".git/refs/heads", ".GIT", "a/.hg/store", ".svn", "a/.git/..", "link", "../bare/refs/heads"]
)
def test_a_scene_does_not_write_into_version_control(folder):
    for name in (".git/HEAD", "../bare/HEAD", "../bare/objects/a", "../bare/refs/a"):
        write(name, "")
    Path("link").symlink_to(".git")
    assert "version control" in error_of(f"pattern: glider\noutput: {folder}/x.png")
    assert not list(Path("..").rglob("*.png"))


def test_other_hidden_folders_and_typed_paths_are_written_to():
    write(".git/HEAD", "")
    write(".git/trees/a/.git", "gitdir: elsewhere")
    for folder in (".github", ".git/trees/a"):
        assert run("render", write(f"{folder}/s.yaml", "pattern: glider\noutput: x.png")).exit_code == 0
    assert run("render", "glider", "-o", ".git/{scene}.png").exit_code == 0


def test_nothing_is_kept_through_a_link():
    Path("../public").mkdir()
    Path(".liferender-replaced").symlink_to("../public")
    write("glider.png", "mine")
    assert run("render", "glider").exit_code == 1
    assert Path("glider.png").read_text() == "mine" and not os.listdir("../public")


@pytest.mark.parametrize(
    ("own", "path", "is_kept"),
    [
        ("{path: ex.html, interactive: true}", "ex.html", True),
        ("[a.png, {Path: ex.HTML, interactive: true}]", "out/{scene}.html", True),
        ("[{path: ex.html, interactive: true}, player.html]", "ex.html", False),
    ],
)
def test_o_keeps_the_options_of_the_scenes_one_output_with_that_suffix(own, path, is_kept):
    write("s.yaml", f"{{pattern: glider, generations: 2, layout: strip, reveal: 1, output: {own}}}")
    page = Path(run("render", "s.yaml", "-o", path).stdout.strip()).read_text()
    assert ('class="liferender-exercise"' in page) is is_kept


def test_numbered_frames_do_not_take_an_animations_options():
    write("s.yaml", "{pattern: glider, generations: 2, output: {path: a.svg, animated: true}}")
    assert run("render", "s.yaml", "-o", "b.svg", "-o", "f{frame}.svg").exit_code == 0
    assert "<animate" in Path("b.svg").read_text() and "<animate" not in Path("f2.svg").read_text()


@pytest.mark.parametrize("suffix", ["png", "svg", "gif", "webp", "pdf", "mp4", "rle", "csv"])
def test_the_outputs_of_an_earlier_release_can_be_rendered_over(suffix):
    old = (Path(__file__).parent / "written-by-1.2" / f"dot.{suffix}").read_bytes()
    write(f"dot.{suffix}", old)
    write("dot.yaml", f"{{pattern: glider, generations: 1, output: dot.{suffix}}}")
    assert [run("render", "dot.yaml").exit_code for _ in range(2)] == [0, 0] and kept() == [old]


def test_o_takes_the_options_of_an_output_that_has_no_path():
    result = run("render", "acorn", "--generations=200", "--set=output.max_size=30kB", "-o", "a.gif")
    assert result.exit_code == 0
    assert Path("a.gif").stat().st_size <= 30_000
