"""What people wait for: searches, and pictures that need one. Most are set beside a still."""

import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import median

from measure import Command, middle, once, side_by_side
from report import LIFERENDER, LIFEWIKI, STILL, render, row, script, timed

_FILES, _SLOWEST = 60, 8
_ARK = "25b4o$29bo$29bo$30b2o20$3o$4bo$3bo$2bo$3bo$4bo!"  # It settles at generation 736,692.


def _info(pattern: str | Path) -> Command:
    return [LIFERENDER, "info", pattern]


def _drawn(work: str, most: float, pattern: str, *settings: str) -> None:
    timed(work, render(pattern, "a.png", *settings), STILL, most)


def info() -> None:
    for name, most in (("r-pentomino", 3), ("acorn", 5), ("rabbits", 10), ("breeder", 20), ("space-rake", 5)):
        timed(f"`info {name}`", _info(name), STILL, most)


def stories() -> None:
    for name, most in (("r-pentomino", 5), ("acorn", 15), ("langtons-ant", 20)):
        timed(f"{name} to GIF", render(name, "a.gif"), STILL, most)


def aurora() -> None:
    plain = render("rabbits", "a.gif")
    timed("rabbits in `aurora`; in the default style", [*plain, "--style=aurora"], plain, 2.5)


def objects() -> None:
    _drawn("the acorn's ash, named", 5, "acorn", "start=5206", "view=core", "labels=names")
    _drawn("`{count[block]}`", 2, "r-pentomino", 'caption="{count[block]}"')
    _drawn("`plot: count[block]`", 8, "r-pentomino", "generations=1103", "plot=count[block]")
    _drawn("`find: space-rake`", 3, "space-rake", "marks=[{halo: {find: space-rake}}]")
    gliders = "marks=[{cells: {find: glider}}]", 'caption="{count[glider]}"'
    _drawn("`find` under LifeHistory", 2, "glider", "rule=LifeHistory", *gliders)


def far() -> None:
    block = "pattern=[{use: glider}, {use: block, at: [1e5, 1e5]}]"
    _drawn("`inputs`, 100,000 cells away", 10, "glider", block, "view=9x9", "marks=[{cells: inputs}]")
    _drawn("`view: core` at 736,692", 30, "block", f"pattern={_ARK}", "start=736692", "view=core")
    gun = render("gosper-glider-gun", "a.png")
    timed("the gun at 1e9; at 0", [*gun, "--set=start=1e9"], gun, 2.5)


def over() -> None:
    field = Path("field.rle").absolute()  # 10,000 blocks, 400 cells apart
    field.write_text("x = 40000, y = 40000\n" + (("2o398b" * 100 + "$") * 2 + "398$") * 100 + "!")
    pattern = f'pattern=[{{use: "{field}"}}, {{use: r-pentomino, at: [200, 200]}}]'
    vast = render("glider", "a.png", pattern, "view={x: 150, y: 150, width: 99, height: 99}")
    marked = [*vast, "--set=marks=[{cells: live, over: 5000}]"]
    trailed = [*vast, "--set=start=5000", "--set=style={trail: {length: 5000}}"]
    timed("`over: 5000`; a trail", marked, trailed, 1.5)


def preview() -> None:
    waited = float(subprocess.check_output(script("saving.py", "saved.yaml"), timeout=60))
    row("from a save to its `preview`", waited, side_by_side(STILL, rounds=5)[0].seconds, "s", 1)


def _collection(work: str, command_of: Callable[[Path], Command], ninth: float, worst: float) -> None:
    """The same files are drawn each time. Only the slowest decide the rows, so only they get more rounds."""
    if len(files := sorted(LIFEWIKI.glob("*.rle"))) < _FILES:
        raise RuntimeError("Set LIFEWIKI to a folder of LifeWiki's RLE files.")
    costs, stills = {}, []
    for number, file in enumerate(random.Random(0).sample(files, _FILES)):
        costs[file] = once(command_of(file))
        if number % 4 == 0:
            stills.append(once(STILL).seconds)
    for file in sorted(costs, key=costs.__getitem__)[-_SLOWEST:]:
        costs[file] = middle([costs[file], *side_by_side(command_of(file), command_of(file), rounds=1)])
    ordered, still = sorted(cost.seconds for cost in costs.values()), median(stills)
    row(f"{_FILES} files, {work}: ninth decile", ordered[_FILES * 9 // 10 - 1], still, "s", ninth)
    row("the worst of them", ordered[-1], still, "s", worst)


def files_info() -> None:
    _collection("`info`", _info, 5, 20)


def files_gif() -> None:
    _collection("GIF", lambda file: render(file, "a.gif"), 8, 30)


JOBS = [info, stories, aurora, objects, far, over, preview, files_info, files_gif]
