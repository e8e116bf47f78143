"""Text as blocks. Each takes the room of its largest frame, so that nothing moves as numbers grow."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import inf, sqrt
from typing import ClassVar, NamedTuple, Self

from liferender import limits
from liferender.color import Color
from liferender.errors import InputError
from liferender.figure.block import Arrangement, Block, Part, Room, Topic
from liferender.figure.placeholders import Values, values_of
from liferender.geometry import Area
from liferender.paint.lettering import Align, indent, line_items
from liferender.paint.picture import Item
from liferender.plan.time.timeline import STILL, Cue, Moment
from liferender.scene.looks.style import Style
from liferender.scene.prose import Prose
from liferender.scene.spec import Paragraph
from liferender.scene.templates import OPTIONAL_PLACEHOLDERS, PLACEHOLDERS, counted_name
from liferender.text.lines import Line, MeasuredText
from liferender.text.wrapping import LINE_HEIGHT

_TITLE_SIZE, _INNER_TITLE_SIZE, _FOOTER_SIZE, _ARROW_SIZE = 1.5, 1.1, 0.85, 0.9  # of the usual font size
_CARD_TITLE_SIZE, _CARD_TEXT_SIZE = 2.4, 1.15
_LONGEST_WORD = 30  # ems; anything longer is broken, rather than widen the picture


def _needs_board(name: str) -> bool:
    return name in (*PLACEHOLDERS, *OPTIONAL_PLACEHOLDERS) or bool(counted_name(name))


@dataclass(frozen=True, eq=False)
class TextBlock(Block):
    """Centred lines of about equal length, as wide as the room."""

    template: Prose
    frames: Sequence[Values]  # what fills it in
    still_frame: int
    style: Style
    ink: Color
    relative_size: float = 1

    gap_above = 0.0  # ems
    align: ClassVar[Align] = "centre"

    @classmethod
    def of(cls, template: Prose, topic: Topic | None, style: Style, ink: Color, size: float = 1) -> Self:
        frames: list[Values] = [{}]
        if topic and template.fields:
            frames = values_of(topic, template.fields, template.place)
        elif unfilled := sorted(filter(_needs_board, template.fields)):
            message = f"the text has {{{unfilled[0]}}}, but the scene shows no board or plot"
            raise InputError(message, "Remove it; or for plain braces, double them.", template.place)
        still_frame = min(topic.still_frame if topic else 0, len(frames) - 1)
        if topic and topic.is_reversed:
            frames, still_frame = frames[::-1], len(frames) - 1 - still_frame
        block = cls(template, frames, still_frame, style, style.text_color or ink, size)
        for sample in block.samples:
            sample.check(style.typeface)
        return block

    @cached_property
    def samples(self) -> list[Prose]:
        """Frames that take as much room as any."""
        by_length = {tuple(len(str(v)) * (v != "?") for v in each.values()): each for each in self.frames}
        return [text.filled(values) for text in self.template.in_turn for values in by_length.values()]

    @cached_property
    def _measured(self) -> dict[Prose, MeasuredText]:
        return {sample: MeasuredText(sample.spans, self.style.typeface) for sample in self.samples}

    @cached_property
    def _length(self) -> float:
        """Of its letters set end to end. Spaces may be dropped, and so do not count."""
        letters = Counter(self.samples[0].plain if not self.longest_formula else "")
        width = self.style.typeface.steady_width
        return sum(count * width(each) for each, count in letters.items() if each != " ")

    @cached_property
    def longest_line(self) -> float:
        return max(each.longest_line for each in self._measured.values())

    @cached_property
    def longest_formula(self) -> float:
        return max(sample.longest_formula() for sample in self.samples)

    @cached_property
    def longest_word(self) -> float:
        word = max(each.longest_word for each in self._measured.values())
        return max(min(_LONGEST_WORD, word), self.longest_formula)

    def font_size(self, room: Room) -> float:
        return room.font_size(self.style) * self.relative_size

    def least_width(self, room: Room) -> float:
        return self.longest_word * self.font_size(room)

    def least_area(self, room: Room) -> float:
        size = self.font_size(room)
        return self._length * size * LINE_HEIGHT * size

    def check_texts(self, room: Room) -> None:
        if self.least_area(room) > limits.PIXELS:
            fix = "Shorten it, or set it as `text` on a `page`."
            raise InputError("this text is past the limit of 80 megapixels", fix, self.template.place)

    def wanted_width(self, room: Room) -> float:
        """One line, if the room has that. A word is broken only if the whole room is too narrow for it."""
        return self._within(room, self.longest_line, max(2, self.longest_formula))

    def _within(self, room: Room, wanted: float, least: float) -> float:
        medium, size = room.medium, self.font_size(room)
        most = room.width if room.width == inf else medium.down(room.width)
        return max(min(medium.up(wanted * size), most), medium.up(least * size))

    def narrow_width(self, room: Room, usual: float = 9) -> float:
        """For where it has neighbours: wide enough not to be a tall stack of words."""
        line, word = self.longest_line, self.longest_word
        return self._within(room, min(line, max(usual, 2 * sqrt(line), word)), word)

    def lines(self, text: Prose, width: float) -> list[Line]:
        measured = self._measured.get(text) or MeasuredText(text.spans, self.style.typeface)
        return measured.lines(width, balanced=self.align == "centre")

    def arrange(self, room: Room) -> Arrangement:
        size = self.font_size(room)
        settings = (self.lines(each, room.width / size) for each in self.samples)
        height = max(sum(line.height for line in lines) for lines in settings)
        area = Area(0, self.gap_above * size, room.width, height * size)
        whole = room.medium.up(round((self.gap_above + height) * size, 9))
        return Arrangement(room.width, whole, [TextPart(area, self, size, is_gray=self.style.grayscale)])


class Caption(TextBlock):
    gap_above = 0.45


class HeadingBlock(TextBlock):
    """Text in a table."""

    stretches = True

    def wanted_width(self, room: Room) -> float:
        return self.narrow_width(room, 12)


class CardText(TextBlock):
    """The words of a film's card, in lines short enough to take in at a glance."""

    stretches = introduces_next = True
    _MEASURE = 24  # ems

    def font_size(self, room: Room) -> float:
        """Smaller than usual, rather than break a word."""
        return min(super().font_size(room), room.width / max(self.longest_word, 1) * (1 - 1e-9))

    def least_width(self, room: Room) -> float:
        return 0

    def wanted_width(self, room: Room) -> float:
        return self._within(room, min(self.longest_line, max(self._MEASURE, self.longest_word)), 0)


