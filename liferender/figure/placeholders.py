"""The values that fill a text's {placeholders}, frame by frame."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from liferender.errors import InputError, Place, located
from liferender.feedback import note
from liferender.life.analysis.budget import THOROUGH
from liferender.record.recording import Recording
from liferender.scene.templates import OPTIONAL_PLACEHOLDERS, counted_name

Values = dict[str, int | str]


class Topic(NamedTuple):
    """What a text speaks of."""

    recording: Recording
    generations: Sequence[int]  # one for each frame
    revealed: int  # the frames that are not left blank for a pupil
    still_frame: int
    is_reversed: bool = False


def values_of(topic: Topic, names: Collection[str], place: Place | None) -> list[Values]:
    """For each frame. Only what `names` asks for is worked out."""
    recording, generations, revealed, *_ = topic
    name = recording.world.pattern.name
    frames: list[Values] = [
        {"generation": generation, "name": name, "population": "?", "period": "?"}
        for generation in generations
    ]
    if "population" in names:
        for values, population in zip(frames, recording.populations(generations[:revealed]), strict=False):
            values["population"] = population
    if "period" in names and revealed:
        period = _period(recording, place)
        for values in frames[:revealed]:
            values["period"] = period
    known = _optional_values(recording, names, place)
    for frame, values in enumerate(frames if known else []):
        values |= known if frame < revealed or "speed" not in known else known | {"speed": "?"}
    counts = {name: counted for name in names if (counted := counted_name(name))}
    with located(place):
        for frame, values in enumerate(frames if counts else []):
            for name, counted in counts.items():
                values[name] = (
                    recording.survey.count(counted, generations[frame]) if frame < revealed else "?"
                )
    return frames


def _optional_values(recording: Recording, names: Collection[str], place: Place | None) -> Values:
    values: Values = {name: label for name, label in recording.world.labels.items() if name in names}
    if "seed" in values:
        values["seed"] = int(values["seed"])  # so that it can have a format
    if "speed" in names and recording.world.rule.is_known and (speed := _speed(recording)):
        values["speed"] = speed
    note_unfilled([name for name in names if name not in values], place)
    return values


def note_unfilled(names: Collection[str], place: Place | None) -> None:
    for name in (name for name in OPTIONAL_PLACEHOLDERS if name in names):
        note(f"there is no {name} to fill in, so {{{name}}} stays as it was typed", place)


def _speed(recording: Recording) -> str | None:
    """As it is usually written: c/4 diagonal, 2c/7 orthogonal, (2,1)c/6 oblique."""
    outcome, rule = recording.outcome(THOROUGH), recording.world.rule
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


def _period(recording: Recording, place: Place | None) -> int:
    outcome = recording.outcome(THOROUGH)
    if outcome.period is None:
        message = f"the text has {{period}}, but the pattern has none; its kind is: {outcome.kind}"
        raise InputError(message, "Remove it, or write the number.", place)
    return outcome.period
