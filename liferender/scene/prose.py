"""An author's text: a caption, title, footer, paragraph or arrow. Measures are in ems."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from liferender.errors import Place, located
from liferender.scene.templates import OPTIONAL_PLACEHOLDERS, field_names, fill, fill_early, varied_in
from liferender.text.formula import BLANK, typeset
from liferender.text.lines import Line, MeasuredText
from liferender.text.markup import Math, Span, Words, read_markup
from liferender.text.typeface import Typeface

# Braces are TeX's own too. In a formula only these names are placeholders, and not in \text{...}.
_NAMES_IN_MATH = "generation", "population", "period", "name", "page", "count", *OPTIONAL_PLACEHOLDERS
_GROUP = re.compile(r"\\(?:text|math|operator)[a-z]*\s*\{[^{}]*\}|\\[{}]|(?P<group>\{[^{}\\]*\})")


@dataclass(frozen=True)
class Prose:
    spans: tuple[Span, ...]
    place: Place | None = None
    # In a timed caption: what replaces it, and at which second.
    later: tuple[tuple[Fraction, "Prose"], ...] = ()

    @staticmethod
    def parse(
        template: str,
        markup: bool = False,
        place: Place | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> "Prose":
        """`labels` are filled in at once, and never read as markup."""
        with located(place):
            spans = read_markup(template) if markup else [Words(template)]
            prose = Prose(tuple(_with_labels(span, labels or {}) for span in spans), place)
            for span in prose.spans:
                if isinstance(span, Math):
                    typeset(*span)
        return prose

    @staticmethod
    def literal(text: str) -> "Prose":
        """Text that has been filled in, or that never will be."""
        return Prose((Words(text),))

    def __bool__(self) -> bool:
        return any(span[0] for text in self.in_turn for span in text.spans)

    @property
    def in_turn(self) -> list["Prose"]:
        """Itself, and the texts that replace it."""
        return [self, *(text for _, text in self.later)]

    def at(self, seconds: Fraction) -> "Prose":
        return next((text for start, text in reversed(self.later) if start <= seconds), self)

    def after(self, start: "Prose") -> "Prose":
        """With those words before each of its texts."""
        later = tuple((seconds, text.after(start)) for seconds, text in self.later)
        return replace(self, spans=(*start.spans, *self.spans), later=later)

    @property
    def fields(self) -> list[str]:
        """The names of its placeholders."""
        templates = (template for text in self.in_turn for template in text._templates())
        return [name for template in templates for name in field_names(template)]

    @property
    def plain(self) -> str:
        """Without emphasis, and with formulas as their TeX."""
        return "".join(_tex(span) if isinstance(span, Math) else span.text for span in self.spans)

    def filled(self, values: Mapping[str, int | str]) -> "Prose":
        """What is filled in is never read as markup."""
        spans = (
            span._replace(fillings=tuple(fill(text, values) for text in span.fillings))
            if isinstance(span, Math)
            else span._replace(text=fill(span.text, values))
            for span in self.spans
        )
        return replace(self, spans=tuple(spans))

    def bold(self) -> "Prose":
        """For a title. If its author made some words bold, they stay the only ones."""
        if any(isinstance(span, Words) and span.emphasis.bold for span in self.spans):
            return self
        spans = (
            span if isinstance(span, Math) else Words(span.text, span.emphasis._replace(bold=True))
            for span in self.spans
        )
        return replace(self, spans=tuple(spans))

    def check(self, typeface: Typeface) -> None:
        """That every character has a glyph."""
        with located(self.place):
            for span in self.spans:
                if isinstance(span, Math):
                    typeset(*span)
                else:
                    typeface.emphasized(span.emphasis).check(span.text)

    def longest_line(self, typeface: Typeface) -> float:
        """The widest line, unwrapped and with every digit at its widest."""
        return MeasuredText(self.spans, typeface).longest_line

    def longest_formula(self) -> float:
        """A word can be broken, but lines must be at least this wide."""
        return max((typeset(*span).width for span in self.spans if isinstance(span, Math)), default=0)

    def wrapped(self, typeface: Typeface, width: float, balanced: bool = True) -> list[Line]:
        return MeasuredText(self.spans, typeface).lines(width, balanced)

    def _templates(self) -> Iterator[str]:
        for span in self.spans:
            yield from span.fillings if isinstance(span, Math) else [span.text]


def _with_labels(span: Span, labels: Mapping[str, str]) -> Span:
    if isinstance(span, Math):
        return _with_blanks(span, labels)
    return span._replace(text=fill_early(span.text, labels))


def _with_blanks(math: Math, labels: Mapping[str, str]) -> Math:
    placeholders = []

    def blanked(match: re.Match[str]) -> str:
        group = match["group"] or ""
        is_known = any(name.split("[")[0] in _NAMES_IN_MATH for name in field_names(group))
        if not (is_known or varied_in(group, labels)):
            return match[0]
        placeholders.append(fill_early(group, labels))
        return f"{{{BLANK}}}"

    return Math(_GROUP.sub(blanked, math.tex), math.is_display, tuple(placeholders))


def _tex(math: Math) -> str:
    texts = iter(math.fillings)
    return re.sub(f"{{{BLANK}}}", lambda _: next(texts, ""), math.tex)
