"""A rule's diagram as a block of a figure."""

from dataclasses import dataclass
from functools import cached_property

from liferender.color import Color
from liferender.figure.block import Arrangement, Room, Sketch
from liferender.figure.blocks.diagram.drawing import rule_diagram
from liferender.figure.blocks.diagram.summary import BirthAndSurvival, Case, summary
from liferender.figure.blocks.diagram.written import state_key, written_diagram
from liferender.figure.blocks.pen import Pen, PenBlock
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
        width = _NARROWEST * room.font_size(self.style) + 2 * self.padding(room)
        return self.arrange(room._replace(width=width)).width

    def drawn(self, pen: Pen, width: float, height: float) -> Arrangement:
        if self.rule.cases or self.rule.formulas:  # Cases name their own swatches.
            diagram = written_diagram(self.rule, pen, width)
        else:
            diagram = rule_diagram(self._summary, pen, width)
            key = [state_key(self.rule, pen, diagram.width)] if self.has_legend else []
            diagram = pen.stacked([diagram, *key], 0.5, left=0.5)
        area = Area(0, 0, pen.medium.up(diagram.width), pen.medium.up(diagram.height))
        return Arrangement.of(Sketch(area, diagram.items, f"A diagram of the rule {self.rule.name}."))


def diagram_block(diagram: Diagram, page: Color) -> DiagramBlock:
    place = diagram.place("diagram")
    return DiagramBlock(diagram.style, diagram.palette, page, place, diagram.diagram, diagram.legend)
