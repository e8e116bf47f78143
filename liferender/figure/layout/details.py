"""Details: a frame and lines say which part of a board another enlarges. An inset lies on that board."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise, starmap
from math import hypot
from typing import NamedTuple

import numpy as np

from liferender.errors import InputError
from liferender.feedback import muted, note
from liferender.figure.block import Arrangement, Part, Sketch
from liferender.figure.board.block import BoardPart, boards_in
from liferender.figure.entries import grid_of
from liferender.figure.layout.fitting import scaled_to_fit
from liferender.figure.marks.sheet import Sheet
from liferender.geometry import Area, Point, Position, Segment, part_way, polyline
from liferender.paint.picture import Box, Path
from liferender.plan.shots import Plan
from liferender.scene.marks import Mark
from liferender.scene.spec import Content, Group, Member, Panel

_SMALLEST_FRAME, _INSET_MARGIN = 0.4, 0.7  # ems
_USUAL_INSET = 1 / 3  # of the board's width
_ACCENTS = [f"accent{number}" for number in (2, 1, 3, 4, 5, 6)]  # for the details of one board, in turn
_OUTWARD = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
_MOST_TRIES, _GLIMPSES = 8, 40  # at making room for insets; and frames that are looked at for that
_MOVE_IT = "Choose another corner or side, or give it a smaller `width`."


class _Link(NamedTuple):
    whole: BoardPart
    detail: BoardPart
    frame: Area  # where the detail's cells lie on the whole, which it may reach beyond
    accent: str


def with_details(page: Arrangement, plan: Plan) -> Arrangement:
    """With its insets, and with every detail framed and joined to its place."""
    parts, links, counts = list(page.parts), list[_Link](), Counter[int]()
    boards = {board.spec.panel.number: board for board in boards_in(parts)}
    insets = list[tuple[BoardPart, Area, Member]]()
    for number, member in _details(plan.shot.root):
        accent = _ACCENTS[counts[number] % len(_ACCENTS)]
        counts[number] += 1
        if (whole := boards.get(number)) and member.inset:
            area, own = _inset(member, whole, plan)
            boards |= {board.spec.panel.number: board for board in boards_in(own)}
            parts += own
            insets.append((whole, area, member))
            if _hider(whole)(area):
                note(
                    "this inset hides live cells; give its board a larger `view`, or move it",
                    member.place("inset"),
                )
        if whole and (detail := boards.get(_number_of(member.content))):
            links.append(_Link(whole, detail, _frame(whole, detail), accent))
    for index, (whole, area, member) in enumerate(insets):
        if any(board is whole and area.overlap(other) for board, other, _ in insets[:index]):
            raise InputError("this inset would lie on another", _MOVE_IT, member.place("inset"))
        if any(link.whole is whole and area.overlap(link.frame) for link in links):
            raise InputError("this inset would hide cells that are enlarged", _MOVE_IT, member.place("inset"))
    covers = {part: covered for part in parts if (covered := part.covered)}
    return page._replace(parts=[*parts, *(_callout(link, covers) for link in links)])


def with_room_for_insets(plan: Plan, pages_of: Callable[[Plan], Sequence[Arrangement]]) -> Plan:
    """Automatic views grow until no inset hides live cells. Insets grow too, so that takes several tries."""
    for _ in range(_MOST_TRIES):
        with muted():
            boards = {
                each.spec.panel.number: each for page in pages_of(plan) for each in boards_in(page.parts)
            }
            steps = {
                number: step
                for number, member in _details(plan.shot.root)
                if member.inset and (whole := boards.get(number))
                if (step := _step_aside(whole, _inset(member, whole, plan)[0], member.inset))
            }
        if not steps:
            break
        tracks = [
            track._replace(cameras=[each.extended(*step) for each in track.cameras])
            if (step := steps.get(track.panel.number))
            else track
            for track in plan.timeline.tracks
        ]
        plan = plan._replace(timeline=replace(plan.timeline, tracks=tracks))
    return plan


def _hider(whole: BoardPart) -> Callable[[Area], bool]:
    """Tells whether an area of the board has live cells in it."""
    glimpses = [] if whole.spec.is_blank else Sheet(whole.spec, whole.viewport).glimpses(Mark(), _GLIMPSES)
    return lambda area: any(each.hidden_by([area]) for each in glimpses)


def _step_aside(whole: BoardPart, inset: Area, side: str) -> Point | None:
    """The fewest cells by which an inset must move outward to hide none, if its board's view may grow."""
    ways = [
        way for name, way in _OUTWARD.items() if name in side and not (way[1] and whole.spec.is_spacetime)
    ]
    size = whole.viewport.cell_size
    inset = inset.grown(size, size)  # so that it touches none either
    if not (ways and whole.spec.camera.is_automatic and (hides := _hider(whole))(inset)):
        return None

    def least(dx: int, dy: int) -> Point:
        steps = ((dx * cells, dy * cells) for cells in count(1))
        return next((x, y) for x, y in steps if not hides(inset.moved(x * size, y * size)))

    seamless = (step for step in starmap(least, ways) if _keeps_loop(whole, step))
    return min(seamless, key=lambda step: hypot(*step), default=None)


