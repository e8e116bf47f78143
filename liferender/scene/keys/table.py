"""Gathers the keys that are declared into what a scene, a shot and a panel each take.

Checking, the JSON Schema and the manual's reference all come from here. The only keys that are declared here
are those that expanding uses up.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from liferender.errors import Problems
from liferender.scene.keys.patterns import BOARD, LETTERS, PATTERN, PLACEMENT, SOUP, VARIANT, WORLD_KEYS
from liferender.scene.looks.style import INNER_KEYS, STYLE, STYLE_KEYS
from liferender.scene.outputs import OUTPUT_KEYS
from liferender.scene.spec import (
    Diagram,
    Expectations,
    Group,
    Member,
    Panel,
    Paragraph,
    Plot,
    SceneSpec,
    Shot,
)
from liferender.scene.syntax.forms import (
    Either,
    Key,
    Late,
    ListOf,
    Named,
    OneOrMore,
    Record,
    Schema,
    declared_by,
)
from liferender.scene.syntax.nodes import Node, normalised
from liferender.scene.syntax.scalars import SOURCE
from liferender.scene.timing import WHEN, Keyframe, Timing, generation_or


class _VariableRecord(Record):
    """A scene's or panel's keys. One that `vary` completes, as with pattern.size, is read only in copies."""

    def convert(self, node: Node, problems: Problems) -> Any:
        pairs = node.by_key()
        varied = pairs["vary"].by_key() if "vary" in pairs else {}
        later = {key.partition(".")[0] for key in varied if "." in key} - {"style", "vary"}
        if not (later := later & pairs.keys() & self.keys.keys()):
            return super().convert(node, problems)
        now = [(key, value) for key, value in node.pairs or [] if normalised(key.text) not in later]
        fields = super().convert(replace(node, pairs=now), problems)
        fields.nodes |= {name: pairs[name] for name in later}
        return fields


_PANEL, SHOT = Named("panel", "a panel"), Named("shot", "a shot")
PANEL_KEYS = WORLD_KEYS | declared_by(Panel)
INHERITED = frozenset(PANEL_KEYS) - {"layout"}
BLOCK_KEYS, MEMBER_KEYS, PACE_KEYS = declared_by(Group), declared_by(Member), declared_by(Timing)
WHOLE_PICTURE_KEYS = {
    "shots": Key(
        Late("scene.expand.shots.SHOTS"),
        "Scenes one after another, as a film. They inherit keys as panels do.",
    ),
    **PACE_KEYS,
    **declared_by(SceneSpec),
}
_FIGURE_KEYS = {
    "extends": Key(
        OneOrMore("a scene file or a list of them", SOURCE),
        "Scene files whose keys this scene or panel starts from.",
    ),
    **PANEL_KEYS,
    "panels": Key(
        ListOf("a list of panels", _PANEL, least=1),
        "Scenes side by side, which inherit the keys above except `layout`. A panel can also be just a "
        "pattern, or a wildcard for several files.",
    ),
    "vary": Key(
        Late("scene.expand.vary.VARY"),
        "Makes a copy for each value of some keys, spelled as for `--set`. Each key has a list, "
        "a range such as `0..100 by 10`, or a wildcard.",
    ),
    "variant": Key(
        VARIANT,
        "Each number or name fills every random soup in this scene or panel differently.",
        "0, which changes none",
    ),
    **BLOCK_KEYS,
    **declared_by(Paragraph),
    **declared_by(Plot),
    **declared_by(Diagram),
}
_SHOT_KEYS = declared_by(Shot) | {
    "start": Key(
        generation_or("previous"),
        "May also be `previous`, to go on with the pattern and rule of the shot before, from where it ended.",
        "0",
    )
}
SCENE_KEYS = _FIGURE_KEYS | WHOLE_PICTURE_KEYS
_OF_FILM = *WHOLE_PICTURE_KEYS, "width", "height"


def keys_holding(name: str) -> list[str]:
    """Those of a scene's keys that can have this one inside."""
    from liferender.scene.keys.rules import ANT, WOLFRAM, WRITTEN

    inner: dict[str, Collection[str]] = {
        "pattern": [*SOUP.keys, "phase", "flip", "rotate"],
        "rule": {*WRITTEN.keys, *WOLFRAM.keys, *ANT.keys} - {"name", "use"},
        "board": BOARD.keys,
        "style": STYLE_KEYS,
        "output": OUTPUT_KEYS,
    }
    return [outer for outer, names in inner.items() if name in names]


def _where_it_belongs(name: str, within: str = "") -> str:
    """For a key that exists, but not where it was written: on the scene, or `within` a list."""
    if name in _OF_FILM:
        whole = "film" if within == "shots" else "picture"
        return f"It is about the whole {whole}: move it out of `{within}`."
    if name in MEMBER_KEYS or name in _SHOT_KEYS:
        return f"It belongs on an item of `{'panels' if name in MEMBER_KEYS else 'shots'}`."
    places = [f"the {outer}: `{outer}: {{{name}: ...}}`" for outer in keys_holding(name)]
    return f"It belongs in {'; or in '.join(places)}." if places else ""


SCENE = _VariableRecord("a scene, such as `pattern: glider`", SCENE_KEYS, _where_it_belongs)
_PANEL.form = Either(
    "a pattern or a panel's keys",
    SOURCE,
    None,
    _VariableRecord(
        "a panel's keys", _FIGURE_KEYS | MEMBER_KEYS, partial(_where_it_belongs, within="panels")
    ),
)
SHOT.form = _VariableRecord(
    "a shot's keys, such as {pattern: glider, generations: 8}",
    {name: key for name, key in _FIGURE_KEYS.items() if name not in _OF_FILM} | PACE_KEYS | _SHOT_KEYS,
    partial(_where_it_belongs, within="shots"),
)


def sections() -> dict[str, Mapping[str, Key]]:
    """The tables of the manual's reference."""
    from liferender.scene.keys.rules import ANT, WOLFRAM, WRITTEN
    from liferender.scene.mark_reader import MARK_KEYS
    from liferender.scene.pages import PAGE_KEYS
    from liferender.scene.selectors import SELECTOR_KEYS

    return {
        "A scene": SCENE_KEYS,
        "A panel, besides": MEMBER_KEYS,
        "A shot, besides": _SHOT_KEYS,
        "A page": PAGE_KEYS,
        "A keyframe": declared_by(Keyframe),
        "A generation by its event": WHEN.keys,
        "A soup": SOUP.keys,
        "Letters": LETTERS.keys,
        "A placement": PLACEMENT.keys,
        "A written rule": WRITTEN.keys,
        "An ant": ANT.keys,
        "A rule in Wolfram's numbering": WOLFRAM.keys,
        "A board": BOARD.keys,
        "A style": STYLE_KEYS,
        "A grid": INNER_KEYS["grid"],
        "A mark": MARK_KEYS,
        "An output": OUTPUT_KEYS,
        "Cells that a mark finds": SELECTOR_KEYS,
        "Expectations": declared_by(Expectations),
    }


def json_schema() -> Schema:
    from liferender.scene.selectors import CELLS, TARGET

    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "liferender scene",
        **SCENE.schema(),
        "definitions": {
            named.name: named.form.schema() for named in (PATTERN, STYLE, CELLS, TARGET, _PANEL, SHOT)
        },
    }
