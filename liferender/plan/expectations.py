"""Holds a scene to its `expect`."""

from collections.abc import Sequence

from liferender.errors import Problems
from liferender.life.analysis.budget import THOROUGH
from liferender.plan.run import shown_population
from liferender.plan.shots import Take


def check_expectations(takes: Sequence[Take]) -> None:
    problems = Problems()
    for panel, run, timeline, _ in takes:
        for key, expected in panel.expect.items():
            if key == "population":
                last = timeline.generations[-1]
                actual: int | str | None = shown_population(run.at(last))
                found = f"generation {last} has {actual}"
            else:
                fate = run.fate(THOROUGH)
                actual = fate.period if key == "period" else fate.stable_at
                found = (
                    f"it is {actual}"
                    if actual is not None
                    else f"none was found; the pattern's kind is: {fate.kind}"
                )
            if actual != expected:
                fix = "Check the pattern and the rule, or correct `expect`."
                problems.add(f"expected {key} {expected}, but {found}", fix, panel.expect.place_of(key))
    problems.raise_any()
