"""Chooses the cell size, and fits the layout to the canvas that was asked for."""

from collections.abc import Callable
from math import ceil, floor

from liferender import limits
from liferender.errors import InputError
from liferender.geometry import Rect
from liferender.plan.layout import Arranger, Layout, Scale

_USUAL_SIDE = 800
_LARGEST_CELL = 32
_CELLS_AT_FULL_SIZE = 2000
_LABELLED_CELL = 20
_SMALLEST_IN_A_FIGURE = 6


def lay_out(arranger: Arranger, scale: Scale | None = None) -> Layout:
    """The layout, on a canvas of exactly the scene's `width` and `height` where it has them."""
    limits.check_pixels(arranger.width or 1, arranger.height or 1)
    scale = (
        scale
        or _asked_scale(arranger)
        or (_largest_fitting if arranger.width or arranger.height else _usual)(arranger)
    )
    layout = arranger.arrange(scale)
    if not _fits(arranger, layout):
        unit, per_pixel = ("mm", 25.4 / arranger.dpi) if arranger.scene.is_physical else ("pixels", 1)
        needed = f"{ceil(layout.width * per_pixel):,} x {ceil(layout.height * per_pixel):,} {unit}"
        fix = "Make it larger, or use a smaller `font_size` or fewer `columns`."
        if _asked_scale(arranger):
            fix = "The style sets `cell_size`; add the layer {cell_size: null} to have the cells fitted."
        raise InputError(f"the figure needs {needed}, more than `width` and `height` allow", fix)
    layout = layout.centred_in(arranger.width or layout.width, arranger.height or layout.height)
    limits.check_pixels(layout.width, layout.height)
    return layout


def _asked_scale(arranger: Arranger) -> Scale | None:
    size = next(filter(None, (shot.panel.style.cell_size for shot in arranger.shots)), None)
    if not size:
        return None
    pixels = size.pixels(arranger.dpi)
    if size.is_physical and (arranger.is_exact or pixels > 2 / 3):
        return Scale(arranger.snap(pixels))
    return (
        Scale(round(pixels))
        if pixels >= 1
        else Scale(1, round(1 / pixels) if size.is_physical else size.amount.denominator)
    )


def _usual(arranger: Arranger) -> Scale:
    shots, columns = arranger.shots, arranger.columns
    across = sum(max(shot.size[0] for shot in shots[column::columns]) for column in range(columns))
    down = sum(
        max(shot.size[1] for shot in shots[first : first + columns])
        for first in range(0, len(shots), columns)
    )
    cells = max(across, down)
    if cells > _CELLS_AT_FULL_SIZE:
        return Scale(1, 2 ** ((cells - 1) // _CELLS_AT_FULL_SIZE).bit_length())
    cell = max(1, min(_LARGEST_CELL, round(_USUAL_SIDE / cells)))
    has_labels = any(shot.panel.all_labels for shot in shots)
    wanted = _LABELLED_CELL if has_labels else _SMALLEST_IN_A_FIGURE if len(shots) > 1 else 1
    return Scale(max(cell, wanted) if wanted * cells <= _CELLS_AT_FULL_SIZE else cell)


def _fits(arranger: Arranger, layout: Layout) -> bool:
    # A lone board may lose its closing grid line.
    spare = layout.slots[0].line if arranger.is_bare and not arranger.is_exact else 0
    sides = (arranger.width, layout.width), (arranger.height, layout.height)
    return all(not asked or needed - spare <= asked + 1e-9 for asked, needed in sides)


def _largest_fitting(arranger: Arranger) -> Scale:
    def fits(cell: float, shrink: int = 1) -> bool:
        return _fits(arranger, arranger.arrange(Scale(cell, shrink)))

    most = max(arranger.width or 0, arranger.height or 0)
    longest = max(max(shot.size) for shot in arranger.shots)
    steps = 2**20 if arranger.is_exact else 1  # to a pixel
    least = steps // 8 or 1  # Vectors could go finer than this, but no printer can.
    if fits(least / steps):
        units = _last(lambda units: fits(units / steps), least, ceil(most * steps))
        return Scale(units / steps if arranger.is_exact else units)
    if not fits(least / steps, longest):
        return Scale(1)  # It is the text that does not fit.
    shrink = _last(lambda shrink: not fits(least / steps, shrink), 1, longest) + 1
    if arranger.is_exact:
        return Scale(_last(lambda units: fits(units / steps, shrink), least, steps) / steps, shrink)
    return Scale(1, shrink)


def _last(holds: Callable[[int], bool], low: int, high: int) -> int:
    """The highest number for which something holds, given that it does for `low`."""
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return low


def grown_view(arranger: Arranger, layout: Layout) -> Rect:
    """A lone automatic view, made to fill the canvas. On a bare canvas it runs off the edges."""
    shot, (cell, shrink) = arranger.shots[0], layout.scale
    natural, slot = arranger.arrange(layout.scale), layout.slots[0]
    if bleeds(arranger):
        spare = [
            ceil((side - slot.line - 1e-6) / cell) - -(-cells // shrink)
            for side, cells in zip(layout[:2], shot.size, strict=True)
        ]
    else:
        closing = slot.line if arranger.is_bare and not arranger.is_exact else 0
        beside = natural.slots[0].caption_width - slot.width if arranger.width else 0
        room = layout.width - natural.width + beside, layout.height - natural.height
        spare = [floor((side + closing + 1e-6) / cell) for side in room]
    across, down = (max(0, count) * shrink for count in spare)
    down = 0 if shot.run.world.rule.dimensions == 1 else down
    rect = shot.camera.rect
    return Rect(rect.x - across // 2, rect.y - down // 2, rect.width + across, rect.height + down)


def bleeds(arranger: Arranger) -> bool:
    shot = arranger.shots[0]
    fills = arranger.is_bare and shot.camera.is_automatic and shot.run.world.rule.dimensions == 2
    return bool(fills and arranger.width and arranger.height)


def bled(arranger: Arranger, scale: Scale) -> Layout:
    """The layout of a board that is at least as large as the canvas, and is cut evenly on both sides."""
    layout, width, height = arranger.arrange(scale), arranger.width or 0, arranger.height or 0
    slot = layout.slots[0]
    dx, dy = (
        max(0, over) / 2 if arranger.is_exact else max(0, over) // 2
        for over in (slot.width - width, slot.height - height)
    )
    return layout._replace(
        width=width, height=height, slots=[slot._replace(width=width, height=height, crop=(dx, dy))]
    )
