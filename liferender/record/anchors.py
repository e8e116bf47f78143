"""Where a mark is that goes with some cells: a middle and a size that change smoothly.

A spaceship's cells wobble, but the ground that they cover in a period, seen from the ship, does not.
So whatever repeats is measured by that. The measures are then averaged over the generations around,
which steadies what does not repeat, and eases the change from the one to the other.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import floor, inf

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Point
from liferender.lattice import Lattice
from liferender.life.analysis.cycles import cycle_alone
from liferender.life.cells import Cells
from liferender.life.rules import Ability
from liferender.record.cell_sets import from_each_side
from liferender.record.picking import Picker
from liferender.record.run import Run
from liferender.scene.marks import Anchor, Target
from liferender.scene.selectors import Followed, Listed, Selector, is_area, is_constant

_WINDOW = 6  # generations on either side
_LONGEST_PERIOD, _LARGEST_OBJECT = 64, 500
_SLACK = 0.5  # cells of room for what does not repeat, so that its size seldom has to jump
_MOST_ANCHORS = 1000
# The columns of a table of measures. They are in cell widths, from the middle of the group's first cell.
_MIDDLE, _SIZE, _VELOCITY, _IS_ECHO = slice(0, 2), slice(2, 5), slice(5, 7), 7


class Anchors:
    """It is quick while generations rise."""

    def __init__(self, target: Target, run: Run, lattice: Lattice, shown: Sequence[int]) -> None:
        # Boards that were computed elsewhere may end, or have gaps, beyond those that are shown.
        self._known = None if run.world.rule.can(Ability.STEPS) else set(shown)
        self._target, self._run, self._lattice = target, run, lattice
        self._shapes: dict[bytes, Array] = {}
        self._groups = lru_cache(4 * _WINDOW)(self._groups_at)

    def at(self, time: Fraction | int) -> list[Anchor]:
        """One for each copy or object, and echoes where it shows again across a joined edge."""
        generation = floor(time)
        if self._known and generation not in self._known:
            time = generation = max(now for now in self._known if now < generation)
        reach = 0 if is_constant(self._target.cells) and not self._follows else _WINDOW
        nows = range(max(generation - reach, self._target.follow_from or 0), generation + reach + 1)
        window = {now: self._groups(now) for now in nows if not self._known or now in self._known}
        return [
            anchor
            for source in range(len(window.get(generation, [])))
            for anchor in self._averaged({now: each[source] for now, each in window.items()}, time)
        ]

    @property
    def _follows(self) -> bool:
        return self._target.follow_from is not None

    @cached_property
    def _sources(self) -> tuple[Picker, list[Selector]]:
        """Those that follow have a picker to themselves, so that they take no cells from a colour."""
        picker, cells, first = self._run.picker(()), self._target.cells, self._target.follow_from
        if first is None:
            return picker, [cells]
        taken = [cells] if is_area(cells) else map(Listed, picker.groups(cells, first))
        owners = tuple(Followed(((first, each),)) for each in taken)
        return Picker(self._run.survey, owners), list(owners)

    def _groups_at(self, generation: int) -> list[tuple[Array, Array]]:
        """For each source: the first cell of each of its groups, and their measures."""
        picker, sources = self._sources
        found = []
        for source in sources:
            groups = picker.groups(source, generation)
            if max(len(groups), len(sources)) > _MOST_ANCHORS:
                message = f"this mark would go with more than {_MOST_ANCHORS:,} objects"
                raise InputError(message, "Use `within`.")
            sides = [
                side for each in groups for side in self._sides(each, generation, not is_constant(source))
            ]
            firsts = np.array([first for first, _ in sides], np.int64).reshape(-1, 2)
            found.append((firsts, np.array([measures for _, measures in sides]).reshape(-1, 8)))
        return found

    def _sides(self, cells: Cells, generation: int, are_live: bool) -> list[tuple[Point, Array]]:
        """A group's first cell and measures, as seen from each of its pieces. The innermost is no echo."""
        board = self._run.world.board if are_live else None
        wholes = [each.sorted() for each in from_each_side(cells, board)]
        sides = [((each.xs[0], each.ys[0]), self._measures(each, generation, are_live)) for each in wholes]
        if board:
            x, y, width, height = board.rect
            centre = np.array([x + (width - 1) / 2, y + (height - 1) / 2])
            sides.sort(key=lambda side: np.hypot(*self._upright(side[0] - centre) + side[1][_MIDDLE]))
        return [(first, np.append(measures, index > 0)) for index, (first, measures) in enumerate(sides)]

    def _measures(self, cells: Cells, generation: int, are_live: bool) -> Array:
        rule = self._run.world.rule
        cells = cells.moved(-int(cells.xs[0]), -int(cells.ys[0]))
        if not are_live:
            return self._measured([cells], (0, 0), 0)
        if not rule.can(Ability.PERIOD) or rule.fills_empty_space or cells.population > _LARGEST_OBJECT:
            return self._measured([cells], (0, 0), _SLACK)
        phase = generation % rule.phases
        key = np.stack([cells.xs, cells.ys, cells.states]).tobytes() + bytes([phase])
        if key not in self._shapes:
            cycle, box = cycle_alone(cells, rule, _LONGEST_PERIOD, phase), cells.bounds
            assert box
            self._shapes[key] = (
                self._measured([each.moved(box.x, box.y) for each in cycle.phases], cycle.shift, 0)
                if cycle
                else self._measured([cells], (0, 0), _SLACK)
            )
        return self._shapes[key]

    def _measured(self, phases: list[Cells], shift: Point, slack: float) -> Array:
        velocity = self._upright(np.array(shift)) / len(phases)
        points = np.concatenate(
            [self._upright(np.column_stack([p.xs, p.ys])) - time * velocity for time, p in enumerate(phases)]
        )
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        reach = np.abs(points - middle) + 0.5 + slack
        return np.concatenate([middle, reach.max(axis=0), [np.hypot(*reach.T).max()], velocity])

    def _upright(self, offsets: Array) -> Array:
        """From columns and rows to cell widths."""
        return np.stack(self._lattice.upright(offsets[..., 0], offsets[..., 1]), axis=-1)

    def _averaged(self, window: dict[int, tuple[Array, Array]], time: Fraction | int) -> list[Anchor]:
        def middles_then(now: int) -> Array:
            """Where each group of that generation would be at `time`, on its course."""
            measures = window[now][1]
            return measures[:, _MIDDLE] + measures[:, _VELOCITY] * float(time - now)

        (firsts, own), present = window[floor(time)], middles_then(floor(time))
        sums, weights, rows = np.zeros((len(own), 5)), np.zeros((len(own), 1)), np.arange(len(own))
        # What follows cells may jump any distance, but not from one edge to the other.
        board = self._run.world.board
        sides = board.rect.size if board and board.surface != "P" else ()
        leap = min(filter(lambda side: side > 1, sides), default=inf) / 2 if self._follows else 0
        for now, (cells, measures) in window.items():
            if len(cells):
                middles = self._upright(cells - firsts[:, None]) + middles_then(now)
                distances = np.linalg.norm(middles - present[:, None], axis=2)
                same = distances.argmin(axis=1)
                is_same = distances[rows, same] <= np.maximum(leap, own[:, 4])
                weight = is_same[:, None] * max(0, _WINDOW - abs(float(time - now)))
                sums += weight * np.hstack([middles[rows, same], measures[same, _SIZE]])
                weights += weight
        middles, sizes = np.hsplit(sums / weights, [2])
        off = np.abs(middles - present)
        sizes = np.maximum(sizes, own[:, _SIZE] + np.column_stack([off, np.hypot(*off.T)]) - _SLACK)
        table = np.column_stack([middles, sizes, own[:, _IS_ECHO]])
        return [Anchor((x, y), *row) for (x, y), row in zip(firsts.tolist(), table.tolist(), strict=True)]
