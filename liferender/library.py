"""Finds patterns, styles and rule files by name: in LIFERENDER_PATH, then in the package."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_PACKAGE = Path(__file__).parent
_SUFFIXES = {
    "patterns": (".rle", ".cells", ".mc", ".lif", ".life", ".mcl", ".csv", ".tsv"),
    "styles": (".yaml", ".yml"),
    "rules": (".rule", ".table", ".tree"),
}


def folded(name: str) -> str:
    """A name without case or punctuation, so that "Brian's Brain" finds brians-brain."""
    return re.sub(r"[\s_'’-]", "", name.casefold().replace("&", "and"))


def looks_like_path(text: str) -> bool:
    return "/" in text or "\\" in text or bool(re.search(r"\.[A-Za-z]\w{0,7}$", text))


def resolve(text: str, folder: Path) -> Path:
    """A path as written in a file that lies in `folder`. Windows separators work everywhere."""
    path = folder / os.path.expanduser(text)
    return path if os.path.lexists(path) else folder / os.path.expanduser(text.replace("\\", "/"))


def find(kind: str, name: str, first: Path | None = None) -> Path | None:
    wanted = folded(name)
    return next((path for stem, path in _entries(kind, first) if folded(stem) == wanted), None)


def catalog(kind: str) -> dict[str, Path]:
    """Every name of that kind, sorted, with the file that it stands for."""
    return dict(sorted(dict(reversed(list(_entries(kind)))).items()))


def _entries(kind: str, first: Path | None = None) -> Iterator[tuple[str, Path]]:
    folders = [first] if first else []
    for folder in filter(None, os.environ.get("LIFERENDER_PATH", "").split(os.pathsep)):
        folders += [Path(folder), Path(folder, kind)]
    # A wheel holds the data folders inside the package; a checkout has them beside it.
    folders.append(_PACKAGE / kind if (_PACKAGE / kind).is_dir() else _PACKAGE.parent / kind)
    for place in folders:
        try:
            files = sorted(os.listdir(place))
        except OSError:
            continue
        stems = [os.path.splitext(file.lower().removesuffix(".gz")) for file in files]
        for wanted in _SUFFIXES[kind]:
            for file, (stem, suffix) in zip(files, stems, strict=True):
                if suffix == wanted:
                    yield stem, place / file
