"""`--deps` replaces only its own rules, and make understands them whatever the files are called."""

import json
import os
import subprocess
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import pytest
from helpers import needs, run, write
from hypothesis import given, settings
from hypothesis import strategies as st

from liferender.scene.loader import load_file

USERS_FILES = {
    "Makefile": "all: a.png\n\na.png: a.yaml\n\tliferender render a.yaml\n",
    "only-rules.mk": "all: \\\n  a.png\n\na.png:\n",
    "by-hand.d": "a.png: \\\n  a.yaml\n",
    "gcc.d": "a.o: a.c \\\n  a.h\n\na.h:\n",
    "added-to.d": "a.png: \\\n  a.yaml\n\na.yaml:\n\nSTYLE = dark\n",
    "first.mcl": "#MCell 4.20\n#L 3A\n",
    "notes": "remember:\n",
    "data.bin": b"\xff\xfe\x00\x01",
}
RELEASED = "my\\ out/50\\%.png b.gif: \\\n  50%\\|.rle \\\n  a$(firstword =)$$.yaml\n\n"
RELEASED += "50\\%|.rle:\n\na$(firstword =)$$.yaml:\n"


@pytest.mark.parametrize("name", USERS_FILES)
def test_a_file_of_the_users_is_kept(name):
    before = write(name, USERS_FILES[name]).read_bytes()
    result = run("render", "glider", "--deps", name)
    assert result.exit_code == 2 and f"this would replace {name}" in result.stderr
    assert Path(name).read_bytes() == before and not Path("glider.png").exists()


@pytest.mark.parametrize("content", ["", "\n", RELEASED, "a.png: \\\n  *.rle\n\n*.rle:\n"])
def test_an_empty_file_or_a_releases_rules_are_replaced(content):
    assert run("render", "glider", "--deps", write("rules.mk", content)).exit_code == 0
    assert Path("rules.mk").read_text().startswith("glider.png:")


@needs("make")
@pytest.mark.parametrize("name", ["soup-37%", "a b", "a$b#", "a=b;c", "it's (1", "a:b|c,d", "[x]", "é"])
def test_a_wildcard_may_match_any_name_in_any_folder(name):
    board = write(f"{name}/{name}.rle", "3o!")
    write("a.yaml", json.dumps({"panels": [f"{name}/*.rle"]}))
    write("Makefile", "include a.d\n%.png:\n\t@echo stale\n")
    for _ in range(2):  # The second run finds the rules of the first.
        assert run("render", "a.yaml", "--deps", "a.d").exit_code == 0
    assert "stale" not in subprocess.check_output(["make", "a.png"], text=True)
    board.unlink()
    assert "stale" in subprocess.check_output(["make", "a.png"], text=True)


WILDCARDS = ["recording: my boards/*.rle", "panels: ['my boards/?.rle']"]


@pytest.mark.parametrize("text", WILDCARDS)
def test_a_new_match_for_a_wildcard_is_a_change(text):
    write("my boards/1.rle", "3o!")
    sources = load_file(write("a.yaml", text).absolute()).sources
    write("my boards/notes.txt", "")
    assert not sources.have_changed()
    write("my boards/2.rle", "obo!")
    assert sources.have_changed()


@needs("make")
@pytest.mark.parametrize("text", WILDCARDS)
def test_make_sees_a_new_match_for_a_wildcard(text):
    first = write("my boards/1.rle", "3o!")
    assert run("render", write("a.yaml", text), "-o", "a.png", "--deps", "a.d").exit_code == 0
    write("Makefile", "include a.d\n%.png:\n\t@echo stale\n")

    def is_stale():
        return "stale" in subprocess.check_output(["make", "a.png"], text=True).split()

    assert not is_stale()
    os.utime(second := write("my boards/2.rle", "obo!"), (time.time() + 1,) * 2)
    assert is_stale()
    first.unlink()
    second.unlink()
    assert is_stale()


def assert_make_follows(name, scene):
    """The picture is fresh until that file changes or goes."""
    with tempfile.TemporaryDirectory(dir=".") as folder, chdir(folder):
        board = write(name, "3o!")
        write("fig.yaml", json.dumps(scene))
        write("Makefile", "include fig.d\n%.png:\n\t@echo stale\n")
        for _ in range(2):
            assert run("render", "fig.yaml", "--deps", "fig.d").exit_code == 0

        def is_stale():
            return "stale" in subprocess.check_output(["make", "fig.png"], text=True, stderr=subprocess.PIPE)

        assert not is_stale()
        os.utime(board, (time.time() + 0.5,) * 2)
        assert is_stale()
        board.unlink()
        assert is_stale()


SPECIAL = [
    "a&",
    "a(b)",
    "lib(a b)",
    "a)",
    "~",
    "~root",
    "define",
    "include",
    "export",
    ".IGNORE",
    "-lm",
    "a\\",
]
SPECIAL += ["a\\*", "a\\%", "a\\|b", "$(shell touch x)", "'`touch x`')", "a\rb", "a\tb", "a+", "a!", "é)"]


@needs("make")
@pytest.mark.parametrize("name", SPECIAL)
def test_an_input_may_have_a_name_that_is_special_to_make(name):
    assert_make_follows(name, {"pattern": f"./{name}"})


@needs("make")
@pytest.mark.parametrize("name", ["a&", "a(b)"])
def test_a_wildcard_may_match_a_name_that_is_special_to_make(name):
    assert_make_follows(f"my boards/{name}", {"panels": ["my boards/a*"]})


@needs("make")
@settings(max_examples=25)
@given(st.text("ab ()&~\\*?[]%|:;=#$!+-,'\"`{}<>@^", min_size=1, max_size=6).filter(lambda n: n == n.strip()))
def test_an_input_may_have_any_name(name):
    assert_make_follows(name, {"pattern": f"./{name}"})
