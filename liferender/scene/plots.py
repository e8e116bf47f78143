"""Reads what a plot counts."""

from collections.abc import Sequence

from liferender.errors import InputError, Problems, quoted, suggestion
from liferender.life.rules import Rule
from liferender.scene.spec import Series
from liferender.scene.syntax.nodes import Node
from liferender.scene.templates import counted_name, counted_state, field_names

MOST_LINES = 16
_OF_ALL_CELLS = "population", "births", "deaths"


def read_series(nodes: Sequence[Node], rule: Rule, problems: Problems) -> tuple[Series, ...]:
    found = list[Series]()
    for node in nodes:
        with problems.catching(node.place):
            found += _series(node.text.strip(), rule)
    if len(series := tuple(dict.fromkeys(found))) > MOST_LINES:
        message = f"a plot of {len(series)} lines is past the limit of {MOST_LINES}"
        problems.add(message, "List those that matter, or split it into two plots.", nodes[0].place)
    return series


def _series(word: str, rule: Rule) -> list[Series]:
    if word.lower() in _OF_ALL_CELLS:
        return [Series(word.lower(), word.lower())]
    if word.lower() == "states":
        if rule.holds_numbers:
            raise InputError(f"{rule.name} has no `states` to plot", "List the numbers to count: [1, 2, 3].")
        return [_of_state(state, rule) for state in range(1, rule.states)]
    counted = next(map(counted_name, field_names(f"{{{word}}}")), None)
    if (state := counted_state(counted or word, rule)) is not None:
        return [_of_state(state, rule)]
    if counted:
        return [Series(counted.lower(), f"count[{counted}]")]
    otherwise = 'Use population, births, deaths, states, a state, or a count such as "count[glider]".'
    known = [*_OF_ALL_CELLS, "states", *rule.state_names.values()]
    raise InputError(f"{quoted(word)} cannot be plotted", suggestion(word, known, otherwise))


def _of_state(state: int, rule: Rule) -> Series:
    return Series(str(state) if rule.holds_numbers else rule.state_name(state), f"count[{state}]", state)
