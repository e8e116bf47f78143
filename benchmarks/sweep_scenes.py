"""Times the scenes of `scenes/sweep.yaml` from Python, and prints a line of JSON for each.

python sweep_scenes.py small|large [FEATURE...]
"""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import yaml
from report import HERE

import liferender

Keys = dict[str, Any]
SWEEP = yaml.safe_load((HERE / "scenes/sweep.yaml").read_text())


def cpu_seconds(work: Callable[[], object]) -> float:
    """With ffmpeg's. Quick work is timed again, since the first time includes its imports."""
    for _ in range(2):
        started = time.process_time() + sum(os.times()[2:4])
        work()
        if (seconds := time.process_time() + sum(os.times()[2:4]) - started) > 0.3:
            break
    return seconds


def save(keys: Keys) -> None:
    liferender.Scene(**keys).save()


def main(size: str, *names: str) -> None:
    scene = SWEEP["inputs"][size]
    for kind, group in SWEEP["twins"].items():
        plain = scene | group["plain"]
        twin = cpu_seconds(partial(save, plain))
        works = {name: partial(save, plain | keys) for name, keys in group["features"].items()}
        if kind == "animation":
            works["images()"] = partial(lambda keys: sum(1 for _ in liferender.Scene(**keys).images()), plain)
            works["info()"] = partial(lambda: liferender.info(scene["pattern"]))
        for name, work in works.items():
            if name in names or not names:
                try:
                    print(json.dumps([f"{size} {kind}: {name}", cpu_seconds(work), twin]), flush=True)
                except liferender.InputError as error:
                    print(f"{size} {kind}: {name}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
