"""Exits with an error unless two outputs show the same cells.

python same_cells.py pictures CELL_SIZE A B     GIFs or folders of PNG frames
python same_cells.py soup VIDEO START.csv       a video, against a torus stepped here
python same_cells.py rle A B                    up to a shift
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageSequence


def pictures(path: Path, cell: int) -> Iterator[np.ndarray]:
    frames = (
        map(Image.open, sorted(path.iterdir())) if path.is_dir() else ImageSequence.Iterator(Image.open(path))
    )
    for frame in frames:
        yield np.asarray(frame.convert("L"))[cell // 2 :: cell, cell // 2 :: cell] > 127


def video(path: str) -> Iterator[np.ndarray]:
    frames = imageio_ffmpeg.read_frames(path)
    width, height = next(frames)["size"]
    for frame in frames:
        yield np.frombuffer(frame, np.uint8).reshape(height, width, 3)[2::4, 2::4, 1] > 127


def torus(path: str) -> Iterator[np.ndarray]:
    board = np.loadtxt(path, np.uint8, delimiter=",")
    for _ in range(150):
        yield board == 1
        nine = sum(np.roll(board, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        board = ((nine == 3) | ((nine == 4) & (board == 1))).astype(np.uint8)


def runs(path: str) -> list[str]:
    return [re.sub(r"(?m)^[#x].*|\s", "", Path(path).read_text())]


if __name__ == "__main__":
    kind, *arguments = sys.argv[1:]
    if kind == "pictures":
        ours, theirs = (pictures(Path(path), int(arguments[0])) for path in arguments[1:])
    else:
        ours, theirs = (video(arguments[0]), torus(arguments[1])) if kind == "soup" else map(runs, arguments)
    for number, (a, b) in enumerate(zip(ours, theirs, strict=True)):
        if not np.array_equal(a, b):
            sys.exit(f"frame {number} differs")