def _keeps_loop(whole: BoardPart, step: Point) -> bool:
    """A loop was closed only on the ground that was then in view."""
    track, view = whole.spec.track, whole.viewport.cells.moved(*step)
    if not track.loops:
        return True
    ends = track.run.through([track.generations[0], track.generations[-1] + track.step])
    first, last = (each.window(view, whole.viewport.scale.shrink).copy() for each in ends)
    return np.array_equal(first, last)


def _number_of(content: Content) -> int:
    content = content.members[0].content if isinstance(content, Group) else content
    return content.number if isinstance(content, Panel) else -1


def _details(root: Group) -> Iterator[tuple[int, Member]]:
    """Each with the number of the panel that it enlarges."""
    for group in root.groups():
        for member in group.members:
            if member.detail_of is not None:
                yield _number_of(group.members[member.detail_of].content), member


def _inset(member: Member, whole: BoardPart, plan: Plan) -> tuple[Area, list[Part]]:
    content, medium, board = member.content, whole.room.medium, whole.viewport.safe_area
    assert isinstance(content, Group | Panel) and member.inset
    if isinstance(group := content, Panel):
        group = Group([Member(content)], content.style, has_panels=False)
    grid = replace(grid_of(group, plan), is_outermost=False, keeps_cell_size=False)
    margin = medium.up(_INSET_MARGIN * whole.viewport.font_size)
    width, height = board.width - 2 * margin, board.height - 2 * margin
    usual = width if group.height else _USUAL_INSET * whole.area.width
    room = whole.room._replace(
        width=min(width, medium.length(group.width) if group.width else usual),
        height=min(height, medium.length(group.height) if group.height else height),
    )
    inset = grid.arrange(scaled_to_fit(grid, grid, room))
    if not room.holds(inset):
        fix = "Make that board larger, or leave out `inset`."
        raise InputError("the board has no room for this inset", fix, member.place("inset"))
    across = 0 if "left" in member.inset else 1 if "right" in member.inset else 0.5
    down = 0 if "top" in member.inset else 1 if "bottom" in member.inset else 0.5
    x = medium.snap(board.x + margin + across * (width - inset.width))
    y = medium.snap(board.y + margin + down * (height - inset.height))
    parts, palette = inset.parts_at(x, y), whole.spec.panel.palette
    covered = (medium.snapped(area) for part in parts if (area := part.covered))
    backing = [Box(*area, palette.backdrop) for area in covered]
    return Area(x, y, inset.width, inset.height), [Sketch.loose(backing, whole.is_gray), *parts]


