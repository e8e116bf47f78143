"""Reads a panel's labels and marks, and makes marks of the colours that its placements have."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from liferender.errors import InputError, Problems
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style
from liferender.scene.mark_entry import COMMON_KEYS, Entry, Setting
from liferender.scene.marks import KINDS, Mark
from liferender.scene.selectors import Followed, Listed, check_cells_are_finite
from liferender.scene.syntax.forms import Either, Fields, ListOf, Record
from liferender.scene.syntax.scalars import choice
from liferender.scene.templates import with_fallbacks
from liferender.scene.worlds.patterns import PatternReader
from liferender.scene.worlds.world import World

_MODULES = {kind: import_module(f"liferender.marks.{module}") for kind, module in KINDS.items()}
MARK_KEYS = {name: key for module in _MODULES.values() for name, key in module.KEYS.items()} | COMMON_KEYS
_MARK = "a mark such as {box: 4x4}"
_INHERIT = choice("inherit", expected=f"{_MARK}, or inherit")
MARKS = ListOf("a list of marks", Either(_MARK, _INHERIT, None, Record(_MARK, MARK_KEYS)))


def read_marks(
    panel: Fields,
    world: World,
    style: Style,
    palette: Palette,
    patterns: PatternReader,
    problems: Problems,
    varied: Mapping[str, str],
) -> list[Mark]:
    """Bottom first. The panel's `labels` are a mark too."""
    entries = list[Fields]()
    with problems.catching(panel.place_of("pattern")):
        entries += _of_placements(world)
    entries += (entry for entry in panel.get("marks", []) if not entry.is_invalid(*entry.nodes))
    setting = Setting(world, style, palette, patterns, with_fallbacks(varied, world.labels), entries)
    if panel.get("labels", False) is not False:
        labels = panel.only(["labels"])
        labels.place = panel.place_of("labels")
        entries.insert(len(entries) if labels["labels"] == "names" else 0, labels)
    marks: list[Mark] = []
    for fields in entries:
        with problems.catching(fields.place):
            kind = _kind_of(fields)
            marks += _MODULES[kind].read(Entry(kind, fields, setting))
    return marks


def _of_placements(world: World) -> Iterator[Fields]:
    for owner in dict.fromkeys(piece.owner for piece in world.pieces if piece.owner):
        check_cells_are_finite(world, "`color` or `halo` on a placement")
        cells = Followed(tuple((p.generation, Listed(p.cells)) for p in world.pieces if p.owner is owner))
        for kind, key, color in (("halo", "fill", owner.halo), ("cells", "color", owner.color)):
            if color:
                yield Fields(owner.place).but(**{kind: cells, key: color})


def _kind_of(fields: Fields) -> str:
    """It also checks that this kind takes all the other keys."""
    given = [key for key, value in fields.items() if key != "labels" or value is not False]
    kind = next((each for each in KINDS if each in given), "")
    strays = [key for key in given if kind and key not in _MODULES[kind].KEYS and key not in COMMON_KEYS]
    if not kind or any(key in KINDS and key != "labels" for key in strays):
        *most, last = KINDS
        raise InputError(
            f"a mark has exactly one of {', '.join(most)} or {last}", "Make each its own list item."
        )
    for key in strays:
        takers = " or ".join(f"`{each}`" for each in KINDS if key in _MODULES[each].KEYS and each != "labels")
        raise InputError(f"`{key}` goes with {takers}, not with `{kind}`", "Remove it.", fields.place_of(key))
    return kind
