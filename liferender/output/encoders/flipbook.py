"""All the pictures of an animation in one SVG, as leaves of which one shows at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby, takewhile
from pathlib import Path

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array
from liferender.output.encoders.animation import Animation, Writer
from liferender.paint.inks import Inks, Raster
from liferender.paint.picture import Picture
from liferender.paint.svg import SvgDocument
from liferender.paint.vector import number

LARGEST_FILE = 200 * 2**20  # Browsers give up on not much more.
LONGEST_SIDE = 32767  # pixels, the most that all browsers draw
_WORTH_SHARING = 80  # characters: a shorter element is hardly longer than a reference to it
_SHAPE_TIME, _CHARACTER_TIME = 15e-6, 1e-7  # seconds; a browser draws each round cell by itself


class _MarkerDocument(SvgDocument):
    """Draws round cells as markers on an unseen line: a sixth of the bytes, and one node for a browser."""

    stamps = 0  # so far

    def stamped(self, name: str, paint: str, places: Array) -> str:
        self.stamps += len(places)
        shape = f'<use xlink:href="#{name}" {paint}/>'
        marker = self.define("marker", f' markerUnits="userSpaceOnUse" overflow="visible">{shape}</marker>')
        steps = np.diff(places.round(3), axis=0, prepend=0).ravel().tolist()
        line = " ".join(map(number, steps)).replace(" -", "-")
        return f'<path fill="none" marker-mid="url(#{marker})" d="m0 0 {line} 1 1"/>'


class Flipbook:
    """What is the same in all pictures is written once, and so is a picture that comes again."""

    def __init__(self) -> None:
        self._document = _MarkerDocument()
        self._first: Picture | None = None
        self._elements: dict[str, int] = {}
        self._leaves: dict[tuple[int, ...], int] = {}
        self.order: list[int] = []  # each picture's leaf
        self.size = 0  # about the bytes so far
        self.slowest = 0.0  # about the seconds that a browser takes to draw the most crowded picture

    def add(self, picture: Picture) -> None:
        self._first = self._first or picture
        indices, earlier = [], self._document.stamps
        elements = self._document.elements(picture)
        shapes = self._document.stamps - earlier + sum(element.count("<") for element in elements)
        self.slowest = max(self.slowest, shapes * _SHAPE_TIME + sum(map(len, elements)) * _CHARACTER_TIME)
        for element in elements:
            self.size += 0 if element in self._elements else len(element)
            indices.append(self._elements.setdefault(element, len(self._elements)))
        self.order.append(self._leaves.setdefault(tuple(indices), len(self._leaves)))

    def svg(self, is_physical: bool, timing: Callable[[int], str] = lambda leaf: "") -> bytes:
        """The first leaf shows. `timing` gives the element that shows and hides a leaf."""
        assert self._first
        elements, leaves = list(self._elements), list(self._leaves)
        below = _common_start(leaves)
        above = _common_start([leaf[len(below) :][::-1] for leaf in leaves])[::-1]
        changing = [leaf[len(below) : len(leaf) - len(above)] for leaf in leaves]
        for index, uses in Counter(index for leaf in changing for index in leaf).items():
            if uses > 1 and len(elements[index]) > _WORTH_SHARING:
                name = self._document.define("g", f">{elements[index]}</g>")
                elements[index] = f'<use xlink:href="#{name}"/>'
        body = [*(elements[index] for index in below), '<g class="leaves">']
        for position, leaf in enumerate(changing):
            start = '<g display="none">' if position else "<g>"
            body.append("".join([start, timing(position), *(elements[index] for index in leaf), "</g>"]))
        body += ["</g>", *(elements[index] for index in above)]
        cover = self._first._replace(description=described(self._first, len(self.order)))
        return self._document.finish(cover, body, is_physical)


def described(first: Picture, count: int) -> str:
    return first.alt or f"An animation of {count:,} pictures. The first: {first.description}"


def check_size(size: int, format_name: str) -> None:
    if size > LARGEST_FILE:
        raise InputError(
            f"the {format_name} would be past the limit of {LARGEST_FILE // 2**20} MB",
            "Use fewer `generations` or a smaller `view`, or write MP4.",
        )


def _common_start(rows: Sequence[tuple[int, ...]]) -> list[int]:
    columns = zip(*rows, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]


class AnimatedSvgWriter(Writer):
    """It plays by itself. It uses SMIL, since an <img> runs no script."""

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
