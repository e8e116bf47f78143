"""Draws a board whose cells may have any size and position, and change them from picture to picture."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from math import floor
from typing import NamedTuple

from liferender.color import Color
from liferender.errors import located
from liferender.figure.board.drawing import Drawing, SpacetimeDrawing
from liferender.figure.board.smooth import SmoothGridMaker, levels, ruling
from liferender.figure.board.spec import BoardSpec
from liferender.figure.board.viewport import Viewport
from liferender.figure.medium import ExactMedium, Scale
from liferender.framing.courses import Route
from liferender.framing.keyframes import generations_of
from liferender.framing.pose import Pose, Screen
from liferender.geometry import Array
from liferender.paint.picture import Item, Layer
from liferender.record.roaming import Glance, roaming_samples
from liferender.record.sampling import Sample
from liferender.record.window import aligned

_LARGEST_TRACED = 8  # A moving camera's trails fade out beyond blocks of this size.
_FASTEST_TWEENED = Fraction(1, 2)  # generations a frame
_TWEEN_STEPS = 30


class _Moment(NamedTuple):
    viewport: Viewport
    generation: int
    upcoming: int = 0  # the generation that it is `progress` of the way to
    progress: Fraction = Fraction()


def posed(viewport: Viewport, pose: Pose, spec: BoardSpec) -> Viewport:
    """The same area, seen from that pose."""
    lattice, medium = viewport.lattice, viewport.medium
    region = Screen(viewport.area.width, viewport.area.height, lattice).region(pose)
    shrink = levels(pose.cell, medium)[0][0]
    cells = aligned(lattice.covering(region), shrink)
    left, top = lattice.corner(cells.x, cells.y)
    line = ruling(spec.panel.style, medium, pose.cell)[0]
    crop = float(region.left - left) * pose.cell, float(region.top - top) * pose.cell * lattice.row_height
    return viewport._replace(
        cells=cells,
        crop=(crop[0] + line / 2, crop[1] + line / 2),
        scale=Scale(pose.cell * shrink, shrink),
        line=line,
    )


class FlyingDrawing(Drawing):
    def __init__(self, spec: BoardSpec, viewport: Viewport, page: Color, path: Route) -> None:
        """Looks are made for `viewport`, and then scaled to each pose on the path."""
        super().__init__(spec, viewport, page)
        self._path, self._maker = path, SmoothGridMaker(spec, self._stylist)

    def still(self, frame: int) -> list[Item]:
        return next(self._pictures([self._frames()[frame]], frame))

    def pictures(self, tween: int) -> Iterator[list[Item]]:
        return self._pictures(self._frames()) if tween == 1 else self._drawn(self._between_frames(tween))

    def _frames(self) -> list[tuple[int, Fraction]]:
        """Each one's generation, and how far its cells have grown and shrunk towards the next."""
        spec, keyframes = self._spec, self._spec.panel.keyframes
        if not keyframes or not keyframes.tweens:
            return [(generation, Fraction()) for generation in spec.generations]
        times = generations_of(keyframes)
        return [
            (
                floor(now),
                Fraction(floor(now % 1 * _TWEEN_STEPS), _TWEEN_STEPS) * (later - now <= _FASTEST_TWEENED),
            )
            for now, later in pairwise([*times, times[-1]])
        ]

    def _pictures(self, frames: Sequence[tuple[int, Fraction]], first: int = 0) -> Iterator[list[Item]]:
        return self._drawn(
            [
                _Moment(self._at(Fraction(n)), now, now + 1, part)
                for n, (now, part) in enumerate(frames, first)
            ]
        )

    def _between_frames(self, tween: int) -> list[_Moment]:
        generations, parts = self._spec.tweened_generations, [Fraction(n, tween) for n in range(tween)]
        moments = [
            _Moment(self._at(frame + part), now, upcoming, part)
            for frame, (now, upcoming) in enumerate(pairwise(generations))
            for part in parts
        ]
        last = (
            [] if self._spec.loops else [_Moment(self._at(Fraction(len(generations) - 1)), generations[-1])]
        )
        return moments + last

    def _at(self, frame: Fraction) -> Viewport:
        return posed(self._viewport, self._path(frame), self._spec)

    def _drawn(self, moments: Sequence[_Moment]) -> Iterator[list[Item]]:
        recording, plans = self._spec.recording, [self._glances(moment) for moment in moments]
        ahead = [
            glances[0]._replace(generation=moment.upcoming)
            for moment, glances in zip(moments, plans, strict=True)
            if _is_tweened(moment)
        ]
        samples = roaming_samples(recording, [glance for glances in plans for glance in glances])
        upcoming = roaming_samples(recording, ahead)
        with located(self._spec.panel.place("keyframes" if self._spec.panel.keyframes else "generations")):
            for moment, glances in zip(moments, plans, strict=True):
                viewport, following = moment.viewport, next(upcoming) if _is_tweened(moment) else None
                shares = (share for _, share in levels(viewport.cell_size, viewport.medium))
                layers = [
                    self._layer(moment, sample, following, share)
                    for sample, share in zip(islice(samples, len(glances)), shares, strict=True)
                ]
                yield [
                    self._maker.grid(viewport, layers),
                    *self._above(self._for_marks(viewport), [moment.generation]),
                ]

    def _for_marks(self, viewport: Viewport) -> Viewport:
        """Under a zoom, nothing of theirs may be rounded, or it would jump."""
        unrounded = ExactMedium(viewport.medium.dpi, viewport.medium.is_physical)
        return viewport._replace(medium=unrounded) if self._spec.camera.course else viewport

    def _glances(self, moment: _Moment) -> list[Glance]:
        viewport, spec, glances = moment.viewport, self._spec, []
        may_trim = not (self._stylist.marks or spec.panel.style.fate or _is_tweened(moment))
        for shrink, _ in levels(viewport.cell_size, viewport.medium):
            channels = spec.channels(shrink)
            if spec.camera.course and shrink > _LARGEST_TRACED:
                channels = channels._replace(lookback=None)
            rect = aligned(viewport.cells, shrink)
            glances.append(
                Glance(moment.generation, rect, shrink, channels, may_trim and spec.rule.dimensions == 2)
            )
        return glances

    def _layer(self, moment: _Moment, sample: Sample, following: Sample | None, share: float) -> Layer:
        now = self._styled(sample)
        looks = self._looks(now, following and self._styled(following), moment.progress * bool(following))
        return self._maker.layer(moment.viewport, now.sample, looks, share)


def _is_tweened(moment: _Moment) -> bool:
    return bool(moment.progress) and moment.viewport.cell_size >= moment.viewport.medium.finest


class FittedSpacetimeDrawing(SpacetimeDrawing):
    def _cells(self, looks: Array, viewport: Viewport) -> list[Item]:
        maker, rows = (
            SmoothGridMaker(self._spec, self._stylist),
            Sample([], viewport.cells, viewport.scale.shrink, looks),
        )
        return [maker.grid(viewport, [maker.layer(viewport, rows, looks)])]
