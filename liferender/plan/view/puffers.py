"""A view that follows a puffer or a rake, and the generation from which it repeats."""

from fractions import Fraction
from hashlib import blake2b
from math import ceil, floor

import numpy as np

from liferender.geometry import Rect, enclosing, extent
from liferender.life.analysis.cycles import Velocity
from liferender.life.analysis.outcome import Growth, Outcome
from liferender.plan import policy
from liferender.plan.view import Camera
from liferender.record.run import Run


def following_engine(run: Run, growth: Growth, origin: int) -> Camera:
    """The engine in all its phases, and a stretch of what it leaves behind or sends out."""
    velocity = Fraction(growth.shift[0], growth.period), Fraction(growth.shift[1], growth.period)
    around = Camera(
        growth.engine.grown(min(max(growth.engine.size) // 4, policy.ENGINE_ROOM)),
        True,
        velocity,
        growth.since,
    )
    ever = np.zeros(around.rect.shape(), bool)
    for universe in run.through(range(growth.since, growth.since + growth.period)):
        ever |= universe.window(around.at(universe.generation)) != 0
    engine = (extent(ever) or growth.engine).moved(around.rect.x, around.rect.y)
    length = min(max(policy.SHORTEST_WAKE, max(engine.size) // 2), policy.LONGEST_WAKE)
    ahead_x, ahead_y = np.sign(growth.shift).tolist()
    rear = Rect(
        engine.x + engine.width * (1 - ahead_x) // 2, engine.y + engine.height * (1 - ahead_y) // 2, 1, 1
    )
    reaches = ((dx, dy, length / max(abs(dx), abs(dy))) for dx, dy in _drifts(growth))
    wakes = [rear.moved(round(dx * time), round(dy * time)).grown(4) for dx, dy, time in reaches]
    rect = enclosing([engine, *wakes]) or engine
    return Camera(rect.moved(*map(floor, around.offset(origin))), True, velocity, origin)


def _drifts(growth: Growth) -> set[Velocity]:
    """The velocities of its ships and its ash, as seen from the engine."""
    own = [cycle.velocity for cycle in growth.ships] + [(Fraction(), Fraction())] * growth.leaves_ash
    drifts = {
        (x - Fraction(growth.shift[0], growth.period), y - Fraction(growth.shift[1], growth.period))
        for x, y in own
    }
    return {drift for drift in drifts if any(drift)}


def steady_from(run: Run, outcome: Outcome, camera: Camera, start: int) -> int:
    """The first of `start` and the whole periods after it from which the view is the same each period."""
    assert outcome.growth
    slowest = min((max(map(abs, drift)) for drift in _drifts(outcome.growth)), default=Fraction(1))
    # By then all that is in view was made in the steady state, or else has drifted past.
    surely = outcome.since + ceil((max(camera.rect.size) + 4) / min(slowest, max(map(abs, camera.velocity))))
    generations = range(start, max(start, surely) + 2 * outcome.cycle, outcome.cycle)
    views = [
        blake2b(universe.window(camera.at(universe.generation).grown(2)).tobytes()).digest()
        for universe in run.through(generations)
    ]
    first = len(views) - 1
    while first and views[first - 1] == views[-1]:
        first -= 1
    return generations[first]
