"""The @TABLE section of Golly's rule files: transitions with variables and symmetries."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import factorial, prod

import numpy as np

from liferender.errors import quoted, suggestion
from liferender.feedback import note
from liferender.formats.pattern import Document
from liferender.life.rules.neighborhood import HEXAGONAL, MOORE, ROW, VON_NEUMANN, directions
from liferender.life.rules.tree import TransitionTable

_MOST_TRANSITIONS = 2_000_000
_COMMON = ("none", "permute")
_SQUARE = (*_COMMON, "rotate4", "rotate4reflect", "reflect_horizontal")
_NEIGHBORHOODS = {
    "moore": (MOORE, "N NE E SE S SW W NW", (*_SQUARE, "rotate8", "rotate8reflect")),
    "vonneumann": (VON_NEUMANN, "N E S W", _SQUARE),
    "hexagonal": (HEXAGONAL, "N E SE S W NW", (*_COMMON, "rotate2", "rotate3", "rotate6", "rotate6reflect")),
    "onedimensional": (ROW, "W E", (*_COMMON, "reflect")),
}
_SETTING = re.compile(r"(n_states|neighbou?rhood|symmetries)\s*:\s*(.*)", re.IGNORECASE)
States = tuple[int, ...]  # in the order written, which decides between transitions that overlap


def read(document: Document, lines: Sequence[tuple[int, str]], heading: int, name: str) -> TransitionTable:
    table = _Table(document)
    for number, line in lines:
        table.add(number, line)
    return table.rule(heading, name)


class _Table:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._settings: dict[str, str] = {}
        self._variables: dict[str, States] = {}
        self._sets: dict[frozenset[int], int] = {}
        self._transitions: list[tuple[int, list[States], list[str]]] = []  # line, entries, their words
        self._rows: list[tuple[int, ...]] = []
        self._overlong: list[int] = []

    def add(self, number: int, line: str) -> None:
        if setting := _SETTING.fullmatch(line):
            self._set(number, setting[1].lower().replace("ou", "o"), setting[2])
            return
        self._check_settings(number)
        if variable := re.fullmatch(r"var\s+([^\s={]+)[\s={]+(.*?)\}?", line):
            words = re.split(r"[\s,]+", variable[2].strip(" \t,"))
            values = (self._states_of(number, word) for word in words)
            self._variables[variable[1]] = tuple(dict.fromkeys(chain(*values)))
        else:
            words = self._words(number, line)
            self._transitions.append((number, [self._states_of(number, word) for word in words], words))

    def _set(self, number: int, key: str, value: str) -> None:
        if key != "symmetries" and (self._transitions or self._variables):
            raise self._document.error(number, f"{key} must come before the variables and transitions")
        if key == "n_states" and not (re.fullmatch(r"\d{1,3}", value) and 2 <= int(value) <= 256):
            raise self._document.error(number, "n_states must be from 2 to 256", column=value)
        if key == "neighborhood" and value.lower() not in _NEIGHBORHOODS:
            fix = "Use Moore, vonNeumann, hexagonal or oneDimensional."
            raise self._document.error(number, f"unknown neighborhood {quoted(value)}", fix, value)
        self._settings[key] = value.lower()
        if len(self._settings) == 3:
            *_, allowed = _NEIGHBORHOODS[self._settings["neighborhood"]]
            symmetry = self._settings["symmetries"]
            if symmetry not in allowed:
                message = f"this neighborhood has no symmetry {quoted(symmetry)}"
                raise self._document.error(number, message, suggestion(symmetry, allowed))

    def _check_settings(self, number: int) -> None:
        if len(self._settings) < 3:
            fix = "A table starts with lines such as n_states:4, neighborhood:Moore and symmetries:none."
            raise self._document.error(number, "n_states, neighborhood or symmetries is missing", fix)

    def _states_of(self, number: int, word: str) -> States:
        if word in self._variables:
            return self._variables[word]
        states = int(self._settings["n_states"])
        if re.fullmatch(r"\d{1,3}", word) and int(word) < states:
            return (int(word),)
        message = f"{quoted(word)} is neither a variable nor one of this rule's {states} states"
        raise self._document.error(number, message, column=word)

    def _words(self, number: int, line: str) -> list[str]:
        """The entries of a transition. Golly ignores whatever follows them."""
        length = _NEIGHBORHOODS[self._settings["neighborhood"]][0].size + 2
        words = re.split(r"[\s,]+", line.strip(","))
        if len(words) == 1 or re.match(rf"\d{{{length}}}", line):
            words = list(words[0])
        if len(words) < length:
            raise self._document.error(number, f"a transition here has {length} entries, not {len(words)}")
        if any(word.isdecimal() or word in self._variables for word in words[length : length + 1]):
            self._overlong.append(number)
        *inputs, result = words[:length]
        state = None if result in self._variables else re.match(r"\d+", result)
        return [*inputs, state[0] if state else result]

    def _expand(self, number: int, entries: list[States], words: list[str]) -> None:
        meanings, symmetry = dict(zip(words, entries, strict=True)), self._settings["symmetries"]
        if len(entries[-1]) > 1 and words[-1] not in words[:-1]:
            raise self._document.error(number, f"the result {quoted(words[-1])} must be one of the inputs")
        repeated = (word for word, uses in Counter(words).items() if uses > 1 and len(meanings[word]) > 1)
        bound = sorted(repeated, reverse=True)  # Golly runs through the first in the alphabet fastest.
        self._check_room(number, prod(len(meanings[word]) for word in bound))
        for values in product(*(meanings[word] for word in bound)):
            chosen = meanings | {word: (value,) for word, value in zip(bound, values, strict=True)}
            centre, *ring = (
                self._sets.setdefault(frozenset(chosen[word]), len(self._sets)) for word in words[:-1]
            )
            if symmetry == "permute":
                self._check_room(number, factorial(len(ring)) // prod(map(factorial, Counter(ring).values())))
            self._rows += [(*turned, centre, *chosen[words[-1]]) for turned in _images(tuple(ring), symmetry)]

    def _check_room(self, number: int, more: int) -> None:
        if len(self._rows) + more > _MOST_TRANSITIONS:
            message = f"the table expands past the limit of {_MOST_TRANSITIONS:,} transitions"
            raise self._document.error(number, message, "Convert it to a @TREE with Golly's RuleTableToTree.")

    def rule(self, heading: int, name: str) -> TransitionTable:
        """As in Golly, the last symmetry named holds for every transition, wherever it stands."""
        self._check_settings(heading)
        for transition in self._transitions:
            self._expand(*transition)
        if self._overlong:
            place = self._document.place(self._overlong[0]) or name
            note(f"{place}: a transition has more entries than the neighborhood takes; the rest are ignored")
        neighborhood, order, _ = _NEIGHBORHOODS[self._settings["neighborhood"]]
        state_sets = np.zeros((len(self._sets), int(self._settings["n_states"])), bool)
        for states, index in self._sets.items():
            state_sets[index, list(states)] = True
        transitions = np.array(self._rows, np.int32).reshape(-1, neighborhood.size + 2)
        return TransitionTable(neighborhood, name, directions(order + " C"), state_sets, transitions)


def _images(ring: tuple[int, ...], symmetry: str) -> set[tuple[int, ...]]:
    """A ring of neighbours, listed clockwise, in every arrangement that the symmetry allows."""
    if symmetry == "permute":
        return set(_orderings(ring))
    rings = [ring]
    if "reflect" in symmetry:
        rings.append(ring[::-1] if len(ring) == 2 else (ring[0], *ring[:0:-1]))
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    return {each[at:] + each[:at] for each in rings for at in range(0, len(ring), len(ring) // turns)}


def _orderings(items: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if len(set(items)) == 1:
        yield items
        return
    for item in set(items):
        at = items.index(item)
        yield from ((item, *rest) for rest in _orderings(items[:at] + items[at + 1 :]))
