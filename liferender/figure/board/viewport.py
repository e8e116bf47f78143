"""Where a board's cells lie: its geometry gives a viewport for any time."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, log2
from operator import sub
from typing import NamedTuple

from liferender.figure.board.spec import BoardSpec
from liferender.figure.medium import Medium, Scale, fading
from liferender.geometry import Area, Array, Position, Rect
from liferender.lattice import Exact, Lattice, Region
from liferender.plan.time.timeline import Moment
from liferender.plan.view import Pose, Screen
from liferender.record import aligned
from liferender.scene.looks.style import Style

_GRID = 3, 10  # the sizes of a cell between which the grid fades in
_SMALLEST_RULED, _SMALLEST_CLOSED = 4, 6  # cells with a grid, and with room added for its last line
_ASKED_GRID, _ASKED_STRENGTH = (2, 4), 0.4  # One that was asked for lasts as long as lines can be drawn.
_ZOOM_LOOKS = 64  # pixels a cell at which a zoom's looks are designed, before each pose scales them
_FASTEST_TWEENED = Fraction(1, 2)  # generations a frame
_TWEEN_STEPS = 30
_FINE = 2**20  # parts of a cell; anything less is an error of rounding


class Viewport(NamedTuple):
    """The first of `cells` lies `crop` pixels above and to the left of `area`, to which all is cut."""

    area: Area
    cells: Rect
    crop: Position
    scale: Scale
    line: float  # the grid's thickness, or 0
    strength: float  # the grid's, which is below 1 as it fades
    font_size: float
    medium: Medium
    lattice: Lattice
    margin: float = 0  # the share of each side that the subject and text keep out of

    @property
    def cell_size(self) -> float:
        return self.scale.cell / self.scale.shrink

    @property
    def safe_area(self) -> Area:
        return self.area.grown(-self.area.width * self.margin, -self.area.height * self.margin)

    def usual_stroke(self, style: Style) -> float:
        """Of marks. Under `max_width` it goes by the text alone, so that a book's figures all agree."""
        em = self.font_size
        usual = em / 8 if style.max_width else max(em / 8, min(self.cell_size / 8, em / 4), self.line)
        return self.medium.visible(usual)

    def position(self, column: float, row: float) -> Position:
        """The middle of the grid lines at the top-left of a cell, counted from the first of `cells`."""
        return (
            self.area.x - self.crop[0] + column * self.cell_size + self.line / 2,
            self.area.y - self.crop[1] + row * self.cell_size + self.line / 2,
        )

    def point(self, left: Exact, top: Exact) -> Position:
        """Where a point of the plane is."""
        x, y = self.lattice.corner(self.cells.x, self.cells.y)
        return self.position(float(left - x), float(top - y) * self.lattice.row_height)

    def centre(self, x: Exact, y: Exact) -> Position:
        left, top = self.point(*self.lattice.corner(x, y))
        return left + self.cell_size / 2, top + self.cell_size * self.lattice.row_height / 2

    def centres(self, xs: Array, ys: Array) -> tuple[Array, Array]:
        x, y = self.centre(*self.cells.corner)
        across, down = self.lattice.upright(xs - self.cells.x, ys - self.cells.y)
        return x + across * self.cell_size, y + down * self.cell_size

    def cells_under(self, box: Area) -> Rect:
        """On a slanted lattice, those at the height of its middle."""
        first, size, lattice = self.cells, self.cell_size, self.lattice
        x, y = self.centre(first.x, first.y)
        top, bottom = ((edge - y) / size / lattice.row_height + 0.5 for edge in (box.y, box.bottom))
        shear = (top + bottom - 1) / 2 * float(lattice.shear)
        left, right = ((edge - x) / size + shear + 0.5 for edge in (box.x, box.right))
        return Rect.between(floor(left), floor(top), ceil(right), ceil(bottom)).moved(first.x, first.y)


class Instant(NamedTuple):
    """Where a board is at one moment: in its run, and on the plane."""

    viewport: Viewport
    generation: int
    upcoming: int  # the generation that it is `progress` of the way to
    progress: Fraction

    @property
    def time(self) -> Fraction | int:
        return self.generation + (self.progress and self.progress * (self.upcoming - self.generation))


