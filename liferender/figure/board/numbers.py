"""Colours and labels for cells that hold any numbers. They are known only once the generations are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from liferender.color import ramp
from liferender.geometry import Array, Rect
from liferender.life.engines import Universe
from liferender.life.replay import LEVELS
from liferender.plan.time.timeline import Track
from liferender.record.run import Run
from liferender.scene.looks.colormaps import ColorScale, named_colormap
from liferender.scene.looks.state_colors import suited_scale
from liferender.scene.marks import LabelsBy, Mark, number_label

_MOST_STEPS = 10


class _Range(NamedTuple):
    low: float
    high: float
    is_whole: bool
    is_exceeded: bool  # by an earlier generation


def with_color_scales(tracks: Iterable[Track]) -> list[Track]:
    """Each palette's `states` are then the levels of its `scale`.

    Copies from `vary` are there to be compared, so they share a range. No pupil's sheet depends on another.
    """
    alike = defaultdict[object, list[Track]](list)
    for track in tracks:
        varied = tuple(track.panel.varied)
        alike[varied if varied and "variant" not in varied else track.panel.number].append(track)
    found = []
    for copies in alike.values():
        span = _range_of(copies)
        found += [_labelled(_colored(track, span)) for track in copies]
    return found


def _shown(track: Track) -> list[int]:
    return sorted(set(track.rows if track.is_diagram else track.generations))


def _range_of(tracks: Sequence[Track]) -> _Range:
    shown = defaultdict[Run, list[int]](list)
    for track in tracks:
        shown[track.run] = sorted({*shown[track.run], *_shown(track)})
    firsts, lasts = ([_held(run, run.at(each[end])) for run, each in shown.items()] for end in (0, -1))
    is_whole = not any((numbers % 1).any() for numbers in (*firsts, *lasts))
    everything = (_held(run, universe) for run, each in shown.items() for universe in run.through(each))
    # A pile starts far higher than it ends, and would leave its last picture in one colour.
    lows, highs = zip(
        *((each.min(), each.max()) for each in (lasts if is_whole else everything)), strict=True
    )
    low = float(min(lows))
    high = float(max(highs)) if max(highs) > low else low + 1
    return _Range(low, high, is_whole, any(numbers.max() > high for numbers in firsts))


def _colored(track: Track, span: _Range) -> Track:
    panel, palette, style = track.panel, track.panel.palette, track.panel.style
    low, high = style.colormap_range or (span.low, span.high)
    if style.colormap:
        colors = ramp(style.colormap_colors or named_colormap("viridis"), LEVELS)
    else:
        colors = [palette.dead, *suited_scale(style, palette.backdrop, np.linspace(0, 1, LEVELS)[1:])]
    scale = ColorScale(tuple(colors), low, high, span.is_whole)
    if span.is_whole and high - low < _MOST_STEPS and not (low % 1 or high % 1):
        steps = range(int(low), int(high) + 1)
        own = [style.states.get(*each) for each in zip(steps, ramp(colors, len(steps)), strict=True)]
        colors = [own[level * len(steps) // LEVELS] for level in range(LEVELS)]
        is_exceeded = span.high > high or (span.is_exceeded and span.high == high)
        scale = ColorScale(tuple(colors), low - 0.5, high + 0.5, True, steps, is_exceeded)
    palette = palette._replace(states=colors, scale=scale, trail=[], age=[])
    return track._replace(panel=panel._replace(palette=palette))


def _labelled(track: Track) -> Track:
    """`labels: states` gets a text for each number that is shown."""
    panel, run = track.panel, track.run
    if not any(labels.by is LabelsBy.STATE for labels in panel.all_labels):
        return track
    numbers = {
        number for each in run.through(_shown(track)) for number in np.unique(_held(run, each)).tolist()
    }
    texts = tuple(dict.fromkeys(map(number_label, sorted({0, *numbers}))))

    def with_texts(mark: Mark) -> Mark:
        if not mark.labels or mark.labels.by is not LabelsBy.STATE:
            return mark
        return replace(mark, labels=mark.labels._replace(texts=texts))

    return track._replace(panel=panel._replace(marks=list(map(with_texts, panel.marks))))


def _held(run: Run, universe: Universe) -> Array:
    """The numbers on its board; on the infinite plane, those of the pattern and of the space around it."""
    board = run.world.board
    around = (universe.bounds or Rect(0, 0, 1, 1)).grown(1, int(universe.rule.dimensions == 2))
    return universe.numbers(board.span(around) if board else around)
