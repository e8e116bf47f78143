"""Runs a pattern until it is known to repeat, settle, or be a gun, or the budget is spent."""

from enum import StrEnum
from typing import NamedTuple

from liferender.errors import InputError
from liferender.geometry import Point, Rect, enclosing
from liferender.life.analysis.budget import Budget, OutOfBudget
from liferender.life.analysis.census import Census, is_countable
from liferender.life.board import Board
from liferender.life.engines.base import Universe

_FIRST_CHECKPOINT = 40
_WATCH_EVERY_GENERATION_UNTIL = 5000
_LARGEST_GUN = 4_000_000  # cells of area


class Kind(StrEnum):
    STILL_LIFE = "still life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    GUN = "gun"
    DIES_OUT = "dies out"
    SETTLES = "settles"
    UNKNOWN = "unknown"


class Fate(NamedTuple):
    """From generation `since`, the pattern less its escaping ships repeats every `cycle` generations."""

    kind: Kind
    since: int = 0
    cycle: int = 0
    shift: Point = (0, 0)  # not (0, 0) if the whole pattern ends as one spaceship, or a flotilla
    census: Census | None = None

    @property
    def period(self) -> int | None:
        return None if self.kind in (Kind.DIES_OUT, Kind.SETTLES, Kind.UNKNOWN) else self.cycle

    @property
    def displacement(self) -> Point | None:
        return self.shift if self.period else None

    @property
    def stable_at(self) -> int | None:
        return None if self.kind in (Kind.GUN, Kind.UNKNOWN) else self.since


def analyse(universe: Universe, board: Board | None, work: int) -> Fate:
    """The fate of a universe at generation 0, which is left as it is."""
    budget = Budget(work)
    try:
        if board or universe.rule.fills_empty_space:
            return _first_cycle(universe, board, budget)
        return _on_the_plane(universe, budget)
    except (OutOfBudget, InputError):  # A limit met by the search is not the scene's fault.
        return Fate(Kind.UNKNOWN)


class _Landmark:
    """One generation, kept to recognise its return."""

    def __init__(self, universe: Universe, board: Board | None, budget: Budget) -> None:
        self.universe, self._board, self._budget = universe.copy(), board, budget
        self._population, self._bounds = universe.population, universe.bounds

    def shift_to(self, later: Universe) -> Point | None:
        """How far the pattern has moved, if `later` is the same pattern."""
        earlier, before = self.universe, self._bounds
        if later.population != self._population or later.background != earlier.background:
            return None
        if (later.generation - earlier.generation) % later.rule.phases:
            return None
        self._budget.spend(100)
        after = later.bounds
        if not (before and after):
            return 0, 0
        dx, dy = after.x - before.x, after.y - before.y
        is_confined = self._board and ((dx and self._board.rect.width) or (dy and self._board.rect.height))
        if is_confined or before.moved(dx, dy) != after:
            return None
        same = self._budget.cells(earlier).moved(dx, dy).same_as(self._budget.cells(later))
        return (dx, dy) if same else None


def _repeating(since: int, cycle: int, shift: Point, is_empty: bool, census: Census | None = None) -> Fate:
    if is_empty:
        return Fate(Kind.DIES_OUT, since, cycle)
    if since or census:
        return Fate(Kind.SETTLES, since, cycle, shift, census)
    kind = Kind.SPACESHIP if any(shift) else Kind.OSCILLATOR if cycle > 1 else Kind.STILL_LIFE
    return Fate(kind, 0, cycle, shift)


def _first_cycle(start: Universe, board: Board | None, budget: Budget) -> Fate:
    """Brent's cycle search, for boards where everything ends in one cycle."""
    universe, landmark = start.copy(), _Landmark(start, board, budget)
    while (shift := landmark.shift_to(budget.advance(universe, 1))) is None:
        if universe.generation > 2 * landmark.universe.generation:
            landmark = _Landmark(universe, board, budget)
    cycle = universe.generation - landmark.universe.generation
    behind, ahead = start.copy(), budget.advance(start.copy(), cycle)
    while behind.population != ahead.population or _Landmark(behind, board, budget).shift_to(ahead) is None:
        budget.advance(behind, 1)
        budget.advance(ahead, 1)
    is_empty = cycle <= start.rule.phases and not (behind.population or behind.background)
    return _repeating(behind.generation, cycle, shift, is_empty)


