"""Builds a `SceneSpec` from nodes, and reports all that is wrong with it at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from liferender.errors import Problems, located
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.scene.expand.inheritance import KeyReader, Keys
from liferender.scene.expand.overrides import Override
from liferender.scene.groups import GroupReader
from liferender.scene.keyframes import check_tween, film_canvas
from liferender.scene.keys import SCENE
from liferender.scene.looks.palette import Palette, palette_for
from liferender.scene.looks.style import STYLE
from liferender.scene.outputs import path_node, read_output
from liferender.scene.pages import read_page
from liferender.scene.panels import PanelReader
from liferender.scene.spec import Group, Plot, SceneSpec, Shot
from liferender.scene.syntax.forms import INVALID, Fields
from liferender.scene.syntax.nodes import Node, from_yaml
from liferender.scene.templates import fill_early, with_fallbacks
from liferender.scene.timing import read_timing
from liferender.scene.worlds.patterns import PatternReader
from liferender.sources import Sources, shown

if TYPE_CHECKING:
    from liferender.scene.expand.series import Series


def load_file(path: Path, overrides: Sequence[Override] = (), sources: Sources | None = None) -> SceneSpec:
    sources = sources or Sources()
    node = from_yaml(sources.read_yaml(path, "scene", SCENE.keys), shown(path), path.absolute().parent)
    return load_node(node, path.stem, overrides, sources)


def load_node(
    node: Node, name: str, overrides: Sequence[Override] = (), sources: Sources | None = None
) -> SceneSpec:
    sources, problems = sources or Sources(), Problems()
    own, top_styles = _read_own_keys(node, overrides, problems)
    site_styles = (
        SCENE.read(each.applied(node.mapping([])), problems) for each in overrides if each.is_site_style
    )
    reader, patterns = KeyReader(sources, problems, list(site_styles)), PatternReader(sources)
    keys = reader.of_scene(own)

    def scene_of(outputs: Sequence[Node | Fields], keys: Keys) -> SceneSpec:
        panels = PanelReader(sources, patterns, problems, top_styles, keys.fields)
        if "shots" in keys.fields or keys.fields.is_invalid("shots"):
            from liferender.scene.expand.shots import ShotReader

            shot_scene = partial(
                _scene, name=name, folder=node.folder, asked=[], varied={}, sources=sources, problems=problems
            )
            shots = ShotReader(keys, reader, panels, sources, problems, shot_scene)
            root = shots.whole(found := shots.shots())
            return _scene(root, name, node.folder, outputs, keys.labels, sources, problems, found)
        root = GroupReader(reader, panels, sources, problems).group(keys)
        return _scene(root, name, node.folder, outputs, keys.labels, sources, problems)

    asked = own.get("output", [])
    outputs = asked if isinstance(asked, list) else [asked]
    scenes = []
    if "vary" not in keys.fields:
        scenes.append(scene_of(outputs, keys))
    else:
        from liferender.scene.expand.series import Series, pin

        pin(keys, overrides)
        with problems.catching(keys.fields.place_of("vary")):
            series = Series(keys, reader, sources, problems)
            for names, shared in _by_varied_keys(outputs, series).items():
                scenes += series.scenes(names, partial(scene_of, shared))
    problems.raise_any()
    _note_unused_keys(scenes[0])
    return scenes[0]._replace(is_varied="vary" in keys.fields, other_files=scenes[1:])


def _by_varied_keys(
    outputs: Sequence[Node | Fields], series: "Series"
) -> dict[tuple[str, ...], list[Node | Fields]]:
    """Outputs that name the same varied keys show the same scenes."""
    shared = defaultdict(list)
    for output in outputs:
        with located(output.place):
            shared[series.named_in([path_node(output).text])].append(output)
    return shared or {(): []}


def _scene(
    root: Group,
    name: str,
    folder: Path,
    asked: Sequence[Node | Fields],
    varied: Mapping[str, str],
    sources: Sources,
    problems: Problems,
    shots: Sequence[Shot] = (),
) -> SceneSpec:
    """It is whole only if there are no `problems`."""
    fields, panels, page = root.source, root.panels(), None
    with problems.catching(fields.place_of("page")):
        page = read_page(fields, root.style.dpi)
    is_film = bool(shots) or any(panel.keyframes for panel in panels)
    if not shots:  # Each shot has been checked as a scene of its own.
        check_tween(fields, is_film, problems)
        _check_reveal(root, problems)
    moves = not page and (bool(shots) or _moves(root))
    usual = "{scene}." + ("pdf" if page else "gif" if moves else "png")
    outputs = []
    for node in asked or [Node(fields.place, folder, usual)]:
        with problems.catching(node.place):
            outputs.append(read_output(node, name, with_fallbacks(varied, root.labels())))
    return SceneSpec(
        name=name,
        root=_on_film_canvas(root) if (is_film or root.style.safe) and not page else root,
        panels=panels,
        page=page,
        alt=fill_early(fields.get("alt", ""), varied, is_template=False),
        timing=read_timing(fields, is_film),
        palette=_film_palette(shots) if shots else _page_palette(root),
        outputs=outputs,
        names_outputs="output" in fields,
        is_animation=moves or any(output.format.is_animation for output in outputs),
        sources=sources,
        shots=shots,
    )


def _read_own_keys(node: Node, overrides: Sequence[Override], problems: Problems) -> tuple[Fields, list[Any]]:
    """Also the layers of style that lie over every panel's."""
    top_styles = []
    for override in overrides:
        if layer := override.style_layer:
            top_styles.append(STYLE.read(layer, problems))
        elif not override.is_site_style and (node.pairs is not None or node.is_blank):
            node = override.applied(node)
    if (own := SCENE.read(node, problems)) is INVALID:
        problems.raise_any()
    return own, [layer for layer in top_styles if layer is not INVALID]


