"""The recursion of HashLife.

The middle half of a square of side 2^k is fixed for 2^(k-2) generations by the square alone, so
that future is worked out once for each distinct square. Here the recursion takes all the squares
of a level together, and the smallest go to the rule as one batch. Most batches are small, so what
counts is the number of calls to numpy.
"""

from collections import defaultdict
from functools import partial

import numpy as np
from cachetools import LRUCache

from liferender.geometry import Array
from liferender.life.engines.bit_rule import bit_rule, counts_in_bits
from liferender.life.forest import LEAF, LEAF_LEVEL, Forest, from_quarters, lengthened, quads
from liferender.life.rules import Rule

_BYTE_BATCH = 256  # squares stepped at once: what the processor's cache holds
_BIT_BATCH = 1024
_FEW = 28
_JUMPS_KEPT = 32  # a level remembers this many lengths of jump
# Where each of the 4 x 4 grandchildren lies among the children of the children.
_GRANDCHILDREN = from_quarters(np.arange(16).reshape(1, 2, 2, 2, 2))[0]
_NINE = _GRANDCHILDREN.take(quads(4)).ravel()
_MIDDLE = _GRANDCHILDREN[1:3, 1:3].ravel()
_FOUR = quads(3).ravel()
# The rows of four leaves, as 32 rows of 32 bits; and the bytes of their middle.
_ROWS = np.arange(4 * LEAF).reshape(2, 2, LEAF).swapaxes(1, 2).ravel()
_MIDDLE_BYTES = np.arange(8 * LEAF).reshape(2 * LEAF, 4)[LEAF // 2 : -LEAF // 2, 1:3].ravel()
_ONE = np.array(1, np.int32)


class Full(Exception):
    pass


class Futures:
    """What is known about the squares of one forest under one rule."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._bit_rule = bit_rule(rule) if counts_in_bits(rule) else None
        self.forest = Forest(has_bits=rule.states == 2)
        self._known: dict[int, LRUCache[tuple[int, int], Array]] = defaultdict(partial(LRUCache, _JUMPS_KEPT))
        self.size = self.capacity = self.work = 0

    def of(self, level: int, nodes: Array, phase: int, generations: int) -> Array:
        """The middle half of each node, that many generations on."""
        known = self._table(level, phase, generations)
        nodes = nodes.astype(np.intp)  # Any other index is converted at each use.
        found = known[nodes]
        missing = nodes[np.logical_not(found)]
        if len(missing):
            known[missing] = places = np.arange(len(missing), dtype=np.int32)
            missing = missing[known[missing] == places]  # Of equal nodes, one was written last.
            known[missing] = 0
            self.size += len(missing)
            self.work += 100 + 10 * len(missing)
            if self.size > self.capacity:
                raise Full
            known[missing] = self._compute(level, missing, phase, generations) + _ONE
            found = known[nodes]
        return found - _ONE

    def _table(self, level: int, phase: int, generations: int) -> Array:
        """For each node, one more than its future, or 0 if that is not known."""
        tables, nodes = self._known[level], self.forest[level].table
        known = tables.get((phase, generations))
        if known is None or len(known) < nodes.count:
            longer = lengthened(np.ones(1, np.int32) if known is None else known, len(nodes.rows))
            known = tables[phase, generations] = longer
        return known

    def _compute(self, level: int, nodes: Array, phase: int, generations: int) -> Array:
        if level == LEAF_LEVEL + 1:
            batch = _BIT_BATCH if self._bit_rule else _BYTE_BATCH
            if len(nodes) <= batch:
                return self._step(nodes, phase, generations)
            firsts = range(0, len(nodes), batch)
            return np.concatenate([self._step(nodes[at : at + batch], phase, generations) for at in firsts])
        below = self.forest[level - 1].table
        children = self.forest[level].table.rows.take(nodes, 0).view(np.int32)
        squares = below.rows.take(children, 0).view(np.int32).reshape(-1, 16)
        if not generations:
            return below.numbers(squares.take(_MIDDLE, 1))
        early = min(generations, 1 << (level - 3))
        nine = self.of(level - 1, below.numbers(squares.take(_NINE, 1)), phase, early)
        four = below.numbers(nine.reshape(-1, 9).take(_FOUR, 1))
        later_phase = (phase + early) % self._rule.phases
        return below.numbers(self.of(level - 1, four, later_phase, generations - early))

    def _step(self, nodes: Array, phase: int, generations: int) -> Array:
        """The futures of squares of four leaves, by the rule itself."""
        leaves, needed = self.forest[LEAF_LEVEL], slice(LEAF // 2 - generations, 3 * LEAF // 2 + generations)
        if not self._bit_rule:
            states = self.forest.opened(LEAF_LEVEL + 1, nodes)[:, needed, needed].transpose(1, 2, 0).copy()
            for done in range(generations):
                states = self._rule.step(states, phase + done)
            return leaves.intern(states.transpose(2, 0, 1))
        children = self.forest[LEAF_LEVEL + 1].table.rows.take(nodes, 0).view(np.int32)
        halves = leaves.table.rows.take(children, 0).view(np.uint16).reshape(-1, 4 * LEAF).take(_ROWS, 1)
        if len(nodes) <= _FEW:  # On a few hundred rows, Python's ints are quicker than numpy.
            bits = int.from_bytes(halves, "little")
            for done in range(generations):
                bits = self._bit_rule.step(bits, 2 * LEAF, phase + done)
            data = bits.to_bytes(halves.nbytes + 8 * LEAF, "little")
            stepped = np.frombuffer(data, np.uint8, halves.nbytes)
            return leaves.table.numbers(stepped.reshape(-1, 8 * LEAF).take(_MIDDLE_BYTES, 1))
        rows = halves.view("<u4").T[needed].copy()
        for done in range(generations):
            rows = self._bit_rule.step_rows(rows, phase + done)
        return leaves.table.numbers((rows.T >> LEAF // 2).astype("<u2", order="C"))
