"""Rule files: Golly's, with their sections, and Compeau's lists."""

import re
from collections.abc import Sequence
from pathlib import Path

from liferender.formats import rule_list, rule_table, rule_tree
from liferender.formats.pattern import Document
from liferender.life.rules.base import Rule
from liferender.life.rules.notation import NAMED_RULES, parse_rule
from liferender.sources import Sources, shown

Lines = list[tuple[int, str]]


def read_rule_file(path: Path, sources: Sources) -> Rule:
    document = Document(sources.read_text(path), shown(path))
    sections, name = _sections(document), path.stem
    if heading := sections.get("@RULE"):
        name = heading[0][1][5:].strip() or name
    rule = _transitions(document, sections, name)
    rule.name = name
    shared = path.with_name(path.stem.rpartition("-")[0] + "-shared.rule")
    if "@COLORS" not in sections and shared.is_file():
        sections = _sections(Document(sources.read_text(shared), shown(shared)))
    rule.colors = _colors(sections.get("@COLORS", [])[1:], rule.states) or rule.colors
    return rule


def _sections(document: Document) -> dict[str, Lines]:
    """Each section's lines without comments, its heading first. Only the first of a name counts."""
    sections: dict[str, Lines] = {"": [(1, "")]}
    current = sections[""]
    for number, line in document.numbered():
        if heading := re.match("@[A-Za-z]+", line):
            current = []
            sections.setdefault(heading[0].upper(), current)
        if text := line.partition("#")[0].strip():
            current.append((number, text))
    return sections


def _transitions(document: Document, sections: dict[str, Lines], name: str) -> Rule:
    for section, ((heading, _), *lines) in sections.items():
        is_bare = len(sections) == 1 and lines
        if section == "@TREE" or (is_bare and lines[0][1].startswith("num_")):
            return rule_tree.read(document, lines, heading)
        if is_bare and any(rule_list.LINE.fullmatch(line) for _, line in lines[:5]):
            return rule_list.read(document, lines)
        if section == "@TABLE" or (is_bare and re.match("n_states|neighb|symm", lines[0][1])):
            return rule_table.read(document, lines, heading)
    # A file of colours alone dresses up a built-in rule, as B3_S23.rule does.
    if "@RULE" in sections and (rule := parse_rule(NAMED_RULES.get(name.lower(), name))):
        return rule
    fix = "A rule file has a @TABLE or @TREE section, or lines such as 01200:1."
    raise document.error(1, "there are no transitions in this rule file", fix)


def _colors(lines: Sequence[tuple[int, str]], states: int) -> dict[int, tuple[int, int, int]]:
    colors = {}
    for _, line in lines:
        numbers = [min(int(word), 255) for word in re.findall(r"\d{1,9}", re.split(r"[^\d\s,]", line)[0])]
        if len(numbers) >= 6:
            for state in range(1, states):
                share = (state - 1) / max(1, states - 2)
                red, green, blue = (
                    round(numbers[i] + (numbers[i + 3] - numbers[i]) * share) for i in range(3)
                )
                colors[state] = red, green, blue
        elif len(numbers) >= 4 and numbers[0] < states:
            colors[numbers[0]] = numbers[1], numbers[2], numbers[3]
    return colors
