"""Holds a scene to its `expect`."""

from collections.abc import Sequence

from liferender.errors import InputError, Problems
from liferender.life.analysis.budget import THOROUGH
from liferender.plan.time.selection import Selection
from liferender.record.run import Run, shown_population
from liferender.scene.syntax.forms import Fields

_FIX = "Check the pattern and the rule, or correct `expect`."


def check_expectations(selections: Sequence[Selection]) -> None:
    problems = Problems()
    for selection in selections:
        with problems.catching(selection.panel.place("expect")):
            _check(selection)
    problems.raise_any()


def _check(selection: Selection) -> None:
    (panel, run, timeline), problems = selection, Problems()
    last = timeline.generations[-1]
    for key, expected in panel.expect.items():
        if key == "census":
            _check_census(expected, run, last, problems)
            continue
        if key == "population":
            actual: int | str | None = shown_population(run.at(last))
            found = f"generation {last} has {actual}"
        else:
            outcome = run.outcome(THOROUGH)
            actual = outcome.period if key == "period" else outcome.stable_at
            found = (
                f"it is {actual}"
                if actual is not None
                else f"none was found; the pattern's kind is: {outcome.kind}"
            )
        if actual != expected:
            problems.add(f"expected {key} {expected}, but {found}", _FIX, panel.expect.place_of(key))
    problems.raise_any()


def _check_census(census: Fields, run: Run, generation: int, problems: Problems) -> None:
    for name, expected in census.items():
        with problems.catching(census.place_of(name)):
            if (actual := run.survey.count(name, generation)) != expected:
                raise InputError(
                    f"expected {expected} of {name}, but generation {generation} has {actual}", _FIX
                )
