"""Mirek's Cellebration (.mcl) files."""

import re

from liferender.formats.pattern import Document, Pattern
from liferender.formats.runs import decode_runs
from liferender.life.board import centred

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
    size = re.fullmatch(r"(\d{1,9})x(\d{1,9})", first("BOARD")[1])
    rule_line, rule = first("GOLLY")
    if not rule:
        game_line, game = first("GAME", "Life")
        if game.lower() not in _GAMES:
            fix = "Name a Golly rule that does the same, on a line such as #GOLLY WireWorld."
            raise document.error(game_line, f"MCell's rule family {game!r} is not supported", fix, game)
        rule_line, rule = first("RULE", "23/3")
        if size and "WRAP" in fields:
            rule += f":{'T' if first('WRAP')[1] == '1' else 'P'}{size[1]},{size[2]}"
    if size and (box := cells.bounds):
        board = centred(int(size[1]), int(size[2]))
        # In the middle of the board, rounded as MCell and Golly do.
        dx, dy = (int((room + 1 - side) / 2) for room, side in zip(board[2:], box[2:], strict=True))
        cells = cells.moved(board.x + dx, board.y + dy)
    return Pattern(
        cells,
        cells.bounds or extent,
        is_positioned=bool(size),
        comments=tuple(text for _, text in fields.get("D", [])),
        rule=rule,
        rule_place=document.place(rule_line),
    )
