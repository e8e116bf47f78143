"""Times whole processes. It imports nothing large, since a child's peak memory starts from its parent's."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

Command = Sequence[str | Path]
most_rounds = sys.maxsize


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


def once(command: Command) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    sizes: list[int] = []
    if any(str(word).endswith(".mp4") for word in command):
        threading.Thread(target=_watch, args=(psutil.Process(process.pid), sizes), daemon=True).start()
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise RuntimeError(f"{' '.join(map(str, command))[:300]} failed:\n{errors.decode()}")
    largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 2**10)
    return Cost(seconds, max([largest, *sizes]) / 2**20, usage.ru_utime + usage.ru_stime)


def _watch(process: psutil.Process, sizes: list[int]) -> None:
    """A video takes two processes, and the system keeps only the peak of the larger."""
    while process.is_running():
        with suppress(psutil.Error):
            sizes.append(sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.1)


def middle(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def side_by_side(*commands: Command, rounds: int = 3) -> list[Cost]:
    """The median of several rounds, taken in turn so that a noisy moment hits all alike."""
    results = [[once(command) for command in commands] for _ in range(min(rounds, most_rounds))]
    return [middle(each) for each in zip(*results, strict=True)]
