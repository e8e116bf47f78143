"""What people really make, beside the bare board: a counting caption and marks."""

import json
from pathlib import Path

from measure import side_by_side
from report import render, row


def _marked(out: Path, count: int) -> str:
    """A scene of 31 frames with so many marks, of four kinds, that never change."""
    spots = [(number % 50, number // 50 * 2) for number in range(count)]
    kinds = (
        lambda x, y: {"box": {"x": x, "y": y, "width": 2, "height": 1}},
        lambda x, y: {"arrow": [[x, y], [x + 1, y + 1]]},
        lambda x, y: {"text": "a", "at": [x, y]},
        lambda x, y: {"cells": [[x, y]], "fill": "gold"},
    )
    marks = [kinds[index % 4](*spot) for index, spot in enumerate(spots)]
    path = out / f"marks-{count}.yaml"
    path.write_text(
        json.dumps({"pattern": "gosper-glider-gun", "view": "60x44", "generations": 30, "marks": marks})
    )
    return str(path)


def _timed(out: Path, count: int) -> str:
    """So many marks, each with its own half second."""
    marks = [{"cells": [[n % 40, n // 40]], "seconds": [n / 2, n / 2 + 0.5]} for n in range(count)]
    scene = {"pattern": "glider", "view": "40x24", "generations": 0, "duration": count / 2, "marks": marks}
    (path := out / f"timed-{count}.yaml").write_text(json.dumps(scene))
    return str(path)


def rows(out: Path) -> None:
    counter, plain = side_by_side(
        *(render(name, out / "a.gif") for name in ("gun-counter.yaml", "gun.yaml")), rounds=11
    )
    row("the gun with a counting caption and marks, to the bare gun", counter.seconds, plain.seconds, "s", 2)
    many, few = side_by_side(*(render(_marked(out, count), out / "a.gif") for count in (1000, 100)))
    row("1,000 marks over 31 frames, to 100 marks", many.seconds, few.seconds, "s", 10)
    many, few = side_by_side(*(render(_timed(out, count), out / "a.gif") for count in (400, 100)))
    row("400 marks with `seconds`, to 100", many.seconds, few.seconds, "s", 4)
