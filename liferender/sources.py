"""Reads input files as people really save them, and remembers which were read."""

import codecs
import io
import json
import os
import sys
import zlib
from collections.abc import Iterable
from functools import cache
from glob import glob
from pathlib import Path
from typing import BinaryIO, NamedTuple

from liferender import limits
from liferender.errors import InputError, Place, quoted, suggestion
from liferender.roots import check_readable

STANDARD_INPUT = Path("-")
_CHUNK = 2**20


class Wildcard(NamedTuple):
    folder: Path
    text: str  # from that folder; only * and ? are special

    def names(self) -> set[str]:
        """Of the files that it matches now."""
        found = glob(self.text.replace("[", "[[]"), root_dir=self.folder)
        return {name for name in found if (self.folder / name).is_file()}


class Sources:
    """The files that a scene depends on, in the order first used. Missing ones count, for `--watch`."""

    def __init__(self) -> None:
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

    def have_changed(self) -> bool:
        return (
            any(_stamp(path) != stamp for path, stamp in self._stamps.items())
            or any(_listing(folder) - names for folder, names in self._listings.items())
            or any(wildcard.names() != names for wildcard, names in self._matches.items())
        )

    def search(self, wildcard: Wildcard) -> set[str]:
        """The names that it matches. From now on, a new match is a change too."""
        check_readable(wildcard.folder / wildcard.text, wildcard.text)
        names = self._matches.setdefault(wildcard, wildcard.names())
        for name in names:  # Through a link, a match may lie outside. Its name stays untold.
            check_readable(wildcard.folder / name, wildcard.text)
        return names

    def watch_folders(self, folders: Iterable[Path]) -> None:
        """From now on, a new file in one of these or beside a source is a change too."""
        self._listings = {
            each: _listing(each) for each in {*folders, *(path.parent for path in self._stamps)}
        }

    def watch(self, path: Path) -> None:
        """Count a file as an input without reading it."""
        check_readable(path, shown(path))
        self._stamps.setdefault(path.absolute(), _stamp(path))

    def read_bytes(self, path: Path, limit: int = limits.FILE_BYTES) -> bytes:
        """The file's content, unpacked if it is gzipped."""
        if path is STANDARD_INPUT:
            self._devices.add(Path("/dev/stdin"))
            return unpacked(_standard_input(), shown(path), limit)
        self.watch(path)
        try:
            with path.open("rb") as file:
                return unpacked(_within(limit, file, shown(path)), shown(path), limit)
        except FileNotFoundError:
            nearby = os.listdir(path.parent) if path.parent.is_dir() else []
            fix = suggestion(path.name, nearby, "Check the path; in a file it is relative to that file.")
            raise InputError(f"there is no file {shown(path)!r}", fix) from None
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise _unreadable(shown(path), error) from None

    def read_text(self, path: Path, limit: int = limits.FILE_BYTES) -> str:
        return text_of(self.read_bytes(path, limit), shown(path))


def unpacked(data: bytes, name: str, limit: int = limits.FILE_BYTES) -> bytes:
    """What gzipped data holds; any other data as it is."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    import gzip

    try:
        return _within(limit, gzip.GzipFile(fileobj=io.BytesIO(data)), name)
    except (OSError, EOFError, zlib.error) as error:
        raise _unreadable(name, error) from None


def _rest_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start :].decode("cp1252", "replace"), len(error.object)


codecs.register_error("liferender.cp1252", _rest_as_windows_1252)


def text_of(data: bytes, name: str) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends."""
    # A statistical guesser would misread some files, as pictures and RLE are like no language.
    text = data.decode(json.detect_encoding(data), "liferender.cp1252")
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
