"""Changes that the command line, a program or a site makes to a scene."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from liferender.errors import InputError, Place, quoted
from liferender.scene.syntax.nodes import Node, normalised

_OF_NAMES = "let", "cases", "states"
# The key whose value may stand for a whole mapping, as `page: A5` does for `page: {size: A5}`.
_SHORT_FOR = {"output": "path", "panels": "pattern", "page": "size", "board": "size"}
_SHORT_FOR |= dict.fromkeys(["pattern", "rule", "recording"], "use")
_OF_OTHER_FORMS = {
    "pattern": ("random", "seed", "size", "cells", "text", "height"),
    "rule": ("wolfram", "ant"),
}


class Override(NamedTuple):
    keys: list[str]
    value: Node
    lies_under: bool = False  # for `style` and `extends`: it goes under the scene's own, which stay

    @property
    def style_layer(self) -> Node | None:
        """The layer that `--style` or `style.key=value` puts on top of every panel's."""
        if normalised(self.keys[0]) != "style" or len(self.keys) == 1:
            return None
        return _replaced(None, [key for key in self.keys[1:] if key], self.value)

    @property
    def is_site_style(self) -> bool:
        return self.lies_under and self.keys == ["style"]

    def applied(self, scene: Node) -> Node:
        value = self.value
        if self.lies_under and (own := scene.by_key().get(self.keys[0])):
            value = value.listing([value, *(own.items if own.items is not None else [own])])
        return _replaced(scene, self.keys, value)


def flag_value(flag: str, text: str) -> Node:
    """A flag's value as it was typed, or as YAML if it starts with a bracket."""
    if text.lstrip().startswith(("[", "{")):
        from liferender.scene.syntax.yaml_text import from_yaml

        return from_yaml(text, flag, Path.cwd())
    return Node(Place(flag), Path.cwd(), text)


def parse_setting(setting: str) -> Override:
    from liferender.scene.syntax.yaml_text import from_yaml

    name, equals, text = setting.partition("=")
    keys = name.strip().split(".")
    if not equals or not all(keys) or len(keys) > 20:
        raise InputError(
            f"--set needs KEY=VALUE, not {quoted(setting)}", "For example: --set style.cell_size=8"
        )
    if normalised(keys[0]) == "vary" and len(keys) > 2:
        keys = [keys[0], ".".join(keys[1:])]  # The keys of `vary` have dots of their own.
    flag = f"--set {name}"
    # A shell has already taken the quotes off "#ff0000" or "Glider #1", so here # starts no comment.
    has_bare_hash = "#" in text and not text.lstrip().startswith(("'", '"'))
    return Override(keys, flag_value(flag, text) if has_bare_hash else from_yaml(text, flag, Path.cwd()))


def path_of(keys: Sequence[str]) -> tuple[str, ...]:
    """Keys ignore case, but the names that a rule's writer chose keep their capitals."""
    outer = ["", *map(normalised, keys)]
    return tuple(key.strip() if outer[n] in _OF_NAMES else outer[n + 1] for n, key in enumerate(keys))


def _replaced(node: Node | None, keys: list[str], value: Node, outer: str = "") -> Node:
    """`outer` is the key that has this node, or the list that it is in."""
    if not keys:
        return value
    key, rest = keys[0], keys[1:]
    if node and node.items is not None and key.isdecimal():
        if len(key) > 9 or int(key) >= len(node.items):
            raise InputError(f"this list has no item {key}", "Items count from 0.", value.place)
        items = enumerate(node.items)
        return node.listing(
            _replaced(each, rest, value, outer) if n == int(key) else each for n, each in items
        )
    # The key keeps its place, since the order of a rule's states, cases and `let` matters.
    pairs = [*((node and _spelled_out(node, outer, normalised(key)).pairs) or [])]
    fold = str.strip if outer in _OF_NAMES else normalised
    at = next((n for n, (name, _) in enumerate(pairs) if fold(name.text) == fold(key)), len(pairs))
    old = pairs[at][1] if at < len(pairs) else None
    name = Node(value.place and Place(value.place.file), value.folder, key)
    pairs[at : at + 1] = [(name, _replaced(old, rest, value, normalised(key)))]
    return (node or value).mapping(pairs)


def _spelled_out(node: Node, outer: str, key: str) -> Node:
    """A short form as the mapping that it stands for, so that setting that key keeps the rest."""
    says_nothing = node.is_blank or node.is_null or (outer, normalised(node.text)) == ("board", "infinite")
    if node.pairs is not None or says_nothing or key in _OF_OTHER_FORMS.get(outer, ()):
        return node
    if outer in _SHORT_FOR:
        return node.under(_SHORT_FOR[outer])
    sides = re.fullmatch(r"(?P<width>\S+?)\s*[x×]\s*(?P<height>\d\S*)", node.text)
    parts = sides.groupdict() if sides and outer != "size" else {}
    return node.mapping((node.saying(name), node.saying(text)) for name, text in parts.items())
