"""Reads rule strings: B3/S23 and the other spellings that Golly knows."""

import base64
import re

import numpy as np

from liferender.errors import InputError, quoted
from liferender.feedback import note
from liferender.life.rules import Rule
from liferender.life.rules.derived import DeadBackground, History, decaying
from liferender.life.rules.names import notation_of
from liferender.life.rules.neighborhood import HEXAGONAL, LINE, MOORE, VON_NEUMANN, Neighborhood
from liferender.life.rules.totalistic import Totalistic

_COUNTS = r"(?:\d-?[cekainyqjrtwzomp]*)*"
_STATES = r"(?:/[cg]?(?P<states>\d{1,4}))?"
_RANGE = r"(\d)-(?=(\d))"
_BIRTH_SURVIVAL = (
    rf"b(?P<birth>{_COUNTS})(?:/?s(?P<survival>{_COUNTS})|/(?P<bare>{_COUNTS}))?{_STATES}",
    rf"s(?P<survival>{_COUNTS})(?:/?b(?P<birth>{_COUNTS}))?{_STATES}",
    rf"(?P<survival>{_COUNTS})/b?(?P<birth>{_COUNTS}){_STATES}",
    rf"g(?P<states>\d{{1,4}})/?b(?P<birth>{_COUNTS})/?s(?P<survival>{_COUNTS})",
)


def parse_rule(text: str, dimensions: int | None = None) -> Rule | None:
    """The rule that a string spells, or None if it is in no notation and so may be a name."""
    text = "".join(text.split())
    if text.lower().endswith("history"):
        return _history(text[:-7])
    if re.match(r"(?i)m(s,d)?\d+[,;]", text):
        from liferender.life.rules.margolus import parse_margolus

        return parse_margolus(text)
    rule = _wolfram(text, dimensions) or _map(text) or _larger(text) or _birth_survival(text, dimensions)
    # With a greater range it depends on the board, which is not known yet.
    if rule and rule.dimensions == 2 and rule.states == 2 and rule.radius == 1 and rule.fills_empty_space:
        return DeadBackground(rule)
    return rule


def parse_base(prefix: str) -> Rule | None:
    """The rule before History, Super or Investigator, in its true states even with B0."""
    text = notation_of(prefix) or prefix
    return _map(text, is_a_base=True) or _wolfram(text, None) or _larger(text) or _birth_survival(text, None)


def _history(prefix: str) -> Rule | None:
    base = parse_base(prefix)
    if base is None:
        return None
    if base.states > 2 or base.dimensions != 2 or base.fills_empty_space:
        raise InputError(f"History needs a two-state rule of the plane without B0, not {quoted(prefix)}")
    return History(base)


def _wolfram(text: str, dimensions: int | None) -> Rule | None:
    match = re.fullmatch(r"(?i)(w|rule)?(\d{1,9})|w(\d+)(?:,k(\d{1,9}))?(?:,r(\d{1,9}))?(,t)?", text)
    if not match:
        return None
    number = match[2] or match[3]
    if match[2] and not match[1] and dimensions != 1:
        raise InputError(
            f"the rule {number} is a bare number",
            f"For Wolfram's rule write W{number}, or add `dimensions: 1`. Life is B3/S23.",
        )
    from liferender.life.rules.wolfram import Wolfram, rule_number

    return Wolfram(rule_number(number), int(match[4] or 2), int(match[5] or 1), bool(match[6]))


def _map(text: str, is_a_base: bool = False) -> Rule | None:
    if not text.startswith("MAP"):
        return None
    from liferender.life.rules.lookup import Lookup

    for digits, neighborhood in ((86, MOORE), (22, HEXAGONAL), (6, VON_NEUMANN)):
        if match := re.fullmatch(rf"MAP([A-Za-z0-9+/]{{{digits}}})(?:==)?(?:/(\d{{1,4}}))?", text):
            table = np.unpackbits(np.frombuffer(base64.b64decode(match[1] + "=="), np.uint8))
            if neighborhood is HEXAGONAL and not (match[2] or is_a_base):
                # Golly's two-state engines read the bottom pair of neighbours first, and the top pair last.
                table = table[:128].reshape(4, 8, 4).transpose(2, 1, 0).ravel()
            return decaying(Lookup(neighborhood, text, table), int(match[2] or 2))
    raise InputError(f"{quoted(text)} is not a MAP rule", "MAP is followed by 86, 22 or 6 base64 characters.")


def _larger(text: str) -> Rule | None:
    if "," not in text and not re.match(r"(?i)(g\d+)?r\d+b\d+t", text):
        return None
    from liferender.life.rules.larger import parse_larger

    return parse_larger(text)


