"""Makes a rule from a scene's `states`, `cases` and so on, and from the models that it may `use`."""

import re
from collections.abc import Mapping
from itertools import chain, count, product
from pathlib import Path
from string import ascii_uppercase

from liferender import library
from liferender.color import Color, parse_color
from liferender.errors import InputError, located, quoted, suggestion
from liferender.feedback import note
from liferender.life.rules import UNNAMED
from liferender.life.rules.written.formula import Source
from liferender.life.rules.written.rule import Wording, Written
from liferender.scene.keys.rules import RULE, SHAPES, WRITTEN, WrittenKeys
from liferender.scene.looks.named_colors import ColorName
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.yaml_text import from_file
from liferender.sources import Sources

_MOST_CASES, _LONGEST_CHAIN = 255, 20
_Model = tuple[Fields, Mapping[str, Node]]  # a rule's keys, and those of its scene file that set it going
_SETTING = "pattern", "board", "dimensions", "generations"


def read_rule(node: Node, dimensions: int | None, sources: Sources) -> tuple[Written, Mapping[str, Node]]:
    """From a rule's keys, the name of a model, or the path of a file. Also gives the model's setting."""
    keys, setting = _model(node, sources, 0)
    is_flat = dimensions == 1 if dimensions else "dimensions" in setting and setting["dimensions"].text == "1"
    return _rule(keys, 1 if is_flat else 2), setting


def _model(node: Node, sources: Sources, depth: int) -> _Model:
    if depth > _LONGEST_CHAIN:
        raise InputError(f"rules `use` each other past the limit of {_LONGEST_CHAIN}", "Does one use itself?")
    if not isinstance(node, WrittenKeys):
        with located(node.place):
            return _model_in(_path_of(node), sources, depth)
    own = node.fields
    if "cases" in own and "next" in own:
        raise InputError("`next` takes the place of `cases`", "Keep one of them.", own.place_of("next"))
    under, setting = _model(own["use"], sources, depth + 1) if "use" in own else (Fields(), {})
    keys = under.without(["cases", "next"] if "cases" in own or "next" in own else []).overlaid(own)
    if "cases" not in keys and "next" not in keys:
        fix = "Add `cases: [0 -> 1 if count(1) == 3]`, or `next: self + 1`."
        raise InputError("a written rule needs `cases`, or a formula as `next`", fix, own.place)
    keys["let"] = _merged(under.get("let", {}), own.get("let", {}))
    _check_used(own, keys, under.get("let", {}))
    return keys, setting


def _path_of(node: Node) -> Path:
    text = node.text.strip()
    if library.is_of_kind(text, "models"):
        return library.resolve(text, node.folder)
    if path := library.find("models", text):
        return path
    otherwise = (
        "`use` takes a .yaml file, or a model such as forest-fire; `liferender list rules` shows them."
    )
    raise InputError(
        f"there is no model {quoted(text)}", suggestion(text, library.catalog("models"), otherwise)
    )


def _model_in(path: Path, sources: Sources, depth: int) -> _Model:
    """The file is a scene with such a rule, or the rule's keys alone."""
    root = from_file(path, "rule", [*WRITTEN.keys, "rule", *_SETTING], sources)
    top = root.by_key()
    keys, setting = _model(RULE.value_of(top.get("rule", root)), sources, depth + 1)
    if "name" not in keys:
        keys["name"], keys.nodes["name"] = path.stem, root
    return keys, {**setting, **{key: top[key] for key in _SETTING if key in top and not top[key].is_null}}


def _merged(under: Mapping[str, Node], own: Mapping[str, Node]) -> dict[str, Node]:
    """A new name comes last, unless it was written before one that is replaced, whose formula may need it."""
    order, waiting = list(under), list[str]()
    for name in own:
        if name in under:
            order[order.index(name) : order.index(name)], waiting = waiting, []
        else:
            waiting.append(name)
    return {name: own.get(name) or under[name] for name in order + waiting}


def _check_used(own: Fields, keys: Fields, inherited: Mapping[str, Node]) -> None:
    """A misspelt name in `vary` or `--set` would otherwise change nothing, in silence."""
    formulas = [*_cases(keys).values(), *keys["let"].values(), keys.get("next"), keys.get("states")]
    words = {word for each in formulas if isinstance(each, Node) for word in re.findall(r"\w+", each.text)}
    for name, node in own.get("let", {}).items():
        if name not in words and name not in inherited:
            fix = suggestion(name, [each for each in keys["let"] if each in words], "" if inherited else " ")
            if "use" in own or fix.strip():
                raise InputError(f"nothing in the rule uses `{name}`", fix, node.place)
            note(f"nothing in the rule uses `{name}`", node.place)


def _cases(keys: Fields) -> Mapping[str, Node]:
    cases = keys.get("cases", {})
    if not isinstance(cases, list):
        return cases
    letters = chain.from_iterable(product(ascii_uppercase, repeat=length) for length in count(1))
    return dict(zip(map("".join, letters), cases, strict=False))


def _rule(keys: Fields, dimensions: int) -> Written:
    cases, states = _cases(keys), keys.get("states")
    if "cases" in keys and not 1 <= len(cases) <= _MOST_CASES:
        raise InputError(
            f"a rule has 1 to {_MOST_CASES} cases, not {len(cases)}", place=keys.place_of("cases")
        )
    colors = {}
    if isinstance(states, Fields):
        colors = {number: _rgb(states[name]) for number, name in enumerate(states.nodes) if name in states}
        states = [_name_of(name, node) for name, node in states.nodes.items()]
    elif isinstance(states, list):
        states = [_source(node) for node in states]
    if isinstance(states, list) and not 2 <= len(states) <= 256:
        raise InputError(f"a rule has 2 to 256 states, not {len(states)}", place=keys.place_of("states"))
    wording = Wording(
        cases={label: _source(node) for label, node in cases.items()} or _source(keys["next"]),
        states=_source(states) if isinstance(states, Node) else states,
        let=[(_name_of(name, node), _source(node)) for name, node in keys["let"].items()],
        shape=SHAPES[keys.get("neighborhood", "moore")],
        reach=keys.get("range", 1),
        dimensions=dimensions,
        seed=keys.get("seed", 0),
        name=keys.get("name", UNNAMED),
    )
    rule = Written(wording)
    rule.colors = colors
    return rule


def _source(node: Node) -> Source:
    return Source(node.text.strip(), node.place)


def _name_of(name: str, value: Node) -> Source:
    """A key has no node of its own here, but stands just before its value."""
    place = value.place
    return Source(name, place and place._replace(column=place.text.rfind(name, 0, place.column) + 1))


def _rgb(color: Color | ColorName) -> tuple[int, int, int]:
    if not isinstance(color, Color):
        with located(color.place):
            color = parse_color(color.text)
    return color[:3]
