"""A rule's flat tree gives what the rule itself does."""

from pathlib import Path

import numpy as np
import pytest

from liferender.life.rules.flat_tree import flat_tree
from liferender.scene.syntax.nodes import Node
from liferender.scene.worlds.rules import resolve_rule
from liferender.sources import Sources

RULES = [
    "B3/S23", "B2-a/S12", "B2/S34H", "B2/S013V", "B0123/S012", "345/2/4", "23/3/256", "LifeHistory",
    "R1,C3,S2-4,B3,NW1210A0121,012", "W30", "Wireworld", "Langtons-Loops", "JvN29", "Nobili32", "Hutton32",
    "LifeSuper", "B2/S34HSuper", "LifeInvestigator", "ExtendedLife", "W1599,K3,T", "W777777777777,K4,R9,T",
    "W4000000000,R2",
]  # fmt: skip


@pytest.mark.parametrize("name", RULES)
def test_it_agrees_with_the_rule_on_random_neighbourhoods(name):
    rule, _ = resolve_rule(Node(None, Path(), name), None, Sources())
    tree, random, radius, count = flat_tree(rule), np.random.default_rng(1), rule.radius, 6000
    # Each neighbourhood draws on a few states and much empty space, as those of real patterns do.
    few = random.integers(rule.states, size=(8, count)) * (np.arange(8) > 1)[:, None]
    picks = random.integers(random.integers(3, 9, count), size=(2 * radius + 1, 2 * radius + 1, count))
    boards = few[picks, np.arange(count)].astype(np.uint8)
    for phase, roots in enumerate(tree.roots):
        nodes = np.take(roots, boards[radius, radius])
        for dx, dy in tree.offsets:
            later = np.take(tree.branches, nodes.clip(0) + boards[radius + dy, radius + dx])
            nodes = np.where(nodes < 0, nodes, later)
        assert np.array_equal(~nodes, rule.step(boards, phase)[0, 0])
