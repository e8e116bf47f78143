"""Tells a pattern's format from its content. A reader is imported only when it is needed: most need RLE."""

import os
import re
import textwrap
from collections.abc import Iterator, Set
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from liferender.errors import InputError, Place, located
from liferender.feedback import note
from liferender.formats import rle
from liferender.formats.pattern import NO_HINTS, Document, Hints, Pattern, StateKey
from liferender.sources import STANDARD_INPUT, Sources, shown, text_of

_BITMAP = re.compile(
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM(?s:....)\0{4}|RIFF(?s:....)WEBP|II\*\0[^\0]|MM\0\*"
    rb"|P[4-6](\s|#.*+)++[1-9]\d*\s+[1-9]\d*\s"
)
_SCRIPTS = {".lua": "a Lua script", ".py": "a Python script", ".pl": "a Perl script"}
# What comes along when a pattern is copied from a chat, a README or a forum.
_FENCE = r"(?m)^[ \t]*(?:```|~~~)[`~]*[ \t]*\w*[ \t]*$"
_FORUM_TAG = r"(?i)\[/?(?:code|pre|quote)(?:=[^]\n]*)?\]"
_SIGNATURE = r"(?i)\[M2\]|#\s*MCell|#\s*Life\s*1\.0[56]"
_NETPBM = r"\s*P[1-3](\s+[1-9]\d{0,8}){2}(\s|$)"
_R_LABEL = r"\[(,\d+|\d+,)\]"  # of a printed matrix's column or row
_NUMPY_TYPE = r"\bnp\.(?:[a-z]+\d+\(([-+\d.e]+)\)|(True|False)_)"  # as in np.int64(1)
# In a flat list, which is one row. 10, 011 and 1.1 are rather rows of a picture.
_ONE_CELL = re.compile(r"\d|-1|0\.\d+|1\.0|(?![01.]+$)(-?[1-9]\d*|-0)(\.\d+)?|true|false", re.IGNORECASE)


def read_pattern_file(path: Path, sources: Sources, hints: Hints = NO_HINTS) -> Pattern:
    archives = (each for each in (path, *path.parents) if each.suffix.lower() == ".zip")
    if archive := next(filter(os.path.isfile, archives), None):
        from liferender.formats.bundle import documents_in

        inner = "/".join(path.relative_to(archive).parts)
        document, *rule_files = documents_in(sources.read_bytes(archive), shown(archive), inner)
        with located(Place(name := document.file)):
            pattern = read_document(document, hints)
        pattern = pattern._replace(rule_files=(*pattern.rule_files, *rule_files))
    else:
        data, name = sources.read_bytes(path), shown(path)
        with located(Place(name)):
            _check_is_no_script(data, path.suffix.lower())
            pattern = read_bytes(data, name, hints)
    stem = "" if path is STANDARD_INPUT else Path(name.removesuffix(".gz")).stem
    return pattern._replace(name=pattern.name or stem)


def _check_is_no_script(data: bytes, suffix: str) -> None:
    if (script := _SCRIPTS.get(suffix)) and re.search(rb"(?m)\w\(|^\s*(--|local |import |from |use )", data):
        fix = "Run it in Golly, and save the pattern that it makes as RLE."
        raise InputError(f"this is {script}, not a pattern, and liferender runs no scripts", fix)


def read_bytes(data: bytes, name: str, hints: Hints) -> Pattern:
    if not is_binary(data):
        return read_document(document_of(text_of(data, name), name), hints)
    return _only(boards_in(data, name, hints), name)


def is_binary(data: bytes) -> bool:
    return data.startswith((b"\x93NUMPY", b"PK\3\4")) or bool(_BITMAP.match(data))


def is_numpy(data: bytes) -> bool:
    from liferender.formats.binary import names_in

    is_archive = data.startswith(b"PK\3\4") and all(name.endswith(".npy") for name in names_in(data))
    return is_archive or data.startswith(b"\x93NUMPY")


def boards_in(data: bytes, name: str, hints: Hints) -> Iterator[Pattern]:
    """Of a file that is not text: each image, each sheet, or the one array."""
    from liferender.formats import array, binary, bitmap

    if _BITMAP.match(data):
        return bitmap.read(data, hints)
    check_is_unscaled(hints)
    if is_numpy(data):
        return iter([array.read_spelled(binary.array_in(data), hints.key)])
    return (read_document(sheet, hints) for sheet in binary.sheets_in(data, name))


def _only(boards: Iterator[Pattern], name: str) -> Pattern:
    first, *others = islice(boards, 2)
    if others:
        fix = f"To play them, write `recording: {name or '|'}` in place of `pattern`."
        raise InputError("this holds several boards, but a `pattern` is one", fix)
    return first


def check_is_unscaled(hints: Hints) -> None:
    if hints.size or hints.dither:
        raise InputError(
            "`size` and `dither` are for a bitmap", "Leave them out. To set the board, use `board`."
        )


