"""A few scenes look as they last did. A change of looks is allowed, but it should be seen.

When one fails, look at the picture that it names. If that is as you meant it, run `make snapshots`.
"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter

import liferender

HERE = Path(__file__).parent
DIFFERENCES = HERE.parent / "build" / "snapshots"


def differing(before, after):
    """Edges may be antialiased another way. Ink that has moved, or an area of another colour, counts."""
    blurred = (picture.filter(ImageFilter.BoxBlur(1)) for picture in (before, after))
    moved = np.asarray(ImageChops.difference(*blurred)).max(axis=2) > 40
    areas = ImageChops.difference(before, after).filter(ImageFilter.MinFilter(5))
    return moved | (np.asarray(areas).max(axis=2) > 2)


@pytest.mark.parametrize("scene", sorted((HERE / "snapshots").glob("*.yaml")), ids=lambda path: path.stem)
def test_it_looks_as_it_did(scene):
    paths = scene.with_suffix(".png"), liferender.load(scene).save("now.png")[0]
    pictures = [Image.open(path).convert("RGB") for path in paths]
    size = np.max([picture.size for picture in pictures], axis=0).tolist()
    before, after = (picture.crop((0, 0, *size)) for picture in pictures)
    mask = differing(before, after)
    if mask.any() or pictures[0].size != pictures[1].size:
        marked = np.where(mask[..., None], np.uint8([255, 0, 0]), 192 + np.asarray(after) // 4)
        DIFFERENCES.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.vstack([before, after, marked])).save(report := DIFFERENCES / paths[0].name)
        pytest.fail(f"{report} shows the snapshot, the picture now, and their difference in red")
