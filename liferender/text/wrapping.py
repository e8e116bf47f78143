"""Breaks text into lines, where Unicode's line breaking algorithm allows it.

A word with hyphens or slashes, such as R-pentomino or B3/S23, is kept whole if a line can hold it.
The library is slow, so it is not asked about plain words and spaces.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from unicodedata import category, east_asian_width

LINE_HEIGHT = 1.3  # ems
_HYPHENS = "\N{SOFT HYPHEN}\N{HYPHEN}\N{EN DASH}"
_TOLERANCE = 1e-6


def line_slices(paragraph: str, widths: Sequence[float], width: float, balanced: bool = True) -> list[slice]:
    """Lines that fit `width`, given each character's.

    Balanced lines are about equally long, so that no word is left dangling.
    """
    edges, pieces = [0, *accumulate(widths)], []
    for word in words(paragraph, slice(0, len(paragraph))):
        fits = edges[word.stop] - edges[word.start] <= width + _TOLERANCE
        pieces += [word] if fits else _cut(word, _breaks(paragraph[word]))
    best = _filled(paragraph, pieces, edges, width)
    narrow, wide = min(width, max(edges[piece.stop] - edges[piece.start] for piece in pieces)), width
    for _ in range(6 if balanced and len(best) > 1 else 0):
        tried = _filled(paragraph, pieces, edges, middle := (narrow + wide) / 2)
        best, narrow, wide = (tried, narrow, middle) if len(tried) <= len(best) else (best, middle, wide)
    return best


def split(text: str, separator: str, start: int = 0) -> Iterator[slice]:
    for part in text.split(separator):
        yield slice(start, start + len(part))
        start += len(part) + 1


def words(text: str, paragraph: slice) -> list[slice]:
    """What is kept on one line, if it can be. In Chinese and Japanese, that is mostly one character."""
    found: list[slice] = []
    for between_spaces in split(text[paragraph], " ", paragraph.start):
        typed, start = text[between_spaces], between_spaces.start
        first, *rest = _cut(between_spaces, _breaks_between_words(typed))
        if typed and found and text[found[-1]] and not _may_break_at_space(text[start - 2], typed[0]):
            first = slice(found.pop().start, first.stop)
        found += [first, *rest]
    return found


def _may_break_at_space(before: str, after: str) -> bool:
    """French has spaces before some punctuation, and inside quotation marks."""
    is_plain = after.isalnum() or (after.isascii() and after not in "!?:;")
    return (before.isascii() and is_plain) or 2 in _breaks(f"{before} {after}")


@lru_cache(maxsize=4096)
def _breaks_between_words(text: str) -> list[int]:
    """In text without spaces: next to an ideograph, or after such as a dash or a zero-width space."""

    def parts_words(before: str, after: str) -> bool:
        is_separator = not before.isascii() and category(before)[0] not in "LM" and before not in _HYPHENS
        return is_separator or any(east_asian_width(each) in ("W", "F", "H") for each in (before, after))

    places = {index for index, pair in enumerate(pairwise(text), 1) if parts_words(*pair)}
    return [index for index in _breaks(text) if index in places] if places else []


@lru_cache(maxsize=1024)
def _breaks(text: str) -> list[int]:
    """Everywhere inside the text that a line may start."""
    from uniseg.linebreak import line_break_boundaries

    return list(line_break_boundaries(text))[:-1]


@lru_cache(maxsize=1024)
def _letters(text: str) -> list[int]:
    """Where each letter but the first starts. A letter includes its accents."""
    from uniseg.graphemecluster import grapheme_cluster_boundaries

    return list(grapheme_cluster_boundaries(text))[1:-1]


def _cut(whole: slice, offsets: Sequence[int]) -> list[slice]:
    ends = [whole.start, *(whole.start + offset for offset in offsets), whole.stop]
    return [slice(start, stop) for start, stop in pairwise(ends)]


def _filled(text: str, pieces: list[slice], edges: list[float], width: float) -> list[slice]:
    """As many pieces on each line as fit. One that is wider than a line is cut between letters."""
    lines, width = [], width + _TOLERANCE
    start = end = pieces[0].start
    for piece in pieces:
        if start < end and edges[piece.stop] - edges[start] > width:
            lines.append(slice(start, end))
            start = end
        if start == end:
            start = piece.start
            if edges[piece.stop] - edges[start] > width:
                for letter in _cut(piece, _letters(text[piece]))[1:]:
                    if edges[letter.stop] - edges[start] > width:
                        lines.append(slice(start, letter.start))
                        start = letter.start
        end = piece.stop
    return [*lines, slice(start, end)]
