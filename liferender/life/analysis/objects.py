"""The still lifes, oscillators and spaceships among the cells of one generation.

The idea. The run is watched for some generations, and split into groups that have no effect on each
other (`interactions.py`). A group whose shape seems to come back is run alone, and is an object if it does.
What is left is watched again for less long, so that a glider stays a glider until it touches something.
Sparks need care: they lead to nothing, so they are groups of their own, and only their place tells that
they belong to, say, a lightweight spaceship. An object is therefore also sought where the watch ends, and
turned back to see whether it explains a group and some sparks.

What is proved. Each object, alone, repeats for ever: it has been run until it came back. Those of
`undisturbed` also do in the run what they do alone, for as long as it was watched.

What is not. An object is missed if its period is longer than the watch, less the life of its sparks. One
that is about to be hit is found only if it is small, is a known ship, or is hit by a spaceship. The parts
of one that is missed may be taken for objects.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from liferender.errors import InputError
from liferender.geometry import Array, Point, Rect
from liferender.life.analysis.budget import Steps
from liferender.life.analysis.cycles import Cycle, cycle_alone
from liferender.life.analysis.index import ABSENT, CellIndex
from liferender.life.analysis.interactions import Groups, Interactions
from liferender.life.analysis.matching import Matcher
from liferender.life.analysis.playhead import CellsAt, playhead_from
from liferender.life.analysis.trajectories import Trajectories
from liferender.life.cells import Cells, scramble
from liferender.life.engines import Universe
from liferender.life.engines.plane import create_universe
from liferender.life.rules import Rule
from liferender.life.topology import Topology

MOST_CELLS = 1_000_000  # in one generation; and over all that are watched, unless those are just four
SMALLEST_KNOWN_SHIP = 20  # cells
LONGEST_WATCH = 64  # generations
_WATCHES = LONGEST_WATCH, 16, 4
_BRIEF = 4  # the longest period, and
_FEW = 24  # the most cells, of an object that is known even when it is about to be hit
_LONGEST_SPARK = 256  # generations
_MOST_SHAPES = 50_000
_WIDEST_ON_A_SEAM = 64
_FAR = 2**62

_Placed = tuple[Cycle, Point]  # with the corner of its first phase


@dataclass(frozen=True, eq=False)
class Objects:
    cells: Cells
    numbers: Array  # for each cell its object, or ABSENT if it is part of something that changes
    cycles: list[Cycle]  # for each object; those of one shape and phase share theirs
    origins: list[Point]  # for each object, the corner of its first phase
    groups: Groups  # of the longest watch

    @property
    def generation(self) -> int:
        return self.groups.generation

    @property
    def are_left(self) -> Array:
        """Which cells are in no object."""
        return self.numbers == ABSENT

    def cells_of(self, chosen: list[bool]) -> Cells:
        return self.cells.select(np.array([*chosen, False])[self.numbers])

    @cached_property
    def rest(self) -> Cells:
        return self.cells.select(self.are_left)

    @cached_property
    def trajectories(self) -> Trajectories:
        return Trajectories(self.cycles, self.origins, self.generation)

    @cached_property
    def last_meetings(self) -> Array:
        """For each object, in how many generations it is last near anything; negative if never again.

        What does not repeat is taken to stay where it was in the later half of the watch.
        """
        paths, groups = self.trajectories, self.groups
        if not self.cycles:
            return np.empty(0)
        cells, owners = groups.cells(groups.steps // 2, groups.steps)
        is_active = np.bincount(groups.cells(0)[1], self.are_left, len(groups.fingerprints)) > 0
        active, members = np.unique(owners[is_active[owners]], return_inverse=True)
        obstacles = np.stack(_corners(cells.select(is_active[owners]), members, len(active)), axis=1)
        reach = 2 * self.cycles[0].rule.radius
        last = paths.last_meetings(reach, obstacles - paths.anchor)
        return np.where(paths.are_unproven(reach, groups.steps), np.inf, last)

    @property
    def _are_clear(self) -> Array:
        """Those that were near something early in the watch have been seen to pass it."""
        return self.last_meetings < self.groups.steps // 2

    @property
    def escaping(self) -> Trajectories:
        """The spaceships that are on course to meet nothing."""
        return self.trajectories.select(self.trajectories.is_moving & self._are_clear)

    @property
    def is_settled(self) -> bool:
        """Whether all cells are in objects, and none of those will ever meet another."""
        return not self.rest.population and bool(self._are_clear.all())

    def envelope(self, number: int) -> Cells:
        """An object's cells over its next period. If it lies across a joined edge, only its present ones."""
        own, cycle = self.cells.select(self.numbers == number), self.cycles[number]
        is_in_one_piece = cycle.phases[0].moved(*self.origins[number]).same_as(own)
        return Cells.union(cycle.phases).moved(*self.origins[number]) if is_in_one_piece else own

    def number_at(self, cell: Point) -> int:
        """The object that has that cell; or if it is dead, the oscillator that has it in another phase."""
        spot, paths = Rect(*cell, 1, 1), self.trajectories
        if (is_there := self.cells.inside(spot)).any():
            return int(self.numbers[is_there][0])
        near = (number for number, _ in enumerate(self.cycles) if paths.periods[number] > 1)
        resting = (n for n in near if not self.cycles[n].is_moving and paths.rect(n, 0).contains(spot))
        return next((number for number in resting if self.envelope(number).inside(spot).any()), ABSENT)

    def corners(self) -> tuple[Array, Array]:
        """The lowest and the highest (x, y) of each object."""
        return _corners(self.cells.select(~self.are_left), self.numbers[~self.are_left], len(self.cycles))

    def with_more(self, owners: Array, found: dict[int, _Placed]) -> "Objects":
        """Each cell has one of the `owners`, or ABSENT. What is left of those in `found` is an object."""
        if not found:
            return self
        numbers = np.full(owners.max() + 2, ABSENT)
        numbers[list(found)] = len(self.cycles) + np.arange(len(found))
        cycles, origins = zip(*found.values(), strict=True)
        numbers = np.where(self.are_left, numbers[owners], self.numbers)
        return Objects(self.cells, numbers, [*self.cycles, *cycles], [*self.origins, *origins], self.groups)


