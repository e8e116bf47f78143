"""The @TREE section of Golly's rule files."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from liferender.errors import InputError
from liferender.formats.pattern import Document
from liferender.life.rules import Rule
from liferender.life.rules.flat_tree import flat_tree
from liferender.life.rules.neighborhood import MOORE, VON_NEUMANN, directions
from liferender.life.rules.tree import DecisionTree

_NEIGHBORHOODS = {4: (VON_NEUMANN, "N W E S C"), 8: (MOORE, "NW NE SW SE N W E S C")}
_MOST_WRITTEN = 1_000_000  # branches


def read(document: Document, lines: Sequence[tuple[int, str]], heading: int, name: str) -> DecisionTree:
    settings: dict[str, int] = {}
    depths: list[int] = []
    nodes: list[list[int]] = []
    number = heading
    for number, line in lines:
        if not nodes and (setting := re.fullmatch(r"num_(\w+)\s*=\s*(\d{1,9})", line)):
            settings[setting[1]] = int(setting[2])
            continue
        states = settings.get("states", 0)
        if not 2 <= states <= 256 or settings.get("neighbors") not in _NEIGHBORHOODS:
            raise document.error(
                number, "a tree starts with num_states (2 to 256) and num_neighbors (4 or 8)"
            )
        if not re.fullmatch(rf"[1-9](\s+\d{{1,9}}){{{states}}}", line):
            raise document.error(number, f"a node is its depth and {states} more numbers")
        depth, *children = map(int, line.split())
        if max(children) >= (states if depth == 1 else len(nodes)):
            raise document.error(number, "this node points to a state or a node that does not exist")
        if depth > 1 and any(depths[child] != depth - 1 for child in children):
            raise document.error(number, f"the children of this node must have depth {depth - 1}")
        depths.append(depth)
        nodes.append(children)
    if not nodes or len(nodes) != settings.get("nodes") or depths[-1] != settings["neighbors"] + 1:
        raise document.error(
            number, "the tree is incomplete: it must have num_nodes nodes, and end with its root"
        )
    neighborhood, order = _NEIGHBORHOODS[settings["neighbors"]]
    return DecisionTree(neighborhood, name, directions(order), np.array(nodes), len(nodes) - 1)


def write(rule: Rule) -> list[str]:
    """The sections of a rule file, for a rule that reads its neighbours in Golly's order."""
    count = 4 if rule.neighborhood is VON_NEUMANN else 8
    order, states = directions(_NEIGHBORHOODS[count][1]), range(rule.states)
    too_large = InputError(
        f"{rule.name} is past the limit of {_MOST_WRITTEN:,} branches for the @TREE in an .rle file",
        "Write a .csv instead.",
    )
    try:
        tree, lines = flat_tree(rule), dict[str, int]()
    except InputError:
        raise too_large from None

    @cache
    def node(depth: int, places: tuple[int, ...]) -> int:
        """Golly reads the cell itself last, so follow our tree for each state that it may be in."""
        if node.cache_info().misses * rule.states > _MOST_WRITTEN:
            raise too_large
        if depth == 1:
            children = [~place for place in places]
        elif order[-depth] in tree.offsets:
            after = (tuple(at if at < 0 else tree.branches[at + state] for at in places) for state in states)
            children = [node(depth - 1, each) for each in after]
        else:
            children = [node(depth - 1, places)] * rule.states
        return lines.setdefault(" ".join(map(str, [depth, *children])), len(lines))

    node(count + 1, tuple(tree.roots[0]))
    sizes = f"num_states={rule.states}", f"num_neighbors={count}", f"num_nodes={len(lines)}"
    colors = [" ".join(map(str, [state, *color])) for state, color in rule.colors.items()]
    names = [f"{state} {name}" for state, name in rule.state_names.items()]
    return ["@TREE", *sizes, *lines, *["@COLORS"] * bool(colors), *colors, *["@NAMES"] * bool(names), *names]
