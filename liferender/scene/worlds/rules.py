"""Resolves what a scene or a pattern file says its rule is: notation, a name or a file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from liferender import library
from liferender.errors import InputError, quoted
from liferender.feedback import muted, note
from liferender.formats.pattern import Document
from liferender.life.rules import Rule
from liferender.life.rules.derived import DeadBackground
from liferender.life.rules.names import MCELL_RULES, NAMED_RULES, notation_of, usual_name
from liferender.life.rules.notation import parse_rule
from liferender.life.topology import Topology, centred, parse_board
from liferender.scene.syntax.nodes import Node
from liferender.sources import Sources, shown

if TYPE_CHECKING:
    from liferender.formats.rule_file import RuleFile

# Notation that Golly has built in, so that no file of such a name can stand for another rule.
_GOLLY_NOTATION = (
    r"(?i)[bs]?[\d_][\w-]*|w\d*[02468]|(?-i:MAP)[\w+]{6}(?:[\w+]{16}(?:[\w+]{64})?)?=*|lifehistory"
)
_IN_GOLLY = "wireworld", "langtons-ant", "langtons-loops"  # rule files of ours that Golly knows by name


def rule_names() -> dict[str, str | Path]:
    """Each name, with its notation, a line about it, or its file."""
    from liferender.life.rules.von_neumann import VARIANTS

    von_neumann = {name.lower(): variant.about for name, variant in VARIANTS.items()}
    return {
        **NAMED_RULES,
        **MCELL_RULES,
        **von_neumann,
        **library.catalog("models"),
        **library.catalog("rules"),
    }


def resolve_rule(node: Node, dimensions: int | None, sources: Sources) -> tuple[Rule, Topology | None]:
    """A rule that is named apart from any pattern, and the board that its suffix asks for."""
    return RuleFinder(sources, dimensions, last=[Origin(node.folder)]).of_scene(node)


def on_the_plane(rule: Rule) -> Rule:
    """The rule as it runs with no board. Only there is B0 with a range over 1 shown inverted."""
    is_inverted = rule.radius > 1 and (rule.states, rule.dimensions) == (2, 2) and rule.fills_empty_space
    return DeadBackground(rule) if is_inverted else rule


class Origin(NamedTuple):
    """Where a pattern or a scene came from, and the rule files that came inside it."""

    folder: Path
    documents: tuple[Document, ...] = ()


class RuleFinder:
    """Looks in the origins' documents, then in `first`, LIFERENDER_PATH, the package's rules, and `last`.
    Then come the `Rules` beside a `Patterns` folder that holds an origin, as in Golly; and the models.

    A file with no transitions gives its colours to the next rule of its name.
    With `first`, the rule is one that a pattern file names. That is a name, never a path.
    """

    def __init__(
        self,
        sources: Sources,
        dimensions: int | None,
        first: Sequence[Origin] = (),
        last: Sequence[Origin] = (),
    ) -> None:
        self._sources, self._dimensions = sources, dimensions
        self._folders = [*(origin.folder for origin in first), *library.folders("rules")]
        self._carried = [_rule_file(document) for origin in (*first, *last) for document in origin.documents]
        self._takes_paths = not first
        self._last_folders = [origin.folder for origin in last]
        above = (folder for origin in (*first, *last) for folder in (origin.folder.absolute() / "_").parents)
        self._gollys_folders = [folder.with_name("Rules") for folder in above if folder.name == "Patterns"]
        self.setting: Mapping[str, Node] = {}  # the pattern, board and so on that came with a model

    def of_scene(self, node: Node) -> tuple[Rule, Topology | None]:
        """As `resolve`, for any form of a scene's `rule`."""
        if not node.text or library.is_of_kind(node.text.strip(), "models"):
            return self._written(node), None
        return self.resolve(node.text, node.folder)

    def _written(self, node: Node) -> Rule:
        from liferender.scene.worlds.written import read_rule

        rule, self.setting = read_rule(node, self._dimensions, self._sources)
        return rule

    def resolve(self, text: str, folder: Path) -> tuple[Rule, Topology | None]:
        """The rule, and the board that its suffix asks for. A path is relative to `folder`."""
        name, board = text.strip(), None
        if suffix := re.fullmatch(r"(.+?)\s*:\s*([^:/\\.]*)", name):
            name, board = suffix[1], parse_board(suffix[2])
        rule = self._rule(name, folder)
        if self._dimensions and rule.dimensions != self._dimensions:
            fix = "Use a 1-D rule such as 1/2 or W30." if self._dimensions == 1 else "Remove `dimensions`."
            raise InputError(
                f"{quoted(name)} is a rule for {rule.dimensions}-D, but `dimensions` is {self._dimensions}",
                fix,
            )
        unused = [file.name for file in self._carried if not file.is_only_looks]
        if unused and not rule.definition and not self._last_folders:
            note(f"the pattern runs under {rule.name}, not under the rule {unused[0]} that comes with it")
        return rule, board and _large_enough(board, rule)

    def _rule(self, name: str, folder: Path) -> Rule:
        if not self._takes_paths:
            if rule := self._by_name(name := re.sub(r"\.(rule|table|tree)$", "", name)):
                return rule
            raise self._unknown(name)
        path = library.resolve(name, folder)
        is_file = library.looks_like_path(name) and os.path.isfile(path)
        if not is_file or _is_notation(name, self._dimensions):
            if rule := self._by_name(name):
                return rule
            if not re.search(r"\.[^\W\d]\w*$", name):
                raise self._unknown(name)
        file = self._read(path)
        rule = self._by_name(file.name) if file.is_only_looks else self._from_disk(file, path)
        if not rule:
            raise file.lacks_transitions()
        return file.with_looks(rule)

    def _by_name(self, name: str) -> Rule | None:
        looks: list[RuleFile] = []
        if _is_notation(name, self._dimensions):
            rule = self._among_carried(name, looks) or parse_rule(name, self._dimensions)
        elif rule := (
            self._among_carried(name, looks)
            or self._in_folders(self._folders, name, looks)
            or _built_in(name, self._dimensions)
        ):
            self._note_passed_over(name)
        else:
            rule = self._in_folders(self._last_folders, name, looks) or _unless_a_file(name)
            rule = rule or self._in_folders(self._gollys_folders, name, looks)
            if not rule and library.find("models", name):
                rule = self._written(Node(None, Path(), name))
        if not rule and looks:
            raise looks[0].lacks_transitions()
        file = rule and next(iter(looks or self._looks_for(rule)), None)
        return file.with_looks(rule) if rule and file else rule

    def _among_carried(self, name: str, looks: list[RuleFile]) -> Rule | None:
        """From the rule files that came inside a pattern's. Those of colours alone are added to `looks`."""
        for file in _called(name, self._carried):
            if file.is_only_looks:
                looks.append(file)
                continue
            rule, shared = _rule_of(file, name), _called(_shared_name(file.name), self._carried)
            rule.name = file.name  # as the text that goes with it calls it
            return file.with_looks(rule, next(shared, None), file.text())
        return None

    def _in_folders(self, folders: Sequence[Path], name: str, looks: list[RuleFile]) -> Rule | None:
        for key in dict.fromkeys((library.folded(name), usual_name(name))):
            for path in library.files_named("rules", key, folders):
                file = self._read(path)
                if not file.is_only_looks:
                    return self._from_disk(file, path)
                looks.append(file)
        return None

    def _from_disk(self, file: RuleFile, path: Path) -> Rule:
        rule, shared = _rule_of(file, path.stem), path.with_name(f"{_shared_name(path.stem)}.rule")
        is_ours_alone = path.parent == library.folders("rules")[-1] and path.stem not in _IN_GOLLY
        if (is_ours_alone or path.suffix != ".rule") and rule.name == file.name:
            rule.file_text = rule.file_text or file.text()  # Nobody has a file of it to give to Golly.
        return file.with_looks(
            rule, self._read(shared) if not file.has_all_looks and shared.is_file() else None
        )

    def _looks_for(self, rule: Rule) -> Iterator[RuleFile]:
        """Colours under the name that Golly gives a built-in rule's file, such as B3_S23.rule."""
        folders = *self._folders[:-1], *self._last_folders
        paths = (folder / f"{rule.name.replace('/', '_')}.rule" for folder in folders)
        files = (*_called(rule.name, self._carried), *map(self._read, filter(os.path.isfile, paths)))
        return (file for file in files if file.is_only_looks)

    def _note_passed_over(self, name: str) -> None:
        for path in filter(os.path.isfile, (folder / f"{name}.rule" for folder in self._last_folders)):
            if path.absolute() not in self._sources.paths and not self._read(path).is_only_looks:
                note(f"{shown(path)} is not used, since the name {name} is known; give its path in `rule`")

    def _read(self, path: Path) -> RuleFile:
        from liferender.formats.rule_file import read_rule_file

        return read_rule_file(path, self._sources)

    def _unknown(self, name: str) -> InputError:
        file = f"{name[:60]}.rule"
        fix = f"Write a rule such as B3/S23, or put {file} beside the pattern file or in LIFERENDER_PATH."
        fix += " Or write the rule out in the scene, as its `states` and `cases`."
        if re.match(r"[.~]*[/\\]|\w+/[a-z]{4}", name):
            fix = "In a pattern file a rule is a name. To use a file, give its path in the scene's `rule`."
        elif "/" in name:
            fix = "Write birth and survival counts, as in B3/S23."
        elif self._takes_paths and (turns := re.fullmatch(r"(?i)ant|([LRUN]{2,60})", name)):
            fix = f"For an ant, give its turns: `rule: {{ant: {(turns[1] or 'LLRR').upper()}}}`."
        elif self._carried:
            fix = f"The rule that comes with the pattern is called {quoted(self._carried[0].name)}."
        elif meant := _misspelt(name, rule_names()):
            fix = f"Did you mean '{meant}'? If not, put {file} beside the pattern file."
        return InputError(f"there is no rule {quoted(name)}", fix)


