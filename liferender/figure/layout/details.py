"""The frame and the lines that say which part of a board another enlarges."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from liferender.color import Color
from liferender.errors import InputError
from liferender.feedback import note
from liferender.figure.block import Arrangement, Part
from liferender.figure.board.block import BoardPart, boards_in
from liferender.geometry import Area, Array, Position
from liferender.paint.outlines import polyline, rectangle
from liferender.paint.picture import Item, Path
from liferender.scene.spec import Content, Group, Panel

_SMALLEST_FRAME = 0.4  # ems
_ACCENTS = [f"accent{number}" for number in (2, 1, 3, 4, 5, 6)]  # for the details of one board, in turn
Segment = tuple[Position, Position]


@dataclass(frozen=True, eq=False)
class _Callout(Part):
    """Its area is the frame."""

    detail: Area
    leaders: list[Segment]
    stroke: float
    color: Color

    def still(self) -> list[Item]:
        return [
            *(Path(polyline(ends), self.color, self.stroke * 0.6) for ends in self.leaders),
            *(Path(rectangle(*area), self.color, self.stroke) for area in (self.area, self.detail)),
        ]


class _Covers:
    """A line to a detail passes behind the captions and panels that lie in its way."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._numbers = {part: number for number, part in enumerate(parts)}

    @cached_property
    def _areas(self) -> tuple[Array, Array]:
        """The number of each part that covers anything, and its two corners."""
        areas = {number: area for part, number in self._numbers.items() if (area := part.covered)}
        return np.array(list(areas)), np.array([[(a.x, a.y), (a.right, a.bottom)] for a in areas.values()])

    def visible(self, line: Segment, joined: Sequence[Part]) -> Iterator[Segment]:
        (numbers, corners), start, along = self._areas, np.array(line[0]), np.subtract(line[1], line[0])
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = (corners[~np.isin(numbers, [self._numbers[part] for part in joined])] - start) / along
        enters, leaves = shares.min(axis=1).max(axis=1), shares.max(axis=1).min(axis=1)
        hidden = np.column_stack([enters, leaves])[(enters < leaves) & (enters < 1) & (leaves > 0)]
        done = 0.0
        for enter, leave in [*sorted(hidden.tolist()), [1.0, 1.0]]:
            if enter > done:
                (x0, y0), (x1, y1) = (start + np.outer([done, enter], along)).tolist()
                yield (x0, y0), (x1, y1)
            done = max(done, leave)


def with_callouts(page: Arrangement, root: Group) -> Arrangement:
    boards = {board.block.spec.panel.number: board for board in boards_in(page.parts)}
    covers, callouts, counts = _Covers(page.parts), [], Counter[int]()
    for whole, detail in _pairs(root):
        if whole in boards and detail is not None and detail in boards:
            accent = _ACCENTS[counts[whole] % len(_ACCENTS)]
            callouts.append(_callout(boards[whole], boards[detail], accent, covers))
        counts[whole] += 1
    return page._replace(parts=[*page.parts, *callouts])


def _pairs(root: Group) -> Iterator[tuple[int, int | None]]:
    """The numbers of each enlarged panel and of its detail."""

    def number_of(content: Content) -> int | None:
        content = content.members[0].content if isinstance(content, Group) else content
        return content.number if isinstance(content, Panel) else None

    for group in root.groups():
        for member in group.members:
            if member.detail_of is None:
                continue
            if (whole := number_of(group.members[member.detail_of].content)) is not None:
                yield whole, number_of(member.content)


def _callout(whole: BoardPart, detail: BoardPart, accent: str, covers: _Covers) -> _Callout:
    panel: Panel = detail.block.spec.panel
    if any(each.block.spec.camera.is_moving or each.block.spec.camera.zooms for each in (whole, detail)):
        fix = "Give both panels a `view` that stays in place, such as a rectangle."
        raise InputError("a detail cannot be framed while a view moves", fix, panel.place("detail_of"))
    viewport, board, em = whole.viewport, whole.area, whole.viewport.font_size
    view = detail.block.region
    rows = _rows(whole, detail) if panel.layout == "spacetime" else (view.top, view.bottom)
    (left, top), (right, bottom) = viewport.point(view.left, rows[0]), viewport.point(view.right, rows[1])
    if left < board.x - 1 or top < board.y - 1 or right > board.right + 1 or bottom > board.bottom + 1:
        note(f"{panel.place('view')}: this detail reaches outside the view that it enlarges")
    stroke = max(1, viewport.medium.snap(em / 10))
    xs = _span(left, right, board.x + stroke / 2, board.right - stroke / 2, _SMALLEST_FRAME * em)
    ys = _span(top, bottom, board.y + stroke / 2, board.bottom - stroke / 2, _SMALLEST_FRAME * em)
    # The edges of a stroke, not its middle, lie on whole pixels.
    left, right, top, bottom = (viewport.medium.snap(at - stroke / 2) + stroke / 2 for at in (*xs, *ys))
    x, y, width, height = detail.area
    inside = Area(x + stroke / 2, y + stroke / 2, width - stroke, height - stroke)
    frame = Area(left, top, right - left, bottom - top)
    lines = _leaders(frame, inside, is_below=y >= board.bottom)
    leaders = [piece for line in lines for piece in covers.visible(line, (whole, detail))]
    return _Callout(frame, inside, leaders, stroke, panel.palette.named[accent])


def _rows(whole: BoardPart, detail: BoardPart) -> tuple[int, int]:
    """Where the detail's generations begin and end in a space-time diagram."""
    among, own = whole.block.spec.generations, detail.block.spec.generations
    # A row beyond either end makes the frame reach outside.
    first = bisect_left(among, own[0]) - (own[0] < among[0])
    return first, bisect_right(among, own[-1]) + (own[-1] > among[-1])


def _span(low: float, high: float, least: float, most: float, shortest: float) -> tuple[float, float]:
    """Long enough to be seen, and within bounds."""
    lacking = max(0, shortest - (high - low)) / 2
    return min(max(low - lacking, least), most), max(min(high + lacking, most), least)


def _leaders(frame: Area, detail: Area, is_below: bool) -> list[Segment]:
    """From the side of the frame that faces the detail, to the side that faces back."""
    if is_below:
        return [
            ((frame.x, frame.bottom), (detail.x, detail.y)),
            ((frame.right, frame.bottom), (detail.right, detail.y)),
        ]
    return [
        ((frame.right, frame.y), (detail.x, detail.y)),
        ((frame.right, frame.bottom), (detail.x, detail.bottom)),
    ]
