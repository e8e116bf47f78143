"""Resolves a scene's `pattern`: names, files, inline text, soups and placements."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from liferender import library, limits
from liferender.errors import InputError, Problems, located, quoted, suggestion
from liferender.formats.array import read_array
from liferender.formats.detect import read_inline, read_pattern_file
from liferender.formats.pattern import Pattern
from liferender.geometry import Rect
from liferender.life.cells import Cells, soup
from liferender.life.engines.plane import create_universe
from liferender.life.rules.base import Rule
from liferender.scene.forms import Fields
from liferender.scene.nodes import Node
from liferender.sources import Sources


class PatternReader:
    """Works in two passes, because a placement's `phase` needs the rule that its files may name."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._loaded: dict[tuple[str, Path], tuple[Pattern, Path]] = {}

    def files(self, value: Any) -> list[tuple[Node, Pattern, Path]]:
        """Load all that `value` names: each node, its pattern, and the folder that it came from."""
        problems, found = Problems(), []
        for node in _named_in(value):
            with problems.catching(node.place):
                found.append((node, *self._load(node)))
        problems.raise_any()
        return found

    def compose(self, value: Any, rule: Rule) -> Pattern:
        if isinstance(value, Node):
            with located(value.place):
                return self._load(value)[0]
        if isinstance(value, Fields) and "use" not in value:
            with located(value.place):
                return _soup(value) if "random" in value else _positioned(Cells.at(value["cells"]))
        parts = value if isinstance(value, list) else [value]
        placed, population = [], 0
        for part in parts:
            with located(part.place):
                placed.append(self._placed(part, rule))
                population += placed[-1].population
                limits.check_live_cells(population)
        return _positioned(Cells.union(placed))

    def _placed(self, placement: Fields, rule: Rule) -> Cells:
        degrees = placement.get("rotate", 0)
        if degrees % 90:
            raise InputError("`rotate` must be a multiple of 90", place=placement.place_of("rotate"))
        pattern = self.compose(placement["use"], rule)
        check_states(pattern, rule)
        cells = pattern.cells
        if phase := placement.get("phase"):
            if rule.fills_empty_space:
                raise InputError("`phase` needs a rule that leaves empty space empty", "Use `start` instead.")
            cells = (
                create_universe(rule, as_row(pattern).cells if rule.dimensions == 1 else cells)
                .advance_to(phase)
                .cells()
            )
        return (
            cells.cells()
            .flipped(placement.get("flip", ""))
            .rotated(degrees)
            .placed(*placement.get("at", (0, 0)))
        )

    def _load(self, node: Node) -> tuple[Pattern, Path]:
        key = node.text, node.folder
        if key not in self._loaded:
            source = _source(node.text.strip(), node.folder) if node.array is None else read_array(node.array)
            if isinstance(source, Path):
                self._loaded[key] = read_pattern_file(source, self._sources), source.parent
            else:
                self._loaded[key] = source, node.folder
        return self._loaded[key]


def _source(text: str, folder: Path) -> Path | Pattern:
    could_be_path = library.looks_like_path(text) and "\n" not in text
    if could_be_path and os.path.isfile(path := library.resolve(text, folder)):
        return path
    if inline := read_inline(text):
        return inline
    if could_be_path:
        return library.resolve(text, folder)
    if found := library.find("patterns", text):
        return found
    if re.fullmatch(r"(\d*[bo])+", text) and (inline := read_inline(text + "!")):
        return inline
    otherwise = (
        "`liferender list patterns` shows the names. A file needs a slash or a suffix, and RLE ends with !."
    )
    if os.path.isfile(folder / f"{text}.yaml"):
        otherwise = f"For the scene, write {text}.yaml."
    raise InputError(
        f"there is no pattern {quoted(text)}", suggestion(text, library.catalog("patterns"), otherwise)
    )


def _named_in(value: Any) -> Iterator[Node]:
    if isinstance(value, Node):
        yield value
    elif isinstance(value, Fields):
        yield from _named_in(value.get("use"))
    elif isinstance(value, list):
        for part in value:
            yield from _named_in(part)


def _positioned(cells: Cells) -> Pattern:
    return Pattern(cells, cells.bounds, is_positioned=True)


def _soup(fields: Fields) -> Pattern:
    size = fields["size"]
    return Pattern(soup(float(fields["random"]), size.width, size.height, fields.get("seed", 0)), size)


def check_states(pattern: Pattern, rule: Rule) -> None:
    if pattern.cells.top_state >= rule.states:
        raise InputError(
            f"the pattern has a cell in state {pattern.cells.top_state}, "
            f"but {rule.name} has only 0 to {rule.states - 1}",
            "Set `rule` to the one that the pattern was made for."
            + (" If a row or column only numbers the others, delete it." if pattern.is_board else ""),
        )


def as_row(pattern: Pattern) -> Pattern:
    """A 1-D pattern, moved to y = 0."""
    box, extent = pattern.cells.bounds, pattern.extent
    if box and box.height > 1:
        raise InputError(
            f"a 1-D pattern is one row, but this has {box.height}", "Write it without spaces or $."
        )
    return pattern._replace(
        cells=pattern.cells.moved(0, -box.y if box else 0),
        extent=extent and Rect(extent.x, 0, extent.width, 1),
    )
