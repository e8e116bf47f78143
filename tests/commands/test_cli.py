import json
import os
import signal
import subprocess
import time
from pathlib import Path

import jsonschema
import pytest
import yaml
from helpers import PROGRAM, files_here, needs, pictures, run, write

import liferender
from liferender.cli import with_wildcards_matched


def test_paths_go_to_standard_output_and_summaries_to_standard_error():
    result = run(
        "render", "glider", "--generations", 8, "--set", "style.cell_size=10", "-o", "a.gif", "-o", "b/a.rle"
    )
    assert (result.exit_code, result.stdout) == (0, "a.gif\nb/a.rle\n")
    assert (
        result.stderr.splitlines()[0]
        == f"a.gif: 9 frames, 71 x 71 pixels, {Path('a.gif').stat().st_size:,} bytes"
    )
    assert run("render", "glider", "--quiet").output == ""


def test_a_figure_for_print_is_measured_in_millimetres():
    sizes = ["--set", "width=127mm", "--set", "height=2in"]
    said = run("render", "glider", *sizes, "-o", "a.pdf", "-o", "a.png").stderr
    assert "a.pdf: 1 frame, 127 x 51 mm" in said and "a.png: 1 frame, 480 x 192 pixels" in said


@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_closed_stream_is_no_failure(closed):
    command = ["sh", "-c", f'"$@" {closed}', "sh", *PROGRAM, "render", "glider"]
    assert subprocess.run(command).returncode == 0 and Path("glider.png").exists()


def test_a_terminal_shows_each_output_once():
    reader, terminal = os.openpty()
    command = [*PROGRAM, "render", "glider", "-o", "frames/"]
    subprocess.run(command, stdout=terminal, stderr=terminal, check=True)
    shown = os.read(reader, 10_000).decode()
    os.close(reader), os.close(terminal)
    assert "frames/*.png: 4 frames" in shown and "0000.png" not in shown


def test_flags_override_the_scene():
    write(
        "a.yaml",
        "pattern: OO\nrule: B3/S23\nview: {width: 2, height: 1}\n"
        "panels: [{style: {alive: blue}}]\noutput: b.png",
    )
    flags = ["--rule", "B/S1", "--generations", "[3]", "--set", "view.width=3", "--set", "style.dead=#00ff00"]
    assert (
        run("render", "a.yaml", *flags, "--style", "{alive: red, cell_size: 1}", "-o", "c.png").exit_code == 0
    )
    assert pictures("c.png")[0][0, :, :3].tolist() == [[255, 0, 0], [255, 0, 0], [0, 255, 0]]
    assert files_here() == ["a.yaml", "c.png"]


@pytest.mark.parametrize(
    "flags", [["--set", "fps"], ["--set", "fsp=3"], ["--generations", "x"], ["--style", "x"], ["-o", "a.jpg"]]
)
def test_a_bad_flag_is_named(flags):
    result = run("render", "glider", *flags)
    assert result.exit_code == 2 and flags[0] in result.stderr


def test_many_scenes_go_on_past_a_bad_one():
    for name, pattern in (("a", "glider"), ("b", "nothing"), ("c", "block")):
        write(f"{name}.yaml", f"pattern: {pattern}")
    assert run("check", "a.yaml", "b.yaml").exit_code == 2
    assert run("render", "a.yaml", "c.yaml", "-o", "same.png").exit_code == 2
    assert len(files_here()) == 3
    result = run("render", "a.yaml", "b.yaml", "c.yaml")
    assert (result.exit_code, result.stdout) == (2, "a.png\nc.png\n")


def test_new_makes_a_scene_that_renders_and_fits_its_schema():
    assert run("new", "first").stdout == "first.yaml\n"
    text = Path("first.yaml").read_text()
    schema = Path(text.splitlines()[0].partition("$schema=file://")[2])
    jsonschema.validate(yaml.safe_load(text), json.loads(schema.read_text()))
    assert run("render", "first.yaml").stdout == "first.gif\nfirst.png\n"
    assert run("new", "first").exit_code == 2 and Path("first.yaml").read_text() == text


@pytest.mark.parametrize(
    ("kind", "name"), [("patterns", "acorn"), ("styles", "header"), ("rules", "langtons-loops")]
)
def test_list(kind, name):
    lines = dict(line.split(maxsplit=1) for line in run("list", kind).stdout.splitlines())
    assert len(lines[name]) > 20


def test_version():
    assert (
        subprocess.check_output([*PROGRAM, "--version"], text=True)
        == f"liferender {liferender.__version__}\n"
    )


