"""File names with *, ? or {generation} in them."""

import os
import re
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

from liferender.errors import InputError, quoted
from liferender.feedback import note
from liferender.sources import Sources, Wildcard

_CHECK_THE_PATH = "Check the path; in a file it is relative to that file."


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text


def matching_files(text: str, folder: Path, sources: Sources) -> list[Path]:
    """In natural order: board2 comes before board10."""
    wildcard = Wildcard(folder.absolute(), os.path.expanduser(text.replace("\\", "/")))
    if not (names := sources.search(wildcard)):
        raise InputError(f"no file matches {quoted(text)}", _CHECK_THE_PATH)
    ordered = sorted(names, key=_natural)
    for earlier, later in pairwise(ordered):
        if _with_decimals(earlier) > _with_decimals(later):
            note(f"{earlier} comes before {later}; if these are fractions, give all names as many decimals")
            break
    return [folder / name for name in ordered]


def numbered_files(text: str, folder: Path, sources: Sources) -> dict[int, Path]:
    """By generation, in order, for a name with {generation} in it. Empty for any other name."""
    parts = re.split(r"\{generation(?::\w*)?\}", os.path.expanduser(text.replace("\\", "/")))
    if len(parts) == 1:
        return {}
    head, *rest = (re.escape(part).replace(r"\*", ".*?").replace(r"\?", ".") for part in parts)
    form, found = re.compile(head + "([0-9]{1,18})" + r"0*\1".join(rest)), dict[int, str]()
    for name in sorted(sources.search(Wildcard(folder.absolute(), "?*".join(parts)))):
        match = form.fullmatch(name.replace(os.sep, "/"))
        if match and (other := found.setdefault(int(match[1]), name)) != name:
            raise InputError(f"{other} and {name} are both generation {int(match[1])}", "Remove one of them.")
    if not found:
        raise InputError(f"no file matches {quoted(text)}", _CHECK_THE_PATH)
    return {generation: folder / name for generation, name in sorted(found.items())}


def _with_decimals(name: str) -> list[str | Decimal]:
    parts = re.split(r"([0-9]+(?:\.[0-9]+)?)", name.casefold())
    return [Decimal(part) if index % 2 else part for index, part in enumerate(parts)]


def _natural(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
