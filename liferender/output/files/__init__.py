"""The one door through which a scene writes files. It decides what may be replaced, and loses nothing."""

import filecmp
import glob
import os
import re
import stat
import zlib
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from liferender.errors import InputError, Place, Problems
from liferender.feedback import note
from liferender.output.files.mark import add_mark, began_as_ours, has_room, series_of
from liferender.output.files.staging import Staging, case_blind, writing
from liferender.project import check_root, real
from liferender.scene.outputs import Output
from liferender.sources import Sources, shown

_ANOTHER_NAME = "Give it another name, with `output` or -o."
_VERSION_CONTROL = ".git", ".hg", ".svn", ".bzr", ".jj", ".sl", ".pijul", "_darcs"
_scratch: ContextVar[Path | None] = ContextVar("scratch", default=None)
_kept: ContextVar[list[Path]] = ContextVar("kept")


class TakenFiles:
    """Files that are spoken for, each with what it is: "an input", say."""

    def __init__(self, inputs: Iterable[Path] = ()) -> None:
        """An input is known by the file itself, so it is safe under every name that it has."""
        self._roles = {name: "an input" for path in inputs for name in _names_of(path)}

    def add_output(self, path: Path, role: str) -> None:
        """Old outputs may be hard links to each other."""
        for name in _names_of(path)[:2]:
            self._roles.setdefault(name, role)

    def check(self, path: Path, place: Place | None) -> None:
        if not ((scratch := _scratch.get()) and path.is_relative_to(scratch)):
            check_root(path, shown(path), "write", place)
        if role := next(filter(None, map(self._roles.get, _names_of(path))), ""):
            raise InputError(f"the output {shown(path)} is also {role}", _ANOTHER_NAME, place)
        with suppress(OSError):
            if not stat.S_ISREG(real(path).stat().st_mode):
                raise InputError(f"the output {shown(path)} is not a plain file", _ANOTHER_NAME, place)

    def __contains__(self, path: Path) -> bool:
        return real(path) in self._roles


def _names_of(path: Path) -> list[Hashable]:
    """Its real path; what it shares with A.png on a disk that ignores case; and with its hard links."""
    path = real(path)
    with suppress(OSError):
        if (status := path.stat()).st_ino:  # Some disks do not number their files.
            identity = status.st_dev, status.st_ino
            return [path, (identity, case_blind(str(path))), identity]
    return [path]


def _is_repository(folder: Path) -> bool:
    """Windows drops a name's last dots and spaces. Git's folder may have any name, as a bare one has."""
    is_gits = all(os.path.exists(folder / name) for name in ("HEAD", "objects", "refs"))
    return is_gits or case_blind(folder.name).rstrip(". ") in _VERSION_CONTROL


