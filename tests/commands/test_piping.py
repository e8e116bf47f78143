"""`render -o -`."""

import os
import subprocess
from pathlib import Path

import pytest
from helpers import PROGRAM, files_here, run


@pytest.mark.parametrize("name", ["png", "svg", "gif", "mp4", "html", "rle"])
def test_standard_output_gets_the_file_and_nothing_else(name):
    result = run("render", "glider", "-o", "-", "--format", name.upper(), "-o", f"a.{name}")
    assert result.exit_code == 0 and result.stdout_bytes == Path(f"a.{name}").read_bytes()
    assert files_here() == [f"a.{name}"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("glider -o -", "--format png"),
        ("glider --format png", "needs one `-o -`"),
        ("glider -o - -o - --format png", "needs one `-o -`"),
        ("glider block -o - --format png", "takes one scene"),
        ("glider -o - --format png --deps a.d", "without --deps"),
        ("glider -o - --format jpg", "'png'"),
        ("glider -o - --format png --set expect.population=1", "population"),
    ],
)
def test_a_mistake_sends_nothing(arguments, said):
    result = run("render", *arguments.split())
    assert (result.exit_code, result.stdout, files_here()) == (2, "", []) and said in result.stderr


def test_a_closed_pipe_stops_nothing():
    reading, writing = os.pipe()
    os.close(reading)
    command = [*PROGRAM, "render", "glider", "block", "boat", "-o", "{scene}.png", "--deps", "d"]
    assert subprocess.run(command, stdout=writing, stderr=writing).returncode == 0
    os.close(writing)
    assert files_here() == ["block.png", "boat.png", "d", "glider.png"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    "words", ["--help", "list styles", "render glider", "render glider -o - --format png"]
)
def test_standard_output_on_a_full_disk(words):
    with open("/dev/full", "w") as full:
        result = subprocess.run([*PROGRAM, *words.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert result.stderr == "liferender: cannot write standard output: No space left on device\n"
