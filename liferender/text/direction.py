"""The order of mixed left-to-right and right-to-left text, by Unicode's bidirectional algorithm.

Each character gets a level. Odd levels run from right to left, and higher levels lie within lower ones.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar
from unicodedata import bidirectional

from liferender.errors import InputError

T = TypeVar("T")
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


class Directions(NamedTuple):
    is_right_to_left: bool  # the paragraph as a whole, which goes by its first letter
    levels: Sequence[int]  # of each character


@lru_cache(maxsize=256)
def directions(paragraph: str) -> Directions:
    if _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, set(paragraph))):
        return Directions(False, [0] * len(paragraph))
    from fpdf.bidi import BidiParagraph  # python-bidi has no call that gives levels.

    try:
        resolved = BidiParagraph(paragraph)
        characters = resolved.get_characters_with_embedding_level()
    except RecursionError:
        message = "this right-to-left text has too long a run of spaces, punctuation or symbols"
        raise InputError(message, "Shorten it, or break the line.") from None
    # Controls and joiners get no level of their own. They stay with the character before.
    known = {each.character_index: each.embedding_level for each in characters}
    levels = [resolved.base_embedding_level]
    for index in range(len(paragraph)):
        levels.append(known.get(index, levels[-1]))
    return Directions(resolved.base_embedding_level == 1, levels[1:])


def from_the_left(runs: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Runs with their levels, as they are read, put in the order in which they are drawn."""
    ordered = list(runs)
    for lowest in range(max((level for level, _ in runs), default=0), 0, -1):
        groups = groupby(ordered, lambda run: run[0] >= lowest)  # noqa: B023
        ordered = [run for is_reversed, group in groups for run in list(group)[:: -1 if is_reversed else 1]]
    return ordered