def _built_in(name: str, dimensions: int | None) -> Rule | None:
    from liferender.life.rules.von_neumann import VARIANTS, VonNeumann

    for known in VARIANTS:
        if library.folded(known) == usual_name(name):
            return VonNeumann(known)
    return None if _unless_a_file(name) else parse_rule(notation_of(name) or name, dimensions)


def _rule_file(document: Document) -> RuleFile:
    from liferender.formats.rule_file import RuleFile

    return RuleFile(document)


def _unless_a_file(name: str) -> Rule | None:
    """Names that rule files have long gone by, so that a file of such a name comes first."""
    from liferender.life.rules.super_rules import parse_super
    from liferender.life.rules.unsupported import parse_unsupported

    if turns := re.fullmatch(r"(?is)ant\s+(.*)", name):
        from liferender.life.rules.ant import Ant

        return Ant(turns[1])
    if notation := notation_of(name, MCELL_RULES):
        return parse_rule(notation)
    try:
        return parse_super(name) or parse_unsupported(name)
    except InputError:
        return parse_unsupported(name)  # What is wrong with its base does not stop generation 0.


def _rule_of(file: RuleFile, name: str) -> Rule:
    """Our own rule of that name if the file is the same one, since more is known about ours."""
    rule = file.rule()
    for notation in filter(None, map(notation_of, (name, file.name))):
        if (ours := parse_rule(notation)) and not rule.needs_edges and ours.steps_like(rule):
            return ours
    return rule


