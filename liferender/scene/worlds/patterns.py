"""Resolves a scene's `pattern`: names, files, inline text, soups, letters and placements."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from liferender import library, limits
from liferender.errors import InputError, Problems, located, quoted, suggestion
from liferender.feedback import note
from liferender.formats.detect import check_is_unscaled, read_inline, read_listed, read_pattern_file
from liferender.formats.pattern import NO_HINTS, USE_A_KEY, Hints, Pattern, StateKey
from liferender.geometry import Rect, enclosing
from liferender.life.cells import Cells, soup
from liferender.life.rules import Ability, Rule
from liferender.scene.keys.patterns import LETTER_HEIGHT, SOUP, Variant, lacking_in_soup
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.nodes import Node
from liferender.sources import STANDARD_INPUT, Sources

if TYPE_CHECKING:
    from liferender.scene.worlds.placements import Piece

_KEEP_THE_BOARD = {"use", "key", "size", "dither", "repeat"}  # With only these, it stays where it lies.
_IF_A_TABLE = (
    " A placement's `key` gives numbers other states. If a row or column only numbers the others, delete it. "
    "For coordinates, name the columns x,y,state in a first line, or write {cells: [[x, y], ...]}."
)


class PatternReader:
    """Works in two passes, because a placement's `phase` needs the rule that its files may name."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._loaded: dict[tuple[object, ...], tuple[Pattern, Path]] = {}
        self._variants: tuple[int, ...] = ()

    def for_variants(self, variants: tuple[int, ...]) -> PatternReader:
        """One that shares the files read so far, and gives other soups. The innermost `variant` is first."""
        reader = copy(self)
        reader._variants = variants
        return reader

    @property
    def variant(self) -> str:
        """The innermost one, as it was typed."""
        return next((each.label for each in self._variants if isinstance(each, Variant)), "")

    def first_seed(self, value: Any) -> int | None:
        """That of the first soup in a pattern."""
        if isinstance(value, list):
            return next((seed for part in value if (seed := self.first_seed(part)) is not None), None)
        if not isinstance(value, Fields):
            return None
        return self.varied(value.get("seed", 0)) if "random" in value else self.first_seed(value.get("use"))

    def varied(self, seed: int) -> int:
        """Scenes rely on this formula, which the manual states, never changing."""
        for variant in filter(None, self._variants):
            seed = ((seed + 1) * 1_000_000 + variant) % 2**62
        return seed

    def files(self, value: Any) -> list[tuple[Node, Pattern, Path]]:
        """Load all that `value` names: each node, its pattern, and the folder that it came from."""
        problems, found = Problems(), []
        for node, hints in _named_in(value, NO_HINTS):
            with problems.catching(node.place):
                found.append((node, *self._load(node, hints)))
        problems.raise_any()
        return found

    def compose(self, value: Any, rule: Rule, hints: Hints = NO_HINTS) -> Pattern:
        """For a pattern that is not run, and so has no use for `generation`, `color` and `halo`."""
        pattern, pieces = self.arrange(value, rule, hints)
        if pieces:
            raise InputError(
                "only the scene's own `pattern` takes `generation`, `color` and `halo` on a placement",
                "Give the mark `generations`, `color` or `fill`.",
                value.place if isinstance(value, Fields) else None,
            )
        return pattern

    def arrange(self, value: Any, rule: Rule, hints: Hints = NO_HINTS) -> tuple[Pattern, list[Piece]]:
        """The pattern at generation 0; and its placements, if any of them is late or has a colour."""
        if isinstance(value, Node):
            with located(value.place):
                pattern, _ = self._load(value, _with_state_names(value, hints, rule))
                return pattern.under(None if rule.holds_numbers else rule.states), []
        if isinstance(value, Fields) and "use" not in value:
            with located(value.place):
                if lacking := lacking_in_soup(value):
                    raise InputError(f"'{lacking}' is missing", f"Expected {SOUP.expected}.")
                check_is_unscaled(hints)
                if hints.key:
                    raise InputError("a `key` is for a picture, a table or a bitmap", "Leave `key` out.")
                seed = self.first_seed(value)
                return _spelled(value) if seed is None else _soup(value, rule, seed), []
        if isinstance(value, Fields) and {"use"} < value.keys() <= _KEEP_THE_BOARD:
            return self._used(value, rule, hints)
        from liferender.scene.worlds.placements import placed

        pieces: list[Piece] = []
        population, extent = 0, None
        for placement in value if isinstance(value, list) else [value]:
            with located(placement.place):
                pattern, inner = self._used(placement, rule, hints)
                check_states(pattern, rule)
                pattern = as_row(pattern) if rule.dimensions == 1 and placement.get("phase") else pattern
                # Where a soup's rectangle is the board, that must not depend on which cells chance gave.
                is_framed = rule.wraps and self.first_seed(placement) is not None
                own, box = placed(
                    pattern.cells, inner, placement, rule, pattern.extent if is_framed else None
                )
                pieces += own
                extent = enclosing([extent, box, *(piece.cells.bounds for piece in own)])
                population += sum(piece.cells.population for piece in own)
                limits.check_live_cells(population)
        first = Cells.union(piece.cells for piece in pieces if not piece.generation)
        pattern = Pattern(first, extent, is_positioned=True)
        return pattern, pieces if any(piece.generation or piece.owner for piece in pieces) else []

    def _used(self, placement: Fields, rule: Rule, hints: Hints) -> tuple[Pattern, list[Piece]]:
        """What a placement is about to put in its place."""
        pattern, pieces = self.arrange(placement["use"], rule, hints_of(placement, hints, rule))
        if "repeat" not in placement:
            return pattern, pieces
        from liferender.scene.worlds.placements import repeated

        with located(placement.place_of("repeat")):
            return repeated(pattern, pieces, placement["repeat"])

    def _load(self, node: Node, hints: Hints) -> tuple[Pattern, Path]:
        key = hints.key
        name = node.text, node.folder, hints.size, hints.dither, *(key or {}).items()
        if name not in self._loaded:
            source = _source(node.text, node.folder, key) if node.array is None else _listed(node.array, key)
            if isinstance(source, Path):
                self._loaded[name] = read_pattern_file(source, self._sources, hints), source.parent
            else:
                check_is_unscaled(hints)
                self._loaded[name] = source, node.folder
            if key and not self._loaded[name][0].cells.population:
                note(f"{node.place or 'pattern'}: its `key` gives no cell a state; case counts")
        return self._loaded[name]


