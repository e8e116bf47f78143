"""Tells a pattern's format from its content."""

import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from liferender.errors import Place, located
from liferender.formats import apgcode, lif, macrocell, mcell, plaintext, rle, spreadsheet
from liferender.formats.pattern import Document, Pattern
from liferender.sources import Sources, shown

Reader = Callable[[Document], Pattern]

_SIGNATURES: dict[str, Reader] = {
    "[m2]": macrocell.read,
    "#mcell": mcell.read,
    "#life1.05": lif.read_blocks,
    "#life1.06": lif.read_list,
}


def read_pattern_file(path: Path, sources: Sources) -> Pattern:
    document = Document(sources.read_text(path), shown(path))
    with located(Place(document.file)):
        pattern = _reader_for(document)(document)
    return pattern._replace(name=pattern.name or Path(path.name.removesuffix(".gz")).stem)


def read_inline(text: str) -> Pattern | None:
    """The pattern that is written out in `text`; None if that is rather a name or a path."""
    text = text.strip()
    if apgcode.CODE.fullmatch(text):
        return apgcode.read(text)
    if "\n" in text and not plaintext.ROW.fullmatch(text):
        document = Document(text)
        return _reader_for(document)(document)
    if re.fullmatch(r"[.O*o\s]+", text) or re.fullmatch(r"\.\S*\s.*|\.+O[.O]\S*", text):
        return plaintext.read(Document("\n".join(text.split())))
    is_file = re.search(r"\.[A-Za-z]{2,}\d?$", text) and not text.isupper()
    if not is_file and (
        text.endswith("!") or rle.HEADER.match(text) or re.fullmatch(r"[\w.$\s]*\$[\w.$\s]*", text)
    ):
        return rle.read(Document(text))
    return None


def _reader_for(document: Document) -> Reader:
    opening = "".join(next(document.numbered(), (0, ""))[1][:40].lower().split())
    for signature, reader in _SIGNATURES.items():
        if opening.startswith(signature):
            return reader
    body = list(islice((line for _, line in document.numbered() if line[0] not in "#!"), 200))
    if any(rle.HEADER.match(line) for line in body):
        return rle.read
    if len(body) == 1 and apgcode.CODE.fullmatch(body[0]):
        return lambda _: apgcode.read(body[0])
    if any(
        re.fullmatch(r"[\w.$\s]*[$!]", line[-200:]) or re.search(r"[bo\d]\$|\$.*!$", line[-200:])
        for line in body[-2:]
    ):
        return rle.read
    if 2 * sum(bool(plaintext.ROW.fullmatch(line)) for line in body) >= max(len(body), opening[:1] != "!"):
        has_blocks = any(re.match(r"#P\s+-?\d", line) for _, line in document.numbered())
        return lif.read_blocks if has_blocks else plaintext.read
    if body and all(re.fullmatch(r"[\dbo\s]*[bo]", line) for line in body):
        return rle.read
    return plaintext.read if opening.startswith(("!", ".")) and "," not in opening[:2] else spreadsheet.read
