"""A shot's cells, one generation at a time."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from liferender import limits
from liferender.errors import located
from liferender.figure.history import History
from liferender.geometry import Array, Rect
from liferender.plan.run import shown_population
from liferender.plan.shots import Shot
from liferender.scene.templates import field_names

_STRIDE = 16
_SMALL_VIEW = 100_000  # cells


class Frame(NamedTuple):
    """The optional arrays are there if the panel has a use for them."""

    generation: int
    rect: Rect
    states: Array
    population: int | str = 0
    lapse: Array | None = None  # generations since each cell last changed
    upcoming: Array | None = None  # the next generation's states
    neighbors: Array | None = None


def frames(shot: Shot, generations: Sequence[int], shrink: int, tweens: bool = False) -> Iterator[Frame]:
    panel, camera, rule = shot.panel, shot.camera, shot.run.world.rule
    longest_step = max((b - a for a, b in pairwise(generations)), default=0) if tweens else 0
    # Cells around a moving view, enough for it to glide to the frame before or after.
    spare = -(-camera.travel(longest_step) // shrink) * shrink

    def region_at(generation: int) -> Rect:
        return view_at(shot, generation, shrink).grown(spare)

    labels = panel.all_labels
    looks_ahead = panel.style.fate or any(each.are_cases for each in labels)
    is_counted = "population" in field_names(panel.caption)
    needs_only_states = not (labels or looks_ahead or is_counted or panel.palette.memory)
    with located(panel.place("generations")):
        if needs_only_states and shrink == 1 and _can_step_view(shot, generations):
            yield from _stepped_in_view(shot, generations)
            return
        limits.check_pixels(*region_at(generations[0]).shape(shrink))
        history = History(shot, region_at, shrink) if panel.palette.memory else None
        universe = history.universe if history else shot.run.at(generations[0])
        for generation in generations:
            rect = region_at(generation)
            if history:
                history.advance_to(generation)
                universe = history.universe
            yield Frame(
                generation,
                rect,
                history.states if history else universe.advance_to(generation).window(rect, shrink),
                shown_population(universe) if is_counted else 0,
                history.lapse if history else None,
                universe.copy().advance_to(generation + 1).window(rect, shrink) if looks_ahead else None,
                rule.neighborhood.count(rule.counted(universe.surroundings(rect))) if labels else None,
            )
    shot.run.keep(universe)


def _can_step_view(shot: Shot, generations: Sequence[int]) -> bool:
    rule, view = shot.run.world.rule, shot.camera.rect
    is_plain_plane = not shot.run.world.board and rule.dimensions == 2 and rule.radius == 1
    is_small_and_still = view.width * view.height <= _SMALL_VIEW and not shot.camera.is_moving
    return (
        is_plain_plane and is_small_and_still and generations[-1] - generations[0] == len(generations) - 1 > 0
    )


def _stepped_in_view(shot: Shot, generations: Sequence[int]) -> Iterator[Frame]:
    """Successive generations of a small view. Nothing outside a margin can reach it within as many
    generations, so one array is stepped that far, and the universe then catches up in one stride."""
    view, universe = shot.camera.rect, shot.run.at(generations[0])
    for first in generations[::_STRIDE]:
        states = universe.advance_to(first).window(view.grown(_STRIDE))
        for generation in range(first, min(first + _STRIDE, generations[-1] + 1)):
            margin = first + _STRIDE - generation
            yield Frame(generation, view, states[margin:-margin, margin:-margin])
            states = universe.rule.step(states, generation)
    shot.run.keep(universe)


def view_at(shot: Shot, generation: Fraction | int, shrink: int) -> Rect:
    """The view, moved by whole entries of `shrink` cells."""
    rect, moved = shot.camera.rect, shot.camera.at(generation)
    return rect.moved((moved.x - rect.x) // shrink * shrink, (moved.y - rect.y) // shrink * shrink)


def stacked(rows: Sequence[Frame], shrink: int) -> Frame:
    """1-D frames, one under another. A row's y is its number."""

    def stack(arrays: list[Array | None], combine: np.ufunc = np.maximum) -> Array | None:
        if arrays[0] is None:
            return None
        spare = len(arrays[0]) // 2
        whole = np.stack(
            [array[spare, spare : array.shape[1] - spare] for array in arrays if array is not None]
        )
        return whole if shrink == 1 else combine.reduceat(whole, np.arange(0, len(rows), shrink))

    states, view = stack([row.states for row in rows]), rows[0].rect
    assert states is not None
    spare = view.height // 2
    return Frame(
        rows[-1].generation,
        Rect(view.x + spare, 0, view.width - 2 * spare, len(rows)),
        states,
        lapse=stack([row.lapse for row in rows], np.minimum),
        upcoming=stack([row.upcoming for row in rows]),
        neighbors=stack([row.neighbors for row in rows]),
    )
