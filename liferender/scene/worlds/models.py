"""What a written rule, an ant or a block rule brings to a scene that gives no pattern, board or length."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path

from liferender.geometry import Rect
from liferender.life.rules import Rule
from liferender.scene.keys.patterns import WORLD_KEYS, lacking_in_soup
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node, from_python
from liferender.scene.worlds.patterns import PatternReader


def set_going(
    fields: Fields, rule: Rule, setting: Mapping[str, Node], patterns: PatternReader, has_suffix: bool
) -> tuple[Fields, Rule, int | str | None]:
    """The scene's keys with those that it leaves to the rule, the rule of its `variant`, and a length."""
    if rule.first_ant:
        setting = {"pattern": from_python({"use": [[rule.first_ant]]}, Path())}
    own = {key: WORLD_KEYS[key].form.value_of(setting[key]) for key in ("pattern", "board") if key in setting}
    changes = Fields()
    if lacking_in_soup(fields.get("pattern")) and patterns.first_seed(own.get("pattern")) is not None:
        changes, fields = fields["pattern"], fields.without(["pattern"])
    given, length = fields.but(), None
    if "pattern" not in fields and "pattern" in own:
        size = None if _size_of(own.get("board")) else _size_of(fields.get("board"))
        given["pattern"] = _changed(own["pattern"], changes.get("size", size), changes.without(["size"]))
        length = _length(setting["generations"].text) if "generations" in setting else None
    if "board" not in fields and not has_suffix:
        # A model's board of some size was made for its own pattern.
        if "board" in own and not ("pattern" in fields and _size_of(own["board"])):
            given["board"], given.nodes["board"] = own["board"], setting["board"]
        elif (
            patterns.first_seed(given.get("pattern")) is not None
            or rule.fills_empty_space
            or rule.needs_edges
        ):
            given["board"] = {"edges": "wrap"}
    if rule.seed is not None:
        seed, rule = rule.seed, copy(rule)
        rule.seed = patterns.varied(seed)
    return given, rule, length


def _length(text: str) -> int | str | None:
    return int(text) if text.isdecimal() and len(text) < 19 else text if text == "stable" else None


def _size_of(board: object) -> Rect | None:
    return board if isinstance(board, Rect) else board.get("size") if isinstance(board, Fields) else None


def _changed(pattern: object, size: Rect | None, changes: Fields) -> object:
    """A model's soups take that size, though a single row stays one. Its first part takes the `changes`."""
    if isinstance(pattern, list):
        return [_changed(part, size, Fields() if n else changes) for n, part in enumerate(pattern)]
    if not isinstance(pattern, Fields):
        return pattern
    if "random" in pattern and "size" in pattern and size:
        pattern = pattern.but(size=size if pattern["size"].height > 1 else size._replace(height=1))
    if "use" in pattern:
        return pattern.but(use=_changed(pattern["use"], size, changes))
    return pattern.overlaid(changes) if "random" in pattern else pattern
