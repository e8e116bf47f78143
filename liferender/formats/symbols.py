"""Which characters and fields stand for which states: by custom, or by a placement's `key`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from liferender.errors import InputError
from liferender.feedback import note
from liferender.formats.pattern import StateKey

DEAD = ".-_·•∙□◻▫⬜○◯░b0"
LIVE = "Oo*Xx#@+█▓■◼▪⬛●1"
IN_FIELDS = frozenset(DEAD + LIVE) - {"b"}
USE_A_KEY = "say what stands for which state, as in {use: ..., key: {H: 1, t: 2}}"
_LIVE_BESIDE_DOTS = set("Oo*Xx")  # One picture may mix these.
_DEAD_WORDS = "", ".", "false", "no", "dead", "off", "falsch", "faux", "falso"
_LIVE_WORDS = "x", "true", "yes", "alive", "live", "on", "wahr", "vrai", "verdadero", "vero"
_WORDS = dict.fromkeys(_DEAD_WORDS, 0) | dict.fromkeys(_LIVE_WORDS, 1)


@lru_cache(maxsize=1024)
def state_of(field: str) -> int | None:
    """Of a number or a word. Numbers may be spelled as 1.0, 1,0 or 2.55e+02."""
    if re.fullmatch(r"\+?\d{1,3}([.,]\d{0,30})?(e\+?0*[0-2])?", field, re.IGNORECASE):
        value = float(field.replace(",", "."))
        return int(value) if value.is_integer() and value < 256 else None
    return _WORDS.get(field.lower())


def states_of(used: Iterable[str], key: StateKey | None, name: str) -> dict[str, int | None]:
    """For each of the fields that a board uses; None for one that is no state."""
    fields = set(used)
    if key:
        by_value = {_value(field): state for field, state in key.items()}
        return {field: key.get(field, by_value.get(_value(field), 0)) for field in fields}
    if "1" in fields or not fields - {""} <= IN_FIELDS:  # Among ones, a symbol is a typo.
        return {field: state_of(field) for field in fields}
    live = live_among(fields - {""}, name)
    return {field: int(field in live) for field in fields}


def _value(field: str) -> float | str:
    is_number = re.fullmatch(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d+)?", field)
    return float(field.replace(",", ".")) if is_number else field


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
        note(f"{name or 'pattern'}: {_listed(live)} are all taken as live cells; a `key` can tell them apart")
    return live


def undecided(symbols: set[str]) -> InputError:
    return InputError(
        f"this board is drawn with {_listed(symbols)}, and nothing says which is alive",
        f'Say so with a `key`, as in {{use: ..., key: {{"{max(symbols)}": 1}}}}.',
    )


def _listed(symbols: set[str]) -> str:
    *others, last = map(repr, sorted(symbols))
    return f"{', '.join(others)} and {last}"