def test_shell_completion():
    words = {
        "_LIFERENDER_COMPLETE": "bash_complete",
        "COMP_WORDS": "liferender render gos",
        "COMP_CWORD": "2",
    }
    write("gosling.yaml", "")
    assert subprocess.check_output(PROGRAM, env=os.environ | words, text=True).split() == [
        "plain,gosper-glider-gun",
        "plain,gosling.yaml",
    ]


@needs("make")
@pytest.mark.parametrize(
    "name", ["plain", "a b", "été", "a$b", "#1", "50%", "-dash", "a:b", "a=b", "a;b", "it's (1)", "[x]*"]
)
def test_make_understands_the_deps_of_any_path(name):
    pattern, style = write(f"{name}.rle", "3o!"), write(f"{name} look.yaml", "shape: circle")
    write(f"{name}.yaml", json.dumps({"pattern": pattern.name, "style": style.name}))
    assert run("render", "--deps", "a.d", "--", f"{name}.yaml").exit_code == 0
    write("Makefile", "include a.d\n%.png:\n\t@echo stale\n")

    def is_stale():
        return (
            "stale"
            in subprocess.check_output(
                ["make", "--", f"{name}.png"] if "=" not in name else ["make"], text=True
            ).split()
        )

    assert not is_stale()
    later = time.time() + 1
    os.utime(pattern, (later, later))
    assert is_stale()
    pattern.unlink()
    assert is_stale()


def test_deps_cannot_overwrite_an_input():
    write("a.yaml", "pattern: glider")
    assert run("render", "a.yaml", "--deps", "a.yaml").exit_code == 2
    assert files_here() == ["a.yaml"] and Path("a.yaml").read_text() == "pattern: glider"


def test_watch_survives_a_bad_edit():
    write("a.yaml", "pattern: a.rle\noutput: a.csv\nmargin: 0")
    process = subprocess.Popen([*PROGRAM, "render", "--watch", "a.yaml"], stderr=subprocess.PIPE, text=True)

    def next_round():
        return "".join(iter(lambda: process.stderr.readline().partition("watching")[0], ""))

    try:
        assert "no file 'a.rle'" in next_round()
        for content, said, cells in (
            ("2o!", "1 frame", "1,1\n"),
            ("2o?$o!", "a.rle:1:3", "1,1\n"),
            ("3o!", "1 frame", "1,1,1\n"),
        ):
            write("next", content).replace("a.rle")
            assert said in next_round() and Path("a.csv").read_text() == cells
    finally:
        process.send_signal(signal.SIGTERM)
    assert process.wait() == 130


def test_set_changes_one_part_of_a_short_form():
    write("a.yaml", "pattern: glider\nboard: 8x8\nview: 3x3\nstart: 32\noutput: a.csv")
    assert run("render", "a.yaml", "--set", "board.edges=wrap", "--set", "view.x=1").exit_code == 0
    assert Path("a.csv").read_text() == "1,0,0\n0,1,0\n1,1,0\n"


def test_check_meets_the_error_that_render_would():
    write("a.yaml", "pattern: gosper-glider-gun\nstart: 1e9\noutput: a.rle")
    checked, rendered = run("check", "a.yaml"), run("render", "a.yaml")
    assert (checked.exit_code, checked.stderr) == (2, rendered.stderr) and "50 million" in checked.stderr


def test_watch_sees_a_missing_rule_appear():
    write("in/a.rle", "x = 1, y = 1, rule = Foo\no!")
    command = [*PROGRAM, "render", "--watch", "in/a.rle", "-o", "a.csv"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:

        def next_round():
            return "".join(iter(lambda: process.stderr.readline().partition("watching")[0], ""))

        try:
            assert "no rule 'Foo'" in next_round()
            rule = "@RULE Foo\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n"
            write(".next", rule).replace("in/Foo.rule")
            assert "1 frame" in next_round()
        finally:
            process.terminate()


def test_on_windows_only_wildcards_are_expanded(monkeypatch):
    monkeypatch.setenv("o", "expanded")
    write("b.yaml", "")
    write("a.yaml", "")
    typed = ["2o$$2o!", "o$o$o!", "%o%", "**.** *...*", "[0, 1]"]
    assert with_wildcards_matched([*typed, "*.yaml"]) == [*typed, "a.yaml", "b.yaml"]


def test_a_name_may_be_typed_in_wide_letters_or_saved_with_its_accents_apart(monkeypatch):
    write("mine/cafe\u0301.rle", "3o!")
    monkeypatch.setenv("LIFERENDER_PATH", "mine")
    assert run("check", "\uff47lider", "café").exit_code == 0
