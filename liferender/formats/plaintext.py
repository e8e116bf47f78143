"""Pictures made of . and O: LifeWiki's .cells files, and inline pictures."""

import re
from collections.abc import Sequence

import numpy as np

from liferender import limits
from liferender.formats.pattern import Document, Pattern
from liferender.geometry import Rect
from liferender.life.cells import Cells

ROW = re.compile(r"[.Oo*Xx…\s]+")


def read(document: Document) -> Pattern:
    comments = [line[1:].strip() for _, line in document.numbered() if line[0] in "!#"]
    rows = [(n, line) for n, line in enumerate(document.lines, 1) if not line.lstrip().startswith(("!", "#"))]
    filled = [index for index, (_, line) in enumerate(rows) if line.strip()]
    if len(filled) > 1 and re.search("[a-np-wyz]{2}", rows[filled[0]][1], re.IGNORECASE):
        comments.insert(0, rows[filled.pop(0)][1].strip())  # a title without its !
    cells, extent = read_rows(document, rows[filled[0] : filled[-1] + 1] if filled else [])
    fields = {key.strip().lower(): value.strip() for key, _, value in (c.partition(":") for c in comments)}
    name, credit, rule = (fields.get(key, "") for key in ("name", "author", "rule"))
    return Pattern(cells, extent, name=name, credit=credit, rule=rule, comments=tuple(comments))


def read_rows(document: Document, rows: Sequence[tuple[int, str]]) -> tuple[Cells, Rect | None]:
    """The cells of numbered lines. White space is only layout, unless there are no dots to be dead cells."""
    has_dots = any("." in line or "…" in line for _, line in rows)
    for number, line in rows:
        if wrong := re.search(r"[^.Oo*Xx…\s]", line):
            fix = "A picture has . for a dead cell and O for a live one. Start a comment with !."
            raise document.error(number, f"unexpected {wrong[0]!r} in the pattern", fix, wrong.start() + 1)
    texts = [
        "".join(line.split()).replace("…", "...") if has_dots else re.sub(r"\s", ".", line.rstrip())
        for _, line in rows
    ]
    if not texts:
        return Cells.at([]), None
    lengths = np.array([len(text) for text in texts])
    alive = np.frombuffer("".join(texts).encode(), np.uint8) != ord(".")
    limits.check_live_cells(np.count_nonzero(alive))
    found, ends = np.flatnonzero(alive), np.cumsum(lengths)
    ys = ends.searchsorted(found, side="right")
    return Cells(found - (ends - lengths)[ys], ys), Rect(0, 0, int(lengths.max()), len(texts))
