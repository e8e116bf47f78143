"""What a pattern is, what it does and what lies where, as plain values that JSON can hold.

`info` prints them, and the preview shows them. None stands for what does not apply, or was not found.
"""

from typing import Any

from liferender.geometry import Point, Rect
from liferender.life.analysis.cycles import Cycle
from liferender.life.analysis.index import ABSENT
from liferender.life.analysis.objects import MOST_CELLS, Objects
from liferender.life.analysis.outcome import Kind
from liferender.life.rules import Ability
from liferender.limits import THOROUGH
from liferender.record.cell_sets import on_board
from liferender.record.run import Run
from liferender.record.signals import Event

Facts = dict[str, Any]
_SMALL = 10_000  # cells, and cells across, up to which objects and events are found in a moment


def facts_of(run: Run, at: int = 0, start: int = 0, with_lists: bool = False) -> Facts:
    """The size, the bounds and the objects are those of generation `at`. Inputs are free at `start`."""
    world = run.world
    world.rule.require(Ability.STEPS, "`info`")
    outcome, now = run.outcome(THOROUGH), run.at(at)
    box, can_name = now.bounds, world.rule.can(Ability.OBJECTS)
    return {
        "name": world.pattern.name or None,
        "rule": world.rule.name + (world.board.suffix() if world.board else ""),
        "generation": at,
        "population": now.population,
        "left_out": world.left_out,
        "width": box.width if box else 0,
        "height": box.height if box else 0,
        "bounds": _rectangle(box),
        "kind": outcome.kind.value,
        "period": outcome.period,
        "displacement": outcome.displacement and list(outcome.displacement),
        "stable_at": outcome.stable_at,
        "census": _census(run) if can_name else None,
        "emits": (can_name and run.survey.names.census(outcome.emits)) or None,
        "objects": objects_at(run, at) if with_lists else None,
        "events": events_of(run, start) if with_lists else None,
    }


def is_small(run: Run, generation: int) -> bool:
    universe = run.at(generation)
    return max(universe.population, *(universe.bounds or Rect(0, 0, 0, 0)).size) <= _SMALL


def objects_at(run: Run, generation: int) -> list[Facts] | None:
    """In reading order."""
    if not (objects := _objects(run, generation)):
        return None
    low, high = (corners.tolist() for corners in objects.corners())
    rects = [
        Rect.between(x, y, right + 1, bottom + 1) for (x, y), (right, bottom) in zip(low, high, strict=True)
    ]
    ordered = sorted(zip(objects.cycles, rects, strict=True), key=lambda each: (each[1].y, each[1].x))
    return [_object(run, cycle, rect) for cycle, rect in ordered]


def object_at(run: Run, generation: int, cell: Point) -> Facts | None:
    """The one that has that cell; or if it is dead, the oscillator that has it in another phase."""
    objects = _objects(run, generation)
    if not objects or (number := objects.number_at(cell)) == ABSENT:
        return None
    return _object(run, objects.cycles[number], objects.cells.select(objects.numbers == number).bounds)


def events_of(run: Run, start: int = 0) -> list[Facts]:
    """In the order of time."""
    if not run.world.rule.can(Ability.STEPS):
        return []
    return [_event(run, event) for event in run.survey.signals.events(start)]


def _event(run: Run, event: Event) -> Facts:
    """An input's bounds are where it is free for the last time."""
    generation, kind, ship = event
    if not ship:
        return {"generation": generation, "kind": kind, "name": None, "heading": None, "bounds": None}
    cells = on_board(ship.at(generation - (kind == "input")), run.world.board)
    return {
        "generation": generation,
        "kind": kind,
        "name": run.survey.names.of(ship.cycle),
        "heading": ship.cycle.heading,
        "bounds": _rectangle(cells.bounds),
    }


def _objects(run: Run, generation: int) -> Objects | None:
    if run.world.rule.can(Ability.OBJECTS) and run.survey.population(generation) <= MOST_CELLS:
        return run.survey.objects(generation)
    return None


def _object(run: Run, cycle: Cycle, rect: Rect | None) -> Facts:
    resting = Kind.OSCILLATOR if cycle.period > cycle.rule.phases else Kind.STILL_LIFE
    return {
        "name": run.survey.names.of(cycle),
        "kind": (Kind.SPACESHIP if cycle.is_moving else resting).value,
        "period": cycle.period,
        "heading": cycle.heading or None,
        "bounds": _rectangle(rect),
    }


def _census(run: Run) -> dict[str, int] | None:
    """None if it does not settle, or is too large to take apart."""
    outcome = run.outcome(THOROUGH)
    final = outcome.objects or (None if outcome.stable_at is None else _objects(run, outcome.stable_at))
    return run.survey.names.census(final.cycles) if final and not final.rest.population else None


def _rectangle(rect: Rect | None) -> dict[str, int] | None:
    return rect._asdict() if rect else None