@dataclass(frozen=True, eq=False)
class Geometry:
    """A board's box and the size of its cells. All that it shows follows from those and from its camera."""

    spec: BoardSpec
    area: Area
    scale: Scale
    font_size: float
    medium: Medium
    margin: float

    @cached_property
    def is_snapped(self) -> bool:
        return self.spec.is_snapped

    @cached_property
    def at_rest(self) -> Viewport:
        """Before the camera has moved. One that zooms is never at rest, and has cells of a set size here."""
        cell = _ZOOM_LOOKS if self.spec.camera.zooms else self.scale.cell / self.scale.shrink
        viewport = self._posed(Pose(*self.spec.region.centre, cell))
        return viewport._replace(cells=self._view) if self.spec.is_snapped else viewport

    def at(self, frame: Fraction | int, generation: Fraction | int) -> Viewport:
        """The time is given in both measures. In a tween, neither is a whole number."""
        camera, rest = self.spec.camera, self.at_rest
        if not (camera.zooms or camera.is_moving):
            return rest
        screen = Screen(*rest.safe_area[2:], rest.lattice, rest.cell_size)
        return self._posed(camera.pose_at(Fraction(frame), generation, screen))

    def instant(self, moment: Moment) -> Instant:
        spec, progress = self.spec, moment.progress
        frame = spec.frame_at(moment)
        now = spec.generations[frame]
        upcoming = spec.generation_after(frame) if progress and not moment.is_still else None
        if upcoming is not None and frame == moment.frame:
            viewport = self.at(frame + progress, now + progress * (upcoming - now))
            return Instant(viewport, now, upcoming, progress)
        # Between keyframes, a frame may itself lie between two generations.
        viewport, times = self.at(frame, now), self.spec.track.exact_generations[frame : frame + 2]
        if not times or times[-1] - times[0] > _FASTEST_TWEENED:
            return Instant(viewport, now, now, Fraction())
        return Instant(viewport, now, now + 1, Fraction(floor(times[0] % 1 * _TWEEN_STEPS), _TWEEN_STEPS))

    def stage(self, moment: Moment, rows: Sequence[int]) -> tuple[int, Viewport]:
        """How many rows are drawn, and how they are seen. An animation scrolls once the view is full."""
        spec, frame = self.spec, self.spec.frame_at(moment)
        last = min(frame, spec.revealed - 1)
        filled = bisect_right(rows, spec.generations[last]) if last >= 0 else len(spec.track.earlier_rows)
        if spec.camera.zooms:
            return filled, self.at(frame, spec.generations[frame])
        viewport = self.at_rest
        shrink, (x, y, *size) = viewport.scale.shrink, viewport.cells
        if spec.camera.rows:
            y += 0 if moment.is_still else max(0, filled - spec.camera.rows.stop)
        # Under a moving camera, columns are counted as in the first row.
        x = self.followed(viewport.cells, rows[0]).x
        return filled, viewport._replace(cells=Rect(x, -(-y // shrink) * shrink, *size))

    def followed(self, cells: Rect, generation: int) -> Rect:
        """Moved with the camera, by whole entries."""
        shrink = self.at_rest.scale.shrink
        return cells.moved(*(offset // shrink * shrink for offset in self.spec.camera.offset(generation)))

    def levels(self, cell: float) -> list[tuple[int, float]]:
        """The sizes of block to draw, each with its share. One level gives way to the next over an octave."""
        if self.is_snapped:
            return [(self.scale.shrink, 1)]
        octaves = max(0.0, log2(self.medium.finest / cell))
        fine = floor(octaves + 0.002)
        coarse = [(2 << fine, octaves - fine)] if octaves - fine > 0.002 else []
        return [(1 << fine, 1), *coarse]

    @cached_property
    def _view(self) -> Rect:
        """For cells on whole pixels: the camera's view, with as many more as fill the box."""
        view, (cell, shrink) = Rect(*map(int, self.spec.region)), self.scale
        line = ruling(self.spec, self.medium, self.scale).width
        across, down = (
            max(0, ceil((side - line) / cell - 1e-6) - self.scale.entries(cells)) * shrink
            for side, cells in zip(self.area[2:], view.size, strict=True)
        )
        return Rect(view.x - across // 2, view.y - down // 2, view.width + across, view.height + down)

    def _posed(self, pose: Pose) -> Viewport:
        spec, lattice, shrink = self.spec, self.spec.lattice, self.levels(pose.cell)[0][0]
        scale = self.scale if spec.is_snapped else Scale(pose.cell * shrink, shrink)
        line, strength, _ = ruling(spec, self.medium, scale)
        width, height = (
            Fraction(max(1, round((side - line) / step * _FINE)), _FINE)
            for side, step in zip(self.area[2:], (pose.cell, pose.cell * lattice.row_height), strict=True)
        )
        region = Region(pose.x - width / 2, pose.y - height / 2, width, height)
        x = y = 0  # where blocks of cells start
        if spec.is_snapped:  # Its whole entries may reach further on one side than on the other.
            x, y, *sides = self._view
            middle = Region(x, y, *(scale.entries(side) * shrink for side in sides)).centre
            region = region.moved(*map(sub, middle, spec.region.centre))
        cells = aligned(lattice.covering(region).moved(-x, -y), shrink).moved(x, y)
        left, top = lattice.corner(cells.x, cells.y)
        crop = float(region.x - left) * pose.cell, float(region.y - top) * pose.cell * lattice.row_height
        if spec.is_snapped:
            crop = self.medium.down(round(crop[0], 4)), self.medium.down(round(crop[1], 4))
        return Viewport(
            self.area, cells, crop, scale, line, strength, self.font_size, self.medium, lattice, self.margin
        )


class Ruling(NamedTuple):
    """A grid's lines."""

    width: float = 0
    strength: float = 0  # below 1 as they fade
    closing: float = 0  # what the last one adds to the board's size


def ruling(spec: BoardSpec, medium: Medium, scale: Scale) -> Ruling:
    style, cell = spec.panel.style, scale.cell / scale.shrink
    size = cell / medium.finest
    is_asked = bool(style.grid) and "grid" in style.stated
    # A pupil needs lines to fill in, whatever the style.
    if is_kept := spec.is_exercise and (is_asked or "grid" not in style.stated):
        style = style._replace(grid=True)
    never_fades = is_kept or style.stated & {"grid_color", "grid_major_color"}
    least = 1 if never_fades else _ASKED_STRENGTH * is_asked
    strength = fading(size, *_GRID) if size >= _SMALLEST_RULED else 0
    if spec.camera.avoids_grid and not style.grid:
        return Ruling()
    if not spec.is_snapped:
        strength = max(strength, least * fading(size, *_ASKED_GRID))
        width = min(medium.grid_line(style, Scale(max(cell, _GRID[1] * medium.finest))), cell / 3)
        return Ruling(width, strength, width) if width and strength else Ruling()
    width = medium.grid_line(style, scale)
    if medium.is_exact:  # In print, lines get thinner instead.
        return Ruling(width, 1, width)
    return Ruling(width, max(strength, least), width if style.grid or cell >= _SMALLEST_CLOSED else 0)
