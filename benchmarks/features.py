"""A feature beside the same scene without it, or beside a part of the work."""

import sys

from measure import Command, once, side_by_side
from report import GALAXY, LIFERENDER, ROOT, STILL, megabytes, render, row, script, timed, written

_CIRCUITS = "01-reflector", "08-conduit", "09-track", "10-gun-and-reflector", "11-sparkers", "12-collision"
_RECORDING = """
import sys, numpy as np, liferender
random = np.random.default_rng(1)
boards = (random.random((200, 200)) < 0.3 for _ in range(int(sys.argv[1])))
liferender.Scene(recording=boards, style={"cell_size": 1}).save("recording.gif")
"""


def counter() -> None:
    ours, plain = (render(name, "a.gif") for name in ("gun-counter.yaml", "gun.yaml"))
    timed("gun with caption and marks; without", ours, plain, 2, rounds=7)


def webp() -> None:
    timed("gun to WebP; to GIF", render("gun.yaml", "a.webp"), render("gun.yaml", "a.gif"), 3)
    once(script("same_cells.py", "pictures", "16", "a.webp", "a.gif"))
    row("its size", megabytes("a.webp"), megabytes("a.gif"), "MB", 0.52)


def _marked(count: int) -> Command:
    """31 frames with so many marks, of four kinds, that never change."""
    kinds = (
        lambda x, y: {"box": {"x": x, "y": y, "width": 2, "height": 1}},
        lambda x, y: {"arrow": [[x, y], [x + 1, y + 1]]},
        lambda x, y: {"text": "a", "at": [x, y]},
        lambda x, y: {"cells": [[x, y]], "fill": "gold"},
    )
    marks = [kinds[number % 4](number % 50, number // 50 * 2) for number in range(count)]
    scene = written(str(count), pattern="gosper-glider-gun", view="60x44", generations=30, marks=marks)
    return render(scene, "a.gif")


def marks() -> None:
    timed("1,000 marks; 100", _marked(1000), _marked(100), 10)


def _marked_in_turn(count: int) -> Command:
    marks = [{"cells": [[n % 40, n // 40]], "seconds": [n / 2, n / 2 + 0.5]} for n in range(count)]
    keys = {"pattern": "glider", "view": "40x24", "generations": 0, "duration": count / 2}
    return render(written(str(count), **keys, marks=marks), "a.gif")


def timed_marks() -> None:
    timed("400 marks with `seconds`; 100", _marked_in_turn(400), _marked_in_turn(100), 4)


def batch() -> None:
    scenes = [written(str(number), pattern="glider", start=number % 4) for number in range(600)]
    command: Command = [LIFERENDER, "render", "--quiet"]
    timed("600 scenes; 60", [*command, *scenes], [*command, *scenes[:60]], 10)


def _catalogue(count: int) -> Command:
    panels = [{"pattern": "glider", "start": number % 4} for number in range(count)]
    return render(written(str(count), panels=panels, caption="{generation}", style={"cell_size": 6}), "a.png")


def panels() -> None:
    timed("2,000 panels; 200", _catalogue(2000), _catalogue(200), 10)


def series() -> None:
    timed("256 rules on a poster; a still", render("poster.yaml", "a.png"), STILL, 10)
    soup = "pattern={random: 0.4, size: 16x16}", "start=10", "caption='Soup {variant}'"
    style = "style={cell_size: 2, font_size: 10}"
    many, few = (render("block", "a.png", *soup, style, f"vary.variant=1..{count}") for count in (2000, 200))
    timed("2,000 varied soups; 200", many, few, 10)


def following() -> None:
    followed = (
        "marks=[{cells: {x: 0, y: 0, width: 3, height: 1}, follow: true, color: accent1},"
        " {cells: {x: 0, y: 1, width: 3, height: 2}, follow: true, color: accent2}]"
    )
    settings = [], [followed], ["marks=[{cells: {find: glider}, color: accent1}]"]
    plain, *costs = side_by_side(*(render("r-pentomino.yaml", "a.gif", *each) for each in settings))
    for key, cost in zip(("follow", "find"), costs, strict=True):
        row(f"r-pentomino with `{key}`; without", cost.seconds, plain.seconds, "s", 3)


def circuits() -> None:
    figures = (render(ROOT / f"gallery/circuits/{name}.yaml", "a.png") for name in _CIRCUITS)
    plain, *costs = side_by_side(render("snark", "a.png"), *figures)
    row("the slowest of six circuit figures; a still", max(costs).seconds, plain.seconds, "s", 5)


def pages() -> None:
    outputs = ["a.gif", "a.html", {"path": "a.svg", "animated": True}]
    once([LIFERENDER, "render", written("gun", pattern="gosper-glider-gun", output=outputs)])
    row("an animated SVG's size; the GIF's", megabytes("a.svg"), megabytes("a.gif"), "MB", 1)
    row("the player's size; the GIF's", megabytes("a.html"), megabytes("a.gif"), "MB")


def recording() -> None:
    long, short = (once([sys.executable, "-c", _RECORDING, count]) for count in ("5000", "500"))
    row("memory for 5,000 recorded boards; 500", long.megabytes, short.megabytes, "MB", 1.5)


def _small_zoom(seconds: int) -> Command:
    start = "{time: 0, generation: 0, view: {x: -6050, y: -6070, width: 96, height: 54}}"
    keyframes = f"keyframes=[{start}, {{time: {seconds}, generation: 141312, view: all}}]"
    return render("life-in-life.yaml", "a.mp4", f"pattern={GALAXY}", "width=320", "height=180", keyframes)


def zoom() -> None:
    long, short = (once(_small_zoom(seconds)) for seconds in (300, 30))
    row("memory for a zoom of 300 s; 30 s", long.megabytes, short.megabytes, "MB", 1.5)


JOBS = [counter, webp, marks, timed_marks, batch, panels, series, following, circuits, pages, recording, zoom]
