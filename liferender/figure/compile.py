"""From a scene to a figure, in steps that each make something new from the last.

Generations are selected, views are framed around them, and boards are laid out. A loop depends on its
view, which may depend on the canvas; so a scene with loops is first laid out in draft.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from liferender.errors import located
from liferender.feedback import note
from liferender.figure.block import Arrangement, Part
from liferender.figure.board.block import BoardPart, boards_in
from liferender.figure.entries import BlockInputs, grid_of
from liferender.figure.figure import Figure
from liferender.figure.layout.fitting import lay_out
from liferender.figure.layout.grid import Grid
from liferender.figure.medium import ExactMedium, Medium
from liferender.paint.picture import grayed
from liferender.plan.time.clock import Clock, clock_for
from liferender.plan.time.expectations import check_expectations
from liferender.plan.time.selection import DEFAULT_GENERATIONS, Selection, counted, runs_of, selected
from liferender.plan.view.camera import Camera
from liferender.plan.view.views import Framing, frame, with_common_views
from liferender.record.run import Run
from liferender.scene.spec import Group, SceneSpec
from liferender.scene.timing import Pace


class Purpose(NamedTuple):
    """All that a figure knows of the output that it is for."""

    is_animated: bool  # matters only to the default generations
    is_exact: bool  # matters only to sizes in lengths


class Plan(NamedTuple):
    """A scene whose generations are final. Files of cells need no more than this."""

    scene: SceneSpec
    pace: Pace
    medium: Medium
    selections: Sequence[Selection]
    views: Sequence[Sequence[Camera]]  # for each selection, the cameras that its loop relies on, if any
    plots: Sequence[Selection]


def compile_figure(scene: SceneSpec, purpose: Purpose) -> Figure:
    return figure_of(plan_of(scene, recordings_for(scene), purpose))


def recordings_for(scene: SceneSpec) -> list[Run]:
    """One for each board's panel, and then one for each plot."""
    return runs_of(scene.timed_panels)


def plan_of(scene: SceneSpec, runs: Sequence[Run], purpose: Purpose) -> Plan:
    medium = (ExactMedium if purpose.is_exact else Medium)(scene.style.dpi, scene.is_physical)
    panels, pace, boards = scene.timed_panels, scene.timing.plain_pace, len(scene.panels)
    if is_paced := scene.chooses_its_pace:
        from liferender.plan.time import pacing

        panels, pace = pacing.with_steps(scene, runs, purpose.is_animated)
    # A plot shows a run of generations even in a still.
    timed = [
        selected(panel, run, purpose.is_animated or index >= boards)
        for index, (panel, run) in enumerate(zip(panels, runs, strict=True))
    ]
    plan = Plan(scene, pace, medium, timed[:boards], [()] * boards, timed[boards:])
    if any(selection.timeline.loops for selection in plan.selections):
        plan = _with_closed_loops(plan)
    timed = [*plan.selections, *plan.plots]
    if is_paced:
        timed, pace = pacing.with_rate(scene, timed, pace)
    check_expectations(timed)
    return plan._replace(pace=pace, selections=timed[:boards], plots=timed[boards:])


def figure_of(plan: Plan) -> Figure:
    scene = plan.scene
    pages = _with_details_framed(_laid_out(plan, _framings(plan)), scene.root)
    parts = [part for page in pages for part in page.parts]
    if any(selection.panel.marks for selection in plan.selections):
        from liferender.figure.marks.notes import check_marks

        check_marks(plan.selections)
    for part in parts:
        part.check()
    boards, background = boards_in(parts), scene.palette.dead
    return Figure(
        pages=pages,
        clock=_clock_of(plan, parts),
        background=grayed(background) if scene.style.grayscale else background,
        is_gray=scene.style.grayscale,
        dpi=scene.style.dpi,
        is_exact=isinstance(plan.medium, ExactMedium),
        title=_document_title(scene.root, boards),
        alt=scene.alt,
    )


def _clock_of(plan: Plan, parts: Sequence[Part]) -> Clock:
    scene, motions = plan.scene, [motion for part in parts if (motion := part.motion)]
    with located(scene.place("tween")):
        clock = clock_for(plan.pace, motions, any(panel.keyframes for panel in scene.panels))
    cues = [cue for part in parts for cue in part.cues(clock.end)]
    is_played = scene.timing.film_fps or (
        scene.is_animation and (len(clock.durations) > 1 or scene.timing.duration)
    )
    # A still shows the last caption whatever its time, but not a mark that comes too late.
    late = max(
        (cue for cue in cues if is_played or cue.start < cue.stop), key=lambda cue: cue.start, default=None
    )
    if late and late.start >= sum(clock.durations):
        note(
            f"{float(late.start):g} s is past the animation's end, "
            f"at {float(clock.end):g} s; give it a longer `duration` or `hold`",
            late.place,
        )
    with located(cues[0].place if cues else None):
        return clock.with_cues(cues)


