"""Writes beside each target, and swaps all the files in only when every one is complete."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from liferender.errors import InputError, OutputError
from liferender.interrupts import uninterrupted
from liferender.output.files.targets import case_blind
from liferender.output.files.temporary_files import temporary_name, working_in
from liferender.sources import shown

_MOST_LOCKED = 32


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's errors into one that names the file the user asked for."""
    try:
        yield
    except OSError as error:
        raise OutputError(f"cannot write {shown(path)}: {error.strerror or error}") from None


class Staging:
    def __init__(self) -> None:
        self._files: dict[Path, Path] = {}  # temporary file: its target
        self._spellings: dict[str, Path] = {}  # a target's case-blind name: its temporary file
        self._new_folders: list[Path] = []
        self._locked_folders: list[Path] = []
        self._locks = ExitStack()

    def reserve(self, path: Path) -> Path:
        """An empty file that will become `path`."""
        target = Path(os.path.realpath(path))  # A link is written through, not replaced.
        with writing(path):
            missing = [folder for folder in target.parents if not folder.exists()]
            self._new_folders += reversed(missing)
            if missing:
                target.parent.mkdir(parents=True, exist_ok=True)
            temporary = self._folder_for(target.parent) / temporary_name()
            self._files[temporary] = target
            temporary.touch(exist_ok=False)
            self._check_spelling(path, temporary)
        return temporary

    def _folder_for(self, folder: Path) -> Path:
        """Each locked folder keeps a file open, so a folder for every frame must share one."""
        if folder in self._locked_folders:
            return folder
        if len(self._locked_folders) >= _MOST_LOCKED:
            device = folder.stat().st_dev
            if shared := next(
                (each for each in self._locked_folders[::-1] if each.stat().st_dev == device), None
            ):
                return shared
        self._locks.enter_context(working_in(folder))
        self._locked_folders.append(folder)
        return folder

    def _check_spelling(self, path: Path, temporary: Path) -> None:
        """Only a file that exists can show that its disk takes A.png and a.png for one name."""
        first = self._spellings.setdefault(case_blind(str(self._files[temporary])), temporary)
        if first != temporary and first.with_name(first.name.upper()).exists():
            raise InputError(
                f"the outputs {shown(self._files[first])} and {shown(path)} are one file on this disk",
                "Give them names that differ in more than case.",
            )

    def write(self, path: Path, content: bytes) -> None:
        with writing(path):
            self.reserve(path).write_bytes(content)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        with uninterrupted(), self._locks:
            try:
                if kind is None:
                    self._commit()
            finally:
                self._discard()

    def _commit(self) -> None:
        for temporary, target in self._files.items():
            with writing(target):
                with suppress(FileNotFoundError):
                    temporary.chmod(target.stat().st_mode)
                temporary.replace(target)
        self._files, self._new_folders = {}, []

    def _discard(self) -> None:
        for temporary in self._files:
            with suppress(OSError):
                temporary.unlink()
        for folder in reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()
