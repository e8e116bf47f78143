"""Nothing of the user's is removed or overwritten by mistake, and nothing is left lying about."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from helpers import PROGRAM, error_of, files_here, run, write
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from liferender import Scene

PREFIXES = st.sampled_from(["", "g", "g1", "g-", "g-1-", "gun", "1", "g[1]", "*"])
FIELDS = st.sampled_from(["{frame}", "{frame:02}", "{frame:04}", "{generation}", "{frame}-{generation}"])
ENDS = st.sampled_from([".png", "0.png", "-1.png", ".rle", ".svg", "/g.png"])
TEMPLATES = st.tuples(PREFIXES, FIELDS, ENDS).map("".join)


def frames(template, generations, start=0):
    return set(Scene(pattern="O", view="1x1", start=start, generations=generations).save(template))


@settings(max_examples=40)
@given(TEMPLATES, TEMPLATES, st.sampled_from([0, 100]))
@example("gun{generation}.png", "g{generation}.png", 100)
@example("g1{frame}.png", "g{frame}.png", 0)
@example("g{generation}.png", "g{frame}.png", 100)
@example("{generation:04}.png", "{frame:04}.png", 100)
@example("g1{frame}/g.png", "g{frame}/g.png", 0)
def test_an_output_removes_its_own_leftovers_and_no_others(first, second, start):
    assume(first != second)
    with tempfile.TemporaryDirectory(dir=".") as folder:
        theirs = frames(f"{folder}/{first}", 3, start)
        longer, shorter = frames(f"{folder}/{second}", 2), frames(f"{folder}/{second}", 0)
        left = {path for path in Path(folder).absolute().rglob("*") if path.is_file()}
    assert left == (theirs - longer) | shorter


def test_scenes_that_share_a_template_keep_their_frames():
    for name, generations in (("fig1-zoom", "[5, 6]"), ("fig1", "[0, 1]")):
        outputs = '["{scene}-{frame}.png", "g{generation}.png"]'
        write(f"{name}.yaml", f"pattern: glider\ngenerations: {generations}\noutput: {outputs}")
        assert run("render", f"{name}.yaml").exit_code == 0
    assert {name.removesuffix(".png") for name in files_here() if name.endswith(".png")} == {
        *("fig1-0", "fig1-1", "fig1-zoom-0", "fig1-zoom-1", "g0", "g1", "g5", "g6")
    }


@pytest.mark.parametrize(
    "template",
    ["h{frame:>3}", "h{frame!s}", "h{ frame }", "h{frame+1}", "h{frame", "h{}", "h{:03d}", "h{i:>3}", "h%d"],
)
def test_a_field_that_is_written_wrongly_is_no_name(template):
    assert "{frame:04}" in error_of(f'pattern: glider\ngenerations: 2\noutput: "{template}.png"')


def test_other_braces_are_text():
    assert [path.name for path in Scene(pattern="O").save("{{frame:>3}} {2} 5%done.png")] == [
        "{frame:>3} {2} 5%done.png"
    ]


def test_an_input_is_safe_under_another_name():
    os.link(write("Glider.rle", "bo$2bo$3o!"), "other.rle")
    result = run("render", "Glider.rle", "-o", "other.rle")
    assert result.exit_code == 2 and "also an input" in result.stderr
    assert run("render", "Glider.rle", "--deps", "other.rle").exit_code == 2
    assert files_here() == ["Glider.rle", "other.rle"] and Path("other.rle").read_text() == "bo$2bo$3o!"


def test_old_outputs_may_be_hard_links_to_each_other():
    os.link(write("a.png", "old"), "b.png")
    assert len(Scene(pattern="O").save("a.png", "b.png")) == 2


def test_a_later_argument_is_safe():
    write("a.cells", "OO")
    write("a.rle", "3o!")
    assert run("render", "a.cells", "a.rle", "-o", "{scene}.rle").exit_code == 2
    assert Path("a.rle").read_text() == "3o!"


@pytest.mark.parametrize("order", [("a.yaml", "b.yaml"), ("b.yaml", "a.yaml")])
def test_what_another_scene_reads_is_safe(order):
    write("a.yaml", "pattern: b.rle")
    write("b.yaml", "pattern: glider")
    write("b.rle", "3o!")
    result = run("render", *order, "-o", "{scene}.rle")
    assert result.exit_code == 2 and "b.rle is also an input" in result.output
    assert Path("b.rle").read_text() == "3o!" and Path("a.rle").exists()


def test_a_frame_that_another_scene_reads_is_no_leftover():
    write("a.yaml", "{pattern: glider, generations: 5, output: 'g{frame}.rle'}")
    write("b.yaml", "pattern: g5.rle")
    assert run("render", "a.yaml").exit_code == 0
    assert run("render", "a.yaml", "b.yaml", "--generations", "2").exit_code == 0
    assert Path("g5.rle").exists() and not Path("g4.rle").exists()


def test_scenes_of_one_name_keep_their_own_generations():
    for _ in range(2):
        early, late = frames("g{generation}.png", 2), frames("g{generation}.png", 2, start=100)
    assert all(path.exists() for path in early | late)


def test_deps_does_not_replace_a_scene():
    write("a.yaml", "pattern: glider")
    write("b.yaml", "pattern: block")
    result = run("render", "--deps", "a.yaml", "b.yaml")
    assert result.exit_code == 2 and "would replace a.yaml" in result.output
    assert Path("a.yaml").read_text() == "pattern: glider"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/stdin to lead to the file")
def test_the_file_behind_standard_input_is_safe():
    with Path(write("b.csv", "1,1,1")).open() as board:
        result = subprocess.run([*PROGRAM, "render", "-", "-o", "b.csv"], stdin=board, capture_output=True)
    assert b"also an input" in result.stderr and Path("b.csv").read_text() == "1,1,1"


def test_a_scene_may_write_what_a_later_argument_reads():
    write("a.yaml", "pattern: glider\noutput: b.rle")
    assert [run("render", "a.yaml", "b.rle").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("command", ["render", "check"])
def test_two_scenes_cannot_write_one_file(command):
    for name in "ab":
        write(f"{name}.yaml", "pattern: glider\noutput: same.png")
    result = run(command, "a.yaml", "b.yaml")
    assert result.exit_code == 2 and "also an output of a.yaml" in result.stderr


@pytest.fixture
def case_blind_disk(monkeypatch):
    """Looks names up as macOS does."""
    real_stat = os.stat

    def stat(path, **options):
        folder, name = os.path.split(os.path.abspath(path))
        same = [each for each in os.listdir(folder) if each.lower() == name.lower()]
        return real_stat(os.path.join(folder, *same[:1] or [name]), **options)

    monkeypatch.setattr(os, "stat", stat)
    monkeypatch.setattr(Path, "exists", lambda path, **_: os.path.exists(path))


def test_where_names_ignore_case(case_blind_disk):
    write("Glider.rle", "bo$2bo$3o!")
    assert "also an input" in error_of("pattern: Glider.rle\noutput: glider.rle")
    assert "one file on this disk" in error_of("pattern: glider\noutput: [a.png, A.png]")
    assert files_here() == ["Glider.rle", "scene.yaml"]
    for name in ("b", "c"):
        write(f"{name}.yaml", f"pattern: glider\noutput: {'fig' if name == 'b' else 'FIG'}.png")
    assert "also an output of b.yaml" in run("render", "b.yaml", "c.yaml").stderr


def test_leftovers_of_a_killed_run_are_cleared_after_a_day_and_a_live_run_left_alone():
    def hidden():
        return set(Path().glob("f/.liferender-*"))

    mine = write("f/.mine.tmp", "")
    command = [
        *PROGRAM,
        "render",
        "gosper-glider-gun",
        "--generations",
        "5000",
        "--set",
        "view=60x40",
        "-o",
        "f/",
    ]
    with subprocess.Popen(command) as process:
        try:
            while len(in_use := hidden()) < 3 and process.poll() is None:
                time.sleep(0.02)
            Scene(pattern="glider").save("f/a.png")
            assert in_use and in_use <= hidden()
        finally:
            process.kill()
    for path in [*hidden(), mine]:
        os.utime(path, (time.time() - 25 * 3600,) * 2)
    subprocess.run([*PROGRAM, "render", "glider", "--generations", "1", "-o", "f/"], check=True)
    assert files_here() == ["f", mine.as_posix(), "f/0000.png", "f/0001.png", "f/a.png"]


def test_a_folder_for_every_frame():
    frames("{frame}/g.png", 3)
    assert files_here() == [name for n in range(4) for name in (f"{n}", f"{n}/g.png")]
