"""Which cell lies at a point of a picture, and what is there."""

from collections.abc import Callable
from fractions import Fraction
from math import dist
from typing import NamedTuple

from liferender.cli.preview.showing import Place
from liferender.figure.board.block import BoardPart, boards_in
from liferender.figure.board.stack import StackBlock
from liferender.figure.board.viewport import Viewport
from liferender.geometry import Area, Point, Position, Rect
from liferender.plan.time.timeline import Moment
from liferender.record.facts import object_at
from liferender.record.run import Run
from liferender.scene.worlds.world import World

_QUICK_TO_NAME = 100_000  # live cells


class Spot(NamedTuple):
    number: int  # of its board, on the page
    board: BoardPart
    viewport: Viewport
    moment: Moment
    cell: Point
    size: tuple[float, float]  # of the picture


def cell_at(place: Place, across: float, down: float, number: int | None = None) -> Spot | None:
    """At those shares of the picture's sides. With the `number` of a board, the nearest cell of that one."""
    width, height, parts = place.shot.pages[place.page]
    x, y, boards = across * width, down * height, boards_in(parts)
    if number is None:
        flat = (n for n, each in enumerate(boards) if not isinstance(each.block, StackBlock))
        under = (n for n in flat if _nearest_in(boards[n].area, x, y) == (x, y))
        if (number := max(under, default=None)) is None:  # An inset lies over its board, and comes later.
            return None
    spec, geometry, moment = boards[number].block.spec, boards[number].geometry, place.moment
    if spec.panel.reverse and not moment.is_still:
        moment = spec.forward_moment(moment)
    viewport = (
        geometry.stage(moment, spec.track.rows)[1] if spec.is_spacetime else geometry.instant(moment)[0]
    )
    x, y = _nearest_in(viewport.area, x, y)
    near = viewport.cells_under(Area(x, y, 0, 0)).grown(1)
    cells = [(column, row) for row in range(near.y, near.bottom) for column in range(near.x, near.right)]
    in_view = [cell for cell in cells if viewport.cells.contains(Rect(*cell, 1, 1))]
    cell = min(in_view or cells, key=lambda cell: dist(viewport.centre(*cell), (x, y)))
    return Spot(number, boards[number], viewport, moment, cell, (width, height))


def _nearest_in(area: Area, x: float, y: float) -> Position:
    return min(max(x, area.x), area.right), min(max(y, area.y), area.bottom)


def outline_of(spot: Spot, cells: Rect) -> list[Position]:
    """In shares of the picture's sides."""
    viewport, half = spot.viewport, Fraction(1, 2)
    if cells.size == (1, 1):
        (x, y), size = viewport.centre(cells.x, cells.y), viewport.cell_size
        points = [(x + dx * size, y + dy * size) for dx, dy in viewport.lattice.outline]
    else:
        points = [viewport.centre(x - half, y - half) for x, y in cells.loop[:-1]]
    return [(x / spot.size[0], y / spot.size[1]) for x, y in points]


def as_view(spot: Spot, cells: Rect) -> Rect:
    """In a diagram, marks count rows, but a `view` counts generations."""
    spec, geometry = spot.board.block.spec, spot.board.geometry
    if not spec.is_spacetime or cells.y not in range(len(spec.track.rows)):
        return cells
    # Columns are counted as in the first row.
    first, own = (geometry.followed(cells, spec.track.rows[row]) for row in (0, cells.y))
    return cells._replace(x=cells.x + own.x - first.x, y=spec.track.rows[cells.y])


def about_cell(spot: Spot, run_of: Callable[[World], Run]) -> str:
    """Its state, and the object that it belongs to."""
    spec, geometry, (x, y) = spot.board.block.spec, spot.board.geometry, spot.cell
    if spec.is_spacetime:
        if y not in range(geometry.stage(spot.moment, spec.track.rows)[0]):
            return "in an empty row"
        (x, generation), y = as_view(spot, Rect(x, y, 1, 1)).corner, 0
    else:
        generation = geometry.instant(spot.moment).generation
    run, rule = run_of(spec.run.world), spec.rule
    universe = run.at(generation)
    value = universe.numbers(Rect(x, y, 1, 1)).item()
    if rule.holds_numbers:
        state = f"{value:.10g}"
    else:
        usual = ("dead", "alive")[value] if rule.states == 2 else f"state {value}"
        state = f"{name} (state {value})" if (name := rule.state_names.get(value)) else usual
    words = [f"{state} in generation {generation:,}"]
    if universe.population <= _QUICK_TO_NAME and (found := object_at(run, generation, (x, y))):
        period = f"period {found['period']} " if found["kind"] == "oscillator" else ""
        heading = f" heading {found['heading']}" if found["heading"] else ""
        words.append(f"{found['name']}, a {period}{found['kind']}{heading}")
    return " · ".join(words)
