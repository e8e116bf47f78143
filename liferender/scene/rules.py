"""Resolves what a scene or a pattern file says its rule is: notation, a name or a file."""

import os
import re
from pathlib import Path

from liferender import library
from liferender.errors import InputError, quoted, suggestion
from liferender.life.board import Board, centred, parse_board
from liferender.life.rules.base import Rule
from liferender.life.rules.notation import NAMED_RULES, parse_rule
from liferender.sources import Sources

_ALIASES = {"conway": "life", "conwayslife": "life", "gameoflife": "life", "langtonsloop": "langtons-loops"}
_GOLLY_ONLY = ("jvn29", "nobili32", "hutton32")


def rule_names() -> dict[str, str | Path]:
    """Each name, with its notation or its file."""
    return {**NAMED_RULES, **library.catalog("rules")}


def resolve_rule(
    text: str, dimensions: int | None, folder: Path, sources: Sources, look_beside: bool = False
) -> tuple[Rule, Board | None]:
    """The rule, and the board that its suffix asks for."""
    name, board = text.strip(), None
    if suffix := re.fullmatch(r"(.+?)\s*:\s*([^:/\\.]*)", name):
        name, board = suffix[1], parse_board(suffix[2])
    rule = parse_rule(name, dimensions) or _by_name(name, dimensions, folder, sources, look_beside)
    if dimensions and rule.dimensions != dimensions:
        fix = "Use a 1-D rule such as 1/2 or W30." if dimensions == 1 else "Remove `dimensions`."
        raise InputError(
            f"{quoted(name)} is a rule for {rule.dimensions}-D, but `dimensions` is {dimensions}", fix
        )
    if board and rule.radius > 1:
        if board.topology not in "PT" or any(board.shift):
            raise InputError("a rule with a range over 1 needs a plane (:P) or a plain torus (:T)")
        board = board._replace(
            rect=centred(*(max(side, 2 * rule.radius) for side in board.rect[2:]))
        )  # as Golly does
    return rule, board


def _by_name(name: str, dimensions: int | None, folder: Path, sources: Sources, look_beside: bool) -> Rule:
    from liferender.formats.rule_file import read_rule_file

    key = library.folded(_ALIASES.get(library.folded(name), name))
    if path := library.find("rules", key, folder if look_beside else None):
        return read_rule_file(path, sources)
    for known, notation in NAMED_RULES.items():
        if library.folded(known) == key and (rule := parse_rule(notation, dimensions)):
            return rule
    if key in _GOLLY_ONLY:
        raise InputError(
            f"the rule {name} is built into Golly, and liferender does not support it",
            f"If you have it as a table, put {name}.rule beside the pattern.",
        )
    path = library.resolve(name, folder)
    if re.search(r"\.\w+$", name) or ("/" in name and os.path.isfile(path)):
        return read_rule_file(path, sources)
    otherwise = (
        f"Write a rule such as B3/S23, or put {name}.rule beside the pattern file or in LIFERENDER_PATH."
    )
    if "/" in name:
        otherwise = "Write birth and survival counts, as in B3/S23."
    raise InputError(f"there is no rule {quoted(name)}", suggestion(name, rule_names(), otherwise))
