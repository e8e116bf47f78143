"""Mirek's Cellebration (.mcl) files."""

import re

from liferender.formats.pattern import Document, Pattern
from liferender.formats.runs import decode_runs

_GAMES = ("life", "generations", "larger than life")


def read(document: Document) -> Pattern:
    fields: dict[str, list[tuple[int, str]]] = {}
    for number, line in document.numbered():
        key, *value = line.split(maxsplit=1)
        if not key.startswith("#"):
            raise document.error(
                number, "every line of an MCell file starts with #", "Data lines start with #L."
            )
        fields.setdefault(key[1:].upper(), []).append((number, "".join(value)))

    def first(key: str, default: str = "") -> tuple[int, str]:
        return fields.get(key, [(1, default)])[0]

    cells, extent = decode_runs(document, fields.get("L", []), "a")
    rule_line, rule = first("GOLLY")
    if not rule:
        game_line, game = first("GAME", "Life")
        if game.lower() not in _GAMES:
            fix = "Name a Golly rule that does the same, on a line such as #GOLLY WireWorld."
            raise document.error(game_line, f"MCell's rule family {game!r} is not supported", fix, game)
        rule_line, rule = first("RULE", "23/3")
        size = re.fullmatch(r"(\d{1,9})x(\d{1,9})", first("BOARD")[1])
        if size and "WRAP" in fields:
            rule += f":{'T' if first('WRAP')[1] == '1' else 'P'}{size[1]},{size[2]}"
    comments = tuple(text for _, text in fields.get("D", []))
    return Pattern(
        cells, cells.bounds or extent, comments=comments, rule=rule, rule_place=document.place(rule_line)
    )
