"""Prints a digest of the bytes and of the pixels of many outputs, to show that a change keeps them.

python tests/digests.py [gallery] [manual] [random [HOW MANY]] > before.txt

The random scenes use every key of version 1.1. It uses the public API alone, so
PYTHONPATH can point it at any checkout.
"""

import hashlib
import os
import random
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

from mixtures import CELL_OUTPUTS, OUTPUTS, mixture_with_rare_keys, write_files
from PIL import Image, ImageSequence

import liferender

ROOT = Path(__file__).absolute().parents[1]
RANDOM_SCENES = 400


def digest(paths):
    of_bytes, of_pixels = hashlib.sha1(), hashlib.sha1()
    for path in paths:
        of_bytes.update(path.name.encode() + path.read_bytes())
        if path.suffix in (".png", ".gif", ".webp"):
            for frame in ImageSequence.Iterator(Image.open(path)):
                of_pixels.update(frame.convert("RGBA").tobytes())
    return f"bytes {of_bytes.hexdigest()[:12]} pixels {of_pixels.hexdigest()[:12]}"


def report(name, make_scene, *outputs):
    try:
        print(name, digest(make_scene().save(*outputs)), flush=True)
    except liferender.InputError as error:
        print(name, repr(str(error).replace(os.getcwd(), "")), flush=True)


def gallery():
    for path in sorted(shutil.copytree(ROOT / "gallery", Path("gallery")).rglob("*.yaml")):
        report(path, lambda path=path: liferender.load(path))


def manual():
    for name, text in runpy.run_path(str(ROOT / "docs/build.py"))["examples"]():
        Path("example.yaml").write_text(text, encoding="utf-8")
        report(name, lambda: liferender.load("example.yaml"), name)


def random_scenes():
    write_files()
    for seed in range(next((int(word) for word in sys.argv if word.isdigit()), RANDOM_SCENES)):
        keys, rng = mixture_with_rare_keys(seed), random.Random(seed)
        outputs = [rng.choice(["{page}.png", "a.pdf"])] if "page" in keys else rng.sample(OUTPUTS, 2)
        outputs += [rng.choice(CELL_OUTPUTS)] * ("panels" not in keys)
        report(seed, lambda keys=keys: liferender.Scene(**keys), *outputs)


if __name__ == "__main__":
    for name, section in {"gallery": gallery, "manual": manual, "random": random_scenes}.items():
        if name in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                section()
                os.chdir(ROOT)