def document_of(text: str, name: str = "") -> Document:
    """Less what was copied with it. Lines keep their numbers."""
    parts = re.split(_FENCE, text) if "```" in text or "~~~" in text else [text]
    if len(parts) == 3 and parts[1].strip():  # The words around one fenced block are no board.
        parts = ["\n" * parts[0].count("\n"), parts[1]]
    text = re.sub(_FORUM_TAG, "", "".join(parts)) if "[" in text else "".join(parts)
    if re.search(r"(?m)^ +\[,1\]", text):
        if re.search(r"(?m)^ +\[,(?!1\])\d+\]", text):
            raise InputError("R printed this matrix in several parts", "Save it with write.csv.")
        text = re.sub(_R_LABEL, lambda label: " " * len(label[0]), text)
    return Document(re.sub(_NUMPY_TYPE, r"\1\2", text) if "np." in text else text, name)


def read_document(document: Document, hints: Hints = NO_HINTS) -> Pattern:
    key = hints.key
    if re.match(_NETPBM, " ".join(line[:200].partition("#")[0] for line in document.head(20))):
        from liferender.formats import bitmap

        text = "\n".join(line.partition("#")[0] for _, line in document.numbered())
        return _only(bitmap.read(text.encode(), hints), document.file)
    check_is_unscaled(hints)
    if any(map(rle.HEADER.match, document.body)) and (found := rle.beside_header(document, key)):
        header, rest = found
        is_last = not any(map(rle.HEADER.match, rest.body)) and rle.HEADER.match(document.body[-1])
        board = read_document(rest, hints) if is_last else _read_board(rest, key)
        return board._replace(rule=header.rule, rule_place=header.rule_place) if header.rule else board
    if not (key and key.keys() & {"$", "!"}) and (pattern := _read_life_format(document)):
        if key:
            raise InputError("this format numbers its own states, so it takes no `key`", "Leave `key` out.")
        return pattern
    return _read_board(document, key)


def _read_board(document: Document, key: StateKey | None) -> Pattern:
    """Text that no Life program wrote."""
    from liferender.formats import array, boards, coordinates, printed_runs, tokens

    if coordinates.has_header(document):
        above = takewhile(lambda entry: not coordinates.columns_named(entry[1]), document.numbered())
        titles = [tokens.Line(number, text, tokens.Kind.HEADING) for number, text in above]
        return boards.with_rule(coordinates.read_under_header(document, key), document, titles)
    if not key and len(document.body) == 1 and coordinates.columns_named(document.body[0]):
        raise InputError("no cells are listed under this header", "Add a line for each live cell.")
    if not key and coordinates.are_tuples(document):
        return coordinates.read_tuples(document)
    lines = tokens.lines_of(document, key)
    printed_runs.check_is_one_board(document, lines, key)
    if code := array.code_in(document):
        return array.read_json(array.value_of(document, code), key)
    return boards.read(document, lines, key)


def _read_life_format(document: Document) -> Pattern | None:
    """The formats of Life programs. Each has a mark of its own; None if the text has no such mark."""
    body = document.body
    if re.match(r"(?i)3D\s*version\s*=", document.opening):
        raise InputError("this is a 3-D pattern (RLE3), and liferender draws only one and two dimensions")
    has_header = any(map(rle.HEADER.match, body))
    # Comments may stand above the mark, but among those of RLE it is only a word.
    above = [document.opening] if has_header else [*body[:1], *document.head(100)]
    signature = next((found[0].lower() for line in above if (found := re.match(_SIGNATURE, line))), "")
    if has_header and not signature:
        return rle.read(document)
    from liferender.formats import apgcode, lif, macrocell, mcell

    if signature.endswith(("]", "mcell")):
        return (macrocell if signature == "[m2]" else mcell).read(document)
    if signature.endswith("6"):
        return lif.read_list(document)
    if signature or lif.has_placed_blocks(document):
        return lif.read_blocks(document)
    if len(body) == 1 and apgcode.is_code(body[0]):
        return apgcode.read(body[0])
    if lif.is_dblife(document):
        return lif.read_dblife(document)
    return rle.read(document) if rle.is_bare(body) else None


def read_inline(written: str, key: StateKey | None = None) -> Pattern | None:
    """The pattern that is written out; None if the text is rather a name or a path."""
    text, hints = written.strip(), Hints(key)
    if "_" in text and not key:
        from liferender.formats import apgcode

        if apgcode.is_code(text):
            return apgcode.read(text)
    is_file = re.search(r"\.[A-Za-z]{2,}\d?$", text) and not text.isupper()
    if key and "\n" not in text and not text.startswith(("[", "{")):
        if not set(text) <= set(key) and (is_file or re.search(r"[/\\]", text)):
            return None
        is_one_row = " " in key or max(map(len, key)) > 1 or re.search("[,;]", text)
        return read_document(Document(written if is_one_row else "\n".join(text.split())), hints)
    if not key and _is_a_row_a_word(written):
        rows = [row for line in text.split("\n") for row in line.split() or [""]]
        if len(rows) > 3 and len(rows) == len("".join(rows)) and "\n" not in text:
            note("spaces part the rows of this pattern, so it is one column; for lines, write `pattern: |`")
        return read_document(Document("\n".join(rows)))
    if "\n" in text or (re.match(r'(?i)\[[\[\d ]|\{\s*[{"]|\[code|\(\*', text) and not is_file):
        return read_document(document_of(textwrap.dedent(written)), hints)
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
            # YAML took MATLAB's brackets for its own.
            return read_document(Document(f"[{cells[0]}]"), Hints(key))
        if not all(_ONE_CELL.fullmatch(item) or item in (key or ()) for item in cells):
            return read_document(Document("\n".join(cells)), Hints(key))
    return array.read_spelled(cells, key)
