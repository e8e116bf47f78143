"""An SVG that plays by itself. It uses SMIL, since an <img> runs no script."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby
from pathlib import Path

from liferender.output.encoders.animation import Animation, Writer
from liferender.output.encoders.flipbook import LONGEST_SIDE, Flipbook, check_size
from liferender.paint.inks import Inks, Raster
from liferender.paint.picture import Picture


class AnimatedSvgWriter(Writer):
    format_name, longest_side = "animated SVG", LONGEST_SIDE

    def __init__(self, path: Path, animation: Animation, inks: Inks) -> None:
        self._path, self._animation = path, animation
        self._flipbook = Flipbook()

    def take(self, picture: Picture, raster: Raster | None) -> None:
        self._flipbook.add(picture)
        check_size(self._flipbook.size, self.format_name)

    def finish(self) -> None:
        timings = _timings(self._flipbook.order, self._animation)
        self._path.write_bytes(self._flipbook.svg(self._animation.is_exact, timings.__getitem__))

    def close(self) -> None:
        pass


def _timings(order: list[int], animation: Animation) -> dict[int, str]:
    """One leaf goes as the next comes, at a time written with the same digits, so nothing blinks."""
    total, now = sum(animation.durations, Fraction()), Fraction()
    digits = len(str(int(total / min(animation.durations)))) + 3
    switches: dict[int, dict[str, str]] = defaultdict(lambda: {"0": "none"})
    for leaf, run in groupby(zip(order, animation.durations, strict=True), key=lambda entry: entry[0]):
        switches[leaf][_decimal(now / total, digits)] = "inline"
        now += sum(seconds for _, seconds in run)
        if now < total:
            switches[leaf][_decimal(now / total, digits)] = "none"
    ending = 'repeatCount="indefinite"' if animation.loops else 'fill="freeze"'
    return {
        leaf: f'<animate attributeName="display" calcMode="discrete" values="{";".join(times.values())}"'
        f' keyTimes="{";".join(times)}" dur="{_decimal(total, 6)}s" {ending}/>'
        for leaf, times in switches.items()
    }


def _decimal(value: Fraction, digits: int) -> str:
    return f"{float(value):.{digits}f}".rstrip("0").rstrip(".")
