"""Builds a `SceneSpec` from nodes: it expands, then reads, and reports all that is wrong at once."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from liferender.errors import Problems
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.scene.expand import Draft, Expander
from liferender.scene.expand.inheritance import Branch, Keys
from liferender.scene.expand.overrides import Override
from liferender.scene.groups import GroupReader
from liferender.scene.keys.table import SCENE
from liferender.scene.looks.palette import palette_for
from liferender.scene.outputs import OUTPUT, read_output
from liferender.scene.panels import PanelReader
from liferender.scene.spec import Diagram, Group, SceneSpec, Shot
from liferender.scene.syntax.forms import filled
from liferender.scene.syntax.nodes import Node
from liferender.scene.templates import fill_early, with_fallbacks
from liferender.scene.timing import VIDEO_FPS, Timing
from liferender.sources import Sources


def load_file(path: Path, overrides: Sequence[Override] = (), sources: Sources | None = None) -> SceneSpec:
    from liferender.scene.syntax.yaml_text import from_file

    sources = sources or Sources()
    return load_node(from_file(path, "scene", SCENE.keys, sources), path.stem, overrides, sources)


def load_node(
    node: Node, name: str, overrides: Sequence[Override] = (), sources: Sources | None = None
) -> SceneSpec:
    sources, problems = sources or Sources(), Problems()
    drafts = Expander(node, overrides, sources, problems).drafts()
    read = _SceneReader(name, node.folder, sources, problems).scene
    if is_varied := any(draft.keys.fields.mentions("vary") or draft.keys.labels for draft in drafts):
        from liferender.scene.expand.series import for_each_copy

        copies = [(draft.keys.labels, partial(read, draft)) for draft in drafts]
        scenes = for_each_copy(copies, drafts[0].keys.fields.place_of("vary"), problems)
    else:
        scenes = list(map(read, drafts))
    problems.raise_any()
    _check_variants(drafts[0], scenes[0], problems)
    problems.raise_any()
    for shot in scenes[0].shots:
        _note_unused_keys(shot, scenes[0])
    return scenes[0]._replace(is_varied=is_varied, other_files=scenes[1:])


class _SceneReader:
    """What it gives is whole only if there are no `problems`."""

    def __init__(self, name: str, folder: Path, sources: Sources, problems: Problems) -> None:
        self._name, self._folder, self._sources, self._problems = name, folder, sources, problems
        self._panels = PanelReader(sources, problems)
        self._groups = GroupReader(self._panels, problems)

    def scene(self, draft: Draft) -> SceneSpec:
        keys, fields, shots = draft.keys, draft.keys.fields, list[Shot]()
        for branch in draft.shots:
            with self._problems.in_shot(branch.number, branch.keys.fields.place):
                shots.append(self._shot(branch, keys))
        if page := fields.get("page"):
            from liferender.scene.pages import check_page

            with self._problems.catching(fields.place_of("page")):
                check_page(fields, self._panels.style(keys).dpi)
        is_film = fields.mentions("shots")
        moves = not page and (is_film or any(map(_moves, shots)))
        scene = filled(
            SceneSpec,
            fields,
            name=self._name,
            shots=shots,
            film_fps=fields.get("fps", VIDEO_FPS) if is_film else None,
            is_animation=moves,
            sources=self._sources,
            output=[],
            alt=fill_early(fields.get("alt", ""), keys.labels, is_template=False),
        )
        usual, outputs = "{scene}." + ("pdf" if page else "gif" if moves else "png"), []
        for asked in draft.outputs or [OUTPUT.value_of(Node(fields.place, self._folder, usual))]:
            with self._problems.catching(asked.place):
                outputs.append(read_output(asked, self._name, with_fallbacks(keys.labels, scene.labels())))
        return scene._replace(
            output=outputs, is_animation=moves or any(output.format.is_animation for output in outputs)
        )

    def _shot(self, branch: Branch, scene: Keys) -> Shot:
        fields, root = branch.keys.fields, self._groups.group(branch)
        if branch.number:  # It has its film's canvas.
            style = root.style._replace(dpi=self._panels.style(scene).dpi, max_width=None, max_height=None)
            root = root._replace(
                width=scene.fields.get("width"), height=scene.fields.get("height"), style=style
            )
        rules = [panel.world.rule for panel in root.panels() or (plot.panel for plot in root.plots())]
        rules = rules or [each.diagram for each in root.contents() if isinstance(each, Diagram)]
        # A rule's own background spreads over the picture if all panels have that rule, but not over paper.
        is_rules_own = len({rule.name for rule in rules}) == 1 and "page" not in scene.fields
        palette = palette_for(root.style, rules[0] if is_rules_own else None)
        if palette.has_rules_ground and palette.dead.is_vivid:  # It is a state like any other, and no paper.
            palette = palette_for(root.style, None)
        shot = filled(
            Shot, fields, root=root, timing=filled(Timing, fields), palette=palette, number=branch.number
        )
        _check_tween(shot, self._problems)
        _check_reveal(shot, self._problems)
        return shot


def _lays_out_time(root: Group) -> bool:
    """Whether generations stand side by side anywhere, rather than follow each other as frames."""
    layouts = {group.layout for group in root.groups()} | {panel.layout for panel in root.panels()}
    return bool(layouts & {"strip", "spacetime"})


def _moves(shot: Shot) -> bool:
    is_timed = any(each.keyframes or each.generations is not None or each.is_recorded for each in shot.panels)
    return (is_timed or bool(shot.timing.duration)) and not _lays_out_time(shot.root)


def _check_tween(shot: Shot, problems: Problems) -> None:
    tween, place = shot.timing.tween, shot.timing.place("tween")
    if tween is True and not shot.has_keyframes and not problems.found:
        fix = "Give the pictures to a frame, such as `tween: 4`."
        problems.add("`tween: true` needs `keyframes`", fix, place)
    if tween > 1 and shot.has_keyframes:
        problems.add("with `keyframes`, `fps` gives the number of pictures", "Use `tween: true`.", place)


def _check_reveal(shot: Shot, problems: Problems) -> None:
    for panel in [] if shot.plots or _lays_out_time(shot.root) else shot.panels:
        if panel.reveal is not None:
            fix = "Add `layout: strip`."
            problems.add("`reveal` needs a strip or a space-time diagram", fix, panel.place("reveal"))


def _check_variants(draft: Draft, scene: SceneSpec, problems: Problems) -> None:
    """Variants must differ in something: a soup, a rule's draws, or a text that names them."""
    leaves = [leaf.keys for shot in draft.shots for leaf in shot.leaves()]
    asking = next((keys for keys in leaves if any(keys.variants) or "variant" in keys.labels), None)
    if not asking or any(panel.world.seed is not None for shot in scene.shots for panel in shot.timed_panels):
        return
    around = [keys for leaf in (draft.keys, *leaves) for keys in leaf.outwards()]
    nodes = {node for keys in around for name, node in keys.fields.nodes.items() if name != "output"}
    if not any("{variant" in text.lower() for node in nodes for text in node.texts()):
        stating = (keys.fields for keys in asking.outwards() if "variant" in keys.fields)
        problems.add(
            "`variant` changes only what is random, and nothing here is, so the variants would all be alike",
            "Use a soup such as `pattern: {random: 0.4, size: 8x8}`, or remove `variant`.",
            next(stating, asking.fields).place_of("variant"),
        )


