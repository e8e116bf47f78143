"""Rule files: Golly's, with their sections, and Compeau's lists."""

import re
from collections.abc import Sequence
from copy import copy
from pathlib import Path, PurePath

import numpy as np

from liferender.errors import InputError
from liferender.formats import rule_list, rule_table, rule_tree
from liferender.formats.pattern import Document
from liferender.life.rules import Colors, Rule
from liferender.sources import Sources, shown

Lines = list[tuple[int, str]]
_LOOKS = "@COLORS", "@NAMES", "@ICONS"


class RuleFile:
    """It may hold transitions, looks (colours, names and icons), or both."""

    def __init__(self, document: Document) -> None:
        self._document, self._sections = document, _sections(document)
        heading = self._sections.get("@RULE", [(1, "")])[0][1]
        self.name = heading[5:].strip() or PurePath(document.file).stem
        self.has_all_looks = all(name in self._sections for name in _LOOKS)
        # Colours alone dress up a rule that is defined elsewhere, as B3_S23.rule does.
        self.is_only_looks = "@RULE" in self._sections and not {"@TABLE", "@TREE"} & set(self._sections)

    def rule(self) -> Rule:
        document = self._document
        for section, ((heading, _), *lines) in self._sections.items():
            is_bare = len(self._sections) == 1 and lines
            if section == "@TREE" or (is_bare and lines[0][1].startswith("num_")):
                return rule_tree.read(document, lines, heading, self.name)
            if is_bare and any(rule_list.LINE.fullmatch(line) for _, line in lines[:5]):
                return rule_list.read(document, lines, self.name)
            if section == "@TABLE" or (is_bare and re.match("n_states|neighb|symm", lines[0][1])):
                return rule_table.read(document, lines, heading, self.name)
        raise self.lacks_transitions()

    def lacks_transitions(self) -> InputError:
        fix = "A rule file has a @TABLE or @TREE section, or lines such as 01200:1."
        first = next(self._document.numbered(), (1, ""))[0]
        return self._document.error(first, "there are no transitions in this rule file", fix)

    def with_looks(self, rule: Rule, shared: "RuleFile | None" = None, definition: str = "") -> Rule:
        """A copy with this file's colours, names and icons. Each section that it lacks may be `shared`."""
        colors, names, icons = (
            (self._sections.get(name) or (shared._sections.get(name, []) if shared else []))[1:]
            for name in _LOOKS
        )
        twin = copy(rule)
        twin.colors = _colors(colors, rule.states) or rule.colors
        twin.definition = definition or rule.definition
        named = (re.fullmatch(r"(\d{1,3})\s+(.+)", line) for _, line in names)
        twin.state_names = {**rule.state_names, **{int(each[1]): each[2] for each in named if each}}
        twin.icon_lines = tuple(line for _, line in icons) or rule.icon_lines
        return twin

    def text(self) -> str:
        """The file as it would follow the cells in an RLE file."""
        text = "\n".join(self._document.lines).strip()
        if len(self._sections) == 1:
            text = ("@TREE\n" if re.search(r"(?m)^\s*num_", text) else "@TABLE\n") + text
        return text if "@RULE" in self._sections else f"@RULE {self.name}\n{text}"


def read_rule_file(path: Path, sources: Sources) -> RuleFile:
    return RuleFile(Document(sources.read_text(path), shown(path)))


def _sections(document: Document) -> dict[str, Lines]:
    """Each section's lines without comments, its heading first. Only the first of a name counts."""
    sections: dict[str, Lines] = {"": [(1, "")]}
    current = sections[""]
    for number, line in document.numbered():
        if heading := re.match("@[A-Za-z]+", line):
            current = []
            sections.setdefault(heading[0].upper(), current)
        keeps_hashes = line[0] != "#" and any(current is sections.get(name) for name in _LOOKS[1:])
        if text := line if keeps_hashes else line.partition("#")[0].strip():
            current.append((number, text))
    return sections


def _colors(lines: Sequence[tuple[int, str]], states: int) -> Colors:
    colors: dict[int, tuple[int, int, int]] = {}
    for _, line in lines:
        numbers = [min(int(word), 255) for word in re.findall(r"\d{1,9}", re.split(r"[^\d\s,]", line)[0])]
        if len(numbers) >= 6:
            shades = np.linspace(numbers[:3], numbers[3:6], states - 1).round().astype(int).tolist()
            colors |= {state: (red, green, blue) for state, (red, green, blue) in enumerate(shades, 1)}
        elif len(numbers) >= 4 and numbers[0] < states:
            colors[numbers[0]] = numbers[1], numbers[2], numbers[3]
    return colors
