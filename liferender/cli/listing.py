"""`list`: the names that scenes can use, each with a line about it."""

from pathlib import Path

from liferender import library
from liferender.errors import InputError
from liferender.scene.worlds.rules import rule_names
from liferender.sources import Sources

_LONGEST_HEADER = 2**16


def listing(kind: str) -> str:
    entries = rule_names() if kind == "rules" else library.catalog(kind)
    width = max(map(len, entries)) + 2
    ordered = sorted(entries.items(), key=lambda entry: entry[0].lower())
    return "\n".join(
        f"{name:{width}}{_about(each) if isinstance(each, Path) else each}".rstrip() for name, each in ordered
    )


def _about(path: Path) -> str:
    """A file's first comment, and its credit."""
    try:
        lines = [line.strip() for line in Sources().read_text(path, _LONGEST_HEADER).split("\n", 20)[:20]]
    except InputError:
        return ""
    if lines[0].startswith("@RULE"):
        return next((line for line in lines[1:] if line and line[0] != "@"), "")
    comment = next((line[2:].strip() for line in lines if line.startswith(("#C ", "#D ", "# "))), "")
    return comment + "".join(f" ({line[3:]})" for line in lines if line.startswith("#O "))