def _frame(whole: BoardPart, detail: BoardPart) -> Area:
    """Large enough to be seen."""
    panel, viewport, view = detail.spec.panel, whole.viewport, detail.spec.region
    if any(each.spec.camera.is_moving or each.spec.camera.zooms for each in (whole, detail)):
        fix = "Give both panels a `view` that stays in place, such as a rectangle."
        raise InputError("a detail cannot be framed while a view moves", fix, panel.place("detail_of"))
    if whole.spec.panel.is_stack or panel.is_stack:
        fix = "Set the two side by side, without `detail_of`."
        raise InputError("a detail cannot be framed on a stack of cubes", fix, panel.place("detail_of"))
    rows = _rows(whole, detail) if panel.layout == "spacetime" else (view.y, view.bottom)
    (left, top), (right, bottom) = viewport.point(view.x, rows[0]), viewport.point(view.right, rows[1])
    least = _SMALLEST_FRAME * viewport.font_size
    dx, dy = (max(0, least - side) / 2 for side in (right - left, bottom - top))
    frame = Area(left, top, right - left, bottom - top).grown(dx, dy)
    if not frame.overlap(whole.area):
        fix = "Give that panel a `view` which holds this one."
        raise InputError("this detail lies outside the view that it enlarges", fix, panel.place("view"))
    return frame


def _callout(link: _Link, covers: Mapping[Part, Area]) -> Part:
    """A frame is left open on a side where the detail reaches beyond the board."""
    whole, detail, wanted, accent = link
    board, snap = whole.area, whole.viewport.medium.snap
    stroke = max(1, snap(whole.viewport.font_size / 10))

    def within(at: float, low: float, high: float) -> float:
        # The edges of a stroke, not its middle, lie on whole pixels.
        return snap(min(max(at - stroke / 2, low), high - stroke)) + stroke / 2

    left, right = (within(x, board.x, board.right) for x in (wanted.x, wanted.right))
    top, bottom = (within(y, board.y, board.bottom) for y in (wanted.y, wanted.bottom))
    frame = Area(left, top, right - left, bottom - top).loop
    inside = detail.area.grown(-stroke / 2, -stroke / 2).loop
    beyond = board.y - wanted.y, wanted.right - board.right, wanted.bottom - board.bottom, board.x - wanted.x
    slack = _SMALLEST_FRAME * whole.viewport.font_size / 2
    sides = [side for side, by in zip(pairwise(frame), beyond, strict=True) if by <= slack]
    others = [area for part, area in covers.items() if part not in (whole, detail)]
    leaders = [piece for line in _leaders(frame[1:], inside[1:]) for piece in _visible(line, others)]
    color = detail.spec.panel.palette.named[accent]
    strokes = [Path(polyline(ends), color, stroke * 0.6) for ends in leaders]
    strokes += [Path(polyline(points), color, stroke) for points in (*sides, inside)]
    return Sketch.loose(strokes, detail.is_gray)


def _rows(whole: BoardPart, detail: BoardPart) -> tuple[int, int]:
    """Where the detail's generations begin and end in a space-time diagram."""
    among, own = whole.spec.track.rows, detail.spec.track.rows
    own = own[rows.start : rows.stop] if (rows := detail.spec.camera.rows) else own
    # A row beyond either end makes the frame reach outside.
    first = bisect_left(among, own[0]) - (own[0] < among[0])
    return first, bisect_right(among, own[-1]) + (own[-1] > among[-1])


def _leaders(frame: Sequence[Position], detail: Sequence[Position]) -> Iterator[Segment]:
    """Between like corners: the lines that have both rectangles on one side, and so cross neither."""
    for start, end in zip(frame, detail, strict=True):
        (dx, dy), corners = np.subtract(end, start), np.subtract([*frame, *detail], start)
        sides = corners[:, 0] * dy - corners[:, 1] * dx
        if (sides > -1e-6).all() or (sides < 1e-6).all():
            yield start, end


def _visible(line: Segment, covers: Sequence[Area]) -> Iterator[Segment]:
    """A line to a detail passes behind the captions and panels that lie in its way."""
    done = 0.0
    for enters, leaves in [*sorted(filter(None, (area.crossing(*line) for area in covers))), (1, 1)]:
        if enters > done:
            yield part_way(*line, done), part_way(*line, enters)
        done = max(done, leaves)
