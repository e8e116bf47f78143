"""What a written rule, an ant or a block rule brings to a scene that gives no pattern, board or length."""

from collections.abc import Mapping
from copy import copy
from pathlib import Path

from liferender.feedback import note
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
        size, scale = changes.get("size") or _size_of(fields.get("board")), (1.0, 1.0)
        if size and (soup := _size_of_soup(own["pattern"])):
            made_for = _size_of(own.get("board")) or soup
            scale = size.width / made_for.width, size.height / made_for.height
        scale = scale if rule.dimensions == 2 else (scale[0], 0)
        given["pattern"] = _changed(own["pattern"], scale, changes.without(["size"]))
        if size and "board" not in own:
            given["pattern"] = _on_board(given["pattern"], size, rule)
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


def _on_board(pattern: object, board: Rect, rule: Rule) -> object:
    """A model's seed was made for the plane, so it goes in the middle. An ant's start is fixed."""
    x, y = board.x + board.width // 2, board.y + board.height // 2
    if rule.first_ant and board.corner == (0, 0):
        middle = f"{{use: [[{rule.first_ant}]], at: [{x}, {y}]}}"
        note(f"the ant starts in the board's corner; for its middle, write `pattern: {middle}`")
    return Fields().but(use=pattern, at=(x, y)) if isinstance(pattern, Node) else pattern


def _length(text: str) -> int | str | None:
    return int(text) if text.isdecimal() and len(text) < 19 else text if text == "stable" else None


def _size_of(board: object) -> Rect | None:
    return board if isinstance(board, Rect) else board.get("size") if isinstance(board, Fields) else None


def _size_of_soup(pattern: object) -> Rect | None:
    first = pattern[0] if isinstance(pattern, list) else pattern
    if not isinstance(first, Fields):
        return None
    return first.get("size") if "random" in first else _size_of_soup(first.get("use"))


def _changed(pattern: object, scale: tuple[float, float], changes: Fields) -> object:
    """Soups and places are scaled, though a row stays one. The first part takes the `changes`."""
    if isinstance(pattern, list):
        return [_changed(part, scale, Fields() if n else changes) for n, part in enumerate(pattern)]
    if not isinstance(pattern, Fields):
        return pattern
    if "at" in pattern:
        pattern = pattern.but(at=tuple(int(at * by) for at, by in zip(pattern["at"], scale, strict=True)))
    if "use" in pattern:
        return pattern.but(use=_changed(pattern["use"], scale, changes))
    if "random" in pattern and (size := pattern.get("size")):
        width, height = (max(1, round(side * by)) for side, by in zip(size.size, scale, strict=True))
        pattern = pattern.but(size=size._replace(width=width, height=height if size.height > 1 else 1))
    return pattern.overlaid(changes) if "random" in pattern else pattern
