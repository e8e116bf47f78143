"""The order of mixed left-to-right and right-to-left text, by Unicode's bidirectional algorithm.

Each character gets a level. Odd levels run from right to left, and higher levels lie within lower ones.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple, TypeVar
from unicodedata import bidirectional

T = TypeVar("T")
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


class Directions(NamedTuple):
    is_right_to_left: bool  # the paragraph as a whole, which goes by its first letter
    levels: Sequence[int]  # of each character


@lru_cache(maxsize=256)
def directions(paragraph: str) -> Directions:
    if _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, set(paragraph))):
        return Directions(False, [0] * len(paragraph))
    import bidi

    # The library gives levels only in this report, which has one for each byte of UTF-8.
    encoded = [character.encode(errors="replace") for character in paragraph]
    report = str(bidi.get_display(b"".join(encoded).decode(), debug=True))
    of_bytes = re.findall(r"\d+", report.rpartition("levels:")[2])
    levels = [int(of_bytes[end - 1]) for end in accumulate(map(len, encoded))]
    return Directions(bidi.get_base_level(b"".join(encoded).decode()) == 1, levels)


def from_the_left(runs: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Runs with their levels, as they are read, put in the order in which they are drawn."""
    ordered = list(runs)
    for lowest in range(max((level for level, _ in runs), default=0), 0, -1):
        groups = groupby(ordered, lambda run: run[0] >= lowest)  # noqa: B023
        ordered = [run for is_reversed, group in groups for run in list(group)[:: -1 if is_reversed else 1]]
    return ordered
