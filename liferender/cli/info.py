"""`info`: what a pattern is, what it does, and what lies where."""

import json
from collections.abc import Iterator

from liferender.cli.flags import Flags, sources_for
from liferender.errors import InputError, located
from liferender.life.rules import Ability
from liferender.plan.time.timeline import generation_of
from liferender.record.facts import Facts, facts_of, is_small
from liferender.record.run import Run
from liferender.scene.expand.overrides import flag_value
from liferender.scene.selectors import SelectorReader
from liferender.scene.timing import GENERATION
from liferender.scene.worlds.patterns import PatternReader
from liferender.sources import Sources

_REST = "in no object"
_VERBS = {"input": "is touched", "output": "appears"}


def describe(
    argument: str, rule: str | None, as_json: bool, at: str | None = None, lists: bool = False
) -> str:
    """A scene gets an answer for each different pattern and `start` among its panels."""
    sources, answers, texts = sources_for(argument), [], []
    shots = Flags(rule=rule).load(argument, sources).shots
    panels = [each for shot in shots for each in shot.timed_panels if each.start != "previous"]
    if not panels:
        raise InputError(f"{argument} runs no pattern", "`info` tells of a scene's `pattern`.")
    steppable = [panel for panel in panels if panel.world.rule.can(Ability.STEPS)] or panels
    runs = {panel.world: Run(panel.world) for panel in panels}
    for world, start in dict.fromkeys(
        (p.world, generation_of(p.start or 0, runs[p.world])) for p in steppable
    ):
        run = runs[world]
        now = start if at is None else _generation(at, run, sources)
        facts = facts_of(run, now, start, lists or (as_json and is_small(run, now) and is_small(run, start)))
        answers.append(facts)
        texts.append("\n".join(_lines(facts, run, lists)))
    if as_json:
        return json.dumps(answers[0] | ({"panels": answers} if len(answers) > 1 else {}), indent=2)
    return "\n\n".join(texts)


def _generation(text: str, run: Run, sources: Sources) -> int:
    asked = GENERATION.value_of(node := flag_value("--at", text))
    sources.trust(node.texts())
    with located(node.place), sources.discreetly():
        return generation_of(SelectorReader(run.world, PatternReader(sources), 0, 0).generation(asked), run)


def _lines(facts: Facts, run: Run, lists: bool) -> Iterator[str]:
    plain = facts | {
        "generation": facts["generation"] or None,
        "bounds": facts["bounds"] and _pasteable(facts["bounds"]),
        "left_out": f"{facts['left_out']:,} cells, which lie off the board" if facts["left_out"] else None,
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
        yield f"and more outputs, every {facts['period']} generations"
    elif not facts["events"]:
        yield "none"


def _pasteable(rect: Facts) -> str:
    return "{" + ", ".join(f"{key}: {value}" for key, value in rect.items()) + "}"
