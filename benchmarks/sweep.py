"""Every feature beside its plain twin, by CPU time, on a small and a large input. The worst come first."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from measure import once
from report import LIFERENDER, STILL, render, row, script

Timing = tuple[str, float, float]
_BLOCKS = 20
_PLAIN = "from liferender import *; "


def _ranked(timings: Iterable[Timing]) -> None:
    for work, ours, twin in sorted(timings, key=lambda each: -each[1] / each[2]):
        row(work, ours, twin, "s")


def _in_one_process(size: str) -> None:
    lines = subprocess.check_output(script("sweep_scenes.py", size), text=True).splitlines()
    _ranked(map(json.loads, lines))


def small() -> None:
    _in_one_process("small")


def large() -> None:
    _in_one_process("large")


def commands() -> None:
    info, python = [LIFERENDER, "info", "b-heptomino"], [sys.executable, "-c"]
    methuselah = [LIFERENDER, "info", "acorn"]
    twins = {
        "`--deps`": ([*STILL, "--deps=a.d"], STILL),
        "standard output": ([*render("glider", "-"), "--format=png"], STILL),
        "`--help`": ([LIFERENDER, "--help"], STILL),
        "`info`": (info, STILL),
        "`info --json`": ([*info, "--json"], info),
        "`info --json` on a methuselah": ([*methuselah, "--json"], methuselah),
        "`Scene.save`": ([*python, _PLAIN + "Scene(pattern='glider').save('a.png')"], STILL),
        "`find: puffer-train`": (
            render("puffer-train", "a.png", "marks=[{halo: {find: puffer-train}}]"),
            STILL,
        ),
    }
    _ranked((work, once(ours).cpu_seconds, once(twin).cpu_seconds) for work, (ours, twin) in twins.items())


def documents() -> None:
    """Each host builds a page of blocks, beside one command that draws the same scenes."""
    scenes = [f"pattern: pulsar\ncaption: Figure {number}\n" for number in range(_BLOCKS)]
    Path("docs").mkdir()
    Path("docs/index.md").write_text("# A\n\n" + "".join(f"```liferender\n{each}```\n\n" for each in scenes))
    Path("docs/conf.py").write_text("extensions = ['myst_parser', 'liferender.sphinxext']")
    Path("mkdocs.yml").write_text("site_name: A\nplugins: [liferender]")
    files = [Path(f"{number}.yaml") for number in range(_BLOCKS)]
    for file, scene in zip(files, scenes, strict=True):
        file.write_text(scene)
    plain, tool = once([LIFERENDER, "render", *files, "-o", "{scene}.svg"]), LIFERENDER.with_name
    hosts: dict[str, list[str | Path]] = {
        "pandoc": ["pandoc", "--filter", tool("pandoc-liferender"), "docs/index.md", "-o", "a.html"],
        "MkDocs": [tool("mkdocs"), "build"],
        "Sphinx": [tool("sphinx-build"), "-Dmyst_fence_as_directive=liferender", "docs", "html"],
    }
    _ranked(
        (f"{_BLOCKS} blocks in {name}", once(each).cpu_seconds, plain.cpu_seconds)
        for name, each in hosts.items()
    )


JOBS = [small, large, commands, documents]
