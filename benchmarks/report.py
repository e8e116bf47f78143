"""What all the benchmarks share: their commands, and the rows of the table.

They run in an empty folder, and write their files there.
"""

import json
import os
import sys
from pathlib import Path

from measure import Command, side_by_side

HERE = Path(__file__).parent.absolute()
ROOT = HERE.parent
LIFERENDER = Path(sys.executable).with_name("liferender")
GALAXY = Path(
    os.environ.get("GOLLY", "/usr/share/golly"), "Patterns/HashLife/metapixel-galaxy.mc.gz"
).absolute()
LIFEWIKI = Path(os.environ.get("LIFEWIKI", "lifewiki")).absolute()
misses: list[str] = []


def render(scene: str | Path, out: str, *settings: str) -> Command:
    source = HERE / "scenes" / scene if str(scene).endswith(".yaml") else scene
    return [LIFERENDER, "render", source, "-o", out, *(f"--set={each}" for each in settings)]


STILL = render("glider", "still.png")


def written(name: str, **keys: object) -> Path:
    """A scene file with those keys."""
    (path := Path(f"{name}.yaml").absolute()).write_text(json.dumps(keys))
    return path


def script(name: str, *arguments: str | Path) -> Command:
    return [sys.executable, HERE / name, *arguments]


def timed(work: str, ours: Command, theirs: Command, most: float | None, rounds: int = 3) -> None:
    cost, peer = side_by_side(ours, theirs, rounds=rounds)
    row(work, cost.seconds, peer.seconds, "s", most)


def row(work: str, ours: float, theirs: float, unit: str, most: float | None = None) -> None:
    ratio, required = ours / theirs, f"{most or ''}"
    if most and ratio > most:
        misses.append(work)
        required += ", missed"
    cells = work, f"{_rounded(ours)} {unit}", f"{_rounded(theirs)} {unit}", f"{ratio:.2f}", required
    print("|", " | ".join(cell.strip() for cell in cells), "|", flush=True)


def _rounded(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:,.0f}"


def megabytes(name: str) -> float:
    path = Path(name)
    return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path])) / 1e6
