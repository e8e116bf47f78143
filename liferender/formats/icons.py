"""A rule file's @ICONS: XPM pictures in up to three sizes, or the name of one of Golly's own sets."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from liferender.color import parse_color
from liferender.errors import InputError
from liferender.feedback import note
from liferender.geometry import Array

SIZES = 7, 15, 31
BUILT_IN = "circles", "diamonds", "hexagons", "triangles"


def read_icons(lines: Sequence[str], rule_name: str) -> dict[int, Array | str]:
    """By size: the icons of states 1, 2 and so on, as RGB; or a built-in set. A later set replaces one."""
    sets: dict[int, Array | str] = {}
    for index, line in enumerate(lines):
        if line in BUILT_IN:
            sets = dict.fromkeys(SIZES, line)
        elif line == "XPM":
            try:
                icons = _block(_strings(lines, index + 1))
            except (InputError, KeyError, ValueError):
                note(f"the rule {rule_name} has damaged @ICONS; that block and later ones are left out")
                break
            if icons is not None:
                sets[icons.shape[1]] = icons
    return sets


def _strings(lines: Sequence[str], first: int) -> Iterator[str]:
    for line in islice(lines, first, None):
        if line == "XPM":
            return
        if line.startswith('"'):
            yield line[1:].rpartition('"')[0]


def _block(strings: Iterator[str]) -> Array | None:
    """None for a size that Golly does not use."""
    width, height, count, characters = map(int, next(strings, "").split()[:4])
    if width not in SIZES:
        return None
    colors = {}
    for text in islice(strings, count):
        _, color = text[characters:].split(maxsplit=1)
        is_deep = re.fullmatch(r"#[0-9A-Fa-f]{12}", color)  # 16 bits a channel
        colors[text[:characters]] = parse_color(re.sub(r"(\w\w)\w\w", r"\1", color) if is_deep else color)[:3]
    rows = list(islice(strings, height))
    if characters not in (1, 2) or len(rows) != height or {len(row) for row in rows} != {width * characters}:
        raise ValueError
    pixels = [[colors[row[x : x + characters]] for x in range(0, len(row), characters)] for row in rows]
    return np.array(pixels, np.uint8).reshape(-1, width, width, 3)
