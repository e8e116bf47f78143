"""`info`: what a pattern is, what it does, and what lies where."""

import json
from collections.abc import Iterator

from liferender.cli.flags import Flags, sources_for
from liferender.life.rules.base import Ability
from liferender.record.facts import Facts, facts_of, is_small
from liferender.record.run import Run

_REST = "in no object"
_VERBS = {"input": "is touched", "output": "appears"}


def describe(
    argument: str, rule: str | None, as_json: bool, at: str | None = None, lists: bool = False
) -> str:
    """A scene gets an answer for each different pattern and `start` among its panels."""
    panels = Flags(rule=rule).load(argument, sources_for(argument)).panels
    steppable = [panel for panel in panels if panel.world.rule.can(Ability.STEPS)]
    runs, answers, texts = {panel.world: Run(panel.world) for panel in panels}, [], []
    for panel in {(each.world, each.start): each for each in steppable or panels}.values():
        run, start = runs[panel.world], panel.start
        now = start if at is None else int(at)
        facts = facts_of(run, now, start, lists or (as_json and is_small(run, now) and is_small(run, start)))
        answers.append(facts)
        texts.append("\n".join(_lines(facts, run, lists)))
    if as_json:
        return json.dumps(answers[0] | ({"panels": answers} if len(answers) > 1 else {}), indent=2)
    return "\n\n".join(texts)


def _lines(facts: Facts, run: Run, lists: bool) -> Iterator[str]:
    plain = facts | {
        "generation": facts["generation"] or None,
        "bounds": facts["bounds"] and _pasteable(facts["bounds"]),
        "objects": None,
        "events": None,
        "discoverer": run.world.pattern.credit or None,
    }
    for key in ("census", "emits"):
        plain[key] = ", ".join(f"{count} {name}" for name, count in (facts[key] or {}).items()) or None
    yield from (f"{key + ':':14}{value}" for key, value in plain.items() if value is not None)
    if lists:
        yield from ("objects:", *(f"  {line}" for line in _objects(facts, run)))
        yield from ("events:", *(f"  {line}" for line in _events(facts, run)))


def _objects(facts: Facts, run: Run) -> Iterator[str]:
    rule = run.world.rule
    if facts["objects"] is None:
        lack = rule.lack(Ability.OBJECTS)
        yield "cannot be told apart: " + (
            f"{rule.name} {lack.reason}" if lack else "there are too many cells"
        )
        return
    rest = run.survey.objects(facts["generation"]).rest.bounds
    names = [each["name"] for each in facts["objects"]] + [_REST] * bool(rest)
    width = min(24, max(map(len, names), default=0))
    for each in facts["objects"]:
        heading = f", heading {each['heading']}" if each["heading"] else ""
        yield f"{each['name']:{width}}  {_pasteable(each['bounds'])}{heading}"
    if rest:
        yield f"{_REST:{width}}  {_pasteable(rest._asdict())}"
    elif not facts["objects"]:
        yield "none"


def _events(facts: Facts, run: Run) -> Iterator[str]:
    width = max((len(str(each["generation"])) for each in facts["events"]), default=0)
    for each in facts["events"]:
        if each["name"]:
            what = f"{each['kind']} {each['name']} {_VERBS[each['kind']]} at {_pasteable(each['bounds'])}"
            yield f"{each['generation']:{width}}  {what}, heading {each['heading']}"
        else:
            yield f"{each['generation']:{width}}  stable"
    if facts["kind"] == "unknown":
        yield "no outputs can be listed, since the search did not find what the pattern does"
    elif facts["emits"]:
        yield f"and so on, every {facts['period']} generations"
    elif not facts["events"]:
        yield "none"


def _pasteable(rect: Facts) -> str:
    return "{" + ", ".join(f"{key}: {value}" for key, value in rect.items()) + "}"
