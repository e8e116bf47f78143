"""A rule's diagram as a block of a figure."""

from dataclasses import dataclass

from liferender.errors import Place, located
from liferender.figure.block import Arrangement, Block, Part, Room
from liferender.figure.blocks.diagram.drawing import DrawnDiagram, rule_diagram
from liferender.figure.blocks.diagram.summary import BirthAndSurvival, Case, summary
from liferender.figure.blocks.pen import Pen
from liferender.geometry import Area
from liferender.life.rules.base import Ability, Rule
from liferender.paint.picture import Item
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style


@dataclass(frozen=True, eq=False)
class DiagramBlock(Block):
    name: str
    summary: list[Case] | BirthAndSurvival
    style: Style
    palette: Palette
    place: Place | None

    def least_width(self, room: Room) -> float:
        """It wraps or shrinks as far as stays legible."""
        return self.arrange(room._replace(width=11 * room.font_size(self.style))).width

    def arrange(self, room: Room) -> Arrangement:
        pen = Pen(self.style, self.palette, room.font_size(self.style), room.medium)
        with located(self.place):
            diagram = rule_diagram(self.summary, pen, room.width)
        area = Area(0, 0, room.medium.up(diagram.width), room.medium.up(diagram.height))
        return Arrangement(area.width, area.height, [_Drawn(area, self.name, diagram)])


def diagram_block(rule: Rule, style: Style, palette: Palette, place: Place | None) -> DiagramBlock:
    with located(place):
        rule.require(Ability.STEPS, "`diagram: rule`")
        return DiagramBlock(rule.name, summary(rule), style, palette, place)


@dataclass(frozen=True, eq=False)
class _Drawn(Part):
    name: str
    diagram: DrawnDiagram

    def still(self) -> list[Item]:
        return [*self.diagram.at(self.area.x, self.area.y)]

    def description(self, frame: int | None) -> str:
        return f"A diagram of the rule {self.name}."