def _lays_out_time(root: Group) -> bool:
    """Whether generations stand side by side anywhere, rather than follow each other as frames."""
    layouts = {group.layout for group in root.groups()} | {panel.layout for panel in root.panels()}
    return bool(layouts & {"strip", "spacetime"})


def _moves(root: Group) -> bool:
    is_timed = any(panel.keyframes or panel.generations is not None for panel in root.panels())
    return (is_timed or "duration" in root.source) and not _lays_out_time(root)


def _check_reveal(root: Group, problems: Problems) -> None:
    has_plot = any(isinstance(each.content, Plot) for group in root.groups() for each in group.members)
    for panel in [] if has_plot or _lays_out_time(root) else root.panels():
        if panel.reveal is not None:
            fix = "Add `layout: strip`."
            problems.add("`reveal` needs a strip or a space-time diagram", fix, panel.place("reveal"))


def _on_film_canvas(root: Group) -> Group:
    if any(group.width or group.height for group in root.groups()[1:]):
        return root
    width, height = film_canvas(root.width, root.height)
    return root._replace(width=width, height=height)


def _page_palette(root: Group) -> Palette:
    """A rule's own background spreads over the picture if all panels have that rule, but not over paper."""
    panels = root.panels()
    has_one_rule = len({panel.world.rule.name for panel in panels}) == 1
    return palette_for(
        root.style, panels[0].world.rule if has_one_rule and "page" not in root.source else None
    )


def _film_palette(shots: Sequence[Shot]) -> Palette:
    """A film is as transparent as its most transparent shot."""
    return min((shot.scene.palette for shot in shots), key=lambda palette: palette.dead.alpha)


def _note_unused_keys(scene: SceneSpec) -> None:
    """Keys that are valid, but do nothing where they stand."""
    _note_margins(scene)
    _note_outermost_keys(scene)
    for group in scene.root.groups():
        if group.layout == "rows" and group.columns:
            note("`layout: rows` gives each panel a row, whatever `columns` says", group.place("columns"))
    if not scene.page and any(member.starts_page for member in scene.root.members):
        note("`page_break` does nothing without `page`")
    has_variants = any("variant" in panel.varied for panel in scene.panels)
    if has_variants and all(panel.world.seed is None for panel in scene.panels):
        note("`variant` changes only `random` patterns, and there are none, so the variants are all alike")


def _note_margins(scene: SceneSpec) -> None:
    used = {panel.place("margin") for panel in scene.panels if not isinstance(panel.view, Rect)}
    for panel in scene.panels:
        if panel.margin is not None and panel.place("margin") not in used:
            note("`margin` is for automatic views; a rectangle is shown exactly", panel.place("margin"))


def _note_outermost_keys(scene: SceneSpec) -> None:
    """Files that were made to stand alone have a `dpi` and a `max_width` of their own, and get no note."""
    if any("extends" in group.source for group in scene.root.groups()):
        return
    for panel in scene.panels:
        for key in ("dpi", "max_width") if "extends" not in panel.source else ():
            if getattr(panel.style, key) != getattr(scene.style, key):
                note(f"a picture has one `{key}`, so set it in the outermost style", panel.place("style"))
