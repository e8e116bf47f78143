"""Chooses what part of the plane a panel shows."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from liferender.errors import InputError
from liferender.geometry import Rect, enclosing
from liferender.life.analysis.budget import THOROUGH
from liferender.life.analysis.fate import Fate, Kind
from liferender.plan.camera import Camera
from liferender.plan.core import core_view, default_view
from liferender.plan.run import Run
from liferender.plan.timeline import Timeline
from liferender.scene.spec import Panel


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
        return [Camera(framed(core_view(run, timeline)))]
    if view is None and world.rule.dimensions == 2:
        return [Camera(framed(default_view(run, timeline)))]
    return [Camera(framed(enclosing(run.bounds(generations))))]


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
