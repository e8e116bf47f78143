"""liferender beside the best that a user could script, or another program. Both must give the same cells."""

import subprocess
import sys
from importlib.util import find_spec

import imageio_ffmpeg
from measure import once, side_by_side
from report import GALAXY, ROOT, STILL, megabytes, render, row, script, timed

_LIFE = "rule={states: 2, cases: [0 -> 1 if count(1) == 3, '1 -> 0 if count(1) not in (2, 3)']}"
_MODULES = """
import runpy, sys
try:
    runpy.run_path(sys.argv.pop(1), run_name="__main__")
finally:
    print(sum(name.partition(".")[0] == "liferender" for name in sys.modules))
"""


def _gif(job: str, cell: int, generations: int, most: float, rounds: int) -> None:
    ours = render(f"{job}.yaml", "ours.gif")
    cost, peer = side_by_side(ours, script("peer.py", job, "theirs.gif"), rounds=rounds)
    once(script("same_cells.py", "pictures", str(cell), "ours.gif", "theirs.gif"))
    row(f"{job} to GIF; the script", cost.seconds, peer.seconds, "s", most)
    once(["gifsicle", "-O3", "theirs.gif", "-o", "smallest.gif"])
    row("its size; `gifsicle -O3`", megabytes("ours.gif"), megabytes("smallest.gif"), "MB", 1.08)
    row("its memory", cost.megabytes, 60, "MB", 1)
    longer = once([*ours, f"--set=generations={10 * generations}"])
    row("its memory at tenfold length", longer.megabytes, cost.megabytes, "MB", 1.1)


def gun() -> None:
    _gif("gun", 16, 300, 0.55, rounds=11)


def r_pentomino() -> None:
    _gif("r-pentomino", 5, 1200, 0.35, rounds=5)


def matplotlib() -> None:
    if not find_spec("matplotlib"):
        print("Install matplotlib for the row that sets it beside liferender.", file=sys.stderr)
        return
    peer = script("matplotlib_peer.py", "theirs.gif")
    timed("gun to GIF; matplotlib", render("gun.yaml", "ours.gif"), peer, None, rounds=1)


def frames() -> None:
    timed("gun to PNGs; the script", render("gun.yaml", "ours/"), script("peer.py", "gun", "theirs"), None)
    once(script("same_cells.py", "pictures", "16", "ours", "theirs"))
    row("their size", megabytes("ours"), megabytes("theirs"), "MB")


def soup() -> None:
    life = "life=s=480x270:r=30:ratio=0.35:seed=1:stitch=1,scale=1920:1080:flags=neighbor"
    ffmpeg = [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-f", "lavfi", "-i", life]
    ffmpeg += ["-frames:v", "150", "-pix_fmt", "yuv420p", "theirs.mp4"]
    timed("soup to MP4; ffmpeg's `life`", render("soup.yaml", "ours.mp4"), ffmpeg, 0.6)
    once(render("soup.yaml", "start.csv", "generations=0"))
    once(script("same_cells.py", "soup", "ours.mp4", "start.csv"))
    row("its size", megabytes("ours.mp4"), megabytes("theirs.mp4"), "MB", 1.4)


def still() -> None:
    imports = [sys.executable, "-c", "import numpy, PIL.Image, yaml"]
    timed("a still; importing numpy, Pillow and yaml", STILL, imports, 1.5, rounds=25)
    printed = subprocess.check_output([sys.executable, "-c", _MODULES, *STILL, "--quiet"])
    row("its modules", int(printed), 100, "", 1)


def rabbits() -> None:
    bgolly = ["bgolly", "-m", "17331", "-i", "17331", "-o", "theirs.rle", str(ROOT / "patterns/rabbits.rle")]
    timed("rabbits at 17,331; bgolly", render("rabbits", "ours.rle", "start=17331"), bgolly, 12, rounds=11)
    once(script("same_cells.py", "rle", "ours.rle", "theirs.rle"))


def galaxy() -> None:
    bgolly = ["bgolly", "-a", "HashLife", "-m", "262144", "-i", "262144", "-q", "-q", str(GALAXY)]
    # bgolly counts this many cells too.
    ours = render(GALAXY, "ours.png", "start=262144", "expect={population: 6376221}")
    timed("metapixel galaxy at 262,144; bgolly", ours, bgolly, 4, rounds=5)


def _film(work: str, scene: str, settings: list[str], most: float, most_megabytes: int) -> None:
    again = [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-i", "ours.mp4", "-preset", "veryfast", "again.mp4"]
    cost, peer = side_by_side(render(scene, "ours.mp4", *settings), again, rounds=1)
    row(f"{work} to MP4; encoding it again", cost.seconds, peer.seconds, "s", most)
    row("its memory, with ffmpeg's", cost.megabytes, most_megabytes, "MB", 1)


def life_in_life() -> None:
    _film("Life in Life", "life-in-life.yaml", [f"pattern={GALAXY}"], 2.5, 500)


def explainer() -> None:
    _film("the explainer", str(ROOT / "gallery/films/explainer.yaml"), [], 2, 300)


def forest_fire() -> None:
    settings = "pattern={random: {tree: 45%}, size: 400x240}", "generations=300", "style.cell_size=2"
    ours, theirs = render("forest-fire", "ours.gif", *settings), script("model_peer.py", "gif", "theirs.gif")
    timed("forest fire to GIF; a script", ours, theirs, 0.9, rounds=5)


def steps() -> None:
    for line in subprocess.check_output(script("model_peer.py", "steps"), text=True).splitlines():
        name, ours, theirs = line.split()
        row(f"a step of `{name}`; numpy", float(ours), float(theirs), "ms", 2 if "fire" in name else 2.5)


def sandpile() -> None:
    pile = render("sandpile", "ours.csv", "pattern=[[100000]]", "start=stable", "margin=0")
    timed("100,000 grains until stable; numpy", pile, script("model_peer.py", "pile", "theirs.csv"), 3)
    once(["cmp", "ours.csv", "theirs.csv"])


def life_as_cases() -> None:
    soup = "pattern={random: 0.35, size: 1000x1000}", "board=infinite", "start=2000"
    ours, theirs = render("block", "ours.csv", _LIFE, *soup), render("block", "theirs.csv", *soup)
    timed("Life as cases; `B3/S23`", ours, theirs, 1.2, rounds=5)
    once(["cmp", "ours.csv", "theirs.csv"])


JOBS = [
    *(gun, r_pentomino, matplotlib, frames, soup, still, rabbits, galaxy, life_in_life, explainer),
    *(forest_fire, steps, sandpile, life_as_cases),
]
