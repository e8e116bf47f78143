"""Expands `vary` into copies of a scene or panel, which become panels or files of their own.

A copy is made by typing its values into the original's keys and reading those again. So nothing after
this module knows of `vary`, and a copy is checked just as a scene that was written out is.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple, TypeVar

from liferender import library, limits
from liferender.errors import InputError, Place, Problem, Problems, quoted, suggestion
from liferender.scene.expand.inheritance import KeyReader, Keys
from liferender.scene.expand.overrides import Override, path_of
from liferender.scene.expand.vary import Varied
from liferender.scene.keys.table import MEMBER_KEYS, SCENE, WHOLE_PICTURE_KEYS, keys_holding
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.scene.templates import varied_in
from liferender.scene.worlds.wildcards import matching_files
from liferender.sources import Sources

_Result = TypeVar("_Result")
_NEVER_VARIED = "vary", "output", *MEMBER_KEYS


class Choice(NamedTuple):
    """One value of one varied key."""

    key: Varied
    node: Node
    label: str  # what text and file names show


class Series:
    """The copies that the `vary` among some keys asks for. Raises InputError if there can be none."""

    def __init__(self, keys: Keys, reader: KeyReader, sources: Sources, problems: Problems) -> None:
        self._keys, self._reader, self._problems = keys, reader, problems
        self.varied: list[Varied] = [key for key in keys.fields["vary"] if not key.is_settled]
        self._settled = [Choice(key, key.node, "") for key in keys.fields["vary"] if key.is_settled]
        found, own = dict[str, Sequence[Node] | range](), Problems()
        for key in self.varied:
            with own.catching(key.place):
                _check_key(key, has_rule="rule" in keys.fields)
                found[key.name] = _from_files(key, sources) if isinstance(key.values, str) else key.values
        own.raise_any()
        self.count = prod(map(_length, found.values()))  # of copies
        limits.check_panels(self.count * keys.copies)
        self.choices = {key.name: _choices(key, found[key.name]) for key in self.varied}

    def named_in(self, templates: Iterable[str]) -> tuple[str, ...]:
        """The full names of its keys that those texts fill in."""
        known = [*self._keys.labels, *self.choices]
        named = {name for template in templates for name in varied_in(template, known)}
        return tuple(name for name in self.choices if name in named)

    def panels(self, read: Callable[[Keys], _Result], left_to_group: Collection[str]) -> list[_Result]:
        """Reads a copy for each combination of values. The keys `left_to_group` are not copied."""
        for key in self.varied:
            if key.path[0] in WHOLE_PICTURE_KEYS:
                raise InputError(
                    f"a picture has one `{key.path[0]}`, so it cannot differ between panels",
                    f'Vary it on the scene, and name it in `output` for a file each: "a-{{{key.name}}}.gif".',
                    key.place,
                )
        own = self._keys.own.without(dropped := {"vary", *left_to_group, *MEMBER_KEYS})
        # Files under `extends` may give those keys too. Only a file that is itself varied keeps them.
        under = self._reader.retyped(self._keys, own).fields.nodes

        def read_copy(keys: Keys) -> _Result:
            same = {name for name in dropped if keys.fields.nodes.get(name) is under.get(name)}
            return read(keys._replace(fields=keys.fields.without(same)))

        return self._read_copies(
            list(self.choices), lambda choices: self._with_values(own, [*self._settled, *choices]), read_copy
        )

    def scenes(self, names: Sequence[str], read: Callable[[Keys], _Result]) -> list[_Result]:
        """Reads a copy for each combination of the keys with those names. Each still varies the others."""
        others = [key for key in self.varied if key.name not in names]
        vary = self._keys.fields.nodes["vary"]

        def typed(choices: Sequence[Choice]) -> Fields:
            # Parts of one key, such as pattern.random and pattern.seed, must be typed in together.
            waiting = [c for c in choices if any(c.key.path[0] == other.path[0] for other in others)]
            own = self._with_values(
                self._keys.own.without(["vary"]), [c for c in choices if c not in waiting]
            )
            # Even a null hides the `vary` of a file under `extends`.
            own.nodes["vary"] = vary if others else Node(vary.place, vary.folder, "null", is_plain=True)
            if others:
                own["vary"] = [*others, *(c.key._replace(node=c.node, is_settled=True) for c in waiting)]
            return own

        return self._read_copies(names, typed, read)

    def _read_copies(
        self,
        names: Sequence[str],
        typed: Callable[[Sequence[Choice]], Fields],
        read: Callable[[Keys], _Result],
    ) -> list[_Result]:
        combinations = list(product(*(self.choices[name] for name in names)))

        def read_copy(choices: Sequence[Choice], labels: Mapping[str, str]) -> _Result:
            keys = self._reader.retyped(self._keys, typed(choices))
            return read(keys._replace(labels=labels, copies=keys.copies * len(combinations)))

        copies = []
        for choices in combinations:
            labels = {**self._keys.labels, **{choice.key.name: choice.label for choice in choices}}
            copies.append((labels, partial(read_copy, choices, labels)))
        return for_each_copy(copies, self._keys.fields.place_of("vary"), self._problems)

    def _with_values(self, own: Fields, choices: Sequence[Choice]) -> Fields:
        """`own` with those values typed in. A dotted key changes a part of what the original has."""
        vary, original = self._keys.fields.nodes["vary"], self._keys.fields.nodes
        typed = {
            name: original[name] for name in {c.key.path[0] for c in choices} - {"style"} if name in original
        }
        scene = vary.mapping((node.saying(name), node) for name, node in sorted(typed.items()))
        layers = []
        for key, node, _ in sorted(choices, key=lambda choice: len(choice.key.path)):
            change = Override(list(key.path), node)
            if layer := change.style_layer:
                layers.append(layer)
            else:
                scene = change.applied(scene)
        if layers:
            varied = [node for key, node, _ in choices if key.path == ("style",)]
            scene = Override(["style"], vary.listing([*(varied or self._own_style()), *layers])).applied(
                scene
            )
        return own.overlaid(SCENE.convert(scene, self._problems))

    def _own_style(self) -> list[Node]:
        """What a varied part of the style lies over."""
        keys = self._keys
        if "style" in keys.own:
            return [keys.own.nodes["style"]]
        return [Node(None, Path.cwd(), "default")] * (keys.outer is None and keys.needs_default_style)


def for_each_copy(
    copies: Sequence[tuple[Mapping[str, str], Callable[[], _Result]]], vary: Place | None, problems: Problems
) -> list[_Result]:
    """Does each copy's work. An error is reported once, with the first values that cause it unless all do."""
    results, whole, causes = [], vary or Place("vary"), defaultdict[Problem, list[Place]](list)
    for labels, work in copies:
        earlier, problems.found = problems.found, []
        with problems.catching():
            results.append(work())
        for problem in dict.fromkeys(problems.found):
            # The name of a key that was typed in has no line of its own.
            place = whole if problem.place in (None, Place(whole.file)) else problem.place or whole
            named = place if place.values else place.in_copy(labels)
            causes[problem._replace(place=place._replace(values=""))].append(named)
        problems.found = earlier
    for problem, places in causes.items():
        is_general = len(places) == len(copies) > 1 and places[-1] == places[-1].in_copy(copies[-1][0])
        problems.found.append(problem if is_general else problem._replace(place=places[0]))
    return results


