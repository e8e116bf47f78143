"""A rule's diagram as a block of a figure."""

from dataclasses import dataclass
from functools import cached_property

from liferender.color import Color
from liferender.figure.block import Arrangement, Room, Sketch, shifted
from liferender.figure.blocks.diagram.drawing import DrawnDiagram, rule_diagram
from liferender.figure.blocks.diagram.summary import BirthAndSurvival, Case, summary
from liferender.figure.blocks.diagram.written import state_key, written_diagram
from liferender.figure.blocks.pen import Pen, PenBlock, as_printed
from liferender.geometry import Area
from liferender.life.rules import Rule
from liferender.scene.spec import Diagram

_NARROWEST = 11  # ems


@dataclass(frozen=True, eq=False)
class DiagramBlock(PenBlock):
    rule: Rule
    has_legend: bool = False

    @cached_property
    def _summary(self) -> list[Case] | BirthAndSurvival:
        return summary(self.rule)

    def least_width(self, room: Room) -> float:
        """It wraps or shrinks as far as stays legible."""
        return self.arrange(
            room._replace(width=_NARROWEST * room.font_size(self.style) + 2 * self.padding(room))
        ).width

    def drawn(self, pen: Pen, width: float, height: float) -> Arrangement:
        is_written = self.rule.cases or self.rule.formulas
        diagram = (
            written_diagram(self.rule, pen, width) if is_written else rule_diagram(self._summary, pen, width)
        )
        if self.has_legend and not is_written:  # Cases name their own swatches.
            key, top = state_key(self.rule, pen, diagram.width), pen.snap(diagram.height + pen.em / 2)
            items = shifted(key.items, pen.snap(max(0, diagram.width - key.width) / 2), top)
            diagram = DrawnDiagram(max(diagram.width, key.width), top + key.height, [*diagram.items, *items])
        area = Area(0, 0, pen.medium.up(diagram.width), pen.medium.up(diagram.height))
        return Arrangement.of(Sketch(area, diagram.items, f"A diagram of the rule {self.rule.name}."))


def diagram_block(diagram: Diagram, page: Color) -> DiagramBlock:
    palette = as_printed(diagram.palette, diagram.style)
    return DiagramBlock(
        diagram.style, palette, page, diagram.place("diagram"), diagram.diagram, diagram.legend
    )
