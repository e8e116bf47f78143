"""A short cut through successive generations of a small view of the plane.

Nothing outside a margin can reach the view within as many generations. So only the cells within that
margin are stepped that far, as a patch, and the universe then catches up in one jump.
"""

from collections.abc import Iterator, Sequence

from liferender.geometry import Array, Rect
from liferender.life.cells import Cells
from liferender.life.engines.base import Universe
from liferender.life.engines.patches import fits_a_patch, patch_of

_MARGIN = 16
_SMALL_VIEW = 100_000  # cells


def can_step_view(universe: Universe, view: Rect, generations: Sequence[int]) -> bool:
    return (
        universe.is_plain_plane
        and fits_a_patch(universe.rule)
        and view.width * view.height <= _SMALL_VIEW
        and len(generations) > 1
        and list(generations) == list(range(generations[0], generations[0] + len(generations)))
    )


def successive_windows(universe: Universe, view: Rect) -> Iterator[Array]:
    """The view, from the universe's generation on. The universe follows, a few generations behind."""
    while True:
        near, first = view.grown(_MARGIN), universe.generation
        patch = patch_of(universe.rule, Cells.from_array(universe.window(near), *near.corner), first)
        for generation in range(first, first + _MARGIN):
            yield patch.advance_to(generation).window(view)
        universe.advance(_MARGIN)
