"""Colours for a rule whose cells hold any numbers. Their range is known only once the generations are."""

import numpy as np

from liferender.color import ramp
from liferender.geometry import Array, Rect
from liferender.life.engines import Universe
from liferender.life.replay import LEVELS
from liferender.plan.time.timeline import Track
from liferender.record.run import Run
from liferender.scene.looks.colormaps import ColorScale, named_colormap
from liferender.scene.looks.state_colors import suited_scale

_MOST_STEPS = 10


def with_color_scale(track: Track) -> Track:
    """Its palette's `states` are then the levels of its `scale`."""
    panel, run, generations = track.panel, track.run, [*track.earlier_rows, *track.generations]
    palette, style = panel.palette, panel.style
    first, last = (_held(run, run.at(generations[end])) for end in (0, -1))
    is_whole = not any((numbers % 1).any() for numbers in (first, last))
    if style.colormap_range:
        low, high = style.colormap_range
    else:
        # A pile starts far higher than it ends, and would leave its last picture in one colour.
        shown = [last] if is_whole else (_held(run, each) for each in run.through(sorted(set(generations))))
        lows, highs = zip(*((numbers.min(), numbers.max()) for numbers in shown), strict=True)
        low = float(min(lows))
        high = float(max(highs)) if max(highs) > low else low + 1
    if style.colormap:
        colors = ramp(style.colormap_colors or named_colormap("viridis"), LEVELS)
    else:
        colors = [palette.dead, *suited_scale(style, palette.backdrop, np.linspace(0, 1, LEVELS)[1:])]
    scale = ColorScale(tuple(colors), low, high, is_whole)
    if is_whole and high - low < _MOST_STEPS and not (low % 1 or high % 1):
        steps = range(int(low), int(high) + 1)
        own = [style.states.get(*each) for each in zip(steps, ramp(colors, len(steps)), strict=True)]
        colors = [own[level * len(steps) // LEVELS] for level in range(LEVELS)]
        scale = ColorScale(tuple(colors), low - 0.5, high + 0.5, is_whole, steps)
    palette = palette._replace(states=colors, scale=scale, trail=[], age=[])
    return track._replace(panel=panel._replace(palette=palette))


def _held(run: Run, universe: Universe) -> Array:
    """The numbers on its board; on the infinite plane, those of the pattern and of the space around it."""
    board = run.world.board
    around = (universe.bounds or Rect(0, 0, 1, 1)).grown(1, int(universe.rule.dimensions == 2))
    return universe.numbers(board.span(around) if board else around)