def pinned(keys: Keys, overrides: Sequence[Override]) -> Keys:
    """A varied key that the command line sets has that one value."""
    given = {path_of(each.keys): [each.value] for each in overrides}
    vary = [key._replace(values=given.get(key.path, key.values)) for key in keys.fields["vary"]]
    return keys._replace(fields=keys.fields.but(vary=vary))


def _check_key(key: Varied, has_rule: bool) -> None:
    name = key.path[0]
    if name in _NEVER_VARIED:
        raise InputError(
            f"`{name}` cannot be varied", "For a file each, put a varied {key} in the output's path."
        )
    if name not in SCENE.keys:
        paths = " or ".join(f"{outer}.{key.name}" for outer in keys_holding(name) if outer != "output")
        otherwise = f"For a name in the rule's `let`, write rule.let.{key.name}" if has_rule else ""
        fix = f"Write its whole path: {paths}" if paths else suggestion(name, SCENE.keys, otherwise)
        raise InputError(f"unknown key {quoted(name)}", fix)


def _from_files(key: Varied, sources: Sources) -> list[Node]:
    """The files that a wildcard matches; for `variant`, the names in a class list."""
    node = key.node
    if key.name == "variant":
        from liferender.formats.class_list import read_names

        texts = read_names(library.resolve(node.text, node.folder), sources)
    else:
        texts = [str(path) for path in matching_files(node.text, node.folder, sources)]
    return [node.saying(text) for text in texts]


def _length(values: Sequence[Node] | range) -> int:
    """`len` overflows on a long range."""
    return -((values.start - values.stop) // values.step) if isinstance(values, range) else len(values)


def _choices(key: Varied, values: Sequence[Node] | range) -> list[Choice]:
    nodes = [each if isinstance(each, Node) else key.node.saying(str(each)) for each in values]
    return [Choice(key, node, _label(node, number)) for number, node in enumerate(nodes, 1)]


def _label(node: Node, number: int) -> str:
    """A file's stem, or else the value as it was typed. Python's arrays and functions go by their number."""
    if node.array is not None:
        return str(number)
    if node.items is not None:
        return f"[{', '.join(_label(item, number) for item in node.items)}]"
    if node.pairs is not None:
        return "{" + ", ".join(f"{key.text}: {_label(value, number)}" for key, value in node.pairs) + "}"
    is_file = "." in node.text and os.path.isfile(node.folder / os.path.expanduser(node.text))
    return Path(node.text.removesuffix(".gz")).stem if is_file else node.text.strip()
