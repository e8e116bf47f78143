"""Says what a written file holds, in terms that neither a new look nor a better encoder changes."""

import hashlib
import io
import re
import subprocess
from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageSequence

FACTS = {"width", "height", "dpi", "pages", "frames", "seconds", "times", "cells", "colors", "cell_size"}
_READERS = {".svg": "rsvg-convert", ".pdf": "pdftoppm"}
_VIDEO_NOISE = 64  # how far a lossy encoder may move a colour


class Holds(NamedTuple):
    """The facts about its pictures that a case states, and the columns and rows of its view."""

    facts: set[str]
    view: tuple[int, ...]

    @classmethod
    def of(cls, text):
        facts = {word for word in text.split() if not word[0].isdigit()}
        assert facts <= FACTS, facts - FACTS
        return cls(facts, tuple(map(int, re.findall(r"\d+", text))))


def readers_for(entry):
    """The programs that it takes to read a frozen case's cells back."""
    drawn = [name for name, facts in entry["files"].items() if isinstance(facts, dict) and "cells" in facts]
    return [program for suffix, program in _READERS.items() if any(name.endswith(suffix) for name in drawn)]


def describe(path, holds):
    if path.suffix in _TEXTS:
        return _TEXTS[path.suffix](path)
    if path.suffix not in _PICTURES or not holds.facts:
        return "written"
    facts, frames = _PICTURES[path.suffix](path)
    if holds.view:
        facts |= _board(list(frames), *holds.view, _VIDEO_NOISE * (path.suffix in (".mp4", ".webm")))
    return {name: fact for name, fact in facts.items() if name in holds.facts or name == "loop"}


def _short(text):
    return text if len(text) <= 160 else hashlib.sha256(text.encode()).hexdigest()[:16]


def _board(frames, columns, rows, noise):
    """Each cell as a letter, read at its middle. Colours get letters as they first appear."""
    height, width, _ = frames[0].shape
    ys, xs = ((np.arange(n) * 2 + 1) * side // (2 * n) for n, side in ((rows, height), (columns, width)))
    colors = []

    def letter(color):
        for number, known in enumerate(colors):
            if max(abs(a - b) for a, b in zip(color, known, strict=True)) <= noise:
                return chr(ord("a") + number)
        colors.append(color)
        return letter(color)

    boards = (" ".join("".join(map(letter, row)) for row in each[ys][:, xs].tolist()) for each in frames)
    cells = " / ".join(board for board, _ in groupby(boards))
    shown = [bytes(color).hex() for color in colors]
    return {"cells": _short(cells), "colors": shown, "cell_size": width // columns}


def _pixels(image):
    return np.asarray(image.convert("RGBA"))[..., :3]


def _raster(path):
    with Image.open(path) as image:
        facts = {"width": image.width, "height": image.height, "dpi": round(image.info.get("dpi", [0])[0])}
        shown = [(_pixels(frame), frame.info.get("duration", 0)) for frame in ImageSequence.Iterator(image)]
        loop = image.info.get("loop")
    if path.suffix != ".png":
        # An encoder may or may not merge equal frames.
        times = [sum(ms for _, ms in run) for _, run in groupby(shown, lambda each: each[0].tobytes())]
        facts |= {"frames": len(times), "seconds": round(sum(times) / 1000, 2), "loop": loop}
        facts["times"] = " ".join(f"{len(list(run))}x{ms}" for ms, run in groupby(times))
    return facts, (pixels for pixels, _ in shown)


def _video(path):
    reader = imageio_ffmpeg.read_frames(str(path))
    header = next(reader)
    width, height = header["size"]
    frames = [np.frombuffer(frame, np.uint8).reshape(height, width, 3) for frame in reader]
    return {"width": width, "height": height, "seconds": header["duration"]}, frames


def _drawn_by(*command):
    yield _pixels(Image.open(io.BytesIO(subprocess.check_output(command))))


def _svg(path):
    root = ElementTree.parse(path).getroot()
    facts = {"width": root.get("width"), "height": root.get("height")}
    return facts, _drawn_by(_READERS[".svg"], "-b", "white", path)


def _pdf(path):
    boxes = re.findall(rb"/MediaBox\s*\[([^\]]*)\]", path.read_bytes())
    width, height = (round(float(side), 2) for side in boxes[0].split()[2:])
    facts = {"width": width, "height": height, "pages": len(boxes)}
    return facts, _drawn_by(_READERS[".pdf"], "-r", "96", "-singlefile", path)


def _cells(path):
    """The lines that place cells; comments may change."""
    lines = [line for line in path.read_text("utf-8").splitlines() if not re.match("#(?!CXRLE)", line)]
    return _short(" / ".join(lines))


def _make_rules(path):
    """Less comments and the package's own files, whose paths depend on where it is installed."""
    words = re.findall(r"(?:\\.|[^\s\\])+", re.sub(r"(?m)^#.*", "", path.read_text("utf-8")))
    return [word for word in words if not word.startswith("/")]


_TEXTS = {".rle": _cells, ".csv": _cells, ".d": _make_rules}
_PICTURES = {
    **dict.fromkeys((".png", ".gif", ".webp"), _raster),
    **dict.fromkeys((".mp4", ".webm"), _video),
    ".svg": _svg,
    ".pdf": _pdf,
}
