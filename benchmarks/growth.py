"""Ten times the frames or cells, beside the work as named. And the whole gallery."""

import shutil
from pathlib import Path

from measure import once
from report import LIFERENDER, ROOT, STILL, render, row


def _tenfold(work: str, scene: str, out: str, sizes: list[str], *settings: str) -> None:
    small, large = (once(render(scene, out, size, *settings)) for size in sizes)
    row(f"ten times {work}", large.seconds, small.seconds, "s")
    row("its memory", large.megabytes, small.megabytes, "MB")


def _soups(density: float, *sides: int) -> list[str]:
    return [f"pattern={{random: {density}, size: {side}x{side}}}" for side in sides]


def longer() -> None:
    lengths = ["generations=300", "generations=3000"]
    _tenfold("301 PNG frames", "gun.yaml", "frames/", lengths)
    _tenfold("a GIF with trails", "gun.yaml", "a.gif", lengths, "style.trail=true")
    _tenfold("a GIF with `tween: 2`", "gun.yaml", "a.gif", lengths, "tween=2")


def larger() -> None:
    _tenfold("a soup of 2,000 x 2,000", "block", "a.png", _soups(0.35, 2000, 6325), "start=200")
    # The colony's area grows as the square of time, so the work grows as the cube.
    _tenfold("Langton's loops to 2,000", "langtons-loop", "a.png", ["start=2000", "start=4309"])
    for out in ("a.svg", "a.pdf"):
        style = "style=circles", "style.cell_size=4"
        _tenfold(f"100,000 circles to {out}", "block", out, _soups(0.4, 500, 1581), *style)


def gallery() -> None:
    scenes = sorted(shutil.copytree(ROOT / "gallery", Path("gallery")).rglob("*.yaml"))
    cost = once([LIFERENDER, "render", *scenes])
    row(f"the gallery's {len(scenes)} scenes; a still", cost.seconds, once(STILL).seconds, "s")


JOBS = [longer, larger, gallery]
