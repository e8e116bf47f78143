"""Reads what one panel shows: a board, a paragraph, a plot or a rule's diagram."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from liferender import limits
from liferender.errors import InputError, Place, Problems, quoted, suggestion
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.life.rules.base import Ability
from liferender.scene.expand.inheritance import Keys
from liferender.scene.keyframes import check_moving_camera, read_keyframes
from liferender.scene.keys.places import read_rect
from liferender.scene.looks.layers import StyleReader
from liferender.scene.looks.palette import palette_for, with_colormap
from liferender.scene.looks.style import Style
from liferender.scene.spec import Diagram, Panel, Paragraph, Plot
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.scene.templates import check_placeholders, with_fallbacks
from liferender.scene.worlds.patterns import PatternReader
from liferender.scene.worlds.world import WORLD_KEYS, World, check_both_sides, read_world
from liferender.sources import Sources

if TYPE_CHECKING:
    from liferender.scene.prose import Prose

_SERIES = "population", "births", "deaths"
_MOST_SERIES = 7


class PanelReader:
    """Each method gives None for what has errors, which go to `problems`."""

    def __init__(
        self,
        sources: Sources,
        patterns: PatternReader,
        problems: Problems,
        top_styles: Sequence[Any],
        scene: Fields,
    ) -> None:
        """`top_styles` are layers from the command line, which lie over every panel's."""
        self._sources, self._problems, self._top_styles = sources, problems, top_styles
        self._scene, self._numbers = scene, count()
        self._patterns, self._style_reader = patterns, StyleReader(sources, problems)
        self._worlds: dict[tuple[object, ...], World | None] = {}
        self._uniform_pools = defaultdict[Node, int](count().__next__)  # by the `view` that is inherited
        self._bottom_styles: list[Fields] = []
        self._styles: dict[tuple[object, ...], Style] = {}

    def for_shot(self, pace: Fields) -> PanelReader:
        """It shares its worlds with a film's other shots, and its cells fit unless a style says otherwise."""
        reader, fitted = copy(self), Fields()
        fitted["cell_size"] = "fit"
        reader._scene, reader._bottom_styles, reader._styles = pace, [fitted], {}
        return reader

    def style(self, keys: Keys) -> Style:
        key = keys.needs_default_style, *(layer.nodes["style"] for layer in keys.styles)
        if key not in self._styles:
            default = [Node(None, Path.cwd(), "default")] * keys.needs_default_style
            own = [layer["style"] for layer in keys.styles]
            self._styles[key] = self._style_reader.read(
                [*default, *self._bottom_styles, *own, *self._top_styles]
            )
        return self._styles[key]

    def prose(self, keys: Keys, key: str, labels: Mapping[str, str] | None = None) -> Prose | None:
        """`labels` are filled in too, unless a varied key has their name."""
        if not (asked := keys.fields.get(key)) and not isinstance(asked, Fields):
            return None
        from liferender.scene.prose import Prose

        style, known = self.style(keys), with_fallbacks(keys.labels, labels or {})

        def read(text: str, place: Place | None) -> Prose:
            with self._problems.catching(place):
                prose = Prose.parse(text, style.markup, place, known)
                check_placeholders(prose.fields, "a caption" if key == "caption" else f"`{key}`")
                prose.check(style.typeface)
                return replace(prose, place=place and place.in_copy(keys.labels))
            return Prose.parse("")

        if not isinstance(asked, Fields):
            return read(asked, keys.fields.place_of(key))
        texts = {
            seconds: read(asked.get(seconds, ""), asked.place_of(seconds)) for seconds in sorted(asked.nodes)
        }
        first = texts.pop(0) if 0 in texts else read("", asked.place)
        return replace(first, later=tuple(texts.items()))

    def panel(self, keys: Keys, view_pool: int | None = None) -> Panel | None:
        fields, style = keys.fields, self.style(keys)
        caption, world = self.prose(keys, "caption"), self._world(keys)
        self._check_timing(fields)
        if world is None:
            return None
        view, is_flat = None, world.rule.dimensions == 1
        palette = palette_for(style, world.rule)
        palette = with_colormap(palette, style, world.rule) if style.colormap else palette
        if style.icons and not world.rule.has_icons:
            note(f"`icons` has no effect, as {world.rule.name} has none")
        labels, marks = None, []
        if world.pieces or "marks" in fields or "labels" in fields:
            from liferender.scene.mark_reader import MarkReader

            patterns = self._patterns.for_variants(keys.variants)
            reader = MarkReader(world, style, palette, patterns, self._problems, keys.labels)
            labels, marks = reader.labels(fields), reader.marks(fields)
        with self._problems.catching(fields.place_of("view")):
            view = _view(fields, world)
        layout = fields.get("layout", "spacetime" if is_flat else "single")
        if layout == "spacetime" and not is_flat:
            self._problems.add(
                "a space-time diagram needs a 1-D rule", "Try `layout: strip`.", fields.place_of("layout")
            )
        check_moving_camera(fields, layout, is_flat, self._problems)
        return Panel(
            number=next(self._numbers),
            world=world,
            generations=(generations := self._generations(fields, world)),
            is_auto=fields.get("generations") == "auto" and not isinstance(generations, list),
            start=fields.get("start", 0),
            step=fields.get("step", 1),
            has_step="step" in fields,
            reverse=fields.get("reverse", False),
            view=view,
            margin=fields.get("margin"),
            view_pool=view_pool,
            style=style,
            palette=palette,
            labels=labels,
            marks=marks,
            caption=caption,
            layout=layout,
            reveal=revealed_count(fields),
            expect=fields.get("expect", Fields()),
            source=fields,
            varied=keys.labels,
            keyframes=read_keyframes(fields, self._scene, self._problems),
            crops_each=isinstance(asked := fields.get("view"), list) or asked in ("each", "uniform"),
            uniform_pool=self._uniform_pools[fields.nodes["view"]] if asked == "uniform" else None,
            has_legend=fields.get("legend", False),
        )

    def paragraph(self, keys: Keys) -> Paragraph:
        style = self.style(keys)
        from liferender.scene.prose import Prose

        text = self.prose(keys, "text") or Prose.parse("")
        return Paragraph(text, style, self.prose(keys, "caption"))

    def plot(self, keys: Keys) -> Plot | None:
        asked, series = keys.fields["plot"], []
        for node in asked if isinstance(asked, list) else [asked]:
            with self._problems.catching(node.place):
                series.append(_series(node.text))
        if len(set(series)) > _MOST_SERIES:
            message = f"a plot of {len(set(series))} lines is past the limit of {_MOST_SERIES}"
            self._problems.add(message, "Split it into two plots.", keys.fields.place_of("plot"))
        panel = self.panel(keys)
        return panel and Plot(
            panel._replace(layout="single"), tuple(dict.fromkeys(series)), keys.fields.get("scale", "linear")
        )

    def diagram(self, keys: Keys) -> Diagram | None:
        fields, style = keys.fields, self.style(keys)
        world = self._world(keys)
        caption = self.prose(keys, "caption", world.labels if world else None)
        if world:
            with self._problems.catching(place := fields.place_of("diagram")):
                world.rule.require(Ability.STEPS, "a rule diagram")
                return Diagram(world.rule, style, palette_for(style, world.rule), caption, place)
        return None

    def _world(self, keys: Keys) -> World | None:
        """Panels that inherit all that makes a world share one."""
        style = self.style(keys)
        # Under a colour map, what a function's numbers stand for depends on how far it is run.
        shown = [keys.fields.nodes.get(name) for name in ("start", "generations", "keyframes")]
        key = (
            (style.colormap_range, *shown) if style.colormap else None,
            *filter(None, keys.variants),
            *(keys.fields.nodes.get(name) for name in (*WORLD_KEYS, "recording")),
        )
        if key not in self._worlds:
            self._worlds[key] = self._new_world(
                keys.fields, style, self._patterns.for_variants(keys.variants)
            )
        return self._worlds[key]

    def _new_world(self, fields: Fields, style: Style, patterns: PatternReader) -> World | None:
        has_function = "rule" in fields and fields["rule"].array is not None
        if not ("recording" in fields or fields.is_invalid("recording") or has_function):
            return read_world(fields, patterns, self._sources, self._problems)
        from liferender.scene.worlds.recordings import read_replayed

        return read_replayed(fields, style, patterns, self._sources, self._problems)

    def _generations(self, fields: Fields, world: World) -> Any:
        if world.rule.can(Ability.STEPS):
            return fields.get("generations")
        from liferender.scene.worlds.recordings import generations_of

        return generations_of(fields, world, self._problems)

    def _check_timing(self, fields: Fields) -> None:
        generations = fields.get("generations")
        if isinstance(generations, list) and any(
            later <= earlier for earlier, later in pairwise(generations)
        ):
            self._problems.add(
                "a list of generations must increase",
                "Sort it, with no repeats.",
                fields.place_of("generations"),
            )


