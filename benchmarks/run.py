"""Runs liferender beside its peers, and prints the ratios as Markdown. Needs gifsicle and bgolly.

python run.py [peers] [features] [waiting [LIFEWIKI_FOLDER]] [scaling] [gallery]
python run.py NAME, for one of the modules in FEATURES
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from measure import once, side_by_side
from report import ROOT, megabytes, misses, render, row, script

FEATURES = (
    "captions",
    "webp",
    "batch",
    "panels",
    "series",
    "objects",
    "circuits",
    "embedding",
    "engine",
    "film",
    "explainer",
    "models",
)
HEADER = "| work | liferender | peer | ratio | required |\n|---|---|---|---|---|"


def gifs(out: Path) -> None:
    ours, theirs, smallest = out / "ours.gif", out / "theirs.gif", out / "smallest.gif"
    for job, cell, generations, most in (("gun", "16", 300, 0.55), ("r-pentomino", "5", 1200, 0.35)):
        cost, peer = side_by_side(render(f"{job}.yaml", ours), script("peer.py", job, theirs), rounds=11)
        once(script("same_cells.py", "pictures", cell, ours, theirs))
        once(["gifsicle", "-O3", theirs, "-o", smallest])
        row(f"{job} to GIF: time, to the script's", cost.seconds, peer.seconds, "s", most)
        row(f"{job}: size, to `gifsicle -O3`", megabytes(ours), megabytes(smallest), "MB", 1.08)
        row(
            f"{job}: memory, to the script's (required: under 60 MB)",
            cost.megabytes,
            peer.megabytes,
            "MB",
            round(60 / peer.megabytes, 2),
        )
        longer = once(render(f"{job}.yaml", ours, f"generations={10 * generations}"))
        row(f"{job}: memory at ten times the generations", longer.megabytes, cost.megabytes, "MB", 1.1)


def soup(out: Path) -> None:
    ask = [sys.executable, "-c", "import imageio_ffmpeg; print(imageio_ffmpeg.get_ffmpeg_exe())"]
    life = "life=s=480x270:r=30:ratio=0.35:seed=1:stitch=1,scale=1920:1080:flags=neighbor"
    ours, theirs = out / "ours.mp4", out / "theirs.mp4"
    ffmpeg = [subprocess.check_output(ask, text=True).strip(), "-y", "-f", "lavfi", "-i", life]
    cost, peer = side_by_side(
        render("soup.yaml", ours), [*ffmpeg, "-frames:v", "150", "-pix_fmt", "yuv420p", theirs], rounds=2
    )
    once(render("soup.yaml", out / "start.csv", "generations=0"))
    once(script("same_cells.py", "soup", ours, out / "start.csv"))
    row("1080p soup to MP4: time, to ffmpeg's `life`", cost.seconds, peer.seconds, "s", 0.6)
    row("1080p soup: size", megabytes(ours), megabytes(theirs), "MB", 1.4)


def stills(out: Path) -> None:
    bgolly = ["bgolly", "-m", "17331", "-i", "17331", "-o", out / "theirs.rle", ROOT / "patterns/rabbits.rle"]
    cost, peer = side_by_side(render("rabbits", out / "ours.rle", "start=17331"), bgolly, rounds=11)
    once(script("same_cells.py", "rle", out / "ours.rle", out / "theirs.rle"))
    row("rabbits to 17,331: time, to bgolly's", cost.seconds, peer.seconds, "s", 14)
    far, near = side_by_side(
        *(render("gosper-glider-gun", out / "a.png", f"start={g}") for g in ("1e9", 0)), rounds=5
    )
    row("the gun at generation 1e9, to generation 0", far.seconds, near.seconds, "s", 2.5)
    imports = [sys.executable, "-c", "import numpy, PIL.Image, yaml"]
    cost, peer = side_by_side(render("glider", out / "a.png"), imports, rounds=25)
    row("a glider, to importing numpy, Pillow and yaml", cost.seconds, peer.seconds, "s", 1.5)
    cost, peer = side_by_side(render("gun.yaml", f"{out}/ours/"), script("peer.py", "gun", out / "theirs"))
    once(script("same_cells.py", "pictures", "16", out / "ours", out / "theirs"))
    row("301 PNG frames: time, to a Pillow loop", cost.seconds, peer.seconds, "s")
    row("301 PNG frames: size", megabytes(out / "ours"), megabytes(out / "theirs"), "MB")


def peers(out: Path) -> None:
    if missing := [tool for tool in ("gifsicle", "bgolly") if not shutil.which(tool)]:
        sys.exit(f"{' and '.join(missing)} not found; on Debian: apt-get install gifsicle golly")
    print(HEADER)
    for part in (gifs, soup, stills):
        part(out)


def features(out: Path) -> None:
    print(HEADER)
    for name in [name for name in FEATURES if name in sys.argv] or FEATURES:
        import_module(name).rows(out)


def waiting(out: Path) -> None:
    print(HEADER)
    import_module("waiting").rows(
        out, next((Path(word) for word in sys.argv[1:] if any(Path(word).glob("*.rle"))), None)
    )


def scaling(out: Path) -> None:
    def of_soup(size: str, density: float = 0.35) -> str:
        return f"pattern={{random: {density}, size: {size}}}"

    longer = ["generations=300"], ["generations=3000"]
    cells = [[of_soup(size, 0.4), "style=circles", "style.cell_size=4"] for size in ("500x500", "1581x1581")]
    big = [[of_soup(size), "start=200"] for size in ("2000x2000", "6325x6325")]
    print("| work | time | memory | time at ten times the work | memory |\n|---|---|---|---|---|")
    for work, scene, name, sizes in (
        ("the gun to 301 PNG frames", "gun.yaml", "frames/", longer),
        (
            "the gun to GIF, with trails",
            "gun.yaml",
            "a.gif",
            [[*size, "style.trail=true"] for size in longer],
        ),
        ("the gun to GIF, with `tween: 2`", "gun.yaml", "a.gif", [[*size, "tween=2"] for size in longer]),
        ("a 2,000 x 2,000 soup at generation 200", "block", "a.png", big),
        # The colony's area grows as the square of time, so the work grows as the cube.
        ("Langton's loops at generation 2,000", "langtons-loop", "a.png", (["start=2000"], ["start=4309"])),
        ("100,000 circles to SVG", "block", "a.svg", cells),
        ("100,000 circles to PDF", "block", "a.pdf", cells),
    ):
        small, large = (once(render(scene, f"{out}/{name}", *settings)) for settings in sizes)
        growth = f"{large.seconds / small.seconds:.1f} x | {large.megabytes / small.megabytes:.1f} x"
        print(f"| {work} | {small.seconds:.2f} s | {small.megabytes:.0f} MB | {growth} |", flush=True)


def gallery(out: Path) -> None:
    scenes = sorted(shutil.copytree(ROOT / "gallery", out / "gallery").rglob("*.yaml"))
    cost = once([Path(sys.executable).with_name("liferender"), "render", *scenes])
    print(
        f"The whole gallery, {len(scenes)} scenes in one call: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB."
    )


if __name__ == "__main__":
    compileall.compile_dir(ROOT / "liferender", quiet=1)  # as an install does
    for section in (peers, features, waiting, scaling, gallery):
        is_named = section.__name__ in sys.argv or (section is features and {*FEATURES} & {*sys.argv})
        if is_named or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as folder:
                section(Path(folder))
            print()
    sys.exit(f"Missed: {'; '.join(misses)}" if misses else 0)
