"""The spaceships that go into a circuit and come out of it, and when the circuit is stable."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.geometry import Rect
from liferender.life.analysis.index import among
from liferender.life.analysis.objects import Objects
from liferender.life.analysis.outcome import Outcome
from liferender.life.analysis.ships import Ship, ShipFollower
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.rules import Ability
from liferender.limits import THOROUGH
from liferender.scene.worlds.world import World

_STRETCH = 64  # generations
_SHORTEST_FLIGHT = 8  # generations. A ship that is free for less is only debris, and may be missed.


class Event(NamedTuple):
    """An input is first touched, an output is first free, or the pattern is stable."""

    generation: int
    kind: Literal["input", "output", "stable"]
    ship: Ship | None = None


class Signals:
    def __init__(
        self,
        world: World,
        at: Callable[[int], Universe],
        outcome: Callable[[int], Outcome],
        objects: Callable[[int], Objects],
    ) -> None:
        self._world, self._at, self._outcome, self._objects = world, at, outcome, objects
        self._inputs = lru_cache(None)(self._inputs_from)
        self._outputs = lru_cache(None)(self._outputs_from)
        self._escaping = lru_cache(32)(self._escaping_between)
        self._flights = lru_cache(2)(self._flights_up_to)

    def ships(self, generation: int) -> list[Ship]:
        """The spaceships that no other live cell touches, each with when one first does."""
        return self._follower.ships(self._objects(generation))

    def in_flight(self, generation: int) -> Cells:
        """The cells of free ships. It is quicker than `ships`, when asked of every generation."""
        last = generation - generation % _SHORTEST_FLIGHT + _SHORTEST_FLIGHT
        flights = *self._flights(last - _SHORTEST_FLIGHT), *self._flights(last)
        return Cells.union(
            ship.at(generation) for since, ship in flights if since <= generation < (ship.touches_at or last)
        )

    def _flights_up_to(self, last: int) -> list[tuple[int, Ship]]:
        ships = self.ships(last)
        return list(
            zip(self._follower.free_since(ships, max(0, last - _SHORTEST_FLIGHT)), ships, strict=True)
        )

    @cached_property
    def _follower(self) -> ShipFollower:
        return ShipFollower(self._at, self._world.board, self._outcome(THOROUGH), list(self._world.arrivals))

    def events(self, start: int = 0) -> list[Event]:
        """In the order of time. Outputs go on until the pattern has repeated once, if it is known to."""
        outcome, events = self._outcome(THOROUGH), list[Event]()
        if self._world.rule.can(Ability.OBJECTS):
            events += [*self._inputs(start), *self._outputs_until(start)]
        if outcome.cycle and not outcome.growth:
            events.append(Event(outcome.since, "stable"))
        return sorted(events, key=_order)

    def outputs_until(self, last: int) -> list[Event]:
        """In the order in which they appear, from generation 0. Those of a gun go on until `last`."""
        return sorted(self._outputs_until(last + _STRETCH), key=_order)

    def _outputs_until(self, last: int) -> list[Event]:
        outcome = self._outcome(THOROUGH)
        if outcome.stable_at is not None:
            return self._outputs(0, 0)
        cycle, steady = outcome.cycle, outcome.since + _STRETCH
        if not cycle or outcome.growth or last <= steady + cycle:
            return self._outputs(0, last and last + cycle)
        # A gun repeats, so its later ships need not be traced back.
        events = self._outputs(0, steady + cycle)
        return events + [
            Event(generation + delay, kind, ship._replace(generation=ship.generation + delay))
            for generation, kind, ship in events
            if ship and generation > steady
            for delay in range(cycle, last + cycle + 1 - generation, cycle)
        ]

    def inputs(self, start: int, generation: int) -> list[Cells]:
        """Those that are free at `start` or placed later, and will meet something; each until it does."""
        ships = (event.ship for event in self._inputs(start) if generation < event.generation)
        return [ship.at(generation) for ship in ships if ship and self._is_there(ship, start, generation)]

    def _inputs_from(self, start: int) -> list[Event]:
        ships = self.ships(start)
        for when, placed in self._world.arrivals.items():
            if when > start:
                ships += [ship for ship in self.ships(when) if among(placed)(ship.at(when)).all()]
        return [Event(ship.touches_at, "input", ship) for ship in ships if ship.touches_at is not None]

    def _is_there(self, ship: Ship, start: int, generation: int) -> bool:
        """Before `start`, one that is free then may not have been made or placed yet."""
        if generation >= ship.generation:
            return True
        return ship.generation == start and bool(
            among(self._at(generation).cells())(ship.at(generation)).all()
        )

    def outputs(self, generation: int) -> list[Ship]:
        """Those that are free, and will meet nothing more."""
        first = generation // _STRETCH * _STRETCH
        events = self._escaping(first, first + _STRETCH - 1)
        return [event.ship for event in events if event.ship and event.generation <= generation]

    def _outputs_from(self, start: int, until: int) -> list[Event]:
        outcome = self._outcome(THOROUGH)
        if not outcome.cycle:
            return self._escaping(start, until) if until > start else []
        # When a pattern settles, a ship may still be brushing past something.
        wait = outcome.cycle if outcome.stable_at is None else _STRETCH
        steady = start + _STRETCH if outcome.growth else max(start, outcome.since)
        return self._escaping(start, max(until, steady + wait))

    def _escaping_between(self, first: int, last: int) -> list[Event]:
        """To trace ships back is much less work than to find the objects of every generation."""
        ships = [ship for ship in self.ships(last) if ship.touches_at is None]
        since = self._follower.free_since(ships, first)
        return [Event(generation, "output", ship) for generation, ship in zip(since, ships, strict=True)]

    def without_lanes(self, ground: Cells, start: int) -> Cells:
        """The ground, less all that the outputs cross after their first period."""
        is_confined = self._world.board and self._world.board.is_finite
        if (box := ground.bounds) and self._world.rule.can(Ability.OBJECTS) and not is_confined:
            for generation, _, ship in self._outputs(start, 0):
                assert ship
                is_crossed = among(lane(ship, generation, box))(ground)
                ground = ground.select(~is_crossed | among(_lap(ship, generation))(ground))
        return ground

    @cached_property
    def stable(self) -> range:
        """The first period in which all but the escaping ships repeats."""
        self._world.rule.require(Ability.STEPS, "`stable`")
        outcome = self._outcome(THOROUGH)
        if not outcome.cycle and (rule := self._world.rule).varies:
            message = f"`stable` needs a time when no cell can change, but {rule.name} {rule.varies}"
            raise InputError(f"{message}, and did not come to rest", "Give a number of generations.")
        if not outcome.cycle or outcome.growth:
            found = f"this pattern is a {outcome.kind}" if outcome.cycle else "the search found none"
            raise InputError(
                f"`stable` needs a time from which all but the escaping ships repeats, but {found}",
                "Give a number of generations.",
            )
        return range(outcome.since, outcome.since + outcome.cycle)


def _order(event: Event) -> tuple[int, bool, int, int]:
    """Ships of one generation come in reading order."""
    box = event.ship and event.ship.at(event.generation).bounds
    return (event.generation, False, box.y, box.x) if box else (event.generation, True, 0, 0)


def _lap(ship: Ship, generation: int) -> Cells:
    return Cells.union(ship.at(generation + time) for time in range(ship.cycle.period))


def lane(ship: Ship, generation: int, near: Rect) -> Cells:
    """The ground that a ship covers from that generation on, as far as it lies in the rectangle."""
    lap = _lap(ship, generation)
    box, first, last = lap.bounds, 0, None
    assert box
    for low, size, edge, side, step in zip(
        box.corner, box.size, near.corner, near.size, ship.cycle.shift, strict=True
    ):
        if step:
            enters, leaves = sorted(((edge - low - size) // step, (edge + side - low) // step))
            first, last = max(first, enters), leaves if last is None else min(last, leaves)
    assert last is not None
    limits.check_live_cells((last - first) * lap.population)
    dx, dy = np.outer(ship.cycle.shift, np.arange(first, last + 1))[:, :, None]
    cells = Cells((lap.xs + dx).ravel(), (lap.ys + dy).ravel())
    return cells.select(cells.inside(near))
