"""Reads rule strings: B3/S23 and the other spellings that Golly knows."""

import re
from collections.abc import Callable

import numpy as np

from liferender.errors import InputError, quoted
from liferender.life.rules.base import Rule
from liferender.life.rules.derived import DeadBackground, Generations, History
from liferender.life.rules.hensel import isotropic_table
from liferender.life.rules.lookup import Lookup
from liferender.life.rules.neighborhood import HEXAGONAL, LINE, MOORE, VON_NEUMANN, ranged
from liferender.life.rules.totalistic import Totalistic

NAMED_RULES = {
    "life": "B3/S23",
    "highlife": "B36/S23",
    "seeds": "B2/S",
    "day-and-night": "B3678/S34678",
    "life-without-death": "B3/S012345678",
    "replicator": "B1357/S1357",
    "maze": "B3/S12345",
    "morley": "B368/S245",
    "diamoeba": "B35678/S5678",
    "2x2": "B36/S125",
    "just-friends": "B2-a/S12",
    "brians-brain": "/2/3",
    "star-wars": "345/2/4",
    "bugs": "R5,C0,M1,S34..58,B34..45,NM",
    "LifeHistory": "LifeHistory",
}

_COUNTS = r"(?:\d(?:-?[cekainyqjrtwz]+)?)*"
_STATES = r"(?:/[cg]?(?P<states>\d{1,4}))?"
_BIRTH_SURVIVAL = (
    rf"b(?P<birth>{_COUNTS})(?:/?s(?P<survival>{_COUNTS})|/(?P<bare>{_COUNTS}))?{_STATES}",
    rf"s(?P<survival>{_COUNTS})(?:/?b(?P<birth>{_COUNTS}))?{_STATES}",
    rf"(?P<survival>{_COUNTS})/(?P<birth>{_COUNTS}){_STATES}",
    rf"g(?P<states>\d{{1,4}})/?b(?P<birth>{_COUNTS})/?s(?P<survival>{_COUNTS})",
)


def parse_rule(text: str, dimensions: int | None = None) -> Rule | None:
    """The rule that a string spells, or None if it is in no notation and so may be a name."""
    text = "".join(text.split())
    if text.lower().endswith("history"):
        return _history(text[:-7])
    families: tuple[Callable[[str, int | None], Rule | None], ...] = (
        _wolfram,
        _map,
        _larger,
        _birth_survival,
    )
    rule = next(filter(None, (family(text, dimensions) for family in families)), None)
    if rule and rule.dimensions == 2 and rule.states == 2 and rule.radius == 1 and rule.fills_empty_space:
        rule = _named(DeadBackground(rule), rule.name)
    return rule


def _named(rule: Rule, name: str) -> Rule:
    rule.name = name
    return rule


def _decaying(rule: Rule, states: int) -> Rule:
    if states > 256:
        raise InputError(f"a rule can have at most 256 states, not {states}")
    return _named(Generations(rule, states), rule.name) if states > 2 else rule


def _history(prefix: str) -> Rule | None:
    base = parse_rule(NAMED_RULES.get(prefix.lower(), prefix))
    if not isinstance(base, Totalistic | Lookup) or base.dimensions != 2:
        return None
    return _named(History(base), "LifeHistory" if base.name == "B3/S23" else f"{base.name}History")


def _wolfram(text: str, dimensions: int | None) -> Rule | None:
    match = re.fullmatch(r"(w|rule)?(\d{1,9})", text, re.IGNORECASE)
    if not match:
        return None
    number = int(match[2])
    if not match[1] and dimensions != 1:
        raise InputError(
            f"the rule {number} is a bare number",
            f"For Wolfram's rule write W{number}, or add `dimensions: 1`. Life is B3/S23.",
        )
    if number > 255:
        raise InputError(f"Wolfram's rules run from 0 to 255, so there is no {number}")
    rule = Lookup(LINE, (number >> np.arange(8)) & 1)
    rule.dimensions = 1
    return _named(rule, f"W{number}")


