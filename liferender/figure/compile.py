"""From the plans of a scene's shots to its figure. Each shot is laid out once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from liferender.errors import InputError, Place, in_shot, located
from liferender.feedback import muted, note, progress
from liferender.figure.block import Arrangement, Crowded
from liferender.figure.board.block import boards_in
from liferender.figure.entries import grid_of
from liferender.figure.figure import Figure, LaidOutShot
from liferender.figure.layout.fitting import lay_out
from liferender.figure.layout.grid import Grid
from liferender.figure.medium import Medium
from liferender.geometry import Rect
from liferender.paint.picture import grayed
from liferender.plan import Purpose
from liferender.plan.shots import Plan, plans_of
from liferender.plan.time.timeline import Cue
from liferender.scene.spec import Paragraph, SceneSpec

_GROWTHS = 1, 1.5, 2, 3, 4, 6, 8


def compile_figure(scene: SceneSpec, purpose: Purpose) -> Figure:
    return figure_of(plans_of(scene, purpose))


def figure_of(plans: Sequence[Plan]) -> Figure:
    """Every shot is laid out and checked here, before any is drawn."""
    scene, grids, shots = plans[0].scene, [], []
    purpose, plans = plans[0].purpose, list(plans)
    medium = Medium(scene.style.dpi, scene.is_physical, purpose.is_exact, thrift=purpose.thrift.side)
    for index, plan in enumerate(plans):
        with in_shot(plan.shot.number), located(_size_place(plan)):
            if any(member.inset for group in plan.shot.root.groups() for member in group.members):
                from liferender.figure.layout.details import with_room_for_insets

                plans[index] = with_room_for_insets(
                    plan, lambda each: _bare_pages(each, _grids(each), medium, ())
                )
            grids.append(_grids(plans[index]))
    # Shots of one `view` keep room for the tallest of their captions, so that the board stays in place.
    alike = defaultdict[Rect | None, list[Grid]](list)
    for plan, own in zip(plans, grids, strict=True):
        alike[_steady_view(plan)] += own
    with progress("laying out", len(plans), "shots") as report:
        for plan, own in zip(plans, grids, strict=True):
            with in_shot(plan.shot.number):
                view = _steady_view(plan)
                pages = _pages(plan, own, _with_room(plan, own, medium), alike[view] if view else ())
                shots.append(_checked(plan, pages))
            report(1)
    if any(panel.marks for panel in scene.panels):
        from liferender.figure.marks.notes import check_marks

        check_marks([plan.boards for plan in plans])
    return Figure(shots, next(filter(None, _titles(shots)), "A cellular automaton"), scene.alt)


def _size_place(plan: Plan) -> Place | None:
    return plan.shot.root.place("page", "width", "height", "view", "style", "pattern")


def _grids(plan: Plan) -> list[Grid]:
    """One for each document of a class set, or else just one."""
    root, page = plan.shot.root, plan.scene.page
    grids = [grid_of(each, plan, without_insets=True) for each in (root.documents() if page else [root])]
    if not any(panel.legend or any(mark.legend for mark in panel.marks) for panel in plan.shot.panels):
        return grids
    from liferender.figure.blocks.legend import with_legends

    return [with_legends(grid, is_paged=bool(page)) for grid in grids]


def _steady_view(plan: Plan) -> Rect | None:
    panels = plan.shot.panels
    is_steady = plan.scene.is_film and plan.shot.root.style.safe and len(panels) == 1
    return panels[0].view if is_steady and isinstance(panels[0].view, Rect) else None


def _with_room(plan: Plan, grids: Sequence[Grid], medium: Medium) -> Medium:
    """Where the scene leaves their size open, cells grow until all its names have room."""
    panels = [panel for panel in plan.shot.panels if any(mark.least_cell > 1 for mark in panel.marks)]
    has_size = any(plan.canvas) or plan.scene.page or all(panel.style.cell_size for panel in panels)
    for growth in _GROWTHS if panels and not has_size and medium.thrift == 1 else ():
        try:
            with muted():
                (page,) = _pages(plan, grids, medium._replace(thrift=growth, may_grow=True), ())
                medium = medium._replace(thrift=growth)
                for part in page.parts:
                    part.check()
            break
        except Crowded:
            continue
        except InputError:  # It is past a limit, or has a fault that is told later.
            break
    return medium


def _bare_pages(
    plan: Plan, grids: Sequence[Grid], medium: Medium, alongside: Sequence[Grid]
) -> list[Arrangement]:
    with located(_size_place(plan)):
        if plan.scene.page:
            from liferender.figure.layout.pages import paginate

            return paginate(grids, medium, plan.scene.page)
        return [lay_out(grids[0], medium, *plan.canvas, alongside=alongside)]


def _pages(plan: Plan, grids: Sequence[Grid], medium: Medium, alongside: Sequence[Grid]) -> list[Arrangement]:
    root, pages = plan.shot.root, _bare_pages(plan, grids, medium, alongside)
    if all(member.detail_of is None for group in root.groups() for member in group.members):
        return pages
    from liferender.figure.layout.details import with_details

    return [with_details(page, plan) for page in pages]


def _checked(plan: Plan, pages: Sequence[Arrangement]) -> LaidOutShot:
    parts, background = [part for page in pages for part in page.parts], plan.shot.palette.dead
    for part in parts:
        part.check()
    background = grayed(background) if plan.shot.root.style.grayscale else background
    cues = [cue for part in parts for cue in part.cues(plan.timeline.end)]
    with located(cues[0].place if cues else plan.shot.timing.place("tween")):
        moments, rate = plan.timeline.moments(cues)
    _note_late_cue(plan, cues, is_played=moments[-1].frame > 0 or bool(plan.shot.timing.duration))
    return LaidOutShot(plan, pages, background, cues, moments, rate)


def _note_late_cue(plan: Plan, cues: Sequence[Cue], is_played: bool) -> None:
    """A still shows the last caption whatever its time, but not a mark that comes too late."""
    is_played = plan.scene.is_film or (is_played and plan.scene.is_animation)
    due = (cue for cue in cues if is_played or cue.start < cue.stop)
    if (late := max(due, key=lambda cue: cue.start, default=None)) and late.start >= plan.timeline.seconds:
        note(
            f"{float(late.start):g} s is past the animation's end, "
            f"at {float(plan.timeline.end):g} s; give it a longer `duration` or `hold`",
            late.place,
        )


def _titles(shots: Sequence[LaidOutShot]) -> Iterator[str]:
    """What a document might be called, best first: a card's title, a figure's, or its patterns' names."""
    roots = [shot.plan.shot.root for shot in shots]
    for content in (content for root in roots for content in root.contents()):
        if isinstance(content, Paragraph) and content.on_card == "title":
            yield content.text.plain
    for root, shot in zip(roots, shots, strict=True):
        if root.title and not root.title.fields:
            yield root.title.plain
        specs = (board.spec for page in shot.pages for board in boards_in(page.parts))
        names = (each.run.world.pattern.name for each in specs if not each.is_blank)
        yield ", ".join(filter(None, dict.fromkeys(names)))
