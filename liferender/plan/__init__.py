"""Settles what a scene leaves open about time and view, to suit the output that it is for."""

from typing import NamedTuple


class Thrift(NamedTuple):
    """For a file that must be smaller: the share that is kept of what would otherwise be chosen."""

    side: float = 1  # of the picture
    frames: float = 1
    bits: float = 1  # of a video


class Purpose(NamedTuple):
    """All that a plan knows of its output. It matters only to what the scene leaves out."""

    is_animated: bool = False
    may_skip: bool = False  # One file plays it, so it need not have every generation.
    is_video: bool = False
    is_exact: bool = False  # Lengths are not rounded to whole pixels.
    is_drawn: bool = True  # Files of cells need no views, and take no default that is a matter of looks.
    thrift: Thrift = Thrift()
