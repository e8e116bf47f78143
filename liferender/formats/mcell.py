"""Mirek's Cellebration (.mcl) files."""

import re

import numpy as np

from liferender.formats.pattern import Document, Pattern
from liferender.formats.rle import decode_runs
from liferender.life.cells import Cells
from liferender.life.rules.notation import parse_rule
from liferender.life.topology import centred

Fields = dict[str, list[tuple[int, str]]]

_GAMES = ("life", "generations", "larger than life")
# Two of MCell's rule tables, which Golly knows by how they start.
_LIFE = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
_HISTORICAL_LIFE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"


def read(document: Document) -> Pattern:
    fields: Fields = {}
    for number, line in document.numbered():
        key, *value = line.split(maxsplit=1)
        if not key.startswith("#"):
            raise document.error(
                number, "every line of an MCell file starts with #", "Data lines start with #L."
            )
        fields.setdefault(key[1:].upper(), []).append((number, "".join(value)))
    cells, extent = decode_runs(document, fields.get("L", []), "a")
    rule_line, rule = _rule(document, fields)
    cells, rule = _translated(cells, rule)
    size = re.fullmatch(r"(\d{1,9})\s*x\s*(\d{1,9})", _first(fields, "BOARD")[1])
    if size:
        cells = _in_the_middle(cells, int(size[1]), int(size[2]))
    if size and ":" not in rule:
        rule += f":{'P' if _first(fields, 'WRAP')[1] in ('', '0') else 'T'}{size[1]},{size[2]}"
    pattern = Pattern(
        cells,
        cells.bounds or extent,
        is_positioned=bool(size),
        comments=tuple(text for _, text in fields.get("D", [])),
        rule=rule,
        rule_place=document.place(rule_line),
    )
    return pattern._replace(read_under=lambda states: pattern if pattern.fits(states) else _ageless(pattern))


def _first(fields: Fields, key: str, default: str = "") -> tuple[int, str]:
    return fields.get(key, [(1, default)])[0]


def _rule(document: Document, fields: Fields) -> tuple[int, str]:
    """The first of #GOLLY and #RULE that can be run, and its line."""
    game_line, game = _first(fields, "GAME", "Life")
    golly, own = _first(fields, "GOLLY"), _first(fields, "RULE")
    is_known = game.lower() in _GAMES or own[1].startswith((_LIFE, _HISTORICAL_LIFE))
    if not (is_known or golly[1]):
        fix = "Name a Golly rule that does the same, on a line such as #GOLLY WireWorld."
        raise document.error(game_line, f"MCell's rule family {game!r} is not supported", fix, game)
    return min((entry for entry in ((golly, own) if is_known else (golly,)) if entry[1]), default=(1, "23/3"))


def _translated(cells: Cells, rule: str) -> tuple[Cells, str]:
    if rule.startswith(_HISTORICAL_LIFE + ","):  # Brice Due's longer table numbers its marks otherwise.
        states = np.arange(256, dtype=np.uint8)
        states[[3, 5, 8]] = 5, 3, 4
        return Cells(cells.xs, cells.ys, states[cells.states]), "LifeHistory"
    if rule.startswith((_LIFE, _HISTORICAL_LIFE)):
        return cells, "B3/S23" if rule.startswith(_LIFE) else "LifeHistory"
    return cells, rule


def _ageless(pattern: Pattern) -> Pattern:
    """MCell colours live cells by their age, and saves the colours as states that the rule lacks."""
    rule, cells = parse_rule(pattern.rule.partition(":")[0]), pattern.cells.cells()
    if not rule:
        return pattern
    states = np.where(cells.states < rule.states, cells.states, 1)
    return pattern._replace(cells=Cells(cells.xs, cells.ys, states))


def _in_the_middle(cells: Cells, width: int, height: int) -> Cells:
    """Rounded as MCell and Golly do."""
    board, box = centred(width, height), cells.bounds
    if not box:
        return cells
    dx, dy = int((width + 1 - box.width) / 2), int((height + 1 - box.height) / 2)
    return cells.moved(board.x + dx, board.y + dy) if dx > 0 or dy > 0 else cells.moved(board.x, board.y)
