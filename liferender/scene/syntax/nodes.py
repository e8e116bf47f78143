"""YAML or Python values as a tree of untyped text that knows where it came from.

Scalars keep the text that was typed, so `no`, `1:30` and `001100` mean what their key needs.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from liferender.errors import InputError, Place

_PATTERN_KEYS = "pattern", "use", "find"
DEEPEST = 40
_LONGEST_CHAIN = 50
MOST_NODES = 1_000_000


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
    if depth > DEEPEST:
        raise too_deep(node.place)
    if key in ("rule", "recording"):
        from liferender.scene.worlds.supplied import supplied

        if (kept := supplied(key, value)) is not None:
            return Node(node.place, folder, "a Python object", array=kept)
    if key in _PATTERN_KEYS and _is_cells(value):
        # Too large to have a node a cell. Copied, since programs step their boards in place.
        return node.holding(list(map(copy, value)) if isinstance(value, list | tuple) else copy(value))
    if misfit := _misfit(value):
        return Node(node.place, folder, misfit, misfit=misfit)
    if isinstance(value, range) and value[MOST_NODES:]:
        raise InputError(f"this range is past the limit of {MOST_NODES:,} values", "Use fewer.", node.place)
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


def check_extends(path: Path, within: Sequence[Path], kind: str) -> None:
    """That the last of the files `within` may extend this one."""
    if path in within:
        names = " extends ".join(each.name for each in [*within[within.index(path) :], path])
        raise InputError(f"this {kind} extends itself: {names}", "Remove one `extends`.")
    if len(within) > _LONGEST_CHAIN:
        raise InputError(f"{kind}s extend each other past the limit of {_LONGEST_CHAIN} files")


def too_deep(place: Place | None) -> InputError:
    return InputError(f"this is nested past the limit of {DEEPEST} levels", "Remove some brackets.", place)
