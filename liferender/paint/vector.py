"""Reduces a picture to the few things that both SVG and PDF draw, with runs of cells merged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from liferender.color import CLEAR, Color
from liferender.geometry import Array, Outline
from liferender.paint import smooth_vector
from liferender.paint.inks import present
from liferender.paint.outlines import placed, rectangle
from liferender.paint.picture import (
    Box,
    CellGrid,
    ClipRect,
    Faded,
    Item,
    Path,
    Picture,
    SmoothGrid,
    Text,
)
from liferender.paint.shapes import hole, outline

_MOST_LABELS_AS_TEXT = 2000  # copies of one label on a board; more are outlines


class Rectangles(NamedTuple):
    """Filled as one path, so that no seam shows between them."""

    rows: Array  # x, y, width, height
    color: Color


class Stamps(NamedTuple):
    """One outline, filled at many places."""

    outline: Outline
    places: Array
    color: Color


class Clipped(NamedTuple):
    box: ClipRect
    drawings: list["Drawing"]


class WithHoles(NamedTuple):
    """Drawings that show within a box, but not in its holes."""

    box: ClipRect
    holes: list[tuple[Outline, Array]]  # outlines that run backwards, each with its places
    drawings: list["Drawing"]


class Translucent(NamedTuple):
    opacity: float  # of all its drawings as one
    drawings: list["Drawing"]


Drawing = Rectangles | Stamps | Path | Text | Clipped | WithHoles | Translucent
_Part = CellGrid | Box | Path | Text | Faded


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def leaves(parts: Iterable[Drawing]) -> Iterator[Rectangles | Stamps | Path | Text]:
    for part in parts:
        yield from leaves(part.drawings) if isinstance(part, Clipped | WithHoles | Translucent) else [part]


def drawings(picture: Picture) -> Iterator[Drawing]:
    page = picture.background
    wholes = _wholes(picture.items, page)
    if page.alpha:
        yield from _ground(
            picture, [part for parts in wholes for part in parts if isinstance(part, CellGrid)]
        )
    for parts in wholes:
        yield from _whole(parts, page)


def _wholes(items: list[Item], page: Color) -> list[list[_Part]]:
    return [
        list(smooth_vector.parts(item, page)) if isinstance(item, SmoothGrid) else [item] for item in items
    ]


def _whole(parts: list[_Part], page: Color) -> Iterator[Drawing]:
    """What lies under the rows of a smooth grid has their holes too."""
    under = list(takewhile(lambda part: not isinstance(part, CellGrid), parts))
    rows = [part for part in parts if isinstance(part, CellGrid)]
    gaps = [gap for row in rows if under for depth in range(_depth(row)) for gap in _holes(row, depth)]
    fills = [drawing for part in under for drawing in _part(part, page)]
    yield from [WithHoles(rows[0].area, gaps, fills)] if gaps else fills
    yield from (drawing for part in parts[len(under) :] for drawing in _part(part, page))


def _part(part: _Part, page: Color) -> list[Drawing]:
    if isinstance(part, CellGrid):
        drawn = list(_board(part, page))
        return [Clipped(part.area, drawn)] if _is_cut(part) else drawn
    if isinstance(part, Faded):  # It is drawn on nothing, so its boards bring their own ground.
        inner = [each for parts in _wholes(part.items, CLEAR) for each in _whole(parts, CLEAR)]
        return [Translucent(part.opacity, inner)]
    if isinstance(part, Box):
        return [Rectangles(np.array([part.area]), part.color)]
    return [Clipped(part.clip, [part]) if part.clip else part]


def _is_cut(board: CellGrid) -> bool:
    return any(
        crop > 0 or count * board.skin.cell + board.skin.line - crop > shown + 1e-6
        for count, crop, shown in zip(board.cells.shape[::-1], board.crop, board[2:4], strict=True)
    )


def _ground(picture: Picture, boards: list[CellGrid]) -> Iterator[Drawing]:
    """The page, with holes. A board that is cut has cells beyond its edges, so its part is drawn apart."""
    page = 0, 0, picture.width, picture.height
    ground = Rectangles(np.array([page]), picture.background)
    holes: dict[ClipRect, list[tuple[Outline, Array]]] = defaultdict(list)
    for board in boards:
        for depth in range(_depth(board)):
            for gap in _holes(board, depth):
                holes[board.area if _is_cut(board) else page].append(gap)
    apart = [box for box in holes if box != page]
    gaps = holes[page] + [(rectangle(w, 0, -w, h), np.array([[x, y]])) for x, y, w, h in apart]
    yield WithHoles(page, gaps, [ground]) if gaps else ground
    yield from (Clipped(box, [WithHoles(box, holes[box], [ground])]) for box in apart)


def _depth(board: CellGrid) -> int:
    return max((len(look.shapes) for look in board.skin.looks), default=0)


def _holes(board: CellGrid, depth: int) -> list[tuple[Outline, Array]]:
    """The transparent shapes of one layer. They go through all that is under them."""
    skin = board.skin
    shares: dict[float, list[int]] = defaultdict(list)
    for index, look in enumerate(skin.looks):
        for color, share in look.shapes[depth : depth + 1]:
            if not color.alpha:
                shares[share].append(index)
    found = ((share, _centres(board, looks)) for share, looks in shares.items())
    inner = skin.shape_size * (skin.cell - skin.line)
    return [(hole(skin.shape, share * inner), places) for share, places in found if len(places)]


def _origin(board: CellGrid) -> Array:
    return np.array([board.x - board.crop[0], board.y - board.crop[1]])


def _corners(board: CellGrid, looks: list[int]) -> Array:
    """The top-left corners of the cells that have those looks."""
    return np.argwhere(np.isin(board.cells, looks))[:, ::-1] * board.skin.cell + _origin(board)


def _centres(board: CellGrid, looks: list[int]) -> Array:
    return _corners(board, looks) + (board.skin.cell + board.skin.line) / 2


def _board(board: CellGrid, page: Color) -> Iterator[Drawing]:
    skin, used = board.skin, present(board.cells).tolist()
    yield from _cells(board, used, page)
    for look in used:
        if icon := skin.looks[look].at_size(skin.cell).icon:
            centres, size = _centres(board, [look]), icon.size * (skin.cell - skin.line)
            yield from (Stamps(placed(outline, 0, 0, size), centres, color) for outline, color in icon.layers)
    if skin.line:
        yield _grid(board, range(board.cells.shape[1] + 1), range(board.cells.shape[0] + 1), skin.grid)
        if skin.major:
            yield _grid(board, board.major_columns, board.major_rows, skin.major)
    for look in used:
        if label := skin.looks[look].label:
            corners = _corners(board, [look])
            if len(corners) <= _MOST_LABELS_AS_TEXT:
                yield from (label._replace(x=label.x + x, y=label.y + y) for x, y in corners.tolist())
            elif label.outline:
                yield Stamps(label.outline, corners, label.color)


def _cells(board: CellGrid, used: list[int], page: Color) -> list[Drawing]:
    skin = board.skin
    areas: dict[Color, list[int]] = defaultdict(list)
    shapes: list[dict[tuple[Color, float], list[int]]] = [defaultdict(list) for _ in range(_depth(board))]
    for look in used:
        fill, layers, *_ = skin.looks[look].at_size(skin.cell)
        for depth, (color, share) in enumerate(layers):
            if skin.shape == "square" and share * skin.shape_size == 1 and color.alpha == 255:
                fill = color
            elif color.alpha:
                shapes[depth][color, share].append(look)
        if fill != skin.background:
            areas[fill].append(look)
    holes = [_holes(board, depth) for depth in range(len(shapes))]
    has_ground = skin.background != page
    parts: list[Drawing] = [Rectangles(np.array([board.area]), skin.background)] if has_ground else []
    parts += _areas(board, areas)
    for layer, gaps in zip(shapes, holes, strict=True):
        parts = [WithHoles(board.area, gaps, parts)] if gaps and parts else parts
        for (color, share), looks in layer.items():
            size = share * skin.shape_size * (skin.cell - skin.line)
            parts.append(Stamps(outline(skin.shape, size), _centres(board, looks), color))
    return parts


def _areas(board: CellGrid, areas: dict[Color, list[int]]) -> Iterator[Rectangles]:
    skin = board.skin
    ranks = np.zeros(len(skin.looks), np.int32)
    for rank, (color, numbers) in enumerate(areas.items(), 1):
        ranks[numbers] = rank if color.alpha == 255 else -rank
    ranked = ranks[board.cells]
    for rank, color in enumerate(areas, 1):
        mask = np.abs(ranked) == rank
        if skin.line and skin.grid.alpha < 255:  # Cells would show through the lines, so none are merged.
            boxes = np.insert(np.argwhere(mask)[:, ::-1], [2, 2], 1, axis=1)
        else:
            if not skin.line and color.alpha == 255:
                # Reach under the neighbours painted later, or the page would show through the joint.
                near = np.pad(mask, 1)
                mask |= (near[:-2, 1:-1] | near[2:, 1:-1] | near[1:-1, :-2] | near[1:-1, 2:]) & (
                    ranked > rank
                )
            boxes = merged(mask)
        yield Rectangles(boxes * skin.cell + [*(_origin(board) + skin.line), -skin.line, -skin.line], color)


def merged(mask: Array) -> Array:
    """Rectangles that tile a mask: runs along each row, joined with equal runs below."""
    ys, xs = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    runs = np.stack([xs[::2], ys[::2], xs[1::2] - xs[::2]], axis=1)
    runs = runs[np.lexsort((runs[:, 1], runs[:, 2], runs[:, 0]))]
    firsts = np.flatnonzero((np.diff(runs, axis=0, prepend=[[-1, -1, -1]]) != (0, 1, 0)).any(axis=1))
    return np.column_stack([runs[firsts], np.diff(firsts, append=len(runs))])


def _grid(board: CellGrid, columns: range, rows: range, color: Color) -> Rectangles:
    cell, line = board.skin.cell, board.skin.line
    height, width = (count * cell + line for count in board.cells.shape)
    lines = [(x * cell, 0, line, height) for x in columns] + [(0, y * cell, width, line) for y in rows]
    return Rectangles(np.array(lines, float).reshape(-1, 4) + np.append(_origin(board), (0, 0)), color)
