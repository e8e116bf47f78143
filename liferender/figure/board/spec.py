"""What one board shows, whatever its size."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from liferender.lattice import Lattice, Region
from liferender.life.rules import Rule
from liferender.plan.time.timeline import Moment, Track
from liferender.plan.view import Camera, lattice_of
from liferender.record import Lookback
from liferender.record.run import Run
from liferender.record.sampling import Channels
from liferender.scene.spec import Panel

_CROWDED_SHRINK = 4  # In so large a block, nearly any busy pattern has a live cell.


class BoardSpec(NamedTuple):
    track: Track  # with one camera
    is_blank: bool = False  # left empty for a pupil
    filled_rows: int | None = None  # of a space-time diagram, if the rest are left empty

    @property
    def panel(self) -> Panel:
        return self.track.panel

    @property
    def run(self) -> Run:
        return self.track.run

    @property
    def generations(self) -> Sequence[int]:
        """One for each frame."""
        return self.track.generations

    @property
    def shown(self) -> Sequence[int]:
        """All the generations that it ever shows. A diagram may have more rows than frames."""
        return self.track.rows if self.is_spacetime else self.generations

    @property
    def camera(self) -> Camera:
        return self.track.cameras[0]

    @property
    def rule(self) -> Rule:
        return self.run.world.rule

    @property
    def revealed(self) -> int:
        """The frames that are not left empty."""
        return 0 if self.is_blank else len(self.generations[: self.filled_rows])

    @property
    def is_exercise(self) -> bool:
        """Whether it, or another board of its panel, is left for a pupil to fill in."""
        return self.is_blank or self.panel.reveal is not None

    @property
    def lattice(self) -> Lattice:
        return lattice_of(self.panel)

    @property
    def is_spacetime(self) -> bool:
        """Whether it shows one generation a row, and gains a row a frame."""
        return self.panel.layout == "spacetime"

    @property
    def region(self) -> Region:
        """The part of the plane that it must show."""
        rect = self.camera.rect
        if self.is_spacetime:
            rows = self.camera.rows or range(len(self.track.rows))
            return Region(rect.x, rows.start, rect.width, len(rows))
        return self.camera.region or self.lattice.region(rect)

    @property
    def still_frame(self) -> int:
        if self.track.loops and not self.is_spacetime:
            return self.track.loop_still
        return 0 if self.panel.reverse and not self.is_spacetime else len(self.generations) - 1

    @property
    def is_fitted(self) -> bool:
        """Whether its cells take any size that fills its room."""
        return self.panel.style.fits_canvas or self.camera.zooms

    @property
    def is_snapped(self) -> bool:
        """Whether its cells are squares that are bound to whole pixels."""
        return not (self.is_fitted or self.lattice.shear)

    @property
    def may_run_off_edges(self) -> bool:
        """Whether it can show more of the plane, to fill a canvas."""
        return self.camera.is_automatic and self.rule.dimensions == 2 and not self.panel.style.rulers

    def frame_at(self, moment: Moment) -> int:
        """After its last frame, it stays there."""
        return self.still_frame if moment.is_still else min(moment.frame, len(self.generations) - 1)

    def forward_moment(self, moment: Moment) -> Moment:
        """For a board that plays backwards: when the forward run shows what it does at that moment."""
        frame = len(self.generations) - 1 - moment.frame
        if moment.progress and (frame > 0 or (frame == 0 and self.track.loops)):
            return moment._replace(frame=(frame - 1) % len(self.generations), progress=1 - moment.progress)
        return moment._replace(frame=max(0, frame), progress=Fraction())

    def generation_after(self, frame: int) -> int | None:
        """A loop's last frame leads on to one more."""
        if frame + 1 < len(self.generations):
            return self.generations[frame + 1]
        return self.generations[-1] + self.track.step if self.track.loops else None

    def _fills_blocks(self, shrink: int) -> bool:
        """Whether it has a live cell for every few pixels. A sparser pattern would only turn pale."""
        (population,) = self.run.populations(self.generations[-1:])
        blocks = self.region.width * (1 if self.is_spacetime else self.region.height / shrink) / shrink
        return isinstance(population, str) or population > blocks / 4

    def channels(self, shrink: int) -> Channels:
        """What its style and labels need to know of each cell, or block of cells."""
        panel, palette = self.panel, self.panel.palette
        lead_in = panel.style.trail_lead_in if palette.trail else 0
        spans_run = bool(palette.trail) and panel.style.trail_length == "all"
        has_numbers = self.rule.holds_numbers and bool(palette.scale)
        may_blacken = shrink >= (2 if self.is_spacetime else _CROWDED_SHRINK) and not palette.scale
        is_crowded = may_blacken and self._fills_blocks(shrink)
        shading = panel.style.shading or ("density" if self.is_fitted or is_crowded else "highest")
        return Channels(
            lookback=Lookback(palette.memory, palette.keeps_trail, panel.place("start"), lead_in, spans_run)
            if palette.memory
            else None,
            upcoming=panel.style.fate or any(labels.are_cases for labels in panel.all_labels),
            neighbors=bool(panel.all_labels) and shrink == 1,
            counts=shrink > 1 and shading == "density" and not has_numbers,
            numbers=has_numbers,
        )
