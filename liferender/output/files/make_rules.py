"""Dependency files for make, like those of gcc -MD -MP."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from liferender.output_formats import SUFFIXES
from liferender.sources import Sources, Wildcard, shown

_NAME = r"(?:\\.|\$\$|\$\(firstword \S+?\)|[^ \t\n\\:=$#;])+"
_RULE = re.compile(rf"(?P<targets>{_NAME}(?: {_NAME})*):(?P<inputs>(?: \\\n  {_NAME})*)")
_WHILE_UNMATCHED = re.compile(r"ifeq \(\$\(wildcard \S+\),\)\n(.*)\nendif")


def make_rules(builds: Iterable[tuple[Sequence[Path], Sources]]) -> bytes:
    """For each pair of outputs and inputs a rule; then an empty one for each input, in case it is deleted."""
    rules, empty_rules = [], dict[str, None]()
    for targets, sources in builds:
        inputs = [_escaped(path, is_target=False) for path in sources.paths]
        inputs += [_left_to_make(wildcard, is_target=False) for wildcard in sources.wildcards]
        prerequisites = "".join(f" \\\n  {name}" for name in inputs)
        rules.append(f"{' '.join(_escaped(path, is_target=True) for path in targets)}:{prerequisites}\n")
        empty_rules |= dict.fromkeys(f"{_escaped(path, is_target=True)}:\n" for path in sources.paths)
        empty_rules |= dict.fromkeys(map(_rule_while_unmatched, sources.wildcards))
    return os.fsencode("\n".join([*rules, *empty_rules]))


def holds_only_our_rules(path: Path) -> bool:
    """Whether a file is empty, or laid out just as `make_rules` does it, in this or an earlier release.

    There is no telltale comment to go by, as Makefiles rely on the first line being the rule.
    """
    try:
        text = path.read_text("utf-8", "replace").strip()
    except OSError:
        return False
    inputs, emptied = set[str](), set[str]()
    for paragraph in text.split("\n\n") if text else []:
        if not (rule := _RULE.fullmatch(_WHILE_UNMATCHED.sub(r"\1", paragraph))):
            return False
        targets = re.findall(_NAME, rule["targets"].replace("\\%", "%").replace("\\|", "|"))
        if not rule["inputs"] and inputs.issuperset(targets):
            emptied.update(targets)
        elif all(target.lower().endswith(tuple(SUFFIXES)) for target in targets):
            inputs.update(rule["inputs"].replace("\\%", "%").replace("\\|", "|").split(" \\\n  ")[1:])
        else:
            return False
    return inputs == emptied


def _rule_while_unmatched(wildcard: Wildcard) -> str:
    """make expands a target's wildcard too, and would take a match with % in its name for a pattern rule."""
    harmless = re.sub(r"[^\w/.*-]", "?", shown(wildcard.folder / wildcard.text).replace(os.sep, "/"))
    return f"ifeq ($(wildcard {harmless}),)\n{_left_to_make(wildcard, is_target=True)}:\nendif\n"


def _left_to_make(wildcard: Wildcard, is_target: bool) -> str:
    """make expands it each time, and so sees a new file. No path has the null character that stands in."""
    path = wildcard.folder / re.sub(r"[*?]", "\0", wildcard.text)
    signs = iter(re.findall(r"[*?]", wildcard.text))
    return re.sub("\0", lambda _: next(signs), _escaped(path, is_target))


def _escaped(path: Path, is_target: bool) -> str:
    text = shown(path).replace(os.sep, "/").replace("$", "$$")
    # make takes % for a pattern only in a target, and | for a separator only among prerequisites.
    text = re.sub(rf"(\\*)([ \t#:;*?\[{'%' if is_target else '|'}])", r"\1\1\\\2", text)
    # These act before backslashes are looked at, so they must come out of a function.
    return text.replace("=", "$(firstword =)").replace("\\;", "$(firstword \\;)")
