"""Holds a scene to its `expect`."""

from collections.abc import Iterator, Sequence

from liferender.errors import Problems
from liferender.life.rules import Ability
from liferender.limits import THOROUGH
from liferender.plan.time.timeline import Track
from liferender.record.run import Run, shown_population
from liferender.scene.spec import Expectations


def check_expectations(tracks: Sequence[Track]) -> None:
    problems = Problems()
    for track in tracks:
        if expect := track.panel.expect:
            with problems.catching(track.panel.place("expect")):
                for key, message in _false_claims(expect, track.run, track.generations[-1]):
                    place = expect.place._replace(varied=track.panel.varied)(key)
                    problems.add(message, "Check the pattern and the rule, or correct `expect`.", place)
    problems.raise_any()


def _false_claims(expect: Expectations, run: Run, last: int) -> Iterator[tuple[str, str]]:
    if expect.population is not None and (count := shown_population(run.at(last))) != expect.population:
        yield "population", f"expected population {expect.population}, but generation {last} has {count}"
    for key, ability in (("period", Ability.PERIOD), ("stable_at", Ability.STEPS)):
        if (expected := getattr(expect, key)) is None:
            continue
        run.world.rule.require(ability, f"`expect: {{{key}}}`")
        if (actual := getattr(outcome := run.outcome(THOROUGH), key)) is None:
            yield key, f"expected {key} {expected}, but none was found; the pattern's kind is: {outcome.kind}"
        elif actual != expected:
            yield key, f"expected {key} {expected}, but it is {actual}"
    for name, expected in expect.census.items():
        if (count := run.survey.count(name, last)) != expected:
            yield "census", f"expected {expected} of {name}, but generation {last} has {count}"
