"""Says what a written file holds, in terms that a better encoder does not change."""

import hashlib
import re
from itertools import groupby
from xml.etree import ElementTree

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageSequence


def describe(path, pixels_may_vary):
    if path.suffix in (".png", ".gif", ".webp"):
        return _pictures(path, pixels_may_vary)
    return _DESCRIBERS.get(path.suffix, lambda _: "written")(path)


def _digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def _pixels(frame):
    pixels = np.array(frame.convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return _digest(pixels.tobytes())


def _pictures(path, pixels_may_vary):
    with Image.open(path) as image:
        facts = {"size": list(image.size)}
        shown = [(_pixels(frame), frame.info.get("duration", 0)) for frame in ImageSequence.Iterator(image)]
        # An encoder may or may not merge equal frames.
        frames = [(pixels, sum(ms for _, ms in run)) for pixels, run in groupby(shown, lambda each: each[0])]
        if path.suffix != ".png":
            runs = (f"{len(list(run))}x{ms}" for ms, run in groupby(ms for _, ms in frames))
            facts |= {"milliseconds": " ".join(runs), "loop": image.info.get("loop")}
        elif "dpi" in image.info:
            facts["dpi"] = round(image.info["dpi"][0])
    if not pixels_may_vary:
        facts["pixels"] = _digest(" ".join(pixels for pixels, _ in frames).encode())
    return facts


def _video(path):
    frames = imageio_ffmpeg.read_frames(str(path))
    header = next(frames)
    return {"size": list(header["size"]), "seconds": header["duration"], "frames": sum(1 for _ in frames)}


def _svg(path):
    root = ElementTree.parse(path).getroot()
    return {"size": [root.get("width"), root.get("height")]}


def _pdf(path):
    box = re.search(rb"/MediaBox\s*\[([^\]]*)\]", path.read_bytes())[1]
    return {"points": [round(float(side), 2) for side in box.split()[2:]]}


def _cells(path):
    """The lines that place cells; comments may change."""
    lines = [line for line in path.read_text("utf-8").splitlines() if not re.match("#(?!CXRLE)", line)]
    text = " / ".join(lines)
    return text if len(text) <= 160 else _digest(text.encode())


def _make_rules(path):
    """Less the package's own files, whose paths depend on where it is installed."""
    words = re.findall(r"(?:\\.|[^\s\\])+", path.read_text("utf-8"))
    return [word for word in words if not word.startswith("/")]


_DESCRIBERS = {
    ".mp4": _video,
    ".webm": _video,
    ".svg": _svg,
    ".pdf": _pdf,
    ".rle": _cells,
    ".csv": _cells,
    ".d": _make_rules,
}
