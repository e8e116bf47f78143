"""Where objects are at any generation if nothing disturbs them, and which of them may meet.

The idea. An object that repeats stays inside a box that moves in a straight line. Two objects can act on
each other only while their boxes are within two ranges, and that is an interval of time which takes a
few divisions to find, however far off it is.

What is proved. If no such interval lies ahead, the objects never meet. The reverse is not claimed: two
boxes may overlap while the objects in them pass. Only running the pattern tells.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, floor

import numpy as np

from liferender.geometry import Array, Point, Rect, enclosing
from liferender.life.analysis.cycles import Cycle
from liferender.life.analysis.index import ABSENT, CellIndex
from liferender.life.analysis.symmetry import touching
from liferender.life.cells import Cells

_PAIRS = 200_000  # of boxes, that are compared at once
_FOR_EVER = 2**60  # generations


class Trajectories:
    """At `generation`, each object is in the first phase of its cycle, with its corner at its origin."""

    def __init__(self, cycles: Sequence[Cycle], origins: Array | Sequence[Point], generation: int) -> None:
        self.cycles, self.generation = cycles, generation
        self.origins = np.asarray(origins, np.int64).reshape(-1, 2)
        self._phases: dict[tuple[int, int], tuple[Cells, Array]] = {}
        # Boxes are measured from here, which keeps floats exact far from (0, 0).
        self.anchor: Array = self.origins[0] if len(cycles) else np.zeros(2, np.int64)

    def __len__(self) -> int:
        return len(self.cycles)

    def select(self, chosen: Array) -> "Trajectories":
        cycles = [self.cycles[number] for number in np.flatnonzero(chosen).tolist()]
        return Trajectories(cycles, self.origins[chosen], self.generation)

    @cached_property
    def periods(self) -> Array:
        return np.array([cycle.period for cycle in self.cycles], np.int64)

    @cached_property
    def shifts(self) -> Array:
        return np.array([cycle.shift for cycle in self.cycles], np.int64).reshape(-1, 2)

    @property
    def is_moving(self) -> Array:
        return np.asarray(self.shifts.any(axis=1))

    @cached_property
    def velocities(self) -> Array:
        return self.shifts / self.periods[:, None]

    @cached_property
    def boxes(self) -> Array:
        """For each, its lowest and its highest (x, y), from the `anchor`."""
        own = np.array([cycle.box for cycle in self.cycles]).reshape(-1, 2, 2)
        return own + (self.origins - self.anchor)[:, None]

    @cached_property
    def _copies(self) -> dict[int, dict[Cycle, list[int]]]:
        """The numbers of the objects, by period and by cycle."""
        copies: dict[int, dict[Cycle, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, cycle in enumerate(self.cycles):
            copies[cycle.period][cycle].append(number)
        return copies

    def cells(self, generation: int) -> tuple[Cells, Array]:
        """Where they would be at any generation, earlier ones too; and whose each cell is."""
        parts, owners = [], [np.empty(0, np.int64)]
        for period in self._copies:
            laps, phase = divmod(generation - self.generation, period)
            cells, whose = self._phase(period, phase)
            dx, dy = (self.shifts[whose] * laps).T
            parts.append(Cells(cells.xs + dx, cells.ys + dy, cells.states))
            owners.append(whose)
        return Cells.joined(parts), np.concatenate(owners)

    def _phase(self, period: int, phase: int) -> tuple[Cells, Array]:
        if (period, phase) not in self._phases:
            parts, owners = [], []
            for cycle, numbers in self._copies[period].items():
                cells, (xs, ys) = cycle.phases[phase], self.origins[numbers].T[:, :, None]
                states = np.tile(cells.states, len(numbers))
                parts.append(Cells((xs + cells.xs).ravel(), (ys + cells.ys).ravel(), states))
                owners.append(np.repeat(numbers, cells.population))
            self._phases[period, phase] = Cells.joined(parts), np.concatenate(owners)
        return self._phases[period, phase]

    def are_whole(self, index: CellIndex, generation: int) -> Array:
        """Which are among the cells of that generation, and on course."""
        cells, owners = self.cells(generation)
        return np.bincount(owners, ~index.holds(cells), len(self)) == 0

    def are_free(self, index: CellIndex, generation: int) -> Array:
        """Which are whole, and touched by no other live cell."""
        cells, owners = self.cells(generation)
        near = index.around(cells, [(0, 0), *touching(self.cycles[0].rule.neighborhood)])
        # Each is judged alone, since the course of a ship that is gone may cross another's cells.
        claims = owners * (index.cells.population + 1) + near
        is_foreign = (near != ABSENT) & ~np.isin(claims, claims[0], kind="sort")
        return np.bincount(owners, is_foreign.any(axis=0) | ~index.holds(cells), len(self)) == 0

    def clearance(self, cells: Cells, generation: int, is_free: Array) -> int:
        """For how many more generations nothing else can reach any of them, even at the speed of light."""
        boxes = self.boxes + self.velocities[:, None] * (generation - self.generation)
        places = np.stack([cells.xs, cells.ys]) - self.anchor[:, None]
        sizes = np.bincount(self.cells(generation)[1], minlength=len(self)) * is_free
        soonest = np.inf
        for (low, high), size, velocity in zip(boxes, sizes.tolist(), self.velocities, strict=True):
            if size < cells.population:
                gaps = np.maximum(*np.maximum(low[:, None] - places, places - high[:, None]))
                soonest = min(soonest, (np.partition(gaps, size)[size] - 2) / (1 + np.abs(velocity).max()))
            if soonest < 1:
                return 0
        return int(min(soonest, _FOR_EVER))

    def removed_from(self, cells: Cells, generation: int) -> Cells:
        """The cells of a generation, less those objects that are whole and on course by then."""
        index, (own, owners) = CellIndex(cells), self.cells(generation)
        found = index.find(own.xs, own.ys)
        is_whole = np.bincount(owners, np.append(index.cells.states, 0)[found] != own.states) == 0
        is_kept = np.ones(cells.population, bool)
        is_kept[found[is_whole[owners]]] = False
        return index.cells.select(is_kept)

    def box_of(self, rect: Rect) -> Array:
        """A rectangle in the form of `boxes`."""
        return np.asarray(np.array([rect.corner, (rect.right - 1, rect.bottom - 1)]) - self.anchor, float)

    def rect(self, number: int, generation: int) -> Rect:
        """A rectangle that holds an object at that generation."""
        drift = self.velocities[number] * (generation - self.generation)
        (left, top), (right, bottom) = self.boxes[number] + drift
        rect = Rect.between(ceil(left), ceil(top), floor(right) + 1, floor(bottom) + 1)
        return rect.moved(*self.anchor.tolist())

    def rect_of_all(self, generation: int) -> Rect | None:
        """In Python's own integers, so that it tells whether `cells` would overflow."""
        laps = [(generation - self.generation) // cycle.period for cycle in self.cycles]
        return enclosing(
            Rect(x + lap * cycle.shift[0], y + lap * cycle.shift[1], 1, 1)
            for cycle, (x, y), lap in zip(self.cycles, self.origins.tolist(), laps, strict=True)
        )

    def departures(self, view: Rect) -> Iterator[tuple[int, int]]:
        """Each ship whose path crosses `view`, with the generation at which it is out."""
        for number, time in enumerate(last_overlaps(self.boxes, self.box_of(view), self.velocities)):
            if np.isfinite(time):
                yield number, self.generation + floor(time) + 1

    def last_meetings(self, reach: int, obstacles: Array | None = None) -> Array:
        """For each, in how many generations it is last near one of another velocity, or an obstacle.

        Obstacles are boxes that stay in place. The time is negative if it is past, and -inf if never.
        """
        boxes, velocities = self.boxes, self.velocities
        if obstacles is not None:
            boxes = np.concatenate([boxes, obstacles])
            velocities = np.concatenate([velocities, np.zeros((len(obstacles), 2))])
        last, widened = np.full(len(boxes), -np.inf), boxes + np.array([[-reach], [reach]])
        for velocity in {cycle.velocity for cycle in self.cycles if cycle.is_moving}:
            is_own = (velocities == np.array(velocity, float)).all(axis=1)
            others, speeds = widened[~is_own], np.array(velocity, float) - velocities[~is_own]
            for some in _batches(np.flatnonzero(is_own), len(others)):
                times = last_overlaps(boxes[some, None], others, speeds)
                last[some] = np.maximum(last[some], times.max(axis=1, initial=-np.inf))
                last[~is_own] = np.maximum(last[~is_own], times.max(axis=0))
        return last[: len(self)]

    def first_meeting(self, reach: int, after: int) -> float:
        """In how many generations two are first near each other, of those that still are after `after`."""
        first, widened = np.inf, self.boxes + np.array([[-reach], [reach]])
        for some in _batches(np.flatnonzero(self.is_moving), len(self)):
            speeds = self.velocities[some, None] - self.velocities
            ends = last_overlaps(self.boxes[some, None], widened, speeds)
            begins = -last_overlaps(self.boxes[some, None], widened, -speeds)
            first = min(first, begins[(ends >= after) & (ends < np.inf)].min(initial=np.inf))
        return first

    def are_unproven(self, reach: int, watched: int) -> Array:
        """Which travel or rest close to another, and were not watched in all their joint phases."""
        result, widened = np.zeros(len(self), bool), self.boxes + np.array([[-reach], [reach]])
        for period in self._copies:
            others = np.flatnonzero(np.lcm(period, self.periods) > watched)
            for some in _batches(np.flatnonzero(self.periods == period), len(others)) if len(others) else ():
                speeds = self.velocities[some, None] - self.velocities[others]
                is_near = last_overlaps(self.boxes[some, None], widened[others], speeds) == np.inf
                result[some] = (is_near & (some[:, None] != others)).any(axis=1)
        return result


def _batches(numbers: Array, others: int) -> list[Array]:
    size = max(1, _PAIRS // max(1, others))
    return [numbers[first : first + size] for first in range(0, len(numbers), size)]


def last_overlaps(boxes: Array, others: Array, speeds: Array) -> Array:
    """When boxes last overlap others, which they pass at those speeds; -inf if never. Arrays broadcast."""
    enters, leaves = np.array(-np.inf), np.array(np.inf)
    for axis in range(speeds.shape[-1]):
        before = others[..., 0, axis] - boxes[..., 1, axis] - 1e-6
        after = others[..., 1, axis] - boxes[..., 0, axis] + 1e-6
        with np.errstate(divide="ignore"):  # With no speed along an axis, they overlap always or never.
            ends = before / speeds[..., axis], after / speeds[..., axis]
        enters, leaves = np.maximum(enters, np.minimum(*ends)), np.minimum(leaves, np.maximum(*ends))
    return np.where((enters <= leaves) & (enters < np.inf), leaves, -np.inf)
