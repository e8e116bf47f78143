"""Chooses what part of the plane a panel shows."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from liferender.errors import InputError
from liferender.feedback import note
from liferender.geometry import Rect, enclosing
from liferender.life.analysis.budget import QUICK, THOROUGH, Budget, OutOfBudget
from liferender.life.analysis.census import Census, is_countable
from liferender.life.analysis.fate import Fate, Kind
from liferender.plan.camera import Camera
from liferender.plan.run import Run
from liferender.plan.timeline import Timeline
from liferender.scene.spec import Panel

_LOOK_AHEAD = 32  # generations for a ship born in the last frame to get clear
_SPAN = 48
_LEAST_ROOM = 10
_MANY_CELLS = 3000


class _Core(NamedTuple):
    rect: Rect | None
    census: Census
    is_gun: bool


def cameras(panel: Panel, run: Run, timeline: Timeline) -> list[Camera]:
    """One camera, or for `each` in a strip one for every generation."""
    world, generations, view = run.world, timeline.generations, panel.view
    board = world.board.rect if world.board and world.board.is_finite else None
    whole = board or (world.pattern.extent if world.pattern.is_board else None)
    margin = panel.margin if panel.margin is not None else 0 if whole and view is None else 1

    def framed(rect: Rect | None, margin: int = margin) -> Rect:
        rect = rect or run.at(0).bounds or world.pattern.extent or board or Rect(0, 0, 1, 1)
        return (
            Rect(rect.x - margin, 0, rect.width + 2 * margin, 1)
            if world.rule.dimensions == 1
            else rect.grown(margin)
        )

    if isinstance(view, Rect):
        return [Camera(framed(view, 0), is_automatic=False)]
    if view is None and whole:
        return [Camera(framed(whole), is_automatic=False)]
    if view == "follow" or (
        view is None and timeline.fate and any(timeline.fate.shift) and panel.layout == "single"
    ):
        camera = _following(run, timeline.fate or run.fate(THOROUGH), generations)
        return [camera._replace(rect=framed(camera.rect))]
    if view == "each" and panel.layout == "strip":
        return [Camera(framed(rect)) for rect in run.bounds(generations)]
    if view == "first":
        return [Camera(framed(run.at(generations[0]).bounds))]
    if view == "core":
        core = _find_core(run, timeline, THOROUGH)
        if not core:
            raise InputError(
                "escaping spaceships could not be found within the search's budget",
                "Use `view: all`, or a rectangle.",
            )
        return [Camera(framed(core.rect))]
    if timeline.fate and timeline.fate.kind is Kind.GUN and view is None:
        return [Camera(framed(_default_view(run, timeline, None)))]
    everything = enclosing(run.bounds(generations))
    if (
        view is None
        and world.rule.dimensions == 2
        and everything
        and _may_lose_ships(run, everything, generations[-1])
    ):
        return [Camera(framed(_default_view(run, timeline, everything)))]
    return [Camera(framed(everything))]


def _following(run: Run, fate: Fate, generations: Sequence[int]) -> Camera:
    if not any(fate.shift):
        found = (
            "none was found within the search's budget"
            if fate.kind is Kind.UNKNOWN
            else f"this pattern's kind is: {fate.kind}"
        )
        raise InputError(f"`follow` needs a spaceship, but {found}", "Use `view: all`, or a rectangle.")
    velocity = Fraction(fate.shift[0], fate.cycle), Fraction(fate.shift[1], fate.cycle)
    camera = Camera(Rect(0, 0, 1, 1), True, velocity, generations[0])
    steady = max(generations[0], fate.since)
    surveyed = [
        *(generation for generation in generations if generation < steady),
        *range(steady, steady + fate.cycle),
    ]
    boxes = []
    for generation, box in zip(surveyed, run.bounds(surveyed), strict=True):
        dx, dy = camera.offset(generation)
        if box:
            boxes.append(
                Rect.between(
                    floor(box.x - dx), floor(box.y - dy), ceil(box.right - dx), ceil(box.bottom - dy)
                )
            )
    return camera._replace(rect=enclosing(boxes) or camera.rect)


def _may_lose_ships(run: Run, everything: Rect, last: int) -> bool:
    """A quick test that spares the search where the pattern has hardly grown, or fills its bounds."""
    start, end = run.at(0).bounds, run.at(last)
    if start and start.grown(_LEAST_ROOM).contains(everything):
        return False
    if end.population < _MANY_CELLS:
        return True
    blocks = end.window(everything, 2 ** (max(everything[2:]) // 32).bit_length())
    return bool((blocks != 0).mean() < 0.35)


def _find_core(run: Run, timeline: Timeline, work: int) -> _Core | None:
    fate = timeline.fate
    if not (fate and fate.kind is Kind.GUN):
        with suppress(OutOfBudget):
            return _Core(*_less_escapees(run, timeline.generations, Budget(work)), is_gun=False)
        fate = run.fate(work)
    if fate.kind is Kind.GUN:
        # A gun's core is the same in every cycle, so an early one stands for any other.
        with suppress(OutOfBudget):
            cycle = range(fate.since, fate.since + fate.cycle)
            return _Core(*_less_escapees(run, cycle, Budget(THOROUGH)), is_gun=True)
    return None


def _less_escapees(run: Run, generations: Sequence[int], budget: Budget) -> tuple[Rect | None, Census]:
    last = run.at(generations[-1])
    if not is_countable(last, _SPAN):
        raise OutOfBudget
    census = Census(budget.advance(last, _LOOK_AHEAD), _SPAN, budget)
    if not census.escaping.any():
        return enclosing(run.bounds(generations)), census
    rest = (census.without_escapees(each.cells(), each.generation) for each in run.through(generations))
    return enclosing(cells.bounds for cells in rest), census


def _default_view(run: Run, timeline: Timeline, everything: Rect | None) -> Rect | None:
    """What stays, with room to see the ships leave it."""
    core, generations = _find_core(run, timeline, QUICK), timeline.generations
    if not core or not core.rect or core.census.escaping.all():
        return everything
    staying = enclosing([core.rect, run.at(0).bounds if generations[0] == 0 else None]) or core.rect
    longer = max(staying[2:])
    room = staying.grown(max(_LEAST_ROOM + 6, longer // 4) if core.is_gun else max(_LEAST_ROOM, longer // 6))
    if everything and room.contains(everything):
        return everything
    exits = (
        core.census.box(ship, gone - 1 if core.is_gun else min(gone - 1, generations[-1])).overlap(room)
        for ship, gone in core.census.departures(room.grown(-2))
        if core.is_gun or gone > generations[0]
    )
    note("spaceships leave the picture; `view: all` would keep them in it")
    return enclosing([staying, *exits])
