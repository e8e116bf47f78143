"""A written rule, drawn: its cases with swatches, or its formula, beside its neighbourhood."""

import re
from collections.abc import Iterator, Sequence

from liferender.figure.block import Stroke, shifted
from liferender.figure.blocks.diagram.drawing import DrawnDiagram, cells, neighbors
from liferender.figure.blocks.pen import Pen
from liferender.geometry import arrow
from liferender.life.rules import Rule, WrittenCase
from liferender.paint.picture import Path

# In ems.
_ROW, _SWATCH, _GAP, _ARROW = 1.5, 1, 0.7, 1.3
_NARROWEST_WORDS, _WIDEST_WORDS = 12, 26
_SMALL = 0.9  # of the font size


def written_diagram(rule: Rule, pen: Pen, room: float) -> DrawnDiagram:
    """The neighbourhood stands at the left, or above if the room is narrow."""
    around, gap = neighbors(rule.neighborhood, pen), pen.snap(2 * _GAP * pen.em)
    text = _text(rule, pen, room - around.width - gap)
    if around.width + gap + text.width <= room:
        height = max(around.height, text.height)
        items = shifted(around.items, 0, pen.snap((height - around.height) / 2))
        items += shifted(text.items, pen.snap(around.width + gap), pen.snap((height - text.height) / 2))
        return DrawnDiagram(pen.snap(around.width + gap) + text.width, height, items)
    text, top = _text(rule, pen, room), pen.snap(around.height + gap / 2)
    width = max(around.width, text.width)
    items = shifted(around.items, pen.snap((width - around.width) / 2), 0) + shifted(text.items, 0, top)
    return DrawnDiagram(width, top + text.height, items)


def state_key(rule: Rule, pen: Pen, room: float) -> DrawnDiagram:
    """A swatch and a name for each state, in as many rows as the room needs."""
    items, x, y, width = list[Stroke](), 0.0, 0.0, 0.0
    for state in range(rule.states):
        key = _named(pen, [(state, rule.state_name(state))])
        if x and x + key.width > room:
            x, y = 0, y + key.height
        items += shifted(key.items, x, y)
        width, x = max(width, x + key.width), pen.snap(x + key.width + 2 * _GAP * pen.em)
    return DrawnDiagram(width, y + pen.snap(_ROW * pen.em), items)


def _text(rule: Rule, pen: Pen, room: float) -> DrawnDiagram:
    width, y, items = _case_table(rule, pen, room) if rule.cases else (0.0, 0.0, [])
    remarks = [f"{name} = {formula}" for name, formula in rule.formulas]
    if rule.cases:
        first = "The first case that applies wins. " * (len(rule.cases) > 1)
        remarks.append(f"{first}Other cells stay as they are.")
        y += pen.snap(_GAP / 2 * pen.em)
    for remark in remarks:
        words = _words(
            pen, remark, min(room, max(width, _WIDEST_WORDS * pen.em)), _SMALL if rule.cases else 1
        )
        items += shifted(words.items, 0, y)
        width, y = max(width, words.width), y + words.height
    return DrawnDiagram(width, y, items)


def _case_table(rule: Rule, pen: Pen, room: float) -> DrawnDiagram:
    """Label, from, arrow and to are columns. The proviso follows them, or goes below if it has no room."""
    gap, row = pen.snap(_GAP * pen.em), pen.snap(_ROW * pen.em)
    pointer = Path(arrow((0, row / 2), (_ARROW * pen.em, row / 2), pen.em / 12), pen.palette.ink)
    bold = pen._replace(is_bold=True)
    table = [
        (
            _words(bold, case.label, _NARROWEST_WORDS * pen.em),
            _named(pen, list(_sources(rule, case))),
            DrawnDiagram(_ARROW * pen.em, row, [pointer]),
            _result(rule, case, pen),
        )
        for case in rule.cases
    ]
    lefts = [0.0]
    for column in zip(*table, strict=True):
        lefts.append(pen.snap(lefts[-1] + max(each.width for each in column) + gap))
    longest = max(pen.width(case.proviso) for case in rule.cases)
    is_beside = room - lefts[-1] >= min(longest, _NARROWEST_WORDS * pen.em)
    left = lefts[-1] if is_beside else lefts[1]
    items, width, y = list[Stroke](), lefts[-1] - gap, 0.0
    for case, columns in zip(rule.cases, table, strict=True):
        items += [item for x, each in zip(lefts, columns, strict=False) for item in shifted(each.items, x, y)]
        top, y = y, y + max(each.height for each in columns)
        if case.proviso:
            words = _words(pen, case.proviso, min(max(room, width) - left, _WIDEST_WORDS * pen.em))
            top = top if is_beside else y
            items += shifted(words.items, left, top)
            width, y = max(width, left + words.width), max(y, top + words.height)
    return DrawnDiagram(width, y, items)


def _sources(rule: Rule, case: WrittenCase) -> Iterator[tuple[int | None, str]]:
    if not case.sources:
        yield None, "any"
    for state in case.sources:
        yield None if rule.holds_numbers else state, rule.state_names.get(state, str(state))


def _result(rule: Rule, case: WrittenCase, pen: Pen) -> DrawnDiagram:
    if case.result is None or rule.holds_numbers:
        formula = re.split("->|→", case.text, maxsplit=1)[1].strip().removesuffix(case.proviso)
        return _words(pen, formula.strip(), _NARROWEST_WORDS * pen.em)
    return _named(pen, [(case.result, rule.state_names.get(case.result, str(case.result)))])


def _named(pen: Pen, states: Sequence[tuple[int | None, str]]) -> DrawnDiagram:
    """One under another, each after its swatch if it has one."""
    items, width, row, side = list[Stroke](), 0.0, pen.snap(_ROW * pen.em), pen.snap(_SWATCH * pen.em)
    for index, (state, name) in enumerate(states):
        x, words = 0.0, name + " or" * (index < len(states) - 1)
        if state is not None:
            items += cells(pen, 0, index * row + pen.medium.down((row - side) / 2), side, (state,))
            x = side + _GAP * 0.6 * pen.em
        items.append(pen.text(x, (index + 0.5) * row, words))
        width = max(width, x + pen.width(words))
    return DrawnDiagram(width, len(states) * row, items)


def _words(pen: Pen, text: str, room: float, scale: float = 1) -> DrawnDiagram:
    # What stands in a short pair of brackets stays on one line.
    glued = re.sub(r"\([^()]{,12}\)", lambda found: found[0].replace(" ", "\xa0"), " ".join(text.split()))
    lines = [line.replace("\xa0", " ") for line in pen.wrapped(glued, room, scale)]
    row = pen.snap(_ROW * scale * pen.em)
    items: list[Stroke] = [pen.text(0, (n + 0.5) * row, line, scale) for n, line in enumerate(lines)]
    return DrawnDiagram(max(pen.width(line, scale) for line in lines), len(lines) * row, items)
