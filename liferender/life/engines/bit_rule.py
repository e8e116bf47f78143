"""Two-state rules of range 1 as logic, so that one operation works on a whole row or board of bits.

Shifting the bits of a board puts each cell's neighbour in that cell's place. A rule is then a
circuit from nine such boards to the next generation. The circuit is derived from what the rule
itself does to each of the 512 neighbourhoods, so it is right for any notation, B0 included.

A rule that only counts eight neighbours gets a much shorter circuit: the neighbours are added one
binary digit after another, and the answer is made from the digits. Life has the shortest, by hand.

No circuit uses "not". An empty neighbourhood stays empty, so that is never needed, and Python's
integers stay positive.
"""

import operator
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from liferender.geometry import Array
from liferender.life.rules import Rule
from liferender.life.rules.derived import DeadBackground
from liferender.life.rules.totalistic import Totalistic

Bits = Any  # an array of words, or one long int

_NEIGHBORHOODS = (np.arange(512) >> np.arange(8, -1, -1)[:, None] & 1).astype(np.uint8).reshape(3, 3, 512)
_ALIVE = _NEIGHBORHOODS[1, 1]
_COUNTS = _NEIGHBORHOODS.sum(axis=(0, 1), dtype=np.uint8) - _ALIVE
_LIFE = (_COUNTS | _ALIVE) == 3
_LIFE_OPERATIONS = 23


def counts_in_bits(rule: Rule) -> bool:
    """Whether the rule's circuit is sure to be short. On arrays a long one is slower than the rule itself."""
    counting = rule.base if isinstance(rule, DeadBackground) else rule.plain
    return isinstance(counting, Totalistic) and rule.radius == 1 and not rule.fills_empty_space


@lru_cache(maxsize=32)
def bit_rule(rule: Rule) -> "BitRule":
    return BitRule(rule)


