"""A rule's diagram as a block of a figure."""

from dataclasses import dataclass
from functools import cached_property

from liferender.figure.block import Arrangement, Room, Sketch
from liferender.figure.blocks.diagram.drawing import rule_diagram
from liferender.figure.blocks.diagram.summary import BirthAndSurvival, Case, summary
from liferender.figure.blocks.pen import Pen, PenBlock
from liferender.geometry import Area
from liferender.life.rules.base import Ability, Rule

_NARROWEST = 11  # ems


@dataclass(frozen=True, eq=False)
class DiagramBlock(PenBlock):
    rule: Rule

    @cached_property
    def _summary(self) -> list[Case] | BirthAndSurvival:
        self.rule.require(Ability.STEPS, "`diagram: rule`")
        return summary(self.rule)

    def least_width(self, room: Room) -> float:
        """It wraps or shrinks as far as stays legible."""
        return self.arrange(
            room._replace(width=_NARROWEST * room.font_size(self.style) + 2 * self.padding(room))
        ).width

    def drawn(self, pen: Pen, width: float, height: float) -> Arrangement:
        diagram = rule_diagram(self._summary, pen, width)
        area = Area(0, 0, pen.medium.up(diagram.width), pen.medium.up(diagram.height))
        return Arrangement.of(Sketch(area, diagram.items, f"A diagram of the rule {self.rule.name}."))
