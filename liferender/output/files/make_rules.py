"""Dependency files for make, like those of gcc -MD -MP."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from liferender.output_formats import SUFFIXES
from liferender.sources import Sources, Wildcard, shown

# No escape keeps make from taking these for a special target, a home folder, a library, a directive,
# an archive's member, or grouped targets.
_UNSPEAKABLE = re.compile(r"^\.[^/]*$|^~|^-l|^(un)?define$|[)& ]$|[\\\t-\r]")
_STALE = "liferender-stale"  # There is no such file, so whatever depends on it is made again.
_NAME = r"(?:\\.|\$\$|\$\(firstword \S+?\)|[^ \t\n\\:=$#;])+"
_RULE = re.compile(rf"(?P<targets>{_NAME}(?: {_NAME})*):(?P<inputs>(?: \\\n  {_NAME})*)")
_WHILE_UNMATCHED = re.compile(r"ifeq \(\$\(wildcard \S+\),\)\n(.*)\nendif")
_ASKED_OF_SHELL = re.compile(rf"\$\(shell test -z .* \|\| echo {_STALE}\)")


def make_rules(builds: Iterable[tuple[Sequence[Path], Sources]]) -> bytes:
    """For each pair of outputs and inputs a rule; then an empty one for each input, in case it is deleted."""
    rules, empty_rules = [], dict[str, None]()
    for targets, sources in builds:
        inputs = [_of_file(path, targets[0]) for path in sources.paths]
        inputs += [_of_wildcard(wildcard, targets[0]) for wildcard in sources.wildcards]
        prerequisites = "".join(f" \\\n  {name}" for name, _ in inputs)
        names = " ".join(_escaped(_name(path), is_target=True) for path in targets)
        rules.append(f"{names}:{prerequisites}\n")
        empty_rules |= dict.fromkeys(rule for _, rule in inputs)
    return os.fsencode("\n".join([*rules, *empty_rules]))


def holds_only_our_rules(path: Path) -> bool:
    """Whether a file is empty, or laid out just as `make_rules` does it.

    There is no telltale comment to go by, as Makefiles rely on the first line being the rule.
    """
    try:
        text = _ASKED_OF_SHELL.sub(_STALE, path.read_text("utf-8", "replace").strip())
    except OSError:
        return False
    inputs, emptied = set[str](), set[str]()
    for paragraph in text.split("\n\n") if text else []:
        if not (rule := _RULE.fullmatch(_WHILE_UNMATCHED.sub(r"\1", paragraph))):
            return False
        targets = re.findall(_NAME, _unescaped(rule["targets"]))
        if not rule["inputs"] and inputs.issuperset(targets):
            emptied.update(targets)
        elif all(target.lower().endswith(tuple(SUFFIXES)) for target in targets):
            inputs.update(_unescaped(rule["inputs"]).split(" \\\n  ")[1:])
        else:
            return False
    return inputs == emptied


def _of_file(path: Path, target: Path) -> tuple[str, str]:
    """As a prerequisite, and its empty rule."""
    if _UNSPEAKABLE.search(name := _name(path)):
        return _asked_of_shell(_shell_word(name), target)
    return _escaped(name, is_target=False), f"{_escaped(name, is_target=True)}:\n"


def _of_wildcard(wildcard: Wildcard, target: Path) -> tuple[str, str]:
    """make expands it each time, and so sees a new file. No path has the null character that stands in."""
    name = _name(wildcard.folder / re.sub(r"[*?]", "\0", wildcard.text))

    def with_signs(text: str) -> str:
        return text.replace("%", "%%").replace("\0", "%s") % tuple(re.findall(r"[*?]", wildcard.text))

    if any(_UNSPEAKABLE.search(_name(wildcard.folder / each)) for each in wildcard.names()):
        return _asked_of_shell(with_signs("\0".join(map(_shell_word, name.split("\0")))), target)
    # make expands a target's wildcard too, and would take a match with % in its name for a pattern rule.
    harmless = re.sub(r"[^\w/.*-]", "?", with_signs(name))
    rule = f"ifeq ($(wildcard {harmless}),)\n{with_signs(_escaped(name, is_target=True))}:\nendif\n"
    return with_signs(_escaped(name, is_target=False)), rule


def _asked_of_shell(files: str, target: Path) -> tuple[str, str]:
    """`find` prints something if one of the files is missing, or newer than the target."""
    start = "" if files.startswith("'/") else "./"
    found = f"$$(find -L {start}{files} -prune -newer {_shell_word(_name(target))} 2>&1)"
    return f'$(shell test -z "{found}" || echo {_STALE})', f"{_STALE}:\n"


def _shell_word(text: str) -> str:
    """With nothing left in it that make or a shell would act on."""

    def in_octal(odd: re.Match[str]) -> str:
        codes = "".join(f"\\{byte:03o}" for byte in os.fsencode(odd[0]))
        return f"'\"$$(printf '{codes}')\"'"

    return "'" + re.sub(r"[^\w/.-]+", in_octal, text) + "'"


def _name(path: Path) -> str:
    return shown(path).replace(os.sep, "/")


def _escaped(name: str, is_target: bool) -> str:
    # make takes % for a pattern only in a target, and | for a separator only among prerequisites.
    text = re.sub(rf"(\\*)([ \t#:;*?\[{'%' if is_target else '|'}])", r"\1\1\\\2", name.replace("$", "$$"))
    # These act before backslashes are looked at, so they must come out of a function.
    return text.replace("=", "$(firstword =)").replace("\\;", "$(firstword \\;)")


def _unescaped(text: str) -> str:
    """The same for a target as for a prerequisite."""
    return re.sub(r"\\+([%|])", r"\1", text)
