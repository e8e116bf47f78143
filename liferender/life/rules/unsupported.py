"""Families that Golly or LifeViewer run and liferender does not. Their patterns can be drawn as they are."""

import re

from liferender.errors import InputError
from liferender.geometry import Array
from liferender.life.rules import Colors, Rule
from liferender.life.rules.derived import HISTORY_COLORS
from liferender.life.rules.names import notation_of
from liferender.life.rules.neighborhood import MOORE
from liferender.life.rules.super_rules import INVESTIGATOR_COLORS, SUPER_COLORS

_COUNTS = r"[bsgc]?[\d/_][\d/_a-z-]*"  # loosely, any birth and survival notation
_LARGER = r"r\d+,c\d+,.*,n"
_STATES_OR_HISTORY = r"(?:/[cg]?\d+)?(?:history)?"
# What each is called, how it is written, and its states; 0 where the notation tells them.
_FAMILIES = (
    ("a Super rule on a base that it is not defined for", rf"(?:{_COUNTS}|map\S+)super", 26),
    ("an Investigator rule on a base that it is not defined for", rf"(?:{_COUNTS}|map\S+)investigator", 21),
    (
        "a triangular rule",
        rf"[bsgc\d/][bsgc\d/_xyz]+l[beiorv]?{_STATES_OR_HISTORY}|{_LARGER}(?:[@w][\da-f,]+)?l(?:history)?",
        0,
    ),
    ("a hexagonal tripod rule", rf"[bsgc\d/][bsgc\d/_]+ht{_STATES_OR_HISTORY}", 0),
    ("a partitioned (PCA) rule", r"2pca4(?:,\d+){16}", 16),
    ("a BSFKL rule", r"b\d*[/_]?s\d*[/_]?f\d*[/_]?k\d*[/_]?l\d*", 3),
    ("an alternating rule", r"[^|]+\|[^|]+", 0),
)
_COLORS = {"history": HISTORY_COLORS, "super": SUPER_COLORS, "investigator": INVESTIGATOR_COLORS}


class Unsupported(Rule):
    """Holds a pattern at generation 0, and refuses to step it."""

    counts_neighbors = fills_empty_space = False

    def __init__(self, name: str, family: str, states: int, colors: Colors) -> None:
        super().__init__(MOORE, name)
        self.states, self.colors = states, colors
        self._reason = f"{name} is {family}, which liferender does not support"
        self.caveat = f"{self._reason}: only generation 0 can be drawn"

    def step(self, padded: Array, generation: int) -> Array:
        raise InputError(self._reason, "Only generation 0 can be drawn: write a still, with no `start`.")


def parse_unsupported(name: str) -> Unsupported | None:
    text = "".join(name.lower().split())
    if named := re.fullmatch(r"(.+)(super|investigator)", text):
        text = (notation_of(named[1]) or named[1]).lower() + named[2]
    for family, spelling, states in _FAMILIES:
        if re.fullmatch(spelling, text):
            colors = next((each for ending, each in _COLORS.items() if text.endswith(ending)), {})
            return Unsupported(name, family, states or _states_in(text), colors)
    return None


def _states_in(text: str) -> int:
    if text.endswith("history"):
        return 7
    match = re.match(r"(?:r\d+,c|g|[^/|]*/[^/|]*/[cg]?)(\d{1,3})", text)
    return min(256, max(2, int(match[1]))) if match else 2