def _on_the_plane(start: Universe, budget: Budget) -> Fate:
    universe, first = start.copy(), _Landmark(start, None, budget)
    snapshots, checkpoint, suspect = [start], _FIRST_CHECKPOINT, None
    while True:
        while universe.generation < min(checkpoint, _WATCH_EVERY_GENERATION_UNTIL):
            if (shift := first.shift_to(budget.advance(universe, 1))) is not None:
                return _repeating(0, universe.generation, shift, not universe.population)
            if suspect and (gun := suspect.confirmed_by(universe)):
                return gun
        budget.advance(universe, checkpoint - universe.generation)
        snapshots.append(universe.copy())
        checkpoint += checkpoint // 2
        if is_countable(universe, span := _span(universe)):
            census = Census(universe, span, budget)
            if census.is_settled:
                return _settled(census, snapshots, budget)
            suspect = _SuspectedGun(universe, census, budget) if census.escaping.any() else None
        elif universe.population > 2 * start.population:
            raise OutOfBudget  # It will not come back to its start, and is too large to take apart.


def _span(universe: Universe) -> int:
    """Watch longer as time goes by, to catch longer periods, unless there are many cells."""
    return min(max(32, universe.generation // 2), max(64, 60_000 // (universe.population + 1)))


def _settled(census: Census, snapshots: list[Universe], budget: Budget) -> Fate:
    since = _first_as_predicted(census, snapshots, budget)
    movers = set(map(tuple, census.shifts * (cycle := census.common_period) // census.periods[:, None]))
    if len(movers) == 1 and any(shift := movers.pop()):
        return _repeating(since, cycle, (int(shift[0]), int(shift[1])), False, census)
    return _repeating(since, census.resting_period, (0, 0), not len(census.periods), census)


def _first_as_predicted(census: Census, snapshots: list[Universe], budget: Budget) -> int:
    """Rewind the final objects, and find the generation from which the real run agrees with them."""

    def agrees(universe: Universe) -> bool:
        predicted = census.predict(universe.generation)[0]
        return predicted.population == universe.population and predicted.same_as(budget.cells(universe))

    before = next((snapshot for snapshot in reversed(snapshots) if not agrees(snapshot)), None)
    since = 0
    if before:
        since = next((s.generation for s in snapshots if s.generation > before.generation), census.generation)
        while since - before.generation > 1:
            middle = budget.advance(before.copy(), (since - before.generation) // 2)
            before, since = (before, middle.generation) if agrees(middle) else (middle, since)
    # Bisection misses a passing disturbance that leaves no trace. One needs two objects close together.
    last_close = census.generation + census.last_meetings.max(initial=-census.generation - 9.0) + 2
    universe = (before or snapshots[0]).copy()
    while universe.generation < last_close:
        if not agrees(budget.advance(universe, 1)):
            since = universe.generation + 1
    return since


class _SuspectedGun:
    """Ships are escaping. It is a gun if all the rest comes round again, with more of them."""

    def __init__(self, universe: Universe, census: Census, budget: Budget) -> None:
        self._census, self._budget = census, budget
        self._since, self._population = universe.generation, universe.population
        resting = (~census.escaping).nonzero()[0].tolist()
        self._box: Rect | None = enclosing(
            [
                census.without_escapees(budget.cells(universe), universe.generation).bounds,
                *(census.box(index, census.generation) for index in resting),
            ]
        )
        if self._box and self._box.width * self._box.height > _LARGEST_GUN:
            self._box = None
        self._states = universe.window(self._box) if self._box else None

    def confirmed_by(self, universe: Universe) -> Fate | None:
        period = universe.generation - self._since
        if not self._box or universe.population <= self._population or period % universe.rule.phases:
            return None
        self._budget.spend(50 + self._box.width * self._box.height // 2000)
        if (universe.window(self._box) != self._states).any():
            return None
        census = Census(universe, self._census.span, self._budget)
        rest = census.without_escapees(self._budget.cells(universe), universe.generation)
        if census.escaping.sum() > self._census.escaping.sum() and rest.inside(self._box).all():
            return Fate(Kind.GUN, self._since, period, (0, 0), census)
        self._box = None
        return None