def _note_unused_keys(shot: Shot, scene: SceneSpec) -> None:
    """Keys that are valid, but do nothing where they stand."""
    root, panels = shot.root, shot.panels
    for group in root.groups():
        if group.layout == "rows" and group.columns:
            note("`layout: rows` gives each panel a row, whatever `columns` says", group.place("columns"))
    if not scene.page and any(member.page_break for member in root.members):
        note("`page_break` does nothing without `page`")
    used = {panel.place("margin") for panel in panels if not isinstance(panel.view, Rect)}
    for panel in panels:
        if panel.margin is not None and panel.place("margin") not in used:
            note("`margin` is for automatic views; a rectangle is shown exactly", panel.place("margin"))
    if not scene.is_film:
        _note_pace_of_strips(shot)
        _note_outermost_keys(shot)


def _note_pace_of_strips(shot: Shot) -> None:
    key = next(filter(shot.timing.place.has, ("duration", "fps", "hold", "tween")), None)
    if key and not shot.plots and {panel.layout for panel in shot.panels} == {"strip"}:
        note(
            f"`{key}` moves nothing, as a strip shows all its generations at once; "
            "for an animation, leave out `layout: strip`"
        )


def _note_outermost_keys(shot: Shot) -> None:
    """Files that were made to stand alone have a `dpi` and a `max_width` of their own, and get no note."""
    if any(group.place.has("extends") for group in shot.root.groups()):
        return
    for panel in shot.panels:
        for key in () if panel.place.has("extends") else ("dpi", "max_width", "max_height"):
            if getattr(panel.style, key) != getattr(shot.root.style, key):
                note(f"a picture has one `{key}`, so set it in the outermost style", panel.place("style"))
