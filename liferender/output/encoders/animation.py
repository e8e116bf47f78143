"""What all animation writers share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm
from pathlib import Path
from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.errors import InputError, Place
from liferender.geometry import Array, Rect, extent
from liferender.paint.inks import Inks, Raster
from liferender.paint.picture import Picture

SMALL_PICTURE = 2**22  # pixels; more of these may wait to be encoded


class Animation(NamedTuple):
    """All that a writer is told before the first picture."""

    width: int
    height: int
    durations: list[Fraction]  # seconds for each picture
    rate: Fraction  # pictures a second, holds aside
    loops: bool
    background: Color
    is_opaque: bool
    backdrop: Color  # for formats that cannot be partly transparent
    generations: Sequence[int | None] = ()  # for each picture; None without a board, or if boards differ
    is_exact: bool = False  # its size is a length, not a number of pixels
    fading_marks: Callable[[], Collection[int]] = tuple  # the pictures in which a mark is fading
    unfaded: Callable[[], Iterable[tuple[int, Picture]]] = tuple  # as `Figure.unfaded`
    tween: int = 1  # pictures to a frame
    shot_starts: Sequence[int] = ()  # the first picture of each shot of a film
    bits: float = 1  # for a video that must be smaller: the share of the usual that it may take

    @property
    def repeats(self) -> list[int]:
        """How many frames each picture stands for. Only a film's are repeated, to keep its steady beat."""
        return self.ticks(self.rate) if self.shot_starts else [1] * len(self.durations)

    def ticks(self, per_second: Fraction | int) -> list[int]:
        """Each duration in whole ticks. The remainder is carried on, so the total stays right."""
        parts = lcm(*{each.denominator for each in self.durations})  # of a second: fractions add slowly
        lengths = (each.numerator * parts // each.denominator for each in self.durations)
        ends = ((2 * end * per_second + parts) // (2 * parts) for end in accumulate(lengths, initial=0))
        return [end - start for start, end in pairwise(ends)]


class Writer(ABC):
    """Gets each picture in turn, then `finish`. `close` is always called, last."""

    format_name: str
    longest_side: int
    fastest_rate = 10**6

    @classmethod
    def stored_size(cls, animation: Animation) -> tuple[int, int]:
        return animation.width, animation.height

    @classmethod
    def check(cls, animation: Animation, rate_place: Place | None) -> None:
        if max(animation.width, animation.height) > cls.longest_side:
            raise InputError(
                f"{animation.width:,} x {animation.height:,} pixels is past the limit "
                f"of {cls.longest_side:,} a side for {cls.format_name}",
                "Use a smaller `view` or `cell_size`.",
            )
        if animation.rate > cls.fastest_rate:
            raise InputError(
                f"browsers play {cls.format_name} at up to {cls.fastest_rate} pictures a second, "
                f"and `fps` x `tween` is {float(animation.rate):g}",
                "Lower them and raise `step`, or write MP4.",
                rate_place,
            )

    @abstractmethod
    def __init__(self, path: Path, animation: Animation, inks: Inks) -> None: ...

    @abstractmethod
    def take(self, picture: Picture, raster: Raster | None) -> None:
        """The raster is there for the formats that consume one."""

    @property
    def size(self) -> int:
        """The bytes written so far, if that is the same on every run."""
        return 0

    @abstractmethod
    def finish(self) -> None: ...

    def close(self) -> None:  # noqa: B027
        """For those that hold a file or a process."""


def changed_rect(raster: Raster, before: Array) -> Rect:
    """Around the pixels that differ. It has at least one."""
    whole = Rect(0, 0, *before.shape[::-1])
    within = raster.changed or whole
    rect = extent(raster.pixels[within.slices_in(whole)] != before[within.slices_in(whole)])
    return rect.moved(within.x, within.y) if rect else Rect(0, 0, 1, 1)


def patch_of(pixels: Array, before: Array, rect: Rect) -> Array:
    """The new pixels in that rectangle, with 0 for the unchanged."""
    part = slice(rect.y, rect.bottom), slice(rect.x, rect.right)
    patch = pixels[part].copy()  # numpy is quicker on rows that lie end to end
    patch *= (patch != before[part]).view(np.uint8)
    return patch


def split(ticks: int, most: int) -> list[int]:
    """A long delay as several about equal ones."""
    count = max(1, -(-ticks // most))
    return [(ticks + index) // count for index in range(count)]
