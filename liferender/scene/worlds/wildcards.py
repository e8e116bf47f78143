"""File names with *, ? or {generation} in them."""

import os
import re
from decimal import Decimal
from pathlib import Path

from liferender.errors import InputError, quoted
from liferender.sources import Sources, Wildcard

_CHECK_THE_PATH = "Check the path; in a file it is relative to that file."


def has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text


def matching_files(text: str, folder: Path, sources: Sources) -> list[Path]:
    """In the order of their numbers: 2 comes before 10, and 0.25 before 0.5."""
    wildcard = Wildcard(folder.absolute(), os.path.expanduser(text.replace("\\", "/")))
    if not (names := sources.search(wildcard)):
        raise InputError(f"no file matches {quoted(text)}", _CHECK_THE_PATH)
    # 1.10 after 1.9 is no fraction: whoever writes a 0 at the end gives all fractions as many digits.
    decimals = [found for name in names for found in re.findall(r"(?<=\d\.)\d+", name)]
    are_counters = len(set(map(len, decimals))) > 1 and any(each[1:].endswith("0") for each in decimals)
    return [folder / name for name in sorted(names, key=lambda name: _by_numbers(name, are_counters))]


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


def _by_numbers(name: str, are_counters: bool) -> tuple[list[str | Decimal], str]:
    number = r"[0-9]+" if are_counters else r"(?:(?<=[_=])-)?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]{1,3})?"
    parts = re.split(f"({number})", name.casefold())
    return [Decimal(part) if index % 2 else part for index, part in enumerate(parts)], name
