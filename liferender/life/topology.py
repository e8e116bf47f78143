"""Bounded boards, and how their edges are joined."""

import re
from typing import NamedTuple

import numpy as np

from liferender import limits
from liferender.errors import InputError, quoted
from liferender.geometry import Array, Rect

_SIDE = r"(\d{0,10})(\*?)([+-]\d{1,10})?(\*?)"
_SUFFIX = rf"([PTKCS]){_SIDE}(?:,{_SIDE})?"


class Topology(NamedTuple):
    """A side of 0 is unbounded. `twist` and `shift` act on x when a cell crosses the top or bottom
    edge, and on y when it crosses the left or right."""

    rect: Rect
    surface: str = "P"  # Golly's letters: Plane, Torus, Klein bottle, Cross-surface, Sphere
    twist: tuple[bool, bool] = (False, False)
    shift: tuple[int, int] = (0, 0)

    @property
    def is_finite(self) -> bool:
        return bool(self.rect.width and self.rect.height)

    def as_row(self) -> "Topology":
        return Topology(Rect(self.rect.x, 0, self.rect.width, 1), "P" if self.surface == "P" else "T")

    def span(self, around: Rect) -> Rect:
        """The board's rectangle, with the extent of `around` along an unbounded side."""
        across = self.rect if self.rect.width else around
        down = self.rect if self.rect.height else around
        return Rect(across.x, down.y, across.width, down.height)

    def joined(self, xs: Array, ys: Array, width: int, height: int) -> tuple[Array, Array, Array]:
        """For cells beyond the edges of a width x height array: (which are joined, to what x, to what y)."""
        across, down = xs // width, ys // height
        if self.surface == "S":
            near_x, near_y = xs.clip(0, width - 1), ys.clip(0, height - 1)
            corner = (across != 0) & (down != 0)
            return np.ones(len(xs), bool), np.where(corner, near_x, near_y), np.where(corner, near_y, near_x)
        wraps = self.surface != "P"
        wraps_across, wraps_down = (wraps and side > 0 for side in self.rect.size)
        is_joined = ((across == 0) | wraps_across) & ((down == 0) | wraps_down)
        return is_joined, self._crossed(0, xs, down, width), self._crossed(1, ys, across, height)

    def _crossed(self, axis: int, along: Array, crossings: Array, size: int) -> Array:
        if self.twist[axis]:
            return np.where(crossings % 2, size - 1 - along - self.shift[axis], along) % size
        return (along + self.shift[axis] * crossings) % size

    def suffix(self) -> str:
        """The board as Golly writes it after a rule."""
        if self.surface == "S":
            return f":S{self.rect.width}"
        sides = map(_Side, self.rect.size, self.twist if self.surface == "K" else (False, False), self.shift)
        return f":{self.surface}{','.join(map(str, sides))}"


def centred(width: int, height: int) -> Rect:
    """Where Golly puts a grid or a pattern of that size."""
    return Rect(-(width // 2), -(height // 2), width, height)


def parse_board(suffix: str) -> Topology | None:
    """Read what follows the colon in a rule such as B3/S23:T60,40."""
    match = re.fullmatch(_SUFFIX, suffix.upper().replace(" ", "").rstrip(",") or "P")
    if not match:
        raise InputError(
            f"{quoted(':' + suffix)} is not a bounded grid",
            "Write :P, :T, :K, :C or :S and a size, as in :T60,40. Quote it inside { } or [ ].",
        )
    surface, across = match[1], _Side.of(*match.groups()[1:5])
    down = _Side.of(*match.groups()[5:]) if match[6] else _Side(across.size)
    if reason := _fault(surface, across, down):
        raise InputError(f"{quoted(':' + suffix)} is not a bounded grid: {reason}")
    if surface == "K":
        across, down = across.in_klein_bottle(across.is_twisted), down.in_klein_bottle(not across.is_twisted)
    limits.check_board(max(across.size, 1) * max(down.size, 1))
    if not (across.size or down.size):
        return None
    twist = (True, True) if surface == "C" else (across.is_twisted, down.is_twisted)
    return Topology(centred(across.size, down.size), surface, twist, (across.shift, down.shift))


class _Side(NamedTuple):
    size: int
    is_twisted: bool = False
    shift: int = 0

    @staticmethod
    def of(size: str, star_before: str, shift: str | None, star_after: str) -> "_Side":
        return _Side(int(size or 0), bool(star_before or star_after), int(shift or 0))

    def __str__(self) -> str:
        return f"{self.size}{'*' * self.is_twisted}" + (f"{self.shift:+}" if self.shift else "")

    def in_klein_bottle(self, is_twisted: bool) -> "_Side":
        """A Klein bottle shifts by one cell or not at all, and only along an even, twisted side."""
        shifts = is_twisted and self.size % 2 == 0 and self.shift % self.size != 0
        return _Side(self.size, is_twisted, int(shifts))


def _fault(surface: str, across: _Side, down: _Side) -> str | None:
    twists, shifts = across.is_twisted + down.is_twisted, bool(across.shift) + bool(down.shift)
    is_unbounded = 0 in (across.size, down.size)
    faults = (
        (surface == "S" and across.size != down.size, "a sphere's sides must be equal"),
        (surface in "KCS" and is_unbounded, "only a plane or a torus can have an unbounded side"),
        (twists > (surface == "K"), "* marks one side of a Klein bottle"),
        (shifts and surface not in "TK", "only a torus or a Klein bottle can have a shift"),
        (shifts and is_unbounded, "a shift needs both sides bounded"),
        (shifts == 2, "only one side can have a shift"),
    )
    return next((reason for is_wrong, reason in faults if is_wrong), None)
