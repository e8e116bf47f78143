"""`info`: what a pattern is and what it does."""

import json

from liferender.cli.batch import Request
from liferender.life.analysis.budget import THOROUGH
from liferender.plan.run import Run
from liferender.sources import Sources


def describe(argument: str, rule: str | None, as_json: bool) -> str:
    world = Request(rule=rule).load(argument, Sources()).panels[0].world
    run = Run(world)
    start, fate = run.at(0), run.fate(THOROUGH)
    width, height = start.bounds[2:] if start.bounds else (0, 0)
    facts = {
        "name": world.pattern.name or None,
        "rule": world.rule.name + (world.board.suffix() if world.board else ""),
        "population": start.population,
        "width": width,
        "height": height,
        "kind": fate.kind.value,
        "period": fate.period,
        "displacement": fate.displacement and list(fate.displacement),
        "stable_at": fate.stable_at,
    }
    if as_json:
        return json.dumps(facts, indent=2)
    facts["discoverer"] = world.pattern.credit or None
    return "\n".join(f"{key + ':':14}{value}" for key, value in facts.items() if value is not None)
