"""The one door through which a scene reads files. It decides which may be read, and remembers them.

A scene may come from a stranger, and its picture and errors may be published. So it reads only the visible
files of its project, what the user named, and files whose content shows them to be no secret.
"""

import io
import os
import re
import sys
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from glob import glob
from pathlib import Path
from typing import BinaryIO, NamedTuple

from liferender import library, limits
from liferender.errors import InputError, Place, Problem, quoted, suggestion
from liferender.project import Project, check_root

STANDARD_INPUT = Path("-")
_CHUNK = 2**20
_OPEN_THE_FOLDER = "Move it into the project under a visible name, or add its folder to LIFERENDER_PATH."


class Wildcard(NamedTuple):
    folder: Path
    text: str  # from that folder; only * and ? are special

    def names(self) -> set[str]:
        """Of the files that it matches now."""
        found = glob(self.text.replace("[", "[[]"), root_dir=self.folder)
        return {name for name in found if (self.folder / name).is_file()}


class Sources:
    """The files that a scene depends on, in the order first used. Missing ones count, for `--watch`."""

    def __init__(self, project: Project | None = None) -> None:
        self.project = project or Project.around(Path.cwd())
        self._given: set[Path] = set()
        self._unchecked: dict[str, Path] = {}  # the files that were read for cells or a rule, by their names
        self._recognised: set[str] = set()  # the names of those that were read as YAML
        self._stamps: dict[Path, tuple[int, ...]] = {}
        self._listings: dict[Path, set[str]] = {}
        self._matches: dict[Wildcard, set[str]] = {}
        self._devices: set[Path] = set()

    @property
    def paths(self) -> list[Path]:
        return list(self._stamps)

    @property
    def protected(self) -> list[Path]:
        """What no output may replace. Standard input may come from a file too."""
        return [*self._stamps, *self._devices]

    @property
    def wildcards(self) -> list[Wildcard]:
        return list(self._matches)

    def trust(self, texts: Iterable[str]) -> None:
        """The user typed these, or passed them in Python. Any of them may name a file, anywhere."""
        wildcards = (re.sub(r"\{generation(:\w*)?\}", "?*", text.strip()) for text in set(texts))
        self._given |= {library.resolve(text, Path.cwd()) for text in wildcards if "\n" not in text}

    def have_changed(self) -> bool:
        """Another thread may ask, while the scene is still being read."""
        return (
            any(_stamp(path) != stamp for path, stamp in self._stamps.copy().items())
            or any(_listing(folder) - names for folder, names in self._listings.items())
            or any(wildcard.names() != names for wildcard, names in self._matches.copy().items())
        )

    def search(self, wildcard: Wildcard) -> set[str]:
        """The names that it matches. From now on, a new match is a change too."""
        whole = wildcard.folder / wildcard.text
        check_root(whole, wildcard.text, "read")
        names = self._matches.setdefault(wildcard, wildcard.names())
        if whole in self._given:
            self._given |= {wildcard.folder / name for name in names}
        for path in (wildcard.folder / name for name in names):  # The name of a refused match stays untold.
            check_root(path, wildcard.text, "read")
            is_yaml = library.is_of_kind(path.name, "styles") and not self.project.hides(path)
            if not (self._is_open(path) or is_yaml or _public_part(_content(path, wildcard.text))):
                raise self._refusal(path, wildcard.text)
        return names

    def watch_folders(self) -> None:
        """For a scene that may lack a file which it asks for by name: from now on, a new file is a change."""
        searched = (folder for kind in library.KINDS for folder in library.folders(kind))
        folders = {Path.cwd(), *searched, *(path.parent for path in self._stamps)}
        self._listings = {folder: _listing(folder) for folder in folders}

    def watch(self, path: Path) -> None:
        """Admit a file that the caller will open itself, such as an array to map into memory."""
        self._remember(path)
        if not self._is_open(path):
            raise self._refusal(path, shown(path))

    def read_bytes(self, path: Path, limit: int = limits.FILE_BYTES) -> bytes:
        """The content of a pattern, a board, a rule or a font, unpacked if it is gzipped."""
        data = self._read(path, limit)
        if self._is_open(path):
            self._unchecked[shown(path)] = path
        elif not (data := _public_part(data)):
            raise self._refusal(path, shown(path))
        return data

    def read_text(self, path: Path, limit: int = limits.FILE_BYTES) -> str:
        return text_of(self.read_bytes(path, limit), shown(path))

    def read_yaml(self, path: Path, kind: str, keys: Collection[str]) -> str:
        """The text of a "scene", a "style" or a "rule", once its top-level `keys` show that it is one."""
        is_open = self._is_open(path)
        if not is_open and self.project.hides(path):
            self._remember(path)
            raise self._refusal(path, shown(path))
        text = text_of(self._read(path, limits.SCENE_BYTES), shown(path))
        is_users_own = is_open and (self.project.is_open(path) or not path.is_symlink())
        if not (is_users_own and any(key in keys for key in re.findall(r"(\w+):", text[:1000]))):
            from liferender.recognition import check_yaml

            check_yaml(text, kind, keys, shown(path), is_strict=not is_users_own)
        self._recognised.add(shown(path))
        return text

    @contextmanager
    def discreetly(self) -> Iterator[None]:
        """Keep the errors raised inside from quoting a file that turns out to hold no cells at all."""
        try:
            yield
        except InputError as error:
            error.problems = list(dict.fromkeys(map(self._discreet, error.problems)))
            raise

    def _discreet(self, problem: Problem) -> Problem:
        from liferender.recognition import looks_like_cells

        place = problem.place
        if not place or place.file in self._recognised or not (path := self._unchecked.get(place.file)):
            return problem
        may_quote = place.text or re.search("['\"]", problem.message + problem.fix)
        if not (may_quote and path.is_file()) or looks_like_cells(
            _text_or_nothing(_content(path, place.file))
        ):
            return problem
        message = "this file holds no pattern, board or rule that liferender knows"
        fix = "Check the path. If it is a board in other symbols or words, give them states with `key`."
        return problem._replace(message=message, fix=fix, place=Place(place.file, place.line))

    def _is_open(self, path: Path) -> bool:
        if path is STANDARD_INPUT or (self._is_given(path) and self.project.is_open_if_named(path)):
            return True
        return self.project.is_open(path)

    def _is_given(self, path: Path) -> bool:
        """By itself, or as the zip file that holds a file which was."""
        whole = path.absolute()
        return whole in self._given or (path.is_file() and any(whole in each.parents for each in self._given))

    def _remember(self, path: Path) -> None:
        check_root(path, shown(path), "read")
        self._stamps.setdefault(path.absolute(), _stamp(path))

    def _read(self, path: Path, limit: int) -> bytes:
        if path is STANDARD_INPUT:
            self._devices.add(Path("/dev/stdin"))
            return unpacked(_standard_input(), shown(path), limit)
        self._remember(path)
        if _stamp(path) and not (path.is_file() or self._is_open(path)):  # It may be a terminal or a pipe.
            raise self._refusal(path, shown(path))
        try:
            return _content(path, shown(path), limit)
        except FileNotFoundError:
            fix = suggestion(
                path.name, self._beside(path), "Check the path; in a file it is relative to that file."
            )
            raise InputError(f"there is no file {shown(path)!r}", fix) from None

    def _beside(self, path: Path) -> list[str]:
        """The names in its folder that may be told."""
        is_open = self._is_open(path)
        return [
            name
            for name in sorted(_listing(path.parent))
            if is_open or library.is_of_kind(name, "rules") or name.lower().endswith((".rle", ".ttf", ".otf"))
        ]

    def _refusal(self, path: Path, name: str) -> InputError:
        why = "it is hidden" if self.project.hides(path) else "it lies outside the scene's project"
        return InputError(f"a scene may not read {quoted(name)}: {why}", _OPEN_THE_FOLDER)


