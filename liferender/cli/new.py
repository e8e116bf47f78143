"""`new`: a commented scene to start from."""

import os
from pathlib import Path

from liferender.errors import InputError
from liferender.output.files.staging import write_whole
from liferender.project import check_root

SCHEMA = Path(__file__).parent.with_name("scene.schema.json")
_TEMPLATE = """\
# `liferender preview` shows this in the browser as you edit it, and `liferender render` writes its files.

# A name from `liferender list patterns`, a file, or RLE such as bo$2bo$3o!
pattern: gosper-glider-gun

# B3/S23 is Life. See `liferender list rules`.
# rule: B3/S23

# auto tells the whole story at a good pace. Or a number, a list such as [0, 10, 20], period or stable.
generations: auto
# fps: 15

# all, first, core, follow or a rectangle. Left out, it is chosen to suit the pattern.
# view: {x: -2, y: -2, width: 60, height: 40}

# Names from `liferender list styles`, and settings of your own. Later ones go on top.
style:
  - default
  - {shape: circle, alive: "#0072b2"}

# caption: "{name}, generation {generation}"

# .png .svg .pdf .gif .webp .mp4 .webm .html .rle .csv, or a folder/ of frames.
output: ["{scene}.gif", "{scene}.png"]
"""


def create_scene(name: str) -> str:
    path = name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml"
    check_root(Path(path), path, "write")
    if os.path.lexists(path):
        raise InputError(f"{path} already exists", "Choose another name.")
    write_whole(Path(path), f"# yaml-language-server: $schema={SCHEMA.as_uri()}\n{_TEMPLATE}".encode())
    return path
