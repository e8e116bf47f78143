"""Reads what one panel shows: a board, a paragraph, a plot or a rule's diagram."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from liferender import library
from liferender.errors import InputError, Place, Problems
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.life.rules import Ability
from liferender.scene.expand.inheritance import Keys
from liferender.scene.keys import with_height
from liferender.scene.looks.layers import StyleReader
from liferender.scene.looks.palette import on_own_lattice, palette_for, with_colormap
from liferender.scene.looks.style import Style
from liferender.scene.spec import Diagram, Panel, Paragraph, Plot
from liferender.scene.syntax.forms import Fields, filled
from liferender.scene.syntax.nodes import Node
from liferender.scene.templates import check_placeholders, with_fallbacks
from liferender.scene.timing import Keyframe, When, furthest
from liferender.scene.worlds.patterns import PatternReader
from liferender.scene.worlds.world import World, is_replayed, read_world
from liferender.sources import Sources

if TYPE_CHECKING:
    from liferender.scene.prose import Prose

_NOT_BESIDE_KEYFRAMES = "generations", "start", "step", "view"


class PanelReader:
    """Each method gives None for what has errors, which go to `problems`."""

    def __init__(self, sources: Sources, problems: Problems) -> None:
        self._sources, self._problems, self._numbers = sources, problems, count()
        self._patterns, self._style_reader = PatternReader(sources), StyleReader(sources, problems)
        self._worlds: dict[tuple[object, ...], World | None] = {}
        self._uniform_pools = defaultdict[Node, int](count().__next__)  # by the `view` that is inherited
        self._styles: dict[tuple[object, ...], Style] = {}
        self._reached = 0  # the last generation that the latest panel names

    def style(self, keys: Keys) -> Style:
        layers = *keys.styles_below, *keys.styles
        key = keys.needs_default_style, *(layer.nodes["style"] for layer in layers)
        if key not in self._styles:
            # The package's own says nothing that a `Style` lacks, and so is not worth loading YAML for.
            has_default = keys.needs_default_style and library.is_users_own("styles", "default")
            default = [Node(None, Path.cwd(), "default")] * has_default
            own = [layer["style"] for layer in layers]
            self._styles[key] = self._style_reader.read([*default, *own, *keys.styles_above])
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
        _check_order(fields, self._problems)
        if world is None:
            return None
        with self._problems.catching():
            fields = _with_events(fields, world, self._patterns.for_variants(keys.variants))
        view, is_flat = None, world.rule.dimensions == 1
        layout = fields.get("layout", "spacetime" if is_flat else "single")
        if layout != "spacetime" and not _is_seen_in_rectangle(keys):
            style = on_own_lattice(style, world.rule)  # On hexagons, a rectangle would hold other cells.
        if world.rule.holds_numbers and style.grid is None:
            style = style._replace(grid=False)  # as under any colour map
        if world.rule.first_ant and "icons" not in style.stated:
            style = style._replace(icons=True)  # They show which way it faces.
        palette = palette_for(style, world.rule)
        palette = with_colormap(palette, style, world.rule) if style.colormap else palette
        if style.icons and not world.rule.has_icons:
            note(f"`icons` has no effect, as {world.rule.name} has none")
        marks = []
        if world.pieces or "marks" in fields or "labels" in fields:
            from liferender.scene.mark_reader import read_marks

            patterns = self._patterns.for_variants(keys.variants)
            marks = read_marks(fields, world, style, palette, patterns, self._problems, keys.labels)
        with self._problems.catching(fields.place_of("view")):
            view = _view(fields, world)
        keyframes = []
        for keyframe in fields.get("keyframes", []):
            with self._problems.catching(keyframe.place("view")):
                if isinstance(keyframe.view, Rect):
                    keyframe = keyframe._replace(view=with_height(keyframe.view, world.rule))
                keyframes.append(keyframe)
        _check_layout(fields, layout, is_flat, self._problems)
        if world.length and layout != "strip" and not fields.mentions("start", "keyframes", "generations"):
            fields = fields.but(generations="auto")  # which ends where the model says
        return filled(
            Panel,
            fields,
            number=next(self._numbers),
            world=world,
            palette=palette,
            style=style,
            view=view,
            keyframes=keyframes,
            labels=None,
            marks=marks,
            caption=caption,
            layout=layout,
            reveal=revealed_count(fields),
            view_pool=view_pool,
            crops_each=isinstance(asked := fields.get("view"), list) or asked in ("each", "uniform"),
            uniform_pool=self._uniform_pools[fields.nodes["view"]] if asked == "uniform" else None,
            place=fields.places(keys.labels),
        )

    def paragraph(self, keys: Keys) -> Paragraph:
        style = self.style(keys)
        from liferender.scene.prose import Prose

        text = self.prose(keys, "text") or Prose.parse("")
        return Paragraph(style, self.prose(keys, "caption"), text)

    def plot(self, keys: Keys) -> Plot | None:
        from liferender.scene.plots import read_series

        if not (panel := self.panel(keys._replace(fields=keys.fields.without(["layout"])))):
            return None
        series = read_series(keys.fields["plot"], panel.world.rule, self._problems)
        return filled(Plot, keys.fields, panel=panel._replace(layout="single"), plot=series)

    def diagram(self, keys: Keys) -> Diagram | None:
        fields, style = keys.fields, self.style(keys)
        if not any(map(fields.mentions, ("pattern", "recording", "board"))):
            # A rule that needs edges takes them from its pattern, though a diagram shows neither.
            fields = fields.but(pattern=fields.nodes["diagram"].saying("o!"))
        world = self._world(keys._replace(fields=fields))
        caption = self.prose(keys, "caption", world.labels if world else None)
        if world:
            with self._problems.catching(fields.place_of("diagram")):
                world.rule.require(Ability.STEPS, "a rule diagram")
                style = on_own_lattice(style, world.rule)
                legend = "legend" in keys.stated and fields.get("legend", False)  # A board's is not repeated.
                return Diagram(
                    style, palette_for(style, world.rule), caption, legend, fields.places(), world.rule
                )
        return None

    def _world(self, keys: Keys) -> World | None:
        """Panels that inherit all that makes a world share one."""
        style, fields = self.style(keys), keys.fields
        if fields.get("start") == "previous":  # A function is run ahead, to find the range of its numbers.
            fields = fields.but(start=self._reached)
        self._reached = furthest(fields)
        # Under a colour map, what a function's numbers stand for depends on how far it is run.
        key = (
            (style.colormap_range, self._reached, fields.get("generations") in (None, "auto"))
            if style.colormap
            else None,
            *keys.world_identity,
        )
        if key not in self._worlds:
            self._worlds[key] = self._new_world(fields, style, self._patterns.for_variants(keys.variants))
        return self._worlds[key]

    def _new_world(self, fields: Fields, style: Style, patterns: PatternReader) -> World | None:
        if not is_replayed(fields, bool(style.colormap), patterns):
            return read_world(fields, patterns, self._sources, self._problems)
        from liferender.scene.worlds.recordings import read_replayed

        return read_replayed(fields, style, patterns, self._sources, self._problems)


def _is_seen_in_rectangle(keys: Keys) -> bool:
    """A detail always is, so it goes by the board that it enlarges."""
    fields = next(each.fields for each in keys.outwards() if "detail_of" not in each.fields)
    views = [fields.get("view"), *(keyframe.view for keyframe in fields.get("keyframes", []))]
    return any(isinstance(view, Rect) for view in views)


def _with_events(fields: Fields, world: World, patterns: PatternReader) -> Fields:
    """The cells of each `{when}` become a selector."""
    start = fields["start"] if isinstance(fields.get("start"), int) else 0

    def read(value: Any) -> Any:
        if isinstance(value, Keyframe):
            return value._replace(generation=read(value.generation))
        if isinstance(value, When):
            from liferender.scene.selectors import SelectorReader

            return SelectorReader(world, patterns, start, start).generation(value)
        return list(map(read, value)) if isinstance(value, list) else value

    return fields.but(
        **{key: read(fields[key]) for key in ("start", "generations", "keyframes") if key in fields}
    )


def _check_order(fields: Fields, problems: Problems) -> None:
    keyframes = fields.get("keyframes", [])
    for key in filter(fields.__contains__, _NOT_BESIDE_KEYFRAMES if keyframes else ()):
        fix = "Move it into a keyframe." if key == "view" else "Give each keyframe its `generation`."
        problems.add(f"`keyframes` takes the place of `{key}`", fix, fields.place_of(key))
    for earlier, later in pairwise(keyframes):
        if later.time <= earlier.time:
            problems.add(
                f"this keyframe is at {float(later.time):g} s, "
                f"and the one before it at {float(earlier.time):g} s",
                "Times must increase. Sort the keyframes, and merge those that have the same time.",
                later.place("time"),
            )


def _check_layout(fields: Fields, layout: str, is_flat: bool, problems: Problems) -> None:
    key = "keyframes" if "keyframes" in fields else "view" if fields.get("view") == "track" else None
    if key and layout != "single" and not (is_flat and layout == "spacetime"):
        problems.add(
            f"a moving camera cannot show a {'stack' if layout == 'spacetime' else layout}",
            "Use `generations` and a fixed `view`, or in a strip `view: each`.",
            fields.place_of(key),
        )


def revealed_count(fields: Fields) -> int | None:
    return reveal if isinstance(reveal := fields.get("reveal"), int) else None


def _view(fields: Fields, world: World) -> Rect | str | None:
    view = fields.get("view")
    if isinstance(view, Rect):
        return with_height(view, world.rule)
    if (
        not ("pattern" in fields or world.pattern.extent)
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
