"""Every kind of file that liferender writes passes its format's own checker."""

import re
import subprocess
from pathlib import Path

import pytest
from helpers import needs

from liferender import Scene

# Each command must succeed and print nothing on standard error. Some of the programs only warn.
CHECKERS = {
    "png": ["pngcheck {}"],
    "svg": ["rsvg-convert {} -o checked.png"],
    "pdf": ["qpdf --check {}"],
    "gif": ["gifsicle --info {}", "gifsicle -O1 {} -o checked.gif"],  # Only the second unpacks the pixels.
    "webp": ["webpinfo -diag {}", "webpmux -info {}"],
    "mp4": ["ffprobe -v warning -count_frames -show_streams {}"],
    "webm": ["ffprobe -v warning -count_frames -show_streams {}"],
}
STILLS = ["png", "svg", "pdf"]
HOLE = {"cells": [[1, 2]], "color": "transparent"}
SCENES = {
    "plain": {},
    "one frame": {"generations": 0},
    "one pixel": {"view": "1x1", "style": {"cell_size": 1, "grid": False}},
    "empty": {"view": {"x": 50, "y": 50, "width": 3, "height": 3}},
    "odd sides, once, with holds": {
        "width": 101,
        "height": 77,
        "loop": False,
        "hold": {"first": 1, "last": 2},
    },
    "clear board": {"style": {"dead": "transparent", "shape": "circle"}},
    "clear cells": {"style": {"alive": "transparent"}},
    "faint colours": {"style": {"dead": "#00000040", "alive": "#ff000080"}},
    "a hole": {"marks": [HOLE]},
    "many colours": {"pattern": "r-pentomino", "style": "aurora", "tween": 3, "caption": "{population}"},
    "text and marks": {
        "caption": "Généra<tion> & {generation} (µ)",
        "marks": [{"box": "3x3"}, {"text": "A", "at": [1, 1]}, {"arrow": [[0, 0], [3, 3]]}],
    },
    "for print": {"width": "30mm", "style": ["textbook", {"dpi": 300}]},
    "panels": {"panels": [{"pattern": "blinker"}, {"pattern": "langtons-loop", "caption": "loop"}]},
    "shrunk": {"pattern": "breeder", "width": 100},
}
STILL_SCENES = {
    "strip": {"layout": "strip"},
    "space-time": {"pattern": "rule-30", "generations": 15},
}


def formats(suffixes):
    return pytest.mark.parametrize(
        "suffix",
        [
            pytest.param(suffix, marks=needs(*sorted({command.split()[0] for command in CHECKERS[suffix]})))
            for suffix in suffixes
        ],
    )


def complaints(path):
    found = []
    for command in CHECKERS[path.suffix[1:]]:
        arguments = [word.format(path) for word in command.split()]
        result = subprocess.run(arguments, capture_output=True, text=True, errors="replace")
        if result.returncode or result.stderr or re.search(r"(?i)\bwarning", result.stdout):
            found.append(f"{command}: {result.stderr or result.stdout}")
    return found


def save(keys, output):
    return Scene(**{"pattern": "glider", "generations": 3} | keys).save(output)


@formats(CHECKERS)
@pytest.mark.parametrize("name", SCENES)
def test_stills_and_animations(name, suffix):
    [path] = save(SCENES[name], f"a.{suffix}")
    assert complaints(path) == []


@formats(STILLS)
@pytest.mark.parametrize("name", STILL_SCENES)
def test_figures(name, suffix):
    [path] = save(STILL_SCENES[name], f"a.{suffix}")
    assert complaints(path) == []


@formats(STILLS)
@pytest.mark.parametrize("name", ["plain", "clear board", "text and marks"])
def test_numbered_frames(name, suffix):
    save(SCENES[name] | {"generations": 1}, f"frame-{{frame}}.{suffix}")
    assert [complaints(path) for path in sorted(Path().glob("frame-*"))] == [[], []]


@formats(CHECKERS)
def test_the_checkers_notice_a_damaged_file(suffix):
    [path] = save({}, f"a.{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert complaints(path)
