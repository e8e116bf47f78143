"""GIF's LZW codes: making them from runs of pixels, joining them, and cutting them into blocks.

Between two generations few cells change, so most of an image is long runs of the clear index. Pillow's
encoder takes a step for each pixel. Taking a step for each run gives the same codes, and on such an image
it is several times quicker, even in Python.
"""

from collections import defaultdict
from functools import cache
from itertools import accumulate

import numpy as np

from liferender.geometry import Array

_CODES = 4096  # in the table, when it is full and is cleared
_BLOCK = 255  # bytes
_PIXELS_A_RUN = 150  # on average; with shorter runs, Pillow's encoder is quicker


def of_long_runs(indices: Array, bits: int) -> bytes | None:
    """The codes of an image. None if its runs are too short for this way to pay."""
    pixels = indices.ravel()
    is_edge = np.empty(len(pixels) + 1, bool)
    is_edge[0] = is_edge[-1] = True
    np.not_equal(pixels[:-1], pixels[1:], out=is_edge[1:-1])
    if np.count_nonzero(is_edge) * _PIXELS_A_RUN > len(pixels):
        return None
    edges = is_edge.nonzero()[0]
    return _packed(_codes(pixels[edges[:-1]].tolist(), (edges[1:] - edges[:-1]).tolist(), bits), bits)


def _codes(values: list[int], lengths: list[int], bits: int) -> list[int]:
    """LZW, for runs of those values and lengths.

    The table is held as lists of codes: `after[value][string]` has those of that string followed by one
    pixel of the value, by two, and so on. So a whole run is matched in one step. `alone[value]` has the
    same for no string before.
    """
    clear = 1 << bits

    def new_table() -> tuple[list[list[int]], list[dict[int, list[int]]]]:
        return [[value] for value in range(clear)], [defaultdict(list) for _ in range(clear)]

    codes, free, (alone, after) = [clear], clear + 2, new_table()
    matched = -1  # the code of the string so far, which at first is empty
    after[values[0]][matched] = alone[values[0]]
    for value, length in zip(values, lengths, strict=True):
        known = after[value][matched]
        while (count := len(known)) < length:
            codes.append(known[-1] if count else matched)
            if free < _CODES:
                known.append(free)
                free += 1
            else:
                codes.append(clear)
                free, (alone, after) = clear + 2, new_table()
            length -= count
            known = alone[value]
        matched = known[length - 1]
    return [*codes, matched, clear + 1]


def _packed(codes: list[int], bits: int) -> bytes:
    """End to end, lowest bit first."""
    cycle = _used_bits(bits)
    # The first clear code finds an empty table, not a full one.
    is_used = np.concatenate([cycle[:1], *(cycle[:left] for left in range(len(codes) - 1, 0, -len(cycle)))])
    digits = np.unpackbits(np.fromiter(codes, "<u2", len(codes)).view(np.uint8), bitorder="little")
    return np.packbits(digits[is_used.ravel()], bitorder="little").tobytes()


@cache
def _used_bits(bits: int) -> Array:
    """For each code after a clear code, up to the next, which of 16 bits it has."""
    return np.arange(16) < np.array([*_code_widths(bits).values()])[:, None]


@cache
def _code_widths(bits: int) -> dict[int, int]:
    """From one clear code to the next: the bit at which each code starts, and its width."""
    widths = [min(12, entries.bit_length()) for entries in range((1 << bits) + 1, _CODES + 1)]
    return dict(zip(accumulate(widths, initial=0), widths, strict=False))


def joined(bands: list[bytes], bits: int) -> bytes:
    """Each band's end code, and the clear code that starts the next, become one clear code."""
    clear, widths = 1 << bits, _code_widths(bits)
    cycle = sum(next(reversed(widths.items())))
    whole, length = clear, bits + 1
    for number, band in enumerate(bands, 1):
        codes = int.from_bytes(band, "little") >> bits + 1
        end = codes.bit_length() - bits - 1  # where the end code, clear + 1, starts
        whole |= (codes if number == len(bands) else codes ^ 1 << end) << length
        length += end + widths[end % cycle]
    return whole.to_bytes(-(-length // 8), "little")


def in_blocks(codes: bytes) -> bytes:
    """Each block starts with its length."""
    blocks = (codes[first : first + _BLOCK] for first in range(0, len(codes), _BLOCK))
    return b"".join(bytes([len(block)]) + block for block in blocks)


def out_of_blocks(blocks: bytes) -> bytes:
    parts, at = [], 0
    while at < len(blocks):
        parts.append(blocks[at + 1 : at + 1 + blocks[at]])
        at += 1 + blocks[at]
    return b"".join(parts)
