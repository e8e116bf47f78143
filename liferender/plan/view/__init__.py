"""Which part of the plane a board shows. A camera gives a pose for any time, and `views.py` chooses it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor
from typing import ClassVar, NamedTuple

from liferender.geometry import Rect, enclosing
from liferender.lattice import LATTICES, SQUARE, Lattice, Region
from liferender.life.engines import Universe
from liferender.plan import policy
from liferender.scene.spec import Panel


def lattice_of(panel: Panel) -> Lattice:
    """A line of cells has no rows to shift."""
    return SQUARE if panel.world.rule.dimensions == 1 else LATTICES[panel.style.lattice or "square"]


def fills_its_bounds(universe: Universe, bounds: Rect) -> bool:
    """Such a pattern has no ships far from the rest, and would be slow to take apart."""
    if universe.population < policy.MANY_CELLS:
        return False
    blocks = universe.window(bounds, 2 ** (max(bounds.size) // policy.FILLED_GRID).bit_length())
    return bool((blocks != 0).mean() >= policy.FILLED_SHARE)


class Pose(NamedTuple):
    x: Fraction  # the point of the plane in the middle of the board
    y: Fraction
    cell: float  # pixels from one cell to the next


class Screen(NamedTuple):
    """The pixels that a board has, and how cells lie on them."""

    width: float
    height: float
    lattice: Lattice
    cell: float = 1  # the size that the layout chose, for a camera that does not zoom

    def fitting(self, region: Region) -> Pose:
        """The region whole, centred, and as large as fits."""
        cell = min(self.width / region.width, self.height / (region.height * self.lattice.row_height))
        return Pose(*region.centre, float(cell))

    def region(self, pose: Pose) -> Region:
        width = Fraction(self.width / pose.cell)
        height = Fraction(self.height / (pose.cell * self.lattice.row_height))
        return Region(pose.x - width / 2, pose.y - height / 2, width, height)


@dataclass(frozen=True, eq=False)
class Camera:
    """A view of one size, which stays in place or moves at a steady speed."""

    rect: Rect  # at generation `origin`
    is_automatic: bool = True
    velocity: tuple[Fraction, Fraction] = (Fraction(), Fraction())
    origin: int = 0
    region: Region | None = None  # what must show, where that is not `rect`: hexagons lie on a slant
    rows: range | None = None  # those of a diagram that are in view before it scrolls, if not all
    reach: Rect | None = None  # the ground on which its loop holds, past which a board must not grow
    avoids_grid: bool = False  # Lines that move change every pixel, which makes a GIF many times larger.

    zooms: ClassVar[bool] = False

    def pose_at(self, frame: Fraction, generation: Fraction | int, screen: Screen) -> Pose:
        """The time is given in both measures. In a tween, neither is a whole number."""
        x, y = (self.region or screen.lattice.region(self.rect)).centre
        dx, dy = screen.lattice.corner(*self.offset(generation))
        return Pose(x + dx, y + dy, screen.cell)

    @property
    def aspect(self) -> float:
        """The width of the picture that it wants, for a height of 1."""
        return self.rect.width / self.rect.height

    @property
    def is_moving(self) -> bool:
        return any(self.velocity)

    def offset(self, time: Fraction | int) -> tuple[Fraction, Fraction]:
        return self.velocity[0] * (time - self.origin), self.velocity[1] * (time - self.origin)

    def at(self, time: Fraction | int) -> Rect:
        """The view, moved by whole cells."""
        return self.rect.moved(*map(floor, self.offset(time))) if self.is_moving else self.rect

    def stopped(self, time: int, lattice: Lattice) -> "Camera":
        shift = lattice.corner(*self.offset(time))
        return Camera(self.at(time), self.is_automatic, region=self.region and self.region.moved(*shift))

    def extended(self, dx: int, dy: int) -> "Camera":
        """With so many more cells on one side."""
        region = self.region and self.region.moved(dx, dy)
        return holding(self, [self, Camera(self.rect.moved(dx, dy), region=region)])

    @property
    def crossing_time(self) -> int:
        """Generations after which all that was in view has been left behind."""
        times = (
            ceil((side + 4) / abs(speed))
            for side, speed in zip(self.rect.size, self.velocity, strict=True)
            if speed
        )
        return min(times, default=0)


def holding(camera: Camera, others: Sequence[Camera]) -> Camera:
    """The camera, with a view that holds all of theirs."""
    if list(others) == [camera]:
        return camera
    rect = enclosing(each.rect for each in others) or camera.rect
    return replace(camera, rect=rect, region=camera.region and enclosing(each.region for each in others))
