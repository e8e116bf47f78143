"""Samples for a camera whose view and scale change from picture to picture."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import prod
from typing import NamedTuple

from liferender.geometry import Rect, enclosing, reframed
from liferender.life.engines.base import Universe
from liferender.record.history import HistoryTracker
from liferender.record.recording import Recording
from liferender.record.sampling import NEVER, Channels, Lookback, Sample, completed, plain_sample
from liferender.record.window import Window, aligned, in_entries

_SLACK = 2.5  # A tracker serves views as long as they all fit in this many times the area of one.
_SMALL_AREA = 2**17  # entries that cost little to watch


class Glance(NamedTuple):
    """One sample to take."""

    generation: int
    rect: Rect  # on multiples of `shrink`
    shrink: int
    channels: Channels
    may_trim: bool  # Nothing but live cells and their trails shows, so empty surroundings can be left out.


def roaming_samples(recording: Recording, glances: Sequence[Glance]) -> Iterator[Sample]:
    """Their generations never decrease."""
    traced = {
        shrink: _traced(
            recording, [each for each in glances if each.channels.lookback and each.shrink == shrink]
        )
        for shrink in {each.shrink for each in glances}
    }
    universes = _universes(recording, [each.generation for each in glances if not each.channels.lookback])
    for glance in glances:
        if glance.channels.lookback:
            yield next(traced[glance.shrink])
            continue
        universe = next(universes)
        rect = _trimmed(glance, universe.bounds) if glance.may_trim else glance.rect
        yield plain_sample(universe, rect, glance.shrink, glance.channels)


def _universes(recording: Recording, generations: Sequence[int]) -> Iterator[Universe]:
    runs = [(generation, len(list(repeats))) for generation, repeats in groupby(generations)]
    distinct = recording.at(generations[0]).at_each([generation for generation, _ in runs])
    for universe, (_, count) in zip(distinct, runs, strict=True):
        yield from [universe] * count


def _trimmed(glance: Glance, bounds: Rect | None) -> Rect:
    shown = bounds and aligned(bounds, glance.shrink).overlap(glance.rect)
    return shown or glance.rect._replace(width=glance.shrink, height=glance.shrink)


def _traced(recording: Recording, glances: Sequence[Glance]) -> Iterator[Sample]:
    """Glances at one scale. When they leave a tracker's ground, a new one catches up and takes over."""
    memory, shrink = glances[0].channels.lookback, glances[0].shrink
    assert memory
    if any(each.may_trim for each in glances):
        pairs = zip(glances, _reaches(recording, [each.generation for each in glances], memory), strict=True)
        glances = [
            each._replace(rect=_trimmed(each, reach)) if each.may_trim else each for each, reach in pairs
        ]
    for ground, served in _stretches(glances):
        tracker = HistoryTracker(recording, Window.fixed(ground, shrink), memory)
        for glance in served:
            tracker.advance_to(glance.generation)
            held, wanted = in_entries(ground, shrink), in_entries(glance.rect, shrink)
            states, unchanged_for = (
                reframed(tracker.states, held, wanted),
                reframed(tracker.unchanged_for, held, wanted, NEVER),
            )
            sample = Sample([glance.generation], glance.rect, shrink, states, unchanged_for)
            yield completed(sample, tracker.universe, glance.channels)


def _reaches(recording: Recording, generations: Sequence[int], memory: Lookback) -> list[Rect | None]:
    """For each generation, a rectangle that no cell has left so far."""
    surveyed = [0, *generations]
    so_far = accumulate(recording.bounds(surveyed), lambda a, b: enclosing([a, b]))
    gaps = accumulate((later - earlier for earlier, later in pairwise(surveyed)), max)
    # Between two surveys, cells cannot outrun light.
    speed = recording.world.rule.radius
    return [
        rect and rect.grown(speed * (gap + memory.lead_in))
        for rect, gap in zip(list(so_far)[1:], gaps, strict=True)
    ]


def _stretches(glances: Sequence[Glance]) -> Iterator[tuple[Rect, list[Glance]]]:
    ground, served, smallest = glances[0].rect, list[Glance](), prod(glances[0].rect.size)
    for glance in glances:
        wider, least = enclosing([ground, glance.rect]) or ground, min(smallest, prod(glance.rect.size))
        if prod(wider.size) > max(_SLACK * least, _SMALL_AREA * glance.shrink**2):
            yield ground, served
            wider, served, least = glance.rect, [], prod(glance.rect.size)
        ground, smallest = wider, least
        served.append(glance)
    yield ground, served
