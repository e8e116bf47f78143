"""Runs liferender, and reads its outputs back with independent decoders."""

import shutil
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

import liferender
from liferender.cli.commands import cli

PROGRAM = [sys.executable, "-m", "liferender"]


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {', '.join(programs)}")


def run(*arguments):
    return CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def scene(text):
    return liferender.load(write("scene.yaml", text))


def error_of(text, *outputs):
    with pytest.raises(liferender.InputError) as caught:
        scene(text).save(*outputs)
    return str(caught.value)


def still(**keys):
    return pictures(liferender.Scene(**keys).save("still.png")[0])[0]


def film(**keys):
    return [np.asarray(image.convert("RGBA")) for image in liferender.Scene(**keys).images()]


def states(**keys):
    """The view's states at the last generation."""
    return np.loadtxt(liferender.Scene(**keys).save("states.csv")[0], int, delimiter=",", ndmin=2)


def as_dict(cells):
    return dict(
        zip(zip(cells.xs.tolist(), cells.ys.tolist(), strict=True), cells.states.tolist(), strict=True)
    )


def pictures(path):
    """Any output's frames, as RGBA arrays."""
    path = Path(path)
    if path.is_dir():
        return [pictures(file)[0] for file in sorted(path.iterdir())]
    if path.suffix in (".mp4", ".webm"):
        frames = imageio_ffmpeg.read_frames(str(path), pix_fmt="rgba", bits_per_pixel=32)
        width, height = next(frames)["size"]
        return [np.frombuffer(frame, np.uint8).reshape(height, width, 4) for frame in frames]
    if path.suffix == ".svg":
        subprocess.run(["rsvg-convert", path, "-o", "decoded.png"], check=True)
        return pictures("decoded.png")
    if path.suffix == ".pdf":
        # At four times the size, since poppler moves edges to whole pixels.
        subprocess.run(["pdftoppm", "-r", "384", "-png", "-singlefile", path, "decoded"], check=True)
        return [np.asarray(Image.open("decoded.png").convert("RGBA").reduce(4))]
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]


def milliseconds(path):
    with Image.open(path) as image:
        return [frame.load() and frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def centres(picture, cell):
    """The colour in the middle of each cell."""
    rows, columns = (side // cell for side in picture.shape[:2])
    return picture[cell // 2 :: cell, cell // 2 :: cell][:rows, :columns]


def dark_cells(picture, cell, x=0, y=0):
    return {
        (x + column, y + row) for row, column in np.argwhere(centres(picture, cell)[..., 1] < 128).tolist()
    }


def rectangle(x, y, width, height):
    return {"x": x, "y": y, "width": width, "height": height}


def files_here():
    return sorted(path.as_posix() for path in Path().rglob("*"))
