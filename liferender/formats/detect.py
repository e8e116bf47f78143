"""Tells a pattern's format from its content. A reader is imported only when it is needed: most need RLE."""

import os
import re
import textwrap
from collections.abc import Set
from pathlib import Path
from typing import Any

from liferender.errors import InputError, Place, located
from liferender.feedback import note
from liferender.formats import apgcode, rle
from liferender.formats.pattern import Document, Pattern, StateKey
from liferender.sources import STANDARD_INPUT, Sources, shown, text_of

_BITMAP = re.compile(
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM(?s:....)\0{4}|RIFF(?s:....)WEBP|II\*\0[^\0]|MM\0\*"
    rb"|P[4-6](\s|#.*+)++[1-9]\d*\s+[1-9]\d*\s"
)
_SCRIPTS = {".lua": "a Lua script", ".py": "a Python script", ".pl": "a Perl script"}
# What comes along when a pattern is copied from a chat, a README or a forum.
_WRAPPING = r"(?im)^```\w*[ \t]*$|\[/?(?:code|pre|quote)(?:=[^]\n]*)?\]"
_NUMPY_TYPE = r"\bnp\.(?:[a-z]+\d+\(([-+\d.e]+)\)|(True|False)_)"  # as in np.int64(1)
# In a flat list, which is one row. 10 and 011 are rather rows of two and three cells.
_ONE_CELL = re.compile(r"\d|(?![01]+$)[1-9]\d+|true|false", re.IGNORECASE)


def read_pattern_file(path: Path, sources: Sources, key: StateKey | None = None) -> Pattern:
    for archive in (path, *path.parents):
        if archive.suffix.lower() == ".zip" and os.path.isfile(archive):
            from liferender.formats import bundle

            inner = "/".join(path.relative_to(archive).parts)
            return bundle.read(archive, inner, sources, lambda document: read_document(document, key))
    data, name = sources.read_bytes(path), shown(path)
    with located(Place(name)):
        if script := _SCRIPTS.get(path.suffix.lower()):
            _check_is_no_script(data, script)
        pattern = read_bytes(data, name, key)
    stem = "" if path is STANDARD_INPUT else Path(path.name.removesuffix(".gz")).stem
    return pattern._replace(name=pattern.name or stem)


def _check_is_no_script(data: bytes, script: str) -> None:
    if re.search(rb"(?m)\w\(|^\s*(--|local |import |from |use )", data):
        fix = "Run it in Golly, and save the pattern that it makes as RLE."
        raise InputError(f"this is {script}, not a pattern, and liferender runs no scripts", fix)


def read_bytes(data: bytes, name: str, key: StateKey | None) -> Pattern:
    if not is_binary(data):
        return read_document(document_of(text_of(data, name), name), key)
    from liferender.formats import array, bitmap

    return bitmap.read(data, name, key) if _BITMAP.match(data) else array.read_npy(data, key)


def is_binary(data: bytes) -> bool:
    return data.startswith(b"\x93NUMPY") or bool(_BITMAP.match(data))


def document_of(text: str, name: str = "") -> Document:
    text = re.sub(_WRAPPING, "", text) if "```" in text or "[" in text else text
    return Document(re.sub(_NUMPY_TYPE, r"\1\2", text) if "np." in text else text, name)


def read_document(document: Document, key: StateKey | None = None) -> Pattern:
    if not (key and key.keys() & {"$", "!"}) and (pattern := _read_life_format(document)):
        if key:
            raise InputError("this format numbers its own states, so it takes no `key`", "Leave `key` out.")
        return pattern
    from liferender.formats import array, bitmap, coordinates, printed_runs, readings

    if bitmap.is_text(document):
        return bitmap.read_text(document, key)
    if coordinates.has_header(document):
        return coordinates.read_under_header(document, key)
    if not key and coordinates.are_tuples(document):
        return coordinates.read_tuples(document)
    read = array.read_brackets if array.is_in_brackets(document) else readings.read
    return printed_runs.as_one_board(document, lambda part: read(part, key))


