"""Golly's zip files: patterns together with the rule files that they need. Nothing is written to disk."""

import io
import zipfile
from pathlib import PurePosixPath

from liferender import library, limits
from liferender.errors import InputError, Place, located, quoted, suggestion
from liferender.formats.binary import decoding
from liferender.formats.pattern import Document
from liferender.sources import text_of, unpacked

_MOST_LISTED = 8


def documents_in(data: bytes, archive: str, inner: str) -> list[Document]:
    """The pattern at the path `inner`, or the only one; and then the rule files."""
    with located(Place(archive)), decoding("this zip file is damaged", "Download or make it again."):
        bundle = zipfile.ZipFile(io.BytesIO(data))
        files = [each for each in bundle.infolist() if not (each.is_dir() or _is_system_file(each.filename))]
        rules = [each for each in files if library.is_of_kind(each.filename, "rules")]
        return _documents(bundle, [_chosen(files, inner, archive), *rules], archive)


def _is_system_file(name: str) -> bool:
    """What macOS adds to the files that it zips."""
    return name.startswith("__MACOSX/") or PurePosixPath(name).name.startswith(".")


def _chosen(files: list[zipfile.ZipInfo], inner: str, archive: str) -> zipfile.ZipInfo:
    patterns = [each for each in files if library.is_of_kind(each.filename, "patterns")]
    names = [each.filename for each in patterns]
    listed = ", ".join(map(quoted, names[:_MOST_LISTED])) + (", ..." if len(names) > _MOST_LISTED else "")
    if inner:
        if found := next((each for each in files if each.filename == inner), None):
            return found
        fix = suggestion(inner, names, f"Its patterns are: {listed or 'none'}.")
        raise InputError(f"there is no file {quoted(inner)} in this zip file", fix)
    if not patterns:
        fix = f"Scripts are not run. To read a file with another suffix, write {archive}/NAME."
        raise InputError("this zip file holds no pattern", fix)
    if len(patterns) > 1:
        fix = f"Choose one as if the zip file were a folder: {archive}/{names[0]}"
        raise InputError(f"this zip file holds {len(patterns)} patterns: {listed}", fix)
    return patterns[0]


def _documents(bundle: zipfile.ZipFile, files: list[zipfile.ZipInfo], archive: str) -> list[Document]:
    """Together they keep to the limit for one file."""
    documents, room = [], limits.FILE_BYTES
    for file in files:
        if file.file_size > room:
            message = f"this zip file is past the limit of {limits.FILE_BYTES // 2**20} MB, unpacked"
            raise InputError(message, "Save a large pattern as a macrocell file.")
        # The other methods cannot be stopped at a size, and Golly does not read them either.
        if file.flag_bits & 1 or file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                f"{quoted(file.filename)} is encrypted, or packed in an unusual way", "Unzip it."
            )
        name = f"{archive}/{file.filename}"
        with bundle.open(file) as packed:
            text = text_of(unpacked(packed.read(file.file_size), name, room), name)
        documents.append(Document(text, name))
        room -= max(len(text), file.file_size)
    return documents