def _content(path: Path, name: str, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            return unpacked(_within(limit, file, name), name, limit)
    except (FileNotFoundError, InputError):
        raise
    except (OSError, ValueError) as error:
        raise _unreadable(name, error) from None


def _public_part(data: bytes) -> bytes:
    """All of a pattern in a Life format, a Golly rule or a font; of a zip file, only such files."""
    from liferender.recognition import is_font, is_life_text, sifted_zip

    def is_life(content: bytes) -> bool:
        return is_life_text(_text_or_nothing(content))

    if data.startswith(b"PK\3\4"):
        return sifted_zip(data, is_life, limits.FILE_BYTES)
    return data if is_font(data) or is_life(data) else b""


def _text_or_nothing(data: bytes) -> str:
    try:
        return text_of(unpacked(data, ""), "")
    except InputError:
        return ""


def unpacked(data: bytes, name: str, limit: int = limits.FILE_BYTES) -> bytes:
    """What gzipped data holds; any other data as it is."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    import gzip

    try:
        return _within(limit, gzip.GzipFile(fileobj=io.BytesIO(data)), name)
    except (OSError, EOFError, zlib.error) as error:
        raise _unreadable(name, error) from None


def text_of(data: bytes, name: str) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends."""
    if data.isascii() and b"\0" not in data:  # The library takes longer to import than a still to draw.
        text = data.decode()
    else:
        import json

        from charset_normalizer import from_bytes

        # Pictures and RLE are like no language, so its statistics are off, and the first that fits wins.
        # Almost any bytes fit UTF-16, so it is offered only the form of Unicode that the first four suggest.
        candidates = [json.detect_encoding(data).removesuffix("-sig"), "cp1252", "latin_1"]
        found = from_bytes(data, 1, 1, threshold=99, cp_isolation=candidates, preemptive_behaviour=False)
        text = str(found.best())
    if "\0" in text:
        fix = "Unzip it, or export it as CSV." if text.startswith("PK") else "Save it as plain text."
        raise InputError("this is not a text file", fix, Place(name))
    return (
        text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    )


def shown(path: Path) -> str:
    """A path as the user would type it: relative if it lies under the working directory."""
    if path is STANDARD_INPUT:
        return "standard input"
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _listing(folder: Path) -> set[str]:
    """Less hidden files, such as an editor's."""
    try:
        return {name for name in os.listdir(folder) if not name.startswith(".")}
    except (OSError, ValueError):
        return set()


def _within(limit: int, file: BinaryIO | io.BufferedIOBase, name: str) -> bytes:
    chunks: list[bytes] = []
    while chunk := file.read(_CHUNK):
        if len(chunks) * _CHUNK >= limit:
            raise InputError(
                f"this file is past the limit of {limit // 2**20} MB, unpacked",
                "Save a large pattern as a macrocell file, and name it in `pattern`.",
                Place(name),
            )
        chunks.append(chunk)
    return b"".join(chunks)


def _standard_input() -> bytes:
    if not hasattr(sys.stdin, "buffer"):
        raise InputError("there is no standard input to read", "Name a file instead of -.")
    try:
        return _all_of(sys.stdin.buffer)
    except OSError as error:
        raise _unreadable("standard input", error) from None


@cache
def _all_of(stream: BinaryIO) -> bytes:
    """Kept, because a stream can be read only once, and several scenes or rounds of --watch may ask."""
    return _within(limits.FILE_BYTES, stream, "standard input")


def _unreadable(name: str, error: Exception) -> InputError:
    return InputError(f"cannot read {quoted(name)}: {getattr(error, 'strerror', None) or error}")