def revealed_count(fields: Fields) -> int | None:
    return reveal if isinstance(reveal := fields.get("reveal"), int) else None


def _series(text: str) -> str:
    name = text.strip().lower()
    if name in _SERIES or re.fullmatch(r"count\[.+\]", name):
        return name
    fix = suggestion(name, _SERIES, 'Use population, births, deaths, or a count such as "count[glider]".')
    raise InputError(f"{quoted(text)} cannot be plotted", fix)


def _view(fields: Fields, world: World) -> Rect | str | None:
    view = fields.get("view")
    if isinstance(view, Rect | Fields):
        check_both_sides(fields.nodes["view"], world.rule)
        rect = read_rect(view, world.rule.dimensions == 2)
        limits.check_bounds(rect)
        return rect
    if (
        "pattern" not in fields
        and world.rule.can(Ability.STEPS)
        and not world.board
        and not fields.is_invalid("view")
    ):
        raise InputError(
            "there is no `pattern`", "Add one, such as `pattern: glider`; or for a blank grid, `view: 10x10`."
        )
    if isinstance(view, list):
        if sorted(view) != ["each", "trail"]:
            raise InputError("these views do not go together", "Use one of them, or [each, trail].")
        return "trail"
    return view if isinstance(view, str) and view != "uniform" else None