class Targets:
    """The files of a scene's outputs. Making it checks them all, before anything is written."""

    def __init__(
        self,
        files: Sequence[tuple[Output, Mapping[int, Path]]],
        sources: Sources,
        given: Collection[str] = (),
    ) -> None:
        """`given` are the paths that -o or `Scene.save` got."""
        self._files, self._project = dict(files), sources.project
        self._given = {Path(os.path.expanduser(text)).absolute() for text in given}
        self._taken, problems = TakenFiles(sources.protected), Problems()
        self.paths: dict[Path, Output] = {}
        for output, numbered in files:
            for path in numbered.values():
                with problems.catching(output.place):
                    self._taken.check(path, output.place)
                    self._taken.add_output(path, "another output")
                    self._check_links(path)
                    self._check_folders(path)
                    if has_room(output.suffix):  # Else it may turn out to stay as it is.
                        self._check_is_ours_to_move(path, output)
                self.paths[path] = output
        problems.raise_any()

    @contextmanager
    def staging(self, is_spared: Callable[[Path], bool] = lambda _: False) -> Iterator[Staging]:
        """Afterwards, the frames of an earlier and longer run are removed, unless they are spared."""
        with noting_kept_files(), Staging(self._make_way) as staging:
            yield staging
        for output, numbered in self._files.items():
            for path in _alike(output):
                is_stray = path not in self._taken and path.is_file() and not path.is_symlink()
                is_leftover = is_stray and series_of(path, output.suffix) == _series(output, numbered, path)
                if is_leftover and not is_spared(path):
                    with suppress(OSError, InputError):
                        self._taken.check(path, None)
                        self._check_links(path)
                        path.unlink()

    def _check_links(self, path: Path) -> None:
        """A link that came with the project must not lead out of it, unless the user typed its name."""
        for link in filter(os.path.islink, (path, *path.parents)):
            is_typed = any(each.is_relative_to(link) for each in self._given)
            if is_typed or not real(link.parent).is_relative_to(self._project.root):
                continue
            if not self._project.holds(path):
                fix = "Remove the link, or give the path with -o."
                raise InputError(f"the output {shown(path)} leads through a link out of the project", fix)
            if real(path).suffix.lower() != path.suffix.lower():
                raise InputError(f"the output {shown(path)} is a link to another kind of file", _ANOTHER_NAME)

    def _check_folders(self, path: Path) -> None:
        """A stray file can break a repository. Folders pass if the user typed them, or works in them."""
        for folder in filter(_is_repository, {*path.parents, *real(path).parents}):
            if not any(
                real(each).is_relative_to(real(folder)) for each in (self._project.root, *self._given)
            ):
                raise InputError(
                    f"the output {shown(path)} lies in a folder of version control", _ANOTHER_NAME
                )

    def _check_is_ours_to_move(self, path: Path, output: Output) -> None:
        if self._is_at_stake(path) and not self._project.holds(path) and not began_as_ours(path):
            raise InputError(
                f"this would replace {shown(path)}, which lies outside the project and may be your own work",
                "Remove it, or give its whole path with -o.",
                output.place,
            )

    def _is_at_stake(self, path: Path) -> bool:
        return path not in self._given and os.path.exists(path)

    def _make_way(self, temporaries: Mapping[Path, Path]) -> None:
        users_files = []
        for path, temporary in temporaries.items():
            output = self.paths[path]
            with writing(path):
                if has_room(output.suffix):
                    add_mark(temporary, output.suffix, _series(output, self._files[output], path))
                is_users = self._is_at_stake(path) and series_of(path, output.suffix) is None
                if is_users and not filecmp.cmp(path, temporary, shallow=False):
                    self._check_is_ours_to_move(path, output)
                    users_files.append(real(path))
        if users_files:
            from liferender.output.files.replaced import keep

            keep(users_files, _kept.get())


@contextmanager
def noting_kept_files() -> Iterator[None]:
    """Gives one note for all the user's files that were moved aside within it."""
    before = _kept.set(kept := _kept.get([]))
    try:
        yield
    finally:
        _kept.reset(before)
        if kept and before.old_value is not kept:
            from liferender.output.files.replaced import told

            note(told(kept))


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For outputs that are read back and never seen. It may be written to, whatever LIFERENDER_ROOT is."""
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        before = _scratch.set(Path(folder))
        try:
            yield Path(folder)
        finally:
            _scratch.reset(before)


def _series(output: Output, files: Mapping[int, Path], path: Path) -> str:
    """It depends on the template and the file's name, so a copy or another output's frame does not have it.

    It does not depend on the folder that the series lies in, so that the bytes are the same anywhere.
    """
    if not (output.is_numbered or output.is_paged):
        return ""
    parts = output.path("\0", "\0").parts
    depth = len(parts) - next(n for n, part in enumerate(parts) if "\0" in part)
    # Two samples tell templates apart however they are spelled: {frame:04} is {FRAME:04d}.
    names, scene = [output.path(1, 2), output.path(1234, 5678), path], ""
    if output.path(1, 2) != output.path(1, 3):
        # Scenes can share such a template, each for its own generations. They may even share their name.
        names, scene = [*names, next(iter(files.values()))], output.scene
    identity = output.is_paged, scene, [name.parts[-depth:] for name in names]
    return f"{zlib.crc32(ascii(identity).encode()):08x}"


def _alike(output: Output) -> list[Path]:
    """The files that have the output's name, with any numbers in it."""
    if "\0" not in (blanked := str(output.path("\0", "\0"))):
        return []
    fits = re.compile(r"[\d, ]+".join(map(re.escape, re.split("\0+", blanked)))).fullmatch
    return [Path(name) for name in glob.glob(re.sub("\0+", "*", glob.escape(blanked))) if fits(name)]
