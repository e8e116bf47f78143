"""A style's `colormap`: its colours, and the numbers that they stand for."""

import logging
from typing import NamedTuple

import numpy as np

from liferender.color import Color, ramp
from liferender.errors import InputError, quoted, suggestion
from liferender.geometry import Array
from liferender.life.replay import LEVELS, levels_of


class ColorScale(NamedTuple):
    colors: tuple[Color, ...]  # one for each level
    low: float
    high: float
    is_whole: bool = True  # It stands for whole numbers only.
    steps: range = range(0)  # those numbers, if they are so few that each has a swatch
    is_exceeded: bool = False  # The last of those stands for higher numbers too.

    @staticmethod
    def through(stops: list[Color] | None, low: float, high: float) -> "ColorScale":
        return ColorScale(tuple(ramp(stops or named_colormap("viridis"), LEVELS)), low, high)

    def levels(self, numbers: Array) -> Array:
        return levels_of(numbers, self.low, self.high)

    def colors_of_states(self, count: int) -> list[Color]:
        return [self.colors[level] for level in self.levels(np.arange(count)).tolist()]


def named_colormap(name: str) -> list[Color]:
    """Any map of the cmap library, which has matplotlib's. With _r after its name, it runs backwards."""
    import cmap

    names, wanted = cmap.Colormap.catalog(), name.strip().lower()
    if wanted.removesuffix("_r") not in {each.lower() for each in names}:
        otherwise = "Use a name such as viridis, magma or coolwarm, or a list of colours."
        raise InputError(
            f"there is no colour map {quoted(name)}", suggestion(name, names.short_keys(), otherwise)
        )
    logger = logging.getLogger("cmap")  # It warns of each name that two of its collections share.
    was_disabled, logger.disabled = logger.disabled, True
    try:
        colors = cmap.Colormap(wanted)((np.arange(LEVELS) + 0.5) / LEVELS, bytes=True)
    finally:
        logger.disabled = was_disabled
    return [Color(*color) for color in colors.tolist()]
