"""How fast a story goes: it opens gently, hurries once little happens, and ends slowly."""

import numpy as np

from liferender.geometry import Array
from liferender.plan import policy
from liferender.plan.time.timeline import Story

_EXACT_ENDS = 200  # generations at each end that are paced one by one
_STRETCHES = 2000  # into which the rest is cut
_HALVINGS = 40


def generations_gone(
    story: Story, length: int, frames: int, fps: float, is_seed: bool, is_exact: bool
) -> list[int]:
    """For each frame. There are that many frames, or unless `is_exact` perhaps fewer."""
    ends = np.arange(min(length, _EXACT_ENDS) + 1)
    edges = np.unique([*ends, *np.linspace(0, length, _STRETCHES).astype(int), *(length - ends)])
    gone, widths = edges[:-1], np.diff(edges)
    most, interest = _top_speeds(story, gone, length, is_seed, frames / fps) / fps, _interest(story, gone)

    def steps(haste: float) -> Array:
        """Generations a frame. Even ones keep the commonest oscillators from flickering."""
        free = np.minimum(most, np.maximum(0 if is_exact else 1, haste / interest))
        return np.where(free < 0.75, free, np.where(free < 1.5, 1, np.round(free / 2) * 2))

    low, high = 1e-3, float(length)
    for _ in range(_HALVINGS):
        haste = (low * high) ** 0.5
        low, high = (haste, high) if (widths / steps(haste)).sum() > frames - 1 else (low, haste)
    times = np.cumsum([0, *widths / steps(high)])
    is_stretched = is_exact or times[-1] > frames - 1
    ticks = np.linspace(0, times[-1], frames)[:-1] if is_stretched else np.arange(times[-1] - 1e-6)
    reached = np.interp(ticks, times, edges) + 1e-6
    reached = np.where(np.diff([*reached, length]) > 1.5, reached // 2 * 2, reached)
    return [*np.maximum.accumulate(reached).astype(int).tolist(), length]


def _top_speeds(story: Story, gone: Array, length: int, is_seed: bool, seconds: float) -> Array:
    """Generations a second. A speed that rises with the generations gone doubles in equal times."""
    hurry = max(1, policy.UNHURRIED_SECONDS / seconds)
    if is_seed:
        speeds = policy.SEED_PACE + hurry * policy.SEED_HASTE * np.maximum(0, gone - policy.SEED_GENERATIONS)
    else:
        speeds = policy.EASY_PACE + hurry * policy.HASTE * gone
    if not story.has_settled or story.ends_at_rest:
        return speeds
    left = np.maximum(0, length - gone - policy.SHORTEST_ENDING / hurry)
    return np.minimum(speeds, policy.EASY_PACE + hurry * policy.HASTE * left)


def _interest(story: Story, gone: Array) -> Array:
    """Up to 1. It follows the most activity that is still to come, so a story never slows for a flare."""
    if not story.glances:
        return np.ones(len(gone))
    to_come = np.maximum.accumulate([glance.activity + 1 for glance in reversed(story.glances)])[::-1]
    times = [glance.generation - story.glances[0].generation for glance in story.glances]
    return np.maximum(np.interp(gone, times, to_come / to_come[0]) ** policy.BOREDOM, policy.LEAST_INTEREST)
