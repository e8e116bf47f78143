"""Checks, before anything is written, that the files to write may be replaced."""

import os
import stat
import unicodedata
from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from liferender.errors import Place, Problems
from liferender.roots import check_writable
from liferender.sources import shown

Target = tuple[Path, Place | None]


class _File(NamedTuple):
    real: str
    identity: tuple[int, int] | None  # None if it is missing, and on disks that do not number their files
    is_special: bool  # a folder or a device, say

    @property
    def spelling(self) -> Hashable:
        """The same for A.png and a.png where names ignore case, but not for two hard links."""
        return (self.identity, case_blind(self.real)) if self.identity else self.real


class TakenFiles:
    """Files that are spoken for, each with what it is: "an input", say."""

    def __init__(self) -> None:
        self._roles: dict[Hashable, str] = {}
        self._real_folder = cache(os.path.realpath)  # Thousands of frames share one.

    def add_input(self, path: Path) -> None:
        """An input is known by the file itself, so it is safe under every name that it has."""
        file = self._look_up(path)
        self._roles |= dict.fromkeys([file.real, file.identity or file.real], "an input")

    def add_output(self, path: Path, role: str) -> None:
        self._add(self._look_up(path), role)

    def refuse(self, targets: Iterable[Target]) -> None:
        """Raise an error for each target that is spoken for."""
        problems = Problems()
        for path, place in targets if self._roles else []:
            self._check(self._look_up(path), path, place, problems)
        problems.raise_any()

    def take(self, targets: Iterable[Target]) -> None:
        """As `refuse`, but each target is then spoken for too."""
        problems = Problems()
        for path, place in targets:
            check_writable(path, shown(path), place)
            self._check(file := self._look_up(path), path, place, problems)
            self._add(file, "another output")
        problems.raise_any()

    @property
    def real_paths(self) -> set[str]:
        return {key for key in self._roles if isinstance(key, str)}

    def _add(self, file: _File, role: str) -> None:
        for key in (file.real, file.spelling):
            self._roles.setdefault(key, role)

    def _check(self, file: _File, path: Path, place: Place | None, problems: Problems) -> None:
        fix = "Give it another name, with `output` or -o."
        if role := next(filter(None, map(self._roles.get, (file.real, file.identity, file.spelling))), ""):
            problems.add(f"the output {shown(path)} is also {role}", fix, place)
        elif file.is_special:
            problems.add(f"the output {shown(path)} is not a plain file", fix, place)

    def _look_up(self, path: Path) -> _File:
        folder, name = os.path.split(path)
        is_direct = name != ".." and not os.path.islink(path)
        real = os.path.join(self._real_folder(folder), name) if is_direct else os.path.realpath(path)
        try:
            status = os.stat(real)
        except (OSError, ValueError):
            return _File(real, None, is_special=False)
        identity = (status.st_dev, status.st_ino) if status.st_ino else None
        return _File(real, identity, is_special=not stat.S_ISREG(status.st_mode))


def check_targets(targets: Iterable[Target], inputs: Iterable[Path]) -> set[str]:
    """Refuse to overwrite an input, another output, or what is not a file. Return the real paths of all."""
    claims = TakenFiles()
    for path in inputs:
        claims.add_input(path)
    claims.take(targets)
    return claims.real_paths


def case_blind(name: str) -> str:
    """A name as the disks of macOS and Windows compare it."""
    return unicodedata.normalize("NFC", name).casefold()
