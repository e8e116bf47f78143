"""Writes beside each file's place, and swaps them all in only when every one is complete."""

import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Self

from liferender.errors import InputError, OutputError
from liferender.feedback import uninterrupted
from liferender.project import real
from liferender.sources import shown

_TEMPORARY = re.compile(r"\.liferender-\w+\.tmp")
_LONGEST_RUN = 24 * 3600  # seconds; an older temporary file was left by a run that was killed
os.umask(_UMASK := os.umask(0o077))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's errors into one that names the file the user asked for."""
    try:
        yield
    except OSError as error:
        raise OutputError(f"cannot write {shown(path)}: {error.strerror or error}") from None


def write_whole(path: Path, content: bytes) -> None:
    """For a file that no scene names, such as a cache's."""
    with Staging() as staging:
        staging.write(path, content)


class Staging:
    def __init__(self, make_way: Callable[[Mapping[Path, Path]], None] = lambda _: None) -> None:
        """`make_way` gets each path with its complete temporary file, just before the swap."""
        self._make_way = make_way
        self._temporaries: dict[Path, Path] = {}
        self._spellings: dict[str, Path] = {}
        self._new_folders: list[Path] = []

    def reserve(self, path: Path) -> Path:
        """The file that will become `path`. It starts empty."""
        if path in self._temporaries:
            return self._temporaries[path]
        folder = real(path).parent  # A link is written through, not replaced.
        with writing(path), uninterrupted():
            if not folder.exists():
                self._new_folders += [each for each in (*folder.parents[::-1], folder) if not each.exists()]
                folder.mkdir(parents=True, exist_ok=True)
            _sweep(folder)
            temporary = folder / f".liferender-{os.urandom(4).hex()}.tmp"
            temporary.touch(0o600, exist_ok=False)
            self._temporaries[path] = temporary
        self._check_spelling(path)
        return temporary

    def write(self, path: Path, content: bytes) -> None:
        with writing(path):
            self.reserve(path).write_bytes(content)

    def _check_spelling(self, path: Path) -> None:
        """Only a file that exists can show that its disk takes A.png and a.png for one name."""
        first = self._spellings.setdefault(case_blind(str(real(path))), path)
        if first != path and (made := self._temporaries[first]).with_name(made.name.upper()).exists():
            raise InputError(
                f"the outputs {shown(first)} and {shown(path)} are one file on this disk",
                "Give them names that differ in more than case.",
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with uninterrupted():
            try:
                if kind is None:
                    self._swap()
            finally:
                self._discard()

    def _swap(self) -> None:
        modes = {path: _mode_for(path) for path in self._temporaries}
        self._make_way(self._temporaries)
        for path, temporary in self._temporaries.items():
            with suppress(OSError):  # Some disks have no modes.
                temporary.chmod(modes[path])
            with writing(path):
                os.replace(temporary, real(path))
        self._temporaries, self._new_folders = {}, []

    def _discard(self) -> None:
        for temporary in self._temporaries.values():
            with suppress(OSError):
                temporary.unlink()
        for folder in reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()


def case_blind(name: str) -> str:
    """A name as the disks of macOS and Windows compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def _mode_for(path: Path) -> int:
    try:
        return path.stat().st_mode
    except OSError:
        return 0o666 & ~_UMASK


@cache
def _sweep(folder: Path) -> None:
    with suppress(OSError):
        for name in filter(_TEMPORARY.fullmatch, os.listdir(folder)):
            if time.time() - (folder / name).lstat().st_mtime > _LONGEST_RUN:
                (folder / name).unlink()
