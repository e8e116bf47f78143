"""Which characters and fields stand for which states: by custom, or by a placement's `key`."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from liferender.errors import InputError
from liferender.feedback import note
from liferender.formats.pattern import StateKey

DEAD = ".-_·•∙□◻▫⬜○◯░b0"
LIVE = "Oo*Xx#@+█▓■◼▪⬛●1"
IN_FIELDS = frozenset(DEAD + LIVE) - {"b"}
_LIVE_BESIDE_DOTS = set("Oo*Xx")  # One picture may mix these.
_WORDS: dict[str, float] = dict.fromkeys(["", ".", "false", "no", "dead", "off"], 0)
_WORDS |= dict.fromkeys(["x", "true", "yes", "alive", "live", "on"], 1)
_WORDS["na"] = math.nan  # as R writes it
_NUMBER = re.compile(r"[-+−]?((\d+([.,]\d*)?|\.\d+)(e[-+]?\d+)?|inf|nan)", re.IGNORECASE)


def number_of(field: str) -> float | None:
    """Also as 1,0 or 2.55e+02. True and its like are numbers too."""
    if _NUMBER.fullmatch(field):
        return float(field.replace(",", ".").replace("−", "-"))
    return _WORDS.get(field.lower())


def check_are_exact(fields: Iterable[str]) -> None:
    """A pattern holds numbers as floats, which would round a long whole one."""
    for field in fields:
        if re.fullmatch(r"[-+]?\d{16,19}", field) and int(field) != float(field):
            raise InputError(f"a board would round {field}", "Keep its whole numbers within 2^53.")


@lru_cache(maxsize=1024)
def state_of(field: str) -> int | None:
    number = number_of(field)
    return int(number) if number is not None and 0 <= number < 256 and number % 1 == 0 else None


def states_of(used: Iterable[str], key: StateKey | None, name: str) -> dict[str, int | None]:
    """For each of the fields that a board uses; None for one that is no state."""
    fields = set(used)
    if key:
        numbers = {number_of(field): state for field, state in key.items() if _NUMBER.fullmatch(field)}
        spelled = {field: numbers.get(number_of(field), 0) for field in fields if _NUMBER.fullmatch(field)}
        return {field: key.get(field, spelled.get(field, 0)) for field in fields}
    if "1" in fields or not fields - {""} <= IN_FIELDS:  # Among ones, a symbol is a typo.
        return {field: state_of(field) for field in fields}
    live = live_among(fields - {""}, name)
    return {field: int(field in live) for field in fields}


def live_among(symbols: set[str], name: str) -> set[str]:
    """Of the symbols that a board uses, the live ones."""
    live, dead = symbols - set(DEAD), symbols & set(DEAD)
    if len(live) > 1 and not ("." in dead and live <= _LIVE_BESIDE_DOTS):
        raise undecided(live)
    if len(dead) > 1 and not live:
        raise undecided(dead)
    if "0" in dead and live & set("Oo"):
        raise undecided(live | {"0"})
    if len({symbol.lower() for symbol in live}) > 1:
        note(f"{name}: {_listed(live)} are all taken as live cells; a `key` can tell them apart")
    return live


def undecided(symbols: set[str]) -> InputError:
    return InputError(
        f"this board is drawn with {_listed(symbols)}, and nothing says which is alive",
        f'Say so with a `key`, as in {{use: ..., key: {{"{max(symbols)}": 1}}}}.',
    )


def _listed(symbols: set[str]) -> str:
    *others, last = map(repr, sorted(symbols))
    return f"{', '.join(others)} and {last}"
