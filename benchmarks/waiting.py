"""What people wait for: searches, and pictures that need one. Each is measured in stills of a glider."""

import random
import sys
from pathlib import Path

import saving
from measure import Command, once, side_by_side
from report import render, row

_FILES = 60
_GLIDERS = ["marks=[{cells: {find: glider}}]", 'caption="{count[glider]}"']
_FAR_BLOCK = ["pattern=[{use: glider}, {use: block, at: [1e5, 1e5]}]", "view=9x9", "marks=[{cells: inputs}]"]
_ARK = "25b4o$29bo$29bo$30b2o20$3o$4bo$3bo$2bo$3bo$4bo!"  # It settles at generation 736,692.


def _info(pattern: str | Path) -> Command:
    return [Path(sys.executable).with_name("liferender"), "info", pattern]


def jobs(out: Path) -> list[tuple[str, Command, float]]:
    """Each with the most stills that it may take."""
    png, gif = out / "waiting.png", out / "waiting.gif"
    infos = ("r-pentomino", 3), ("acorn", 5), ("rabbits", 10), ("breeder", 20)
    stories = ("r-pentomino", 5), ("acorn", 15), ("langtons-ant", 20)
    return [
        *((f"`info {name}`", _info(name), most) for name, most in infos),
        *(
            (f"{name} to GIF with `auto`", render(name, gif, "generations=auto"), most)
            for name, most in stories
        ),
        ("the acorn's ash, named", render("acorn", png, "start=5206", "view=core", "labels=names"), 5),
        ("the R-pentomino with `{count[block]}`", render("r-pentomino", png, 'caption="{count[block]}"'), 2),
        (
            "a plot of the R-pentomino's blocks",
            render("r-pentomino", png, "generations=1103", "plot=count[block]"),
            8,
        ),
        ("`inputs`, with a block 100,000 cells ahead", render("glider", png, *_FAR_BLOCK), 10),
        ("a space rake found by `find`", render("space-rake", png, "marks=[{halo: {find: space-rake}}]"), 3),
        (
            "a glider found and counted under LifeHistory",
            render("glider", png, "rule=LifeHistory", *_GLIDERS),
            2,
        ),
        (
            "`view: core` at generation 736,692",
            render("block", png, f"pattern={_ARK}", "start=736692", "view=core"),
            30,
        ),
    ]


def rows(out: Path, collection: Path | None) -> None:
    """`collection` is a folder of RLE files, of which the same 60 are drawn each time."""
    still = render("glider", out / "still.png")
    for work, command, most in jobs(out):
        cost, unit = side_by_side(command, still)
        row(f"{work}, in stills", cost.seconds, unit.seconds, "s", most)
    plain, glowing = side_by_side(
        *(render("rabbits", out / "waiting.gif", "generations=auto", *s) for s in ([], ["style=aurora"]))
    )
    row(
        "rabbits with `auto` in `aurora`, against the default style", glowing.seconds, plain.seconds, "s", 2.5
    )
    field = out / "field.rle"  # 10,000 blocks, 400 cells apart
    field.write_text("x = 40000, y = 40000\n" + (("2o398b" * 100 + "$") * 2 + "398$") * 100 + "!")
    vast = (
        f'pattern=[{{use: "{field}"}}, {{use: r-pentomino, at: [200, 200]}}]',
        "view={x: 150, y: 150, width: 99, height: 99}",
    )
    over, trail = side_by_side(
        render("glider", out / "waiting.png", *vast, "marks=[{cells: live, over: 5000}]"),
        render("glider", out / "waiting.png", *vast, "start=5000", "style={trail: {length: 5000}}"),
    )
    row(
        "`over: 5000` in a small view of a vast pattern, against a trail",
        over.seconds,
        trail.seconds,
        "s",
        1.5,
    )
    saving.rows(out)
    if not collection:
        print("Name a folder of LifeWiki's RLE files for the other rows.", file=sys.stderr)
        return
    files = random.Random(0).sample(sorted(collection.glob("*.rle")), _FILES)
    gifs = [render(str(file), out / "waiting.gif", "generations=auto") for file in files]
    for work, commands, ninth, worst in (
        ("`info`", map(_info, files), 8, 40),
        ("GIF with `auto`", gifs, 12, 60),
    ):
        costs, units = zip(
            *((once(command).seconds, once(still).seconds) for command in commands), strict=True
        )
        ordered, unit = sorted(costs), sorted(units)[_FILES // 2]
        row(
            f"{_FILES} files, {work}: ninth decile, in stills",
            ordered[_FILES * 9 // 10 - 1],
            unit,
            "s",
            ninth,
        )
        row(f"{_FILES} files, {work}: worst, in stills", ordered[-1], unit, "s", worst)