def _is_notation(name: str, dimensions: int | None) -> bool:
    try:
        is_gollys = "/" in name or "," in name or re.fullmatch(_GOLLY_NOTATION, name)
        with muted():
            return bool(is_gollys and parse_rule(name, dimensions))
    except InputError:
        return False  # It may be a file's name. If not, the error comes again.


def _called(name: str, files: Iterable[RuleFile]) -> Iterator[RuleFile]:
    key = library.folded(name.replace("/", "_"))
    return (file for file in files if library.folded(file.name.replace("/", "_")) == key)


def _shared_name(name: str) -> str:
    """Foo-1 and Foo-2 take their colours from Foo-shared."""
    return f"{name.rpartition('-')[0]}-shared"


def _misspelt(name: str, names: Iterable[str]) -> str | None:
    """The name that this is a slip for. One with more on it, as tHighLife has, is another rule's."""
    from difflib import get_close_matches

    typed = library.folded(name[:100])
    known = {key: each for each in names if (key := library.folded(each)) not in typed}
    swapped = [key for key in known if sorted(key) == sorted(typed)]
    close = swapped or get_close_matches(typed, known, n=1, cutoff=0.87)
    return known[close[0]] if close else None


def _large_enough(board: Topology, rule: Rule) -> Topology:
    """Golly makes each side at least twice the rule's range."""
    if rule.radius == 1 or rule.dimensions == 1:
        return board
    if board.surface not in "PT" or any(board.shift):
        raise InputError("a rule with a range over 1 needs a plane (:P) or a plain torus (:T)")
    least = 2 * rule.radius
    return board._replace(rect=centred(max(board.rect.width, least), max(board.rect.height, least)))
