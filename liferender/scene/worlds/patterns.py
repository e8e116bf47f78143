"""Resolves a scene's `pattern`: names, files, inline text, soups, letters and placements."""

import os
import re
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from typing import Any

from liferender import library, limits
from liferender.errors import InputError, Problems, located, quoted, suggestion
from liferender.feedback import note
from liferender.formats.detect import read_inline, read_listed, read_pattern_file
from liferender.formats.pattern import Pattern, StateKey
from liferender.formats.symbols import USE_A_KEY
from liferender.geometry import Rect, enclosing
from liferender.life.cells import Cells, soup
from liferender.life.rules.base import Rule
from liferender.scene.keys.patterns import LETTER_HEIGHT
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.scene.worlds.placements import Piece, placed
from liferender.sources import STANDARD_INPUT, Sources

_IF_A_TABLE = (
    " A placement's `key` gives numbers other states. If a row or column only numbers the others, delete it. "
    "For coordinates, write {cells: [[x, y], ...]}."
)


class PatternReader:
    """Works in two passes, because a placement's `phase` needs the rule that its files may name."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._loaded: dict[tuple[object, ...], tuple[Pattern, Path]] = {}
        self._variants: tuple[int, ...] = ()

    def for_variants(self, variants: tuple[int, ...]) -> "PatternReader":
        """One that shares the files read so far, and gives other soups. The innermost `variant` is first."""
        reader = copy(self)
        reader._variants = variants
        return reader

    def first_seed(self, value: Any) -> int | None:
        """That of the first soup in a pattern."""
        if isinstance(value, list):
            return next((seed for part in value if (seed := self.first_seed(part)) is not None), None)
        if not isinstance(value, Fields):
            return None
        return self._seed(value) if "random" in value else self.first_seed(value.get("use"))

    def _seed(self, soup: Fields) -> int:
        """Scenes rely on this formula, which the manual states, never changing."""
        seed = soup.get("seed", 0)
        for variant in filter(None, self._variants):
            seed = ((seed + 1) * 1_000_000 + variant) % 2**62
        return seed

    def files(self, value: Any) -> list[tuple[Node, Pattern, Path]]:
        """Load all that `value` names: each node, its pattern, and the folder that it came from."""
        problems, found = Problems(), []
        for node, key in _named_in(value, None):
            with problems.catching(node.place):
                found.append((node, *self._load(node, key)))
        problems.raise_any()
        return found

    def compose(self, value: Any, rule: Rule, key: StateKey | None = None) -> Pattern:
        """For a pattern that is not run, and so has no use for `generation`, `color` and `halo`."""
        pattern, pieces = self.arrange(value, rule, key)
        if pieces:
            raise InputError(
                "only the scene's own `pattern` takes `generation`, `color` and `halo` on a placement",
                "Give the mark `generations`, `color` or `fill`.",
                value.place if isinstance(value, Fields) else None,
            )
        return pattern

    def arrange(self, value: Any, rule: Rule, key: StateKey | None = None) -> tuple[Pattern, list[Piece]]:
        """The pattern at generation 0; and its placements, if any of them is late or has a colour."""
        if isinstance(value, Node):
            with located(value.place):
                return self._load(value, key)[0].under(rule.states), []
        if isinstance(value, Fields) and value.keys() == {"use", "key"}:  # It stays a board, where it lies.
            return self.arrange(value["use"], rule, value["key"])
        if isinstance(value, Fields) and "use" not in value:
            with located(value.place):
                if key:
                    raise InputError("a `key` is for a picture, a table or a bitmap", "Leave `key` out.")
                return _soup(value, self._seed(value)) if "random" in value else _spelled(value), []
        pieces: list[Piece] = []
        population = 0
        for placement in value if isinstance(value, list) else [value]:
            with located(placement.place):
                own = self._pieces(placement, rule, placement.get("key", key))
                pieces += own
                population += sum(piece.cells.population for piece in own)
                limits.check_live_cells(population)
        first = Cells.union(piece.cells for piece in pieces if not piece.generation)
        pattern = Pattern(first, enclosing(piece.cells.bounds for piece in pieces), is_positioned=True)
        return pattern, pieces if any(piece.generation or piece.owner for piece in pieces) else []

    def _pieces(self, placement: Fields, rule: Rule, key: StateKey | None) -> list[Piece]:
        pattern, inner = self.arrange(placement["use"], rule, key)
        check_states(pattern, rule)
        pattern = as_row(pattern) if rule.dimensions == 1 and placement.get("phase") else pattern
        return placed(pattern.cells, inner, placement, rule)

    def _load(self, node: Node, key: StateKey | None) -> tuple[Pattern, Path]:
        name = node.text, node.folder, *(key or {}).items()
        if name not in self._loaded:
            source = _source(node.text, node.folder, key) if node.array is None else _listed(node.array, key)
            if isinstance(source, Path):
                self._loaded[name] = read_pattern_file(source, self._sources, key), source.parent
            else:
                self._loaded[name] = source, node.folder
            if key and not self._loaded[name][0].cells.population:
                note(f"{node.place or 'pattern'}: its `key` gives no cell a state; case counts")
        return self._loaded[name]


def _listed(cells: Any, key: StateKey | None) -> Pattern:
    """A list of names or files is not rows of text."""
    for row in cells if isinstance(cells, list) and not key else []:
        text = re.sub("true|false", "", row.lower()) if isinstance(row, str) else ""
        if re.search(r"[ac-np-wyz]\w*[ac-np-wyz]|[!/]", text):
            fix = f"Write {{use: {row}}}. If these are the rows of a picture, {USE_A_KEY}."
            raise InputError(f"expected a placement, not {quoted(row)}", fix)
    return read_listed(cells, key)


def _source(written: str, folder: Path, key: StateKey | None) -> Path | Pattern:
    text = written.strip()
    if text == "-":
        return STANDARD_INPUT
    could_be_path = library.looks_like_path(text) and "\n" not in text
    if could_be_path and os.path.isfile(path := library.resolve(text, folder)):
        return path
    if key and not set(text) <= set(key) and not could_be_path and (found := library.find("patterns", text)):
        return found
    if inline := read_inline(written, key):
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
    if re.search(r"[.#*]{2}|^\S*[.#*]\S* ", text):
        otherwise = f"If this is a picture, {USE_A_KEY}."
    if os.path.isfile(folder / f"{text}.yaml"):
        otherwise = f"For the scene, write {text}.yaml."
    raise InputError(
        f"there is no pattern {quoted(text)}", suggestion(text, library.catalog("patterns"), otherwise)
    )


def _named_in(value: Any, key: StateKey | None) -> Iterator[tuple[Node, StateKey | None]]:
    if isinstance(value, Node):
        yield value, key
    elif isinstance(value, Fields):
        yield from _named_in(value.get("use"), value.get("key", key))
    elif isinstance(value, list):
        for part in value:
            yield from _named_in(part, key)


def _spelled(fields: Fields) -> Pattern:
    """Letters, or a list of cells."""
    if "text" in fields:
        from liferender.text.cell_letters import letter_cells

        cells = Cells.union([Cells(*letter_cells(fields["text"], fields.get("height", LETTER_HEIGHT)))])
        if not cells.population:
            raise InputError("this text has no letters, so it gives no cells", "Write {text: HELLO}.")
        cells = cells.placed(0, 0)
        return Pattern(cells, cells.bounds, name=" ".join(fields["text"].split()))
    cells = Cells.at(fields["cells"])
    return Pattern(cells, cells.bounds, is_positioned=True)


def _soup(fields: Fields, seed: int) -> Pattern:
    size = fields["size"]
    return Pattern(soup(float(fields["random"]), size.width, size.height, seed), size)


def check_states(pattern: Pattern, rule: Rule) -> None:
    if pattern.cells.top_state >= rule.states:
        raise InputError(
            f"the pattern has a cell in state {pattern.cells.top_state}, "
            f"but {rule.name} has only 0 to {rule.states - 1}",
            "Set `rule` to the one that the pattern was made for."
            + (_IF_A_TABLE if pattern.is_board else ""),
        )


def as_row(pattern: Pattern) -> Pattern:
    """A 1-D pattern, moved to y = 0."""
    box, extent = pattern.cells.bounds, pattern.extent
    if box and box.height > 1:
        raise InputError(
            f"a 1-D pattern is one row, but this has {box.height}",
            "Keep one row; in a picture, spaces part the rows.",
        )
    return pattern._replace(
        cells=pattern.cells.moved(0, -box.y if box else 0),
        extent=extent and Rect(extent.x, 0, extent.width, 1),
    )
