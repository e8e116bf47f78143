"""A rule's diagram as a block. A written rule shows its cases with swatches, or its formula."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from liferender.figure.block import Arrangement, Room, Sketch
from liferender.figure.blocks.diagram.drawing import cells, neighbors, rule_diagram
from liferender.figure.blocks.diagram.summary import BirthAndSurvival, Case, summary
from liferender.figure.blocks.pen import Pen, PenBlock
from liferender.geometry import Area, arrow
from liferender.life.rules import Rule, WrittenCase
from liferender.paint.picture import Path
from liferender.scene.looks.palette import Palette
from liferender.scene.spec import Diagram

# In ems.
_ROW, _SWATCH, _GAP, _ARROW = 1.5, 1, 0.7, 1.3
_NARROWEST, _NARROWEST_WORDS, _WIDEST_WORDS = 11, 12, 26
_SMALL = 0.9  # of the font size


@dataclass(frozen=True, eq=False)
class DiagramBlock(PenBlock):
    rule: Rule
    has_legend: bool = False

    @cached_property
    def _summary(self) -> list[Case] | BirthAndSurvival:
        return summary(self.rule)

    def least_width(self, room: Room) -> float:
        """It wraps or shrinks as far as stays legible."""
        width = _NARROWEST * room.font_size(self.style) + 2 * self.padding(room)
        return self.arrange(room._replace(width=width)).width

    def drawn(self, pen: Pen, width: float, height: float) -> Arrangement:
        if self.rule.cases or self.rule.formulas:  # Cases name their own swatches.
            diagram = _written_diagram(self.rule, pen, width)
        else:
            diagram = rule_diagram(self._summary, pen, width)
            key = [_state_key(self.rule, pen, diagram.width)] if self.has_legend else []
            diagram = pen.stacked([diagram, *key], 0.5, left=0.5)
        area = Area(0, 0, pen.medium.up(diagram.width), pen.medium.up(diagram.height))
        whole = Sketch(area, [], f"A diagram of {self.rule.in_words}.")
        return Arrangement(area.width, area.height, [whole, *diagram.parts])


def diagram_block(diagram: Diagram, page: Palette) -> DiagramBlock:
    place = diagram.place("diagram")
    palette = diagram.palette.on(page)
    return DiagramBlock(diagram.style, palette, page.dead, place, diagram.diagram, diagram.legend)


def _written_diagram(rule: Rule, pen: Pen, room: float) -> Arrangement:
    """The neighbourhood stands at the left, or above if the room is narrow."""
    around = neighbors(rule.neighborhood, pen)
    wide = pen.beside([around, _text(rule, pen, room - around.width - 2 * _GAP * pen.em - 1)], 2 * _GAP)
    return wide if wide.width <= room else pen.stacked([around, _text(rule, pen, room)], _GAP, left=0.5)


def _state_key(rule: Rule, pen: Pen, room: float) -> Arrangement:
    """A swatch and a name for each state."""
    return pen.key([_named(pen, [(n, rule.state_name(n))]) for n in range(rule.states)], 2 * _GAP, room)


def _text(rule: Rule, pen: Pen, room: float) -> Arrangement:
    remarks = [f"{name} = {formula}" for name, formula in rule.formulas]
    if not rule.cases:
        return pen.stacked([pen.words(each, 1, min(room, _WIDEST_WORDS * pen.em)) for each in remarks])
    first = "The first case that applies wins. " * (len(rule.cases) > 1)
    table, remarks = _case_table(rule, pen, room), [*remarks, f"{first}Other cells stay as they are."]
    room = min(room, max(table.width, _WIDEST_WORDS * pen.em))
    return pen.stacked([table, pen.stacked([pen.words(each, _SMALL, room) for each in remarks])], _GAP / 2)


def _case_table(rule: Rule, pen: Pen, room: float) -> Arrangement:
    """Label, from, arrow and to are columns. The proviso follows them, or goes below if it has no room."""
    gap, row = pen.snap(_GAP * pen.em), pen.snap(_ROW * pen.em)
    pointer = Path(arrow((0, row / 2), (_ARROW * pen.em, row / 2), pen.em / 12), pen.palette.ink)
    table = [
        (
            pen._replace(is_bold=True).words(case.label, 1, _NARROWEST_WORDS * pen.em),
            _named(pen, list(_sources(rule, case))),
            Arrangement.drawn(_ARROW * pen.em, row, [pointer]),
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
    measure, rows = min(max(room, lefts[-1] - gap) - left, _WIDEST_WORDS * pen.em), []
    for case, columns in zip(rule.cases, table, strict=True):
        placed = [(each, x, 0.0) for x, each in zip(lefts, columns, strict=False)]
        if case.proviso:
            top = 0 if is_beside else max(each.height for each in columns)
            placed.append((pen.words(case.proviso, 1, measure), left, top))
        rows.append(Arrangement.around(placed))
    return pen.stacked(rows)


def _sources(rule: Rule, case: WrittenCase) -> Iterator[tuple[int | None, str]]:
    if not case.sources:
        yield None, "any"
    for state in case.sources:
        yield None if rule.holds_numbers else state, rule.state_names.get(state, str(state))


def _result(rule: Rule, case: WrittenCase, pen: Pen) -> Arrangement:
    if case.result is None or rule.holds_numbers:
        formula = re.split("->|→", case.text, maxsplit=1)[1].strip().removesuffix(case.proviso)
        return pen.words(formula.strip(), 1, _NARROWEST_WORDS * pen.em)
    return _named(pen, [(case.result, rule.state_names.get(case.result, str(case.result)))])


def _named(pen: Pen, states: Sequence[tuple[int | None, str]]) -> Arrangement:
    """One under another, each after its swatch if it has one."""
    rows, side = [], pen.snap(_SWATCH * pen.em)
    for index, (state, name) in enumerate(states, 1):
        row = [pen.words(name + " or" * (index < len(states)))]
        if state is not None:
            row.insert(0, Arrangement.drawn(side, side, list(cells(pen, 0, 0, side, (state,)))))
        rows.append(pen.beside(row, 0.6 * _GAP))
    return pen.stacked(rows)
