"""Makes the text blocks of one group: which size, weight and kind each of its texts has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from liferender.color import Color
from liferender.figure.block import Topic
from liferender.figure.blocks.text import Caption, CardText, HeadingBlock, ParagraphBlock, TextBlock
from liferender.figure.layout import Arrow, Entry, Letter
from liferender.scene.looks.style import Style
from liferender.scene.prose import Prose
from liferender.scene.spec import Paragraph

_TITLE_SIZE, _INNER_TITLE_SIZE, _FOOTER_SIZE, _ARROW_SIZE = 1.5, 1.1, 0.85, 0.9  # of the usual font size
_CARD_TITLE_SIZE, _CARD_TEXT_SIZE = 2.4, 1.15


class Typesetter(NamedTuple):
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
        if paragraph.on_card:
            is_title = paragraph.on_card == "title"
            text, size = (
                (paragraph.text.bold(), _CARD_TITLE_SIZE) if is_title else (paragraph.text, _CARD_TEXT_SIZE)
            )
            return CardText.of(text, self.topic, paragraph.style, self.ink, size)
        kind = ParagraphBlock if has_own_row else HeadingBlock
        return kind.of(paragraph.text, self.topic, paragraph.style, self.ink)

    def arrow(self, label: Prose | int, topic: Topic | None = None) -> Arrow:
        text = Prose.parse(str(label)) if isinstance(label, int) else label
        return Arrow(TextBlock.of(text, topic, self.style, self.ink, _ARROW_SIZE))

    def lettered(self, entries: Sequence[Entry], letter: str) -> list[Entry]:
        """One board's letter starts its caption; that of several stands under them all."""
        *earlier, last = entries
        text = Prose.parse(letter.replace("{", "{{").replace("}", "}}"))
        alone = self.caption(text, None, self.style)
        if earlier:
            return [*earlier, last._replace(letter=Letter(alone, len(entries)))]
        if not last.caption:
            return [last._replace(caption=alone)]
        template = last.caption.template.after(Prose.parse("\N{NO-BREAK SPACE}").after(text))
        return [last._replace(caption=replace(last.caption, template=template))]
