"""Where a scene may read and write: its project, the library's folders, and LIFERENDER_ROOT."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from liferender import library
from liferender.errors import InputError, Place, quoted


class Project(NamedTuple):
    """The files that belong with a scene. Paths are judged by where their links lead."""

    root: Path
    scene_folder: Path
    is_flat: bool  # only the files directly beside the scene

    @staticmethod
    def around(folder: Path, host_root: Path | None = None) -> "Project":
        """For a scene or a document in `folder`. The host is Sphinx, MkDocs or Quarto."""
        folder = real(folder)
        work_trees = (each for each in (folder, *folder.parents) if os.path.lexists(each / ".git"))
        others = (real(each) for each in (host_root, Path.cwd()) if each)
        root = next(work_trees, None) or next(filter(folder.is_relative_to, others), folder)
        if root == root.parent or real(os.path.expanduser("~")).is_relative_to(root):
            return Project(folder, folder, is_flat=True)
        return Project(root, folder, is_flat=False)

    def holds(self, path: Path) -> bool:
        return real(path).parent == self.root if self.is_flat else real(path).is_relative_to(self.root)

    def hides(self, path: Path, opened: Iterable[Path] = ()) -> bool:
        """Whether its name or a folder's starts with a dot, but for those that hold the scene or `opened`."""
        path, visible = real(path), [self.scene_folder, *opened]
        dotted = (each for each in (path, *path.parents) if each.name.startswith("."))
        return any(not any(folder.is_relative_to(each) for folder in visible) for each in dotted)

    def is_open_if_named(self, path: Path) -> bool:
        """Whether an argument may name it. Under LIFERENDER_ROOT, arguments may be a stranger's."""
        return not ((roots := _roots()) and self.hides(path, roots))

    def is_open(self, path: Path) -> bool:
        """Whether a scene may read it, whatever it holds."""
        return (self.holds(path) and not self.hides(path)) or _is_in_library(path)


def real(path: Path | str) -> Path:
    return Path(os.path.realpath(str(path).replace("\0", "?")))  # No file has a null character in its name.


def _roots() -> list[Path]:
    listed = os.environ.get("LIFERENDER_ROOT", "").split(os.pathsep)
    return [real(os.path.expanduser(folder)) for folder in listed if folder]


def check_root(path: Path, name: str, verb: str, place: Place | None = None) -> None:
    """To "read" or "write". The error is the same whether or not the file exists."""
    roots = _roots()
    if roots and not _ways_down(roots, path) and not (verb == "read" and _is_in_library(path)):
        raise InputError(
            f"cannot {verb} {quoted(name)}: it lies outside LIFERENDER_ROOT",
            "Use a file inside it, or add this one's folder to LIFERENDER_ROOT.",
            place,
        )


def _is_in_library(path: Path) -> bool:
    searched = [library.folders(kind) for kind in library.KINDS]
    if any(path.parent == folders[-1] for folders in searched):
        return True  # Some installers make each of the package's files a link.
    ways = _ways_down((folder for folders in searched for folder in folders), path)
    return any(not any(name.startswith(".") for name in way.parts) for way in ways)


def _ways_down(folders: Iterable[Path], path: Path) -> list[Path]:
    """The path as seen from each of those folders that holds it."""
    path = real(path)
    return [path.relative_to(folder) for folder in map(real, folders) if path.is_relative_to(folder)]
