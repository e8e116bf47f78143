"""One file a frame. Each says inside whose it is, so that only an output's own leftovers are removed."""

import glob
import os
import re
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from liferender.scene.outputs import Output

_LARGEST_FRAME = 2**28
_FOLDER_OF_FRAMES = ["0001.png", "1234.png"]


def series_marker(output: Output, files: Mapping[int, Path], path: Path) -> str:
    """It depends on the template and the file's name, so a copy or another output's frame does not have it.

    It does not depend on the folder that the series lies in, so that the bytes are the same anywhere.
    """
    parts = output.path("\0", "\0").parts
    depth = len(parts) - next(n for n, part in enumerate(parts) if "\0" in part)
    # Two samples tell templates apart however they are spelled: {frame:04} is {FRAME:04d}.
    series = [_tail(output.path(1, 2), depth), _tail(output.path(1234, 5678), depth)]
    if output.is_paged:
        series.append("page")
    elif series == _FOLDER_OF_FRAMES:
        series = []  # as every release has marked them
    elif output.path(1, 2) != output.path(1, 3):
        # Scenes can share such a template, each for its own generations. They may even share their name.
        series += [output.scene, _tail(files[0], depth)]
    identity = "\0".join([*series, _tail(path, depth)])
    return f"liferender frame {zlib.crc32(os.fsencode(identity)):08x}"


def remove_leftovers(output: Output, files: Mapping[int, Path], keep: Collection[str]) -> None:
    """Remove the frames that an earlier, longer run of this output wrote. `keep` holds real paths."""
    blanked = str(output.path("\0", "\0"))
    fits = re.compile(r"[\d, ]+".join(map(re.escape, re.split("\0+", blanked)))).fullmatch
    for path in map(Path, filter(fits, glob.glob(re.sub("\0+", "*", glob.escape(blanked))))):
        with suppress(OSError):
            if os.path.realpath(path) not in keep and _holds(path, series_marker(output, files, path)):
                path.unlink()


def _holds(path: Path, marker: str) -> bool:
    is_plain = not path.is_symlink() and path.is_file() and path.stat().st_size < _LARGEST_FRAME
    return is_plain and marker.encode() in path.read_bytes()


def _tail(path: Path, depth: int) -> str:
    return "/".join(path.parts[-depth:])