def _birth_survival(text: str, dimensions: int | None) -> Rule | None:
    body = text.lower().replace("_", "/")
    letter = ""
    if marked := re.fullmatch(r"(.*)([hv])(/[cg]?\d+)?", body):
        body, letter = marked[1] + (marked[3] or ""), marked[2].upper()
    match = next(filter(None, (re.fullmatch(form, body) for form in _BIRTH_SURVIVAL)), None)
    if not match or (len(body) == 1 and body != "/"):
        return None
    birth, survival = match["birth"] or "", match["survival"] or match.groupdict().get("bare") or ""
    neighborhood = {"H": HEXAGONAL, "V": VON_NEUMANN, "": LINE if dimensions == 1 else MOORE}[letter]
    _check_conditions(text, birth + survival, neighborhood)
    if meant := _in_full(text):
        ends = re.sub(_RANGE, r"\1", text)
        fix = f"List the counts: {meant} for all of them, or {ends} for the two ends."
        raise InputError(f"{quoted(text)} has a range of counts, but this notation has no ranges", fix)
    birth, survival = (_each_count_once(text, conditions) for conditions in (birth, survival))
    return _with_conditions(neighborhood, letter, birth, survival, int(match["states"] or 2))


def _in_full(text: str) -> str | None:
    """With ranges of counts written out. None if that is how Golly reads it, which runs S1-5 as S15."""
    meant = re.sub(_RANGE, lambda match: "".join(map(str, range(int(match[1]), int(match[2])))), text)
    return None if meant == re.sub(_RANGE, r"\1", text) else meant


def as_golly_reads(text: str) -> str:
    """The rule that a pattern file names. The pattern was made under Golly's reading of it."""
    rule, colon, board = text.partition(":")
    body = "".join(rule.lower().split()).replace("_", "/")
    if _in_full(rule) and any(re.fullmatch(f"{form}[hv]?(history)?", body) for form in _BIRTH_SURVIVAL):
        rule = re.sub(_RANGE, r"\1", rule)
        note(f"{quoted(text)} has no range of counts: as in Golly, it is {rule}")
    return rule + colon + board


def _each_count_once(text: str, conditions: str) -> str:
    """As Golly runs a count that comes twice: later letters add to the first, or with - take away."""
    written: dict[str, list[str]] = {}
    for count, rest in re.findall(r"(\d)(\D*)", conditions):
        written.setdefault(count, []).append(rest)
    merged = ""
    for count, parts in written.items():
        starts_with_all, letters = not parts[0].isalpha(), ""
        for part in parts:
            letters = "".join(letter for letter in letters if letter not in part)
            letters += part.lstrip("-") if part.startswith("-") == starts_with_all else ""
        condition = count + "-" * starts_with_all + letters if letters else count * starts_with_all
        if len(set(parts)) > 1 and not all(map(str.isalpha, parts)):
            meaning = condition or f"no {count}"
            note(f"{quoted(text)} gives {count} more than once; as in Golly, that is {meaning}")
        merged += condition
    return merged


def _check_conditions(text: str, conditions: str, neighborhood: Neighborhood) -> None:
    most = max(map(int, re.findall(r"\d", conditions)), default=0)
    if most > neighborhood.size:
        raise InputError(
            f"in {quoted(text)} a cell has {neighborhood.size} neighbours, so it cannot count {most}",
            "A 1-D rule looks like 1/2 (survival/birth) or W30." if neighborhood is LINE else "",
        )
    if re.search("[a-z]", conditions) and neighborhood not in (MOORE, HEXAGONAL):
        raise InputError(
            f"the letters in {quoted(text)} need the eight neighbours of a square, or a hexagon's six"
        )


def _with_conditions(neighborhood: Neighborhood, letter: str, birth: str, survival: str, states: int) -> Rule:
    """`letter` ends the rule's name, and stands for its neighbourhood."""
    has_letters = bool(re.search("[a-z]", birth + survival))
    if not has_letters:
        birth, survival = ("".join(sorted(set(counts) - {"-"})) for counts in (birth, survival))
    name = (f"{survival}/{birth}/{states}" if states > 2 else f"B{birth}/S{survival}") + letter
    if has_letters:
        from liferender.life.rules.lookup import Lookup, isotropic_table

        return decaying(Lookup(neighborhood, name, isotropic_table(neighborhood, birth, survival)), states)
    return decaying(Totalistic(neighborhood, name, map(int, birth), map(int, survival)), states)
