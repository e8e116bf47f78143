"""Follows the ships of each synthesis with the naive stepper, to see when they are first touched."""

import sys
from pathlib import Path

import liferender
from liferender.life.cells import Cells
from liferender.record.run import Run

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import naive

_PATIENCE = 300  # generations, after the last touch, for which ships that escape are followed
_WIDEST = 5000  # cells. The naive stepper would take hours for a wider salvo.


def _points(cells: Cells) -> set[tuple[int, int]]:
    return set(zip(cells.xs.tolist(), cells.ys.tolist(), strict=True))


def compare_touches(path: Path) -> str:
    world = liferender.Scene(pattern=str(path))._spec.panels[0].world
    if world.rule.name != "B3/S23" or world.board or max(world.pattern.cells.bounds.size) > _WIDEST:
        return "unsupported"
    ships = Run(world).survey.signals.ships(0)
    ours = [ship.touches_at for ship in ships]
    last = max(filter(None, ours), default=0) + _PATIENCE
    theirs = naive.first_touches(_points(world.create().cells()), [_points(s.at(0)) for s in ships], last)
    wrong = [(one, other) for one, other in zip(ours, theirs, strict=True) if one != other]
    return f"touched at (ours, naive): {wrong}" if wrong else "same"
