"""LIFERENDER_ROOT: the folders that a scene is kept inside, for building other people's pages."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from liferender import library
from liferender.errors import InputError, Place, quoted

_scratch: ContextVar[tuple[str, ...]] = ContextVar("scratch", default=())


def check_readable(path: Path, name: str) -> None:
    """The error is the same whether or not the file exists, and says nothing of what it holds."""
    if roots := _roots():
        searched = [folder for kind in library.KINDS for folder in library.folders(kind)]
        # Some installers make each of the package's files a link.
        is_built_in = path.parent in [library.folders(kind)[-1] for kind in library.KINDS]
        if not (is_built_in or _is_under(path, [*roots, *searched])):
            raise _outside(name, "read", None)


def check_writable(path: Path, name: str, place: Place | None) -> None:
    if (roots := _roots()) and not _is_under(path, [*roots, *_scratch.get()]):
        raise _outside(name, "write", place)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For outputs that are read back and never seen. It may be written to, whatever the roots are."""
    import tempfile  # It brings in three compressors, which a plain still does without.

    with tempfile.TemporaryDirectory() as folder:
        before = _scratch.set((folder,))
        try:
            yield Path(folder)
        finally:
            _scratch.reset(before)


def _roots() -> list[str]:
    listed = os.environ.get("LIFERENDER_ROOT", "").split(os.pathsep)
    return [os.path.expanduser(folder) for folder in listed if folder]


def _is_under(path: Path, folders: list[str | Path]) -> bool:
    try:
        real = Path(os.path.realpath(path))
    except ValueError:  # a null character
        return False
    return any(real.is_relative_to(os.path.realpath(folder)) for folder in folders)


def _outside(name: str, verb: str, place: Place | None) -> InputError:
    return InputError(
        f"cannot {verb} {quoted(name)}: it lies outside LIFERENDER_ROOT",
        "Use a file inside it, or add this one's folder to LIFERENDER_ROOT.",
        place,
    )