def watch_for_period(period: int) -> int:
    """Long enough for an object's loose sparks to die, and then for it to come round."""
    return max(period + min(period, _LONGEST_SPARK), 2 * _BRIEF)


def check_population(population: int) -> None:
    if population > MOST_CELLS:
        raise InputError(
            f"{population:,} live cells is past the limit of 1 million for finding objects",
            "Use a smaller pattern, or `{find: ...}`.",
        )


def undisturbed(universe: Universe, watch: int, is_rough: bool = False) -> Objects:
    """The objects of a universe on the plane that nothing affects for that many generations."""
    finder = ObjectFinder(playhead_from(universe), universe.rule, None, is_rough=is_rough)
    return finder.undisturbed(universe.generation, watch)


def finding(universe: Universe, watch: int) -> Steps[Objects]:
    """The same, as a step of a search."""
    yield work_of_finding(universe, watch)
    return undisturbed(universe, watch)


def work_of_finding(universe: Universe, watch: int) -> int:
    return 3000 + watch * (100 + universe.population)


class ObjectFinder:
    """It is quick while generations rise. On a board it needs a rule of range 1.

    It watches for up to 64 generations. `longest_period` is asked only if that may have been too few.
    `known_ships` finds large ships by their shapes, when they are too near to a hit to be seen to repeat.
    """

    def __init__(
        self,
        cells_at: CellsAt,
        rule: Rule,
        board: Topology | None,
        longest_period: Callable[[], int] = int,
        known_ships: Callable[[], Matcher] | None = None,
        is_rough: bool = False,
    ) -> None:
        self._cells_at, self._rule, self._board = cells_at, rule, board
        self._longest_period, self._known_ships, self._is_rough = longest_period, known_ships, is_rough
        self._history: dict[int, Cells] = {}
        self._interactions: Interactions | None = None
        self._without_ships: ObjectFinder | None = None
        self._shapes: dict[tuple[int, int, int, bool], _Placed | None] = {}

    def at(self, generation: int) -> Objects:
        population = self._cells(generation).population
        affordable = max(MOST_CELLS // max(population, 1), _WATCHES[-1])
        first, *shorter = (watch for watch in _WATCHES if watch <= affordable)
        objects = self.undisturbed(generation, first)
        if objects.is_settled and not self._board:
            return objects
        period = self._longest_period() if first == LONGEST_WATCH else 0
        if first < 2 * period and period <= affordable:
            objects = self.undisturbed(generation, min(watch_for_period(period), affordable))
            objects = self._repeating(objects, self._groups(generation, first))
        objects = self._in_the_way_of_ships(self._large_ships(objects), first)
        for watch in (*shorter, 1):
            if objects.rest.population:
                objects = self._repeating(objects, self._groups(generation, watch))
        return self._free_ships(objects)

    def lone_groups(self, generation: int, population: int) -> Iterable[_Placed]:
        """The groups of that many cells that nothing affects in the next step, and that soon repeat alone."""
        cells, owners = self._groups(generation, 1, ahead=LONGEST_WATCH).cells(0)
        is_tried = (np.bincount(owners) == population)[owners]
        return self._alone(cells, owners, is_tried, _BRIEF, generation).values()

    def undisturbed(self, generation: int, watch: int) -> Objects:
        """Only the objects that nothing affects for that many generations."""
        groups = self._groups(generation, watch)
        cells = groups.cells(0)[0]
        return self._repeating(Objects(cells, np.full(cells.population, ABSENT), [], [], groups), groups)

    def _cells(self, generation: int) -> Cells:
        if generation not in self._history:
            self._history[generation] = self._cells_at(generation).sorted()  # Engines differ in their order.
            check_population(self._history[generation].population)
        return self._history[generation]

    def _groups(self, generation: int, steps: int, ahead: int = 0) -> Groups:
        known = self._interactions
        if not known or generation < known.first or generation + steps > known.last:
            # Whoever goes from frame to frame will soon ask for the next, so work ahead.
            goes_on = known and known.first < generation <= known.first + 2 * (known.last - known.first) // 3
            fits = 2 * steps * self._cells(generation).population <= MOST_CELLS
            last = generation + (2 * steps if goes_on and fits else max(steps, ahead))
            self._history = {now: self._cells(now) for now in range(generation, last + 1)}
            history = list(self._history.values())
            known = Interactions(history, generation, self._rule, self._board, self._is_rough)
            self._interactions = known
        return known.groups(generation, steps)

    def _repeating(self, objects: Objects, groups: Groups) -> Objects:
        """More objects: those groups that repeat, of the cells that are left."""
        owners, shapes = groups.cells(0)[1], groups.fingerprints
        longest, count = max(groups.steps, _BRIEF), len(shapes)
        # Whether a group's parts come back, seen from either end. It spares running chaos alone.
        from_first, from_last = shapes[:, 1:] == shapes[:, :1], shapes[:, -2::-1] == shapes[:, -1:]
        is_few = (np.bincount(owners, minlength=count) <= _FEW) & (groups.steps == 1)
        is_tried = (is_few | (from_first & from_last).any(axis=1))[owners] & objects.are_left
        found = self._alone(objects.cells, owners, is_tried, longest, groups.generation)
        objects = objects.with_more(owners, found)

        is_left = np.bincount(owners, objects.are_left, count) > 0
        is_spark = is_left & (shapes[:, -1] == 0)
        if not is_spark.any():
            return objects
        cells, later = groups.cells(groups.steps)
        is_tried = (is_left & ~is_spark & (is_few | from_last.any(axis=1)))[later]
        found = self._alone(cells, later, is_tried, longest, groups.generation + groups.steps)
        guesses = {group: _turned_back(each, groups.steps) for group, each in found.items()}
        return self._explained(objects, owners, is_spark, guesses)

    def _explained(
        self, objects: Objects, owners: Array, is_spark: Array, guesses: dict[int, _Placed]
    ) -> Objects:
        """More objects: those guesses that hold all of their group, and besides only sparks."""
        if not guesses:
            return objects
        index, members, found = CellIndex(objects.cells, self._board), np.full(len(owners), ABSENT), {}
        for group, (cycle, origin) in guesses.items():
            if index.holds(cells := cycle.phases[0].moved(*origin)).all():
                own = index.order[index.find(cells.xs, cells.ys)]
                is_own, is_free = owners[own] == group, (objects.numbers[own] == ABSENT) & (members[own] < 0)
                is_whole = is_own.sum() == (owners == group).sum()
                if is_whole and (is_free & (is_own | is_spark[owners[own]])).all():
                    members[own], found[group] = group, (cycle, origin)
        return objects.with_more(members, found)

    def _large_ships(self, objects: Objects) -> Objects:
        """More objects: known ships that no live cell touches. Small ones are found without being known."""
        if not self._known_ships or objects.rest.population < SMALLEST_KNOWN_SHIP:
            return objects
        index, owners = CellIndex(objects.rest, self._board), np.full(len(objects.numbers), ABSENT)
        copies = np.flatnonzero(objects.are_left)[index.order[self._known_ships().copies(index).members]]
        owners[copies] = np.arange(len(copies))[:, None]
        found = self._alone(objects.cells, owners, owners != ABSENT, LONGEST_WATCH, objects.generation)
        return objects.with_more(owners, found)

    def _free_ships(self, objects: Objects) -> Objects:
        """More objects: small ships that no live cell touches, though they are about to hit."""
        if not objects.rest.population:
            return objects
        parts, now = self._groups(objects.generation, 0).cells(0)[1], objects.generation
        is_left = np.bincount(parts, ~objects.are_left) == 0
        is_tried = (is_left & (np.bincount(parts) <= _FEW))[parts]
        if not (ships := self._alone(objects.cells, parts, is_tried, _BRIEF, now, as_ship=True)):
            return objects
        # A ship's sparks are other parts, and something may touch those.
        cycles, origins = zip(*ships.values(), strict=True)
        is_free = Trajectories(cycles, origins, now).are_free(CellIndex(objects.cells, self._board), now)
        return self._explained(objects, parts, is_left, dict(compress(ships.items(), is_free)))

    def _in_the_way_of_ships(self, objects: Objects, watch: int) -> Objects:
        """More objects: oscillators and ships that would repeat, but for small ships that come too soon."""
        owners, others = objects.groups.cells(0)[1], self._free_ships(objects).are_left
        is_hit = np.bincount(owners, ~others & objects.are_left) > 0
        cells = objects.cells.select(others & is_hit[owners])
        if not cells.population:
            return objects
        # Until the ships hit, the same run without them serves one generation after another.
        known = self._without_ships and self._without_ships._history.get(objects.generation)
        if not (self._without_ships and known and known.same_as(cells)):
            universe = create_universe(self._rule, cells, self._board, objects.generation)
            self._without_ships = ObjectFinder(playhead_from(universe), self._rule, self._board)
            self._without_ships._shapes = self._shapes
        alone = self._without_ships.undisturbed(objects.generation, watch)
        members, index = np.full(len(owners), ABSENT), CellIndex(objects.cells)
        members[index.order[index.find(alone.cells.xs, alone.cells.ys)]] = alone.numbers
        found = enumerate(zip(alone.cycles, alone.origins, strict=True))
        return objects.with_more(members, {number: each for number, each in found if each[0].period > _BRIEF})

    def _alone(
        self, cells: Cells, groups: Array, is_tried: Array, longest: int, now: int, as_ship: bool = False
    ) -> dict[int, _Placed]:
        """The groups whose tried cells repeat when they are alone. A shape is run once."""
        tried, owners = np.unique(groups[is_tried], return_inverse=True)
        cells, count = cells.select(is_tried), len(tried)
        low, high = _corners(cells, owners, count)
        at_edge = self._at_edge(low, high)
        low[at_edge] = 0
        cells = Cells(cells.xs - low[owners, 0], cells.ys - low[owners, 1], cells.states)
        shapes = at_edge.astype(np.uint64)
        hashes = scramble(scramble(cells.xs + 1) + (cells.ys * 256 + cells.states).view("u8"))
        np.add.at(shapes, owners, hashes)
        if len(self._shapes) > _MOST_SHAPES:
            self._shapes.clear()
        order, found = owners.argsort(), {}
        firsts = owners[order].searchsorted(np.arange(count + 1))
        for group, (shape, (x, y)) in enumerate(zip(shapes.tolist(), low.tolist(), strict=True)):
            if (key := (shape, longest, now % self._rule.phases, as_ship)) not in self._shapes:
                own = cells.select(order[firsts[group] : firsts[group + 1]])
                board = self._board if at_edge[group] else None
                run = _ship_of if as_ship else _object_of
                self._shapes[key] = run(own, self._rule, longest, now, board)
            if placed := self._shapes[key]:
                found[int(tried[group])] = placed[0], (x + placed[1][0], y + placed[1][1])
        return found

    def _at_edge(self, low: Array, high: Array) -> Array:
        """Whether a board's edge is near enough to matter, or a group may lie on both sides of a seam."""
        if not self._board:
            return np.zeros(len(low), bool)
        corner, size = np.array(self._board.rect.corner), np.array(self._board.rect.size)
        is_near = (low <= corner + 1) | (high >= corner + size - 2) | (2 * (high - low) > size)
        return (is_near & (size > 0))[:, : self._rule.dimensions].any(axis=1)


def _object_of(
    cells: Cells, rule: Rule, longest: int, generation: int, board: Topology | None
) -> _Placed | None:
    """A joined edge changes nothing, unless the cells reach all round. A dead one may hold them."""

    def alone(cells: Cells, board: Topology | None = None) -> _Placed | None:
        cycle = cycle_alone(cells, rule, longest, generation, board)
        return (cycle, (int(cells.xs.min()), int(cells.ys.min()))) if cycle else None

    if not board:
        return alone(cells)
    if board.surface != "P":
        return alone(across_the_seam(cells, board)) or alone(cells, board)
    found = alone(cells, board)
    return found or (ship if (ship := alone(cells)) and ship[0].is_moving else None)


def _ship_of(
    cells: Cells, rule: Rule, longest: int, generation: int, board: Topology | None
) -> _Placed | None:
    """The ship that these cells would be, given its loose sparks."""
    cells = across_the_seam(cells, board) if board and board.surface != "P" else cells
    later = create_universe(rule, cells, None, generation).advance_to(generation + longest)
    ahead = later.copy()
    shifts = (later.shift_to(ahead.advance_to(later.generation + time + 1)) for time in range(longest))
    if not later.population or not any(next(filter(None, shifts), ())):
        return None
    found = _object_of(later.cells(), rule, longest, later.generation, None)
    return _turned_back(found, longest) if found and found[0].is_moving else None


def _turned_back(placed: _Placed, generations: int) -> _Placed:
    cycle, (x, y) = placed
    phases = [cycle.at(time - generations) for time in range(cycle.period)]
    left, top = int(phases[0].xs.min()), int(phases[0].ys.min())
    phases = [phase.moved(-left, -top) for phase in phases]
    return replace(cycle, generation=cycle.generation - generations, phases=phases), (x + left, y + top)


def _corners(cells: Cells, owners: Array, count: int) -> tuple[Array, Array]:
    low, high = np.full((2, count), _FAR), np.full((2, count), -_FAR)
    for axis, values in enumerate((cells.xs, cells.ys)):
        np.minimum.at(low[axis], owners, values)
        np.maximum.at(high[axis], owners, values)
    return low.T, high.T


def across_the_seam(cells: Cells, board: Topology) -> Cells:
    """The cells, so placed that a shape which an edge cuts is whole. The first stays where it is."""
    if board.surface == "T" and not any(board.shift):
        xs, ys = _unrolled(cells.xs, board.rect.width), _unrolled(cells.ys, board.rect.height)
        return Cells(xs, ys, cells.states).moved(int(cells.xs[0] - xs[0]), int(cells.ys[0] - ys[0]))
    # Where edges twist or shift, they are taken as they are seen from the first of them.
    box = cells.bounds
    assert box
    width, height = (
        min(side or 2 * own, _WIDEST_ON_A_SEAM) for side, own in zip(board.rect.size, box.size, strict=True)
    )
    near = Rect(int(cells.xs[0]) - width // 2, int(cells.ys[0]) - height // 2, width, height)
    ys, xs = np.mgrid[near.y : near.bottom, near.x : near.right]
    seen = Cells.from_array(CellIndex(cells, board).states_at(xs, ys), near.x, near.y)
    return seen if seen.population == cells.population else cells


def _unrolled(places: Array, side: int) -> Array:
    """Places on a ring, which is cut at the widest gap between them."""
    used = np.unique(places)
    first = used[np.diff(used, prepend=used[-1] - side).argmax()]
    return places + side * (places < first)
