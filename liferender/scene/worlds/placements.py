"""Puts patterns in their places: repeated, advanced, mirrored, turned and moved; later, or in a colour."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from liferender import limits
from liferender.color import Color
from liferender.errors import InputError, Place, located
from liferender.formats.pattern import Pattern
from liferender.geometry import Rect, enclosing
from liferender.life.cells import Cells
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Ability, Rule
from liferender.scene.looks.named_colors import ColorName
from liferender.scene.syntax.forms import Fields

if TYPE_CHECKING:
    from liferender.life.quadtree import Tree


class Owner:
    """A placement whose cells, and their descendants, have a look of their own. No two are equal."""

    def __init__(
        self, color: Color | ColorName | None, halo: Color | ColorName | None, place: Place | None
    ) -> None:
        self.color, self.halo, self.place = color, halo, place


class Piece(NamedTuple):
    cells: Cells
    generation: int = 0  # at which it is added
    owner: Owner | None = None


def repeated(pattern: Pattern, pieces: list[Piece], times: Rect) -> tuple[Pattern, list[Piece]]:
    """Side by side, at the size in which it was written."""
    if not (tile := pattern.extent):
        return pattern, pieces
    count = times.width * times.height
    whole = tile._replace(width=tile.width * times.width, height=tile.height * times.height)
    limits.check_bounds(whole)

    def tiled(cells: Cells) -> Cells:
        limits.check_live_cells(cells.population * count)
        down, across = np.divmod(np.arange(count if cells.population else 0)[:, None], times.width)
        xs, ys = cells.xs + across * tile.width, cells.ys + down * tile.height
        return Cells(xs.ravel(), ys.ravel(), np.tile(cells.states, len(xs)))

    pattern = pattern._replace(cells=tiled(pattern.cells.cells()), extent=whole, header_size=None)
    return pattern, [piece._replace(cells=tiled(piece.cells)) for piece in pieces]


def placed(
    whole: "Cells | Tree", pieces: list[Piece], placement: Fields, rule: Rule, frame: Rect | None
) -> tuple[list[Piece], Rect | None]:
    """`whole` is the pattern at generation 0. It has `pieces` if any of them is late or owned.

    It goes by the corner of its `frame`, or else of its live cells. Also gives where that then lies.
    """
    degrees = placement.get("rotate", 0)
    if degrees % 90:
        raise InputError("`rotate` must be a multiple of 90", place=placement.place_of("rotate"))
    with located(placement.place_of("phase")):
        if phase := placement.get("phase"):
            pieces = _advanced(whole, pieces, phase, rule)

    def turn(cells: Cells) -> Cells:
        return cells.flipped(placement.get("flip", "")).rotated(degrees)

    turned = [piece._replace(cells=turn(piece.cells)) for piece in pieces or [Piece(whole.cells())]]
    box, (x, y) = enclosing(piece.cells.bounds for piece in turned), placement.get("at", (0, 0))
    if frame:
        box = turn(Cells.at([frame.corner, (frame.right - 1, frame.bottom - 1)])).bounds
    if not box:
        return [], None
    limits.check_bounds(there := box._replace(x=x, y=y))
    is_owner = "color" in placement or "halo" in placement
    owner = Owner(placement.get("color"), placement.get("halo"), placement.place) if is_owner else None
    delay = placement.get("generation", 0)
    if delay and rule.fills_empty_space:
        raise InputError(
            "`generation` needs a rule that leaves empty space empty", place=placement.place_of("generation")
        )
    return [
        Piece(cells.moved(-box.x, -box.y).moved(x, y), generation + delay, own or owner)
        for cells, generation, own in turned
    ], there


def _advanced(whole: "Cells | Tree", pieces: list[Piece], phase: int, rule: Rule) -> list[Piece]:
    from liferender.life.analysis.index import among
    from liferender.life.analysis.lineage import Claim, Lineage
    from liferender.life.analysis.outcome import Kind
    from liferender.life.analysis.playhead import playhead_from
    from liferender.life.analysis.search import Search
    from liferender.limits import THOROUGH

    if rule.fills_empty_space:
        raise InputError("`phase` needs a rule that leaves empty space empty", "Use `start` instead.")
    if any(piece.generation for piece in pieces):
        raise InputError(
            "`phase` cannot advance placements that have a `generation`", "Give each its own `phase`."
        )
    start = create_universe(rule, whole)
    if phase < 0:
        rule.require(Ability.PERIOD, "a negative `phase`", "Use `phase: 0`.")
        outcome = Search(start, None).outcome(THOROUGH)
        if outcome.kind not in (Kind.STILL_LIFE, Kind.OSCILLATOR, Kind.SPACESHIP):
            raise InputError(
                "only a still life, an oscillator or a spaceship can be turned back, "
                f"and this pattern's kind is: {outcome.kind}",
                f"Advance it instead, with `phase: {phase % outcome.period}`."
                if outcome.period
                else "Use `phase: 0`.",
            )
        phase %= outcome.cycle
    if not pieces:
        return [Piece(start.advance_to(phase).cells())]
    owners = list(dict.fromkeys(piece.owner for piece in pieces if piece.owner))
    claims = [Claim(0, owners.index(piece.owner), among(piece.cells)) for piece in pieces if piece.owner]
    owned = Lineage(playhead_from(start), claims, rule, None).at(phase)
    return [
        Piece(start.copy().advance_to(phase).cells()),
        *(Piece(owned.cells_of(number), 0, owner) for number, owner in enumerate(owners)),
    ]
