"""Temporary files, and the clearing of those that a killed run left behind.

A run holds a shared lock on each folder that it has temporary files in, and the system drops the
lock however the run ends. So whoever can lock a folder alone knows that those files are left over.
"""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_TEMPORARY = re.compile(r"\.liferender-[0-9a-f]{12}\.tmp")
_LONGEST_RUN = 24 * 3600
# When each folder last changed, as we left it: a batch of scenes then lists its folder only once.
_left_clean: dict[Path, int] = {}


def temporary_name() -> str:
    return f".liferender-{os.urandom(6).hex()}.tmp"


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Clear a folder of leftovers, and keep other runs from removing the files made meanwhile."""
    found = _temporaries_in(folder)
    with _locked(folder, wants_to_know=bool(found)) as is_alone:
        leftovers = [
            path for path in found if is_alone or time.time_ns() - _changed(path) > _LONGEST_RUN * 1e9
        ]
        for path in leftovers:
            with suppress(OSError):
                path.unlink()
        yield
    if leftovers == found:
        _left_clean[folder] = _changed(folder)


def _temporaries_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        if _left_clean.pop(folder, None) != _changed(folder):
            return [folder / name for name in os.listdir(folder) if _TEMPORARY.fullmatch(name)]
    return []


def _changed(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


@contextmanager
def _locked(folder: Path, wants_to_know: bool) -> Iterator[bool]:
    """Hold a shared lock, if the system has them. Yield whether it is known that no other run held one."""
    try:
        handle = os.open(folder, os.O_RDONLY)
    except OSError:  # Windows cannot open a folder.
        yield False
        return
    try:
        is_alone = wants_to_know and _try_lock(handle, fcntl.LOCK_EX)
        # Another run has it alone only for an instant; but a user's `flock` may have it for good.
        for _ in range(5):
            if _try_lock(handle, fcntl.LOCK_SH):
                break
            time.sleep(0.002)
        yield is_alone
    finally:
        os.close(handle)


def _try_lock(handle: int, kind: int) -> bool:
    try:
        fcntl.flock(handle, kind | fcntl.LOCK_NB)
    except OSError:
        return False
    return True
