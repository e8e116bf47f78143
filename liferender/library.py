"""Finds patterns, styles, rule files and models by name: in LIFERENDER_PATH, then in the package."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

_PACKAGE = Path(__file__).parent
_SUFFIXES = {
    "patterns": (".rle", ".cells", ".mc", ".lif", ".life", ".mcl", ".csv", ".tsv"),
    "styles": (".yaml", ".yml"),
    "rules": (".rule", ".table", ".tree"),
    "models": (".yaml", ".yml"),
}
KINDS = tuple(_SUFFIXES)
_FOLDS = str.maketrans({"&": "and", "×": "x"} | dict.fromkeys("_'’-", ""))


def folded(name: str) -> str:
    """A name without case or punctuation, so that "Brian's Brain" finds brians-brain."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).translate(_FOLDS)


def looks_like_path(text: str) -> bool:
    return "/" in text or "\\" in text or bool(re.search(r"\.[A-Za-z]\w{0,7}$", text))


def is_of_kind(file_name: str, kind: str) -> bool:
    return file_name.lower().removesuffix(".gz").endswith(_SUFFIXES[kind])


def resolve(text: str, folder: Path) -> Path:
    """A path as written in a file that lies in `folder`. Windows separators work everywhere."""
    path = folder / os.path.expanduser(text)
    return path if os.path.lexists(path) else folder / os.path.expanduser(text.replace("\\", "/"))


def find(kind: str, name: str) -> Path | None:
    return next(files_named(kind, name, folders(kind)), None)


def is_users_own(kind: str, name: str) -> bool:
    """Whether LIFERENDER_PATH has a file of that name."""
    return any(files_named(kind, name, folders(kind)[:-1]))


def files_named(kind: str, name: str, places: Iterable[Path]) -> Iterator[Path]:
    wanted = folded(name)
    return (path for stem, path in _entries(kind, places) if folded(stem) == wanted)


def catalog(kind: str) -> dict[str, Path]:
    """Every name of that kind, sorted, with the file that it stands for."""
    return dict(sorted(dict(reversed(list(_entries(kind, folders(kind))))).items()))


def folders(kind: str) -> list[Path]:
    """Where names of that kind are looked for, in order. The last is the package's own."""
    if kind == "models":  # In LIFERENDER_PATH they could not be told from styles.
        return [_PACKAGE / kind]
    listed = filter(None, os.environ.get("LIFERENDER_PATH", "").split(os.pathsep))
    # A wheel holds the data folders inside the package; a checkout has them beside it.
    own = _PACKAGE / kind if (_PACKAGE / kind).is_dir() else _PACKAGE.parent / kind
    return [*(place for folder in listed for place in (Path(folder), Path(folder, kind))), own]


def _entries(kind: str, places: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    for place in places:
        try:
            files = sorted(os.listdir(place))
        except OSError:
            continue
        stems = [os.path.splitext(file.lower().removesuffix(".gz")) for file in files]
        for wanted in _SUFFIXES[kind]:
            for file, (stem, suffix) in zip(files, stems, strict=True):
                if suffix == wanted:
                    yield stem, place / file