class BitRule:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    @cached_property
    def _phases(self) -> list["_Phase"]:
        """Made at the first step, since a still of generation 0 needs none."""
        return [_Phase(self._rule.step(_NEIGHBORHOODS, phase)[0, 0]) for phase in range(self._rule.phases)]

    @cached_property
    def effort(self) -> int:
        """About how many times as long as Life's a generation takes."""
        return max(1, self._phases[0].operations // _LIFE_OPERATIONS)

    def step(self, bits: int, pitch: int, generation: int) -> int:
        """Rows of `pitch` bits, laid end to end. The two ends of a row are taken as next to other rows."""
        phase = self._phases[generation % len(self._phases)]
        left, right = bits << 1, bits >> 1
        if not phase.only_counts:
            above = [row << pitch for row in (left, bits, right)]
            return phase.answer(*above, left, bits, right, *(row >> pitch for row in (left, bits, right)))
        pair_ones, pair_twos, ones, twos = _added(left, bits, right)
        return phase.answer(
            bits, pair_ones, pair_twos, ones << pitch, twos << pitch, ones >> pitch, twos >> pitch
        )

    def step_rows(self, rows: Array, generation: int) -> Array:
        """The first axis is y, and a row is one word. The top and bottom rows are lost, and the end bits."""
        phase, one = self._phases[generation % len(self._phases)], _ONES[rows.itemsize]
        left, right = rows + rows, rows >> one
        if not phase.only_counts:
            parts = slice(-2), slice(1, -1), slice(2, None)
            return phase.answer(*(column[part] for part in parts for column in (left, rows, right)))
        pair_ones, pair_twos, ones, twos = _added(left, rows, right)
        return phase.answer(
            rows[1:-1], pair_ones[1:-1], pair_twos[1:-1], ones[:-2], twos[:-2], ones[2:], twos[2:]
        )


_ONES = {4: np.array(1, np.uint32), 8: np.array(1, np.uint64)}  # numpy is slower with a plain 1


def _added(left: Bits, middle: Bits, right: Bits) -> tuple[Bits, Bits, Bits, Bits]:
    """The ones and twos of the sum of `left` and `right`, then of all three. `left` is used up."""
    pair_ones = left ^ right
    left &= right
    twos = pair_ones & middle
    twos |= left
    return pair_ones, left, pair_ones ^ middle, twos


class _Phase:
    """The logic of one generation, given its outcome for each neighbourhood."""

    answer: Callable[..., Bits]

    def __init__(self, table: Array) -> None:
        by_count = np.zeros((16, 2), np.uint8)
        by_count[_COUNTS, _ALIVE] = table
        by_count[9:] = by_count[8]
        self.only_counts = bool((by_count[_COUNTS, _ALIVE] == table).all())
        if (table == _LIFE).all():
            self.answer, self.operations = _life, _LIFE_OPERATIONS
        elif self.only_counts:
            self._circuit = _Circuit(by_count.ravel())
            self.answer, self.operations = self._from_sums, 26 + len(self._circuit.gates)
        else:
            self.answer = circuit = _Circuit(table)
            self.operations = 8 + len(circuit.gates)

    def _from_sums(
        self,
        alive: Bits,
        ones: Bits,
        twos: Bits,
        ones_up: Bits,
        twos_up: Bits,
        ones_down: Bits,
        twos_down: Bits,
    ) -> Bits:
        outer = ones_up ^ ones_down
        carry = ones_up & ones_down | ones & outer
        ones ^= outer
        outer, inner = twos_up ^ twos_down, twos ^ carry
        outer_fours, inner_fours = twos_up & twos_down, twos & carry
        fours = outer_fours ^ inner_fours ^ outer & inner
        return self._circuit(outer_fours & inner_fours, fours, outer ^ inner, ones, alive)


def _life(
    alive: Bits, ones: Bits, twos: Bits, ones_up: Bits, twos_up: Bits, ones_down: Bits, twos_down: Bits
) -> Bits:
    """From the sums of the two cells beside each cell, the three above it and the three below."""
    # Done in place where possible: this is the innermost loop.
    outer, carry = ones_up ^ ones_down, ones_up & ones_down
    carry |= ones & outer
    ones ^= outer
    # Two or three neighbours: exactly one of the four twos is set.
    outer = twos_up ^ twos_down
    outer ^= twos ^ carry
    carry |= twos
    carry ^= twos_up | twos_down
    outer &= carry
    ones |= alive
    outer &= ones
    return outer


class _Circuit:
    """Gates that compute a truth table whose first entry is 0. The first input is the index's top bit.

    The table is split on one input after another, as in a binary decision diagram. Each wire is
    known by its own truth table, held as an int, so that no function is computed twice.
    """

    def __init__(self, table: Array) -> None:
        self._size, count = len(table), len(table).bit_length() - 1
        self._inputs = [_as_int(np.arange(len(table)) >> place & 1) for place in reversed(range(count))]
        self._wires = {function: wire for wire, function in enumerate(self._inputs)}
        self.gates: list[tuple[Callable[[Bits, Bits], Bits], int, int]] = []
        self._output = self._wires[self._built(_as_int(table), 0)]

    def __call__(self, *inputs: Bits) -> Bits:
        wires = list(inputs)
        for operation, one, other in self.gates:
            wires.append(operation(wires[one], wires[other]))
        return wires[self._output]

    def _gate(self, operation: Callable[[Bits, Bits], Bits], one: int, other: int) -> int:
        function: int = operation(one, other)
        if function not in self._wires:
            self.gates.append((operation, self._wires[one], self._wires[other]))
            self._wires[function] = len(self._wires)
        return function

    def _built(self, function: int, depth: int) -> int:
        """Give a wire to a function that does not depend on the first `depth` inputs."""
        if function in self._wires:
            return function
        switch, half, gate = self._inputs[depth], self._size >> depth + 1, self._gate
        if not function:
            return gate(operator.xor, switch, switch)
        off, on = function & ~switch, function & switch
        off, on = off | off << half, on | on >> half
        if off == on:
            return self._built(function, depth + 1)
        is_negated = on & 1
        if is_negated:
            on ^= (1 << self._size) - 1
        for part in filter(None, (off, on)):
            self._built(part, depth + 1)
        if is_negated and off == on:
            return gate(operator.xor, switch, off)
        change = gate(operator.xor, off, on) if off and on else off or on
        if is_negated:
            either = gate(operator.or_, switch, change)
            return gate(operator.xor, either, on) if on else either
        both = gate(operator.and_, switch, change)
        return gate(operator.xor, both, off) if off else both


def _as_int(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags.astype(bool), bitorder="little").tobytes(), "little")
