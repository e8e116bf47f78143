"""The best short script that a user could write instead: numpy sprites, saved by Pillow.

python peer.py gun|r-pentomino OUT.gif|FOLDER
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

# pattern, view, cell size, generations
JOBS = {
    "gun": ("gosper-glider-gun", (-2, -2, 60, 40), 16, 300),
    "r-pentomino": ("r-pentomino", (-100, -75, 200, 150), 5, 1200),
}
BORDER = 20  # Gliders crash out here, where nobody sees.


def boards(job: str) -> Iterator[np.ndarray]:
    name, (left, top, width, height), _, generations = JOBS[job]
    text = (Path(__file__).parents[1] / "patterns" / f"{name}.rle").read_text()
    board = np.zeros((height + 2 * BORDER, width + 2 * BORDER), np.uint8)
    for y, row in enumerate(text.partition("B3/S23")[2].replace("\n", "").split("$")):
        cells = [tag == "o" for count, tag in re.findall(r"(\d*)([bo])", row) for _ in range(int(count or 1))]
        board[BORDER - top + y, BORDER - left :][: len(cells)] = cells
    for _ in range(generations + 1):
        yield board[BORDER:-BORDER, BORDER:-BORDER]
        columns = board[:-2] + board[1:-1] + board[2:]
        nine = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
        board = np.pad((nine == 3) | ((nine == 4) & (board[1:-1, 1:-1] == 1)), 1).view(np.uint8)


def images(job: str) -> Iterator[Image.Image]:
    cell = JOBS[job][2]
    sprites = np.zeros((2, cell, cell), np.uint8)
    if job == "gun":
        samples = (np.arange(8 * cell) + 0.5) / 8 - cell / 2
        disc = np.hypot(samples[:, None], samples) <= 0.4 * cell
        sprites[1] = np.round(14 * disc.reshape(cell, 8, cell, 8).mean((1, 3)))
        greys = [round(255 * level / 14) for level in range(15)]
    else:
        sprites[1] = 1
        sprites[:, 0] = sprites[:, :, 0] = 2
        greys = [255, 0, 200]
    for board in boards(job):
        image = Image.fromarray(sprites[board].swapaxes(1, 2).reshape(len(board) * cell, -1))
        image.putpalette([grey for grey in greys for _ in range(3)])
        yield image


if __name__ == "__main__":
    frames, out = images(sys.argv[1]), Path(sys.argv[2])
    if out.suffix == ".gif":
        next(frames).save(out, save_all=True, append_images=frames, duration=50, loop=0, optimize=False)
    else:
        out.mkdir(exist_ok=True)
        for number, frame in enumerate(frames):
            frame.save(out / f"{number:04}.png")
