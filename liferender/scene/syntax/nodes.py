"""YAML as a tree of untyped text that knows where it came from.

Scalars keep the text that was typed, so `no`, `1:30` and `001100` mean what their key needs.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from liferender.errors import InputError, Place
from liferender.sources import Sources, shown

_PATTERN_KEYS = "pattern", "use", "find"
_DEEPEST = 40
_LONGEST_CHAIN = 50
_MOST_REPEATED = 100_000  # nodes that aliases may add
_MOST_NODES = 1_000_000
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


def normalised(word: str) -> str:
    """Keys and keywords ignore case, hyphens and British spelling."""
    word = re.sub(r"[\s-]+", "_", word.strip().lower())
    return word.replace("colour", "color").replace("neighbour", "neighbor").replace("centre", "center")


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A scalar (`text`), a list (`items`) or a mapping (`pairs`). Paths in it are relative to `folder`."""

    place: Place | None
    folder: Path
    text: str = ""
    is_plain: bool = False
    is_flow: bool = False
    items: list["Node"] | None = None
    pairs: list[tuple["Node", "Node"]] | None = None
    array: Any = None  # cells that have no nodes of their own, or an object from Python
    misfit: str = ""  # what it is, if it is a Python value that no key can take

    @property
    def is_scalar(self) -> bool:
        return self.items is None and self.pairs is None

    @property
    def is_blank(self) -> bool:
        return self.is_plain and not self.text

    @property
    def is_null(self) -> bool:
        return self.is_plain and self.text in ("null", "Null", "NULL", "~")

    @property
    def rest_of_line(self) -> str:
        """What follows a plain scalar."""
        if not (self.place and self.is_plain):
            return ""
        return self.place.text[self.place.column - 1 + len(self.text) :]

    def texts(self) -> Iterator[str]:
        """Those of all the values in it."""
        yield self.text
        for node in self.items or [value for _, value in self.pairs or []]:
            yield from node.texts()

    def by_key(self) -> dict[str, "Node"]:
        return {normalised(key.text): value for key, value in self.pairs or []}

    # These make other nodes, in its place.

    def saying(self, text: str) -> "Node":
        return Node(self.place, self.folder, text)

    def listing(self, items: Iterable["Node"]) -> "Node":
        return Node(self.place, self.folder, items=list(items))

    def mapping(self, pairs: Iterable[tuple["Node", "Node"]]) -> "Node":
        return Node(self.place, self.folder, pairs=list(pairs))

    def holding(self, cells: Any) -> "Node":
        """The text only tells these cells from others, and is never shown."""
        return Node(self.place, self.folder, f"cells {id(cells)}", array=cells)

    def under(self, key: str) -> "Node":
        return self.mapping([(self.saying(key), self)])


def from_python(value: Any, folder: Path, key: str = "", depth: int = 0) -> Node:
    """With no file to point into, errors are placed at the name of their key."""
    node = Node(Place(key) if key else None, folder)
    if depth > _DEEPEST:
        raise _too_deep(node.place)
    if key in ("rule", "recording"):
        from liferender.scene.worlds.supplied import supplied

        if (kept := supplied(key, value)) is not None:
            return Node(node.place, folder, "a Python object", array=kept)
    if key in _PATTERN_KEYS and _is_cells(value):
        # Too large to have a node a cell. Copied, since programs step their boards in place.
        return node.holding(list(map(copy, value)) if isinstance(value, list | tuple) else copy(value))
    if misfit := _misfit(value):
        return Node(node.place, folder, misfit, misfit=misfit)
    if isinstance(value, range) and value[_MOST_NODES:]:
        raise InputError(f"this range is past the limit of {_MOST_NODES:,} values", "Use fewer.", node.place)
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return node.mapping(
            (Node(None, folder, str(name)), _inner(each, folder, key, str(name), depth))
            for name, each in value.items()
        )
    if isinstance(value, list | tuple | range | Set):
        inner = "pattern" if key == "recording" else key
        return node.listing(from_python(item, folder, inner, depth + 1) for item in value)
    return Node(node.place, folder, _spelled(value), is_plain=value is None)


def _inner(value: Any, folder: Path, outer: str, key: str, depth: int) -> Node:
    """The value of a key in the mapping that `outer` has."""
    if outer != "vary":  # Under `recording`, `use` takes what `recording` does.
        return from_python(value, folder, outer if (outer, key) == ("recording", "use") else key, depth + 1)
    node = Node(Place(f"vary.{key}"), folder)
    if isinstance(value, range) and value:  # It may be too long to list.
        return node.saying(f"{value[0]}..{value[-1]} by {abs(value.step)}")
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim):
        return node.listing(from_python(each, folder, key.rpartition(".")[2], depth + 2) for each in value)
    return from_python(value, folder, f"vary.{key}", depth + 1)


def _spelled(value: Any) -> str:
    if type(value) is int:
        return str(Decimal(value))  # `str` alone refuses long numbers, such as Wolfram's.
    return "null" if value is None else os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def _is_cells(value: Any) -> bool:
    """Whether it is an array, rows of states or a set of (x, y), rather than placements or text."""
    if isinstance(value, list | tuple):
        return bool(value) and not isinstance(value[0], Mapping | str)
    return (isinstance(value, Set) and bool(value)) or (
        hasattr(value, "__array__") and not isinstance(value, str)
    )


def _misfit(value: Any) -> str:
    """What to call a Python value that no key can read; empty for any other."""
    if callable(value):
        return "a class" if isinstance(value, type) else "a function"
    if isinstance(value, np.ndarray) and value.shape[1:] not in ((), (2,)):  # Numbers and points are lists.
        return f"an array of {' x '.join(map(str, value.shape))}"
    has_no_text = not isinstance(value, Collection | os.PathLike | int) and " at 0x" in str(value)
    return f"a Python {type(value).__name__}" if has_no_text or isinstance(value, bytes | Iterator) else ""


def from_file(path: Path, kind: str, keys: Collection[str], sources: Sources) -> Node:
    """A scene, a style or a rule, which has some of those keys."""
    return from_yaml(sources.read_yaml(path, kind, keys), shown(path), path.absolute().parent)


def check_extends(path: Path, within: Sequence[Path], kind: str) -> None:
    """That the last of the files `within` may extend this one."""
    if path in within:
        names = " extends ".join(each.name for each in [*within[within.index(path) :], path])
        raise InputError(f"this {kind} extends itself: {names}", "Remove one `extends`.")
    if len(within) > _LONGEST_CHAIN:
        raise InputError(f"{kind}s extend each other past the limit of {_LONGEST_CHAIN} files")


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
            raise _too_deep(places[0]) from None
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


def _too_deep(place: Place | None) -> InputError:
    return InputError(f"this is nested past the limit of {_DEEPEST} levels", "Remove some brackets.", place)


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
        if depth > _DEEPEST:
            raise _too_deep(place)
        if self._size > _MOST_NODES:
            raise InputError(
                f"this file is past the limit of {_MOST_NODES:,} values", "Put cells in an RLE file.", place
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
