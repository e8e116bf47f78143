"""Counts what a plot shows, generation by generation."""

from collections.abc import Sequence

import numpy as np

from liferender.errors import InputError
from liferender.feedback import note
from liferender.figure.block import Topic
from liferender.figure.placeholders import values_of
from liferender.geometry import Array
from liferender.life.cells import Cells
from liferender.record.run import Run

LONGEST_SPAN = 100_000  # generations; of more, only the selected ones are counted


def span(selected: Sequence[int], run: Run) -> Sequence[int]:
    """Every generation from the first to the last, whatever the `step`."""
    first, last = min(selected), max(selected)
    if first == last:
        note("a plot of one generation has one point; give `generations`, or keyframes that advance")
    if saved := run.world.rule.saved_generations:
        return [each for each in saved if first <= each <= last] or [first]
    return range(first, last + 1) if last - first <= LONGEST_SPAN else sorted(set(selected))


def counted(names: Sequence[str], run: Run, generations: Sequence[int]) -> list[Array]:
    """`names` are population, births, deaths and count[NAME]. Where there is no value, it is NaN."""
    columns = _changes(run, generations) if {"births", "deaths"} & set(names) else {}
    others = [name for name in names if name not in columns]
    rows = values_of(Topic(run, generations, len(generations), 0), others, None)
    if any(row[name] == "∞" for row in rows for name in others):
        raise _endless()
    columns |= {name: np.array([row[name] for row in rows], float) for name in others}
    return [columns[name] for name in names]


def _endless() -> InputError:
    return InputError("these cells are endless, so there is no number to plot", "Give the board a size.")


def _changes(run: Run, generations: Sequence[int]) -> dict[str, Array]:
    """The cells that came alive, and that died, in the step to each generation. Generation 0 has neither."""
    visited = sorted({*generations, *(generation - 1 for generation in generations if generation)})
    if saved := run.world.rule.saved_generations:
        # Across a gap, they are counted from one board to the next.
        visited = [each for each in saved if each <= generations[-1]]
    counts, before = {}, None
    for universe in run.through(visited):
        if universe.background:
            raise _endless()
        cells = universe.cells()
        alive = cells.select(universe.rule.counted(cells.states).astype(bool))
        if before:
            either = Cells.union([before, alive]).population
            counts[universe.generation] = either - before.population, either - alive.population
        before = alive
    births, deaths = np.array([counts.get(each, (np.nan, np.nan)) for each in generations], float).T
    return {"births": births, "deaths": deaths}
