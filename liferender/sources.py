"""Reads input files as people really save them, and remembers which were read."""

import codecs
import os
import zlib
from pathlib import Path

from liferender import limits
from liferender.errors import InputError, Place, quoted, suggestion

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHUNK = 2**20


class Sources:
    """The files that a scene depends on, in the order first used. Missing ones count, for `--watch`."""

    def __init__(self) -> None:
        self._stamps: dict[Path, tuple[int, ...]] = {}

    @property
    def paths(self) -> list[Path]:
        return list(self._stamps)

    def have_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def read_bytes(self, path: Path, limit: int = limits.FILE_BYTES) -> bytes:
        """The file's content, unpacked if it is gzipped."""
        self._stamps.setdefault(path.absolute(), _stamp(path))
        try:
            return _unpacked(path, limit)
        except FileNotFoundError:
            nearby = os.listdir(path.parent) if path.parent.is_dir() else []
            fix = suggestion(path.name, nearby, "Check the path; in a file it is relative to that file.")
            raise InputError(f"there is no file {shown(path)!r}", fix) from None
        except InputError:
            raise
        except (OSError, EOFError, ValueError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or str(error)
            raise InputError(f"cannot read {quoted(shown(path))}: {reason}") from None

    def read_text(self, path: Path, limit: int = limits.FILE_BYTES) -> str:
        """The file's text in any common encoding, with plain line ends."""
        text = _decoded(self.read_bytes(path, limit))
        if "\0" in text:
            fix = "Unzip it, or export it as CSV." if text.startswith("PK") else "Save it as plain text."
            raise InputError("this is not a text file", fix, Place(shown(path)))
        return (
            text.lstrip("\ufeff")
            .rstrip("\x1a")
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace("\r", "\n")
        )


def shown(path: Path) -> str:
    """A path as the user would type it: relative if it lies under the working directory."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _unpacked(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        read = file.read
        if file.peek(2)[:2] == b"\x1f\x8b":
            import gzip

            read = gzip.GzipFile(fileobj=file).read
        chunks: list[bytes] = []
        while chunk := read(_CHUNK):
            if len(chunks) * _CHUNK >= limit:
                raise InputError(
                    f"this file is past the limit of {limit // 2**20} MB, unpacked",
                    "Save a large pattern as a macrocell file, and name it in `pattern`.",
                    Place(shown(path)),
                )
            chunks.append(chunk)
        return b"".join(chunks)


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:400]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > 0.7 * len(high_bytes):
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
