"""What the marks that are lines share: their thickness, their colour, their dashes and the board's edge."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from liferender.color import Color
from liferender.figure.marks.sheet import Overlay, Sheet
from liferender.geometry import Area, Outline, Position, Segment, dashes, part_way, polyline
from liferender.paint.picture import Item, Path
from liferender.scene.marks import Sketch
from liferender.scene.syntax.forms import Key
from liferender.scene.syntax.scalars import BOOLEAN, length

STROKE_KEYS = {
    "line_width": Key(
        length("pixels, or a length such as 0.5pt", whole_pixels=False),
        "The thickness of a line, an arrow, a ring, a box or an outline.",
        "to suit the cells and the text",
    ),
    "dashed": Key(BOOLEAN, "`true` makes it dashed.", "false"),
}
_PERIOD, _DASH = 5, 0.45  # from one dash to the next, in thicknesses; and the share of that without its caps


class Stroked(Overlay):
    def thickness(self, sheet: Sheet) -> float:
        viewport, asked = sheet.viewport, self.line_width
        return viewport.medium.length(asked) if asked else viewport.usual_stroke(sheet.style)

    def ink(self, sheet: Sheet) -> Color:
        return self.color or sheet.palette.line_color

    def stroked(self, sheet: Sheet, outline: Outline) -> list[Item]:
        return [Path(outline, self.ink(sheet), self.thickness(sheet), sheet.viewport.area)] if outline else []

    def lines(self, sheet: Sheet, paths: Iterable[Sequence[Position]]) -> list[Item]:
        """Each goes through its points, in dashes if the mark asks for them."""
        if self.is_dashed:
            paths = [dash for path in paths for dash in dashes(path, _PERIOD * self.thickness(sheet), _DASH)]
        return self.stroked(sheet, tuple(step for path in paths for step in polyline(path)))

    @property
    def pen(self) -> Sketch:
        return {"color": self.color, "isDashed": self.is_dashed}

    def sketch(self, points: Iterable[Sequence[float]], **more: object) -> Sketch:
        """A line through those corners of cells."""
        return {"in": "lines", "points": list(points), **self.pen, **more}


def cut(points: Sequence[Position], area: Area) -> list[Segment]:
    """What lies in the area of the line through the points."""
    crossed = ((ends, shares) for ends in pairwise(points) if (shares := area.crossing(*ends)))
    pieces = ((part_way(*ends, enters), part_way(*ends, leaves)) for ends, (enters, leaves) in crossed)
    return [(tail, tip) for tail, tip in pieces if tail != tip]