def _read_life_format(document: Document) -> Pattern | None:
    """The formats of Life programs. Each has a mark of its own; None if the text has no such mark."""
    opening, body = "".join(document.opening[:40].lower().split()), document.body
    if opening.startswith("3dversion="):
        raise InputError("this is a 3-D pattern (RLE3), and liferender draws only one and two dimensions")
    is_signed = opening.startswith(("[m2]", "#mcell", "#life1.05", "#life1.06"))
    if not is_signed and any(map(rle.HEADER.match, body)):
        return rle.read(document)
    if not is_signed and len(body) == 1 and apgcode.is_code(body[0]):
        return apgcode.read(body[0])
    from liferender.formats import lif, macrocell, mcell

    if is_signed and not opening.startswith("#life"):
        return (macrocell if opening.startswith("[") else mcell).read(document)
    if opening.startswith("#life1.06"):
        return lif.read_list(document)
    if is_signed or lif.has_placed_blocks(document):
        return lif.read_blocks(document)
    if lif.is_dblife(document):
        return lif.read_dblife(document)
    return rle.read(document) if rle.is_bare(body) else None


def read_inline(written: str, key: StateKey | None = None) -> Pattern | None:
    """The pattern that is written out; None if the text is rather a name or a path."""
    text = written.strip()
    if apgcode.is_code(text) and not key:
        return apgcode.read(text)
    is_file = re.search(r"\.[A-Za-z]{2,}\d?$", text) and not text.isupper()
    if key and "\n" not in text and not text.startswith(("[", "{")):
        if not set(text) <= set(key) and (is_file or re.search(r"[/\\]", text)):
            return None
        is_one_row = " " in key or max(map(len, key)) > 1 or re.search("[,;]", text)
        return read_document(Document(written if is_one_row else "\n".join(text.split())), key)
    if not key and _is_a_row_a_word(written):
        rows = text.split()
        if len(rows) > 3 and len(rows) == len("".join(rows)) and "\n" not in text:
            note("spaces part the rows of this pattern, so it is one column; for lines, write `pattern: |`")
        return read_document(Document("\n".join(rows)))
    if "\n" in text or (re.match(r"(?i)\[[\[\d ]|\{\s*\{|\[code", text) and not is_file):
        return read_document(document_of(textwrap.dedent(written)), key)
    if not is_file and (
        text.endswith("!") or rle.HEADER.match(text) or re.fullmatch(r"[\w.$\s]*\$[\w.$\s]*", text)
    ):
        return rle.read(Document(text))
    return None


def _is_a_row_a_word(written: str) -> bool:
    """Whether any white space parts rows, as in `.O. ..O OOO`. YAML folds lines into that."""
    text = written.strip()
    if "\n" not in text:
        return bool(re.fullmatch(r"[.O*o\s]+|\.\S*\s.*|\.+O[.O]\S*|(?=.*\.)[.Xx#]+\s[.Xx#\s]+", text))
    lines = [line.rstrip() for line in textwrap.dedent(written).split("\n")]
    are_spaces_cells = "." not in text or max(map(len, text.split())) == 1
    return bool(re.fullmatch(r"[.O*o\s]+", text)) and not (are_spaces_cells and " " in "".join(lines))


def read_listed(cells: Any, key: StateKey | None = None) -> Pattern:
    """A pattern that is a list in a scene, or a list, an array or a set in Python."""
    from liferender.formats import array, coordinates

    if isinstance(cells, Set):
        return coordinates.read_set(cells)
    if isinstance(cells, list) and all(isinstance(row, str) for row in cells):
        if len(cells) == 1 and re.fullmatch(r"\S+( +\S+)* *(; *\S+( +\S+)* *)+", cells[0]):
            return read_document(Document(f"[{cells[0]}]"), key)  # YAML took MATLAB's brackets for its own.
        if not all(_ONE_CELL.fullmatch(item) or item in (key or ()) for item in cells):
            return read_document(Document("\n".join(cells)), key)
    return array.read_spelled(cells, key)
