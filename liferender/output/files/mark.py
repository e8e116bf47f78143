"""The mark by which liferender knows its own files. It is added to a finished file, so encoders ignore it.

It holds a checksum of the rest of the file. Editors keep comments, and a file that was edited is the user's.
"""

import os
import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

_MARK = re.compile(rb"liferender ([0-9a-f]{8})(?: frame ([0-9a-f]{8}))?")
# As the encoders name the program, in PNG, PDF and HTML.
_PROGRAM = re.compile(rb'Software\0liferender|/Creator \(liferender\)|"generator" content="liferender"')
_XMP = (
    b'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    b'<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="%b"/></rdf:RDF>'
)
_NEAR = 2**10  # A mark lies within so many bytes of one end.
_CHUNK = 2**18


def _png_chunk(text: bytes) -> bytes:
    content = b"tEXtComment\0" + text
    return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))


def _xmp_chunk(text: bytes) -> bytes:
    content = _XMP % text
    return b"XMP " + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def _grow_webp(header: bytearray, by: int) -> None:
    header[4:8] = (int.from_bytes(header[4:8], "little") + by).to_bytes(4, "little")
    header[20] |= 0x04  # It has XMP.


def _grow_webm(header: bytearray, by: int) -> None:
    """All lies in one Segment, whose length follows its name."""
    start = header.index(b"\x18\x53\x80\x67") + 4
    header[start : start + 8] = (int.from_bytes(header[start : start + 8]) + by).to_bytes(8)


class _Room(NamedTuple):
    wrapped: Callable[[bytes], bytes]
    before: bytes = b""  # It goes before the last of these bytes, or else at the end.
    grow: Callable[[bytearray, int], None] | None = None  # for a header that has the length


_ROOMS = {
    ".png": _Room(_png_chunk, b"\0\0\0\0IEND"),
    ".gif": _Room(lambda text: b"!\xfe%c%b\0" % (len(text), text), b";"),
    ".webp": _Room(_xmp_chunk, grow=_grow_webp),
    ".mp4": _Room(lambda text: struct.pack(">I", len(text) + 8) + b"free" + text),
    ".webm": _Room(lambda text: b"\xec%c%b" % (0x80 | len(text), text), grow=_grow_webm),  # Void
    ".svg": _Room(lambda text: b"<!-- %b -->\n" % text, b"</svg>"),
    ".html": _Room(lambda text: b"<!-- %b -->\n" % text, b"</html>"),
    ".pdf": _Room(lambda text: b"%% %b\n" % text, b"startxref"),
    ".rle": _Room(lambda text: b"#C %b\n" % text),
}


def has_room(suffix: str) -> bool:
    return suffix in _ROOMS


def add_mark(path: Path, suffix: str, series: str) -> None:
    """`series` tells a numbered file from those of other outputs."""
    room = _ROOMS[suffix]
    with path.open("r+b") as file:
        size = os.fstat(file.fileno()).st_size
        if room.grow:
            room.grow(header := bytearray(file.read(_NEAR)), len(room.wrapped(_text(0, series))))
            file.seek(0)
            file.write(header)
        mark = room.wrapped(_text(_checksum(file, range(size)), series))
        if suffix == ".rle":  # Golly wants its own line first, and a rule file may come last.
            file.seek(0)
            place = len(first) if (first := file.readline()).startswith(b"#CXRLE") else 0
        else:
            place = file.seek(max(0, size - _NEAR)) + file.read().rindex(room.before)
        file.seek(place)
        rest = file.read()
        file.seek(place)
        file.write(mark + rest)


def series_of(path: Path, suffix: str) -> str | None:
    """What `add_mark` was given, if the file is just as it left it; else None."""
    if not (room := _ROOMS.get(suffix)):
        return None
    with suppress(OSError), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        start = file.seek(0 if suffix == ".rle" else max(0, size - _NEAR))
        for found in _MARK.finditer(near := file.read(_NEAR)):
            if (place := near.find(mark := room.wrapped(found[0]))) >= 0:
                others = range(start + place), range(start + place + len(mark), size)
                if _checksum(file, *others) == int(found[1], 16):
                    return (found[2] or b"").decode()
    return None


def began_as_ours(path: Path) -> bool:
    """Whether it says that liferender made it, although it may have been edited or optimised since."""
    with suppress(OSError), path.open("rb") as file:
        ends = file.read(_CHUNK)
        file.seek(max(0, os.fstat(file.fileno()).st_size - _CHUNK))
        ends += file.read()
        return bool(_MARK.search(ends) or _PROGRAM.search(ends))
    return False


def _text(checksum: int, series: str) -> bytes:
    return f"liferender {checksum:08x}{f' frame {series}' if series else ''}".encode()


def _checksum(file: BinaryIO, *parts: range) -> int:
    checksum = 0
    for part in parts:
        file.seek(part.start)
        for start in part[::_CHUNK]:
            checksum = zlib.crc32(file.read(min(_CHUNK, part.stop - start)), checksum)
    return checksum
