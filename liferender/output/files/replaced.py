"""`.liferender-replaced/`, which keeps each file of the user's that an output took the place of."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from liferender.output.files.staging import writing
from liferender.sources import shown

FOLDER = ".liferender-replaced"
_LONGEST_STEM = 50  # letters, each of up to four bytes


def keep(paths: list[Path], done: list[Path]) -> None:
    """Move each into the folder beside it, and add it to `done`."""
    folders: dict[Path, dict[str, Path]] = {}
    for path in paths:
        with writing(path):
            if (folder := path.parent / FOLDER) not in folders:
                folders[folder] = _opened(folder)
            _move(path, folder, folders[folder])
        done.append(path)


def told(paths: list[Path]) -> str:
    first, others = paths[0], len(paths) - 1
    if not others:
        return f"what {shown(first)} held before is kept in {shown(first.parent / FOLDER)}"
    more = f"{others:,} more file{'s' * (others > 1)}"
    return f"what {shown(first)} and {more} held before is kept in {FOLDER}, beside each"


def _move(path: Path, folder: Path, held: dict[str, Path]) -> None:
    """It keeps its name, with a digest of its content before the suffix."""
    digest, stem = _digest(path), path.stem[:_LONGEST_STEM]
    twin = held.get(digest[:10])
    if twin and twin.is_file() and not twin.is_symlink() and _digest(twin) == digest:
        return
    while os.path.lexists(place := folder / f"{stem}.{digest[:10]}{path.suffix}"):
        stem += "_"  # What was kept there has been edited.
    held[digest[:10]] = path.rename(place)


def _opened(folder: Path) -> dict[str, Path]:
    """What it holds, by digest."""
    if folder.is_symlink():
        raise OSError(f"{FOLDER} beside it is a link")
    folder.mkdir(exist_ok=True)
    with suppress(FileExistsError), (folder / ".gitignore").open("x") as file:
        file.write("*\n")
    return {path.stem[-10:]: path for path in folder.iterdir()}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