def hints_of(fields: Fields, outer: Hints, rule: Rule | None) -> Hints:
    """With no rule yet, a state's name counts as 1: the file is read only to see which rule it names."""
    key = {}
    for text, state in fields.get("key", {}).items():
        with located(fields["key"].place_of(text)):
            is_number = state.isdecimal() and int(state) < 256
            key[text] = int(state) if is_number else rule.state_number(state) if rule else 1
    return Hints(key or outer.key, fields.get("size", outer.size), fields.get("dither", outer.dither))


def _with_state_names(node: Node, hints: Hints, rule: Rule | None) -> Hints:
    """Lists of cells that name the rule's states are their own `key`. With no rule yet, any word may."""
    rows = node.array if isinstance(node.array, list) and not hints.key else []
    words = {str(cell) for row in rows if isinstance(row, list) for cell in row}
    if not words:
        return hints
    from liferender.formats.symbols import number_of, state_of

    if not rule:
        return hints._replace(key=dict.fromkeys(words, 1)) if None in map(number_of, words) else hints
    if not (names := words & set(rule.state_names.values())):
        return hints
    usual = {word: state for word in words - names if (state := state_of(word)) is not None}
    named = {word: rule.state_number(word) for word in sorted(words - usual.keys())}
    return hints._replace(key=usual | named)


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
    if re.fullmatch("[0-9]+", text):
        return read_listed(list(text))._replace(is_board=False, read_under=None)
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


def _named_in(value: Any, hints: Hints) -> Iterator[tuple[Node, Hints]]:
    if isinstance(value, Node):
        yield value, _with_state_names(value, hints, None)
    elif isinstance(value, Fields) and "use" in value:
        yield from _named_in(value["use"], hints_of(value, hints, None))
    elif isinstance(value, list):
        for part in value:
            yield from _named_in(part, hints)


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


def _soup(fields: Fields, rule: Rule, seed: int) -> Pattern:
    size, asked = fields["size"], fields["random"]
    with located(fields.place_of("random")):
        chances = float(asked) if isinstance(asked, Fraction) else _chances(asked, rule)
    return Pattern(soup(chances, size.width, size.height, seed), size)


def _chances(asked: Fields | str, rule: Rule) -> dict[int, Fraction]:
    """Of each live state. State 0 takes the rest."""
    if isinstance(asked, str):
        if rule.holds_numbers or not rule.can(Ability.STEPS):
            message = f"`equal` needs a rule with states, and {rule.name} has no list of them"
            raise InputError(message, "Give each a chance, as in {1: 30%, 2: 30%}.")
        return dict.fromkeys(range(1, rule.states), Fraction(1, rule.states))
    chances: dict[int, Fraction] = {}
    for name, chance in asked.items():
        with located(asked.place_of(name)):
            if (state := rule.state_number(name)) in chances:
                raise InputError(f"state {state} is given twice", "Keep one of them.")
            chances[state] = chance
    total = sum(chances.values())
    if total > 1 or (0 in chances and total < Fraction(99, 100)):
        fix = f"They may add up to 100%. Leave {rule.state_name(0)} out, and it takes the rest."
        raise InputError(f"these chances add up to {float(total * 100):g}%", fix)
    return {state: chance for state, chance in chances.items() if state}


def check_states(pattern: Pattern, rule: Rule) -> None:
    if rule.holds_numbers:
        if isinstance(pattern.cells, Cells) and not np.isfinite(pattern.cells.states).all():
            raise InputError("the pattern has a cell that is empty, infinite or NaN", "Give it a number.")
    elif pattern.cells.top_state >= rule.states:
        raise InputError(
            f"the pattern has a cell in state {pattern.cells.top_state}, "
            f"but {rule.name} has only 0 to {rule.states - 1}",
            "Set `rule` to the one that the pattern was made for."
            + (_IF_A_TABLE if pattern.is_board else ""),
        )


def suited_to(rule: Rule, pattern: Pattern) -> Pattern:
    check_states(pattern, rule)
    return as_row(pattern) if rule.dimensions == 1 else pattern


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
