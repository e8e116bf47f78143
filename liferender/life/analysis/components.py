"""Connected components of many links at once."""

import numpy as np

from liferender.geometry import Array
from liferender.life.rules.base import Rule


def numbered_groups(count: int, starts: Array, ends: Array) -> Array:
    """For each of `count` things a number from 0, the same for those that links join."""
    roots = _roots(count, starts, ends)
    return (np.cumsum(roots == np.arange(count)) - 1)[roots]


def _roots(count: int, starts: Array, ends: Array) -> Array:
    """Union-find over all links at once."""
    parent = np.arange(count)
    while len(starts):
        np.minimum.at(parent, np.maximum(starts, ends), np.minimum(starts, ends))
        while not np.array_equal(grandparent := parent[parent], parent):
            parent = grandparent
        starts, ends = parent[starts], parent[ends]
        apart = starts != ends
        starts, ends = starts[apart], ends[apart]
    return parent


def can_be_split(rule: Rule) -> bool:
    """Whether its objects have names: an apgcode holds two states, and needs the rule's symmetries."""
    return rule.is_known and rule.states == 2 and rule.radius == 1 and not rule.fills_empty_space
