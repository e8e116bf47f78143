"""A 2-D rule's space-time diagram: each generation is a layer of cubes, under the one before."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from liferender import limits
from liferender.color import BLACK, WHITE, Color
from liferender.errors import InputError, located
from liferender.figure.block import Room
from liferender.figure.board.block import BoardBlock, BoardPart
from liferender.figure.board.looks import base_tones
from liferender.figure.board.spec import BoardSpec
from liferender.figure.marks.board import BoardMarks
from liferender.figure.marks.cells import CellMark
from liferender.geometry import Area, Array, Rect, enclosing
from liferender.paint.cubes import AXES, EXTENT, UNITS, places
from liferender.paint.inks import translated
from liferender.paint.picture import Cubes, Item
from liferender.plan.time.timeline import Moment, Track
from liferender.record.sampling import Request, samples
from liferender.scene.looks.colormaps import ColorScale
from liferender.scene.spec import Panel

_MOST_CUBES = 2_000_000
_SMALLEST_WITH_RIM, _RIM = 7, 0.035  # pixels a cube; the share of a face's side
_LIGHTER, _DARKER = 0.25, 0.2  # from one face to the next
_MARGIN = 0.04  # of its longer side


class _Pile(NamedTuple):
    layers: Sequence[Array]  # as `Cubes` has them
    colors: Sequence[Color]
    bounds: Rect  # in units


def stack_of(track: Track, page: Color, is_blank: bool) -> "StackBlock":
    panel = track.panel
    _check(panel, is_blank)
    if panel.style.colormap:
        ends = panel.style.colormap_range or (track.generations[0], track.generations[-1])
        scale = ColorScale.through(panel.style.colormap_colors, *ends)
        track = track._replace(panel=panel._replace(palette=panel.palette._replace(scale=scale)))
    spec = BoardSpec(track)
    with located(panel.place("generations", "view", "layout")):
        return StackBlock(spec, page, pile=_pile_of(spec))


def _check(panel: Panel, is_blank: bool) -> None:
    fix = "Leave it out, or use `layout: strip`."
    for mark in panel.marks:
        if mark.fill or mark.labels or mark.seconds or not isinstance(mark, CellMark):
            message = "on a stack of cubes, a mark can only give live cells a `color`"
            raise InputError(message, fix, mark.place)
    if is_blank or panel.reveal is not None:
        place = panel.place("reveal", "layout")
        raise InputError("a stack of cubes has no blank boards to fill in", fix, place)
    if panel.style.rulers:
        raise InputError("a stack of cubes has no rulers", fix, panel.place("style", "layout"))


def _pile_of(spec: BoardSpec) -> _Pile:
    """Each layer has the cells in view at its time, so under a camera that follows, a ship stands upright."""
    panel, palette = spec.panel, spec.panel.palette
    flat = spec._replace(track=spec.track._replace(panel=panel._replace(layout="single")))
    marks = BoardMarks(flat).cells
    channels, view = flat.channels(1)._replace(lookback=None), spec.camera.rect
    limits.check_pixels(*view.size)
    requests = [Request(each, spec.camera.at(each), 1, channels) for each in spec.generations]
    layers, numbers, count = list[Array](), dict[Color, int](), 0
    scale = palette.scale if panel.style.colormap else None  # of generations
    own = scale.colors if scale else palette.states

    def number_of(code: int) -> int:
        mark, tone = divmod(code, len(own))
        return numbers.setdefault((marks.markings[mark].color if marks else None) or own[tone], len(numbers))

    for sample in samples(spec.run, requests):
        ys, xs = np.nonzero(sample.states[:, ::-1])
        xs = view.width - 1 - xs
        if (count := count + len(xs)) > _MOST_CUBES:
            raise InputError(
                f"the stack is past the limit of {_MOST_CUBES:,} cubes",
                "Use fewer `generations`, a larger `step`, or a smaller `view`.",
            )
        tones = base_tones(sample, palette)[ys, xs]
        tones = scale.levels(np.full(len(xs), sample.generation)) if scale else tones
        marked = marks.numbers(sample)[ys, xs] if marks else np.zeros(len(xs), int)
        codes = translated(marked.astype(int) * len(own) + tones, number_of)
        layers.append(np.column_stack([xs, ys, codes]).astype(np.int32))
    return _Pile(layers, list(numbers), _bounds(spec, layers))


def _bounds(spec: BoardSpec, layers: Sequence[Array]) -> Rect:
    """Those of its cubes, with a margin. A view that the scene gives keeps its whole box."""
    (width, height), depth = spec.camera.rect.size, len(layers)
    found = [places(layer, number) for number, layer in enumerate(layers) if len(layer)]
    if isinstance(spec.panel.view, Rect) or not found:
        found = [np.indices((2, 2, 2)).reshape(3, -1).T * (width - 1, height - 1, depth - 1) @ AXES]
    ends = (end.tolist() for each in found for end in (each.min(axis=0), each.max(axis=0)))
    bounds = enclosing(EXTENT.moved(*end) for end in ends)
    assert bounds
    usual = max(1, int(_MARGIN * max(bounds.size) / UNITS))
    return bounds.grown(max(1, UNITS * (usual if spec.panel.margin is None else spec.panel.margin)))


@dataclass(frozen=True, eq=False, kw_only=True)
class StackBlock(BoardBlock):
    """Its cells' size is a cube's height."""

    pile: _Pile

    @cached_property
    def span(self) -> tuple[float, float]:
        return self.pile.bounds.width / UNITS, self.pile.bounds.height / UNITS

    @property
    def sets_own_scale(self) -> bool:
        """Cubes gain nothing from being whole pixels."""
        return not self.spec.panel.style.cell_size

    def _part(self, area: Area, room: Room) -> BoardPart:
        return _StackPart(area, self, room, is_gray=self.spec.panel.style.grayscale)

    def _natural(self, room: Room) -> tuple[float, float]:
        cell = room.scale.cell / room.scale.shrink
        width, height = (room.medium.up(side * cell - 1e-9) for side in self.span)
        return width, height

    def _filled(self, own: float, side: float, room: Room, is_bare: bool, grows: bool) -> float:
        return own


@dataclass(frozen=True, eq=False)
class _StackPart(BoardPart):
    block: StackBlock

    @property
    def closing_line(self) -> float:
        return 0

    def check(self) -> None:
        """Pixels are made from samples, of which even the smallest cube takes some."""
        if not self.room.medium.is_exact:
            limits.check_pixels(*self.block.pile.bounds.size)

    def pictures(self, moments: Iterable[Moment]) -> Iterator[list[Item]]:
        spec, (layers, colors, bounds) = self.block.spec, self.block.pile
        (cell, shrink), palette = self.block.scale or self.room.scale, spec.panel.palette
        unit, is_exact = cell / shrink / UNITS, not palette.scale
        page = self.block.page
        ground = page if spec.panel.style.colormap or palette.dead == page else palette.dead.over(page)
        shades = tuple(_shades(color.over(ground.over(palette.backdrop)), is_exact) for color in colors)
        rim = _RIM * (UNITS * unit / self.room.medium.finest >= _SMALLEST_WITH_RIM)
        stack = Cubes(*self.area, (-bounds.x * unit, -bounds.y * unit), unit, rim, ground, shades, ())
        for moment in moments:
            frame = spec.still_frame if moment.is_still else spec.track.own_frame(moment.frame)
            yield [stack._replace(layers=layers[: frame + 1])]

    def description(self, frame: int | None) -> str:
        spec = self.block.spec
        last = spec.generations[-1] if frame is None else spec.track.generation_in(frame)
        return f"Generations {spec.generations[0]} to {last} of {self._names[1]}, as layers of cubes."


def _shades(color: Color, is_exact: bool) -> tuple[Color, ...]:
    """Light falls from above. A dark colour lightens towards the top, and a light one darkens away from it.

    If `is_exact`, one face has the colour itself. Otherwise the shades of a colour map have no steps.
    """
    own = float(np.interp(color.luminance, (0.01, 0.15, 0.6), (0, 1, 2)))
    shades = []
    for rise in (face - (round(own) if is_exact else own) for face in range(3)):
        shade = color.mixed(WHITE, _LIGHTER * rise) if rise > 0 else color.mixed(BLACK, -_DARKER * rise)
        shades += [shade.mixed(BLACK, 0.35) if own > 0.1 else color.mixed(WHITE, 0.62), shade]
    return tuple(shades)