def _with_details_framed(pages: list[Arrangement], root: Group) -> list[Arrangement]:
    if all(member.detail_of is None for group in root.groups() for member in group.members):
        return pages
    from liferender.figure.layout.details import with_callouts

    return [with_callouts(page, root) for page in pages]


def _document_title(root: Group, boards: Sequence[BoardPart]) -> str:
    if root.title and not root.title.fields:
        return root.title.plain
    specs = (board.block.spec for board in boards)
    names = dict.fromkeys(each.run.world.pattern.name for each in specs if not each.is_blank)
    return ", ".join(filter(None, names)) or "A cellular automaton"


def _framings(plan: Plan) -> list[Framing]:
    pairs = zip(plan.selections, plan.views, strict=True)
    framings = [Framing(each, cameras) if cameras else frame(each, plan.pace.fps) for each, cameras in pairs]
    return with_common_views(framings)


def grid_for(plan: Plan) -> Grid:
    """The figure's blocks before they have sizes or places, for a web page that wraps them itself."""
    return grid_of(plan.scene.root, _block_inputs(plan, _framings(plan)))


def _block_inputs(plan: Plan, framings: Sequence[Framing]) -> BlockInputs:
    plotted = {plot.panel.number: _in_step_with_its_board(plot, plan.selections) for plot in plan.plots}
    return BlockInputs({each.selection.panel.number: each for each in framings}, plotted, plan.scene.palette)


def _laid_out(plan: Plan, framings: Sequence[Framing]) -> list[Arrangement]:
    scene, root = plan.scene, plan.scene.root
    with located(scene.place("page", "width", "height", "view", "style", "pattern")):
        inputs = _block_inputs(plan, framings)
        grids = [grid_of(each, inputs) for each in (root.documents() if scene.page else [root])]
        if any(panel.has_legend or any(mark.legend for mark in panel.marks) for panel in scene.panels):
            from liferender.figure.blocks.legend import with_legends

            grids = [with_legends(grid, is_paged=bool(scene.page)) for grid in grids]
        if scene.page:
            from liferender.figure.layout.pages import paginate

            return paginate(grids, plan.medium, scene.page)
        return [lay_out(grids[0], plan.medium, root.width, root.height)]


def _in_step_with_its_board(plot: Selection, boards: Sequence[Selection]) -> Selection:
    def timing(each: Selection) -> tuple[object, ...]:
        return each.run, each.panel.generations, each.panel.start, each.panel.step

    twins = (each for each in boards if timing(each) == timing(plot) and len(each.timeline.generations) > 1)
    return plot._replace(timeline=next(twins, plot).timeline)


def _boards(pages: Sequence[Arrangement]) -> list[BoardPart]:
    return [board for page in pages for board in boards_in(page.parts)]


def _with_closed_loops(plan: Plan) -> Plan:
    framings = _framings(plan)
    draft = {board.block.spec.panel.number: board for board in _boards(_laid_out(plan, framings))}
    closed = [_closed(each, draft[each.selection.panel.number]) for each in framings]
    from liferender.plan.time.loops import in_step

    selections = in_step([each.selection for each in closed], plan.scene.place("generations", "panels"))
    return plan._replace(selections=selections, views=[each.cameras for each in closed])


def _closed(framing: Framing, draft: BoardPart) -> Framing:
    """Without cameras, if they no longer suit its generations."""
    selection, panel = framing.selection, framing.selection.panel
    if panel.layout != "strip":
        # The view may have grown to fill a canvas.
        framing = framing._replace(cameras=[replace(draft.block.spec.camera, shown=draft.shown)])
    if not selection.timeline.loops:
        return framing
    from liferender.plan.time.loops import close_loop

    with located(panel.place("generations")):
        timeline = close_loop(selection, framing.camera, draft.viewport.scale.shrink)
    keeps_view = timeline and len(framing.cameras) == 1
    selection = selection._replace(timeline=timeline or counted(panel, DEFAULT_GENERATIONS))
    return Framing(selection, framing.cameras if keeps_view else ())