class ParagraphBlock(TextBlock):
    """Text with a row to itself, set flush with the side that it is read from."""

    stretches = introduces_next = True
    align = "start"
    _MEASURE = 34  # ems

    def least_area(self, room: Room) -> float:
        size, lines = self.font_size(room), self.samples[0].plain.count("\n")
        width = room.width if room.width < inf else size
        return max(super().least_area(room), lines * LINE_HEIGHT * size * width)

    def wanted_width(self, room: Room) -> float:
        if room.width < inf:
            return self._within(room, room.width / self.font_size(room), max(2, self.longest_formula))
        return self._within(room, min(self.longest_line, self._MEASURE), self.longest_word)


@dataclass(frozen=True, eq=False)
class TextPart(Part):
    block: TextBlock
    size: float
    only_line: Line | None = None  # of a text that is cut to flow over pages

    def cues(self, end: Fraction) -> list[Cue]:
        return [Cue(seconds, seconds, text.place) for seconds, text in self.block.template.later]

    @property
    def covered(self) -> Area:
        x, y, room, height = self.area
        width, clearance = min(room, self.block.longest_line * self.size), self.size / 4
        left = x + indent(room - width, self.block.align, self._lines(self._text_at(STILL))[0])
        return Area(left - clearance, y, width + 2 * clearance, height)

    def _text_at(self, moment: Moment) -> Prose:
        block = self.block
        if moment.is_still:
            return block.template.in_turn[-1].filled(block.frames[block.still_frame])
        frame = min(moment.frame, len(block.frames) - 1)
        return block.template.at(moment.seconds).filled(block.frames[frame])

    def line_by_line(self) -> Iterator[Self]:
        x, y, width, _ = self.area
        for line in self._lines(self._text_at(STILL)):
            yield replace(self, area=Area(x, y, width, line.height * self.size), only_line=line)
            y += line.height * self.size

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        (x, y, width, _), block, shown, items = self.area, self.block, None, list[Item]()
        for moment in moments:
            if (text := self._text_at(moment)) != shown:
                items = [*line_items(self._lines(text), x, y, width, self.size, block.ink, block.align)]
            shown = text
            yield items

    def _lines(self, text: Prose) -> list[Line]:
        if self.only_line:
            return [self.only_line]
        return self.block.lines(text, self.area.width / self.size)


class Typesetter(NamedTuple):
    """Makes the text blocks of one group: which size, weight and kind each of its texts has."""

    style: Style
    ink: Color
    topic: Topic | None  # what titles and paragraphs speak of

    def title(self, text: Prose, is_outermost: bool) -> TextBlock:
        size = _TITLE_SIZE if is_outermost else _INNER_TITLE_SIZE
        return TextBlock.of(text.bold(), self.topic, self.style, self.ink, size)

    def footer(self, text: Prose) -> TextBlock:
        return TextBlock.of(text, self.topic, self.style, self.ink, _FOOTER_SIZE)

    def caption(self, text: Prose, topic: Topic | None, style: Style) -> TextBlock:
        return Caption.of(text, topic, style, self.ink)

    def paragraph(self, paragraph: Paragraph, has_own_row: bool) -> TextBlock:
        if paragraph.on_card == "title":
            return CardText.of(paragraph.text.bold(), self.topic, paragraph.style, self.ink, _CARD_TITLE_SIZE)
        if paragraph.on_card:
            return CardText.of(paragraph.text, self.topic, paragraph.style, self.ink, _CARD_TEXT_SIZE)
        kind = ParagraphBlock if has_own_row else HeadingBlock
        return kind.of(paragraph.text, self.topic, paragraph.style, self.ink)

    def on_arrow(self, label: Prose | int, topic: Topic | None = None) -> TextBlock:
        text = Prose.parse(str(label)) if isinstance(label, int) else label
        return TextBlock.of(text, topic, self.style, self.ink, _ARROW_SIZE)

    def lettered(self, letter: str, caption: TextBlock | None) -> TextBlock:
        text = Prose.parse(letter.replace("{", "{{").replace("}", "}}"))
        if not caption:
            return self.caption(text, None, self.style)
        start = Prose.parse("\N{NO-BREAK SPACE}").after(text)
        return replace(caption, template=caption.template.after(start))
