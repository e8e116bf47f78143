"""Reference pictures, for outputs with text or vectors, whose exact pixels depend on the renderer."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import yaml
from browser import screenshot, visiting
from PIL import Image, ImageChops, ImageFilter, ImageSequence

import liferender
from guard.cases import HERE, INPUTS

REFERENCES = HERE / "pictures"
DIFFERENCES = HERE.parents[1] / "build" / "guard"
PROGRAMS = {".svg": "rsvg-convert", ".pdf": "pdftoppm"}
STEPS = 3  # of a player or an animated SVG, at ten a second


def outputs():
    """Each output of each scene in inputs/pictured/, by the name of its reference picture."""
    found = {}
    for scene in sorted((INPUTS / "pictured").iterdir()):
        listed = yaml.safe_load(scene.read_text("utf-8"))["output"]
        for output in listed if isinstance(listed, list) else [listed]:
            output = output if isinstance(output, dict) else {"path": output}
            found[f"{scene.stem}-{output['path'].removeprefix('out.')}.png"] = scene, output
    return found


def needs_browser(output):
    return output["path"].endswith(".html") or (output.get("animated") and output["path"].endswith(".svg"))


def draw(scene, output, browser):
    """The output's frames or pages, side by side."""
    with tempfile.TemporaryDirectory() as folder:
        path = liferender.load(scene).save(output | {"path": Path(folder, output["path"])})[0]
        frames = _played(path, browser) if needs_browser(output) else _decoded(path)
    return Image.fromarray(np.hstack([np.asarray(frame)[..., :3] for frame in frames]))


def _decoded(path):
    if path.suffix == ".svg":
        subprocess.run(["rsvg-convert", "-b", "white", path, "-o", path.with_suffix(".png")], check=True)
        return _decoded(path.with_suffix(".png"))
    if path.suffix == ".pdf":
        # At four times the size, since poppler moves edges to whole pixels.
        subprocess.run(["pdftoppm", "-r", "384", path, path.with_name("page")], check=True)
        return [Image.open(page).reduce(4) for page in sorted(path.parent.glob("page-*"))]
    with Image.open(path) as image:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]


def _played(path, browser):
    frames = []
    with visiting(browser, path) as page:
        for step in range(STEPS):
            if path.suffix == ".svg":
                seek = "t => (document.rootElement.pauseAnimations(), document.rootElement.setCurrentTime(t))"
                page.evaluate(seek, 0.1 * step + 0.05)
            else:
                page.clock.run_for(100 if step else 50)
            frames.append(screenshot(page.locator("svg" if path.suffix == ".svg" else "[role=img]").first))
    return frames


def differing(reference, found):
    """A mask of where two pictures differ by more than two renderers would.

    Edges may be antialiased another way. Ink that has moved, or an area of another colour, counts.
    """
    blurred = (picture.filter(ImageFilter.BoxBlur(1)) for picture in (reference, found))
    moved = np.asarray(ImageChops.difference(*blurred)).max(axis=2) > 40
    areas = ImageChops.difference(reference, found).filter(ImageFilter.MinFilter(5))
    return moved | (np.asarray(areas).max(axis=2) > 2)


def compare(name, found):
    """None if it is like its reference. Else saves the two and their difference, and says where."""
    reference = Image.open(REFERENCES / name).convert("RGB")
    size = max(reference.width, found.width), max(reference.height, found.height)
    expected, actual = (picture.crop((0, 0, *size)) for picture in (reference, found))
    mask = differing(expected, actual)
    if reference.size == found.size and not mask.any():
        return None
    difference = np.where(mask[..., None], np.uint8([255, 0, 0]), 192 + np.asarray(actual) // 4)
    DIFFERENCES.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.vstack([expected, actual, difference])).save(DIFFERENCES / name)
    return f"{mask.sum()} pixels differ, at {found.size} for {reference.size}: see {DIFFERENCES / name}"
