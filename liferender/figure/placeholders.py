"""The values that fill a text's {placeholders}, frame by frame."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import product

import numpy as np

from liferender.errors import InputError, Place, located
from liferender.figure.block import Topic
from liferender.geometry import Array
from liferender.life.engines import Universe
from liferender.life.rules import Ability
from liferender.life.topology import Topology
from liferender.limits import THOROUGH
from liferender.record.run import Run
from liferender.scene.prose import Prose
from liferender.scene.templates import OPTIONAL_PLACEHOLDERS, counted_name, counted_state

Values = dict[str, int | str]


def values_of(topic: Topic, names: Collection[str], place: Place | None) -> list[Values]:
    """For each frame. Only what `names` asks for is worked out, and what is left for a pupil is "?"."""
    run, generations, revealed, *_ = topic
    with located(place):
        known = {"name": run.world.pattern.name} | _optional_values(run, names)
        answers = _counts(run, names, generations[:revealed])
        if "population" in names:
            answers["population"] = list(run.populations(generations[:revealed]))
        if "period" in names:
            answers["period"] = [_period(run)] * revealed if revealed else []
        if "speed" in names:
            answers["speed"] = [known["speed"]] * revealed
    return [
        {"generation": generation, **known}
        | {name: values[frame] if frame < revealed else "?" for name, values in answers.items()}
        for frame, generation in enumerate(generations)
    ]


def values_at(text: Prose, run: Run, generation: int) -> Values:
    return values_of(Topic(run, [generation], 1, 0), text.fields, text.place)[0]


def _counts(run: Run, names: Collection[str], generations: Sequence[int]) -> dict[str, list[int | str]]:
    """A state's name wins over an object's."""
    words = {name: word for name in names if (word := counted_name(name))}
    states = {name: counted_state(word, run.world.rule) for name, word in words.items()}
    of_cells = {name: state for name, state in states.items() if state is not None}
    counts: dict[str, list[int | str]] = {name: [] for name in words}
    for universe in run.through(generations if of_cells else []):
        cells, endless = _cells_of(universe, run.world.board)
        for name, state in of_cells.items():
            counts[name].append("∞" if state == endless else int(np.count_nonzero(cells == state)))
    for generation, name in product(generations, [name for name in words if name not in of_cells]):
        counts[name].append(run.survey.count(words[name].lower(), generation))
    return counts


def _cells_of(universe: Universe, board: Topology | None) -> tuple[Array, int | None]:
    """Their states; and the state that fills the rest of the plane, if there is any."""
    if not (board and board.is_finite):
        return universe.cells().states, universe.background
    return (universe.numbers if universe.rule.holds_numbers else universe.window)(board.rect), None


def _optional_values(run: Run, names: Collection[str]) -> Values:
    values: Values = {name: label for name, label in run.world.labels.items() if name in names}
    if "seed" in values:
        values["seed"] = int(values["seed"])  # so that it can have a format
    if "speed" in names and run.world.rule.can(Ability.PERIOD) and (speed := _speed(run)):
        values["speed"] = speed
    if lacking := [name for name in OPTIONAL_PLACEHOLDERS if name in names and name not in values]:
        message = f"the text has {{{lacking[0]}}}, but this pattern has no {lacking[0]}"
        raise InputError(message, "Remove it, or give this panel a text of its own.")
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


def _period(run: Run) -> int:
    outcome = run.outcome(THOROUGH)
    if outcome.period is None:
        message = f"the text has {{period}}, but the pattern has none; its kind is: {outcome.kind}"
        raise InputError(message, "Remove it, or write the number.")
    return outcome.period
