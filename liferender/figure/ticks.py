"""Round numbers to mark an axis, a ruler or a colour bar with."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from math import ceil, floor, log10


def round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def round_step(least: float, is_whole: bool = True) -> Decimal:
    """The smallest of 1, 2 or 5 times a power of ten that is no less."""
    unit = Decimal(1) if is_whole else Decimal(10) ** floor(log10(least))
    return next(unit * each for each in round_numbers() if unit * each >= Decimal(f"{least:.12g}"))


def round_ticks(low: float, high: float, most_steps: int, is_whole: bool = False) -> dict[float, str]:
    """The multiples of a round step in that range, with their labels."""
    if not low < high:
        return {low: f"{low:g}".replace("-", "−")}
    start, end = (Decimal(f"{each:.15g}") for each in (low, high))
    step = round_step(float(end - start) / most_steps, is_whole)
    values = [count * step for count in range(ceil(start / step), floor(end / step) + 1)]
    is_long = not Decimal("1e-4") <= max(abs(start), abs(end)) < 10**7

    def label(value: Decimal) -> str:
        text = f"{value.normalize():e}" if is_long else f"{value:,.{max(0, -step.adjusted())}f}"
        return text.replace("-", "−").replace("+", "") if value else "0"

    return {float(value): label(value) for value in values}
