"""Written rules, beside numpy that is tuned for each model."""

import subprocess
from pathlib import Path

from measure import once, side_by_side
from report import render, row, script

_LIFE = "rule={states: 2, cases: [0 -> 1 if count(1) == 3, '1 -> 0 if count(1) not in (2, 3)']}"


def rows(out: Path) -> None:
    fire = render(
        "forest-fire", out / "a.gif", "pattern={random: {tree: 45%}, size: 400x240}", "generations=300"
    )
    cost, peer = side_by_side(
        [*fire, "--set=style.cell_size=2"], script("model_peer.py", "gif", out / "b.gif")
    )
    row(
        "a forest fire of 400 x 240 to GIF, to a numpy and Pillow script",
        cost.seconds,
        peer.seconds,
        "s",
        0.9,
    )
    for line in subprocess.check_output(script("model_peer.py", "steps"), text=True).splitlines():
        name, ours, theirs = line.split()
        most = 2 if name == "forest-fire" else 2.5
        row(f"a generation of `{name}` on 512 x 512, to tuned numpy", float(ours), float(theirs), "ms", most)
    pile = render("sandpile", out / "a.csv", "pattern=[[100000]]", "start=stable", "margin=0")
    cost, peer = side_by_side(pile, script("model_peer.py", "pile", out / "b.csv"), rounds=2)
    once(["cmp", out / "a.csv", out / "b.csv"])
    row("a pile of 100,000 grains until stable, to tuned numpy", cost.seconds, peer.seconds, "s", 3)
    soup = "pattern={random: 0.35, size: 1000x1000}", "board=infinite", "start=2000"
    cost, peer = side_by_side(
        render("block", out / "a.csv", _LIFE, *soup), render("block", out / "b.csv", *soup)
    )
    once(["cmp", out / "a.csv", out / "b.csv"])
    row("Life written as cases, to `B3/S23`", cost.seconds, peer.seconds, "s", 1.2)
