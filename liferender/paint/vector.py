"""Reduces a picture to the few things that both SVG and PDF draw, with runs of cells merged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from liferender.color import CLEAR, Color
from liferender.geometry import Area, Array, Outline, merged, placed, polygon, rectangle
from liferender.lattice import HEXAGONAL, SQUARE
from liferender.paint import cubes, honeycomb
from liferender.paint.inks import present
from liferender.paint.picture import Box, CellGrid, Cubes, Faded, GridLines, Item, Layer, Path, Picture, Text
from liferender.paint.shapes import hole, outline

_MOST_LABELS_AS_TEXT = 2000  # copies of one label on a board; more are outlines


class Boxes(NamedTuple):
    """Filled as one path, so that no seam shows between them."""

    rows: Array  # x, y, width, height
    color: Color


class Stamps(NamedTuple):
    """One outline, filled at many places."""

    outline: Outline
    places: Array
    color: Color


class Clipped(NamedTuple):
    """Drawings that show within a box, but not in its holes."""

    box: Area
    drawings: list["Drawing"]
    holes: Sequence[tuple[Outline, Array]] = ()  # outlines that run backwards, each with its places


class Translucent(NamedTuple):
    opacity: float  # of all its drawings as one
    drawings: list["Drawing"]


Drawing = Boxes | Stamps | Path | Text | Clipped | Translucent


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def leaves(parts: Iterable[Drawing]) -> Iterator[Boxes | Stamps | Path | Text]:
    for part in parts:
        yield from leaves(part.drawings) if isinstance(part, Clipped | Translucent) else [part]


def drawings(picture: Picture) -> Iterator[Drawing]:
    if picture.background.alpha:
        yield from _ground(picture, [item for item in picture.items if isinstance(item, CellGrid)])
    for item in picture.items:
        yield from _item(item, picture.background)


def _item(item: Item, page: Color) -> list[Drawing]:
    if isinstance(item, CellGrid):
        drawn = list(_board(item, page))
        return [Clipped(item.area, drawn)] if _is_cut(item) else drawn
    if isinstance(item, Faded):  # It is drawn on nothing, so its boards bring their own ground.
        return [Translucent(item.opacity, [each for inner in item.items for each in _item(inner, CLEAR)])]
    if isinstance(item, Cubes):
        return list(_cubes(item, page))
    if isinstance(item, Box):
        return [Boxes(np.array([item[:4]]), item.color)]
    return [Clipped(item.clip, [item]) if isinstance(item, Path) and item.clip else item]


def _cubes(stack: Cubes, page: Color) -> Iterator[Drawing]:
    if stack.background != page:
        yield Boxes(np.array([stack[:4]]), stack.background)
    corner = np.add(stack[:2], stack.origin)
    for face, color, places in cubes.shown_faces(stack):
        edge, own = stack.colors[color][2 * face : 2 * face + 2]
        # Without a rim, a face reaches a little under its neighbours, or the page would show between them.
        for inset, ink in [(0, edge), (stack.rim, own)] if stack.rim else [(-0.04, own)]:
            shape = placed(polygon(cubes.face(face, inset)), 0, 0, stack.unit)
            yield Stamps(shape, corner + places * stack.unit, ink)


def _layer(board: CellGrid) -> Layer:
    """Layers are mixed only so that a zoom has no step. A drawing takes the one that counts most."""
    return next(layer for layer in board.layers[::-1] if layer.share > 0.5)


def _is_cut(board: CellGrid) -> bool:
    layer = _layer(board)
    return board.lattice is HEXAGONAL or any(
        start < board.line / 2 - 1e-6 or start + count * layer.size + board.line / 2 > side + 1e-6
        for start, count, side in zip((layer.x, layer.y), layer.cells.shape[::-1], board[2:4], strict=True)
    )


def _ground(picture: Picture, boards: list[CellGrid]) -> Iterator[Drawing]:
    """The page, with holes. A board that is cut has cells beyond its edges, so its part is drawn apart."""
    page = Area(0, 0, picture.width, picture.height)
    ground = Boxes(np.array([page]), picture.background)
    holes: dict[Area, list[tuple[Outline, Array]]] = defaultdict(list)
    for board in boards:
        for depth in range(_depth(board)):
            for gap in _holes(board, depth):
                holes[board.area if _is_cut(board) else page].append(gap)
    apart = [box for box in holes if box != page]
    gaps = holes[page] + [(rectangle(w, 0, -w, h), np.array([[x, y]])) for x, y, w, h in apart]
    yield Clipped(page, [ground], gaps) if gaps else ground
    yield from (Clipped(box, [Clipped(box, [ground], holes[box])]) for box in apart)


def _depth(board: CellGrid) -> int:
    return max(len(look.shapes) for look in _layer(board).looks)


def _holes(board: CellGrid, depth: int) -> list[tuple[Outline, Array]]:
    """The transparent shapes at one depth. They go through all that is under them."""
    shares: dict[float, list[int]] = defaultdict(list)
    for index, look in enumerate(_layer(board).looks):
        for color, share in look.shapes[depth : depth + 1]:
            if not color.alpha:
                shares[share].append(index)
    found = ((share, _centres(board, looks)) for share, looks in shares.items())
    return [(hole(board.shape, board.shape_size, share), places) for share, places in found if len(places)]


def _centres(board: CellGrid, looks: list[int]) -> Array:
    return _layer(board).centres(board.lattice, looks) + np.array([board.x, board.y])


def _board(board: CellGrid, page: Color) -> Iterator[Drawing]:
    layer = _layer(board)
    used = present(layer.cells).tolist()
    yield from _cells(board, used, page)
    for look in used:
        if icon := layer.looks[look].icon:
            centres, size = _centres(board, [look]), icon.size * (layer.size - board.line)
            yield from (Stamps(placed(outline, 0, 0, size), centres, color) for outline, color in icon.layers)
    for lines in (lines for lines in board.lines if lines.strength):
        color = lines.color._replace(alpha=round(lines.color.alpha * lines.strength))
        yield (honeycomb.grid if board.lattice is HEXAGONAL else _grid)(board, lines, color)
    for look in used:
        if label := layer.looks[look].label:
            centres = _centres(board, [look])
            if len(centres) <= _MOST_LABELS_AS_TEXT:
                yield from (label._replace(x=label.x + x, y=label.y + y) for x, y in centres.tolist())
            elif label.outline:
                yield Stamps(label.outline, centres, label.color)


def _cells(board: CellGrid, used: list[int], page: Color) -> list[Drawing]:
    layer = _layer(board)
    areas: dict[Color, list[int]] = defaultdict(list)
    shapes: list[dict[tuple[Color, float], list[int]]] = [defaultdict(list) for _ in range(_depth(board))]
    for number in used:
        look = layer.looks[number]
        if look.fill != board.background:
            areas[look.fill].append(number)
        for depth, (color, share) in enumerate(look.shapes):
            if color.alpha:
                shapes[depth][color, share].append(number)
    has_ground = board.background != page
    parts: list[Drawing] = [Boxes(np.array([board.area]), board.background)] if has_ground else []
    parts += _fills(board, layer, areas)
    for depth, own in enumerate(shapes):
        gaps = _holes(board, depth)
        parts = [Clipped(board.area, parts, gaps)] if gaps and parts else parts
        for (color, share), looks in own.items():
            parts.append(Stamps(outline(board.shape, board.shape_size, share), _centres(board, looks), color))
    return parts


def _fills(board: CellGrid, layer: Layer, areas: dict[Color, list[int]]) -> Iterator[Drawing]:
    ranks = np.zeros(len(layer.looks), np.int32)
    for rank, (color, numbers) in enumerate(areas.items(), 1):
        ranks[numbers] = rank if color.alpha == 255 else -rank
    ranked = ranks[layer.cells]
    # Cells lie between the lines, but under those that fade.
    gap = board.line if board.lines and board.lines[0].strength == 1 and board.lattice is SQUARE else 0
    inset = gap / 2 if gap or not board.is_snapped else -board.line / 2
    for rank, color in enumerate(areas, 1):
        mask = np.abs(ranked) == rank
        if not gap and color.alpha == 255:
            # Reach under the neighbours painted later, or the page would show through the joint.
            near, (rows, columns) = np.pad(mask, 1), mask.shape
            beside = [near[1 + dy :, 1 + dx :][:rows, :columns] for dx, dy in board.lattice.neighbors]
            mask |= np.any(beside, axis=0) & (ranked > rank)
        if board.lattice is HEXAGONAL:
            yield from honeycomb.fills(board, layer, mask, color)
            continue
        if gap and board.lines[0].color.alpha < 255:  # Cells would show through, so none are merged.
            boxes = np.insert(np.argwhere(mask)[:, ::-1], [2, 2], 1, axis=1)
        else:
            boxes = merged(mask)
        corner = board.x + layer.x + inset, board.y + layer.y + inset
        yield Boxes(boxes * layer.size + [*corner, -gap, -gap], color)


def _grid(board: CellGrid, lines: GridLines, color: Color) -> Boxes:
    def spans(first: float, side: float) -> Iterator[tuple[float, float]]:
        starts = np.arange((first - lines.width / 2) % lines.spacing - lines.spacing, side, lines.spacing)
        shown = zip(starts.clip(0, side).tolist(), (starts + lines.width).clip(0, side).tolist(), strict=True)
        return ((start, end - start) for start, end in shown if end - start > 1e-6)

    boxes = [(board.x + x, board.y, width, board.height) for x, width in spans(lines.x, board.width)]
    boxes += [(board.x, board.y + y, board.width, height) for y, height in spans(lines.y, board.height)]
    return Boxes(np.array(boxes, float).reshape(-1, 4), color)
