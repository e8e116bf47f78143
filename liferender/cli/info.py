"""`info`: what a pattern is and what it does."""

import json

from liferender.cli.flags import Flags, sources_for
from liferender.scene.worlds.facts import facts_of


def describe(argument: str, rule: str | None, as_json: bool) -> str:
    world = Flags(rule=rule).load(argument, sources_for(argument)).panels[0].world
    facts = facts_of(world)
    if as_json:
        return json.dumps(facts, indent=2)
    for key in ("census", "emits"):
        facts[key] = ", ".join(f"{count} {name}" for name, count in (facts[key] or {}).items()) or None
    facts["discoverer"] = world.pattern.credit or None
    return "\n".join(f"{key + ':':14}{value}" for key, value in facts.items() if value is not None)
