"""Python's arithmetic, on arrays of cells.

Whole numbers carry bounds, so each operation uses the narrowest type that holds its result, and looks for
overflow only where the bounds allow it. A cell that fails is marked and not raised, since the formula
may never take that branch there.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import product
from math import frexp, inf
from typing import Any, NamedTuple

import numpy as np

from liferender.geometry import Array

HIGHEST_POWER = 1000
FAULTS = (
    "",
    "gives a number that is too large, or not real",
    "gives a whole number past the limit of 64 bits",
    f"raises a number to a power past the limit of {HIGHEST_POWER:,}",
    "divides by zero",
)
_NOT_FINITE, _OVERFLOW, _HIGH_POWER, _BY_ZERO = range(1, 5)
_WHOLE_TYPES = [(np.iinfo(kind).min, np.iinfo(kind).max, kind) for kind in ("u1", "i2", "i4", "u4", "i8")]

COMPARISONS: dict[str, Callable[..., Array]] = {
    "<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal,
    "==": np.equal, "!=": np.not_equal,
}  # fmt: skip
FUNCTIONS: dict[str, Callable[..., Array]] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.true_divide, "//": np.floor_divide,
    "%": np.remainder, "**": np.power, "abs": np.abs, "floor": np.floor, "exp": np.exp,
    "min": np.minimum, "max": np.maximum,
}  # fmt: skip
_ON_BOUNDS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "min": min, "max": max,
}  # fmt: skip


class Value(NamedTuple):
    """A number for each cell, or one for all. The bounds of floats are infinite."""

    array: Array
    low: float = -inf
    high: float = inf
    fault: Array | None = None  # for each cell, an index into FAULTS

    @property
    def is_whole(self) -> bool:
        return self.high != inf

    def typed(self, kind: str) -> Array:
        return self.array.astype(kind, copy=False)

    @property
    def truth(self) -> Array:
        """As 0 or 1."""
        return self.typed("u1") if 0 <= self.low <= self.high <= 1 else (self.array != 0).view(np.uint8)


def value_of(numbers: Any) -> Value:
    if isinstance(numbers, int):
        return Value(np.asarray(numbers), numbers, numbers)
    array = np.asarray(numbers)
    return Value(array) if array.dtype.kind == "f" else Value(array, int(array.min()), int(array.max()))


@lru_cache(maxsize=1024)
def type_for(*bounds: float) -> str:
    """The narrowest type for numbers within those bounds."""
    low, high = min(bounds), max(bounds)
    fitting = (kind for least, most, kind in _WHOLE_TYPES if least <= low and high <= most)
    return next(fitting, "f8" if high == inf else "i8")


def worst(*faults: Array | None) -> Array | None:
    found = [fault for fault in faults if fault is not None]
    return reduce(np.maximum, found) if found else None


def applied(op: str, operands: Sequence[Value]) -> Value:
    if op == "if":
        return chosen(*operands)
    first, last = operands[0], operands[-1]
    if op in ("and", "or"):
        truth = first.truth
        result = Value(truth & last.truth if op == "and" else truth | last.truth, 0, 1)
        if last.fault is not None:
            last = last._replace(fault=last.fault * (truth == (op == "and")))
    elif op in COMPARISONS:
        kind = type_for(first.low, first.high, last.low, last.high)
        result = Value(COMPARISONS[op](first.typed(kind), last.typed(kind)).view(np.uint8), 0, 1)
    elif op == "floor":
        result = first if first.is_whole else _as_whole(np.floor(first.array))
    elif op == "**" and last.is_whole:
        result = _whole_power(first, last)
    elif first.is_whole and last.is_whole and op not in ("/", "exp"):
        result = _on_whole_numbers(op, operands)
    else:
        result = _on_floats(op, [operand.typed("f8") for operand in operands])
    if first.fault is None and last.fault is None:
        return result
    return result._replace(fault=worst(first.fault, last.fault, result.fault))


def combined(op: str, parts: Iterable[Value]) -> Value:
    """In their order, since a sum of floats depends on it."""
    return reduce(lambda total, part: applied(op, (total, part)), parts)


def summed(whole: Value, parts: Sequence[Array]) -> Value:
    """Parts of one value. They are added in place, unless the sum may fail."""
    low, high = whole.low * len(parts), whole.high * len(parts)
    if not whole.is_whole or max(-low, high) < 2**63:
        with suppress(FloatingPointError), np.errstate(over="raise"):
            total = np.add(parts[0], parts[1], dtype=type_for(0, low, high), casting="unsafe")
            for part in parts[2:]:
                np.add(total, part, out=total, casting="unsafe")
            return Value(total, low, high)
    return combined("+", (Value(part, whole.low, whole.high) for part in parts))


def chosen(condition: Value, yes: Value, no: Value) -> Value:
    truth, low, high = condition.truth, min(yes.low, no.low), max(yes.high, no.high)
    fault = condition.fault
    if yes.fault is not None or no.fault is not None:
        fault = worst(
            fault, np.where(truth, *(0 if each.fault is None else each.fault for each in (yes, no)))
        )
    if (kind := type_for(low, high)) == "f8":
        return Value(np.where(truth, yes.typed(kind), no.typed(kind)), fault=fault)
    # On a soup `where` guesses every other branch wrong, and takes ten times as long as this.
    return Value((yes.typed(kind) ^ no.typed(kind)) * truth ^ no.typed(kind), low, high, fault)


def _on_floats(op: str, arrays: list[Array]) -> Value:
    with suppress(FloatingPointError), np.errstate(all="raise", under="ignore"):
        if op == "/" and not arrays[1].ndim and frexp(arrays[1])[0] == 0.5:
            return Value(arrays[0] * (1 / arrays[1]))  # For a power of two that is exact, and quicker.
        return Value(FUNCTIONS[op](*arrays))
    with np.errstate(all="ignore"):
        result = FUNCTIONS[op](*arrays)
    is_by_zero = arrays[0 if op == "**" else -1] == 0
    return _finite(result, np.where(is_by_zero, _BY_ZERO, _NOT_FINITE))


def _finite(result: Array, reason: Array | int) -> Value:
    fails = ~np.isfinite(result)
    return Value(np.where(fails, 0.0, result), fault=fails * reason if fails.any() else None)


def _as_whole(floats: Array) -> Value:
    fails = (floats < -(2.0**63)) | (floats >= 2.0**63)
    value = value_of(np.where(fails, 0, floats).astype(np.int64))
    return value._replace(fault=fails * _OVERFLOW if fails.any() else None)


def _on_whole_numbers(op: str, operands: Sequence[Value]) -> Value:
    first, last, fault = operands[0], operands[-1], None
    low, high = _bounds(op, first, last)
    kind = type_for(low, high, first.low, first.high, last.low, last.high)
    arrays = [operand.typed(kind) for operand in operands]
    if op in ("//", "%") and last.low <= 0 <= last.high:
        is_zero = arrays[1] == 0
        arrays[1], fault = arrays[1] + is_zero, is_zero * _BY_ZERO if is_zero.any() else None
    if low < -(2**63) or high >= 2**63:
        with np.errstate(all="ignore"):
            result = _unless_wrapped(*(FUNCTIONS[op](*arrays, dtype=each) for each in ("i8", "f8")))
        return result._replace(fault=worst(fault, result.fault))
    if op in ("//", "%") and last.low == last.high > 0:
        return Value(_divided(op, arrays[0], int(last.low)), low, high)
    return Value(FUNCTIONS[op](*arrays), low, high, fault)


def _bounds(op: str, first: Value, last: Value) -> tuple[float, float]:
    size = max(-first.low, first.high)
    if op == "%":
        return min(0, last.low + 1), max(0, last.high - 1)
    if op == "abs":
        return 0, size
    if op == "//" and last.low <= 0:
        return -size, size
    function = _ON_BOUNDS.get(op, operator.floordiv)
    corners = [function(*pair) for pair in product((first.low, first.high), (last.low, last.high))]
    return min(corners), max(corners)


def _divided(op: str, numbers: Array, divisor: int) -> Array:
    """numpy's own remainder takes twenty times as long."""
    if divisor & (divisor - 1) == 0:
        return numbers & (divisor - 1) if op == "%" else numbers >> (divisor.bit_length() - 1)
    quotients = numbers // divisor
    return np.subtract(numbers, np.multiply(quotients, divisor)) if op == "%" else quotients


def _unless_wrapped(result: Array, estimate: Array) -> Value:
    """A result that has wrapped around is far from the same worked out in floats."""
    fails = ~(abs(estimate - result) < 2.0**62)
    return value_of(result)._replace(fault=fails * _OVERFLOW if fails.any() else None)


def _whole_power(base: Value, exponent: Value) -> Value:
    """By squaring, which is the same on every machine. The C library's powers are not."""
    is_high = abs(exponent.typed("f8")) > HIGHEST_POWER
    sizes = np.where(is_high, 0, abs(exponent.typed("i8")))
    with np.errstate(all="ignore"):
        floats: Array = np.ones(())
        square = base.typed("f8")
        for bit in range(int(sizes.max()).bit_length()):
            floats, square = floats * np.where(sizes >> bit & 1, square, 1), square * square
        if base.is_whole and exponent.array.min() >= 0:
            result = _unless_wrapped(np.power(base.typed("i8"), sizes), floats)
        else:
            floats = np.where(exponent.array < 0, 1 / floats, floats)
            result = _finite(floats, np.where(base.array == 0, _BY_ZERO, _NOT_FINITE))
    return result._replace(fault=worst(result.fault, is_high * _HIGH_POWER if is_high.any() else None))
