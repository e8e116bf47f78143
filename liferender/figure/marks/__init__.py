"""Marks and labels. `cells.py` changes how cells look, and `overlays.py` draws over them."""

from typing import NamedTuple

from liferender.color import Color


class Marking(NamedTuple):
    """What all the marks together do to one cell."""

    fill: Color | None = None
    color: Color | None = None  # replaces a live cell's
    drawn: Color | None = None  # shows a dead cell as if alive
    is_hollow: bool = False  # and then only as a rim
    label: str = ""
    label_color: Color | None = None
