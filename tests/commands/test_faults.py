"""Whatever goes wrong, the old output is whole, nothing is left behind, and one line says why."""

import gzip
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import PROGRAM, files_here, write

LONG = ["render", "gosper-glider-gun", "--generations", "50000", "--set", "view=60x40"]
OUTPUTS = ["old.gif", "old.mp4", "old.webp", "new/frames/"]


def start(*arguments, limit=None, **options):
    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if limit:
            resource.setrlimit(limit[0], (limit[1], limit[1]))

    return subprocess.Popen(
        [*PROGRAM, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=prepare,
        **options,
    )


def assert_ends_cleanly(process, status, said):
    lines = process.communicate(timeout=120)[1].splitlines()
    assert (process.returncode, len(lines)) == (status, 1) and said in lines[0]
    assert files_here() == sorted(OUTPUTS[:3]) and {Path(name).read_text() for name in OUTPUTS[:3]} == {"old"}
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@pytest.fixture
def old_outputs():
    for name in OUTPUTS[:3]:
        write(name, "old")


@pytest.mark.parametrize(("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_interruption(old_outputs, send, number):
    process = start(*LONG, *(f"-o{name}" for name in OUTPUTS))
    while len(list(Path().glob("new/frames/.*"))) < 3 and process.poll() is None:
        time.sleep(0.02)
    send(process.pid, number)
    assert_ends_cleanly(process, 130, "interrupted")


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_full_disk(old_outputs, output):
    assert_ends_cleanly(start(*LONG, "-o", output, limit=(resource.RLIMIT_FSIZE, 1000)), 1, "cannot write")


def test_a_folder_that_cannot_be_written(old_outputs):
    # Permissions do not bind root, but nobody can make a folder inside a file.
    assert_ends_cleanly(
        start("render", "glider", "-o", "old.gif", "-o", "old.mp4/a.png"), 1, "cannot write old.mp4/a.png"
    )


@pytest.mark.parametrize(
    "script", ["echo broken >&2; exit 3", "head -c 999999 > /dev/null; kill -9 $$", "cat > /dev/null; exit 1"]
)
def test_a_dead_encoder(old_outputs, script, tmp_path_factory):
    encoder = write(tmp_path_factory.mktemp("bin") / "ffmpeg", f"#!/bin/sh\n{script}\n")
    encoder.chmod(0o755)
    arguments = "render", "acorn", "--generations", "50", "-o", "old.gif", "-o", "old.mp4"
    assert_ends_cleanly(
        start(*arguments, env=os.environ | {"IMAGEIO_FFMPEG_EXE": str(encoder)}), 1, "encoder stopped"
    )


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 35))
LIMITS = {
    "pixels": ("pattern: O\nview: 5000x5000\nstyle: {cell_size: 9}", "80 megapixels"),
    "canvas": ("pattern: O\nwidth: 1e6\nheight: 1e6", "80 megapixels"),
    "gif side": ("pattern: O\nview: 70000x1\nstyle: {cell_size: 1}\noutput: a.gif", "65,535"),
    "frames": ("pattern: glider\ngenerations: 1e9", "100,000"),
    "tweened frames": ("pattern: block\ngenerations: 2000\ntween: 100\noutput: a.mp4", "100,000"),
    "boards": ("pattern: block\ngenerations: 5000\nlayout: strip", "2,000"),
    "panels": ("pattern: O\npanels: [" + "{}," * 50_000 + "]", "10,000 panels"),
    "live cells": ("pattern: 99999999999o!", "50 million"),
    "soup": ("pattern: {random: 0.9, size: 9000x9000}", "50 million"),
    "cells of a tree": ("pattern: gosper-glider-gun\nstart: 1e9\noutput: a.rle", "50 million"),
    "board": ("pattern: O\nboard: {size: 20000x20000}", "100 million"),
    "suffix": ("pattern: O\nrule: B3/S23:T20000,20000", "100 million"),
    "csv": ("pattern: O\nview: 1e9x1e9\noutput: a.csv", "100 million"),
    "coordinates": ("pattern: {cells: [[1e19, 0]]}", "2^62"),
    "run": ("pattern: 9999999999999999999999bo!", "2^62"),
    "flight": ("pattern: {use: glider, at: [4611686018427387000, 0]}\nstart: 1e6", "2^62"),
    "nesting": ("pattern: " + "[" * 100_000, "40 levels"),
    "aliases": ("pattern: O\n" + ALIASES, "aliases expand"),
    "gzip bomb": ("pattern: bomb.rle.gz", "256 MB"),
    "endless file": ("pattern: /dev/zero", "may not read"),
    "style loop": ("pattern: O\nstyle: loop.yaml", "extends itself"),
}


@pytest.mark.parametrize(("text", "said"), LIMITS.values(), ids=LIMITS)
def test_limits_refuse_under_a_memory_cap(text, said):
    write("a.yaml", text)
    write("loop.yaml", "extends: loop.yaml")
    write("bomb.rle.gz", gzip.compress(b"b" * 2**20) * 4000)
    process = start("render", "a.yaml", limit=(resource.RLIMIT_AS, 2**31))
    assert said in process.communicate(timeout=120)[1]
    assert process.returncode == 2 and len(files_here()) == 3


@pytest.mark.parametrize("module", ["click", "numpy"])
def test_an_interruption_during_imports(module):
    program = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, of: event == "import" and of[0] == {module!r} and signal.raise_signal(2))
from liferender.cli import main
main()
"""
    result = subprocess.run(
        [sys.executable, "-c", program, "render", "glider"], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr, files_here()) == (130, "liferender: interrupted\n", [])


def test_an_interruption_while_an_object_is_freed_still_stops_watching():
    program = """
import signal, weakref
from liferender.cli import batch, main
batch.tell = lambda text: weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)
main()
"""
    command = [sys.executable, "-c", program, "render", "glider", "--watch"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert result.returncode == 130 and "Traceback" not in result.stderr
