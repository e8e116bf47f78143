"""Tells from its content whether a file is what a scene takes it for, and so is nobody's secret.

These tests are stricter than the readers, which forgive much, and would make cells of any text.
"""

import io
import re
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from difflib import get_close_matches

import yaml

from liferender.errors import InputError, Place

_FONT = re.compile(rb"(\0\x01\0\0|OTTO|true|ttcf)\0|wOF[F2](\0\x01\0\0|OTTO)")
_SIGNED = re.compile(r"(?i)\s*(\[M2\]|#\s*MCell|#\s*Life\s*1\.0[56])")
_COMMENT = re.compile(r"(?m)^[ \t]*(?:[#!].*)?\n")
_FIRST_LINE = re.compile(r"(?i)\s*(x\s*=\s*\d+\s*,?\s*y\s*=\s*\d|\[M2\]|@RULE\s|n_states\s*:|num_states\s*=)")
_ONLY_CELLS = (
    re.compile(r"(?=.*?o)[\dbo$\s]++!?\s*", re.DOTALL),  # RLE without a header
    re.compile(r"(?=.*?\$)(?=.*?[.bo])(?:[\dbo.$\s]|[p-y]?[A-X])++!\s*", re.DOTALL),  # with more states
    re.compile(r"(?=.*?[Oo*])[.Oo*\s]+", re.DOTALL),  # plain text, and Life 1.05
    re.compile(r"(?=.*?\.O)(?:\d*+[.O]|\s)++", re.DOTALL),  # dbLife
    re.compile(r"\s*x[spq]\d+_[0-9a-z]+\s*"),  # an apgcode
)
_SAMPLE = 2**16  # characters
_WORD = re.compile(r"(?i)true|false|alive|dead|\b(?:yes|off|live)\b|([^\W\d_]{3,})")
_KEY = re.compile(r"""([\w-]+)["']?\s*[:=]""")


def is_font(data: bytes) -> bool:
    return bool(_FONT.match(data))


def is_life_text(text: str) -> bool:
    """A pattern in the format of a Life program, or one of Golly's rules."""
    body = _COMMENT.sub("", text + "\n")
    return bool(_SIGNED.match(text) or _FIRST_LINE.match(body) or any(f.fullmatch(body) for f in _ONLY_CELLS))


def looks_like_cells(text: str) -> bool:
    """Whether at least half of its lines have few words, as in a table, a picture or a rule's list."""
    lines = _COMMENT.sub("", text[:_SAMPLE] + "\n").splitlines()
    return 2 * sum(map(_is_wordy, lines)) <= len(lines) or is_life_text(text)


def _is_wordy(line: str) -> bool:
    words = [word for word in _WORD.findall(line) if len(set(word)) > 2]
    return 8 * len("".join(words)) > len(line) or len(set(filter(str.isalpha, line))) > 9


def sifted_zip(data: bytes, is_wanted: Callable[[bytes], bool], limit: int) -> bytes:
    """A copy with only the wanted files, among those that fit in `limit` bytes. Empty if there are none."""
    import zipfile

    copy, damage = io.BytesIO(), (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
    with suppress(*damage), zipfile.ZipFile(io.BytesIO(data)) as whole:
        with zipfile.ZipFile(copy, "w") as sifted:
            for member in whole.infolist():
                # The other methods cannot be stopped at a size.
                is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if is_plain and member.file_size <= limit:
                    limit -= member.file_size
                    if is_wanted(content := whole.open(member).read(member.file_size)):
                        sifted.writestr(member.filename, content)
        return copy.getvalue() if sifted.namelist() else b""
    return b""


def check_yaml(text: str, kind: str, keys: Collection[str], file: str, is_strict: bool) -> None:
    """One of those `keys` at the top shows that it is of that kind; or if `is_strict`, having no other."""
    line = _first_stranger(text, keys) if is_strict else None if _has_some_key(text, keys) else 1
    if line:
        some = ", ".join(f"`{key}`" for key in list(keys)[:3])
        fix = f"Check the path, and the spelling. A {kind} is YAML with keys such as {some}."
        raise InputError(f"expected a {kind}, but this line has no key of one", fix, Place(file, line))


def _has_some_key(text: str, keys: Collection[str]) -> bool:
    """Whether YAML, however broken, has one of those keys or a slip for one, or else is only comments."""
    typed = dict.fromkeys(_KEY.findall(text[:_SAMPLE]))
    return not _COMMENT.sub("", text + "\n").strip("-\n") or any(_is_among(word, keys) for word in typed)


def _first_stranger(text: str, keys: Collection[str]) -> int | None:
    """The first line on which YAML shows that it is not a mapping of those keys; None if it is one."""
    depth = count = line = 0
    with suppress(yaml.YAMLError, UnicodeError):
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            line = event.start_mark.line if event.start_mark else 0
            if isinstance(event, yaml.NodeEvent) and depth < 2:
                is_stranger_key = count % 2 and not _is_among(getattr(event, "value", ""), [*keys, "<<"])
                if is_stranger_key if depth else not isinstance(event, yaml.MappingStartEvent):
                    return line + 1
                count += 1
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        return None
    return None if count > 1 else line + 1  # After keys of the right kind, broken YAML may be quoted.


def _is_among(word: str, keys: Collection[str]) -> bool:
    word = word[:40].lower().replace("-", "_").replace(" ", "_")
    return word in keys or bool(get_close_matches(word, keys, n=1, cutoff=0.8))
