"""What an argument and the flags ask for, as a scene."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from liferender import library
from liferender.errors import InputError, Place
from liferender.project import Project
from liferender.scene.expand.overrides import Override, flag_value, parse_setting
from liferender.scene.loader import load_file, load_node
from liferender.scene.spec import SceneSpec
from liferender.scene.syntax.nodes import Node
from liferender.sources import STANDARD_INPUT, Sources, shown

_SCENE_KEY = r'(?im)(^|[{,]) *"?(pattern|recording|panels|extends|view)"? *:'
_JSON_BOARD = r'\A\s*(\Z|```|\[(?!\s*\{\s*"(?![xy]")))|"\w+"\s*:\s*\[\s*\[|"(cells|board|grid|rows)"\s*:\s*\['


class _Outputs(Override):
    """Each path of -o keeps the options of the scene's one output with that suffix, or with no path."""

    def applied(self, scene: Node) -> Node:
        own = scene.by_key().get("output")
        outputs = (own.items or [own]) if own else []
        paths = self.value.listing(_with_options(path, outputs) for path in self.value.items or [])
        return Override(self.keys, paths).applied(scene)


def _with_options(path: Node, outputs: Sequence[Node]) -> Node:
    suffix = Path(path.text).suffix.lower()
    named = [(each, each.by_key().get("path", each).text) for each in outputs]
    alike = [each for each, name in named if not name or Path(name).suffix.lower() == suffix]
    is_one_file = not re.search(r"(?i)\{(frame|generation|page)\b|[/\\]$", path.text)
    has_options = len(alike) == 1 and alike[0].pairs
    return Override(["path"], path).applied(alike[0]) if has_options and is_one_file else path


class Flags(NamedTuple):
    """The flags that change a scene."""

    outputs: Sequence[str] = ()
    settings: Sequence[str] = ()
    styles: Sequence[str] = ()
    generations: str | None = None
    rule: str | None = None
    quiet: bool = False

    def overrides(self) -> list[Override]:
        overrides = [parse_setting(setting) for setting in self.settings]
        overrides += [Override(["style", ""], flag_value("--style", style)) for style in self.styles]
        if self.generations is not None:
            overrides.append(Override(["generations"], flag_value("--generations", self.generations)))
        if self.rule is not None:
            overrides.append(Override(["rule"], flag_value("--rule", self.rule)))
        if self.outputs:
            paths = [Node(Place("-o"), Path.cwd(), path) for path in self.outputs]
            overrides.append(_Outputs(["output"], paths[0].listing(paths)))
        return overrides

    def load(self, argument: str, sources: Sources) -> SceneSpec:
        overrides = self.overrides()
        sources.trust([argument, *(text for each in overrides for text in each.value.texts())])
        with sources.discreetly():
            if not is_scene(argument):
                value = Node(None, Path.cwd(), f"./{argument}" if _is_bare_file(argument) else argument)
                is_model = library.find("models", value.text) and not library.find("patterns", argument)
                scene = value.mapping([(Node(None, value.folder, "rule" if is_model else "pattern"), value)])
                return load_node(scene, _scene_name(argument), overrides, sources)
            if argument != "-":
                return load_file(Path(argument), overrides, sources)
            from liferender.scene.syntax.yaml_text import from_yaml

            node = from_yaml(sources.read_text(STANDARD_INPUT), shown(STANDARD_INPUT), Path.cwd())
            return load_node(node, "scene", overrides, sources)


def sources_for(argument: str) -> Sources:
    """A pattern, and a scene on standard input, count as a scene in the working directory."""
    return Sources(Project.around(Path(argument).parent if is_scene(argument) else Path()))


def is_scene(argument: str) -> bool:
    """A YAML file; JSON, unless it holds only a board; standard input, if it has a scene's keys."""
    if argument == "-" and not _is_bare_file(argument):
        return bool(re.search(_SCENE_KEY, _text_at(STANDARD_INPUT)))
    if argument.lower().endswith(".json"):  # A pipe with such a name can be read only once.
        text = _text_at(Path(argument)) if os.path.isfile(argument) else "{}"
        return bool(re.search(_SCENE_KEY, text) or not re.search(_JSON_BOARD, text))
    return argument.lower().endswith((".yaml", ".yml"))


def _text_at(path: Path) -> str:
    """Empty if it cannot be read, which its reader will explain."""
    sources = Sources(Project.around(path.parent))
    sources.trust([str(path)])
    try:
        return sources.read_text(path)
    except InputError:
        return ""


def _scene_name(pattern: str) -> str:
    """What {scene} stands for when there is no scene file."""
    if library.looks_like_path(pattern) and os.path.isfile(pattern):
        return Path(pattern.removesuffix(".gz")).stem
    return pattern if pattern.replace("-", "_").isidentifier() else "pattern"


def _is_bare_file(argument: str) -> bool:
    return (
        not library.looks_like_path(argument)
        and os.path.isfile(argument)
        and not library.find("patterns", argument)
    )
