"""The two promises: what worked with a release still works, and means the same. See guard/README.md."""

import ast
import multiprocessing
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
import yaml
from guard import cases
from guard.outcomes import readers_for

import liferender

COMMANDS, FROZEN = cases.commands(), cases.frozen()
SURFACE = yaml.safe_load((cases.HERE / "surface.yaml").read_text("utf-8"))
WATCH = "liferender render watched.yaml --watch -o out.rle"
PREVIEW = "liferender preview glider --port 0 --no-browser"


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """In a process apart, because the program sets signal handlers of its own."""
    folder = cases.copy_inputs(tmp_path_factory.mktemp("guard"))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield lambda command: pool.submit(cases.outcome, command, folder).result()


def skip_if_newer(name):
    version = re.search(r"(?:^|/)(\d\.\d)-", name)
    if version and version[1] > liferender.__version__[:3]:
        pytest.skip(f"this came with {version[1]}")


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() | FROZEN.keys()))
def test_as_released(name, outcome):
    skip_if_newer(name)
    if missing := [program for program in readers_for(FROZEN[name]) if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}")
    expected, found = FROZEN[name], outcome(COMMANDS[name])
    if isinstance(expected["printed"], dict):
        found["printed"] = {key: found["printed"].get(key) for key in expected["printed"]}
    assert found == expected, COMMANDS[name]


def test_watching_renders_each_edit_and_stops_with_130():
    Path("watched.yaml").write_text("pattern: 3o!")
    command = [sys.executable, "-m", *WATCH.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "out.rle\n"
            Path("edit").write_text("pattern: 2o$2o!")
            Path("edit").replace("watched.yaml")
            assert process.stdout.readline() == "out.rle\n"
        finally:
            process.terminate()
    assert process.returncode == 130
    assert Path("out.rle").read_text().endswith("2o$2o!\n")


def test_the_preview_prints_its_address_and_stops_with_130():
    skip_if_newer("2.0-preview")
    with subprocess.Popen(
        [sys.executable, "-m", *PREVIEW.split()], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout.readline().startswith("http://127.0.0.1:")
        finally:
            process.terminate()
    assert process.returncode == 130


def _words_under(key, value):
    """Each key and plain value in a scene, with the key that it lies under."""
    if isinstance(value, dict):
        for inner, each in value.items():
            yield "keys", key, inner
            yield from _words_under("scene" if inner == "panels" else inner, each)
    elif isinstance(value, list):
        for each in value:
            yield from _words_under(key, each)
    else:
        yield "keywords", key, value


def test_the_cases_use_every_key_and_keyword():
    paths = [path for name, path in ((n, cases.INPUTS / n) for n in FROZEN) if name.endswith(".yaml")]
    texts = (path.read_text("utf-8", "replace") for path in paths)
    used = {word for text in texts for word in _words_under("scene", yaml.load(text, yaml.BaseLoader))}
    listed = {
        (kind, key, word)
        for kind in ("keys", "keywords")
        for key, words in SURFACE[kind].items()
        for word in words
    }
    assert listed - used == set()
    assert all(FROZEN[f"{path.parent.name}/{path.name}"]["status"] == 0 for path in paths)


def test_the_cases_use_every_command_flag_and_suffix():
    lines = [shlex.split(command) for command in [*COMMANDS.values(), WATCH, PREVIEW]]
    for command, flags in SURFACE["commands"].items():
        assert {command, *flags} <= {word for words in lines if words[1] == command for word in words}
    written = {Path(name).suffix for entry in FROZEN.values() for name in entry["files"]}
    assert set(SURFACE["suffixes"]) <= written


def test_the_programs_use_every_public_name():
    trees = [ast.parse(path.read_bytes()) for path in cases.INPUTS.glob("*.py")]
    used = {node.attr for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert set(SURFACE["names"]) <= used
