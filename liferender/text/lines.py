"""Sets spans of words and math in lines. Measures are in ems."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from liferender.text.direction import directions, from_the_left
from liferender.text.formula import Formula, typeset
from liferender.text.markup import Math, Span
from liferender.text.typeface import Typeface
from liferender.text.wrapping import LINE_HEIGHT, line_slices, split, words

_FORMULA = "&"  # A formula is one character: it breaks as a letter does, and has no direction of its own.
_WIDTHS_KEPT = 8
_CLEARANCE = 0.08  # above and below a formula


class Run(NamedTuple):
    text: str
    typeface: Typeface

    @property
    def width(self) -> float:
        return self.typeface.width(self.text)


class Line(NamedTuple):
    pieces: tuple[Run | Formula, ...]  # from the left
    height: float
    baseline: float  # from the top
    is_right_to_left: bool  # as its paragraph is

    @property
    def width(self) -> float:
        return sum(piece.width for piece in self.pieces)


class MeasuredText:
    """Spans in a typeface, measured and not yet broken into lines."""

    def __init__(self, spans: Sequence[Span], typeface: Typeface) -> None:
        self._cap_height, self._text = typeface.cap_height, ""
        self._widths: list[float] = []  # of each character
        self._settings: list[Typeface | Formula] = []  # of each span
        self._spans: list[int] = []  # of each character
        for index, span in enumerate(spans):
            setting = typeset(*span) if isinstance(span, Math) else typeface.emphasized(span.emphasis)
            text = _FORMULA if isinstance(span, Math) else span.text
            self._text += text
            self._widths += [setting.width] if isinstance(setting, Formula) else setting.steady_widths(text)
            self._settings.append(setting)
            self._spans += [index] * len(text)
        self._paragraphs = list(split(self._text, "\n"))
        self.lines = lru_cache(_WIDTHS_KEPT)(self._lines)  # A layout asks again at each scale that it tries.

    @cached_property
    def longest_line(self) -> float:
        return max(sum(self._widths[paragraph]) for paragraph in self._paragraphs)

    @cached_property
    def longest_word(self) -> float:
        return max(sum(self._widths[word]) for each in self._paragraphs for word in words(self._text, each))

    def _lines(self, width: float, balanced: bool) -> list[Line]:
        return [
            self._line(paragraph, line)
            for paragraph in self._paragraphs
            for line in line_slices(self._text[paragraph], self._widths[paragraph], width, balanced)
        ]

    def _line(self, paragraph: slice, within: slice) -> Line:
        is_right_to_left, levels = directions(self._text[paragraph])
        characters = slice(paragraph.start + within.start, paragraph.start + within.stop)
        keys = zip(levels[within], self._spans[characters], strict=True)
        runs: list[tuple[int, Run | Formula]] = []
        for (level, span), group in groupby(zip(keys, self._text[characters], strict=True), lambda p: p[0]):
            setting, text = self._settings[span], "".join(character for _, character in group)
            if isinstance(setting, Formula):
                runs.append((level, setting))
            else:
                runs.append((level, Run(text, setting._replace(level=level) if level else setting)))
        pieces = tuple(piece for _, piece in from_the_left(runs))
        formulas = [piece for piece in pieces if isinstance(piece, Formula)]
        above = max([(LINE_HEIGHT + self._cap_height) / 2, *(f.ascent + _CLEARANCE for f in formulas)])
        below = max([(LINE_HEIGHT - self._cap_height) / 2, *(f.descent + _CLEARANCE for f in formulas)])
        return Line(pieces, round(above + below, 9), above, is_right_to_left)
