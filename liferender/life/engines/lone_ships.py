"""Takes lone spaceships off the tiles during a long run, and moves them by arithmetic.

Most of the tiles that a methuselah keeps awake hold one glider each. A few cells far from all
others, which are back in their shape after four generations, will go on doing that until something
comes near. So they are lifted off, and put back where they have got to.

Before each leg of the run, every lifted ship's path is checked. It must keep clear of the other
paths, and be further from every occupied tile than anything can travel during the leg. A ship
that fails this is put back at once, so no collision is ever missed.
"""

from functools import lru_cache

import numpy as np

from liferender.geometry import Array, Point, Rect
from liferender.life.cells import Cells
from liferender.life.engines.patches import patch_of
from liferender.life.engines.tiles import Tiles
from liferender.life.rules import Rule

_PERIOD = 4
_LEG = 64  # generations; a multiple of the period and of the tiles' stride
_LEGS = 32  # in one run
_LEGS_A_SEARCH = 4
_REACH = _PERIOD + 2  # from a ship's path: its other phases, and the cells that could feel them
_ALONE = 140  # cells from all that stays. With less, a ship would soon be put back again.
_MOST_CELLS = 40
_MOST_COST, _MOST_CELLS_AROUND = 400, 20_000


def may_have_lone_ships(tiles: Tiles, generations: int) -> bool:
    """Whether a run of that length is worth the search for them."""
    rule = tiles.rule
    is_simple = rule.radius == 1 and rule.phases == 1 and not rule.fills_empty_space
    is_calm = tiles.cost < _MOST_COST and tiles.population < _MOST_CELLS_AROUND
    return is_simple and generations >= 8 * _LEG and is_calm


def run_with_ships_lifted(tiles: Tiles, most: int) -> Tiles:
    """Advance by whole legs, and by at most `most` generations. The tiles given are used up."""
    tiles.finish_stride()
    ships: list[Cells] = []  # as they were lifted
    boxes, steps = np.empty((0, 4), np.int64), np.empty((0, 4), np.int64)  # left, top, right and bottom
    for leg in range(min(_LEGS, most // _LEG - 1)):
        if leg % _LEGS_A_SEARCH == 0:
            for cells, box, shift in _lifted(tiles):
                ships.append(cells)
                boxes = np.vstack([boxes, (box.x, box.y, box.right, box.bottom)])
                steps = np.vstack([steps, np.tile(shift, 2) * (_LEG // _PERIOD)])
        while ships and (in_danger := _in_danger(boxes, steps, tiles.occupied()[0])).any():
            tiles = _with(tiles, [ships[each] for each in in_danger.nonzero()[0]], boxes[in_danger])
            ships = [ships[each] for each in (~in_danger).nonzero()[0]]
            boxes, steps = boxes[~in_danger], steps[~in_danger]
        tiles.advance(_LEG)
        tiles.work += 100
        boxes += steps
        if tiles.cost > 2 * _MOST_COST:
            break
    return _with(tiles, ships, boxes) if ships else tiles


def _lifted(tiles: Tiles) -> list[tuple[Cells, Rect, Point]]:
    """Lift each ship that has a tile to itself. Give it with its bounds and its move in a period."""
    squares, populations, is_awake = tiles.occupied()
    chosen = (is_awake & (populations <= _MOST_CELLS)).nonzero()[0]
    chosen = _apart(squares, chosen[_overlaps(_grown(squares[chosen], 1), squares).sum(axis=1) == 1])
    found = {}
    for number in chosen.tolist():
        square = Rect.between(*squares[number].tolist())
        cells = Cells.from_array(tiles.window(square), *square.corner)
        box = cells.bounds
        if box and (shift := _shift(tiles.rule, cells.window(box).tobytes(), box.width)):
            found[number] = cells, box, shift
        tiles.work += 150
    lifted = _apart(squares, np.array(list(found), int))
    tiles.clear(lifted)
    return [found[number] for number in lifted.tolist()]


def _apart(squares: Array, chosen: Array) -> Array:
    """Those of the chosen tiles that would be far from all that is left, if they were lifted together."""
    near, stays = _overlaps(_grown(squares[chosen], _ALONE), squares), np.ones(len(squares), bool)
    stays[chosen] = False
    while (is_held := (near & stays).any(axis=1) & ~stays[chosen]).any():
        stays[chosen[is_held]] = True
    return chosen[~stays[chosen]]


@lru_cache(maxsize=256)
def _shift(rule: Rule, states: bytes, width: int) -> Point | None:
    before = patch_of(rule, Cells.from_array(np.frombuffer(states, np.uint8).reshape(-1, width)), 0)
    return before.shift_to(before.copy().advance_to(_PERIOD)) if before else None


def _in_danger(boxes: Array, steps: Array, squares: Array) -> Array:
    after = boxes + steps
    paths = _grown(np.hstack([np.minimum(boxes, after)[:, :2], np.maximum(boxes, after)[:, 2:]]), _REACH)
    return (_overlaps(paths, paths).sum(axis=1) > 1) | _overlaps(_grown(paths, _LEG), squares).any(axis=1)


def _grown(boxes: Array, margin: int) -> Array:
    return boxes + np.array([-margin, -margin, margin, margin])


def _overlaps(ones: Array, others: Array) -> Array:
    """A row for each of the first boxes, and a column for each of the others."""
    (left, top, right, bottom), other = ones.T[:, :, None], others.T
    return (left < other[2]) & (top < other[3]) & (right > other[0]) & (bottom > other[1])


def _with(tiles: Tiles, ships: list[Cells], boxes: Array) -> Tiles:
    placed = (cells.placed(left, top) for cells, (left, top, _, _) in zip(ships, boxes.tolist(), strict=True))
    both = Tiles(tiles.rule, Cells.joined([tiles.cells(), *placed]), tiles.generation)
    both.work = tiles.work + 1000
    return both
