"""The player: one HTML page that holds an animation's pictures, and a script that turns them over."""

import base64
from bisect import bisect
from fractions import Fraction
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from liferender.color import WHITE
from liferender.output.encoders.animation import Animation, Writer
from liferender.output.encoders.flipbook import LONGEST_SIDE, Flipbook, check_size, described
from liferender.output.encoders.stills import encode_png
from liferender.output.web.page import CSS_DPI, web_page
from liferender.paint.inks import Inks, Raster
from liferender.paint.picture import Picture
from liferender.paint.raster import RasterPainter

# Vectors are sharp at any size. They give way to pixels once they cost this much more.
_VECTOR_ALLOWANCE, _VECTOR_FACTOR = 2**20, 4
# They also give way if drawing one would take more than half of its time, kept within these seconds.
_DRAWING_TIME = 0.012, 0.03
_STALL = 4  # A generation that lasts so many times as long as those beside it is standing still.


class Player:
    """Collects pictures, as vectors for as long as those suit an animation of that `rate`, else as pixels."""

    def __init__(self, rate: Fraction, tries_vectors: bool = True) -> None:
        self._rate, self._pixels = rate, _Pngs()
        self._first: Picture | None = None
        self._vectors = Flipbook() if tries_vectors else None

    def add(self, picture: Picture, raster: Raster) -> None:
        self._first = self._first or picture
        self._pixels.add(raster)
        if self._vectors:
            self._vectors.add(picture)
            is_heavy = self._vectors.size > _VECTOR_ALLOWANCE + _VECTOR_FACTOR * self._pixels.size
            least, most = _DRAWING_TIME
            if is_heavy or self._vectors.slowest > min(max(0.5 / self._rate, least), most):
                self._vectors = None
        check_size((self._vectors or self._pixels).size, "player")

    def skin(self, animation: Animation) -> tuple[dict[str, Any], str]:
        """The script's setup, and the HTML of the picture."""
        first = self._first
        assert first
        count = len((self._vectors or self._pixels).order)
        description = described(first, count)
        unfaded, painter = [], RasterPainter()
        for number, picture in animation.unfaded():
            if number < count and animation.shot_starts:
                self.add(picture, painter.paint(picture))
                unfaded.append(number)
        order = (self._vectors or self._pixels).order
        frames, paused = order[:count], dict(zip(unfaded, order[count:], strict=True))
        del order[count:]
        film = {
            "frames": frames,
            "unfaded": paused,
            "description": description,
            "width": first.width * CSS_DPI / first.dpi,
            "ratio": first.width / first.height,
            "captions": _captions(animation),
            "milliseconds": [round(float(seconds) * 1000, 4) for seconds in animation.durations],
            "stops": _stops(animation, [paused.get(*each) for each in enumerate(frames)]),
            "shots": list(animation.shot_starts),
            "loops": animation.loops,
            "isForDark": animation.backdrop.legible_text() == WHITE,
        }
        # The picture has its own style, so that it also fits and can be read with scripts off.
        ground = f"var(--ground, {animation.backdrop.hex})"
        style = f'style="display: block; max-width: 100%; height: auto; background: {ground}"'
        if self._vectors:
            svg = self._vectors.svg(is_physical=False).decode()
            surface = svg.strip().replace("<svg ", f"<svg {style} ", 1)
        else:
            film["images"] = images = list(self._pixels.addresses)
            size = f'width="{animation.width}" height="{animation.height}"'
            surface = f'<img src="{images[0]}" {size} alt="{escape(description)}" {style}>'
        return film, surface


class PlayerWriter(Writer):
    format_name, longest_side = "HTML", LONGEST_SIDE

    def __init__(self, path: Path, animation: Animation, inks: Inks) -> None:
        self._path, self._animation, self._player, self._title = path, animation, Player(animation.rate), ""

    def take(self, picture: Picture, raster: Raster | None) -> None:
        assert raster
        self._title = picture.title
        self._player.add(picture, raster)

    def finish(self) -> None:
        self._path.write_bytes(web_page("player", self._title, *self._player.skin(self._animation)))


class _Pngs:
    def __init__(self) -> None:
        self.addresses: dict[str, int] = {}
        self.order: list[int] = []
        self.size = 0

    def add(self, raster: Raster) -> None:
        address = "data:image/png;base64," + base64.b64encode(encode_png(raster, CSS_DPI)).decode()
        self.size += 0 if address in self.addresses else len(address)
        self.order.append(self.addresses.setdefault(address, len(self.addresses)))


def _captions(animation: Animation) -> list[str]:
    def without_generation(picture: int) -> str:
        return "" if animation.shot_starts else f"Step {picture // animation.tween:,}"

    return [
        without_generation(picture) if generation is None else f"Generation {generation:,}"
        for picture, generation in enumerate(animation.generations)
    ]


def _stops(animation: Animation, frames: list[int]) -> list[int]:
    """The pictures that a step lands on: the first of each generation, and each new one while time stands.

    It passes over the fades of marks.
    """
    numbers, shots = range(len(frames)), animation.shot_starts
    runs = [list(run) for _, run in groupby(numbers, lambda n: (bisect(shots, n), animation.generations[n]))]
    stops, fading = [], animation.fading_marks()
    for before, run, after in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        is_last = not after or after[0] in shots
        stands = is_last or len(run) > _STALL * max(len(before), len(after))
        later = run[animation.tween :: animation.tween] if stands else []
        is_counted = animation.generations[run[0]] is None and not shots  # Each step has a number of its own.
        stops.append(run[0])
        for number in later:
            if number not in fading and (is_counted or frames[number] != frames[stops[-1]]):
                stops.append(number)
    return stops
