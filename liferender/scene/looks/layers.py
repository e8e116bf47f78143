"""Styles: partial layers from names, files and mappings, merged into one."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from liferender import library
from liferender.color import BLACK, WHITE
from liferender.errors import InputError, Problems, quoted, suggestion
from liferender.scene.looks.named_colors import ColorName, NamedColors
from liferender.scene.looks.style import INNER_KEYS, STYLE_MAPPING, Style
from liferender.scene.syntax.forms import INVALID, Fields
from liferender.scene.syntax.nodes import Node, check_extends
from liferender.sources import Sources

if TYPE_CHECKING:
    from liferender.text.font import Font

_MAPPINGS = "states", "palette"  # merged entry by entry
_STATED = "stated"  # a mapping of the fields whose last word came from the user
# What some layers say: by a field of `Style`, or by a mapping's name and one of its keys. None undoes.
_Settings = dict[str | tuple[str, int | str], Any]


class StyleReader:
    def __init__(self, sources: Sources, problems: Problems) -> None:
        self._sources, self._problems = sources, problems
        self._files: dict[Path, _Settings] = {}
        self._font = cache(self._read_font)
        self._open: list[Path] = []

    def read(self, layers: list[Any]) -> Style:
        said = {key: value for key, value in self._settings(layers).items() if value is not None}
        states, palette = (
            {key[1]: value for key, value in said.items() if isinstance(key, tuple) and key[0] == name}
            for name in _MAPPINGS
        )
        fields: dict[str, Any] = {key: value for key, value in said.items() if isinstance(key, str)}
        stated = frozenset(key[1] for key in said if isinstance(key, tuple) and key[0] == _STATED)
        fields |= {"states": states, "palette": palette, "stated": stated}
        if fields.get("cell_size") in ("fit", "row"):
            fields |= {"cell_size": None, "fits_canvas": True, "fills_rows": fields["cell_size"] == "row"}
        if fields.get("colormap"):
            fields.setdefault("grid", False)
        else:
            fields |= {"colormap_range": None}
        if fields.get("lattice") == "hexagonal":
            fields.setdefault("shape", "hexagon")
        return self._with_names_resolved(Style(**fields))

    def _with_names_resolved(self, style: Style) -> Style:
        def resolved(value: Any, names: NamedColors) -> Any:
            if isinstance(value, ColorName):
                with self._problems.catching():
                    return names.resolve(value)
                return BLACK
            if isinstance(value, dict):
                return {key: resolved(each, names) for key, each in value.items()}
            return [resolved(each, names) for each in value] if isinstance(value, list) else value

        # Accents suit the background, so one that is the background itself is taken as on white.
        on_white = NamedColors(style.palette, WHITE, style.grayscale)
        alive, dead = resolved([style.alive, style.states.get(0, style.dead) or WHITE], on_white)
        background = (alive or dead.legible_text()) if style.invert else dead
        backdrop = background.over(alive.legible_text() if alive else WHITE)
        names = NamedColors(style.palette, backdrop, style.grayscale)
        return Style._make(resolved(value, names) for value in style)

    def _settings(self, layer: Any) -> _Settings:
        if isinstance(layer, Node):
            with self._problems.catching(layer.place):
                return self._file(_find(layer))
            return {}
        if isinstance(layer, Fields):
            return _merged(self._settings(layer.get("extends", [])), self._own(layer))
        settings: _Settings = {}
        for item in layer:
            settings = _merged(settings, self._settings(item))
        return settings

    def _own(self, fields: Fields) -> _Settings:
        settings: _Settings = {}
        for key, value in _with_nulls(fields.without(["extends"])).items():
            if key == "font" and value:
                settings[key] = self._fonts_of(value)
            elif key in _MAPPINGS and value is not None:
                settings |= {(key, name): inner for name, inner in _with_nulls(value).items()}
            elif key in INNER_KEYS and value is None:
                settings |= dict.fromkeys([key, *(f"{key}_{name}" for name in INNER_KEYS[key])])
            elif isinstance(value, Fields):
                settings[key] = True
                settings |= {f"{key}_{name}": inner for name, inner in _with_nulls(value).items()}
            else:
                settings[key] = float(value) if isinstance(value, Fraction) else value
        if settings.get("trail") == "all":
            settings |= {"trail": True, "trail_length": "all"}
        is_built_in = bool(self._open) and self._open[-1].parent == library.folders("styles")[-1].resolve()
        return settings | {
            (_STATED, key): None if is_built_in or value is None else True
            for key, value in settings.items()
            if isinstance(key, str)
        }

    def _fonts_of(self, nodes: list[Node]) -> "tuple[Font, ...]":
        from liferender.text.typeface import default_typeface

        fonts: list[Font] = []
        for node in nodes:
            with self._problems.catching(node.place):
                if node.text == "default":
                    fonts += default_typeface().fonts
                else:
                    fonts.append(self._font(library.resolve(node.text, node.folder)))
        return tuple(fonts)

    def _read_font(self, path: Path) -> "Font":
        from liferender.text.font import Font

        return Font(self._sources.read_bytes(path), path.name)

    def _file(self, path: Path) -> _Settings:
        identity = path.resolve()
        check_extends(identity, self._open, "style")
        if identity not in self._files:
            from liferender.scene.syntax.yaml_text import from_file

            node = from_file(path, "style", STYLE_MAPPING.keys, self._sources)
            fields = INVALID if node.is_blank else STYLE_MAPPING.read(node, self._problems)
            self._open.append(identity)
            self._files[identity] = {} if fields is INVALID else self._settings(fields)
            self._open.pop()
        return self._files[identity]


def _with_nulls(fields: Fields) -> dict[Any, Any]:
    return {key: None for key, node in fields.nodes.items() if node.is_null} | fields


def _merged(under: _Settings, over: _Settings) -> _Settings:
    if over.get("lattice") == "hexagonal" and under.get("shape") == "square":
        under = under | {"shape": None}  # It stood for a whole cell, as in `default` and `textbook`.
    undone = [name for name in _MAPPINGS if name in over]
    return {key: value for key, value in under.items() if key[0] not in undone} | over


def _find(node: Node) -> Path:
    if library.looks_like_path(node.text):
        return library.resolve(node.text, node.folder)
    if path := library.find("styles", node.text):
        return path
    if "," in node.text:
        raise InputError("this looks like several styles in one", f"Write [{node.text}].")
    raise InputError(
        f"there is no style {quoted(node.text)}", suggestion(node.text, library.catalog("styles"))
    )
