"""Reads YAML into nodes. It is imported late, because PyYAML loads slowly and a pattern needs none."""

import re
from collections.abc import Collection, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import yaml

from liferender.errors import InputError, Place
from liferender.scene.syntax.nodes import DEEPEST, MOST_NODES, Node, too_deep
from liferender.sources import Sources, shown

_MOST_REPEATED = 100_000  # nodes that aliases may add
_HINTS = (
    (r"[:\[,]\s*#[0-9a-fA-F]{3}", 'YAML takes # for the start of a comment. Quote the colour: "#ff0000".'),
    (
        r"\{(generation|population|period|name|frame|scene)\b|\{[\w.]+(:\d+)?\}",
        "YAML gives { } a meaning. Put the text in quotes.",
    ),
    (r"^```", "Remove the lines with ```."),
    (r"^\s*//", "Start a comment with #, not //."),
    (r"^\s*\t", "Indent with spaces, not tabs."),
    (r"[“”‘’]", "Use straight quotes."),
    (r"^[^{\[]*: .*: |: +[*&!%@`]|^[^:]*: +[\"'].*[\"'] *[^\s#]", "Put the whole value in quotes."),
    (r"^\s*[\w-]+:\S", "Put a space after the colon."),
)


def from_file(path: Path, kind: str, keys: Collection[str], sources: Sources) -> Node:
    """A scene, a style or a rule, which has some of those keys."""
    return from_yaml(sources.read_yaml(path, kind, keys), shown(path), path.absolute().parent)


def from_yaml(text: str, file: str, folder: Path) -> Node:
    # Indentation pasted from a web page is often no-break spaces.
    text = re.sub(r"(?m)^[ \xa0]+|(?<=[:,-])\xa0", lambda match: " " * len(match[0]), text)
    composer = _Composer(text, file, folder)
    try:
        return composer.document(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except yaml.MarkedYAMLError as error:
        places = [composer.place(mark) for mark in (error.problem_mark, error.context_mark) if mark]
        above = enumerate(text.split("\n")[: places[0].line], 1)  # YAML stumbles a line after a // comment.
        places[:0] = [Place(file, number, 1, line) for number, line in above if re.match(r"\s*//", line)][-1:]
        if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may meet its own limit first.
            raise too_deep(places[0]) from None
        hints = (
            (hint, place) for place in places for form, hint in _HINTS if re.search(form, place.text[:500])
        )
        fix, place = next(
            hints, ("Check the indentation, and that brackets and quotes are closed.", places[0])
        )
        raise InputError(f"this is not valid YAML: {error.problem}", fix, place) from None
    except (yaml.YAMLError, UnicodeError):
        lines = enumerate(text.split("\n"), 1)
        odd = (
            Place(file, n, at, line)
            for n, line in lines
            for at, c in enumerate(line, 1)
            if not c.isprintable()
        )
        raise InputError(
            "YAML does not allow this invisible character", "Delete it.", next(odd, Place(file))
        ) from None


class _Composer:
    """Builds nodes from parser events, within limits that PyYAML's own composer lacks."""

    def __init__(self, text: str, file: str, folder: Path) -> None:
        self._lines, self._file, self._folder = text.split("\n"), file, folder
        self._anchors: dict[str, Node] = {}
        self._size = self._repeated = 0

    def place(self, mark: Any) -> Place:
        line = min(mark.line, len(self._lines) - 1)
        return Place(self._file, line + 1, mark.column + 1, self._lines[line])

    def document(self, events: Iterator[Any]) -> Node:
        nodes = (self._node(event, events, 0) for event in events if isinstance(event, yaml.NodeEvent))
        nothing = Node(Place(self._file), self._folder, is_plain=True)
        first, *others = [node for node in nodes if not node.is_blank] or [nothing]
        if others:
            raise InputError(
                "a second YAML document starts here", "Put each in its own file.", others[0].place
            )
        return first

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Node:
        place = self.place(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError("YAML takes a leading * for an alias", "Put the value in quotes.", place)
            self._count_again(self._anchors[event.anchor], depth, place)
            return self._anchors[event.anchor]
        self._count(depth, place)
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            raise InputError("YAML takes a leading ! for a tag", "Put the value in quotes.", place)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(place, self._folder, event.value, is_plain=not event.style)
        else:
            children = []
            while not isinstance(child := next(events), yaml.CollectionEndEvent):
                children.append(self._node(child, events, depth + 1))
            node = Node(place, self._folder).listing(children)
            if isinstance(event, yaml.MappingStartEvent):
                node = node.mapping(_merged(list(zip(children[::2], children[1::2], strict=True))))
            node.is_flow = bool(event.flow_style)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _count_again(self, node: Node, depth: int, place: Place) -> None:
        self._count(depth, place)
        self._repeated += 1
        if self._repeated > _MOST_REPEATED:
            message = f"aliases expand past the limit of {_MOST_REPEATED:,} values"
            raise InputError(message, "Use fewer aliases.", place)
        for child in node.items or chain.from_iterable(node.pairs or []):
            self._count_again(child, depth + 1, place)

    def _count(self, depth: int, place: Place) -> None:
        self._size += 1
        if depth > DEEPEST:
            raise too_deep(place)
        if self._size > MOST_NODES:
            raise InputError(
                f"this file is past the limit of {MOST_NODES:,} values", "Put cells in an RLE file.", place
            )


def _merged(pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """Apply YAML's merge key, `<<: *anchor`."""
    result = [(key, value) for key, value in pairs if key.text != "<<"]
    for source in (each for key, value in pairs if key.text == "<<" for each in value.items or [value]):
        if source.pairs is None:
            raise InputError("<< needs a mapping to merge", place=source.place)
        taken = {key.text for key, _ in result}
        result += [pair for pair in source.pairs if pair[0].text not in taken]
    return result
