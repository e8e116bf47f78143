"""Times whole processes. It imports nothing large, since a child's peak memory starts from its parent's."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def once(command: Command) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"{command} failed:\n{errors.decode()}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def side_by_side(*commands: Command, rounds: int = 3) -> list[Cost]:
    """The best of several rounds, taken in turn so that a noisy moment hits all alike."""
    results = [[once(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(min(c.seconds for c in each), min(c.megabytes for c in each))
        for each in zip(*results, strict=True)
    ]
