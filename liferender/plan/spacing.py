"""How many boards go in a row, and how far apart. All measures are in ems."""

from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

from liferender.plan.shots import Shot

ARROW_TEXT = 0.9
PADDING = 0.8
_MOST_IN_A_ROW = 8
_NARROWEST_BOARD = 3
_USUAL_ASPECT = 1.5


class Spacing(NamedTuple):
    columns: int
    gap: float
    arrow: float  # an arrow's length
    clearance: float  # between an arrow and a board

    def gaps(self, shots: Sequence[Shot]) -> list[float]:
        """After each column. Where some boards are joined by arrows, all stand as far apart."""
        has_arrows = any(shot.arrow is not None for shot in shots)
        between = self.arrow + 2 * self.clearance if has_arrows else self.gap
        leads_on = any(shot.arrow is not None for shot in shots[self.columns :: self.columns])
        return [*[between] * (self.columns - 1), self.arrow + self.clearance if leads_on else 0]


def choose_spacing(
    shots: Sequence[Shot], columns: int | None, label: float, word: float, width: float, height: float
) -> Spacing:
    """`label` and `word` are the widest arrow label and caption word. A free side of the page is infinite."""

    def spaced(count: int) -> Spacing:
        roomy = Spacing(count, 1.6, max(2.4, label * ARROW_TEXT + 1.2), 0.7)
        tight = Spacing(count, 0.8, max(1.3, label * ARROW_TEXT + 0.4), 0.25)
        return roomy if sum(roomy.gaps(shots)) <= width / 4 and fits(roomy) else tight

    def fits(spacing: Spacing) -> bool:
        return spacing.columns * max(word, _NARROWEST_BOARD) + sum(spacing.gaps(shots)) + 2 * PADDING <= width

    if columns:
        return spaced(min(columns, len(shots)))
    wanted = _usual_columns(shots, width / height if max(width, height) < inf else _USUAL_ASPECT)
    most = next((count for count in range(wanted, 1, -1) if fits(spaced(count))), 1)
    return spaced(ceil(len(shots) / ceil(len(shots) / most)))  # as many rows, but evenly filled


def _usual_columns(shots: Sequence[Shot], aspect: float) -> int:
    if len(shots) <= _MOST_IN_A_ROW:
        return len(shots)
    across, down = (max(shot.size[axis] for shot in shots) for axis in (0, 1))
    return min(len(shots), ceil((aspect * len(shots) * down / across) ** 0.5))
