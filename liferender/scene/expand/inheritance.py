"""A panel's keys, from the bottom up: the files that it `extends`, what it inherits, and its own."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from liferender import library
from liferender.errors import InputError, Problems, located, quoted
from liferender.scene.expand.overrides import Override
from liferender.scene.keys.patterns import WORLD_KEYS
from liferender.scene.keys.table import INHERITED, PACE_KEYS, SCENE, WHOLE_PICTURE_KEYS
from liferender.scene.looks.style import STYLE
from liferender.scene.syntax.forms import INVALID, Fields
from liferender.scene.syntax.nodes import Node, check_extends, from_python, normalised
from liferender.sources import Sources

NOT_BOARDS = "text", "plot", "diagram"
_MOST_FILES = 1000  # under one scene or panel, counting repeats
# A key also takes away those underneath that it cannot stand beside.
_IN_PLACE_OF = {
    "recording": ("pattern", "rule", "board"),
    "pattern": ("recording",),
    "rule": ("recording",),
    "keyframes": ("generations", "start", "step", "view"),
    "generations": ("keyframes",),
    "page": ("width", "height"),
    "width": ("page",),
    "height": ("page",),
}
_FITTED = SCENE.value_of(from_python({"style": {"cell_size": "fit"}}, Path()))


class Keys(NamedTuple):
    fields: Fields
    styles: tuple[Fields, ...]  # those of its layers that have a `style`, bottom first
    needs_default_style: bool  # no scene file at the bottom has a `style`
    styles_below: tuple[Fields, ...]  # a site's, and in a film one that makes cells fit
    styles_above: tuple[Any, ...]  # from the command line
    stated: frozenset[str]  # the keys that it does not merely inherit
    files: tuple[Path, ...]  # those that it lies in, through `extends`
    own: Fields  # those written on it
    outer: "Keys | None"  # what it inherits from; None for a scene
    variants: tuple[int, ...]  # its own `variant`, and then those around it
    labels: Mapping[str, str]  # in a copy that `vary` made, each varied key's value as text
    copies: int  # how many times `vary` repeats it
    reveals_all: bool  # So that the key to a worksheet is never blank, that overrules the panels in it.

    def without(self, names: Collection[str]) -> "Keys":
        """Less those keys, unless it states them."""
        return self._replace(fields=self.fields.without(set(names) - self.stated))

    def outwards(self) -> Iterator["Keys"]:
        """Itself, and each that it inherits from."""
        yield self
        yield from self.outer.outwards() if self.outer else ()

    @property
    def world_identity(self) -> tuple[object, ...]:
        """The same for panels that inherit all that makes a world."""
        return *filter(None, self.variants), *map(self.fields.nodes.get, WORLD_KEYS)


class Branch(NamedTuple):
    """A shot or a panel, with nothing left to expand."""

    keys: Keys
    members: Sequence["Branch"] | None = None  # its panels, or its copies
    varied: Mapping[str, Sequence[str]] = {}  # if they are copies: each varied key's values, as text
    view_pool: int | None = None  # boards that have the same one share a view
    is_class_set: bool = False  # Each copy is a document of its own.
    is_card: bool = False  # a film's shot of words alone
    number: int | None = None  # of a film's shot, counted from 1

    def leaves(self) -> Iterator["Branch"]:
        if self.members is None:
            yield self
        for member in self.members or ():
            yield from member.leaves()


class _File(NamedTuple):
    fields: Fields
    path: Path


class KeyReader:
    def __init__(
        self, node: Node, overrides: Sequence[Override], sources: Sources, problems: Problems
    ) -> None:
        self._sources, self._problems, self._read = sources, problems, dict[Path, Fields]()
        below, above = [], []
        for override in overrides:
            if override.is_site_style:
                below.append(SCENE.read(override.applied(node.mapping([])), problems))
            elif layer := override.style_layer:
                above.append(STYLE.read(layer, problems))
            elif node.pairs is not None or node.is_blank:
                node = override.applied(node)
        self._below, self._above = _styles(below), tuple(layer for layer in above if layer is not INVALID)
        self._reveals_all = any(
            list(map(normalised, [*each.keys, each.value.text])) == ["reveal", "all"] for each in overrides
        )
        self.own: Fields = SCENE.read(node, problems)  # the scene's
        if self.own is INVALID:
            problems.raise_any()

    def of_scene(self, own: Fields) -> Keys:
        files = self._files(own, ())
        layers = [*(file.fields.without(["output"]) for file in files), own]
        styles, fields = _styles(layers), self._merged(layers, self._reveals_all)
        return Keys(
            fields=fields,
            styles=styles,
            needs_default_style=not styles,
            styles_below=self._below,
            styles_above=self._above,
            stated=frozenset(fields.nodes),
            files=_holding_panels(own, files, ()),
            own=own,
            outer=None,
            variants=(fields.get("variant", 0),),
            labels={},
            copies=1,
            reveals_all=self._reveals_all or _is_answer_key(layers),
        )

    def of_shot(self, own: Fields, film: Keys) -> Keys:
        """Unlike a panel, it takes the pace of the files that it extends, but not their size."""
        left_out = {*WHOLE_PICTURE_KEYS, "width", "height"} - {*PACE_KEYS, "shots"}
        return self.of_panel(own, film._replace(styles_below=(_FITTED, *film.styles_below)), left_out)

    def of_panel(self, own: Fields, outer: Keys, left_out: Collection[str] = WHOLE_PICTURE_KEYS) -> Keys:
        files = self._files(own, outer.files)
        under = [file.fields.without(left_out) for file in files]
        layers = [*under, outer.fields.only(INHERITED), own]
        fields = self._merged(layers, outer.reveals_all)
        return outer._replace(
            fields=fields,
            styles=(*_styles(under), *outer.styles, *_styles([own])),
            needs_default_style=outer.needs_default_style and not _styles(under),
            stated=frozenset(key for layer in (*under, own) for key in layer.nodes),
            files=_holding_panels(own, files, outer.files),
            own=own,
            outer=outer,
            variants=(fields.get("variant", 0), *outer.variants),
            reveals_all=outer.reveals_all or _is_answer_key(layers),
        )

    def retyped(self, keys: Keys, own: Fields) -> Keys:
        """The same scene or panel, had those keys been written on it."""
        new = self.of_panel(own, keys.outer) if keys.outer else self.of_scene(own)
        return new._replace(labels=keys.labels, copies=keys.copies)

    def _files(self, fields: Fields, within: tuple[Path, ...]) -> list[_File]:
        """All that lie under those keys, bottom first."""
        files = list(islice(self._under(fields, within), _MOST_FILES + 1))
        if len(files) > _MOST_FILES:
            message = f"`extends` takes in files past the limit of {_MOST_FILES:,}"
            self._problems.add(message, "Name each file once.", fields.place_of("extends"))
            self._problems.raise_any()
        return files

    def _under(self, fields: Fields, within: tuple[Path, ...]) -> Iterator[_File]:
        for node in fields.get("extends", []):
            file = None
            with self._problems.catching(node.place):
                file = self._file(node, within)
            if not file:  # What is left would only give errors that follow from this one.
                self._problems.raise_any()
            else:
                yield from self._under(file.fields, (*within, file.path))
                yield file

    def _file(self, node: Node, within: tuple[Path, ...]) -> _File:
        if not library.looks_like_path(node.text):
            fix = f"Write {node.text}.yaml; or for a style, `style: {node.text}`."
            raise InputError(f"`extends` takes scene files, not {quoted(node.text)}", fix)
        path = library.resolve(node.text, node.folder)
        check_extends(identity := path.resolve(), within, "scene")
        if identity not in self._read:
            from liferender.scene.syntax.yaml_text import from_file

            content = from_file(path, "scene", SCENE.keys, self._sources)
            with located(content.place):
                self._read[identity] = SCENE.convert(content, self._problems)
        return _File(self._read[identity], identity)

    def _merged(self, layers: Sequence[Fields], reveals_all: bool) -> Fields:
        """Each key is replaced whole, but `inherit` among marks stands for those underneath."""
        merged = Fields(layers[-1].place)
        for layer in layers:
            under = merged.get("marks", [])
            rivals = [rival for key in layer.keys() & _IN_PLACE_OF.keys() for rival in _IN_PLACE_OF[key]]
            merged = merged.without(rivals).overlaid(layer)
            if "inherit" in layer.get("marks", []):
                merged["marks"] = [
                    m for mark in layer["marks"] for m in (under if mark == "inherit" else [mark])
                ]
        if reveals_all and "reveal" in merged:
            merged["reveal"] = "all"
        return merged


def _is_answer_key(layers: Sequence[Fields]) -> bool:
    """Whether `reveal: all` lies over the file that has the panels. Beside them, it is only inherited."""
    above = takewhile(lambda layer: not layer.mentions("panels", "shots"), reversed(layers))
    return next((layer["reveal"] for layer in above if "reveal" in layer), None) == "all"


def _holding_panels(own: Fields, files: Sequence[_File], within: tuple[Path, ...]) -> tuple[Path, ...]:
    """A panel may extend any file but those that its own `panels` came from."""
    holders = [file.path for file in files if "panels" in file.fields and "panels" not in own.nodes]
    return (*within, *holders[-1:])


def _styles(layers: Sequence[Fields]) -> tuple[Fields, ...]:
    return tuple(layer for layer in layers if "style" in layer)
