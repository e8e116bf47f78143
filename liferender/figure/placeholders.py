"""The values that fill a text's {placeholders}, frame by frame."""

from collections.abc import Collection, Sequence
from fractions import Fraction

import numpy as np

from liferender.errors import InputError, Place, located
from liferender.figure.block import Topic
from liferender.life.engines import Universe
from liferender.life.rules import Ability
from liferender.life.topology import Topology
from liferender.limits import THOROUGH
from liferender.record.run import Run
from liferender.scene.templates import OPTIONAL_PLACEHOLDERS, counted_name, counted_state

Values = dict[str, int | str]


def values_of(topic: Topic, names: Collection[str], place: Place | None) -> list[Values]:
    """For each frame. Only what `names` asks for is worked out."""
    run, generations, revealed, *_ = topic
    name = run.world.pattern.name
    frames: list[Values] = [
        {"generation": generation, "name": name, "population": "?", "period": "?"}
        for generation in generations
    ]
    if "population" in names:
        for values, population in zip(frames, run.populations(generations[:revealed]), strict=False):
            values["population"] = population
    if "period" in names and revealed:
        period = _period(run, place)
        for values in frames[:revealed]:
            values["period"] = period
    known = _optional_values(run, names, place)
    for frame, values in enumerate(frames if known else []):
        values |= known if frame < revealed or "speed" not in known else known | {"speed": "?"}
    with located(place):
        for name, counts in _counts(run, names, generations[:revealed]).items():
            for frame, values in enumerate(frames):
                values[name] = counts[frame] if frame < revealed else "?"
    return frames


def _counts(run: Run, names: Collection[str], generations: Sequence[int]) -> dict[str, list[int | str]]:
    """A state's name wins over an object's."""
    counted = {name: word for name in names if (word := counted_name(name))}
    states = {
        name: state
        for name, word in counted.items()
        if (state := counted_state(word, run.world.rule)) is not None
    }
    counts: dict[str, list[int | str]] = {name: [] for name in counted}
    for universe in run.through(generations if states else []):
        for name, count in zip(
            states, _cells_in(universe, run.world.board, list(states.values())), strict=True
        ):
            counts[name].append(count)
    objects = [name for name in counted if name not in states]
    for generation in generations:
        for name in objects:
            counts[name].append(run.survey.count(counted[name].lower(), generation))
    return counts


def _cells_in(universe: Universe, board: Topology | None, states: Sequence[int]) -> list[int | str]:
    if board and board.is_finite:
        cells = universe.numbers(board.rect) if universe.rule.holds_numbers else universe.window(board.rect)
        return [int(np.count_nonzero(cells == state)) for state in states]
    cells = universe.cells().states
    return [
        "∞" if state == universe.background else int(np.count_nonzero(cells == state)) for state in states
    ]


def _optional_values(run: Run, names: Collection[str], place: Place | None) -> Values:
    values: Values = {name: label for name, label in run.world.labels.items() if name in names}
    if "seed" in values:
        values["seed"] = int(values["seed"])  # so that it can have a format
    if "speed" in names and run.world.rule.can(Ability.PERIOD) and (speed := _speed(run)):
        values["speed"] = speed
    if lacking := [name for name in OPTIONAL_PLACEHOLDERS if name in names and name not in values]:
        message = f"the text has {{{lacking[0]}}}, but this pattern has no {lacking[0]}"
        raise InputError(message, "Remove it, or give this panel a text of its own.", place)
    return values


def _speed(run: Run) -> str | None:
    """As it is usually written: c/4 diagonal, 2c/7 orthogonal, (2,1)c/6 oblique."""
    outcome, rule = run.outcome(THOROUGH), run.world.rule
    if not (outcome.period and outcome.displacement and any(outcome.displacement)):
        return None
    across, along = sorted(map(abs, outcome.displacement))
    if 0 < across < along:
        return f"({along},{across})c/{outcome.period} oblique"
    cells, generations = Fraction(along, outcome.period).as_integer_ratio()
    speed = f"{cells if cells > 1 else ''}c" + (f"/{generations}" if generations > 1 else "")
    if rule.dimensions == 1 or rule.neighborhood.is_hexagonal:
        return speed
    return f"{speed} {'diagonal' if across else 'orthogonal'}"


def _period(run: Run, place: Place | None) -> int:
    outcome = run.outcome(THOROUGH)
    if outcome.period is None:
        message = f"the text has {{period}}, but the pattern has none; its kind is: {outcome.kind}"
        raise InputError(message, "Remove it, or write the number.", place)
    return outcome.period
