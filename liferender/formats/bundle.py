"""Golly's zip files: patterns together with the rule files that they need. Nothing is written to disk."""

import io
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from liferender import library, limits
from liferender.errors import InputError, Place, located, quoted, suggestion
from liferender.formats.pattern import Document, Pattern
from liferender.sources import Sources, shown, text_of, unpacked

_MOST_LISTED = 8


def read(
    archive: Path, inner: str, sources: Sources, read_document: Callable[[Document], Pattern]
) -> Pattern:
    """The pattern at the path `inner`, or the only one."""
    place = Place(shown(archive))
    try:
        with zipfile.ZipFile(io.BytesIO(sources.read_bytes(archive))) as bundle:
            files = [
                each for each in bundle.infolist() if not (each.is_dir() or _is_system_file(each.filename))
            ]
            chosen = _chosen(files, inner, place)
            rules = [each for each in files if library.is_of_kind(each.filename, "rules")]
            document, *rule_files = _documents(bundle, [chosen, *rules], place)
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        ValueError,
        OverflowError,
    ) as error:
        raise InputError(f"this zip file is damaged: {error}", "Download or make it again.", place) from None
    with located(Place(document.file)):
        pattern = read_document(document)
    name = PurePosixPath(chosen.filename.removesuffix(".gz")).stem
    return pattern._replace(name=pattern.name or name, rule_files=(*pattern.rule_files, *rule_files))


def _is_system_file(name: str) -> bool:
    """What macOS adds to the files that it zips."""
    return name.startswith("__MACOSX/") or PurePosixPath(name).name.startswith(".")


def _chosen(files: list[zipfile.ZipInfo], inner: str, place: Place) -> zipfile.ZipInfo:
    patterns = [each for each in files if library.is_of_kind(each.filename, "patterns")]
    names = [each.filename for each in patterns]
    listed = ", ".join(map(quoted, names[:_MOST_LISTED])) + (", ..." if len(names) > _MOST_LISTED else "")
    if inner:
        if found := next((each for each in files if each.filename == inner), None):
            return found
        fix = suggestion(inner, names, f"Its patterns are: {listed or 'none'}.")
        raise InputError(f"there is no file {quoted(inner)} in this zip file", fix, place)
    if not patterns:
        fix = f"Scripts are not run. To read a file with another suffix, write {place.file}/NAME."
        raise InputError("this zip file holds no pattern", fix, place)
    if len(patterns) > 1:
        fix = f"Choose one as if the zip file were a folder: {place.file}/{names[0]}"
        raise InputError(f"this zip file holds {len(patterns)} patterns: {listed}", fix, place)
    return patterns[0]


def _documents(bundle: zipfile.ZipFile, files: list[zipfile.ZipInfo], place: Place) -> list[Document]:
    """Together they keep to the limit for one file."""
    documents, room = [], limits.FILE_BYTES
    for file in files:
        if file.file_size > room:
            message = f"this zip file is past the limit of {limits.FILE_BYTES // 2**20} MB, unpacked"
            raise InputError(message, "Save a large pattern as a macrocell file.", place)
        # The other methods cannot be stopped at a size, and Golly does not read them either.
        if file.flag_bits & 1 or file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                f"{quoted(file.filename)} is encrypted, or packed in an unusual way", "Unzip it.", place
            )
        name = f"{place.file}/{file.filename}"
        with bundle.open(file) as packed:
            text = text_of(unpacked(packed.read(file.file_size), name, room), name)
        documents.append(Document(text, name))
        room -= max(len(text), file.file_size)
    return documents