def _map(text: str, dimensions: int | None) -> Rule | None:
    if not text.startswith("MAP"):
        return None
    import base64

    for digits, neighborhood in ((86, MOORE), (22, HEXAGONAL), (6, VON_NEUMANN)):
        if match := re.fullmatch(rf"MAP([A-Za-z0-9+/]{{{digits}}})(?:==)?(?:/(\d{{1,4}}))?", text):
            table = np.unpackbits(np.frombuffer(base64.b64decode(match[1] + "=="), np.uint8))
            if neighborhood is HEXAGONAL and not match[2]:
                # Golly's two-state engines read the bottom pair of neighbours first, and the top pair last.
                table = table[:128].reshape(4, 8, 4).transpose(2, 1, 0).ravel()
            return _decaying(_named(Lookup(neighborhood, table), text), int(match[2] or 2))
    raise InputError(f"{quoted(text)} is not a MAP rule", "MAP is followed by 86, 22 or 6 base64 characters.")


def _larger(text: str, dimensions: int | None) -> Rule | None:
    spelled = text.upper()
    if evans := re.fullmatch(r"(\d+),(\d+),(\d+),(\d+),(\d+)", text):
        spelled = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*evans.groups())
    if not re.match(r"R\d+,", spelled):
        return None
    match = re.fullmatch(
        r"R(\d{1,4}),C(\d{1,4}),(?:M([01]),)?S([\d.,-]*),B([\d.,-]*?)(?:,N([MNC]))?", spelled
    )
    if not match or not 1 <= int(match[1]) <= 500:
        raise InputError(
            f"{quoted(text)} is not a Larger than Life rule",
            "Write R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45, with R up to 500 and NM, NN or NC.",
        )
    neighborhood, middle = ranged(match[6] or "M", int(match[1])), int(match[3] or 0)
    survival, birth = (_count_ranges(part, neighborhood.size + middle) for part in (match[4], match[5]))
    rule = Totalistic(neighborhood, birth, (count - middle for count in survival))
    return _decaying(_named(rule, spelled), int(match[2]))


def _count_ranges(text: str, most: int) -> set[int]:
    counts: set[int] = set()
    for part in filter(None, text.split(",")):
        match = re.fullmatch(r"(\d{1,7})(?:(?:-|\.\.)(\d{1,7}))?", part)
        if not match or int(match[2] or match[1]) > most:
            raise InputError(f"{quoted(part)} is not a count or a range of counts from 0 to {most}")
        counts.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return counts


def _birth_survival(text: str, dimensions: int | None) -> Rule | None:
    body = text.lower().replace("_", "/")
    letter = ""
    if marked := re.fullmatch(r"(.*)([hv])(/\d+)?", body):
        body, letter = marked[1] + (marked[3] or ""), marked[2].upper()
    match = next(filter(None, (re.fullmatch(form, body) for form in _BIRTH_SURVIVAL)), None)
    if not match or (len(body) == 1 and body != "/"):
        return None
    birth, survival = match["birth"] or "", match["survival"] or match.groupdict().get("bare") or ""
    neighborhood = {"H": HEXAGONAL, "V": VON_NEUMANN, "": LINE if dimensions == 1 else MOORE}[letter]
    most = max(map(int, re.findall(r"\d", birth + survival)), default=0)
    if most > neighborhood.size:
        raise InputError(
            f"in {quoted(text)} a cell has {neighborhood.size} neighbours, so it cannot count {most}",
            "A 1-D rule looks like 1/2 (survival/birth) or W30." if neighborhood is LINE else "",
        )
    rule: Rule
    if not re.search("[a-z]", birth + survival):
        rule = Totalistic(neighborhood, map(int, birth), map(int, survival))
        birth, survival = ("".join(sorted(set(counts))) for counts in (birth, survival))
    elif neighborhood is MOORE:
        rule = Lookup(MOORE, isotropic_table(birth, survival))
    else:
        raise InputError(f"the letters in {quoted(text)} need the eight neighbours of a square grid")
    rule.dimensions = 1 if neighborhood is LINE else 2
    states = int(match["states"] or 2)
    name = f"{survival}/{birth}/{states}" if states > 2 else f"B{birth}/S{survival}"
    return _decaying(_named(rule, name + letter), states)
