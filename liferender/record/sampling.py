"""Arrays of the cells that boards show. A board lists all that it will need, and gets each in turn."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from liferender import limits
from liferender.geometry import Array, Rect, enclosing, enclosing_so_far, reframed
from liferender.life.engines import Universe
from liferender.record import NEVER, Lookback, Window, aligned, in_entries
from liferender.record.run import Run

_SLACK = 2.5  # One window serves views as long as they all fit in this many times the area of one.
_SMALL_AREA = 2**17  # entries that cost little to watch


class Channels(NamedTuple):
    """What a sample holds besides the states."""

    lookback: Lookback | None = None
    upcoming: bool = False
    neighbors: bool = False
    counts: bool = False
    numbers: bool = False


class Request(NamedTuple):
    """One sample to take."""

    generation: int
    rect: Rect
    shrink: int
    channels: Channels
    may_trim: bool = False  # Only live cells and their trails show, so empty surroundings can be left out.


class Sample(NamedTuple):
    generations: Sequence[int]  # one for all its rows, or in a space-time diagram one for each
    rect: Rect
    shrink: int
    states: Array
    unchanged_for: Array | None = None  # generations since each cell last changed
    upcoming: Array | None = None  # the next generation's states
    neighbors: Array | None = None
    counts: Array | None = None  # the live cells in each entry
    numbers: Array | None = None  # under a rule that holds any numbers: that of each entry's first cell

    @property
    def generation(self) -> int:
        return self.generations[-1]


def samples(run: Run, requests: Sequence[Request], window: Window | None = None) -> Iterator[Sample]:
    """One for each request. If they are all views through one `window`, that spares work."""
    if window:
        limits.check_pixels(*requests[0].rect.shape(window.shrink))
    keys, series = _series_keys(requests), dict[object, list[Request]]()
    for key, request in zip(keys, requests, strict=True):
        series.setdefault(key, []).append(request)
    streams = {
        key: (_with_history if own[0].channels.lookback else _without_history)(run, own, window)
        for key, own in series.items()
    }
    return (next(streams[key]) for key in keys)


def _series_keys(requests: Sequence[Request]) -> list[int]:
    """For each request, the number of a series that one run forward through the generations can serve.

    A tween under a zoom asks for two generations by turns, and a history is kept at one scale.
    """
    ends: list[tuple[int, int]] = []  # each series' scale, and its last generation so far
    keys = []
    for request in requests:
        scale, generation = request.shrink if request.channels.lookback else 0, request.generation
        key = next((n for n, end in enumerate(ends) if end[0] == scale and end[1] <= generation), len(ends))
        ends[key : key + 1] = [(scale, generation)]
        keys.append(key)
    return keys


def _without_history(run: Run, requests: Sequence[Request], window: Window | None) -> Iterator[Sample]:
    first, generations = requests[0], [request.generation for request in requests]
    universe = run.at(first.generation)
    # A film may cross millions of generations, and an engine that knows them all can share its work.
    universes = map(universe.advance_to, generations) if window else universe.at_each(generations)
    for request, now in zip(requests, universes, strict=True):
        rect, shrink = _trimmed(request, now.bounds) if request.may_trim else request.rect, request.shrink
        counts = now.density(rect, shrink) if request.channels.counts else None
        if counts is not None and now.rule.states == 2:
            states = counts.astype(bool).view(np.uint8)
        else:
            states = now.window(rect, shrink)
        yield _completed(Sample([now.generation], rect, shrink, states, counts=counts), now, request.channels)


def _with_history(run: Run, requests: Sequence[Request], window: Window | None) -> Iterator[Sample]:
    from liferender.record.history import History

    lookback, shrink = requests[0].channels.lookback, requests[0].shrink
    assert lookback
    if any(each.may_trim for each in requests):
        reaches = _reaches(run, [each.generation for each in requests], lookback)
        requests = [
            each._replace(rect=_trimmed(each, reach)) if each.may_trim else each
            for each, reach in zip(requests, reaches, strict=True)
        ]
    for watched, served in [(window, requests)] if window else _windows(requests):
        history = History(run.survey, watched, lookback)
        for generation, rect, _, channels, _ in served:
            history.advance_to(generation)
            states, unchanged_for = history.states, history.unchanged_for()
            if (held := watched.rect_at(generation)) != rect:
                frames = in_entries(held, shrink), in_entries(rect, shrink)
                states, unchanged_for = reframed(states, *frames), reframed(unchanged_for, *frames, NEVER)
            sample = Sample([generation], rect, shrink, states, unchanged_for)
            yield _completed(sample, history.universe, channels)


def _windows(requests: Sequence[Request]) -> Iterator[tuple[Window, Sequence[Request]]]:
    """Fixed windows, each with the requests that it holds. When they leave one, the next takes over."""
    ground, shrink = requests[0].rect, requests[0].shrink
    served, smallest = list[Request](), prod(ground.size)
    for request in requests:
        wider, least = enclosing([ground, request.rect]) or ground, min(smallest, prod(request.rect.size))
        if prod(wider.size) > max(_SLACK * least, _SMALL_AREA * shrink**2):
            yield Window.fixed(ground, shrink), served
            wider, served, least = request.rect, [], prod(request.rect.size)
        ground, smallest = wider, least
        served.append(request)
    yield Window.fixed(ground, shrink), served


def _trimmed(request: Request, bounds: Rect | None) -> Rect:
    shown = bounds and aligned(bounds, request.shrink).overlap(request.rect)
    return shown or request.rect._replace(width=request.shrink, height=request.shrink)


def _reaches(run: Run, generations: Sequence[int], lookback: Lookback) -> list[Rect | None]:
    """For each generation, a rectangle that no cell has left so far."""
    from liferender.record.lead_in import lead_in_of

    surveyed = [0, *generations]
    so_far = enclosing_so_far(run.bounds(surveyed))
    gaps = accumulate((later - earlier for earlier, later in pairwise(surveyed)), max)
    # Between two surveys, cells cannot outrun light.
    speed, lead_in = run.world.rule.radius, lead_in_of(run.survey, lookback.lead_in)
    return [
        rect and rect.grown(speed * (gap + lead_in)) for rect, gap in zip(list(so_far)[1:], gaps, strict=True)
    ]


def _completed(sample: Sample, universe: Universe, channels: Channels) -> Sample:
    if channels.counts and sample.counts is None:
        sample = sample._replace(counts=universe.density(sample.rect, sample.shrink))
    if channels.numbers:
        sample = sample._replace(numbers=_numbers(universe, sample.rect, sample.shrink))
    if channels.upcoming:
        later = universe.copy().advance_to(universe.generation + 1)
        sample = sample._replace(upcoming=later.window(sample.rect, sample.shrink))
    if channels.neighbors:
        counted = universe.rule.counted(universe.surroundings(sample.rect))
        sample = sample._replace(neighbors=universe.rule.neighborhood.count(counted))
    return sample


def _numbers(universe: Universe, rect: Rect, shrink: int) -> Array:
    """Of each entry's first cell. A view may be vast, so only those within the pattern's bounds are read."""
    if shrink == 1:
        return universe.numbers(rect)
    box = (universe.bounds or Rect(*rect.corner, 1, 1)).moved(-rect.x, -rect.y)
    x, y = (edge + -edge % shrink for edge in box.corner)
    firsts = Rect(x, y, max(1, box.right - x), max(1, box.bottom - y))
    held = universe.numbers(firsts.moved(*rect.corner))[::shrink, ::shrink]
    return reframed(held, in_entries(firsts, shrink), in_entries(Rect(0, 0, *rect.size), shrink))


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
        numbers=stack([row.numbers for row in rows]),
    )
