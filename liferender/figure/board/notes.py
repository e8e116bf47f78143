"""Notes on a board that can be drawn, but is unlikely to be what its author wanted."""

from collections.abc import Sequence

from liferender.color import Color
from liferender.feedback import note
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.geometry import Rect
from liferender.life.rules.base import Ability
from liferender.scene.spec import Panel

_CROWDED_SHRINK = 4
_SMALL_CELL = 6  # pixels
_FAIR_ROUNDING = 0.08


def give_notes(spec: BoardSpec, size: tuple[int, int], viewport: Viewport) -> None:
    panel = spec.panel
    if panel.marks and not spec.camera.is_moving and not panel.crops_each:
        from liferender.figure.marks.notes import note_marks

        note_marks(spec, spec.camera.shown or Rect(viewport.cells.x, viewport.cells.y, *size))
    if not viewport.line and spec.revealed < len(spec.generations):
        note("what `reveal` leaves blank has no grid; `grid: true` or a larger `cell_size` gives it one")
    note_look(panel)
    if viewport.scale.shrink >= _CROWDED_SHRINK and not (panel.style.shading or spec.is_fitted):
        note("a pixel shows the highest state of its many cells; `shading: density` shows how many live")
    asked, dpi = panel.style.cell_size, viewport.medium.dpi
    if asked and asked.is_physical and viewport.medium.reduction == 1:
        scale = viewport.medium.scale(asked)
        if abs(ratio := scale.cell / scale.shrink / asked.pixels(dpi) - 1) > _FAIR_ROUNDING:
            note(
                f"cells are rounded to whole pixels, so at {dpi:g} dpi the board is {abs(ratio):.0%} "
                f"{'larger' if ratio > 0 else 'smaller'} than in PDF; a higher `dpi` brings them closer"
            )


def note_missing_edges(boards: Sequence[tuple[BoardSpec, Viewport]], page: Color) -> None:
    """Where several finite boards have nothing to show where one ends."""

    def lacks_edges(spec: BoardSpec, viewport: Viewport) -> bool:
        panel, world = spec.panel, spec.run.world
        is_finite = (world.board and world.board.is_finite) or world.pattern.is_board
        lost_its_grid = not viewport.line and (
            panel.style.grid is not False or viewport.cell_size < _SMALL_CELL
        )
        return bool(is_finite and lost_its_grid and not panel.style.border and panel.palette.dead == page)

    if sum(lacks_edges(*board) for board in boards) > 1:
        note(
            "with cells too small for a grid, the boards' edges do not show; `border` in the style draws them"
        )


def note_look(panel: Panel) -> None:
    rule = panel.world.rule
    if rule.can(Ability.STEPS) and rule.neighborhood.is_hexagonal and not panel.style.lattice:
        note("this rule is hexagonal; `lattice: hexagonal` in the style draws it on hexagons")
    if panel.palette.states[1] == panel.palette.dead:
        note("live and dead cells have the same colour")
