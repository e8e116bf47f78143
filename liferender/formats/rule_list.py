"""Phillip Compeau's rule files: one `<centre><neighbours>:<next>` a line, and 0 for all the rest.

As in his course, the board has dead edges.
"""

import re
from collections.abc import Sequence

import numpy as np

from liferender.formats.pattern import Document
from liferender.life.rules import Rule
from liferender.life.rules.neighborhood import MOORE, VON_NEUMANN, directions
from liferender.life.rules.tree import TransitionTable

LINE = re.compile(r"([0-9]{5}|[0-9]{9})\s*:\s*([0-9])")
_NEIGHBORHOODS = {5: (VON_NEUMANN, "N E S W C"), 9: (MOORE, "NW N NE E SE S SW W C")}


def read(document: Document, lines: Sequence[tuple[int, str]], name: str) -> Rule:
    results: dict[str, str] = {}
    for number, line in lines:
        match = LINE.fullmatch(line)
        if not match or len(match[1]) != len(next(iter(results), match[1])):
            fix = "Every line has the same form: 5 or 9 digits, a colon and one digit, as in 01200:1."
            raise document.error(number, "this is not a transition", fix)
        if results.setdefault(match[1], match[2]) != match[2]:
            raise document.error(
                number, f"an earlier line gives {match[1]} another result", "Remove one of them."
            )
    transitions = np.array([list(map(int, key[1:] + key[0] + result)) for key, result in results.items()])
    states, cells = max(2, transitions.max() + 1), transitions.shape[1] - 1
    neighborhood, order = _NEIGHBORHOODS[cells]
    # Each state is a set of its own. The set of them all comes last, for the transition that takes the rest.
    state_sets = np.vstack([np.eye(states, dtype=bool), np.ones(states, bool)])
    transitions = np.vstack([transitions, [*[states] * cells, 0]])
    rule = TransitionTable(neighborhood, name, directions(order), state_sets, transitions)
    rule.needs_edges, rule.file_text = True, _as_table(name, states, results)
    return rule


def _as_table(name: str, states: int, results: dict[str, str]) -> str:
    """The same rule as Golly reads it. Its neighbours start at N, and what is not listed would stay."""
    cells = len(next(iter(results)))
    rows = (key if cells == 5 else key[0] + key[2:] + key[1] for key in results)
    variables = [f"any{place}" for place in range(cells)]
    lines = (
        f"@RULE {name}\n@TABLE\nn_states:{states}",
        f"neighborhood:{'vonNeumann' if cells == 5 else 'Moore'}\nsymmetries:none",
        *(f"var {variable}={{{','.join(map(str, range(states)))}}}" for variable in variables),
        *(",".join(row + result) for row, result in zip(rows, results.values(), strict=True)),
        ",".join([*variables, "0"]),
    )
    return "\n".join(lines)
