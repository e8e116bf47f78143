"""Arrays of what a window shows, one generation at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from liferender import limits
from liferender.errors import Place
from liferender.geometry import Array, Rect
from liferender.life.engines.base import Universe
from liferender.life.engines.strides import can_stride, successive_windows
from liferender.record.recording import Recording
from liferender.record.window import Window

NEVER = 65535  # the unchanged_for of a cell that has never lived


class Lookback(NamedTuple):
    """How far back trails and ages look."""

    generations: int
    is_lasting: bool  # a cell that once lived stays marked for ever
    place: Place | None = None  # what to blame if that takes too long
    lead_in: int = 0  # generations before 0 whose trail shows


class Channels(NamedTuple):
    """What a sample holds besides the states."""

    lookback: Lookback | None = None
    upcoming: bool = False
    neighbors: bool = False
    counts: bool = False


class Sample(NamedTuple):
    generations: Sequence[int]  # one for all its rows, or in a space-time diagram one for each
    rect: Rect
    shrink: int
    states: Array
    unchanged_for: Array | None = None  # generations since each cell last changed
    upcoming: Array | None = None  # the next generation's states
    neighbors: Array | None = None
    counts: Array | None = None  # the live cells in each entry

    @property
    def generation(self) -> int:
        return self.generations[-1]


def samples(
    recording: Recording, generations: Sequence[int], window: Window, channels: Channels
) -> Iterator[Sample]:
    rect = window.rect_at(generations[0])
    limits.check_pixels(*rect.shape(window.shrink))
    if channels.lookback:
        yield from _traced(recording, generations, window, channels, channels.lookback)
        return
    universe = recording.at(generations[0])
    is_simple = not any(channels) and window.shrink == 1 and not window.crossing_time
    if is_simple and can_stride(universe, rect, generations):
        for generation, states in zip(generations, successive_windows(universe, rect), strict=False):
            yield Sample([generation], rect, 1, states)
    else:
        for generation in generations:
            yield plain_sample(
                universe.advance_to(generation), window.rect_at(generation), window.shrink, channels
            )
    recording.keep(universe)


def plain_sample(universe: Universe, rect: Rect, shrink: int, channels: Channels) -> Sample:
    """One that needs no earlier generation."""
    counts = universe.density(rect, shrink) if channels.counts else None
    if counts is not None and universe.rule.states == 2:
        states = counts.astype(bool).view(np.uint8)
    else:
        states = universe.window(rect, shrink)
    return completed(Sample([universe.generation], rect, shrink, states, counts=counts), universe, channels)


def _traced(
    recording: Recording, generations: Sequence[int], window: Window, channels: Channels, memory: Lookback
) -> Iterator[Sample]:
    from liferender.record.history import HistoryTracker

    tracker = HistoryTracker(recording, window, memory)
    for generation in generations:
        tracker.advance_to(generation)
        sample = Sample(
            [generation], window.rect_at(generation), window.shrink, tracker.states, tracker.unchanged_for
        )
        yield completed(sample, tracker.universe, channels)
    recording.keep(tracker.universe)


def completed(sample: Sample, universe: Universe, channels: Channels) -> Sample:
    if channels.counts and sample.counts is None:
        sample = sample._replace(counts=universe.density(sample.rect, sample.shrink))
    if channels.upcoming:
        later = universe.copy().advance_to(universe.generation + 1)
        sample = sample._replace(upcoming=later.window(sample.rect, sample.shrink))
    if channels.neighbors:
        counted = universe.rule.counted(universe.surroundings(sample.rect))
        sample = sample._replace(neighbors=universe.rule.neighborhood.count(counted))
    return sample


def stacked(rows: Sequence[Sample]) -> Sample:
    """1-D samples, one under another. A row's y is its number."""
    view, shrink = rows[0].rect, rows[0].shrink

    def stack(arrays: list[Array | None], combine: np.ufunc = np.maximum) -> Array | None:
        if arrays[0] is None:
            return None
        spare = len(arrays[0]) // 2
        whole = np.stack(
            [array[spare, spare : array.shape[1] - spare] for array in arrays if array is not None]
        )
        return whole if shrink == 1 else combine.reduceat(whole, np.arange(0, len(rows), shrink))

    states, spare = stack([row.states for row in rows]), view.height // 2
    assert states is not None
    return Sample(
        [row.generation for row in rows[::shrink]],
        Rect(view.x + spare, 0, view.width - 2 * spare, len(rows)),
        shrink,
        states,
        unchanged_for=stack([row.unchanged_for for row in rows], np.minimum),
        upcoming=stack([row.upcoming for row in rows]),
        neighbors=stack([row.neighbors for row in rows]),
        counts=stack([row.counts for row in rows], np.add),
    )
